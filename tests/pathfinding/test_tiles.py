"""Counts made 64 starts at a time, against the naive reference, and each proof of the tiles at its bounds."""

import random
from array import array
from dataclasses import replace

import pytest
from support import naive
from support.helpers import INTERPRETED, grid_of, random_rows, random_rules, reach_by_searches, rounds, with_costs

from rogue_path import Rules, load_rules, spots, survey
from rogue_path.pathfinding.spotter import Ranges, SpotChecker
from rogue_path.pathfinding.sweep_plan import SweepPlan
from rogue_path.pathfinding.tiler import ReachCounter, Spotter, tile_count

pytestmark = pytest.mark.kernel


def counted(tiler, grid, starts):
    counts = array("i", [-1]) * len(grid.cells)
    for start in starts:
        counts[grid.cell(start)] = 0
    assert tiler.count(memoryview(counts), range(tile_count(grid))) == len(starts)
    assert counts.count(-1) == len(counts) - len(starts)
    return [counts[grid.cell(start)] for start in starts]


def some_floor(rng, rows, most):
    floor = naive.floor_cells(rows)
    return rng.sample(floor, min(most, len(floor)))


def rules_near_the_proofs(rng):
    straight, diagonal = rng.choice(((3, 5), (10, 14), (10, 14), (10, 15), (5, 5), (5, 4), (5, 9), (5, 10), (2, 7)))
    return random_rules(rng).changed(
        algorithm="astar", heuristic="manhattan", heuristic_weight=100, straight_cost=straight, diagonal_cost=diagonal,
        revisit=rng.choice(("reopen", "reopen", "reopen", "open", "never")),
        measure=rng.choice(("steps", "steps", "walked", "span")),
        max_nodes=rng.choice((None, None, rng.randint(1, 45))), max_distance=rng.randint(1, 12),
        node_table=rng.choice((None, rng.randint(1, 20))),
    )  # fmt: skip


@pytest.mark.parametrize("name", ["one-click", "rathena", "hercules", None])
def test_a_survey_counts_the_spots_that_the_naive_reference_finds(name):
    rng, seen = random.Random(f"tiles {name}"), 0
    for _ in rounds(30):
        rows = with_costs(rng, random_rows(rng, 26 if name else 11, 3))
        rules = load_rules(name) if name else random_rules(rng).changed(monster_open_edge=rng.random() < 0.5)
        has_edge, ranges = rng.random() < 0.5, (rng.choice((3, 9, 14)), rng.choice((1, 1, 3)))
        grid = replace(grid_of(rows), has_dead_edge=has_edge)
        counts = survey(grid, "spots", rules, attack_range=ranges[0], monster_range=ranges[1]).counts
        for x, y in some_floor(rng, naive.with_dead_edge(rows) if has_edge else rows, 3):
            assert counts[y, x] == len(naive.spots(rows, (x, y), rules, *ranges, has_edge)), (rows, x, y, rules, ranges)
            seen += counts[y, x]
    assert seen or INTERPRETED


@pytest.mark.parametrize("seed", range(2))
def test_every_lane_of_a_tile_has_the_spots_of_one_search_an_aim(seed):
    rng = random.Random(seed)
    for _ in rounds(60):
        rows, rules = random_rows(rng, 20, 6), rules_near_the_proofs(rng)
        grid, ranges, floor = grid_of(rows), Ranges(rng.choice((2, 5, 9)), 1), naive.floor_cells(rows)
        checker, monsters = SpotChecker(grid, rules, ranges), some_floor(rng, rows, 4 if INTERPRETED else 25)
        expected = [sum(checker.is_spot(grid.cell(at), grid.cell(each)) for at in floor) for each in monsters]
        assert counted(Spotter(grid, rules, ranges), grid, monsters) == expected, (rows, rules, ranges)


