"""The names that a shell offers after `PATH:`."""

import glob
import os
import re
from collections.abc import Sequence

from rogue_path.errors import RoguePathError
from rogue_path.formats.atlas import Atlas
from rogue_path.formats.content import ReadOptions
from rogue_path.loading.sources import open_path, split_name

_BASH_BREAKS = (":", "@")


def complete_name(earlier: Sequence[str], incomplete: str, reading: ReadOptions) -> list[str] | None:
    """What may replace the `incomplete` word, or None if that is not in the NAME of a `PATH:NAME`."""
    typed = _whole_argument(earlier, incomplete)
    path, begun = split_name(os.path.expanduser(typed))
    if begun is None:
        return None
    kept = len(typed) - len(_replaced_part(earlier, incomplete))
    return [(typed.removesuffix(begun) + name)[kept:] for name in _names_in(path, begun, reading)]


def _whole_argument(earlier: Sequence[str], incomplete: str) -> str:
    """Bash hands over `ro:1@to` as five words."""
    words = [*earlier, incomplete]
    first = len(words) - 1
    while first > 0 and (words[first] in _BASH_BREAKS or words[first - 1] in _BASH_BREAKS):
        first -= 1
    return "".join(words[first:])


def _replaced_part(earlier: Sequence[str], incomplete: str) -> str:
    """Bash keeps a colon, and replaces an @ together with what follows it."""
    if incomplete == ":":
        return ""
    return f"@{incomplete}" if earlier and earlier[-1] == "@" else incomplete


def _names_in(path: str, begun: str, reading: ReadOptions) -> list[str]:
    """Only those that a shell takes as they stand. Nothing that could keep it waiting, such as a pipe, is opened."""
    if not (os.path.isfile(path) or os.path.isdir(path)):
        return []
    try:
        held = open_path(path, reading)
    except (RoguePathError, OSError):
        return []
    names = held.matching(f"{glob.escape(begun)}*") if isinstance(held, Atlas) else []
    return [name for name in names if re.fullmatch(r"[\w@.+-]+", name)]
