"""The fewest clicks from a start: to a goal, or to every cell."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rogue_path.errors import require_whole
from rogue_path.grid import FLOOR, MAX_SIDE, Grid, Point
from rogue_path.pathfinding import terrain
from rogue_path.pathfinding.costs import least_costs
from rogue_path.pathfinding.rings import RingSweeper
from rogue_path.pathfinding.searcher import Searcher
from rogue_path.pathfinding.verdict import Verdict
from rogue_path.rules import Rules, RulesLike, in_force

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Progress = Callable[[int, int], object]
"""Called with the cells reached so far, and those that any route leads to."""


@dataclass(frozen=True)
class Route:
    """True if the goal is reached. Otherwise `clicks`, `waypoints`, `steps` and `path` are None."""

    grid: Grid = field(repr=False)
    rules: Rules = field(repr=False)
    start: Point
    goal: Point
    within: int
    verdict: str
    """The value of a `Verdict`: reachable, no_route or goal_blocked."""
    waypoints: list[Point] | None = None
    """The cells to click, in order."""
    cells: Sequence[int] | None = field(default=None, repr=False)
    """The path as cell numbers."""

    def __bool__(self) -> bool:
        return self.verdict == Verdict.REACHABLE

    @property
    def clicks(self) -> int | None:
        return None if self.waypoints is None else len(self.waypoints)

    @property
    def steps(self) -> int | None:
        return None if self.cells is None else len(self.cells) - 1

    @property
    def path(self) -> list[Point] | None:
        """Every point walked over, both ends included."""
        return None if self.cells is None else self.grid.points(self.cells)


def route(
    grid: Grid,
    start: Point | None = None,
    goal: Point | None = None,
    rules: RulesLike | None = None,
    *,
    within: int = 0,
    progress: Progress | None = None,
) -> Route:
    """The fewest clicks, each of which the rules accept, to the goal or to a cell `within` a square round it.

    >>> short = rogue_path.Rules(max_distance=3)
    >>> rogue_path.route(rogue_path.parse("S.....G"), rules=short).waypoints
    [(3, 0), (6, 0)]
    """
    grid, rules = in_force(grid, rules)
    origin, target = grid.floor_cell(grid.choose_start(start), "start"), grid.cell(grid.choose_goal(goal), "goal")
    within = require_whole("within", within, 0)
    query = grid, rules, grid.point(origin), grid.point(target), within
    near_goal = grid.around([target], min(within, MAX_SIDE))
    if FLOOR not in grid.cut(grid.cells, near_goal):
        return Route(*query, Verdict.GOAL_BLOCKED.value)
    labels, sizes, _ = terrain.regions(grid, rules)
    if not any(labels[cell] == labels[origin] for cell in grid.cells_in(near_goal)):
        return Route(*query, Verdict.NO_ROUTE.value)
    rings: list[Sequence[int]] = []
    for ring in RingSweeper(grid, rules).rings(origin):
        arrivals = [cell for cell in ring if near_goal.holds(cell % grid.width, cell // grid.width)]
        if arrivals:
            end = min(arrivals, key=lambda cell: (_squared_distance(grid, cell, target), cell))
            clicked, cells = _walk_back(grid, rules, rings, end)
            return Route(*query, Verdict.REACHABLE.value, grid.points(clicked), cells)
        rings.append(ring)
        if progress:
            progress(sum(map(len, rings)), sizes[labels[origin]])
    return Route(*query, Verdict.NO_ROUTE.value)


def _squared_distance(grid: Grid, one: int, other: int) -> int:
    return (one % grid.width - other % grid.width) ** 2 + (one // grid.width - other // grid.width) ** 2


def _walk_back(grid: Grid, rules: Rules, rings: list[Sequence[int]], end: int) -> tuple[list[int], Sequence[int]]:
    """The cells to click, and those walked over. Of the cells that a click could come from, take one on a short way."""
    searcher = Searcher(grid, rules)
    from_start = least_costs(grid, rules, rings[0]) if len(rings) > 1 else None
    clicked, legs = [], []
    at = end
    for ring in reversed(rings):
        nearby = grid.around([at], searcher.plan.radius)
        candidates = [cell for cell in ring if nearby.holds(cell % grid.width, cell // grid.width)]
        if from_start:
            candidates.sort(key=lambda cell: (from_start[cell] + _open_floor_cost(searcher, cell, at), cell))
        before = next(cell for cell in candidates if searcher.walks(cell, at))
        clicked.append(at)
        legs.append(searcher.route()[-1])
        at = before
    cells = array("i", [at])
    for leg in reversed(legs):
        cells.extend(leg[1:])
    return clicked[::-1], cells


def _open_floor_cost(searcher: Searcher, one: int, other: int) -> int:
    straight, diagonal = searcher.plan.step_costs
    width = searcher.plan.width
    short, long = sorted((abs(one % width - other % width), abs(one // width - other // width)))
    return short * min(diagonal, 2 * straight) + (long - short) * straight


def clicks(
    grid: Grid, start: Point | None = None, rules: RulesLike | None = None, *, progress: Progress | None = None
) -> NDArray[np.int32]:
    """The fewest clicks to each cell, or -1 where none lead, indexed [y, x] like `Grid.to_array`.

    >>> rogue_path.clicks(rogue_path.parse("S...#."), rules=rogue_path.Rules(max_distance=2)).tolist()
    [[0, 1, 1, 2, -1, -1]]
    """
    import numpy as np

    grid, rules = in_force(grid, rules)
    origin = grid.floor_cell(grid.choose_start(start), "start")
    labels, sizes, _ = terrain.regions(grid, rules)
    counts, reached = np.full(len(grid.cells), -1, np.int32), 0
    for number, ring in enumerate(RingSweeper(grid, rules).rings(origin)):
        counts[np.asarray(ring)] = number
        reached += len(ring)
        if progress:
            progress(reached, sizes[labels[origin]])
    return grid.by_coordinates(counts)
