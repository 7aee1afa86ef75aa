"""One shape under a few neighbour orders, which shows how much the order can matter to each observation."""

import random
from collections.abc import Sequence

import numpy as np

from rogue_path.analysis.fit import orders
from rogue_path.analysis.fit.candidates import Candidates
from rogue_path.analysis.fit.limits import LimitChoice, best_limits
from rogue_path.analysis.fit.trials import PROFILE_COLUMNS
from rogue_path.pathfinding.plan import NO_LIMIT, direction_numbers
from rogue_path.rules import Rules

SAMPLED_ORDERS = 16
# An observation this close to a limit under a sampled order may cross it under another.
NEAR_NODES = 3


def orders_to_sample(base: Rules, rng: random.Random) -> list[Sequence[int]]:
    """The base's order, its reverse, and random ones."""
    ways = direction_numbers(base.order)
    shuffled = [rng.sample(ways, len(ways)) for _ in range(SAMPLED_ORDERS - 2)]
    return [ways, ways[::-1], *shuffled]


class OrderSample:
    def __init__(self, candidates: Candidates, shape: Rules, sampled_orders: list[Sequence[int]]) -> None:
        self._trials = candidates.trials
        self._node_cap = candidates.node_cap
        profiles = []
        misses: dict[Rules, int] = {}
        for order in sampled_orders:
            rules = orders.with_order(shape, order)
            profile = self._trials.profile(rules, self._node_cap)
            profiles.append(profile)
            misses[rules] = candidates.best_limits(rules, profile)[0].misses
        self._profiles = np.stack(profiles)  # by order, observation and column
        self.best = min(misses, key=lambda rules: misses[rules])
        """The shape in the sampled order that, under its own best limits, misses the least."""

    def hopeful_limits(self) -> list[LimitChoice]:
        """The best limits if each observation could pick the sampled order that suits it.

        No real order is likely to miss fewer than these do.
        """
        walks = self._trials.walks
        easiest, hardest = self._profiles.min(axis=0), self._profiles.max(axis=0)
        return best_limits(np.where(walks[:, None], easiest, hardest), walks)

    def order_sensitive(self, rules: Rules) -> list[int]:
        """The observations whose answer under these limits is likely to depend on the order, and those missed."""
        nodes = self._profiles[:, :, PROFILE_COLUMNS.index(rules.at_limit)]
        distances = self._profiles[:, :, PROFILE_COLUMNS.index(rules.measure)]
        most_nodes = min(rules.max_nodes or self._node_cap, self._node_cap)
        most_distance = rules.max_distance or NO_LIMIT - 1  # a profile's NO_LIMIT means that no limit lets it through
        too_far = distances > most_distance

        may_walk = ((nodes <= most_nodes + NEAR_NODES) & ~too_far).any(axis=0)
        may_be_refused = ((nodes > most_nodes - NEAR_NODES) | too_far).any(axis=0)
        varies_with_order = (self._profiles != self._profiles[0]).any(axis=(0, 2))
        borderline = np.flatnonzero(may_walk & may_be_refused & varies_with_order).tolist()

        missed = set(self._trials.misses(rules)).intersection(self._trials.possible)
        return sorted(missed.union(borderline))