@pytest.mark.parametrize("make_rules", [rules_near_the_proofs, random_rules])
def test_tiles_count_what_one_search_a_goal_reaches(make_rules):
    rng, proofs = random.Random(make_rules.__name__), []
    for _ in rounds(400):
        rows, rules = random_rows(rng, 18, 4), make_rules(rng)
        grid, starts = grid_of(rows), some_floor(rng, rows, 4)
        plan = SweepPlan(rules, grid.width, grid.height)
        proofs.append(plan.tile_proofs(plan.radius))
        expected = [len(reach_by_searches(rows, start, rules)) for start in starts]
        assert counted(ReachCounter(grid, rules), grid, starts) == expected, (rows, starts, rules)
    assert any(each.ruling_steps for each in proofs) and any(each.walk_span for each in proofs)
    assert INTERPRETED or make_rules is random_rules or any(each.stairs_follow_walk for each in proofs)


def test_a_survey_of_reach_under_a_servers_rules_equals_the_naive_reference():
    rng, rules = random.Random(3), load_rules("hercules")
    for _ in range(0 if INTERPRETED else 4):
        rows = random_rows(rng, 40, 30)
        counts, floor = survey(grid_of(rows), "reach", rules).counts, naive.floor_cells(rows)
        (x, y), near = rng.choice(floor), range(-17, 18)
        goals = [goal for goal in floor if goal[0] - x in near and goal[1] - y in near]
        assert counts[y, x] == sum(naive.search(rows, (x, y), goal, rules).verdict == "reachable" for goal in goals)


@pytest.mark.parametrize(("diagonal", "has_head_start"), [(9, False), (10, True), (14, True), (15, False), (19, False)])
def test_a_flood_has_a_head_start_only_while_two_diagonals_add_less_than_a_step(diagonal, has_head_start):
    rng = random.Random(diagonal)
    for _ in rounds(40):
        rows = random_rows(rng, 16, 12)
        rules = load_rules("rathena").changed(diagonal_cost=diagonal, max_distance=rng.randint(4, 9))
        grid, starts = grid_of(rows), some_floor(rng, rows, 8)
        assert SweepPlan(rules, grid.width, grid.height).floods_with_head_start == has_head_start
        expected = [len(reach_by_searches(rows, start, rules)) for start in starts]
        assert counted(ReachCounter(grid, rules), grid, starts) == expected, (rows, starts, rules)


@pytest.mark.parametrize(("max_nodes", "spots_found"), [(18, []), (17, [(6, 1)])])
def test_a_greedy_walk_proves_no_goal_that_takes_a_node_too_many(max_nodes, spots_found):
    # The walk to (5, 1), which faces the attacker, registers 3 × 6 cells.
    grid, rules = grid_of(["." * 7] * 3), Rules(max_nodes=max_nodes, approach="facing")
    assert [at for at in spots(grid, (1, 1), rules).cells if at[1] == 1] == spots_found


def test_tiles_that_are_not_the_maps_are_refused():
    grid = grid_of(["." * 9] * 9)
    tiler, counts = ReachCounter(grid, Rules()), memoryview(array("i", [0]) * 81)
    assert tiler.count(counts, range(4)) == 81
    for arguments in ((counts, range(5)), (counts, range(-1, 4)), (counts[1:], range(4))):
        with pytest.raises(IndexError):
            tiler.count(*arguments)
    with pytest.raises(IndexError):
        Spotter(grid, Rules(), Ranges(9, 1)).spots(81)


@pytest.mark.skipif(INTERPRETED, reason="needs the compiled kernel's speed")
@pytest.mark.parametrize("attack_range", [9, 500])
def test_tiles_that_need_no_search_still_check_in(attack_range):
    def stop():
        raise TimeoutError

    grid = grid_of(["." * 600] * 600)
    spotter = Spotter(grid, load_rules("rathena" if attack_range == 9 else "shortest"), Ranges(attack_range, 1), stop)
    with pytest.raises(TimeoutError):
        spotter.count(memoryview(array("i", [0]) * 600**2), range(tile_count(grid) if attack_range == 9 else 1))
