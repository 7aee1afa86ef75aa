"""The least cost from every cell to the nearest of some goals."""

from array import array
from collections.abc import Sequence

from rogue_path.grid import Grid
from rogue_path.pathfinding.pool import Pool
from rogue_path.pathfinding.searcher import Searcher
from rogue_path.rules import Algorithm, Rules, Ties


class _CostsPool(Pool[Searcher]):
    pass


def least_costs(grid: Grid, rules: Rules, goals: Sequence[int]) -> memoryview:
    """For each cell, by the rules' steps and costs and without their limits; -1 where no goal can be walked to."""
    algorithm = Algorithm.BFS if rules.algorithm == Algorithm.BFS else Algorithm.DIJKSTRA
    least = memoryview(array("q", [-1]) * len(grid.cells))

    def make_searcher() -> Searcher:
        return Searcher(grid, rules.without_limits().changed(algorithm=algorithm, ties=Ties.FIRST, revisit="open"))

    with grid.derived(_CostsPool).lend(rules, make_searcher) as searcher:
        searcher.least_costs(goals, least)
    return least
