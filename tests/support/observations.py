"""Clicks as someone would have seen them in a game with given rules."""

import rogue_path
from rogue_path.analysis.fit.trials import Observation
from support import naive
from support.helpers import grid_of


def cluttered(rng, side):
    return ["".join(rng.choices(".#", (5, 1), k=side)) for _ in range(side)]


def observe(rng, rows, rules, count, spread=11):
    grid, floor, seen = grid_of(rows), naive.floor_cells(rows), []
    while len(seen) < count:
        x, y = rng.choice(floor)
        if naive.is_floor(rows, *(goal := (x + rng.randint(-spread, spread), y + rng.randint(-spread, spread)))):
            seen.append(Observation((x, y), goal, bool(rogue_path.search(grid, (x, y), goal, rules))))
    return seen
