"""The least cost to the nearest of some goals, and the first step there: the checked calls round `Spread`.

They take the rules' steps and costs, and none of their limits. A `blocked` cell is wall for the one call.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable
from typing import Any, TypeVar

from rogue_path.grid import Grid
from rogue_path.pathfinding._compiled.spread import Spread
from rogue_path.pathfinding.crowd import CrowdedGround
from rogue_path.pathfinding.plan import Plan
from rogue_path.pathfinding.pool import KEPT_CELLS, Loan, take
from rogue_path.pathfinding.terrain import terrain_of
from rogue_path.rules import Rules

Answer = TypeVar("Answer")

# These belong to no grid, so a game that edits its map, to open a door, need not pay for new buffers.
_idle_spreads: list[Spread] = []


def least_costs(grid: Grid, rules: Rules, goals: array[int], blocked: array[int] | None = None) -> memoryview:
    """The least cost from each cell to a goal, or -1 where none can be walked to."""
    least = array("q", [-1]) * len(grid.cells)
    _spread(grid, rules, blocked, Spread.fill_least, goals, least)
    return memoryview(least)


def next_cells(
    grid: Grid, rules: Rules, starts: array[int], goals: array[int], blocked: array[int] | None = None
) -> array[int]:
    """For each start, the next cell of a cheapest route to a goal; or the start, if it is one or leads to none."""
    cells: array[int] = _spread(grid, rules, blocked, Spread.next_cells, starts, goals)
    return cells


def _spread(
    grid: Grid, rules: Rules, blocked: array[int] | None, job: Callable[..., Answer], *arguments: Any
) -> Answer:
    spread = take(_idle_spreads)
    if spread is None or spread.room < len(grid.cells):
        spread = Spread(len(grid.cells))
    settings = Plan.of(grid, rules).settings
    if blocked:
        with Loan(CrowdedGround, grid, rules.cut_corners) as crowded:
            crowded.block(blocked)
            spread.use(settings, crowded.ground)
            answer = job(spread, *arguments)
    else:
        spread.use(settings, terrain_of(grid).ground(rules.cut_corners))
        answer = job(spread, *arguments)
    if spread.room <= KEPT_CELLS:
        _idle_spreads.append(spread)
    return answer
