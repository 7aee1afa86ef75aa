"""Finding the name that a misspelt one was meant to be, among tens of thousands."""

from bisect import bisect_left
from collections.abc import Iterable
from difflib import get_close_matches

_NEIGHBOURS = 4
_LEAST_LIKENESS = 0.75


class Speller:
    """Compares a name only with those that sort beside it, forwards or backwards. One slip leaves an end intact."""

    def __init__(self, names: Iterable[str]) -> None:
        self._as_written = {name.lower(): name for name in names}
        self._forwards = sorted(self._as_written)
        self._backwards = sorted(name[::-1] for name in self._as_written)

    def closest(self, name: str) -> str | None:
        name = name.lower()
        candidates = _beside(name, self._forwards) + [each[::-1] for each in _beside(name[::-1], self._backwards)]
        close = get_close_matches(name, candidates, 1, _LEAST_LIKENESS)
        return self._as_written[close[0]] if close else None


def _beside(name: str, in_order: list[str]) -> list[str]:
    place = bisect_left(in_order, name)
    return in_order[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS]
