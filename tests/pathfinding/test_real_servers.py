"""The named rule sets against answers recorded from real servers and published benchmarks."""

import csv
from itertools import pairwise

import pytest
from support import naive
from support.helpers import corpus

from rogue_path.formats.tables.queries import read_queries
from rogue_path.loading.load import load
from rogue_path.pathfinding.search import search
from rogue_path.pathfinding.sight import Sight
from rogue_path.rules import NAMED

COMPASS_Y_UP = {(dx, -dy): name for name, (dx, dy) in naive.STEPS.items()}


WALKERS = {
    "hercules": NAMED["hercules"],
    "rathena": NAMED["rathena"],
    "rathena-npc": NAMED["rathena"].changed(max_distance=32, max_distance_blocked=None),
}


def table(name):
    with corpus(name).open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.mark.parametrize("walker", WALKERS)
@pytest.mark.parametrize("name", ["gef_dun01", "pay_dun00", "payon"])
def test_a_servers_rules_give_its_verdict_steps_and_line_of_sight(name, walker):
    grid, rows = load(corpus(f"ragnarok/{name}.fld2.gz")), table(f"ragnarok/{name}.{walker}.tsv")
    assert len(rows) > 400
    for row in rows:
        start, goal = (int(row["start_x"]), int(row["start_y"])), (int(row["goal_x"]), int(row["goal_y"]))
        result = search(grid, start, goal, WALKERS[walker])
        steps = [COMPASS_Y_UP[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(result.path)] if result else []
        sees = Sight(grid).can_see(grid.cell(start), grid.cell(goal))
        assert (bool(result), steps, sees) == (row["walks"] == "1", row["steps"].split(), row["line_of_sight"] == "1")


def test_ragnarok_gives_the_reported_one_way_moves():
    ruins = load(corpus("ragnarok/in_moc_16.fld2.gz"))
    there = search(ruins, (185, 80), (185, 85), "ragnarok")
    assert (there.verdict, there.steps, there.nodes) == ("reachable", 30, 50)
    assert search(ruins, (185, 85), (185, 80), "ragnarok").verdict == "node_limit"
    arena = load(corpus("ragnarok/guild_vs3.fld2.gz"))
    there = search(arena, (27, 45), (25, 47), "ragnarok")
    assert (there.verdict, there.nodes) == ("reachable", 52)
    assert search(arena, (25, 47), (27, 45), "ragnarok").needs.nodes == 93


def test_shortest_matches_a_sample_of_every_scenario():
    scenarios = sorted(corpus("movingai").glob("*.scen"))
    assert scenarios
    for scenario in scenarios:
        grid = load(scenario.with_suffix(""))
        for query in list(read_queries(scenario))[::7]:
            assert search(grid, query.start, query.goal, "shortest").length == pytest.approx(query.length, abs=0.01)


def test_four_way_search_gives_the_atcoder_answer():
    grid = load(corpus("text/atcoder_abc007-C_ex_1.txt"))
    assert search(grid, (1, 1), (4, 3), NAMED["shortest"].changed(order="N E S W")).steps == 11
