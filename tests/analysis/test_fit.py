import random
from itertools import permutations, product

import numpy as np
import pytest
from support.helpers import grid_of, random_rows, records, run
from support.observations import cluttered, observe

import rogue_path
from rogue_path import RoguePathError, Rules
from rogue_path.analysis.fit import orders
from rogue_path.analysis.fit.advice import best_tries
from rogue_path.analysis.fit.candidates import Candidates
from rogue_path.analysis.fit.limits import LimitRange
from rogue_path.analysis.fit.trials import Observation, Trials

HIDDEN = Rules(max_nodes=47, order="W N SE NW S NE E SW")


@pytest.mark.parametrize("flips", [0, 12])
def test_fit_recovers_a_hidden_limit_and_order_and_lists_the_flipped(flips):
    rng = random.Random(5)
    rows = cluttered(rng, 60)
    seen = observe(rng, rows, HIDDEN, 600)
    assert any(bool(rogue_path.search(grid_of(rows), *each[:2], Rules(max_nodes=47))) != each.walks for each in seen)
    flipped = sorted(rng.sample(range(600), flips))
    for number in flipped:
        seen[number] = seen[number]._replace(walks=not seen[number].walks)
    found = rogue_path.fit(grid_of(rows), seen)
    assert found.unexplained == [seen[number] for number in flipped]
    assert found.rules.differences(Rules()).keys() == {"max_nodes", "order"}
    assert found.rules.max_nodes == 47 and 46 <= found.values["max_nodes"][0] <= found.values["max_nodes"][-1] <= 48
    hidden = HIDDEN.order.split()
    assert found.order_pairs and all(hidden.index(first) < hidden.index(later) for first, later in found.order_pairs)
    pairs = found.order_pairs
    assert not any((first, via) in pairs and (via, later) in pairs for first, later in pairs for via in hidden)
    assert found.next_tries and all(click.walk and click.refuse for click in found.next_tries)


@pytest.mark.parametrize("hidden", ["ragnarok", "hercules", Rules(at_limit="skip", max_nodes=30, order=HIDDEN.order)])
def test_fit_explains_other_kinds_of_rules(hidden):
    rng, hidden = random.Random(6), rogue_path.load_rules(hidden).changed(max_distance_blocked=None)
    rows = cluttered(rng, 50)
    seen = observe(rng, rows, hidden, 300, 16)
    found = rogue_path.fit(grid_of(rows), seen)
    assert found.explained == 300
    assert all(bool(rogue_path.search(grid_of(rows), *each[:2], found.rules)) == each.walks for each in seen)


def test_sifting_gives_what_trying_every_order_gives():
    rng, narrowed = random.Random(7), 0
    for _ in range(40):
        rows = random_rows(rng, 14, 8)
        choices = {"ties": ("first", "last"), "at_limit": ("stop", "skip"), "max_nodes": (8, 14, 25)}
        rules = Rules(order="N E S W", max_distance=9, **{key: rng.choice(values) for key, values in choices.items()})
        seen = [each._replace(walks=each.walks ^ (rng.random() < 0.1)) for each in observe(rng, rows, rules, 40, 5)]
        trials = Trials(grid_of(rows), seen, rules)
        misses = {order: len(trials.misses(orders.with_order(rules, order))) for order in permutations((0, 2, 4, 6))}
        best = [list(order) for order in misses if misses[order] == min(misses.values())]
        assert orders.sift(trials, rules, 40, []).tolist() == best
        narrowed += len(best) < 24
    assert narrowed > 10


def test_sifting_eight_directions_keeps_exactly_the_orders_that_fit():
    rng, rules = random.Random(8), HIDDEN.changed(at_limit="skip", max_nodes=20)
    rows = cluttered(rng, 30)
    trials = Trials(grid_of(rows), observe(rng, rows, rules, 25, 5), rules)
    kept = set(map(tuple, orders.sift(trials, rules, 0, []).tolist()))
    assert 0 < len(kept) < 40320
    for order in rng.sample(sorted(kept), 50) + rng.sample(list(permutations(range(8))), 200):
        assert (order in kept) == (not trials.misses(orders.with_order(rules, order)))


