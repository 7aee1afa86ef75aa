import random
import subprocess
import sys
from dataclasses import replace
from importlib import import_module
from itertools import pairwise
from pathlib import Path

import pytest
from support import naive
from support.helpers import INTERPRETED, ROOT, grid_of, random_rows, random_rules, reach_by_searches, rounds, with_costs

from rogue_path.analysis.reach import reach
from rogue_path.errors import MapError
from rogue_path.grid import Box, Grid
from rogue_path.pathfinding import sweeper, terrain
from rogue_path.pathfinding._compiled import kernel
from rogue_path.pathfinding.search import search
from rogue_path.pathfinding.searcher import Searcher
from rogue_path.pathfinding.sight import Sight
from rogue_path.pathfinding.tracing import trace
from rogue_path.rules import CHOICES, NAMED, Rules

pytestmark = pytest.mark.kernel

ONE_WAY = ".........../" * 4 + ".....S...../.#########./.....G....."
SAMPLE = "################/" + "#..............#/" * 3 + "#..S...##....G.#/#......##......#/"
SAMPLE += "#..............#/" * 2 + "################"


def open_floor(width, height):
    return Grid(width, height, bytes(width * height))


def described(grid, nodes):
    return [(grid.point(node.cell), node.g, node.f) for node in nodes]


def test_the_kernel_runs_in_the_mode_asked_for():
    assert kernel.COMPILED is not INTERPRETED
    # A module that fails to compile is installed as source without a word.
    package = Path(kernel.__file__).parents[2]
    sources = [source for source in package.rglob("*.py*") if source.read_bytes().startswith(b"# cython: ")]
    names = [".".join(source.relative_to(package.parent).with_suffix("").parts) for source in sources]
    assert {import_module(name).__file__.endswith(".py") for name in names} == {INTERPRETED}


@pytest.mark.skipif(INTERPRETED, reason="this is the run that it starts")
def test_everything_marked_kernel_passes_interpreted(monkeypatch):
    monkeypatch.setenv("ROGUE_PATH_TEST_MODE", "interpreted")
    run = subprocess.run([sys.executable, "-m", "pytest", "-m", "kernel"], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-3000:]


def test_the_sample_takes_16_steps_and_44_nodes():
    traced = trace(grid_of(SAMPLE))
    assert (len(list(traced)), traced.result.nodes, traced.result.distance) == (16, 44, 12)


def test_open_floor_reaches_797_cells_each_by_the_direct_route():
    grid = open_floor(61, 61)
    cells = reach(grid, (30, 30)).cells
    assert len(cells) == 797
    assert max(x for x, y in cells if y == 30) == 30 + 18
    assert max(x for x, y in cells if x == y) == 30 + 11
    for goal in cells:
        assert search(grid, (30, 30), goal).path == search(grid, (30, 30), goal, Rules(algorithm="direct")).path


@pytest.mark.parametrize(
    ("drawn", "start", "goal", "verdict", "nodes", "distance", "needs"),
    [
        (ONE_WAY, (5, 4), (5, 6), "node_limit", 61, None, (62, 12)),
        (ONE_WAY, (5, 6), (5, 4), "reachable", 35, 12, None),
        (["." * 22] * 3, (1, 1), (19, 1), "reachable", 60, 18, None),
        (["." * 22] * 3, (1, 1), (20, 1), "node_limit", 63, None, (63, 19)),
        ("." * 26, (0, 0), (24, 0), "reachable", 25, 24, None),
        ("." * 26, (0, 0), (25, 0), "too_far", 26, 25, (26, 25)),
        ("S#/#G", None, None, "no_route", 1, None, None),
        ("S#G", None, None, "no_route", 1, None, None),
        ("S#", None, (1, 0), "goal_blocked", 0, None, None),
        ("S~", None, (1, 0), "goal_blocked", 0, None, None),
        ("S", None, (0, 0), "reachable", 1, 0, None),
        (["S" + "." * 19 + "#G"] + ["." * 20 + "##"] * 9, None, None, "node_limit", 63, None, (None, None)),
    ],
)
def test_known_values(drawn, start, goal, verdict, nodes, distance, needs):
    result = search(grid_of(drawn), start, goal)
    assert (result.verdict, result.nodes, result.distance, result.needs) == (verdict, nodes, distance, needs)


