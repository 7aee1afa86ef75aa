"""The cells that one click reaches, then those that two do, and so on; and a quick route that bounds how many."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import filterfalse, groupby

from rogue_path.grid import FLOOR, Grid
from rogue_path.pathfinding._compiled.buffers import zeros
from rogue_path.pathfinding._compiled.masks import Table
from rogue_path.pathfinding.cheapest import CheapestRoutes, finds_cheapest_routes
from rogue_path.pathfinding.flooding import StepsTo
from rogue_path.pathfinding.obstacles import obstacles_on
from rogue_path.pathfinding.plan import NO_LIMIT
from rogue_path.pathfinding.searcher import Searcher
from rogue_path.pathfinding.sweep_plan import SweepPlan
from rogue_path.pathfinding.sweeper import Sweeper
from rogue_path.rules import Rules

# Starts in one batch do not see what the others have claimed, so a larger batch asks for more goals twice.
WINDOW_CELLS_PER_BATCH = 60_000
# `CheapestRoutes` floods the whole map, which takes as long as one walk for about so many of its cells.
CELLS_FLOODED_PER_WALK = 64


class RingSweeper(Sweeper):
    """Sweeps towards some target cells, and asks only for cells that are still unreached and near enough.

    No click gains more than `SweepPlan.most_flood_steps` on a flood from the targets. So a cell that the flood covers
    late lies on no route of few clicks. On a server's map, a click counts only if `walk` gives its cells.
    """

    def __init__(self, grid: Grid, rules: Rules, targets: Sequence[int]) -> None:
        plan = SweepPlan.of(grid, rules)
        batch = max(WINDOW_CELLS_PER_BATCH // plan.cells_in(plan.layout(plan.radius)), 1)
        super().__init__(grid, rules, batch=batch)
        self._grid, self._obstacles = rules.applied_to(grid), obstacles_on(grid)
        # A diagonal step may pass between two triggers, where no two straight steps can stand for it.
        self._floods_further = bool(self._obstacles) and not (rules.four_way or plan.floods_diagonally)
        self._targets = targets
        self.flood = StepsTo(grid, targets, rules.cut_corners, plan.floods_diagonally or self._floods_further)
        self._searcher = Searcher(grid, rules)
        triggers = list(self._obstacles.triggers) if self._obstacles else []
        self._from_triggers = (
            triggers
            and self.terrain.flood(triggers, rules.cut_corners, plan.floods_diagonally, steps=plan.most_flood_steps)[1]
        )
        """Each cell's steps from a trigger plus 1, or 0 if no click gets there. It is empty without triggers."""
        self._claimed = array("i", [0]) * (batch * self.cells_used)
        self._wanted = Table(zeros("Q", len(self.terrain.floor_bits)), plan.height)
        self._still_wanted: dict[StepsTo, int] = {}
        """For each flood that has ruled cells out, how many of its first cells are left."""

    def walk(self, start: int, goal: int) -> Sequence[int] | None:
        """The cells that a click walks over, or None if it is refused or fires a warp that is not meant."""
        if not self._searcher.walks(start, goal):
            return None
        route = self._searcher.route()[-1]
        if not self._obstacles:
            return route
        if self._obstacles.ignores(start, goal):
            return None
        if (fired := self._obstacles.first_trigger(route)) is None:
            return route
        # The flood bars every trigger but the meant one. A walk into that one ends on its first cell.
        is_meant = self.flood.is_target(goal) and min(map(self.flood.covered_at.__getitem__, route[1:])) > 0
        return route[: route.index(fired, 1) + 1] if is_meant else None

    def rings(self, start: int, most_clicks: int = NO_LIMIT) -> Iterator["array[int]"]:
        """The cells that take 0 clicks from a start that leads to a target, then those that take 1, and so on.

        With `most_clicks`, cells are left out if they lie on no route of the fewest clicks, or of at most so many.
        """
        leads_away, bounds = self.flood.is_target(start), [self.flood]
        if self._floods_further and most_clicks < NO_LIMIT:
            # Triggers only forbid clicks, so the bound of the map without them holds too, and is mostly the tighter.
            bare = self._grid.altered(fixtures=None)
            bounds.append(StepsTo(bare, self._targets, self.plan.rules.cut_corners, diagonals=False))
            if clicked := self.greedy_route(start, bounds[-1]):
                most_clicks = min(most_clicks, len(clicked))
        ring, cells_left = array("i", [start]), 1 + self._want_all_but(start)
        while ring:
            yield ring
            cells_left -= len(ring)
            most_clicks -= 1
            for flood in bounds:
                self._want_only_within(most_clicks * self.plan.most_flood_steps, flood)
            next_ring = self._next_ring(ring, cells_left)
            # The foremost go first, and claim what those behind them would search for in vain.
            ring = array("i", sorted(next_ring, key=self.flood.covered_at.__getitem__, reverse=leads_away))

    def _next_ring(self, ring: "array[int]", cells_left: int) -> "array[int]":
        only_triggers_refuse = self._from_triggers and self.plan.reaches_whole_region
        can_go_backwards = only_triggers_refuse and len(ring) > 1 and finds_cheapest_routes(self.plan)
        next_ring = array("i")
        for first in range(0, len(ring), self.batch):
            if len(next_ring) >= cells_left:
                break
            next_ring += (claimed := self._claim_from(ring[first : first + self.batch]))
            if can_go_backwards and not claimed:
                return next_ring + self._claim_backwards(ring)
        return next_ring

    def _claim_backwards(self, ring: "array[int]") -> "array[int]":
        """Look for a start for each wanted cell. The last few lie behind triggers, where most starts cannot click."""
        assert self._obstacles
        starts, barred = set(ring), [cell for cell in self._obstacles.triggers if self.flood.covered_at[cell] < 0]

        def is_clicked(goal: int) -> bool:
            with_a_clear_route = CheapestRoutes(self._grid, self.plan, goal).onward_from([goal], barred)
            return any(start in starts and self.walk(start, goal) for start in with_a_clear_route)

        # A player who starts in a wall may step off into several regions, and one sweep covers only one.
        labels = self.terrain.regions(self.plan.cuts_between_walls).labels
        one_in_each = {labels[cell]: cell for cell in ring}.values()
        wanted = array("i", [cell for start in one_in_each for cell in self._sweep_from(start)])
        return self._without(wanted, array("i", filterfalse(is_clicked, wanted)))

    def _without(self, claimed: "array[int]", refused: "array[int]") -> "array[int]":
        """Give the cells that stay claimed once the refused ones are wanted again."""
        self._wanted.put(refused, self.plan.width, True)
        return array("i", filterfalse(set(refused).__contains__, claimed)) if refused else claimed

    def greedy_route(self, start: int, flood: StepsTo) -> list[int] | None:
        """The cells to click, each as far down a flood as one click goes. It is None if that gets stuck."""
        self._want_all_but(start)
        clicked, covered_at = [start], flood.covered_at.__getitem__
        while steps := flood.steps_from(at := clicked[-1]):
            self._want_only_within(steps - 1, flood)
            by_steps = groupby(sorted(self._sweep_from(at), key=covered_at), covered_at)
            best_first = (cell for _, equals in by_steps for cell in sorted(equals, key=partial(self._detour, at)))
            if (cell := next((cell for cell in best_first if self.walk(at, cell)), None)) is None:
                return None
            clicked.append(cell)
        return clicked[1:]

    def _detour(self, start: int, cell: int) -> tuple[int, int]:
        """Ranks a cell by the length of the way through it, and then by its distance from the first target.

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
        unwanted = {start}
        if self._obstacles:
            in_the_way = (*self._obstacles.triggers, *self._obstacles.occupants)
            unwanted.update(cell for cell in in_the_way if not self.flood.is_target(cell))
        self._wanted.put(self.flood.cells, self.plan.width, True)
        self._wanted.put(array("i", unwanted), self.plan.width, False)
        self._still_wanted.clear()
        return len(self.flood.cells) - sum(self.flood.covered_at[cell] > 0 for cell in unwanted)

    def _want_only_within(self, steps: int, flood: StepsTo) -> None:
        count = bisect_right(flood.cells, steps + 1, key=flood.covered_at.__getitem__)
        self._wanted.put(flood.cells[count : self._still_wanted.get(flood)], self.plan.width, False)
        self._still_wanted[flood] = count

    def _claim_from(self, starts: "array[int]") -> "array[int]":
        """The wanted cells that a click from one of the starts leaves the player on. They are then wanted no more."""
        self._sweep_for_wanted(starts)
        if not any(map(self._needs_walking, starts)):
            return self._claim(0, len(starts))
        claimed = array("i")
        for window, start in enumerate(starts):
            if (accepted := self._claim(window, window + 1)) and self._needs_walking(start):
                refused = array("i", [cell for cell in self._doubtful(start, accepted) if not self.walk(start, cell)])
                accepted = self._without(accepted, refused)
            claimed += accepted
        return claimed

    def _needs_walking(self, start: int) -> bool:
        """Whether `walk` may refuse a click from this start that the search accepts."""
        return bool(self._from_triggers and (self._from_triggers[start] or self._grid.cells[start] != FLOOR))

    def _doubtful(self, start: int, accepted: Sequence[int]) -> Iterable[int]:
        """Of the cells that the search accepts from a start, at least those that `walk` refuses."""
        grid, obstacles, from_triggers = self._grid, self._obstacles, self._from_triggers
        if grid.cells[start] != FLOOR:
            return accepted
        are_many = len(accepted) * CELLS_FLOODED_PER_WALK > len(grid.cells)
        if obstacles and are_many and finds_cheapest_routes(self.plan):
            behind_triggers = CheapestRoutes(grid, self.plan, start).onward_from(obstacles.triggers.keys() - {start})
            return {*behind_triggers, *obstacles.occupants}.intersection(accepted)
        # The steps to a trigger and on from it must fit in one click.
        farthest = self.plan.most_flood_steps + 2 - from_triggers[start]
        return [cell for cell in accepted if 0 < from_triggers[cell] <= farthest]

    def _sweep_from(self, start: int) -> "array[int]":
        """Claim the wanted cells that the search accepts from a start."""
        self._sweep_for_wanted([start])
        return self._claim(0, 1)

    def _sweep_for_wanted(self, starts: Sequence[int]) -> None:
        self._begin(starts, self._wanted)
        self._settle()

    def _claim(self, first: int, stop: int) -> "array[int]":
        """The wanted cells that the last sweep reached in some of its windows. They are then wanted no more."""
        return self._claimed[: self._windows.claim(self._reached, first, stop, self._wanted, self._claimed)]


class ShortestSweeper(RingSweeper):
    """Counts only the clicks that keep to a shortest walk from one start to the targets, on a server's map."""

    def __init__(self, grid: Grid, rules: Rules, targets: Sequence[int], start: int) -> None:
        import numpy as np  # A route on one map has no use for this class, and starts sooner without numpy.

        super().__init__(grid, rules, targets)
        cells, ahead = np.asarray(self.flood.cells), np.asarray(self.flood.covered_at)
        behind = np.asarray(self.terrain.flood([start], rules.cut_corners, not rules.four_way)[1])
        # The flood from the start ignores triggers, so it may leave a few cells in, but it rules none out wrongly.
        is_astray = ahead[cells] + behind[cells] - 2 > self.flood.steps_from(start)
        self._astray = array("i", cells[is_astray].tobytes())

    def walk(self, start: int, goal: int) -> Sequence[int] | None:
        gain = (self.flood.steps_from(start) or 0) - (self.flood.steps_from(goal) or 0)
        route = super().walk(start, goal) if gain > 0 else None
        return route if route and len(route) - 1 == gain else None

    def _needs_walking(self, start: int) -> bool:
        return True

    def _doubtful(self, start: int, accepted: Sequence[int]) -> Iterable[int]:
        return accepted

    def _want_all_but(self, start: int) -> int:
        at_most = super()._want_all_but(start)
        self._wanted.put(self._astray, self.plan.width, False)
        return at_most


def squared_distance(width: int, one: int, other: int) -> int:
    return (one % width - other % width) ** 2 + (one // width - other // width) ** 2
