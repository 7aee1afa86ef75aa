"""Many clicks on one map, answered in one call of the kernel, with a result object made only where one is asked for."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from math import sqrt
from struct import iter_unpack

from rogue_path.grid import Grid, span
from rogue_path.pathfinding.search import SearchResult, search_cells
from rogue_path.pathfinding.searcher import FIGURES_PER_CLICK, VERDICTS, CheckIn, Figures, Routes, Searcher
from rogue_path.pathfinding.verdict import Verdict
from rogue_path.rules import Rules

_REACHABLE = VERDICTS.index(Verdict.REACHABLE)
_NODE_LIMIT = VERDICTS.index(Verdict.NODE_LIMIT)
_LIMITED = (VERDICTS.index(Verdict.TOO_FAR), _NODE_LIMIT)


class _SearchedTwice(SearchResult):
    """A refused click whose search without limits has already run."""

    free: SearchResult

    def _without_limits(self) -> SearchResult:
        return self.free


class Batch:
    """The answers to many clicks. `grid` is the map as the rules walk it, and starts and goals are cell numbers."""

    def __init__(
        self, grid: Grid, rules: Rules, starts: Sequence[int], goals: Sequence[int], figures: memoryview, routes: Routes
    ) -> None:
        self.grid, self.rules, self.starts, self.goals = grid, rules, starts, goals
        self.figures, self.routes = _by_click(figures), routes
        self.free_figures: dict[int, Figures] = {}
        """The figures without limits of each click that a limit refused. `BatchSearcher.find_needs` fills this."""

    @property
    def walks(self) -> list[bool]:
        return [figures[0] == _REACHABLE for figures in self.figures]

    def outcomes(self) -> list[Hashable]:
        """A key for each click. Equal keys mean results that differ only in their points. It reads `free_figures`."""
        outcomes: list[Hashable] = list(self.figures)
        width = self.grid.width
        for number, free in self.free_figures.items():
            start, goal = self.starts[number], self.goals[number]
            ends = (start, goal) if self._may_name_cells(number) else span(divmod(start, width), divmod(goal, width))
            outcomes[number] = outcomes[number], free, ends
        return outcomes

    def route_figures(self) -> dict[str, Sequence[float]]:
        """The figures of all the results by name, without making the results. Every click must have arrived."""
        _, nodes, straight, diagonal, costs = zip(*self.figures, strict=True)

        def measured(diagonal_counts: float) -> list[float]:
            return [one + diagonal_counts * other for one, other in zip(straight, diagonal, strict=True)]

        return {
            "nodes": nodes,
            "distance": measured(2),
            "steps": measured(1),
            "length": measured(sqrt(2)),
            "cost": costs,
        }

    def result(self, number: int, with_cells: bool = True) -> SearchResult:
        """Make one click's result. Its route is empty if the cells are not wanted, or were not kept."""
        if self._may_name_cells(number):  # rare, and only a single search names the two cells
            return search_cells(self.grid, self.starts[number], self.goals[number], self.rules)
        result = self._result_of(number, self.figures[number], self.routes[number] if with_cells else ())
        if number not in self.free_figures:
            return result
        searched_twice = _SearchedTwice(*result)
        searched_twice.free = self._result_of(number, self.free_figures[number], ())
        return searched_twice

    def _result_of(self, number: int, figures: Figures, route: Sequence[int]) -> SearchResult:
        verdict, nodes, straight, diagonal, cost = figures
        start, goal = self.grid.points((self.starts[number], self.goals[number]))
        answer = self.grid, self.rules, start, goal, str(VERDICTS[verdict]), nodes
        return SearchResult(*answer) if cost < 0 else SearchResult(*answer, straight, diagonal, cost, route)

    def _may_name_cells(self, number: int) -> bool:
        return bool(self.rules.node_table) and self.figures[number][0] == _NODE_LIMIT


class BatchSearcher:
    """Answers batches of clicks on one map, for one thread at a time."""

    def __init__(self, grid: Grid, rules: Rules, keeps_routes: bool, check_in: CheckIn) -> None:
        self._grid, self._rules = rules.applied_to(grid), rules
        self._keeps_routes, self._check_in = keeps_routes, check_in
        self._searcher = Searcher(grid, rules, check_in)

    @cached_property
    def _free_searcher(self) -> Searcher:
        return Searcher(self._grid, self._rules.without_limits(), self._check_in)

    def run(self, starts: Sequence[int], goals: Sequence[int]) -> Batch:
        figures, routes = self._searcher.run_many(starts, goals, self._keeps_routes)
        return Batch(self._grid, self._rules, starts, goals, figures, routes)

    def find_needs(self, batch: Batch) -> None:
        """Search again without limits for all the clicks that a limit refused."""
        limited = [number for number, figures in enumerate(batch.figures) if figures[0] in _LIMITED]
        if limited:
            starts, goals = [batch.starts[number] for number in limited], [batch.goals[number] for number in limited]
            figures, _ = self._free_searcher.run_many(starts, goals, keeps_routes=False)
            batch.free_figures = dict(zip(limited, _by_click(figures), strict=True))


def _by_click(figures: memoryview) -> list[Figures]:
    return list(iter_unpack(f"{FIGURES_PER_CLICK}q", figures))
