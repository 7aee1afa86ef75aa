"""Edits to a map: walls, gaps and floor that are painted on it, and Ice Walls that are cast on it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from rogue_path.errors import MapError
from rogue_path.grid import COMPASS, GAP, WALL, Box, Grid, IceWall, Point, PointOrRectangle

_ICE_WALL_ARM = 2
"""How many cells an Ice Wall has on each side of its middle."""


def painted(grid: Grid, places_by_terrain: Mapping[int, Iterable[PointOrRectangle]]) -> Grid:
    """The map with each place made plain terrain of its kind. Where two places overlap, the smaller wins."""
    edits = [(box, terrain) for terrain, places in places_by_terrain.items() for box in _boxes(grid, places)]
    edits.sort(key=lambda edit: -edit[0].width * edit[0].height)
    _refuse_contradictions(grid, edits)
    cells, costs, marks, surface = map(bytearray, (grid.cells, grid.costs, grid.marks, grid.surface))
    for box, terrain in edits:
        for values, value in ((cells, terrain), (costs, 1), (marks, 0), (surface, 0)):
            if values:  # most maps have only their cells
                row = bytes([value]) * box.width
                for first in box.row_starts(grid.width):
                    values[first : first + box.width] = row
    ice = grid.ice and frozenset(at for at in grid.ice if not any(box.holds(*grid.position(at)) for box, _ in edits))
    return replace(grid, cells=bytes(cells), costs=bytes(costs), marks=bytes(marks), surface=bytes(surface), ice=ice)


def _boxes(grid: Grid, places: Iterable[PointOrRectangle]) -> list[Box]:
    try:
        numbers = [tuple(place) for place in places]
    except TypeError:
        raise MapError(f"{places!r} is not a list of points (x, y) or rectangles (x0, y0, x1, y1)") from None
    corners = ((place[:2], place[2:] or place[:2]) for place in numbers)
    return [grid.around(grid.cell(corner, "edit") for corner in pair) for pair in corners]  # type: ignore[arg-type]


def _refuse_contradictions(grid: Grid, edits: list[tuple[Box, int]]) -> None:
    """Refuse two edits of one size that give a cell different terrains, since neither is the smaller."""
    for _, same_size in groupby(edits, lambda edit: edit[0].width * edit[0].height):
        terrains: dict[int, int] = {}
        alike = list(same_size)
        if len({terrain for _, terrain in alike}) == 1:
            continue
        for box, terrain in alike:
            for cell in grid.cells_in(box):
                if terrains.setdefault(cell, terrain) != terrain:
                    x, y = grid.point(cell)
                    raise MapError(f"two edits of the same size disagree about ({x},{y}); keep one")


def frozen(grid: Grid, ice_walls: Iterable[IceWall], server: str | None) -> Grid:
    """The map with gaps where the Ice Walls stand."""
    ice = {point for ice_wall in ice_walls for point in under_ice_wall(grid, ice_wall, server)}
    return painted(grid, {GAP: ice}).altered(ice=grid.ice | ice) if ice else grid


def under_ice_wall(grid: Grid, ice_wall: IceWall, server: str | None = None) -> list[Point]:
    """The floor that an Ice Wall covers, as the servers' `skill_unitsetting` places it.

    A cell is left out if a wall hides it: on Hercules from the middle, and on rAthena from the caster. Where only the
    facing is known, the middle stands in for the caster. `server` defaults to the map's own, or else to rAthena.
    """
    if server not in (None, "rathena", "hercules"):
        raise MapError(f"the server must be 'rathena' or 'hercules', not {server!r}")
    is_hercules = (server or (grid.own_rules and grid.own_rules.base)) == "hercules"
    match ice_wall:
        case (x, y, str(facing)) if facing.upper() in COMPASS:
            viewpoint = x, y
        case (x, y, caster_x, caster_y):
            grid.cell((caster_x, caster_y), "caster")
            facing = facing_towards(grid, (caster_x, caster_y), (x, y), is_hercules)
            viewpoint = (x, y) if is_hercules else (caster_x, caster_y)
        case _:
            forms = f"(x, y, one of {', '.join(COMPASS)}) or (x, y, the caster's x, the caster's y)"
            raise MapError(f"{ice_wall!r} is not an Ice Wall; list each as {forms}")
    if grid.cells[grid.cell((x, y), "Ice Wall")] == WALL and is_hercules:
        raise MapError(f"the Ice Wall's middle ({x},{y}) is on a wall, where Hercules does not cast it; move it")
    ahead_x, ahead_y = grid.beside((0, 0), facing.upper())
    line = ((x + step * ahead_y, y - step * ahead_x) for step in range(-_ICE_WALL_ARM, _ICE_WALL_ARM + 1))
    return [
        point
        for point in filter(grid.with_edge_walled().is_floor, line)
        if all(grid.cells[cell] != WALL for cell in _cells_between(grid, point, viewpoint))
        # rAthena places nothing on a game map's bottom row or left column.
        and (is_hercules or not grid.has_dead_edge or 0 not in point)
    ]


def _cells_between(grid: Grid, one: Point, other: Point) -> Iterator[int]:
    """The game's line of fire without its ends. It is drawn from its western end, and rounded towards the south."""
    (column, row), (last_column, last_row) = sorted((grid.position(one), grid.position(other)))
    across, up = last_column - column, row - last_row
    length = max(across, abs(up))
    return ((row - step * up // length) * grid.width + column + step * across // length for step in range(1, length))


def facing_towards(grid: Grid, caster: Point, target: Point, is_hercules: bool = False) -> str:
    """The direction of a cast, by the server's `map_calc_dir`. A cast on oneself faces east."""
    (column, row), (to_column, to_row) = grid.position(caster), grid.position(target)
    across, down = to_column - column, to_row - row
    wide, high = abs(across), abs(down)
    if is_hercules:
        is_upright = high > 2 * wide
        # Towards the south-west, the server's test has its margin of one cell on the other side.
        is_level = wide >= 2 * high if across < 0 < down else wide > 2 * high + 1
    elif across >= 0:
        is_upright, is_level = high > 3 * wide, wide >= 3 * high
    else:
        is_upright, is_level = high >= 3 * wide, wide > 3 * high
    if is_level or not high:
        return "E" if across >= 0 else "W"
    step = 0 if is_upright else across // wide, down // high
    return next(way for way in COMPASS if COMPASS[way] == step)
