"""The calls in a script's code, each with its arguments as they are written."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rogue_path.formats.athena.files import as_text
from rogue_path.formats.athena.script import COMMENT, STRING

# One match passes over all that cannot be a call of interest, which keeps the loop in Python short.
_COMMONEST = rb"(?:mes|next|close|end|if|else|case|break|set|return|cutin|select|switch|emotion|countitem|rand)\b"
_NEXT_WORD = re.compile(
    rb"""(?: [^"/a-zA-Z_.@$\#'\d]++ | %b | %b | [.@$\#'\d]++\w*+ | %b | ["/] )*+ (\w*+)"""
    % (STRING, _COMMONEST, COMMENT),
    re.VERBOSE,
)
_GAP = rb"(?:\s++ | %b)*+" % COMMENT
_OPENING = re.compile(rb"(?!\$) %b (?![:=\[]) \(?" % _GAP, re.VERBOSE)
_LITERAL = re.compile(
    rb"%b (?: (?P<number>-?\d{1,9}) | (?P<string>%b) ) %b (?=[,;)])" % (_GAP, STRING, _GAP), re.VERBOSE
)
_NEXT_PUNCTUATION = re.compile(
    rb'(?:[^"/,;(){}\[\]]++ | %b | %b | /)*+ (.?)' % (STRING, COMMENT), re.VERBOSE | re.DOTALL
)
_LONGEST_CALL, _MOST_ARGUMENTS = 4096, 128
"""The first is in bytes. They bound the work on code whose statements never end."""


class Expression(NamedTuple):
    """An argument that the server works out as it runs."""

    text: str


Argument = int | str | Expression


def words(code: bytes) -> Iterator[re.Match[bytes]]:
    """Group 1 of each is a name outside strings and comments, but for variables and the commonest keywords."""
    return _NEXT_WORD.finditer(code)


def arguments_after(code: bytes, name_ends: int) -> list[Argument] | None:
    """In brackets or not. None if the name is a label's or a variable's."""
    opening = _OPENING.match(code, name_ends)
    return arguments_from(code, opening.end()) if opening else None


def arguments_from(code: bytes, at: int) -> list[Argument]:
    """Up to the end of the statement, or to a bracket that closes the list."""
    found: list[Argument] = []
    limit = at + _LONGEST_CALL
    while True:
        if literal := _LITERAL.match(code, at, limit):
            end = literal.end()
            found.append(int(literal["number"]) if literal["number"] else as_text(literal["string"][1:-1]))
        else:
            end = _end_of_expression(code, at, limit)
            if text := as_text(code[at:end].strip()):
                found.append(Expression(text))
        if end >= limit or len(found) == _MOST_ARGUMENTS or code[end : end + 1] != b",":
            return found
        at = end + 1


def _end_of_expression(code: bytes, at: int, limit: int) -> int:
    depth = 0
    for found in _NEXT_PUNCTUATION.finditer(code, at, limit):
        if found[1] in (b"(", b"["):
            depth += 1
        elif depth and found[1] in (b")", b"]"):
            depth -= 1
        elif not depth or found[1] != b",":
            return found.start(1)
    return limit
