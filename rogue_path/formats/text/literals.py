"""JSON and source code to literals, by the brackets, strings and comments of C, Python, Lua and the like.

`at` is a position in the text.
"""

from __future__ import annotations

import json
import re
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from rogue_path.errors import MapError
from rogue_path.grid import MAX_CELLS

COMPUTED = "(computed)"
"""The text of the word that stands for an expression such as `[1] * 5`."""


class Word(NamedTuple):
    """A number, a name, or any other code that is no string and no list."""

    at: int
    text: str


class String(NamedTuple):
    at: int
    text: str


class Flat(NamedTuple):
    """A list of single values. Line ends and semicolons split it into runs, each with its position."""

    at: int
    runs: list[tuple[int, list[str]]]

    @property
    def fields(self) -> list[str]:
        return self.runs[0][1] if len(self.runs) == 1 else [field for _, run in self.runs for field in run]


class Bracketed(NamedTuple):
    """Anything between brackets that is not a `Flat`. An object or a block of statements is no array."""

    at: int
    items: list[Literal]
    is_array: bool


Literal = Word | String | Flat | Bracketed

_MAX_TOKENS = 1 << 20
_TOO_LONG = "this code is too long or too deeply nested; cut the map out into a smaller file"
_MAX_DEPTH = 100
_CLOSERS = {"[": "]", "{": "}", "(": ")"}
_CHARACTER = r"""'[^'\\\n]'|"(?:[^"\\\n]|\\u\w{4})\""""
# A list of plain values is one token, which keeps a large map quick. So is one that JSON writes a value to a line.
_VALUES = rf"""[-+\d\s.,;eE]*+(?=[\]}})])|(?:\n[ \t]*+(?:{_CHARACTER}),?)++\s*+(?=\])
    |(?:"[^"\\\n]",[ ])*+(?:[^\[\]{{}}()"'`\n/=:;*]++|{_CHARACTER})*+"""
_TOKEN = re.compile(
    rf"""
      (?P<comment> ```\w* | \#.* | //.* | /\*(?s:.*?)(?:\*/|\Z) | --\[\[(?s:.*?)(?:\]\]|\Z) | (?<![\w\])])--(?!\w).*
                 | (?<![A-Za-z_)"'])(?<![A-Za-z_)"'][ ])%.* )
    | (?P<block> \"\"\"(?s:.*?)\"\"\" | '''(?s:.*?)''' | `[^`]*+` | (?<==[ ])"\n[^"\\]*+" )
    | (?P<long> \[\[\n[^\[\]]*+\]\] | R"\((?s:.*?)(?:\)"|\Z) )
    | (?P<string> "(?:[^"\\\n]++|\\(?s:.))*+" | '(?:[^'\\\n]++|\\(?s:.))*+' )
    | (?P<flat> [\[{{(](?:{_VALUES})[\]}})] )
    | (?P<open> [\[{{(] ) | (?P<close> [\]}})] ) | (?P<end> [,;] )
    | (?P<word> [^\s\[\]{{}}()"'`,;=:\#/%]+ | \S )
    """,
    re.VERBOSE,
)
_ESCAPES = {"n": "\n", "t": "\t", "r": "", "\n": "", "0": "", "\\": "\\", "/": "/", "'": "'", '"': '"'}


class _Bracket:
    """A bracket that is still open, with the elements read so far."""

    def __init__(self, at: int, closer: str) -> None:
        self.at = at
        self.closer = closer
        self.elements: list[list[Literal]] = [[]]
        self.has_semicolon = False


