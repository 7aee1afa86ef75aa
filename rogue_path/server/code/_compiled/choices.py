"""Part of the engine: trying each way in which a run of choices may fall, one way for each attempt."""

from typing import Any

import cython


class PathEndsError(Exception):
    """The attempt cannot go on, as when it calls a routine that never returns."""


@cython.final
@cython.no_gc
@cython.freelist(16)
@cython.cclass
class Pick:
    """Which of the options of a choice is being tried."""

    tried: cython.Py_ssize_t
    options: cython.Py_ssize_t


@cython.no_gc
@cython.cclass
class Chooser:
    """Each attempt makes the same `picks` as the last one did, until it comes to the one that has changed."""

    picks: list[Pick]
    choices_made: cython.int

    @cython.final
    @cython.cfunc
    def picks_anew(self) -> cython.bint:
        """Go on to the next way in which the choices may fall, and say whether there is one."""
        while self.picks:
            last: Pick = self.picks[-1]
            last.tried += 1
            if last.tried < last.options:
                return True
            self.picks.pop()
        return False

    @cython.final
    @cython.cfunc
    def pick(self, options: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """The number of the option to try now."""
        pick: Pick
        if options == 1:
            return 0
        if options == 0:
            raise PathEndsError
        if self.choices_made == len(self.picks):
            self.picks.append(pick := Pick.__new__(Pick))
            pick.tried, pick.options = 0, options
        pick = self.picks[self.choices_made]
        self.choices_made += 1
        return pick.tried

    @cython.final
    @cython.cfunc
    def choose(self, options: list[Any]) -> Any:
        return options[self.pick(len(options))]
