"""One map of a running server, with all that its scripts put there."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from rogue_path.grid import FLOOR, MAX_SIDE, Box, Grid, Point
from rogue_path.pathfinding import terrain
from rogue_path.pathfinding.boxes import MapBoxes
from rogue_path.server.code.commands import Command, Corners
from rogue_path.server.statements import ANYWHERE, Arrival, Npc, OffMap, Spawn, Warp

Scalar = TypeVar("Scalar", bound=np.generic)

SIGHT = 14
"""A player sees this far on each axis."""


@dataclass
class MapScripts:
    """What a server's scripts put on one map. Each list is in the order of loading."""

    warps: list[Warp] = field(default_factory=list)
    npcs: list[Npc] = field(default_factory=list)
    spawns: list[Spawn] = field(default_factory=list)
    arrivals: list[Arrival] = field(default_factory=list)
    commands: list[Command] = field(default_factory=list)
    """The commands whose place is known, and is on this map."""
    portals: list[tuple[Command, Point]] = field(default_factory=list)
    """The `warpportal` commands of its NPCs, each with the cell that it opens on."""
    off_map: list[OffMap] = field(default_factory=list)

    @property
    def openings(self) -> list[Corners]:
        """The boxes that the commands may make floor."""
        setting = [command for command in self.commands if command.name == "setcell"]
        return [command.corners for command in setting if command.corners and command.makes_walkable]


class ServerMap(MapBoxes):
    """A server's map with its scripts. Its islands are known by their numbers."""

    def __init__(self, name: str, grid: Grid, scripts: MapScripts) -> None:
        super().__init__(grid)
        self.name, self.grid, self.scripts = name, grid, scripts

    @property
    def standing(self) -> list[Warp | Npc]:
        return [*self.scripts.warps, *self.scripts.npcs]

    def spawn_area(self, spawn: Spawn, is_narrowed: bool) -> Box:
        """The box in which a spawn first looks for floor. `is_narrowed` is the server's `narrows_spawn_areas`."""
        if spawn.at == ANYWHERE:
            return self.grid.box
        across, down = (_radius(centre, span, is_narrowed) for centre, span in zip(spawn.at, spawn.spans, strict=True))
        return self.box_round(spawn.at, (across, down))

    def floor_beside(self, at: Point) -> list[Point]:
        """The floor straight beside a point. A player in a wall needs some, since a diagonal step needs it too."""
        return [beside for way in "NESW" if self.is_floor(beside := self.grid.beside(at, way))]

    def warp_fired_at(self, at: Point) -> Warp | None:
        """The first loaded warp whose trigger covers a point, whether it is on or off. Triggers lie only on floor."""
        cell = self.floor_cell_at(at) if self.scripts.warps else None
        number = cell is not None and self._triggers[cell]
        return self.scripts.warps[number - 1] if number else None

    def is_opened_by_a_script(self, box: Box) -> bool:
        return bool(self._openings and inside(self.opened, box).any())

    def islands_reached_by(self, arrival: Arrival) -> set[int]:
        if arrival.is_fixed and (island := self.island_at(arrival.at)):
            return {island}
        if arrival.at == ANYWHERE or not self.grid.is_on_map(arrival.at):
            return set(range(1, terrain.regions(self.grid).total + 1))
        if not arrival.is_fixed:
            return self.islands_in(self.box_between(arrival.corners))
        return set(map(self.island_at, self.floor_beside(arrival.at)))

    def islands_that_use(self, used: Warp | Npc) -> set[int]:
        """The islands from which a player can touch a warp or an NPC, or click an NPC. A click goes through walls."""
        touching = self.islands_in(self.box_round(used.at, used.spans)) if used.spans else set()
        if isinstance(used, Npc) and used.takes_clicks:
            return touching | self.islands_in(self.box_round(used.at, (SIGHT, SIGHT)))
        return touching

    def islands_beside(self, corners: Corners) -> set[int]:
        return self.islands_in(self.grid.widen(self.box_between(corners), 1))

    def island_of(self, npc: Npc) -> int:
        """The island that an NPC stands on. For one in a wall it is the nearest in sight, or 0 if there is none."""
        if island := self.island_at(npc.at):
            return island
        if len(in_sight := self.islands_in(box := self.box_round(npc.at, (SIGHT, SIGHT)))) < 2:
            return max(in_sight, default=0)
        return self.island_at(self.grid.nearest(npc.at, FLOOR, self.grid.cut(self.grid.cells, box), box))

    def point_on(self, island: int) -> Point:
        return self.grid.point(int(np.argmax(np.asarray(terrain.regions(self.grid).labels) == island)))

    def size_of(self, islands: set[int]) -> int:
        return sum(terrain.regions(self.grid).sizes[island] for island in islands)

    @cached_property
    def _triggers(self) -> memoryview:
        """A table of each cell's first warp, by its number in `scripts.warps` plus 1. It is 0 outside all triggers."""
        numbers = np.zeros((self.grid.height, self.grid.width), np.min_scalar_type(len(self.scripts.warps)))
        for number, warp in reversed(list(enumerate(self.scripts.warps, 1))):
            inside(numbers, self.box_round(warp.at, warp.spans))[:] = number
        return numbers.ravel().data

    @cached_property
    def _openings(self) -> list[Box]:
        return list(map(self.box_between, self.scripts.openings))

    @cached_property
    def opened(self) -> NDArray[np.bool_]:
        """By row and column, the cells that a script may make floor."""
        opened = np.zeros((self.grid.height, self.grid.width), np.bool_)
        for box in self._openings:
            inside(opened, box)[:] = True
        return opened


def _radius(centre: int, span: int, is_narrowed: bool) -> int:
    if span < 0:
        return MAX_SIDE
    if not is_narrowed:
        return span
    return MAX_SIDE if span == centre == 0 else max(span - 1, 0)


def inside(values: NDArray[Scalar], box: Box) -> NDArray[Scalar]:
    return values[box.top : box.bottom, box.left : box.right]
