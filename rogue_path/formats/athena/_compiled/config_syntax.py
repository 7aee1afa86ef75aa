# cython: language_level=3, boundscheck=True, wraparound=False, initializedcheck=False
"""The syntax of Hercules' libconfig. It is compiled because a server's monsters alone take three megabytes of it."""

import re
from typing import Any

import cython
from cython import longlong as Index

from rogue_path.errors import MapError
from rogue_path.formats.athena.faults import made

# The kinds of token
END = cython.declare(cython.int, 0)
KEY = cython.declare(cython.int, 1)
WORD = cython.declare(cython.int, 2)
STRING = cython.declare(cython.int, 3)
SCRIPT = cython.declare(cython.int, 4)
INCLUDE = cython.declare(cython.int, 5)
SIGN = cython.declare(cython.int, 6)
"""Any other single byte, such as a bracket or a comma."""

_CLOSERS = {ord("{"): "}", ord("("): ")", ord("["): "]"}
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "f": "\f", "\\": "\\", '"': '"'}
_INCLUDE = rb'@include[ \t]+"[^"\n]*"'


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_in_word(byte: cython.int) -> cython.bint:
    is_letter: cython.bint = ord("a") <= byte <= ord("z") or ord("A") <= byte <= ord("Z") or byte == ord("_")
    return is_letter or ord("0") <= byte <= ord("9") or byte in (ord("-"), ord("+"), ord("."), ord("*"))


@cython.final
@cython.cclass
class ConfigScanner:
    """Cuts one file into tokens. The current token's text is `data[start:stop]`, and it begins on `token_line`."""

    data: bytes
    view: cython.p_const_uchar
    """The same bytes, which are quicker to index and to slice through this. It checks no bounds."""
    file: str
    size: Index
    at: Index
    line: Index
    start: Index
    stop: Index
    token_line: Index
    takes_apostrophes: Any
    """The scanner calls this at an apostrophe in a word, to ask whether the server allows it."""

    def __init__(self, data: bytes, file: str, takes_apostrophes: Any) -> None:
        self.data, self.file, self.size, self.at, self.line = data, file, len(data), 0, 1
        self.view = data
        self.takes_apostrophes = takes_apostrophes

    @cython.cfunc
    def advance(self) -> cython.int:
        """Move on to the next token, and give its kind. A key takes its colon with it."""
        self.skip_blanks()
        self.start, self.token_line = self.at, self.line
        first: cython.int = self.peek(0)
        if first < 0:
            return END
        if _is_in_word(first):
            return self.take_word()
        if first == ord('"') and self.take_quoted(1):
            return STRING
        if first == ord("<") and self.peek(1) == ord('"') and self.take_quoted(2):
            return SCRIPT
        if first == ord("@") and self.take_include():
            return INCLUDE
        self.at = self.stop = self.start + 1
        return SIGN

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-2, check=False)
    def peek(self, ahead: Index) -> cython.int:
        """The byte so far ahead, or -1 past the end."""
        return self.view[self.at + ahead] if self.at + ahead < self.size else -1

    @cython.cfunc
    @cython.inline
    def step(self) -> cython.void:
        self.line += self.peek(0) == ord("\n")
        self.at += 1

    @cython.cfunc
    def skip_blanks(self) -> cython.void:
        """Comments count as blanks."""
        while True:
            byte: cython.int = self.peek(0)
            if byte == ord(" ") or ord("\t") <= byte <= ord("\r"):
                self.step()
            elif byte == ord("#") or (byte == ord("/") and self.peek(1) == ord("/")):
                while self.peek(0) not in (ord("\n"), -1):
                    self.at += 1
                if self.at == self.size:
                    raise MapError(
                        "the file ends in this comment; add a line end after it", self.line, source=self.file
                    )
            elif byte == ord("/") and self.peek(1) == ord("*"):
                close: Index = self.data.find(b"*/", self.at + 2)
                close = self.size if close < 0 else close + 2
                self.line += self.data.count(b"\n", self.at, close)
                self.at = close
            else:
                return

    @cython.cfunc
    def take_word(self) -> cython.int:
        while _is_in_word(self.peek(0)) or (self.peek(0) == ord("'") and self.takes_apostrophes()):
            self.at += 1
        self.stop = self.at
        self.skip_blanks()
        if self.peek(0) not in (ord(":"), ord("=")):
            return WORD
        self.at += 1
        return KEY

    @cython.cfunc
    def take_quoted(self, width: Index) -> cython.bint:
        """A string has quotes of width 1, and a script `<"` and `">`. False if the quotes are never closed."""
        self.at += width
        while self.peek(0) != ord('"') or (width == 2 and self.peek(1) != ord(">")):
            if self.at >= self.size:
                return False
            if width == 1 and self.peek(0) == ord("\\"):
                self.at += 1
            self.step()
        self.start, self.stop = self.start + width, self.at
        self.at += width
        return True

    @cython.cfunc
    def take_include(self) -> cython.bint:
        """An `@include` counts only at the start of a line."""
        found = re.compile(_INCLUDE).match(self.data, self.at)
        if found is None or self.data[self.data.rfind(b"\n", 0, self.at) + 1 : self.at].strip():
            return False
        self.at = found.end()
        self.start, self.stop = self.data.index(b'"', self.start) + 1, self.at - 1
        return True

    @cython.cfunc
    def text(self) -> str:
        return self.view[self.start : self.stop].decode("utf-8", "surrogateescape")

    @cython.cfunc
    def error(self, problem: str) -> MapError:
        return MapError(problem, self.token_line, source=self.file)