def test_an_open_limit_is_a_range_and_points_of_any_dtype_are_points():
    found = rogue_path.fit(grid_of(["." * 9]), [(*np.array([[2, 0], [6, 0]], np.uint8), True)])
    assert (found.rules, found.values["max_distance"]) == (Rules(), [4, None])


def test_a_reach_printout_is_a_set_of_observations_and_the_fit_is_a_rule_file(tmp_path):
    run("reach", "maps/market.txt", "--explain", "--set", "max_nodes=47", "-o", tmp_path / "seen.txt")
    done = run("fit", tmp_path / "seen.txt", "-o", tmp_path / "game.toml")
    assert done.status == 0 and "Explained: 229 of 229" in done.out and "Try these next" in done.out
    assert rogue_path.load_rules(tmp_path / "game.toml") == Rules(max_nodes=47)


def test_rules_that_already_fit_are_left_alone_and_a_contradiction_exits_with_1(tmp_path):
    table = tmp_path / "seen.csv"
    table.write_text("start_x,start_y,goal_x,goal_y,walks\n3,4,13,4,1\n3,4,13,4,1\n3,4,13,4,0\n")
    (found,) = records("fit", "maps/sample.txt", "--observations", table)
    assert (found["observations"], found["explained"], found["changes"]) == (3, 2, {})
    assert found["unexplained"] == [{"start": [3, 4], "goal": [13, 4], "walks": False}]
    assert run("fit", "maps/sample.txt", "--observations", table).status == 1


# The straight line from (0,0) to (4,0) is blocked, and the way round walks 6. The one to (0,6) is clear.
ROUND_A_POST = grid_of(["..#..", *["....."] * 6])
BLOCKED_CLICK, CLEAR_CLICK = ((0, 0), (4, 0)), ((0, 0), (0, 6))


@pytest.mark.parametrize(("limit", "walks"), [(3, False), (5, False), (6, True), (None, True)])
def test_the_blocked_limit_holds_for_blocked_lines_alone(limit, walks):
    base = Rules(max_distance_blocked=limit)
    assert bool(rogue_path.search(ROUND_A_POST, *BLOCKED_CLICK, base)) == walks
    found = rogue_path.fit(ROUND_A_POST, [(*BLOCKED_CLICK, walks), (*CLEAR_CLICK, True)], base)
    assert (found.rules, found.unexplained) == (base, [])


@pytest.mark.parametrize(("limit", "misses"), [(5, 1), (6, 0)])
def test_the_best_limits_count_a_walk_past_the_blocked_limit_as_missed(limit, misses):
    base = Rules(max_distance_blocked=limit)
    candidates = Candidates(Trials(ROUND_A_POST, [Observation(*BLOCKED_CLICK, True)], base), base)
    assert {limits.misses for limits in candidates.best_limits(base) if limits.measure == "walked"} == {misses}


def test_no_rules_explain_a_walk_past_the_blocked_limit():
    found = rogue_path.fit(ROUND_A_POST, [(*BLOCKED_CLICK, True)], Rules(max_distance_blocked=3))
    assert found.explained == 0


@pytest.mark.parametrize("blocked", [None, 4])
def test_the_best_limits_are_those_that_searching_under_every_pair_gives(blocked):
    rng, base = random.Random(9), Rules(max_distance_blocked=blocked)
    rows = cluttered(rng, 9)
    seen = observe(rng, rows, base.changed(max_nodes=18, max_distance=6), 30, 5)
    seen[0] = seen[0]._replace(walks=not seen[0].walks)
    grid = grid_of(rows)
    best = Candidates(Trials(grid, seen, base), base).best_limits(base)
    best = [limits for limits in best if (limits.at_limit, limits.measure) == ("stop", "walked")]
    misses = {}
    for nodes, distance in product(range(1, 31), range(1, 11)):
        rules = base.changed(max_nodes=nodes, max_distance=distance)
        misses[nodes, distance] = sum(bool(rogue_path.search(grid, *each[:2], rules)) != each.walks for each in seen)

    def holds(values, value):
        return values.low <= value <= (values.high or value)

    assert best[0].misses == min(misses.values())
    for (nodes, distance), count in misses.items():
        in_a_range = any(holds(limits.nodes, nodes) and holds(limits.distance, distance) for limits in best)
        assert in_a_range == (count == best[0].misses)


