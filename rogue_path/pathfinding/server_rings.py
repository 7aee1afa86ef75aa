"""Rings of clicks on a server's map, where no click may end on an NPC or fire a warp that is not meant."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse

from rogue_path.grid import FLOOR, Grid
from rogue_path.pathfinding.cheapest import CheapestRoutes, finds_cheapest_routes
from rogue_path.pathfinding.flooding import StepsTo
from rogue_path.pathfinding.obstacles import Obstacles
from rogue_path.pathfinding.plan import NO_LIMIT
from rogue_path.pathfinding.rings import RingSweeper
from rogue_path.rules import Rules

# `CheapestRoutes` floods the whole map, which takes as long as one walk for about so many of its cells.
CELLS_FLOODED_PER_WALK = 64


class ServerRingSweeper(RingSweeper):
    """A click counts only if `walk` gives its cells. A sweep knows no routes, so those near a trigger are walked."""

    def __init__(self, grid: Grid, rules: Rules, targets: Sequence[int]) -> None:
        # A diagonal step may pass between two triggers, where no two straight steps can stand for it.
        super().__init__(grid, rules, targets, diagonals=not rules.four_way)
        self._grid, self._targets, plan = rules.applied_to(grid), targets, self.plan
        self._obstacles = obstacles = grid.derived(Obstacles)
        self._unclickable = list(filterfalse(self.flood.is_target, (*obstacles.triggers, *obstacles.occupants)))
        _, self._from_triggers = self.terrain.flood(
            list(obstacles.triggers), rules.cut_corners, plan.floods_diagonally, steps=plan.most_flood_steps
        )
        """Each cell's steps from a trigger plus 1, or 0 if no click gets there."""

    def walk(self, start: int, goal: int) -> Sequence[int] | None:
        if not (route := super().walk(start, goal)) or self._obstacles.ignores(start, goal):
            return None
        if (fired := self._obstacles.first_trigger(route)) is None:
            return route
        # The flood bars every trigger but the meant one. A walk into that one ends on its first cell.
        is_meant = self.flood.is_target(goal) and min(map(self.flood.covered_at.__getitem__, route[1:])) > 0
        return route[: route.index(fired, 1) + 1] if is_meant else None

    def rings(self, start: int, most_clicks: int = NO_LIMIT) -> Iterator["array[int]"]:
        rules = self.plan.rules
        if most_clicks < NO_LIMIT and not (rules.four_way or self.plan.floods_diagonally):
            # Triggers only forbid clicks, so the bound of the map without them holds too, and is mostly the tighter.
            bare = StepsTo(self._grid.altered(fixtures=None), self._targets, rules.cut_corners, diagonals=False)
            self._bounds = [self.flood, bare]
            if clicked := self.greedy_route(start, bare):
                most_clicks = min(most_clicks, len(clicked))
        return super().rings(start, most_clicks)

    def _next_ring(self, ring: "array[int]", cells_left: int) -> "array[int]":
        if len(ring) == 1 or not (self.plan.reaches_whole_region and finds_cheapest_routes(self.plan)):
            return super()._next_ring(ring, cells_left)
        next_ring = array("i")
        for start in ring:
            if not (claimed := self._claim_from([start])):
                return next_ring + self._claim_backwards(ring)
            next_ring += claimed
        return next_ring

    def _claim_backwards(self, ring: "array[int]") -> "array[int]":
        """Look for a start for each wanted cell. The last few lie behind triggers, where most starts cannot click."""
        starts, barred = set(ring), [cell for cell in self._obstacles.triggers if self.flood.covered_at[cell] < 0]

        def is_clicked(goal: int) -> bool:
            with_a_clear_route = CheapestRoutes(self._grid, self.plan, goal).onward_from([goal], barred)
            return any(start in starts and self.walk(start, goal) for start in with_a_clear_route)

        # A player who starts in a wall may step off into several regions, and one sweep covers only one.
        labels = self.terrain.regions(self.plan.cuts_between_walls).labels
        one_in_each = {labels[cell]: cell for cell in ring}.values()
        wanted = array("i", [cell for start in one_in_each for cell in self._accepted_from([start])])
        return self._without(wanted, array("i", filterfalse(is_clicked, wanted)))

    def _without(self, claimed: "array[int]", refused: "array[int]") -> "array[int]":
        """Give the cells that stay claimed once the refused ones are wanted again."""
        self._wanted.put(refused, self.plan.width, True)
        return array("i", filterfalse(set(refused).__contains__, claimed)) if refused else claimed

    def _claim_from(self, starts: Sequence[int]) -> "array[int]":
        if not any(map(self._needs_walking, starts)):
            return self._accepted_from(starts)
        self.sweep(starts, self._wanted)
        claimed = array("i")
        for window, start in enumerate(starts):
            if (accepted := self._claim(window, window + 1)) and self._needs_walking(start):
                refused = array("i", [cell for cell in self._doubtful(start, accepted) if not self.walk(start, cell)])
                accepted = self._without(accepted, refused)
            claimed += accepted
        return claimed

    def _needs_walking(self, start: int) -> bool:
        """Whether `walk` may refuse a click from this start that the search accepts."""
        is_off_the_floor = self._grid.cells[start] != FLOOR  # so no flood covers it
        return bool(self._from_triggers[start] or (is_off_the_floor and self._obstacles.triggers))

    def _doubtful(self, start: int, accepted: Sequence[int]) -> Iterable[int]:
        """Of the cells that the search accepts from a start, at least those that `walk` refuses."""
        grid, obstacles, from_triggers = self._grid, self._obstacles, self._from_triggers
        if grid.cells[start] != FLOOR:
            return accepted
        are_many = len(accepted) * CELLS_FLOODED_PER_WALK > len(grid.cells)
        if are_many and finds_cheapest_routes(self.plan):
            behind_triggers = CheapestRoutes(grid, self.plan, start).onward_from(obstacles.triggers.keys() - {start})
            return {*behind_triggers, *obstacles.occupants}.intersection(accepted)
        # The steps to a trigger and on from it must fit in one click.
        farthest = self.plan.most_flood_steps + 2 - from_triggers[start]
        return [cell for cell in accepted if 0 < from_triggers[cell] <= farthest]


class ShortestSweeper(ServerRingSweeper):
    """Counts only the clicks that keep to a shortest walk from one start to the targets."""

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
