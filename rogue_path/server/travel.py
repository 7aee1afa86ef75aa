"""The one graph of a server's world: who sends players where, and from which islands they can set that off."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from rogue_path.fixtures import Occupant, Trigger
from rogue_path.server.code.commands import Command, Runner
from rogue_path.server.code.signatures import Effect
from rogue_path.server.occupancy import fires
from rogue_path.server.running import Server
from rogue_path.server.statements import Arrival, Npc, Warp

_EVENTS_OF_ANY_PLAYER = ("onpc", "onnpckill", "onwhisperglobal")
"""Labels that begin so are run for players wherever they are, as `OnPCLoginEvent` is."""


class Island(NamedTuple):
    map: str
    number: int | None = None
    """The island's number on its map, or None for any island there."""


Stop = Island | Warp | Command | Runner | None
"""A node of the graph. None is where players begin: the start point, and whatever can be used from anywhere."""


class Door(NamedTuple):
    """What a player can use on purpose to be sent somewhere: a warp, or an NPC that is clicked or touched."""

    standing: Warp | Npc
    is_touched: bool

    @property
    def is_npc(self) -> bool:
        return isinstance(self.standing, Npc)


def is_walked_into(npc: Npc) -> bool:
    """Whether an NPC is only there for its touch area: it cannot be seen, or looks like a warp."""
    return bool(npc.spans) and (npc.sprite in ("45", "WARPNPC") or not npc.is_visible)


def _is_touch(npc: Npc, label: str) -> bool:
    """Whether a touch begins a run at this label. An NPC that has no label for it is run from the top."""
    if not npc.spans or min(npc.spans) < 0:
        return False
    labels = [each for each in (npc.program.labels if npc.program else ()) if Runner(npc, each).is_by_player]
    return label in labels if labels else not label


def _may_stay_on(map: str, command: Command) -> bool:
    """A command that has a known cell on an unknown map often means the map that its NPC stands on."""
    return bool(command.at and not command.map) and any(npc and npc.map == map for npc, _ in command.runners)


