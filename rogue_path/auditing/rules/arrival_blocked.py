"""A player is sent to a cell that is not floor: by a warp, a command, an item, a start point or an entrance.

The server puts the player there all the same. Beside floor they can step off, and it is a note. With no floor to the
north, east, south or west they are stuck, and it is an error; so is a cell off the map, which becomes a random one.

Faulty:
    cave,1,1,0⇥warp⇥to_town⇥0,0,town,5,4
Fixed:
    cave,1,1,0⇥warp⇥to_town⇥0,0,town,2,4
"""

from collections.abc import Iterator

from rogue_path.auditing.check import Check
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.grid import GAP, Point
from rogue_path.server.code.commands import Command
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.server.statements import ANYWHERE, Arrival
from rogue_path.wording import Phrase, phrase

_UNIT_WARP_REACH = (4, 4)


class ArrivalBlocked(Check):
    title = phrase("arrival blocked")

    def on_map(self, server: Server, map: ServerMap) -> Iterator[Finding]:
        for arrival in map.scripts.arrivals:
            if map.grid.is_floor(arrival.at) or (arrival.at == ANYWHERE and not _must_be_floor(server, arrival)):
                continue
            box, command = map.box_between(arrival.corners), arrival.by if isinstance(arrival.by, Command) else None
            if map.has_floor(box) or map.is_opened_by_a_script(box) or (command and server.suits_other_mode(command)):
                continue
            severity, outcome = _outcome(server, map, arrival)
            words = _landing(map, arrival) + outcome
            severity, cause = severity.for_sender(arrival.by), (map.name, arrival.at)
            yield self.off_the_floor(severity, arrival.place, arrival.name, map, arrival.at, words, cause=cause)


def _must_be_floor(server: Server, arrival: Arrival) -> bool:
    return server.is_rathena and isinstance(arrival.by, Command) and arrival.name in ("savepoint", "save")


def _landing(map: ServerMap, arrival: Arrival) -> Phrase:
    if not map.grid.is_on_map(arrival.at):
        return phrase("{subject} lands off the map at {place}")
    if map.grid.cells[map.grid.cell(arrival.at)] == GAP:
        return phrase("{subject} lands on a gap at {place}")
    return phrase("{subject} lands on a wall at {place}")


def _can_step_off(map: ServerMap, at: Point) -> bool:
    beside = (map.box_round(at, spans) for spans in ((1, 0), (0, 1)))
    return map.grid.is_on_map(at) and any(map.has_floor(box) or map.is_opened_by_a_script(box) for box in beside)


def _outcome(server: Server, map: ServerMap, arrival: Arrival) -> tuple[Severity, Phrase]:
    command = arrival.by.name if isinstance(arrival.by, Command) else None
    can_step_off = _can_step_off(map, arrival.at)
    if command == "unitwarp":
        if map.has_floor(map.box_round(arrival.at, _UNIT_WARP_REACH)):
            return Severity.NOTE, phrase("; the server puts the player on floor nearby")
        return Severity.ERROR, phrase("; the warp fails")
    if _must_be_floor(server, arrival):
        severity = Severity.NOTE if can_step_off else Severity.ERROR
        return severity, phrase("; the server refuses it, and the player keeps the old save point")
    if not map.grid.is_on_map(arrival.at):
        return Severity.ERROR, phrase("; the server puts the player on a random cell")
    if can_step_off:
        return Severity.NOTE, phrase("; the player can step off it")
    return Severity.ERROR, phrase("; the player is stuck there")
