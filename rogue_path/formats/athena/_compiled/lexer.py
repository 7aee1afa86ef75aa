"""Part of the loader and of the engine: the passes over every byte of a server's scripts.

Nine tenths of a script is dialogue and rewards. The lexer passes over such statements without making tokens of them.
It reads the text only through `byte_at` and `cut`, which check the bounds.
"""

from typing import Any

import cython
from cython import longlong as Index

ACTS, IS_KNOWN = 2, 1
"""What a word may be to the lexer: a keyword or a command that is sought, or only a value that can be worked out."""
LITERAL = cython.declare(bytes, b'"')
"""The token for a number or a string, whose value is then the lexer's `literal`."""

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
    """Gives each word and sign as bytes. The last token is empty."""

    text: bytes
    view: cython.p_const_uchar
    size: Index
    at: Index
    line: Index
    literal: Any
    ignores_case: cython.bint
    encoding: Any
    word_at: Index
    """The offset at which the last name began."""
    words: dict[Any, Any]

    def __init__(self, text: bytes, line: Index, ignores_case: bool, words: Any, encoding: str | None) -> None:
        self.text = text
        self.view = text
        self.size, self.at, self.word_at, self.line = len(text), 0, 0, line
        self.ignores_case, self.words, self.encoding = ignores_case, words, encoding

    @cython.cfunc
    def end_of_braces(self, start: Index) -> Index:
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

    @cython.cfunc
    def next_token(self) -> bytes:
        byte: cython.int = self.next_byte()
        start: Index = self.at
        if byte == ord('"'):
            self.pass_string()
            string = self.decoded(start + 1, self.at - 1)
            self.literal = string.replace('\\"', '"') if "\\" in string else string
            return LITERAL
        if self.pass_word():
            self.word_at = start
            word = self.word_from(start)
            self.literal = number_in(word) if ord("0") <= byte <= ord("9") else None
            return word if self.literal is None else LITERAL
        if not byte:
            return b""
        self.at += 1
        following: cython.int = self.byte_at(self.at)
        may_pair: cython.bint = following == byte or following == ord("=") or byte == ord("~")
        if may_pair and self.cut(start, start + 2) in _TWO_LETTER_SIGNS:
            self.at += 1
        return self.cut(start, self.at)

    @cython.cfunc
    def decoded(self, start: Index, end: Index) -> str:
        """Where no encoding is given, bytes that are not UTF-8 are kept as surrogates, so that names stay distinct."""
        part = self.cut(start, end)
        return part.decode(self.encoding, "replace") if self.encoding else part.decode("utf-8", "surrogateescape")

    @cython.cfunc
    def spelling(self, word: bytes) -> str:
        """The last word that was given, in the letter case that it is written in."""
        return self.cut(self.word_at, self.word_at + len(word)).decode()

    @cython.cfunc
    def pass_unknown_condition(self) -> cython.bint:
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
        """Pass over a statement, unless it has a label, a command that matters, or a write to a followed variable."""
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
        word = self.cut(start, self.at)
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
    @cython.inline
    def cut(self, start: Index, end: Index) -> bytes:
        end = min(end, self.size)
        return self.view[start:end] if 0 <= start < end else b""


@cython.cfunc
def word_of(name: Any, ignores_case: cython.bint) -> bytes:
    """The token that a name would be if it stood outside its quotes."""
    text: str = str(name.lower() if ignores_case else name)
    return text.encode("utf-8", "replace")


@cython.cfunc
def number_in(word: bytes) -> Any:
    """The number that a word spells, or None. A constant may begin with a digit too, as the sprite 4_M_01 does."""
    if len(word) <= _MOST_DIGITS:
        if word.isdigit():
            return int(word)
        if word[:2] == b"0x" and len(word) > 2 and not word[2:].strip(b"0123456789abcdefABCDEF"):
            return int(word, 16)
    return None
