"""Whole texts and records of small results, whose every value can be worked out by eye."""

import csv

import pytest
from support.helpers import grid_of, records, run
from support.scenes import label_at, mark_at, text_of

import rogue_path
from rogue_path import Fit, Rules, parse
from rogue_path.analysis.fit.advice import Try
from rogue_path.analysis.fit.trials import Observation
from rogue_path.monsters.choices import Choice, Considered, ConsideredRoute
from rogue_path.views.locale import Language
from rogue_path.views.reports.chase import ChaseReport
from rogue_path.views.reports.choices import ChoiceWords
from rogue_path.views.reports.compare import CompareReport
from rogue_path.views.reports.connect_four import FourReport
from rogue_path.views.reports.escape import EscapeReport
from rogue_path.views.reports.fit import FitReport
from rogue_path.views.reports.how_far import ClicksReport, DistanceReport
from rogue_path.views.reports.sight import SightReport
from rogue_path.views.reports.spots import SpotsReport
from rogue_path.views.reports.survey import SurveyReport
from rogue_path.views.reports.trace import TraceReport
from rogue_path.views.scene import marks, monster_marks

ENGLISH = Language.ENGLISH
SEEN = [Observation((0, 0), (1, 0), True), Observation((0, 0), (2, 0), False), Observation((0, 0), (3, 0), True)]
VALUES = {"max_nodes": [40, 50], "max_distance": [7, None], "ties": ["first", "last"], "measure": ["span"]}
FIT = Fit(Rules(max_nodes=50), Rules(), SEEN, SEEN[1:], VALUES, 12, [("N", "S")], [Try((0, 0), (4, 0), 2, 5)])


def test_a_fit_in_words():
    assert text_of(FitReport("", FIT)).split("\n\n") == [
        "Explained: 1 of 3 observations\nRules: one-click, max_nodes=50",
        "Not explained:\n  (0,0) to (2,0): seen to be refused\n  (0,0) to (3,0): seen to walk",
        "Settled by the data:\n  measure = span\n  order: N before S",
        "Left open (these fit about as well):\n  max_nodes: values from 40 to 50\n  max_distance: 7 or more, or none\n"
        "  ties: first, last\n  order: 12 orders, with the other rules as above",
        "Try these next in the game:\n  (0,0) to (4,0): walks under 2 of 7 candidates",
    ]


def test_a_fit_that_settles_nothing_in_words():
    lines = text_of(FitReport("", Fit(Rules(), Rules(), SEEN[:1], [], {}, None, [], []))).splitlines()
    assert lines[2].startswith("Every observation has the same answer")
    assert (lines[5], lines[8:]) == ("  nothing yet", ["  order: not every order was tried"])


def test_a_fit_as_a_record():
    (record,) = FitReport("m", FIT).records()
    assert record.pop("rules")["max_nodes"] == 50
    assert record == {
        "map": "m",
        "observations": 3,
        "explained": 1,
        "changes": {"max_nodes": 50},
        "unexplained": [
            {"start": (0, 0), "goal": (2, 0), "walks": False},
            {"start": (0, 0), "goal": (3, 0), "walks": True},
        ],
        "settled": {"measure": "span"},
        "open": {"max_nodes": [40, 50], "max_distance": [7, "none"], "ties": ["first", "last"]},
        "orders": 12,
        "order_pairs": [("N", "S")],
        "next": [{"start": (0, 0), "goal": (4, 0), "walk": 2, "refuse": 5}],
    }


def test_clicks_are_numbered_wherever_one_is_needed():
    grid, rules = grid_of("S...#."), Rules(max_distance=2)
    report = ClicksReport("m", grid, rules, (0, 0), rogue_path.clicks(grid, rules=rules))
    scene = report.still(ENGLISH)
    assert scene.board.numbers == {1: "1", 2: "1", 3: "2"}
    assert [label_at(scene, (x, 0)) for x in (0, 1, 3, 5)] == ["start", "1 click", "2 clicks", "floor out of reach"]
    assert scene.notes[0] == "4 cells are reached, and the farthest takes 2."
    assert (report.record()["count"], report.record()["max"]) == (4, 2)


def test_long_costs_are_rounded_to_the_nearest_straight_step():
    grid, rules = grid_of("S..#./...#."), rogue_path.load_rules("shortest")
    scene = DistanceReport("", grid, rules, (0, 0), rogue_path.distances(grid, [(0, 0)], rules)).still(ENGLISH)
    assert scene.board.numbers == {1: "1", 2: "2", 5: "1", 6: "1", 7: "2"}
    grid = grid_of("S../.../...")
    assert DistanceReport("", grid, rules, (0, 0), rogue_path.distances(grid, [(0, 0)], rules)).shown_values[8] == 3


