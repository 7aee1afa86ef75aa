"""What each command prints."""

import csv
import io
import random
import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from support.helpers import CORPUS, ROOT, corpus, grid_of, random_rows, records, run

import rogue_path
from rogue_path import Grid, Rules
from rogue_path.rules import NAMED
from rogue_path.views.display import Display
from rogue_path.views.locale import Language
from rogue_path.views.render.lines import text_lines
from rogue_path.views.reports.contrasts import ExplanationReport, OneWayReport
from rogue_path.views.reports.show import ShowReport


def test_the_japanese_trace_equals_the_reference():
    reference = corpus("../reference/sample.trace.ja.txt")
    assert (
        run("trace", "--lang", "ja", CORPUS.parent / "reference" / "sample.txt").out.encode() == reference.read_bytes()
    )


def test_the_english_trace_has_the_same_layout_and_grids():
    english, japanese = (run("trace", "maps/sample.txt", "--lang", lang).out.splitlines() for lang in ("en", "ja"))
    assert [line if "■" in line else "" for line in english] == [line if "■" in line else "" for line in japanese]
    assert english[22] == "■□363030□□■■□□□□★□■"
    assert english[-3:] == ["Nodes used: 44", "Move distance: 12", "***Can move: reachable***"]


@pytest.mark.parametrize(
    ("steps", "numbers"), [("last", [16]), ("3", [3]), ("2-4", [2, 3, 4]), ("15-", [15, 16]), ("none", [])]
)
def test_steps_picks_the_steps(steps, numbers):
    *shown, last = records("trace", "maps/sample.txt", "--steps", steps)
    assert [step["step"] for step in shown] == numbers and [last] == records("check", "maps/sample.txt")
    text = run("trace", "maps/sample.txt", "--steps", steps).out
    assert re.findall(r"around \((\d+),(\d+)\)", text) == [tuple(map(str, step["expanded"])) for step in shown]


@pytest.mark.parametrize(("steps", "said"), [("17", True), ("17-20", True), ("16-99", False), ("none", False)])
def test_steps_past_the_end_say_how_many_there_are(steps, said):
    text = run("trace", "maps/sample.txt", "--steps", steps).out
    assert ("There is no step 17: the search has 16 steps." in text) == said == ("There is no step" in text)


def test_a_refusal_names_every_limit_in_the_way():
    done = run("check", "maps/dungeon.txt", "maps/one-way.txt", "maps/too-far.txt", "maps/sample.txt")
    assert done.status == 1
    assert [line.split(": ", 2)[2] for line in done.out.splitlines()] == [
        "node_limit: needs 93 nodes (limit 60) and distance 35 (limit 24)",
        "node_limit: needs 62 nodes (limit 60)",
        "too_far: needs distance 28 (limit 24)",
        "reachable: 44 nodes, distance 12",
    ]
    assert run("trace", "maps/one-way.txt", "--lang", "ja").out.endswith("62ノード(上限60)が必要\n***移動不可***\n")


def test_the_json_of_check():
    assert records("check", "-", stdin="S..../....G".replace("/", "\n")) == [
        {"map": "-", "start": [0, 0], "goal": [4, 1], "verdict": "reachable", "nodes": 10, "distance": 5, "steps": 4,
         "length": 3 + 2**0.5, "cost": 14,
         "path": [[0, 0], [1, 1], [2, 1], [3, 1], [4, 1]], "needs": None, "ends": None}
    ]  # fmt: skip
    (far,) = records("check", "-", "--no-path", "--rules", "ragnarok", stdin="S" + "." * 30 + "G")
    assert (far["nodes"], far["distance"], far["needs"], far["rules"]) == (
        0,
        None,
        {"nodes": 32, "distance": 31},
        "ragnarok",
    )
    assert "path" not in far


def test_a_route_too_long_to_hold_as_objects_is_written_whole():
    snake = "\n".join(["." * 400, "#" * 399 + ".", "." * 400, "." + "#" * 399] * 100)
    path = rogue_path.search(rogue_path.parse(snake), (0, 0), (0, 399), "shortest").path
    words = "check", "-", "--start=0,0", "--goal=0,399", "--rules=shortest"
    assert len(path) > 80_000 and records(*words, stdin=snake)[0]["path"] == list(map(list, path))
    assert run(*words, "--format=tsv", stdin=snake).out.split("\t")[-2].split() == [f"{x},{y}" for x, y in path]


