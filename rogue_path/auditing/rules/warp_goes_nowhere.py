"""A warp lands on its own map, within three cells of where it stands.

The screen blinks, and the player has not moved. Most often the line has the destination of the warp that leads back. A
door through a wall is not reported.

Faulty:
    town,1,1,0⇥warp⇥to_cave⇥0,0,town,1,3
Fixed:
    town,1,1,0⇥warp⇥to_cave⇥0,0,cave,0,0
"""

from collections.abc import Iterator

from rogue_path.auditing import highlights
from rogue_path.auditing.check import Check
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.auditing.highlights import Look
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.server.statements import ANYWHERE, Warp
from rogue_path.wording import phrase

_NEAR = 3


class WarpGoesNowhere(Check):
    title = phrase("warp goes nowhere")

    def on_map(self, server: Server, map: ServerMap) -> Iterator[Finding]:
        for warp in map.scripts.warps:
            if warp.to_map == map.name and _stays_put(warp, map) and not server.rings.step_from(warp):
                words = phrase("{subject} at {place} only moves the player to {to}, beside itself", to=warp.to)
                yield self.at_cell(
                    Severity.WARNING,
                    warp,
                    map,
                    warp.at,
                    words,
                    remedy=phrase("Give it the map and the cell that it should lead to."),
                    highlights=(highlights.point(Look.PINNED, phrase("where it leads"), warp.to),),
                )


def _stays_put(warp: Warp, map: ServerMap) -> bool:
    """Whether the warp lands beside itself. A warp that steps through a wall to another island is a door."""
    if warp.to == ANYWHERE or max(abs(warp.to[0] - warp.at[0]), abs(warp.to[1] - warp.at[1])) > _NEAR:
        return False
    return map.islands_in(map.box_round(warp.to, (0, 0))) <= map.islands_that_use(warp)
