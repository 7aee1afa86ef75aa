"""Errors meant for users: each says what is wrong, where, and what to do about it.

The library words an error in English, and speaks of arguments. The command line words the same error in the user's
language, and speaks of options. For that, the problem is given as a `Phrase`, with an `Argument` among its values.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from rogue_path.wording import ENGLISH, Phrase, Translator, phrase

OUT_OF_MEMORY = "out of memory; crop the map or lower the limits"

Words = str | Phrase
"""Text that is the same for everyone, or a phrase that the command line may word in its own way."""

_SAFE_IN_ANY_SHELL = "=,.#@+:/-_"


class Argument(Phrase):
    """Something that a user can give: `Argument("start=(x, y)", "--start X,Y")`. It serves as a value in a phrase."""

    def __init__(self, in_python: Words, on_command_line: Words) -> None:
        self._in_python, self._on_command_line = in_python, on_command_line

    def worded(self, translator: Translator = ENGLISH, /, **shared: object) -> str:
        words = self._on_command_line if shared.get("on_command_line") else self._in_python
        return words if isinstance(words, str) else words.worded(translator, **shared)


def argument(name: str, value: str | None = None) -> Argument:
    """The keyword and the option that share a name, ready to be typed: `lines='3-5'` and `--lines 3-5`."""
    option = f"--{name.replace('_', '-')}"
    if value is None:
        return Argument(f"{name}=", option)
    return Argument(f"{name}={value!r}", f"{option} {_quoted_for_shell(value)}")


def _quoted_for_shell(word: str) -> str:
    if word[:1] not in "#" and all(each.isalnum() or each in _SAFE_IN_ANY_SHELL or not each.isascii() for each in word):
        return word
    if os.name == "nt":  # cmd.exe knows no single quotes
        return '"' + word.replace('"', '\\"') + " " * word.endswith("\\") + '"'
    import shlex

    return shlex.quote(word)


def sentences(first: Words, *more: Words) -> Words:
    """Join sentences with full stops, leaving out any that is empty."""
    for each in filter(None, more):
        first = phrase("{sentence}. {next}", sentence=first, next=each)
    return first


def for_command_line(words: Words, translator: Translator = ENGLISH) -> str:
    """The words with options in place of arguments, in the translator's language."""
    return words if isinstance(words, str) else words.worded(translator, on_command_line=True)


class RoguePathError(ValueError):
    """Input that cannot be answered. `source`, `line` and `column` (from 1) locate it where they are known."""

    def __init__(
        self, problem: Words, line: int | None = None, column: int | None = None, *, source: str | None = None
    ) -> None:
        super().__init__(str(problem))
        self.words = problem
        """The problem as it was given. An error that passes on another's problem takes this, and not `problem`."""
        self.source, self.line, self.column = source, line, column
        self.point: tuple[int, int] | None = None
        """The point where someone was to stand, if the problem is that it is not floor."""

    @property
    def problem(self) -> str:
        """What is wrong and what to do, as the library says it."""
        return str(self.words)

    def __str__(self) -> str:
        return self._with_place(self.problem)

    def for_command_line(self, translator: Translator = ENGLISH) -> str:
        return self._with_place(for_command_line(self.words, translator))

    def _with_place(self, problem: str) -> str:
        place = ":".join(str(part) for part in (self.source, self.line, self.column) if part is not None)
        return f"{place}: {problem}" if place else problem


class MapError(RoguePathError):
    """A map that cannot be read, or a point that does not fit it."""


class NotAMapError(MapError):
    """A file that holds something other than a map, such as notes or a query table. A run over a folder counts it."""


class NoMarkerError(MapError):
    """A start, goal, player or monster that was neither given nor marked on the map."""


class TableError(RoguePathError):
    """A query table, or one of its rows, that cannot be read."""


class RulesError(RoguePathError):
    """An unknown rule set or key, or a value out of range."""


class OutputError(RoguePathError):
    """An output that cannot be written. It ends the run, unlike an error in one of the inputs."""


@contextmanager
def blaming(source: str) -> Iterator[None]:
    """Name the file or folder in any error that names none of its own."""
    try:
        yield
    except RoguePathError as error:
        error.source = error.source or source
        raise


def require_whole(name: str, value: object, least: int, most: int | None = None) -> int:
    """Return `value` as an int, or refuse it by name. Python and numpy integers pass; floats and booleans do not."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise RoguePathError(f"{name} must be a whole number, not {value!r}")
    number: int = value.__index__()
    if number < least or (most is not None and number > most):
        allowed = f"at least {least}" if most is None else f"from {least} to {most}"
        raise RoguePathError(f"{name} must be {allowed}, not {number}")
    return number
