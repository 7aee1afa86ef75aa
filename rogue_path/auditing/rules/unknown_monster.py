"""A spawn names a monster that is not in the server's database.

The server skips the line. Nothing is called unknown while the database is damaged.

Faulty:
    town,0,0,0,0⇥monster⇥Slime⇥1010,5,0,0
Fixed:
    town,0,0,0,0⇥monster⇥Slime⇥1001,5,0,0
"""

from collections.abc import Iterator

from rogue_path.auditing.check import Check
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.server.running import Server
from rogue_path.wording import phrase


class UnknownMonster(Check):
    title = phrase("unknown monster")

    def on_server(self, server: Server) -> Iterator[Finding]:
        words = phrase("there is no monster {subject}; the server skips the line")
        for spawn in server.scripts.spawns:
            if server.mobs.is_whole and not server.mobs.find(spawn.monster):
                yield Finding(self.kind, Severity.ERROR, *spawn.place, words, spawn.monster, spawn.map)
