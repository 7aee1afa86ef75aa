"""Output is never lost, and never takes the place of what it should not."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import time
from unittest import mock

import pytest
from support.helpers import COMMAND, ROOT, run

from rogue_path.cli.inputs import Inputs
from rogue_path.cli.output.destination import OutputOffer, choose
from rogue_path.cli.status import is_closed_pipe
from rogue_path.errors import OutputError
from rogue_path.formats.content import ReadOptions
from rogue_path.grid import Grid
from rogue_path.views.points import CHUNK, points
from rogue_path.views.render.lines import json_pieces
from rogue_path.views.reports.reach import ReachReport

SAMPLE = str(ROOT / "maps/sample.txt")
HEADER = "start_x,start_y,goal_x,goal_y\n"
on_unix = pytest.mark.skipif(os.name != "posix", reason="needs signals")


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (["connect-four", "-"], "121212\n"),
        (["check", "-"], "S.G\n"),
        (["check", "-:1"], "S.G\n"),
        (["check", SAMPLE, "--queries", "-"], HEADER + "3,3,4,4\n"),
    ],
)
def test_what_comes_on_standard_input_is_not_written_over(tmp_path, words, text):
    given = tmp_path / "p.txt"
    given.write_text(text)
    for name, is_refused in (("p.txt", True), ("other.txt", False)):
        with given.open() as file:
            command = [*COMMAND, words[0], "-o", name, *(["--"] if "-:1" in words else []), *words[1:]]
            done = subprocess.run(command, stdin=file, cwd=tmp_path, capture_output=True, text=True)
        assert ("one of the inputs" in done.stderr, given.read_text()) == (is_refused, text)
    assert (tmp_path / "other.txt").read_text()


@pytest.mark.parametrize("kind", ["txt", "png"])
def test_results_that_are_written_among_the_maps_are_not_read_as_maps(tmp_path, kind):
    (tmp_path / "a.txt").write_text(("□" * 1000 + "\n") * 1000, encoding="utf-8")  # too slow to read ahead of
    shutil.copy(SAMPLE, tmp_path / "z.txt")
    (tmp_path / "out").mkdir()
    done = run("show", tmp_path, "-o", tmp_path / "out", "--to", kind)
    assert (done.status, done.err, sorted(os.listdir(tmp_path / "out"))) == (0, "", [f"a.{kind}", f"z.{kind}"])


@pytest.mark.parametrize(("seconds", "opened"), [(0, 1), (60, 5)])
def test_maps_are_opened_ahead_only_while_that_is_quick(tmp_path, monkeypatch, seconds, opened):
    monkeypatch.setattr("rogue_path.cli.inputs._SECONDS_AHEAD", seconds)
    paths = [shutil.copy(SAMPLE, tmp_path / f"{number}.txt") for number in range(5)]
    with mock.patch("rogue_path.loading.sources.open_path") as open_path:
        sources = iter(Inputs([str(tmp_path)], [], ReadOptions()).sources(str(tmp_path)))
        first = next(sources)
        assert open_path.call_count == opened
        assert [source.path for source in (first, *sources)] == list(map(str, paths))


@pytest.mark.parametrize("output", ["old.tsv", "old.txt", "old.jsonl", "."])
def test_a_bad_row_leaves_the_earlier_file_and_a_whole_table_replaces_it(tmp_path, output):
    earlier = tmp_path / ("sample.txt" if output == "." else output)
    earlier.write_text("old")
    for rows, status in (("99,99,0,0\n", 2), ("99,99,0,0\n3,3,4,4\n", 2), ("3,3,4,4\n", 0)):
        assert run("check", SAMPLE, "--queries", "-", "-o", output, stdin=HEADER + rows, cwd=tmp_path).status == status
        assert (earlier.read_text() == "old", os.listdir(tmp_path)) == (status == 2, [earlier.name])


def waiting_with_a_draft(folder, number, handler):
    (folder / "out.txt").write_text("old")
    words = [*COMMAND, "connect-four", "-", "-o", "out.txt"]
    child = subprocess.Popen(
        words, stdin=subprocess.PIPE, cwd=folder, preexec_fn=lambda: signal.signal(number, handler)
    )
    while len(os.listdir(folder)) < 2 and child.poll() is None:
        time.sleep(0.01)
    return child


@on_unix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_to_end_leaves_no_draft(tmp_path, name):
    number = getattr(signal, name)
    with waiting_with_a_draft(tmp_path, number, signal.SIG_DFL) as child:
        child.send_signal(number)
        assert child.wait() == -number
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.txt": "old"}


@on_unix
def test_a_run_under_nohup_goes_on(tmp_path):
    child = waiting_with_a_draft(tmp_path, signal.SIGHUP, signal.SIG_IGN)
    child.send_signal(signal.SIGHUP)
    child.communicate(b"121212\n")
    assert child.returncode == 0 and "121212" in (tmp_path / "out.txt").read_text()


@pytest.mark.parametrize("extension", ["mp4", "MKV", "zip", "docx", "webm", "wav", "tiff", "xml", "tmx", "txt.gz"])
@pytest.mark.parametrize(("format", "kind"), [(None, None), ("json", None), (None, "txt"), (None, "png")])
def test_a_known_type_that_is_not_written_is_refused(extension, format, kind):
    with pytest.raises(OutputError, match="does not write"):
        choose(f"x.{extension}", format, kind, OutputOffer(ReachReport), are_several=lambda: False)


@pytest.mark.parametrize("name", ["out.log", "rules.toml", "out", "notes.md", "a.out", "run.2", "v1.final"])
def test_any_other_name_takes_text(name):
    destination = choose(name, None, None, OutputOffer(ReachReport), are_several=lambda: False)
    assert (destination.path, destination.format, destination.kind) == (name, "text", None)


def test_no_piece_of_json_holds_more_than_a_chunk_of_points():
    cells = points(Grid(500, 500, bytes(250_000)), range(250_000), 250_000)
    assert max(piece.count("]") for piece in json_pieces([{"cells": cells}])) == CHUNK


@pytest.mark.parametrize("platform", ["win32", "linux"])
def test_an_invalid_argument_is_a_closed_pipe_only_on_windows(monkeypatch, platform):
    monkeypatch.setattr(sys, "platform", platform)
    assert is_closed_pipe(OSError(errno.EINVAL, "")) == (platform == "win32")
    assert is_closed_pipe(BrokenPipeError())
    assert not is_closed_pipe(OSError(errno.EINVAL, "", "a?.txt")) and not is_closed_pipe(OSError(errno.ENOSPC, ""))


@pytest.mark.parametrize(("is_compiled", "seconds", "times"), [(False, -1, 1), (False, 60, 0), (True, -1, 0)])
def test_a_long_job_says_once_that_the_kernel_is_interpreted(monkeypatch, is_compiled, seconds, times):
    monkeypatch.setattr("rogue_path.pathfinding.plan.COMPILED", is_compiled)
    monkeypatch.setattr("rogue_path.cli.output.progress.SLOW_SECONDS", seconds)
    assert run("show", SAMPLE, SAMPLE).err.count("could not be compiled") == times


def test_an_empty_name_is_standard_output_for_one_map_and_for_several():
    for maps in ([SAMPLE], [SAMPLE, SAMPLE]):
        assert run("show", *maps, "-o", "") == run("show", *maps)
