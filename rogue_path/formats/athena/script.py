"""A script file as the server walks through it: a header of fields between tabs, and perhaps a body of code.

The code stays bytes, which is quicker and smaller. Only the headers become text.
"""

import re
from typing import NamedTuple

from rogue_path.formats.athena._compiled.lexer import Lexer
from rogue_path.formats.athena.faults import Place

COMMENT = rb"//[^\n]*+ | /\*(?s:.*?)(?:\*/|\Z)"

made = tuple.__new__
"""Makes a named tuple in a third of the time that its own constructor takes."""

_NEXT_LINE = re.compile(rb"(?:\s++ | %b)*+ ([^\n]*+)" % COMMENT, re.VERBOSE)


class Header(NamedTuple):
    place: Place
    fields: list[str]
    """There are up to four. The fourth runs to the end of the line."""

    @property
    def text(self) -> str:
        return "\t".join(self.fields)

    @property
    def leaves_a_brace_open(self) -> bool:
        return self.text.count("{") > self.text.count("}")


class Code(NamedTuple):
    place: Place
    """The place of its first byte."""
    text: bytes


class ScriptText:
    def __init__(self, file: str, text: bytes, encoding: str | None) -> None:
        self._file, self._text, self._lexer = file, text, Lexer(text, 1, False, {}, encoding)
        self._decode = self._lexer.decoded
        self._header_at = self._at = 0
        self._line = 1

    def next_header(self) -> Header | None:
        start, end = found.span(1) if (found := _NEXT_LINE.match(self._text, self._at)) else (0, 0)
        if start == end:
            return None
        self._line += self._text.count(b"\n", self._header_at, start)
        self._header_at, self._at = start, end
        fields = self._decode(start, end).removesuffix("\r").split("\t", 3)
        return made(Header, (made(Place, (self._file, self._line)), fields))

    def header_at(self, offset: int) -> Header | None:
        """Leap forward to a header, as if all before it had been read."""
        self._at = max(self._at, offset)
        return self.next_header()

    def take_body(self, opening: bytes) -> Code | None:
        """The code in braces after the last header, or None if it never ends. `opening` ends in its first brace."""
        found_at = self._text.find(opening, self._header_at)
        start = found_at + len(opening) - 1
        if found_at < 0 or (end := self._lexer.end_of_braces(start)) < 0:
            return None
        self._at = end
        line = self._line + self._text.count(b"\n", self._header_at, start)
        return made(Code, (made(Place, (self._file, line)), self._text[start:end]))

    def skip_rest_of_line(self) -> None:
        end = self._text.find(b"\n", self._at)
        self._at = len(self._text) if end < 0 else end
