"""Text to numbered lines, with the differences that editors and keyboards make taken out."""

import re
from typing import NamedTuple

from rogue_path.errors import MapError
from rogue_path.grid import MAX_SIDE

# Room for a double-spaced map of the greatest height with a long trace below it, and for `1.000000e+00,` cells.
MAX_LINES = 32 * MAX_SIDE

_LOOKALIKES = {
    "\u3000": " ", "\xa0": " ", "〜": "~", "◯": "○", "〇": "○", "✕": "×",
    "\ufe0e": "", "\ufe0f": "", "\u200b": "", "\ufeff": "",
}  # fmt: skip
_FULL_WIDTH_OFFSET = ord("！") - ord("!")
_FOLDED = re.compile(f"[！-～{''.join(_LOOKALIKES)}]")


class Line(NamedTuple):
    number: int
    text: str
    column: int = 1
    """Where `text` begins in the file's line."""


def fold(text: str) -> str:
    """Full-width forms to ASCII, and invisible characters away. NFKC would also rewrite what a legend may name."""
    at = len(text) if text.isascii() else 0
    while found := _FOLDED.search(text, at):
        symbol, at = found[0], found.start()
        text = text.replace(
            symbol, _LOOKALIKES[symbol] if symbol in _LOOKALIKES else chr(ord(symbol) - _FULL_WIDTH_OFFSET)
        )
    return text


def split_lines(text: str) -> list[Line]:
    text = fold(text)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    lines = text.rstrip("\n").split("\n", MAX_LINES)
    if len(lines) > MAX_LINES:
        raise MapError(
            f"this has over {MAX_LINES} lines, and a map has at most {MAX_SIDE} rows; cut it into smaller maps"
        )
    return [Line(number, line) for number, line in enumerate(lines, 1)]
