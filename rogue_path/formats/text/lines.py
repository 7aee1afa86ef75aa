"""Text to numbered lines, whatever its line ends."""

import re
from itertools import count

from rogue_path.errors import MapError, argument
from rogue_path.grid import MAX_SIDE
from rogue_path.wording import phrase

# Room for a double-spaced map of the greatest height with a long trace below it.
MAX_LINES = 32 * MAX_SIDE
# Room for the widest row as numpy writes numbers.
MAX_LINE_LENGTH = 32 * MAX_SIDE
HEAD = 512
"""How many characters of a line are looked at to tell what kind of line it is."""

# Markers side by side, as in SG, are no word, and nor are the names of numbers.
_WORD = r"([^\W\d_])(?!\1)[^\W\d_](?<![SsGgMPo]{2})"
_NUMBER_NAMES = r"(?i)\b(inf|infinity|nan)\b"


class Line:
    """Text that begins at `column` of the file's line `number`. `cells` is that text with one character a cell."""

    __slots__ = ("cells", "column", "number", "text")

    def __init__(self, number: int, text: str, column: int = 1) -> None:
        self.number = number
        self.text = self.cells = text
        self.column = column

    @property
    def width(self) -> int:
        return len(self.cells.strip(" "))


def symbols_in(lines: list[Line]) -> str:
    return "".join([line.cells for line in lines])


def with_plain_line_ends(text: str) -> str:
    # The lines are counted before any copy is made. JSON may have more than a drawing, and HTML uses a tag.
    if len(text) > 8 * MAX_LINES and max(text.count("\n"), text.count("\r") // 2, text.count("<br")) > 8 * MAX_LINES:
        raise _too_many_lines()
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.rstrip("\n\x1a") if "\x1a" in text[-2:] else text  # DOS ends a file with Ctrl-Z


def split_lines(text: str, first_number: int = 1) -> list[Line]:
    if len(text) > MAX_LINES and text.count("\n") > MAX_LINES:
        raise _too_many_lines()
    lines = text.split("\n")
    if text.endswith("\n"):
        lines.pop()
    if len(text) > MAX_LINE_LENGTH and max(map(len, lines)) > MAX_LINE_LENGTH:
        raise MapError(
            f"a line has over {MAX_LINE_LENGTH} characters, and a row at most {MAX_SIDE} cells; make it smaller"
        )
    return list(map(Line, count(first_number), lines))


def _too_many_lines() -> MapError:
    return MapError(f"this has over {MAX_LINES} lines, and a map has at most {MAX_SIDE} rows; cut it into smaller maps")


def parse_range(lines: str) -> tuple[int, int | None]:
    """The first and last line that a range such as "3-12" names. None is the end of the file."""
    found = re.fullmatch(r"\s*(\d{1,9})\s*(?:(-)\s*(\d{1,9})?)?\s*", lines)
    if found:
        first, last = int(found[1]), int(found[3]) if found[3] else None if found[2] else int(found[1])
        if first >= 1 and (last is None or last >= first):
            return first, last
    problem = phrase(
        "{lines} takes the first and last line, counted from 1, as in 3-12 or 3-, and not {given}",
        lines=argument("lines"),
        given=repr(lines),
    )
    raise MapError(problem)


def chosen_lines(text: str, lines: str) -> tuple[str, int]:
    """The text in a range of lines, and the number of its first line. `3-` leaves out empty lines at the end."""
    first, last = parse_range(lines)
    every = (text.removesuffix("\n") if last else text.rstrip("\n")).split("\n")
    if (last or first) > len(every):
        given = argument("lines", lines.strip())
        raise MapError(
            phrase("{lines} goes past the end of the file, which is line {last}", lines=given, last=len(every))
        )
    return "\n".join(every[first - 1 : last]) + "\n", first


def has_word(text: str) -> bool:
    """Whether two different letters stand side by side."""
    head = text[:HEAD]
    return bool(re.search(_WORD, head) and re.search(_WORD, re.sub(_NUMBER_NAMES, "", head)))
