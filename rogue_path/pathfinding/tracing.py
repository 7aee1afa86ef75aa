"""`trace`: a search with the steps that lead to its result."""

from collections.abc import Iterator
from functools import cached_property

from rogue_path.grid import Grid, Point
from rogue_path.pathfinding.pool import Loan
from rogue_path.pathfinding.search import SearchResult, search
from rogue_path.pathfinding.searcher import Searcher, Step
from rogue_path.rules import RulesLike


class Trace:
    """A search's result. Iterating over a trace runs the search again and gives each `Step`, keeping none.

    A trace's length is its number of steps, and it is true if the move is made.
    """

    def __init__(self, result: SearchResult) -> None:
        self.result = result

    def __repr__(self) -> str:
        return f"Trace(steps={len(self)}, result={self.result!r})"

    def __bool__(self) -> bool:
        return bool(self.result)

    def __len__(self) -> int:
        return self._length

    @cached_property
    def _length(self) -> int:
        return sum(1 for _ in self)

    def __iter__(self) -> Iterator[Step]:
        grid, rules = self.result.grid, self.result.rules
        if self.result.nodes:
            # The first search's buffers are used again if they are idle, so that a large map needs only one set.
            # The searcher is not given back, since it would go on keeping a journal.
            searcher = Loan(Searcher, grid, rules).worker
            yield from searcher.steps(grid.cell(self.result.start), grid.cell(self.result.goal))


def trace(grid: Grid, start: Point | None = None, goal: Point | None = None, rules: RulesLike | None = None) -> Trace:
    """Like `search`, with the steps that lead to the result.

    >>> steps = rogue_path.trace(rogue_path.parse("S..G"))
    >>> [step.nodes for step in steps], steps.result.verdict
    ([2, 3, 4], 'reachable')
    """
    return Trace(search(grid, start, goal, rules))