def test_a_range_gives_its_value_nearest_the_wish():
    assert [LimitRange(4, 6).nearest(wish) for wish in (3, 4, 5, 6, 7, None)] == [4, 4, 5, 6, 6, 6]
    assert [LimitRange(4, None).nearest(wish) for wish in (3, 99, None)] == [4, 99, None]


@pytest.mark.parametrize(("mistakes", "tolerance"), [(0, 0), (1, 1), (4, 1), (5, 2), (9, 2)])
def test_the_more_is_unexplained_the_further_behind_rules_still_fit(mistakes, tolerance):
    seen = [Observation(*CLEAR_CLICK, walks) for walks in [True] * (mistakes + 1) + [False] * mistakes]
    candidates = Candidates(Trials(ROUND_A_POST, seen, Rules()), Rules())
    too_short = Rules(max_distance=5)
    assert (candidates.score(too_short), candidates.score(Rules())) == (mistakes + 1, mistakes)
    assert candidates.tolerance == tolerance
    assert (candidates.ranked(), candidates.ranked(1)) == ([Rules()], [Rules(), too_short])


def test_a_click_to_try_is_the_shortest_that_tells_candidates_apart():
    corridor = grid_of(["." * 40])

    def tries(*limits):
        return best_tries(corridor, [0], [Rules(max_nodes=None, max_distance=limit) for limit in limits])

    assert tries(5, 9) == tries(9, 5) == [((0, 0), (6, 0), 1, 1)]
    assert (tries(31, 39), tries(32, 39)) == ([((0, 0), (32, 0), 1, 1)], [])
    assert [len(tries(*range(1, count + 1))) for count in (1, 5, 6, 7)] == [0, 4, 5, 5]


@pytest.mark.parametrize(
    ("seen", "words"),
    [
        (None, "no observations"),
        ([], "needs observations"),
        ([CLEAR_CLICK], "an observation is"),
        ([(*CLEAR_CLICK, 2)], "an observation is"),
        ([((2, 0), (0, 0), True)], "on a wall"),
        ([((0, 0), (5, 0), True)], "off the map"),
    ],
)
def test_bad_observations_are_refused(seen, words):
    with pytest.raises(RoguePathError, match=words):
        rogue_path.fit(ROUND_A_POST, seen)


def test_a_click_on_a_wall_is_an_observation_and_progress_runs_to_its_end():
    steps = []
    found = rogue_path.fit(ROUND_A_POST, [((0, 0), (2, 0), 0)], progress=lambda *step: steps.append(step))
    assert found.explained == 1
    assert steps and steps == [(done, len(steps)) for done in range(1, len(steps) + 1)]


@pytest.mark.parametrize(
    ("changes", "size"),
    [
        ({}, (0, 0, 0)),
        ({"diagonal_cost": 4}, (1, 0, 0)),
        ({"straight_cost": 10, "diagonal_cost": 14}, (1, 0, 0)),
        ({"max_nodes": 57, "max_distance": 26}, (2, 5, 0)),
        ({"order": "E NE SE N NW W SW S"}, (1, 0, 2)),
    ],
)
def test_a_change_is_its_keys_then_how_far_limits_move_then_its_swaps(changes, size):
    candidates = Candidates(Trials(ROUND_A_POST, [Observation(*CLEAR_CLICK, True)], Rules()), Rules())
    assert candidates.change(Rules(**changes)) == size


def test_the_costs_of_shortest_are_shown_as_what_they_stand_for(tmp_path):
    (tmp_path / "seen.csv").write_text("start_x,start_y,goal_x,goal_y,walks\n0,0,2,0,1\n", encoding="utf-8")
    text = run("fit", "-", "--observations", tmp_path / "seen.csv", stdin="S.G\n...\n").out
    assert "straight_cost: 3, 10, 1\n" in text
    assert "diagonal_cost: 5, 14, √2\n" in text
