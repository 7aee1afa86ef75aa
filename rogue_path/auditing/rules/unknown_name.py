"""A command or a spawn names an NPC, an event's label or a function that does not exist.

So a gate never opens, or a monster's death goes unnoticed. An NPC's name is the part after `::`, if it has one. A name
built from values is only a note if its command also gets names that exist.

Faulty:
    town,1,1,4⇥script⇥Gate#1⇥100,{ disablenpc "Gate"; end; }
Fixed:
    town,1,1,4⇥script⇥Gate#1⇥100,{ disablenpc "Gate#1"; end; }
"""

from collections.abc import Iterator
from functools import cache, cached_property

from rogue_path.auditing.check import Check
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.auditing.spelling import Speller
from rogue_path.server.code.commands import NameUse, Program, Sort
from rogue_path.server.dialects import DIALECTS
from rogue_path.server.running import Server
from rogue_path.server.statements import Npc, Spawn, Warp
from rogue_path.wording import Phrase, phrase

_COUNT_MONSTERS = ("killmonster", "mobcount")
"""These commands only compare their event with those that monsters carry, and never run it."""
_IGNORE_CASE_ON_RATHENA = ("donpcevent", "cmdothernpc", "waitingroom", "waitingroom2bg", "bg_create")
_SHORTEST_EVENT = 4
"""The servers take a shorter event, such as the 0 that ends many a spawn, for none."""

Lack = tuple[str, Phrase, str | None]
"""The name that is missing, the words that say so, and the name that was probably meant."""


class UnknownName(Check):
    title = phrase("unknown name")

    def on_server(self, server: Server) -> Iterator[Finding]:
        lack_of = cache(_KnownNames(server).lack_of)
        uses, named, npc = [*server.focus.names, *_events_of(server.focus.spawns)], server.scripts.named, Sort.NPC
        suspects = [use for use in uses if use.sort is not npc or use.name not in named]
        faulty = [(use, lack) for use in suspects if (lack := lack_of(use.command, use.sort, use.name))]
        counted = {use.name for use, _ in faulty if use.command in _COUNT_MONSTERS}
        everywhere = [*server.names, *_events_of(server.scripts.spawns)] if counted else []
        carrying = [use for use in everywhere if use.name in counted and use.command not in _COUNT_MONSTERS]
        carried = {use.name for use in carrying if lack_of(use.command, use.sort, use.name)}
        unsure = {use.program for use, _ in faulty if use.is_unsure}
        beside = [use for use in uses if use.program in unsure and use.is_unsure]
        sometimes_right = {(use.place, use.command) for use in beside if not lack_of(use.command, use.sort, use.name)}
        for use, lack in faulty:
            if use.command not in _COUNT_MONSTERS or use.name not in carried:
                is_doubtful = use.is_unsure and (use.place, use.command) in sometimes_right
                yield self._finding(Severity.NOTE if is_doubtful else Severity.WARNING, use, *lack)

    def _finding(self, severity: Severity, use: NameUse, missing: str, words: Phrase, meant: str | None) -> Finding:
        if use.sort is Sort.EVENT and use.command not in _COUNT_MONSTERS:
            words += phrase("; the event of {command} never runs", command=use.command)
        else:
            words += phrase("; {command} has no effect", command=use.command)
        if meant:
            remedy = phrase("Correct the name; the closest that exists is {meant}.", meant=meant)
        else:
            remedy = phrase("Correct the name, load the script that has it, or remove the command.")
        cause = use.place if use.is_unsure else missing
        return Finding(self.kind, severity, *use.place, words, missing, remedy=remedy, cause=cause)


def _events_of(spawns: list[Spawn]) -> Iterator[NameUse]:
    for spawn in spawns:
        if len(spawn.event) >= _SHORTEST_EVENT:
            yield NameUse(Program(spawn.place.file), spawn.place.line, "monster", Sort.EVENT, spawn.event, [], False)


class _KnownNames:
    def __init__(self, server: Server) -> None:
        self._server, self._scripts = server, server.scripts
        self._dialect = DIALECTS[server.checkout.emulator]

    def lack_of(self, command: str, sort: Sort, name: str) -> Lack | None:
        if sort is Sort.EVENT:
            return self._lack_of_event(command, name) if len(name) >= _SHORTEST_EVENT else None
        if sort is Sort.NPC:
            return self._lack_of_npc(name)
        if name in self._scripts.functions:
            return None
        return name, phrase("there is no function {subject}"), self._functions.closest(name)

    def _lack_of_npc(self, name: str) -> Lack | None:
        """An NPC that the server skips is not reported as missing too."""
        others = self._scripts.skipped_names, self._server.made_names, self._server.entrances.barter_names
        if self._scripts.find(name) or any(name in names for names in others):
            return None
        return name, phrase("there is no NPC {subject}"), self._npcs.closest(name)

    def _lack_of_event(self, command: str, event: str) -> Lack | None:
        name, colons, label = event.partition("::")
        if not colons:
            return event, phrase("the event {subject} is not written as NPC::OnLabel"), None
        if not name:
            is_heard = self._dialect.fold(label) in self._all_labels
            return None if is_heard else (event, phrase("no NPC has the label {label}", label=label), None)
        owner = self._scripts.find(name)
        if not owner and self._server.is_rathena and command in _IGNORE_CASE_ON_RATHENA:
            owner = self._by_lower_case.get(name.lower())
        if not owner:
            return self._lack_of_npc(name)
        labels = _labels_of(owner)
        if label in labels or self._dialect.fold(label) in map(self._dialect.fold, labels):
            return None
        return event, phrase("{npc} has no label {label}", npc=name, label=label), Speller(labels).closest(label)

    @cached_property
    def _npcs(self) -> Speller:
        return Speller(self._scripts.named)

    @cached_property
    def _functions(self) -> Speller:
        return Speller(self._scripts.functions)

    @cached_property
    def _all_labels(self) -> set[str]:
        return set(map(self._dialect.fold, set().union(*map(_labels_of, self._scripts.npcs))))

    @cached_property
    def _by_lower_case(self) -> dict[str, Warp | Npc]:
        return {name.lower(): owner for name, owner in self._scripts.named.items()}


def _labels_of(owner: Warp | Npc) -> tuple[str, ...]:
    return owner.program.labels if isinstance(owner, Npc) and owner.program else ()
