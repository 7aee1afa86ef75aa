# cython: language_level=3, boundscheck=False, initializedcheck=False, wraparound=False, cdivision=True
"""Compiled: the passes over every byte of a server's scripts.

Nine tenths of a script is dialogue and rewards. The lexer passes over such statements without making tokens of them.
It reads ahead only through `byte_at`, which checks the bound.
"""

from typing import Any

import cython
from cython import longlong as Index

Bytes: Any = cython.typedef(cython.const[cython.uchar][::1])
Table: Any = cython.typedef(cython.uchar[::1])

ACTS, IS_KNOWN = 2, 1
"""What a word may be to the lexer: a keyword or a command that is sought, or only a value that can be worked out."""

_TWO_LETTER_SIGNS = frozenset(b"== != <= >= && || << >> ++ -- += -= *= /= %= &= |= ^= ** ~= ~!".split())
_MOST_DIGITS = 18


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def is_letter(byte: cython.int) -> cython.bint:
    return ord("a") <= (byte | 32) <= ord("z") or ord("0") <= byte <= ord("9") or byte == ord("_")


@cython.final
@cython.cclass
class Lexer:
    """Gives a number as an int, a string as a str, and a word or a sign as bytes. The last token is empty bytes."""

    text: bytes
    view: Bytes
    size: Index
    at: Index
    line = cython.declare(Index, visibility="readonly")
    ignores_case: cython.bint
    encoding: Any
    word_at: Index
    """Where the last name began."""
    words: dict[Any, Any]

    def __init__(
        self, text: bytes, line: int, ignores_case: bool, words: dict[bytes, int], encoding: str | None
    ) -> None:
        self.text = self.view = text
        self.size, self.at, self.word_at, self.line = len(text), 0, 0, line
        self.ignores_case, self.words, self.encoding = ignores_case, words, encoding

    def end_of_braces(self, start: Index) -> int:
        """The offset just after the brace that closes the one at `start`, or -1 if a brace or quote stays open."""
        depth: Index = 0
        self.at = start
        while byte := self.next_byte():
            if byte == ord('"'):
                if not self.pass_string():
                    break
                continue
            self.at += 1
            if byte == ord("{"):
                depth += 1
            elif byte == ord("}"):
                depth -= 1
                if depth == 0:
                    return self.at
        return -1

    def next_token(self) -> int | str | bytes:
        byte: cython.int = self.next_byte()
        start: Index = self.at
        if byte == ord('"'):
            self.pass_string()
            string = self.decoded(start + 1, self.at - 1)
            return string.replace('\\"', '"') if "\\" in string else string
        if self.pass_word():
            self.word_at = start
            word: bytes = self.word_from(start)
            return number_or_word(word) if ord("0") <= byte <= ord("9") else word
        if not byte:
            return b""
        self.at += 1
        following: cython.int = self.byte_at(self.at)
        may_pair: cython.bint = following == byte or following == ord("=") or byte == ord("~")
        if may_pair and self.text[start : start + 2] in _TWO_LETTER_SIGNS:
            self.at += 1
        return self.text[start : self.at]

    @cython.ccall
    def decoded(self, start: Index, end: Index) -> str:
        """Where no encoding is given, bytes that are not UTF-8 are kept as surrogates, so that names stay distinct."""
        part: bytes = self.text[start:end]
        return part.decode(self.encoding, "replace") if self.encoding else part.decode("utf-8", "surrogateescape")

    def word_of(self, name: str) -> bytes:
        """The token that a name would be if it stood outside its quotes."""
        return (name.lower() if self.ignores_case else name).encode(errors="replace")

    def spelling(self, word: bytes) -> str:
        """The last word that was given, in the letter case that it is written in."""
        return self.text[self.word_at : self.word_at + len(word)].decode()

    def pass_idle_statements(self) -> None:
        """Skip statements until one has a label, a command that matters, or a write to a followed variable."""
        while self.pass_idle_statement():
            pass

    def pass_unknown_condition(self) -> bool:
        """Pass over what stands in the next brackets, if that has a name, and nothing that acts or could be known."""
        start: Index = self.at
        line: Index = self.line
        if self.next_byte() == ord("("):
            self.at += 1
            if self.pass_to(ord(")"), 1) and self.word_at > start:
                return True
        self.at, self.line = start, line
        return False

    @cython.cfunc
    def pass_idle_statement(self) -> cython.bint:
        self.next_byte()
        start: Index = self.at
        line: Index = self.line
        if not self.is_at_followed_variable() and self.pass_word():
            is_idle: cython.bint = self.rank_of_word(start) < 2 and self.next_byte() != ord(":")
            if is_idle and self.pass_to(ord(";"), 2):
                return True
        self.at, self.line = start, line
        return False

    @cython.cfunc
    def pass_to(self, last: cython.int, least_rank: cython.int) -> cython.bint:
        """Go past `last`, unless a word of at least that rank, a brace, or a write to a variable comes first."""
        depth: Index = 0
        has_variable: cython.bint = False
        while byte := self.next_byte():
            start: Index = self.at
            has_variable = has_variable or self.is_at_followed_variable()
            if has_variable and least_rank == 1:
                return False
            if byte == ord('"'):
                self.pass_string()
            elif self.pass_word():
                if not ord("0") <= byte <= ord("9"):
                    self.word_at = start
                if byte > ord("9") and self.rank_of_word(start) >= least_rank:
                    return False
            elif byte == last and depth == 0:
                self.at += 1
                return True
            elif byte in b"{};" or (has_variable and byte in b"+-" and self.byte_at(start + 1) == byte):
                return False
            else:
                depth += (byte == ord("(")) - (byte == ord(")"))
                self.at += 1
        return False

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def rank_of_word(self, start: Index) -> cython.int:
        is_mes: cython.bint = (
            self.at == start + 3
            and self.view[start] == ord("m")
            and self.view[start + 1] == ord("e")
            and self.view[start + 2] == ord("s")
        )
        return 0 if is_mes else self.words.get(self.word_from(start), 0)

    @cython.cfunc
    def word_from(self, start: Index) -> bytes:
        word: bytes = self.text[start : self.at]
        if self.ignores_case:
            at: Index
            for at in range(start, self.at):
                if ord("A") <= self.view[at] <= ord("Z"):
                    return word.lower()
        return word

    @cython.cfunc
    @cython.exceptval(check=False)
    def is_at_followed_variable(self) -> cython.bint:
        """Whether a variable begins here that the server forgets when it stops. Saved ones may hold anything."""
        byte: cython.int = self.byte_at(self.at)
        return byte in b".@'" or (byte == ord("$") and self.byte_at(self.at + 1) == ord("@"))

    @cython.cfunc
    @cython.exceptval(check=False)
    def pass_word(self) -> cython.bint:
        """Pass over a name, with the prefix and the `$` of a variable, if one begins here."""
        at: Index = self.at
        if self.byte_at(at) in b".$#@'":
            at += 2 if self.byte_at(at + 1) in b"@#" else 1
        while is_letter(self.byte_at(at)):
            at += 1
        if at == self.at:
            return False
        self.at = at + (self.byte_at(at) == ord("$"))
        return True

    @cython.cfunc
    @cython.exceptval(check=False)
    def pass_string(self) -> cython.bint:
        """Pass over the string that begins here, and say whether it is closed on its line."""
        at: Index = self.at + 1
        byte: cython.int = self.byte_at(at)
        while byte != ord('"') and byte != ord("\n") and byte:
            # After a byte above 0x7e, a backslash is the second half of a wide character and escapes nothing.
            if byte == ord("\\") and self.view[at - 1] <= 0x7E and self.byte_at(at + 1) != ord("\n"):
                at += 1
            at += 1
            byte = self.byte_at(at)
        self.at = at + (byte == ord('"'))
        return byte == ord('"')

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def next_byte(self) -> cython.int:
        """Pass over blanks and comments, and give the byte that follows them, or 0 at the end."""
        while True:
            byte: cython.int = self.byte_at(self.at)
            if byte == ord("/") and self.byte_at(self.at + 1) in b"/*":
                self.pass_comment()
            elif 0 < byte <= ord(" "):
                self.line += byte == ord("\n")
                self.at += 1
            else:
                return byte

    @cython.cfunc
    @cython.exceptval(check=False)
    def pass_comment(self) -> cython.void:
        at: Index = self.at + 2
        if self.view[at - 1] == ord("/"):
            while at < self.size and self.byte_at(at) != ord("\n"):
                at += 1
        else:
            while at < self.size and not (self.byte_at(at) == ord("*") and self.byte_at(at + 1) == ord("/")):
                self.line += self.byte_at(at) == ord("\n")
                at += 1
            at += 2
        self.at = at

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def byte_at(self, at: Index) -> cython.int:
        return self.view[at] if at < self.size else 0


