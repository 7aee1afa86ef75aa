"""Printouts of maps with terrain costs read back whole."""

import random
import re
from dataclasses import replace

import pytest
from support.helpers import ROOT, grid_of, random_rows, run

import rogue_path
from rogue_path import Grid, Rules
from rogue_path.grid import FLOOR, MAX_CELL_COST
from rogue_path.views.display import Display
from rogue_path.views.locale import Language
from rogue_path.views.render.lines import text_lines
from rogue_path.views.reports.reach import ReachReport
from rogue_path.views.reports.show import ShowReport

SWAMP = ROOT / "maps" / "swamp.txt"
ESCAPE_CODE = r"\x1b\[[0-9;]*[A-Za-z]"


def map_with_costs(rng, kinds_of_cost):
    rows = random_rows(rng, rng.choice((3, 8, 24)))
    cells = grid_of(rows).cells
    choices = [1] * rng.choice((0, 1, kinds_of_cost)) + rng.sample(range(2, MAX_CELL_COST + 1), kinds_of_cost)
    choices += range(2, rng.choice((2, 10)))
    costs = bytes(rng.choice(choices) if terrain == FLOOR else 1 for terrain in cells)
    grid = Grid(len(rows[0]), len(rows), cells, *rng.choice((((0, 0), False), ((-3, 40), True))), costs=costs)
    floor = [grid.point(cell) for cell, terrain in enumerate(cells) if terrain == FLOOR]
    start, *others = rng.sample(floor, min(len(floor), rng.randint(1, 5)))
    monsters = sorted(others[2:], key=grid.cell)
    return replace(grid, start=start, **dict(zip(("goal", "player"), others, strict=False)), monsters=tuple(monsters))


@pytest.mark.parametrize("columns", [None, 120])
@pytest.mark.parametrize("is_ascii", [False, True])
@pytest.mark.parametrize("kinds_of_cost", [1, 12, 254])
def test_show_and_reach_keep_every_cost(kinds_of_cost, is_ascii, columns):
    rng = random.Random(kinds_of_cost)
    for _ in range(40):
        grid = map_with_costs(rng, kinds_of_cost)
        display = Display(rng.choice(list(Language)), is_ascii, columns)
        reach = rogue_path.reach(grid, rules=Rules(max_nodes=30))
        for report in (ShowReport("", grid), ReachReport("", reach)):
            text = re.sub(ESCAPE_CODE, "", "\n".join(text_lines(report, display)))
            assert replace(rogue_path.parse(text), marks=b"") == grid, text


def test_the_cheapest_route_goes_round_the_sample_swamp():
    grid = rogue_path.load(SWAMP)
    round_it, through_it = (rogue_path.search(map_, rules="astar").path for map_ in (grid, replace(grid, costs=b"")))
    assert {grid.costs[grid.cell(point)] for point in round_it} == {1}
    assert {grid.costs[grid.cell(point)] for point in through_it} == {1, 3}


@pytest.mark.parametrize("style", ["symbols", "ascii"])
@pytest.mark.parametrize("words", ["reach --sight", "spots --monster 7,5 --set max_nodes=9"])
def test_sight_and_spots_keep_every_cost(words, style):
    printout = run(*words.split(), SWAMP, "--style", style).out
    assert rogue_path.parse(printout).costs == rogue_path.load(SWAMP).costs


@pytest.mark.parametrize("words", ["reach --clicks", "reach --distance", "survey", "route --rules bfs"])
def test_a_printout_that_hides_costs_is_refused(words):
    with pytest.raises(rogue_path.RoguePathError, match="hide terrain costs"):
        rogue_path.parse(run(*words.split(), SWAMP).out)


def test_a_route_that_goes_round_the_costs_reads_back():
    assert rogue_path.parse(run("route", SWAMP, "--rules", "astar").out).costs == rogue_path.load(SWAMP).costs


@pytest.mark.parametrize("words", ["check", "compare", "reach --distance"])
def test_costs_too_long_to_read_are_in_straight_steps_but_not_in_json(words):
    words = *words.split(), SWAMP, "--rules", "shortest"
    assert not re.search("[0-9]{5}", run(*words).out) and re.search(r"\d{9}", run(*words, "--format", "json").out)


@pytest.mark.parametrize("printing", [["show"], ["reach", "--start=2,2"], ["reach", "--start=2,2", "--lang=ja"]])
def test_a_search_on_a_servers_printout_says_once_that_its_rules_are_gone(tmp_path, printing):
    saved = tmp_path / "town.txt"
    saved.write_text(run(*printing, "example:server:town").out, encoding="utf-8")
    click = "--start=2,2", "--goal=3,2"
    done = run("check", saved, saved, *click)
    assert (done.status, done.err.count("does not keep a server's rules")) == (0, 1)
    assert run("check", saved, *click, "--rules=rathena").err == run("show", saved).err == ""
    assert run("check", "-", stdin=run("show", "example:sample", "--crop=1,1,14,7").out).err == ""
