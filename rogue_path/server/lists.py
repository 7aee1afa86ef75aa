"""Which scripts and which maps a server loads."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from rogue_path.formats.athena.conf import Entry, read_entries
from rogue_path.formats.athena.files import Fault, Import, Loss, Place, as_text, plain_path
from rogue_path.formats.athena.libconfig import Setting, with_its_imports
from rogue_path.server.checkout import Checkout
from rogue_path.server.layout import EARLY_HERCULES_SETTINGS, HERCULES_SETTINGS, RATHENA_SETTINGS, Emulator, map_name
from rogue_path.wording import Phrase, phrase

Listed = dict[str, Place]
"""Each name as a list spells it, and where."""

_LIST_WITHOUT_MODES = "npc/scripts_main.conf"
"""eAthena's."""
_INDEX = "db/map_index.txt"
_INDEX_LINE = re.compile(r"^(?!//)[ \t]*(\S{1,11})(?:[ \t]+(\d{1,9}))?", re.MULTILINE | re.ASCII)
_MOST_CELLS = 512 * 512


def listed_scripts(checkout: Checkout, faults: list[Fault]) -> list[str]:
    """Those that can be read, in the order in which the server loads them."""
    files, main = checkout.files, f"npc/{checkout.mode}/scripts_main.conf"
    if not files.has(main) and files.has(_LIST_WITHOUT_MODES):
        main = _LIST_WITHOUT_MODES
    if not files.may_follow(Import(main, Place(main, 1)), faults):
        return []
    if checkout.uses_libconfig:
        listed = _libconfig_list(with_its_imports(files, main, faults), "npc_global_list", "npc_removed_list")
    else:
        sources = (RATHENA_SETTINGS, EARLY_HERCULES_SETTINGS, main)
        listed = _athena_list((entry for file in sources for entry in read_entries(files, file, faults)), "npc", faults)
    there = (file for file, place in listed.items() if files.may_follow(Import(file, place), faults))
    return list(dict.fromkeys(map(plain_path, there)))


class MapList:
    """A map loads if it is listed, indexed and cached. A test is left out if its file is absent or cannot be read."""

    def __init__(self, checkout: Checkout, faults: list[Fault]) -> None:
        self._checkout = checkout
        self._reads_client_files = False
        own_faults: list[Fault] = []
        listed = self._read_list(own_faults)
        is_whole = all(fault.loss is Loss.LINE for fault in own_faults)
        self._listed = set(map(map_name, listed)) if listed and is_whole else None
        self._indexed = self._read_index(own_faults)
        faults += own_faults
        self.why_not_loaded = cache(self._why_not_loaded)
        """The words call the map `subject`."""

    def _why_not_loaded(self, name: str) -> Phrase | None:
        size = self._checkout.map_size(name)
        if self._checkout.lacks_map(name) and not self._reads_client_files:
            is_known = name in (self._listed or ()) or name in (self._indexed or ())
            return phrase("the map {subject} is in no cache") if is_known else phrase("there is no map {subject}")
        if self._indexed and name not in self._indexed:
            return phrase("the map {subject} is not in db/map_index.txt")
        if self._listed and name not in self._listed:
            return phrase("the map {subject} is not in the list of maps")
        if size and size[0] * size[1] > _MOST_CELLS:
            return phrase("the map {subject} has more than 512x512 cells")
        return None

    def is_indexed(self, name: str) -> bool:
        """Whether the server knows the name, though it may not load the map."""
        return name in self._indexed if self._indexed else not self._checkout.lacks_map(name)

    def only_leaves_out(self, name: str) -> bool:
        """Whether its owner has chosen not to load a map that the server knows."""
        return self.is_indexed(name) and self._listed is not None and name not in self._listed

    def _read_list(self, faults: list[Fault]) -> Listed:
        files = self._checkout.files
        if self._checkout.uses_libconfig:
            main = HERCULES_SETTINGS if files.has(HERCULES_SETTINGS) else "conf/map/maps.conf"
            roots = with_its_imports(files, main, faults) if files.has(main) else ()
            groups = [root.find("map_configuration") or root for root in roots]
            choices = [group.get("use_grf") for group in groups if group.find("use_grf")]
            self._reads_client_files = choices[-1:] == [True]
            return _libconfig_list(groups, "map_list", "map_removed")
        main = next(filter(files.has, (RATHENA_SETTINGS, EARLY_HERCULES_SETTINGS)), "conf/maps_athena.conf")
        entries = list(read_entries(files, main, faults))
        answers = [entry.value.lower() in ("yes", "on", "1") for entry in entries if entry.key == "use_grf"]
        self._reads_client_files = answers[-1:] == [True]
        return _athena_list(entries, "map", faults)

    def _read_index(self, faults: list[Fault]) -> set[str]:
        """A line without a number follows the one before. A number that is used again evicts the earlier name."""
        files = self._checkout.files
        text = as_text(files.optional_binary(_INDEX, faults))
        if text and self._checkout.emulator is Emulator.RATHENA:
            text += "\n" + as_text(files.optional_binary("db/import/map_index.txt", faults))
        names, number = {}, 0
        for name, written in _INDEX_LINE.findall(text):
            number = int(written) if written else number + 1
            names[number] = map_name(name)
        return set(names.values())


def _athena_list(entries: Iterable[Entry], noun: str, faults: list[Fault]) -> Listed:
    listed: Listed = {}
    adding, removing = noun, f"del{noun}"
    for key, name, place in entries:
        if (key, name.lower()) in ((adding, "clear"), (removing, "all")):
            listed.clear()
        elif key == adding:
            listed.setdefault(name, place)
        elif key == removing:
            listed.pop(name, None)
        elif key.strip() in (adding, removing, "import"):
            words = phrase("this line has a blank round its key; the server ignores it")
            faults.append(Fault(place, Loss.LINE, words, name))
    return listed


def _libconfig_list(files: Iterable[Setting], adding: str, removing: str) -> Listed:
    """A file's removals apply to its own list and to those read before it."""
    listed: Listed = {}
    for settings in files:
        for name, place in _names(settings, adding):
            listed.setdefault(name, place)
        removed = dict(_names(settings, removing))
        listed = {name: place for name, place in listed.items() if name not in removed and "all" not in removed}
    return listed


def _names(settings: Setting, key: str) -> Iterator[tuple[str, Place]]:
    return ((each.value, each.place) for each in settings.members_of(key) if isinstance(each.value, str) and each.value)