class Travel:
    """Tells where players get to from the start, by warps and by the commands whose place is known.

    It searches backwards, and so opens only the maps that lie between a place and the start.
    """

    def __init__(self, server: Server) -> None:
        self.server = server
        self._is_reached: dict[Stop, bool] = {None: True}

    def leads_to(self, arrival: Arrival) -> bool:
        """Whether players can set off an arrival. On a server without a start point, they can set off any."""
        return not self.server.entrances.has_start_point or self.reaches(arrival.by)

    def reaches(self, last: Stop) -> bool:
        if last in self._is_reached:
            return self._is_reached[last]
        leads_on_to: dict[Stop, list[Stop]] = {last: []}
        waiting = [last]
        for stop in waiting:
            for before in () if stop in self._is_reached else self._before(stop):
                if before not in leads_on_to:
                    waiting.append(before)
                leads_on_to.setdefault(before, []).append(stop)
                if self._is_reached.get(before):
                    self._spread_from(before, leads_on_to)
                    return True
        self._is_reached |= dict.fromkeys(waiting, False)
        return False

    def _spread_from(self, reached: Stop, leads_on_to: dict[Stop, list[Stop]]) -> None:
        """Keep all that a search has shown to be reached, so that later searches stop there."""
        waiting = [reached]
        for stop in waiting:
            self._is_reached[stop] = True
            waiting += leads_on_to.pop(stop, ())

    def _before(self, stop: Stop) -> Iterable[Stop]:
        if isinstance(stop, Island):
            return (arrival.by for arrival in self.arrivals_on(stop))
        if isinstance(stop, Warp):
            return self._islands_that_use(stop)
        if isinstance(stop, Command):
            return self._before_command(stop)
        return self._before_runner(stop) if stop else ()

    def _before_command(self, command: Command) -> Iterable[Stop]:
        """A command such as `mapwarp` takes the players on a map, whoever runs it."""
        if command.runners and (source := command.map_in("from")):
            return [Island(source)]
        # Nobody clicks an NPC that floats, so such a run counts only if no other explains the command.
        return [run for run in command.runners if run.label or not run.npc or run.npc.map] or command.runners

    def _before_runner(self, runner: Runner) -> Iterable[Stop]:
        callers = [] if runner.is_by_player and runner.npc and runner.npc.map else self.server.callers(runner)
        if runner.label.lower().startswith(_EVENTS_OF_ANY_PLAYER):
            return [None]
        if not (runner.npc and runner.npc.map):
            return callers or [None]
        if runner.is_by_player and (runner.npc.takes_clicks or runner.npc.spans):
            return self._islands_that_use(runner.npc)
        return callers or [Island(runner.npc.map)]

    def _islands_that_use(self, used: Warp | Npc) -> Iterator[Island]:
        self.server.links(used.map)  # which asks all that is likely to be asked of the map, while it is open
        return (Island(used.map, number) for number in self.server.islands.that_use(used))

    def islands_reached_by(self, arrival: Arrival) -> list[Island]:
        """An arrival in a wall is on no island, but still brings players to its map."""
        self.server.links(arrival.map)
        if numbers := self.server.islands.reached_by(arrival):
            return [Island(arrival.map, number) for number in numbers]
        return [] if self.server.lacks_map(arrival.map) else [Island(arrival.map)]

    def arrivals_on(self, island: Island) -> list[Arrival]:
        if island.number is None:
            return [] if self.server.lacks_map(island.map) else self.server.scripts_on(island.map).arrivals
        return self.server.links(island.map).arrivals_on.get(island.number, [])

    def unfollowed_to(self, map: str) -> list[Command]:
        """The commands that may send players to a map, but whose place could not be worked out."""
        return [command for command in self._unfollowed if command.may_lead_to(map) or _may_stay_on(map, command)]

    @cached_property
    def _unfollowed(self) -> list[Command]:
        placing = (Effect.SENDS, Effect.SAVES)
        return [command for command in self.server.commands if command.effect in placing and command.is_worked_out]

    def doors(self) -> Iterator[tuple[Arrival, Door]]:
        """Every door that is open to any player once the server has started, with each place that it leads to."""
        return ((arrival, door) for arrival in self._arrivals() for door in self.doors_of(arrival))

    def _arrivals(self) -> Iterator[Arrival]:
        for name in self.server.checkout.stored_maps.maps:
            yield from self.server.scripts_on(name).arrivals

    def doors_of(self, arrival: Arrival) -> Iterator[Door]:
        by, server = arrival.by, self.server
        if isinstance(by, Warp) and fires(server.state_at_start(by), server.is_rathena):
            yield Door(by, is_touched=True)
        if not isinstance(by, Command) or by.effect is not Effect.SENDS:
            return
        sending_on_touch = {npc for npc, label in by.runners if npc and _is_touch(npc, label)}
        for npc, label in by.runners:
            if not (npc and npc.map) or by.map_in("from") not in (None, npc.map):
                continue
            if npc.program and npc.program.is_for_game_masters:
                continue
            state, is_waiting_room = server.state_at_start(npc), by.name == "warpwaitingpc"
            is_only_touched = is_walked_into(npc) and (npc.is_visible or npc in sending_on_touch)
            if (not label or is_waiting_room) and npc.takes_clicks and not (state or is_only_touched):
                yield Door(self._as_started(npc), is_touched=False)
            elif _is_touch(npc, label) and fires(state, server.is_rathena):
                yield Door(self._as_started(npc), is_touched=True)

    def _as_started(self, npc: Npc) -> Npc:
        """An NPC where `OnInit` has moved it to."""
        opened = self.server.map(npc.map) if self.server.is_moved(npc) else None
        if not (fixtures := opened and opened.grid.fixtures):
            return npc
        standing: list[Trigger | Occupant] = [*fixtures.triggers, *fixtures.touch_areas, *fixtures.occupants]
        return npc._replace(at=next((each.at for each in standing if each.name == npc.name), npc.at))

    def sending_on_touch(self, map: str) -> set[Npc]:
        """The NPCs of a map whose code may send a player away at a touch, whether or not it is known where to."""
        sending = (command for command in self.server.commands if command.effect is Effect.SENDS)
        return {
            npc
            for command in sending
            for npc, label in command.runners
            if npc and npc.map == map and command.map_in("from") in (None, map) and _is_touch(npc, label)
        }

    def maps_opened_by(self, arrivals: Iterable[Arrival], before: "Travel") -> set[str]:
        """The maps with an island that players get to through some new arrivals, and did not get to `before`."""
        opened: set[str] = set()
        waiting = list(arrivals)
        for arrival in waiting:
            islands = () if arrival.map in opened else self.islands_reached_by(arrival)
            if any(not before.reaches(island) and self.reaches(island) for island in islands):
                opened.add(arrival.map)
                waiting += self._arrivals_from[arrival.map]
        return opened

    @cached_property
    def _arrivals_from(self) -> defaultdict[str | None, list[Arrival]]:
        """The arrivals whose warp or NPC stands on each map, or whose command empties it."""
        by_map = defaultdict(list)
        for arrival in self._arrivals():
            if isinstance(by := arrival.by, Command):
                for source in {by.map_in("from"), *[npc.map for npc, _ in by.runners if npc and npc.map]}:
                    by_map[source].append(arrival)
            elif by:
                by_map[by.map].append(arrival)
        return by_map


class HopefulTravel(Travel):
    """Also counts the ways that may exist: commands that could not be followed, and walls that scripts open."""

    def __init__(self, server: Server) -> None:
        super().__init__(server)
        self._sure = Travel(server)
        self._copying = {command.map: [command] for command in server.attachments if "copy" in command.arguments}
        """For each map, a command that copies it under another name, by which players may then be sent there."""

    def _before(self, stop: Stop) -> Iterable[Stop]:
        if self._sure.reaches(stop):
            return [None]
        earlier = list(super()._before(stop))
        if isinstance(stop, Runner) and stop.npc and stop.npc.map and self.server.is_moved(stop.npc):
            earlier.append(Island(stop.npc.map))
        if isinstance(stop, Island):
            earlier += (command for command in self.unfollowed_to(stop.map) if self._may_land_on(stop, command))
            earlier += self._copying.get(stop.map, ())
            if stop.number in self.server.links(stop.map).opened:
                earlier.append(Island(stop.map))
        return earlier

    def _may_land_on(self, island: Island, command: Command) -> bool:
        """A command whose map is not known may still have a known cell."""
        if island.number is None or command.at is None or not (opened := self.server.map(island.map)):
            return True
        return island.number in opened.islands_reached_by(Arrival(command.place, command.name, island.map, command.at))
