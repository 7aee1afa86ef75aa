"""Words that a lower layer gives in English, and that a view may give in another language."""

from collections.abc import Mapping, Sequence
from typing import Protocol


class Translator(Protocol):
    """The two lookups of a gettext catalogue."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


class _English:
    """Stands in for `gettext.NullTranslations`, so that the library does not have to import gettext."""

    def gettext(self, message: str, /) -> str:
        return message

    def ngettext(self, singular: str, plural: str, count: int, /) -> str:
        return singular if count == 1 else plural


ENGLISH: Translator = _English()


class Phrase:
    """Words whose language is not chosen yet. `phrase` and `counted` make them, and `+` joins them."""

    def __init__(self, english: str, values: Mapping[str, object], plural: str | None = None, count: int = 1) -> None:
        self._english, self._values, self._plural, self._count = english, values, plural, count

    def __add__(self, other: "Phrase") -> "Phrase":
        return Phrase("{first}{second}", {"first": self, "second": other})

    def __str__(self) -> str:
        return self.worded()

    def worded(self, translator: Translator = ENGLISH, /, **shared: object) -> str:
        """The text in the translator's language. `shared` fills the fields that were left open.

        A field's value may be a point, a phrase itself, or a list.
        """

        def written(value: object) -> object:
            if isinstance(value, Phrase):
                return value.worded(translator, **shared)
            if isinstance(value, list):
                return ", ".join(str(written(each)) for each in value)
            return xy(value) if isinstance(value, tuple) else value

        if self._plural is None:
            template = translator.gettext(self._english)
        else:
            template = translator.ngettext(self._english, self._plural, self._count)
        return template.format_map({name: written(value) for name, value in {**shared, **self._values}.items()})


def phrase(english: str, /, **values: object) -> Phrase:
    """Make a phrase. Its English has to be written out in the call, since that is how the catalogues find it."""
    return Phrase(english, values)


def counted(singular: str, plural: str, count: int, /, **values: object) -> Phrase:
    """A phrase whose wording depends on a number, which fills its field `{count}`."""
    return Phrase(singular, {"count": count, **values}, plural, count)


def xy(point: tuple[int, ...]) -> str:
    return f"({point[0]},{point[1]})"


def first_few(names: Sequence[str], most: int) -> list[str]:
    """The first names of a list, with "..." in place of the others."""
    return [*names[:most], "..."] if len(names) > most else list(names)
