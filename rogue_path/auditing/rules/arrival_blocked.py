"""A warp, a command, an item or a start point sends a player to a cell that is not floor.

With floor straight beside it the player can step off, which is a note. Otherwise they are stuck, which is an error, as
is a cell off the map. A `rand()` range is a warning if any of its cells leaves them stuck.

Faulty:
    cave,1,1,0⇥warp⇥to_town⇥0,0,town,5,4
Fixed:
    cave,1,1,0⇥warp⇥to_town⇥0,0,town,2,4
"""

from collections.abc import Iterator
from functools import cache, partial
from math import ceil

import numpy as np
from numpy.typing import NDArray

from rogue_path.auditing import highlights
from rogue_path.auditing.check import Check, Depends
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.grid import FLOOR, GAP, Point
from rogue_path.server.code.commands import Command
from rogue_path.server.maps import ServerMap, inside
from rogue_path.server.running import Server
from rogue_path.server.statements import ANYWHERE, Arrival
from rogue_path.wording import Phrase, phrase

_UNIT_WARP_REACH = (4, 4)


class ArrivalBlocked(Check):
    title = phrase("arrival blocked")
    depends_on = Depends.ON_CODE_ABOUT_ITS_MAP
    judges_arrivals = True

    def on_map(self, server: Server, map: ServerMap) -> Iterator[Finding]:
        stranding = cache(partial(_stranding_cells, map))
        for arrival in map.scripts.arrivals:
            command = arrival.by if isinstance(arrival.by, Command) else None
            if command and command.is_random_range and map.box_between(arrival.corners).width:
                finding = self._random_range(map, arrival, stranding())
            else:
                finding = self._one_place(server, map, arrival)
            if finding and not (command and server.suits_other_mode(command)):
                yield finding

    def _one_place(self, server: Server, map: ServerMap, arrival: Arrival) -> Finding | None:
        """The place is a cell, or a box in which the server looks for floor."""
        if map.is_floor(arrival.at) or (arrival.at == ANYWHERE and not _must_be_floor(server, arrival)):
            return None
        if map.has_floor(box := map.box_between(arrival.corners)) or map.is_opened_by_a_script(box):
            return None
        severity, outcome = _outcome(server, map, arrival)
        severity, words = severity.for_sender(arrival.by), _landing(map, arrival) + outcome
        cause = map.name, arrival.at
        return self.off_the_floor(severity, arrival, map, arrival.at, words, cause=cause)

    def _random_range(self, map: ServerMap, arrival: Arrival, all_stranding: NDArray[np.bool_]) -> Finding | None:
        """The server does not look for floor in such a range. Only the cells that strand the player count."""
        box = map.box_between(arrival.corners)
        stranding = inside(all_stranding, box)
        if not (count := int(np.count_nonzero(stranding))):
            return None
        row, column = divmod(int(stranding.argmax()), box.width)
        at = map.grid.point((box.top + row) * map.grid.width + box.left + column)
        (west, south), (east, north) = arrival.corners
        cells = (east - west + 1) * (north - south + 1)
        words = phrase(
            "{subject} picks a cell from {first} to {last}, and leaves the player stuck in a wall on {count} of the "
            "{cells} ({percent}%), such as {place}",
            first=arrival.corners[0],
            last=arrival.corners[1],
            count=count,
            cells=cells,
            percent=ceil(100 * count / cells),
        )
        return self.off_the_floor(
            Severity.WARNING,
            arrival,
            map,
            at,
            words,
            remedy=phrase("Narrow the range to floor, or pick again until checkcell finds floor."),
            cause=(map.name, arrival.corners),
            highlights=(highlights.area(box),),
        )


def _stranding_cells(map: ServerMap) -> NDArray[np.bool_]:
    """By row and column, the cells with no floor on or straight beside them, even once scripts have opened cells."""
    floor = np.frombuffer(map.grid.cells, np.uint8).reshape(-1, map.grid.width) == FLOOR
    floor |= map.opened
    padded = np.pad(floor, 1)
    stranding: NDArray[np.bool_] = ~(
        floor | padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]
    )
    stranding.flat[map.grid.cell(ANYWHERE)] = False
    return stranding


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
