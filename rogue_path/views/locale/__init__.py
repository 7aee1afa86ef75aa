"""The languages of results. Each but English has a gettext catalogue in a folder beside this file."""

import os
from enum import StrEnum
from functools import cache

from rogue_path.grid import Point
from rogue_path.wording import ENGLISH, Translator, xy


class Language(StrEnum):
    """A language is also a `Translator`, so a `Phrase` can be worded in it."""

    ENGLISH = "en"
    JAPANESE = "ja"

    def gettext(self, message: str, /) -> str:
        return _catalogue(self).gettext(message)

    def ngettext(self, singular: str, plural: str, count: int, /) -> str:
        return _catalogue(self).ngettext(singular, plural, count)

    def say(self, english: str, /, **values: object) -> str:
        return self.gettext(english).format_map(values)

    def say_counted(self, singular: str, plural: str, count: int | str, /, **values: object) -> str:
        """The number chooses the wording, and fills its field `{count}`. A range, such as "3-5", is plural."""
        return self.ngettext(singular, plural, 0 if isinstance(count, str) else count).format(count=count, **values)

    def move(self, start: Point, goal: Point) -> str:
        return self.say("{start} to {goal}", start=xy(start), goal=xy(goal))


@cache
def _catalogue(language: Language) -> Translator:
    if language is Language.ENGLISH:
        return ENGLISH
    import gettext

    return gettext.translation("rogue_path", os.path.dirname(__file__), [language])
