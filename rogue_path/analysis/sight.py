"""What can be seen, and so shot at: along the game's straight line, over floor and gaps."""

from dataclasses import dataclass, field

from rogue_path.analysis.spots import ATTACK_RANGE, MONSTER_RANGE, checked_ranges, lent_spotter
from rogue_path.area import Area
from rogue_path.grid import Grid, Point, require_grid
from rogue_path.pathfinding.sight import Sight
from rogue_path.rules import Rules, RulesLike, in_force

NO_OWN_RANGE = -1


@dataclass(frozen=True)
class InSight(Area):
    """The floor within range and line of sight, the start included."""

    rules: Rules = field(repr=False)
    start: Point
    attack_range: int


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
    cell = grid.floor_cell(grid.choose_start(start), "start")
    ranges = checked_ranges(attack_range, MONSTER_RANGE)._replace(monster=NO_OWN_RANGE)
    with lent_spotter(grid, rules, ranges) as spotter:
        return InSight(grid, *spotter.in_sight(cell), rules, grid.point(cell), ranges.attack)
