"""Part of the engine: what the plain functions of a script make of values that may be known only in part."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import cython

from rogue_path.server.code.values import GAP, LONGEST_STRING, AssumedNumber, AssumedText, Span

if not cython.compiled:
    from rogue_path.server.code._compiled.operators import is_exact, is_only_assumed

PLAIN_FUNCTIONS: dict[bytes, Callable[..., int | str]] = {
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
_MENUS_KEPT = 64
_SCANS = {"%d": r"\s*+([-+]?[0-9]{1,18}+)", "%s": r"\s*+(\S++)"}


@cython.cfunc
def assumed(value: Any) -> Any:
    if isinstance(value, int):
        return AssumedNumber(value)
    return AssumedText(value) if type(value) is str else value


@cython.cfunc
def converted(value: Any, to_text: cython.bint) -> Any:
    """A value as a variable holds it: one whose name ends in `$` holds a string, and any other a number."""
    if to_text:
        return str(value) if isinstance(value, int) else None
    return plain_call(b"atoi", [value]) if isinstance(value, str) else value


@cython.cfunc
def plain_call(name: bytes, arguments: list[Any]) -> Any:
    is_assumed = False
    for argument in arguments:
        if not is_exact(argument):
            return None
        is_assumed = is_assumed or is_only_assumed(argument)
    try:
        result = PLAIN_FUNCTIONS[name](*arguments)
        if len(str(result)) > LONGEST_STRING:
            return None
    except (TypeError, ValueError, AttributeError, OverflowError):  # the server fails on such a call too
        return None
    return assumed(result) if is_assumed else result


@cython.cfunc
def random_span(arguments: list[Any]) -> Any:
    if len(arguments) not in (1, 2) or not (isinstance(arguments[0], int) and isinstance(arguments[-1], int)):
        return None
    low, high = (0, arguments[0] - 1) if len(arguments) == 1 else sorted(arguments)
    if high < low:
        return None
    return Span(low, high) if low < high else low


@lru_cache(_MENUS_KEPT)
def menu_choices(*arguments: Any) -> list[Any]:
    """The numbers that `select` may give. An option with no text is not shown."""
    if not all(map(is_exact, arguments)):
        return [None]
    return [number for number, option in enumerate(":".join(map(str, arguments)).split(":"), 1) if option] or [None]


def exploded(arguments: list[Any]) -> list[str]:
    """The pieces that `explode` makes of a string, or none if they are not known."""
    if len(arguments) != 2 or not all(isinstance(each, str) for each in arguments):
        return []
    text, separator = arguments
    return list(text.split(separator[0])) if separator and is_exact(text) else []


def scanned(arguments: list[Any], count: int) -> list[Any]:
    """The first `count` values that `sscanf` takes from a string, if its format has only %d and %s."""
    pieces: list[Any] = []
    if len(arguments) == 2 and isinstance(text := arguments[0], str) and is_exact(text):
        parts = re.split("(%[ds])", str(arguments[1]))
        found = re.match("".join(_SCANS.get(part) or re.escape(part) for part in parts), text)
        for part, piece in zip(parts[1::2], found.groups() if found else (), strict=False):
            pieces.append(int(piece) if part == "%d" else piece)
    return pieces + [None] * count
