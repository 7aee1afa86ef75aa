"""Reading a query table of either kind, as a stream."""

import io
import os
import re
import sys
from collections.abc import Iterator
from itertools import chain, islice

from rogue_path.encoding import check_encoding, detect, fold, unreadable_text
from rogue_path.errors import MapError, TableError, blaming
from rogue_path.formats.tables import named, scenario
from rogue_path.formats.tables.columns import COLUMNS, MAX_LINE, MAX_TITLE_LINES, read_header
from rogue_path.formats.tables.query import Query
from rogue_path.grid import Grid

_HEAD_BYTES = MAX_LINE
_MOST_EMPTY_LINES = 1 << 20
"""A spreadsheet may save every row of its sheet, and a sheet has this many."""
_NO_DATA = ' \t\n,;|"#`-:+=\x1a'
_MOST_BAD_ROWS = 10_000


def read_queries(
    path: str | os.PathLike[str], encoding: str | None = None, grid: Grid | None = None
) -> Iterator[Query | TableError]:
    """Each row's query, or its error, so that one bad row does not hide the rest. "-" is standard input.

    With a `grid`, a query that does not fit it is an error too.
    """
    name = os.fspath(path)
    with blaming(name), _open(name) as file:
        row, bad_rows = None, 0
        for row in _rows(_lines(file, encoding)):
            bad_rows = bad_rows + 1 if isinstance(row, TableError) else 0
            if bad_rows > _MOST_BAD_ROWS:
                raise TableError(f"{_MOST_BAD_ROWS} rows running hold no query, so the rest is not read", row.line)
            if grid and isinstance(row, Query):
                row = _checked_against(grid, row)
            if isinstance(row, TableError):
                row.source = name
            yield row
        if row is None:
            raise TableError("the table has no queries; add a row for each below the column names")


def is_table(path: str, encoding: str | None = None) -> bool:
    """Whether a file names any of a query table's columns near its top. Reading it then reports those it lacks."""
    with _open(path) as file:
        top = "".join(islice(_lines(file, encoding), MAX_TITLE_LINES)).lower()
    return re.search(r"(start|goal)[ _.-]?[xy]\b", top) is not None


def _open(path: str) -> io.BufferedReader:
    raw = io.FileIO(sys.stdin.fileno(), closefd=False) if path == "-" else io.FileIO(path)
    return io.BufferedReader(raw, _HEAD_BYTES)


def _lines(file: io.BufferedReader, encoding: str | None) -> Iterator[str]:
    encoding = encoding or _encoding_of_head(file)
    # A stray byte in a column of notes is harmless, and in a number it is reported as a bad number.
    text = io.TextIOWrapper(file, check_encoding(encoding), errors="replace")
    empty_lines = 0
    try:
        while line := text.readline(MAX_LINE):
            if len(line) == MAX_LINE:
                raise TableError(f"a line is over {MAX_LINE} characters long, so this is no query table")
            line = fold(line)
            is_empty = not line.lstrip(_NO_DATA) or line.startswith(("# ", "```"))
            empty_lines += 1 if is_empty else -1  # so that a double-spaced table may be of any length
            if empty_lines > _MOST_EMPTY_LINES:
                raise TableError(f"this has over {_MOST_EMPTY_LINES} lines with no query; remove them")
            yield line
    except UnicodeError as error:
        raise TableError(unreadable_text(error).words) from None


def _encoding_of_head(file: io.BufferedReader) -> str:
    # The sample is whole lines and an even number of bytes, so that no character is cut in two.
    head = file.peek(_HEAD_BYTES)
    head = head[: head.rfind(b"\n") + 1] or head
    return detect(head + b"\0" * (len(head) % 2)).encoding


def _rows(lines: Iterator[str]) -> Iterator[Query | TableError]:
    """Pass by the titles, and read on in the kind of table that begins below them."""
    commented = None  # numpy writes its header as a comment, but a comment may also describe the header below it
    for number, line in enumerate(islice(lines, MAX_TITLE_LINES), 1):
        if scenario.is_version_line(line):
            return scenario.read_rows(lines, number + 1)
        if scenario.is_row(line):
            return scenario.read_rows(chain([line], lines), number)
        header = read_header(line)
        if line.startswith("# ") or line.strip() == "#":
            commented = header or commented
        elif header:
            return named.read_rows(lines, header, number)
        elif commented and line.strip():
            return named.read_rows(chain([line], lines), commented, number - 1)
    raise TableError(f"no line names the columns {', '.join(COLUMNS)}; add them as the first row", 1)


def _checked_against(grid: Grid, query: Query) -> Query | TableError:
    """The query with its cells, or its error. A scenario for another map raises, since none of its rows can fit."""
    # The sides may come in either order, so that a scenario written with the height first is still read.
    if query.map_size and query.map_size not in ((grid.width, grid.height), (grid.height, grid.width)):
        width, height = query.map_size
        problem = f"this is for a {width}×{height} map, not a {grid.width}×{grid.height} one; give its own"
        raise TableError(problem, query.line)
    try:
        query.cells = grid.start_cell(query.start), grid.cell(query.goal, "goal")
    except MapError as error:
        in_row = TableError(error.words, query.line)
        in_row.point = error.point
        return in_row
    return query
