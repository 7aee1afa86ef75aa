# cython: language_level=3
"""Compiled: a parsed body of code, cut down to the steps and variables that can bear on a sought command.

A step matters if it holds such a command or a call, or writes a variable that such a step goes on to read. A test
matters if it reads such a variable, if it chooses between such steps, or if it depends on who runs the code.
"""

from typing import Any

import cython

from rogue_path.formats.athena._compiled.flow import DO, FILLERS, RETURN, FlowParser
from rogue_path.formats.athena._compiled.terms import ARGUMENTS, ASSIGNMENT, CALL, VARIABLE, Term, Tree
from rogue_path.server.code.values import KNOWN_FUNCTIONS, OF_THE_SETTING, PLAIN_FUNCTIONS

Anything: Any = cython.typedef(object)

_LEADS_ON = 1
"""The bit which says that a step that matters, or a return, may still come. The variables have the other bits."""
_MOST_PASSES = 12
_USE_THEIR_ARGUMENTS = frozenset((*KNOWN_FUNCTIONS, *PLAIN_FUNCTIONS, *FILLERS, b"checkcell", b"getd", b"callfunc"))
_ACT_UNNAMED = frozenset(
    b"enablenpc disablenpc hideonnpc hideoffnpc cloakonnpc cloakoffnpc cloakonnpcself npcwalkto".split()
)
"""Without a name, these commands act on the NPC that runs them."""


@cython.ccall
def is_local(name: bytes) -> cython.bint:
    return name.startswith(b".@")


@cython.ccall
def is_variable(tree: Tree) -> cython.bint:
    return type(tree) is Term and tree.kind == VARIABLE


@cython.final
@cython.cclass
class StepUse:
    """The bits of the variables that one step reads and writes, and what else it does."""

    reads: Any
    writes: Any
    acts: cython.bint
    has_effect: cython.bint
    depends_on_runner: cython.bint

    def __init__(self) -> None:
        self.reads = self.writes = 0
        self.acts = self.has_effect = self.depends_on_runner = False


