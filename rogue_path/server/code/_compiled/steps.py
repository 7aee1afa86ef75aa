"""Part of the engine: one step of a body of code, which names the steps that may follow it by their numbers."""

from typing import Any

import cython

GO = cython.declare(cython.int, 0)
DO = cython.declare(cython.int, 1)
IF = cython.declare(cython.int, 2)
LOOP = cython.declare(cython.int, 3)
SWITCH = cython.declare(cython.int, 4)
RETURN = cython.declare(cython.int, 5)
"""GO has no tree, and may take any of its targets; with none it ends the script. IF and LOOP go to their first target
if the tree is true. SWITCH has a target for each of its cases, and a last one for any other value."""


@cython.final
@cython.no_gc
@cython.freelist(4096)
@cython.cclass
class FlowStep:
    """The parser gives a step its tree and its targets, and `Body` works out the rest."""

    kind: cython.int
    tree: Any
    cases: list[Any]
    end: cython.int
    """If the step is a test, this is the number of the first step after its whole statement."""
    targets: cython.int
    """The number of the step's targets. Few steps have more than two, so only those get a list."""
    first_target: cython.int
    second_target: cython.int
    later_targets: list[Any]
    matters: cython.bint
    """Whether its tree has to be worked out."""
    live: int
    """The bits of what may still matter here. A path that comes to a 0 can be dropped."""
    live_bytes: bytes | None
    """The same bits, from when a path first needs them."""
    reads: int
    writes: int
    has_terms: cython.bint
    acts: cython.bint
    depends_on_runner: cython.bint
    is_join: cython.bint
    """Whether a jump leads to the step. If one leads back to it, it `is_loop` as well."""
    is_loop: cython.bint
    was_reached: cython.bint

    @cython.cfunc
    def lead_to(self, target: cython.int) -> None:
        if self.targets == 0:
            self.first_target = target
        elif self.targets == 1:
            self.second_target = target
        elif self.targets == 2:
            self.later_targets = [target]
        else:
            self.later_targets.append(target)
        self.targets += 1

    @cython.cfunc
    @cython.inline
    def target(self, number: cython.int) -> cython.int:
        if number > 1:
            later: cython.int = self.later_targets[number - 2]
            return later
        return self.second_target if number else self.first_target


@cython.cfunc
def new_step(kind: cython.int, tree: Any) -> FlowStep:
    step: FlowStep = FlowStep.__new__(FlowStep)
    step.kind, step.tree, step.targets, step.end, step.live_bytes = kind, tree, 0, 0, None
    step.live = step.reads = step.writes = 0
    step.matters = step.has_terms = step.acts = step.depends_on_runner = False
    step.is_join = step.is_loop = step.was_reached = False
    return step
