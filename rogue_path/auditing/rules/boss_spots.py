"""A boss that can move can be hit from where it cannot strike back.

Players kill it at no risk, or make it teleport. This counts the cells on which that is so, wherever the boss can walk
from its spawn. `--range` is how far the player hits. Most such places are part of the map's design, so it is a note.

Faulty:
    cave,3,3,1,1⇥boss_monster⇥Ogre⇥1002,1,0,0
Fixed:
    keep,3,3,1,1⇥boss_monster⇥Ogre⇥1002,1,0,0
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from rogue_path.analysis.spots import spots
from rogue_path.analysis.survey import Metric, Surveyor, worst_places
from rogue_path.auditing import highlights
from rogue_path.auditing.check import Check
from rogue_path.auditing.findings import Detail, Finding, Severity
from rogue_path.auditing.highlights import Look
from rogue_path.grid import Box, Point
from rogue_path.pathfinding import terrain
from rogue_path.server.maps import ServerMap
from rogue_path.server.mobs.mob import Mob, Outcome
from rogue_path.server.running import Server
from rogue_path.server.statements import Spawn
from rogue_path.wording import counted, phrase


@dataclass(frozen=True)
class Boss(Detail):
    monster: Mob
    cells: int
    """On how many cells the boss can be hit without striking back."""
    worst: list[tuple[Point, int]]
    """Up to ten of those cells in separate places, each with the number of cells that it can be hit from."""
    attacker: Point
    """One cell from which to hit the boss when it stands on the worst."""

    @property
    def teleport_cells(self) -> int:
        """On how many of the `cells` the boss teleports, which is all or none."""
        return self.cells if self.monster.outcome is Outcome.TELEPORTS else 0

    @property
    def weight(self) -> int:
        return self.cells

    def record(self) -> Mapping[str, object]:
        return {
            "monster": self.monster.name,
            "monster_id": self.monster.id,
            "outcome": self.monster.outcome.value,
            "count": self.cells,
            "teleport_cells": self.teleport_cells,
            "worst": [{"at": at, "count": count} for at, count in self.worst],
            "attacker": self.attacker,
        }


class BossSpots(Check):
    title = phrase("boss spots")
    is_known_by_its_cell = False  # the worst cell depends on the range and the rules

    def on_map(self, server: Server, map: ServerMap) -> Iterator[Finding]:
        self._map, self._rules = map, self.settings.rules_on(map.grid)
        self._counts_by_range: dict[int, NDArray[np.int32]] = {}
        for spawn in map.scripts.spawns:
            if spawn.is_boss and (mob := server.mobs.find(spawn.monster)) and mob.can_move:
                counts = self._counts_where_it_comes(spawn, mob, server.narrows_spawn_areas)
                if counts.any():
                    yield self._finding(spawn, mob, counts)

    def _finding(self, spawn: Spawn, mob: Mob, counts: NDArray[np.int32]) -> Finding:
        grid, cells = self._map.grid, int(np.count_nonzero(counts))
        worst = [(grid.point(cell), int(counts[cell])) for cell in worst_places(grid, counts.copy(), grid)]
        at, most = worst[0]
        attacker = self._spots(at, mob)[0]
        if mob.teleports_on(grid):
            words = counted(
                "{subject} cannot strike back from {count} cell, and teleports",
                "{subject} cannot strike back from {count} cells, and teleports",
                cells,
            )
        else:
            mob = replace(mob, outcome=Outcome.DEFENCELESS)
            words = counted(
                "{subject} cannot strike back from {count} cell, and is defenceless",
                "{subject} cannot strike back from {count} cells, and is defenceless",
                cells,
            )
        words += counted(
            "; the worst is {place}, which can be hit from {count} cell such as {attacker}",
            "; the worst is {place}, which can be hit from {count} cells such as {attacker}",
            most,
            attacker=attacker,
        )
        return self.at_cell(
            Severity.NOTE,
            spawn.place,
            mob.name,
            self._map,
            at,
            words,
            remedy=phrase("If that is not meant, keep the boss from those cells, or give it a longer range."),
            highlights=(
                highlights.point(Look.MONSTER, phrase("monster"), at),
                highlights.point(Look.PLAYER, phrase("attacker"), attacker),
            ),
            detail=Boss(mob, cells, worst, attacker),
        )

    def _counts_where_it_comes(self, spawn: Spawn, mob: Mob, is_narrowed: bool) -> NDArray[np.int32]:
        map = self._map
        area = map.spawn_area(spawn, is_narrowed)
        if map.has_floor(area):
            return self._spot_counts(mob, area)
        if is_narrowed:  # such a server then puts it anywhere
            return self._spot_counts(mob, map.grid.box)
        if area.width * area.height != 1:  # it never spawns
            return self._spot_counts(mob)
        # It is put in the wall, and can step off to a straight neighbour.
        counts = self._spot_counts(mob, map.box_round(spawn.at, (1, 0)), map.box_round(spawn.at, (0, 1)))
        counts[map.grid.cell(spawn.at)] = len(self._spots(spawn.at, mob))
        return counts

    def _spots(self, at: Point, mob: Mob) -> list[Point]:
        return spots(self._map.grid, at, self._rules, attack_range=self.settings.attack_range, mob=mob).cells

    def _spot_counts(self, mob: Mob, *areas: Box) -> NDArray[np.int32]:
        """0 where it cannot come to from the areas. The bosses of one range share what has been counted."""
        cells = self._cells_reached_from(areas)
        counts = self._counts_by_range.setdefault(mob.attack_range, np.full(len(cells), -1, np.int32))
        if (uncounted := cells & (counts < 0)).any():
            attack_range, jobs = self.settings.attack_range, self.settings.jobs
            surveyor = Surveyor(
                self._rules, Metric.SPOTS, attack_range=attack_range, monster_range=mob.attack_range, jobs=jobs
            )
            np.maximum(counts, surveyor.count(self._map.grid, uncounted), out=counts)
        return np.where(cells, counts, 0)

    def _cells_reached_from(self, areas: tuple[Box, ...]) -> NDArray[np.bool_]:
        regions = terrain.regions(self._map.grid, self._rules)
        labels = np.asarray(regions.labels)
        is_touched = np.zeros(regions.total + 1, bool)
        for area in areas:
            is_touched[labels.reshape(-1, self._map.grid.width)[area.top : area.bottom, area.left : area.right]] = True
        is_touched[0] = False
        return is_touched.take(labels)