def test_a_survey_gives_its_least_and_its_most():
    report = SurveyReport("m", rogue_path.survey(grid_of("...#."), jobs=1))
    record = report.record()
    assert [record[key] for key in ("cells", "total", "min", "max")] == [4, 10, 1, 3]
    figures, apart, worst = text_of(report).splitlines()[-3:]
    assert figures == "4 cells: least 1, mean 2.5, most 3, total 10." and "kept 2 apart" in apart
    assert worst.startswith("Worst: (4,0) 1, (0,0) 3")
    assert report.above_limit(ENGLISH, 2) == "m: a cell counts 3, above 2"
    assert report.still(ENGLISH).board.numbers == {0: "3", 1: "3", 2: "3", 4: "1"}
    assert report.export("csv", ENGLISH) == b"x,y,count\n0,0,3\n1,0,3\n2,0,3\n4,0,1\n"


@pytest.mark.parametrize(
    ("metric", "rows", "lighter", "darker"),
    [("reach", "...#.", 0, 4), ("spots", "..#..~.", 0, 3), ("spots", "..~.", 0, 3)],
)
def test_the_worse_a_count_the_darker_its_cell(metric, rows, lighter, darker):
    board = SurveyReport("", rogue_path.survey(grid_of(rows), metric, jobs=1)).still(ENGLISH).board
    light, dark = (sum(bytes.fromhex(mark_at(board, (x, 0)).fill[1:])) for x in (lighter, darker))
    assert light > dark


def test_a_survey_of_spots_lists_a_count_of_0_and_one_without_floor_says_so():
    report = SurveyReport("", rogue_path.survey(grid_of(".#"), "spots", jobs=1))
    assert report.export("csv", ENGLISH) == b"x,y,count\n0,0,0\n" and report.still(ENGLISH).board.numbers == {0: "0"}
    assert "Worst" not in text_of(report)
    assert "The map has no floor." in text_of(SurveyReport("", rogue_path.survey(grid_of("##"), jobs=1)))


@pytest.mark.parametrize(
    ("who", "mark", "title", "label"),
    [
        ("monster", marks.MONSTER, "Teleport spots for a monster at (0,0)", "a hit from here makes it teleport"),
        ("attacker", marks.PLAYER, "Teleport spots for an attacker at (0,0)", "a monster here teleports when hit"),
    ],
)
def test_spots_say_who_stands_still(who, mark, title, label):
    report = SpotsReport("m", rogue_path.spots(grid_of(".~.."), **{who: (0, 0)}, attack_range=4))
    scene = report.scene(ENGLISH)
    assert (scene.title, mark_at(scene.board, (0, 0)), label_at(scene, (3, 0))) == (title, mark, label)
    assert scene.notes == ["2 cells within range 4."]
    assert report.record() == {"map": "m", who: (0, 0), "count": 2, "cells": [(2, 0), (3, 0)]}


def test_sight_shows_what_it_counts():
    report = SightReport("m", rogue_path.in_sight(grid_of("S~.#."), attack_range=5))
    assert report.record() == {"map": "m", "start": (0, 0), "range": 5, "count": 2, "cells": [(0, 0), (2, 0)]}
    scene = report.scene(ENGLISH)
    assert [label_at(scene, (x, 0)) for x in (0, 2, 4)] == ["start", "in sight", "floor"]


def test_a_row_of_check_has_each_value_in_its_own_column():
    done = run("check", "-", "--format=csv", "--nearest", "--set=max_distance=2", stdin="####\n##S#\nG...")
    assert next(csv.DictReader(done.out.splitlines())) == {
        "map": "'-",
        "start_x": "2",
        "start_y": "1",
        "goal_x": "0",
        "goal_y": "2",
        "verdict": "too_far",
        "walks": "0",
        "nodes": "5",
        "distance": "3",
        "steps": "3",
        "length": "3.0",
        "needs_nodes": "5",
        "needs_distance": "3",
        "rules": "one-click, max_distance=2",
        "nearest_x": "1",
        "nearest_y": "2",
        "path": "2,1 2,2 1,2 0,2",
        "cost": "9",
    }


