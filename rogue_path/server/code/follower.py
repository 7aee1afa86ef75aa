"""What all the runs of a server's code share: its parsed bodies, its functions and constants, and a bound on the work.

Nothing here has an effect outside itself. A command is only sighted, with the values that it would be given.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from rogue_path.account import Reason
from rogue_path.formats.athena._compiled.flow import FILLERS, KEYWORDS, FlowParser
from rogue_path.formats.athena._compiled.scanner import ACTS, IS_KNOWN, Lexer
from rogue_path.formats.athena._compiled.terms import Term
from rogue_path.server.checkout import Checkout
from rogue_path.server.code._compiled.body import Body
from rogue_path.server.code._compiled.evaluator import UNSET
from rogue_path.server.code._compiled.paths import PathRun, Variables, shared_part
from rogue_path.server.code.commands import CELL_SHOOTABLE, CELL_WALKABLE, LoadedCode, Program
from rogue_path.server.code.signatures import Signature
from rogue_path.server.code.values import KNOWN_FUNCTIONS, OF_THE_BUILD, OwnSetting, Value, assumed
from rogue_path.server.constants import read_constants
from rogue_path.server.dialects import DIALECTS
from rogue_path.server.layout import Mode
from rogue_path.server.statements import Npc
from rogue_path.wording import counted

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


class FunctionSummary(NamedTuple):
    """What a call of a function can do, as far as the names in its code tell."""

    acts: bool
    """Whether it has a sought command, or may end the script because of the server's build."""
    reads: set[bytes]
    """The variables that it may take from its caller."""
    writes: set[bytes]


