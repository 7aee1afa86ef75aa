"""For game loops: questions whose answers are arrays."""

from __future__ import annotations

from array import array
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rogue_path.errors import MapError
from rogue_path.grid import Grid
from rogue_path.pathfinding.costs import least_costs, next_cells
from rogue_path.pathfinding.points import Points, cells_of, point_array
from rogue_path.pathfinding.pool import Loan
from rogue_path.pathfinding.searcher import FIGURES_PER_CLICK, VERDICTS, Searcher
from rogue_path.pathfinding.verdict import Verdict
from rogue_path.rules import RulesLike, in_force


class ManyResults(NamedTuple):
    """Arrays with an entry for each click. `steps`, `length` and `cost` are -1 where the search did not arrive."""

    walks: NDArray[np.bool_]
    nodes: NDArray[np.int64]
    steps: NDArray[np.int64]
    length: NDArray[np.float64]
    cost: NDArray[np.int64]


def search_many(grid: Grid, starts: Points, goals: Points, rules: RulesLike | None = None) -> ManyResults:
    """What `search` would say for each start and its goal. Both are arrays of points, of the shape (n, 2).

    >>> grid = rogue_path.parse("...#.")
    >>> rogue_path.search_many(grid, [(0, 0), (0, 0)], [(2, 0), (4, 0)]).steps.tolist()
    [2, -1]
    """
    grid, rules = in_force(grid, rules)
    start_cells = _start_cells(grid, starts)
    goal_cells = cells_of(grid, goals, "goal", on_floor=False, takes_mask=False)
    if len(start_cells) != len(goal_cells):
        raise MapError(f"there are {len(start_cells)} starts and {len(goal_cells)} goals; give a goal for each start")
    with Loan(Searcher, grid, rules) as searcher:
        figures, _ = searcher.run_many(start_cells, goal_cells, keeps_routes=False)
    by_click = np.array(figures, np.int64).reshape(-1, FIGURES_PER_CLICK)
    verdicts, nodes, straight, diagonal, cost = by_click.T.copy()
    arrived = cost >= 0
    steps = np.where(arrived, straight + diagonal, -1)
    length = np.where(arrived, straight + sqrt(2) * diagonal, -1)
    return ManyResults(verdicts == VERDICTS.index(Verdict.REACHABLE), nodes, steps, length, cost)


def distances(
    grid: Grid, goals: Points, rules: RulesLike | None = None, *, blocked: Points | None = None
) -> NDArray[np.int64]:
    """The least cost from each cell to the nearest goal, or -1 where there is none, indexed [y, x].

    It takes the rules' steps and costs, and none of their limits. The cells in `blocked` are wall for this one call.
    Both `goals` and `blocked` are points, or a boolean mask indexed [y, x], of which only the floor counts.

    >>> rogue_path.distances(rogue_path.parse("...#."), [(0, 0)], "astar").tolist()
    [[0, 10, 20, -1, -1]]
    """
    grid, rules = in_force(grid, rules)
    least = least_costs(grid, rules, cells_of(grid, goals, "goal", on_floor=True), _blocked_cells(grid, blocked))
    return grid.by_coordinates(np.frombuffer(least, np.int64))


def next_steps(
    grid: Grid, starts: Points, goals: Points, rules: RulesLike | None = None, *, blocked: Points | None = None
) -> NDArray[np.int64]:
    """Give each start's next point on a cheapest route to its nearest goal, in an array of the shape (n, 2).

    A start that is a goal, or has no route to one, stays where it is. Of equal steps, the first in the rules' `order`
    is taken. The other arguments are as for `distances`, and a start may step off a `blocked` cell.

    >>> rogue_path.next_steps(rogue_path.parse("...#."), [(2, 0), (4, 0)], [(0, 0)], "astar").tolist()
    [[1, 0], [4, 0]]
    """
    grid, rules = in_force(grid, rules)
    start_cells, goal_cells = _start_cells(grid, starts), cells_of(grid, goals, "goal", on_floor=True)
    return point_array(grid, next_cells(grid, rules, start_cells, goal_cells, _blocked_cells(grid, blocked)))


def _start_cells(grid: Grid, starts: Points) -> array[int]:
    cells = cells_of(grid, starts, "start", on_floor=not grid.ice, takes_mask=False)
    if grid.ice:  # a start may then be off the floor, if it is in the ice
        for point in grid.points(cells):
            grid.start_cell(point)
    return cells


def _blocked_cells(grid: Grid, blocked: Points | None) -> array[int] | None:
    return None if blocked is None else cells_of(grid, blocked, "blocked cell", on_floor=False)