def test_known_routes():
    assert search(grid_of("S..../....G")).path == [(0, 0), (1, 1), (2, 1), (3, 1), (4, 1)]
    round_the_wall = search(grid_of("...../.S#G./....."))
    assert (round_the_wall.nodes, round_the_wall.path[2]) == (14, (2, 0))
    assert search(grid_of("S"), goal=(0, 0)).path == [(0, 0)]


@pytest.mark.parametrize("point", [(-1, 0), (0, -1), (3, 0), (0, 2), (10**30, 0), (0.5, 0), "ab", (1,)])
def test_a_point_off_the_map_does_not_wrap_round(point):
    for start, goal in ((point, (0, 0)), ((0, 0), point)):
        with pytest.raises(MapError):
            search(grid_of(".../..."), start, goal)


def test_x_is_across_and_y_is_down_on_a_map_that_is_not_square():
    assert search(grid_of("...../...#."), (0, 0), (3, 1)).verdict == "goal_blocked"
    assert search(grid_of("...../...#."), (0, 0), (4, 0)).distance == 4


@pytest.mark.parametrize("vary_rules", [False, True])
def test_the_kernel_agrees_with_the_naive_search(vary_rules):
    rng, improvements = random.Random(vary_rules), 0
    for _ in rounds(2500):
        rows, rules = random_rows(rng, 14 if vary_rules else 30), random_rules(rng) if vary_rules else Rules()
        rows = with_costs(rng, rows)
        grid = grid_of(rows)
        for _ in range(2):  # the second search reuses the first one's buffers
            start, goal = rng.choice(naive.floor_cells(rows)), (rng.randrange(grid.width), rng.randrange(grid.height))
            expected, traced = naive.search(rows, start, goal, rules), trace(grid, start, goal, rules)
            found = traced.result
            assert (found.verdict, found.nodes, found.path) == (expected.verdict, expected.nodes, expected.path)
            assert found.cost == (expected.path and naive.route_cost(rows, rules, expected.path))
            assert found.distance == (expected.path and naive.distance(expected.path))
        steps = list(traced)
        assert [grid.point(step.expanded.cell) for step in steps] == expected.expanded
        assert [(described(grid, s.registered), described(grid, s.improved)) for s in steps] == expected.changes
        for node in (step.expanded for step in steps if rules.algorithm not in ("bfs", "dijkstra")):
            assert node.h == naive.heuristic(rules, grid.point(node.cell), traced.result.goal)
        improvements += sum(len(step.improved) for step in steps)
    assert improvements


@pytest.mark.parametrize("name", ["one-click", "ragnarok", "rathena", "shortest", None])
def test_reach_equals_one_search_a_cell(name):
    rng = random.Random(str(name))
    for _ in rounds({"one-click": 1500, None: 2500}.get(name, 150)):
        rows = with_costs(rng, random_rows(rng, 34 if name else 16))
        rules, start = NAMED[name] if name else random_rules(rng, jumps=True), rng.choice(naive.floor_cells(rows))
        assert set(reach(grid_of(rows), start, rules).cells) == reach_by_searches(rows, start, rules), (rows, rules)


def test_reach_is_still_right_when_the_journal_fills_up(monkeypatch):
    monkeypatch.setattr(sweeper, "JOURNAL_ENTRIES_PER_NODE", 1)
    rng, rules = random.Random(1), Rules(algorithm="greedy", diagonal_cost=20)
    for _ in rounds(60):
        rows = random_rows(rng, 16, 8)
        start = rng.choice(naive.floor_cells(rows))
        assert set(reach(grid_of(rows), start, rules).cells) == reach_by_searches(rows, start, rules)