@cython.cfunc
def number_or_word(word: bytes) -> Any:
    """A constant may begin with a digit, as the sprite 4_M_01 does."""
    if len(word) <= _MOST_DIGITS:
        if word.isdigit():
            return int(word)
        if word[:2] == b"0x" and len(word) > 2 and not word[2:].strip(b"0123456789abcdefABCDEF"):
            return int(word, 16)
    return word


@cython.final
@cython.cclass
class WordFinder:
    """Looks for many words of four bytes or more at once.

    It tries only every few offsets: as many as every word has runs of four bytes, so that one of those is met.
    """

    stride: Index
    runs: Table
    """For the hash of four bytes, a bit for each offset at which some word has them."""
    openings: Table
    """For the hash of a word's first four bytes and of the four with which its stride ends, 1."""
    by_opening: dict[Any, Any]

    def __init__(self, words: list[bytes]) -> None:
        self.stride = min(*map(len, words), 11) - 3
        if self.stride < 1:
            raise ValueError("a word has fewer than four bytes")
        self.runs, self.openings, self.by_opening = bytearray(1 << 16), bytearray(1 << 16), {}
        for word in words:
            view: Bytes = word
            self.by_opening.setdefault(word[: self.stride + 3], []).append(word)
            self.openings[hash_at(view, 0) ^ hash_at(view, self.stride - 1) >> 1] = 1
            for offset in range(self.stride):
                self.runs[hash_at(view, offset)] |= 1 << offset

    def offsets_in(self, text: bytes) -> list[int]:
        view: Bytes = text
        runs: Table = self.runs
        stride: Index = self.stride
        size: Index = len(text)
        at: Index = 0
        start: Index
        found = []
        while at + 4 <= size:
            offsets: cython.int = runs[hash_at(view, at)]
            if offsets:
                for start in range(max(at - stride + 1, 0), min(at, size - stride - 3) + 1):
                    is_possible: cython.bint = offsets >> (at - start) & 1
                    if is_possible and self.openings[hash_at(view, start) ^ hash_at(view, start + stride - 1) >> 1]:
                        for word in self.by_opening.get(text[start : start + stride + 3], ()):
                            if text.startswith(word, start):
                                found.append(start)
            at += stride
        return found


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def hash_at(view: Bytes, at: Index) -> Index:
    low: Index = view[at] | view[at + 1] << 8
    high: Index = view[at + 2] | view[at + 3] << 8
    return (low | high << 16) * 0x3779B1 >> 24 & 0xFFFF
