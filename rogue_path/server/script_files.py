"""The files of a server's scripts, and how to load only those that can bear on one map.

Searching all of them for a few words takes a small part of the time that loading them would.
"""

import gc
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from rogue_path.formats.athena._compiled.word_finder import WordFinder
from rogue_path.server._compiled.loader import ScriptLoader
from rogue_path.server.checkout import Checkout
from rogue_path.server.lists import listed_scripts
from rogue_path.server.map_list import MapList
from rogue_path.server.scripts import Scripts
from rogue_path.server.statements import MapFlag

_FUNCTION = b"function\tscript\t"
_SHORTEST_WORD = 4
_HEADER = re.compile(
    rb"(?P<where>[^\t\n]++)\t(?:duplicate\((?P<original>[^\t\n]*)\)|[^\t\n]++)\t"
    rb"(?:[^\t\n]*?::)?(?P<name>[^\t\n]++)\t"
)
_CHANGES_CELLS = (b"etcell", b"etwall", b"etCell", b"etWall", b"ETCELL", b"ETWALL")


@contextmanager
def collector_paused() -> Iterator[None]:
    """Reading scripts makes millions of objects and no cycles. Looking for cycles would add a third to its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # Together these two make the new objects old, so that no young collection walks them.
        gc.unfreeze()
        if was_enabled:
            gc.enable()


class ScriptFiles:
    """`extra` files are loaded last, unless they are listed."""

    def __init__(self, checkout: Checkout, maps: MapList, extra: Sequence[str] = ()) -> None:
        self._checkout, self._maps = checkout, maps
        self.names = list(dict.fromkeys([*listed_scripts(checkout), *extra]))

    def load_all(self, only_on: str | None = None) -> Scripts:
        loader = ScriptLoader(self._checkout, self._maps, only_on)
        for file in self.names:
            loader.load(file, self._checkout.files.read(file))
        return loader.loaded()

    def load_about(self, map: str, follows_commands: bool) -> Scripts:
        """Load the files that name a map or what stands on it, and every function.

        With `follows_commands`, it also loads the callers and duplicates of all code that names the map. Otherwise it
        does so only for code that changes cells.
        """
        name = as_bytes(map)
        naming, functions, changing = self._search([name, *openings_of(map)], [_FUNCTION], _CHANGES_CELLS)
        cell_functions = [
            header["name"]
            for file in changing.keys() & functions.keys()
            for header in _headers_above(self._texts[file], changing[file])
            if header["where"] == b"function"
        ]
        chosen: set[str] = set()
        words: set[bytes] = set()
        for file, offsets in naming.items():
            text = self._texts[file]
            words.update(_words_for_standing(text, offsets, name))
            if follows_commands or file in changing:
                chosen.add(file)
                words.update(_words_for_code(text, offsets))
            elif any(text[at - 1 : at] in b"\n\t " for at in offsets) or any(each in text for each in cell_functions):
                chosen.add(file)  # The name may begin a header, or be handed to a function that changes cells.
        chosen.update(*self._search(words))
        loader = ScriptLoader(self._checkout, self._maps, only_on=map)
        for file, text in self._texts.items():
            if file in chosen or text[:1] in b"\xef\xfe\xff" or b"\0" in text[:2]:  # An unread file is noted.
                loader.load(file, text)
            elif file in functions:
                loader.load_functions(file, text, [at for at in functions[file] if text[at - 1 : at] in b"\n"])
        return loader.loaded()

    def map_flags(self) -> list[MapFlag]:
        loader = ScriptLoader(self._checkout, self._maps)
        for file in self._search([b"\tmapflag\t", b"\tMapflag\t", b"\tMapFlag\t", b"\tMAPFLAG\t"])[0]:
            loader.load(file, self._texts[file])
        return loader.loaded().flags

    def forget_texts(self) -> None:
        vars(self).pop("_texts", None)

    @cached_property
    def _texts(self) -> dict[str, bytes]:
        return {file: self._checkout.files.read(file) for file in self.names}

    def _search(self, *groups: Iterable[bytes]) -> list[dict[str, list[int]]]:
        """For each group of words, their offsets in each file that has any."""
        sought = [tuple(words) for words in groups]
        found: list[dict[str, list[int]]] = [{} for _ in groups]
        offsets_in = finder_of([word for words in sought for word in words])
        for file, text in self._texts.items():
            for offset in offsets_in(text):
                group = next(
                    at for at, words in enumerate(sought) if len(sought) == 1 or text.startswith(words, offset)
                )
                found[group].setdefault(file, []).append(offset)
        return found


def as_bytes(name: str) -> bytes:
    return name.encode(errors="surrogateescape")


def openings_of(name: str) -> list[bytes]:
    """The strings, in their quotes, from which a script could begin to join a name."""
    return [as_bytes(f'"{name[:length]}"') for length in range(3, len(name))]


def finder_of(words: list[bytes]) -> Callable[[bytes], list[int]]:
    """A function that gives the offsets of the words in a text. A very short word costs a search of its own."""
    long = [word for word in words if len(word) >= _SHORTEST_WORD]
    find_long = WordFinder(long).offsets_in if long else lambda _: []
    short = [re.compile(re.escape(word)) for word in words if len(word) < _SHORTEST_WORD]
    return lambda text: find_long(text) + [found.start() for word in short for found in word.finditer(text)]


def _words_for_standing(text: bytes, offsets: list[int], map: bytes) -> Iterator[bytes]:
    """How other files would name the warps and NPCs that begin at these offsets, and how their originals begin."""
    for offset in offsets:
        if (
            (header := _HEADER.match(text, offset))
            and header["where"].startswith(map)
            and b"monster\t" not in header[0]
        ):
            yield b'"%b"' % header["name"]
            if header["original"]:
                yield from (b"%b%b\t" % (before, header["original"]) for before in (b"\t", b"::"))


def _words_for_code(text: bytes, offsets: list[int]) -> Iterator[bytes]:
    """How other files would call, copy or set off the scripts that hold these offsets."""
    for header in _headers_above(text, offsets):
        name = header["name"]
        yield from (name,) if header["where"] == b"function" else (b"(%b)" % name, b'"%b::' % name)


def _headers_above(text: bytes, offsets: list[int]) -> Iterator[re.Match[bytes]]:
    """The header of each script that holds one of the offsets."""
    line_ends = (end if (end := text.find(b"\n", at)) >= 0 else len(text) for at in offsets)
    for type_at in {text.rfind(b"\tscript", 0, end) for end in line_ends} - {-1}:
        if header := _HEADER.match(text, text.rfind(b"\n", 0, type_at) + 1):
            yield header
