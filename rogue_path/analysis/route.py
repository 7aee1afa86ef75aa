"""The fewest clicks from a start: to a goal, or to every cell."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rogue_path.errors import require_whole
from rogue_path.grid import FLOOR, MAX_SIDE, Box, Grid, Point
from rogue_path.pathfinding.plan import NO_LIMIT
from rogue_path.pathfinding.rings import RingSweeper, squared_distance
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
    sweeper = RingSweeper(grid, rules, near_goal)
    if sweeper.steps_from(origin) < 0:
        return Route(*query, Verdict.NO_ROUTE.value)
    searcher = Searcher(grid, rules)
    clicked = sweeper.greedy_route(origin)
    # Only fewer clicks are better, unless as many can end nearer to the goal.
    most_clicks = NO_LIMIT if clicked is None else len(clicked) - (clicked[-1:] == [target])
    rings: list[Sequence[int]] = []
    for ring in sweeper.rings(origin, most_clicks):
        if arrivals := _inside(grid, ring, near_goal):
            end = min(arrivals, key=lambda cell: (squared_distance(grid.width, cell, target), cell))
            clicked = _walk_back(grid, searcher, rings, end)
            break
        rings.append(ring)
        if progress:
            progress(sum(map(len, rings)), len(sweeper.flooded))
    if clicked is None:
        return Route(*query, Verdict.NO_ROUTE.value)
    return Route(*query, Verdict.REACHABLE.value, grid.points(clicked), _walked_cells(searcher, origin, clicked))


def _inside(grid: Grid, cells: Sequence[int], box: Box) -> list[int]:
    width, (left, top, right, bottom) = grid.width, box
    first, stop = top * width, bottom * width
    return [cell for cell in cells if first <= cell < stop and left <= cell % width < right]


def _walk_back(grid: Grid, searcher: Searcher, rings: list[Sequence[int]], end: int) -> list[int]:
    """The cells to click. Of those that a click could come from, the nearest is taken, which keeps the way short."""
    clicked = [end]
    for ring in reversed(rings):
        at = clicked[-1]
        candidates = _inside(grid, ring, grid.around([at], searcher.plan.radius))
        candidates.sort(key=lambda cell: (squared_distance(grid.width, cell, at), cell))
        clicked.append(next(cell for cell in candidates if searcher.walks(cell, at)))
    return clicked[-2::-1]


def _walked_cells(searcher: Searcher, start: int, clicked: list[int]) -> Sequence[int]:
    cells = array("i", [start])
    for cell in clicked:
        searcher.run(cells[-1], cell)
        cells.extend(searcher.route()[-1][1:])
    return cells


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
    sweeper = RingSweeper(grid, rules, grid.around([origin], 0))
    counts, reached = np.full(len(grid.cells), -1, np.int32), 0
    for number, ring in enumerate(sweeper.rings(origin)):
        counts[np.asarray(ring)] = number
        reached += len(ring)
        if progress:
            progress(reached, len(sweeper.flooded))
    return grid.by_coordinates(counts)
