"""The parts of code that depend on the mode, such as the two arms of `if (RENEWAL)` or `if (checkre(0))`."""

import re
from bisect import bisect_right
from enum import Enum, auto

from rogue_path.formats.athena.script import COMMENT, STRING
from rogue_path.server.layout import Mode

# An arm that is deeper or longer than this is not told from the code that follows it.
_DEEPEST, _LONGEST = 6, 20_000


def _nested(opens: bytes, closes: bytes) -> bytes:
    pattern = b"(?!)"
    for _ in range(_DEEPEST):
        pattern = rb'\%b (?:[^"/%b]++ | %b | %b | / | %b)*+ \%b' % (
            opens,
            opens + closes,
            STRING,
            COMMENT,
            pattern,
            closes,
        )
    return pattern


_MODE_WORD = re.compile(rb"\b(?:RENEWAL\w*+|checkre)\b")
_PLAIN_TEST = re.compile(rb"\(\s*(?P<negated>!)?\s*(?:RENEWAL|checkre\s*\(\s*0\s*\))\s*(?P<zero>==\s*0\s*)?\)")
_INNER_TEST = re.compile(rb"\s*+if\b")
"""Without braces round it, an `else` that follows is its own."""
_NEXT_TEST = re.compile(
    rb"""(?:[^"/is=]++ | %b | %b | \b(?:if|switch)\s*+(?P<condition>%b) | (?P<saved>=\s*+!?%b) | (?s:.))"""
    % (STRING, COMMENT, _nested(b"(", b")"), _MODE_WORD.pattern),
    re.VERBOSE,
)
_STATEMENT = rb'(?:[^"/{};]++ | %b | %b | /)*+ (?:; | %b)' % (STRING, COMMENT, _nested(b"{", b"}"))
_ELSE = rb"(?:\s++ | %b)*+ else\b %b" % (COMMENT, _STATEMENT)
_ARMS = re.compile(rb"(?P<then>%b) (?P<otherwise>(?:%b)*+)" % (_STATEMENT, _ELSE), re.VERBOSE)
_LEAVES = re.compile(rb"\b(?:end|close3?|return|goto|break|continue)\b")


class Runs(Enum):
    HERE = auto()
    """In this mode, as far as a test of the mode goes."""
    PERHAPS = auto()
    """Under a test of the mode whose answer the text does not settle."""
    NEVER = auto()


class Branches:
    def __init__(self, code: bytes, mode: Mode) -> None:
        self._idle, self._unsure = _Spans(), _Spans()
        if b"RENEWAL" not in code and b"checkre" not in code:
            return
        for found in _NEXT_TEST.finditer(code):
            if found["saved"]:
                self._unsure.add(found.end(), len(code))
            elif found["condition"] and _MODE_WORD.search(found["condition"]):
                self._add_test(code, found, mode)

    def at(self, offset: int) -> Runs:
        if offset in self._idle:
            return Runs.NEVER
        return Runs.PERHAPS if offset in self._unsure else Runs.HERE

    def _add_test(self, code: bytes, test: re.Match[bytes], mode: Mode) -> None:
        arms = _ARMS.match(code, test.end(), test.end() + _LONGEST)
        if not arms:
            self._unsure.add(test.end(), len(code))
            return
        live = arms[0]
        plain = _PLAIN_TEST.fullmatch(test["condition"]) if test[0].startswith(b"if") else None
        if plain and not _INNER_TEST.match(live):
            holds = (mode is Mode.RE) == (bool(plain["negated"]) == bool(plain["zero"]))
            self._idle.add(*arms.span("otherwise" if holds else "then"))
            live = arms["then" if holds else "otherwise"]
        else:
            self._unsure.add(*arms.span())
        if _LEAVES.search(live):
            self._unsure.add(arms.end(), len(code))


class _Spans:
    """Offsets, kept as spans that do not overlap."""

    def __init__(self) -> None:
        self._edges: list[int] = []

    def add(self, start: int, stop: int) -> None:
        first, last = bisect_right(self._edges, start), bisect_right(self._edges, stop)
        self._edges[first:last] = [start] * (first % 2 == 0) + [stop] * (last % 2 == 0)

    def __contains__(self, offset: int) -> bool:
        return bisect_right(self._edges, offset) % 2 == 1
