"""A spawn or a command names a monster that is not in the server's database.

The server skips the spawn, and the command summons nothing. No monster is called unknown while the database is damaged
or is kept in SQL.

Faulty:
    town,0,0,0,0⇥monster⇥Slime⇥1010,5,0,0
Fixed:
    town,0,0,0,0⇥monster⇥Slime⇥1001,5,0,0
"""

from collections.abc import Iterator
from functools import cache, partial

from rogue_path.auditing.check import Check, Depends
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.formats.athena.faults import Place
from rogue_path.formats.athena.files import whole_number
from rogue_path.server.code.commands import Argument
from rogue_path.server.mobs.database import why_monsters_are_unread
from rogue_path.server.running import Server
from rogue_path.wording import Phrase, phrase

_FIRST_ID = 1001


class UnknownMonster(Check):
    title = phrase("unknown monster")
    depends_on = Depends.ON_NO_CODE

    def obstacle(self, server: Server | None) -> str | None:
        return why_monsters_are_unread(server.checkout) if server else super().obstacle(server)

    def on_server(self, server: Server) -> Iterator[Finding]:
        for spawn in server.focus.spawns:
            if server.mobs.lacks(spawn.monster):
                outcome = phrase("; the server skips the line")
                yield self._finding(server, Severity.ERROR, spawn.place, spawn.monster, spawn.map, outcome)
        monster_lacking = cache(partial(_monster_lacking, server))
        for command in server.focus.commands:
            if monster := monster_lacking(command.arguments.get("mob"), command.has_inferred_mob):
                outcome = phrase("; {command} fails when the script comes to it", command=command.name)
                severity = Severity.WARNING if command.is_unsure or command.has_inferred_mob else Severity.ERROR
                yield self._finding(server, severity, command.place, monster, command.map, outcome)

    def _finding(
        self, server: Server, severity: Severity, place: Place, monster: str, map: str | None, outcome: Phrase
    ) -> Finding:
        if dropped := server.mobs.dropped(monster):
            entry = f"{dropped.place.file}:{dropped.place.line}"
            fix = phrase("Correct its entry at {entry}, which the server skips.", entry=entry)
        else:
            fix = phrase("Name a monster that the database has, or add this one to it.")
        words = phrase("there is no monster {subject}") + outcome
        return Finding(self.kind, severity, *place, words, monster, map, remedy=fix, cause=monster)


def _monster_lacking(server: Server, written: Argument | None, is_inferred: bool) -> str | None:
    """The id or name of the monster that a command asks for, if it is known and the server lacks it.

    An id below 1 asks for a random monster. A table may hold coordinates between its ids, and its index may not be
    known, so a value from a variable counts only if it could be an id at all.
    """
    if not isinstance(written, int | str):
        return None
    number = whole_number(written)
    could_be_one = number is None or number >= (_FIRST_ID if is_inferred else 1)
    return str(written) if could_be_one and server.mobs.lacks(str(written)) else None
