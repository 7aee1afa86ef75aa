"""Searching past cells that are wall for one call, such as those on which other monsters stand."""

from collections.abc import Iterable

from rogue_path.errors import MapError
from rogue_path.grid import Grid, Point
from rogue_path.pathfinding._compiled.settings import Ground
from rogue_path.pathfinding._compiled.tables import Crowd
from rogue_path.pathfinding.plan import make_plan
from rogue_path.pathfinding.searcher import Searcher
from rogue_path.pathfinding.terrain import legal_steps
from rogue_path.rules import Algorithm, Rules

MOST_REMEMBERED_POINTS = 1 << 16


class CrowdSearcher(Searcher):
    """It has its own copy of the map, which it changes in place, so a call costs no more on a larger map."""

    def __init__(self, grid: Grid, rules: Rules) -> None:
        if make_plan(grid, rules).jumps:  # the table of jumps is for the map without its crowd
            rules = rules.changed(algorithm=Algorithm.ASTAR)
        super().__init__(grid, rules)
        self._regions_hold = False
        self._cell_at: dict[Point, int] = {}

    def _ground(self) -> Ground:
        shared = super()._ground()
        cells, exits = bytearray(shared.cells), bytearray(shared.exits)
        legal = legal_steps(self.plan.rules.cut_corners)
        self._crowd = Crowd(shared.width, legal, shared.cells, shared.exits, cells, exits)
        return shared._replace(cells=cells, exits=exits)

    def block(self, grid: Grid, points: Iterable[Point], start: int) -> list[Point]:
        """Make these points wall, and no others. The start stays as it is, so that everyone can pass the same list."""
        try:
            listed = list(points)
        except TypeError:
            raise MapError(f"blocked must be a list of points, not {points!r}") from None
        try:
            self._crowd.place(listed, self._cell_at, start)
        except (KeyError, TypeError):
            listed = self._learn(grid, listed)
            self._crowd.place(listed, self._cell_at, start)
        return listed

    def _learn(self, grid: Grid, points: list[Point]) -> list[Point]:
        """Checking a point takes ten times as long as looking it up, and a crowd comes again with few changes."""
        if len(self._cell_at) > MOST_REMEMBERED_POINTS:
            self._cell_at.clear()
        checked = []
        for point in points:
            if type(point) is not tuple or point not in self._cell_at:
                cell = grid.cell(point, "blocked cell")
                point = grid.point(cell)
                self._cell_at[point] = cell
            checked.append(point)
        return checked
