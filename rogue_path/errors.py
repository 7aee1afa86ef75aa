"""Errors meant for users: each says what is wrong, where, and what to do about it."""

from collections.abc import Iterator
from contextlib import contextmanager

OUT_OF_MEMORY = "out of memory; crop the map or lower the limits"


class RoguePathError(ValueError):
    """Input that cannot be answered. `source`, `line` and `column` (from 1) locate it where they are known."""

    def __init__(self, problem: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(problem)
        self.problem = problem
        self.source: str | None = None
        self.line = line
        self.column = column

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.source, self.line, self.column) if part is not None)
        return f"{place}: {self.problem}" if place else self.problem


class MapError(RoguePathError):
    """A map that cannot be read, or a point that does not fit it."""


class NotAMapError(MapError):
    """A query table where a map was expected. A run over a folder passes these by."""


class TableError(RoguePathError):
    """A query table, or one of its rows, that cannot be read."""


class RulesError(RoguePathError):
    """An unknown rule set or key, or a value out of range."""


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
