"""Reading all of a server's code for its commands and names, with the values that each NPC runs them with."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from rogue_path.formats.athena._compiled.terms import ARGUMENTS, CALL, Term, Tree
from rogue_path.formats.athena.faults import Fault, Loss, Place
from rogue_path.server.checkout import Checkout
from rogue_path.server.code._compiled.body import Body
from rogue_path.server.code._compiled.paths import PathRun
from rogue_path.server.code.commands import Argument, Command, Expression, LoadedCode, NameUse, Program, Runner, Sort
from rogue_path.server.code.follower import Follower, TooLongError
from rogue_path.server.code.signatures import Effect, signatures
from rogue_path.server.code.traits import describe, navigation_tags
from rogue_path.server.code.values import GAP, Span, Value
from rogue_path.server.statements import Npc
from rogue_path.wording import phrase

_SORTS = {"npc": Sort.NPC, "event": Sort.EVENT, "event2": Sort.EVENT, "function": Sort.FUNCTION, "made": Sort.MADE}
_OF_THE_PLACE = frozenset(("from", "map", "other", "x", "y", "x2", "y2"))
_NOT_NAMES = ("", "All", "all")
_MAY_BE_A_MAP = re.compile(rb'"([\w@-]{2,11})(?:\.gat)?"')
_NEVER_REACHED = frozenset([None])
"""The guards of a command that no run comes to."""


@dataclass(slots=True)
class _Sighted:
    """All the sightings of one command with one set of values."""

    body: Body
    caller: Body
    runners: list[list[Runner]]
    guards: frozenset[Any]
    """The arms of tests that every path to it passes."""


class CodeReader:
    def __init__(self, checkout: Checkout, code: LoadedCode, npcs: Iterable[Npc]) -> None:
        self.commands: list[Command] = []
        self.names: list[NameUse] = []
        """The uses of names that are wholly known, and that no test of the build guards."""
        self.other_names: list[NameUse] = []
        """The other uses. A name may have gaps, and is empty where the command acts on the NPC that runs it."""
        self._files, self._code, self._signatures = checkout.files, code, signatures(checkout.emulator)
        self._follower = Follower(checkout, code, self._signatures)
        self._sighted: dict[tuple[Term, tuple[Value, ...], Term], _Sighted] = {}
        self._npcs: defaultdict[Program | None, list[Npc]] = defaultdict(list)
        for npc in npcs:
            self._npcs[npc.program].append(npc)

    def read(self, progress: Callable[[int, int], object]) -> None:
        follower, functions = self._follower, dict.fromkeys(self._code.functions.values())
        for done, programs in enumerate(self._code.in_file.values(), 1):
            for program in programs:
                describe(program, self._code.texts[program], follower)
                if program not in functions:
                    self._read_program(follower.body(program))
            self._finish(only_outside=functions)
            follower.forget(programs)
            progress(done, len(self._code.in_file))
        bodies = [follower.body(program) for program in functions]
        called = {name for body in bodies for name in body.parsed.called}
        # A function that other functions call is followed after them, since they may give it its values.
        for _, program in sorted(follower.functions.items(), key=lambda named: named[0] in called):
            if not (body := follower.body(program)).was_entered:
                follower.allow_work_for(body, 1)
                self._follow(body, 0, None, [Runner(None)])
        for body in bodies:
            self._sight_unreached(body)
        self._finish(only_outside={})

    def _read_program(self, body: Body) -> None:
        npcs = self._npcs.get(body.program, [])
        self._follower.allow_work_for(body, len(npcs))
        if not npcs and body.acts:
            self._follow(body, 0, None, [Runner(None)])
        # An NPC that floats and has duplicates is only their pattern: nobody clicks it, and its name means nothing.
        real = npcs[1:] if len(npcs) > 1 and not npcs[0].map else npcs
        for label in ("", *body.program.labels) if npcs and body.acts else ():
            first = body.parsed.labels.get(self._follower.word(label), 0)
            if not body.live[first]:
                continue
            runners = [Runner(real[0], label)]
            if self._follow(body, first, real[0], runners).asks_for_npc:
                for npc in real[1:]:
                    self._follow(body, first, npc, [Runner(npc, label)])
            elif len(npcs) > 1:
                runners[:] = [Runner(npc, label) for npc in (real if runners[0].is_by_player else npcs)]
        self._sight_unreached(body)
        self._add_tags(body.program, [Runner(npc) for npc in real])

    def _follow(self, body: Body, first: int, npc: Npc | None, runners: list[Runner]) -> PathRun:
        run, is_whole = self._follower.run(body, first, npc, {} if npc else {ARGUMENTS: None})
        if not is_whole:
            self._follower.note_too_long(body.program)
            body.is_cut_short = True
        self._collect(run, runners, frozenset())
        return run

    def _sight_unreached(self, body: Body) -> None:
        """Check what no run came to by itself, unless a test of the mode may be the reason."""
        if body.acts and body.unreached and (body.is_cut_short or not body.tests_the_mode):
            run = PathRun(self._follower, body, None)
            self._follower.allow_work_for(body, 1)
            try:
                for number in sorted(body.unreached):
                    run.perform(body.trees[number])
            except (TooLongError, RecursionError):
                self._follower.note_too_long(body.program)
            npcs = self._npcs.get(body.program, []) if body.is_cut_short else []
            self._collect(run, [Runner(npc) for npc in npcs], _NEVER_REACHED)

    def _collect(self, run: PathRun, runners: list[Runner], more_guards: frozenset[Any]) -> None:
        for term, body, values, guards, calls in run.sightings:
            site, caller = self._site(term, values, calls) or (term, body) if calls else (term, body)
            guards = more_guards or (_NEVER_REACHED if guards is None else guards)
            if not (sighted := self._sighted.get((term, values, site))):
                self._sighted[term, values, site] = _Sighted(body, caller, [runners], guards)
            elif not more_guards:
                sighted.guards &= guards
                if sighted.runners[-1] is not runners:
                    sighted.runners.append(runners)

    def _site(self, term: Term, values: tuple[Value, ...], calls: Any) -> tuple[Term, Body] | None:
        """The innermost call that spells out a part of the command's place, or of its names if it has no place."""
        signature = self._signatures[term.name]
        given = [
            value
            for name, position, value in zip(signature.arguments, signature.positions, values, strict=False)
            if type(term.parts[position]) is Term and (name in _OF_THE_PLACE or signature.effect is Effect.REFERS)
        ]
        for call, caller in calls if given else ():
            for part in call.parts[call.name == b"callfunc" :]:
                if type(part) is int and part in given:
                    return call, caller
                if type(part) is str and part and any(isinstance(value, str) and part in value for value in given):
                    return call, caller
        return None

    def _finish(self, only_outside: dict[Program, None]) -> None:
        """Turn sightings into commands and names, but for those in functions that later scripts may call too."""
        waiting = {}
        for key, sighted in self._sighted.items():
            if sighted.caller.program in only_outside:
                waiting[key] = sighted
            else:
                self._add(*key, sighted)
        self._sighted = waiting

    def _add(self, term: Term, values: tuple[Value, ...], site: Term, sighted: _Sighted) -> None:
        signature, name, program = self._signatures[term.name], term.name.decode(), sighted.caller.program
        place, trees = Place(program.file, site.line), term.parts
        if len(trees) < signature.least:
            words = phrase("{subject} has too few arguments; the server loads none of the code round it")
            fix = phrase("Give it all {count} arguments.", count=signature.least)
            self._files.note(Fault(Place(sighted.body.program.file, term.line), Loss.LINE, words, name, fix=fix))
            return
        runners = sighted.runners[0] if len(sighted.runners) == 1 else list(chain.from_iterable(sighted.runners))
        arguments: dict[str, Argument] = {}
        is_inferred = False
        for role, position, value in zip(signature.arguments, signature.positions, values, strict=False):
            tree = trees[position]
            arguments[role] = value if value is tree and tree is not None else _argument(value, tree)
            is_inferred = is_inferred or (type(tree) is Term and role in _OF_THE_PLACE)
            if role in _SORTS and not isinstance(value, int) and (role == "npc" or value not in _NOT_NAMES):
                text = str(value) if isinstance(value, str) else GAP
                use = NameUse(place, name, _SORTS[role], text, program, runners, type(tree) is Term)
                if name == "cmdothernpc":
                    use = use._replace(sort=Sort.EVENT, name=f"{text}::OnCommand{(*values, None)[1] or GAP}")
                is_checked = text and GAP not in use.name and not sighted.guards and role != "made"
                (self.names if is_checked else self.other_names).append(use)
        if signature.effect is Effect.REFERS:
            if "npc" in signature.arguments and "npc" not in arguments:
                self.other_names.append(NameUse(place, name, Sort.NPC, "", program, runners, False))
        elif arguments.pop("monster", 0) == 0:
            command = Command(place, name, signature, arguments, program, runners, is_inferred, bool(sighted.guards))
            command.depends_on_mode = command.is_guarded and sighted.caller.tests_the_mode
            if "mob" in arguments:
                command.has_inferred_mob = type(trees[signature.positions[signature.arguments.index("mob")]]) is Term
            if command.is_worked_out and not command.map and command.effect is not Effect.SPAWNS:
                command.strings_nearby = frozenset(self._strings_in(program, runners))
            self.commands.append(command)

    def _strings_in(self, program: Program, runners: list[Runner]) -> Iterator[str]:
        for each in {program, *(npc.program for npc, _ in runners if npc and npc.program)}:
            yield from map(bytes.decode, _MAY_BE_A_MAP.findall(self._code.texts[each].text))

    def _add_tags(self, program: Program, runners: list[Runner]) -> None:
        is_guarded = self._follower.body(program).tests_the_mode
        for place, signature, arguments in navigation_tags(self._code.texts[program]):
            self.commands.append(Command(place, "NAVI", signature, arguments, program, runners, False, is_guarded))


def _argument(value: Value, tree: Tree) -> Argument:
    if isinstance(value, int):
        return int(value)
    if isinstance(value, Span) or (isinstance(value, str) and GAP not in value):
        return value
    text = tree if type(tree) is bytes else tree.name + b"(" if type(tree) is Term and tree.kind == CALL else b""
    return Expression(text.decode(errors="replace"), value if isinstance(value, str) else GAP)
