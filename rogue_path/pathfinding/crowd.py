"""Searching past cells that are wall for one call, such as those on which other monsters stand."""

from array import array
from collections.abc import Sequence

from rogue_path.grid import Grid
from rogue_path.pathfinding._compiled.settings import Ground
from rogue_path.pathfinding._compiled.tables import Crowd
from rogue_path.pathfinding.plan import Plan
from rogue_path.pathfinding.points import Points, cells_of
from rogue_path.pathfinding.searcher import Searcher
from rogue_path.pathfinding.terrain import legal_steps, terrain_of
from rogue_path.rules import Algorithm, CutCorners, Rules

NO_CELL = -1


class CrowdedGround:
    """A copy of a map's tables that is changed in place, so that blocking cells costs no more on a larger map."""

    def __init__(self, grid: Grid, cut_corners: CutCorners) -> None:
        shared = terrain_of(grid).ground(cut_corners)
        cells, exits = bytearray(shared.cells), bytearray(shared.exits)
        self._crowd = Crowd(shared.width, legal_steps(cut_corners), shared.cells, shared.exits, cells, exits)
        self.ground = Ground(shared.width, cells, exits, shared.costs)
        self.cells_used = len(cells)

    def block(self, cells: "array[int]", spared: int = NO_CELL) -> None:
        """Make these cells wall, and no others. They must come from `cells_of`, which has checked them."""
        self._crowd.place(cells, spared)


class CrowdSearcher(Searcher):
    """A searcher on a `CrowdedGround` of its own."""

    def __init__(self, grid: Grid, rules: Rules) -> None:
        if Plan.of(grid, rules).jumps:  # the table of jumps is for the map without its crowd
            rules = rules.changed(algorithm=Algorithm.ASTAR)
        self._crowded = CrowdedGround(rules.applied_to(grid), rules.cut_corners)
        super().__init__(grid, rules, ground=self._crowded.ground)

    def block_points(self, grid: Grid, points: Points, start: int) -> Sequence[int]:
        """Make these points wall, and give their cells. The start is spared, so everyone can pass the same list."""
        cells = cells_of(grid, points, "blocked cell", on_floor=False)
        self._crowded.block(cells, start)
        return cells
