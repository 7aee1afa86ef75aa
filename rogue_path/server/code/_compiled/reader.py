"""Part of the engine: reading a server's code for its commands and names, with the values that each NPC gives them."""

from typing import Any

import cython

from rogue_path.formats.athena.faults import made
from rogue_path.server.checkout import Checkout
from rogue_path.server.code.commands import Command, LoadedCode, Program, Runner
from rogue_path.server.code.signatures import signatures
from rogue_path.server.statements import Npc

if not cython.compiled:
    from rogue_path.server.code._compiled.body import Body
    from rogue_path.server.code._compiled.follower import Follower, TooLongError
    from rogue_path.server.code._compiled.paths import PathRun
    from rogue_path.server.code._compiled.sighting_log import SightingLog
    from rogue_path.server.code._compiled.steps import FlowStep
    from rogue_path.server.code._compiled.traits import describe, may_have_tags, moving_commands, navigation_tags
    from rogue_path.server.code._compiled.variables import NO_VARIABLES, with_value


@cython.final
@cython.cclass
class CodeReader:
    """Finds commands and names. Call `read` for each program, `end_file` after each file, and then `finish`."""

    found = cython.declare(SightingLog, visibility="readonly")
    follower: Follower
    moving: set[Any]
    npcs: dict[Any, Any]
    """The NPCs that have each program."""
    functions: set[Any]
    """The functions among the programs so far. They are followed last, since their callers give them their values."""

    def __init__(self, checkout: Checkout, code: LoadedCode, npcs: dict[Program | None, list[Npc]]) -> None:
        commands = signatures(checkout.emulator)
        self.follower, self.moving = Follower(checkout, code, commands), moving_commands(commands)
        self.found, self.npcs, self.functions = SightingLog(self.follower), npcs, set()

    def read(self, program: Program) -> None:
        """Follow a program, and what it calls."""
        describe(program, self.follower, self.moving)
        if program in self.follower.function_programs:
            self.functions.add(program)
            return
        body = self.follower.body(program)
        npcs: list[Any] = self.npcs.get(program, [])
        # An NPC that floats and has duplicates is only their pattern: nobody clicks it, and its name means nothing.
        real = npcs[1:] if len(npcs) > 1 and not npcs[0].map else npcs
        if body.acts:
            self.follower.allow_work_for(program, len(npcs))
            if npcs:
                self.read_label(body, "", 0, npcs, real)
                for label, first in body.parsed.events.items():
                    self.read_label(body, label, first, npcs, real)
            else:
                self.follow(body, 0, None, [Runner(None)])
            self.sight_unreached(body)
        code = self.follower.code.texts[program]
        if may_have_tags(code.text):
            self.add_tags(body, code, [Runner(npc) for npc in real])
        self.found.close(self.found.in_scripts)
        self.follower.put_aside(body)

    @cython.cfunc
    def add_tags(self, body: Body, code: Any, runners: list[Any]) -> None:
        for place, signature, arguments in navigation_tags(code):
            tag = Command(place, "NAVI", signature, arguments, body.program, runners, is_guarded=body.tests_the_mode)
            self.found.commands.append(tag)

    def end_file(self, file: str) -> None:
        self.follower.forget(self.follower.code.in_file[file])

    def finish(self) -> None:
        follower, chosen = self.follower, self.functions
        bodies = {program: follower.body(program) for program in follower.code.functions.values() if program in chosen}
        called = {name for program in bodies for name in follower.parsed(program).called}
        # A function that other functions call is followed after them, since they may give it its values.
        for name in sorted(follower.functions, key=called.__contains__):
            if (program := follower.functions[name]) in bodies and not follower.body(program).was_entered:
                follower.allow_work_for(program, 1)
                self.follow(bodies[program], 0, None, [Runner(None)])
        for body in bodies.values():
            self.sight_unreached(body)
        self.found.close(self.found.in_functions)

    @cython.cfunc
    def read_label(self, body: Body, label: Any, first: cython.int, npcs: list[Any], real: list[Any]) -> None:
        step: FlowStep = body.steps[first]
        if not step.live:
            return
        runners: list[Any] = [made(Runner, (real[0], label))]
        if self.follow(body, first, real[0], runners).asks_for_npc:
            for npc in real[1:]:
                self.follow(body, first, npc, [made(Runner, (npc, label))])
        elif len(npcs) > 1:
            runners[:] = [made(Runner, (npc, label)) for npc in (real if runners[0].is_by_player else npcs)]

    @cython.cfunc
    def follow(self, body: Body, first: cython.int, npc: Any, runners: list[Any]) -> PathRun:
        given = NO_VARIABLES if npc else with_value(NO_VARIABLES, body.parsed.arguments, None)
        run = self.follower.run(body, first, npc, given)
        if not run.is_whole:
            self.follower.note_too_long(body.program)
            body.is_cut_short = True
        self.found.enter(run.sightings, runners, True)
        return run

    @cython.cfunc
    def sight_unreached(self, body: Body) -> None:
        """Check what no run came to by itself, unless a test of the mode may be the reason."""
        if not body.acts or (body.tests_the_mode and not body.is_cut_short):
            return
        step: FlowStep
        unreached = []
        for step in body.steps:
            if step.acts and not step.was_reached:
                unreached.append(step.tree)
        if not unreached:
            return
        run = PathRun(self.follower, body, None)
        self.follower.allow_work_for(body.program, 1)
        try:
            for tree in unreached:
                run.perform(tree)
        except (TooLongError, RecursionError):
            self.follower.note_too_long(body.program)
        npcs = self.npcs.get(body.program, []) if body.is_cut_short else []
        self.found.enter(run.sightings, [Runner(npc) for npc in npcs], False)
