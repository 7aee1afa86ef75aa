"""Files that a release wrote must open in every later one. These are never regenerated."""

from dataclasses import replace

import pytest
from support.helpers import ROOT, grid_of

from rogue_path import Grid, Rules, audit, load, load_rules
from rogue_path.formats.tables.queries import read_queries


def test_a_rule_file_from_0_1():
    assert load_rules(ROOT / "tests/saved/rules-0.1.toml") == Rules(
        "astar", 10, 14, "manhattan", "SE E NE N NW W SW S", False, "heap", "reopen", 500, "stop", 17, "steps", 14
    )


def test_a_printout_from_0_1():
    cells, marks = bytes([0, 0, 1, 0, 0, 2, 1, 0, 0, 0, 0, 0]), bytes([0, 1, 0, 2, 1, 0, 0, 2, 1, 1, 2, 2])
    assert load(ROOT / "tests/saved/reach-0.1.txt") == Grid(4, 3, cells, (10, 22), True, (10, 22), marks=marks)


DRAWN = grid_of("#.~.../.S#.../..#..G/~.....")
ALL = replace(DRAWN, player=(3, 2), monsters=((4, 1),))
REACHED = replace(DRAWN, marks=bytes(map(int, "010222" "100222" "110220" "011122")))  # fmt: skip
NO_GAPS = grid_of("#.#.../..#.../..#.../#.....")


@pytest.mark.parametrize(
    ("name", "grid"),
    [
        ("show-0.1.txt", ALL),
        ("show-0.1.ja.txt", ALL),
        ("trace-0.1.txt", DRAWN),
        ("crop-0.1.txt", replace(grid_of("#../.~."), top_left=(1, 1), y_up=True)),
        ("converted-0.1.csv", replace(NO_GAPS, player=(3, 2), monsters=((4, 1),))),
        ("converted-0.1.map", NO_GAPS),
        ("converted-0.1.fld2", Grid(6, 4, DRAWN.cells, (0, 3), True, has_dead_edge=True)),
        ("converted-0.3.txt", DRAWN),
        ("converted-0.3.fld2", Grid(6, 4, DRAWN.cells, (0, 3), True, has_dead_edge=True)),
        ("route-0.3.txt", DRAWN),
        ("trace-0.3.txt", DRAWN),
        ("reach-0.3.txt", REACHED),
        ("reach-0.3.ja.txt", REACHED),
    ],
)
def test_a_map_written_by_a_release(name, grid):
    assert load(ROOT / "tests/saved" / name) == grid


@pytest.mark.parametrize("name", ["answers-0.1.csv", "answers-0.1.tsv", "answers-0.3.csv", "answers-0.3.tsv"])
def test_an_answer_table_from_a_release(name):
    rows = [(row.start, row.goal, row.walks) for row in read_queries(ROOT / "tests/saved" / name, grid=DRAWN)]
    assert rows == [((1, 1), (5, 2), True), ((1, 1), (2, 1), False), ((0, 1), (3, 0), True)]


def test_rule_files_from_0_2():
    assert load_rules(ROOT / "tests/saved/rules-0.2.toml") == Rules()
    unknown_then = {"area_size": None, "east_end_blocks": False, "monster_open_edge": False}
    saved = load_rules(ROOT / "tests/saved/rules-hercules-0.2.toml")
    assert saved == load_rules("hercules").changed(rude_hits=3, **unknown_then) and saved.range_shape == "circle"


def test_rule_files_from_0_3():
    assert load_rules(ROOT / "tests/saved/rules-hercules-0.3.toml") == load_rules("hercules")
    changed = load_rules("ragnarok").changed(max_nodes=80, cut_corners="one")
    assert load_rules(ROOT / "tests/saved/rules-0.3.toml") == changed


def test_a_baseline_from_0_3_hides_all_that_it_hid():
    audited = audit(ROOT / "maps/.server", baseline=ROOT / "tests/saved/baseline-0.3.json")
    assert (audited.known, audited.stale) == (4, 0)
