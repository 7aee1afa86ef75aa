"""The files of a server's scripts, and how to load only those that can bear on one map.

Searching all of them for a few words takes a small part of the time that loading them would.
"""

import gc
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from rogue_path.formats.athena._compiled.scanner import WordFinder
from rogue_path.formats.athena.faults import fault_of_wide_text
from rogue_path.server.checkout import Checkout
from rogue_path.server.lists import listed_scripts
from rogue_path.server.map_list import MapList
from rogue_path.server.scripts import ScriptLoader, Scripts
from rogue_path.server.statements import MapFlag

_FUNCTION = b"function\tscript\t"
_SHORTEST_WORD = 3
_HEADER = re.compile(rb"\n([^\s/][^\t\n]*+)\t(script|warp|duplicate|trader)([^\t\n]*+)\t([^\t\n]++)\t", re.IGNORECASE)
_CHANGES_CELLS = (b"etcell", b"etwall", b"etCell", b"etWall", b"ETCELL", b"ETWALL")


@contextmanager
def collector_paused() -> Iterator[None]:
    """Reading scripts makes millions of objects and no cycles. Looking for cycles would add a third to its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class ScriptFiles:
    """`extra` files are loaded last, unless they are listed."""

    def __init__(self, checkout: Checkout, maps: MapList, extra: Sequence[str] = ()) -> None:
        self._checkout, self._maps = checkout, maps
        self.names = list(dict.fromkeys([*listed_scripts(checkout), *extra]))

    def load_all(self) -> Scripts:
        loader = ScriptLoader(self._checkout, self._maps)
        for file in self.names:
            loader.load(file, self._checkout.files.read(file))
        return loader.scripts

    def load_about(self, map: str, follows_commands: bool) -> Scripts:
        """Load the files that name a map or what stands on it, and every function.

        With `follows_commands`, it also loads the callers and duplicates of all code that names the map. Otherwise it
        does so only for code that changes cells.
        """
        name = os.fsencode(map)
        openings = [b'"%b"' % name[:length] for length in range(_SHORTEST_WORD, len(name))]
        found = self._search([name, *openings, _FUNCTION] if len(name) >= _SHORTEST_WORD else [])
        naming = {file: [at for at in found[file] if not self._texts[file].startswith(_FUNCTION, at)] for file in found}
        words = {
            word for file in naming for word in _related_words(self._texts[file], naming[file], name, follows_commands)
        }
        chosen = {file for file in naming if naming[file]} | self._search(words).keys()
        loader = ScriptLoader(self._checkout, self._maps, only_on=map)
        for file, text in self._texts.items():
            if file in chosen or len(name) < _SHORTEST_WORD or fault_of_wide_text(text, file):
                loader.load(file, text)
            elif file in found:
                loader.load_functions(file, text, [at for at in found[file] if text[at - 1 : at] in b"\n"])
        return loader.scripts

    def map_flags(self) -> list[MapFlag]:
        loader = ScriptLoader(self._checkout, self._maps)
        for file in self._search([b"\tmapflag\t", b"\tMapflag\t", b"\tMapFlag\t", b"\tMAPFLAG\t"]):
            loader.load(file, self._texts[file])
        return loader.scripts.flags

    def forget_texts(self) -> None:
        vars(self).pop("_texts", None)

    @cached_property
    def _texts(self) -> dict[str, bytes]:
        return {file: self._checkout.files.read(file) for file in self.names}

    def _search(self, words: Iterable[bytes]) -> dict[str, list[int]]:
        """The offsets of the words, in each file that has any."""
        if not (sought := [word for word in words if len(word) >= _SHORTEST_WORD]):
            return {}
        finder = WordFinder(sought)
        return {file: offsets for file, text in self._texts.items() if (offsets := finder.offsets_in(text))}


def _related_words(text: bytes, offsets: list[int], map: bytes, follows_commands: bool) -> Iterator[bytes]:
    """How other files would name the originals, the things on the map, and the code that this file has for it."""
    if not offsets:
        return
    for offset in offsets:
        if header := text[offset - 1 : offset] in b"\n" and _HEADER.match(b"\n" + text[offset : offset + 300]):
            _, type, original, names = header.groups()
            yield b'"%b"' % names.rpartition(b"::")[2]
            if type == b"duplicate":
                yield from (b"%b%b\t" % (before, original[1:-1]) for before in (b"\t", b"::"))
    if follows_commands or any(word in text for word in _CHANGES_CELLS):
        headers = list(_HEADER.finditer(b"\n" + text))
        ends = [header.start() for header in headers[1:]] + [len(text)]
        for header, end in zip(headers, ends, strict=False):
            if header[2] == b"duplicate" or any(header.end() <= offset < end for offset in offsets):
                unique = header[4].rpartition(b"::")[2]
                yield from (unique,) if header[1] == b"function" else (b"(%b)" % unique, b'"%b::' % unique)
