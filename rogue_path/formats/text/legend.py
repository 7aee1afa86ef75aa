"""What symbols mean: each text format's own alphabet, and the user's legend on top of it."""

import re
from collections.abc import Collection, Iterable, Mapping

from rogue_path.encoding import fold
from rogue_path.errors import Argument, MapError, Words, argument, sentences
from rogue_path.formats.meanings import MEANINGS
from rogue_path.grid import MAX_CELL_COST
from rogue_path.wording import phrase

Legend = dict[str, str]
"""From a value, as the user wrote it, to its meaning. The value of `space` is a blank.

A value may also be a range of numbers, or REST. A meaning is one of MEANINGS, a cost such as "cost3", or both, as
in "start+cost3".
"""
Alphabet = dict[str, str]
"""From the one character that stands for a cell to its meaning."""

TERRAIN = MEANINGS[:3]
BLANK, BLANK_NAME = " ", "space"
PLACEHOLDER = "?"
REST = "rest"
COLLIDES = "collides"
"""This value stands for the tiles of a Tiled map that have that property, and for nothing on other maps."""
_DIGITS = "0123456789"
_RANGE = r"(-?\d{1,10})-(-?\d{1,10})"
_LIST_OF_NUMBERS = r"-?\d+(-\d+)?(,-?\d+(-\d+)?)+|-?\d\d+,|\d+-\d+,"
_MOST_LISTED = 8
_UNFILLED = phrase("the legend still has a ?; put symbols of the map in its place, or remove it")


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
            problem = phrase(
                "the legend entry {entry} is not MEANING=SYMBOLS, as in 'wall=X1,start=A'; "
                "the meanings are {meanings} and cost2 to cost{most}",
                entry=repr(entry),
                meanings=list(MEANINGS),
                most=MAX_CELL_COST,
            )
            raise MapError(problem)
        for word in values.split() or ([BLANK] if values else []):
            for value in (
                word.rstrip(",").split(",") if "," in word and re.fullmatch(_LIST_OF_NUMBERS, word) else [word]
            ):
                if _range_of(value) == range(0):
                    raise MapError(f"the range {value} in the legend runs backwards; put its lower end first")
                _define(legend, BLANK if value == BLANK_NAME else value, meaning)
    if text and not legend:
        raise MapError("the legend names no symbol; give some, as in 'wall=X1,start=A'")
    return legend


def _range_of(value: str) -> range | None:
    ends = re.fullmatch(_RANGE, value) if "-" in value else None
    return range(int(ends[1]), int(ends[2]) + 1) if ends else None


def has_ranges(legend: Legend) -> bool:
    return any(map(_range_of, legend))


def without_ranges(legend: Legend, present: Iterable[str]) -> Legend:
    """The legend with the values that are `present` in place of each range that holds them.

    A number that is named on its own is taken out of any range. REST and COLLIDES are left to the caller.
    """
    ranges = {value: numbers for value in legend if (numbers := _range_of(value))}
    single = {value: meaning for value, meaning in legend.items() if value not in (*ranges, REST, COLLIDES)}
    spelled: Legend = {}
    for name in present if ranges else ():
        for value, numbers in ranges.items():
            if name not in single and _is_a_number(name) and int(name) in numbers:
                _define(spelled, name, legend[value])
    return spelled | single


def _is_a_number(name: str) -> bool:
    return name.removeprefix("-").isdecimal() and len(name) < 20


def _is_a_cost(meaning: str) -> bool:
    return re.fullmatch(r"cost[1-9]\d{0,2}", meaning) is not None and 1 < split_meaning(meaning)[1] <= MAX_CELL_COST


def split_meaning(meaning: str) -> tuple[str, int]:
    """Split "start+cost3" into ("start", 3). A cost alone gives "", and a meaning without a cost gives 1."""
    plain, _, cost = meaning.partition("cost")
    return plain.rstrip("+"), int(cost or 1)


def join_meaning(plain: str, cost: int) -> str:
    return plain if cost == 1 else f"{plain}+cost{cost}".lstrip("+")


