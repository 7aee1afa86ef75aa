"""Part of the engine: a parsed body of code, cut down to the steps and variables that can bear on a sought command.

A step matters if it holds such a command or a call, or writes a variable that such a step goes on to read. A test
matters if it reads such a variable, if it chooses between such steps, or if it depends on who runs the code.
"""

from typing import TYPE_CHECKING, Any

import cython

if not cython.compiled:
    from rogue_path.server.code._compiled.flow import FlowParser
    from rogue_path.server.code._compiled.steps import DO, RETURN, FlowStep
    from rogue_path.server.code._compiled.terms import ASSIGNMENT, CALL, OPERATION, VARIABLE, Term, term_of
    from rogue_path.server.code._compiled.variables import Variable, variable_in
    from rogue_path.server.code._compiled.words import ScriptWord

    if TYPE_CHECKING:
        from rogue_path.server.code._compiled.follower import Follower
    else:
        Follower = Any  # That part builds on this one, and Cython resolves no name in quotes.

_LEADS_ON = 1
"""The bit which says that a step that matters, or a return, may still come. The variables have the other bits."""
_MOST_PASSES = 12
_OF_THE_BUILD = (b"renewal", b"packetv", b"RENEWAL", b"PACKETV")
"""How the constants of the build begin. On rAthena the lexer gives them in lower case."""
_ACT_UNNAMED = frozenset(
    b"enablenpc disablenpc hideonnpc hideoffnpc cloakonnpc cloakoffnpc cloakonnpcself npcwalkto".split()
)
"""Without a name, these commands act on the NPC that runs them."""


