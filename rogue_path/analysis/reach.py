"""Where one click can go from a start."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from math import isqrt

from rogue_path.area import Area
from rogue_path.grid import Grid, Point
from rogue_path.pathfinding.pool import Loan
from rogue_path.pathfinding.search import obstacles_on, search
from rogue_path.pathfinding.sweeper import Sweeper
from rogue_path.rules import Rules, RulesLike, in_force


@dataclass(frozen=True)
class Reach(Area):
    """The cells that one click reaches, the start included."""

    rules: Rules = field(repr=False)
    start: Point

    def nearest(self, point: Point) -> Point | None:
        """The nearest reached point. Of equals it is the one fewest steps away, then the northmost and westmost."""
        first = super().nearest(point)
        if first is None:
            return None
        equals = list(self._at_distance(point, (first[0] - point[0]) ** 2 + (first[1] - point[1]) ** 2))
        if len(equals) == 1:
            return first
        return min(equals, key=lambda goal: search(self.grid, self.start, goal, self.rules).steps or 0)

    def _at_distance(self, point: Point, squared_distance: int) -> Iterator[Point]:
        """The reached points at exactly this squared distance from a point, row by row from the north-west."""
        for _, y in self.grid.points(self.window.row_starts(self.grid.width)):
            rest = squared_distance - (y - point[1]) ** 2
            if rest >= 0 and (across := isqrt(rest)) ** 2 == rest:
                yield from ((x, y) for x in sorted({point[0] - across, point[0] + across}) if (x, y) in self)


def reach(grid: Grid, start: Point | None = None, rules: RulesLike | None = None) -> Reach:
    """Every cell for which `search` from `start` says reachable. The start defaults to the map's marker.

    >>> found = rogue_path.reach(rogue_path.parse("S.#."))
    >>> found.cells, (3, 0) in found
    ([(0, 0), (1, 0)], False)
    """
    grid, rules = in_force(grid, rules)
    cell = grid.start_cell(start)
    with Loan(Sweeper, grid, rules) as sweeper:
        sweeper.sweep([cell])
        window, flags = sweeper.box, sweeper.reached()
    if obstacles := obstacles_on(grid):  # A server drops some clicks on an NPC next to the start.
        ignored = filter(partial(obstacles.ignores, cell), grid.cells_in(grid.around([cell], 1)))
        flags = Area(grid, window, flags).without(Area.of_points(grid, grid.points(ignored))).flags
    return Reach(grid, window, flags, rules, grid.point(cell))