def symbols_of(legend: Legend, cells: Mapping[str, str] | None = None) -> Legend:
    """The meaning of each symbol. Each character of a value is a symbol, unless the value is a whole cell.

    `cells` gives the symbol of each cell as it is written, for a file whose cells are separated.
    """
    whole: Legend = {}
    pieces: Legend = {}
    has_long_numbers = any(len(name) > 1 and name.isdecimal() for name in cells or ())
    for value, meaning in without_ranges(legend, dict.fromkeys([*_DIGITS, *(cells or ())])).items():
        if cells is None:
            for symbol in value:
                _define(whole, symbol, meaning)
        elif value in cells or len(value) == 1:
            _define(whole, cells.get(value, value), meaning)
        # -1, or 12 among other long numbers, is a tile that this map happens to lack.
        elif not (_is_a_number(value) and (value[0] == "-" or has_long_numbers)):
            for symbol in value:
                pieces.setdefault(symbol, meaning)
    return pieces | whole


def rest_of_numbers(legend: Legend, cells: Mapping[str, str] | None) -> Legend:
    """What REST, if the legend has it, makes of the symbol of every number."""
    if REST not in legend:
        return {}
    numbers = [symbol for name, symbol in (cells or {}).items() if _is_a_number(name)]
    return dict.fromkeys([*_DIGITS, *numbers], legend[REST])


def _define(legend: Legend, value: str, meaning: str) -> None:
    """Add a meaning to the legend. A value may have one meaning and, if that can be walked on, one cost."""
    (old_plain, old_cost), (new_plain, new_cost) = split_meaning(legend.get(value, "")), split_meaning(meaning)
    plain, cost = new_plain or old_plain, max(old_cost, new_cost)
    if old_plain not in ("", plain) or not {old_cost, new_cost} <= {1, cost} or (cost > 1 and plain in ("wall", "gap")):
        problem = f"the legend makes {value!r} both {legend[value]} and {meaning}; keep one"
        raise MapError(_UNFILLED if value == PLACEHOLDER else problem)
    legend[value] = join_meaning(plain, cost)


def check_placeholder(legend: Legend, text: str = "") -> None:
    """Refuse a legend that still has the ? from an error's suggestion, unless the map really has a ? in it."""
    if PLACEHOLDER in "".join(legend) and PLACEHOLDER not in text:
        raise MapError(_UNFILLED)


def ask_for_meanings(counts: Mapping[str, int], known: Legend, first: Collection[str] = ()) -> Words:
    """List a map's commonest values, and offer a legend of what is `known`, with a ? for the walls and the floor.

    If there are too many values to list, those in `first` come before the others.
    """
    names = sorted(counts, key=lambda name: (len(counts) > _MOST_LISTED and name not in first, -counts[name]))
    listed = [f"{name!r} ×{counts[name]}" for name in names[:_MOST_LISTED]]
    offer = phrase("Fill in or remove each ? of {legend}", legend=legend_argument(known | {PLACEHOLDER: "wall+floor"}))
    if len(names) == len(listed):
        return sentences(phrase("The map has {listed}", listed=listed), offer)
    census = phrase("The map has {listed} and {count} more", listed=listed, count=len(names) - len(listed))
    if not all(map(_is_a_number, names)):
        return sentences(census, phrase("A legend may say rest for all that it does not name"), offer)
    numbers = sorted(map(int, names))
    ranges = phrase(
        "They run from {least} to {most}, and a legend may name ranges and the rest, as in wall=20-29,floor=rest",
        least=numbers[0],
        most=numbers[-1],
    )
    return sentences(census, ranges, offer)


def what_is_0(ask: Words) -> Words:
    """The problem with a legend that makes another number the floor, so that 0 may be the wall."""
    return phrase("the legend leaves this map no wall, so what is 0? {ask}", ask=ask)


def legend_argument(legend: Legend) -> Argument:
    """The legend as it is typed, with the walls first and the costs last."""
    values: dict[str, list[str]] = {meaning: [] for meaning in ("wall", *MEANINGS)}
    for value, meanings in legend.items():
        for meaning in meanings.split("+"):
            values.setdefault(meaning, []).append(BLANK_NAME if value == BLANK else value)
    return argument("legend", ",".join(f"{meaning}={' '.join(own)}" for meaning, own in values.items() if own))
