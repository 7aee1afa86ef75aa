"""Players who can get to an arrival cannot leave the island of floor that it is on.

Getting there follows warps and commands from the start point, or from anywhere if the server has none. A way out is a
warp on the island, or an NPC that can be touched from it or clicked within 14 cells, whose code could move a player.
Instance maps are left out, and so are maps that `mapwarp` or `areawarp` empties. From an item or a function, which
players may never get to use, it is only a warning.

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
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.server.statements import Arrival, Warp
from rogue_path.server.travel import Travel
from rogue_path.wording import phrase


class Trap(Check):
    title = phrase("trap")
    _travel: Travel | None = None

    def on_map(self, server: Server, map: ServerMap) -> Iterator[Finding]:
        arrivals = [arrival for arrival in map.scripts.arrivals if arrival.is_fixed and map.grid.is_on_map(arrival.at)]
        if not arrivals or server.is_instance_map(map.name) or server.is_emptied(map.name):
            return
        self._travel = self._travel or Travel(server)
        with_a_way_out = _islands_with_a_way_out(map)
        for arrival in arrivals:
            islands = map.islands_reached_by(arrival)
            if arrival.name != "@go" and islands and not islands & with_a_way_out and self._travel.leads_to(arrival):
                words = phrase(
                    "{subject} strands the player at {place}: no warp or NPC leads off its island of {count} cells",
                    count=map.size_of(islands),
                )
                yield self.at_cell(_severity(server, arrival), arrival.place, arrival.name, map, arrival.at, words)


def _severity(server: Server, arrival: Arrival) -> Severity:
    """The way from the start does not show that players ever get an item, or call a function."""
    is_from_anywhere = isinstance(arrival.by, Command) and not server.npcs_that_run(arrival.by.program)
    return (
        Severity.WARNING
        if is_from_anywhere and server.entrances.has_start_point
        else Severity.ERROR.for_sender(arrival.by)
    )


def _islands_with_a_way_out(map: ServerMap) -> set[int]:
    ways_out = (
        each for each in map.standing if isinstance(each, Warp) or (each.program and each.program.may_move_players)
    )
    return map.islands_opened_by_a_script().union(*(map.islands_that_use(way) for way in ways_out))
