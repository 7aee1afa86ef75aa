"""Costs, crowds, batches, distances and sight, against the naive reference and tcod."""

import random

import numpy as np
import pytest
from support import naive
from support.helpers import grid_of, random_rows, random_rules, records, rounds, with_costs

import rogue_path
from rogue_path import Grid, RoguePathError, Rules, distances, search, search_many
from rogue_path.analysis.compare import usual_rows

pytestmark = pytest.mark.kernel


def cases(seed, count, most=12):
    rng = random.Random(seed)
    for _ in rounds(count):
        rows = with_costs(rng, random_rows(rng, most))
        yield rng, rows, grid_of(rows), random_rules(rng)


def test_blocked_points_are_wall_for_one_call():
    for rng, rows, grid, rules in cases(0, 400):
        floor = naive.floor_cells(rows)
        for _ in range(3):  # each call must take the last crowd away
            (start, goal), crowd = rng.choices(floor, k=2), rng.choices(floor, k=rng.randint(0, 6))
            walled = naive.edited(rows, set(crowd) - {start}, "#")
            found, expected = search(grid, start, goal, rules, blocked=crowd), naive.search(walled, start, goal, rules)
            assert (found.verdict, found.nodes, found.path) == (expected.verdict, expected.nodes, expected.path)
            plain = search(grid_of(walled), start, goal, rules)
            assert (found.needs, found.distance_limit) == (plain.needs, plain.distance_limit)
        assert search(grid, start, goal, rules).path == naive.search(rows, start, goal, rules).path


def test_jump_points_step_aside_for_a_crowd_and_for_costs():
    assert search(grid_of("S.G/..."), rules="shortest", blocked=np.array([[1, 0]])).distance == 4
    assert search(grid_of("S9G/..."), rules="shortest").path == [(0, 0), (1, 1), (2, 0)]


@pytest.mark.parametrize("blocked", [[(3, 0)], [(1.0, 0)], (1, 0), 5, ["ab"]])
def test_a_bad_crowd_gets_a_clear_error(blocked):
    with pytest.raises(RoguePathError):
        search(grid_of("S.G"), blocked=blocked)


def test_search_many_gives_what_search_does():
    for rng, rows, grid, rules in cases(1, 300):
        rules = rng.choice((rules, "shortest", "rathena"))
        starts = rng.choices(naive.floor_cells(rows), k=8)
        goals = [(rng.randrange(grid.width), rng.randrange(grid.height)) for _ in starts]
        many = search_many(grid, np.array(starts, np.uint8), goals, rules)
        for number, found in enumerate(search(grid_of(rows), *ends, rules) for ends in zip(starts, goals, strict=True)):
            figures = [-1 if figure is None else figure for figure in (found.steps, found.length, found.cost)]
            assert [array[number] for array in many] == [bool(found), found.nodes, *figures]
    assert search_many(grid, [], []).walks.shape == (0,)


@pytest.mark.parametrize(
    ("starts", "goals", "words"),
    [
        ([(0, 0), (1, 0)], [(0, 0)], "2 starts and 1 goals"),
        ([(0, 0), (2, 0)], [(0, 0)] * 2, r"index 1 \(2,0\) is on a wall"),
        ([(0, 0)], [(0, -1)], "off the map"),
        ([(0, 0)], [(0.5, 0)], "whole numbers"),
        ((0, 0), (1, 0), "array of points"),
        ([(0, 0), (1,)], [(0, 0)], "array of points"),
    ],
)
def test_bad_arrays_get_a_clear_error(starts, goals, words):
    with pytest.raises(RoguePathError, match=words):
        search_many(grid_of("..#"), starts, goals)


def test_distances_equal_their_definition():
    for rng, rows, grid, rules in cases(2, 200):
        goals = rng.choices(naive.floor_cells(rows), k=rng.randint(0, 3))
        least = naive.least_costs(rows, goals, rules)
        expected = [[least.get((x, y), -1) for x in range(grid.width)] for y in range(grid.height)]
        assert distances(grid, goals, rules).tolist() == expected


@pytest.mark.parametrize("y_up", [False, True])
def test_costs_and_distances_agree_with_tcod(y_up):
    tcod_path = pytest.importorskip("tcod.path")
    rng, rules = np.random.default_rng(0), rogue_path.load_rules("astar").changed(cut_corners=True)
    for _ in rounds(30):
        costs = rng.choice([0, 1, 1, 2, 9, 255], (9, 13))
        costs[2, 3] = 1
        from_start = tcod_path.maxarray(costs.shape, np.int64)
        from_start[2, 3] = 0
        tcod_path.dijkstra2d(from_start, costs, 10, 14, out=from_start)
        grid = Grid.from_costs(costs, y_up=y_up)
        for y, x in np.argwhere(from_start < np.iinfo(np.int64).max).tolist():
            assert (
                search(grid, (3, 2), (x, y), rules).cost == distances(grid, [(x, y)], rules)[2, 3] == from_start[y, x]
            )


def test_from_costs_takes_the_arrays_of_tcod_and_pyastar2d():
    expected = Grid(6, 1, bytes([1, 1, 1, 0, 0, 0]), costs=bytes([1, 1, 1, 1, 2, 255]))
    assert Grid.from_costs(np.array([[0, -3, np.inf, 1, 2, 255]], np.float32)) == expected
    assert Grid.from_costs([[True, False]]) == Grid.from_costs([[1, 0]]) == grid_of(".#")


@pytest.mark.parametrize("array", [[[256]], [[1.5]], [[0.5]], [[np.nan]], [["1"]], [1, 2], [[1], [1, 2]]])
def test_a_cost_out_of_range_gets_a_clear_error(array):
    with pytest.raises(RoguePathError):
        Grid.from_costs(array)


def test_the_dearest_cell_counts_towards_what_can_be_scanned():
    rows = ["9" * 900]
    rules = Rules(straight_cost=300, diagonal_cost=300, max_nodes=1000, max_distance=None)
    assert search(grid_of(rows), (0, 0), (899, 0), rules).cost == 899 * 2700


def test_sight_is_the_floor_in_range_whose_line_is_clear():
    for rng, rows, grid, rules in cases(3, 200, 16):
        start, reach = rng.choice(naive.floor_cells(rows)), rng.randint(1, 9)
        seen = [at for at in naive.floor_cells(rows) if naive.line_is_clear(rows, start, at, "#")]
        assert seen == [at for at in naive.floor_cells(rows) if rogue_path.can_see(grid, at, start)]
        in_range = [at for at in seen if naive.in_attack_range(rules, start, at, reach)]
        assert rogue_path.in_sight(grid, start, rules, attack_range=reach).cells == in_range
    assert records("reach", "-", "--sight", "--range=2", stdin=".#S~...")[0]["cells"] == [[2, 0], [4, 0], [5, 0]]


def test_the_astar_row_of_compare_is_as_cheap_as_dijkstra_and_none_is_cheaper():
    for rng, rows, grid, rules in cases(4, 300):
        ends = rng.choices(naive.floor_cells(rows), k=2)
        found = {each.name: each for each in rogue_path.compare(grid, *ends, usual_rows("mine", rules))}
        priced = rules.changed(algorithm="astar")
        least = naive.least_costs(rows, ends[1:], priced).get(ends[0])
        assert found["astar"].comparable_cost == found["dijkstra"].comparable_cost == least
        assert all(
            each.comparable_cost == (each.result.path and naive.route_cost(rows, priced, each.result.path))
            for each in found.values()
        )
