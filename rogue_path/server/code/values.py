"""The values that are followed through a script, and what its plain functions make of them.

A value is an int, a str, a `Span`, or None where nothing is known. In a str, `GAP` stands for a part that is unknown.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

GAP = "\0"
"""No script holds this letter, since the server stops reading at it."""
LONGEST_STRING = 4096


class Span(NamedTuple):
    """Any whole number from `low` to `high`, as `rand` gives."""

    low: int
    high: int


class OwnMap(str):
    """The name of the map that an NPC stands on, or of an instance's copy of a map."""


class Assumed:
    """A value that other code gives a shared variable. It may not have been given yet, so it decides no test."""


class AssumedNumber(Assumed, int):
    pass


class AssumedText(Assumed, str):
    pass


class OwnSetting(int):
    """A number that only an NPC's `OnInit` gives its variable. The script's owner may well choose another."""


class TriedRow(int):
    """The value that an unknown variable is taken to have, so that it picks one row of a table."""


class _Build:
    """The type of `OF_THE_BUILD`."""


OF_THE_BUILD = _Build()
"""A value that depends on how the server was built or on what it has loaded. A test of it guards a command."""

Value = int | str | Span | _Build | None

_PLAIN_FUNCTIONS: dict[bytes, Callable[..., int | str]] = {
    b"atoi": lambda text: int(found[0]) if (found := re.match(r"\s*[-+]?[0-9]{1,18}", str(text))) else 0,
    b"charat": lambda text, at: text[at : at + 1],
    b"compare": lambda text, part: int(part.lower() in text.lower()),
    b"delchar": lambda text, at: text[:at] + text[at + 1 :],
    b"getstrlen": len,
    b"max": max,
    b"min": min,
    b"replacestr": lambda text, old, new: text.replace(old, new),
    b"sprintf": lambda format, *values: GAP if re.search(r"[0-9]{3}|\*", format) else format % values,
    b"strtolower": str.lower,
    b"strtoupper": str.upper,
    b"substr": lambda text, first, last: text[first : last + 1] if 0 <= first <= last < len(text) else "",
}
_SCANS = {"%d": r"\s*+([-+]?[0-9]{1,18}+)", "%s": r"\s*+(\S++)"}
PLAIN_FUNCTIONS = frozenset(_PLAIN_FUNCTIONS)
PROBES = (b"getnpcid", b"is_function", b"mapname2id", b"getmapinfo")
"""The functions that tell what the server has loaded."""
OF_AN_INSTANCE = (b"instance_mapname", b"has_instance", b"has_instance2")
OF_THE_SETTING = frozenset((b"getarg", b"getargcount", b"strnpcinfo", b"checkre", *PROBES))
"""The functions that tell who runs the code, or on which server."""
KNOWN_FUNCTIONS = (*OF_THE_SETTING, *OF_AN_INSTANCE, *b"getarraysize select prompt rand getmapusers".split())
"""A condition that holds none of these, no variable and no constant of the build is unknown."""


def is_exact(value: object) -> bool:
    return isinstance(value, int) or (isinstance(value, str) and GAP not in value)


def assumed(value: Value) -> Value:
    if isinstance(value, int):
        return AssumedNumber(value)
    return AssumedText(value) if type(value) is str else value


def converted(value: Value, to_text: bool) -> Value:
    """A value as a variable holds it: one whose name ends in `$` holds a string, and any other a number."""
    if to_text:
        return str(value) if isinstance(value, int) else None
    return plain_call(b"atoi", [value]) if isinstance(value, str) else value


def ends_of(number: int | Span) -> tuple[int, int]:
    return (number, number) if isinstance(number, int) else number


def plain_call(name: bytes, arguments: list[Value]) -> Value:
    if all(map(is_exact, arguments)):
        with suppress(TypeError, ValueError, AttributeError, OverflowError):  # the server fails on such a call too
            result = _PLAIN_FUNCTIONS[name](*arguments)
            if len(str(result)) <= LONGEST_STRING:
                return assumed(result) if any(isinstance(each, Assumed) for each in arguments) else result
    return None


def random_span(arguments: list[Value]) -> Value:
    match arguments:
        case [int(count)] if count > 0:
            low, high = 0, count - 1
        case [int(one), int(other)]:
            low, high = sorted((one, other))
        case _:
            return None
    return Span(low, high) if low < high else low


def menu_choices(arguments: list[Value]) -> list[Value]:
    """The numbers that `select` may give. An option with no text is not shown."""
    if not all(map(is_exact, arguments)):
        return [None]
    return [number for number, option in enumerate(":".join(map(str, arguments)).split(":"), 1) if option] or [None]


def exploded(arguments: list[Value]) -> list[str]:
    """The pieces that `explode` makes of a string, or none if they are not known."""
    match arguments:
        case [str(text), str(separator)] if separator and is_exact(text):
            return text.split(separator[0])
    return []


def scanned(arguments: list[Value], count: int) -> list[Value]:
    """The first `count` values that `sscanf` takes from a string, if its format has only %d and %s."""
    pieces: list[Value] = []
    if len(arguments) == 2 and isinstance(text := arguments[0], str) and is_exact(text):
        parts = re.split("(%[ds])", str(arguments[1]))
        found = re.match("".join(_SCANS.get(part) or re.escape(part) for part in parts), text)
        for part, piece in zip(parts[1::2], found.groups() if found else (), strict=False):
            pieces.append(int(piece) if part == "%d" else piece)
    return pieces + [None] * count


def pattern_of(text: str) -> str:
    """A regular expression for what a string with gaps may be, which never backtracks."""
    first, *later = text.split(GAP)
    middle = "".join(f"(?>.*?{re.escape(part)})" for part in later[:-1])
    return re.escape(first) + middle + (f".*{re.escape(later[-1])}" if later else "")
