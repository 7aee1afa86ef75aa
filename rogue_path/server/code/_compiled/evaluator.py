"""Part of the engine: working out the tree of one step, once for each way in which its choices may fall."""

from typing import TYPE_CHECKING, Any

import cython

from rogue_path.server.code.values import OF_AN_INSTANCE, OF_THE_BUILD, PROBES, OwnMap, Span, TriedRow

if not cython.compiled:
    from rogue_path.server.code._compiled.body import Body
    from rogue_path.server.code._compiled.choices import Chooser, PathEndsError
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
    from rogue_path.server.code._compiled.terms import ASSIGNMENT, CALL, OPERATION, VARIABLE, Term, is_call_of, term_of
    from rogue_path.server.code._compiled.variables import Held, Variable, Variables, with_unknown, with_value
    from rogue_path.server.code._compiled.words import ScriptWord

    if TYPE_CHECKING:
        from rogue_path.server.code._compiled.paths import PathRun
    else:
        PathRun = Any  # That part builds on this one, and Cython resolves no name in quotes.

UNSET = cython.declare(object, ())
"""An element that the path has not written."""
NEVER_RETURNS = cython.declare(object, object())
"""What stands for the value of a tree that calls a routine which never returns."""
_LONGEST_ARRAY = cython.declare(cython.int, 4096)
_FEW = cython.declare(cython.int, 16)
_MANY = cython.declare(cython.int, 256)
"""How many values of a `Span` are tried one by one: in a test or a product, and in a name or an index."""


