"""Part of the engine: the words and signs of a server's scripts, each made once and with all that is known of it.

A server has a million tokens and a few thousand words. Asking a word is far quicker than looking it up in tables.
"""

from typing import Any

import cython

ACTS = cython.declare(cython.int, 2)
IS_KNOWN = cython.declare(cython.int, 1)
"""The ranks of a word: a keyword or a command that is sought, or only a value that can be worked out."""
LITERAL = cython.declare(bytes, b'"')
"""The token for a number or a string, whose value is then the lexer's `literal`."""
RECENT_WORDS = cython.declare(cython.const[cython.uint], 8192)

_PAIRS = b"== != <= >= && || << >> ++ -- += -= *= /= %= &= |= ^= ** ~= ~!"
_LEVELS = b"? , || , && , | , ^ , & , == != ~= ~! , < <= > >= , << >> , + - , * / % , **"
_UPDATING = b"+ - * / % & | ^"
TIGHTEST = cython.declare(cython.int, _LEVELS.count(b",") + 1)


@cython.final
@cython.cclass
class FunctionSummary:
    """What a call of a function can do, as far as the names in its code, and in the code that it calls, tell."""

    acts: cython.bint
    """Whether it has a sought command, or may end the script because of the server's build."""
    reads: set[Any]
    """The names of the variables that it may take from its caller."""
    writes: set[Any]


@cython.final
@cython.no_gc
@cython.cclass
class ScriptWord:
    text: bytes
    key: cython.ulonglong
    """The last eight letters of the word as one number, by which the lexer finds it among the `recent` words."""
    rank: cython.int
    is_pair: cython.bint
    """Whether it is a sign of two letters."""
    binding: cython.int
    """How tightly it binds as an operator, or 0."""
    update: bytes | None
    """If the word is a sign such as `+=`, this is its operator."""
    signature: Any
    positions: tuple[Any, ...] | None
    """If the word is a sought command, these are the positions of the arguments that matter."""
    filled: Any
    """If the word is a command that writes to variables, this is the slice of its arguments that are those."""
    function: Any
    summary: FunctionSummary | None
    """If the word names a function of the scripts, `function` is its program, and `summary` tells what that can do."""
    is_worked_out: cython.bint
    """Whether the evaluator works out the value or the effect of a call, and so needs all of its arguments."""
    depends_on_runner: cython.bint

    def __init__(self, text: bytes) -> None:
        self.text, self.key, self.rank, self.binding = text, 0, 0, 0
        self.is_pair = self.is_worked_out = self.depends_on_runner = False
        self.update = self.signature = self.positions = self.filled = self.function = self.summary = None


@cython.final
@cython.cclass
class Vocabulary:
    ignores_case: cython.bint
    words: dict[Any, ScriptWord]
    recent: list[ScriptWord]
    """Words by a hash of their keys, among which the lexer finds most without making their bytes."""
    literal: ScriptWord

    def __init__(self, ignores_case: bool) -> None:
        self.ignores_case, self.words = ignores_case, {}
        self.literal, self.recent = self.word(LITERAL), [self.word(b"")] * RECENT_WORDS
        for sign in _PAIRS.split():
            self.word(sign).is_pair = True
        for level, signs in enumerate(_LEVELS.split(b","), 1):
            for sign in signs.split():
                self.word(sign).binding = level
        for sign in _UPDATING.split():
            self.word(sign + b"=").update = sign

    @cython.cfunc
    def word(self, text: bytes) -> ScriptWord:
        text = text.lower() if self.ignores_case else text
        word: ScriptWord | None = self.words.get(text)
        if word is None:
            word = self.words[text] = ScriptWord(text)
        return word

    @cython.cfunc
    def named(self, name: Any) -> ScriptWord:
        """The word that a name would be if it stood outside its quotes."""
        text: str = str(name.lower() if self.ignores_case else name)
        return self.word(text.encode("utf-8", "replace"))
