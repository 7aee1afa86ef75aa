"""Each step of a fit by itself. In a whole fit, the later steps make up for a fault in an earlier one."""

import random
from itertools import permutations

import numpy as np
import pytest
from support.helpers import grid_of
from support.observations import cluttered, observe

import rogue_path
from rogue_path import Rules
from rogue_path.analysis.fit import orders
from rogue_path.analysis.fit.advice import best_tries
from rogue_path.analysis.fit.candidates import Candidates
from rogue_path.analysis.fit.explore import Explorer
from rogue_path.analysis.fit.limits import LimitChoice, LimitRange
from rogue_path.analysis.fit.samples import OrderSample, orders_to_sample
from rogue_path.analysis.fit.trials import Observation, Trials
from rogue_path.rules import AtLimit, Measure

CORRIDOR = grid_of(["." * 400])
HIDDEN = Rules(max_nodes=20, at_limit="skip", order="W N SE NW S NE E SW")


def along_the_corridor(walked, refused, base):
    """A click of n cells there takes n + 1 nodes."""
    seen = [Observation((0, 0), (walked, 0), True), Observation((0, 0), (refused, 0), False)]
    return Candidates(Trials(CORRIDOR, seen, base), base)


@pytest.fixture(scope="module")
def trials():
    rng = random.Random(8)
    rows = cluttered(rng, 30)
    return Trials(grid_of(rows), observe(rng, rows, HIDDEN, 120, 5), HIDDEN)


def one_move_from(order):
    names = order.split()
    for name in names:
        rest = [other for other in names if other != name]
        yield from (" ".join([*rest[:place], name, *rest[place:]]) for place in range(len(names)))


def test_a_climb_ends_where_no_move_of_one_direction_helps(trials):
    start = HIDDEN.changed(order=Rules().order)
    top = orders.climb(trials, start, trials.possible)
    assert len(trials.misses(top)) < len(trials.misses(start))
    assert len(trials.misses(top)) == min(
        len(trials.misses(top.changed(order=each))) for each in one_move_from(top.order)
    )
    assert orders.climb(trials, HIDDEN, trials.possible) == HIDDEN


def test_the_observations_sensitive_to_the_order_take_in_all_that_a_sampled_order_changes(trials):
    sampled = orders_to_sample(HIDDEN, random.Random(0))
    assert len(set(map(tuple, sampled))) == 16 and list(sampled[1]) == list(sampled[0])[::-1]
    sample = OrderSample(Candidates(trials, HIDDEN), HIDDEN, sampled)
    changed = {number for order in sampled for number in trials.misses(orders.with_order(HIDDEN, order))}
    sensitive = set(sample.order_sensitive(HIDDEN))
    assert changed and changed <= sensitive and len(sensitive) < len(trials.possible) / 2
    assert sample.best == HIDDEN and sample.hopeful_limits()[0].misses == 0


@pytest.mark.parametrize(("nodes", "is_short"), [(63, True), (64, False), (None, False)])
def test_searches_are_short_below_64_nodes(nodes, is_short):
    assert orders.searches_are_short(Rules(max_nodes=nodes)) == is_short


@pytest.mark.parametrize(
    ("changes", "can"),
    [
        ({}, True),
        ({"ties": "last", "algorithm": "bfs"}, True),
        ({"ties": "heap"}, False),
        ({"algorithm": "jps"}, False),
    ],
)
def test_orders_are_sifted_only_where_they_act_through_ties(changes, can):
    assert orders.can_sift(Rules(**changes)) == can


def test_swaps_count_the_pairs_that_are_the_other_way_round():
    every = list(permutations((0, 2, 4, 6)))
    swaps = [sum(order[i] > order[j] for j in range(4) for i in range(j)) for order in every]
    assert orders.swaps_from(np.array(every, np.uint8), "N E S W").tolist() == swaps


@pytest.mark.parametrize("at_limit", AtLimit)
@pytest.mark.parametrize("measure", Measure)
def test_misses_are_an_estimate_only_where_skipping_can_change_what_is_measured(at_limit, measure):
    limits = LimitChoice(0, at_limit, measure, LimitRange(1, 1), LimitRange(1, 1))
    assert limits.is_exact == ((at_limit, measure) not in (("skip", "walked"), ("skip", "steps")))


@pytest.mark.parametrize(("base_nodes", "cap"), [(None, 40), (100, 108), (222, 230), (5000, 230)])
def test_profiles_go_past_what_is_needed_and_to_the_bases_limit_if_that_is_near(base_nodes, cap):
    assert along_the_corridor(10, 20, Rules(max_nodes=base_nodes)).node_cap == cap


def test_both_ends_of_a_range_of_limits_are_found():
    found = rogue_path.fit(CORRIDOR, [((0, 0), (5, 0), True), ((0, 0), (30, 0), False)])
    assert found.rules == Rules()
    assert (found.values["max_nodes"], found.values["max_distance"]) == ([6, None], [5, None])
    assert found.orders == 40320 and found.order_pairs == []
    assert found.values["ties"] == ["first", "heap", "last"]


def test_a_limit_is_moved_as_little_as_explains_the_clicks():
    found = rogue_path.fit(CORRIDOR, [((0, 0), (27, 0), True), ((0, 0), (29, 0), False)])
    assert found.rules == Rules(max_distance=27) and found.values["max_distance"][0] == 27
    assert [(click.goal[0] - click.start[0]) in (28, -28) for click in found.next_tries[:1]] == [True]


def test_limits_beside_the_leaders_are_scored_until_one_falls_behind():
    base = Rules(max_nodes=None, max_distance=12)
    candidates = along_the_corridor(10, 15, base)
    candidates.score(base)
    Explorer(candidates, random.Random(0))._score_nearby_limits()
    scored = {rules.max_distance: misses for rules, misses in candidates.misses.items()}
    assert scored == {9: 1, 10: 0, 11: 0, 12: 0, 13: 0, 14: 0, 15: 1}


def test_the_ends_of_the_leaders_ranges_are_scored():
    """Below 16 nodes lies another range, in which the limit on distance refuses nothing."""
    base = Rules(max_nodes=60, max_distance=12)
    candidates = along_the_corridor(10, 15, base)
    candidates.score(base)
    Explorer(candidates, random.Random(0))._score_ends_of_ranges()
    assert {rules.max_nodes for rules in candidates.misses} == {16, 60, candidates.node_cap, None}
    assert {rules.max_distance for rules in candidates.misses} == {10, 12, 14}


def test_each_click_to_try_halves_what_the_earlier_ones_leave_together():
    tries = best_tries(CORRIDOR, [0], [Rules(max_distance=limit) for limit in range(1, 9)])
    assert [click.walk for click in tries[:1]] == [4] and {click.walk for click in tries[1:3]} == {2, 6}
