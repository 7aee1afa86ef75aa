"""Placing things side by side, which is the same in pixels and in a terminal's columns."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

RULER_EVERY = 5
RULER_STYLE = "color(244)"

Item = TypeVar("Item")
Row = list[tuple[int, Item]]
"""Items, each with its distance from the start of the row."""


def in_rows(items: Iterable[Item], width_of: Callable[[Item], int], room: int, gap: int) -> list[Row[Item]]:
    """Fill rows from the left. An item that is wider than the room gets a row to itself."""
    rows: list[Row[Item]] = []
    at = 0
    for item in items:
        width = width_of(item)
        if not rows or at + width > room:
            rows.append([])
            at = 0
        rows[-1].append((at, item))
        at += width + gap
    return rows


def ruler(xs: Sequence[int], pitch: int, room: int) -> str:
    """A line of text with the round numbers among `xs`, each at a cell that is `pitch` columns wide."""
    line = ""
    for count, x in enumerate(xs):
        column = count * pitch + max(pitch - 2, 0)
        is_wanted = x % RULER_EVERY == 0 or (count == 0 and len(xs) < RULER_EVERY)
        is_clear_of_the_last = not line or len(line) < column
        if is_wanted and is_clear_of_the_last and column + len(str(x)) <= room:
            line = line.ljust(column) + str(x)
    return line
