"""Finding the map among a file's lines, below any title and above any notes."""

import re
from collections import Counter
from itertools import groupby

from rogue_path.errors import MapError
from rogue_path.formats.cells import LONG_CELL, SAMPLE_CHARACTERS, Row, has_word
from rogue_path.formats.legend import Legend, symbols_pattern

_DECORATION = " \t`\"',;[]{}()"


def find_block(rows: list[Row], alphabet: Legend, under_header: bool) -> list[Row]:
    """The map's rows, with any blank ones between them. Every symbol in them has a meaning."""
    known = symbols_pattern(alphabet)
    decoration = "".join(mark for mark in _DECORATION if mark == " " or mark not in alphabet)
    filled = [row for row in rows if row.cells.strip(decoration)]
    clean = {id(row) for row in filled if known.fullmatch(row.cells.strip(" "))}
    if not filled:
        raise MapError("the file is empty; draw a map with ■ or # for walls and □ or . for floor", 1, 1)
    if len(clean) < len(filled):
        widths = Counter(len(row.cells.strip(" ")) for row in filled if id(row) in clean or not clean)
        width = max(widths, key=lambda width: (widths[width] * width, width))
        runs = groupby(filled, lambda row: id(row) in clean or _is_mistyped_row(row, width, alphabet))
        filled = _main_run([(drawn, list(run)) for drawn, run in runs], width, alphabet, under_header)
    filled = _without_headers(filled, alphabet)
    for row in filled:
        if id(row) not in clean and not known.fullmatch(row.cells.strip(" ")):
            raise _unknown_symbol(row, filled, alphabet)
    first, last = filled[0].line.number, filled[-1].line.number
    blank = [row for row in rows if first < row.line.number < last and not row.cells.strip(" ")]
    return sorted(filled + blank, key=lambda row: row.line.number) if blank else filled


def _is_mistyped_row(row: Row, width: int, alphabet: Legend) -> bool:
    """Whether a line with unknown symbols is a row of the map. In doubt it is, since that gives an error to read."""
    whole = row.cells.strip(" ")
    cells = whole[:SAMPLE_CHARACTERS].replace(" ", "")
    share = sum(symbol in alphabet for symbol in cells) / len(cells)
    if "0" in alphabet and re.fullmatch(r"[\d\s,;.\-]+", row.line.text[:SAMPLE_CHARACTERS]):
        return True
    if re.fullmatch(r"\d+([\s,;x×]+\d+)+|-+|=+", row.line.text.strip()[:SAMPLE_CHARACTERS]) and share < 0.5:
        return False  # a size, a pair of coordinates, or a title's underline
    fits = len(whole) == width
    if has_word(row.line.text):
        unspaced = " " not in whole
        return (fits and (share >= 0.5 or (unspaced and 3 * len(set(cells)) <= width))) or (unspaced and share > 2 / 3)
    return fits or share >= (0.7 if re.search(r"[ :=]", whole) else 0.5)


def _main_run(runs: list[tuple[bool, list[Row]]], width: int, alphabet: Legend, under_header: bool) -> list[Row]:
    wide = [
        place
        for place, (drawn, run) in enumerate(runs)
        if drawn and any(2 * len(row.cells.strip(" ")) > width for row in run)
    ]
    if not wide:
        raise _unknown_symbol(runs[0][1][0], [], alphabet)
    main = runs[wide[0]][1]
    if len(wide) > 1:
        between, next_row = runs[wide[0] + 1][1][0], runs[wide[1]][1][0]
        # Below a `Map:` line, the grids of a pasted trace follow the notes.
        if not under_header or next_row.line.number - main[-1].line.number <= 2:
            raise _unknown_symbol(between, [], alphabet)
    return main


def _without_headers(rows: list[Row], alphabet: Legend) -> list[Row]:
    """Drop a size header or a row of column numbers, which in a digit grid look like rows."""
    if len(rows) < 2 or not rows[0].line.text.strip(" \t,;\"'")[:1].isdecimal():
        return rows
    width = len(rows[-1].cells.strip(" "))
    numbers = [re.findall(r"\d+", row.line.text) for row in rows[:2]]
    for lines in range(min(len(rows) - 1, 2), 0, -1):
        size = {number for line in numbers[:lines] for number in line}
        like_a_row = len(rows[0].cells.strip(" ")) == width and set(rows[0].cells) <= alphabet.keys()
        if size == {str(width), str(len(rows) - lines)} and not like_a_row:
            return _without_headers(rows[lines:], alphabet)
    labels = numbers[0] if len(numbers[0]) > 1 else list(rows[0].cells.strip(" "))
    counted = [[str(first + place) for place in range(len(labels))] for first in (0, 1)]
    if len(labels) < 3 or not any(labels in (count, [number[-1] for number in count]) for count in counted):
        return rows
    # 0 1 2 3 is also a fine row of a narrow map, unless the player stands somewhere else.
    if set(labels) <= alphabet.keys() and not (alphabet["2"] == "player" and any("2" in r.cells for r in rows[1:])):
        return rows
    if len(labels) == width - 1 and rows[0].cells[0] == " ":  # an empty corner: the first column numbers the rows
        return [Row(row.line, " " + row.cells[1:], row.fields) for row in rows[1:]]
    return rows[1:] if len(labels) == width else rows


def _unknown_symbol(row: Row, rows: list[Row], alphabet: Legend) -> MapError:
    indent = len(row.cells) - len(row.cells.lstrip(" "))
    at = next((place for place in range(indent, len(row.cells)) if row.cells[place] not in alphabet), indent)
    symbol = row.fields[at].strip()[:20] if row.fields else row.cells[at]
    place = row.line.number, row.line.column + at
    if row.cells[at] == " ":
        return MapError("this cell is empty; fill it in, with 0 for floor or 1 for wall", *place)
    if row.cells[at] == LONG_CELL and not symbol.lstrip("-").isdecimal():
        return MapError(f"{symbol!r} is not a cell of a map; write one symbol or number here", *place)
    if not rows and has_word(row.line.text):
        return MapError(
            f"{symbol!r} has no meaning in a map; keep titles above the map and notes below it, "
            "or say what the symbols are with --legend, or check the --encoding",
            *place,
        )
    others = sorted(set().union(*(other.cells for other in rows)) - {*alphabet, row.cells[at], " ", LONG_CELL})
    also = f" (nor {'has' if len(others) == 1 else 'have'} {' '.join(map(repr, others[:12]))})" if others else ""
    return MapError(
        f"{symbol!r} has no meaning{also}; correct it, or say what it is, as in --legend 'wall={symbol}' "
        "(or floor, gap, start, goal, player, monster)",
        *place,
    )
