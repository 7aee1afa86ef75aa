"""The server skips a statement, gives up on a file, or cannot open one that is listed.

Each statement is read in its own server's dialect. Where the server stops reading a file, so does the audit, and the
message counts the lines that are lost. A file that goes unread, or a list that loads nothing, may hide any fault, so
only `--exclude` hides it. A path that only Windows would find is a warning.

Faulty:
    town,1,1⇥script⇥Guide⇥100,{ end; }
Fixed:
    town,1,1,4⇥script⇥Guide⇥100,{ end; }
"""

from collections.abc import Iterator

from rogue_path.account import Reason
from rogue_path.auditing.check import Check, Depends
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.auditing.spelling import Speller
from rogue_path.formats.athena.faults import Fault, Loss
from rogue_path.server.dialects import Type
from rogue_path.server.map_flags import has_plugins, stock_flag_names, unknown_flags
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.wording import Phrase, counted, phrase

PLUGIN_FLAG = Reason(
    "plugin_flag",
    lambda count: counted(
        "{count} map flag is not the server's own, and was taken for a plugin's",
        "{count} map flags are not the server's own, and were taken for a plugin's",
        count,
    ),
)
_OF_NPCS = set(Type) - {Type.WARP, Type.SPAWN}


class Unreadable(Check):
    title = phrase("unreadable")
    depends_on = Depends.ON_NO_CODE
    always_runs = True

    def on_map(self, server: Server, map: ServerMap) -> Iterator[Finding]:
        """A warp or a spawn that is off its map has a kind of its own."""
        return self.off_the_map(Severity.ERROR, map, *_OF_NPCS)

    def on_server(self, server: Server) -> Iterator[Finding]:
        if self.kind in self.settings.kinds:
            if server.focus.spawns:
                _ = server.mobs  # Reading the monsters notes the faults of their databases.
            yield from self._unknown_flags(server)
        files = server.checkout.files
        for fault in server.damaged_maps.values():
            files.note(fault)
        for fault in files.faults:
            yield self._finding(fault, fault.subject if server.damaged_maps.get(fault.subject) is fault else None)

    def _unknown_flags(self, server: Server) -> Iterator[Finding]:
        checkout = server.checkout
        flags = list(unknown_flags(checkout, server.scripts.flags))
        may_be_added = bool(flags) and has_plugins(checkout)
        words = phrase("there is no map flag {subject}") + phrase("; the server skips it")
        for place, map, name, _ in flags:
            if may_be_added:
                checkout.files.account.enter(PLUGIN_FLAG, *place, name)
                continue
            nearest = Speller(stock_flag_names(checkout.emulator)).closest(name)
            fix = phrase("Correct the flag, perhaps to {it}.", it=nearest) if nearest else phrase("Remove the line.")
            yield Finding(self.kind, Severity.ERROR, *place, words, name, map, remedy=fix, cause=name)

    def _finding(self, fault: Fault, map: str | None) -> Finding:
        return Finding(
            self.kind,
            Severity.WARNING if fault.loss is Loss.NOTHING else Severity.ERROR,
            *fault.place,
            fault.words,
            fault.subject,
            map,
            remedy=fault.fix or _usual_fix(fault.loss),
            cause=fault.loss if fault.loss is Loss.NOTHING else None,
            hides_others=fault.hides_others,
        )


def _usual_fix(loss: Loss) -> Phrase:
    if loss is Loss.LINE:
        return phrase("Correct the line, or remove it.")
    if loss is Loss.DAMAGED_FILE:
        return phrase("Correct the file, or restore a sound copy of it.")
    return phrase("Correct this first and audit again, since what went unread may hide other faults.")
