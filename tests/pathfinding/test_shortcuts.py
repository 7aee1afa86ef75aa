"""Each shortcut on both sides of the bounds of its proof, and the checks that close the compiled code."""

import random

import pytest
from support import naive
from support.helpers import INTERPRETED, grid_of, random_rows, random_rules, reach_by_searches, rounds

from rogue_path import RoguePathError, Rules, reach, search
from rogue_path.pathfinding import plan, returns
from rogue_path.pathfinding.plan import BOUNDS, PRIORITY, STEPS, Plan
from rogue_path.pathfinding.returns import ReturnLedger
from rogue_path.pathfinding.searcher import Searcher
from rogue_path.pathfinding.sight import Sight
from rogue_path.pathfinding.sweep_plan import SweepPlan
from rogue_path.pathfinding.sweeper import Sweeper
from rogue_path.rules import KEYS, NAMED

pytestmark = pytest.mark.kernel


def assert_as_naive(rows, start, goal, rules):
    found, expected = search(grid_of(rows), start, goal, rules), naive.search(rows, start, goal, rules)
    assert (found.verdict, found.nodes, found.path) == (expected.verdict, expected.nodes, expected.path)
    return found


@pytest.mark.parametrize("ties", ["first", "last"])
@pytest.mark.parametrize(("max_nodes", "scans"), [(1016, True), (1017, False), (1100, False), (2000, False)])
def test_the_open_list_is_scanned_only_while_a_nodes_number_fits_in_its_rank(max_nodes, scans, ties):
    rules = Rules(algorithm="dijkstra", max_nodes=max_nodes, max_distance=None, ties=ties)
    assert Plan(rules, 60, 60).scans == scans
    assert assert_as_naive(["." * 60] * 60, (30, 30), (49, 34), rules).nodes > 1016


SNAKE = ["." * 21, "#" * 20 + ".", "." * 21, "." + "#" * 20] * 10


@pytest.mark.parametrize(
    ("rows", "goal", "changes"),
    [
        pytest.param(["." * 3000], (2999, 0), {"straight_cost": 750, "max_nodes": 20}, id="h across"),
        pytest.param(["."] * 3000, (0, 2999), {"straight_cost": 750, "max_nodes": 20}, id="h down"),
        pytest.param(SNAKE, (0, 38), {"straight_cost": 5300}, id="g"),
        pytest.param(
            [("#" * row + ".").ljust(20, "#") for row in range(20)],
            (19, 19),
            {"diagonal_cost": 120_000, "cut_corners": True},
            id="diagonal g",
        ),
    ],
)
def test_an_f_too_large_for_a_rank_goes_on_the_heap(rows, goal, changes):
    rules = Rules(**{"max_nodes": 1000, "max_distance": None, **changes})
    assert_as_naive(rows, (0, 0), goal, rules)
    assert not Plan(rules, len(rows[0]), len(rows)).scans


def test_the_greatest_f_that_is_scanned():
    # 68 nodes, 32 columns and 28 rows make 128 steps; a rank leaves 21 bits for f, less the value that means closed.
    assert [Plan(Rules(diagonal_cost=cost), 32, 28).scans for cost in (16383, 16384)] == [True, False]


@pytest.mark.parametrize(
    ("straight", "diagonal", "jumps"),
    [(5, 2, False), (5, 5, False), (5, 6, True), (5, 9, True), (5, 10, False), (5, 17, False)],
)
def test_jump_points_are_used_only_where_a_diagonal_costs_between_one_and_two_steps(straight, diagonal, jumps):
    rng = random.Random(diagonal)
    rules = NAMED["shortest"].changed(straight_cost=straight, diagonal_cost=diagonal)
    assert Plan(rules, 9, 9).jumps == jumps
    for _ in rounds(100):
        rows = random_rows(rng, 12)
        grid, ends = grid_of(rows), rng.choices(naive.floor_cells(rows), k=2)
        found, plain = search(grid, *ends, rules), search(grid, *ends, rules.changed(algorithm="astar"))
        assert (found.steps, found.distance) == (plain.steps, plain.distance)
        assert jumps or (found.nodes, found.path) == (plain.nodes, plain.path)


def test_the_proofs_name_real_keys():
    assert set(KEYS) >= STEPS | PRIORITY | BOUNDS


@pytest.mark.parametrize(
    ("shortcut", "rules"),
    [
        ("jumps", NAMED["shortest"]),
        ("scans", Rules()),
        ("finds_every_route", NAMED["hercules"]),
        ("needs_no_search", NAMED["shortest"]),
        ("reaches_whole_region", NAMED["shortest"]),
        ("one_search_serves_all", Rules(algorithm="bfs")),
        ("shares_work", Rules()),
        ("flood_rules_out", Rules()),
        ("follows_direct_walk", Rules()),
        ("sure_flood_steps", NAMED["rathena"]),
        ("sure_walk_span", Rules()),
        ("floods_with_head_start", NAMED["rathena"]),
    ],
)
def test_a_rule_that_no_proof_names_turns_a_shortcut_off(shortcut, rules, monkeypatch):
    assert getattr(SweepPlan(rules, 99, 99), shortcut)
    differences = Rules.differences
    monkeypatch.setattr(Rules, "differences", lambda *pair: {**differences(*pair), "portals": True})
    assert not getattr(SweepPlan(rules, 99, 99), shortcut)


