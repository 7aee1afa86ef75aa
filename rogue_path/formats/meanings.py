"""From what each cell means to a grid, whether the cells were drawn as symbols, tiles or pixels."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from rogue_path.errors import MapError, Words
from rogue_path.formats.reading import Reading
from rogue_path.grid import FLOOR, GAP, WALL, Grid, Point
from rogue_path.wording import phrase

MEANINGS = ("floor", "wall", "gap", "start", "goal", "player", "monster", "reached", "unreached")
CODES = {meaning: code for code, meaning in enumerate(MEANINGS)}
MAX_MONSTERS = 100_000

_MOST_MARKERS = {"start": 1, "goal": 1, "player": 1, "monster": MAX_MONSTERS}
_TERRAIN = bytes([FLOOR, WALL, GAP]).ljust(256, bytes([FLOOR]))
_MARKS = (bytes(CODES["reached"]) + b"\1\2").ljust(256, b"\0")


def build_reading(
    codes: bytes,
    costs: bytes,
    width: int,
    remedy: Callable[[str], Words],
    top_left: Point = (0, 0),
    y_up: bool = False,
    row_places: Sequence[tuple[int, int]] = (),
    notes: tuple[Words, ...] = (),
) -> Reading:
    """Make a map from one of CODES for each cell. `remedy` says what to do if it has too many of a marker."""
    marks = codes.translate(_MARKS) if CODES["reached"] in codes or CODES["unreached"] in codes else b""
    grid = Grid(width, len(codes) // width, codes.translate(_TERRAIN), top_left, y_up, marks=marks, costs=costs)
    marked: dict[str, object] = {}
    for role, most in _MOST_MARKERS.items():
        if CODES[role] in codes:
            points = grid.points(islice(_find(codes, CODES[role]), most + 1))
            if len(points) > most:
                place = Reading(grid, row_places=row_places).place_in_file(points[-1])
                raise MapError(_too_many(role, points, remedy(role)), *place)
            marked |= {"monsters": tuple(points)} if role == "monster" else {role: points[0]}
    return Reading(grid.altered(**marked) if marked else grid, notes, row_places=row_places)


def _too_many(role: str, points: list[Point], remedy: Words) -> Words:
    from rogue_path.misplaced import role_in_words

    if role == "monster":
        problem = phrase("the map has over {most} monsters", most=MAX_MONSTERS)
    else:
        problem = phrase("a second {role} is at {point}", role=role_in_words(role), point=points[-1])
    return problem + phrase(", and the first at {point}; {remedy}", point=points[0], remedy=remedy)


def _find(codes: bytes, code: int) -> Iterator[int]:
    cell = -1
    while (cell := codes.find(code, cell + 1)) >= 0:
        yield cell
