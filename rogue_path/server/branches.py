"""The code that runs in one mode alone: the two arms of `if (RENEWAL)` or `if (checkre(0))`."""

import re

from rogue_path.formats.athena.script import COMMENT, STRING
from rogue_path.server.layout import Mode

MODE_TEST = r"if \s*+\(\s*+ (?P<negated>!)? \s*+ (?:RENEWAL | checkre\s*+\(\s*+0\s*+\)) \s*+\)"

# An arm that is deeper or longer than this is taken to run in both modes.
_DEEPEST, _LONGEST = 6, 20_000


def _statement() -> str:
    """Up to a semicolon, or to the end of its first block."""
    block = "(?!)"
    for _ in range(_DEEPEST):
        block = rf'\{{ (?:[^"/{{}}]++ | {STRING} | {COMMENT} | / | {block})*+ \}}'
    return rf'(?:[^"/{{}};]++ | {STRING} | {COMMENT} | /)*+ (?:; | {block})'


_ARMS = re.compile(
    rf"(?P<then>{_statement()}) (?:(?:\s++ | {COMMENT})*+ else\b (?P<otherwise>{_statement()}))?", re.VERBOSE | re.ASCII
)


def idle_arm(text: str, test: re.Match[str], mode: Mode) -> range:
    """The offsets of the code after a `MODE_TEST` that this mode never runs."""
    arms = _ARMS.match(text, test.end(), test.end() + _LONGEST)
    holds = (mode is Mode.RE) != bool(test["negated"])
    return range(*arms.span("otherwise" if holds else "then")) if arms else range(0)
