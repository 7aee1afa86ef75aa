"""The words, records and scenes of reports, on both sides of each of their thresholds."""

import json
import random
import re

import pytest
from support.helpers import ROOT, grid_of, random_rows
from support.scenes import text_of

import rogue_path
from rogue_path import Grid, Rules
from rogue_path.analysis.compare import compare, usual_rows
from rogue_path.analysis.fit.result import Fit
from rogue_path.analysis.fit.trials import Observation
from rogue_path.auditing.highlights import Look
from rogue_path.views.display import Display
from rogue_path.views.locale import Language
from rogue_path.views.points import ManyPoints, points
from rogue_path.views.render.lines import json_pieces
from rogue_path.views.render.media import MEDIA, Medium, file_kinds
from rogue_path.views.report import Picture
from rogue_path.views.reports import verdict
from rogue_path.views.reports.audit import Audited, AuditReport
from rogue_path.views.reports.audit_places import MARKS_BY_LOOK
from rogue_path.views.reports.chase import ChaseReport
from rogue_path.views.reports.check import CheckReport
from rogue_path.views.reports.compare import CompareReport
from rogue_path.views.reports.connect_four import FourReport
from rogue_path.views.reports.contrasts import ExplanationReport, SymmetryReport
from rogue_path.views.reports.fit import FitReport
from rogue_path.views.reports.reach import ReachReport
from rogue_path.views.reports.show import ShowReport
from rogue_path.views.reports.survey import SurveyReport
from rogue_path.views.reports.trace import TraceReport
from rogue_path.views.reports.turns import view_of
from rogue_path.views.scene import marks
from rogue_path.views.scene.frames import frame_stride
from rogue_path.views.scene.replay import Replay

ENGLISH = Language.ENGLISH
EVERY_STEP = slice(None)
# The longest side of a map that is always drawn whole.
SIDE = 40


def field(width, height):
    return Grid(width, height, bytes(width * height))


def trace_of(rows, rules="one-click", steps=EVERY_STEP):
    return TraceReport("", rogue_path.trace(grid_of(rows), rules=rules), steps)


def chase_of(grid, player, monsters, turns):
    played = rogue_path.chase(grid, turns=turns, player=player, monsters=[("greedy", at) for at in monsters])
    return ChaseReport("", grid, Rules(), played)


def test_a_json_trace_lists_each_node_whose_cost_fell():
    report = TraceReport("", rogue_path.trace(rogue_path.load(ROOT / "maps/dungeon.txt")), EVERY_STEP)
    *steps, _ = report.records()
    cost = {report.trace.result.start: 0}
    improvements = 0
    for step in steps:
        for node in step["registered"]:
            assert node["at"] not in cost
        for node in step["improved"]:
            assert node["g"] < cost[node["at"]] and node["parent"] == step["expanded"]
            improvements += 1
        cost |= {node["at"]: node["g"] for node in step["registered"] + step["improved"]}
    assert improvements > 0


