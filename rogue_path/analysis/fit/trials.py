"""The observations, and running them under candidate rules."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rogue_path.errors import Argument, RoguePathError
from rogue_path.grid import Grid, Point, span
from rogue_path.pathfinding import terrain
from rogue_path.pathfinding.plan import NO_LIMIT
from rogue_path.pathfinding.searcher import Searcher
from rogue_path.pathfinding.verdict import Verdict
from rogue_path.rules import AtLimit, Measure, Rules
from rogue_path.wording import phrase

Profile = NDArray[np.int64]
"""The least limit that lets each move through, with a row for each observation and PROFILE_COLUMNS as columns."""

PROFILE_COLUMNS: tuple[str, ...] = (*AtLimit, *Measure)


class Observation(NamedTuple):
    start: Point
    goal: Point
    walks: bool


def marked_observations(grid: Grid, start: Point | None = None) -> list[Observation]:
    """A map's ○ and × cells, as clicks from its start."""
    marks = np.frombuffer(grid.marks, np.uint8)
    if not marks.any():
        given = Argument("observations=[(start, goal, walks)]", "--observations FILE")
        raise RoguePathError(phrase("there are no observations; mark cells ○ and × around ☆, or give {it}", it=given))
    origin = grid.choose_start(start)
    return [Observation(origin, grid.point(cell), grid.marks[cell] == 1) for cell in np.flatnonzero(marks).tolist()]


class Trials:
    """Runs observations straight on a `Searcher`, since a fit makes a million searches and needs no result objects."""

    def __init__(self, grid: Grid, observations: Sequence[Observation], base: Rules) -> None:
        self.grid = grid
        self.moves = [(grid.start_cell(seen.start), grid.cell(seen.goal, "goal")) for seen in observations]
        self.walks = np.array([seen.walks for seen in observations], bool)
        self.spans = [span(seen.start, seen.goal) for seen in observations]
        labels = terrain.regions(grid, base).labels
        # A start in an Ice Wall lies in no region, and may lead into any.
        is_possible = (labels[goal] and labels[start] in (0, labels[goal]) for start, goal in self.moves)
        self.possible = list(compress(range(len(self.moves)), is_possible))
        """The observations whose goal some rules could reach."""
        # A fit leaves `max_distance_blocked` as it is, so that limit is the same under every candidate.
        searcher = Searcher(grid, base.changed(max_distance=None))
        limits = (searcher.distance_limit(*move) for move in self.moves)
        self._blocked_limits = np.array([NO_LIMIT if limit is None else limit for limit in limits])
        self._misses: dict[Rules, list[int]] = {}

    def profile(self, rules: Rules, cap: int | None) -> Profile:
        """One search for each observation tells its answer under every pair of limits up to `cap` nodes.

        For `skip` with a limit on the route this is an estimate, since fewer nodes can change the route.
        """
        searcher = Searcher(
            self.grid, rules.changed(max_nodes=cap, at_limit=AtLimit.STOP, max_distance=None, max_distance_blocked=None)
        )
        rows = [(NO_LIMIT,) * len(PROFILE_COLUMNS)] * len(self.moves)
        for number in self.possible:
            if searcher.run(*self.moves[number]) is Verdict.REACHABLE:
                rows[number] = searcher.nodes, searcher.goal_number + 1, *searcher.step_counts(), self.spans[number]
        stop, skip, straight, diagonal, spans = np.array(rows, np.int64).T
        distances = np.array([measure.of(straight, diagonal, spans) for measure in Measure])
        distances[(distances > self._blocked_limits) | (stop == NO_LIMIT)] = NO_LIMIT
        return np.column_stack([stop, skip, *distances])

    def misses(self, rules: Rules) -> list[int]:
        """The observations that these rules do not explain."""
        if rules not in self._misses:
            searcher = Searcher(self.grid, rules)
            walked = np.zeros(len(self.moves), bool)
            walked[self.possible] = [searcher.walks(*self.moves[number]) for number in self.possible]
            self._misses[rules] = np.flatnonzero(walked != self.walks).tolist()
        return self._misses[rules]
