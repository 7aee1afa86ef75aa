"""Every goal from a start: the checked object that picks the fastest exact way to fill a batch of windows."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from rogue_path.grid import FLOOR, MAX_SIDE, Box, Grid
from rogue_path.pathfinding._compiled.buffers import zeros
from rogue_path.pathfinding._compiled.kernel import Sweep
from rogue_path.pathfinding._compiled.lines import Lines
from rogue_path.pathfinding._compiled.masks import Flood, Table, Windows
from rogue_path.pathfinding._compiled.settings import Layout
from rogue_path.pathfinding._compiled.walks import Walks
from rogue_path.pathfinding.searcher import CheckIn, notice_signals
from rogue_path.pathfinding.sweep_plan import SweepPlan
from rogue_path.pathfinding.terrain import Terrain, terrain_of
from rogue_path.rules import Rules

# Far more changes than a search makes; one that makes more is answered a goal at a time.
JOURNAL_ENTRIES_PER_NODE = 16
# A search also registers cells outside its window, which matters where the window is tiny.
NODES_BEYOND_A_WINDOW = 60


def make_sweep(
    plan: SweepPlan, terrain: Terrain, layout: Layout, masks: Sequence[memoryview], check_in: CheckIn
) -> Sweep:
    """Make the kernel's sweep over three masks: the goals, the goals behind an obstacle, and the cells reached."""
    sweep = Sweep(plan.sweep_settings, terrain.ground(plan.rules.cut_corners, plan.jumps), check_in)
    sweep.use_masks(plan.settings, layout, *masks)
    if plan.shares_work:
        nodes = min(plan.capacity, plan.cells_in(layout) + NODES_BEYOND_A_WINDOW)
        sweep.keep_journal(JOURNAL_ENTRIES_PER_NODE * nodes)
    sweep.use_shortcuts(plan.one_search_serves_all, plan.shares_work)
    return sweep


class Swept(NamedTuple):
    """What a sweep reached, kept apart from the sweeper, which may go on to the next."""

    terrain: Terrain
    layout: Layout
    starts: array[int]
    reached: array[int]


