"""Heat maps: a number for each cell, in a few bands of colour."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rogue_path.views.scene import marks
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import Key

BLACK, WHITE = 16, 231
# A picture of a board up to this size has room for each cell's own number.
NUMBERED_SIDE = 80
BAND_LETTERS = "abcdefghi"
FALLING_LETTERS = "stuvwxyz"

Band = tuple[int, int]
"""The least and the greatest number that get one shade."""


class Shade(NamedTuple):
    fill: str
    terminal_colour: int
    is_dark: bool = False


# Each scale darkens steadily, so the order survives any colour blindness.
WARM = (
    Shade("#fdf6d8", 230), Shade("#fde9a9", 229), Shade("#fcd578", 222), Shade("#fab54f", 215), Shade("#f48f39", 209),
    Shade("#e6642e", 202), Shade("#cb3b2e", 160, True), Shade("#a11c34", 124, True), Shade("#6b0a34", 88, True),
)  # fmt: skip
COOL = (Shade("#d4e6f7", 153), Shade("#9cc4ec", 111), Shade("#5b9bd8", 68), Shade("#2467b0", 25, True))


def divide(least: int, most: int, parts: int = len(WARM), power: int = 1) -> list[Band]:
    """Divide a range into at most `parts` bands. A `power` above 1 makes the low bands narrower."""
    if most - least < parts:
        return [(number, number) for number in range(least, most + 1)]
    fractions = np.linspace(0, 1, parts + 1) ** power
    edges = sorted({least + round(fraction * (most + 1 - least)) for fraction in fractions.tolist()})
    return [(low, high - 1) for low, high in pairwise(edges)]


def shade_cells(
    board: Board,
    values: NDArray[np.integer],
    bands: Sequence[Band],
    label: Callable[[int | str], str],
    shades: Sequence[Shade] = WARM,
    letters: str = BAND_LETTERS,
    signed: bool = False,
) -> Key:
    """Mark the floor by a value for each place of the board, from the lightest shade to the darkest. Gives the key.

    In text a band of one digit shows that digit, and any other a letter, so no digit can be taken for another count.
    """
    board.costs = b""  # the shades would hide them
    codes, key, unused_letters = np.frombuffer(board.codes, np.uint8), [], iter(letters)
    is_floor = board.bare_floor()
    for number, (low, high) in enumerate(bands):
        inside = is_floor & (values >= low) & (values <= high)
        if not inside.any():
            continue
        shade = shades[number * (len(shades) - 1) // max(len(bands) - 1, 1)]
        style = f"color({WHITE if shade.is_dark else BLACK}) on color({shade.terminal_colour})"
        symbol = str(low) if 0 <= low == high <= 9 else next(unused_letters)
        mark = marks.Mark(marks.full_width(symbol), symbol, style, shade.fill)
        codes[inside] = board.code(mark)
        key.append((mark, label(_band_name(low, high, signed))))
    return key


def _band_name(low: int, high: int, signed: bool) -> int | str:
    """A band of one count stays a number, so that its label can be singular. Signed bands avoid the dash."""
    if signed:
        return f"{low:+}" if low == high else f"{low:+}..{high:+}"
    return low if low == high else f"{low}-{high}"


def write_numbers(board: Board, values: NDArray[np.integer], shown: NDArray[np.bool_], name: str) -> None:
    """Give a board a number for each cell. A page can read any of them, and a picture shows them on a small board."""
    board.readings, board.number_name = (values, shown), name
    if max(board.box.width, board.box.height) <= NUMBERED_SIDE:
        board.numbers = {place: str(values[place]) for place in np.flatnonzero(shown).tolist()}
        board.number_width = max(map(len, board.numbers.values()), default=0)
