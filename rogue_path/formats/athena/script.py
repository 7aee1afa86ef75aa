"""A script file as the server walks through it: a header of fields between tabs, and perhaps a body of code.

It stays bytes, which is quicker and smaller, but for the headers.
"""

import re
from typing import NamedTuple

from rogue_path.formats.athena.files import Place, as_text

COMMENT = rb"//[^\n]*+ | /\*(?s:.*?)(?:\*/|\Z)"
# After a byte above 0x7e, a backslash is the second half of a wide character and escapes nothing.
STRING = rb'"(?:[^"\\\n]++ | (?<=[^\0-~])\\ | \\.)*+"'

_NEXT_LINE = re.compile(rb"(?:\s++ | %b)*+ ([^\n]*+)" % COMMENT, re.VERBOSE)
# One match passes over all the code up to the next brace, which keeps the loop in Python short.
_NEXT_BRACE = re.compile(rb'(?:[^"/{}]++ | %b | %b | /)*+ (?:(\{) | (\}) | ())' % (STRING, COMMENT), re.VERBOSE)
_OPENS, _CLOSES = 1, 2


class Header(NamedTuple):
    place: Place
    fields: list[str]
    """Up to four. The fourth runs to the end of the line."""

    @property
    def text(self) -> str:
        return "\t".join(self.fields)

    @property
    def leaves_a_brace_open(self) -> bool:
        return self.text.count("{") > self.text.count("}")


class Code(NamedTuple):
    place: Place
    """Of its first byte."""
    text: bytes


class ScriptText:
    def __init__(self, file: str, text: bytes) -> None:
        self._file, self._text = file, text
        self._header_at = self._at = 0
        self._line = 1

    def next_header(self) -> Header | None:
        found = _NEXT_LINE.match(self._text, self._at)
        if not found or not found[1]:
            return None
        self._line += self._text.count(b"\n", self._header_at, found.start(1))
        self._header_at, self._at = found.span(1)
        return Header(Place(self._file, self._line), as_text(found[1]).removesuffix("\r").split("\t", 3))

    def take_body(self, opening: bytes) -> Code | None:
        """The code in braces after the last header. `opening` ends in its first brace. None if it is never closed."""
        found_at = self._text.find(opening, self._header_at)
        if found_at < 0:
            return None
        start, depth = found_at + len(opening) - 1, 0
        for found in _NEXT_BRACE.finditer(self._text, start):
            if found.lastindex not in (_OPENS, _CLOSES):
                break
            depth += 1 if found.lastindex == _OPENS else -1
            if depth == 0:
                self._at = found.end()
                line = self._line + self._text.count(b"\n", self._header_at, start)
                return Code(Place(self._file, line), self._text[start : self._at])
        return None

    def skip_rest_of_line(self) -> None:
        end = self._text.find(b"\n", self._at)
        self._at = len(self._text) if end < 0 else end
