"""Errors about a map's rows. They list what is there, and leave it to the user to say what it means."""

import re
from collections import Counter
from itertools import groupby

from rogue_path.encoding import ENCODING_REMEDY
from rogue_path.errors import MapError
from rogue_path.formats.text.cells import Spelling
from rogue_path.formats.text.legend import (
    BLANK,
    BLANK_NAME,
    Alphabet,
    Legend,
    ask_to_fill_in,
    join_meaning,
    legend_option,
)
from rogue_path.formats.text.lines import Line, symbols_in

_MOST_SYMBOLS = 1000
_LONGEST_VALUE = 40
_MOST_PARTS = 3


def amended(spelling: Spelling, changes: Alphabet) -> str:
    """The user's legend as an option, with these meanings on top."""
    return legend_option(_named(spelling) | changes)


def _named(spelling: Spelling) -> Legend:
    """The user's legend, a cell to an entry."""
    if spelling.values is not None:
        return spelling.legend
    return {symbol: join_meaning(meaning, spelling.costs.get(symbol, 1)) for symbol, meaning in spelling.named.items()}


def ask_for_meanings(rows: list[Line], spelling: Spelling, unknown: str) -> str:
    """The map's symbols with their counts, and a legend of what is known of them with places for the rest."""
    drawn = symbols_in(rows)
    counts = Counter({symbol: drawn.count(symbol) for symbol in sorted(set(drawn) - {BLANK})[:_MOST_SYMBOLS]})
    listed = ", ".join(f"{spelling.name(symbol)[:_LONGEST_VALUE]!r} ×{count}" for symbol, count in counts.most_common())
    terrain = [symbol for symbol in spelling.meaning("wall", "floor") if symbol in counts]
    usual = {symbol: spelling.alphabet[symbol] for symbol in terrain if symbol not in (*spelling.named, "0", "1")}
    known = {value: meaning for value, meaning in (usual | _named(spelling)).items() if value not in set(unknown)}
    return f"The map has {listed}. {ask_to_fill_in(known)}"


def stray_error(stray: Line, parts: list[list[Line]], rows: list[Line], spelling: Spelling) -> MapError:
    """For a line that may be no row. `parts` are the maps that there are without such lines."""
    problem = f"{stray.text.strip()[:_LONGEST_VALUE]!r} may or may not be a row"
    options = " or ".join(map(_lines_option, parts[:_MOST_PARTS]))
    if len(parts) == 1:
        problem += f". If it is not, give {options}"
    elif parts:
        problem += f". If it parts two maps, put a blank line there, or give {options}"
    else:
        problem += ". If it is not, remove it, or say where the map is with --lines"
    if spelling.knows(stray.cells):
        return MapError(f"{problem}. If it is, correct it, or name all the rows with --lines", stray.number, 1)
    problem += f". If it is, say what its symbols mean. {ask_for_meanings(rows, spelling, '')}"
    return MapError(problem, stray.number, 1)


def symbols_error(rows: list[Line], spelling: Spelling) -> MapError:
    """For a symbol with no meaning, or else a 0 that the legend leaves in doubt."""
    symbols = set(symbols_in(rows))
    if len(symbols) > _MOST_SYMBOLS:
        return MapError(f"this has over {_MOST_SYMBOLS} different values, so it is no grid of cells", rows[0].number)
    unknown = "".join(symbol for symbol in symbols if not spelling.knows(symbol))
    if not unknown:
        problem = f"the legend leaves this map no wall, so what is 0? {ask_for_meanings(rows, spelling, '0')}"
        return MapError(problem, *_first_of("0", rows)[1:])
    unnameable = "".join(symbol for symbol in unknown if not _can_be_named(spelling.name(symbol)))
    symbol, *place = _first_of(unnameable or unknown, rows)
    value = spelling.name(symbol)[:_LONGEST_VALUE]
    encoding = "" if value.isascii() else f". {ENCODING_REMEDY}"
    if unnameable:
        return MapError(f"{value!r} is not a cell of a map; write one symbol, number or name here{encoding}", *place)
    return MapError(f"{value!r} has no meaning{encoding}. {ask_for_meanings(rows, spelling, unknown)}", *place)


def _lines_option(rows: list[Line]) -> str:
    return f"--lines {rows[0].number}-{rows[-1].number}"


def _can_be_named(value: str) -> bool:
    return len(value) <= _LONGEST_VALUE and value.isprintable() and BLANK not in value and value != BLANK_NAME


def _first_of(symbols: str, rows: list[Line]) -> tuple[str, int, int]:
    pattern = re.compile(f"[{re.escape(symbols)}]")
    row, found = next((row, found) for row in rows if (found := pattern.search(row.cells)))
    return found[0], row.number, row.column + found.start()


def blank_error(rows: list[Line], spelling: Spelling) -> MapError:
    """For a short row, or a blank that may be floor or the rock outside."""
    remedy = f"or say what blanks are, which a legend calls {BLANK_NAME}. {ask_for_meanings(rows, spelling, '')}"
    lengths = [len(row.cells.rstrip(BLANK)) for row in rows]
    runs = [list(run) for _, run in groupby(rows, lambda row: len(row.cells.rstrip(BLANK)))]
    if len(runs) == 2 and all(_is_walled_round(run, spelling) for run in runs):
        remedy = f"or if these are two maps, give {_lines_option(runs[0])} or {_lines_option(runs[1])}, {remedy}"
    width = Counter(lengths).most_common(1)[0][0]
    for row, length in zip(rows, lengths, strict=True):
        if length != width:
            return MapError(f"{wrong_length(length, width)}, {remedy}", row.number, row.column + min(width, length))
    if BLANK not in spelling.alphabet:
        return MapError(f"this cell is empty; fill it in, {remedy}", *_first_of(BLANK, rows)[1:])
    on_border = [row for row in rows if row in (rows[0], rows[-1]) or row.cells != row.cells.strip(BLANK)]
    problem = f"this blank is on the map's border, and could be floor or wall; fill it in, {remedy}"
    return MapError(problem, *_first_of(BLANK, on_border)[1:])


def _is_walled_round(rows: list[Line], spelling: Spelling) -> bool:
    return len(rows) > 2 and not (rows[0].cells + rows[-1].cells).strip(spelling.meaning("wall") + BLANK)


def wrong_length(length: int, width: int) -> str:
    change = "add" if length < width else "remove"
    return f"this row has {length} cells and the map is {width} wide; {change} {abs(width - length)}"
