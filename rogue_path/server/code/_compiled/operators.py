"""Part of the engine: what the operators of a script make of values that may be known only in part."""

import operator
from typing import Any

import cython

from rogue_path.server.code.values import (
    GAP,
    LONGEST_STRING,
    OF_THE_BUILD,
    AssumedNumber,
    AssumedText,
    OwnSetting,
    Span,
    ends_of,
)

_LEAST_NUMBER, _GREATEST_NUMBER = -(2**63), 2**63
_COMPARISONS = {
    b"==": operator.eq, b"!=": operator.ne, b"<": operator.lt, b"<=": operator.le, b">": operator.gt, b">=": operator.ge
}  # fmt: skip
_ARITHMETIC: dict[bytes, Any] = {
    b"+": operator.add,
    b"-": operator.sub,
    b"*": operator.mul,
    b"/": lambda left, right: _quotient(left, right) if right else None,
    b"%": lambda left, right: left - right * _quotient(left, right) if right else None,
    b"&": operator.and_,
    b"|": operator.or_,
    b"^": operator.xor,
    b"<<": lambda left, right: left << right if 0 <= right < 64 else None,
    b">>": lambda left, right: left >> right if 0 <= right < 64 else None,
}


@cython.ccall
def is_exact(value: Any) -> cython.bint:
    return isinstance(value, int) or (isinstance(value, str) and GAP not in value)


@cython.cfunc
def is_only_assumed(value: Any) -> cython.bint:
    return type(value) is AssumedNumber or type(value) is AssumedText


@cython.cfunc
def truth(value: Any) -> Any:
    """Whether a test of the value passes, or None if that is not known."""
    if type(value) is int:
        return value != 0
    return bool(value) if is_exact(value) and not is_only_assumed(value) else None


@cython.cfunc
def operate(sign: bytes, left: Any, right: Any) -> Any:
    if sign == b"+" and (isinstance(left, str) or isinstance(right, str)):
        return _joined(_as_text(left), _as_text(right))
    if left is OF_THE_BUILD or right is OF_THE_BUILD:
        return OF_THE_BUILD
    if sign in _COMPARISONS:
        if truth(left) is None or truth(right) is None or isinstance(left, str) != isinstance(right, str):
            return None
        passes = 1 if _COMPARISONS[sign](left, right) else 0
        return OwnSetting(passes) if type(left) is OwnSetting and sign in (b"==", b"!=") else passes
    if isinstance(left, int) and isinstance(right, int) and sign in _ARITHMETIC:
        result = _ARITHMETIC[sign](left, right)
        if result is None or not _LEAST_NUMBER < result < _GREATEST_NUMBER:
            return None
        return AssumedNumber(result) if type(left) is AssumedNumber or type(right) is AssumedNumber else result
    if sign in (b"+", b"-") and isinstance(left, (int, Span)) and isinstance(right, (int, Span)):
        (low, high), (other_low, other_high) = ends_of(left), ends_of(right)
        return Span(low + other_low, high + other_high) if sign == b"+" else Span(low - other_high, high - other_low)
    return None


def tells_a_missing_map(sign: bytes, number: int) -> bool:
    """Whether comparing `getmapusers` with the number only tells -1, for a map that is not loaded, from any count."""
    test = _COMPARISONS.get(sign)
    return test is not None and test(-1, number) != test(0, number) == test(1, number)


@cython.cfunc
def _joined(left: str, right: str) -> str | None:
    if len(left) + len(right) > LONGEST_STRING:
        return None
    gaps_meet = len(left) > 0 and len(right) > 0 and left[-1] == "\0" and right[0] == "\0"
    return left + right[1:] if gaps_meet else left + right


@cython.cfunc
def _as_text(value: Any) -> str:
    return str(value) if isinstance(value, (int, str)) else GAP


def _quotient(left: Any, right: Any) -> Any:
    """C rounds towards zero."""
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)
