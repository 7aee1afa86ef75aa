"""A table of queries is answered in batches, and must come out as one search a row would."""

import json
import random
from dataclasses import replace

import pytest
from support import naive
from support.helpers import grid_of, random_rows, random_rules, records, rounds, run, with_costs

from rogue_path import Rules, search
from rogue_path.analysis import queries as batching
from rogue_path.analysis.queries import answer_queries
from rogue_path.errors import TableError
from rogue_path.formats.tables.query import Query
from rogue_path.pathfinding import searcher
from rogue_path.views.render.lines import json_pieces
from rogue_path.views.reports.check import Answer, CheckReport
from rogue_path.views.reports.queries import QueriesReport

NAME = '100% "%s".txt'


def query_on(grid, start, goal, walks=None):
    return Query(start, goal, walks, cells=(grid.cell(start), grid.cell(goal)))


def batches_of(grid, rules, queries, keeps_routes=True, singly=False):
    return answer_queries(grid, rules, queries, keeps_routes=keeps_routes, singly=singly)


@pytest.mark.kernel
@pytest.mark.parametrize("seed", rounds(120))
def test_batches_give_the_records_and_rows_of_single_searches(seed, monkeypatch):
    monkeypatch.setattr(searcher, "FIRST_ROUTE_ROOM", 3)
    monkeypatch.setattr(batching, "SHORT_CLICKS_PER_BATCH", 37)
    monkeypatch.setattr(batching, "LONG_CLICKS_PER_BATCH", 7)
    monkeypatch.setattr(batching, "SHORT_RADIUS", 64 * (seed % 2))
    rng = random.Random(seed)
    rows, rules, with_path = with_costs(rng, random_rows(rng)), random_rules(rng, jumps=True), seed % 5 > 0
    origin = rng.choice(((0, 0), (-7, 3), (-999_999_999, 999_999_900)))
    grid = replace(grid_of(rows), top_left=origin, y_up=rng.random() < 0.5)
    floor = grid.points(y * grid.width + x for x, y in naive.floor_cells(rows))
    anywhere = grid.points(range(len(grid.cells)))
    asked = [query_on(grid, rng.choice(floor), rng.choice(anywhere), rng.choice((None, True))) for _ in range(120)]
    results = [search(grid, query.start, query.goal, rules) for query in asked]
    answers = [Answer(found, query, query.walks and bool(found)) for found, query in zip(results, asked, strict=True)]

    def reports():
        batches = batches_of(grid, rules, asked, with_path)
        return QueriesReport(NAME, batches, with_path, False), CheckReport(NAME, answers, with_path, False)

    batched, single = ("".join(json_pieces(report.records())).splitlines() for report in reports())
    assert batched == single and json.loads(batched[0])["map"] == NAME
    batched, single = (list(report.rows()) for report in reports())
    assert batched == single


@pytest.fixture
def room(tmp_path):
    (tmp_path / "room.txt").write_text("####\n#..#\n####\n")
    return tmp_path / "room.txt"


@pytest.mark.parametrize("rules", ["one-click", "shortest"])
def test_the_rows_before_a_fault_that_ends_the_table_are_answered(room, rules):
    scenario = "version 1\n0 m.map 4 3 1 1 2 1 1\n0 m.map 5 5 1 1 2 1 1\n"
    done = run("check", room, "--queries", "-", "--rules", rules, "--format=json", stdin=scenario)
    assert done.status == 2 and "5×5" in done.err
    assert [json.loads(line)["matches"] for line in done.out.splitlines()] == [True]


@pytest.mark.parametrize(("singly", "read"), [(True, 1), (False, 3)])
def test_a_watched_table_is_answered_before_its_next_row_comes(singly, read):
    grid, seen = grid_of("..."), []

    def rows():
        for x in range(3):
            seen.append(x)
            yield query_on(grid, (0, 0), (x, 0))
        raise TableError("the end")

    next(batches_of(grid, Rules(), rows(), singly=singly))
    assert len(seen) == read


def test_nearest_is_found_for_each_row_of_a_table(room):
    table = "start_x,start_y,goal_x,goal_y\n1,1,0,1\n2,1,0,1\n1,1,2,1\n"
    found = records("check", room, "--queries", "-", "--nearest", stdin=table)
    assert [record["nearest"] for record in found] == [[1, 1], [1, 1], None]


@pytest.mark.parametrize("more", [(), ("--no-path",)])
@pytest.mark.parametrize("last_goal", ["3\t0", "4\t2"])
def test_a_scenarios_records_are_those_that_are_made_one_by_one(tmp_path, last_goal, more):
    (tmp_path / "map.txt").write_text("....#\n...#.\n...#.\n")
    ends = ("0\t0\t0", "2\t2\t2.828", "2\t1\t7", f"{last_goal}\t3")
    (tmp_path / "a.scen").write_text("version 1\n" + "".join(f"0\tm.map\t5\t3\t0\t0\t{end}\n" for end in ends))
    words = "check", tmp_path / "map.txt", "--queries", tmp_path / "a.scen", "--rules=shortest", *more
    together, singly = records(*words), records(*words, "--nearest")
    assert [repr(each) for each in together] == [repr({k: each[k] for k in each if k != "nearest"}) for each in singly]
    assert [each["matches"] for each in together] == [True, True, False, last_goal == "3\t0"]


def test_breadth_first_search_does_not_call_its_steps_a_cost():
    assert run("check", "-", "--rules=bfs", "--legend=cost9=m", stdin="SmG").out.endswith(
        "terrain costs ignored [bfs]\n"
    )
    assert run("check", "-", "--rules=astar", "--legend=cost9=m", stdin="SmG").out.endswith("cost 100 [astar]\n")
