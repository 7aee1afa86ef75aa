"""Part of the engine: working out the tree of one step, once for each way in which its choices may fall.

`variables` holds each variable as the tuple of its elements, or None if it is unknown. It is never changed in place.
"""

from typing import TYPE_CHECKING, Any

import cython

from rogue_path.server.code.values import OF_AN_INSTANCE, OF_THE_BUILD, PROBES, OwnMap, Span, TriedRow

if not cython.compiled:
    from rogue_path.formats.athena._compiled.flow import FILLERS
    from rogue_path.formats.athena._compiled.terms import (
        ARGUMENTS,
        ASSIGNMENT,
        CALL,
        OPERATION,
        VARIABLE,
        Term,
        term_of,
    )
    from rogue_path.server.code._compiled.body import Body, is_local
    from rogue_path.server.code._compiled.functions import (
        PLAIN_FUNCTIONS,
        converted,
        exploded,
        menu_choices,
        plain_call,
        random_span,
        scanned,
    )
    from rogue_path.server.code._compiled.operators import operate, tells_a_missing_map, truth

    if TYPE_CHECKING:
        from rogue_path.server.code._compiled.paths import PathRun
    else:
        PathRun = Any  # That part builds on this one, and Cython resolves no name in quotes.

UNSET = ()
"""An element that the path has not written."""
_DO_MORE = frozenset((*FILLERS, *OF_AN_INSTANCE, b"instance_npcname", b"checkcell", b"callfunc"))
"""The sought commands that have a value or an effect which is followed."""
_LONGEST_ARRAY = 4096
_FEW = cython.declare(cython.int, 16)
_MANY = cython.declare(cython.int, 256)
"""How many values of a `Span` are tried one by one: in a test or a product, and in a name or an index."""


class PathEndsError(Exception):
    """The tree calls a routine that never returns."""


