"""The languages of results. Each but English has a gettext catalogue in a folder beside this file."""

import os
from enum import StrEnum
from functools import cached_property

from rogue_path.grid import Point
from rogue_path.wording import ENGLISH, Translator, xy


class Language(StrEnum):
    """A language is also a `Translator`, so a `Phrase` can be worded in it."""

    ENGLISH = "en"
    JAPANESE = "ja"

    @cached_property
    def _catalogue(self) -> Translator:
        if self is Language.ENGLISH:
            return ENGLISH
        import gettext

        return gettext.translation("rogue_path", os.path.dirname(__file__), [self])

    def gettext(self, message: str, /) -> str:
        return self._catalogue.gettext(message)

    def ngettext(self, singular: str, plural: str, count: int, /) -> str:
        return self._catalogue.ngettext(singular, plural, count)

    def say(self, english: str, /, **values: object) -> str:
        return self._catalogue.gettext(english).format_map(values)

    def say_counted(self, singular: str, plural: str, count: int | str, /, **values: object) -> str:
        """The number chooses the wording, and fills its field `{count}`. A range, such as "3-5", is plural."""
        values["count"] = count
        return self._catalogue.ngettext(singular, plural, 0 if isinstance(count, str) else count).format_map(values)

    def move(self, start: Point, goal: Point) -> str:
        return self.say("{start} to {goal}", start=xy(start), goal=xy(goal))
