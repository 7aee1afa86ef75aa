"""The Moving AI benchmarks' `.scen`: a version line, then a query and its shortest length a row."""

import re
from collections.abc import Iterator
from math import isfinite

from rogue_path.errors import TableError
from rogue_path.formats.tables.query import Query


def is_version_line(line: str) -> bool:
    return re.fullmatch(r"\s*version\s+1(\.0)?[\s,;]*", line.lower()) is not None


def is_row(line: str) -> bool:
    """Whether a line is a row of a scenario, which tells a part without its version line, as `tail` gives."""
    return re.fullmatch(r"\s*\d+\s+\S*\.map(\s+\d+){6}\s+[\d.]+\s*", line) is not None


def read_rows(lines: Iterator[str], first_line: int) -> Iterator[Query | TableError]:
    for number, line in enumerate(lines, first_line):
        if (fields := _fields(line)) and not line.startswith("# "):
            try:
                yield _query(fields, number)
            except ValueError:
                yield TableError("a row is: bucket, map, width, height, start x y, goal x y, length", number)


def _fields(line: str) -> list[str]:
    """Split a row. Where tabs or semicolons part the fields, a comma is a spreadsheet's decimal point."""
    has_decimal_comma = "\t" in line or ";" in line
    return line.replace(",", "." if has_decimal_comma else " ").replace(";", " ").split()


def _query(fields: list[str], line: int) -> Query:
    after_map = fields[2:][-7:]  # counted from the end, since the map's name may hold blanks
    width, height, start_x, start_y, goal_x, goal_y = map(int, after_map[:-1])
    length = float(after_map[-1])
    if not isfinite(length):
        raise ValueError(length)
    start, goal = (start_x, start_y), (goal_x, goal_y)
    if length < 0:  # some generators' word for no route
        return Query(start, goal, False, None, line, (width, height))
    is_computed = length > 0 or start == goal
    return Query(start, goal, None, length if is_computed else None, line, (width, height))
