"""Part of the engine: a body's variables, and the values that they have on one path."""

from typing import Any

import cython

_FIRST_SLOT = cython.declare(cython.int, 1)
"""Bit 0 of what is live at a step is `_LEADS_ON`. The slots below 0 are `GUARDS` and `DONE`."""


@cython.final
@cython.no_gc
@cython.cclass
class Variable:
    """A variable as one body of code knows it."""

    name: bytes
    slot: cython.int
    """The variable's place among the variables of its body, and so the number of its bit."""
    is_local: cython.bint
    holds_text: cython.bint
    is_used: cython.bint
    is_assigned: cython.bint
    is_changing: cython.bint
    """Whether it may be written to anywhere but under `OnInit`."""
    has_bit: cython.bint
    """Whether the body's steps tell where it matters. Any other variable is carried all the way."""
    is_indexed: cython.bint
    has_pairs: cython.bint
    """Whether it is read as `.@xy[.@i+1]` is, and so has several elements in a row."""


@cython.cfunc
def new_variable(name: bytes, slot: cython.int) -> Variable:
    variable: Variable = Variable.__new__(Variable)
    variable.name, variable.slot = name, slot
    variable.is_local, variable.holds_text = name.startswith(b".@"), name.endswith(b"$")
    variable.is_used = variable.is_assigned = variable.is_changing = False
    variable.has_bit = variable.is_indexed = variable.has_pairs = False
    return variable


@cython.cfunc
def variable_in(known: dict[Any, Any], name: bytes) -> Variable:
    """The variable of this name among those of a body, to which it is added if it is new."""
    variable: Variable | None = known.get(name)
    if variable is None:
        variable = known[name] = new_variable(name, _FIRST_SLOT + len(known))
    return variable


GUARDS = cython.declare(Variable, new_variable(b"guards", -1))
DONE = cython.declare(Variable, new_variable(b"done", -2))
"""Beside its variables a path carries the guards that it has passed and, if order is kept, the commands so far."""


@cython.final
@cython.no_gc
@cython.freelist(64)
@cython.cclass
class Held:
    """What one variable holds: the tuple of its elements, or None if that is unknown."""

    variable: Variable
    elements: Any
    hash: cython.size_t


@cython.cfunc
def holding(variable: Variable, elements: Any) -> Held:
    held: Held = Held.__new__(Held)
    of_elements: cython.size_t = hash(elements)
    held.variable, held.elements, held.hash = variable, elements, (of_elements | 1) * (of_elements + variable.slot)
    return held


@cython.cfunc
def is_same(one: Held, other: Held) -> cython.bint:
    if one is other:
        return True
    return one.hash == other.hash and one.variable is other.variable and one.elements == other.elements


@cython.final
@cython.no_gc
@cython.freelist(64)
@cython.cclass
class Variables:
    """The variables that a path has written, in the order of their slots. They are never changed in place."""

    held: list[Held]
    hash: cython.size_t

    def __hash__(self) -> int:
        return self.hash >> 1

    def __eq__(self, given: Any) -> bool:
        other: Variables = given
        if len(self.held) != len(other.held):
            return False
        at: cython.Py_ssize_t
        for at in range(len(self.held)):  # noqa: SIM110 (a generator would be slow)
            if not is_same(self.held[at], other.held[at]):
                return False
        return True

    @cython.cfunc
    def position_of(self, variable: Variable) -> cython.Py_ssize_t:
        """The index in `held` at which a variable stands, or would be inserted."""
        low: cython.Py_ssize_t = 0
        high: cython.Py_ssize_t = len(self.held)
        while low < high:
            middle: cython.Py_ssize_t = (low + high) >> 1
            held: Held = self.held[middle]
            if held.variable.slot < variable.slot:
                low = middle + 1
            else:
                high = middle
        return low

    @cython.cfunc
    def find(self, variable: Variable) -> Held | None:
        at: cython.Py_ssize_t = self.position_of(variable)
        held: Held | None = self.held[at] if at < len(self.held) else None
        return held if held is not None and held.variable is variable else None

    @cython.cfunc
    def get(self, variable: Variable, otherwise: Any) -> Any:
        held: Held | None = self.find(variable)
        return otherwise if held is None else held.elements

    @cython.cfunc
    def local(self) -> list[Held]:
        return [held for held in self.held if held.variable.is_local]

    @cython.cfunc
    def shared_with(self, known: dict[Any, Any]) -> list[Held]:
        """The values that go along in a call or a return, as those of the body that has the `known` variables."""
        shared = []
        for held in self.held:
            if not held.variable.is_local:
                theirs = variable_in(known, held.variable.name) if held.variable.slot > 0 else held.variable
                shared.append(held if theirs is held.variable else holding(theirs, held.elements))
        return shared


@cython.cfunc
def variables_of(all_held: list[Held]) -> Variables:
    """Make `Variables` of a list, which may be in any order. The list is sorted in place, and kept."""
    variables: Variables = Variables.__new__(Variables)
    variables.held, variables.hash = all_held, 0
    is_in_order: cython.bint = True
    last: cython.int = DONE.slot
    for held in all_held:
        variables.hash += held.hash
        is_in_order, last = is_in_order and last <= held.variable.slot, held.variable.slot
    if not is_in_order:
        all_held.sort(key=_slot_of)
    return variables


@cython.cfunc
def with_value(variables: Variables, variable: Variable, elements: Any) -> Variables:
    at: cython.Py_ssize_t = variables.position_of(variable)
    changed = variables.held[:]
    if variables.find(variable) is None:
        changed.insert(at, holding(variable, elements))
    else:
        changed[at] = holding(variable, elements)
    return variables_of(changed)


@cython.cfunc
def with_unknown(variables: Variables, forgotten: list[Variable]) -> Variables:
    if not forgotten:
        return variables
    unknown = set(forgotten)
    kept = [held for held in variables.held if held.variable not in unknown]
    return variables_of(kept + [holding(variable, None) for variable in unknown])


@cython.cfunc
def only_live(variables: Variables, live: bytes) -> Variables:
    """The variables without those whose bits are 0."""
    kept: list[Held] | None = None
    at: cython.Py_ssize_t
    for at in range(len(variables.held)):
        held: Held = variables.held[at]
        slot: cython.int = held.variable.slot
        if held.variable.has_bit and not live[slot >> 3] >> (slot & 7) & 1:
            kept = variables.held[:at] if kept is None else kept
        elif kept is not None:
            kept.append(held)
    return variables if kept is None else variables_of(kept)


@cython.cfunc
def agreement(variables: Variables, other: Variables) -> Variables:
    """The variables of both, of which those that differ are unknown."""
    agreed = []
    for held in variables.held:
        theirs: Held | None = other.find(held.variable)
        stays = held.elements is None or (theirs is not None and is_same(held, theirs))
        agreed.append(held if stays else holding(held.variable, None))
    agreed += [holding(held.variable, None) for held in other.held if variables.find(held.variable) is None]
    return variables_of(agreed)


def _slot_of(held: Held) -> int:
    return held.variable.slot


NO_VARIABLES = cython.declare(Variables, variables_of([]))
