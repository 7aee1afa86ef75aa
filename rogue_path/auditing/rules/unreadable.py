"""The server skips a statement, gives up on a file, or cannot open one that is listed.

Each statement is read in its own server's dialect. Where the server stops reading a file, so does the audit, and the
message counts the lines that are lost. A file that goes unread is reported whatever is chosen, since it may
hide any fault.

Faulty:
    town,1,1⇥script⇥Guide⇥100,{ end; }
Fixed:
    town,1,1,4⇥script⇥Guide⇥100,{ end; }
"""

from collections.abc import Iterator

from rogue_path.auditing.check import Check
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.formats.athena.files import Fault, Loss
from rogue_path.server.dialects import Type
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.wording import phrase


class Unreadable(Check):
    title = phrase("unreadable")
    always_runs = True

    def on_map(self, server: Server, map: ServerMap) -> Iterator[Finding]:
        """A warp or a spawn that is off its map has a kind of its own."""
        return self.off_the_map(Severity.ERROR, map, *(set(Type) - {Type.WARP, Type.SPAWN}))

    def on_server(self, server: Server) -> Iterator[Finding]:
        if self.kind in self.settings.kinds and server.scripts.spawns:
            _ = server.mobs  # for the faults of their databases
        yield from map(self._finding, server.faults)
        yield from (self._finding(fault, name) for name, fault in server.damaged_maps.items())

    def _finding(self, fault: Fault, map: str | None = None) -> Finding:
        place, loss, words, subject, _ = fault
        return Finding(self.kind, Severity.ERROR, *place, words, subject, map, hides_others=loss is not Loss.LINE)
