"""The languages of results. Each but English has a gettext catalogue in a folder beside this file."""

import os
from collections.abc import Callable
from enum import StrEnum
from functools import cache

from rogue_path.grid import Point
from rogue_path.wording import filled, xy


class Language(StrEnum):
    ENGLISH = "en"
    JAPANESE = "ja"

    def wording(self, english: str) -> str:
        """A phrase in this language, with its fields still to be filled in."""
        return english if self is Language.ENGLISH else _catalogue(self)(english)

    def say(self, english: str, /, **values: object) -> str:
        return filled(self.wording(english), values)

    def move(self, start: Point, goal: Point) -> str:
        return self.say("{start} to {goal}", start=xy(start), goal=xy(goal))


@cache
def _catalogue(language: Language) -> Callable[[str], str]:
    import gettext

    return gettext.translation("rogue_path", os.path.dirname(__file__), [language]).gettext
