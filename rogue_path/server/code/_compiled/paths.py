"""Part of the engine: following every path through a body of code, from one label, with the values that it has on each.

A test whose answer is unknown is followed both ways. Paths that meet with the same values go on as one.
"""

from functools import reduce
from itertools import chain
from typing import TYPE_CHECKING, Any

import cython

from rogue_path.server.code.values import OF_THE_BUILD, OwnMap, OwnSetting, Span

if not cython.compiled:
    from rogue_path.formats.athena._compiled.flow import DO, GO, IF, LOOP, RETURN, SWITCH, FlowStep
    from rogue_path.formats.athena._compiled.terms import ARGUMENTS, OPERATION, VARIABLE, Term, term_of
    from rogue_path.server.code._compiled.body import Body, BodyStep, is_local
    from rogue_path.server.code._compiled.evaluator import Evaluator
    from rogue_path.server.code._compiled.operators import truth

    if TYPE_CHECKING:
        from rogue_path.server.code._compiled.follower import Follower
    else:
        Follower = Any  # That part builds on this one, and Cython resolves no name in quotes.

GUARDS, DONE = b"guards", b"done"
"""Beside its variables a path carries the guards that it has passed and, if order is kept, the commands so far."""
DORMANT = "dormant"
"""The guard of a path that the script's own settings turn off."""
_MOST_STATES, _MOST_IDLE_STATES = 1000, 12
"""How many sets of values may come to one step: in all, and one after another by way of unknown tests with no new
command sighted. Beyond that, the variables in which they differ become unknown."""
_MOST_EXITS = 8
"""The same limit, for the sets of shared values with which a routine returns."""
_MAP_OF_THE_NPC = 4
_NONE: frozenset[Any] = frozenset()


@cython.final
@cython.cclass
class StepVisits:
    """The sets of values with which paths have come to one step."""

    states: dict[Any, Any]
    """The sets, in lists by their `fingerprint`."""
    count: cython.int
    agreed: Any
    """None, or once there have been too many sets, the values on which they all agree."""
    idle: cython.int
    sightings: cython.int
    forks: cython.int

    def __init__(self) -> None:
        self.states, self.agreed = {}, None
        self.count = self.idle = self.sightings = self.forks = 0

    @cython.cfunc
    def admit(self, variables: dict[Any, Any], sightings: cython.int, forks: cython.int) -> Any:
        """The variables to go on with, or None if a path has done so already. The counts are the run's so far."""
        alike: list[Any] = self.states.setdefault(fingerprint(variables), [])
        if variables in alike:
            return None
        self.idle = self.idle + (forks != self.forks) if sightings == self.sightings else 0
        self.sightings, self.forks = sightings, forks
        if self.agreed is not None or self.idle > _MOST_IDLE_STATES or self.count >= _MOST_STATES:
            for other in chain.from_iterable(self.states.values()) if self.agreed is None else [self.agreed]:
                variables = agreement(variables, other)
            self.agreed = variables
            if variables in (alike := self.states.setdefault(fingerprint(variables), [])):
                return None
        alike.append(variables)
        self.count += 1
        return variables


