"""What can be seen over floor and gaps: along the game's line of fire, or in a roguelike's field of view."""

from dataclasses import dataclass, field

from rogue_path.analysis.spots import ATTACK_RANGE, MONSTER_RANGE, checked_ranges
from rogue_path.area import Area
from rogue_path.errors import require_whole
from rogue_path.grid import MAX_SIDE, WALL, Grid, Point, require_grid
from rogue_path.pathfinding.pool import Loan
from rogue_path.pathfinding.sight import Sight, cast_shadows
from rogue_path.pathfinding.tiler import Spotter
from rogue_path.rules import Rules, RulesLike, in_force

NO_OWN_RANGE = -1
BEYOND_ANY_MAP = 2 * MAX_SIDE


@dataclass(frozen=True)
class InSight(Area):
    """The floor within range and line of sight, the start included."""

    rules: Rules = field(repr=False)
    start: Point
    attack_range: int


@dataclass(frozen=True)
class FieldOfView(Area):
    """The cells that are seen from a start, with the walls and the start itself."""

    start: Point
    radius: int | None


def can_see(grid: Grid, a: Point, b: Point) -> bool:
    """Whether no wall lies on the straight line between two points. Neither end is tested.

    >>> grid = rogue_path.parse(".~.#.")
    >>> rogue_path.can_see(grid, (0, 0), (2, 0)), rogue_path.can_see(grid, (0, 0), (4, 0))
    (True, False)
    """
    require_grid(grid)
    return grid.derived(Sight).can_see(grid.cell(a), grid.cell(b))


def in_sight(
    grid: Grid, start: Point | None = None, rules: RulesLike | None = None, *, attack_range: int = ATTACK_RANGE
) -> InSight:
    """The floor that an attack from `start` can hit. The rules give the shape of its range.

    >>> rogue_path.in_sight(rogue_path.parse("S~.#.")).cells
    [(0, 0), (2, 0)]
    """
    grid, rules = in_force(grid, rules)
    cell = grid.start_cell(start)
    ranges = checked_ranges(attack_range, MONSTER_RANGE)._replace(monster=NO_OWN_RANGE)
    with Loan(Spotter, grid, rules, ranges) as spotter:
        return InSight(grid, *spotter.in_sight(cell), rules, grid.point(cell), ranges.attack)


def field_of_view(grid: Grid, start: Point | None = None, radius: int | None = None) -> FieldOfView:
    """What is seen from `start` by symmetric shadowcasting, walls included. Gaps do not block the view.

    A `radius` keeps the cells with dx² + dy² ≤ radius². Of two cells that are not wall, each sees the other or neither.

    >>> rogue_path.field_of_view(rogue_path.parse("S~.#.")).cells
    [(0, 0), (1, 0), (2, 0), (3, 0)]
    """
    require_grid(grid)
    start = grid.choose_start(start)
    viewer = grid.cell(start, "start")
    if grid.cells[viewer] == WALL:
        grid.floor_cell(start, "start")  # raises, with the reason
    radius = None if radius is None else require_whole("radius", radius, 0)
    window, seen = cast_shadows(grid, viewer, BEYOND_ANY_MAP if radius is None else min(radius, BEYOND_ANY_MAP))
    return FieldOfView(grid, window, seen, grid.point(viewer), radius)
