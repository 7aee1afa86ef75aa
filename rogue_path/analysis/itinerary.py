"""Which warps and NPCs lead across a server's maps with the fewest NPCs, and then the fewest steps."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count, filterfalse
from operator import add
from typing import NamedTuple

from rogue_path.fixtures import Trigger
from rogue_path.grid import Box, Grid
from rogue_path.pathfinding.flooding import StepsTo
from rogue_path.pathfinding.obstacles import Obstacles, box_between, box_round, floor_in
from rogue_path.rules import Rules
from rogue_path.server.maps import SIGHT
from rogue_path.server.statements import Arrival, Npc
from rogue_path.server.travel import Door, Travel

_GRIDS_KEPT = 128


class Stage(NamedTuple):
    """The end of a leg: the cells of one map that it may end on, and the door that the player takes from there."""

    map: str
    grid: Grid
    targets: Sequence[int]
    """The cells to walk to."""
    is_there: Callable[[int], bool]
    """Whether a player who lands on a cell need not walk. That may hold for an NPC's cell, which is no target."""
    door: Door | None = None


class Hop(NamedTuple):
    """A leg before its clicks are known, and the rest of the way."""

    door: Door | None
    """The door that the leg ends at, or None if it ends at the goal."""
    start: int
    is_random: bool
    """Whether the player lands on a random cell, of which `start` is a typical one."""
    following: "Hop | None"


class Effort(NamedTuple):
    """What a way to the goal takes. Efforts compare in the order of these fields."""

    npcs: int = 0
    gambles: int = 0
    """How many landings are on a random cell, or by an NPC in an instance."""
    steps: int = 0
    legs: int = 0


