"""Maps drawn with symbols. The text goes forward once: to lines, to rows, to cells, to a grid.

Most maps are nothing but rows, so the modules that search among lines are imported only when a text needs them.
"""

import re
from functools import partial
from typing import TYPE_CHECKING

from rogue_path.encoding import fold
from rogue_path.errors import MapError, NotAMapError, argument
from rogue_path.formats.atlas import Atlas, NotedAtlas
from rogue_path.formats.binary import rows_of
from rogue_path.formats.content import Content, ReadOptions, empty_file
from rogue_path.formats.reading import Reading
from rogue_path.formats.text.cells import Spelling, spell
from rogue_path.formats.text.drawn_map import DrawnMap
from rogue_path.formats.text.legend import BLANK, Legend, check_placeholder, parse_legend, symbols_of
from rogue_path.formats.text.lines import HEAD, Line, chosen_lines, split_lines, with_plain_line_ends
from rogue_path.grid import FLOOR, GAP, WALL, Grid
from rogue_path.wording import phrase

if TYPE_CHECKING:
    from rogue_path.formats.text.code import SourceText

_SHORT_TEXT = 1 << 12
_TABLE_HEAD = 1 << 17
_MARKUP_MARKS = ">`|&\x1b"
_CODE_MARKS = "[{(\"'`"
_SENTENCE = r"""(?!.*[\[{"'`])(?=.*\S \S).*[a-z]{3}"""
"""A line of words with no literal in it, such as a printout's title or an entry of its key."""
_DIGITS = bytes.maketrans(bytes([FLOOR, WALL, GAP]), b"011")
_MEANINGS_OF_DIGITS = "# Map: top-left=(0,0) y=down legend: floor=0,wall=1,player=2,monster=3\n"
"""This line heads a CSV whose digits alone would be refused. `numpy.loadtxt` takes it for a comment."""
_USUAL = Spelling("text", {})


def read(content: Content) -> Reading | Atlas:
    try:
        found = _find_maps(content)
    except MapError as error:
        raise content.advised(error) from None
    if len(found) == 1:
        return _read_one(found[0], content)
    return NotedAtlas({str(number): partial(_read_one, each, content) for number, each in enumerate(found, 1)})


def _read_one(drawn: DrawnMap, content: Content) -> Reading:
    try:
        return drawn.read()
    except MapError as error:
        raise content.advised(error) from None


def _find_maps(content: Content) -> list[DrawnMap]:
    options = content.options
    legend = parse_legend(options.legend)
    text = with_plain_line_ends(content.text)
    if not (legend or options.format or options.lines) and _is_nothing_but_rows(text):
        return [DrawnMap(split_lines(text), _USUAL)]
    text = fold(text)
    check_placeholder(legend, text)
    if any(map(text.__contains__, _MARKUP_MARKS)) or ("/" in text and "[/" in text):
        from rogue_path.formats.text.markup import without_markup

        text = without_markup(text, "".join(legend))
    if options.lines:
        return [_of_all_lines(*chosen_lines(text, options.lines), legend, options.format)]
    return _search(text, legend, options.format)


def write(grid: Grid) -> bytes:
    """The map as a CSV of digits. A map in symbols is a printout, which the views draw."""
    digits = bytearray(grid.cells.translate(_DIGITS))
    for monster in grid.monsters:
        digits[grid.cell(monster)] = ord("3")
    if grid.player:
        digits[grid.cell(grid.player)] = ord("2")
    rows = "".join(",".join(row.decode()) + "\n" for row in rows_of(bytes(digits), grid.width))
    return (_MEANINGS_OF_DIGITS + rows if grid.monsters and not _opens(rows) else rows).encode()


def _opens(text: str) -> bool:
    try:
        read(Content(text, ReadOptions()))
    except MapError:
        return False
    return True


def _is_nothing_but_rows(text: str) -> bool:
    """Whether the text has only known symbols, and no blank or empty line. Then all of it is the map."""
    if len(text) > _SHORT_TEXT and not _USUAL.knows(text[:HEAD].replace("\n", "")):  # before all of it is copied
        return False
    has_blanks = not text or BLANK in text or text[0] == "\n" or "\n\n" in text
    return not has_blanks and _USUAL.knows(text.replace("\n", ""))


