"""The search through rule sets for those that miss the fewest observations.

There are too many rule sets to try each, so a rule set is taken as three parts, each found in its own way.

- Its *shape* is its costs, ties and revisit. Shapes are few, and every one is tried.
- Its *limits* are on nodes and distance. For one shape and order, a single search for each observation (a *profile*)
  answers for all limits at once, so the best are computed (`limits`).
- Its neighbour *order* is one of 40,320. A few are *sampled*, to learn which observations the order can change
  (`samples`). A *climb* then moves one direction at a time while that helps. Last, for the few best rule sets, a *sift*
  finds exactly the best of all orders (`orders`).

Whatever a step finds is scored in `Candidates` by running every observation, so a shortcut here can pass over a good
rule set, but cannot make a bad one look good.
"""

import random
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from itertools import count, product

from rogue_path.analysis.fit import orders
from rogue_path.analysis.fit.candidates import NEAR_MISSES, Candidates
from rogue_path.analysis.fit.samples import OrderSample, orders_to_sample
from rogue_path.rules import NAMED, Revisit, Rules, Ties

CLIMBS_PER_SHAPE = 8
POLISHED_LEADERS = 8
SIFTS = 4
# The ends of the ranges are tried for this many of the best rule sets.
RANGED_LEADERS = 40
# A limit of the best rule set is moved by less than this, one at a time, to see how far it still fits.
MOST_STEPS = 12


