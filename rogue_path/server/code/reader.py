"""Reading all of a server's code for its commands and names, with the values that each NPC runs them with."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from rogue_path.formats.athena._compiled.terms import ARGUMENTS
from rogue_path.server.checkout import Checkout
from rogue_path.server.code._compiled.body import Body
from rogue_path.server.code._compiled.paths import PathRun
from rogue_path.server.code._compiled.sightings import SightingLog
from rogue_path.server.code.commands import Command, LoadedCode, Program, Runner
from rogue_path.server.code.follower import Follower, TooLongError
from rogue_path.server.code.signatures import signatures
from rogue_path.server.code.traits import describe, navigation_tags
from rogue_path.server.statements import Npc


class CodeReader:
    def __init__(self, checkout: Checkout, code: LoadedCode, npcs: Iterable[Npc]) -> None:
        self._code, commands = code, signatures(checkout.emulator)
        self._follower = Follower(checkout, code, commands)
        self.found = SightingLog(commands, code, checkout.files.note)
        self._npcs: defaultdict[Program | None, list[Npc]] = defaultdict(list)
        for npc in npcs:
            self._npcs[npc.program].append(npc)

    def read(self, chosen: Collection[Program], progress: Callable[[int, int], object]) -> None:
        """Follow the chosen programs, and what they call."""
        follower, functions = self._follower, dict.fromkeys(self._code.functions.values())
        for done, in_file in enumerate(self._code.in_file.values(), 1):
            if programs := [program for program in in_file if program in chosen]:
                for program in programs:
                    describe(program, self._code.texts[program], follower)
                    if program not in functions:
                        self._read_program(follower.body(program))
                self.found.close(functions)
                follower.forget(in_file)
                progress(done, len(self._code.in_file))
        bodies = {program: follower.body(program) for program in functions if program in chosen}
        called = {name for body in bodies.values() for name in body.parsed.called}
        # A function that other functions call is followed after them, since they may give it its values.
        for _, program in sorted(follower.functions.items(), key=lambda named: named[0] in called):
            if (body := bodies.get(program)) and not body.was_entered:
                follower.allow_work_for(body, 1)
                self._follow(body, 0, None, [Runner(None)])
        for body in bodies.values():
            self._sight_unreached(body)
        self.found.close({})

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
        self._add_tags(body, [Runner(npc) for npc in real])

    def _follow(self, body: Body, first: int, npc: Npc | None, runners: list[Runner]) -> PathRun:
        run, is_whole = self._follower.run(body, first, npc, {} if npc else {ARGUMENTS: None})
        if not is_whole:
            self._follower.note_too_long(body.program)
            body.is_cut_short = True
        self.found.enter(run.sightings, runners, is_reached=True)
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
            self.found.enter(run.sightings, [Runner(npc) for npc in npcs], is_reached=False)

    def _add_tags(self, body: Body, runners: list[Runner]) -> None:
        for place, signature, arguments in navigation_tags(self._code.texts[body.program]):
            tag = Command(place, "NAVI", signature, arguments, body.program, runners, is_guarded=body.tests_the_mode)
            self.found.commands.append(tag)