def parse_literals(text: str) -> Bracketed:
    """The literals in a text. Brackets need not pair up, since a map is often cut out of a longer file."""
    if (
        max(text.count(","), text.count('"') // 2, text.count("'") // 2) > MAX_CELLS
        or sum(map(text.count, _CLOSERS)) > _MAX_TOKENS // 2
    ):
        raise MapError(_TOO_LONG)
    stack = [_Bracket(0, "")]
    for count, token in enumerate(_TOKEN.finditer(text)):
        if count > _MAX_TOKENS or len(stack) > _MAX_DEPTH:
            raise MapError(_TOO_LONG)
        kind, at, top = token.lastgroup, token.start(), stack[-1]
        if kind == "open":
            stack.append(_Bracket(at, _CLOSERS[token[0]]))
        elif kind == "close":
            if any(bracket.closer == token[0] for bracket in stack):
                while _close(stack, text) != token[0]:
                    pass
        elif kind == "end":
            top.elements.append([])
            top.has_semicolon |= token[0] == ";"
        elif kind != "comment":
            _append(top.elements[-1], _literal(token, text))
    while len(stack) > 1:
        _close(stack, text)
        # Alone before bare cells, a bracket that is never closed is a symbol in a drawn map.
        if len(stack) == 1 and isinstance(stack[0].elements[-1][-1], Flat):
            stack[0].elements[-1].pop()
    return Bracketed(0, [item for element in stack[0].elements for item in element], is_array=False)


def _literal(token: re.Match[str], text: str) -> Literal:
    kind, at, written = token.lastgroup, token.start(), token[0]
    if kind == "flat":
        flat = _flat(at, written[1:-1])
        is_subscript = written[0] == "[" and _follows_a_name(at, text) and len(flat.fields) < 2
        return Word(at, written) if is_subscript or not flat.runs else flat
    if kind == "string":
        return String(at, _unescaped(written[1:-1]))
    # A row of quotes in a drawn map opens no string: one follows code, or begins the file.
    if kind in ("block", "long") and re.search(r"(^|[=(\[,:+]|\breturn)\s*\w{0,2}$", text[max(at - 200, 0) : at]):
        quote = 1 if written.startswith(("`", '"\n')) else 2 if written[0] == "[" else 3
        body = written[quote : -2 if kind == "long" else -quote]
        return String(at, "\n" + body[2:] if body.startswith("\\\n") else body)
    return Word(at, written)


def _follows_a_name(at: int, text: str) -> bool:
    return re.fullmatch(r"[\w\]]", text[max(at - 1, 0) : at]) is not None


def _unescaped(body: str) -> str:
    def character(escape: re.Match[str]) -> str:
        return chr(int(escape[1][1:], 16)) if len(escape[1]) > 1 else _ESCAPES.get(escape[1], escape[0])

    if "\\" not in body:
        return body
    halves = re.sub(r"(?s)\\(u[0-9a-fA-F]{4}|.)", character, body)
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")  # JSON writes an emoji as two


def _flat(at: int, body: str) -> Flat:
    if "'" in body or '"' in body:
        with suppress(ValueError):  # JSON's own parser is twice as quick
            if set(map(type, characters := json.loads(f"[{body}]"))) == {str}:
                return Flat(at, [(at, characters)])
        return Flat(at, [(at, re.findall(rf"{_CHARACTER}|[^\s,]+", _unescaped(body)))])
    if body.count("\n") > body.count(",") > 0 and not re.search(", *[-\\d]", body):  # a value to a line
        return Flat(at, [(at, "".join(body.split()).rstrip(",").split(","))])
    runs = []
    # Semicolons part the rows of a MATLAB matrix, but the cells of an OCaml list.
    for run in re.finditer(r"[^\n;]+" if ";" in body and re.search(r"[\d.][ ,]+-?\d", body) else r"[^\n]+", body):
        values = run[0].strip().strip(",;")
        if values:
            runs.append((at + 1 + run.start(), re.split("[,;]", values) if ";" in values else _split(values)))
    return Flat(at, runs)


def _split(values: str) -> list[str]:
    return values.replace(", ", ",").split(",") if "," in values else values.split(maxsplit=MAX_CELLS)


def _append(element: list[Literal], item: Literal) -> None:
    """Add a literal to an element. A string that follows one which ends a line is joined to it."""
    is_sum = len(element) > 1 and isinstance(element[-1], Word) and element[-1].text in ("+", "..")
    before = element[-1 - is_sum] if element else None
    if isinstance(item, String) and isinstance(before, String) and before.text.endswith("\n"):
        element[-1 - is_sum :] = [String(before.at, before.text + item.text)]
    else:
        element.append(item)


def _close(stack: list[_Bracket], text: str) -> str:
    bracket = stack.pop()
    stack[-1].elements[-1].append(_group(bracket, text))
    return bracket.closer


def _group(bracket: _Bracket, text: str) -> Literal:
    elements = [element for element in bracket.elements if element]
    words = [item.text for element in elements for item in element if isinstance(item, Word)]
    is_block = bracket.closer != "]" and bracket.has_semicolon
    is_tuple = len(elements) > 1 and not _follows_a_name(bracket.at, text)
    is_expression = bracket.closer == ")" and not is_tuple and len(words) > (len(elements) == 1)
    if "=" in words or ":" in words or is_block or is_expression:
        return Bracketed(bracket.at, [item for element in elements for item in element], is_array=False)
    items = [item for element in elements for item in _without_wrapping(element)]
    if bracket.closer == ")" and len(items) == 1:
        return items[0]
    values = [item for item in items if isinstance(item, Word) or (isinstance(item, String) and len(item.text) == 1)]
    if items and len(values) == len(items):
        return Flat(bracket.at, _runs(values, text))
    return Bracketed(bracket.at, items, is_array=True)


def _without_wrapping(element: list[Literal]) -> list[Literal]:
    """Take the literal out of `new int[]{0, 1}` or `list("#.#")`. An element like `[1] * 5` becomes COMPUTED."""
    literals: list[Literal] = [item for item in element if not isinstance(item, Word)]
    computes = any(isinstance(item, Word) and re.search(r"[*+]|^for$", item.text) for item in element)
    if computes and literals and not any(isinstance(item, Bracketed) for item in literals):
        return [Word(element[0].at, COMPUTED)]
    return literals if len(literals) == 1 else element


def _runs(values: list[Word | String], text: str) -> list[tuple[int, list[str]]]:
    runs = [(values[0].at, [values[0].text])]
    for before, value in pairwise(values):
        after_quotes = before.at + len(before.text) + 2 * isinstance(before, String)
        if re.search("[\n;]", text[after_quotes : value.at]):
            runs.append((value.at, []))
        runs[-1][1].append(value.text)
    return runs
