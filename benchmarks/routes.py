"""`route` across real fields and towns beside the last release, and A* with terrain costs beside pyastar2d."""

import json
import random
import sys
from statistics import geometric_mean

import numpy as np
import pyastar2d
from common import CORPUS, compared, comparison, field, floor_points, last_release, need, peer, process, records, timed

import rogue_path

FIELDS = ("prt_fild08", "gef_fild10", "moc_fild01", "pay_fild04", "yuno_fild03", "mjolnir_09")
TOWNS = ("prontera", "alberta", "comodo", "einbroch")
RULES = ("one-click", "rathena")


def crossing(name):
    """Of fifty seeded pairs of cells, the two farthest apart that a route joins."""
    grid, rng = rogue_path.load(name), random.Random(0)
    floor = floor_points(grid.with_edge_walled())
    pairs = [pair for _ in range(50) if rogue_path.search(grid, *(pair := rng.sample(floor, 2)), "shortest")]
    return max(pairs, key=lambda pair: np.abs(np.subtract(*pair)).sum())


def clicked_routes():
    comparison("`route`, library call, geometric mean", "last release")
    names = [f"{need(CORPUS / 'servers' / 'rathena')}:{name}" for name in FIELDS + TOWNS]
    ends, means = list(map(crossing, names)), []
    for rules in RULES:
        jobs = "".join(json.dumps([name, rules, *pair]) + "\n" for name, pair in zip(names, ends, strict=True)).encode()
        sides = [
            records(process(each, peer("routes"), stdin=jobs)[1]) for each in (last_release("python"), sys.executable)
        ]
        their_clicks, our_clicks = ([clicks for _, clicks in side] for side in sides)
        assert their_clicks == our_clicks and all(our_clicks)
        means.append([geometric_mean(seconds for seconds, _ in side) for side in sides])
        compared(f"across {len(names)} fields and towns, under `{rules}`", *means[-1])
    compared("both", *map(geometric_mean, zip(*means, strict=True)))


def swamp(side):
    """Walls, and patches of mud that cost up to 9."""
    rng = np.random.default_rng(side)
    patches = rng.choice([1, 1, 1, 3, 9], (side // 8 + 1, side // 8 + 1)).repeat(8, 0).repeat(8, 1)[:side, :side]
    return np.where(field(side, side).to_array() == 0, patches, 0).astype(np.int32)


def routes_with_costs(side):
    costs = swamp(side)
    grid, weights = rogue_path.Grid.from_costs(costs), np.where(costs > 0, costs, np.inf).astype(np.float32)
    rules = rogue_path.load_rules("astar").changed(order="N E S W", heuristic="manhattan")
    rng, cells = random.Random(0), rogue_path.reach(grid, (side // 2, side // 2), rules).cells
    moves = [rng.sample(cells, 2) for _ in range(100)]
    theirs, paths = timed(lambda: [pyastar2d.astar_path(weights, a[::-1], b[::-1]) for a, b in moves], 5)
    ours, results = timed(lambda: [(found := rogue_path.search(grid, *ends, rules), found.path) for ends in moves], 5)
    assert [found.cost for found, _ in results] == [10 * costs[tuple(path[1:].T)].sum() for path in paths]
    compared(f"100 four-way routes, {side}×{side}", theirs, ours)


def run(scratch):
    comparison("A* with terrain costs, library call", "pyastar2d")
    for side in (100, 500):
        routes_with_costs(side)
    clicked_routes()
