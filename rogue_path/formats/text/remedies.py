"""Errors about a map's rows. They list what is there, and leave it to the user to say what it means."""

import re
from collections import Counter
from itertools import groupby

from rogue_path.errors import MapError, Words, argument, sentences
from rogue_path.formats.text.cells import Spelling
from rogue_path.formats.text.legend import BLANK, BLANK_NAME, Legend, ask_for_meanings, what_is_0
from rogue_path.formats.text.lines import Line, symbols_in
from rogue_path.wording import Phrase, counted, phrase

_MOST_SYMBOLS = 1000
_LONGEST_VALUE = 40
_MOST_PARTS = 3


def ask_about_symbols(rows: list[Line], spelling: Spelling, unknown: str = "") -> Words:
    """List the map's symbols, and offer a legend of what is known of them. The `unknown` ones are listed first."""
    drawn = symbols_in(rows)
    counts = {symbol: drawn.count(symbol) for symbol in sorted(set(drawn) - {BLANK})[:_MOST_SYMBOLS]}
    terrain = [symbol for symbol in spelling.meaning("wall", "floor") if symbol in counts]
    usual = {symbol: spelling.alphabet[symbol] for symbol in terrain if symbol not in (*spelling.named, "0", "1")}
    known: Legend = {value: meaning for value, meaning in (usual | spelling.given).items() if value not in set(unknown)}
    by_name = {spelling.name(symbol)[:_LONGEST_VALUE]: count for symbol, count in counts.items()}
    return ask_for_meanings(by_name, known, set(map(spelling.name, unknown)))


def stray_error(stray: Line, parts: list[list[Line]], rows: list[Line], spelling: Spelling) -> MapError:
    """The error for a line that may be no row. `parts` are the maps that would be left without such lines."""
    problem = phrase("{line} may or may not be a row", line=repr(stray.text.strip()[:_LONGEST_VALUE]))
    lines = argument("lines")
    if len(parts) == 1:
        if_not = phrase("If it is not, give {lines}", lines=_either_part(parts))
    elif parts:
        if_not = phrase("If it parts two maps, put a blank line there, or give {lines}", lines=_either_part(parts))
    else:
        if_not = phrase("If it is not, remove it, or say where the map is with {lines}", lines=lines)
    if spelling.knows(stray.cells):
        if_so: Words = phrase("If it is, correct it, or name all the rows with {lines}", lines=lines)
    else:
        if_so = sentences(phrase("If it is, say what its symbols mean"), ask_about_symbols(rows, spelling))
    return MapError(sentences(problem, if_not, if_so), stray.number, 1)


def symbols_error(rows: list[Line], spelling: Spelling) -> MapError:
    """The error for a symbol with no meaning, or else for a 0 that the legend leaves in doubt."""
    symbols = set(symbols_in(rows))
    unknown = "".join(symbol for symbol in symbols if not spelling.knows(symbol))
    if len(unknown) > _MOST_SYMBOLS:
        return MapError(f"this has over {_MOST_SYMBOLS} different values, so it is no grid of cells", rows[0].number)
    if not unknown:
        return MapError(what_is_0(ask_about_symbols(rows, spelling, "0")), *_first_of("0", rows)[1:])
    unnameable = "".join(symbol for symbol in unknown if not _can_be_named(spelling.name(symbol)))
    symbol, *place = _first_of(unnameable or unknown, rows)
    value = repr(spelling.name(symbol)[:_LONGEST_VALUE])
    if unnameable:
        problem = phrase("{value} is not a cell of a map; write one symbol, number or name here", value=value)
        return MapError(problem, *place)
    problem = phrase("{value} has no meaning", value=value)
    return MapError(sentences(problem, ask_about_symbols(rows, spelling, unknown)), *place)


def _either_part(parts: list[list[Line]]) -> Words:
    first, *others = (argument("lines", f"{rows[0].number}-{rows[-1].number}") for rows in parts[:_MOST_PARTS])
    either: Words = first
    for other in others:
        either = phrase("{one} or {other}", one=either, other=other)
    return either


def _can_be_named(value: str) -> bool:
    return len(value) <= _LONGEST_VALUE and value.isprintable() and BLANK not in value and value != BLANK_NAME


def _first_of(symbols: str, rows: list[Line]) -> tuple[str, int, int]:
    """The first of these symbols to occur, with its line and column."""
    pattern = re.compile(f"[{re.escape(symbols)}]")
    row, found = next((row, found) for row in rows if (found := pattern.search(row.cells)))
    return found[0], row.number, row.column + found.start()


def blank_error(rows: list[Line], spelling: Spelling) -> MapError:
    """The error for a short row, or for a blank that may be floor or the rock outside."""
    remedy = phrase("or say what blanks are, which a legend calls space. {ask}", ask=ask_about_symbols(rows, spelling))
    lengths = [len(row.cells.rstrip(BLANK)) for row in rows]
    runs = [list(run) for _, run in groupby(rows, lambda row: len(row.cells.rstrip(BLANK)))]
    if len(runs) == 2 and all(_is_walled_round(run, spelling) for run in runs):
        remedy = phrase("or if these are two maps, give {lines}, {remedy}", lines=_either_part(runs), remedy=remedy)
    width = Counter(lengths).most_common(1)[0][0]
    for row, length in zip(rows, lengths, strict=True):
        if length != width:
            problem = wrong_length(length, width) + phrase(", {remedy}", remedy=remedy)
            return MapError(problem, row.number, row.column + min(width, length))
    if BLANK not in spelling.alphabet:
        problem = phrase("this cell is empty; fill it in") + phrase(", {remedy}", remedy=remedy)
        return MapError(problem, *_first_of(BLANK, rows)[1:])
    on_border = [row for row in rows if row in (rows[0], rows[-1]) or row.cells != row.cells.strip(BLANK)]
    problem = phrase(
        "this blank is on the map's border, and could be floor or wall; fill it in, {remedy}", remedy=remedy
    )
    return MapError(problem, *_first_of(BLANK, on_border)[1:])


def _is_walled_round(rows: list[Line], spelling: Spelling) -> bool:
    return len(rows) > 2 and not (rows[0].cells + rows[-1].cells).strip(spelling.meaning("wall") + BLANK)


def wrong_length(length: int, width: int) -> Phrase:
    problem = counted(
        "this row has {count} cell and the map is {width} wide",
        "this row has {count} cells and the map is {width} wide",
        length,
        width=width,
    )
    if length < width:
        return problem + phrase("; add {count}", count=width - length)
    return problem + phrase("; remove {count}", count=length - width)
