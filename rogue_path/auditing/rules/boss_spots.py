"""A boss can be hit from where it cannot strike back.

Players kill it at no risk, or make it teleport. This counts the cells on which that is so: those that the boss can walk
to, or for one that cannot move, those that it spawns on. `--range` is how far the player hits. Most such places are
part of the map's design, so it is a note.

Faulty:
    cave,3,3,1,1⇥boss_monster⇥Ogre⇥1002,1,0,0
Fixed:
    keep,3,3,1,1⇥boss_monster⇥Ogre⇥1002,1,0,0
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from rogue_path.analysis.spots import spots, teleport_walk, walk_and_range
from rogue_path.analysis.survey import Metric, Surveyor, worst_places
from rogue_path.auditing import highlights
from rogue_path.auditing.check import Check, Depends
from rogue_path.auditing.findings import Detail, Finding, Severity
from rogue_path.auditing.highlights import Look
from rogue_path.formats.athena.faults import Place
from rogue_path.grid import Box, Point
from rogue_path.pathfinding import terrain
from rogue_path.pathfinding.boxes import labels_in
from rogue_path.rules import Rules
from rogue_path.server.maps import MapScripts, ServerMap
from rogue_path.server.mobs.database import why_monsters_are_unread
from rogue_path.server.mobs.mob import Mob, Outcome
from rogue_path.server.running import Server
from rogue_path.server.statements import Spawn
from rogue_path.wording import Phrase, counted, phrase


@dataclass(frozen=True)
class Boss(Detail):
    monster: Mob
    cells: int
    """On how many cells the boss can be hit without striking back."""
    worst: list[tuple[Point, int]]
    """Up to ten of those cells in separate places, each with the number of cells that it can be hit from."""
    attacker: Point
    """A cell from which a player can hit the boss while it stands on the first cell of `worst`."""
    teleport_cells: int
    """On how many of the `cells` some hit makes the boss teleport."""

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
    depends_on = Depends.ON_NO_CODE
    is_slow = True
    is_known_by_its_cell = False  # The worst cell depends on the range and the rules.

    def obstacle(self, server: Server | None) -> str | None:
        return why_monsters_are_unread(server.checkout) if server else super().obstacle(server)

    def searches(self, server: Server, scripts: MapScripts, is_asked_about: Callable[[Place], bool]) -> bool:
        bosses = (spawn for spawn in scripts.spawns if spawn.is_boss and is_asked_about(spawn.place))
        return any(server.mobs.find(spawn.monster) for spawn in bosses)

    def on_map(self, server: Server, map: ServerMap) -> Iterator[Finding]:
        self._map, self._rules = map, self.settings.rules_on(map.grid)
        self._counted: dict[tuple[Rules, int], NDArray[np.int32]] = {}
        for spawn in map.scripts.spawns:
            if spawn.is_boss and (mob := server.mobs.find(spawn.monster)):
                cells = self._cells_where_it_comes(spawn, mob, server.narrows_spawn_areas)
                counts = self._spot_counts(mob, walk_and_range(self._rules, None, mob)[0], cells)
                if counts.any():
                    yield self._finding(spawn, mob, counts)

    def _finding(self, spawn: Spawn, mob: Mob, counts: NDArray[np.int32]) -> Finding:
        grid, cells = self._map.grid, int(np.count_nonzero(counts))
        worst = [(grid.point(cell), int(counts[cell])) for cell in worst_places(grid, counts.copy(), grid)]
        at, most = worst[0]
        attacker = spots(grid, at, self._rules, attack_range=self.settings.attack_range, mob=mob).cells[0]
        tested = teleport_walk(grid, self._rules, mob)
        teleport_cells = int(np.count_nonzero(self._spot_counts(mob, tested, counts > 0))) if tested else 0
        mob = mob if teleport_cells else replace(mob, outcome=Outcome.DEFENCELESS)
        words = _outcome_in_words(cells, teleport_cells)
        words += counted(
            "; the worst is {place}, which can be hit from {count} cell such as {attacker}",
            "; the worst is {place}, which can be hit from {count} cells such as {attacker}",
            most,
            attacker=attacker,
        )
        return self.at_cell(
            Severity.NOTE,
            spawn._replace(name=mob.name),
            self._map,
            at,
            words,
            remedy=phrase("If that is not meant, keep the boss from those cells, or give it a longer range."),
            highlights=(
                highlights.point(Look.MONSTER, phrase("monster"), at),
                highlights.point(Look.PLAYER, phrase("attacker"), attacker),
            ),
            detail=Boss(mob, cells, worst, attacker, teleport_cells),
        )

    def _cells_where_it_comes(self, spawn: Spawn, mob: Mob, is_narrowed: bool) -> NDArray[np.bool_]:
        map, grid = self._map, self._map.grid
        area = map.spawn_area(spawn, is_narrowed)
        if is_narrowed and not map.has_floor(area):  # Such a server then puts the boss anywhere.
            area = grid.box
        if map.has_floor(area):
            return self._cells_reached_from(area) if mob.can_move else self._floor_in(area)
        if area.width * area.height != 1:  # The boss never spawns.
            return self._floor_in(area)
        # The boss is put in the wall, and can step off only to a straight neighbour.
        steps = [map.box_round(spawn.at, spans) for spans in ((1, 0), (0, 1)) if mob.can_move]
        cells = self._cells_reached_from(*steps)
        cells[grid.cell(spawn.at)] = True
        return cells

    def _spot_counts(self, mob: Mob, walk: Rules, cells: NDArray[np.bool_]) -> NDArray[np.int32]:
        """The spots of each of the cells, and 0 elsewhere. Bosses that walk and strike alike share what is counted."""
        grid, ranges = self._map.grid, {"attack_range": self.settings.attack_range, "monster_range": mob.attack_range}
        counts = self._counted.setdefault((walk, mob.attack_range), np.full(len(cells), -1, np.int32))
        if (uncounted := cells & (counts < 0)).any():
            surveyor = Surveyor(walk, Metric.SPOTS, jobs=self.settings.jobs, mob=None, progress=None, **ranges)
            np.maximum(counts, surveyor.count(grid, uncounted), out=counts)
            for cell in np.flatnonzero(cells & (counts < 0)).tolist():  # A survey passes over a boss in a wall.
                counts[cell] = spots(grid, grid.point(cell), walk, attacker=None, mob=None, **ranges).count
        return np.where(cells, counts, 0)

    def _floor_in(self, area: Box) -> NDArray[np.bool_]:
        cells = np.zeros(len(self._map.grid.cells), bool)
        cells[np.asarray(terrain.floor_in(self._map.grid, area), np.intp)] = True
        return cells

    def _cells_reached_from(self, *areas: Box) -> NDArray[np.bool_]:
        regions = terrain.regions(self._map.grid, self._rules)
        is_touched = np.zeros(regions.total + 1, bool)
        for area in areas:
            is_touched[list(labels_in(regions.labels, self._map.grid.width, area))] = True
        return is_touched.take(np.asarray(regions.labels))


def _outcome_in_words(cells: int, teleport_cells: int) -> Phrase:
    if not teleport_cells:
        return counted(
            "{subject} cannot strike back from {count} cell, and is defenceless",
            "{subject} cannot strike back from {count} cells, and is defenceless",
            cells,
        )
    words = counted(
        "{subject} cannot strike back from {count} cell, and teleports",
        "{subject} cannot strike back from {count} cells, and teleports",
        cells,
    )
    return words if teleport_cells == cells else words + phrase(" from {some} of them", some=teleport_cells)
