# cython: language_level=3
"""Compiled: the expressions of a script's code, parsed into trees."""

from typing import Any

import cython

Anything: Any = cython.typedef(object)

Tree = Any
"""A literal int or str, the bytes of a constant or a saved variable, a `Term`, or None for what cannot be known."""

VARIABLE, CALL, OPERATION, CONDITIONAL, ASSIGNMENT = range(5)
ARGUMENTS = b".@"
"""The name under which a routine's arguments are followed, as an array. No variable has it."""

_LEVELS = b"? , || , && , | , ^ , & , == != ~= ~! , < <= > >= , << >> , + - , * / % , **"
_BINDING = {sign: level for level, signs in enumerate(_LEVELS.split(b","), 1) for sign in signs.split()}
_TIGHTEST = max(_BINDING.values())
_UPDATES = {sign + b"=": sign for sign in b"+ - * / % & | ^".split()}
_ENDS_A_LIST = frozenset((b";", b")", b"]", b"}", b"{", b":", b""))
_DEEPEST = 60
"""What lies deeper in an expression is taken as unknown, so that no input exhausts the stack."""


@cython.final
@cython.cclass
class Term:
    """A node of an expression.

    A VARIABLE's one part is its index. A CALL has its arguments, an OPERATION two operands, and a CONDITIONAL a test
    and two values. An ASSIGNMENT has its target, and then the values of that element and of those after it.
    """

    kind = cython.declare(int, visibility="readonly")
    name = cython.declare(bytes, visibility="readonly")
    parts = cython.declare(list, visibility="readonly")
    line = cython.declare(int, visibility="readonly")

    def __init__(self, kind: int, name: bytes, parts: list[Tree], line: int = 0) -> None:
        self.kind, self.name, self.parts, self.line = kind, name, parts, line


@cython.final
@cython.cclass
class TermParser:
    """Never fails: what makes no sense is parsed as unknown. `token` is the first that is not yet used."""

    lexer: Any
    next_token: Any
    token = cython.declare(Anything, visibility="readonly")
    notable = cython.declare(list, visibility="readonly")
    """The variables, calls and assignments that have been parsed. The caller empties the list."""
    depth: cython.int

    def __init__(self, lexer: Any) -> None:
        self.lexer, self.next_token, self.notable = lexer, lexer.next_token, []
        self.token, self.depth = None, 0

    @cython.ccall
    def advance(self) -> Any:
        used, self.token = self.token, self.next_token()
        return used

    @cython.ccall
    def takes(self, sign: bytes) -> cython.bint:
        if type(self.token) is bytes and self.token == sign:
            self.advance()
            return True
        return False

    def command(self, name: bytes, line: int) -> Tree:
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
        return self.call(name, arguments, line)

    @cython.ccall
    def expression(self, binding: cython.int = 0) -> Any:
        if self.depth >= _DEEPEST:
            self.advance()
            return None
        self.depth += 1
        tree = self.operations_on(self.operand(), binding)
        self.depth -= 1
        return tree

    @cython.cfunc
    def listed(self) -> list[Any]:
        trees = []
        while type(self.token) is not bytes or self.token not in _ENDS_A_LIST:
            trees.append(self.expression())
            if not self.takes(b","):
                break
        return trees

    @cython.cfunc
    def operations_on(self, tree: Any, binding: cython.int) -> Any:
        depth: cython.int = self.depth
        while type(self.token) is bytes and (level := _BINDING.get(self.token, 0)) > binding:
            sign = self.advance()
            if sign == b"?":
                chosen = self.expression()
                self.takes(b":")
                tree = Term(CONDITIONAL, sign, [tree, chosen, self.expression()])
            else:
                tree = Term(OPERATION, sign, [tree, self.expression(level)])
            depth += 1
            if depth > _DEEPEST:
                tree = None
        return tree

    @cython.cfunc
    def operand(self) -> Any:
        if type(self.token) is not bytes:
            return self.advance()
        if self.token in _ENDS_A_LIST or self.token == b",":
            return None
        line = self.lexer.line
        word: bytes = self.advance()
        if word == b"(":
            inner = self.expression()
            self.takes(b")")
            return inner
        if word in (b"-", b"!", b"~", b"++", b"--"):
            return self.prefixed(word, self.expression(_TIGHTEST))
        if self.takes(b"("):
            arguments = self.listed()
            self.takes(b")")
            return self.written_to(self.call(word, arguments, line))
        index = 0
        if self.takes(b"["):
            index = self.expression()
            self.takes(b"]")
        if word[0] in b".@'" or word.startswith(b"$@"):
            return self.written_to(self.noted(Term(VARIABLE, word, [index])))
        return self.written_to(word if index == 0 else None)

    @cython.cfunc
    def prefixed(self, sign: bytes, tree: Any) -> Any:
        if sign == b"-":
            return -tree if type(tree) is int else Term(OPERATION, sign, [0, tree])
        if sign == b"!":
            return Term(OPERATION, b"==", [tree, 0])
        if sign == b"~":
            return Term(OPERATION, b"^", [tree, -1])
        return self.assignment([tree, Term(OPERATION, sign[:1], [tree, 1])])

    @cython.cfunc
    def written_to(self, target: Any) -> Any:
        """The assignment to `target` that follows it, or else `target` itself."""
        if type(self.token) is not bytes:
            return target
        if self.takes(b"="):
            return self.assignment([target, self.expression()])
        if self.token in _UPDATES:
            sign = _UPDATES[self.advance()]
            return self.assignment([target, Term(OPERATION, sign, [target, self.expression()])])
        if self.token in (b"++", b"--"):
            sign = self.advance()
            return Term(OPERATION, b"-" if sign == b"++" else b"+", [self.prefixed(sign, target), 1])
        return target

    @cython.cfunc
    def call(self, name: bytes, arguments: list[Any], line: Any) -> Any:
        if name in (b"set", b"setr", b"setarray") and len(arguments) > 1:
            return self.assignment(arguments)
        if name == b"getinstancevar" and arguments:
            return arguments[0]
        return self.noted(Term(CALL, name, arguments, line))

    @cython.cfunc
    def assignment(self, parts: list[Any]) -> Any:
        return self.noted(Term(ASSIGNMENT, b"=", parts))

    @cython.cfunc
    def noted(self, term: Term) -> Term:
        self.notable.append(term)
        return term