@cython.final
@cython.no_gc
@cython.cclass
class Body:
    """A body does not keep its follower: the collector does not look into bodies, and so would never free that ring."""

    program: Any
    parsed: FlowParser
    steps: list[Any]
    is_a_function: cython.bint
    acts: cython.bint
    """Whether it has a sought command, or calls a function that has."""
    tests_the_mode: cython.bint
    was_entered: cython.bint
    is_cut_short: cython.bint
    keeps_order: cython.bint
    arrays: int
    shared: int
    passed: int
    of_runner: int
    """The last four are the bits of: the arrays, the variables that are not local, those of them that matter across a
    call or a return, and those that depend on who runs the code."""

    def __init__(self, program: Any, parsed: FlowParser, follower: Follower, is_a_function: bool) -> None:
        self.program, self.parsed, self.steps, self.keeps_order = program, parsed, parsed.steps, follower.keeps_order
        self.is_a_function = is_a_function
        self.acts = self.tests_the_mode = self.was_entered = self.is_cut_short = False
        step: FlowStep
        for step in self.steps:
            if type(step.tree) is Term or type(step.tree) is ScriptWord:
                step.has_terms, step.tree = True, self.pruned(follower, step, step.tree, step.kind != DO)
        if self.acts or is_a_function:
            self.find_live()

    @cython.cfunc
    def pruned(self, follower: Follower, step: FlowStep, tree: Any, is_needed: cython.bint) -> Any:
        """Note what a step's tree uses. The parts that have no effect and whose value is not needed become None."""
        if type(tree) is ScriptWord:
            word: ScriptWord = tree
            step.depends_on_runner |= is_needed and word.text.startswith(_OF_THE_BUILD)
            return word if is_needed else None
        if type(tree) is not Term:
            return tree
        term: Term = tree
        if not is_needed and not self.has_effect(follower, term):
            return None
        parts, positions = term.parts, None
        if term.kind == CALL:
            positions = self.note_call(follower, step, term)
        elif term.kind == VARIABLE:
            step.reads |= bit_of(term.variable)
            term.variable.is_indexed |= parts[0] != 0
            index = term_of(parts[0], OPERATION)
            if index is not None and index.name == b"+" and term_of(index.parts[0], VARIABLE) is not None:
                term.variable.has_pairs = True
        target: Term | None = term_of(parts[0], VARIABLE) if term.kind == ASSIGNMENT else None
        if target is not None:
            step.writes |= bit_of(target.variable)
            if self.pruned(follower, step, target.parts[0], True) != 0 or len(parts) > 2:
                target.variable.is_indexed = True
        position: cython.int
        for position in range(0 if target is None else 1, len(parts)):
            if type(part := parts[position]) is Term or type(part) is ScriptWord:
                parts[position] = self.pruned(follower, step, part, positions is None or position in positions)
        if term.kind == ASSIGNMENT and target is None and type(parts[0]) is Term:
            step.writes = -1
        return term

    @cython.cfunc
    def note_call(self, follower: Follower, step: FlowStep, call: Term) -> Any:
        """Note what a call uses, and give the positions of the arguments that it needs, or None for all of them."""
        word = call.word
        for part in call.parts[word.filled] if word.filled is not None else ():
            filled = term_of(part, VARIABLE)
            step.writes |= -1 if call.name == b"setd" else 0 if filled is None else bit_of(filled.variable)
        if word.depends_on_runner:
            step.depends_on_runner = True
            step.reads |= bit_of(self.parsed.arguments) if call.name.startswith(b"getarg") else 0
        if self.is_its_own_routine(word):
            step.acts = step.depends_on_runner = True
            return None
        if (function := follower.summary_for(call)) is not None:
            step.depends_on_runner = True
            if function.acts:
                self.acts = step.acts = True
            for name in function.reads:
                step.reads |= bit_of(variable_in(self.parsed.variables, name))
            for name in function.writes:
                step.writes |= bit_of(variable_in(self.parsed.variables, name))
            return None
        if is_sought(call):
            self.acts = step.acts = True
        return None if word.is_worked_out else word.positions or ()

    @cython.cfunc
    def is_its_own_routine(self, word: ScriptWord) -> cython.bint:
        return word.text == b"callsub" or (len(self.parsed.functions) > 0 and word in self.parsed.functions)

    @cython.cfunc
    def has_effect(self, follower: Follower, term: Term) -> cython.bint:
        if term.kind == ASSIGNMENT:
            return True
        if term.kind == CALL:
            function = follower.summary_for(term)
            if is_sought(term) if function is None else function.acts or function.writes:
                return True
            if term.word.filled is not None or self.is_its_own_routine(term.word):
                return True
        for part in term.parts:  # noqa: SIM110 (a generator would be slow)
            if type(part) is Term and self.has_effect(follower, part):
                return True
        return False

    @cython.cfunc
    def variables_with_bits(self) -> list[Variable]:
        known: list[Variable] = list(self.parsed.variables.values())
        return [variable for variable in known if variable.has_bit]

    @cython.cfunc
    def find_live(self) -> None:
        """Work backwards through the steps until nothing changes."""
        self.arrays = self.shared = self.passed = settings = 0
        variable: Variable
        for variable in self.variables_with_bits():
            name, bit = variable.name, bit_of(variable)
            self.arrays |= bit if variable.is_indexed else 0
            if not variable.is_local:
                self.shared |= bit
                self.passed |= bit if self.is_a_function and name.startswith((b"@", b"$@")) else 0
                settings |= bit if name.startswith(b".") and not variable.is_changing else 0
        self.of_runner = self.depending_on_runner(self.passed | settings)
        has_routines = bool(self.parsed.functions or b"callsub" in self.parsed.called)
        for _ in range(_MOST_PASSES):
            if self.is_settled_by_a_pass(has_routines):
                return
        step: FlowStep
        for step in self.steps:
            step.live, step.matters = -1, step.tree is not None

    @cython.cfunc
    def is_settled_by_a_pass(self, has_routines: cython.bint) -> cython.bint:
        is_settled, passed_before = True, self.passed
        next_with_values: cython.int = len(self.steps)
        number: cython.int
        for number in range(len(self.steps) - 1, -1, -1):
            step: FlowStep = self.steps[number]
            live = self.live_after(step, number)
            if not step.has_terms:
                step.matters = step.tree is not None
            elif step.tree is not None and self.matters(step, live, next_with_values):
                step.matters, live = True, self.live_before(step, live)
                if has_routines:
                    self.passed |= step.reads & self.shared
                if step.kind == RETURN or (step.kind == DO and (step.reads or step.writes)):
                    next_with_values = number
            if live != step.live:
                step.live = live
                is_settled = is_settled and not step.is_loop
        return is_settled and self.passed == passed_before

    @cython.cfunc
    def live_after(self, step: FlowStep, number: cython.int) -> int:
        live: int = self.passed | _LEADS_ON if step.kind == RETURN else 0
        at: cython.int
        for at in range(step.targets):
            target: cython.int = step.target(at)
            following: FlowStep = self.steps[target]
            live = live | following.live if live else following.live
            following.is_join |= target != number + 1
            following.is_loop |= target <= number
        return live

    @cython.cfunc
    def matters(self, step: FlowStep, live: int, next_with_values: cython.int) -> cython.bint:
        """`next_with_values` is the number of the next step that matters and has variables."""
        if step.acts or step.kind == RETURN:
            return True
        if step.kind == DO or not live:
            return live & step.writes != 0
        if self.keeps_order or step.depends_on_runner or step.reads & self.of_runner:
            return True
        return next_with_values < step.end or live & (step.reads | step.writes) != 0

    @cython.cfunc
    def live_before(self, step: FlowStep, live: int) -> int:
        assignment: Term | None = term_of(step.tree, ASSIGNMENT) if step.kind == DO else None
        if assignment is not None and (target := term_of(assignment.parts[0], VARIABLE)) is not None:
            live &= ~bit_of(target.variable) | self.arrays  # an array keeps its other elements
        if step.acts and step.depends_on_runner:  # the step may call a routine
            live |= self.passed
        return live | step.reads | _LEADS_ON

    @cython.cfunc
    def depending_on_runner(self, bits: int) -> int:
        """The bits of the variables whose values may come from an argument, the NPC's name, the build or a setting."""
        step: FlowStep
        for _ in range(_MOST_PASSES):
            before = bits
            for step in self.steps:
                if step.has_terms and step.writes > 0 and (step.depends_on_runner or step.reads & bits):
                    bits |= step.writes
            if bits == before:
                break
        return bits


@cython.cfunc
def bit_of(variable: Variable) -> int:
    variable.has_bit = True
    return _LEADS_ON << variable.slot


@cython.cfunc
def is_sought(call: Term) -> cython.bint:
    if not (positions := call.word.positions):
        return False
    return len(call.parts) > positions[0] or call.word.signature.least > 0 or call.name in _ACT_UNNAMED
