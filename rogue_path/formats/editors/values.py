"""From a number for each cell (a tile, a colour) and what those numbers mean, to a grid."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rogue_path.errors import MapError, Words
from rogue_path.formats.meanings import CODES, build_reading
from rogue_path.formats.reading import Reading
from rogue_path.formats.text.legend import (
    Legend,
    ask_for_meanings,
    check_placeholder,
    has_ranges,
    parse_legend,
    split_meaning,
    without_ranges,
)
from rogue_path.grid import Point
from rogue_path.wording import phrase

Numbers = NDArray[np.integer[Any]]
"""A number for each cell, indexed [row, column]."""
Cells = NDArray[np.bool_]
"""True for some of the cells, indexed likewise."""
Meanings = dict[int, str]

_MOST_COMPARED = 8
"""For up to so many numbers, comparing the cells with each is faster than `np.isin`."""


def read_legend(text: str | None) -> Legend:
    legend = parse_legend(text)
    check_placeholder(legend)
    return legend


def meanings_in(legend: Legend, number_of: Callable[[str], int | None], numbers: Numbers | None = None) -> Meanings:
    """The meaning of each number that the legend names, and of each among `numbers` that lies in one of its ranges.

    A word that names no number is passed over, since one legend serves all the maps of a run, whatever their formats.
    """
    present = np.unique(numbers).tolist() if numbers is not None and has_ranges(legend) else []
    meanings: Meanings = {}
    for words, meaning in without_ranges(legend, map(str, present)).items():
        for word in words.split(","):
            number = number_of(word)
            if number is not None and meanings.setdefault(number, meaning) != meaning:
                raise MapError(f"the legend makes {word} both {meanings[number]} and {meaning}; keep one")
    return meanings


def census(numbers: Numbers) -> dict[int, int]:
    """How many cells have each number."""
    distinct, counts = np.unique(numbers, return_counts=True)
    return dict(zip(distinct.tolist(), counts.tolist(), strict=True))


def ask_about(numbers: Numbers, legend: Legend, spell: Callable[[int], str] = str) -> Words:
    """List the numbers as `spell` writes them, and offer the legend with places for them."""
    return ask_for_meanings({spell(number): count for number, count in census(numbers).items()}, legend)


def is_among(numbers: Numbers, wanted: Iterable[int]) -> Cells:
    listed = list(wanted)
    if len(listed) > _MOST_COMPARED:
        return np.isin(numbers, np.array(listed, np.int64))
    found = np.zeros(numbers.shape, bool)
    for number in listed:
        found |= numbers == number
    return found


def reading_of(numbers: Numbers, meanings: Meanings, others: str, top_left: Point = (0, 0)) -> Reading:
    """Make a map of the numbers. `others` is the meaning of those that `meanings` leaves out."""
    codes, costs = np.zeros(numbers.shape, np.uint8), None
    for meaning in {*meanings.values(), others} - {"floor"}:
        if meaning == others:
            has_it = ~is_among(numbers, (number for number in meanings if meanings[number] != meaning))
        else:
            has_it = is_among(numbers, (number for number in meanings if meanings[number] == meaning))
        plain, cost = split_meaning(meaning)
        # No cell has two meanings, and adding is many times as fast as assigning through a mask.
        codes += has_it * np.uint8(CODES[plain or "floor"])
        if cost > 1:
            costs = np.where(has_it, np.uint8(cost), np.uint8(1) if costs is None else costs)
    remedy = phrase("remove the others, or give them another meaning in the legend")
    cost_bytes = b"" if costs is None else costs.tobytes()
    return build_reading(codes.tobytes(), cost_bytes, numbers.shape[1], lambda _: remedy, top_left)