def _search(text: str, legend: Legend, format: str | None) -> list[DrawnMap]:
    if not text or text.isspace():
        raise NotAMapError(empty_file().words, 1, 1)
    if ("g" in text or "G" in text) and "goal" in text[:_TABLE_HEAD].lower():
        _refuse_a_query_table(text[:_TABLE_HEAD])
    if drawings := _in_printouts(text, legend, format) or _in_text(text, 1, legend, format):
        return drawings
    problem = phrase(
        "no map was found among these lines; draw one with ■ or # for walls and □ or . for floor, "
        "or say where it is with {lines}",
        lines=argument("lines"),
    )
    raise NotAMapError(problem, 1, 1)


def _refuse_a_query_table(text: str) -> None:
    from rogue_path.formats.tables.columns import MAX_TITLE_LINES, read_header

    if any(map(read_header, text.split("\n", MAX_TITLE_LINES)[:MAX_TITLE_LINES])):
        raise NotAMapError("this is a query table, not a map; give it to check as its queries, beside its map")


def _in_printouts(text: str, legend: Legend, format: str | None) -> list[DrawnMap]:
    if ":" not in text or not re.search("(?i)map:", text):
        return []
    from rogue_path.formats.text.printouts import split_printouts

    above, printouts = split_printouts(split_lines(text))
    if not any(printout.lines for printout in printouts):
        return []
    drawings, has_printed_map = _among_notes(above, legend, format), False
    for printout in printouts:
        printed = symbols_of(parse_legend(printout.legend))
        own = {symbol: meaning for symbol, meaning in printed.items() if symbol not in "".join(legend)}
        spelling = Spelling(format or "text", own | legend)
        if not printout.lines:
            found = []
        elif all(BLANK not in line.text and line.text and spelling.knows(line.text) for line in printout.lines):
            found = [DrawnMap(printout.lines, spelling)]
        else:
            body = "\n".join(line.text for line in printout.lines)
            found = _in_text(body, printout.lines[0].number, own | legend, spelling.kind if own else format)
        for drawing in found:
            drawing.top_left, drawing.y_up = printout.top_left, printout.y_up
        has_printed_map |= bool(found)
        drawings += found + _among_notes(printout.notes, legend, format)
    return drawings if has_printed_map else []


def _among_notes(lines: list[Line], legend: Legend, format: str | None) -> list[DrawnMap]:
    """The maps, drawn or in code, among the lines above a printout or below its key."""
    if not lines or (not legend and all(re.match(_SENTENCE, line.text[:HEAD]) for line in lines if line.text)):
        return []
    from rogue_path.formats.text.rows import find_likely

    code = _as_code("\n".join(line.text for line in lines), lines[0].number, legend, format)
    in_code = code.find_beside_other_maps() if code else []
    return in_code or find_likely(lines, legend, format)


def _in_text(text: str, first_line: int, legend: Legend, format: str | None) -> list[DrawnMap]:
    from rogue_path.formats.text.rows import find_drawn

    code = _as_code(text, first_line, legend, format)
    return (code.find_maps() if code else []) or find_drawn(split_lines(text, first_line), legend, format)


def _as_code(text: str, first_line: int, legend: Legend, format: str | None) -> "SourceText | None":
    if not any(mark in text and mark not in "".join(legend) for mark in _CODE_MARKS):
        return None
    from rogue_path.formats.text.code import SourceText

    return SourceText(text, first_line, legend, format)


def _of_all_lines(text: str, first_line: int, legend: Legend, format: str | None) -> DrawnMap:
    """The map in which each line is a row, either as code writes one or as it stands."""
    from rogue_path.formats.text.labels import without_row_numbers

    if (code := _as_code(text, first_line, legend, format)) and (drawing := code.of_all_lines()):
        return drawing
    lines = without_row_numbers(split_lines(text, first_line), legend)
    return DrawnMap(lines, spell(lines, legend, format))
