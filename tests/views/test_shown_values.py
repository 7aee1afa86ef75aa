"""Each value that a report shows has its own cell, name, colour and sign."""

import pytest
from support.helpers import grid_of
from support.scenes import label_at, mark_at, text_of

import rogue_path
from rogue_path import Rules
from rogue_path.views.locale import Language
from rogue_path.views.reports.changes import ChangeReport
from rogue_path.views.reports.contrasts import DiffReport, ExplanationReport, OneWayReport, VersusReport
from rogue_path.views.reports.route import RouteReport
from rogue_path.views.reports.spots import SpotsReport
from rogue_path.views.scene import heat, marks

ENGLISH = Language.ENGLISH


def assert_drawn(scene, point, mark, words):
    assert mark_at(scene.board, point) == mark and label_at(scene, point).startswith(words)


def test_cells_gained_and_lost_by_edits_have_their_own_marks():
    before, after = (rogue_path.reach(grid_of(rows)) for rows in ("...S.#.", ".#.S..."))
    scene = DiffReport("", after, before).scene(ENGLISH)
    assert_drawn(scene, (6, 0), marks.REACHED_BUT, "gained by the edits: 2")
    assert_drawn(scene, (0, 0), marks.LOST, "lost by the edits, with 1 built over: 2")
    assert_drawn(scene, (2, 0), marks.REACHED, "reached")
    assert mark_at(scene.board, (1, 0)) == marks.WALL


def test_spots_gained_and_lost_by_edits_have_their_own_marks():
    before, after = (rogue_path.spots(grid_of(rows), (3, 0)) for rows in ("..~....", "....~.."))
    scene = SpotsReport("", after, before).scene(ENGLISH)
    assert_drawn(scene, (6, 0), marks.REACHED_BUT, "gained by the edits: 2")
    assert_drawn(scene, (0, 0), marks.LOST, "lost by the edits: 2")


def test_each_reason_has_its_own_mark():
    found = rogue_path.explain(grid_of("S.....#."), rules=Rules(max_distance=2, max_nodes=4))
    scene = ExplanationReport("", found).scene(ENGLISH)
    assert_drawn(scene, (3, 0), marks.TOO_FAR, "too far: 1")
    assert_drawn(scene, (5, 0), marks.UNREACHED, "over the node limit: 2 cells")
    assert_drawn(scene, (7, 0), marks.CUT_OFF, "cut off: 1")


def test_each_direction_of_a_one_way_click_has_its_own_mark():
    reach = rogue_path.reach(grid_of("S.#.."))
    report = OneWayReport("", rogue_path.OneWay(reach, to_only=[(1, 0)], from_only=[(3, 0), (4, 0)]))
    assert_drawn(report.scene(ENGLISH), (1, 0), marks.REACHED_BUT, "you can click to it, and not back: 1")
    assert_drawn(report.scene(ENGLISH), (4, 0), marks.UNREACHED_BUT, "you can click from it, and not to it: 2")
    assert report.record()["counts"] == {"to_only": 1, "from_only": 2}


@pytest.mark.parametrize(
    ("first", "second", "mark", "counts"), [(3, 1, marks.REACHED_BUT, [2, 0]), (1, 3, marks.UNREACHED_BUT, [0, 2])]
)
def test_a_cell_that_one_rule_set_reaches_is_named_for_that_set(first, second, mark, counts):
    found = rogue_path.versus(grid_of("S...."), rules=Rules(max_distance=first), other=Rules(max_distance=second))
    report = VersusReport("", found)
    assert_drawn(report.scene(ENGLISH), (3, 0), mark, "only under one-click, max_distance=3: 2")
    assert report.record()["counts"] == dict(zip(("only_first", "only_second"), counts, strict=True))


def test_a_click_shows_the_last_digit_of_its_number_and_a_picture_the_whole_number():
    report = RouteReport("", rogue_path.route(grid_of("S" + "." * 23 + "G"), rules=Rules(max_distance=2)))
    lines = text_of(report, ascii=True).splitlines()
    assert "S*1*2*3*4*5*6*7*8*9*0*1*G" in lines
    assert [line for line in lines if line.startswith("Click ")] == [f"Click {n}: ({2 * n},0)" for n in range(1, 13)]
    assert report.still(ENGLISH).board.labels == {2 * n: str(n) for n in range(1, 13)}


@pytest.mark.parametrize(
    ("metric", "before", "after", "worse", "better", "worst"),
    [
        ("reach", "...#.", ".#...", ((0, 0), "-2"), ((4, 0), "+2"), "Worst: (0,0) -2"),
        ("spots", ".~...", "...~.", ((4, 0), "+2"), ((0, 0), "-2"), "Worst: (4,0) +2, (1,0) +1"),
    ],
)
def test_a_change_has_its_sign_and_is_warm_for_the_worse(metric, before, after, worse, better, worst):
    report = ChangeReport("", rogue_path.survey_change(grid_of(before), grid_of(after), metric, jobs=1))
    still = report.still(ENGLISH)
    for (point, change), shades in ((worse, heat.WARM), (better, heat.COOL)):
        assert mark_at(still.board, point).fill in [shade.fill for shade in shades]
        assert label_at(still, point) == change and int(still.board.numbers[point[0]]) == int(change)
    assert worst in text_of(report).splitlines()
    assert report.record()["worst"][0] == {"at": worse[0], "count": int(worse[1])}


def test_a_band_of_changes_has_a_sign_at_each_end():
    walled, opened = grid_of("....#......"), grid_of("...........")
    rise, fall = (
        ChangeReport("", rogue_path.survey_change(before, after, "reach", jobs=1)).still(ENGLISH)
        for before, after in ((walled, opened), (opened, walled))
    )
    assert (label_at(rise, (0, 0)), label_at(fall, (0, 0))) == ("+7..+11", "-7..-5")
