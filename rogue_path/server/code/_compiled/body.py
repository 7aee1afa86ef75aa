"""Part of the engine: a parsed body of code, cut down to the steps and variables that can bear on a sought command.

A step matters if it holds such a command or a call, or writes a variable that such a step goes on to read. A test
matters if it reads such a variable, if it chooses between such steps, or if it depends on who runs the code.
"""

from typing import TYPE_CHECKING, Any

import cython

from rogue_path.server.code.values import KNOWN_FUNCTIONS, OF_THE_SETTING

if not cython.compiled:
    from rogue_path.formats.athena._compiled.flow import DO, FILLERS, RETURN, FlowParser, FlowStep
    from rogue_path.formats.athena._compiled.terms import (
        ARGUMENTS,
        ASSIGNMENT,
        CALL,
        OPERATION,
        VARIABLE,
        Term,
        term_of,
    )
    from rogue_path.server.code._compiled.functions import PLAIN_FUNCTIONS

    if TYPE_CHECKING:
        from rogue_path.server.code._compiled.follower import Follower
    else:
        Follower = Any  # That part builds on this one, and Cython resolves no name in quotes.

Anything: Any = cython.typedef(object)

_LEADS_ON = 1
"""The bit which says that a step that matters, or a return, may still come. The variables have the other bits."""
_MOST_PASSES = 12
_OF_THE_BUILD = (b"renewal", b"packetv", b"RENEWAL", b"PACKETV")
"""How the constants of the build begin. On rAthena the lexer gives them in lower case."""
_USE_THEIR_ARGUMENTS = frozenset((*KNOWN_FUNCTIONS, *PLAIN_FUNCTIONS, *FILLERS, b"checkcell", b"getd", b"callfunc"))
_ACT_UNNAMED = frozenset(
    b"enablenpc disablenpc hideonnpc hideoffnpc cloakonnpc cloakoffnpc cloakonnpcself npcwalkto".split()
)
"""Without a name, these commands act on the NPC that runs them."""


@cython.cfunc
def is_local(name: bytes) -> cython.bint:
    return name.startswith(b".@")


@cython.final
@cython.no_gc
@cython.cclass
class BodyStep:
    """A parsed step, with the bits of the variables that it reads and writes, and what else it does."""

    parsed: FlowStep
    tree: Any
    """The tree to work out, or None if the step does not matter."""
    live: Any
    """The bits of what may still matter here. A path that comes to a 0 can be dropped."""
    reads: Any
    writes: Any
    has_terms: cython.bint
    acts: cython.bint
    depends_on_runner: cython.bint
    is_join: cython.bint
    """Whether a jump leads to the step. If one leads back to it, it `is_loop` as well."""
    is_loop: cython.bint
    was_reached: cython.bint

    def __init__(self, parsed: FlowStep) -> None:
        self.parsed, self.tree = parsed, None
        self.live = self.reads = self.writes = 0
        self.has_terms = type(parsed.tree) is Term or type(parsed.tree) is bytes
        self.acts = self.depends_on_runner = self.is_join = self.is_loop = self.was_reached = False


