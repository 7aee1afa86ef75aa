"""The cells that one click reaches, then those that two do, and so on; and a quick route that bounds how many."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator
from functools import partial

from rogue_path.grid import FLOOR, Box, Grid
from rogue_path.pathfinding._compiled.buffers import zeros
from rogue_path.pathfinding._compiled.masks import Table
from rogue_path.pathfinding.plan import NO_LIMIT, make_plan
from rogue_path.pathfinding.sweeper import Sweeper
from rogue_path.rules import Rules

# Starts in one batch do not see what the others have claimed, so a larger one asks for more goals twice.
WINDOW_CELLS_PER_BATCH = 60_000


class RingSweeper(Sweeper):
    """Sweeps towards the floor of a `target`, and asks only for cells that are still unreached and near enough.

    No click gains more than `Plan.most_flood_steps` on a flood from the target. So a cell that the flood covers late
    lies on no route of few clicks.
    """

    def __init__(self, grid: Grid, rules: Rules, target: Box) -> None:
        plan = make_plan(rules.applied_to(grid), rules)
        batch = max(WINDOW_CELLS_PER_BATCH // plan.cells_in(plan.layout(plan.radius)), 1)
        super().__init__(grid, rules, batch=batch)
        seeds = [cell for cell in target.cells(grid.width) if self._terrain.cells[cell] == FLOOR]
        self.flooded, self._covered_at = self._terrain.flood(seeds, rules.cut_corners, plan.floods_diagonally)
        """The cells from which a route leads to the target, the nearest first."""
        self._claimed = zeros("i", batch * self.cells_used)
        self._wanted = Table(zeros("Q", len(self._terrain.floor_bits)), plan.height)
        self._wanted_count = 0

    def steps_from(self, cell: int) -> int:
        """The flood's steps between a cell and the target, or -1."""
        self._terrain.require_cell(cell)
        return self._covered_at[cell] - 1

    def rings(self, start: int, most_clicks: int = NO_LIMIT) -> Iterator["array[int]"]:
        """The cells that take 0 clicks from a flooded cell, then those that take 1, and so on.

        Left out are cells that cannot lie on a route to the target of at most so many clicks.
        """
        self._want_all_but(start)
        ring, cells_left = array("i", [start]), len(self.flooded)
        leads_away = not self.steps_from(start)
        while ring:
            yield ring
            cells_left -= len(ring)
            most_clicks -= 1
            self._want_only_within(most_clicks * self.plan.most_flood_steps)
            next_ring = array("i")
            for first in range(0, len(ring), self.batch):
                if len(next_ring) >= cells_left:
                    break
                next_ring += self._claim_from(ring[first : first + self.batch])
            # The foremost go first, and claim what those behind them would search for in vain.
            ring = array("i", sorted(next_ring, key=self._covered_at.__getitem__, reverse=leads_away))

    def greedy_route(self, start: int) -> list[int] | None:
        """The cells to click from a flooded cell, each as near the target as one click goes. None if stuck."""
        self._want_all_but(start)
        clicked = [start]
        while steps := self.steps_from(at := clicked[-1]):
            self._want_only_within(steps - 1)
            if not (reached := self._claim_from(array("i", [at]))):
                return None
            least = min(map(self._covered_at.__getitem__, reached))
            nearest = [cell for cell in reached if self._covered_at[cell] == least]
            clicked.append(min(nearest, key=partial(self._detour, at)))
        return clicked[1:]

    def _detour(self, start: int, cell: int) -> tuple[int, int]:
        """Least for a cell on a short way. Of those, the nearest to the target leaves diagonals, which go farthest."""
        target = self.flooded[0]
        cost = self._open_floor_cost(start, cell) + self._open_floor_cost(cell, target)
        return cost, squared_distance(self.plan.width, cell, target)

    def _open_floor_cost(self, one: int, other: int) -> int:
        (straight, diagonal), width = self.plan.step_costs, self.plan.width
        short, long = sorted((abs(one % width - other % width), abs(one // width - other // width)))
        return short * min(diagonal, 2 * straight) + (long - short) * straight

    def _want_all_but(self, start: int) -> None:
        if self.steps_from(start) < 0:
            raise ValueError("no route leads from the start to the target")
        self._wanted.put(self.flooded, self.plan.width, True)
        self._wanted.put(array("i", [start]), self.plan.width, False)
        self._wanted_count = len(self.flooded)

    def _want_only_within(self, steps: int) -> None:
        count = bisect_right(self.flooded, steps + 1, key=self._covered_at.__getitem__)
        self._wanted.put(self.flooded[count : self._wanted_count], self.plan.width, False)
        self._wanted_count = count

    def _claim_from(self, starts: "array[int]") -> "array[int]":
        """The wanted cells that some starts reach, which are then wanted no more."""
        self._begin(starts, self._wanted)
        self._settle()
        return array("i", self._claimed[: self._windows.claim(self._reached, self._wanted, self._claimed)].tobytes())


def squared_distance(width: int, one: int, other: int) -> int:
    return (one % width - other % width) ** 2 + (one // width - other // width) ** 2