class Sweeper:
    """Sweeps up to `batch` starts at a time, for the goals within `goal_radius` of each. One thread may use it."""

    def __init__(
        self,
        grid: Grid,
        rules: Rules,
        goal_radius: int = MAX_SIDE,
        batch: int = 1,
        check_in: CheckIn = notice_signals,
    ) -> None:
        grid = rules.applied_to(grid)
        self.terrain = terrain_of(grid)
        self.plan = plan = SweepPlan.of(grid, rules)
        self.batch, self._check_in = batch, check_in
        self.layout = plan.layout(min(goal_radius, plan.radius))
        self._windows = Windows(self.layout, grid.width)
        self._lines = Lines(grid.cells, grid.width, rules.east_end_blocks)
        self._floor_table = Table(self.terrain.floor_bits, grid.height)
        self._within_limit = self._windows.shape(plan.outline(plan.limit))
        self._within_blocked_limit = self._windows.shape(plan.outline(plan.blocked_limit))
        self._limit_flood = self._ruling_flood(plan.limit)
        self._blocked_flood = self._ruling_flood(plan.blocked_limit) if plan.blocked_limit < plan.limit else None
        self._starts = array("i")
        self._reached = self._new_mask()
        self._goals = self._new_mask()
        """The goals that are still to be decided."""
        self._blocked = self._new_mask()
        """The goals that lie behind an obstacle."""
        if plan.sure_flood_steps:
            self._sure_flood = self._flood(plan.sure_flood_steps, diagonals=False)
            self._flooded = self._new_mask()
        if plan.follows_direct_walk:
            self._arrives = self._new_mask()
            exits = self.terrain.exits(rules.cut_corners)
            self._walks = Walks(self.layout, grid.width, exits, plan.walk_limits, self._goals, self._arrives)

    def _new_mask(self) -> memoryview:
        return zeros("Q", self.batch * self.layout.size)

    def _flood(self, steps: int, diagonals: bool) -> Flood:
        # A route that goes farther than this cannot come back into the window.
        radius = min((steps + max(self.layout)) // 2, steps)
        return Flood(self._windows, self._floor_table, self.plan.layout(radius), steps, diagonals, self._check_in)

    def _ruling_flood(self, limit: int) -> Flood | None:
        plan = self.plan
        return self._flood(limit, plan.floods_diagonally) if plan.flood_rules_out and limit <= plan.radius else None

    @cached_property
    def _kernel(self) -> Sweep:
        masks = self._goals, self._blocked, self._reached
        return make_sweep(self.plan, self.terrain, self.layout, masks, self._check_in)

    @property
    def cells_used(self) -> int:
        """The most cells of the map that one window holds."""
        return self.plan.cells_in(self.layout)

    def sweep(self, starts: Sequence[int], wanted: Table | None = None) -> None:
        """Find what each start reaches. A start that is not floor is left by the same steps as floor is."""
        self._begin(starts, wanted)
        plan, windows = self.plan, self._windows
        if plan.sure_flood_steps:
            windows.cut(self._flooded, self._goals, self._within_limit)
            self._sure_flood.keep(self._flooded)
            windows.move(self._goals, self._reached, self._flooded, self._within_limit)
        if plan.follows_direct_walk:
            self._walks.follow(self._starts)
            windows.move(self._goals, self._reached, self._arrives, self._within_blocked_limit)
        self._rule_out()
        if plan.follows_direct_walk:  # what is left of the goals is within its limit, by the most direct route
            windows.move(self._goals, self._reached, self._arrives, self._within_limit)
        if plan.needs_no_search and self._starts_are_floor:
            windows.add(self._reached, self._goals)
        else:
            self._kernel.answer(self._starts)

    def candidates(self, start: int) -> Iterator[int]:
        """The cells that are not ruled out without a search."""
        self._begin([start])
        self._rule_out()
        self._windows.add(self._reached, self._goals)
        return self.reached_cells()

    def _begin(self, starts: Sequence[int], wanted: Table | None = None) -> None:
        """Take for goals all the floor within the distance limit, or only the part of it that is `wanted`."""
        if not 0 < len(starts) <= self.batch:
            raise ValueError("a sweep takes at least one start, and at most `batch`")
        self.terrain.require_cell(min(starts))
        self.terrain.require_cell(max(starts))
        self._starts = array("i", starts)
        self._windows.place(self._starts)
        self._windows.fetch(self._goals, wanted or self._floor_table)
        self._windows.cut(self._goals, self._goals, self._within_limit)
        self._windows.clear(self._reached)

    @property
    def _starts_are_floor(self) -> bool:
        """Whether every start is floor, and so lies in a region."""
        return set(map(self.terrain.cells.__getitem__, self._starts)) == {FLOOR}

    def _rule_out(self) -> None:
        plan, windows = self.plan, self._windows
        if plan.finds_every_route and self._starts_are_floor:
            windows.keep_in_region(self._goals, self.terrain.regions(plan.cuts_between_walls).labels)
        if self._limit_flood:
            self._limit_flood.keep(self._goals)
        if plan.blocked_limit < plan.limit:
            self._lines.move_hidden(self.layout, self._starts, self._goals, self._blocked, self._check_in)
            windows.cut(self._blocked, self._blocked, self._within_blocked_limit)
            if self._blocked_flood:
                self._blocked_flood.keep(self._blocked)
            windows.add(self._goals, self._blocked)

    @property
    def box(self) -> Box:
        """The part of the first start's window that is on the map."""
        return self.terrain.window(self._starts[0], self.layout)

    def reached(self) -> bytes:
        """A byte for each cell of `box`, which is 1 if the first start reaches it."""
        row, column = divmod(self._starts[0], self.plan.width)
        box = self.box
        return self._windows.flags(self._reached, column - box.left, row - box.top, box.width, box.height)

    def reached_cells(self) -> Iterator[int]:
        """The numbers of the cells that the first start reaches."""
        return compress(self.box.cells(self.plan.width), self.reached())

    def count_from(self, starts: Sequence[int]) -> memoryview:
        """Count the cells that each start reaches."""
        self.sweep(starts)
        counts = zeros("i", len(starts))
        self._windows.count(self._reached, counts)
        return counts

    def swept(self) -> Swept:
        return Swept(self.terrain, self.layout, self._starts, array("Q", self._reached.tobytes()))