@cython.final
@cython.cclass
class PathRun:
    """One run of a label or a routine. `follower` has what all runs share."""

    sightings = cython.declare(dict, visibility="readonly")
    """Its keys are the sought commands: the term, its body, its values, its guards, and the calls that led to it."""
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
    seen: dict[Any, Any]
    seen_bare: set[Any]
    """The steps to which a path has come with no variables."""
    forks: cython.int

    def __init__(self, follower: Follower, body: Body, npc: Any) -> None:
        self.follower, self.body, self.npc = follower, body, npc
        self.sightings, self.exits, self.endings, self.asks_for_npc = {}, {}, {}, False

    @cython.cfunc
    def follow(self, first: cython.int, given: dict[Any, Any]) -> cython.void:
        evaluator = Evaluator(self, self.follower.positions)
        self.seen, self.seen_bare, self.forks, self.body.was_entered = {}, set(), 0, True
        waiting = [(first, given, False)]
        left: cython.int = 1
        may_repeat: cython.bint
        while waiting:
            self.forks += len(waiting) > left
            number, variables, may_repeat = waiting.pop()
            left = len(waiting) + 1
            step: BodyStep = self.body.steps[number]
            if not step.live:
                self.end(variables)
                continue
            may_repeat = may_repeat or step.is_loop or (self.forks > 0 and step.is_join)
            if may_repeat and (variables := self.if_new(step, variables)) is None:
                continue
            self.follower.spend(1)
            parsed = step.parsed
            if step.tree is None and parsed.kind != RETURN and parsed.targets:
                for target in reversed(parsed.targets):
                    waiting.append((target, variables, False))
                continue
            step.was_reached |= step.tree is not None
            outcomes = evaluator.outcomes(step.tree, variables)
            for value, variables in reversed(outcomes):
                if parsed.kind == DO:
                    waiting.append((parsed.targets[0], variables, len(outcomes) > 1))
                elif parsed.kind == RETURN:
                    self.exits[value, frozenset(shared_part(variables).items())] = None
                    self.end(variables if ARGUMENTS not in given else None)
                else:
                    self.branch(parsed, value, variables, waiting, len(outcomes) > 1)
        if len(self.exits) > _MOST_EXITS and len(states := {shared for _, shared in self.exits}) > _MOST_EXITS:
            agreed = frozenset(reduce(agreement, map(dict, states)).items())
            self.exits = {(value, agreed): None for value, _ in self.exits}
        self.seen.clear()

    @cython.cfunc
    def perform(self, tree: Any) -> list[Any]:
        """Work out one tree by itself, knowing no local variable. Gives the variables as it may leave them."""
        unknown = {name: None for name in self.body.bits if is_local(name)}
        outcomes = Evaluator(self, self.follower.positions).outcomes(tree, unknown)
        return [variables for _, variables in outcomes]

    @cython.cfunc
    def branch(
        self, step: FlowStep, value: Any, variables: dict[Any, Any], waiting: list[Any], may_repeat: Any
    ) -> cython.void:
        targets = step.targets
        if step.kind == SWITCH:
            targets = self.cases_taken(step, value)
        elif step.kind != GO and (passes := truth(value)) is not None:
            if type(value) is OwnSetting and step.kind == IF and not self.follower.keeps_order:
                dormant = variables | {GUARDS: frozenset([DORMANT])}
                waiting.append((targets[1 if passes else 0], dormant, True))
            targets = [targets[0 if passes else 1]]
        elif step.kind == LOOP and not self.is_bounded(step.tree, variables):
            # How often the loop goes round is unknown, and so are its counters.
            variables = variables | dict.fromkeys(counters_in(step.tree, variables))
        if not targets:
            self.end(variables)
        for target in reversed(targets):
            waiting.append((target, self.under_test(value, step, target, variables), may_repeat))

    @cython.cfunc
    def is_bounded(self, test: Any, variables: dict[Any, Any]) -> cython.bint:
        """Whether a loop's test joins with && a comparison that is settled, as `.@i < 6 && .@i < Zeny` does."""
        if (both := term_of(test, OPERATION)) is None or both.name != b"&&":
            return False
        evaluator = Evaluator(self, {})
        for part in both.parts:
            counts = type(part) is Term and part.name in (b"<", b"<=") and counters_in(part, variables)
            if counts and None not in [truth(value) for value, _ in evaluator.outcomes(part, variables)]:
                return True
        return False

    @cython.cfunc
    def cases_taken(self, step: FlowStep, value: Any) -> Any:
        cases = [self.follower.constant(self.body, case) if type(case) is bytes else case for case in step.cases]
        if type(value) is Span:
            taken = [at for at, case in enumerate(cases) if type(case) is not int or value.low <= case <= value.high]
            is_covered = None not in cases and len(taken) > value.high - value.low
        elif truth(value) is None:
            return step.targets
        elif value in cases:
            return [step.targets[cases.index(value)]]
        else:
            taken, is_covered = [at for at, case in enumerate(cases) if type(case) is not int], False
        return [step.targets[at] for at in (taken if is_covered else [*taken, -1])]

    @cython.cfunc
    def if_new(self, step: BodyStep, variables: dict[Any, Any]) -> Any:
        """The variables that still matter at a step, or None if a path has been there with them."""
        if variables:
            live, bits, given = step.live, self.body.bits, variables
            for name in given:
                if not bits.get(name, live) & live:
                    variables = given.copy() if variables is given else variables
                    del variables[name]
        elif step in self.seen_bare:
            return None
        else:
            self.seen_bare.add(step)
            return variables
        if step not in self.seen:
            self.seen[step] = StepVisits()
        join: StepVisits = self.seen[step]
        return join.admit(variables, len(self.sightings), self.forks)

    @cython.cfunc
    def end(self, variables: Any) -> cython.void:
        if self.follower.keeps_order and variables is not None:
            self.endings[variables.get(DONE, ())] = None

    @cython.cfunc
    def under_test(self, value: Any, test: Any, arm: Any, variables: Any) -> Any:
        """The variables in one arm of a test whose answer is unknown."""
        if value is not OF_THE_BUILD or (guards := variables.get(GUARDS, _NONE)) is None:
            return variables
        return variables | {GUARDS: guards | {(test, arm)}}

    @cython.cfunc
    def sight(self, term: Term, values: Any, variables: dict[Any, Any]) -> Any:
        sighting = term, self.body, values, variables.get(GUARDS, _NONE), ()
        self.sightings[sighting] = None
        if self.follower.keeps_order and (done := variables.get(DONE, ())) is not None:
            return variables | {DONE: (*done, sighting)}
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
        run = self.follower.called(body, first, shared_part(variables) | {ARGUMENTS: arguments}, self.npc)
        self.asks_for_npc = self.asks_for_npc or run.asks_for_npc
        self.body.tests_the_mode = self.body.tests_the_mode or body.tests_the_mode
        self.endings.update(run.endings)
        self.follower.spend(len(run.sightings) // 4)
        for sighted, inside, found, guard, calls in run.sightings:
            self.sightings[sighted, inside, found, guard, (*calls, (term, self.body))] = None
        value, shared = evaluator.choose(list(run.exits))
        evaluator.variables = {name: each for name, each in variables.items() if is_local(name)} | dict(shared)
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
        seen, _, hidden = self.npc.shown_name.partition("#")
        return (self.npc.shown_name, seen, hidden, self.npc.name)[part]


@cython.cfunc
def fingerprint(variables: dict[Any, Any]) -> cython.Py_hash_t:
    """A hash of the variables in any order, which makes no objects as that of a frozenset would."""
    total: cython.size_t = 0
    for name, value in variables.items():
        of_value: cython.size_t = hash(value)
        total += (hash(name) ^ of_value) * (of_value | 1)
    return total >> 1


@cython.ccall
def agreement(one: dict[Any, Any], other: dict[Any, Any]) -> dict[Any, Any]:
    return {name: one.get(name) if one.get(name) == other.get(name) else None for name in one.keys() | other.keys()}


@cython.cfunc
def shared_part(variables: dict[Any, Any]) -> dict[Any, Any]:
    return {name: value for name, value in variables.items() if not is_local(name)}


@cython.cfunc
def counters_in(tree: Any, variables: dict[Any, Any]) -> list[Any]:
    """The variables in a loop's test that are no arrays."""
    if type(tree) is not Term:
        return []
    term: Term = tree
    own = [term.name] if term.kind == VARIABLE and len(variables.get(term.name) or ()) == 1 else []
    return own + [name for part in term.parts for name in counters_in(part, variables)]