@cython.final
@cython.cclass
class Body:
    program = cython.declare(Anything, visibility="readonly")
    parsed: FlowParser
    steps: list[Any]
    bits: dict[Any, Any]
    """The bit of each variable, by its name."""
    of_pairs: set[Any]
    """The arrays that are read as `.@xy[.@i+1]` is, and so have several elements in a row."""
    acts: cython.bint
    """Whether it has a sought command, or calls a function that has."""
    tests_the_mode: cython.bint
    was_entered: cython.bint
    is_cut_short: cython.bint
    follower: Follower
    indexed: set[Any]
    arrays: Any
    shared: Any
    passed: Any
    of_runner: Any
    """The last four are the bits of: the arrays, the variables that are not local, those of them that matter across a
    call or a return, and those that depend on who runs the code."""

    def __init__(self, program: Any, parsed: FlowParser, follower: Follower, is_a_function: bool) -> None:
        self.program, self.parsed, self.follower = program, parsed, follower
        self.bits, self.indexed, self.of_pairs = {}, set(), set()
        self.acts = self.tests_the_mode = self.was_entered = self.is_cut_short = False
        self.steps = [BodyStep(each) for each in parsed.steps]
        step: BodyStep
        for step in self.steps:
            if step.has_terms:
                step.parsed.tree = self.pruned(step, step.parsed.tree, step.parsed.kind != DO)
        if self.acts or is_a_function:
            self.find_live(is_a_function)

    @cython.cfunc
    def pruned(self, step: BodyStep, tree: Any, is_needed: cython.bint) -> Any:
        """Note what a step's tree uses. The parts that have no effect and whose value is not needed become None."""
        if type(tree) is not Term:
            if type(tree) is bytes and is_needed and tree.startswith(_OF_THE_BUILD):
                step.depends_on_runner = True
            return tree if is_needed or type(tree) is not bytes else None
        term: Term = tree
        if not is_needed and not self.has_effect(term):
            return None
        parts, positions = term.parts, None
        if term.kind == CALL:
            positions = self.note_call(step, term)
        elif term.kind == VARIABLE:
            step.reads |= self.bit_of(term.name)
            if parts[0] != 0:
                self.indexed.add(term.name)
            index = term_of(parts[0], OPERATION)
            if index is not None and index.name == b"+" and term_of(index.parts[0], VARIABLE) is not None:
                self.of_pairs.add(term.name)
        target: Term | None = term_of(parts[0], VARIABLE) if term.kind == ASSIGNMENT else None
        if target is not None:
            step.writes |= self.bit_of(target.name)
            if self.pruned(step, target.parts[0], True) != 0 or len(parts) > 2:
                self.indexed.add(target.name)
        position: cython.int
        for position in range(0 if target is None else 1, len(parts)):
            if type(part := parts[position]) is Term or type(part) is bytes:
                parts[position] = self.pruned(step, part, positions is None or position in positions)
        if term.kind == ASSIGNMENT and target is None and type(parts[0]) is Term:
            step.writes = -1
        return term

    @cython.cfunc
    def note_call(self, step: BodyStep, call: Term) -> Any:
        """Note what a call uses, and give the positions of the arguments that it needs, or None for all of them."""
        name = call.name
        if name in FILLERS:
            for part in call.parts[FILLERS[name]]:
                is_variable = term_of(part, VARIABLE) is not None
                step.writes |= -1 if name == b"setd" else self.bit_of(part.name) if is_variable else 0
        if name in OF_THE_SETTING:
            step.depends_on_runner = True
            step.reads |= self.bit_of(ARGUMENTS) if name.startswith(b"getarg") else 0
        if name == b"callsub" or name in self.parsed.functions:
            step.acts = step.depends_on_runner = True
            return None
        if (function := self.follower.summary_for(call)) is not None:
            step.depends_on_runner = True
            if function.acts:
                self.acts = step.acts = True
            for variable in function.reads:
                step.reads |= self.bit_of(variable)
            for variable in function.writes:
                step.writes |= self.bit_of(variable)
            return None
        if self.is_sought(call):
            self.acts = step.acts = True
        return None if name in _USE_THEIR_ARGUMENTS else self.follower.positions.get(name, ())

    @cython.cfunc
    def is_sought(self, call: Term) -> cython.bint:
        if not (positions := self.follower.positions.get(call.name)):
            return False
        return len(call.parts) > positions[0] or self.follower.commands[call.name].least or call.name in _ACT_UNNAMED

    @cython.cfunc
    def has_effect(self, term: Term) -> cython.bint:
        if term.kind == ASSIGNMENT:
            return True
        if term.kind == CALL:
            function, name = self.follower.summary_for(term), term.name
            if self.is_sought(term) if function is None else function.acts or function.writes:
                return True
            if name in FILLERS or name == b"callsub" or name in self.parsed.functions:
                return True
        return any(self.has_effect(part) for part in term.parts if type(part) is Term)

    @cython.cfunc
    def bit_of(self, name: bytes) -> Any:
        if name not in self.bits:
            self.bits[name] = _LEADS_ON << (len(self.bits) + 1)
        return self.bits[name]

    @cython.cfunc
    def find_live(self, is_a_function: cython.bint) -> cython.void:
        """Work backwards through the steps until nothing changes."""
        self.arrays = self.shared = self.passed = settings = 0
        for name, bit in self.bits.items():
            self.arrays |= bit if name in self.indexed else 0
            if not is_local(name):
                self.shared |= bit
                self.passed |= bit if is_a_function and name.startswith((b"@", b"$@")) else 0
                settings |= bit if name.startswith(b".") and name not in self.parsed.changing else 0
        self.of_runner = self.depending_on_runner(self.passed | settings)
        for _ in range(_MOST_PASSES):
            if self.is_settled_by_a_pass():
                return
        step: BodyStep
        for step in self.steps:
            step.live, step.tree = -1, step.parsed.tree

    @cython.cfunc
    def is_settled_by_a_pass(self) -> cython.bint:
        is_settled, passed_before = True, self.passed
        next_with_values: cython.int = len(self.steps)
        number: cython.int
        for number in range(len(self.steps) - 1, -1, -1):
            step: BodyStep = self.steps[number]
            parsed = step.parsed
            live = self.live_after(parsed, number)
            if not step.has_terms:
                step.tree = parsed.tree
            elif parsed.tree is not None and self.matters(step, live, next_with_values):
                step.tree, live = parsed.tree, self.live_before(step, live)
                if parsed.kind == RETURN or (parsed.kind == DO and (step.reads or step.writes)):
                    next_with_values = number
            if live != step.live:
                step.live = live
                is_settled = is_settled and not step.is_loop
        return is_settled and self.passed == passed_before

    @cython.cfunc
    def live_after(self, parsed: FlowStep, number: cython.int) -> Any:
        live = self.passed | _LEADS_ON if parsed.kind == RETURN else 0
        target: cython.int
        for target in parsed.targets:
            following: BodyStep = self.steps[target]
            live |= following.live
            following.is_join |= target != number + 1
            following.is_loop |= target <= number
        return live

    @cython.cfunc
    def matters(self, step: BodyStep, live: Any, next_with_values: cython.int) -> cython.bint:
        """`next_with_values` is the number of the next step that matters and has variables."""
        if step.acts or step.parsed.kind == RETURN:
            return True
        if step.parsed.kind == DO:
            return live & step.writes
        depends_on_runner = step.depends_on_runner or step.reads & self.of_runner
        chooses_values = live & (step.reads | step.writes) or next_with_values < step.parsed.end
        return live and (self.follower.keeps_order or depends_on_runner or chooses_values)

    @cython.cfunc
    def live_before(self, step: BodyStep, live: Any) -> Any:
        assignment: Term | None = term_of(step.parsed.tree, ASSIGNMENT) if step.parsed.kind == DO else None
        if assignment is not None and (target := term_of(assignment.parts[0], VARIABLE)) is not None:
            live &= ~self.bits[target.name] | self.arrays  # an array keeps its other elements
        if step.acts and step.depends_on_runner:  # the step may call a routine
            live |= self.passed
        if self.parsed.functions or b"callsub" in self.parsed.called:
            self.passed |= step.reads & self.shared
        return live | step.reads | _LEADS_ON

    @cython.cfunc
    def depending_on_runner(self, bits: Any) -> Any:
        """The bits of the variables whose values may come from an argument, the NPC's name, the build or a setting."""
        step: BodyStep
        for _ in range(_MOST_PASSES):
            before = bits
            for step in self.steps:
                if step.has_terms and step.writes > 0 and (step.depends_on_runner or step.reads & bits):
                    bits |= step.writes
            if bits == before:
                break
        return bits
