"""The calls of a roguelike's turn: the field of view, next steps and distances, against naive models and tcod."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from support import naive
from support.helpers import grid_of, random_rows, random_rules, rounds, with_costs

from rogue_path import Grid, RoguePathError, distances, field_of_view, load_rules, next_steps, search

pytestmark = pytest.mark.kernel

HALF = Fraction(1, 2)


def naive_view(rows, start):
    """Keeps the lit slopes of each quarter as intervals, and takes out of them each wall's shadow, row by row."""
    seen = {start}
    for (out_x, out_y), (side_x, side_y) in (((0, 1), (1, 0)), ((0, -1), (1, 0)), ((1, 0), (0, 1)), ((-1, 0), (0, 1))):
        lit = [(Fraction(-1), Fraction(1))]
        for depth in range(1, max(len(rows), len(rows[0]))):
            shadows = []
            for column in range(-depth, depth + 1):
                x, y = start[0] + depth * out_x + column * side_x, start[1] + depth * out_y + column * side_y
                if not (0 <= y < len(rows) and 0 <= x < len(rows[0])):
                    continue
                near, far = (column - HALF) / depth, (column + HALF) / depth
                if rows[y][x] == "#":
                    shadows.append((near, far))
                    is_seen = any(low < far and near < high for low, high in lit)
                else:
                    is_seen = any(low <= Fraction(column, depth) <= high for low, high in lit)
                if is_seen:
                    seen.add((x, y))
            for near, far in shadows:
                parts = [part for low, high in lit for part in ((low, min(high, near)), (max(low, far), high))]
                lit = [(low, high) for low, high in parts if low < high]
    return seen


def open_cells(rows):
    return [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != "#"]


def mask_of(grid, points):
    return np.array([[(x, y) in points for x in range(grid.width)] for y in range(grid.height)])


def test_the_view_equals_a_model_in_exact_fractions():
    rng = random.Random(0)
    for _ in rounds(150):
        rows = random_rows(rng, 18)
        grid, (x, y), radius = grid_of(rows), rng.choice(open_cells(rows)), rng.randint(0, 9)
        seen = naive_view(rows, (x, y))
        assert set(field_of_view(grid, (x, y)).cells) == seen == set(field_of_view(grid, (x, y), 10**30).cells)
        near = {at for at in seen if (at[0] - x) ** 2 + (at[1] - y) ** 2 <= radius**2}
        found = field_of_view(grid, (x, y), radius)
        assert (set(found.cells), found.count, found.start, found.radius) == (near, len(near), (x, y), radius)
        assert (found.mask == mask_of(grid, near)).all()


def test_the_view_equals_tcods():
    tcod = pytest.importorskip("tcod")
    rng = random.Random(1)
    for _ in rounds(400):
        rows = random_rows(rng, 30)
        grid, start = grid_of(rows), rng.choice(open_cells(rows))
        algorithm = tcod.constants.FOV_SYMMETRIC_SHADOWCAST
        theirs = tcod.map.compute_fov(grid.to_array() != 1, start[::-1], algorithm=algorithm)
        assert (field_of_view(grid, start).mask == theirs).all(), (rows, start)


def test_one_cell_sees_another_when_that_sees_it():
    rng = random.Random(2)
    for _ in rounds(40):
        rows, radius = random_rows(rng, 14), rng.choice((None, 5))
        grid, cells = grid_of(rows), open_cells(rows)
        views = {at: set(field_of_view(grid, at, radius).cells) for at in cells}
        assert all((one in views[other]) == (other in views[one]) for one, other in product(cells, cells))


def test_a_view_runs_the_length_of_the_widest_map():
    assert field_of_view(Grid(8192, 1, bytes(8192)), (0, 0)).count == 8192


@pytest.mark.parametrize(
    ("start", "radius", "words"),
    [((1, 0), None, "on a wall"), ((3, 0), None, "off the map"), ((0, 0), -1, "at least 0"), ((0, 0), 1.5, "whole")],
)
def test_a_bad_view_gets_a_clear_error(start, radius, words):
    with pytest.raises(RoguePathError, match=words):
        field_of_view(grid_of(".#."), start, radius)


def naive_step(rows, rules, least, start):
    """The first step in the rules' order that lies on a cheapest route."""
    steps = [naive.STEPS[name] for name in rules.order.split()]
    legal = [
        (start[0] + dx, start[1] + dy) for dx, dy in steps if naive.is_legal(rows, *start, dx, dy, rules.cut_corners)
    ]
    onward = [to for to in legal if to in least]
    return min(onward, key=lambda to: naive.step_cost(rows, rules, start, to) + least[to], default=start)


