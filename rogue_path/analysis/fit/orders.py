"""Neighbour orders: climbing to a good one, and sifting all 40,320 without trying each."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, reduce
from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

from rogue_path.analysis.fit.trials import Trials
from rogue_path.grid import COMPASS
from rogue_path.pathfinding.plan import direction_numbers
from rogue_path.pathfinding.searcher import Searcher
from rogue_path.rules import Algorithm, Rules, Ties

Orders = NDArray[np.uint8]
"""Each row is one order, as direction numbers."""

_NAMES = list(COMPASS)
# A sift that needs more searches than this is given up, which bounds the time of a fit.
SEARCHES_PER_SIFT = 25_000
# A long search counts as one for each so many nodes that it expands.
EXPANSIONS_PER_SEARCH = 32


def with_order(rules: Rules, order: Sequence[int]) -> Rules:
    return replace(rules, order=" ".join(_NAMES[way] for way in order))


def places(orders: Orders) -> Orders:
    """A table of each direction's place in each order, with a row for each direction."""
    table = np.zeros((len(COMPASS), len(orders)), np.uint8)
    table[orders, np.arange(len(orders))[:, None]] = np.arange(orders.shape[1])
    return table


def swaps_from(orders: Orders, base: str) -> NDArray[np.int64]:
    """How many pairs of directions each order has the other way round from `base`."""
    place = places(orders)
    swapped = [place[earlier] > place[later] for earlier, later in combinations(direction_numbers(base), 2)]
    counts: NDArray[np.int64] = np.sum(swapped, axis=0)
    return counts


def climb(trials: Trials, rules: Rules, sensitive: list[int]) -> Rules:
    """Move one direction at a time for as long as that explains more of the observations `sensitive` to the order."""
    searcher, walks = Searcher(trials.grid, rules), trials.walks.tolist()

    def missed(order: Sequence[int], numbers: list[int], most: int) -> list[int]:
        searcher.reorder(order)
        wrong: list[int] = []
        for number in numbers:
            if searcher.walks(*trials.moves[number]) != walks[number]:
                wrong.append(number)
                if len(wrong) == most:
                    break
        return wrong

    order = direction_numbers(rules.order)
    misses = missed(order, sensitive, most=len(sensitive))
    improved = True
    while misses and improved:
        improved = False
        # With the present misses first, an order that mends none of them is dropped after only those.
        misses_first = list(dict.fromkeys(misses + sensitive))
        for moved in dict.fromkeys(_one_move_from(order)):
            moved_misses = missed(moved, misses_first, most=len(misses))
            if len(moved_misses) < len(misses):
                order, misses, improved = moved, moved_misses, True
    return with_order(rules, order)


def _one_move_from(order: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    for old, way in enumerate(order):
        rest = order[:old] + order[old + 1 :]
        yield from ((*rest[:new], way, *rest[new:]) for new in range(len(order)) if new != old)


def can_sift(rules: Rules) -> bool:
    """Whether one search can answer for many orders. Under `ties = heap` it cannot, since every push counts."""
    takes_every_step = rules.algorithm in (Algorithm.ASTAR, Algorithm.DIJKSTRA, Algorithm.GREEDY, Algorithm.BFS)
    return takes_every_step and rules.ties in (Ties.FIRST, Ties.LAST)


def searches_are_short(rules: Rules) -> bool:
    """Whether every search is short enough to count as one towards SEARCHES_PER_SIFT."""
    return rules.max_nodes is not None and rules.max_nodes < 2 * EXPANSIONS_PER_SEARCH


@cache
def _all_orders(ways: tuple[int, ...]) -> Orders:
    return np.array(list(permutations(ways)), np.uint8)


def sift(trials: Trials, rules: Rules, most_misses: int, first: list[int]) -> Orders | None:
    """The orders with the fewest misses under these rules, if that is at most `most_misses`. None if it is given up.

    The order acts only through ties between nodes that one expansion registered. One search shows which of those
    ties came up, and so answers for every order that settles them the same way. An order is dropped once it has
    missed too often, so the observations most likely to be missed go `first`.
    """
    orders = _all_orders(tuple(sorted(direction_numbers(rules.order))))
    place = places(orders)
    searcher, searches = Searcher(trials.grid, rules), 0
    searchable = {number for number in trials.possible if searcher.is_within_limit(*trials.moves[number])}
    tried = [number for number in dict.fromkeys(first + trials.possible) if number in searchable]
    missed_by_all = trials.walks.sum() - trials.walks[tried].sum()
    misses = np.full(len(orders), missed_by_all)
    for number in tried:
        alive = misses <= most_misses
        orders, place, misses = orders[alive], place[:, alive], misses[alive]
        waiting = np.ones(len(orders), bool)
        precedes = _precedence(place)
        while waiting.any():
            if searches >= SEARCHES_PER_SIFT:
                return None
            order = orders[waiting.argmax()].tolist()
            walks, pairs, expansions = searcher.deciding_pairs(*trials.moves[number], order)
            searches += max(expansions // EXPANSIONS_PER_SEARCH, 1)
            alike = reduce(np.logical_and, (precedes(*pair) for pair in pairs), waiting)
            if walks != trials.walks[number]:
                misses += alike
            waiting = waiting ^ alike
    fewest = int(misses.min(initial=most_misses))
    return orders[np.flatnonzero(misses <= fewest)]


def _precedence(place: Orders) -> Callable[[int, int], NDArray[np.bool_]]:
    """Make a function that tells, for every order in a table of `places`, whether a direction precedes another."""
    return cache(lambda earlier, later: place[earlier] < place[later])
