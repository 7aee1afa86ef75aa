"""Part of the engine: parsing a body of code into a list of steps.

Only what can matter is kept: the commands that are sought, the calls, the writes to variables, and the branches.
"""

from typing import Any

import cython

if not cython.compiled:
    from rogue_path.server.code._compiled.lexer import Lexer
    from rogue_path.server.code._compiled.steps import DO, GO, IF, LOOP, RETURN, SWITCH, FlowStep, new_step
    from rogue_path.server.code._compiled.terms import ASSIGNMENT, CALL, VARIABLE, Term, TermParser, is_call_of, term_of
    from rogue_path.server.code._compiled.variables import Variable, variable_in
    from rogue_path.server.code._compiled.words import ACTS, LITERAL, ScriptWord

KEYWORDS = b"""if else switch case default for while do break continue goto menu function public private return
end close close3 set setr setarray""".split()
FILLERS = {
    name: slice(first, end)
    for names, first, end in (
        (b"input cleararray copyarray deletearray explode setd setinstancevar searchitem getitemgroupitems", 0, 1),
        (b"swap getmapxy", 0, 3),
        (b"getfreecell", 1, 3),
        (b"getunitdata getunits", 1, 2),
        (b"query_sql query_logsql", 1, None),
        (b"sscanf getmapunits getpartymember getguildmember", 2, None),
        (b"getareaunits", 6, 7),
    )
    for name in names.split()
}
"""The commands that write to variables that they are given, each with the positions of those arguments."""

_DEEPEST_BLOCK = cython.declare(cython.int, 80)