def test_steps_and_distances_equal_their_definitions():
    rng, moved, stayed = random.Random(3), 0, 0
    for _ in rounds(500):
        rows, rules = with_costs(rng, random_rows(rng, 13)), random_rules(rng, jumps=True)
        if rng.random() < 0.2:  # a step that is many laps of the buckets ahead
            rules = rules.changed(**{rng.choice(("straight_cost", "diagonal_cost")): rng.choice((700, 10**9))})
        grid, floor = grid_of(rows), naive.floor_cells(rows)
        for _ in range(2):  # each call must leave nothing behind
            starts = rng.choices(floor, k=rng.choice((1, 1, 2, 8)))
            corner = rng.choice(floor)
            goals = rng.choice((rng.choices(floor, k=rng.randint(0, 2)), [at for at in floor if at > corner]))
            blocked = rng.choice(([], starts, rng.choices(floor, k=4)))
            walled = naive.edited(rows, set(blocked), "#")
            least = naive.least_costs(walled, set(goals) - set(blocked), rules)
            expected = [start if start in goals else naive_step(walled, rules, least, start) for start in starts]
            forms = [rng.choice((each, np.array(each, np.int16), mask_of(grid, each))) for each in (goals, blocked)]
            found = next_steps(grid, starts, forms[0], rules, blocked=forms[1])
            assert list(map(tuple, found.tolist())) == expected, (rows, rules, starts, goals, blocked)
            costs = [[least.get((x, y), -1) for x in range(grid.width)] for y in range(grid.height)]
            assert distances(grid, forms[0], rules, blocked=forms[1]).tolist() == costs
            moved, stayed = moved + (expected[0] != starts[0]), stayed + (expected[0] == starts[0])
    assert moved and stayed


@pytest.mark.parametrize("order", ["N E S W", "N NE E SE S SW W NW"])
def test_a_monster_that_follows_its_steps_past_the_others_pays_what_a_search_does(order):
    rng, rules = random.Random(order), load_rules("dijkstra").changed(order=order)
    for _ in rounds(100):
        rows = with_costs(rng, random_rows(rng, 14))
        grid = grid_of(rows)
        player, monster, *crowd = rng.choices(naive.floor_cells(rows), k=6)
        others, route = list(set(crowd) - {monster, player}), [monster]
        for _ in grid.cells:
            everyone = [route[-1], *others]
            step = tuple(next_steps(grid, everyone, [player], rules, blocked=everyone)[0].tolist())
            if step == route[-1]:
                break
            route.append(step)
        found = search(grid, monster, player, rules, blocked=others)
        assert (route[-1], naive.route_cost(rows, rules, route)) == ((player, found.cost) if found else (monster, 0))


def test_a_dear_neighbour_is_not_stepped_on_for_being_near():
    swamp = Grid.from_costs([[1, 9, 1], [1, 1, 1]])
    assert next_steps(swamp, [(0, 0)], [(2, 0)], "astar").tolist() == [[1, 1]]


def test_points_and_masks_follow_a_maps_own_coordinates():
    grid = replace(Grid.from_array([[0, 0, 0], [1, 1, 0], [0, 0, 0]], y_up=True), top_left=(-5, 12))
    south_west = np.array([[True, False, False], [True, False, False], [False] * 3])
    assert next_steps(grid, [(-3, 11), (-5, 12)], south_west, "astar").tolist() == [[-3, 10], [-4, 12]]
    assert distances(grid, south_west.tolist(), "astar")[0].tolist() == [0, 10, 20]
    assert field_of_view(grid, (-5, 10), 1).mask.tolist() == [[True, True, False], [True, False, False], [False] * 3]
    assert search(grid, (-5, 10), (-5, 12), "astar", blocked=south_west[:, ::-1]).blocked == [(-3, 11), (-3, 10)]


def test_no_starts_give_no_steps():
    assert next_steps(grid_of(".."), [], [(0, 0)]).shape == (0, 2)


@pytest.mark.parametrize(
    ("starts", "goals", "blocked", "words"),
    [
        ([(0, 0), (2, 0)], [(0, 0)], None, r"start at index 1 \(2,0\) is on a wall"),
        ([(0, 0)], [(2, 0)], None, r"goal at index 0 \(2,0\) is on a wall"),
        ([(0, 0)], [(0, 0)], [(3, 0)], "blocked cell at index 0 .* off the map"),
        ([(0, 0)], [(0, -(2**63))], None, "off the map"),
        ([(0, 0)], [(0, 10**30)], None, "whole numbers"),
        ((0, 0), [(1, 0)], None, "starts must be a list"),
        ([(0, 0)], [(1.0, 0)], None, "whole numbers"),
        ([(0, 0)], None, None, "goals must be a list"),
        ([(0, 0)], np.ones((3, 1), bool), None, r"shape \(3, 1\).*\(1, 3\)"),
        (np.ones((1, 3), bool), [(0, 0)], None, "starts must be a list"),
    ],
)
def test_bad_steps_get_a_clear_error(starts, goals, blocked, words):
    with pytest.raises(RoguePathError, match=words):
        next_steps(grid_of("..#"), starts, goals, blocked=blocked)


def test_threads_may_share_a_grid():
    grid = Grid(40, 30, bytes(1200))

    def ask(x):
        return distances(grid, [(x, 0)], "astar", blocked=[(x, 1)]).sum()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, range(40))) == list(map(ask, range(40)))
