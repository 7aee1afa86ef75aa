"""Each analysis against its definition, worked out a cell at a time."""

import random

import numpy as np
import pytest
from support import naive
from support.helpers import INTERPRETED, grid_of, random_rows, random_rules, reach_by_searches, rounds, with_costs

import rogue_path
from rogue_path import Rules
from rogue_path.analysis import survey as survey_module

pytestmark = pytest.mark.kernel


def cases(seed, count, most=16):
    rng = random.Random(seed)
    for number in rounds(count):
        rows = with_costs(rng, random_rows(rng, most))
        usual = Rules(max_nodes=rng.choice((12, 25, 60)), at_limit=rng.choice(("stop", "skip")))
        rules = random_rules(rng, jumps=True) if number % 2 else usual
        yield rng, rows, grid_of(rows), rng.choice(naive.floor_cells(rows)), rules


def test_explain_gives_each_unreached_cell_its_cause():
    for _, rows, grid, start, rules in cases(0, 300):
        found, region = rogue_path.explain(grid, start, rules), naive.region(rows, start, rules)
        verdicts = {at: rogue_path.search(grid, start, at, rules).verdict for at in naive.floor_cells(rows)}
        for cause, cells in (("node_limit", found.node_limit), ("too_far", found.too_far), ("no_route", found.cut_off)):
            assert cells == [
                at for at, verdict in verdicts.items() if (verdict if at in region else "no_route") == cause
            ]


def test_one_way_cells_work_in_exactly_one_direction():
    seen = 0
    for _, rows, grid, start, rules in cases(1, 400):
        there = reach_by_searches(rows, start, rules)
        back = {at for at in naive.floor_cells(rows) if rogue_path.search(grid, at, start, rules)}
        found = rogue_path.one_way(grid, start, rules)
        assert (set(found.to_only), set(found.from_only)) == (there - back, back - there)
        seen += len(there ^ back)
    assert seen


def test_symmetry_lists_what_changes_when_the_map_is_turned():
    turns = {
        "turn_90": lambda a: np.rot90(a, -1), "turn_180": lambda a: np.rot90(a, 2), "turn_270": np.rot90,
        "mirror_east_west": np.fliplr, "mirror_north_south": np.flipud,
        "mirror_nw_se": np.transpose, "mirror_ne_sw": lambda a: np.rot90(a, 2).T,
    }  # fmt: skip
    seen = 0
    for _, rows, grid, start, rules in cases(2, 150):
        found, reached = rogue_path.symmetry(grid, start, rules), reach_by_searches(rows, start, rules)
        for name, turn in turns.items():
            numbers = turn(np.arange(len(grid.cells)).reshape(grid.height, grid.width))
            moved = {grid.point(int(cell)): (x, y) for (y, x), cell in np.ndenumerate(numbers)}
            turned = ["".join(row) for row in turn(np.array([list(row) for row in rows]))]
            after = reach_by_searches(turned, moved[start], rules)
            assert set(found.changed_by[name]) == {at for at in moved if (at in reached) != (moved[at] in after)}
        assert set(found.changed) == set().union(*found.changed_by.values())
        seen += len(found.changed)
    assert seen


def test_versus_lists_where_two_rule_sets_differ():
    for rng, rows, grid, start, rules in cases(3, 200):
        other = random_rules(rng)
        first, second = reach_by_searches(rows, start, rules), reach_by_searches(rows, start, other)
        found = rogue_path.versus(grid, start, rules, other=other)
        assert (set(found.only_first), set(found.only_second)) == (first - second, second - first)


@pytest.mark.parametrize("metric", survey_module.METRICS)
def test_a_survey_counts_from_every_cell_whatever_the_jobs(metric, monkeypatch):
    monkeypatch.setattr(survey_module, "WINDOW_CELLS_PER_BATCH", 300)  # many batches, even on a small map
    for rng, rows, grid, _, rules in cases(metric, 100, 8 if INTERPRETED else 14):
        reached = {at: set(rogue_path.reach(grid, at, rules).cells) for at in naive.floor_cells(rows)}
        expected = np.full((grid.height, grid.width), -1)
        for at, cells in reached.items():
            one_way, spots = sum(at not in reached[cell] for cell in cells), rogue_path.spots(grid, at, rules).count
            expected[at[::-1]] = {"reach": len(cells), "one-way": one_way, "spots": spots}[metric]
        found = rogue_path.survey(grid, metric, rules, jobs=rng.choice((1, 2, 5)))
        assert found.counts.tolist() == expected.tolist()
        values = sorted(expected[expected >= 0].tolist(), reverse=metric != "reach")
        assert (found.cells, found.total, found.min, found.max) == (len(values), sum(values), min(values), max(values))
        assert all(expected[at[::-1]] == count for at, count in found.worst)
        assert [count for _, count in found.worst[:1]] == [value for value in values[:1] if value]


