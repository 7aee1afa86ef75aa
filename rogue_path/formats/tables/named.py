"""The rows of a table whose columns have names: TSV, CSV, Markdown, or fields between blanks."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from operator import itemgetter

from rogue_path.errors import TableError
from rogue_path.formats.tables.columns import COLUMNS, TableHeader, bare_name, split_fields
from rogue_path.formats.tables.query import Query

Row = tuple[int, list[str]]
"""The line on which a row begins, and its fields."""

_WALKS = dict.fromkeys(("1", "true", "yes", "y", "○"), True) | dict.fromkeys(("0", "false", "no", "n", "×"), False)
_MOST_QUOTED = 40


def read_rows(lines: Iterator[str], header: TableHeader, header_line: int) -> Iterator[Query | TableError]:
    places = _places_of_columns(header, header_line)
    columns = len(header.names)
    rows = _data_rows(lines, header.separator, header_line + 1)
    has_row_names, rows = _find_row_names(rows, columns)
    width = columns + has_row_names
    # Between blanks an empty field leaves no trace, and the fields after it move left.
    may_shift = header.separator == " " and max(places[: len(COLUMNS)]) >= len(COLUMNS)
    values_in = itemgetter(*(place + has_row_names for place in places))
    for row in rows:
        if isinstance(row, TableError):
            yield row
            continue
        number, fields = row
        if len(fields) != width:
            if problem := _misfit(fields, columns, has_row_names, may_shift):
                yield TableError(problem, number)
                continue
            fields += [""] * (width - len(fields))
        yield _query(values_in(fields), number)


def _misfit(fields: list[str], columns: int, has_row_names: bool, may_shift: bool) -> str | None:
    """Why a row of another length cannot be read, or None if it only lacks or adds empty fields at its end."""
    counts = f"this row has {len(fields) - has_row_names} fields under {columns} column names"
    if len(fields) < columns + has_row_names:
        return f"{counts}; fill the gap" if may_shift else None
    return f"{counts}; quote or remove the extra" if "".join(fields[columns + has_row_names :]).strip() else None


def _data_rows(lines: Iterator[str], separator: str, first_line: int) -> Iterator[Row | TableError]:
    """The rows that hold data, each with its first line. A quoted field may carry a row over several lines."""
    number = next_number = first_line

    def counted() -> Iterator[str]:
        nonlocal next_number
        for line in lines:
            next_number += 1
            yield line

    try:
        for fields in split_fields(counted(), separator):
            if next_number > number + 1 and _swallows_rows(fields, separator):
                yield TableError("a quote opens here and swallows the rows below; close or remove it", number)
            elif (fields and fields[0].isdecimal()) or _holds_data(fields, separator):  # most rows pass the quick test
                yield number, fields
            number = next_number
    except csv.Error as error:
        raise TableError(f"{error}; look for a quote that is never closed", number) from None


def _find_row_names(rows: Iterator[Row | TableError], columns: int) -> tuple[bool, Iterator[Row | TableError]]:
    """Whether every row has one field more than the header, as R writes them, and the rows again.

    A usual table is known by its first row, and so is still read as a stream.
    """
    seen: list[Row | TableError] = []
    for row in rows:
        seen.append(row)
        if isinstance(row, TableError) or len(row[1]) != columns + 1:
            return False, chain(seen, rows)
    fields = [row[1] for row in seen if not isinstance(row, TableError)]
    # R never repeats a name. A separator at the end of every row is no field.
    return len({row[0] for row in fields}) == len(fields) and any(row[-1].strip() for row in fields), iter(seen)


def _places_of_columns(header: TableHeader, line: int) -> list[int]:
    """Where each of the COLUMNS is, and then `walks` if the table has it."""
    wanted = [*COLUMNS, "walks"] if "walks" in header.names else COLUMNS
    for column in wanted:
        if header.names.count(bare_name(column)) > 1:
            raise TableError(f"two columns are named {column}; remove one", line)
    return [header.names.index(bare_name(column)) for column in wanted]


def _swallows_rows(fields: list[str], separator: str) -> bool:
    """Whether a quoted field runs over several lines and holds a whole query's worth of separators."""
    return any("\n" in field and field.count(separator) >= len(COLUMNS) - 1 for field in fields)


def _holds_data(fields: list[str], separator: str) -> bool:
    """Whether a row is more than a blank, a rule, a comment or a fence. An id such as #1 or #N/A is no comment."""
    if not "".join(fields).strip(" \t`-:+=\x1a"):
        return False
    is_bare_sign = fields[0] == "#" and (separator == " " or not any(fields[1:]))
    return not (is_bare_sign or fields[0].startswith(("# ", "```")))


def _query(values: tuple[str, ...], line: int) -> Query | TableError:
    start_x, start_y = _whole_number(values[0]), _whole_number(values[1])
    goal_x, goal_y = _whole_number(values[2]), _whole_number(values[3])
    if start_x is None or start_y is None or goal_x is None or goal_y is None:
        place = (start_x, start_y, goal_x, goal_y).index(None)
        text = values[place].strip()[:_MOST_QUOTED]
        return TableError(f"{COLUMNS[place]} is {repr(text) if text else 'empty'}; write a whole number", line)
    walks = _plain_answer(values[-1]) if len(values) > len(COLUMNS) else ""
    if walks and walks not in _WALKS:
        return TableError(f"walks is {values[-1].strip()[:_MOST_QUOTED]!r}; write 1 or 0", line)
    return Query((start_x, start_y), (goal_x, goal_y), _WALKS.get(walks), None, line)


@lru_cache(maxsize=64)
def _plain_answer(field: str) -> str:
    """The field of `walks` as a word in lower case. Spreadsheets write 1 as 1.0 or 1.00E+00."""
    word = field.strip().lower()
    return re.sub(r"\.0*(e[+-]?0+)?$|e[+-]?0+$", "", word) or word


# A map has few coordinates, and a long table has each of them many times.
@lru_cache(maxsize=1 << 15)
def _whole_number(text: str) -> int | None:
    """The number in a field such as 12, 12.0 or 1.2E+01, or else None. 1.000 is refused, as it may be a thousand."""
    try:
        number = float(text)
    except ValueError:
        return None
    is_whole = number.is_integer() and "_" not in text and not re.fullmatch(r"[1-9]\d{0,2}\.000", text.strip())
    return int(number) if is_whole else None
