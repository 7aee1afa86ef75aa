"""Edits to a map, and what they change, against two whole runs."""

import random
import re
from dataclasses import replace

import numpy as np
import pytest
from support import naive
from support.helpers import grid_of, random_rows, random_rules, records, rounds, run

from rogue_path import Grid, RoguePathError, Rules, survey, survey_change
from rogue_path.pathfinding.sweep_plan import SweepPlan


def test_with_cells_takes_points_and_rectangles_and_the_smaller_wins():
    grid = grid_of("...../.9.../.....")
    room = grid.with_cells(wall=[(0, 0, 3, 2), (2, 1)], floor=[(3, 1, 1, 1)], gap=np.array([[4, 2]]))
    assert room == grid_of("####./#.#../####~") and grid.costs
    assert Grid.from_array(np.ones((2, 2), bool), y_up=True).with_cells(wall=[(0, 0)]).cells == bytes([0, 0, 1, 0])


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        ({"wall": [(3, 0)]}, r"edit \(3,0\) is off the map"),
        ({"gap": [(0, 0, 0, -1)]}, "off the map"),
        ({"floor": (0, 0)}, "not a list of points"),
        ({"wall": [(0, 0, 1)]}, "not a point"),
        ({"wall": [(0.5, 0)]}, "not a point"),
        ({"wall": [(0, 0, 1, 0)], "gap": [(1, 0, 2, 0)]}, r"disagree about \(1,0\)"),
    ],
)
def test_a_bad_edit_gets_a_clear_error(edits, words):
    with pytest.raises(RoguePathError, match=words):
        grid_of("...").with_cells(**edits)


@pytest.mark.kernel
@pytest.mark.parametrize("metric", ["reach", "one-way", "spots"])
def test_a_survey_of_changes_equals_the_difference_of_two_whole_surveys(metric):
    rng, local, changed = random.Random(metric), 0, 0
    for number in rounds(150):
        rows = [row * 4 for row in random_rows(rng, 10, 8)[:5]]
        rules = random_rules(rng) if number % 2 else Rules(measure=rng.choice(("walked", "steps")))
        rules = rules.changed(max_distance=rng.randint(2, 6), max_nodes=rng.choice((None, 14, 30)))
        before = grid_of(rows)
        x, y = rng.randrange(before.width), rng.randrange(4)
        after = before.with_cells(**{rng.choice(("wall", "gap", "floor")): [(x, y, x, y + 1)]})
        old, new = (survey(grid, metric, rules, attack_range=3, jobs=1).counts for grid in (before, after))
        found = survey_change(before, after, metric, rules, attack_range=3, jobs=1)
        assert found.change.tolist() == (new.clip(0) - old.clip(0)).tolist(), (rows, x, y, rules)
        assert (found.changed, found.total) == ((old != new).sum(), found.change.sum())
        local += SweepPlan.of(before, rules).edit_radius < 12
        changed += found.changed
    assert local and changed


def test_a_survey_of_changes_works_only_near_the_edits():
    before, totals = grid_of(["." * 200] * 3), set()
    survey_change(before, before.with_cells(wall=[(100, 1)]), progress=lambda done, total: totals.add(total))
    assert 48 * 3 < min(totals) <= max(totals) <= 51 * 3
    with pytest.raises(RoguePathError, match="differ"):
        survey_change(before, replace(before, top_left=(1, 0)))


@pytest.mark.parametrize("words", ["reach maps/market.txt", "spots maps/cliff.txt"])
def test_a_diff_lists_what_two_whole_runs_differ_in(words):
    edits = "--wall", "8,1,8,3", "--gap", "9,5", "--floor", "12,6", "--floor", "9,4"
    (before,), (after,), (diff,) = (records(*words.split(), *more) for more in ((), edits, (*edits, "--diff")))
    assert diff["cells"] == after["cells"] != before["cells"]
    assert diff["gained"] == [at for at in after["cells"] if at not in before["cells"]]
    assert diff["lost"] == [at for at in before["cells"] if at not in after["cells"]]
    text = run(*words.split(), *edits, "--diff").out
    assert re.search(rf"lost by the edits(, with \d+ built over)?: {len(diff['lost'])}\b", text)


def test_the_command_maps_the_change_in_each_count(tmp_path):
    words = "survey", "-", "--wall=2,0", "--diff"
    (found,) = records(*words, stdin="....")
    assert (found["changed"], found["min"], found["max"], found["worst"][0]) == (4, -4, -2, {"at": [3, 0], "count": -3})
    run(*words, "-o", tmp_path / "change.csv", stdin="....")
    assert (tmp_path / "change.csv").read_text() == "x,y,change\n0,0,-2\n1,0,-2\n2,0,-4\n3,0,-3\n"


@pytest.mark.parametrize(
    ("words", "rows", "harm"),
    [
        ("--wall=2,0", "....", 3),  # the walled cell's own fall of 4 harms nobody
        ("--floor=2,0", "..#.", 0),
        ("--gap=1,0 --metric=spots", "...", 1),
        ("--floor=1,0 --metric=spots", ".~.", 0),
    ],
)
def test_a_limit_on_a_change_is_on_the_greatest_for_the_worse(words, rows, harm):
    checked = "survey", "-", *words.split(), "--diff", "--fail-above"
    assert run(*checked, harm, stdin=rows).status == 0
    if harm:
        done = run(*checked, harm - 1, stdin=rows)
        assert done.status == 1 and f"a count {'rises' if 'spots' in words else 'falls'} by {harm}," in done.err


@pytest.mark.parametrize(
    "command", ["trace", "check", "route", "reach", "spots", "survey", "show", "compare", "chase", "escape"]
)
def test_edits_act_on_every_command_as_an_edited_file_does(command):
    rows = ["S.....", "......", ".....G"]
    plain, edited = "\n".join(rows), "\n".join(naive.edited(rows, [(3, 0), (3, 1)], "#"))
    assert run(command, "-", "--wall=3,0,3,1", stdin=plain).out == run(command, "-", stdin=edited).out


def test_a_bad_edit_or_a_diff_without_one_is_refused():
    for words, message in (("--wall=9,0", "off the map"), ("--wall=1,2,3", "X,Y"), ("--diff", "give --wall")):
        done = run("reach", "-", words, stdin="S.G")
        assert done.status == 2 and message in done.err


def test_check_gives_the_nearest_cell_for_a_refused_move():
    refused, walked = records("check", "maps/market.txt", "maps/sample.txt", "--nearest")
    assert (refused["nearest"], walked["nearest"]) == ([12, 5], None)
    assert "nearest: (12,5)" in run("check", "maps/market.txt", "--nearest").out


@pytest.mark.parametrize(
    "words",
    [
        "reach maps/market.txt --start 12,6 --floor 12,6",
        "spots maps/cliff.txt --attacker 12,3 --floor 12,3 --set max_nodes=3",
    ],
)
def test_from_a_cell_that_the_edits_make_floor_all_is_gained(words):
    (diff,) = records(*words.split(), "--diff")
    assert diff["cells"] and (diff["gained"], diff["lost"]) == (diff["cells"], [])


def test_the_key_says_how_many_lost_cells_are_built_over():
    words = "reach", "maps/market.txt", "--floor", "12,6", "--wall", "9,3,9,5", "--diff"
    assert "◇ lost by the edits, with 3 built over: 4" in run(*words).out
