"""The languages of results. Each but English has a gettext catalogue in a folder beside this file."""

import os
import re
from collections.abc import Callable
from enum import StrEnum
from functools import cache

from rogue_path.grid import Point

_COUNTED = "node|cell|floor cell|click|step|turn|region|order|map|warp command|warp|spawn|finding|observation"
_ONE_WITH_A_PLURAL = rf"(?<![\d.,])(1 (?:{_COUNTED}))s\b"


class Language(StrEnum):
    ENGLISH = "en"
    JAPANESE = "ja"

    def wording(self, english: str) -> str:
        """A phrase in this language, with its fields still to be filled in."""
        return english if self is Language.ENGLISH else _catalogue(self)(english)

    def say(self, english: str, /, **values: object) -> str:
        text = self.wording(english).format(**values)
        return _with_singulars(text) if self is Language.ENGLISH and 1 in values.values() else text

    def move(self, start: Point, goal: Point) -> str:
        return self.say("{start} to {goal}", start=xy(start), goal=xy(goal))


@cache
def _catalogue(language: Language) -> Callable[[str], str]:
    import gettext

    return gettext.translation("rogue_path", os.path.dirname(__file__), [language]).gettext


def _with_singulars(text: str) -> str:
    text = re.sub(_ONE_WITH_A_PLURAL, r"\1", text)
    return text.replace("1 cell are", "1 cell is").replace("1 cell have", "1 cell has")


def xy(point: Point) -> str:
    return f"({point[0]},{point[1]})"