@pytest.mark.parametrize(("count", "is_chunked"), [(65_536, False), (65_537, True)])
def test_points_are_chunked_past_65536_and_written_the_same(count, is_chunked):
    cells = points(field(300, 300), range(count), count)
    assert isinstance(cells, ManyPoints) == is_chunked
    line = "".join(json_pieces([{"count": count, "cells": cells}])).removesuffix("\n")
    assert line == json.dumps({"count": count, "cells": [[cell % 300, cell // 300] for cell in range(count)]})


@pytest.mark.parametrize(("count", "stride"), [(1, 1), (199, 1), (200, 2), (399, 2), (400, 3)])
def test_frames_are_thinned_from_200(count, stride):
    assert frame_stride(count) == stride


@pytest.mark.parametrize(("turns", "frames"), [(198, 199), (199, 100), (200, 101)])
def test_a_thinned_chase_ends_with_its_last_turn(turns, frames):
    report = chase_of(grid_of("..#.."), (0, 0), [(4, 0)], turns)
    titles = [scene.title for scene in report.animation(ENGLISH)]
    assert len(titles) == frames and titles[-1] == f"Turn {turns}"


@pytest.mark.parametrize(("last_step", "frames"), [(199, 200), (200, 101)])
def test_a_thinned_trace_ends_with_its_verdict(last_step, frames):
    report = trace_of("S" + "." * 210 + "G", Rules(max_nodes=None, max_distance=None), slice(last_step))
    titles = [scene.title for scene in report.animation(ENGLISH)]
    assert len(titles) == frames and titles[-1].endswith(": reachable")


@pytest.mark.parametrize(
    ("last_step", "title"), [(0, "reachable"), (2, "step 2 of 4, around (1,0): 3 nodes"), (9, "reachable")]
)
def test_a_picture_of_a_trace_stops_where_its_steps_do(last_step, title):
    assert trace_of("S...G", steps=slice(last_step)).still(ENGLISH).title == f"(0,0) to (4,0): {title}"


@pytest.mark.parametrize(("cost", "is_scaled"), [(10_000, False), (10_001, True)])
def test_f_is_shown_in_steps_above_a_cost_of_10000(cost, is_scaled):
    text = text_of(trace_of("S.G", Rules(straight_cost=cost, diagonal_cost=cost)))
    assert ("f is shown in straight steps." in text) == is_scaled == ("2.0" in text)


@pytest.mark.parametrize(("monsters", "are_numbered"), [(10, True), (11, False)])
def test_up_to_ten_monsters_are_numbered(monsters, are_numbered):
    text = text_of(chase_of(field(12, 3), (0, 2), [(x, 0) for x in range(monsters)], 0), ascii=True)
    assert text.splitlines()[1] == ("0123456789.." if are_numbered else "MMMMMMMMMMM.")
    assert ("9 greedy (9,0)" in text) == are_numbered


def test_a_chase_shows_all_of_a_small_map_and_part_of_a_larger_one():
    def view(width, height, monster):
        grid = field(width, height)
        return view_of(grid, chase_of(grid, (10, 10), [monster], 0).turns[0])

    assert view(SIDE, SIDE, (12, 10)) == (0, 0, SIDE, SIDE)
    assert view(SIDE + 1, SIDE, (12, 10)) == view(SIDE, SIDE + 1, (12, 10)) == (6, 6, 17, 15)
    assert view(200, 200, (SIDE + 1, 10)) == (6, 6, SIDE + 6, 15)
    assert view(200, 200, (SIDE + 2, 10)) == (0, 0, SIDE, SIDE)


@pytest.mark.parametrize(("extra", "is_whole"), [(0, True), (1, False)])
def test_reach_draws_all_of_a_small_map(extra, is_whole):
    grid = field(SIDE + extra, SIDE)
    scene = ReachReport("", rogue_path.reach(grid, (5, 5), Rules(max_distance=1))).scene(ENGLISH)
    assert (scene.board.box == grid.box) == is_whole


@pytest.mark.parametrize(("width", "has_numbers"), [(80, True), (81, False)])
def test_a_survey_picture_has_counts_up_to_80_cells_a_side(width, has_numbers):
    report = SurveyReport("", rogue_path.survey(field(width, 1), jobs=1))
    assert bool(report.still(ENGLISH).board.numbers) == has_numbers
    assert not report.scene(ENGLISH).board.numbers


def test_an_audit_draws_all_of_a_region_that_only_cut_corners_join():
    found = rogue_path.audit(grid_of("S####/###.#/####."), Rules(cut_corners=True))
    (scene,) = AuditReport([Audited(found)], ENGLISH).still(ENGLISH).scenes
    board = scene.board
    cut_off = [
        board.cell(place) for place, code in enumerate(board.codes) if board.marks[code] == MARKS_BY_LOOK[Look.SHADED]
    ]
    assert board.grid.points(cut_off) == [(3, 1), (4, 2)]


@pytest.mark.parametrize(
    ("limits", "reason"),
    [
        ({"max_nodes": 5, "max_distance": 3}, "needs distance 4 (limit 3)"),
        ({"max_nodes": 4, "max_distance": 4}, "needs 5 nodes (limit 4)"),
        ({"max_nodes": 4, "max_distance": 3}, "needs 5 nodes (limit 4) and distance 4 (limit 3)"),
    ],
)
def test_a_limit_that_is_just_met_is_not_blamed(limits, reason):
    assert verdict.reason(ENGLISH, rogue_path.search(grid_of("S...G"), rules=Rules(**limits))) == reason


@pytest.mark.parametrize(("columns", "is_ascii"), [(None, False), (21, False), (20, True)])
def test_a_terminal_gets_ascii_for_a_map_that_would_not_fit(columns, is_ascii):
    assert Display(columns=columns).fitted(10).ascii == is_ascii


def test_a_new_medium_reaches_every_report_with_its_kind_of_picture(monkeypatch):
    titles = Medium((Picture.STILL,), lambda report, framing: [report.still(framing.language).title.encode()])
    monkeypatch.setitem(MEDIA, "title", titles)
    assert file_kinds(ChaseReport) == ("gif", "html", "png", "svg", "title")
    assert file_kinds(SurveyReport) == ("png", "svg", "html", "title", "csv", "npy")
    assert file_kinds(CheckReport) == ()


@pytest.mark.parametrize(("unexplained", "rest"), [(30, []), (31, ["  and 1 more; --format json lists them all"])])
def test_a_fit_lists_thirty_unexplained_clicks(unexplained, rest):
    seen = [Observation((0, 0), (x, 0), True) for x in range(unexplained)]
    lines = text_of(FitReport("", Fit(Rules(), Rules(), seen, seen, {}, None, [], []))).splitlines()
    assert sum(line.endswith("seen to walk") for line in lines) == 30
    assert [line for line in lines if " more;" in line] == rest


@pytest.mark.parametrize(("goal_x", "is_drawn"), [(12, True), (13, False)])
def test_a_trace_draws_a_goal_within_twelve_cells_of_the_search(goal_x, is_drawn):
    walled_in = ("S#" + "." * (goal_x - 2) + "G").ljust(SIDE + 1, ".")
    assert trace_of(walled_in).still(ENGLISH).board.shows(marks.GOAL) == is_drawn


def test_a_trail_lasts_six_turns():
    report = chase_of(field(20, 1), (0, 0), [(19, 0)], 8)
    assert "@..........0++++++.." in text_of(report, ascii=True)
    *_, last_frame = report.animation(ENGLISH)
    assert last_frame.board.codes.count(last_frame.board.code(marks.MONSTER_TRAIL)) == 6


def test_symmetry_tells_the_cells_lost_from_those_gained():
    found = rogue_path.symmetry(field(15, 15), (7, 7), Rules(max_nodes=20, at_limit="skip", heuristic="chebyshev"))
    board = SymmetryReport("", found).scene(ENGLISH).board
    drawn = {at: board.marks[board.codes[board.place(board.grid.cell(at))]] for at in found.changed}
    assert drawn == {at: marks.REACHED_BUT if at in found.reach else marks.UNREACHED_BUT for at in found.changed}
    assert set(drawn.values()) == {marks.REACHED_BUT, marks.UNREACHED_BUT}


def test_a_printout_from_the_origin_says_that_y_grows_upward():
    grid = Grid(3, 2, bytes(6), (0, 0), True)
    assert text_of(ShowReport("", grid)).splitlines()[1] == "Map: top-left=(0,0) bottom-right=(2,-1) y=up"


@pytest.mark.parametrize(("moves", "side"), [("4455", "X"), ("445", "O")])
def test_connect_four_names_the_side_to_move(moves, side):
    *_, row, _, summary = text_of(FourReport(rogue_path.connect_four(moves, 2), with_board=True)).splitlines()
    assert row == ". . . X X . ." and summary.startswith(f"{side} to move")


def test_a_jump_points_arrow_is_the_last_step_of_its_jump():
    bent = 0
    for seed in range(60):
        grid = grid_of(random_rows(random.Random(seed), least=8))
        floor = [cell for cell, terrain in enumerate(grid.cells) if not terrain]
        traced = rogue_path.trace(grid, grid.point(floor[0]), grid.point(floor[-1]), "shortest")
        replay = Replay(traced.result, traced)
        board = replay.node_board(grid.box)
        for cell, step in board.arrows.items():
            (x, y), goal = grid.point(replay.nodes[cell].parent), grid.point(cell)
            taken = []
            while (x, y) != goal:
                taken.append(((goal[0] > x) - (goal[0] < x), (goal[1] > y) - (goal[1] < y)))
                x, y = x + taken[-1][0], y + taken[-1][1]
            assert step == (-taken[-1][0], -taken[-1][1]) and not grid.cells[cell + step[1] * grid.width + step[0]]
            bent += taken[0] != taken[-1]
    assert bent > 20


@pytest.mark.parametrize(
    ("rules", "words", "number"),
    [("bfs", "the steps", "1"), ("dijkstra", "g,", "10"), ("greedy", "h,", "20"), ("astar", "f,", "30")],
)
def test_a_picture_says_what_its_numbers_are(rules, words, number):
    scene = trace_of("S..G", rules).still(ENGLISH)
    assert scene.numbers_note.startswith(f"Numbers are {words}") and scene.board.numbers[1] == number


def test_frames_that_are_built_on_one_another_equal_frames_made_afresh():
    traced = rogue_path.trace(rogue_path.load(ROOT / "maps/dungeon.txt"))
    growing, fresh = Replay(traced.result, traced), Replay(traced.result, traced)
    for step, grown in growing.growing_boards(range(1, fresh.steps, 3)):
        fresh.stand_after(step.number)
        board = fresh.node_board()
        assert [grown.marks[code] for code in grown.codes] == [board.marks[code] for code in board.codes]
        assert (grown.numbers, grown.arrows) == (board.numbers, board.arrows)


def test_a_slider_has_the_turns_that_an_animation_leaves_out():
    assert len(list(chase_of(grid_of("..#.."), (0, 0), [(4, 0)], 300).slides(ENGLISH))) == 301


def test_an_explanation_counts_only_the_causes_that_it_found():
    lines = text_of(ExplanationReport("", rogue_path.explain(grid_of("S.#."))), ascii=True).splitlines()
    assert lines[3:7] == ["o reached", "? cut off: 1 cell", "S start", "# wall"]
    assert lines[7:] == ["One click reaches 2 cells, the start included."]


def test_an_explanation_of_part_of_a_map_claims_nothing_of_the_rest():
    found = rogue_path.explain(grid_of("S" + "." * 60 + "#."), rules=Rules(max_distance=4))
    text = text_of(ExplanationReport("", found), ascii=True)
    assert "too far: 3 cells" in text and "cut off" not in text
    assert "Causes are given only from (0,0) to (7,0)." in text


def test_a_survey_in_text_covers_no_count():
    found = rogue_path.survey(field(5, 1), rules=Rules(max_distance=1), jobs=1)
    assert found.worst and "23332" in text_of(SurveyReport("", found), ascii=True).splitlines()


def comparison():
    return CompareReport("", compare(rogue_path.load(ROOT / "maps/trap.txt"), None, None, usual_rows("mine", Rules())))


def on_a_terminal(report, language=ENGLISH):
    return re.sub(r"\x1b\[\d+G", "", text_of(report, language=language, columns=80)).splitlines()


@pytest.mark.parametrize(("language", "verdict"), [(ENGLISH, "node limit"), (Language.JAPANESE, "ノード数の上限")])
def test_compare_ends_on_a_terminal_with_its_whole_table(language, verdict):
    lines = on_a_terminal(comparison(), language)
    assert len(lines) < 45 and re.search(rf"mine +\w+ +{verdict} +61", "\n".join(lines[-12:]))


@pytest.mark.parametrize("language", Language)
def test_no_raw_name_reaches_a_reader(language):
    turned = SymmetryReport("", rogue_path.symmetry(rogue_path.load(ROOT / "maps/turned.txt")))
    titles = [scene.title for scene in comparison().still(language).scenes]
    titles.append(trace_of("S#G").still(language).title)
    assert "_" not in "".join([*titles, text_of(turned, language=language), text_of(comparison(), language=language)])


@pytest.mark.parametrize("language", Language)
def test_on_a_terminal_a_legend_says_what_it_is_for_and_reads_back(language):
    rows = rogue_path.load(ROOT / "maps/market.txt")
    grid = Grid(rows.width, rows.height, rows.cells, (100, 200), True)
    lines = on_a_terminal(SurveyReport("", rogue_path.survey(grid, "one-way")), language)
    assert lines[1].startswith(language.say("To read back as a map:")) and "legend: floor=" in lines[1]
    assert rogue_path.parse("\n".join(lines)) == grid