def test_a_survey_of_solid_wall_is_empty():
    found = rogue_path.survey(grid_of("##/##"))
    assert (found.cells, found.total, found.max, found.worst) == (0, 0, None, [])


def test_compare_measures_the_excess_over_the_shortest_route():
    rows = ["S....", ".###.", "....G"]
    found = {each.name: each for each in rogue_path.compare(grid_of(rows))}
    assert list(found) == ["one-click", "bfs", "greedy", "dijkstra", "astar", "shortest"]
    assert all(each.excess == 0 and len(each.explored) == each.result.nodes for each in found.values())
    zigzag = rogue_path.compare(grid_of("S.G/..."), rules={"bfs": Rules(algorithm="bfs")})[0]
    assert zigzag.excess == pytest.approx(2 * 2**0.5 - 2)


@pytest.mark.parametrize(("side", "margin", "area_side"), [(40, 3, 40), (41, 3, 11), (41, 0, 5)])
def test_explain_covers_all_of_a_small_map_and_a_margin_on_a_larger_one(side, margin, area_side):
    area = rogue_path.explain(grid_of(["." * side] * side), (20, 20), Rules(max_distance=2), margin).area
    assert (area.width, area.height) == (area_side, area_side)


@pytest.mark.parametrize(
    ("options", "words"),
    [({"jobs": 0}, "jobs"), ({"jobs": 257}, "jobs"), ({"metric": "size"}, "metric"), ({"attack_range": 0}, "range"),
     ({"monster_range": 0}, "range")],
)  # fmt: skip
def test_a_survey_checks_its_options(options, words):
    assert rogue_path.survey(grid_of(".."), jobs=256, attack_range=1, monster_range=1).total == 4
    with pytest.raises(rogue_path.RoguePathError, match=words):
        rogue_path.survey(grid_of(".."), **options)


def test_progress_rises_to_the_number_of_floor_cells(monkeypatch):
    monkeypatch.setattr(survey_module, "WINDOW_CELLS_PER_BATCH", 16)
    calls = []
    rogue_path.survey(grid_of("..../.#.."), progress=lambda *call: calls.append(call))
    assert calls == [(2, 7), (4, 7), (6, 7), (7, 7)]


def test_compare_shows_the_whole_region_that_a_walled_in_goal_makes_a_search_fill():
    rows = ["S" + "." * 49] + ["." * 50] * 48 + ["#" * 50, "G" * 1 + "." * 49]
    (found,) = rogue_path.compare(grid_of(rows), rules={"plain": Rules(algorithm="dijkstra", max_nodes=None)})
    assert (found.result.verdict, found.excess, sorted(found.explored)) == ("no_route", None, list(range(49 * 50)))


def test_symmetry_looks_as_far_as_a_corridor_lets_the_search_go():
    # Down a corridor a step takes one node, so the room at its end is 26 cells from the start and still decides.
    rows = ["#" * 27 + "...", "." * 30, "#" * 27 + "..."]
    found = rogue_path.symmetry(grid_of(rows), (1, 1), Rules(max_nodes=31, at_limit="skip", max_distance=None))
    assert found.changed and all(x >= 27 for x, _ in found.changed)


def test_one_way_sees_a_cell_that_only_the_way_back_keeps_within_the_blocked_limit():
    rng, from_only = random.Random(9), 0
    rules = Rules(max_nodes=None, max_distance=9, max_distance_blocked=6, measure="steps", algorithm="greedy")
    for _ in rounds(60):
        rows = random_rows(rng, 14, 10)
        grid, start = grid_of(rows), rng.choice(naive.floor_cells(rows))
        there = reach_by_searches(rows, start, rules)
        back = [at for at in naive.floor_cells(rows) if at not in there and rogue_path.search(grid, at, start, rules)]
        assert rogue_path.one_way(grid, start, rules).from_only == back
        from_only += len(back)
    assert from_only or INTERPRETED


@pytest.mark.parametrize(("side", "apart"), [(12, 2), (23, 2), (24, 3), (95, 11), (96, 12), (120, 12)])
def test_each_worst_cell_is_the_worst_that_is_not_in_the_place_of_an_earlier_one(side, apart):
    rng = random.Random(side)
    rows = ["".join(rng.choices(".~", (3, 1), k=side)) for _ in range(6)]
    found = rogue_path.survey(grid_of(rows), "spots", Rules(max_nodes=9), attack_range=3)
    left = {at: found.counts[at[::-1]] for at in naive.floor_cells(rows) if found.counts[at[::-1]]}
    for at, count in found.worst:
        assert (at, count) == max(left.items(), key=lambda item: item[1])
        left = {other: n for other, n in left.items() if max(abs(other[0] - at[0]), abs(other[1] - at[1])) >= apart}
    assert len(found.worst) == 10 or not left
