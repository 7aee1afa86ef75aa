"""Answering a stream of queries: in batches on all cores, while the next ones are read."""

from collections.abc import Generator, Iterable, Iterator
from functools import partial
from math import sqrt
from typing import NamedTuple

from rogue_path.analysis.workers import checked_jobs, on_threads
from rogue_path.errors import RoguePathError
from rogue_path.formats.tables.query import Query
from rogue_path.grid import Grid
from rogue_path.pathfinding.batch import Batch, BatchSearcher
from rogue_path.pathfinding.search import SearchResult, obstacles_on, search
from rogue_path.pathfinding.sweep_plan import SweepPlan
from rogue_path.rules import Rules

# A click within this radius takes a microsecond or so, so it takes many to repay handing them to a thread.
SHORT_RADIUS = 64
SHORT_CLICKS_PER_BATCH = 2048
LONG_CLICKS_PER_BATCH = 64
# A route may pass through most of the map, and a batch holds all of its routes.
MOST_CELLS_PER_BATCH = 1 << 24


class Answers(NamedTuple):
    queries: list[Query]
    batch: Batch
    diverted: dict[int, SearchResult]
    """By number, the clicks that a warp or an NPC may keep from their goal. These results overrule the batch's."""
    walks: list[bool]
    matches: list[bool | None]
    """Whether each answer is what its query expects, or None where the query expects nothing."""


def answer_queries(
    grid: Grid, rules: Rules, queries: Iterable[Query], *, keeps_routes: bool, singly: bool
) -> Generator[Answers, None, None]:
    """Answer queries that were checked against the map. With `singly`, each is answered before the next is read.

    If reading fails, the queries before the fault are answered first.
    """

    def answer(searcher: BatchSearcher, group: list[Query]) -> Answers:
        starts, goals = zip(*[query.cells for query in group], strict=True)
        batch = searcher.run(starts, goals)
        searcher.find_needs(batch)
        diverted, walks = _diverted(batch), batch.walks
        for number, result in diverted.items():
            walks[number] = bool(result)
        return Answers(group, batch, diverted, walks, _matches(group, batch, walks))

    make_searcher = partial(BatchSearcher, grid, rules, keeps_routes or bool(grid.fixtures))
    faults: list[RoguePathError] = []
    groups = _groups(queries, 1 if singly else _batch_size(grid, rules), faults)
    yield from on_threads(groups, 1 if singly else checked_jobs(None), make_searcher, answer)
    if faults:
        raise faults[0]


def _batch_size(grid: Grid, rules: Rules) -> int:
    if SweepPlan.of(grid, rules).radius <= SHORT_RADIUS:
        return SHORT_CLICKS_PER_BATCH
    return min(LONG_CLICKS_PER_BATCH, max(MOST_CELLS_PER_BATCH // len(grid.cells), 1))


def _groups(queries: Iterable[Query], size: int, faults: list[RoguePathError]) -> Iterator[list[Query]]:
    group: list[Query] = []
    try:
        for query in queries:
            group.append(query)
            if len(group) == size:
                yield group
                group = []
    except RoguePathError as fault:
        faults.append(fault)
    if group:
        yield group


def _diverted(batch: Batch) -> dict[int, SearchResult]:
    grid = batch.grid
    if not (obstacles := obstacles_on(grid)):
        return {}
    in_the_way, is_clear = obstacles.occupants, obstacles.triggers.keys().isdisjoint
    return {
        number: search(grid, grid.point(start), grid.point(goal), batch.rules)
        for number, (start, goal) in enumerate(zip(batch.starts, batch.goals, strict=True))
        if goal in in_the_way or not is_clear(batch.routes[number])
    }


def _matches(queries: list[Query], batch: Batch, walked: list[bool]) -> list[bool | None]:
    matches: list[bool | None] = []
    for query, figures, walks in zip(queries, batch.figures, walked, strict=True):
        if query.walks is None and query.length is None:  # Most rows expect nothing, and are spared a call.
            matches.append(None)
        else:
            _, _, straight, diagonal, _ = figures
            matches.append(query.is_met_by(straight + sqrt(2) * diagonal if walks else None))
    return matches
