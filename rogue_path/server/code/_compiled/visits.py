"""Part of the engine: the paths that are still to be followed, and the values with which paths have met at a step."""

from typing import Any

import cython

if not cython.compiled:
    from rogue_path.server.code._compiled.variables import Variables, agreement

_MOST_STATES = cython.declare(cython.int, 1000)
_MOST_IDLE_STATES = cython.declare(cython.int, 12)
"""How many sets of values may come to one step: in all, and one after another by way of unknown tests with no new
command sighted. Beyond that, the variables in which they differ become unknown."""


@cython.final
@cython.no_gc
@cython.freelist(16)
@cython.cclass
class WaitingPath:
    step: cython.int
    variables: Variables
    may_repeat: cython.bint
    """Whether another path may well come to the step with the same values."""


@cython.final
@cython.no_gc
@cython.cclass
class PathStack:
    """A stack that uses its entries again, since a run pushes one for every step."""

    paths: list[WaitingPath]
    size: cython.int

    def __init__(self) -> None:
        self.paths, self.size = [], 0

    @cython.cfunc
    def push(self, step: cython.int, variables: Variables, may_repeat: cython.bint) -> None:
        if self.size == len(self.paths):
            self.paths.append(WaitingPath.__new__(WaitingPath))
        path: WaitingPath = self.paths[self.size]
        path.step, path.variables, path.may_repeat = step, variables, may_repeat
        self.size += 1

    @cython.cfunc
    def pop(self) -> WaitingPath:
        """The newest path, which lasts until the next push."""
        self.size -= 1
        return self.paths[self.size]


@cython.final
@cython.no_gc
@cython.cclass
class StepVisits:
    """The sets of values with which paths have come to one step."""

    states: set[Any]
    agreed: Variables | None
    """None, or once there have been too many sets, the values on which they all agree."""
    has_come_bare: cython.bint
    """Whether a path with no variables at all has come to the step."""
    idle: cython.int
    sightings: cython.int
    forks: cython.int

    def __init__(self) -> None:
        self.states, self.agreed, self.has_come_bare = set(), None, False
        self.idle = self.sightings = self.forks = 0

    @cython.cfunc
    def admit(self, variables: Variables, sightings: cython.int, forks: cython.int) -> Variables | None:
        """The variables to go on with, or None if a path has done so already. The counts are the run's so far."""
        if variables in self.states:
            return None
        self.idle = self.idle + (forks != self.forks) if sightings == self.sightings else 0
        self.sightings, self.forks = sightings, forks
        if self.agreed is not None or self.idle > _MOST_IDLE_STATES or len(self.states) >= _MOST_STATES:
            for other in self.states if self.agreed is None else [self.agreed]:
                variables = agreement(variables, other)
            self.agreed = variables
            if variables in self.states:
                return None
        self.states.add(variables)
        return variables