def test_every_cell_widens_where_f_passes_99():
    lines = run("trace", "-", "--steps", "1", stdin="S" + "." * 33 + "G").out.splitlines()
    assert lines[lines.index("f:") + 1].startswith(" 102 102  □  □")


@pytest.fixture
def field(tmp_path):
    """A 400×300 game map with one wall, just north of (200,100)."""
    cells = np.ones((300, 400), np.uint8)
    cells[101, 199:202] = 0
    (tmp_path / "field.fld2").write_bytes(bytes([144, 1, 44, 1]) + cells.tobytes())
    return tmp_path / "field.fld2"


def test_a_large_game_map_is_traced_where_it_matters_in_the_games_coordinates(field):
    lines = run("trace", field, "--start", "200,100", "--goal", "200,102", "--steps", "none").out.splitlines()
    grid = rogue_path.parse("\n".join(lines))
    assert (grid.start, grid.goal, grid.y_up) == ((200, 100), (200, 102), True) and grid.width < 20
    assert f"The top left is ({grid.top_left[0]},{grid.top_left[1]}), and y grows upward." in lines
    assert "".join(lines).index("★") < "".join(lines).index("☆")


@pytest.mark.parametrize("look", [[], ["--style", "ascii"], ["--lang", "ja"]])
@pytest.mark.parametrize("mode", [[], ["--explain"], ["--one-way"], ["--symmetry"], ["--versus", "hercules"]])
def test_what_reach_prints_reads_back(field, mode, look):
    original = rogue_path.load(field)
    grid = rogue_path.parse(run("reach", field, "--start", "200,100", *mode, *look).out)
    assert grid.start == (200, 100) and grid.width < 50
    assert all(grid.cells[cell] == original.cells[original.cell(grid.point(cell))] for cell in range(len(grid.cells)))
    marked = {grid.point(cell) for cell, mark in enumerate(grid.marks) if mark == 1}
    assert marked | {grid.start} == set(rogue_path.reach(original, grid.start).cells)


@pytest.mark.parametrize("look", [[], ["--style", "ascii"], ["--lang", "ja"]])
def test_what_show_prints_reads_back(look):
    for path in sorted((ROOT / "maps").glob("*.txt")):
        assert rogue_path.parse(run("show", path, *look).out) == rogue_path.load(path)


def test_the_printouts_of_random_maps_read_back():
    rng = random.Random(0)
    for _ in range(1500):
        rows = random_rows(rng, rng.choice((3, 10, 30)))
        origin = rng.choice((((0, 0), False), ((-3, 40), True)))
        grid = Grid(len(rows[0]), len(rows), grid_of(rows).cells, *origin)
        floor = [grid.point(cell) for cell, terrain in enumerate(grid.cells) if terrain == 0]
        start, *others = rng.sample(floor, min(len(floor), rng.randint(1, 4)))
        grid = replace(
            grid, start=start, **dict(zip(("goal", "player"), others, strict=False)), monsters=tuple(others[2:])
        )
        display = Display(rng.choice(list(Language)), ascii=rng.random() < 0.5)
        explained = ExplanationReport("", rogue_path.explain(grid, rules=Rules(max_nodes=20, max_distance=4)))
        for report in (ShowReport("", grid), explained, OneWayReport("", rogue_path.one_way(grid))):
            assert replace(rogue_path.parse("\n".join(text_lines(report, display))), marks=b"") == grid


def test_show_crops_counts_and_converts(field, tmp_path):
    assert rogue_path.parse(run("show", field, "--crop", "198,100,201,101").out).top_left == (198, 101)
    (found,) = records("show", "maps/no-route.txt")
    assert [found[key] for key in ("width", "height", "floor", "regions")] == [9, 5, 18, 2]
    for extension in ("csv", "map", "fld2"):
        done = run("show", "maps/no-route.txt", "-o", tmp_path / f"copy.{extension}")
        assert "cannot hold" in done.err and "start" in done.err
        assert (
            rogue_path.load(tmp_path / f"copy.{extension}").cells == rogue_path.load(ROOT / "maps/no-route.txt").cells
        )