def test_a_table_is_summed_up_and_each_miss_says_what_was_expected(tmp_path):
    (tmp_path / "map.txt").write_text("..#.\n..#.\n")
    table = "start_x,start_y,goal_x,goal_y,walks\n0,0,1,1,1\n0,0,1,0,0\n0,0,3,0,1\n0,0,3,1,0\n0,0,0,1,1\n9,9,0,0,1\n"
    done = run("check", "map.txt", "--queries", "-", stdin=table, cwd=tmp_path)
    misses = [line.partition("; MISS: ")[2] for line in done.out.splitlines()]
    assert misses == ["", "expected to be refused", "expected to walk", "", ""]
    assert done.err.endswith("Queries: 5, walked: 3, refused: 2; as expected: 3 of 5, missed: 2; bad rows: 1\n")


def test_a_scenario_is_met_by_the_length_of_its_diagonals(tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 2\nwidth 3\nmap\n...\n...\n")
    rows = [f"0\ta.map\t3\t2\t0\t0\t2\t1\t{length}\n" for length in (2.41421356, 2.73205081)]
    (tmp_path / "a.scen").write_text("version 1\n" + "".join(rows))
    words = "check", "a.map", "--queries", "a.scen", "--rules", "shortest"
    assert [record["matches"] for record in records(*words, cwd=tmp_path)] == [True, False]
    assert "MISS: length 2.41, expected 2.73" in run(*words, cwd=tmp_path).out


def test_a_comparison_gives_each_search_its_cost_and_excess():
    rows = {"four": Rules(order="N E S W"), "short": Rules(max_distance=1, measure="span"), "bfs": "bfs"}
    report = CompareReport("", rogue_path.compare(grid_of("S9./..G"), rules=rows))
    figures = [(each["comparable_cost"], each["excess"], each["heuristic"]) for each in report.records()]
    assert figures[:2] == [(9, 0, "manhattan"), (None, None, "manhattan")] and figures[2][2] is None
    assert "The cost counts 3 for a straight step and 5 for a diagonal one" in text_of(report)
    titles = [scene.title for scene in report.still(ENGLISH).scenes]
    assert "cost 9" in titles[0] and titles[1].endswith("too far")


def test_each_place_of_a_chase_has_its_own_mark():
    grid = grid_of(["." * 9] * 3)
    turns = rogue_path.chase(grid, turns=0, player=(0, 0), monsters=[("rain", (4, 1))], crystal=(8, 0), lake=(8, 2))
    leap = {"type": "teleport", "monster": 0, "from": (2, 2), "to": (6, 2)}
    scene = ChaseReport("", grid, Rules(), [turns[0]._replace(events=[leap])]).still(ENGLISH)
    places = {(8, 0): "crystal", (8, 2): "lake", (2, 2): "teleported from here", (6, 2): "teleported to here"}
    assert {at: label_at(scene, at) for at in places} == places
    assert mark_at(scene.board, (8, 0)) == monster_marks.CRYSTAL


@pytest.mark.parametrize(
    ("moves", "turns", "ending", "counts"),
    [
        ("", 3, "The player is alive after 3 turns, with hp 7.", "1 of 1. Attacks: 3. Hits: 0. Teleports: 0."),
        ("", 20, "The player died on turn 10.", "1 of 1. Attacks: 10. Hits: 0. Teleports: 0."),
        ("AAAAA", 20, "The last monster died on turn 5.", "0 of 1. Attacks: 3. Hits: 5. Teleports: 0."),
    ],
)
def test_a_chase_ends_with_its_counts(moves, turns, ending, counts):
    grid = parse("@M")
    lines = text_of(ChaseReport("", grid, Rules(), rogue_path.chase(grid, moves, turns))).splitlines()
    assert lines[-2:] == [ending, f"Monsters alive: {counts}"]


UP, LEFT, RIGHT, HERE = (1, 0), (0, 1), (2, 1), (1, 1)
STEPS = [Considered(UP, 4), Considered(LEFT, 9)]


@pytest.mark.parametrize(
    ("choice", "now_at", "details"),
    [
        ({}, None, []),
        ({}, HERE, []),
        ({}, LEFT, ["It steps: left."]),
        ({"method": "manhattan"}, HERE, ["It stays."]),
        ({"method": "flee", "considered": STEPS, "best": LEFT}, LEFT,
         ["Squared distance, greatest wins: up 4, left 9", "It steps: left."]),
        ({"method": "steer", "considered": STEPS, "best": UP, "banned": RIGHT, "random_from": [LEFT]}, LEFT,
         ["Squared distance, least wins: up 4, left 9",
          "It may not turn back (right). The best (up) is blocked. It draws from: left. It steps: left."]),
        ({"method": "route", "considered": [ConsideredRoute(UP, 3, (2, 2), True, 1)], "best": UP}, HERE,
         ["Route to (2,2): first step up, distance 3, occupied cells 1, first step blocked",
          "It takes the route to (2,2). It stays."]),
        ({"method": "kept_route", "considered": [Considered(UP, None)], "best": UP}, UP,
         ["It keeps its route. It steps: up."]),
    ],
)  # fmt: skip
def test_a_choice_in_words(choice, now_at, details):
    heading, *said = ChoiceWords(ENGLISH, grid_of(["..."] * 3), Choice(HERE, (2, 2), **choice)).lines("rain", now_at)
    assert heading.endswith("target (2,2)") and said == details


@pytest.mark.parametrize(
    ("rows", "title", "numbers"),
    [
        ("M.@..G", "The player escapes on turn 3.", {3: "1", 4: "2"}),
        ("@M..", "The player is caught on turn 1.", {0: "1"}),
        ("@#M", "The player survives 4 turns.", {}),
    ],
)
def test_an_escape_is_titled_and_its_trail_numbered_by_turn(rows, title, numbers):
    report = EscapeReport("", rogue_path.escape(parse(rows), 4))
    scene, frames = report.still(ENGLISH), list(report.animation(ENGLISH))
    assert (scene.title, scene.board.numbers) == (title, numbers)
    assert [frame.title for frame in frames] == [f"Turn {turn}" for turn in range(report.found.turns + 1)]
    assert [frame.board.shows(marks.SPOT) for frame in frames] == [False] * (len(frames) - 1) + ["caught" in title]
    assert "\nTurn 1: player (" in text_of(report) and "Turn 0" not in text_of(report)


def test_connect_four_draws_each_stone_for_its_side_and_says_what_is_an_estimate():
    report = FourReport(rogue_path.connect_four("1123", 2), with_board=True)
    assert text_of(report).splitlines()[4:7] == ["O . . . . . .", "X X O . . . .", "1 2 3 4 5 6 7"]
    assert text_of(report).endswith("(an estimate from depth 2)") and next(report.records())["estimate"]
    won = FourReport(rogue_path.connect_four("112233"), with_board=False)
    assert text_of(won).startswith("112233: score 18, best column 4,") and not next(won.records())["estimate"]


def slides_of(rows, rules):
    return TraceReport("", rogue_path.trace(grid_of(rows), rules=rules), slice(None)).slides(ENGLISH)


@pytest.mark.parametrize(
    ("rows", "rules", "why"),
    [
        ("S.G", "astar", "Next is (1,0): it has the least f, 20."),
        (".S.G", "bfs", "Next is (2,0): tied at steps 1 with (0,0), it was registered first."),
        (".S.G", Rules(algorithm="dijkstra", ties="last"),
         "Next is (0,0): tied at g 3 with (2,0), it was registered last."),
        ("#.##/.S.G/####", "bfs", "Next is (2,1): tied at steps 1 with (1,0) (0,1), it was registered first."),
        ("#.##/.S.G/#.##", "bfs", "Next is (2,1): tied at steps 1 with (1,0) (0,1) +1, it was registered first."),
        ("S#G", "astar", "The search stops here."),
    ],
)  # fmt: skip
def test_a_slide_says_why_the_next_node_is_next(rows, rules, why):
    assert next(iter(slides_of(rows, rules))).search.why == why


@pytest.mark.parametrize(
    ("rules", "figures"),
    [("astar", ["10", "20", "30"]), ("greedy", ["10", "20"]), ("dijkstra", ["10"]), ("bfs", ["1"])],
)
def test_a_slide_gives_each_waiting_node_its_figures(rules, figures):
    first = next(iter(slides_of("S..G", rules)))
    assert (first.step, first.title) == (1, "(0,0) to (3,0): step 1 of 3, around (0,0): 2 nodes")
    assert first.search.waiting == {1: (0, figures)}


def test_in_a_race_a_search_that_has_ended_keeps_its_result():
    report = CompareReport("", rogue_path.compare(grid_of("..S.G"), rules=["astar", "bfs"]))
    frames = [(each.step, each.title, [scene.title for scene in each.scenes]) for each in report.slides(ENGLISH)]
    assert frames == [
        (1, "(2,0) to (4,0): step 1 of 3", ["astar: 3 nodes", "bfs: 3 nodes"]),
        (2, "(2,0) to (4,0): step 2 of 3", ["astar: 4 nodes", "bfs: 4 nodes"]),
        (3, "(2,0) to (4,0): step 3 of 3", ["astar: 4 nodes, cost 20", "bfs: 5 nodes"]),
        (4, "(2,0) to (4,0)", ["astar: 4 nodes, cost 20", "bfs: 5 nodes, cost 20"]),
    ]
