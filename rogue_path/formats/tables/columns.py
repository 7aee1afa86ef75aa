"""A query table's header, which is also how a table is told from a map."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

COLUMNS = ("start_x", "start_y", "goal_x", "goal_y")
MAX_LINE = 1 << 17
MAX_TITLE_LINES = 50
_SEPARATORS = "\t,;| "


class TableHeader(NamedTuple):
    separator: str
    names: list[str]
    """The name of each column, as `bare_name` gives it."""


def bare_name(name: str) -> str:
    """A column's name without its signs, so that `start_x` equals `start x`, and `walks` equals `walks (1/0)`."""
    letters = re.sub(r"[\W_]", "", name)
    return re.sub(r"^walks?(10|01|yesno|truefalse)?$", "walks", letters)


def read_header(line: str) -> TableHeader | None:
    """The header that a line is, or None if the line does not name all of the COLUMNS."""
    line = line[:MAX_LINE].lower().replace("\0", "")
    line = re.sub(r"^ *#+ ", "", line).lstrip(" ")  # a # with no blank after it names the first column
    if "goal" not in line or len(line) >= MAX_LINE:
        return None
    for separator in _SEPARATORS:
        names = _names(next(split_fields([line], separator), []))
        if all(bare_name(column) in names for column in COLUMNS):
            return TableHeader(separator, names)
    return None


def _names(fields: list[str]) -> list[str]:
    """The bare names of columns. A remark, as in `walks (Y/N)`, is dropped unless it tells two columns apart."""
    short = [bare_name(field.partition("(")[0]) for field in fields]
    uses = Counter(short)
    return [name if uses[name] == 1 else bare_name(field) for name, field in zip(short, fields, strict=True)]


def split_fields(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == " ":
        return (line.split() if '"' not in line else _quoted_fields(line) for line in lines)
    import csv

    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _quoted_fields(line: str) -> list[str]:
    """Split a row as R writes it, with blanks between fields and quotes round text."""
    return [field.strip('"') for field in re.findall(r'"[^"]*"|\S+', line)]
