"""rAthena's settings files: a `key: value` a line, and `import:` to read another file in that place."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rogue_path.formats.athena.faults import Fault, Loss, Place, save_as_utf_8
from rogue_path.formats.athena.files import Import, ServerFiles
from rogue_path.wording import phrase

_BLANKS = " \t\r\v\f"
"""The blanks that C knows. A no-break or wide space is part of the value."""
_YES = ("on", "yes", "oui", "ja", "si", "sim")


class ConfLine(NamedTuple):
    key: str
    """The key in lower case. Blanks round it stay, since the server takes them for part of the key."""
    value: str
    place: Place


def up_to_tab(rest: str) -> str:
    """The value in the map server's settings and lists, where a comment or a tab ends it."""
    return rest.partition("//")[0].strip(_BLANKS).partition("\t")[0].rstrip(" ")


def first_word(rest: str) -> str:
    """The value in the battle settings."""
    return rest.strip(_BLANKS).replace("\t", " ").partition(" ")[0]


def whole_rest(rest: str) -> str:
    """The value in the other settings, where even a comment is part of it."""
    return rest.lstrip(_BLANKS).partition("\r")[0]


def read_conf(files: ServerFiles, first: str, value_in: Callable[[str], str] = up_to_tab) -> Iterator[ConfLine]:
    """The lines of a file and its imports, in the order in which the server meets them. An absent file has none."""

    def own_lines(file: str) -> Iterator[ConfLine | Import]:
        for number, line in enumerate(files.lines_in(file, files.read(file)), 1):
            key, _, rest = line.partition(":")
            if "//" in key or not (value := value_in(rest)):
                continue
            key, place = key.lower(), Place(file, number)
            if key.startswith("\ufeff"):
                files.note(_spoilt_by_mark(key[1:], value, place))
            else:
                yield Import(value, place) if key == "import" else ConfLine(key, value, place)

    return files.with_imports(first, own_lines) if files.has(first) else iter(())


def _spoilt_by_mark(key: str, value: str, place: Place) -> Fault:
    words = phrase("the file begins with a byte order mark, which spoils this line's key; the server ignores the line")
    loss = Loss.MISSING_FILE if key in ("import", "npc") else Loss.LINE
    return Fault(place, loss, words, value, fix=save_as_utf_8())


def switch_value(text: str) -> int:
    """A word for yes is 1. All else is read as by C's `strtol`: 0x begins hexadecimal, 0 octal, and a word is 0."""
    for pattern, base in (("0[xX][0-9a-fA-F]{1,9}", 16), ("0[0-7]{0,9}", 8), ("[0-9]{1,9}", 10)):
        if number := re.match(pattern, text[text.startswith(("+", "-")) :]):
            return int(number[0], base) * (-1 if text.startswith("-") else 1)
    return int(text.lower() in _YES)
