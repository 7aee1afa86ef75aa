"""From a number for each cell (a tile, a colour) and what those numbers mean, to a grid."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from rogue_path.errors import MapError
from rogue_path.formats.meanings import CODES, build_grid
from rogue_path.formats.text.legend import ask_to_fill_in, check_placeholder, parse_legend, split_meaning
from rogue_path.grid import Grid, Point

Values = NDArray[np.uint32]
"""Indexed [row, column]."""
Meanings = dict[int, str]
Spelling = Callable[[int], str]
"""Gives a value as a legend has it."""

_MOST_LISTED = 24


def read_legend(legend: str | None, value_of: Callable[[str], int | None]) -> Meanings:
    """A word with no value is passed over, since one legend serves all the maps of a run, whatever their formats."""
    meanings: Meanings = {}
    parsed = parse_legend(legend)
    check_placeholder(parsed)
    for words, meaning in parsed.items():
        for word in words.split(","):
            value = value_of(word)
            if value is not None and meanings.setdefault(value, meaning) != meaning:
                raise MapError(f"the legend makes {word} both {meanings[value]} and {meaning}; keep one")
    return meanings


def ask_for_meanings(known: Meanings, spell: Spelling) -> str:
    return ask_to_fill_in({spell(value): meaning for value, meaning in known.items()})


def census(values: Values) -> dict[int, int]:
    """How many cells have each value, the commonest first."""
    distinct, counts = np.unique(values, return_counts=True)
    order = np.argsort(-counts, kind="stable")
    return dict(zip(distinct[order].tolist(), counts[order].tolist(), strict=True))


def census_in_words(counts: dict[int, int], spell: Spelling) -> str:
    listed = [f"{spell(value)} (×{counts[value]})" for value in list(counts)[:_MOST_LISTED]]
    more = f" and {len(counts) - _MOST_LISTED} more" if len(counts) > _MOST_LISTED else ""
    return ", ".join(listed) + more


def is_among(values: Values, wanted: Iterable[int]) -> NDArray[np.bool_]:
    return np.isin(values, np.array(list(wanted), np.uint32))


def grid_of(values: Values, meanings: Meanings, others: str, top_left: Point = (0, 0)) -> Grid:
    """`others` is the meaning of the values that have none."""
    codes, costs = np.full(values.shape, CODES[others], np.uint8), np.ones(values.shape, np.uint8)
    for meaning in set(meanings.values()):
        plain, cost = split_meaning(meaning)
        has_it = is_among(values, (value for value in meanings if meanings[value] == meaning))
        codes[has_it], costs[has_it] = CODES[plain or "floor"], cost
    remedy = "remove the others, or give them another meaning in the legend"
    return build_grid(codes.tobytes(), costs.tobytes(), values.shape[1], lambda _: remedy, top_left)


def by_meaning(meanings: Meanings) -> dict[str, list[int]]:
    """Whatever their costs."""
    groups: dict[str, list[int]] = {}
    for value, meaning in meanings.items():
        groups.setdefault(split_meaning(meaning)[0], []).append(value)
    return groups
