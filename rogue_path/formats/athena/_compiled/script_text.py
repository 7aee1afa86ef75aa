"""Part of the loader: a script file as the server walks through it, by headers that may each have a body of code."""

import re
from typing import Any

import cython
from cython import longlong as Index

from rogue_path.formats.athena.faults import Place, made
from rogue_path.formats.athena.script import COMMENT, Code

if not cython.compiled:
    from rogue_path.formats.athena._compiled.scanner import Scanner

_NEXT_LINE = re.compile(rb"(?:\s++ | %b)*+ ([^\n]*+)" % COMMENT, re.VERBOSE)


@cython.final
@cython.cclass
class ScriptText:
    """`place` and `fields` are those of the last header, which has up to four fields between tabs."""

    place: Any
    fields: list[Any]
    file: str
    scanner: Scanner
    header_at: Index
    at: Index
    line: Index
    """The line of the offset `counted_to`."""
    counted_to: Index

    def __init__(self, file: str, text: bytes, encoding: str | None) -> None:
        self.file, self.scanner = file, Scanner(text, 1, encoding)
        self.header_at, self.at, self.line, self.counted_to = 0, 0, 1, 0

    @cython.cfunc
    def next_header(self, least_offset: Index = 0) -> cython.bint:
        """Go on to the next header, and say whether there is one. Any that lie before the offset are leapt over."""
        found = _NEXT_LINE.match(self.scanner.text, max(self.at, least_offset))
        self.header_at, self.at = found.span(1) if found else (0, 0)
        if self.header_at == self.at:
            return False
        self.place = self.place_of(self.header_at)
        self.fields = self.scanner.decoded(self.header_at, self.at).removesuffix("\r").split("\t", 3)
        return True

    @cython.cfunc
    def take_body(self, opening: bytes) -> Any:
        """The code in braces after the header, or None if it never ends. `opening` ends in its first brace."""
        found_at: Index = self.scanner.text.find(opening, self.header_at)
        start: Index = found_at + len(opening) - 1
        if found_at < 0:
            return None
        place = self.place_of(start)
        self.scanner.line = self.line
        if (end := self.scanner.end_of_braces(start)) < 0:
            return None
        self.at, self.counted_to, self.line = end, end, self.scanner.line
        return made(Code, (place, self.scanner.cut(start, end)))

    @cython.cfunc
    def skip_rest_of_line(self) -> cython.void:
        end: Index = self.scanner.text.find(b"\n", self.at)
        self.at = self.scanner.size if end < 0 else end

    @cython.cfunc
    def leaves_a_brace_open(self) -> cython.bint:
        header = "".join(self.fields)
        return header.count("{") > header.count("}")

    @cython.cfunc
    def place_of(self, offset: Index) -> Any:
        if offset > self.counted_to:
            self.line += self.scanner.text.count(b"\n", self.counted_to, offset)
        else:
            self.line -= self.scanner.text.count(b"\n", offset, self.counted_to)
        self.counted_to = offset
        return made(Place, (self.file, self.line))
