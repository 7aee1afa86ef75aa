"""Bytes to text, for maps, query tables and rule files alike."""

from charset_normalizer import CharsetMatch, from_bytes

from rogue_path.errors import RoguePathError


def detect(data: bytes) -> CharsetMatch:
    # An unrestricted detector misreads ■□ maps, and its measure of "messy text" rejects them.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp932"], threshold=100).best()
    if match is None:
        raise RoguePathError("this is not UTF-8, UTF-16 or Shift-JIS text; if it is text, name its --encoding")
    return match


def check_encoding(name: str) -> str:
    try:
        " ".encode(name)
    except (LookupError, ValueError):
        raise RoguePathError(f"{name!r} is not a text encoding; try utf-8, cp932, euc-kr or cp1252") from None
    return name


def decode(data: bytes, encoding: str | None = None) -> str:
    try:
        text = data.decode(check_encoding(encoding)) if encoding else str(detect(data))
    except UnicodeError as error:
        raise RoguePathError(f"this is not {encoding} text ({error}); try another --encoding") from None
    return text.removeprefix("\ufeff")
