"""An arrival lies in the trigger of a warp that is always on.

The player is warped on at once, often back to where they came from. A ring of such warps is a `warp_loop` instead.

Faulty:
    town,1,1,0⇥warp⇥to_cave⇥1,1,cave,3,3
    cave,1,1,0⇥warp⇥to_town⇥0,0,town,1,2
Fixed:
    town,1,1,0⇥warp⇥to_cave⇥1,1,cave,3,3
    cave,1,1,0⇥warp⇥to_town⇥0,0,town,1,3
"""

from collections.abc import Iterator

from rogue_path.auditing import highlights
from rogue_path.auditing.check import Check
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.server.statements import Warp
from rogue_path.wording import phrase


class ArrivalInTrigger(Check):
    title = phrase("arrival in a trigger")
    judges_arrivals = True

    def on_map(self, server: Server, map: ServerMap) -> Iterator[Finding]:
        for arrival in map.scripts.arrivals:
            fired = server.warp_fired_by(arrival, map)
            if fired and not (isinstance(arrival.by, Warp) and server.rings.step_from(arrival.by)):
                words = phrase(
                    "{subject} lands at {place} in the trigger of {warp}, which sends the player on to {map} {to}",
                    warp=fired.name,
                    map=fired.to_map,
                    to=fired.to,
                )
                yield self.at_cell(
                    Severity.WARNING,
                    arrival,
                    map,
                    arrival.at,
                    words,
                    remedy=phrase(
                        "Land outside that trigger, or move or shrink {warp} ({file}:{line}).",
                        warp=fired.name,
                        **fired.place._asdict(),
                    ),
                    cause=(map.name, arrival.at),
                    highlights=(highlights.trigger(map, fired),),
                )
