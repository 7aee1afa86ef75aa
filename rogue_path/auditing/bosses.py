"""Bosses that can be hit from where they cannot strike back."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from rogue_path.analysis.spots import spots
from rogue_path.analysis.survey import Metric, Surveyor, worst_places
from rogue_path.auditing.findings import BossSpots, Finding, FindingKind, Phrase, written
from rogue_path.auditing.floor import box_round, has_floor
from rogue_path.auditing.spawns import spawn_area
from rogue_path.grid import Box, Grid
from rogue_path.pathfinding import terrain
from rogue_path.rules import Rules
from rogue_path.server.mobs.mob import Mob, Outcome
from rogue_path.server.statements import Spawn


class BossCheck:
    """For one map, so that its bosses of one range share a survey."""

    def __init__(self, grid: Grid, rules: Rules, attack_range: int, jobs: int | None) -> None:
        self._grid, self._rules, self._attack_range, self._jobs = grid, rules, attack_range, jobs
        self._counts_by_range: dict[int, NDArray[np.int32]] = {}

    def check(self, spawn: Spawn, mob: Mob, is_narrowed: bool) -> Iterator[Finding]:
        """`is_narrowed` is as for `spawn_area`."""
        grid = self._grid
        counts = self._counts_where_it_comes(spawn, mob, is_narrowed)
        if not (cells := int(np.count_nonzero(counts))):
            return
        if spawn.map in mob.no_teleport_maps:
            mob = replace(mob, outcome=Outcome.DEFENCELESS)
        worst = [(grid.point(cell), int(counts[cell])) for cell in worst_places(grid, counts.copy(), grid)]
        at, most = worst[0]
        attacker = spots(grid, at, self._rules, attack_range=self._attack_range, mob=mob).cells[0]
        problem = Phrase.BOSS_TELEPORTS if mob.outcome is Outcome.TELEPORTS else Phrase.BOSS_IS_DEFENCELESS
        yield Finding(
            FindingKind.BOSS_SPOTS,
            *spawn.place,
            problem,
            subject=mob.name,
            map=spawn.map,
            at=at,
            boss=BossSpots(mob, cells, worst, attacker),
            details={"count": cells, "spots": most, "attacker": written(attacker)},
        )

    def _counts_where_it_comes(self, spawn: Spawn, mob: Mob, is_narrowed: bool) -> NDArray[np.int32]:
        grid = self._grid
        area = spawn_area(grid, spawn, is_narrowed)
        if has_floor(grid, area):
            return self._spot_counts(mob.attack_range, self._regions_touched(area))
        if is_narrowed:  # such a server then puts it anywhere
            return self._spot_counts(mob.attack_range, self._regions_touched(grid.box))
        if area.width * area.height != 1:  # it never spawns
            return np.zeros(len(grid.cells), np.int32)
        # It is put in the wall, and can step off to a straight neighbour.
        across, down = box_round(grid, spawn.at, 1, 0), box_round(grid, spawn.at, 0, 1)
        counts = self._spot_counts(mob.attack_range, self._regions_touched(across) | self._regions_touched(down))
        counts[grid.cell(spawn.at)] = spots(grid, spawn.at, self._rules, attack_range=self._attack_range, mob=mob).count
        return counts

    def _regions_touched(self, area: Box) -> NDArray[np.bool_]:
        """For each cell, whether a monster that starts in the area can come to it."""
        regions = terrain.regions(self._grid, self._rules)
        labels = np.asarray(regions.labels)
        is_touched = np.zeros(regions.total + 1, bool)
        is_touched[labels.reshape(-1, self._grid.width)[area.top : area.bottom, area.left : area.right]] = True
        is_touched[0] = False
        return is_touched.take(labels)

    def _spot_counts(self, monster_range: int, cells: NDArray[np.bool_]) -> NDArray[np.int32]:
        """0 outside `cells`. Only those that no earlier boss of this range can come to are counted."""
        counts = self._counts_by_range.setdefault(monster_range, np.full(len(cells), -1, np.int32))
        if (uncounted := cells & (counts < 0)).any():
            surveyor = Surveyor(
                self._rules, Metric.SPOTS, attack_range=self._attack_range, monster_range=monster_range, jobs=self._jobs
            )
            np.maximum(counts, surveyor.count(self._grid, uncounted), out=counts)
        return np.where(cells, counts, 0)