class Follower:
    """Runs labels, and sights `commands`. With `keeps_order`, a run also tells in which order each path meets them."""

    def __init__(
        self, checkout: Checkout, code: LoadedCode, commands: Mapping[bytes, Signature], keeps_order: bool = False
    ) -> None:
        self.commands, self.keeps_order = commands, keeps_order
        self._checkout, self._code = checkout, code
        self._fold: Callable[[str], str] = DIALECTS[checkout.emulator].fold
        self.functions = {self.word(name): program for name, program in code.functions.items()}
        self._function_programs = set(code.functions.values())
        is_renewal = checkout.mode is Mode.RE
        of_mode = {f"RENEWAL_{part}": OF_THE_BUILD if is_renewal else 0 for part in _PARTS_OF_RENEWAL}
        built_in = _IN_THE_SOURCE | of_mode | {"RENEWAL": int(is_renewal)}
        self._built_in = {self.word(name): value for name, value in built_in.items()}
        acting = (*KEYWORDS, *FILLERS, *commands, *self.functions, b"callsub", b"callfunc")
        self._words = dict.fromkeys((*KNOWN_FUNCTIONS, *self._built_in), IS_KNOWN) | dict.fromkeys(acting, ACTS)
        self._parsed: dict[Program, FlowParser] = {}
        self._summaries: dict[bytes, FunctionSummary] = {}
        self._bodies: dict[Program, Body] = {}
        self._runs: dict[object, PathRun] = {}
        self._shared: dict[tuple[object, bytes], tuple[Any, ...] | None] = {}
        self._steps_left = self._depth = 0

    def word(self, name: str) -> bytes:
        """A name as the lexer gives it."""
        return self._fold(name).encode(errors="replace")

    def parsed(self, program: Program) -> FlowParser:
        if program not in self._parsed:
            (_, line), text = self._code.texts[program]
            lexer = Lexer(text, line, self._fold("A") == "a", self._words, self._checkout.files.encoding)
            self._parsed[program] = FlowParser(lexer, self._words)
            self._parsed[program].parse(program in self._function_programs)
        return self._parsed[program]

    def body(self, program: Program) -> Body:
        if program not in self._bodies:
            self._bodies[program] = Body(program, self.parsed(program), self, program in self._function_programs)
        return self._bodies[program]

    def reached_from(self, program: Program) -> dict[Program, FlowParser]:
        """The code of a program, and of each function that it may come to call."""
        reached, waiting = {}, [program]
        while waiting:
            if (each := waiting.pop()) not in reached:
                reached[each] = self.parsed(each)
                waiting += [self.functions[name] for name in reached[each].called if name in self.functions]
        return reached

    def summary_for(self, call: Term) -> FunctionSummary | None:
        """What a call can do, if it names one of the server's functions."""
        name = call.name
        if name == b"callfunc" and call.parts and type(call.parts[0]) is str:
            name = self.word(call.parts[0])
        if name in self.functions and name not in self._summaries:
            reached = self.reached_from(self.functions[name])
            self._summaries[name] = self._summary_of(reached)
        return self._summaries.get(name)

    def _summary_of(self, reached: dict[Program, FlowParser]) -> FunctionSummary:
        acts = any(
            name in self.commands or name == b"callfunc" for code in reached.values() for name in code.called
        ) or any(
            code.may_end and _TESTS_THE_BUILD.search(self._code.texts[each].text) for each, code in reached.items()
        )
        reads = {name for code in reached.values() for name in code.variables if name.startswith((b"@", b"$@"))}
        return FunctionSummary(acts, reads, {name for code in reached.values() for name in code.assignments} & reads)

    def forget(self, programs: Iterable[Program]) -> None:
        """Free what was worked out for some programs, unless they are functions."""
        for program in programs:
            if program not in self._function_programs:
                self._parsed.pop(program, None)
                self._bodies.pop(program, None)
        self._runs.clear()
        self._shared.clear()

    def allow_work_for(self, body: Body, npcs: int) -> None:
        self._steps_left = _STEPS_FOR_A_SCRIPT + _STEPS_FOR_A_STEP * len(body.trees) + _STEPS_FOR_AN_NPC * npcs

    def run(self, body: Body, first: int, npc: Npc | None, given: Variables) -> tuple[PathRun, bool]:
        """Follow a label. Gives what was found, and whether the work that was allowed sufficed."""
        run, self._depth = PathRun(self, body, npc), 0
        try:
            run.follow(first, given)
        except (TooLongError, RecursionError):
            return run, False
        return run, not body.parsed.is_too_deep

    def note_too_long(self, program: Program) -> None:
        account, place = self._checkout.files.account, self._code.texts[program].place
        if place not in [(omission.file, omission.line) for omission in account.of(TOO_LONG.name)]:
            account.enter(TOO_LONG, *place)

    def spend(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise TooLongError

    def routine(self, body: Body, call: Term, values: list[Value]) -> tuple[Body, int, tuple[Value, ...]] | None:
        """The body, first step and arguments of what a call runs, unless it is a command of the server's."""
        name, labels, first = call.name, body.parsed.labels, call.parts[0] if call.parts else None
        if name == b"callsub":
            return (body, labels[first], tuple(values[1:])) if first in labels else None
        if name in body.parsed.functions:
            return body, labels[name], tuple(values)
        if name == b"callfunc" and values:
            name, values = self.word(str(values[0])), values[1:]
        return (self.body(self.functions[name]), 0, tuple(values)) if name in self.functions else None

    def called(self, body: Body, first: int, given: Variables, npc: Npc | None) -> PathRun:
        """The run of a routine, which is made once for each set of values, and for each NPC only if it asks which."""
        key = body, first, frozenset(given.items())
        if run := self._runs.get(key) or self._runs.get((key, id(npc))):
            return run
        if self._depth == _DEEPEST_CALL:
            raise TooLongError
        # A call with the same values from within the routine can show nothing new, so it only returns.
        self._runs[key] = within = PathRun(self, body, npc)
        within.exits[None, frozenset(shared_part(given).items())] = None
        run = PathRun(self, body, npc)
        self._depth += 1
        try:
            run.follow(first, given)
        finally:
            self._depth -= 1
            del self._runs[key]
        self._runs[(key, id(npc)) if run.asks_for_npc else key] = run
        return run

    def constant(self, body: Body, name: bytes) -> Value:
        if name in self._built_in or name.startswith((b"$", b"#")) or name.endswith(b"$"):
            return self._built_in.get(name)
        if name.startswith(b"cell_"):
            return _OTHER_CELL_FLAG
        if self.keeps_order and b"setcell" not in body.parsed.called and b"setwall" not in body.parsed.called:
            return None  # reading the constants would add a fifth to the time of one click
        return self._constants.get(name)

    @cached_property
    def _constants(self) -> dict[bytes, int]:
        return {self.word(name): value for name, value in read_constants(self._checkout).items()}

    def shared(self, body: Body, name: bytes) -> tuple[Any, ...] | None:
        """The elements of a variable that the path has not written, where all the code that writes them agrees.

        An NPC's variable is sought in its own code, and any other in the whole file, as an instance's are written.
        The values are only assumed, unless they are settings of the NPC that nothing but `OnInit` writes.
        """
        is_the_npcs = name.startswith(b".")
        key = body.program if is_the_npcs else body.program.file, name
        if key not in self._shared:
            self._shared[key] = None  # a write that reads the variable finds it unknown
            neighbours = self._code.in_file[body.program.file]
            elements = self._agreed([body.program] if is_the_npcs else neighbours, name)
            is_a_setting = is_the_npcs and not self.keeps_order and name not in body.parsed.changing
            if elements and not (
                is_a_setting and all(None not in self.parsed(each).assignments for each in neighbours)
            ):
                elements = tuple(map(assumed, elements))
            elif elements and len(elements) == 1 and type(elements[0]) is int:
                elements = (OwnSetting(elements[0]),)
            self._shared[key] = elements
        return self._shared[key]

    def _agreed(self, programs: list[Program], name: bytes) -> tuple[Any, ...] | None:
        written: defaultdict[int, set[Value]] = defaultdict(set)
        for program in programs:
            for term in self.parsed(program).assignments.get(name, ()):
                for variables in PathRun(self, self.body(program), None).perform(term):
                    if (elements := variables.get(name)) is None:
                        return None
                    for index, value in enumerate(elements):
                        if value is not UNSET and value != "":  # an empty string only clears the variable
                            written[index].add(value)
        agreed = {index: values.pop() if len(values) == 1 else None for index, values in written.items()}
        return tuple(agreed.get(index, UNSET) for index in range(max(agreed) + 1)) if agreed else None
