"""A command or a spawn names an NPC, an event's label or a function that does not exist.

The command does nothing, so a gate never opens, an NPC never hides, or a monster's death goes unnoticed. A name is its
NPC's unique one: the part after `::` if it has one, with any `#` part. A name that is built from values is
only a note if the same command is also given names that exist.

Faulty:
    town,1,1,4⇥script⇥Gate#1⇥100,{ disablenpc "Gate"; end; }
Fixed:
    town,1,1,4⇥script⇥Gate#1⇥100,{ disablenpc "Gate#1"; end; }
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rogue_path.auditing.check import Check
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.auditing.spelling import Speller
from rogue_path.formats.athena.faults import Place
from rogue_path.server.code.commands import Sort
from rogue_path.server.dialects import DIALECTS
from rogue_path.server.running import Server
from rogue_path.server.statements import Npc, Warp
from rogue_path.wording import Phrase, phrase

_COUNT_MONSTERS = ("killmonster", "mobcount")
"""These commands only compare their event with those that monsters carry, and never run it."""
_IGNORE_CASE_ON_RATHENA = ("donpcevent", "cmdothernpc", "waitingroom", "waitingroom2bg", "bg_create")
_SHORTEST_EVENT = 4
"""The servers take a shorter event, such as the 0 that ends many a spawn, for none."""

Lack = tuple[str, Phrase, str | None]
"""The name that is missing, the words that say so, and the name that was probably meant."""


class _Use(NamedTuple):
    place: Place
    command: str
    sort: Sort
    name: str
    is_inferred: bool = False


class UnknownName(Check):
    title = phrase("unknown name")

    def on_server(self, server: Server) -> Iterator[Finding]:
        uses = [_Use(use.place, use.command, use.sort, use.name, use.is_unsure) for use in server.names]
        uses += [
            _Use(spawn.place, "monster", Sort.EVENT, spawn.event) for spawn in server.scripts.spawns if spawn.event
        ]
        carried = {use.name for use in uses if use.sort is Sort.EVENT and use.command not in _COUNT_MONSTERS}
        names = _KnownNames(server)
        lacks = {use: names.lacked_by(use) for use in uses}
        sometimes_right = {(use.place, use.command) for use, lack in lacks.items() if use.is_inferred and not lack}
        for use, lack in lacks.items():
            if lack and not (use.command in _COUNT_MONSTERS and use.name in carried):
                is_doubtful = use.is_inferred and (use.place, use.command) in sometimes_right
                yield self._finding(Severity.NOTE if is_doubtful else Severity.WARNING, use, *lack)

    def _finding(self, severity: Severity, use: _Use, missing: str, words: Phrase, meant: str | None) -> Finding:
        if use.sort is Sort.EVENT and use.command not in _COUNT_MONSTERS:
            words += phrase("; the event of {command} never runs", command=use.command)
        else:
            words += phrase("; {command} has no effect", command=use.command)
        if meant:
            remedy = phrase("Correct the name; the closest that exists is {meant}.", meant=meant)
        else:
            remedy = phrase("Correct the name, load the script that has it, or remove the command.")
        cause = use.place if use.is_inferred else missing
        return Finding(self.kind, severity, *use.place, words, missing, remedy=remedy, cause=cause)


class _KnownNames:
    def __init__(self, server: Server) -> None:
        self._server, self._scripts = server, server.scripts
        self._dialect = DIALECTS[server.checkout.emulator]

    def lacked_by(self, use: _Use) -> Lack | None:
        if use.sort is Sort.EVENT:
            return self._lack_of_event(use) if len(use.name) >= _SHORTEST_EVENT else None
        if use.sort is Sort.NPC:
            return self._lack_of_npc(use.name)
        if use.name in self._scripts.functions:
            return None
        return use.name, phrase("there is no function {subject}"), self._functions.closest(use.name)

    def _lack_of_npc(self, name: str) -> Lack | None:
        """An NPC that the server skips is not reported as missing too."""
        scripts, key = self._scripts, name[: self._dialect.longest_name]
        if key in scripts.named or name in scripts.skipped_names or name in self._server.made_names:
            return None
        if name in self._server.entrances.barter_names:
            return None
        return name, phrase("there is no NPC {subject}"), self._npcs.closest(name)

    def _lack_of_event(self, use: _Use) -> Lack | None:
        name, colons, label = use.name.partition("::")
        if not colons:
            return use.name, phrase("the event {subject} is not written as NPC::OnLabel"), None
        if not name:
            is_heard = self._dialect.fold(label) in self._all_labels
            return None if is_heard else (use.name, phrase("no NPC has the label {label}", label=label), None)
        if self._server.is_rathena and use.command in _IGNORE_CASE_ON_RATHENA:
            owners = self._by_lower_case.get(name.lower(), [])
        else:
            owners = list(filter(None, [self._scripts.named.get(name[: self._dialect.longest_name])]))
        if not owners:
            return self._lack_of_npc(name)
        labels = {each for owner in owners for each in _labels_of(owner)}
        if self._dialect.fold(label) in map(self._dialect.fold, labels):
            return None
        return use.name, phrase("{npc} has no label {label}", npc=name, label=label), Speller(labels).closest(label)

    @cached_property
    def _npcs(self) -> Speller:
        return Speller(self._scripts.named)

    @cached_property
    def _functions(self) -> Speller:
        return Speller(self._scripts.functions)

    @cached_property
    def _all_labels(self) -> set[str]:
        return {self._dialect.fold(label) for npc in self._scripts.npcs for label in _labels_of(npc)}

    @cached_property
    def _by_lower_case(self) -> dict[str, list[Warp | Npc]]:
        owners: dict[str, list[Warp | Npc]] = {}
        for name, owner in self._scripts.named.items():
            owners.setdefault(name.lower(), []).append(owner)
        return owners


def _labels_of(owner: Warp | Npc) -> tuple[str, ...]:
    return owner.program.labels if isinstance(owner, Npc) and owner.program else ()
