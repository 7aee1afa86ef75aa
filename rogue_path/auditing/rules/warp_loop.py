"""Each warp of a ring lands in the trigger of the next.

Hercules warps the player round without end, and rAthena until it has counted eleven landings. Warps that are ever
disabled, or that stand on an instance's map, do not count.

Faulty:
    town,1,1,0⇥warp⇥to_cave⇥1,1,cave,1,2
    cave,1,1,0⇥warp⇥to_town⇥1,1,town,2,1
Fixed:
    town,1,1,0⇥warp⇥to_cave⇥1,1,cave,3,3
    cave,1,1,0⇥warp⇥to_town⇥1,1,town,1,4
"""

from collections.abc import Iterator

from rogue_path.auditing import highlights
from rogue_path.auditing.check import Check
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.wording import phrase


class WarpLoop(Check):
    title = phrase("warp loop")
    judges_arrivals = True

    def on_map(self, server: Server, map: ServerMap) -> Iterator[Finding]:
        if server.is_rathena:
            outcome = phrase("; the server stops the player after eleven landings")
        else:
            outcome = phrase("; the player is warped without end")
        for warp in dict.fromkeys(server.warp_fired_by(arrival, map) for arrival in map.scripts.arrivals):
            if warp and (step := server.rings.step_from(warp)):
                words = phrase(
                    "{subject} at {place} lands on {next}, in a ring of {count}",
                    next=step.to.name,
                    count=step.ring_size,
                )
                yield self.at_cell(
                    Severity.ERROR,
                    warp,
                    map,
                    warp.at,
                    words + outcome,
                    remedy=phrase("Make it land outside the trigger of {next}.", next=step.to.name),
                    highlights=(highlights.trigger(map, warp),),
                )
