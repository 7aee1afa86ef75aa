"""An NPC that can be clicked has no floor within four cells.

A click goes through walls, but players seldom look for an NPC so far from where they can stand, and beyond 15 cells the
server refuses the click. Left out are NPCs parked in a map's corner (x and y up to 5), those that a script moves or
hides, those that only run events or serve game masters, and unseen ones that are touched, nameless or scenery.

Faulty:
    keep,12,12,4⇥script⇥Steward⇥100,{ end; }
Fixed:
    keep,2,12,4⇥script⇥Steward⇥100,{ end; }
"""

from collections.abc import Iterator

from rogue_path.auditing.check import Check
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.server.statements import Npc
from rogue_path.wording import phrase

_SCENERY = ("844", "CLEAR_NPC")
"""The sprite that makes a part of the landscape clickable."""
_NEAR, _LONGEST_CLICK, _CORNER = 4, 15, 5


class NpcInWall(Check):
    title = phrase("NPC in a wall")

    def on_map(self, server: Server, map: ServerMap) -> Iterator[Finding]:
        for npc in map.scripts.npcs:
            if not npc.takes_clicks or max(npc.at) <= _CORNER or map.has_floor(map.box_round(npc.at, (_NEAR, _NEAR))):
                continue
            if server.is_switched(npc) or _is_not_for_players_to_click(npc):
                continue
            if map.has_floor(map.box_round(npc.at, (_LONGEST_CLICK, _LONGEST_CLICK))):
                words = phrase("{subject} at {place} has no floor within 4 cells, and is easily missed")
            else:
                words = phrase("{subject} at {place} has no floor within 15 cells, so nobody can click it")
            yield self.off_the_floor(Severity.WARNING, npc.place, npc.name, map, npc.at, words)


def _is_not_for_players_to_click(npc: Npc) -> bool:
    is_backstage = npc.program and (npc.program.only_runs_events or npc.program.is_for_game_masters)
    is_unseen = not npc.is_visible and (npc.spans is not None or npc.name.startswith("#"))
    return bool(is_backstage) or is_unseen or npc.sprite in _SCENERY
