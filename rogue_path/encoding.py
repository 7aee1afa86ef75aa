"""Bytes to text, for maps, query tables and rule files alike."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from rogue_path.errors import RoguePathError, argument
from rogue_path.wording import phrase

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_LOOKALIKES = {
    "\u3000": " ", "\xa0": " ", "〜": "~", "◯": "○", "〇": "○", "✕": "×", "、": ",",
    "\ufe0e": "", "\ufe0f": "", "\u200b": "", "\ufeff": "",
}  # fmt: skip
_FULL_WIDTH_OFFSET = ord("！") - ord("!")
_FOLDED = f"[！-～{''.join(_LOOKALIKES)}]"
_SHORT_TEXT = 1 << 16
_FULL_WIDTH_LEAD_BYTE = b"\xef"
NAME_THE_ENCODING = phrase(
    "name its encoding (such as euc-jp, euc-kr, gbk, big5, cp1252 or cp437) with {encoding}",
    encoding=argument("encoding"),
)


def detect(data: bytes) -> CharsetMatch:
    from charset_normalizer import from_bytes

    # Maps are not prose, so the library's measure of messy text would misread them. Given one byte to measure, it
    # takes the first of these encodings that decodes the data.
    candidates = ["utf_8", "utf_16", "cp932"]
    match = from_bytes(data, 1, 1, threshold=100, cp_isolation=candidates, preemptive_behaviour=False).best()
    if match is None:
        raise RoguePathError(
            phrase("this is not UTF-8, UTF-16 or Shift-JIS text; if it is text, {remedy}", remedy=NAME_THE_ENCODING)
        )
    return match


def check_encoding(name: str) -> str:
    try:
        " ".encode(name)
    except (LookupError, TypeError, ValueError):
        raise RoguePathError(f"{name!r} is not a text encoding; try utf-8, cp932, euc-kr or cp1252") from None
    return name


def decode(data: bytes, encoding: str | None = None) -> str:
    try:
        text = data.decode(check_encoding(encoding)) if encoding else str(detect(data))
    except UnicodeError as error:
        raise unreadable_text(error) from None
    return text.removeprefix("\ufeff")


def unreadable_text(error: UnicodeError) -> RoguePathError:
    return RoguePathError(
        phrase(
            "this cannot be read as text ({why}); try another {encoding}", why=str(error), encoding=argument("encoding")
        )
    )


def fold(text: str) -> str:
    """Turn full-width forms to ASCII, and drop invisible characters. NFKC would also rewrite what a legend names."""
    if text.isascii():
        return text
    if len(text) < _SHORT_TEXT and not _may_fold(text):
        return text
    # A `replace` for each symbol that occurs is many times as fast as `translate` on a large map.
    at = 0
    while found := re.compile(_FOLDED).search(text, at):
        symbol, at = found[0], found.start()
        text = text.replace(symbol, _plain_form(symbol))
    return text


def _may_fold(text: str) -> bool:
    """Whether `fold` may have work to do. On a small map this test costs far less than compiling its pattern."""
    return _FULL_WIDTH_LEAD_BYTE in text.encode(errors="replace") or any(map(text.__contains__, _LOOKALIKES))


def _plain_form(symbol: str) -> str:
    return _LOOKALIKES[symbol] if symbol in _LOOKALIKES else chr(ord(symbol) - _FULL_WIDTH_OFFSET)


def from_command_line(word: str) -> str:
    """An argument or file name as UTF-8. Under an ASCII locale, Python hands over its bytes undecoded."""
    return word if word.isprintable() else re.sub("[\udc80-\udcff]+", _as_utf_8, word)


def _as_utf_8(undecoded: re.Match[str]) -> str:
    return undecoded[0].encode(errors="surrogateescape").decode(errors="surrogateescape")
