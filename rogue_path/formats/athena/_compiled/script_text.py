"""Part of the loader: a script file as the server walks through it, by headers that may each have a body of code."""

from typing import Any

import cython
from cython import longlong as Index

from rogue_path.formats.athena.faults import Place, made
from rogue_path.formats.athena.script import Code

if not cython.compiled:
    from rogue_path.formats.athena._compiled.scanner import Scanner


@cython.final
@cython.cclass
class ScriptText(Scanner):
    """`place` and `fields` are those of the last header, which has up to four fields between tabs."""

    place: Any
    fields: list[Any]
    file: str
    header_at: Index

    def __init__(self, file: str, text: bytes, encoding: str | None) -> None:
        Scanner.__init__(self, text, 1, encoding)
        self.file, self.header_at = file, 0

    @cython.cfunc
    def next_header(self, least_offset: Index = 0) -> cython.bint:
        """Go on to the next header, and say whether there is one. Any that lie before the offset are leapt over."""
        self.leap_to(least_offset)
        self.pass_blank_lines()
        self.header_at = self.at
        self.skip_rest_of_line()
        if self.header_at >= self.at:
            return False
        self.place = made(Place, (self.file, self.line))
        self.fields = self.decoded(self.header_at, self.at - (self.byte_at(self.at - 1) == ord("\r"))).split("\t", 3)
        return True

    @cython.cfunc
    def take_body(self, opening: bytes) -> Any:
        """The code in braces after the header, or None if it never ends. `opening` ends in its first brace."""
        found_at: Index = self.text.find(opening, self.header_at)
        if found_at < 0:
            return None
        start: Index = found_at + len(opening) - 1
        at, line = self.at, self.line
        self.leap_to(start)
        place = self.place if self.line == line else Place(self.file, self.line)
        if (end := self.end_of_braces(start)) < 0:
            self.at, self.line = at, line
            return None
        return made(Code, (place, self.cut(start, end)))

    @cython.cfunc
    def leap_to(self, offset: Index) -> None:
        if offset > self.at:
            self.line += self.text.count(b"\n", self.at, offset)
            self.at = offset

    @cython.cfunc
    def pass_blank_lines(self) -> None:
        """Between statements the server passes over comments and C's blanks, and no other control character."""
        while True:
            byte: cython.int = self.byte_at(self.at)
            if self.is_at_comment():
                self.pass_comment()
            elif byte == ord(" ") or ord("\t") <= byte <= ord("\r"):
                self.line += byte == ord("\n")
                self.at += 1
            else:
                return

    @cython.cfunc
    def leaves_a_brace_open(self) -> cython.bint:
        header = "".join(self.fields)
        return header.count("{") > header.count("}")