@cython.final
@cython.cclass
class ConfigBuilder:
    """Builds the settings of one file and of those that it includes.

    A setting is an instance of `setting_type`, a tuple of its key, value, file and line.
    """

    setting_type: Any
    members: list[Any]
    """The members of the group or list that is being read."""
    bracket: cython.int
    """The bracket that opened it."""
    outer: list[Any]
    """The members and the bracket of each group or list round that one."""
    key: Any
    """The key that waits for its value, or None. `key_file` and `key_line` say where it stands."""
    key_file: str
    key_line: Index
    follows_value: cython.bint
    follows_string: cython.bint
    words: dict[Any, Any]
    keys: dict[Any, Any]
    """`words` and `keys` hold what each spelling stands for, since a database repeats a few thousand of them."""

    def __init__(self, setting_type: Any, members: Any) -> None:
        self.setting_type, self.members, self.bracket, self.outer = setting_type, members, ord("{"), []
        self.key, self.follows_value, self.follows_string, self.words, self.keys = None, False, False, {}, {}

    def read_to_include(self, scanner: ConfigScanner) -> tuple[str, int] | None:
        """Read on to the next `@include`, and give its path and line; or to the end of the file, and give None."""
        while True:
            kind: cython.int = scanner.advance()
            if kind == END:
                return None
            if kind == INCLUDE:
                return scanner.text(), scanner.token_line
            if kind == KEY:
                self.take_key(scanner)
            elif kind == WORD:
                self.take_word(scanner)
            elif kind == SIGN:
                self.take_sign(scanner)
            else:
                self.take_string(_unescaped(scanner.text()) if kind == STRING else scanner.text(), scanner)
            self.follows_string = kind in (STRING, SCRIPT)

    def finish(self) -> None:
        self.require_no_waiting_key()
        if self.outer:
            _, _, file, line = self.outer.pop()[0].pop()
            raise MapError(
                f"this {chr(self.bracket)} is never closed; add its {_CLOSERS[self.bracket]}", line, source=file
            )

    @cython.cfunc
    def take_key(self, scanner: ConfigScanner) -> cython.void:
        self.require_no_waiting_key()
        spelling: bytes = scanner.view[scanner.start : scanner.stop]
        key = self.keys.get(spelling)
        if key is None:
            key = self.keys[spelling] = scanner.text()
            if key.isdigit() or "+" in key or key[0] in "-.":
                raise scanner.error(_cannot_be_read(key))
        if self.bracket != ord("{"):
            raise scanner.error(f"the key {key} is in a list; close the list above it")
        self.key, self.key_file, self.key_line, self.follows_value = key, scanner.file, scanner.token_line, False

    @cython.cfunc
    def take_word(self, scanner: ConfigScanner) -> cython.void:
        spelling: bytes = scanner.view[scanner.start : scanner.stop]
        value = self.words.get(spelling)
        if value is None:
            value = self.words[spelling] = _word_value(scanner.text())
            if value is None:
                raise scanner.error(_cannot_be_read(scanner.text()))
        self.add(value, scanner)

    @cython.cfunc
    def take_string(self, text: str, scanner: ConfigScanner) -> cython.void:
        if not self.follows_string:
            self.add(text, scanner)
        else:
            key, earlier, file, line = self.members.pop()  # Strings with no comma between them are one string.
            self.members.append(self.setting_type(key, earlier + text, file, line))

    @cython.cfunc
    def take_sign(self, scanner: ConfigScanner) -> cython.void:
        sign: cython.int = scanner.data[scanner.start]
        if sign in (ord(","), ord(";")):
            if not self.follows_value:
                raise scanner.error(f"this {chr(sign)} follows no value; remove it")
            if sign == ord(";") and self.bracket != ord("{"):
                raise scanner.error("this ; is in a list; write a comma")
            self.follows_value = False
        elif sign in (ord("{"), ord("("), ord("[")):
            members: Any = []
            self.add(members, scanner)
            self.outer.append((self.members, self.bracket))
            self.members, self.bracket, self.follows_value = members, sign, False
        elif sign in (ord("}"), ord(")"), ord("]")):
            self.require_no_waiting_key()
            if not self.outer or _CLOSERS[self.bracket] != chr(sign):
                raise scanner.error(f"this {chr(sign)} matches no bracket above it; correct or remove it")
            self.members, self.bracket = self.outer.pop()
            self.follows_value = True
        else:
            raise scanner.error(_cannot_be_read(scanner.data[scanner.start :][:4].decode("utf-8", "replace")[0]))

    @cython.cfunc
    def add(self, value: Any, scanner: ConfigScanner) -> cython.void:
        if self.bracket == ord("{"):
            if self.key is None:
                raise scanner.error("this value has no key; write it as key: value")
            fields = (self.key, value, self.key_file, self.key_line)
        elif self.follows_value:
            raise scanner.error("a comma is missing before this; add it")
        elif self.bracket == ord("[") and not _fits_array(value, self.members):
            raise scanner.error("[ ] holds only plain values of one type; write ( )")
        else:
            fields = (None, value, scanner.file, scanner.token_line)
        self.members.append(made(self.setting_type, fields))
        self.key, self.follows_value = None, True

    @cython.cfunc
    def require_no_waiting_key(self) -> cython.void:
        if self.key is not None:
            raise MapError(f"{self.key} has no value; give it one", self.key_line, source=self.key_file)


def _fits_array(value: Any, members: Any) -> bool:
    return not isinstance(value, list) and (not members or type(members[0][1]) is type(value))


def _cannot_be_read(text: str) -> str:
    return f"{text[:40]!r} cannot be read here; look for a quote, colon or comment sign that is missing"


def _unescaped(text: str) -> str:
    return re.sub(r'\\([nrtf\\"]|[xX][0-9A-Fa-f]{2})', _escaped_character, text) if "\\" in text else text


def _escaped_character(escape: Any) -> str:
    return _ESCAPES.get(escape[1]) or chr(int(escape[1][1:], 16))


def _word_value(word: str) -> Any:
    """The number or truth value that a word spells, or None."""
    word = word.lower().replace("_", "")
    if word in ("true", "false"):
        return word == "true"
    try:
        if word.startswith(("0x", "0b", "0o")):
            return int(word.rstrip("l"), 0)
        return float(word) if "." in word or "e" in word else int(word.rstrip("l"))
    except ValueError:
        return None