@cython.final
@cython.no_gc
@cython.cclass
class FlowParser:
    """Parses all of its lexer's text. The names of the code's own functions are given the rank `ACTS`."""

    steps: list[Any]
    labels: dict[Any, Any]
    """By its word, the number of the step at each label and function."""
    events: dict[Any, Any]
    """The step at each label that begins with On, by the label as it is written."""
    functions: set[Any]
    """The words of the code's own functions."""
    called: set[Any]
    """The names of the commands and functions in its steps. A `callfunc` of a known function counts as that."""
    callees: list[Any]
    """The program of each call of one of the server's functions."""
    variables: dict[Any, Any]
    arguments: Variable
    """A routine's arguments are followed as an array, whose name no variable has."""
    assignments: dict[Any, Any]
    """The terms that assign to each variable. None has those that write through an argument of the routine."""
    may_end: cython.bint
    is_too_deep: cython.bint
    lexer: Lexer
    terms: TermParser
    jumps: list[Any]
    """Each `goto` and `menu` with its labels, which may stand further on."""
    breaks: list[Any]
    continues: list[Any]
    switch: FlowStep | None
    default: cython.int
    """The step at the switch's `default`, or -1."""
    last_target: cython.int
    """The last step that a label or a case leads to. No step before it may be taken back."""
    depth: cython.int
    is_under_oninit: cython.bint

    def __init__(self, lexer: Lexer, is_a_function: bool) -> None:
        self.lexer, self.terms = lexer, TermParser(lexer)
        self.steps, self.labels, self.jumps, self.breaks, self.continues = [], {}, [], [], []
        self.events, self.functions, self.called, self.callees, self.assignments = {}, set(), set(), [], {}
        self.variables, self.arguments = self.terms.variables, variable_in(self.terms.variables, b".@")
        self.may_end = self.is_under_oninit = self.is_too_deep = False
        self.switch, self.default, self.last_target, self.depth = None, -1, 0, 0
        while self.terms.token:
            self.statement()
        self.add(RETURN if is_a_function else GO, None)
        step: FlowStep
        for step, labels in self.jumps:
            for label in labels:
                if (target := self.labels.get(label) if type(label) is ScriptWord else label) is not None:
                    step.lead_to(target)

    @cython.cfunc
    def statement(self) -> None:
        word = self.terms.token
        if word in (LITERAL, b";", b"}", b""):
            self.pass_token()
        elif self.depth == _DEEPEST_BLOCK and word in (b"{", b"if", b"switch", b"for", b"while", b"do", b"function"):
            self.is_too_deep = True
            self.terms.advance()
        else:
            self.depth += 1
            self.statement_from(word)
            self.depth -= 1

    @cython.cfunc
    def statement_from(self, word: bytes) -> None:
        terms = self.terms
        if word == b"{":
            self.pass_token()
            while terms.token != b"}" and terms.token != b"":
                self.statement()
            self.pass_token()
        elif word == b"if":
            self.chain_of_ifs()
        elif word == b"switch":
            self.switch_statement()
        elif word in (b"for", b"while", b"do"):
            self.loop(word)
        elif word in (b"case", b"default"):
            self.case(word)
        elif word == b"function":
            self.function()
        elif word in (b"public", b"private", b"else"):
            terms.advance()
        elif word[0] in b".@'$#+-(":
            self.do(terms.expression())
            self.end_statement()
        else:
            line, first = self.lexer.line, terms.advance()
            if terms.token == b":":
                self.mark_label(first)
                self.pass_token()
            else:
                self.command(first, line)
                self.end_statement()

    @cython.cfunc
    def command(self, word: ScriptWord, line: cython.int) -> None:
        terms, name = self.terms, word.text
        if name in (b"end", b"close", b"close3"):
            if terms.token != b";":
                terms.command(word, line)
            self.may_end = True
            self.add(GO, None)
        elif name == b"break":
            self.breaks.append(self.add(GO, None))
        elif name == b"continue":
            self.continues.append(self.add(GO, None))
        elif name == b"return":
            self.add(RETURN, terms.expression())
        elif name == b"goto":
            jump: Term = terms.command(word, line)
            self.jumps.append((self.add(GO, None), [label for label in jump.parts if type(label) is ScriptWord]))
        elif name == b"menu":
            # The label `-`, for the next statement, parses as a minus sign with nothing after it.
            jump = terms.command(word, line)
            labels = [label if type(label) is ScriptWord else len(self.steps) + 1 for label in jump.parts[1::2]]
            self.jumps.append((self.add(GO, None), labels))
            self.last_target = len(self.steps)
        elif terms.token in (b"=", b"[", b"+=", b"-=", b"*=", b"/=", b"|=", b"&=", b"++", b"--"):
            terms.advance()  # the variable is a saved one, so only the calls in its value matter
            self.do(terms.expression())
        else:
            self.do(terms.command(word, line))

    @cython.cfunc
    def chain_of_ifs(self) -> None:
        test: FlowStep
        exits, tests = [], []
        while True:
            test = self.add_and_go_on(IF, self.condition())
            first = len(self.steps)
            tests.append(test)
            self.statement()
            if self.terms.takes(b"else"):
                exits.append(self.add(GO, None))
                test.lead_to(len(self.steps))
                if self.terms.token == b"if":
                    continue
                self.statement()
            elif len(self.steps) == first > self.last_target and test.tree is None and not exits:
                self.steps.pop()
            else:
                test.lead_to(len(self.steps))
            break
        self.lead_to(exits, len(self.steps))
        for test in tests:
            test.end = len(self.steps)

    @cython.cfunc
    def switch_statement(self) -> None:
        outer_switch, outer_default, outer_breaks = self.switch, self.default, self.breaks
        switch = self.add(SWITCH, self.condition())
        switch.cases = []
        self.switch, self.default, self.breaks = switch, -1, []
        self.statement()
        switch.lead_to(len(self.steps) if self.default < 0 else self.default)
        self.lead_to(self.breaks, len(self.steps))
        switch.end = len(self.steps)
        self.switch, self.default, self.breaks = outer_switch, outer_default, outer_breaks

    @cython.cfunc
    def case(self, word: bytes) -> None:
        self.terms.advance()
        self.last_target = len(self.steps)
        value = self.terms.expression()
        if self.switch is not None and word == b"case":
            self.switch.cases.append(value)
            self.switch.lead_to(len(self.steps))
        elif self.switch is not None:
            self.default = len(self.steps)
        if self.terms.token == b":":
            self.pass_token()

    @cython.cfunc
    def loop(self, word: bytes) -> None:
        terms, outer_breaks, outer_continues = self.terms, self.breaks, self.continues
        self.breaks, self.continues = [], []
        again = len(self.steps)
        if word == b"while":
            test = self.add_and_go_on(LOOP, self.condition())
            self.statement()
        elif word == b"do":
            terms.advance()
            body = again
            self.statement()
            again = len(self.steps)
            test = self.add(LOOP, self.condition())
            test.lead_to(body)
        else:
            terms.advance()
            terms.takes(b"(")
            self.statement()
            top = len(self.steps)
            test = self.add(LOOP, 1 if terms.token == b";" else terms.expression())
            terms.takes(b";")
            again = len(self.steps)
            if terms.token != b")":
                self.statement()
            terms.takes(b")")
            self.add(GO, None).lead_to(top)
            test.lead_to(len(self.steps))
            self.statement()
        self.add(GO, None).lead_to(again)
        self.lead_to(self.continues, again)
        self.lead_to([*self.breaks, test], len(self.steps))
        test.end = len(self.steps)
        self.breaks, self.continues = outer_breaks, outer_continues

    @cython.cfunc
    def function(self) -> None:
        self.terms.advance()
        name = self.terms.advance()
        if name.text == LITERAL:
            return
        name.rank = ACTS
        if self.terms.token == b"{":
            leap = self.add(GO, None)
            self.mark_label(name)
            self.functions.add(name)
            self.statement()
            self.add(RETURN, None)
            leap.lead_to(len(self.steps))

    @cython.cfunc
    def condition(self) -> Any:
        """The tree in the brackets after the current keyword."""
        tree = None
        is_unknown = self.lexer.pass_unknown_condition()
        self.terms.advance()
        if not is_unknown and self.terms.takes(b"("):
            tree = self.terms.expression()
            self.terms.takes(b")")
        return tree

    @cython.cfunc
    def do(self, tree: Any) -> None:
        term: Term
        for term in self.terms.notable:
            if term.kind == ASSIGNMENT or (term.kind == CALL and term.word.rank == ACTS):
                self.add_and_go_on(DO, tree)
                return
        del self.terms.notable[:]

    @cython.cfunc
    def add_and_go_on(self, kind: cython.int, tree: Any) -> FlowStep:
        """Add a step whose first target is the step after it."""
        step = self.add(kind, tree)
        step.lead_to(len(self.steps))
        return step

    @cython.cfunc
    def add(self, kind: cython.int, tree: Any) -> FlowStep:
        if self.terms.notable:
            for term in self.terms.notable if tree is not None else ():
                self.note(term)
            del self.terms.notable[:]
        self.steps.append(step := new_step(kind, tree))
        return step

    @cython.cfunc
    def note(self, term: Term) -> None:
        target: Term | None
        if term.kind == VARIABLE:
            term.variable.is_used = True
        elif term.kind == CALL:
            self.called.add(term.callee.text if term.callee.rank else term.name)
            if term.callee.function is not None:
                self.callees.append(term.callee.function)
            for part in term.parts if term.word.filled is not None else ():
                if (target := term_of(part, VARIABLE)) is not None:
                    target.variable.is_changing = True
        elif (target := term_of(term.parts[0], VARIABLE)) is not None:
            self.assignments.setdefault(target.name, []).append(term)
            target.variable.is_assigned = True
            target.variable.is_changing |= not self.is_under_oninit
        elif type(term.parts[0]) is Term and not is_call_of(term.parts[0], b"getd"):
            self.assignments.setdefault(None, []).append(term)

    @cython.cfunc
    def lead_to(self, steps: list[Any], target: cython.int) -> None:
        step: FlowStep
        for step in steps:
            step.lead_to(target)

    @cython.cfunc
    def mark_label(self, label: ScriptWord) -> None:
        self.last_target, folded = len(self.steps), label.text.lower()
        self.is_under_oninit = folded == b"oninit"
        if label not in self.labels:
            self.labels[label] = len(self.steps)
            if folded.startswith(b"on"):
                self.events[self.lexer.spelling(label.text)] = len(self.steps)

    @cython.cfunc
    def end_statement(self) -> None:
        if self.terms.token == b";":
            self.pass_token()

    @cython.cfunc
    def pass_token(self) -> None:
        """Pass over a token after which a statement begins, and over the statements there that cannot matter."""
        while self.lexer.pass_idle_statement():
            pass
        self.terms.advance()
