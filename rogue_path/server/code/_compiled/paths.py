"""Part of the engine: following every path through a body of code, from one label, with the values that it has on each.

A test whose answer is unknown is followed both ways. Paths that meet with the same values go on as one.
"""

from typing import TYPE_CHECKING, Any

import cython

from rogue_path.server.code.values import OF_THE_BUILD, OwnMap, OwnSetting, Span

if not cython.compiled:
    from rogue_path.server.code._compiled.body import Body
    from rogue_path.server.code._compiled.evaluator import NEVER_RETURNS, Evaluator
    from rogue_path.server.code._compiled.operators import truth
    from rogue_path.server.code._compiled.sightings import UNGUARDED, CommandSighting, new_sighting
    from rogue_path.server.code._compiled.steps import DO, IF, LOOP, RETURN, SWITCH, FlowStep
    from rogue_path.server.code._compiled.terms import OPERATION, VARIABLE, Term, term_of
    from rogue_path.server.code._compiled.variables import (
        DONE,
        GUARDS,
        NO_VARIABLES,
        Variables,
        agreement,
        only_live,
        variables_of,
        with_unknown,
        with_value,
    )
    from rogue_path.server.code._compiled.visits import PathStack, StepVisits
    from rogue_path.server.code._compiled.words import ScriptWord

    if TYPE_CHECKING:
        from rogue_path.server.code._compiled.follower import Follower
    else:
        Follower = Any  # That part builds on this one, and Cython resolves no name in quotes.

DORMANT = "dormant"
"""The guard of a path that the script's own settings turn off."""
_MOST_EXITS = 8
"""A routine may return with this many sets of shared values. Past that, the variables that differ become unknown."""
_SEEN_NAME, _HIDDEN_NAME, _UNIQUE_NAME, _MAP_OF_THE_NPC = 1, 2, 3, 4


