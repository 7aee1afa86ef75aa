"""A statement, a map flag, a command, an item or a database names a map that the server does not load.

The server skips the statement, and the command fails. To be loaded, a map has to be in the list of maps, in
`db/map_index.txt` and in a cache. A listed map that cannot load is reported at its own line too. Where a checkout has
no list or no index, that test is left out. A flag on a map that is only left out of the list is a note.

Faulty:
    town,1,1,4⇥script⇥Guide⇥100,{ killmonster "cavern","All"; end; }
Fixed:
    town,1,1,4⇥script⇥Guide⇥100,{ killmonster "cave","All"; end; }
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from rogue_path.auditing.check import Check, Depends
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.auditing.spelling import Speller
from rogue_path.formats.athena.faults import Place
from rogue_path.server.running import Server
from rogue_path.wording import Phrase, phrase


class UnknownMap(Check):
    title = phrase("unknown map")
    depends_on = Depends.ON_CODE_ABOUT_ITS_MAP
    always_runs = True  # What stands on a map that does not load goes unchecked by every other kind.
    _speller: Speller | None = None

    def on_server(self, server: Server) -> Iterator[Finding]:
        uses = list(self._in_uses(server))
        used = {finding.map for finding in uses}
        for name, place in server.map_list.failing():
            finding = self._finding(server, Severity.ERROR, place, name, phrase("; the server does not load it"))
            yield finding if name in used else replace(finding, cause=finding.fix)  # One lost cache may fail hundreds.
        yield from uses

    def _in_uses(self, server: Server) -> Iterator[Finding]:
        for place, name, is_a_flag in server.scripts.unknown_maps:
            severity = Severity.NOTE if is_a_flag and server.map_list.only_leaves_out(name) else Severity.ERROR
            yield self._finding(server, severity, place, name, phrase("; the server skips the line"))
        for warp in server.scripts.dead_ends:
            yield self._finding(server, Severity.ERROR, warp.place, warp.to_map, phrase("; the warp fails"))
        for place, name, _ in server.entrances.mentions:
            if server.lacks_map(name):
                yield self._finding(server, Severity.ERROR, place, name, phrase("; this entry never works"))
        yield from self._in_commands(server)

    def _in_commands(self, server: Server) -> Iterator[Finding]:
        """A name in a variable is reported once, and not for each command that it reaches."""
        reported = set()
        lacks_map = cache(server.lacks_map)
        naming = [command for command in server.focus.commands if any(map(lacks_map, command.maps()))]
        for command in sorted(naming, key=lambda command: command.is_inferred):
            for name in filter(lacks_map, command.maps()):
                if server.suits_other_mode(command) or (command.is_inferred and (command.program, name) in reported):
                    continue
                reported.add((command.program, name))
                outcome = phrase("; {command} fails when the script comes to it", command=command.name)
                severity = Severity.WARNING if command.is_unsure else Severity.ERROR
                yield self._finding(server, severity, command.place, name, outcome)

    def _finding(self, server: Server, severity: Severity, place: Place, name: str, outcome: Phrase) -> Finding:
        why = server.map_list.why_not_loaded(name)
        assert why
        if severity is not Severity.NOTE and (folder := server.map_list.absent_folder_for(name)):
            why += phrase(" ({folder}, which git ignores, is absent)", folder=folder)
        fix = server.map_list.fix_for(name)
        if server.map_list.is_unheard_of(name):
            self._speller = self._speller or Speller(server.map_list.loaded_names())
            if closest := self._speller.closest(name):
                fix = phrase("Correct the name, perhaps to {it}, or add the map to the server.", it=closest)
        return Finding(self.kind, severity, *place, why + outcome, name, name, remedy=fix, cause=name)
