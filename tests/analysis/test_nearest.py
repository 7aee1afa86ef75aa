"""The nearest cell that one click reaches, and the nearest floor."""

import random

from support import naive
from support.helpers import grid_of, random_rows, rounds

from rogue_path import Rules, reach
from rogue_path.analysis.nearest import nearest_floor


def test_of_equally_near_cells_the_one_on_the_walkers_side_wins():
    assert reach(grid_of("......./..###../..#.#../..###../......./...S...")).nearest((3, 2)) == (3, 4)


def test_the_nearest_goes_by_distance_then_steps_then_north_and_west():
    rng = random.Random(0)
    for _ in rounds(60):
        rows = random_rows(rng, 9)
        start, goal = rng.choice(naive.floor_cells(rows)), (rng.randint(-1, 9), rng.randint(-1, 9))
        found = reach(grid_of(rows), start)
        ranks = [
            ((x - goal[0]) ** 2 + (y - goal[1]) ** 2, len(naive.search(rows, start, (x, y), Rules()).path), y, x)
            for x, y in found.cells
        ]
        assert found.nearest(goal) == min(ranks)[:1:-1]


def test_floor_in_a_corner_of_the_first_look_gives_way_to_nearer_floor_outside_it():
    rows = ["#" * 9 + ".", *["#" * 10] * 7, "#" * 8 + ".#"]
    assert nearest_floor(grid_of(rows), (0, 0)) == (9, 0)
