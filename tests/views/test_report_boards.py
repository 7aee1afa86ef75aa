"""What part of a map each report draws, and where it puts the two ends."""

import pytest
from support.helpers import grid_of
from support.scenes import label_at, mark_at, text_of

import rogue_path
from rogue_path import Grid, Rules
from rogue_path.drawing.results import report_of
from rogue_path.grid import Box
from rogue_path.views.locale import Language
from rogue_path.views.reports.trace_scenes import slide_stride
from rogue_path.views.reports.turns import view_of
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Panels

ENGLISH = Language.ENGLISH
LARGE = Grid(90, 60, bytes(90 * 60), start=(40, 20), goal=(43, 20))
ONE_STEP = Rules(max_distance=1, measure="steps")


def scenes_of(grid, result):
    still = report_of(grid, result, ENGLISH).still(ENGLISH)
    return still.scenes if isinstance(still, Panels) else [still]


@pytest.mark.parametrize("ask", [rogue_path.trace, rogue_path.route, rogue_path.compare, rogue_path.reach])
def test_the_start_and_the_goal_are_drawn_and_named_in_their_order(ask):
    grid = grid_of("..../S..G")
    for scene in scenes_of(grid, ask(grid)):
        assert [mark_at(scene.board, at) for at in ((0, 1), (3, 1))] == [marks.START, marks.GOAL]
    text = text_of(report_of(grid, ask(grid), ENGLISH))
    assert any(words in text for words in ("(0,1) to (3,1)", "Start: (0,1)\nGoal: (3,1)", "The goal (3,1) is reached"))


@pytest.mark.parametrize(
    ("ask", "corners"),
    [
        (lambda: rogue_path.reach(LARGE, rules=ONE_STEP), ((38, 18), (42, 22))),
        (lambda: rogue_path.explain(LARGE, rules=ONE_STEP), ((36, 16), (44, 24))),
        (lambda: rogue_path.route(LARGE), ((36, 16), (47, 24))),
        (lambda: rogue_path.spots(LARGE, attack_range=2), ((34, 14), (46, 26))),
        (lambda: rogue_path.compare(LARGE, rules=["astar"]), ((38, 18), (44, 22))),
        (lambda: rogue_path.chase(LARGE, turns=0), ((36, 16), (47, 24))),
        (lambda: rogue_path.escape(LARGE, 1, player=(0, 0), monsters=[(1, 1)]), ((0, 0), (4, 4))),
    ],
)
def test_of_a_large_map_the_result_and_a_margin_are_drawn(ask, corners):
    assert LARGE.corners(scenes_of(LARGE, ask())[0].board.box) == corners


@pytest.mark.parametrize(("monster", "fits"), [((51, 21), True), ((52, 21), False), ((41, 22), False)])
def test_a_chase_shows_everyone_only_if_they_fit_both_ways(monster, fits):
    (turn,) = rogue_path.chase(LARGE, turns=0, player=(40, 20), monsters=[("rain", monster)])
    assert view_of(LARGE, turn, 20, 10) == ((36, 16, 56, 26) if fits else (30, 15, 50, 25))


def test_the_bands_of_faults_begin_with_none_and_are_narrow_at_the_low_end():
    grid = grid_of([".#" + "." * 9 + "~."] + ["##" + "." * 9 + "~#"] * 3)
    found = rogue_path.survey(grid, "spots", jobs=1)
    (scene,) = scenes_of(grid, found)
    assert (label_at(scene, (0, 0)), found.min) == ("0 cells", 0) and found.max > 16
    assert [label for _, label in scene.key[:2]] == ["0 cells", "1 cell"]


def test_a_change_is_numbered_only_where_there_is_one():
    before, after = grid_of("...#."), grid_of("..##.")
    (scene,) = scenes_of(after, rogue_path.survey_change(before, after, jobs=1))
    assert scene.board.numbers == {0: "-1", 1: "-1", 2: "-3"} and label_at(scene, (4, 0)) == "unchanged"


def test_a_dead_monster_is_listed_and_not_drawn():
    grid = rogue_path.parse("@M#")
    *_, last_alive, dead = rogue_path.chase(grid, "AAAAA")
    (before,), (after,) = (scenes_of(grid, turn) for turn in (last_alive, dead))
    assert label_at(before, (1, 0)).startswith("greedy (1,0) hp 1") and mark_at(after.board, (1, 0)) == marks.FLOOR


@pytest.mark.parametrize(("boxes", "stride"), [([(2000, 50)], 1), ([(2000, 100)], 2), ([(50, 2000)] * 2, 2)])
def test_slides_are_thinned_by_the_cells_of_all_their_boards(boxes, stride):
    assert slide_stride(900, [Box(0, 0, width, height) for width, height in boxes]) == stride
