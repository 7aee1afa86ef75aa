"""Part of the engine: a body of code as a list of steps, each of which names the steps that may follow it.

Only what can matter is kept: the commands that are sought, the calls, the writes to variables, and the branches.
"""

from typing import Any

import cython

if not cython.compiled:
    from rogue_path.formats.athena._compiled.lexer import ACTS, LITERAL, Lexer, word_of
    from rogue_path.formats.athena._compiled.terms import ASSIGNMENT, CALL, VARIABLE, Term, TermParser

GO = cython.declare(cython.int, 0)
DO = cython.declare(cython.int, 1)
IF = cython.declare(cython.int, 2)
LOOP = cython.declare(cython.int, 3)
SWITCH = cython.declare(cython.int, 4)
RETURN = cython.declare(cython.int, 5)
"""GO has no tree, and may take any of its targets; with none it ends the script. IF and LOOP go to their first target
if the tree is true. SWITCH has a target for each of its cases, and a last one for any other value."""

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

_AFTER_A_VARIABLE = frozenset(b"= [ += -= *= /= |= &= ++ --".split())
_DEEPEST_BLOCK = cython.declare(cython.int, 80)


@cython.final
@cython.no_gc
@cython.cclass
class FlowStep:
    kind: cython.int
    tree: Any
    targets: list[Any]
    cases: list[Any]
    end: cython.int
    """For a test, the number of the first step after the whole statement."""


