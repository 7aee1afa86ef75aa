"""Which maps a server loads: those that are listed, indexed and cached."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, reduce
from typing import NamedTuple

from rogue_path.account import Reason
from rogue_path.formats.athena.conf import ConfLine
from rogue_path.formats.athena.faults import Fault, Loss, Place, save_as_utf_8
from rogue_path.formats.athena.files import Import, ServerFiles
from rogue_path.formats.athena.libconfig import Setting
from rogue_path.server.build import built_number
from rogue_path.server.checkout import Checkout
from rogue_path.server.layout import Emulator, map_name
from rogue_path.wording import Phrase, phrase

NO_MAP_LIST = Reason("no_map_list", lambda _: phrase("The settings list no maps, so each cached map was taken to load"))

_Listed = defaultdict[str, deque[Place]]
"""The lines that list each map. A removal takes only the first of them, as it does for the server."""

_LIST_FILES = ("conf/maps_athena.conf", "conf/maps.conf", "conf/map/maps.conf")
_INDEX_LINE = r"(?a)(?!//)\s*(\S{1,11})(?:\s+(-?\d{1,9}))?"
_MOST_CELLS = 512 * 512


class Lack(NamedTuple):
    """One reason why a map does not load."""

    words: Phrase
    """The words that follow "the map {subject}"."""
    fix: Phrase
    place: Place | None = None
    """The line of the index that is to blame, if one is."""
    ignored_folder: str | None = None
    """The folder in which an owner usually supplies what is lacking."""


class MapList:
    """A map loads if it is listed, indexed and cached. A test is left out if its file is absent or cannot be read."""

    def __init__(self, checkout: Checkout) -> None:
        self._checkout, self._files = checkout, checkout.files
        self._is_rathena = checkout.emulator is Emulator.RATHENA
        self._index_files = checkout.configuration.index_files
        self._reads_client = checkout.configuration.reads_client
        self._mishaps: dict[str, Lack] = {}
        """Why a map that has a line in the index has no number."""
        self._past_limit: dict[str, Place] = {}
        self._listed = self._read_list()
        self._indexed = self._read_index()
        self.why_not_loaded = cache(self._why_not_loaded)
        """Gives the reason why a map does not load, in which the map is `{subject}`; or None if it loads."""

    def is_indexed(self, name: str) -> bool:
        """Whether the server knows the name, though it may not load the map."""
        return name in self._indexed if self._indexed else not self._checkout.lacks_map(name)

    def only_leaves_out(self, name: str) -> bool:
        """Whether the owner has chosen not to load a map that the server knows."""
        return self.is_indexed(name) and self._is_unlisted(name)

    def failing(self) -> Iterator[tuple[str, Place]]:
        """The maps that are meant to load and cannot, each with the line to blame."""
        lines = {name: lack.place for name, lack in self._mishaps.items() if lack.place}
        meant = self._past_limit | self._listed or {name: lines[name] for name in lines if not self._is_uncached(name)}
        return ((name, lines.get(name, place)) for name, place in meant.items() if self.why_not_loaded(name))

    def loaded_names(self) -> list[str]:
        return [name for name in self._checkout.stored_maps.maps if not self.why_not_loaded(name)]

    def fix_for(self, name: str) -> Phrase:
        if self.is_unheard_of(name):
            return phrase("Correct the name, or add the map to the list of maps, the index and a cache.")
        return phrase("To load the map, {steps}.", steps=_joined(lack.fix for lack in self._lacks(name)))

    def absent_folder_for(self, name: str) -> str | None:
        """A folder that a clone lacks, and in which the running server may have what the map needs."""
        folders = (lack.ignored_folder for lack in self._lacks(name))
        return next((folder for folder in folders if folder and self._files.is_left_out_by_git(folder)), None)

    def _why_not_loaded(self, name: str) -> Phrase | None:
        if not (lacks := list(self._lacks(name))):
            return None
        if self.is_unheard_of(name):
            return phrase("there is no map {subject}")
        return phrase("the map {subject} {lacks}", lacks=_joined(lack.words for lack in lacks))

    def _lacks(self, name: str) -> Iterator[Lack]:
        own_data = "db/import" if self._is_rathena else None
        if self._is_uncached(name):
            yield Lack(phrase("is in no cache"), phrase("add it to a cache"), ignored_folder=own_data)
        if self._indexed and name not in self._indexed:
            index = self._index_files[0]
            absent = Lack(phrase("is not in {index}", index=index), phrase("add it to the index"), None, own_data)
            yield self._mishaps.get(name, absent)
        if self._is_unlisted(name):
            yield Lack(phrase("is not in the list of maps"), phrase("list it"), ignored_folder="conf/import")
        elif self._listed and name not in self._listed:
            words = phrase("is listed after the {most} maps that the server takes", most=self._most_maps)
            yield Lack(words, phrase("list fewer maps or raise MAX_MAP_PER_SERVER"))
        if (size := self._checkout.map_size(name)) and size[0] * size[1] > _MOST_CELLS:
            yield Lack(phrase("has more than 512x512 cells"), phrase("make it smaller"))

    def _is_uncached(self, name: str) -> bool:
        return self._checkout.lacks_map(name) and not self._reads_client

    def _is_unlisted(self, name: str) -> bool:
        return bool(self._listed) and name not in self._listed and name not in self._past_limit

    def is_unheard_of(self, name: str) -> bool:
        tables = (self._listed, self._past_limit, self._indexed, self._mishaps)
        return self._is_uncached(name) and not any(name in table for table in tables)

    @cached_property
    def _most_maps(self) -> int:
        return built_number(self._files, "src/common/mmo.h", "MAX_MAP_PER_SERVER", 1500) - 1

    def _read_list(self) -> dict[str, Place]:
        """The first line of each map. There are none if the list is not known."""
        files, settings = self._files, self._checkout.configuration.map_server
        lines = list(lines_with(files, settings.lines, "map", "delmap"))
        places = _libconfig_list(settings.groups) if settings.groups else self._athena_list(lines)
        listed = {name: own[0] for name, own in places.items() if own}
        if not settings.is_whole:
            self._past_limit.clear()
            return {}
        if settings.main and not listed:
            if lines or files.first_of(*_LIST_FILES) or any(group.find("map_list") for group in settings.groups):
                note_empty_list(files, settings.main, phrase("these settings load no map"))
            else:
                files.account.enter(NO_MAP_LIST, settings.main)
        return listed

    def _athena_list(self, lines: Iterable[ConfLine]) -> _Listed:
        listed, count = _Listed(deque), 0
        for key, written, place in lines:
            name = map_name(written)
            if (key, written.lower()) in (("map", "clear"), ("delmap", "all")):
                listed, count, self._past_limit = _Listed(deque), 0, {}
            elif key == "delmap":
                count -= _remove_one(listed, name)
                self._past_limit.pop(name, None)
            elif self._is_rathena and count >= self._most_maps:
                self._past_limit.setdefault(name, place)
            else:
                listed[name].append(place)
                count += 1
        return listed

    def _read_index(self) -> dict[str, int]:
        """The number of each map. There are none if the index is not known."""
        files, main = self._files, self._index_files[0]
        if main == "db/map_index.txt" and not files.has(main):  # A part of a checkout may lack it.
            return {}
        with files.watching() as faults:
            present = [file for file in self._index_files if file == main or files.has(file)]
            numbers = self._numbered(line for file in present for line in _index_lines(files, file))
        if any(fault.hides_others for fault in faults):
            self._mishaps.clear()
            return {}
        if not numbers:
            note_empty_list(files, main, phrase("this index has no map"))
        return numbers

    def _numbered(self, lines: Iterable[tuple[str, str | None, Place]]) -> dict[str, int]:
        """A line without a number follows the one before. A number that is used again evicts the earlier name."""
        limit = built_number(self._files, "src/common/mapindex.h", "MAX_MAPINDEX", 2000)
        numbers: dict[str, int] = {}
        holders: dict[int, str] = {}
        number = 0
        for name, written, place in lines:
            number = int(written) if written else number + 1
            if not 0 < number < limit:
                words = phrase("has the index {number}, which is not from 1 to {most}", number=number, most=limit - 1)
                self._mishaps[name] = Lack(words, phrase("give it a free number in that range"), place)
                continue
            if (earlier := holders.get(number)) and numbers.pop(earlier, None):
                where = f"{place.file}:{place.line}"
                words = phrase("loses its index {number} to {other} at {line}", number=number, other=name, line=where)
                self._mishaps[earlier] = Lack(words, phrase("give {other} a number of its own", other=name), place)
            numbers[name], holders[number] = number, name
        self._mishaps = {name: lack for name, lack in self._mishaps.items() if name not in numbers}
        return numbers


def _joined(clauses: Iterable[Phrase]) -> Phrase:
    return reduce(lambda first, second: phrase("{first}, and {second}", first=first, second=second), clauses)


def _index_lines(files: ServerFiles, file: str) -> Iterator[tuple[str, str | None, Place]]:
    data = files.read(file) if files.may_follow(Import(file, Place(file, 1))) else b""
    for number, found in enumerate(map(re.compile(_INDEX_LINE).match, files.lines_in(file, data)), 1):
        if found and not found[1].startswith("\ufeff"):
            yield map_name(found[1]), found[2], Place(file, number)
        elif found and (name := found[1][1:]) and not name.startswith("//"):
            words = phrase("the file begins with a byte order mark, which spoils the name {subject}")
            files.note(Fault(Place(file, number), Loss.LINE, words, name, fix=save_as_utf_8()))
            yield found[1], found[2], Place(file, number)


def _libconfig_list(groups: Iterable[Setting]) -> _Listed:
    """A file's removals take one line each from the files before it, and every such line from its own list."""
    listed = _Listed(deque)
    for group in groups:
        removed = [name for name, _ in names_in(group, "map_removed")]
        for name in removed:
            _remove_one(listed, map_name(name))
        if "all" in map(str.lower, removed):
            listed.clear()
        passed_over = set(removed)
        for name, place in names_in(group, "map_list"):
            if name not in passed_over:
                listed[map_name(name)].append(place)
    return listed


def _remove_one(listed: _Listed, name: str) -> bool:
    return bool(listed[name] and listed[name].popleft())


def lines_with(files: ServerFiles, lines: Iterable[ConfLine], *keys: str) -> Iterator[ConfLine]:
    """The lines that have one of the keys. A line that misses one only by a blank is noted."""
    for line in lines:
        if line.key in keys:
            yield line
        elif line.key.strip() in (*keys, "import"):
            words = phrase("this line has a blank round its key; the server ignores it")
            files.note(Fault(line.place, Loss.LINE, words, line.value, fix=phrase("Remove the blank.")))


def names_in(settings: Setting, key: str) -> Iterator[tuple[str, Place]]:
    return ((each.value, each.place) for each in settings.members_of(key) if isinstance(each.value, str) and each.value)


def note_empty_list(files: ServerFiles, file: str, words: Phrase) -> None:
    files.note(Fault(Place(file, 1), Loss.REST_OF_FILE, words, file, fix=phrase("Restore what the file should list.")))
