"""Part of the engine: the tokens of a script's code.

Nine tenths of a script is dialogue and rewards. The lexer passes over such statements without making tokens of them.
"""

from typing import Any

import cython
from cython import longlong as Index
from cython import ulonglong as Key

if not cython.compiled:
    from rogue_path.formats.athena._compiled.scanner import Scanner
    from rogue_path.server.code._compiled.words import ACTS, IS_KNOWN, RECENT_WORDS, ScriptWord, Vocabulary

_MOST_DIGITS = cython.declare(cython.int, 18)
_LETTERS_IN_A_KEY = cython.declare(cython.const[cython.sint], 8)
_KEY_BITS = cython.declare(cython.const[Key], 0xFFFFFFFFFFFFFFFF)
_OF_A_SIGN = cython.declare(cython.const[Key], 0x8000000000000000)
"""This bit marks the key of a sign. No letter sets it."""
_SCATTERING = cython.declare(cython.const[Key], 0x9E3779B97F4A7C15)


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
    key: Key
    """The last eight letters of the word or sign that was last passed, with their case folded as the server would."""
    vocabulary: Vocabulary

    def __init__(self, text: bytes, line: int, encoding: str | None, vocabulary: Vocabulary) -> None:
        Scanner.__init__(self, text, line, encoding)
        self.literal, self.word_at, self.key, self.vocabulary = None, 0, 0, vocabulary

    @cython.cfunc
    def next_token(self) -> ScriptWord:
        byte: cython.int = self.next_byte()
        start: Index = self.at
        if byte == ord('"'):
            self.pass_string()
            string = self.decoded(start + 1, self.at - 1)
            self.literal = string.replace('\\"', '"') if "\\" in string else string
            return self.vocabulary.literal
        if not self.pass_word():
            return self.take_sign(byte)
        self.word_at = start
        self.literal = self.number_from(start) if ord("0") <= byte <= ord("9") else None
        return self.word_from(start) if self.literal is None else self.vocabulary.literal

    @cython.cfunc
    def take_sign(self, byte: cython.int) -> ScriptWord:
        start: Index = self.at
        following: cython.int = self.byte_at(start + 1)
        if byte and following and (following == byte or following == ord("=") or byte == ord("~")):
            self.at, self.key = start + 2, _OF_A_SIGN | byte << 8 | following
            pair = self.word_from(start)
            if pair.is_pair:
                return pair
        self.at, self.key = start + (byte != 0), _OF_A_SIGN | byte
        return self.word_from(start)

    @cython.cfunc
    def number_from(self, start: Index) -> Any:
        """The number that a word spells, or None. A constant may begin with a digit too, as the sprite 4_M_01 does."""
        if self.at - start > _MOST_DIGITS:
            return None
        number: cython.longlong = 0
        at: Index
        for at in range(start, self.at):
            if not ord("0") <= self.byte_at(at) <= ord("9"):
                return hexadecimal(self.word_from(start).text)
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
            is_idle: cython.bint = self.word_from(start).rank < ACTS and self.next_byte() != ord(":")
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
                if byte > ord("9") and self.word_from(start).rank >= least_rank:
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
    def word_from(self, start: Index) -> ScriptWord:
        """The word or sign that has just been passed."""
        length: Index = self.at - start
        slot: Index = ((self.key + length) * _SCATTERING >> 40) % RECENT_WORDS
        word: ScriptWord = self.vocabulary.recent[slot]
        is_alike: cython.bint = word.key == self.key and len(word.text) == length
        if not (is_alike and (length <= _LETTERS_IN_A_KEY or self.spells(word.text, start, self.at))):
            word = self.vocabulary.recent[slot] = self.vocabulary.word(self.cut(start, self.at))
            word.key = self.key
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
        letters_from: Index = at
        if self.byte_at(at) in b".$#@'":
            letters_from += 2 if self.byte_at(at + 1) in b"@#" else 1
        folding: cython.int = 32 if self.vocabulary.ignores_case else 0
        key: Key = 0
        while at < letters_from or is_letter(self.byte_at(at)):
            key = (key << 8 | self.byte_at(at) | folding) & _KEY_BITS
            at += 1
        if at == self.at:
            return False
        is_text: cython.bint = self.byte_at(at) == ord("$")
        self.at, self.key = at + is_text, (key << 8 | ord("$")) & _KEY_BITS if is_text else key
        return True


@cython.cfunc
def hexadecimal(word: bytes) -> Any:
    is_one = word[:2] == b"0x" and len(word) > 2 and not word[2:].strip(b"0123456789abcdefABCDEF")
    return int(word, 16) if is_one else None