class Explorer:
    """Fills `candidates` with the rule sets worth scoring."""

    def __init__(self, candidates: Candidates, rng: random.Random) -> None:
        self._candidates = candidates
        self._trials = candidates.trials
        self._base = candidates.base
        self._sampled_orders = orders_to_sample(self._base, rng)
        self._samples: dict[Rules, OrderSample] = {}  # by shape
        self._sifted: dict[Rules, orders.Orders | None] = {}  # by the rules in the base's order

    def run(self, progress: Callable[[int, int], object]) -> None:
        """Score every rule set worth it. `progress` is called with the steps done and the steps in all."""
        candidates = self._candidates
        shapes = _shapes(self._base)
        steps_done = count(1)
        all_steps = 2 * len(shapes) + SIFTS

        candidates.score(self._base)
        for shape in shapes:
            self._sample(shape)
            progress(next(steps_done), all_steps)
        # With the most promising first, the others can be seen to be hopeless without a climb.
        shapes.sort(key=lambda shape: (self._sampled_misses(shape), candidates.change(shape)))
        for shape in shapes:
            self._climb_shape(shape)
            progress(next(steps_done), all_steps)
        self._polish_leaders()
        for _ in range(SIFTS):
            self._sift_next()
            progress(next(steps_done), all_steps)

        # The winner is known. What follows finds the rules that fit as well, and so what the observations leave open.
        best_order = candidates.leader().order
        for shape in shapes:
            candidates.score_best_limits(replace(shape, order=best_order))
        self._score_ends_of_ranges()
        self._score_nearby_limits()

    def fitting_orders(self, rules: Rules) -> orders.Orders | None:
        """Every order that does as well as the best under the rest of these rules, or None if that cannot be told."""
        key = self._candidates.with_base_order(rules)
        if self._is_worth_sifting(rules):
            return orders.sift(self._trials, rules, self._candidates.least_misses, self._trials.misses(rules))
        return self._sifted.get(key)

    def _is_worth_sifting(self, rules: Rules) -> bool:
        """Whether to sift these rules. Long searches meet so many ties that if one sift is given up, all would be."""
        if not orders.can_sift(rules) or self._candidates.with_base_order(rules) in self._sifted:
            return False
        return orders.searches_are_short(rules) or all(fitting is not None for fitting in self._sifted.values())

    def _sample(self, shape: Rules) -> None:
        sample = self._samples[shape] = OrderSample(self._candidates, shape, self._sampled_orders)
        self._candidates.score_best_limits(shape)
        self._candidates.score_best_limits(sample.best)

    def _sampled_misses(self, shape: Rules) -> int:
        return self._candidates.misses_at_best_limits(self._samples[shape].best)

    def _order_sensitive(self, rules: Rules) -> list[int]:
        return self._samples[self._candidates.shape_of(rules)].order_sensitive(rules)

    def _climb_shape(self, shape: Rules) -> None:
        """Climb from the shape's best order so far, under each set of limits that could come near the lead."""
        candidates = self._candidates
        sample = self._samples[shape]
        in_leaders_order = replace(shape, order=candidates.leader().order)
        start = min(in_leaders_order, sample.best, key=candidates.misses_at_best_limits)
        candidates.score_best_limits(start)
        most_misses = candidates.least_misses + NEAR_MISSES
        hopeful = [limits for limits in sample.hopeful_limits() if limits.misses <= most_misses]
        if hopeful:
            own_best = candidates.best_limits(start)[0]
            self._climb_by_turns([limits.applied_to(start, self._base) for limits in (own_best, *hopeful)])

    def _climb_by_turns(self, starts: list[Rules]) -> None:
        """The best order depends on the limits and the limits on the order, so each climb proposes the next."""
        candidates = self._candidates
        waiting = deque(starts)
        climbed: set[Rules] = set()
        while waiting and len(climbed) < CLIMBS_PER_SHAPE:
            rules = waiting.popleft()
            key = candidates.with_base_order(rules)
            if key in climbed:
                continue
            climbed.add(key)
            top = self._climb(rules)
            if candidates.misses[top] == 0:
                return
            limits = next(each for each in candidates.best_limits(top) if each.at_limit == top.at_limit)
            waiting.appendleft(limits.applied_to(top, self._base))

    def _climb(self, rules: Rules) -> Rules:
        """These rules in the best order that a climb finds, scored as they are and under that order's best limits."""
        top = orders.climb(self._trials, rules, self._order_sensitive(rules))
        self._candidates.score(top)
        self._candidates.score_best_limits(top)
        return top

    def _polish_leaders(self) -> None:
        """Climb again from small changes to the leaders, which may be better only with another order."""
        candidates = self._candidates
        # Of leaders that differ only in their order, the best is kept, in the place of the worst.
        leaders = candidates.ranked(NEAR_MISSES)[:POLISHED_LEADERS]
        worst_first = {candidates.with_base_order(rules): rules for rules in reversed(leaders)}
        for leader in reversed(worst_first.values()):
            for rules in self._small_changes(leader):
                if candidates.score(rules) > 0:
                    self._climb(rules)

    def _small_changes(self, rules: Rules) -> list[Rules]:
        """The rules with the base's limit on distance, with the other `at_limit`, and with one node fewer or more."""
        base = self._base
        other_at_limit = next(each for each in self._candidates.best_limits(rules) if each.at_limit != rules.at_limit)
        changed = [
            replace(rules, max_distance=base.max_distance, measure=base.measure),
            other_at_limit.applied_to(rules, base),
        ]
        if rules.max_nodes:
            changed.append(replace(rules, max_nodes=max(rules.max_nodes - 1, 1)))
            changed.append(replace(rules, max_nodes=rules.max_nodes + 1))
        return changed

    def _sift_next(self) -> None:
        """Sift the orders of the most promising rules that have not had it, and score the one nearest the base's."""
        candidates = self._candidates
        rules = self._next_to_sift()
        if rules is None:
            return
        likely_misses = self._trials.misses(rules) + self._order_sensitive(rules)
        fitting = orders.sift(self._trials, rules, candidates.least_misses, likely_misses)
        self._sifted[candidates.with_base_order(rules)] = fitting
        if fitting is not None and len(fitting):
            swaps = orders.swaps_from(fitting, self._base.order)
            nearest = orders.with_order(rules, fitting[swaps.argmin()].tolist())
            candidates.score(nearest)
            candidates.score_best_limits(nearest)

    def _next_to_sift(self) -> Rules | None:
        """Choose the leader if it is unsifted, or else the near rival that changes the fewest keys of the base."""
        candidates = self._candidates
        ranked = candidates.ranked(NEAR_MISSES)
        unsifted = list(filter(self._is_worth_sifting, ranked))
        if ranked[0] in unsifted:
            return ranked[0]
        return min(unsifted, key=lambda rules: (candidates.change(rules).keys, candidates.misses[rules]), default=None)

    def _score_ends_of_ranges(self) -> None:
        """Score both ends of each range of best limits. So far only the value nearest the base has been scored."""
        candidates = self._candidates
        for rules in candidates.ranked(candidates.tolerance)[:RANGED_LEADERS]:
            for limits in candidates.best_limits(rules):
                if limits.applied_to(rules, self._base) != rules:
                    continue
                # A range without an end is known to hold only as far as the cap, so that is scored too.
                for nodes in (limits.nodes.low, limits.nodes.high, limits.nodes.high or candidates.node_cap):
                    candidates.score(replace(rules, max_nodes=nodes))
                for distance in (limits.distance.low, limits.distance.high):
                    candidates.score(replace(rules, max_distance=distance))

    def _score_nearby_limits(self) -> None:
        """Move each of the leader's limits down and up, for as long as the rules fit about as well."""
        candidates = self._candidates
        leader = candidates.leader()
        for key, limit in (("max_nodes", leader.max_nodes), ("max_distance", leader.max_distance)):
            if limit is None:
                continue
            downwards = range(limit - 1, max(limit - MOST_STEPS, 0), -1)
            upwards = range(limit + 1, limit + MOST_STEPS)
            for values in (downwards, upwards):
                for value in values:
                    misses = candidates.score(leader.changed(**{key: value}))
                    if misses > candidates.least_misses + candidates.tolerance:
                        break


def _shapes(base: Rules) -> list[Rules]:
    """The base with each choice of ties and revisit, and the costs of each named rule set."""
    costs = dict.fromkeys((rules.straight_cost, rules.diagonal_cost) for rules in (base, *NAMED.values()))
    return [
        replace(base, straight_cost=straight, diagonal_cost=diagonal, ties=ties, revisit=revisit)
        for (straight, diagonal), ties, revisit in product(costs, Ties, Revisit)
    ]
