"""Which warps and NPCs lead across a server's maps with the fewest NPCs, and then the fewest steps."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count, filterfalse
from operator import add
from typing import NamedTuple

from rogue_path.analysis.touch_areas import with_touch_areas
from rogue_path.fixtures import Trigger
from rogue_path.grid import Box, Grid, Point
from rogue_path.pathfinding.boxes import MapBoxes
from rogue_path.pathfinding.flooding import StepsTo
from rogue_path.pathfinding.obstacles import Obstacles
from rogue_path.pathfinding.terrain import floor_in
from rogue_path.rules import Rules
from rogue_path.server.maps import SIGHT, ServerMap
from rogue_path.server.statements import Arrival, Npc
from rogue_path.server.travel import Door, Island, Travel

_GRIDS_KEPT = 128
_MAPS_TOLD_BY_ISLANDS = 12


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
    """A leg before its clicks are known."""

    door: Door | None
    """The door that the leg ends at, or None if it ends at the goal."""
    start: int
    is_random: bool
    """Whether the player lands on a random cell, of which `start` is a typical one."""


class Effort(NamedTuple):
    """What a way to the goal takes. Efforts compare in the order of these fields."""

    npcs: int = 0
    gambles: int = 0
    """How many landings are on a random cell, or by an NPC in an instance."""
    steps: int = 0
    legs: int = 0


class Itinerary:
    """Dijkstra's search from the goal backwards, over doors. One flood from a door measures every walk to it.

    Doors are taken in the order of their NPCs plus the fewest that any way from the start to them may need. So a map
    is opened only if it could lie on a route with as few NPCs as the best.
    """

    def __init__(self, travel: Travel, rules: Rules, first_map: str, start: Point) -> None:
        self._rules, self._first_map, self._start, self.server = rules, first_map, start, travel.server
        self._grid_of = lru_cache(_GRIDS_KEPT)(lambda name: (opened := travel.server.map(name)) and opened.grid)
        self._doors_to: defaultdict[str, list[tuple[Arrival, Door]]] = defaultdict(list)
        self.doors_on: defaultdict[str, dict[Door, list[Arrival]]] = defaultdict(dict)
        for arrival, door in travel.doors():
            self._doors_to[arrival.map].append((arrival, door))
            self.doors_on[door.standing.map].setdefault(door, []).append(arrival)
        self._npcs_before = self._least_npcs_before()
        self.unwalkable: set[tuple[Door | None, int]] = set()
        """The doors, each with a start, that steps lead to and clicks do not. The search avoids those legs."""

    def _least_npcs_before(self) -> dict[Door, int]:
        """Give a lower bound on the NPCs that a player needs in order to get from the start to each door.

        Only the first few maps are opened for their islands, which is enough to notice a start that is shut in.
        Every other map is taken to be one island.
        """
        opened: dict[str, ServerMap | None] = {}
        most_opened = 0 if self._rules.cut_corners is True else _MAPS_TOLD_BY_ISLANDS

        def island_at(name: str, at: Point | None) -> Island:
            if name not in opened and len(opened) < most_opened:
                opened[name] = self.server.map(name)
            map = opened.get(name)
            return Island(name, map.island_at(at) if map and at and map.is_floor(at) else None)

        least: dict[Door, int] = {}
        waiting, seen = deque([(island_at(self._first_map, self._start), 0)]), set()
        while waiting:
            island, npcs = waiting.popleft()
            if island in seen:
                continue
            seen.add(island)
            map = opened.get(island.map) if island.number else None
            for door, arrivals in self.doors_on[island.map].items():
                if door not in least and (not map or island.number in map.islands_that_use(door.standing)):
                    least[door] = npcs
                    put = waiting.append if door.is_npc else waiting.appendleft
                    for each in arrivals:
                        put((island_at(each.map, each.at if each.is_fixed else None), npcs + door.is_npc))
        return least

    def best(self, goal: Stage) -> list[Hop]:
        """The legs of the best way from the start, or none if there is no way."""
        order, settled = count(1), set[Door | None]()
        waiting: list[tuple[Effort, int, Effort, Door | None, list[Hop]]] = [(Effort(), 0, Effort(), None, [])]
        while waiting:
            *_, effort, door, following = heappop(waiting)
            if door is None and following:  # An entry without a door is the goal, or the start if it has a leg.
                return following
            if door in settled or (door and self._grid_of(door.standing.map) is None):
                continue
            settled.add(door)
            stage = self.stage_at(door) if door else goal
            for steps, hop, earlier in self.legs_to(stage):
                is_by_npc = bool(earlier and earlier.is_npc)
                is_gamble = hop.is_random or (is_by_npc and self.server.is_instance_map(stage.map))
                more = Effort(*map(add, effort, (is_by_npc, is_gamble, steps, 1)))
                at_least = more._replace(npcs=more.npcs + self._npcs_before[earlier]) if earlier else more
                if earlier is None or earlier not in settled:
                    heappush(waiting, (at_least, next(order), more, earlier, [hop, *following]))
        return []

    def legs_to(self, stage: Stage) -> Iterator[tuple[int, Hop, Door | None]]:
        """Each leg that ends at a stage, with its steps, and the door that begins it, or None at the start."""
        if not stage.targets:
            return
        grid, rules = stage.grid, self._rules
        flood = StepsTo(grid, stage.targets, rules.cut_corners, diagonals=not rules.four_way)
        triggers = grid.derived(Obstacles).triggers
        beginnings: list[tuple[Arrival | None, Door | None]] = [(None, None)] if stage.map == self._first_map else []
        beginnings += ((arrival, door) for arrival, door in self._doors_to[stage.map] if door in self._npcs_before)
        for arrival, door in beginnings:
            is_random = bool(arrival and not (arrival.is_fixed and grid.is_on_map(arrival.at)))
            if arrival and is_random:
                start = _typical_landing(grid, flood, arrival)
            else:
                start = grid.cell(arrival.at if arrival else self._start)
            # A player who lands in a trigger is warped at once.
            if start is None or triggers.get(start, flood.meant) is not flood.meant:
                continue
            steps = 0 if stage.is_there(start) else flood.steps_from(start)
            if steps is not None and (stage.door, start) not in self.unwalkable:
                yield steps, Hop(stage.door, start, is_random), door

    def stage_at(self, door: Door) -> Stage:
        """The cells from which a player can use a door. The server must load the door's map."""
        used, grid = door.standing, self._grid_of(door.standing.map)
        assert grid
        if not door.is_touched:
            return stage_within(used.map, grid, MapBoxes(grid).box_round(used.at, (SIGHT, SIGHT)))._replace(door=door)
        if isinstance(used, Npc) and used.spans:
            grid = with_touch_areas(grid, [Trigger(used.name, used.at, used.spans, "", None)])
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


def _typical_landing(grid: Grid, flood: StepsTo, arrival: Arrival) -> int | None:
    """Of the cells that a random landing may be on and that lead on, one with a middling walk."""
    cells: Sequence[int] = flood.cells
    if arrival.corners[0] != arrival.corners[1]:
        inside = floor_in(grid, MapBoxes(grid).box_between(arrival.corners))
        cells = sorted((cell for cell in inside if flood.covered_at[cell] > 0), key=flood.covered_at.__getitem__)
    return cells[len(cells) // 2] if len(cells) else None
