"""Words that a lower layer gives in English, and that a view may give in another language."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol


class Translator(Protocol):
    """The two lookups of a gettext catalogue."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


class _English:
    """Stands in for `gettext.NullTranslations`, so that a run in English does not import gettext."""

    def gettext(self, message: str, /) -> str:
        return message

    def ngettext(self, singular: str, plural: str, count: int, /) -> str:
        return singular if count == 1 else plural


ENGLISH: Translator = _English()


class _Part(NamedTuple):
    english: str
    values: Mapping[str, object]
    plural: str | None = None
    number: int = 0

    def template(self, translator: Translator) -> str:
        if self.plural is None:
            return translator.gettext(self.english)
        return translator.ngettext(self.english, self.plural, self.number)


class Phrase:
    """Words whose language is not chosen yet. `phrase` and `counted` make them, and `+` joins them."""

    def __init__(self, *parts: _Part) -> None:
        self._parts = parts

    def __add__(self, other: "Phrase") -> "Phrase":
        return Phrase(*self._parts, *other._parts)

    def __str__(self) -> str:
        return self.worded()

    def worded(self, translator: Translator = ENGLISH, /, **shared: object) -> str:
        """`shared` fills the fields that were left open. A value may be a point, a phrase itself, or a list."""

        def written(value: object) -> object:
            if isinstance(value, Phrase):
                return value.worded(translator, **shared)
            if isinstance(value, list):
                return ", ".join(str(written(each)) for each in value)
            return xy(value) if isinstance(value, tuple) else value

        def filled(part: _Part) -> str:
            values = {name: written(value) for name, value in {**shared, **part.values}.items()}
            return part.template(translator).format_map(values)

        return "".join(map(filled, self._parts))


def phrase(english: str, /, **values: object) -> Phrase:
    """The English has to be written out in the call, since that is how the catalogues find it."""
    return Phrase(_Part(english, values))


def counted(singular: str, plural: str, count: int, /, **values: object) -> Phrase:
    """A phrase whose wording depends on a number, which fills its field `{count}`."""
    return Phrase(_Part(singular, {"count": count, **values}, plural, count))


def xy(point: tuple[int, ...]) -> str:
    return f"({point[0]},{point[1]})"
