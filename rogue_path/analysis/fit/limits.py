"""The limits that explain the most observations, found for all values at once from a profile."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rogue_path.analysis.fit.trials import PROFILE_COLUMNS, Profile
from rogue_path.pathfinding.plan import NO_LIMIT
from rogue_path.rules import AtLimit, Measure, Rules

# Of limits that tie for one `at_limit` and `measure`, this many are kept.
MOST_TIES = 12


class LimitRange(NamedTuple):
    """Values of a limit that the observations cannot tell apart. `high` is None if they go on without end."""

    low: int
    high: int | None

    def nearest(self, wish: int | None) -> int | None:
        if wish is None:
            return self.high
        if self.high is not None and wish > self.high:
            return self.high
        return max(wish, self.low)


class LimitChoice(NamedTuple):
    misses: int
    at_limit: AtLimit
    measure: Measure
    nodes: LimitRange
    distance: LimitRange

    @property
    def is_exact(self) -> bool:
        """Whether `misses` is exact. It is an estimate where skipping nodes can change the length of the route."""
        return self.at_limit is AtLimit.STOP or not self.measure.follows_route

    def applied_to(self, rules: Rules, base: Rules) -> Rules:
        """`rules` with these limits, as near to those of `base` as they go."""
        return replace(
            rules,
            at_limit=self.at_limit,
            measure=self.measure,
            max_nodes=self.nodes.nearest(base.max_nodes),
            max_distance=self.distance.nearest(base.max_distance),
        )


def best_limits(profile: Profile, walks: NDArray[np.bool_]) -> list[LimitChoice]:
    """The best limits for each `at_limit` and `measure`, the fewest misses first."""
    found: list[LimitChoice] = []
    for at_limit, measure in product(AtLimit, Measure):
        found += _best_pairs(profile, walks, at_limit, measure)
    return sorted(found, key=lambda limits: limits.misses)


def _best_pairs(
    profile: Profile, walks: NDArray[np.bool_], at_limit: AtLimit, measure: Measure
) -> Iterator[LimitChoice]:
    """Count the misses in a table, a row for each limit on nodes and a column for each on distance."""
    nodes = profile[:, PROFILE_COLUMNS.index(at_limit)]
    distances = profile[:, PROFILE_COLUMNS.index(measure)]
    passable = (nodes < NO_LIMIT) & (distances < NO_LIMIT)
    node_limits, rows = _limits_worth_trying(nodes[passable])
    distance_limits, columns = _limits_worth_trying(distances[passable])

    # Limits that let nothing through miss every click that walks. A click gets through from its own row and column
    # on, which mends a miss if it was seen to walk, and makes one if it was not.
    mended = np.zeros((len(node_limits), len(distance_limits)), np.int32)
    np.add.at(mended, (rows, columns), np.where(walks[passable], 1, -1))
    misses = int(walks.sum()) - mended.cumsum(axis=0).cumsum(axis=1)

    least = int(misses.min())
    for best_rows, best_columns in islice(_rectangles(misses == least), MOST_TIES):
        yield LimitChoice(
            least, at_limit, measure, _range(node_limits, best_rows), _range(distance_limits, best_columns)
        )


def _limits_worth_trying(needs: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
    """Give the limits at which the misses can change, which are 1 and the needs, and each need's place there."""
    with_least = np.append(np.maximum(needs, 1), 1)
    limits, places = np.unique(with_least, return_inverse=True)
    return limits, places[:-1]


def _rectangles(table: NDArray[np.bool_]) -> Iterator[tuple[slice, slice]]:
    """Cut the true cells into rectangles, as rows and columns. Each is taken out of the table."""
    while table.any():
        top, left = np.argwhere(table)[0]
        columns = slice(left, left + _leading_trues(table[top, left:]))
        is_whole_row = np.asarray(table[top:, columns].all(axis=1))
        rows = slice(top, top + _leading_trues(is_whole_row))
        table[rows, columns] = False
        yield rows, columns


def _leading_trues(flags: NDArray[np.bool_]) -> int:
    return len(flags) if flags.all() else int(flags.argmin())


def _range(limits: NDArray[np.int64], part: slice) -> LimitRange:
    """The range from the first limit of the part to just below the next limit, at which the misses change."""
    high = int(limits[part.stop]) - 1 if part.stop < len(limits) else None
    return LimitRange(int(limits[part.start]), high)
