"""Two NPCs or warps have one unique name.

The server renames the later one, so its commands and events go to the first. Stock Hercules keeps only 24 characters of
a name, and rAthena 50.

Faulty:
    town,1,1,4⇥script⇥Guard⇥100,{ end; }
    town,9,1,4⇥script⇥Guard⇥100,{ end; }
Fixed:
    town,1,1,4⇥script⇥Guard#west⇥100,{ end; }
    town,9,1,4⇥script⇥Guard#east⇥100,{ end; }
"""

from collections.abc import Iterator

from rogue_path.auditing.check import Check
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.server.running import Server
from rogue_path.wording import phrase


class DuplicateName(Check):
    title = phrase("duplicate name")

    def on_server(self, server: Server) -> Iterator[Finding]:
        for first, later in server.scripts.named_twice:
            words = phrase(
                "the name {subject} is taken by {file}:{line}; the server renames this one, so no command finds it",
                **first.place._asdict(),
            )
            remedy = phrase("Give it a name of its own; players do not see the part after a #.")
            map, at = (later.map, later.at) if later.map else (None, None)
            yield Finding(
                self.kind, Severity.WARNING, *later.place, words, later.name, map, at, remedy=remedy, cause=first.place
            )
