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

from rogue_path.auditing import highlights
from rogue_path.auditing.check import Check, CheckSettings
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.server.code.commands import Command
from rogue_path.server.code.signatures import Effect
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.server.statements import Arrival
from rogue_path.server.travel import Travel
from rogue_path.wording import counted, phrase

_JAIL_COMMAND = "@go"
"""One of this command's places is the jail, which is meant to have no way out."""


class Trap(Check):
    title = phrase("trap")

    def __init__(self, settings: CheckSettings) -> None:
        super().__init__(settings)
        self._suspects: list[tuple[Arrival, Finding]] = []
        """The arrivals on sealed islands. Each is a trap if players can get to it."""

    def on_map(self, server: Server, map: ServerMap) -> tuple[()]:
        if map.scripts.arrivals and not server.is_instance_map(map.name) and not server.is_emptied(map.name):
            self._suspects += self._sealed_arrivals(server, map)
        return ()

    def on_server(self, server: Server) -> Iterator[Finding]:
        travel = Travel(server)
        return (finding for arrival, finding in self._suspects if travel.leads_to(arrival))

    def _sealed_arrivals(self, server: Server, map: ServerMap) -> Iterator[tuple[Arrival, Finding]]:
        sealed = set(map.links.arrivals_on).difference(map.links.opened, *map.links.islands_that_use.values())
        if not sealed:
            return
        fetched = sealed if map.name in server.maps_with_a_load_event else _islands_with_a_fetching_monster(map)
        for arrival in map.scripts.arrivals:
            if not (arrival.is_fixed and map.grid.is_on_map(arrival.at)) or arrival.name == _JAIL_COMMAND:
                continue
            if (islands := map.islands_reached_by(arrival)) and islands <= sealed:
                is_unsure = not fetched.isdisjoint(islands) or _is_unsure(server, arrival)
                severity = Severity.WARNING if is_unsure else Severity.ERROR.for_sender(arrival.by)
                yield arrival, self._finding(severity, map, arrival, islands)

    def _finding(self, severity: Severity, map: ServerMap, arrival: Arrival, islands: set[int]) -> Finding:
        words = counted(
            "{subject} strands the player at {place}: no warp or NPC leads off its island of {count} cell",
            "{subject} strands the player at {place}: no warp or NPC leads off its island of {count} cells",
            map.size_of(islands),
        )
        stood_on = [arrival.at] if map.grid.is_floor(arrival.at) else map.floor_beside(arrival.at)
        return self.at_cell(
            severity,
            arrival.place,
            arrival.name,
            map,
            arrival.at,
            words,
            remedy=phrase("Add a warp or an NPC that leads off the island, or send the player to another place."),
            cause=(map.name, frozenset(islands)),
            highlights=(highlights.islands(phrase("the island"), stood_on),),
        )


def _is_unsure(server: Server, arrival: Arrival) -> bool:
    """Whether the sender may fetch the player back, or is something that players may never use, such as an item."""
    if not isinstance(command := arrival.by, Command):
        return False
    return command.program.keeps_hold_of_players or (not command.npcs and server.entrances.has_start_point)


def _islands_with_a_fetching_monster(map: ServerMap) -> set[int]:
    """The islands on which a script spawns monsters, if it may also move players, as it would at their death."""
    boxes = {
        map.box_between(command.corners) if command.corners and min(command.corners[1]) > 0 else map.grid.box
        for command in map.scripts.commands
        if command.effect is Effect.SPAWNS and command.program.may_move_players
    }
    return {island for box in boxes for island in map.islands_in(box)}
