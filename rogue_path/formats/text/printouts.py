"""What the commands print: a `Map:` line with the coordinates and any symbols of its own, the rows, and a key."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from rogue_path.errors import MapError
from rogue_path.formats.text.lines import Line, has_word
from rogue_path.grid import Point

_HEADER = r"(?i)^\W*map:[\s,;]*$|map:\s*top-left"
_ORIGIN = (
    r"[Mm]ap:\s*top-left\s*=\s*\((-?\d{1,9}),\s*(-?\d{1,9})\)\s*(?:bottom-right=\S+\s*)?"
    r"y\s*=\s*(up|down)\s*(?:legend:\s*(\S.*))?$"
)
_TRACE_LINE = r"\s*\*\*\*[^*]*( |[^\W\x00-\x7f]{2})[^*]*\*\*\*\s*"
_NAMED_POINT = r": ?\(-?\d+,-?\d+\)\s*$"


class Printout(NamedTuple):
    lines: list[Line]
    notes: list[Line]
    """The lines below the rows. They begin with the key, and may hold other maps."""
    top_left: Point = (0, 0)
    y_up: bool = False
    legend: str | None = None


def split_printouts(lines: list[Line]) -> tuple[list[Line], list[Printout]]:
    """The lines above the first `Map:` line, and what stands below each."""
    starts = [place for place, line in enumerate(lines) if ":" in line.text and re.search(_HEADER, line.text[:200])]
    printouts: list[Printout] = []
    for start, end in pairwise([*starts, len(lines)]):
        below = list(takewhile(lambda line: not _is_trace_line(line.text[:200]), lines[start + 1 : end]))
        is_in_a_trace = len(below) < end - start - 1
        # A trace names its start below its map, and ends by drawing the map again with the route.
        is_route = is_in_a_trace and not any(re.search(_NAMED_POINT, line.text[-40:]) for line in below)
        if not (is_route and printouts):
            printouts.append(_printout(lines[start], below))
    return lines[: starts[0]] if starts else lines, printouts


def _is_trace_line(text: str) -> bool:
    return re.fullmatch(_TRACE_LINE, text) is not None and has_word(text)


def _printout(header: Line, below: list[Line]) -> Printout:
    has_legend = "legend:" in header.text
    lines = _terminal_rows(below, has_legend) or list(takewhile(lambda line: not _is_key(line.text, has_legend), below))
    notes = below[len(lines) :]
    if "top-left" not in header.text.lower():
        return Printout(lines, notes)
    if "costs=hidden" in header.text:
        problem = "this printout's marks hide terrain costs; give the map itself, or what `show` prints of it"
        raise MapError(problem, header.number, 1)
    if not (origin := re.search(_ORIGIN, header.text.strip())):
        raise MapError("this line should read like 'Map: top-left=(120,200) y=up'", header.number, 1)
    return Printout(lines, notes, (int(origin[1]), int(origin[2])), origin[3] == "up", origin[4])


def _is_key(text: str, has_legend: bool) -> bool:
    """Whether a line is an entry such as "G goal", or a trace's note of the origin. Either may fit the map's width."""
    is_entry = re.match(r"\S[: ] ?[^\W\d_]{2}" if not has_legend else r"\S {1,2}\d*\w", text) and has_word(text)
    return bool(is_entry) or ("(0,0)" in text and has_word(text))


def _terminal_rows(lines: list[Line], has_legend: bool) -> list[Line]:
    """The rows of a map that was copied from a terminal, where each ends in its y and narrow symbols are spaced."""
    rows: list[Line] = []
    last_y = None
    for line in lines:
        cells, _, y = line.text.rstrip().rpartition(" ")
        if not cells.strip() or not re.fullmatch(r"-?\d{1,9}", y) or (last_y is not None and abs(int(y) - last_y) != 1):
            break
        if rows and _is_ruler(cells, rows[0]):
            break
        rows.append(Line(line.number, cells.strip()))
        last_y = int(y)
    is_grid_of_digits = not has_legend and re.fullmatch(r"\d[\d\s,;.]*", "".join(row.text for row in rows[:1]))
    if is_grid_of_digits:
        return []
    if any("  " in row.text for row in rows):
        return rows
    return [Line(row.number, row.text.replace(" ", "")) for row in rows]


def _is_ruler(cells: str, first_row: Line) -> bool:
    return re.fullmatch(r"[\d\s-]+", cells) is not None and "    " in cells and "    " not in first_row.text
