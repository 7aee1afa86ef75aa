"""Part of the engine: the expressions of a script's code, parsed into trees.

A tree is a literal int or str, the `ScriptWord` of a constant or saved variable, a `Term`, or None if it is unknown.
"""

from typing import Any

import cython

if not cython.compiled:
    from rogue_path.server.code._compiled.lexer import Lexer
    from rogue_path.server.code._compiled.variables import Variable, variable_in
    from rogue_path.server.code._compiled.words import LITERAL, TIGHTEST, ScriptWord

VARIABLE = cython.declare(cython.int, 0)
CALL = cython.declare(cython.int, 1)
OPERATION = cython.declare(cython.int, 2)
CONDITIONAL = cython.declare(cython.int, 3)
ASSIGNMENT = cython.declare(cython.int, 4)

_FIRST_ELEMENT = cython.declare(list, [0])
"""The parts of every variable that has no index."""
_DEEPEST_TERM = cython.declare(cython.int, 60)
"""What lies deeper in an expression is taken as unknown, so that no input exhausts the stack."""


@cython.final
@cython.no_gc
@cython.freelist(4096)
@cython.cclass
class Term:
    """A node of an expression.

    A VARIABLE's one part is its index. A CALL has its arguments, an OPERATION two operands, and a CONDITIONAL a test
    and two values. An ASSIGNMENT has its target, and then the values of that element and of those after it.
    """

    kind: cython.int
    name: bytes
    parts: list[Any]
    variable: Variable
    word: ScriptWord
    callee: ScriptWord
    """A VARIABLE has the first of these three. A CALL has its word, and that of the function if it is a `callfunc`."""
    line: cython.int
    height: cython.int
    """How many terms lie on the longest way down from this one, itself included."""


@cython.cfunc
def new_term(kind: cython.int, name: bytes, parts: list[Any]) -> Term:
    term: Term = Term.__new__(Term)
    term.kind, term.name, term.parts, term.height = kind, name, parts, 1
    for part in parts:
        if type(part) is Term:
            below: Term = part
            term.height = max(term.height, below.height + 1)
    return term


@cython.cfunc
def term_of(tree: Any, kind: cython.int) -> Term | None:
    """The tree, if it is a term of this kind."""
    term: Term | None = tree if type(tree) is Term else None
    return term if term is not None and term.kind == kind else None


@cython.cfunc
def is_call_of(tree: Any, name: bytes) -> cython.bint:
    return (call := term_of(tree, CALL)) is not None and call.name == name


