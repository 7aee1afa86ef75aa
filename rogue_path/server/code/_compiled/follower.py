"""Part of the engine: what all runs share, which is the parsed bodies, the constants, and a bound on the work.

Nothing here has an effect outside itself. A command is only sighted, with the values that it would be given.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import cython

from rogue_path.account import Reason
from rogue_path.server.checkout import Checkout
from rogue_path.server.code.commands import CELL_SHOOTABLE, CELL_WALKABLE, LoadedCode, Program
from rogue_path.server.code.signatures import Signature
from rogue_path.server.code.values import KNOWN_FUNCTIONS, OF_THE_BUILD, OF_THE_SETTING, OwnSetting, Value
from rogue_path.server.dialects import DIALECTS
from rogue_path.server.layout import Mode
from rogue_path.server.statements import Npc
from rogue_path.wording import counted

if not cython.compiled:
    from rogue_path.server.code._compiled.body import Body
    from rogue_path.server.code._compiled.evaluator import UNSET
    from rogue_path.server.code._compiled.flow import FILLERS, KEYWORDS, FlowParser
    from rogue_path.server.code._compiled.functions import PLAIN_FUNCTIONS, assumed
    from rogue_path.server.code._compiled.lexer import Lexer
    from rogue_path.server.code._compiled.paths import PathRun
    from rogue_path.server.code._compiled.terms import Term
    from rogue_path.server.code._compiled.variables import (
        NO_VARIABLES,
        Held,
        Variable,
        Variables,
        holding,
        variables_of,
    )
    from rogue_path.server.code._compiled.words import ACTS, IS_KNOWN, FunctionSummary, ScriptWord, Vocabulary

TOO_LONG = Reason(
    "too_long_to_follow",
    lambda count: counted(
        "Not followed to the end: {count} script that loops or calls too deeply",
        "Not followed to the end: {count} scripts that loop or call too deeply",
        count,
    ),
    names_files=True,
)

_STEPS_FOR_A_SCRIPT, _STEPS_FOR_A_STEP, _STEPS_FOR_AN_NPC = 50_000, 100, 2_000
_DEEPEST_CALL = 20
_MOST_FAILURES = 3
"""A routine that was too long this often is not tried again, since dozens of NPCs may call it."""
_IN_THE_SOURCE: dict[str, Value] = {
    "true": 1, "false": 0, "cell_walkable": CELL_WALKABLE, "cell_shootable": CELL_SHOOTABLE, "PACKETVER": OF_THE_BUILD,
    "NPC_NAME": 0, "NPC_NAME_VISIBLE": 1, "NPC_NAME_HIDDEN": 2, "NPC_NAME_UNIQUE": 3, "NPC_MAP": 4,
}  # fmt: skip
_OTHER_CELL_FLAG = 2
"""Stands for any flag of a cell that no search looks at, such as `cell_water`."""
_TESTS_THE_BUILD = re.compile(rb"RENEWAL|PACKETVER|checkre")
_PARTS_OF_RENEWAL = ("CAST", "DROP", "EXP", "LVDMG", "EDP", "ASPD")


class TooLongError(Exception):
    """A script has taken all the steps that it may."""


@cython.final
@cython.cclass
class Follower:
    """Runs labels, and sights `commands`. With `keeps_order`, a run also tells in which order each path meets them."""

    checkout: Any
    code: Any
    commands: Any
    keeps_order: cython.bint
    vocabulary: Vocabulary
    functions: dict[Any, Any]
    function_programs: set[Any]
    built_in: dict[Any, Any]
    constants: Any
    parses: dict[Any, FlowParser]
    bodies: dict[Any, Body]
    runs: dict[Any, PathRun]
    failures: dict[Any, Any]
    """How often each routine has used up the steps of a script."""
    shared_values: dict[Any, Any]
    writing_nothing_shared: set[Any]
    steps_left: cython.longlong
    depth: cython.int

    def __init__(
        self, checkout: Checkout, code: LoadedCode, commands: Mapping[bytes, Signature], keeps_order: bool = False
    ) -> None:
        self.checkout, self.code, self.commands, self.keeps_order = checkout, code, commands, keeps_order
        self.vocabulary = words = Vocabulary(DIALECTS[checkout.emulator].ignores_case)
        self.functions = {words.named(name).text: program for name, program in code.functions.items()}
        self.function_programs = set(code.functions.values())
        is_renewal = checkout.mode is Mode.RE
        of_mode = {f"RENEWAL_{part}": OF_THE_BUILD if is_renewal else 0 for part in _PARTS_OF_RENEWAL}
        built_in = _IN_THE_SOURCE | of_mode | {"RENEWAL": int(is_renewal)}
        self.built_in = {words.named(name).text: value for name, value in built_in.items()}
        self.parses, self.bodies, self.runs, self.shared_values = {}, {}, {}, {}
        self.failures, self.constants, self.steps_left, self.depth = {}, None, 0, 0
        self.writing_nothing_shared = set()
        self.describe_words()

    @cython.cfunc
    def describe_words(self) -> None:
        words = self.vocabulary
        for name in (*KNOWN_FUNCTIONS, *self.built_in):
            words.word(name).rank = IS_KNOWN
        for name in (*KEYWORDS, *FILLERS, *self.commands, *self.functions, b"callsub", b"callfunc"):
            words.word(name).rank = ACTS
        for name in (*KNOWN_FUNCTIONS, *PLAIN_FUNCTIONS, *FILLERS, b"checkcell", b"getd", b"callfunc"):
            words.word(name).is_worked_out = True
        for name in OF_THE_SETTING:
            words.word(name).depends_on_runner = True
        for name, filled in FILLERS.items():
            words.word(name).filled = filled
        for name, program in self.functions.items():
            words.word(name).function = program
        for name, signature in self.commands.items():
            word = words.word(name)
            word.signature, word.positions = signature, signature.positions

    @cython.cfunc
    def parsed(self, program: Any) -> FlowParser:
        parsed: FlowParser | None = self.parses.get(program)
        if parsed is None:
            (_, line), text = self.code.texts[program]
            lexer = Lexer(text, line, self.checkout.files.encoding, self.vocabulary)
            parsed = self.parses[program] = FlowParser(lexer, program in self.function_programs)
        return parsed

    @cython.cfunc
    def body(self, program: Any) -> Body:
        body: Body | None = self.bodies.get(program)
        if body is None:
            body = self.bodies[program] = Body(program, self.parsed(program), self, program in self.function_programs)
        return body

    @cython.cfunc
    def reached_from(self, program: Any) -> dict[Any, Any]:
        """A program and each function that it may come to call, as the keys of a dict."""
        reached: dict[Any, Any] = {}
        waiting = [program]
        while waiting:
            if (each := waiting.pop()) not in reached:
                reached[each] = None
                waiting += self.parsed(each).callees
        return reached

    @cython.cfunc
    def summary_for(self, call: Term) -> FunctionSummary | None:
        """What a call can do, if it names one of the server's functions."""
        if call.callee.function is not None and call.callee.summary is None:
            call.callee.summary = self.summary_of(call.callee.function)
        return call.callee.summary

    @cython.cfunc
    def summary_of(self, function: Any) -> FunctionSummary:
        summary = FunctionSummary()
        summary.acts, summary.reads, summary.writes = False, set(), set()
        for program in self.reached_from(function):
            code = self.parsed(program)
            may_end_by_build = code.may_end and _TESTS_THE_BUILD.search(self.code.texts[program].text)
            summary.acts |= bool(may_end_by_build or b"callfunc" in code.called or code.called & self.commands.keys())
            known: list[Variable] = list(code.variables.values())
            used = [variable.name for variable in known if variable.is_used]
            summary.reads.update([name for name in used if name.startswith((b"@", b"$@"))])
            summary.writes.update(code.assignments)
        summary.writes &= summary.reads
        return summary

    @cython.cfunc
    def put_aside(self, body: Body) -> None:
        """Free a body that has been followed, unless it writes what the rest of its file may read.

        The next one then gets memory that is still in the processor's cache.
        """
        for name in body.parsed.assignments:
            if name is None or not name.startswith(b"."):
                return
        self.writing_nothing_shared.add(body.program)
        del self.parses[body.program], self.bodies[body.program]

    @cython.cfunc
    def forget(self, programs: Any) -> None:
        """Free what was worked out for some programs, unless they are functions."""
        for program in programs:
            if program not in self.function_programs:
                self.parses.pop(program, None)
                self.bodies.pop(program, None)
        self.runs.clear()
        self.shared_values.clear()
        self.writing_nothing_shared.clear()

    @cython.ccall
    def allow_work_for(self, program: Any, npcs: cython.int) -> None:
        steps = len(self.body(program).steps)
        self.steps_left = _STEPS_FOR_A_SCRIPT + _STEPS_FOR_A_STEP * steps + _STEPS_FOR_AN_NPC * npcs

    def run_event(self, program: Program, label: str, npc: Npc) -> PathRun | None:
        """Follow a label, if the program has it and could come to a command."""
        body = self.body(program)
        first = body.parsed.labels.get(self.vocabulary.named(label))
        return self.run(body, first, npc, NO_VARIABLES) if body.acts and first is not None else None

    @cython.cfunc
    def run(self, body: Body, first: cython.int, npc: Any, given: Variables) -> PathRun:
        run = PathRun(self, body, npc)
        try:
            run.follow(first, given)
        except (TooLongError, RecursionError):
            run.is_whole = False
        else:
            run.is_whole = not body.parsed.is_too_deep
        return run

    def note_too_long(self, program: Program) -> None:
        account, place = self.checkout.files.account, self.code.texts[program].place
        if place not in [(omission.file, omission.line) for omission in account.of(TOO_LONG.name)]:
            account.enter(TOO_LONG, *place)

    @cython.cfunc
    def spend(self, steps: cython.int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise TooLongError

    @cython.cfunc
    def routine(self, body: Body, call: Term, values: list[Any]) -> Any:
        """The body, first step and arguments of what a call runs, or None if it is a command of the server's."""
        word, labels, first = call.word, body.parsed.labels, call.parts[0] if call.parts else None
        if call.name == b"callsub":
            return (body, labels[first], tuple(values[1:])) if first in labels else None
        if body.is_its_own_routine(word):
            return body, labels[word], tuple(values)
        if call.name == b"callfunc" and values:
            word, values = call.callee if type(first) is str else self.vocabulary.named(str(values[0])), values[1:]
        return None if word.function is None else (self.body(word.function), 0, tuple(values))

    @cython.cfunc
    def called(self, body: Body, first: cython.int, shared: list[Held], arguments: Any, npc: Any) -> PathRun:
        """The run of a routine, which is made once for each set of values, and for each NPC only if it asks which."""
        given = variables_of([holding(body.parsed.arguments, arguments), *shared])
        key = body, first, given
        if known := self.runs.get(key) or self.runs.get((key, id(npc))):
            return known
        if self.depth >= _DEEPEST_CALL or self.failures.get((body, first), 0) >= _MOST_FAILURES:
            raise TooLongError
        # A call with the same values from within the routine can show nothing new, so it only returns.
        within, run = PathRun(self, body, npc), PathRun(self, body, npc)
        within.exits[None, variables_of(shared)] = None
        self.runs[key], allowed = within, self.steps_left
        self.depth += 1
        try:
            run.follow(first, given)
        except TooLongError:
            if allowed - self.steps_left > _STEPS_FOR_A_SCRIPT // 2:
                self.failures[body, first] = self.failures.get((body, first), 0) + 1
            raise
        finally:
            self.depth -= 1
            del self.runs[key]
        self.runs[(key, id(npc)) if run.asks_for_npc else key] = run
        return run

    @cython.cfunc
    def constant(self, body: Body, word: ScriptWord) -> Any:
        name = word.text
        body.tests_the_mode |= name.startswith((b"renewal", b"RENEWAL"))
        if name in self.built_in or name.startswith((b"$", b"#")) or name.endswith(b"$"):
            return self.built_in.get(name)
        if name.startswith(b"cell_"):
            return _OTHER_CELL_FLAG
        if self.keeps_order and b"setcell" not in body.parsed.called and b"setwall" not in body.parsed.called:
            return None  # reading the constants would add a fifth to the time of one click
        if self.constants is None:
            self.constants = self.checkout.constants
            if self.vocabulary.ignores_case:
                self.constants = {each.lower(): value for each, value in self.constants.items()}
        return self.constants.get(name.decode(errors="replace"))

    @cython.cfunc
    def shared(self, body: Body, variable: Variable) -> Any:
        """The elements of a variable that the path has not written, where all the code that writes them agrees.

        An NPC's variable is sought in its own code, and any other in the whole file, as an instance's are written.
        The values are only assumed, unless they are settings of the NPC that nothing but `OnInit` writes.
        """
        name = variable.name
        is_the_npcs = name.startswith(b".")
        key = body.program if is_the_npcs else body.program.file, name
        if key not in self.shared_values and self.depth < _DEEPEST_CALL:
            self.shared_values[key] = None  # a write that reads the variable finds it unknown
            self.depth += 1  # A write may read another variable, and compiled code has no limit of its own on that.
            try:
                elements = self.agreed([body.program] if is_the_npcs else self.neighbours(body), name)
            finally:
                self.depth -= 1
            is_a_setting = is_the_npcs and not self.keeps_order and not variable.is_changing
            if elements and (not is_a_setting or self.write_through_arguments(self.neighbours(body))):
                elements = tuple([assumed(each) for each in elements])
            elif elements and len(elements) == 1 and type(elements[0]) is int:
                elements = (OwnSetting(elements[0]),)
            self.shared_values[key] = elements
        return self.shared_values.get(key)

    @cython.cfunc
    def neighbours(self, body: Body) -> list[Any]:
        """The programs in a body's file that may write what it reads."""
        return [each for each in self.code.in_file[body.program.file] if each not in self.writing_nothing_shared]

    @cython.cfunc
    def write_through_arguments(self, programs: Any) -> cython.bint:
        return any(None in self.parsed(program).assignments for program in programs)

    @cython.cfunc
    def agreed(self, programs: Any, name: bytes) -> Any:
        written: Any = defaultdict(set)
        for program in programs:
            parsed = self.parsed(program)
            for term in parsed.assignments.get(name, ()):
                run = PathRun(self, self.body(program), None)
                variables: Variables
                for variables in run.perform(term):
                    if (elements := variables.get(parsed.variables[name], None)) is None:
                        return None
                    for index, value in enumerate(elements):
                        if value is not UNSET and value != "":  # an empty string only clears the variable
                            written[index].add(value)
        agreed = {index: values.pop() if len(values) == 1 else None for index, values in written.items()}
        length = max(agreed, default=-1) + 1
        return tuple([agreed.get(index, UNSET) for index in range(length)]) or None
