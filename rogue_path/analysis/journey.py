"""A route across a server's maps: which warps and NPCs to use, and where to click between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rogue_path.account import Account, Reason
from rogue_path.analysis.clicking import Aim, Clicked, Goal, Progress, fewest_clicks
from rogue_path.analysis.itinerary import Hop, Itinerary, Stage, stage_within, with_touch_areas
from rogue_path.errors import MapError
from rogue_path.fixtures import Fixtures
from rogue_path.grid import Grid, Point
from rogue_path.pathfinding.obstacles import Obstacles
from rogue_path.pathfinding.rings import RingSweeper, ShortestSweeper
from rogue_path.pathfinding.verdict import Verdict
from rogue_path.rules import Rules
from rogue_path.server.checkout import open_checkout
from rogue_path.server.code.commands import Command
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.server.statements import Arrival, Npc, Warp
from rogue_path.server.travel import Door, Island, Travel
from rogue_path.wording import counted, phrase

_MAY_HIDE_A_WAY = ("unread", "too_long_to_follow")
UNFOLLOWED = Reason(
    "worked_out",
    lambda count: counted(
        "{count} command may lead there, but its place is worked out as it runs",
        "{count} commands may lead there, but their places are worked out as they run",
        count,
    ),
    names_files=True,
)


class Sender(NamedTuple):
    """What sends a player to another place."""

    type: str
    """Either "warp" or "npc". Among `Journey.leads_there` it may also be "script" or "setting"."""
    name: str
    file: str
    line: int
    map: str | None = None
    at: Point | None = None
    """Where it stands, if it does."""
    is_open: bool = True
    """Whether any player can use it once the server has started."""


@dataclass(frozen=True)
class Leg:
    """The clicks on one map, from where the player lands to the warp or NPC that leads on, or to the goal."""

    grid: Grid = field(repr=False)
    map: str
    waypoints: list[Point]
    cells: Sequence[int] = field(repr=False)
    """The path as cell numbers."""
    by: Sender | None
    """What the leg ends at. It is None for the last."""
    is_touched: bool = field(repr=False)
    """Whether `by` is set off by walking into it, and not by a click on it."""
    lands_at_random: bool
    """Whether the player lands on a random cell. The clicks are then from a typical one."""
    touches: list[str]
    """The NPCs that may send the player elsewhere, and whose touch area the walk has to cross."""

    @property
    def path(self) -> list[Point]:
        return self.grid.points(self.cells)

    @property
    def start(self) -> Point:
        return self.grid.point(self.cells[0])

    @property
    def end(self) -> Point:
        return self.grid.point(self.cells[-1])

    @property
    def steps(self) -> int:
        return len(self.cells) - 1


@dataclass(frozen=True)
class Journey:
    """A route across a server's maps. Unless it is true, as when the goal is reached, it has no legs."""

    grid: Grid = field(repr=False)
    rules: Rules = field(repr=False)
    map: str
    start: Point
    goal: Goal
    aim: Aim = field(repr=False)
    goal_grid: Grid = field(repr=False)
    account: Account = field(repr=False)
    """What could not be read or followed, and might have changed the answer."""
    verdict: str
    """The value of a `Verdict`: reachable, no_route or goal_blocked."""
    legs: list[Leg] | None = None
    leads_there: Sequence[Sender] = ()
    """Where there is no route, what does send players to the goal's island."""

    def __bool__(self) -> bool:
        return self.verdict == Verdict.REACHABLE

    @property
    def clicks(self) -> int | None:
        """The clicks that walk. A click on an NPC is not counted."""
        return None if self.legs is None else sum(len(leg.waypoints) for leg in self.legs)

    @property
    def steps(self) -> int | None:
        return None if self.legs is None else sum(leg.steps for leg in self.legs)


def journey(
    grid: Grid, fixtures: Fixtures, origin: int, goal: Goal, rules: Rules, aim: Aim, progress: Progress | None
) -> Journey:
    """The route with the fewest NPCs, and then the shortest walk, from a cell of a server's map."""
    checkout = open_checkout(fixtures.folder, fixtures.mode, confined=True, encoding=fixtures.encoding)
    if goal.map not in checkout.stored_maps.maps:
        raise checkout.stored_maps.unknown(goal.map)

    def prepare(name: str, stored: Grid) -> Grid:
        return grid if name == fixtures.map else rules.applied_to(stored)

    def reading(_: str, done: int, total: int) -> None:
        if progress:
            progress(done, total)

    server = Server(checkout, prepare, reading, is_started=True, follows_code=False)
    if (last := server.map(goal.map)) is None:
        raise MapError(phrase("the server does not load the map {map}; `audit` says why", map=goal.map))
    stage, start, legs = _goal_stage(last, goal, rules, aim), grid.point(origin), None
    if stage.targets:
        # Following every script takes most of the time, and a route by warps alone beats any that needs an NPC.
        legs = _best_legs(Itinerary(Travel(server), rules, fixtures.map, start), stage, rules, knows_all_code=False)
    if stage.targets and not legs:
        server.follow_code()
        legs = _best_legs(Itinerary(Travel(server), rules, fixtures.map, start), stage, rules, knows_all_code=True)
    account = Account()
    for omission in checkout.files.account:
        if omission.reason.name in _MAY_HIDE_A_WAY:
            account.enter(*omission)
    query = grid, rules, fixtures.map, start, goal, aim, last.grid, account
    if legs:
        return Journey(*query, Verdict.REACHABLE.value, legs)
    if not stage.targets:
        return Journey(*query, Verdict.GOAL_BLOCKED.value)
    travel = Travel(server)
    for command in travel.unfollowed_to(goal.map):
        account.enter(UNFOLLOWED, *command.place, command.name)
    islands = dict.fromkeys(int(last.islands.flat[cell]) for cell in stage.targets)
    arrivals = dict.fromkeys(each for number in islands for each in travel.arrivals_on(Island(goal.map, number)))
    senders = dict.fromkeys(sender for arrival in arrivals for sender in _senders(travel, arrival))
    return Journey(*query, Verdict.NO_ROUTE.value, leads_there=list(senders))