def test_the_limits_in_needs_let_the_move_succeed():
    rng = random.Random(2)
    refused = 0
    for _ in rounds(3000):
        rows, rules = random_rows(rng, 14), random_rules(rng)
        grid, (start, goal) = grid_of(rows), rng.choices(naive.floor_cells(rows), k=2)
        needs = search(grid, start, goal, rules).needs
        if needs and needs.nodes:
            refused += 1
            assert search(grid, start, goal, rules.without_limits().changed(max_nodes=needs[0], max_distance=needs[1]))
        elif needs and rules.algorithm != "direct":
            assert goal not in naive.region(rows, start, rules)
    assert refused > 20


@pytest.mark.parametrize("name", ["one-click", "ragnarok", "hercules"])
def test_raising_a_limit_never_shrinks_the_reachable_area(name):
    rng = random.Random(3)
    for _ in rounds(200):
        rows = random_rows(rng, 24)
        grid, start = grid_of(rows), rng.choice(naive.floor_cells(rows))
        rules = NAMED[name].changed(max_nodes=rng.randint(5, 80), max_distance=rng.randint(2, 24))
        area = set(reach(grid, start, rules).cells)
        for key in ("max_nodes", "max_distance"):
            raised = rules.changed(**{key: rng.choice((getattr(rules, key) + rng.randint(1, 9), None))})
            assert area <= set(reach(grid, start, raised).cells)


@pytest.mark.parametrize("changes", [{}, {}, {"order": "N E S W"}, {"cut_corners": True}, {"revisit": "open"}])
def test_shortest_agrees_with_dijkstra(changes):
    rng, rules = random.Random(str(changes)), NAMED["shortest"].changed(**changes)
    for _ in rounds(1200):
        rows = random_rows(rng, 28)
        grid, (start, goal) = grid_of(rows), rng.choices(naive.floor_cells(rows), k=2)
        found, expected = (search(grid, start, goal, rules.changed(algorithm=name)) for name in ("jps", "dijkstra"))
        assert (found.verdict, found.steps, found.distance) == (expected.verdict, expected.steps, expected.distance)
        if found:
            assert (found.path[0], found.path[-1], naive.distance(found.path)) == (start, goal, found.distance)
            for (x, y), (next_x, next_y) in pairwise(found.path):
                assert max(abs(next_x - x), abs(next_y - y)) == 1
                assert naive.is_legal(rows, x, y, next_x - x, next_y - y, rules.cut_corners)


@pytest.mark.parametrize("heuristic", ["manhattan", "euclidean", "octile", "chebyshev"])
def test_the_largest_costs_on_the_widest_map_do_not_overflow(heuristic):
    rules = Rules(straight_cost=10**9, diagonal_cost=10**9, heuristic=heuristic, max_nodes=10**99, max_distance=10**99)
    step = next(iter(trace(open_floor(8192, 3), (0, 0), (8191, 2), rules)))
    assert step.expanded.f == naive.heuristic(rules, (0, 0), (8191, 2))


def test_regions_and_straight_lines_match_their_definitions():
    rng = random.Random(4)
    for _ in rounds(600):
        rows, rules = random_rows(rng), random_rules(rng)
        grid, floor = grid_of(rows), naive.floor_cells(rows)
        one, other = rng.choices(floor, k=2)
        labels, sizes, _ = terrain.regions(grid, rules)
        region = {at for at in floor if labels[grid.cell(at)] == labels[grid.cell(one)]}
        assert region == naive.region(rows, one, rules)
        assert sizes[labels[grid.cell(one)]] == len(region)
        assert Sight(grid).can_see(grid.cell(one), grid.cell(other)) == naive.line_is_clear(rows, one, other, "#")


