"""The rule sets tried so far, and how many observations each one misses."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rogue_path.analysis.fit import orders
from rogue_path.analysis.fit.limits import LimitChoice, best_limits
from rogue_path.analysis.fit.trials import Profile, Trials
from rogue_path.pathfinding.plan import NO_LIMIT, direction_numbers
from rogue_path.rules import Rules

# Rules that miss this many more than the best are still in the running.
NEAR_MISSES = 2
# Limits whose misses are only an estimate are scored even if they seem this many further behind.
ESTIMATE_ERROR = 3
# The first look, which finds how many nodes are worth searching to, goes this far.
MOST_NODES = 20_000


class Change(NamedTuple):
    """How far some rules are from the base. Changes compare in the order of these fields."""

    keys: int
    """How many keys differ. The two costs count as one."""
    limits_moved: int
    order_swaps: int


class Candidates:
    def __init__(self, trials: Trials, base: Rules) -> None:
        self.trials = trials
        self.base = base
        self.misses: dict[Rules, int] = {}
        self.node_cap = _node_cap(trials, base)
        """No profile follows a search past this many nodes."""
        self._best_limits: dict[Rules, list[LimitChoice]] = {}

    @property
    def least_misses(self) -> int:
        return min(self.misses.values())

    @property
    def tolerance(self) -> int:
        """How many more misses than the least still fit about as well: a quarter, rounded up, to NEAR_MISSES at most.

        Unexplained observations are likely mistakes, and a mistake or two can decide between two rule sets.
        """
        return min((self.least_misses + 3) // 4, NEAR_MISSES)

    def ranked(self, slack: int = 0) -> list[Rules]:
        """The rules within `slack` misses of the best: by misses, then by how little they change the base."""
        most = self.least_misses + slack
        near = [rules for rules, misses in self.misses.items() if misses <= most]
        return sorted(near, key=lambda rules: (self.misses[rules], self.change(rules)))

    def leader(self) -> Rules:
        return self.ranked()[0]

    def change(self, rules: Rules) -> Change:
        base = self.base
        keys = {"straight_cost" if key == "diagonal_cost" else key for key in rules.differences(base)}
        moved = _gap(rules.max_nodes, base.max_nodes) + _gap(rules.max_distance, base.max_distance)
        order = np.array([direction_numbers(rules.order)], np.uint8)
        return Change(len(keys), moved, int(orders.swaps_from(order, base.order)[0]))

    def score(self, rules: Rules) -> int:
        """Enter these rules as a candidate, and return their misses."""
        self.misses[rules] = len(self.trials.misses(rules))
        return self.misses[rules]

    def score_best_limits(self, rules: Rules) -> None:
        """Score this shape and order under each of its best limits, unless those are well behind."""
        for limits in self.best_limits(rules):
            slack = self.tolerance if limits.is_exact else self.tolerance + ESTIMATE_ERROR
            if limits.misses <= self.least_misses + slack:
                self.score(limits.applied_to(rules, self.base))

    def best_limits(self, rules: Rules, profile: Profile | None = None) -> list[LimitChoice]:
        """The best limits for this shape and order, the fewest misses first. Give its `profile` if that is at hand."""
        key = self.with_base_limits(rules)
        if key not in self._best_limits:
            if profile is None:
                profile = self.trials.profile(rules, self.node_cap)
            self._best_limits[key] = best_limits(profile, self.trials.walks)
        return self._best_limits[key]

    def misses_at_best_limits(self, rules: Rules) -> int:
        return self.best_limits(rules)[0].misses

    def with_base_limits(self, rules: Rules) -> Rules:
        """The rules with the base's limits, as a key for all that differ only in their limits."""
        base = self.base
        return replace(
            rules,
            max_nodes=base.max_nodes,
            at_limit=base.at_limit,
            max_distance=base.max_distance,
            measure=base.measure,
        )

    def with_base_order(self, rules: Rules) -> Rules:
        """The rules with the base's order, as a key for all that differ only in their order."""
        return replace(rules, order=self.base.order)

    def shape_of(self, rules: Rules) -> Rules:
        return self.with_base_limits(self.with_base_order(rules))


def _gap(one: int | None, other: int | None) -> int:
    return abs((one or NO_LIMIT) - (other or NO_LIMIT))


def _node_cap(trials: Trials, base: Rules) -> int:
    """The nodes at which a profile's searches stop. Going far past any likely limit would take most of the time."""
    first_look = best_limits(trials.profile(base, MOST_NODES), trials.walks)
    needed = first_look[0].nodes.low
    # Another shape or order may need half as many nodes again, and a small search a few expansions more.
    room_for_others = needed + needed // 2 + 24
    # The base's own limit stays in view by one expansion, unless it is far above what the observations need.
    room_for_base = min(base.max_nodes or 0, 2 * needed + 200) + 8
    return min(max(room_for_others, room_for_base), MOST_NODES)
