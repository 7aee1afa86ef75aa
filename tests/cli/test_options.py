"""What options mean, and the exit statuses that they lead to. These run in the tests' own process."""

import os
import shutil
import stat

import pytest
from click.testing import CliRunner
from support.helpers import ROOT

from rogue_path.cli.main import cli
from rogue_path.errors import OutputError


@pytest.fixture(autouse=True)
def in_a_folder_with_maps(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "maps", tmp_path / "maps")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gc.freeze", lambda: None)


def invoke(line, stdin=None):
    return CliRunner().invoke(cli, line.split(), input=stdin, catch_exceptions=False)


WALKS, REFUSED = "5,6,5,4", "5,4,5,6"
PLAIN, EXPECTING = "start_x,start_y,goal_x,goal_y", "start_x,start_y,goal_x,goal_y,walks"


@pytest.mark.parametrize(
    ("rows", "status", "summary"),
    [
        ([PLAIN, WALKS], 0, "Queries: 1, walked: 1, refused: 0"),
        ([PLAIN, WALKS, REFUSED], 1, "Queries: 2, walked: 1, refused: 1"),
        ([EXPECTING, REFUSED + ",0"], 0, "refused: 1; as expected: 1 of 1, missed: 0"),
        ([EXPECTING, REFUSED + ",1"], 1, "refused: 1; as expected: 0 of 1, missed: 1"),
        ([EXPECTING, WALKS + ",0"], 1, "refused: 0; as expected: 0 of 1, missed: 1"),
        ([PLAIN, "x,0,0,0", REFUSED], 2, "refused: 1; bad rows: 1"),
    ],
)
def test_the_status_of_a_table(rows, status, summary, tmp_path):
    (tmp_path / "table.csv").write_text("\n".join(rows))
    done = invoke("check maps/one-way.txt --queries table.csv")
    assert done.exit_code == status and done.stderr.endswith(summary + "\n")


@pytest.mark.parametrize("maps", ["absent.txt maps/too-far.txt", "maps/too-far.txt absent.txt"])
def test_bad_input_outranks_a_refusal_in_either_order(maps):
    assert invoke(f"check {maps}").exit_code == 2


@pytest.mark.parametrize(
    "line",
    [
        "check maps/sample.txt --rules kept",
        "check maps/sample.txt --queries kept",
        "reach maps/sample.txt --versus kept",
        "compare maps/sample.txt --with bfs --with kept",
        "fit maps/sample.txt --observations kept",
        "rules kept",
    ],
)
def test_no_output_is_written_over_a_file_that_an_option_reads(line, tmp_path):
    (tmp_path / "kept").write_text("max_nodes = 9\n")
    with pytest.raises(OutputError, match="kept is one of the inputs"):
        invoke(f"{line} -o kept")
    assert (tmp_path / "kept").read_text() == "max_nodes = 9\n"


def test_the_name_of_a_rule_set_is_a_file_only_to_an_option_that_takes_no_rule_set(tmp_path):
    (tmp_path / "hercules").write_text(f"{PLAIN}\n{WALKS}\n")
    with pytest.raises(OutputError, match="one of the inputs"):
        invoke("check maps/one-way.txt --queries hercules -o hercules")
    assert invoke("rules hercules -o hercules").exit_code == 0
    assert (tmp_path / "hercules").read_text().startswith("# hercules")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_replaced_file_keeps_its_mode(tmp_path):
    (tmp_path / "out.txt").touch(0o600)
    invoke("rules -o out.txt")
    status = (tmp_path / "out.txt").stat()
    assert status.st_size > 0 and stat.S_IMODE(status.st_mode) == 0o600


def test_a_converted_field_begins_with_its_south_row(tmp_path):
    (tmp_path / "map.txt").write_text("#..\n..~\n")
    invoke("show map.txt -o out.fld2")
    assert (tmp_path / "out.fld2").read_bytes() == bytes([3, 0, 2, 0, 1, 1, 2, 0, 1, 1])


@pytest.mark.parametrize(
    ("steps", "shown"), [("0", 0), ("1", 1), ("3-3", 1), ("3-2", 0), ("-2", 2), ("-0", 0), ("2..4", 3), ("-", 0)]
)
def test_steps_count_from_one_and_run_forwards(steps, shown):
    done = invoke(f"trace maps/sample.txt --steps={steps}")
    assert done.stdout.count("Checking around") == shown
    assert done.exit_code == (0 if shown else 2)


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("trace", ["pen.png"]),
        ("chase --turns 0", ["pen.gif"]),
        ("show --to txt", ["pen.txt"]),
        ("show --format json", ["pen.jsonl"]),
        ("check --format tsv maps/pen.txt maps/pen.txt", ["pen-2.tsv", "pen-3.tsv", "pen.tsv"]),
    ],
)
def test_the_names_of_the_files_in_a_folder(line, names):
    ends = "--start 1,1 --goal 2,1" if line.startswith(("trace", "check")) else ""
    invoke(f"{line} maps/pen.txt {ends} -o out/")
    assert sorted(os.listdir("out")) == names


@pytest.mark.parametrize("extension", ["gif", "pdf", "gat", "fld2", "gz", "tsv"])
def test_text_is_not_written_under_the_name_of_another_kind_of_file(extension):
    with pytest.raises(OutputError, match=f"does not write .{extension};"):
        invoke(f"reach maps/sample.txt -o out.{extension}")
    assert os.listdir() == ["maps"]


@pytest.mark.parametrize(("row", "expected"), [(REFUSED + ",1", "to walk"), (WALKS + ",0", "to be refused")])
def test_a_miss_says_what_was_expected(row, expected, tmp_path):
    (tmp_path / "table.csv").write_text(f"{EXPECTING}\n{row}\n")
    assert invoke("check maps/one-way.txt --queries table.csv").stdout.endswith(f"; MISS: expected {expected}\n")
