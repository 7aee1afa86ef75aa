"""On a client's map, a line on standard error says where `ragnarok` has another verdict."""

import re

import pytest
from support.helpers import ROOT, run

# The way round the wall is too long for `one-click`, and `ragnarok` counts only the span.
HAIRPIN = "\n".join(["#" * 16, "." * 15 + "#", "#" * 14 + ".#", "." * 15 + "#"])
ROUND_THE_WALL, ALONG_IT = ("--start=0,0", "--goal=0,2"), ("--start=0,0", "--goal=5,0")
ADVICE = "field.fld2: Under --rules ragnarok, which is closer to the official game, (0,0) to (0,2): "


@pytest.fixture(autouse=True)
def maps(tmp_path):
    (tmp_path / "drawn.txt").write_text(HAIRPIN)
    run("show", "drawn.txt", "-o", "field.fld2", cwd=tmp_path)


@pytest.mark.parametrize(("command", "status"), [("check", 1), ("trace", 1), ("route", 0)])
def test_another_verdict_is_told_and_the_answer_stays_that_of_one_click(tmp_path, command, status):
    told, chosen = (
        run(command, "field.fld2", *ROUND_THE_WALL, *more, cwd=tmp_path) for more in ([], ["--rules=one-click"])
    )
    assert (told.status, told.out, told.err) == (status, chosen.out, f"{ADVICE}reachable: 31 nodes, distance 30\n")
    assert chosen.err == ""


@pytest.mark.parametrize("command", ["check", "trace", "route"])
@pytest.mark.parametrize(
    "words",
    [
        ("field.fld2", *ALONG_IT),
        ("field.fld2", *ROUND_THE_WALL, "--set=max_nodes=none", "--set=measure=walked"),
        ("field.fld2", *ROUND_THE_WALL, "--floor=0,1"),
        ("drawn.txt", "--start=0,3", "--goal=0,1"),
    ],
)
def test_nothing_is_told_where_the_verdict_is_the_same_or_the_map_is_not_a_clients(tmp_path, command, words):
    assert run(command, *words, cwd=tmp_path).err == ""


def test_a_servers_map_gets_no_advice():
    words = "check", "docs/examples/server:market", "--start=1,1", "--goal=22,1"
    assert (run(*words).status, run(*words, "--rules=ragnarok").status, run(*words).err) == (1, 0, "")


@pytest.mark.parametrize(("rows", "advised"), [("0,0,5,0\n0,0,0,2\n0,0,1,2\n", 1), ("0,0,5,0\n", 0)])
def test_a_table_is_told_of_its_first_other_verdict(tmp_path, rows, advised):
    done = run("check", "field.fld2", "--queries=-", stdin="start_x,start_y,goal_x,goal_y\n" + rows, cwd=tmp_path)
    assert done.err.count("ragnarok") == done.err.count(ADVICE) == advised


def test_the_help_and_the_readme_give_the_same_three_choices():
    table = re.search(r"\| To ask about.*?\n\n", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)[0]
    heading, _, *rows = (line.replace("|", " ").replace("`", "").split() for line in table.strip().splitlines())
    in_help = [line.split() for line in run("rules", "--help").out.splitlines()]
    assert len(rows) == 3 and all(row in in_help for row in (heading, *rows))