@pytest.mark.skipif(INTERPRETED, reason="needs the compiled kernel's speed")
def test_a_walled_in_goal_on_a_large_map_is_answered_without_a_flood():
    cells = bytearray(2000 * 2000)
    cells[-2] = cells[-2001] = 1
    grid, rules = Grid(2000, 2000, bytes(cells)), Rules(max_nodes=None)
    searcher = Searcher(grid, rules)
    assert (searcher.run(0, len(cells) - 1), searcher.nodes) == ("no_route", 2000 * 2000 - 3)
    assert searcher._kernel.count < 20_000


@pytest.mark.parametrize("rows", [["."], ["." * 8192], ["."] * 8192])
def test_the_thinnest_maps(rows):
    for name, most in (("one-click", 25), ("hercules", 18), ("shortest", 8192)):
        assert reach(grid_of(rows), (0, 0), name).count == min(most, len(rows) * len(rows[0]))


def test_needs_looks_again_where_skipped_nodes_made_the_route_longer():
    rng, longer = random.Random(5), 0
    for _ in rounds(1500):
        rows = random_rows(rng, 9, 5)
        rules = Rules(algorithm="greedy", at_limit="skip", max_nodes=rng.randint(8, 20), max_distance=2)
        grid, ends = grid_of(rows), rng.choices(naive.floor_cells(rows), k=2)
        found, free = search(grid, *ends, rules), search(grid, *ends, rules.without_limits())
        if found.verdict == "too_far":
            assert found.needs == (free.nodes, free.distance)
            longer += found.nodes != free.nodes
    assert longer or INTERPRETED


@pytest.mark.parametrize("radius", [31, 32, 63, 64, 70])
def test_windows_of_several_words_a_row_equal_one_search_a_cell(radius):
    rng = random.Random(radius)
    for _ in rounds(12):
        rows = ["".join(rng.choices(".#~", (14, 1, 1), k=150)) for _ in range(4)]
        start = rng.choice([at for at in naive.floor_cells(rows) if 60 < at[0] < 90])
        measure, blocked = rng.choice(CHOICES["measure"]), rng.choice((None, radius - 2))
        rules = Rules(max_nodes=None, max_distance=radius, max_distance_blocked=blocked, measure=measure)
        assert set(reach(grid_of(rows), start, rules).cells) == reach_by_searches(rows, start, rules)


@pytest.mark.parametrize(("goal", "verdict"), [((0, 2), "reachable"), ((0, 3), "node_limit"), ((4, 0), "node_limit")])
def test_two_nodes_in_one_slot_refuse_a_move_that_would_have_walked(goal, verdict):
    grid, rules = grid_of(["." * 6] * 6), Rules(node_table=3, max_distance=4)
    found = search(grid, (0, 0), goal, rules)
    assert found.verdict == verdict
    if not found:
        (x, y), (other_x, other_y) = found.collision
        assert (x - 3 * y) % 9 == (other_x - 3 * other_y) % 9 and (x, y) != (other_x, other_y)
        assert found.path is None and found.needs == (found.nodes, sum(goal))
    assert search(grid, (0, 0), (5, 0), rules).verdict == "too_far"


def test_the_dead_edge_is_wall_only_on_a_whole_ragnarok_map_and_under_that_rule():
    rng = random.Random(6)
    for _ in rounds(100):
        rows = random_rows(rng, 9, 3)
        walled, grid = naive.with_dead_edge(rows), replace(grid_of(rows), has_dead_edge=True)
        for start in naive.floor_cells(walled)[:1]:
            assert set(reach(grid, start).cells) == reach_by_searches(walled, start, Rules())
            assert set(reach(grid, start, Rules(dead_edge=False)).cells) == reach_by_searches(rows, start, Rules())
    grid = replace(grid_of(".../.../..."), has_dead_edge=True)
    assert search(grid, (0, 1), (2, 1)).verdict == search(grid, (0, 1), (1, 0)).verdict == "goal_blocked"
    assert search(grid, (0, 1), (2, 0), "shortest") and search(grid.crop(Box(0, 0, 3, 2)), (0, 1), (2, 0))
    with pytest.raises(MapError, match="top or right edge"):
        search(grid, (2, 2), (0, 1))
