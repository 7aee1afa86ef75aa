"""A route across a server's maps: which warps and NPCs to use, and where to click between them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from rogue_path.account import Account, Reason
from rogue_path.analysis.clicking import WITHIN, Aim, Clicked, Progress, fewest_clicks
from rogue_path.analysis.itinerary import Hop, Itinerary, Stage, stage_within
from rogue_path.analysis.touch_areas import keeping_out
from rogue_path.encoding import fold
from rogue_path.errors import Argument, MapError
from rogue_path.fixtures import Fixtures, Trigger
from rogue_path.grid import Grid, Point
from rogue_path.pathfinding.flooding import StepsTo
from rogue_path.pathfinding.obstacles import Ends, Obstacles
from rogue_path.pathfinding.server_rings import ServerRingSweeper, ShortestSweeper
from rogue_path.pathfinding.verdict import Verdict
from rogue_path.rules import Rules
from rogue_path.server.checkout import Checkout, open_checkout
from rogue_path.server.code.commands import Command
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.server.statements import Arrival, Npc, Warp
from rogue_path.server.travel import Island, Travel
from rogue_path.wording import counted, phrase

_GOAL = re.compile(r"([^:,\s]+?)(?:\.gat)?(?:\s*[:,\s]\s*\(?(\d{1,9})\s*[,\s]\s*(\d{1,9})\)?)?")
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


class Goal(NamedTuple):
    """A place on one of a server's maps."""

    map: str
    at: Point | None
    """The point to reach. If it is None, any cell of the map will do."""

    @staticmethod
    def parse(text: str) -> "Goal":
        """Read "geffen:119,59" or "geffen". A place copied from a script, "geffen,119,59", is read too."""
        if not (found := _GOAL.fullmatch(fold(text).strip())):
            raise MapError(
                phrase("{text} is no place on a server; write it as geffen:119,59, or as geffen", text=repr(text))
            )
        return Goal(found[1], (int(found[2]), int(found[3])) if found[2] else None)


class Sender(NamedTuple):
    """What sends a player to another place."""

    type: str
    """Either "warp" or "npc". Among `Journey.leads_there` it may also be "script" or "setting"."""
    name: str
    file: str
    line: int
    map: str | None = None
    at: Point | None = None
    """The point at which the sender stands, or None if it stands on no map."""
    is_open: bool = True
    """Whether any player can use it once the server has started."""
    shown_name: str = ""
    """An NPC's name as players see it, if they see one."""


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
    """If there is no route, the senders that do lead to the goal's island."""

    def __bool__(self) -> bool:
        return self.verdict == Verdict.REACHABLE

    @property
    def clicks(self) -> int | None:
        """The clicks that walk. A click on an NPC is not counted."""
        return None if self.legs is None else sum(len(leg.waypoints) for leg in self.legs)

    @property
    def steps(self) -> int | None:
        return None if self.legs is None else sum(leg.steps for leg in self.legs)

    @property
    def ends(self) -> Ends | None:
        """The destination of the warp whose trigger holds the goal, if any. The last leg stops where it fires."""
        if not self.legs:
            return None
        last = self.legs[-1]
        return last.grid.derived(Obstacles).warped([last.cells[0], last.cells[-1]])


def journey(grid: Grid, start: Point | None, goal: Goal, rules: Rules, aim: Aim, progress: Progress | None) -> Journey:
    """The route with the fewest NPCs, and then the shortest walk, from a point of a server's map."""
    fixtures = _checked_fixtures(grid, goal)
    if aim.within and goal.at is None:
        raise MapError(
            phrase("{within} needs a cell to be near; give the goal as {map}:X,Y", within=WITHIN, map=goal.map)
        )
    start = grid.point(grid.start_cell(start))
    checkout = _reopened(fixtures)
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
    stage, legs = _goal_stage(last, goal, rules, aim), None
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
    islands = dict.fromkeys(map(last.island_at, last.grid.points(stage.targets)))
    arrivals = dict.fromkeys(each for number in islands for each in travel.arrivals_on(Island(goal.map, number)))
    senders = dict.fromkeys(sender for arrival in arrivals for sender in _senders(travel, arrival))
    return Journey(*query, Verdict.NO_ROUTE.value, leads_there=list(senders))


