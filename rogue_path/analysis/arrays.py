"""For game loops: questions whose answers are arrays."""

from __future__ import annotations

from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rogue_path.errors import MapError
from rogue_path.grid import FLOOR, Grid, Point
from rogue_path.pathfinding.costs import least_costs
from rogue_path.pathfinding.search import lent_searcher
from rogue_path.pathfinding.searcher import FIGURES_PER_CLICK, VERDICTS
from rogue_path.pathfinding.verdict import Verdict
from rogue_path.rules import RulesLike, in_force


class ManyResults(NamedTuple):
    """Arrays with an entry for each click. `steps`, `length` and `cost` are -1 where the search did not arrive."""

    walks: NDArray[np.bool_]
    nodes: NDArray[np.int64]
    steps: NDArray[np.int64]
    length: NDArray[np.float64]
    cost: NDArray[np.int64]


def search_many(grid: Grid, starts: ArrayLike, goals: ArrayLike, rules: RulesLike | None = None) -> ManyResults:
    """What `search` would say for each start and its goal. Both are arrays of points, of the shape (n, 2).

    >>> grid = rogue_path.parse("...#.")
    >>> rogue_path.search_many(grid, [(0, 0), (0, 0)], [(2, 0), (4, 0)]).steps
    array([ 2, -1])
    """
    grid, rules = in_force(grid, rules)
    start_cells = _cells_of(grid, starts, "start", on_floor=True)
    goal_cells = _cells_of(grid, goals, "goal", on_floor=False)
    if len(start_cells) != len(goal_cells):
        raise MapError(f"there are {len(start_cells)} starts and {len(goal_cells)} goals; give a goal for each start")
    with lent_searcher(grid, rules) as searcher:
        figures, _ = searcher.run_many(start_cells, goal_cells, keeps_routes=False)
    by_click = np.array(figures, np.int64).reshape(-1, FIGURES_PER_CLICK)
    verdicts, nodes, straight, diagonal, cost = by_click.T.copy()
    arrived = cost >= 0
    steps = np.where(arrived, straight + diagonal, -1)
    length = np.where(arrived, straight + sqrt(2) * diagonal, -1)
    return ManyResults(verdicts == VERDICTS.index(Verdict.REACHABLE), nodes, steps, length, cost)


def distances(grid: Grid, goals: Iterable[Point] | ArrayLike, rules: RulesLike | None = None) -> NDArray[np.int64]:
    """The least cost from each cell to the nearest goal, or -1 where there is none, indexed [y, x].

    It takes the rules' steps and costs, and none of their limits.

    >>> rogue_path.distances(rogue_path.parse("...#."), [(0, 0)], "astar")
    array([[ 0, 10, 20, -1, -1]])
    """
    grid, rules = in_force(grid, rules)
    cells = _cells_of(grid, goals, "goal", on_floor=True)
    return grid.by_coordinates(np.frombuffer(least_costs(grid, rules, cells), np.int64))


def _cells_of(grid: Grid, given: Iterable[Point] | ArrayLike, role: str, on_floor: bool) -> list[int]:
    points = _as_points(given, role)
    columns, rows = grid.positions(points)
    on_map = (columns >= 0) & (columns < grid.width) & (rows >= 0) & (rows < grid.height)
    cells = np.where(on_map, rows * grid.width + columns, 0)
    is_good = on_map & (np.frombuffer(grid.cells, np.uint8)[cells] == FLOOR) if on_floor else on_map
    if not is_good.all():
        number = int(is_good.argmin())
        grid.floor_cell(tuple(points[number]), f"{role} at index {number}")  # raises, with the reason
    listed: list[int] = cells.tolist()
    return listed


def _as_points(given: Iterable[Point] | ArrayLike, role: str) -> NDArray[np.int64]:
    problem = f"the {role}s must be a list or an array of points, each two whole numbers, as in [(3, 4)]"
    try:
        points = np.asarray(given if hasattr(given, "__array__") else list(given))  # type: ignore[arg-type]
    except (TypeError, ValueError):
        raise MapError(problem) from None
    if points.shape in ((0,), (0, 2)):
        return np.zeros((0, 2), np.int64)
    if points.ndim != 2 or points.shape[1] != 2 or points.dtype.kind not in "iu":
        raise MapError(problem)
    return points.astype(np.int64)
