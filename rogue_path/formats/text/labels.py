"""The numbers before rows and the names above columns, which look like cells."""

import re
from itertools import groupby
from string import ascii_uppercase

from rogue_path.errors import MapError, NotAMapError, argument
from rogue_path.formats.text.cells import Spelling, split_fields
from rogue_path.formats.text.legend import BLANK, Legend
from rogue_path.formats.text.lines import HEAD, Line, has_word
from rogue_path.wording import phrase

_MOST_TITLE_LINES = 50
_FEWEST_NUMBERED_ROWS = 3
_ROW_NUMBER = r" *(\d{1,4})(?: ?[:|]|[ \t])"
# Before separated numbers, a number may be a cell. Before a lone symbol, it is an entry of a key.
_NO_NUMBERED_ROW = r"\s*(-?\d[\d.]*+[\s,;]+\S|(\S|-?\d{1,2})\s*$)"


def without_row_numbers(lines: list[Line], legend: Legend) -> list[Line]:
    """Remove the numbers before rows, where the rows have one length and the numbers count up from 0 or 1."""
    has_a_2 = any(line.text.lstrip().startswith(("2 ", "2\t", "2:", "2|")) for line in lines)
    if not has_a_2 or any(symbol.isdecimal() for symbol in "".join(legend)):
        return lines
    runs = groupby(lines, lambda line: re.match(_ROW_NUMBER, line.text) is not None)
    return [line for is_numbered, run in runs for line in (_after_their_numbers(list(run)) if is_numbered else run)]


def _after_their_numbers(rows: list[Line]) -> list[Line]:
    numbers = [number for row in rows if (number := re.match(_ROW_NUMBER, row.text))]
    if len(rows) < _FEWEST_NUMBERED_ROWS or not _counts_up([number[1] for number in numbers]):
        return rows
    cuts = [numbers[-1].end()] * len(rows) if _end_alike(rows) else [number.end() for number in numbers]
    bare = [Line(row.number, row.text[cut:], row.column + cut) for row, cut in zip(rows, cuts, strict=True)]
    return bare if _end_alike(bare) and not any(re.match(_NO_NUMBERED_ROW, row.text) for row in bare) else rows


def _end_alike(rows: list[Line]) -> bool:
    return len({len(row.text.rstrip()) for row in rows}) == 1


def without_table_labels(lines: list[Line], spelling: Spelling) -> list[Line]:
    """Remove the header and the row numbers from a table of separated cells, as pandas and R write them."""
    filled = [line for line in lines if line.width]
    for place, header in enumerate(filled[: min(_MOST_TITLE_LINES, len(filled) - 2)]):
        names = [field.strip('" ') for field in split_fields(header, spelling.separator or BLANK)]
        body = filled[place + 1 :]
        is_different = len(set(names) - {""}) == header.width > 1
        has_corner = not any(names[:1]) or (len(names) == len(body[0].cells.rstrip(BLANK)) - 1 and _counts_up(names))
        if (
            is_different
            and has_corner
            and _counts_up([re.split(r"\W+", row.text[:HEAD].lstrip(' "'))[0] for row in body])
        ):
            for row in body:
                row.cells, row.column = row.cells[1:], row.column + 1
            return body
        if is_different and header.width == body[0].width == body[1].width:
            if _counts_up([name for name in names if name]) and _is_no_row(header, body, spelling):
                return [line for line in lines if line is not header]
            if spelling.separator != BLANK and has_word(header.text) and _is_no_row(header, body, spelling):
                problem = "this is a table with named columns, and no grid of cells; give a row of the map a line"
                raise NotAMapError(problem, header.number, 1)
        if spelling.knows(header.cells):
            break
    return lines


def _is_no_row(header: Line, body: list[Line], spelling: Spelling) -> bool:
    """Whether the header has values with no meaning, none of which is a cell further down."""
    if unknown := set(header.cells) - spelling.alphabet.keys() - {BLANK}:
        return not any(name in row.cells for name in unknown for row in body)
    if header.cells.strip(BLANK).startswith("012") and not spelling.is_stated:
        problem = phrase(
            "this may be column numbers or a row of the map; give {lines} to leave it out, or name it there too",
            lines=argument("lines", f"{body[0].number}-{body[-1].number}"),
        )
        raise MapError(problem, header.number, 1)
    return False


def _counts_up(labels: list[str]) -> bool:
    """Whether the labels run like 0 1 2, V1 V2 V3 or A B C."""
    prefix = labels[0].rstrip("01")
    counts = [[f"{prefix}{first + place}" for place in range(len(labels))] for first in (0, 1)]
    return labels in (*counts, list(ascii_uppercase[: len(labels)]))
