"""Files that a release wrote must open in every later one. These are never regenerated."""

from helpers import ROOT

from rogue_path import Grid, Rules, load, load_rules


def test_a_rule_file_from_0_1():
    assert load_rules(ROOT / "tests/saved/rules-0.1.toml") == Rules(
        "astar", 10, 14, "manhattan", "SE E NE N NW W SW S", False, "heap", "reopen", 500, "stop", 17, "steps", 14
    )


def test_a_printout_from_0_1():
    cells, marks = bytes([0, 0, 1, 0, 0, 2, 1, 0, 0, 0, 0, 0]), bytes([0, 1, 0, 2, 1, 0, 0, 2, 1, 1, 2, 2])
    assert load(ROOT / "tests/saved/reach-0.1.txt") == Grid(4, 3, cells, (10, 22), True, (10, 22), marks=marks)
