"""Players who can get to an arrival cannot walk off the island of floor that it is on.

They are stuck unless they carry a wing, and the message says which wings the map allows. A way out is a warp on the
island, or an NPC whose code could move a player, and that can be touched or clicked from it. Only arrivals that
players can get to from the start point count, or all if the server has none. Instances and battlegrounds are left
out, and so are maps that `mapwarp` or `areawarp` empties. It is only a warning if an item or `nosave` sends the player,
or if a script may fetch the player back: after a timer, at a monster's death, or through the map's `loadevent` flag.

Faulty:
    town,1,1,0⇥warp⇥to_cave⇥0,0,cave,10,2
    cave,1,1,0⇥warp⇥to_town⇥0,0,town,9,8
Fixed:
    town,1,1,0⇥warp⇥to_cave⇥0,0,cave,3,3
    cave,1,1,0⇥warp⇥to_town⇥0,0,town,9,8
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from rogue_path.auditing import highlights
from rogue_path.auditing.check import Check, CheckSettings
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.server.code.commands import Command
from rogue_path.server.code.signatures import Effect
from rogue_path.server.groups import players_may_use
from rogue_path.server.map_flags import MapsWithFlag
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.server.statements import Arrival
from rogue_path.server.travel import Travel
from rogue_path.wording import Phrase, counted, phrase


class _Suspect(NamedTuple):
    """An arrival on a sealed island, which is a trap if players can get to it."""

    arrival: Arrival
    finding: Finding
    has_other_exits: bool
    """Whether another island of the map has a way out."""


class _Escapes:
    """The ways out of a trap that are not on foot. Nothing is read until a trap is found."""

    def __init__(self, server: Server) -> None:
        self._with_flag = cache(partial(MapsWithFlag, server.checkout, lambda: server.scripts.flags))
        self._may_use = cache(partial(players_may_use, server.checkout))

    def from_map(self, map: str, has_other_exits: bool) -> Phrase:
        def lacks(*flags: str) -> bool:
            return not any(map in self._with_flag(flag) for flag in flags)

        ways = [
            (phrase("a Butterfly Wing"), lacks("noreturn")),
            (phrase("a Fly Wing"), has_other_exits and lacks("noteleport", "gvg", "gvg_castle")),
            ("@load", lacks("nowarp") and self._may_use("load", "return")),
        ]
        if working := [way for way, works in ways if works]:
            return phrase(". That is on foot; what gets the player out: {ways}", ways=working)
        return phrase(". That is on foot, but no wing gets the player out either")


class Trap(Check):
    title = phrase("trap")
    judges_arrivals = True

    def __init__(self, settings: CheckSettings) -> None:
        super().__init__(settings)
        self._suspects: list[_Suspect] = []

    def on_map(self, server: Server, map: ServerMap) -> tuple[()]:
        if map.scripts.arrivals and not server.is_instance_map(map.name) and not server.is_emptied(map.name):
            self._suspects += self._sealed_arrivals(server, map)
        return ()

    def on_server(self, server: Server) -> Iterator[Finding]:
        travel, escapes = Travel(server), _Escapes(server)
        for arrival, finding, has_other_exits in self._suspects:
            if travel.leads_to(arrival):
                yield replace(finding, words=finding.words + escapes.from_map(arrival.map, has_other_exits))

    def _sealed_arrivals(self, server: Server, map: ServerMap) -> Iterator[_Suspect]:
        links = server.links(map.name)
        sealed = links.arrivals_on.keys() - links.opened - links.with_a_way_out
        if not sealed:
            return
        fetched = sealed if map.name in server.maps_flagged["loadevent"] else _islands_with_a_fetching_monster(map)
        has_other_exits = bool(links.with_a_way_out)
        for arrival in map.scripts.arrivals:
            if not (arrival.is_fixed and map.grid.is_on_map(arrival.at)) or _is_meant_to_hold(arrival):
                continue
            if (islands := map.islands_reached_by(arrival)) and islands <= sealed:
                is_unsure = not fetched.isdisjoint(islands) or _is_unsure(server, arrival)
                severity = Severity.WARNING if is_unsure else Severity.ERROR.for_sender(arrival.by)
                yield _Suspect(arrival, self._finding(severity, map, arrival, islands), has_other_exits)

    def _finding(self, severity: Severity, map: ServerMap, arrival: Arrival, islands: set[int]) -> Finding:
        words = counted(
            "{subject} strands the player at {place}: no warp or NPC leads off its island of {count} cell",
            "{subject} strands the player at {place}: no warp or NPC leads off its island of {count} cells",
            map.size_of(islands),
        )
        stood_on = [arrival.at] if map.is_floor(arrival.at) else map.floor_beside(arrival.at)
        return self.at_cell(
            severity,
            arrival,
            map,
            arrival.at,
            words,
            remedy=phrase("Add a warp or an NPC that leads off the island, or send the player to another place."),
            cause=(map.name, frozenset(islands)),
            highlights=(highlights.islands(phrase("the island"), stood_on),),
        )


def _is_meant_to_hold(arrival: Arrival) -> bool:
    """One of the places of `@go` is the jail, and a battleground holds its players until the match ends."""
    if isinstance(arrival.by, Command):
        return arrival.name.startswith(("bg_", "waitingroom2bg"))
    return arrival.by is None and (arrival.name == "@go" or "battleground_db" in arrival.place.file)


def _is_unsure(server: Server, arrival: Arrival) -> bool:
    """Whether the sender may fetch the player back, or is something that players may never use, such as an item."""
    if not isinstance(command := arrival.by, Command):
        return arrival.by is None and arrival.name == "nosave"  # It is used at login, when scripts may take over.
    return command.program.keeps_hold_of_players or (not command.npcs and server.entrances.has_start_point)


def _islands_with_a_fetching_monster(map: ServerMap) -> set[int]:
    """The islands with monsters from a script that can move players. A monster's death may fetch the player back."""
    boxes = {
        map.box_between(command.corners) if command.corners and min(command.corners[1]) > 0 else map.grid.box
        for command in map.scripts.commands
        if command.effect is Effect.SPAWNS and command.program.may_move_players
    }
    return {island for box in boxes for island in map.islands_in(box)}