@cython.final
@cython.no_gc
@cython.cclass
class TermParser:
    """Never fails: what makes no sense is parsed as unknown. `word` is the first not yet used, and `token` its text."""

    lexer: Lexer
    word: ScriptWord
    token: bytes
    variables: dict[Any, Any]
    """The variables by their names."""
    notable: list[Any]
    """The variables, calls and assignments that have been parsed. The caller empties the list."""
    depth: cython.int

    def __init__(self, lexer: Lexer) -> None:
        self.lexer, self.variables, self.notable, self.depth = lexer, {}, [], 0
        self.word = lexer.next_token()
        self.token = self.word.text

    @cython.cfunc
    def advance(self) -> ScriptWord:
        used, self.word = self.word, self.lexer.next_token()
        self.token = self.word.text
        return used

    @cython.cfunc
    def takes(self, sign: bytes) -> cython.bint:
        if self.token != sign:
            return False
        self.advance()
        return True

    @cython.cfunc
    def is_at_end_of_list(self) -> cython.bint:
        return self.token in (b";", b")", b"]", b"}", b"{", b":", b"")

    @cython.cfunc
    def command(self, word: ScriptWord, line: cython.int) -> Any:
        """The statement that began with this word. Its arguments may stand in brackets or not."""
        if self.takes(b"("):
            arguments = self.listed()
            self.takes(b")")
            if len(arguments) == 1:  # the brackets may have been the first argument's own
                arguments[0] = self.operations_on(arguments[0], 0)
                if self.takes(b","):
                    arguments += self.listed()
        else:
            arguments = self.listed()
        return self.call(word, arguments, line)

    @cython.cfunc
    def expression(self, binding: cython.int = 0) -> Any:
        if self.depth >= _DEEPEST_TERM:
            self.advance()
            return None
        self.depth += 1
        tree = self.operations_on(self.operand(), binding)
        self.depth -= 1
        return tree

    @cython.cfunc
    def listed(self) -> list[Any]:
        trees = []
        while not self.is_at_end_of_list():
            trees.append(self.expression())
            if not self.takes(b","):
                break
        return trees

    @cython.cfunc
    def operations_on(self, tree: Any, binding: cython.int) -> Any:
        while (level := self.word.binding) > binding:
            sign = self.advance().text
            if sign == b"?":
                chosen = self.expression()
                self.takes(b":")
                term = new_term(CONDITIONAL, sign, [tree, chosen, self.expression()])
            else:
                term = new_term(OPERATION, sign, [tree, self.expression(level)])
            tree = term if term.height <= _DEEPEST_TERM else None
        return tree

    @cython.cfunc
    def operand(self) -> Any:
        if self.is_at_end_of_list() or self.token == b",":
            return None
        line, literal = self.lexer.line, self.lexer.literal
        word = self.advance()
        text = word.text
        if text == LITERAL:
            return literal
        if text == b"(":
            inner = self.expression()
            self.takes(b")")
            return inner
        if text in (b"-", b"!", b"~", b"++", b"--"):
            return self.prefixed(text, self.expression(TIGHTEST))
        if self.takes(b"("):
            arguments = self.listed()
            self.takes(b")")
            return self.written_to(self.call(word, arguments, line))
        index = _FIRST_ELEMENT
        if self.takes(b"["):
            index = [self.expression()]
            self.takes(b"]")
        if text[0] in b".@'" or text.startswith(b"$@"):
            term = new_term(VARIABLE, text, index)
            term.variable = variable_in(self.variables, text)
            return self.written_to(self.noted(term))
        return self.written_to(word if index[0] == 0 else None)

    @cython.cfunc
    def prefixed(self, sign: bytes, tree: Any) -> Any:
        if sign == b"-":
            return -tree if type(tree) is int else new_term(OPERATION, sign, [0, tree])
        if sign == b"!":
            return new_term(OPERATION, b"==", [tree, 0])
        if sign == b"~":
            return new_term(OPERATION, b"^", [tree, -1])
        return self.assignment([tree, new_term(OPERATION, sign[:1], [tree, 1])])

    @cython.cfunc
    def written_to(self, target: Any) -> Any:
        """The assignment to `target` that follows it, or else `target` itself."""
        if self.takes(b"="):
            return self.assignment([target, self.expression()])
        if (sign := self.word.update) is not None:
            self.advance()
            return self.assignment([target, new_term(OPERATION, sign, [target, self.expression()])])
        if self.token in (b"++", b"--"):
            sign = self.advance().text
            return new_term(OPERATION, b"-" if sign == b"++" else b"+", [self.prefixed(sign, target), 1])
        return target

    @cython.cfunc
    def call(self, word: ScriptWord, arguments: list[Any], line: cython.int) -> Any:
        name = word.text
        if name in (b"set", b"setr", b"setarray") and len(arguments) > 1:
            return self.assignment(arguments)
        if name == b"getinstancevar" and arguments:
            return arguments[0]
        term = new_term(CALL, name, arguments)
        names_a_function = name == b"callfunc" and len(arguments) > 0 and type(arguments[0]) is str
        term.word, term.line = word, line
        term.callee = self.lexer.vocabulary.named(arguments[0]) if names_a_function else word
        return self.noted(term)

    @cython.cfunc
    def assignment(self, parts: list[Any]) -> Any:
        return self.noted(new_term(ASSIGNMENT, b"=", parts))

    @cython.cfunc
    def noted(self, term: Term) -> Term:
        self.notable.append(term)
        return term
