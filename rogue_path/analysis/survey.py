"""A count from every floor cell of a map, on all cores."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing
from copy import copy
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from itertools import accumulate
from math import ceil
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from rogue_path.analysis.spots import ATTACK_RANGE, checked_ranges, teleport_walk, walk_and_range
from rogue_path.analysis.workers import checked_jobs, on_threads
from rogue_path.errors import RoguePathError
from rogue_path.grid import FLOOR, MAX_SIDE, Grid, Point
from rogue_path.pathfinding import terrain
from rogue_path.pathfinding.returns import ReturnLedger
from rogue_path.pathfinding.searcher import CheckIn
from rogue_path.pathfinding.sweep_plan import SweepPlan
from rogue_path.pathfinding.sweeper import Sweeper, Swept
from rogue_path.pathfinding.tiler import ReachCounter, Spotter, Tiler, tile_count
from rogue_path.rules import Rules, RulesLike, in_force

if TYPE_CHECKING:
    from rogue_path.server.mobs.mob import Mob


class Metric(StrEnum):
    REACH = "reach"
    ONE_WAY = "one-way"
    SPOTS = "spots"


METRICS = tuple(metric.value for metric in Metric)
WORST_CELLS = 10
# Cells nearer than this to a worse one, along both axes, are the same place. On a small map it is an eighth of the map.
PLACE_SIDE = 12
# A batch of windows this large takes a few milliseconds: long beside a hand-over between threads, and within cache.
WINDOW_CELLS_PER_BATCH = 250_000
# A batch of so many tiles takes about as long.
TILES_PER_BATCH = {Metric.SPOTS: 256, Metric.REACH: 16}

Progress = Callable[[int, int], object]
"""A survey calls such a function with the cells done and the cells in all."""


@dataclass(frozen=True, eq=False)
class Survey:
    grid: Grid = field(repr=False)
    rules: Rules = field(repr=False)
    metric: str
    by_cell: NDArray[np.int32] = field(repr=False)
    cells: int
    total: int
    min: int | None
    max: int | None
    worst: list[tuple[Point, int]]
    """Up to ten separate places with their counts: those that reach least, or have most one-way cells or spots."""
    teleport_cells: int = 0
    """In a survey of spots, on how many cells some hit makes the monster teleport."""
    teleport_total: int = 0
    """How many of the `total` spots make the monster teleport."""
    can_teleport: bool = field(default=False, repr=False)
    """Whether the monster would teleport if it had a spot."""

    @property
    def outcome(self) -> str:
        return "teleports" if self.teleport_cells or (self.can_teleport and not self.total) else "defenceless"

    @property
    def counts(self) -> NDArray[np.int32]:
        """Each cell's count, or -1 off the floor, indexed [y, x] like `Grid.to_array`."""
        return self.grid.by_coordinates(self.by_cell)


def survey(
    grid: Grid,
    metric: str = "reach",
    rules: RulesLike | None = None,
    *,
    jobs: int | None = None,
    attack_range: int = ATTACK_RANGE,
    monster_range: int | None = None,
    mob: Mob | None = None,
    progress: Progress | None = None,
) -> Survey:
    """From every floor cell, count the cells reached, those reached `one-way`, or the `spots` for a monster there.

    `mob` is as for `spots`.
    `progress` is called with the cells done and the cells in all. The result does not depend on `jobs`.

    >>> rogue_path.survey(rogue_path.parse("...#.")).counts.tolist()
    [[3, 3, 3, -1, 1]]
    """
    grid, rules = in_force(grid, rules)
    surveyor = Surveyor(
        rules, metric, attack_range=attack_range, monster_range=monster_range, mob=mob, jobs=jobs, progress=progress
    )
    counts = surveyor.count(grid)
    cells = int(np.count_nonzero(counts >= 0))
    tested = teleport_walk(grid, rules, mob) if surveyor.metric == Metric.SPOTS else None
    above_0 = counts[counts > 0]
    teleporting = above_0 if tested else above_0[:0]
    if tested and tested != surveyor.rules:
        teleports = surveyor.under(tested).count(grid)
        teleporting = teleports[teleports > 0]
    # Read without its sign, the -1 off the floor is the greatest of all.
    least, most = int(counts.view(np.uint32).min()), int(counts.max())
    badness = np.where(counts < 0, 0, most + 1 - counts) if surveyor.metric == Metric.REACH else counts.copy()
    return Survey(
        grid,
        rules,
        surveyor.metric.value,
        counts,
        cells,
        total=int(above_0.sum(dtype=np.int64)),
        min=least if cells else None,
        max=most if cells else None,
        worst=[(grid.point(cell), int(counts[cell])) for cell in worst_places(grid, badness, grid)],
        teleport_cells=len(teleporting),
        teleport_total=int(teleporting.sum(dtype=np.int64)),
        can_teleport=tested is not None,
    )


