"""The values that are followed through a script.

A value is an int, a str, a `Span`, or None where nothing is known. In a str, `GAP` stands for a part that is unknown.
"""

import re
from typing import NamedTuple

GAP = "\0"
"""No script holds this letter, since the server stops reading at it."""
LONGEST_STRING = 4096


class Span(NamedTuple):
    """Any whole number from `low` to `high`, as `rand` gives."""

    low: int
    high: int


class OwnMap(str):
    """The name of the map that an NPC stands on, or of an instance's copy of a map."""


class AssumedNumber(int):
    """A value that other code gives a shared variable. It may not have been given yet, so it decides no test."""


class AssumedText(str):
    """The same as `AssumedNumber`, for a string."""


class OwnSetting(int):
    """A number that only an NPC's `OnInit` gives its variable. The script's owner may well choose another."""


class TriedRow(int):
    """The value that an unknown variable is taken to have, so that it picks one row of a table."""


class _Build:
    """The type of `OF_THE_BUILD`."""


OF_THE_BUILD = _Build()
"""A value that depends on how the server was built or on what it has loaded. A test of it guards a command."""

Value = int | str | Span | _Build | None

PROBES = frozenset((b"getnpcid", b"is_function", b"mapname2id", b"getmapinfo"))
"""The functions that tell what the server has loaded."""
OF_AN_INSTANCE = frozenset((b"instance_mapname", b"has_instance", b"has_instance2"))
OF_THE_SETTING = frozenset((b"getarg", b"getargcount", b"strnpcinfo", b"checkre", *PROBES))
"""The functions that tell who runs the code, or on which server."""
KNOWN_FUNCTIONS = (*OF_THE_SETTING, *OF_AN_INSTANCE, *b"getarraysize select prompt rand getmapusers".split())
"""A condition that holds none of these, no variable and no constant of the build is unknown."""


def ends_of(number: int | Span) -> tuple[int, int]:
    return (number, number) if isinstance(number, int) else number


def pattern_of(text: str) -> str:
    """A regular expression for what a string with gaps may be, which never backtracks."""
    first, *later = text.split(GAP)
    middle = "".join(f"(?>.*?{re.escape(part)})" for part in later[:-1])
    return re.escape(first) + middle + (f".*{re.escape(later[-1])}" if later else "")
