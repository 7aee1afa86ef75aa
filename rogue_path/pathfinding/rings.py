"""The cells that one click reaches, then those that two do, and so on; and a quick route that bounds how many."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from rogue_path.grid import Grid
from rogue_path.pathfinding._compiled.buffers import zeros
from rogue_path.pathfinding._compiled.masks import Table
from rogue_path.pathfinding.flooding import StepsTo
from rogue_path.pathfinding.plan import NO_LIMIT
from rogue_path.pathfinding.searcher import Searcher
from rogue_path.pathfinding.sweep_plan import SweepPlan
from rogue_path.pathfinding.sweeper import Sweeper
from rogue_path.rules import Rules

# Starts in one batch do not see what the others have claimed, so a larger batch asks for more goals twice.
WINDOW_CELLS_PER_BATCH = 60_000


class RingSweeper(Sweeper):
    """Sweeps towards some target cells, and asks only for cells that are still unreached and near enough.

    No click gains more than `SweepPlan.most_flood_steps` on a flood from the targets. So a cell that the flood covers
    late lies on no route of few clicks.
    """

    def __init__(self, grid: Grid, rules: Rules, targets: Sequence[int], diagonals: bool = False) -> None:
        """With `diagonals`, the flood takes diagonal steps even if the rules do not call for them."""
        plan = SweepPlan.of(grid, rules)
        batch = max(WINDOW_CELLS_PER_BATCH // plan.cells_in(plan.layout(plan.radius)), 1)
        super().__init__(grid, rules, batch=batch)
        self.flood = StepsTo(grid, targets, rules.cut_corners, diagonals or plan.floods_diagonally)
        self._bounds = [self.flood]
        """The floods that rule cells out."""
        self._searcher = Searcher(grid, rules)
        self._claimed = array("i", [0]) * (batch * self.cells_used)
        self._wanted = Table(zeros("Q", len(self.terrain.floor_bits)), plan.height)
        self._unclickable: list[int] = []
        self._still_wanted: dict[StepsTo, int] = {}
        """For each flood that has ruled cells out, how many of its first cells are left."""

    def walk(self, start: int, goal: int) -> Sequence[int] | None:
        """The cells that a click walks over, or None if it is refused."""
        return self._searcher.route()[-1] if self._searcher.walks(start, goal) else None

    def rings(self, start: int, most_clicks: int = NO_LIMIT) -> Iterator["array[int]"]:
        """The cells that take 0 clicks from a start that leads to a target, then those that take 1, and so on.

        With `most_clicks`, cells may be left out if they lie on no route of the fewest clicks, or of at most so many.
        """
        leads_away = self.flood.is_target(start)
        ring, cells_left = array("i", [start]), 1 + self._want_all_but(start)
        while ring:
            yield ring
            cells_left -= len(ring)
            most_clicks -= 1
            for flood in self._bounds:
                self._want_only_within(most_clicks * self.plan.most_flood_steps, flood)
            next_ring = self._next_ring(ring, cells_left)
            # The foremost go first, and claim what those behind them would search for in vain.
            ring = array("i", sorted(next_ring, key=self.flood.covered_at.__getitem__, reverse=leads_away))

    def _next_ring(self, ring: "array[int]", cells_left: int) -> "array[int]":
        next_ring = array("i")
        for first in range(0, len(ring), self.batch):
            if len(next_ring) >= cells_left:
                break
            next_ring += self._claim_from(ring[first : first + self.batch])
        return next_ring

    def greedy_route(self, start: int, flood: StepsTo) -> list[int] | None:
        """The cells to click, each as far down a flood as one click goes. It is None if that gets stuck."""
        self._want_all_but(start)
        clicked, covered_at = [start], flood.covered_at.__getitem__
        while steps := flood.steps_from(at := clicked[-1]):
            self._want_only_within(steps - 1, flood)
            by_steps = groupby(sorted(self._accepted_from([at]), key=covered_at), covered_at)
            best_first = (cell for _, equals in by_steps for cell in sorted(equals, key=partial(self._detour, at)))
            if (cell := next((cell for cell in best_first if self.walk(at, cell)), None)) is None:
                return None
            clicked.append(cell)
        return clicked[1:]

    def _detour(self, start: int, cell: int) -> tuple[int, int]:
        """Rank a cell by the length of the way through it, and then by its distance from the first target.

        The second keeps diagonal steps, which go farthest, for later clicks.
        """
        target = self.flood.cells[0]
        cost = self._open_floor_cost(start, cell) + self._open_floor_cost(cell, target)
        return cost, squared_distance(self.plan.width, cell, target)

    def _open_floor_cost(self, one: int, other: int) -> int:
        (straight, diagonal), width = self.plan.step_costs, self.plan.width
        short, long = sorted((abs(one % width - other % width), abs(one // width - other // width)))
        return short * min(diagonal, 2 * straight) + (long - short) * straight

    def _want_all_but(self, start: int) -> int:
        """Want every cell that may be clicked, but for the start, and count them."""
        unwanted = {start, *self._unclickable}
        self._wanted.put(self.flood.cells, self.plan.width, True)
        self._wanted.put(array("i", unwanted), self.plan.width, False)
        self._still_wanted.clear()
        return len(self.flood.cells) - sum(self.flood.covered_at[cell] > 0 for cell in unwanted)

    def _want_only_within(self, steps: int, flood: StepsTo) -> None:
        count = bisect_right(flood.cells, steps + 1, key=flood.covered_at.__getitem__)
        self._wanted.put(flood.cells[count : self._still_wanted.get(flood)], self.plan.width, False)
        self._still_wanted[flood] = count

    def _claim_from(self, starts: Sequence[int]) -> "array[int]":
        """Claim the wanted cells that a click from one of the starts leaves the player on."""
        return self._accepted_from(starts)

    def _accepted_from(self, starts: Sequence[int]) -> "array[int]":
        """Claim the wanted cells that the search accepts from one of the starts."""
        self.sweep(starts, self._wanted)
        return self._claim(0, len(starts))

    def _claim(self, first: int, stop: int) -> "array[int]":
        """The wanted cells that the last sweep reached in some of its windows. They are then wanted no more."""
        return self._claimed[: self._windows.claim(self._reached, first, stop, self._wanted, self._claimed)]


def squared_distance(width: int, one: int, other: int) -> int:
    return (one % width - other % width) ** 2 + (one // width - other // width) ** 2
