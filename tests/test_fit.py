import random
from itertools import permutations

import naive
import numpy as np
import pytest
from helpers import grid_of, random_rows, records, run

import rogue_path
from rogue_path import Rules
from rogue_path.analysis.fit import orders
from rogue_path.analysis.fit.trials import Observation, Trials

HIDDEN = Rules(max_nodes=47, order="W N SE NW S NE E SW")


def cluttered(rng, side):
    return ["".join(rng.choices(".#", (5, 1), k=side)) for _ in range(side)]


def observe(rng, rows, rules, count, spread=11):
    grid, floor, seen = grid_of(rows), naive.floor_cells(rows), []
    while len(seen) < count:
        x, y = rng.choice(floor)
        if naive.is_floor(rows, *(goal := (x + rng.randint(-spread, spread), y + rng.randint(-spread, spread)))):
            seen.append(Observation((x, y), goal, bool(rogue_path.search(grid, (x, y), goal, rules))))
    return seen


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
