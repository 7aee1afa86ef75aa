"""From what each cell means to a grid, whether the cells were drawn as symbols, tiles or pixels."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from rogue_path.errors import MapError
from rogue_path.grid import FLOOR, GAP, WALL, Grid, Point

MEANINGS = ("floor", "wall", "gap", "start", "goal", "player", "monster", "reached", "unreached")
CODES = {meaning: code for code, meaning in enumerate(MEANINGS)}
MAX_MONSTERS = 100_000

_MOST_MARKERS = {"start": 1, "goal": 1, "player": 1, "monster": MAX_MONSTERS}
_TERRAIN = bytes([FLOOR, WALL, GAP]).ljust(256, bytes([FLOOR]))
_MARKS = (bytes(CODES["reached"]) + b"\1\2").ljust(256, b"\0")


def build_grid(
    codes: bytes,
    costs: bytes,
    width: int,
    remedy: Callable[[str], str],
    top_left: Point = (0, 0),
    y_up: bool = False,
    row_places: Sequence[tuple[int, int]] = (),
) -> Grid:
    """`codes` has one of CODES for each cell. `remedy` says what to do about a marker that there are too many of."""

    def point(cell: int) -> Point:
        row, column = divmod(cell, width)
        return top_left[0] + column, top_left[1] + (-row if y_up else row)

    marked = {}
    for role, most in _MOST_MARKERS.items():
        cells = list(islice(_find(codes, CODES[role]), most + 1))
        if len(cells) > most:
            row, column = divmod(cells[-1], width)
            place = (row_places[row][0], row_places[row][1] + column) if row_places else ()
            (x0, y0), (x1, y1) = point(cells[0]), point(cells[-1])
            problem = f"a second {role} is at ({x1},{y1})" if most == 1 else f"the map has over {most} {role}s"
            raise MapError(f"{problem}, and the first at ({x0},{y0}); {remedy(role)}", *place)
        marked[role] = tuple(map(point, cells))
    start, goal, player = (marked[role][0] if marked[role] else None for role in ("start", "goal", "player"))
    has_marks = CODES["reached"] in codes or CODES["unreached"] in codes
    return Grid(
        width,
        len(codes) // width,
        codes.translate(_TERRAIN),
        top_left,
        y_up,
        start=start,
        goal=goal,
        player=player,
        monsters=marked["monster"],
        marks=codes.translate(_MARKS) if has_marks else b"",
        costs=costs,
        row_places=tuple(row_places),
    )


def _find(codes: bytes, code: int) -> Iterator[int]:
    cell = -1
    while (cell := codes.find(code, cell + 1)) >= 0:
        yield cell