@pytest.mark.parametrize("name", NAMED)
def test_rules_prints_a_file_that_reads_back(name, tmp_path):
    (tmp_path / "saved.toml").write_text(run("rules", name, "--set", "max_distance=33").out)
    assert rogue_path.load_rules(tmp_path / "saved.toml") == NAMED[name].changed(max_distance=33)


def test_a_rule_file_builds_on_its_base_and_output_names_the_rules(tmp_path):
    (tmp_path / "mine.toml").write_bytes('base = "ragnarok"\r\nmax_nodes\xa0= "none"\r\n'.encode("utf-16"))
    for command in ("trace", "reach", "check", "spots", "survey", "chase", "compare"):
        assert "ragnarok, max_nodes=none" in run(command, "maps/sample.txt", "--rules", tmp_path / "mine.toml").out


def test_a_table_is_checked_and_its_output_can_be_checked_again(tmp_path):
    table = "start_x,start_y,goal_x,goal_y,walks\n5,4,5,6,0\n5,6,5,4,1\n"
    done = run("check", "maps/one-way.txt", "--queries", "-", "--format", "tsv", stdin=table)
    assert done.status == 0 and "as expected: 2 of 2" in done.err
    rows = list(csv.DictReader(io.StringIO(done.out), delimiter="\t"))
    assert [(row["verdict"], row["needs_nodes"]) for row in rows] == [("node_limit", "62"), ("reachable", "")]
    missed = run("check", "maps/one-way.txt", "--queries", "-", "--set", "max_nodes=62", stdin=done.out)
    assert missed.status == 1 and missed.out.count("MISS") == 1
    bad = run("check", "maps/one-way.txt", "--queries", "-", stdin=table + "#DIV/0!,0,0,0,1\n0,0,-1,0,1\n0,0,0,0,1\n")
    assert bad.status == 2 and len(bad.out.splitlines()) == 3
    assert "-:4: start_x" in bad.err and "-:5: the goal (-1,0) is off the map" in bad.err


def test_a_survey_fails_above_its_limit_and_saves_every_count(tmp_path):
    expected = rogue_path.survey(rogue_path.load(ROOT / "maps/cliff.txt"), "spots")
    words = "survey", "maps/cliff.txt", "--metric", "spots"
    assert run(*words, "--fail-above", expected.max, "-o", tmp_path / "counts.npy").status == 0
    assert run(*words, "--fail-above", expected.max - 1, "-o", tmp_path / "counts.csv").status == 1
    assert np.load(tmp_path / "counts.npy").tolist() == expected.counts.tolist()
    rows = np.loadtxt(tmp_path / "counts.csv", int, delimiter=",", skiprows=1)
    assert len(rows) == expected.cells and (expected.counts[rows[:, 1], rows[:, 0]] == rows[:, 2]).all()


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        ("reach maps/sample.txt", "map start count cells"),
        ("spots maps/cliff.txt", "map monster count cells"),
        ("survey maps/sample.txt", "map metric cells total min max worst"),
        ("compare maps/sample.txt", "name verdict nodes distance excess"),
        ("chase maps/pen.txt", "turn player monsters events"),
        ("escape maps/pen.txt", "outcome turns line nodes"),
        ("connect-four 4455", "moves score best nodes"),
    ],
)
def test_records_have_their_keys_and_ascii_style_is_ascii(words, keys):
    assert set(keys.split()) <= records(*words.split())[0].keys()
    assert run(*words.split(), "--style", "ascii").out.isascii()
    assert re.search("[ぁ-ン一-龥]", run(*words.split(), "--lang", "ja").out)


def test_connect_four_reads_a_position_a_line_and_goes_on_after_a_bad_one():
    done = run("connect-four", "-", stdin="121212 18\n\n1111111\n4455\n")
    assert done.status == 2 and done.err.startswith("-:3: move 7")
    assert [line.split(",")[0] for line in done.out.splitlines()] == ["121212: score 18", "4455: score 18"]


@pytest.mark.parametrize("command", ["trace", "check", "reach"])
def test_a_piped_command_imports_no_heavy_library(command):
    words = [sys.executable, "-X", "importtime", "-m", "rogue_path", command, "maps/sample.txt"]
    imported = set(re.findall(r"\| +(\w+)", subprocess.run(words, cwd=ROOT, capture_output=True).stderr.decode()))
    assert "click" in imported and not imported & {"numpy", "rich", "PIL", "cython", "Cython"}