@cython.final
@cython.cclass
class PathRun:
    """One run of a label or a routine. `follower` has what all runs share."""

    sightings = cython.declare(dict, visibility="readonly")
    """The run's sightings are the keys of this dict, in the order in which they were made."""
    exits: dict[Any, Any]
    """Its keys are the ways to return: the value, and the variables that the caller shares."""
    endings = cython.declare(dict, visibility="readonly")
    """If order is kept, its keys are the sequences of commands with which the script may end."""
    is_whole = cython.declare(cython.bint, visibility="readonly")
    """Whether the work that was allowed has sufficed."""
    asks_for_npc: cython.bint
    follower: Follower
    body: Body
    npc: Any
    waiting: PathStack
    seen: dict[Any, StepVisits]
    forks: cython.int
    was_called: cython.bint

    def __init__(self, follower: Follower, body: Body, npc: Any) -> None:
        self.follower, self.body, self.npc = follower, body, npc
        self.sightings, self.exits, self.endings, self.asks_for_npc = {}, {}, {}, False

    @cython.cfunc
    def follow(self, first: cython.int, given: Variables) -> None:
        evaluator, waiting = Evaluator(self, True), PathStack()
        self.waiting, self.seen, self.forks, self.body.was_entered = waiting, {}, 0, True
        self.was_called = given.find(self.body.parsed.arguments) is not None
        waiting.push(first, given, False)
        size_before: cython.int = 1
        while waiting.size:
            self.forks += waiting.size > size_before
            size_before = waiting.size
            path = waiting.pop()
            step: FlowStep = self.body.steps[path.step]
            if not step.live:
                self.end(path.variables)
                continue
            may_repeat: cython.bint = path.may_repeat or step.is_loop or (self.forks > 0 and step.is_join)
            variables = self.if_new(step, path.variables) if may_repeat else path.variables
            if variables is not None:
                self.take(step, variables, evaluator)
        self.seen.clear()
        if len(self.exits) > _MOST_EXITS:
            self.merge_exits()

    @cython.cfunc
    def take(self, step: FlowStep, variables: Variables, evaluator: Evaluator) -> None:
        self.follower.spend(1)
        if not step.matters and step.kind != RETURN:
            self.take_any_target(step, None, variables, False)
            return
        step.was_reached = True
        value = evaluator.attempt(step.tree, variables)
        if evaluator.picks:
            outcomes = evaluator.outcomes(step.tree, variables, value)
            for value, after in reversed(outcomes):
                self.go_on(step, value, after, len(outcomes) > 1)
        elif value is not NEVER_RETURNS:
            self.go_on(step, value, evaluator.variables, False)

    @cython.cfunc
    def go_on(self, step: FlowStep, value: Any, variables: Variables, may_repeat: cython.bint) -> None:
        if step.kind == DO:
            self.waiting.push(step.first_target, variables, may_repeat)
        elif step.kind == RETURN:
            self.exits[value, variables_of(variables.shared_with(self.body.parsed.variables))] = None
            if not self.was_called:
                self.end(variables)
        elif step.kind == SWITCH and (type(value) is Span or truth(value) is not None):
            for case in reversed(self.cases_taken(step, value)):
                self.waiting.push(step.target(case), variables, may_repeat)
        elif (passes := truth(value)) is not None:
            if type(value) is OwnSetting and step.kind == IF and not self.follower.keeps_order:
                dormant = with_value(variables, GUARDS, frozenset([DORMANT]))
                self.waiting.push(step.target(1 if passes else 0), dormant, True)
            self.waiting.push(step.target(0 if passes else 1), variables, may_repeat)
        else:
            if step.kind == LOOP and not self.is_bounded(step.tree, variables):
                # How often the loop goes round is unknown, and so are its counters.
                variables = with_unknown(variables, counters_in(step.tree, variables))
            self.take_any_target(step, value, variables, may_repeat)

    @cython.cfunc
    def take_any_target(self, step: FlowStep, value: Any, variables: Variables, may_repeat: cython.bint) -> None:
        if not step.targets:
            self.end(variables)
        at: cython.int
        for at in range(step.targets - 1, -1, -1):
            target: cython.int = step.target(at)
            in_arm = variables if value is None else self.under_test(value, step, target, variables)
            self.waiting.push(target, in_arm, may_repeat)

    @cython.cfunc
    def merge_exits(self) -> None:
        states = list(dict.fromkeys([shared for _, shared in self.exits]))
        if len(states) > _MOST_EXITS:
            agreed: Variables = states[0]
            for other in states:
                agreed = agreement(agreed, other)
            self.exits = {(value, agreed): None for value, _ in self.exits}

    @cython.cfunc
    def perform(self, tree: Any) -> list[Variables]:
        """Work out one tree by itself, knowing no local variable. Gives the variables as it may leave them."""
        unknown = with_unknown(
            NO_VARIABLES, [variable for variable in self.body.variables_with_bits() if variable.is_local]
        )
        evaluator = Evaluator(self, True)
        return [variables for _, variables in evaluator.outcomes(tree, unknown, evaluator.attempt(tree, unknown))]

    @cython.cfunc
    def is_bounded(self, test: Any, variables: Variables) -> cython.bint:
        """Whether a loop's test joins with && a comparison that is settled, as `.@i < 6 && .@i < Zeny` does."""
        if (both := term_of(test, OPERATION)) is None or both.name != b"&&":
            return False
        evaluator = Evaluator(self, False)
        for part in both.parts:
            comparison = term_of(part, OPERATION)
            if comparison is not None and comparison.name in (b"<", b"<=") and counters_in(part, variables):
                outcomes = evaluator.outcomes(part, variables, evaluator.attempt(part, variables))
                if None not in [truth(value) for value, _ in outcomes]:
                    return True
        return False

    @cython.cfunc
    def cases_taken(self, step: FlowStep, value: Any) -> list[Any]:
        """The numbers of the targets that a switch may take for a known value or a `Span`."""
        cases = [self.follower.constant(self.body, case) if type(case) is ScriptWord else case for case in step.cases]
        if type(value) is Span:
            taken = [at for at, case in enumerate(cases) if type(case) is not int or value.low <= case <= value.high]
            is_covered = None not in cases and len(taken) > value.high - value.low
            return taken if is_covered else [*taken, len(cases)]
        for at, case in enumerate(cases):
            if case == value:
                return [at]
        return [*[at for at, case in enumerate(cases) if type(case) is not int], len(cases)]

    @cython.cfunc
    def if_new(self, step: FlowStep, variables: Variables) -> Variables | None:
        """The variables that still matter at a step, or None if a path has been there with them."""
        visits: StepVisits | None = self.seen.get(step)
        if visits is None:
            visits = self.seen[step] = StepVisits()
        if not variables.held:
            is_new, visits.has_come_bare = not visits.has_come_bare, True
            return variables if is_new else None
        if step.live_bytes is None:
            step.live_bytes = step.live.to_bytes(len(self.body.parsed.variables) // 8 + 2, "little", signed=True)
        return visits.admit(only_live(variables, step.live_bytes), len(self.sightings), self.forks)

    @cython.cfunc
    def end(self, variables: Variables) -> None:
        if self.follower.keeps_order:
            self.endings[variables.get(DONE, ())] = None

    @cython.cfunc
    def under_test(self, value: Any, test: Any, arm: Any, variables: Variables) -> Variables:
        """The variables in one arm of a test whose answer is unknown."""
        if value is not OF_THE_BUILD or (guards := variables.get(GUARDS, UNGUARDED)) is None:
            return variables
        return with_value(variables, GUARDS, guards | {(test, arm)})

    @cython.cfunc
    def sight(self, term: Term, values: Any, variables: Variables) -> Variables:
        sighting = new_sighting(term, self.body, values, variables.get(GUARDS, UNGUARDED), ())
        self.sightings[sighting] = None
        if self.follower.keeps_order and (done := variables.get(DONE, ())) is not None:
            return with_value(variables, DONE, (*done, sighting))
        return variables

    @cython.cfunc
    def call(self, term: Term, values: list[Any], evaluator: Evaluator) -> Any:
        """Follow a call of a routine, if that is what the term is, and choose one of the ways in which it returns."""
        routine = self.follower.routine(self.body, term, values)
        if routine is None:
            return None
        body: Body
        body, first, arguments = routine
        variables = evaluator.variables
        run = self.follower.called(body, first, variables.shared_with(body.parsed.variables), arguments, self.npc)
        self.asks_for_npc = self.asks_for_npc or run.asks_for_npc
        self.body.tests_the_mode = self.body.tests_the_mode or body.tests_the_mode
        if run.endings:
            self.endings.update(run.endings)
        self.follower.spend(len(run.sightings) // 4)
        inner: CommandSighting
        for inner in run.sightings:
            calls = (*inner.calls, (term, self.body))
            self.sightings[new_sighting(inner.term, inner.body, inner.values, inner.guards, calls)] = None
        shared: Variables
        value, shared = evaluator.choose(list(run.exits))
        evaluator.variables = variables_of(variables.local() + shared.shared_with(self.body.parsed.variables))
        if None in body.parsed.assignments:
            evaluator.forget(term.parts)
        return value

    @cython.cfunc
    def npc_info(self, part: Any) -> Any:
        """What the script command `strnpcinfo` gives."""
        self.asks_for_npc = True
        if not self.npc or not isinstance(part, int) or not 0 <= part <= _MAP_OF_THE_NPC:
            return None
        if part == _MAP_OF_THE_NPC:
            return OwnMap(self.npc.map)
        shown: str = self.npc.shown_name
        mark: cython.Py_ssize_t = shown.find("#")
        if part == _SEEN_NAME:
            return shown if mark < 0 else shown[:mark]
        if part == _HIDDEN_NAME:
            return "" if mark < 0 else shown[mark + 1 :]
        return self.npc.name if part == _UNIQUE_NAME else shown


@cython.cfunc
def counters_in(tree: Any, variables: Variables) -> list[Any]:
    """The variables in a loop's test that are no arrays."""
    if type(tree) is not Term:
        return []
    term: Term = tree
    own = [term.variable] if term.kind == VARIABLE and len(variables.get(term.variable, None) or ()) == 1 else []
    return own + [variable for part in term.parts for variable in counters_in(part, variables)]