@cython.final
@cython.cclass
class Evaluator:
    """Tells `run` of each sought command, and asks it to follow the routines that are called."""

    run: PathRun
    body: Body
    sought: dict[Any, Any]
    """The positions of the arguments that matter, by the name of each command that is sought."""
    variables: dict[Any, Any]
    picks: list[Any]
    """For each choice so far, the number of the option that is being tried and how many there are."""
    choices_made: cython.int

    def __init__(self, run: PathRun, sought: dict[bytes, Any]) -> None:
        self.run, self.body, self.sought, self.picks = run, run.body, sought, []

    @cython.cfunc
    def outcomes(self, tree: Any, variables: dict[Any, Any]) -> list[Any]:
        """Each value that the tree may have, with the variables as they then are."""
        found = []
        while True:
            self.variables, self.choices_made = variables, 0
            try:
                value = self.value(tree, 0)
                found.append((value, self.variables))
            except PathEndsError:
                pass
            while self.picks and self.picks[-1][0] + 1 == self.picks[-1][1]:
                self.picks.pop()
            if not self.picks:
                return found
            self.picks[-1][0] += 1
            self.run.follower.spend(len(self.picks))

    @cython.cfunc
    def choose(self, options: Any) -> Any:
        if len(options) == 1:
            return options[0]
        if not options:
            raise PathEndsError
        if self.choices_made == len(self.picks):
            self.picks.append([0, len(options)])
        self.choices_made += 1
        return options[self.picks[self.choices_made - 1][0]]

    @cython.cfunc
    def forget(self, trees: list[Any]) -> cython.void:
        self.variables = self.variables | {tree.name: None for tree in trees if term_of(tree, VARIABLE) is not None}

    @cython.cfunc
    def value(self, tree: Any, widest: cython.int) -> Any:
        """A `Span` of up to `widest` values is tried value by value, and a variable that holds it keeps that value."""
        if type(tree) is not Term:
            return self.run.follower.constant(self.body, tree) if type(tree) is bytes else tree
        term: Term = tree
        parts = term.parts
        if term.kind == VARIABLE:
            return self.element(term.name, parts[0], widest)
        if term.kind == CALL:
            return self.call(term, widest)
        if term.kind == OPERATION:
            return self.operation(term.name, parts[0], parts[1], widest)
        if term.kind == ASSIGNMENT:
            return self.assign(parts[0], [self.value(part, _FEW) for part in parts[1:]])
        test, chosen, other = parts
        passes = truth(value := self.value(test, _FEW))
        if passes is None:
            passes = self.choose((True, False))
            self.variables = self.run.under_test(value, tree, passes, self.variables)
        return self.value(chosen if passes else other, widest)

    @cython.cfunc
    def one_of(self, value: Any, widest: cython.int) -> Any:
        if type(value) is Span and value.high - value.low < widest:
            return self.choose(range(value.low, value.high + 1))
        return value

    @cython.cfunc
    def operation(self, sign: bytes, first: Any, second: Any, widest: cython.int) -> Any:
        call: Term | None = term_of(first, CALL) if type(second) is int else None
        if call is not None and call.name == b"getmapusers" and tells_a_missing_map(sign, second):
            return OF_THE_BUILD
        if sign not in (b"+", b"-"):
            widest = max(widest, _FEW)
        left = self.value(first, widest)
        if sign in (b"&&", b"||"):
            settling = sign == b"||"
            if truth(left) is settling or truth(right := self.value(second, widest)) is settling:
                return int(settling)
            if truth(left) is None or truth(right) is None:
                return OF_THE_BUILD if left is OF_THE_BUILD or right is OF_THE_BUILD else None
            return int(not settling)
        is_joined = isinstance(left, str)
        right = self.value(second, _MANY if is_joined else widest)
        if is_joined or sign == b"*":
            left, right = self.one_of(left, _MANY), self.one_of(right, _MANY)
        return operate(sign, left, right)

    @cython.cfunc
    def elements_of(self, name: bytes) -> Any:
        if name in self.variables:
            return self.variables[name]
        if name.startswith(b".@"):
            return () if name in self.body.parsed.assignments else None
        return self.run.follower.shared(self.body, name)

    @cython.cfunc
    def element(self, name: bytes, index_tree: Any, widest: cython.int) -> Any:
        elements = self.elements_of(name)
        index = index_tree if type(index_tree) is int else self.index_into(name, elements, index_tree)
        if elements is None or not isinstance(index, int) or index < 0:
            return None
        value = elements[index] if index < len(elements) else UNSET
        if value is UNSET and is_local(name):
            return "" if name.endswith(b"$") else 0
        if value is UNSET:
            elements = self.run.follower.shared(self.body, name) or ()
            return elements[index] if index < len(elements) and elements[index] is not UNSET else None
        if type(value) is Span and type(value := self.one_of(value, widest)) is int:
            self.store(name, index, [value])
        return value

    @cython.cfunc
    def index_into(self, name: bytes, elements: Any, tree: Any) -> Any:
        """The index that the tree gives. If that is unknown for want of one variable, each row is tried."""
        index = self.one_of(self.value(tree, _MANY), _MANY)
        if isinstance(index, int) or not elements:
            return index
        added, offset, stride = term_of(tree, OPERATION), 0, 1
        if added is not None and added.name in (b"+", b"-") and type(added.parts[1]) is int:
            tree, offset = added.parts[0], added.parts[1] if added.name == b"+" else -added.parts[1]
        if (product := term_of(tree, OPERATION)) is not None and product.name == b"*":
            tree, stride = sorted(product.parts, key=_is_number)
        variable = term_of(tree, VARIABLE)
        if variable is None or variable.parts[0] != 0 or type(stride) is not int or stride < 1:
            return None
        if stride == 1 and name in self.body.of_pairs:
            return None  # nothing tells at which elements its rows begin
        if TriedRow in [type(held[0]) for held in self.variables.values() if held and type(held) is tuple]:
            return None  # two unknown indexes may well depend on each other
        rows = [at for at in range(offset % stride, len(elements), stride) if elements[at] is not UNSET]
        if not rows:
            return None
        index = self.choose(rows)
        self.store(variable.name, 0, [TriedRow((index - offset) // stride)])
        return index

    @cython.cfunc
    def assign(self, target: Any, values: list[Any]) -> Any:
        if (variable := term_of(target, VARIABLE)) is not None:
            is_text = variable.name.endswith(b"$")
            values = [each if isinstance(each, str) is is_text else converted(each, is_text) for each in values]
            self.store(variable.name, self.one_of(self.value(variable.parts[0], _MANY), _MANY), values)
        elif (call := term_of(target, CALL)) is not None and call.name == b"getd":
            self.forget_those_named(call.parts)
        return values[0]

    @cython.cfunc
    def store(self, name: bytes, index: Any, values: list[Any]) -> cython.void:
        elements = self.variables.get(name, ())
        if not isinstance(index, int) or not 0 <= index <= _LONGEST_ARRAY - len(values):
            elements = None
        elif index == 0 and (elements is None or len(elements) <= len(values)):
            elements = tuple(values)
        elif elements is not None:
            elements = (
                *elements[:index],
                *[UNSET] * (index - len(elements)),
                *values,
                *elements[index + len(values) :],
            )
        elif len(values) > 1:
            elements = (*[None] * index, *values)
        self.variables = self.variables.copy()
        self.variables[name] = elements

    @cython.cfunc
    def forget_those_named(self, trees: list[Any]) -> cython.void:
        """Forget each variable that `setd` may write to, as far as the start of its first argument tells."""
        first = trees[0] if trees else None
        while (joined := term_of(first, OPERATION)) is not None:
            first = joined.parts[0]
        opening = first.partition("[")[0].lower().encode(errors="replace") if type(first) is str else b""
        named = [name for name in self.body.bits if name.lower().startswith(opening) and name != ARGUMENTS]
        self.variables = self.variables | dict.fromkeys(named)

    @cython.cfunc
    def call(self, term: Term, widest: cython.int) -> Any:
        name, parts = term.name, term.parts
        if name == b"getarg" and parts:
            return self.argument(parts, widest)
        if name == b"callsub":
            return self.run.call(term, [None, *[self.value(part, 0) for part in parts[1:]]], self)
        if name in (b"getargcount", b"getarraysize"):
            array = ARGUMENTS if not parts else parts[0].name if term_of(parts[0], VARIABLE) is not None else None
            elements = self.elements_of(array) if array else None
            return None if elements is None else len(elements)
        if name in PROBES:
            return OF_THE_BUILD
        values = parts.copy()
        position: cython.int
        for position in range(len(parts)):
            if type(part := parts[position]) is Term or type(part) is bytes:
                values[position] = self.value(part, 0)
                inner = term_of(part, CALL)
                if inner is not None and inner.name == b"getnpcid" and inner.name in self.sought:
                    self.sight(inner, [self.value(each, 0) for each in inner.parts])  # as an argument, it is no probe
        if name in self.sought:
            self.sight(term, values)
            if name not in _DO_MORE:
                return None
        if name == b"setd":
            self.forget_those_named(parts)
        elif name == b"sscanf":
            for target, piece in zip(parts[2:], scanned(values[:2], len(parts)), strict=False):
                self.assign(target, [piece])
        elif name == b"explode" and (pieces := exploded(values[1:])):
            self.assign(parts[0], pieces)
        elif name in FILLERS:
            self.forget(parts[FILLERS[name]])
        elif name == b"checkcell":  # a cell that has been checked is no longer just any in its range
            self.forget([part for part, value in zip(parts, values, strict=True) if type(value) is Span])
        return self.result_of(term, values)

    @cython.cfunc
    def sight(self, term: Term, values: list[Any]) -> cython.void:
        needed = [values[position] for position in self.sought[term.name] if position < len(values)]
        self.variables = self.run.sight(term, tuple(needed), self.variables)

    @cython.cfunc
    def result_of(self, term: Term, values: list[Any]) -> Any:
        name = term.name
        first = values[0] if values else None
        if name == b"rand":
            return random_span(values)
        if name in (b"select", b"prompt"):
            return self.choose(menu_choices(values))
        if name in OF_AN_INSTANCE:
            return OwnMap(first) if isinstance(first, str) else None
        if name == b"instance_npcname":
            return first
        if name == b"strnpcinfo":
            return self.run.npc_info(first) if len(values) == 1 or list(map(type, values[1:])) == [str] else None
        if name == b"checkre":
            return self.value(self.run.follower.word("RENEWAL" if first == 0 else "RENEWAL_EXP"), 0)
        if name in PLAIN_FUNCTIONS:
            return plain_call(name, values)
        return self.run.call(term, values, self)

    @cython.cfunc
    def argument(self, parts: list[Any], widest: cython.int) -> Any:
        if ARGUMENTS not in self.variables:
            raise PathEndsError  # the path has fallen into a routine that nobody called
        given = self.variables[ARGUMENTS]
        index = self.index_into(ARGUMENTS, given, parts[0])
        if given is None or not isinstance(index, int):
            return None
        if 0 <= index < len(given):
            return self.element(ARGUMENTS, int(index), widest)
        if len(parts) == 1:
            raise PathEndsError  # the server stops the script
        return self.value(parts[1], widest)


def _is_number(tree: Any) -> bool:
    return type(tree) is int