class Itinerary:
    """Dijkstra's search from the goal backwards, over doors. One flood from a door measures every walk to it.

    Doors are taken in the order of their NPCs plus those that any way to their map needs, by the maps' names alone.
    So a map is opened only if it could lie on a route with as few NPCs as the best.
    """

    def __init__(self, travel: Travel, rules: Rules, first_map: str) -> None:
        self._rules, self._first_map = rules, first_map
        self._is_instance_map = travel.server.is_instance_map
        self._grid_of = lru_cache(_GRIDS_KEPT)(
            lambda name: opened.grid if (opened := travel.server.map(name)) else None
        )
        self._doors_to: defaultdict[str, list[tuple[Arrival, Door]]] = defaultdict(list)
        for arrival, door in travel.doors():
            self._doors_to[arrival.map].append((arrival, door))
        self._npcs_to = self._fewest_npcs_by_names()
        self.unwalkable: set[tuple[Door | None, int]] = set()
        """The doors, each with a start, that steps lead to and clicks do not. The search avoids those legs."""

    def touch_doors_on(self, map: str) -> list[Npc]:
        """The NPCs of a map that may send a player away who walks into their touch area."""
        doors = (door for each in self._doors_to.values() for _, door in each if door.is_touched)
        return list(dict.fromkeys(npc for npc, _ in doors if npc.map == map and isinstance(npc, Npc)))

    def _fewest_npcs_by_names(self) -> dict[str, int]:
        """For each map that doors lead to from the first, how few NPCs that takes if no wall is in the way."""
        leads_to: defaultdict[str, set[tuple[str, bool]]] = defaultdict(set)
        for name, doors in self._doors_to.items():
            for _, door in doors:
                leads_to[door.standing.map].add((name, isinstance(door.standing, Npc)))
        fewest: dict[str, int] = {}
        waiting = deque([(self._first_map, 0)])
        while waiting:
            name, npcs = waiting.popleft()
            if name not in fewest:
                fewest[name] = npcs
                for following, is_by_npc in leads_to[name]:
                    (waiting.append if is_by_npc else waiting.appendleft)((following, npcs + is_by_npc))
        return fewest

    def best(self, origin: int, goal: Stage) -> Hop | None:
        """The first leg of the best way from a cell of the first map."""
        waiting: list[tuple[Effort, int, Effort, Door | None, Hop | None]] = []
        order, settled = count(), set[Door | None]()

        def offer(map: str, effort: Effort, door: Door | None, hop: Hop | None) -> None:
            at_least = effort._replace(npcs=effort.npcs + self._npcs_to[map])
            heappush(waiting, (at_least, next(order), effort, door, hop))

        if goal.map in self._npcs_to:
            offer(goal.map, Effort(), None, None)
        while waiting:
            *_, effort, door, following = heappop(waiting)
            if door is None and following:  # Only the start is offered without a door and with a leg.
                return following
            if door in settled:
                continue
            settled.add(door)
            if door and self._grid_of(door.standing.map) is None:
                continue
            if not (stage := self.stage_at(door) if door else goal).targets:
                continue
            for steps, hop, earlier in self.legs_to(stage, origin, following):
                is_by_npc = bool(earlier and isinstance(earlier.standing, Npc))
                is_gamble = hop.is_random or (is_by_npc and self._is_instance_map(stage.map))
                more = Effort(*map(add, effort, (is_by_npc, is_gamble, steps, 1)))
                if earlier is None or earlier not in settled:
                    offer(earlier.standing.map if earlier else self._first_map, more, earlier, hop)
        return None

    def legs_to(self, stage: Stage, origin: int, following: Hop | None) -> Iterator[tuple[int, Hop, Door | None]]:
        """Each leg that ends at a stage, with its steps, and the door that begins it, or None at the start."""
        grid, flood = stage.grid, StepsTo(stage.grid, stage.targets, self._rules.cut_corners, not self._rules.four_way)
        triggers = grid.derived(Obstacles).triggers
        beginnings: list[tuple[Arrival | None, Door | None]] = [(None, None)] * (stage.map == self._first_map)
        beginnings += (each for each in self._doors_to[stage.map] if each[1].standing.map in self._npcs_to)
        for arrival, door in beginnings:
            is_random = bool(arrival and not (arrival.is_fixed and grid.is_on_map(arrival.at)))
            if arrival and is_random:
                start = _typical_landing(grid, flood, arrival)
            else:
                start = grid.cell(arrival.at) if arrival else origin
            # A player who lands in a trigger is warped at once.
            if start is None or triggers.get(start, flood.meant) is not flood.meant:
                continue
            steps = 0 if stage.is_there(start) else flood.steps_from(start)
            if steps is not None and (stage.door, start) not in self.unwalkable:
                yield steps, Hop(stage.door, start, is_random, following), door

    def stage_at(self, door: Door) -> Stage:
        """Where a player has to be to use a door, whose map must be one that the server loads."""
        used, grid = door.standing, self._grid_of(door.standing.map)
        assert grid
        if not door.is_touched:
            return stage_within(used.map, grid, box_round(grid, used.at, (SIGHT, SIGHT)))._replace(door=door)
        if isinstance(used, Npc):
            grid = with_touch_areas(grid, [used])
        obstacles = grid.derived(Obstacles)
        cells = [cell for cell, trigger in obstacles.triggers.items() if trigger[:2] == (used.name, used.at)]
        targets = list(filter(obstacles.may_click_in_trigger, cells)) or cells
        return Stage(used.map, grid, targets, cells.__contains__, door)


def stage_within(map: str, grid: Grid, box: Box) -> Stage:
    """A leg that may end anywhere in a box, but for where a warp fires."""
    obstacles = grid.derived(Obstacles)
    in_the_way = obstacles.triggers.keys() | obstacles.occupants.keys()
    targets = list(filterfalse(in_the_way.__contains__, floor_in(grid, box)))
    return Stage(map, grid, targets, lambda cell: box.holds(cell % grid.width, cell // grid.width))


def with_touch_areas(grid: Grid, npcs: Sequence[Npc]) -> Grid:
    """The map with these NPCs' touch areas as further triggers. Warps still win over them."""
    assert grid.fixtures
    areas = (Trigger(npc.name, npc.at, npc.spans, "", None) for npc in npcs if npc.spans)
    return replace(grid, fixtures=grid.fixtures._replace(triggers=(*grid.fixtures.triggers, *areas)))


def _typical_landing(grid: Grid, flood: StepsTo, arrival: Arrival) -> int | None:
    """Of the cells that a random landing may be on and that lead on, one with a middling walk."""
    cells: Sequence[int] = flood.cells
    if arrival.corners[0] != arrival.corners[1]:
        inside = floor_in(grid, box_between(grid, arrival.corners))
        cells = sorted((cell for cell in inside if flood.covered_at[cell] > 0), key=flood.covered_at.__getitem__)
    return cells[len(cells) // 2] if len(cells) else None
