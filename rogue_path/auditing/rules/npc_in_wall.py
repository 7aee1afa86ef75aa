"""An NPC that can be clicked has no floor within four cells.

Clicks go through walls, so this is a note. With no floor within 14 cells nobody sees the NPC, which is a warning. NPCs
that are parked in a corner, hidden, moved or not for players are left out.

Faulty:
    keep,22,12,4⇥script⇥Steward⇥100,{ end; }
Fixed:
    keep,2,12,4⇥script⇥Steward⇥100,{ end; }
"""

from collections.abc import Iterator

from rogue_path.auditing.check import Check
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.server.maps import SIGHT, ServerMap
from rogue_path.server.running import Server
from rogue_path.server.statements import Npc
from rogue_path.wording import phrase

_SCENERY = ("844", "CLEAR_NPC")
"""The sprite that makes a part of the landscape clickable."""
_NEAR = 4
_CORNER = 5
"""Scripts park their unused NPCs where x and y are no more than this."""


class NpcInWall(Check):
    title = phrase("NPC in a wall")

    def on_map(self, server: Server, map: ServerMap) -> Iterator[Finding]:
        for npc in map.scripts.npcs:
            if map.is_floor(npc.at) or map.has_floor(map.box_round(npc.at, (_NEAR, _NEAR))):
                continue
            if (
                not npc.takes_clicks
                or max(npc.at) <= _CORNER
                or server.is_switched(npc)
                or _is_not_for_players_to_click(npc)
            ):
                continue
            if map.has_floor(map.box_round(npc.at, (SIGHT, SIGHT))):
                severity = Severity.NOTE
                words = phrase("{subject} at {place} has no floor within 4 cells, and is easily missed")
            else:
                severity = Severity.WARNING
                words = phrase("{subject} at {place} has no floor within 14 cells, so nobody can see it")
            yield self.off_the_floor(severity, npc, map, npc.at, words)


def _is_not_for_players_to_click(npc: Npc) -> bool:
    is_backstage = npc.program and (npc.program.only_runs_events or npc.program.is_for_game_masters)
    is_unseen = not npc.is_visible and (npc.spans is not None or npc.name.startswith("#"))
    return bool(is_backstage) or is_unseen or npc.sprite in _SCENERY