@cython.final
@cython.cclass
class FlowParser:
    """Parses all of its lexer's text. The names of the code's own functions are added to the lexer's `words`."""

    steps: list[Any]
    labels: dict[Any, Any]
    """The number of the step at each label and function."""
    events: list[Any]
    """The labels that begin with On, as they are written."""
    functions: set[Any]
    """The names of the code's own functions."""
    called: set[Any]
    """The names of the commands and functions in its steps. A `callfunc` of a known function counts as that."""
    variables: set[Any]
    assignments: dict[Any, Any]
    """The terms that assign to each variable. None has those that write through an argument of the routine."""
    changing: set[Any]
    """The variables that may be written to anywhere but under `OnInit`."""
    may_end: cython.bint
    is_too_deep: cython.bint
    lexer: Lexer
    terms: TermParser
    breaks: list[Any]
    continues: list[Any]
    switch: FlowStep | None
    last_target: cython.int
    """The last step that a label or a case leads to. No step before it may be taken back."""
    depth: cython.int
    is_under_oninit: cython.bint

    def __init__(self, lexer: Lexer, is_a_function: bool) -> None:
        self.lexer, self.terms = lexer, TermParser(lexer)
        self.steps, self.labels, self.breaks, self.continues = [], {}, [], []
        self.events, self.functions, self.called, self.variables, self.assignments = [], set(), set(), set(), {}
        self.may_end = self.is_under_oninit = self.is_too_deep = False
        self.changing, self.switch, self.last_target, self.depth = set(), None, 0, 0
        while self.terms.token:
            self.statement()
        self.add(RETURN if is_a_function else GO, None, [])
        step: FlowStep
        for step in self.steps:
            if step.kind == GO and step.targets:
                found = [self.labels.get(each) if type(each) is bytes else each for each in step.targets]
                step.targets = [each for each in found if each is not None]

    @cython.cfunc
    def statement(self) -> cython.void:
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
    def statement_from(self, word: bytes) -> cython.void:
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
            line = self.lexer.line
            terms.advance()
            if terms.token == b":":
                self.mark_label(word)
                self.pass_token()
            else:
                self.command(word, line)
                self.end_statement()

    @cython.cfunc
    def command(self, word: bytes, line: cython.int) -> cython.void:
        terms = self.terms
        if word in (b"end", b"close", b"close3"):
            terms.command(word, line)
            self.may_end = True
            self.add(GO, None, [])
        elif word == b"break":
            self.breaks.append(self.add(GO, None, []))
        elif word == b"continue":
            self.continues.append(self.add(GO, None, []))
        elif word == b"return":
            self.add(RETURN, terms.expression(), [])
        elif word == b"goto":
            jump: Term = terms.command(word, line)
            self.add(GO, None, [label for label in jump.parts if type(label) is bytes])
        elif word == b"menu":
            # The label `-`, for the next statement, parses as a minus sign with nothing after it.
            jump = terms.command(word, line)
            self.add(GO, None, [label if type(label) is bytes else len(self.steps) + 1 for label in jump.parts[1::2]])
            self.last_target = len(self.steps)
        elif terms.token in _AFTER_A_VARIABLE:
            terms.advance()  # the variable is a saved one, so only the calls in its value matter
            self.do(terms.expression())
        else:
            self.do(terms.command(word, line))

    @cython.cfunc
    def chain_of_ifs(self) -> cython.void:
        test: FlowStep
        exits, tests = [], []
        while True:
            test = self.add_test(IF)
            first = len(self.steps)
            tests.append(test)
            self.statement()
            if self.terms.takes(b"else"):
                exits.append(self.add(GO, None, []))
                test.targets.append(len(self.steps))
                if self.terms.token == b"if":
                    continue
                self.statement()
            elif len(self.steps) == first > self.last_target and test.tree is None and not exits:
                self.steps.pop()
            else:
                test.targets.append(len(self.steps))
            break
        self.lead_to(exits, len(self.steps))
        for test in tests:
            test.end = len(self.steps)

    @cython.cfunc
    def switch_statement(self) -> cython.void:
        outer_switch, outer_breaks = self.switch, self.breaks
        switch = self.add_test(SWITCH)
        switch.targets, switch.cases = [None], []
        self.switch, self.breaks = switch, []
        self.statement()
        if switch.targets[-1] is None:
            switch.targets[-1] = len(self.steps)
        self.lead_to(self.breaks, len(self.steps))
        switch.end = len(self.steps)
        self.switch, self.breaks = outer_switch, outer_breaks

    @cython.cfunc
    def case(self, word: bytes) -> cython.void:
        self.terms.advance()
        self.last_target = len(self.steps)
        value = self.terms.expression()
        if self.switch is not None and word == b"case":
            self.switch.cases.append(value)
            self.switch.targets.insert(-1, len(self.steps))
        elif self.switch is not None:
            self.switch.targets[-1] = len(self.steps)
        if self.terms.token == b":":
            self.pass_token()

    @cython.cfunc
    def loop(self, word: bytes) -> cython.void:
        terms, outer_breaks, outer_continues = self.terms, self.breaks, self.continues
        self.breaks, self.continues = [], []
        again = len(self.steps)
        if word == b"while":
            test = self.add_test(LOOP)
            self.statement()
        elif word == b"do":
            terms.advance()
            body = again
            self.statement()
            again = len(self.steps)
            test = self.add_test(LOOP)
            test.targets[0] = body
        else:
            terms.advance()
            terms.takes(b"(")
            self.statement()
            top = len(self.steps)
            test = self.add(LOOP, 1 if terms.token == b";" else terms.expression(), [])
            terms.takes(b";")
            again = len(self.steps)
            if terms.token != b")":
                self.statement()
            terms.takes(b")")
            self.add(GO, None, [top])
            test.targets.append(len(self.steps))
            self.statement()
        self.add(GO, None, [again])
        self.lead_to(self.continues, again)
        self.lead_to([*self.breaks, test], len(self.steps))
        test.end = len(self.steps)
        self.breaks, self.continues = outer_breaks, outer_continues

    @cython.cfunc
    def function(self) -> cython.void:
        self.terms.advance()
        name = self.terms.advance()
        if name is LITERAL:
            return
        self.lexer.words[name] = ACTS
        if self.terms.token == b"{":
            leap = self.add(GO, None, [])
            self.mark_label(name)
            self.functions.add(name)
            self.statement()
            self.add(RETURN, None, [])
            self.lead_to([leap], len(self.steps))

    @cython.cfunc
    def add_test(self, kind: cython.int) -> FlowStep:
        """Add the step for the brackets after the current keyword. Its first target is the step after it."""
        tree = None
        is_unknown = self.lexer.pass_unknown_condition()
        self.terms.advance()
        if not is_unknown and self.terms.takes(b"("):
            tree = self.terms.expression()
            self.terms.takes(b")")
        return self.add(kind, tree, [len(self.steps) + 1])

    @cython.cfunc
    def do(self, tree: Any) -> cython.void:
        term: Term
        for term in self.terms.notable:
            if term.kind == ASSIGNMENT or (term.kind == CALL and self.lexer.words.get(term.name) == ACTS):
                self.add(DO, tree, [len(self.steps) + 1])
                return
        del self.terms.notable[:]

    @cython.cfunc
    def add(self, kind: cython.int, tree: Any, targets: list[Any]) -> FlowStep:
        step: FlowStep = FlowStep.__new__(FlowStep)
        step.kind, step.tree, step.targets = kind, tree, targets
        if self.terms.notable and tree is not None:
            for term in self.terms.notable:
                self.note(term)
        del self.terms.notable[:]
        self.steps.append(step)
        return step

    @cython.cfunc
    def note(self, term: Term) -> cython.void:
        first = term.parts[0] if term.parts else None
        if term.kind == VARIABLE:
            self.variables.add(term.name)
        elif term.kind == CALL:
            names_a_function = term.name == b"callfunc" and type(first) is str
            named = word_of(first, self.lexer.ignores_case) if names_a_function else None
            self.called.add(named if named in self.lexer.words else term.name)
            if term.name in FILLERS:
                self.changing.update([part.name for part in term.parts if type(part) is Term])
        elif type(first) is Term and first.name != b"getd":
            target: Term = first
            self.assignments.setdefault(target.name if target.kind == VARIABLE else None, []).append(term)
            if not self.is_under_oninit:
                self.changing.add(target.name)

    @cython.cfunc
    def lead_to(self, steps: list[Any], target: Any) -> cython.void:
        step: FlowStep
        for step in steps:
            step.targets.append(target)

    @cython.cfunc
    def mark_label(self, name: bytes) -> cython.void:
        self.last_target = len(self.steps)
        self.is_under_oninit = name.lower() == b"oninit"
        if name not in self.labels:
            self.labels[name] = len(self.steps)
            if name[:2].lower() == b"on":
                self.events.append(self.lexer.spelling(name))

    @cython.cfunc
    def end_statement(self) -> cython.void:
        if self.terms.token == b";":
            self.pass_token()

    @cython.cfunc
    def pass_token(self) -> cython.void:
        """Pass over a token after which a statement begins, and over the statements there that cannot matter."""
        while self.lexer.pass_idle_statement():
            pass
        self.terms.advance()
