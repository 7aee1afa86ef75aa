"""A `setcell` blocks a box that holds no floor, or a `setwall` begins off the floor.

It changes nothing, so the gate or barricade that it stands for is open.

Faulty:
    -⇥script⇥Gate⇥-1,{ OnInit: setcell "town",3,4,7,4,cell_walkable,0; end; }
Fixed:
    -⇥script⇥Gate⇥-1,{ OnInit: setcell "town",0,4,2,4,cell_walkable,0; end; }
"""

from collections.abc import Iterator

from rogue_path.auditing import highlights
from rogue_path.auditing.check import Check, Depends
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.wording import phrase


class SetcellNoEffect(Check):
    title = phrase("setcell has no effect")
    depends_on = Depends.ON_CODE_ABOUT_ITS_MAP

    def on_map(self, server: Server, map: ServerMap) -> Iterator[Finding]:
        for command in map.scripts.commands:
            if command.makes_walkable is not False or not (corners := command.corners):
                continue
            box = map.box_between(corners)
            if not map.has_floor(box) and not server.suits_other_mode(command):
                words = phrase(
                    "{subject} blocks no floor between {place} and {corner}; the way stays open", corner=corners[1]
                )
                yield self.off_the_floor(
                    Severity.NOTE,
                    command,
                    map,
                    corners[0],
                    words,
                    remedy=phrase("Lay it across the floor that it should close, or remove it."),
                    highlights=(highlights.area(box),),
                )
