"""Two visible NPCs stand on one cell, or two warps that lead to different places.

Players can click only one of the NPCs, and only the first warp fires. It is not reported if a script hides or moves
either.

Faulty:
    town,1,1,4⇥script⇥Guide⇥100,{ end; }
    town,1,1,4⇥script⇥Guard⇥101,{ end; }
Fixed:
    town,1,1,4⇥script⇥Guide⇥100,{ end; }
    town,2,1,4⇥script⇥Guard⇥101,{ end; }
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeVar

from rogue_path.auditing import highlights
from rogue_path.auditing.check import Check
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.auditing.highlights import Look
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.server.statements import Npc, Warp
from rogue_path.wording import Phrase, phrase

Standing = TypeVar("Standing", Npc, Warp)


class Overlap(Check):
    title = phrase("overlap")

    def on_map(self, server: Server, map: ServerMap) -> Iterator[Finding]:
        for first, npc in _on_one_cell(server, (npc for npc in map.scripts.npcs if npc.is_visible)):
            yield self._finding(map, first, npc, phrase("; one hides the other"))
        for winner, warp in _on_one_cell(server, map.scripts.warps):
            if (warp.to_map, warp.to) != (winner.to_map, winner.to):
                outcome = phrase("; that one fires, and leads to {map} {to}", map=winner.to_map, to=winner.to)
                yield self._finding(map, winner, warp, outcome)

    def _finding(self, map: ServerMap, first: Npc | Warp, later: Npc | Warp, outcome: Phrase) -> Finding:
        words = phrase(
            "{subject} stands at {place}, as {other} does ({file}:{line})", other=first.name, **first.place._asdict()
        )
        both = highlights.point(Look.PINNED, phrase("{other} and {subject}", other=first.name), later.at)
        return self.at_cell(
            Severity.WARNING,
            later,
            map,
            later.at,
            words + outcome,
            remedy=phrase("Move one of the two, or remove it."),
            cause=(map.name, later.at),
            highlights=(both,),
        )


def _on_one_cell(server: Server, standing: Iterable[Standing]) -> Iterator[tuple[Standing, Standing]]:
    """Pair the first NPC or warp that stays on a cell with each later one that stays there."""
    by_cell = defaultdict(list)
    for each in standing:
        by_cell[each.at].append(each)
    for together in by_cell.values():
        staying = [each for each in together if not server.is_switched(each)] if len(together) > 1 else []
        yield from ((staying[0], later) for later in staying[1:])
