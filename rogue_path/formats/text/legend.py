"""What symbols mean: each text format's own alphabet, and the user's `--legend` on top of it."""

import os
import re
from collections.abc import Mapping

from rogue_path.encoding import fold
from rogue_path.errors import MapError
from rogue_path.formats.meanings import MEANINGS
from rogue_path.grid import MAX_CELL_COST

Legend = dict[str, str]
"""From a value, as the user wrote it, to its meaning. The value of `space` is a blank.

A meaning is one of MEANINGS, a cost such as "cost3", or both, as in "start+cost3".
"""
Alphabet = dict[str, str]
"""From the one character that stands for a cell to its meaning."""

TERRAIN = MEANINGS[:3]
BLANK, BLANK_NAME = " ", "space"
PLACEHOLDER = "?"
_SAFE_IN_ANY_SHELL = "=,.#@+:/-_"
_UNFILLED = "the legend still has a ?; put symbols of the map in its place, or remove it"


def _alphabet(**symbols: str) -> Alphabet:
    return {symbol: meaning for meaning, group in symbols.items() for symbol in group}


ALPHABETS = {
    "text": _alphabet(
        wall="■#", floor="□. ", gap="~", start="☆Ss", goal="★Gg", player="@", monster="M", reached="○", unreached="×"
    ),
    "pacman": _alphabet(wall="%", floor=".o ", player="P", monster="G1234"),
    "digits": _alphabet(floor="0", wall="1", player="2", monster="3"),
    "movingai": _alphabet(floor=".GS", wall="@OTW"),
}


def parse_legend(text: str | None) -> Legend:
    """Read 'wall=12 13,floor=.0' as {"12": "wall", "13": "wall", ".0": "floor"}.

    A comma ends an entry only where another `meaning=` follows, so it can be a symbol. An entry may be empty,
    as one is when its ? has been removed.
    """
    legend: Legend = {}
    for entry in re.split(r",\s*(?=[A-Za-z]+\d*\s*=)", fold(text)) if text else ():
        meaning, has_sign, values = entry.partition("=")
        meaning = meaning.strip().lower()
        if not (meaning in MEANINGS or _is_a_cost(meaning)) or not has_sign:
            raise MapError(
                f"the legend entry {entry!r} is not MEANING=SYMBOLS, as in 'wall=X1,start=A'; "
                f"the meanings are {', '.join(MEANINGS)} and cost2 to cost{MAX_CELL_COST}"
            )
        for value in values.split() or ([BLANK] if values else []):
            _define(legend, BLANK if value == BLANK_NAME else value, meaning)
    if text and not legend:
        raise MapError("the legend names no symbol; give some, as in 'wall=X1,start=A'")
    return legend


def _is_a_cost(meaning: str) -> bool:
    return re.fullmatch(r"cost[1-9]\d{0,2}", meaning) is not None and 1 < split_meaning(meaning)[1] <= MAX_CELL_COST


def split_meaning(meaning: str) -> tuple[str, int]:
    """One of MEANINGS, or "" for a cost alone; and the cost, which is 1 if none is given."""
    plain, _, cost = meaning.partition("cost")
    return plain.rstrip("+"), int(cost or 1)


def join_meaning(plain: str, cost: int) -> str:
    return plain if cost == 1 else f"{plain}+cost{cost}".lstrip("+")


def symbols_of(legend: Legend, cells: Mapping[str, str] | None = None) -> Legend:
    """Each character of a value is a symbol, unless the value is one of the file's separated `cells`."""
    whole: Legend = {}
    pieces: Legend = {}
    for value, meaning in legend.items():
        if cells is not None and (value in cells or len(value) == 1):
            _define(whole, cells.get(value, value), meaning)
        elif cells is None:
            for symbol in value:
                _define(whole, symbol, meaning)
        elif not (value.startswith("-") and value[1:].isdecimal()):  # -1 is a tile that this map happens to lack
            for symbol in value:
                pieces.setdefault(symbol, meaning)
    return pieces | whole


def _define(legend: Legend, value: str, meaning: str) -> None:
    """A value may have one meaning, and if that can be walked on, one cost."""
    (old_plain, old_cost), (new_plain, new_cost) = split_meaning(legend.get(value, "")), split_meaning(meaning)
    plain, cost = new_plain or old_plain, max(old_cost, new_cost)
    if old_plain not in ("", plain) or not {old_cost, new_cost} <= {1, cost} or (cost > 1 and plain in ("wall", "gap")):
        problem = f"the legend makes {value!r} both {legend[value]} and {meaning}; keep one"
        raise MapError(_UNFILLED if value == PLACEHOLDER else problem)
    legend[value] = join_meaning(plain, cost)


def check_placeholder(legend: Legend, text: str = "") -> None:
    """A ? is left from a legend that an error offered, unless the map's text has that symbol."""
    if PLACEHOLDER in "".join(legend) and PLACEHOLDER not in text:
        raise MapError(_UNFILLED)


def ask_to_fill_in(known: Legend) -> str:
    return f"Fill in or remove each ? of {legend_option(known | {PLACEHOLDER: 'wall+floor'})}"


def legend_option(legend: Legend) -> str:
    """As it is typed, with the walls first and the costs last."""
    values: dict[str, list[str]] = {meaning: [] for meaning in ("wall", *MEANINGS)}
    for value, meanings in legend.items():
        for meaning in meanings.split("+"):
            values.setdefault(meaning, []).append(BLANK_NAME if value == BLANK else value)
    return "--legend " + _quoted(",".join(f"{meaning}={' '.join(own)}" for meaning, own in values.items() if own))


def _quoted(word: str) -> str:
    if all(symbol.isalnum() or symbol in _SAFE_IN_ANY_SHELL or not symbol.isascii() for symbol in word):
        return word
    if os.name == "nt":  # cmd.exe knows no single quotes
        from subprocess import list2cmdline

        return list2cmdline([word + " "])  # the blank makes it quote, and a legend ignores it
    import shlex

    return shlex.quote(word)
