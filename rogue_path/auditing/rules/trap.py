"""Players who can get to an arrival cannot leave the island of floor that it is on.

Getting there follows warps and commands from the start point, or from anywhere if the server has none. A way out is a
warp on the island, or an NPC that can be touched from it or clicked within 14 cells, whose code could move a player.
Instance maps are left out, and so are maps that `mapwarp` or `areawarp` empties. From an item or a function, which
players may never get to use, it is only a warning. So it is where a script may fetch the player back: after a timer,
at the death of a monster that it put on the island, or through the map's `loadevent` flag.

Faulty:
    town,1,1,0⇥warp⇥to_cave⇥0,0,cave,10,2
    cave,1,1,0⇥warp⇥to_town⇥0,0,town,9,8
Fixed:
    town,1,1,0⇥warp⇥to_cave⇥0,0,cave,3,3
    cave,1,1,0⇥warp⇥to_town⇥0,0,town,9,8
"""

from collections.abc import Iterator

from rogue_path.auditing.check import Check
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.server.code.commands import Command
from rogue_path.server.code.signatures import Effect
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.server.statements import Arrival, Warp
from rogue_path.server.travel import Travel
from rogue_path.wording import counted, phrase

_JAIL_COMMAND = "@go"
"""One of its places is the jail, which is meant to have no way out."""


class Trap(Check):
    title = phrase("trap")
    _travel: Travel | None = None

    def on_map(self, server: Server, map: ServerMap) -> Iterator[Finding]:
        arrivals = [arrival for arrival in map.scripts.arrivals if arrival.is_fixed and map.grid.is_on_map(arrival.at)]
        if not arrivals or server.is_instance_map(map.name) or server.is_emptied(map.name):
            return
        self._travel = self._travel or Travel(server)
        landings = [(arrival, map.islands_reached_by(arrival)) for arrival in arrivals if arrival.name != _JAIL_COMMAND]
        sealed = _without_a_way_out(map, {island for _, islands in landings for island in islands})
        for arrival, islands in landings:
            if islands and islands <= sealed and self._travel.leads_to(arrival):
                words = counted(
                    "{subject} strands the player at {place}: no warp or NPC leads off its island of {count} cell",
                    "{subject} strands the player at {place}: no warp or NPC leads off its island of {count} cells",
                    map.size_of(islands),
                )
                is_unsure = _may_never_be_sent(server, arrival) or _may_be_fetched(server, map, arrival, islands)
                severity = Severity.WARNING if is_unsure else Severity.ERROR.for_sender(arrival.by)
                yield self.at_cell(severity, arrival.place, arrival.name, map, arrival.at, words)


def _may_never_be_sent(server: Server, arrival: Arrival) -> bool:
    """The way from the start does not show that players ever get an item, or call a function."""
    is_from_anywhere = isinstance(arrival.by, Command) and not server.npcs_that_run(arrival.by.program)
    return is_from_anywhere and server.entrances.has_start_point


def _may_be_fetched(server: Server, map: ServerMap, arrival: Arrival, islands: set[int]) -> bool:
    if isinstance(arrival.by, Command) and arrival.by.program.keeps_hold_of_players:
        return True
    return map.name in server.maps_with_a_load_event or any(
        command.effect is Effect.SPAWNS and command.program.may_move_players and _spawns_on(command, map, islands)
        for command in map.scripts.commands
    )


def _spawns_on(command: Command, map: ServerMap, islands: set[int]) -> bool:
    corners = command.corners
    if not corners or min(corners[1]) <= 0:  # anywhere
        return True
    return not islands.isdisjoint(map.islands_in(map.box_between(corners)))


def _without_a_way_out(map: ServerMap, islands: set[int]) -> set[int]:
    islands = islands - map.islands_opened_by_a_script()
    for way in map.standing:
        if islands and (isinstance(way, Warp) or (way.program and way.program.may_move_players)):
            islands -= map.islands_that_use(way)
    return islands