@cython.final
@cython.no_gc
@cython.cclass
class Evaluator(Chooser):
    """Tells `run` of each sought command if it `sights`, and asks it to follow the routines that are called."""

    run: PathRun
    body: Body
    sights: cython.bint
    variables: Variables

    def __init__(self, run: PathRun, sights: bool) -> None:
        self.run, self.body, self.sights, self.picks = run, run.body, sights, []

    @cython.cfunc
    def attempt(self, tree: Any, variables: Variables) -> Any:
        """The tree's value under the present `picks`. If there are none afterwards, the tree has no other value."""
        self.variables, self.choices_made = variables, 0
        try:
            return self.value(tree, 0)
        except PathEndsError:
            return NEVER_RETURNS

    @cython.cfunc
    def outcomes(self, tree: Any, variables: Variables, value: Any) -> list[Any]:
        """Each value that the tree may have, with the variables as they then are. `value` is the first `attempt`'s."""
        found = []
        while True:
            if value is not NEVER_RETURNS:
                found.append((value, self.variables))
            if not self.picks_anew():
                return found
            self.run.follower.spend(len(self.picks))
            value = self.attempt(tree, variables)

    @cython.cfunc
    def forget(self, trees: list[Any]) -> None:
        written = [term.variable for tree in trees if (term := term_of(tree, VARIABLE)) is not None]
        self.variables = with_unknown(self.variables, written)

    @cython.cfunc
    def value(self, tree: Any, widest: cython.int) -> Any:
        """A `Span` of up to `widest` values is tried value by value, and a variable that holds it keeps that value."""
        if type(tree) is not Term:
            return self.run.follower.constant(self.body, tree) if type(tree) is ScriptWord else tree
        term: Term = tree
        parts = term.parts
        if term.kind == VARIABLE:
            return self.element(term.variable, parts[0], widest)
        if term.kind == CALL:
            return self.call(term, widest)
        if term.kind == OPERATION:
            return self.operation(term.name, parts[0], parts[1], widest)
        if term.kind == ASSIGNMENT:
            return self.assign(parts[0], [self.value(parts[at], _FEW) for at in range(1, len(parts))])
        test, chosen, other = parts
        passes = truth(value := self.value(test, _FEW))
        if passes is None:
            passes = self.pick(2) == 0
            self.variables = self.run.under_test(value, tree, passes, self.variables)
        return self.value(chosen if passes else other, widest)

    @cython.cfunc
    @cython.inline
    def one_of(self, value: Any, widest: cython.int) -> Any:
        if type(value) is Span and (width := value.high - value.low) < widest:
            return value.low + self.pick(width + 1)
        return value

    @cython.cfunc
    def operation(self, sign: bytes, first: Any, second: Any, widest: cython.int) -> Any:
        if type(second) is int and is_call_of(first, b"getmapusers") and tells_a_missing_map(sign, second):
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
    def elements_of(self, variable: Variable) -> Any:
        held: Held | None = self.variables.find(variable)
        if held is not None:
            return held.elements
        if variable.is_local:
            return () if variable.is_assigned else None
        return self.run.follower.shared(self.body, variable)

    @cython.cfunc
    def element(self, variable: Variable, index_tree: Any, widest: cython.int) -> Any:
        elements: tuple[Any, ...] | None = self.elements_of(variable)
        index = index_tree if type(index_tree) is int else self.index_into(variable, elements, index_tree)
        if elements is None or not isinstance(index, int) or index < 0:
            return None
        value = elements[index] if index < len(elements) else UNSET
        if value is UNSET and variable.is_local:
            return "" if variable.holds_text else 0
        if value is UNSET:
            elements = self.run.follower.shared(self.body, variable) or ()
            return elements[index] if index < len(elements) and elements[index] is not UNSET else None
        if type(value) is Span and type(value := self.one_of(value, widest)) is int:
            self.store(variable, index, (value,))
        return value

    @cython.cfunc
    def index_into(self, array: Variable, elements: Any, tree: Any) -> Any:
        """The index that the tree gives. If that is unknown for want of one variable, each row is tried."""
        index = self.one_of(self.value(tree, _MANY), _MANY)
        if isinstance(index, int) or not elements:
            return index
        added, offset, stride = term_of(tree, OPERATION), 0, 1
        if added is not None and added.name in (b"+", b"-") and type(added.parts[1]) is int:
            tree, offset = added.parts[0], added.parts[1] if added.name == b"+" else -added.parts[1]
        if (product := term_of(tree, OPERATION)) is not None and product.name == b"*":
            tree, stride = sorted(product.parts, key=_is_number)
        unknown = term_of(tree, VARIABLE)
        if unknown is None or unknown.parts[0] != 0 or type(stride) is not int or stride < 1:
            return None
        if stride == 1 and array.has_pairs:
            return None  # nothing tells at which elements its rows begin
        if TriedRow in [type(held.elements[0]) for held in self.variables.held if _has_elements(held)]:
            return None  # two unknown indexes may well depend on each other
        rows = [at for at in range(offset % stride, len(elements), stride) if elements[at] is not UNSET]
        if not rows:
            return None
        index = self.choose(rows)
        self.store(unknown.variable, 0, (TriedRow((index - offset) // stride),))
        return index

    @cython.cfunc
    def assign(self, target: Any, values: list[Any]) -> Any:
        if (element := term_of(target, VARIABLE)) is not None:
            is_text = element.variable.holds_text
            at: cython.Py_ssize_t
            for at in range(len(values)):
                if isinstance(values[at], str) != is_text:
                    values[at] = converted(values[at], is_text)
            self.store(element.variable, self.one_of(self.value(element.parts[0], _MANY), _MANY), tuple(values))
        elif (call := term_of(target, CALL)) is not None and call.name == b"getd":
            self.forget_those_named(call.parts)
        return values[0]

    @cython.cfunc
    def store(self, variable: Variable, index: Any, values: tuple[Any, ...]) -> None:
        elements: tuple[Any, ...] | None = self.variables.get(variable, ())
        if not isinstance(index, int) or not 0 <= index <= _LONGEST_ARRAY - len(values):
            elements = None
        elif index == 0 and (elements is None or len(elements) <= len(values)):
            elements = values
        elif elements is not None:
            elements = elements[:index] + (UNSET,) * (index - len(elements)) + values + elements[index + len(values) :]
        elif len(values) > 1:
            elements = (None,) * index + values
        self.variables = with_value(self.variables, variable, elements)

    @cython.cfunc
    def forget_those_named(self, trees: list[Any]) -> None:
        """Forget each variable that `setd` may write to, as far as the start of its first argument tells."""
        first = trees[0] if trees else None
        while (joined := term_of(first, OPERATION)) is not None:
            first = joined.parts[0]
        opening = first.partition("[")[0].lower().encode(errors="replace") if type(first) is str else b""
        named = [variable for variable in self.body.variables_with_bits() if variable.name.lower().startswith(opening)]
        self.variables = with_unknown(
            self.variables, [each for each in named if each is not self.body.parsed.arguments]
        )

    @cython.cfunc
    def call(self, term: Term, widest: cython.int) -> Any:
        name, word, parts = term.name, term.word, term.parts
        if name == b"getarg" and parts:
            return self.argument(parts, widest)
        if name == b"callsub":
            return self.run.call(term, [None, *[self.value(part, 0) for part in parts[1:]]], self)
        if name in (b"getargcount", b"getarraysize"):
            return self.size_of_array(parts)
        if word.depends_on_runner and name != b"strnpcinfo" and name in PROBES:
            return OF_THE_BUILD
        values = self.values_of(parts)
        if self.seeks(term):
            self.sight(term, values)
        if name == b"instance_npcname":
            return values[0] if values else None
        if word.is_worked_out:
            self.write_to_arguments(term, values)
            return self.result_of(term, values)
        return None if self.seeks(term) else self.run.call(term, values, self)

    @cython.cfunc
    @cython.inline
    def seeks(self, call: Term) -> cython.bint:
        return self.sights and call.word.positions is not None

    @cython.cfunc
    def size_of_array(self, parts: list[Any]) -> Any:
        """The size of the array that is named, or else the number of the routine's arguments."""
        array: Term | None = term_of(parts[0], VARIABLE) if parts else None
        if parts and array is None:
            return None
        elements = self.elements_of(self.body.parsed.arguments if array is None else array.variable)
        return None if elements is None else len(elements)

    @cython.cfunc
    def values_of(self, parts: list[Any]) -> list[Any]:
        """The values of a call's arguments. The list is that of the parts themselves if all are literals."""
        values = parts
        position: cython.int
        for position in range(len(parts)):
            if type(part := parts[position]) is Term or type(part) is ScriptWord:
                values = parts[:] if values is parts else values
                values[position] = self.value(part, 0)
                inner = term_of(part, CALL)
                if inner is not None and inner.name == b"getnpcid" and self.seeks(inner):
                    self.sight(inner, [self.value(each, 0) for each in inner.parts])  # as an argument, it is no probe
        return values

    @cython.cfunc
    def write_to_arguments(self, term: Term, values: list[Any]) -> None:
        name, parts = term.name, term.parts
        if name == b"setd":
            self.forget_those_named(parts)
        elif name == b"sscanf":
            for target, piece in zip(parts[2:], scanned(values[:2], len(parts)), strict=False):
                self.assign(target, [piece])
        elif name == b"explode" and (pieces := exploded(values[1:])):
            self.assign(parts[0], pieces)
        elif term.word.filled is not None:
            self.forget(parts[term.word.filled])
        elif name == b"checkcell":  # a cell that has been checked is no longer just any in its range
            self.forget([part for part, value in zip(parts, values, strict=True) if type(value) is Span])

    @cython.cfunc
    def sight(self, term: Term, values: list[Any]) -> None:
        needed = []
        position: cython.Py_ssize_t
        for position in term.word.positions or ():
            if position < len(values):
                needed.append(values[position])
        self.variables = self.run.sight(term, tuple(needed), self.variables)

    @cython.cfunc
    def result_of(self, term: Term, values: list[Any]) -> Any:
        name = term.name
        first = values[0] if values else None
        if name == b"strnpcinfo":
            is_its_own = len(values) == 1 or (len(values) == 2 and type(values[1]) is str)
            return self.run.npc_info(first) if is_its_own else None
        if name == b"rand":
            return random_span(values)
        if name in (b"select", b"prompt"):
            return self.choose(menu_choices(*values))
        if name in OF_AN_INSTANCE:
            return OwnMap(first) if isinstance(first, str) else None
        if name == b"checkre":
            return self.value(self.run.follower.vocabulary.named("RENEWAL" if first == 0 else "RENEWAL_EXP"), 0)
        if name in PLAIN_FUNCTIONS:
            return plain_call(name, values)
        return self.run.call(term, values, self)

    @cython.cfunc
    def argument(self, parts: list[Any], widest: cython.int) -> Any:
        arguments = self.body.parsed.arguments
        held: Held | None = self.variables.find(arguments)
        if held is None:
            raise PathEndsError  # the path has fallen into a routine that nobody called
        given = held.elements
        index = self.index_into(arguments, given, parts[0])
        if given is None or not isinstance(index, int):
            return None
        if 0 <= index < len(given):
            return self.element(arguments, int(index), widest)
        if len(parts) == 1:
            raise PathEndsError  # the server stops the script
        return self.value(parts[1], widest)


@cython.cfunc
def _has_elements(held: Held) -> cython.bint:
    return type(held.elements) is tuple and len(held.elements) > 0


def _is_number(tree: Any) -> bool:
    return type(tree) is int
