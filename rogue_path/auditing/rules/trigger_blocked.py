"""A warp, or a script's touch area, has no floor.

Nobody can set it off. For a warp that is an error. For a touch area or a `warpportal` it is a warning, or a note if
players can click the NPC instead. NPCs that move, or only run events, are left out.

Faulty:
    town,5,4,0⇥warp⇥to_cave⇥1,1,cave,0,0
Fixed:
    town,2,4,0⇥warp⇥to_cave⇥1,1,cave,0,0
"""

from collections.abc import Iterator

from rogue_path.auditing import highlights
from rogue_path.auditing.check import Check
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.server.dialects import Type
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.server.statements import Npc, Warp
from rogue_path.wording import phrase

_PORTALS = ("45", "WARPNPC", "139", "HIDDEN_WARP_NPC")
"""The sprites that players walk into, and do not click."""


class TriggerBlocked(Check):
    title = phrase("trigger blocked")

    def on_map(self, server: Server, map: ServerMap) -> Iterator[Finding]:
        yield from self.off_the_map(Severity.ERROR, map, Type.WARP)
        for touched in map.standing:
            if touched.spans is None or map.has_floor(box := map.box_round(touched.at, touched.spans)):
                continue
            spans = "{},{}".format(*touched.spans)
            if isinstance(touched, Warp):
                severity, outcome = Severity.ERROR, phrase("; nobody can set it off")
            elif not server.is_moved(touched) and not _is_backstage(touched):
                severity = Severity.NOTE if _is_clicked_instead(touched) else Severity.WARNING
                outcome = phrase("; nobody can touch it")
            else:
                continue
            words = phrase("{subject} has no floor within {spans} of {place}", spans=spans) + outcome
            yield self.off_the_floor(severity, touched, map, touched.at, words, highlights=(highlights.area(box),))
        for command, at in map.scripts.portals:
            if not map.is_floor(at):
                words = phrase("{subject} is not on floor at {place}") + phrase("; no portal opens")
                yield self.off_the_floor(Severity.WARNING, command, map, at, words)


def _is_backstage(npc: Npc) -> bool:
    """Whether an NPC only runs events, or is parked in the very corner of its map."""
    return bool(npc.program and npc.program.only_runs_events) or max(npc.at) <= 1


def _is_clicked_instead(npc: Npc) -> bool:
    """Whether players see the NPC and can click it, or it has no label for a touch, which then acts as a click."""
    has_own_touch = bool(npc.program and npc.program.has_a_touch_label)
    return npc.takes_clicks and npc.sprite not in _PORTALS and (npc.is_visible or not has_own_touch)
