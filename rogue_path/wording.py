"""Words that a lower layer gives in English, and that a view may give in another language."""

import re
from collections.abc import Callable, Mapping

_COUNTED = (
    "node|cell|floor cell|click|step|turn|region|order|map|warp command|warp|spawn|finding|observation"
    "|line|error|warning|note|arrival|NPC|command"
)
_ONE_WITH_A_PLURAL = rf"(?<![\d.,])(1 (?:{_COUNTED}))s\b"


class Phrase:
    """Made by `phrase`, and joined to another with `+`."""

    def __init__(self, *parts: tuple[str, Mapping[str, object]]) -> None:
        self._parts = parts

    def __add__(self, other: "Phrase") -> "Phrase":
        return Phrase(*self._parts, *other._parts)

    def worded(self, translate: Callable[[str], str] = str, /, **shared: object) -> str:
        """`shared` fills the fields that were left open. A value may be a point, a phrase itself, or a list."""

        def written(value: object) -> object:
            if isinstance(value, Phrase):
                return value.worded(translate, **shared)
            if isinstance(value, list):
                return ", ".join(str(written(each)) for each in value)
            return xy(value) if isinstance(value, tuple) else value

        return "".join(
            filled(translate(english), {name: written(value) for name, value in {**shared, **values}.items()})
            for english, values in self._parts
        )


def phrase(english: str, /, **values: object) -> Phrase:
    """The English has to stand in the call as it is, since that is how the catalogues find it."""
    return Phrase((english, values))


def filled(wording: str, values: Mapping[str, object]) -> str:
    """English is written in the plural, and made singular here after a count of 1."""
    text = wording.format_map(values)
    if 1 not in values.values():
        return text
    text = re.sub(_ONE_WITH_A_PLURAL, r"\1", text)
    return text.replace("1 cell are", "1 cell is").replace("1 cell have", "1 cell has")


def xy(point: tuple[int, ...]) -> str:
    return f"({point[0]},{point[1]})"