def places_apart(whole: Grid) -> int:
    """How far apart, along one axis at least, two cells of this map must be to count as separate places."""
    return max(min(PLACE_SIDE, max(whole.width, whole.height) // 8), 2)


def worst_places(grid: Grid, badness: NDArray[np.int32], whole: Grid) -> Iterator[int]:
    """The worst cell; then the worst in another place, and so on. A badness of 0 or less is no fault at all.

    `grid` may be a part of the `whole` map. `badness` is used up: each place is set to 0 once it is given.
    """
    apart = places_apart(whole)
    rows = badness.reshape(grid.height, grid.width)
    for _ in range(WORST_CELLS):
        cell = int(badness.argmax())
        if badness[cell] <= 0:
            return
        yield cell
        left, top, right, bottom = grid.around([cell], apart - 1)
        rows[top:bottom, left:right] = 0


class Surveyor:
    """A survey's options, checked, and the counting itself."""

    def __init__(
        self,
        rules: Rules,
        metric: str,
        *,
        attack_range: int,
        monster_range: int | None,
        jobs: int | None,
        mob: Mob | None = None,
        progress: Progress | None = None,
    ) -> None:
        if metric not in METRICS:
            raise RoguePathError(f"the metric must be one of {', '.join(METRICS)}, not {metric!r}")
        if mob is not None and metric != Metric.SPOTS:
            raise RoguePathError("mob goes with the metric spots")
        self.metric = Metric(metric)
        self.rules, monster_range = walk_and_range(rules, monster_range, mob)
        self.ranges = checked_ranges(attack_range, monster_range)
        self.jobs, self.progress = checked_jobs(jobs), progress

    def under(self, rules: Rules) -> Surveyor:
        other = copy(self)
        other.rules = rules
        return other

    def count(self, grid: Grid, chosen: NDArray[np.bool_] | None = None) -> NDArray[np.int32]:
        """Count from each cell. One that is not floor, or not `chosen`, gets -1."""
        is_start = np.frombuffer(grid.cells, np.uint8) == FLOOR
        if chosen is not None:
            is_start &= chosen
        counts: NDArray[np.int32] = np.subtract(is_start, 1, dtype=np.int32)
        plan = SweepPlan.of(grid, self.rules)
        if self.metric == Metric.SPOTS:
            self._count_tiles(grid, counts, partial(Spotter, grid, self.rules, self.ranges))
        elif plan.reaches_whole_region:
            labels, sizes, _ = terrain.regions(grid, self.rules)
            counts[is_start] = np.asarray(sizes)[np.asarray(labels)[is_start]] if self.metric == Metric.REACH else 0
        elif self.metric == Metric.REACH and plan.stairs_follow_walk(plan.radius):
            self._count_tiles(grid, counts, partial(ReachCounter, grid, self.rules))
        else:
            self._sweep(grid, counts)
        return counts

    def _count_tiles(self, grid: Grid, counts: NDArray[np.int32], make_tiler: Callable[[CheckIn], Tiler[Any]]) -> None:
        tiles = tile_count(grid)
        # Each batch waits for the GIL if another thread holds it, so there is only one unless more are of use.
        batches = self._batches(tiles, TILES_PER_BATCH[self.metric] if self.jobs > 1 or self.progress else tiles)
        starts = int(np.count_nonzero(counts >= 0)) if self.progress else 0
        finished = on_threads(batches, self.jobs, make_tiler, lambda tiler, some: tiler.count(counts.data, some))
        with closing(finished):
            for done in accumulate(finished):
                if self.progress:
                    self.progress(done, starts)

    def _sweep(self, grid: Grid, counts: NDArray[np.int32]) -> None:
        model, starts = Sweeper(grid, self.rules), np.flatnonzero(counts >= 0)
        most = max(min(WINDOW_CELLS_PER_BATCH // model.cells_used, len(starts)), 1)
        batches = self._batches(len(starts), most)
        ledger = ReturnLedger(model) if self.metric == Metric.ONE_WAY else None

        def count_batch(sweeper: Sweeper, some: range) -> Swept:
            cells = starts[some.start : some.stop]
            counts[cells] = sweeper.count_from(cells.tolist())
            return sweeper.swept()

        finished = on_threads(batches, self.jobs, partial(Sweeper, grid, self.rules, MAX_SIDE, most), count_batch)
        with closing(finished):
            for some, swept in zip(batches, finished, strict=True):
                if ledger:
                    ledger.add(swept)
                if self.progress:
                    self.progress(some.stop, len(starts))
        if ledger:
            counts[starts] -= np.asarray(ledger.returns)[starts]

    def _batches(self, tasks: int, most: int) -> list[range]:
        """Batches of at most `most` tasks that give every thread the same share, which matters on a small map."""
        rounds = max(ceil(tasks / (most * self.jobs)), 1)
        size = max(ceil(tasks / (rounds * self.jobs)), 1)
        return [range(first, min(first + size, tasks)) for first in range(0, tasks, size)]
