"""Cutting rows to one length. The question is which blanks are cells, and which only white space or separators."""

import re
from itertools import islice

from rogue_path.formats.text.cells import Spelling
from rogue_path.formats.text.legend import BLANK
from rogue_path.formats.text.lines import Line
from rogue_path.grid import check_size

_EVENLY_SPACED = r" *+\S( {2,7})\S\1\S"


def rectangle(rows: list[Line], spelling: Spelling, is_quoted: bool) -> list[Line]:
    """Cut the rows to one length, filling short ones with blanks. In quoted rows, every blank is a cell."""
    cells = [row.cells for row in rows]
    check_size(max(row.width for row in rows) // 8 or 1, len(rows))  # before work is spent on it
    if spelling.separator is None and (closer := _without_separators(cells) or _with_wide_blanks_halved(cells)):
        cells, is_quoted = closer, False
    is_margin_kept = is_quoted or not (cells[0].strip(BLANK) and cells[-1].strip(BLANK))
    lefts = [0] * len(rows) if is_margin_kept else _indents(cells, spelling)
    ends = map(len, cells if is_margin_kept else (row.rstrip(BLANK) for row in cells))
    width = max(end - left for end, left in zip(ends, lefts, strict=True))
    check_size(width, len(rows))
    if not any(lefts) and all(len(row.cells) == len(text) == width for row, text in zip(rows, cells, strict=True)):
        return rows
    return [
        Line(row.number, text[left : left + width].ljust(width), row.column + left)
        for row, text, left in zip(rows, cells, lefts, strict=True)
    ]


def has_unclear_blank(rows: list[str], spelling: Spelling) -> bool:
    """Whether a blank may be something other than floor.

    Beside visible floor, a blank on the border may be the rock outside. Among digits, any may be a missing value.
    """
    if spelling.has_blank_floor("".join([row.strip(BLANK) for row in rows])):
        return False
    border = [rows[0], rows[-1], *(row[0] + row[-1] for row in rows)]
    return BLANK in "".join(border if BLANK in spelling.alphabet else rows)


def open_sides(rows: list[Line], spelling: Spelling) -> list[str]:
    """The sides, "first" or "last", on which separated cells have an empty column with no wall beside it.

    Such a column may be cells, a margin, or the effect of a comma after each row.
    """
    if spelling.separator in (None, BLANK):
        return []
    sides = {"first": [row.cells for row in rows], "last": [row.cells[::-1] for row in rows]}
    return [side for side, inwards in sides.items() if _is_open_margin(inwards, spelling.meaning("wall"))]


def _is_open_margin(rows: list[str], walls: str) -> bool:
    margin = min(map(_indent, rows))
    return margin > 0 and any(row[margin : margin + 1] not in walls for row in rows)


def _without_separators(rows: list[str]) -> list[str] | None:
    """The rows without the blanks between their symbols, if all are evenly spaced and two rows show that spacing."""
    left = min(_indent(row) for row in rows if row.strip(BLANK))
    spaced = re.match(_EVENLY_SPACED, rows[0])
    for step in (len(spaced[1]) + 1, 2) if spaced else (2,):
        if not any(row[left + between :: step].strip() for row in rows for between in range(1, step)):
            closer = [row[left::step] for row in rows]
            agreeing = (row for row in closer if re.search(r"\S\S", row))
            if len(list(islice(agreeing, 2))) == 2:
                return closer
    return None


def _with_wide_blanks_halved(rows: list[str]) -> list[str] | None:
    """The rows with each pair of narrow characters made one cell, if they were typed to line up under wide symbols.

    Under ■, which is two columns wide, a cell may be two blanks, or a narrow symbol and a blank.
    """
    ends = [len(row.rstrip(BLANK)) for row in rows]
    if len(set(map(len, rows))) == 1 or all(map(str.isascii, rows)):
        return None
    halved = [re.sub("([ -~]) ", r"\1", row) for row in rows]
    if len(set(ends)) == 1 or rows[0].isascii():  # the rows may be right as they are, with blanks trailing
        columns = {2 * len(row) - len(row.encode("ascii", "ignore")) for row in rows}
        return halved if columns == {2 * len(row) for row in halved} and len(columns) == 1 else None
    new_ends = [len(row.rstrip(BLANK)) for row in halved]
    fits_between_walls = ends[0] == ends[-1] == new_ends[0] == max(new_ends) < max(ends)  # with a trimmed doorway
    return halved if len(set(new_ends)) == 1 or len(set(map(len, halved))) == 1 or fits_between_walls else None


def _indents(rows: list[str], spelling: Spelling) -> list[int]:
    """How many of the blanks before each row are indentation, and not cells."""
    indents = [_indent(row) for row in rows]
    bare = [row.strip(BLANK) for row in rows]
    is_block = len(set(map(len, bare))) == 1
    # The first row of an indented map is often copied without its indent.
    is_copied = is_block and not indents[0] and len(set(indents[1:])) == 1 and len(rows[0]) != len(rows[-1])
    is_copied = is_copied and len(rows) > 2 and BLANK not in spelling.named
    lefts = (
        indents if is_copied else [min(indent for indent, row in zip(indents, bare, strict=True) if row)] * len(rows)
    )
    drawn, walls = "".join(bare), spelling.meaning("wall")
    if not spelling.has_blank_floor(drawn) or (is_block and len(set(indents)) == 1 and BLANK not in drawn):
        return lefts
    # Blank floor may begin a row, unless walls at both left corners and along the top or bottom show a room.
    has_corners = all(indents[end] == lefts[end] and bare[end][0] in walls for end in (0, -1))
    has_whole_wall = any(len(bare[end]) > 2 and not bare[end].strip(walls) for end in (0, -1))
    return lefts if len(rows) > 2 and has_corners and has_whole_wall else [0] * len(rows)


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip(BLANK))