@cython.final
@cython.cclass
class Body:
    program = cython.declare(Anything, visibility="readonly")
    parsed = cython.declare(Anything, visibility="readonly")
    bits = cython.declare(dict, visibility="readonly")
    """The bit of each variable, by its name."""
    live = cython.declare(list, visibility="readonly")
    """For each step, the bits of what may still matter there. A path that comes to a 0 can be dropped."""
    trees = cython.declare(list, visibility="readonly")
    """For each step, the tree to work out, or None if the step does not matter."""
    of_pairs = cython.declare(set, visibility="readonly")
    """The arrays that are read as `.@xy[.@i+1]` is, and so have several elements in a row."""
    acts = cython.declare(cython.bint, visibility="readonly")
    """Whether it has a sought command, or calls a function that has."""
    unreached = cython.declare(set, visibility="readonly")
    """The numbers of the steps that act, and to which no run has come."""
    joins = cython.declare(set, visibility="readonly")
    """The numbers of the steps that a jump leads to."""
    loops = cython.declare(set, visibility="readonly")
    """The numbers of the steps that a jump leads back to."""
    tests_the_mode = cython.declare(cython.bint, visibility="public")
    was_entered = cython.declare(cython.bint, visibility="public")
    is_cut_short = cython.declare(cython.bint, visibility="public")
    follower: Any
    commands: dict[Any, Any]
    indexed: set[Any]
    use: StepUse
    arrays: Any
    shared: Any
    passed: Any
    of_runner: Any
    """The last four are the bits of: the arrays, the variables that are not local, those of them that matter across a
    call or a return, and those that depend on who runs the code."""

    def __init__(self, program: Any, parsed: FlowParser, follower: Any, is_a_function: bool) -> None:
        self.program, self.parsed, self.follower, self.commands = program, parsed, follower, follower.commands
        self.bits, self.indexed, self.unreached, self.joins = {}, set(), set(), set()
        self.of_pairs, self.loops = set(), set()
        self.acts = self.tests_the_mode = self.was_entered = self.is_cut_short = False
        self.live, self.trees = [0] * len(parsed.steps), [None] * len(parsed.steps)
        uses: list[Any] = []
        for number, step in enumerate(parsed.steps):
            if type(step.tree) is Term or type(step.tree) is bytes:
                self.use = StepUse()
                step.tree = self.pruned(step.tree, step.kind != DO)
                uses.append(self.use)
                if self.use.acts:
                    self.unreached.add(number)
            else:
                uses.append(None)
        if self.acts or is_a_function:
            self.find_live(uses, is_a_function)
        self.follower = None

    @cython.cfunc
    def pruned(self, tree: Tree, is_needed: cython.bint) -> Tree:
        """Note what a tree uses. The parts of it that have no effect and whose value is not needed become None."""
        use = self.use
        if type(tree) is not Term:
            if type(tree) is bytes and is_needed and tree[:7].lower() in (b"renewal", b"packetv"):
                use.depends_on_runner = True
            return tree if is_needed or type(tree) is not bytes else None
        if not is_needed and not self.has_effect(tree):
            return None
        parts: list[Any] = tree.parts
        kind, positions = tree.kind, None
        if kind == CALL:
            positions = self.note_call(tree)
        elif kind == VARIABLE:
            use.reads |= self.bit_of(tree.name)
            if parts[0] != 0:
                self.indexed.add(tree.name)
            if type(parts[0]) is Term and parts[0].name == b"+" and is_variable(parts[0].parts[0]):
                self.of_pairs.add(tree.name)
        position: cython.int
        for position in range(len(parts)):
            part = parts[position]
            if position == 0 and kind == ASSIGNMENT and is_variable(part):
                use.writes |= self.bit_of(part.name)
                if self.pruned(part.parts[0], True) != 0 or len(parts) > 2:
                    self.indexed.add(part.name)
            elif type(part) is Term or type(part) is bytes:
                parts[position] = self.pruned(part, positions is None or position in positions)
        if kind == ASSIGNMENT and type(parts[0]) is Term and not is_variable(parts[0]):
            use.writes = -1
        return tree

    @cython.cfunc
    def note_call(self, call: Any) -> Any:
        """Note what a call uses, and give the positions of the arguments that it needs, or None for all of them."""
        use, name = self.use, call.name
        if name in FILLERS:
            for part in call.parts[FILLERS[name]]:
                use.writes |= -1 if name == b"setd" else self.bit_of(part.name) if is_variable(part) else 0
        if name in OF_THE_SETTING:
            use.depends_on_runner = True
            use.reads |= self.bit_of(ARGUMENTS) if name.startswith(b"getarg") else 0
        if name == b"callsub" or name in self.parsed.functions:
            use.acts = use.depends_on_runner = True
            return None
        if function := self.follower.summary_for(call):
            use.depends_on_runner = True
            if function.acts:
                self.acts = use.acts = True
            for variable in function.reads:
                use.reads |= self.bit_of(variable)
            for variable in function.writes:
                use.writes |= self.bit_of(variable)
            return None
        if self.is_sought(call):
            self.acts = use.acts = True
        if name in _USE_THEIR_ARGUMENTS:
            return None
        return self.commands[name].positions if name in self.commands else ()

    @cython.cfunc
    def is_sought(self, call: Any) -> cython.bint:
        signature = self.commands.get(call.name)
        if signature is None or not signature.positions:
            return False
        return len(call.parts) > signature.positions[0] or signature.least > 0 or call.name in _ACT_UNNAMED

    @cython.cfunc
    def has_effect(self, tree: Any) -> cython.bint:
        if tree.kind == ASSIGNMENT:
            return True
        if tree.kind == CALL:
            function, name = self.follower.summary_for(tree), tree.name
            if function.acts or function.writes if function else self.is_sought(tree):
                return True
            if name in FILLERS or name == b"callsub" or name in self.parsed.functions:
                return True
        return True in [self.has_effect(part) for part in tree.parts if type(part) is Term]

    @cython.cfunc
    def bit_of(self, name: bytes) -> Any:
        if name not in self.bits:
            self.bits[name] = _LEADS_ON << (len(self.bits) + 1)
        return self.bits[name]

    @cython.cfunc
    def find_live(self, uses: list[Any], is_a_function: cython.bint) -> cython.void:
        """Work backwards through the steps until nothing changes."""
        self.arrays = self.shared = self.passed = settings = 0
        for name, bit in self.bits.items():
            self.arrays |= bit if name in self.indexed else 0
            if not is_local(name):
                self.shared |= bit
                self.passed |= bit if is_a_function and name.startswith((b"@", b"$@")) else 0
                settings |= bit if name.startswith(b".") and name not in self.parsed.changing else 0
        self.of_runner = self.depending_on_runner(uses, self.passed | settings)
        for _ in range(_MOST_PASSES):
            if self.is_settled_by_a_pass(uses):
                return
        self.live, self.trees = [-1] * len(uses), [step.tree for step in self.parsed.steps]

    @cython.cfunc
    def is_settled_by_a_pass(self, uses: list[Any]) -> cython.bint:
        steps: list[Any] = self.parsed.steps
        is_settled, passed_before = True, self.passed
        next_with_values: cython.int = len(steps)
        number: cython.int
        use: StepUse
        for number in range(len(steps) - 1, -1, -1):
            step, use = steps[number], uses[number]
            live = self.live_after(step, number)
            if use is None:
                self.trees[number] = step.tree
            elif step.tree is not None and self.matters(step, use, live, next_with_values):
                self.trees[number], live = step.tree, self.live_before(step, use, live)
                if step.kind == RETURN or (step.kind == DO and (use.reads or use.writes)):
                    next_with_values = number
            if live != self.live[number]:
                self.live[number] = live
                is_settled = is_settled and number not in self.loops
        return is_settled and self.passed == passed_before

    @cython.cfunc
    def live_after(self, step: Any, number: cython.int) -> Any:
        live = self.passed | _LEADS_ON if step.kind == RETURN else 0
        target: cython.int
        for target in step.targets:
            live |= self.live[target]
            if target != number + 1:
                self.joins.add(target)
            if target <= number:
                self.loops.add(target)
        return live

    @cython.cfunc
    def matters(self, step: Any, use: StepUse, live: Any, next_with_values: cython.int) -> cython.bint:
        """`next_with_values` is the number of the next step that matters and has variables."""
        if use.acts or step.kind == RETURN:
            return True
        if step.kind == DO:
            return live & use.writes
        depends_on_runner = use.depends_on_runner or use.reads & self.of_runner
        chooses_values = live & (use.reads | use.writes) or next_with_values < step.end
        return live and (self.follower.keeps_order or depends_on_runner or chooses_values)

    @cython.cfunc
    def live_before(self, step: Any, use: StepUse, live: Any) -> Any:
        tree = step.tree
        if step.kind == DO and tree.kind == ASSIGNMENT and is_variable(tree.parts[0]):
            live &= ~self.bits[tree.parts[0].name] | self.arrays  # an array keeps its other elements
        if use.acts and use.depends_on_runner:  # the step may call a routine
            live |= self.passed
        if self.parsed.has_routines:
            self.passed |= use.reads & self.shared
        return live | use.reads | _LEADS_ON

    @cython.cfunc
    def depending_on_runner(self, uses: list[Any], bits: Any) -> Any:
        """The bits of the variables whose values may come from an argument, the NPC's name, the build or a setting."""
        use: StepUse
        for _ in range(_MOST_PASSES):
            before = bits
            for use in uses:
                if use is not None and use.writes > 0 and (use.depends_on_runner or use.reads & bits):
                    bits |= use.writes
            if bits == before:
                break
        return bits