def _checked_fixtures(grid: Grid, goal: Goal) -> Fixtures:
    if grid.fixtures:
        return grid.fixtures
    if grid.own_rules:
        stored = Argument("stored=True", "--stored")
        raise MapError(
            phrase("a route to the map {map} needs the server's warps; leave out {stored}", map=goal.map, stored=stored)
        )
    raise MapError(
        phrase("the goal is on the map {map}, but this is no server's map; name it as SERVER:MAP", map=goal.map)
    )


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
            _follow_touch_areas(server, (stage.map for stage in stages))
        legs = [_leg(hop, stage, Travel(server), rules) for hop, stage in zip(hops, stages, strict=True)]
        if all(legs):
            return list(filter(None, legs))
        itinerary.unwalkable.update((hop.door, hop.start) for hop, leg in zip(hops, legs, strict=True) if not leg)
    return None


def areas_that_send_away(fixtures: Fixtures) -> list[Trigger]:
    """Find the touch areas of a map whose code may send a player elsewhere. Only that map's scripts are read."""
    server = Server(_reopened(fixtures), lambda _, grid: grid, lambda *_: None, about=fixtures.map, follows_code=False)
    _follow_touch_areas(server, [fixtures.map])
    names = {npc.name for npc in Travel(server).sending_on_touch(fixtures.map)}
    return [area for area in fixtures.touch_areas if area.name in names]


def _reopened(fixtures: Fixtures) -> Checkout:
    return open_checkout(fixtures.folder, fixtures.mode, confined=True, encoding=fixtures.encoding)


def _follow_touch_areas(server: Server, maps: Iterable[str]) -> None:
    standing = (npc for map in maps for npc in server.scripts_on(map).npcs)
    server.follow_code({npc.program for npc in standing if npc.spans and npc.program})


def _leg(hop: Hop, stage: Stage, travel: Travel, rules: Rules) -> Leg | None:
    """A leg with its clicks. Where it can, it keeps out of the touch areas that may send players away."""
    find = partial(_clicks, hop.start, rules)
    found = Clicked([], [hop.start]) if stage.is_there(hop.start) else find(stage.grid, stage.targets)
    if found is None:
        return None
    names = {npc.name for npc in travel.sending_on_touch(stage.map)}
    if hop.door and hop.door.is_touched:
        names.discard(hop.door.standing.name)
    areas = [area for area in stage.grid.fixtures.touch_areas if area.name in names] if stage.grid.fixtures else []
    found, touches = keeping_out(areas, stage.grid, stage.targets, found, find)
    by, is_touched = (_sender(hop.door.standing), hop.door.is_touched) if hop.door else (None, False)
    waypoints = stage.grid.points(found.clicked)
    return Leg(stage.grid, stage.map, waypoints, found.cells, by, is_touched, hop.is_random, touches)


def _clicks(start: int, rules: Rules, grid: Grid, targets: Sequence[int]) -> Clicked | None:
    """The fewest clicks to some targets, by a shortest walk if as few allow one."""
    flood = StepsTo(grid, targets, rules.cut_corners, diagonals=not rules.four_way)
    if flood.steps_from(start) is None:
        return None
    nearest = flood.nearest_target(start)
    targets = [nearest, *targets]
    fewest = fewest_clicks(ServerRingSweeper(grid, rules, targets), grid, start, nearest)
    if fewest is None or len(fewest.cells) - 1 == flood.steps_from(start):
        return fewest
    shortest = ShortestSweeper(grid, rules, targets, start)
    return fewest_clicks(shortest, grid, start, nearest, most_clicks=len(fewest.clicked)) or fewest


def _sender(standing: Warp | Npc, is_open: bool = True) -> Sender:
    type, shown = ("warp", "") if isinstance(standing, Warp) else ("npc", standing.shown_name.partition("#")[0])
    return Sender(type, standing.name, *standing.place, standing.map, standing.at, is_open, shown)


def _senders(travel: Travel, arrival: Arrival) -> Iterator[Sender]:
    by, doors = arrival.by, {door.standing.name for door in travel.doors_of(arrival)}
    if isinstance(by, Warp):
        yield _sender(by, bool(doors))
    elif isinstance(by, Command) and by.npcs:
        yield from (_sender(npc, npc.name in doors) for npc in by.npcs)
    else:
        yield Sender("script" if by else "setting", arrival.name, *arrival.place, is_open=False)
