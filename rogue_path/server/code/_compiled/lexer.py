"""Part of the engine: the tokens of a script's code.

Nine tenths of a script is dialogue and rewards. The lexer passes over such statements without making tokens of them.
"""

from typing import Any

import cython
from cython import longlong as Index

if not cython.compiled:
    from rogue_path.formats.athena._compiled.scanner import Scanner
    from rogue_path.server.code._compiled.words import ACTS, IS_KNOWN, RECENT_WORDS, Vocabulary, Word

_MOST_DIGITS = cython.declare(cython.int, 18)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def is_letter(byte: cython.int) -> cython.bint:
    return ord("a") <= (byte | 32) <= ord("z") or ord("0") <= byte <= ord("9") or byte == ord("_")


@cython.final
@cython.cclass
class Lexer(Scanner):
    """Gives each word and sign. The last token is the empty word."""

    literal: Any
    word_at: Index
    """The offset at which the last name began."""
    vocabulary: Vocabulary

    def __init__(self, text: bytes, line: int, encoding: str | None, vocabulary: Vocabulary) -> None:
        Scanner.__init__(self, text, line, encoding)
        self.literal, self.word_at, self.vocabulary = None, 0, vocabulary

    @cython.cfunc
    def next_token(self) -> Word:
        byte: cython.int = self.next_byte()
        start: Index = self.at
        if byte == ord('"'):
            self.pass_string()
            string = self.decoded(start + 1, self.at - 1)
            self.literal = string.replace('\\"', '"') if "\\" in string else string
            return self.vocabulary.literal
        if self.pass_word():
            self.word_at = start
            self.literal = self.number_from(start) if ord("0") <= byte <= ord("9") else None
            if self.literal is not None:
                return self.vocabulary.literal
        elif byte:
            following: cython.int = self.byte_at(start + 1)
            may_pair: cython.bint = following == byte or following == ord("=") or byte == ord("~")
            self.at += 2 if may_pair and self.word_between(start, start + 2).is_pair else 1
        return self.word_between(start, self.at)

    @cython.cfunc
    def number_from(self, start: Index) -> Any:
        """The number that a word spells, or None. A constant may begin with a digit too, as the sprite 4_M_01 does."""
        if self.at - start > _MOST_DIGITS:
            return None
        number: cython.longlong = 0
        at: Index
        for at in range(start, self.at):
            if not ord("0") <= self.byte_at(at) <= ord("9"):
                return hexadecimal(self.word_between(start, self.at).text)
            number = number * 10 + self.byte_at(at) - ord("0")
        return number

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
            if self.pass_to(ord(")"), IS_KNOWN) and self.word_at > start:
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
            is_idle: cython.bint = self.word_between(start, self.at).rank < ACTS and self.next_byte() != ord(":")
            if is_idle and self.pass_to(ord(";"), ACTS):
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
            if has_variable and least_rank == IS_KNOWN:
                return False
            if byte == ord('"'):
                self.pass_string()
            elif self.pass_word():
                if not ord("0") <= byte <= ord("9"):
                    self.word_at = start
                if byte > ord("9") and self.word_between(start, self.at).rank >= least_rank:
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
    def word_between(self, start: Index, end: Index) -> Word:
        end = min(end, self.size)
        code: cython.uint = 0
        at: Index
        for at in range(start, end):
            code = (code * 33 + (self.view[at] | 32)) & 0xFFFFFF
        word: Word = self.vocabulary.recent[code % RECENT_WORDS]
        if len(word.text) != end - start or not self.spells(word.text, start, end):
            word = self.vocabulary.recent[code % RECENT_WORDS] = self.vocabulary.word(self.cut(start, end))
        return word

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def spells(self, letters: cython.p_const_uchar, start: Index, end: Index) -> cython.bint:
        at: Index
        for at in range(start, end):
            byte: cython.int = self.view[at]
            if byte != letters[at - start]:
                is_folded: cython.bint = self.vocabulary.ignores_case and ord("A") <= byte <= ord("Z")
                if not is_folded or byte | 32 != letters[at - start]:
                    return False
        return True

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
def hexadecimal(word: bytes) -> Any:
    is_one = word[:2] == b"0x" and len(word) > 2 and not word[2:].strip(b"0123456789abcdefABCDEF")
    return int(word, 16) if is_one else None