@pytest.mark.parametrize("cell", [-1, 6])
def test_no_cell_off_the_map_reaches_the_compiled_code(cell):
    grid = grid_of(".../...")
    searcher, sight = Searcher(grid, Rules()), Sight(grid)
    calls = (
        searcher.run,
        searcher.walks,
        searcher.distance_limit,
        sight.can_see,
        lambda *ends: list(searcher.steps(*ends)),
    )
    for call in calls:
        call(0, 5)
        for ends in ((cell, 0), (0, cell)):
            with pytest.raises(IndexError):
                call(*ends)
    with pytest.raises(IndexError):
        Sweeper(grid, Rules()).sweep([cell])


def test_the_checked_objects_refuse_what_their_buffers_cannot_hold():
    grid = grid_of(".#./.#.")
    searcher = Searcher(grid, Rules())
    assert searcher.run(0, 2) == "no_route"
    with pytest.raises(LookupError):
        searcher.route()
    with pytest.raises(ValueError, match="order"):
        searcher.reorder([0, 1, 2, 3, 4, 5, 6, 8])
    with pytest.raises(ValueError, match="at most"):
        Sweeper(grid, Rules(), batch=1).sweep([0, 2])
    with pytest.raises(ValueError, match="like its model"):
        ReturnLedger(Sweeper(grid, Rules(max_distance=1))).add(Sweeper(grid, Rules()).swept())


def test_a_one_way_survey_is_refused_only_past_its_memory_limit(monkeypatch):
    model = Sweeper(grid_of(["." * 9] * 9), Rules(max_distance=2))
    needed = 21 * 2  # a band of two rows and two cells, and the cell itself; each with 13 bits
    monkeypatch.setattr(returns, "MAX_LEDGER_BYTES", needed)
    ReturnLedger(model)
    monkeypatch.setattr(returns, "MAX_LEDGER_BYTES", needed - 1)
    with pytest.raises(RoguePathError, match="1 GiB"):
        ReturnLedger(model)


@pytest.mark.skipif(INTERPRETED, reason="needs the compiled kernel's speed")
@pytest.mark.parametrize("changes", [{}, {"heuristic": "euclidean"}, {"algorithm": "dijkstra"}])
def test_a_long_sweep_checks_in_and_stops_when_that_raises(changes):
    def stop():
        raise TimeoutError

    grid = grid_of(["." * 600] * 600)
    with pytest.raises(TimeoutError):
        Sweeper(grid, Rules(max_nodes=None, max_distance=2000, **changes), check_in=stop).sweep([0])


@pytest.mark.parametrize("proof", ["follows_direct_walk", "sure_flood_steps"])
def test_a_proof_equals_one_search_a_goal_over_the_keys_that_switch_it_on_and_off(proof):
    rng, used = random.Random(proof), []
    for _ in rounds(1500):
        rows = random_rows(rng, 20, 8)
        straight, diagonal = rng.choice(((3, 5), (10, 14), (10, 14), (5, 5), (5, 4), (5, 1), (5, 9), (5, 10), (2, 7)))
        rules = random_rules(rng).changed(
            algorithm="astar", heuristic="manhattan", heuristic_weight=100,
            straight_cost=straight, diagonal_cost=diagonal,
            max_nodes=rng.choice((None, None, rng.randint(1, 45))), max_distance=rng.choice((None, rng.randint(1, 16))),
            node_table=rng.choice((None, rng.randint(1, 14))),
        )  # fmt: skip
        grid, start = grid_of(rows), rng.choice(naive.floor_cells(rows))
        used.append(bool(getattr(SweepPlan(rules, grid.width, grid.height), proof)))
        assert set(reach(grid, start, rules).cells) == reach_by_searches(rows, start, rules), (rows, start, rules)
    assert len(used) / 20 < sum(used) < len(used)


@pytest.mark.parametrize("ties", ["first", "last", "heap"])
def test_an_f_too_large_for_a_rank_on_the_heap_is_still_compared_whole(ties, monkeypatch):
    rng = random.Random(ties)
    assert (
        Plan(NAMED["shortest"], 512, 512).settings.dropped_bits
        == 0
        < Plan(NAMED["shortest"], 1024, 1024).settings.dropped_bits
    )
    monkeypatch.setattr(plan, "RANK_BITS", 15)
    for number in rounds(100):
        rows = random_rows(rng, 12, 8)
        rules = Rules(
            straight_cost=45001 + number, diagonal_cost=63001, ties=ties, heuristic_weight=rng.choice((100, 91))
        )
        start, goal = rng.choices(naive.floor_cells(rows), k=2)
        assert_as_naive(rows, start, goal, rules)
        assert set(reach(grid_of(rows), start, rules).cells) == reach_by_searches(rows, start, rules)
    assert Plan(rules, 8, 8).settings.dropped_bits > 12
