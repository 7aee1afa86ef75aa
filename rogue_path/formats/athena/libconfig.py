"""Hercules' dialect of libconfig.

Unlike the standard, a key may begin with a digit or be repeated, `<" ... ">` holds a script, numbers may be binary or
hold `_`, and a list may end in a comma. The path of an `@include` starts at the server's root.
One error, even in an included file, makes the server refuse the whole file.
"""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from rogue_path.errors import MapError
from rogue_path.formats.athena.files import Fault, Import, Place, ServerFiles, as_text, refused

Scalar = bool | int | float | str

# Each match is one token with the blanks and comments before it. A key takes its colon with it.
_TOKEN = re.compile(
    r"""(?:\s++ | (?://|\#)[^\n]*+\n | /\*.*?(?:\*/|\Z))*+
    (?: (?P<key>(?!\d++\s*+[:=])[\w*][-\w*.]*+) (?:\s++ | /\*.*?\*/)*+ [:=]
      | (?P<word>[-+.\w]++)
      | "(?P<string>(?:[^"\\]++|\\.)*+)"
      | (?P<separator>[,;])
      | (?P<last_comment>//|\#)
      | (?P<open>[{(\[])
      | (?P<close>[})\]])
      | <"(?P<script>.*?)">
      | @include[ \t]+"(?P<include>[^"\n]*)"
      | (?P<end>\Z)
      | (?P<stray>.)
    )""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_CLOSERS = {"{": "}", "(": ")", "[": "]"}
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "f": "\f", "\\": "\\", '"': '"'}


class Setting(NamedTuple):
    key: str | None
    """None for an element of a list or array."""
    value: Scalar | list[Setting]
    place: Place

    @property
    def members(self) -> list[Setting]:
        """Of a group, list or array, in order, and with repeated keys repeated."""
        return self.value if isinstance(self.value, list) else []

    def members_of(self, key: str) -> list[Setting]:
        found = self.find(key)
        return found.members if found else []

    def get(self, *keys: str) -> Scalar | list[Setting] | None:
        found = self.find(*keys)
        return None if found is None else found.value

    def find(self, key: str, *deeper: str) -> Setting | None:
        """The member at a path of keys. Of repeated keys the first counts, as it does for the server."""
        found = next((member for member in self.members if member.key == key), None)
        return found.find(*deeper) if found and deeper else found


def with_its_imports(files: ServerFiles, first: str, faults: list[Fault]) -> Iterator[Setting]:
    """A file's settings, then those of the file that its key `import` names, and so on."""

    def own_settings(file: str) -> Iterator[Setting | Import]:
        yield (root := salvage_config(files, file, faults))
        if (following := root.find("import")) and isinstance(following.value, str):
            yield Import(following.value, following.place)

    return files.with_imports(first, own_settings, faults)


def salvage_config(files: ServerFiles, file: str, faults: list[Fault]) -> Setting:
    """What the server gets from a file: nothing if it refuses it, and then the reason is added to `faults`."""
    try:
        return _Reader(files, faults).read(file)
    except MapError as error:
        cause = files.fault_of(error, file)
        faults.append(refused(cause.place, file, cause.problem))
        return Setting(None, [], Place(file, 1))


class _Token(NamedTuple):
    kind: str
    text: str
    place: Place


class _Reader:
    def __init__(self, files: ServerFiles, faults: list[Fault]) -> None:
        self.files, self.faults = files, faults
        self.open: list[tuple[str, Setting]] = []
        """The groups and lists being read, outermost first, each with its opening bracket."""
        self.key: _Token | None = None
        """One that waits for its value."""
        self.last_kind = "open"

    def read(self, file: str) -> Setting:
        root = Setting(None, [], Place(file, 1))
        self.open.append(("{", root))
        for token in self.files.with_imports(file, self._tokens_in, self.faults):
            self._take(token)
            self.last_kind = token.kind
        self._require_all_closed()
        return root

    def _take(self, token: _Token) -> None:
        if token.kind == "key":
            self._take_key(token)
        elif token.kind == "separator":
            self._check_separator(token)
        elif token.kind == "open":
            self.open.append((token.text, self._add([], token)))
        elif token.kind == "close":
            self._close(token)
        elif token.kind == self.last_kind == "string":  # strings with no comma between them are one
            members = self.open[-1][1].members
            members[-1] = members[-1]._replace(value=f"{members[-1].value}{token.text}")
        else:
            self._add(self._scalar(token), token)

    @property
    def _follows_value(self) -> bool:
        return self.last_kind in ("word", "string", "close")

    def _check_separator(self, token: _Token) -> None:
        if not self._follows_value:
            raise self.files.error(f"this {token.text} follows no value; remove it", token.place)
        if token.text == ";" and self.open[-1][0] != "{":
            raise self.files.error("this ; is in a list; write a comma", token.place)

    def _require_all_closed(self) -> None:
        self._require_no_waiting_key()
        if len(self.open) > 1:
            bracket, innermost = self.open[-1]
            raise self.files.error(f"this {bracket} is never closed; add its {_CLOSERS[bracket]}", innermost.place)

    def _take_key(self, token: _Token) -> None:
        self._require_no_waiting_key()
        if self.open[-1][0] != "{":
            raise self.files.error(f"the key {token.text} is in a list; close the list above it", token.place)
        self.key = token

    def _add(self, value: Scalar | list[Setting], token: _Token) -> Setting:
        bracket, parent = self.open[-1]
        key, self.key = self.key, None
        if bracket == "{" and key is None:
            raise self.files.error("this value has no key; write it as key: value", token.place)
        if bracket != "{" and self._follows_value:
            raise self.files.error("a comma is missing before this; add it", token.place)
        if bracket == "[" and (
            token.kind == "open" or any(type(each.value) is not type(value) for each in parent.members[:1])
        ):
            raise self.files.error("[ ] holds only plain values of one type; write ( )", token.place)
        setting = Setting(key.text, value, key.place) if key else Setting(None, value, token.place)
        parent.members.append(setting)
        return setting

    def _close(self, token: _Token) -> None:
        self._require_no_waiting_key()
        if len(self.open) == 1 or _CLOSERS[self.open.pop()[0]] != token.text:
            raise self.files.error(f"this {token.text} matches no bracket above it; correct or remove it", token.place)

    def _require_no_waiting_key(self) -> None:
        if self.key:
            raise self.files.error(f"{self.key.text} has no value; give it one", self.key.place)

    def _scalar(self, token: _Token) -> Scalar:
        if token.kind == "string":
            return token.text
        if token.kind == "word" and (value := _word_value(token.text)) is not None:
            return value
        if token.kind == "last_comment":
            raise self.files.error("the file ends in this comment; add a line end after it", token.place)
        problem = f"{token.text[:40]!r} cannot be read here; look for a quote, colon or comment sign that is missing"
        raise self.files.error(problem, token.place)

    def _tokens_in(self, file: str) -> Iterator[_Token | Import]:
        data = self.files.try_binary(file, self.faults)
        if data.startswith(codecs.BOM_UTF8):
            raise self.files.error("the file begins with a byte order mark; save it without one", Place(file, 1))
        for token in _own_tokens(as_text(data), file):
            if token.kind != "include":
                yield token
            elif self.files.leads_out(token.text) or self.files.has(token.text):
                yield Import(token.text, token.place)
            else:
                raise self.files.error(f"{token.text} does not exist; restore it, or remove this line", token.place)


def _own_tokens(text: str, file: str) -> Iterator[_Token]:
    place, counted_to = Place(file, 1), 0
    for match in _TOKEN.finditer(text):
        kind = match.lastgroup or "end"
        start = match.start(kind)
        if new_lines := text.count("\n", counted_to, start):
            place = Place(file, place.line + new_lines)
        counted_to = start
        if kind in ("string", "script"):
            yield _Token("string", _unescaped(match[kind]) if kind == "string" else match[kind], place)
        elif kind == "include" and not text[text.rfind("\n", 0, start) + 1 : start].lstrip().startswith("@"):
            yield _Token("stray", "@include", place)  # it counts only at the start of a line
        elif kind != "end":
            yield _Token(kind, match[kind], place)


def _unescaped(text: str) -> str:
    def meaning(escape: re.Match[str]) -> str:
        return _ESCAPES.get(escape[1]) or chr(int(escape[1][1:], 16))

    return re.sub(r'\\([nrtf\\"]|[xX][0-9A-Fa-f]{2})', meaning, text) if "\\" in text else text


def _word_value(word: str) -> Scalar | None:
    word = word.lower().replace("_", "")
    if word in ("true", "false"):
        return word == "true"
    try:
        if word.startswith(("0x", "0b", "0o")):
            return int(word.rstrip("l"), 0)
        return float(word) if "." in word or "e" in word else int(word.rstrip("l"))
    except ValueError:
        return None