def _goal_stage(map: ServerMap, goal: Goal, rules: Rules, aim: Aim) -> Stage:
    grid = map.grid
    if goal.at is None:
        return stage_within(map.name, grid, grid.box)
    cell = grid.cell(goal.at, "goal")
    return Stage(map.name, grid, aim.targets(grid, rules, cell), set(aim.accepted(grid, rules, cell)).__contains__)


def _best_legs(itinerary: Itinerary, goal: Stage, rules: Rules, knows_all_code: bool) -> list[Leg] | None:
    """The legs of the best way whose every leg can be clicked."""
    server = itinerary.server
    while hops := itinerary.best(goal):
        stages = [itinerary.stage_at(hop.door) if hop.door else goal for hop in hops]
        if not knows_all_code:
            standing = (npc for stage in stages for npc in server.scripts_on(stage.map).npcs)
            server.follow_code(dict.fromkeys(npc.program for npc in standing if npc.spans and npc.program))
        touched = dict.fromkeys(door.standing for _, door in Travel(server).doors() if door.is_touched)
        hazards = [npc for npc in touched if isinstance(npc, Npc)]
        legs = [_leg(hop, stage, hazards, rules) for hop, stage in zip(hops, stages, strict=True)]
        if all(legs):
            return list(filter(None, legs))
        itinerary.unwalkable.update((hop.door, hop.start) for hop, leg in zip(hops, legs, strict=True) if not leg)
    return None


def _leg(hop: Hop, stage: Stage, hazards: list[Npc], rules: Rules) -> Leg | None:
    """A leg with its clicks. If it can, it keeps out of the touch areas of `hazards`, which may send players away."""
    hazards = [npc for npc in hazards if npc.map == stage.map and Door(npc, is_touched=True) != hop.door]
    guarded = with_touch_areas(stage.grid, hazards) if hazards else stage.grid
    found = _clicks(stage, guarded, hop.start, rules)
    if found is None and (not hazards or (found := _clicks(stage, stage.grid, hop.start, rules)) is None):
        return None
    crossed = {trigger.name for trigger in map(guarded.derived(Obstacles).triggers.get, found.cells[1:]) if trigger}
    touches = [npc.name for npc in hazards if npc.name in crossed]
    by, is_touched = (_sender(hop.door.standing), hop.door.is_touched) if hop.door else (None, False)
    waypoints = stage.grid.points(found.clicked)
    return Leg(stage.grid, stage.map, waypoints, found.cells, by, is_touched, hop.is_random, touches)


def _clicks(stage: Stage, grid: Grid, start: int, rules: Rules) -> Clicked | None:
    """The fewest clicks to a stage, by a shortest walk if as few allow one. The grid may have further triggers."""
    if stage.is_there(start):
        return Clicked([], [start])
    before, now = stage.grid.derived(Obstacles).triggers, grid.derived(Obstacles).triggers
    targets = [cell for cell in stage.targets if now.get(cell) is before.get(cell)]
    if not targets or (sweeper := RingSweeper(grid, rules, targets)).flood.steps_from(start) is None:
        return None
    nearest = sweeper.flood.nearest_target(start)
    targets.insert(0, nearest)
    fewest = fewest_clicks(RingSweeper(grid, rules, targets), grid, start, nearest)
    if fewest is None or len(fewest.cells) - 1 == sweeper.flood.steps_from(start):
        return fewest
    shortest = ShortestSweeper(grid, rules, targets, start)
    return fewest_clicks(shortest, grid, start, nearest, most_clicks=len(fewest.clicked)) or fewest


def _sender(standing: Warp | Npc, is_open: bool = True) -> Sender:
    type = "warp" if isinstance(standing, Warp) else "npc"
    return Sender(type, standing.name, *standing.place, standing.map, standing.at, is_open)


def _senders(travel: Travel, arrival: Arrival) -> Iterator[Sender]:
    by, doors = arrival.by, [door.standing for door in travel.doors_of(arrival)]
    if isinstance(by, Warp):
        yield _sender(by, bool(doors))
    elif isinstance(by, Command) and by.npcs:
        yield from (_sender(npc, npc in doors) for npc in by.npcs)
    else:
        yield Sender("script" if by else "setting", arrival.name, *arrival.place, is_open=False)
