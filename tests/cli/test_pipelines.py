"""The command's manners: errors, folders, output files, pipes and signals."""

import gzip
import os
import random
import shlex
import shutil
import stat
import struct
import subprocess
import sys

import pytest
from support.helpers import COMMAND, ROOT, records, run

from rogue_path import __version__

MAP = "S..\n..G\n"
IS_ROOT = os.name == "posix" and os.geteuid() == 0
needs_limits = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on a process")
needs_links = pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
needs_posix = pytest.mark.skipif(os.name == "nt", reason="needs the devices, modes or shell of POSIX")
needs_permissions = pytest.mark.skipif(
    os.name == "nt" or (IS_ROOT and not shutil.which("setpriv")), reason="no mode keeps root or Windows from a file"
)


def limited(what, most):
    """The keyword of `run` that sets one of the process's limits."""
    import resource

    return {"preexec_fn": lambda: resource.setrlimit(getattr(resource, f"RLIMIT_{what}"), (most, most))}


def test_version_says_which_kernel_runs():
    assert run("--version").out == f"rogue-path {__version__} (compiled kernel)\n"


@pytest.mark.parametrize(
    ("text", "words", "message"),
    [
        ("", [], "bad.txt:1:1: the file is empty"),
        ("S..\n.G\n...", [], "bad.txt:2:3: this row has 2 cells"),
        ("S.?\n..G", [], "bad.txt:1:3: '?' has no meaning"),
        ("...\n..G", [], "bad.txt:1:1: the map has no start; mark one"),
        ("S..\n.SG", [], "bad.txt:2:2: a second start"),
        ("Title\n..#\n..G", ["--start", "2,0"], "bad.txt:2:3: the start (2,0) is on a wall"),
        (MAP, ["--goal", "-1,0"], "bad.txt: the goal (-1,0) is off the map; choose x from 0 to 2"),
    ],
)
def test_a_bad_map_gets_one_line_and_exit_2(tmp_path, text, words, message):
    (tmp_path / "bad.txt").write_text(text)
    done = run("trace", "bad.txt", *words, cwd=tmp_path)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1) and done.err.startswith(message)


@needs_links
def test_a_folder_is_run_in_order_past_whatever_is_not_a_map(tmp_path):
    (tmp_path / "b").mkdir()
    for name in ("c.TXT", "b/z.map", "a.txt", ".hidden.txt", "notes.md"):
        (tmp_path / name).write_text(MAP)
    (tmp_path / "b/queries.csv").write_text("start_x,start_y,goal_x,goal_y\n0,0,1,1\n")
    (tmp_path / "b/loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "pipe.txt")
    assert [record["map"] for record in records("check", ".", cwd=tmp_path)] == ["./a.txt", "./b/z.map", "./c.TXT"]
    assert run("check", tmp_path).status == 0
    (tmp_path / "b/self.txt").symlink_to("self.txt")
    done = run("check", tmp_path)
    assert done.status == 2 and "self.txt" in done.err and len(done.out.splitlines()) == 3


@needs_permissions
def test_unreadable_files_and_folders_are_named_and_the_rest_run(tmp_path):
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text(MAP)
    (tmp_path / "a.txt").chmod(0)
    (tmp_path / "c").mkdir(0)
    unprivileged = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * IS_ROOT
    done = subprocess.run([*unprivileged, *COMMAND, "check", "."], cwd=tmp_path, capture_output=True, text=True)
    (tmp_path / "c").rmdir()
    assert (done.returncode, done.stderr) == (2, "./a.txt: Permission denied\n./c: Permission denied\n")
    assert done.stdout.startswith("./b.txt: ")


def test_a_folder_without_maps_is_an_error(tmp_path):
    done = run("check", tmp_path)
    assert done.status == 2 and "no map files" in done.err


@needs_limits
def test_hostile_files_are_refused_under_a_memory_cap_and_the_rest_answered(tmp_path):
    bad = {
        "cut.gat": b"GRAT\1\2\3",
        "lying.gat": b"GRAT\1\2" + struct.pack("<II", 2**32 - 1, 2**32 - 1),
        "lying.fld2": struct.pack("<HH", 400, 400) + bytes(100),
        "cut.fld2.gz": gzip.compress(bytes(5000))[:20],
        "bomb.fld2.gz": gzip.compress(bytes(16 << 20)) * 200,
        "lying.map": b"type octile\nheight 99999999\nwidth 99999999\nmap\n.",
        "random.txt": random.Random(0).randbytes(1 << 20),
    }
    for name, data in {**bad, "z.txt": MAP.encode()}.items():
        (tmp_path / name).write_bytes(data)
    done = run("check", ".", cwd=tmp_path, **limited("AS", 1 << 30))
    assert done.status == 2 and done.out.startswith("./z.txt") and "memory" not in done.err
    assert [line.split(":")[0] for line in done.err.splitlines()] == [f"./{name}" for name in sorted(bad)]


@pytest.mark.parametrize("name", ["=1+1.txt", "a\tb\n.txt", "\x1b[31mred.txt", "[bold]x.txt", "\udcff.txt"])
def test_file_names_stay_text(tmp_path, name):
    try:
        (tmp_path / name).write_text(MAP)
    except OSError:
        pytest.skip("this file system takes no such name")
    assert records("check", name, cwd=tmp_path)[0]["map"] == name
    text = run("check", name, "missing" + name, cwd=tmp_path)
    assert all(stream.removesuffix("\n").isprintable() for stream in (text.out, text.err))
    header, row = run("check", name, "--format", "tsv", cwd=tmp_path).out.splitlines()
    assert row.count("\t") == header.count("\t") and row[0] != "="
    assert ("[bold]" in text.out) == ("[bold]" in name)


def test_output_is_utf_8_under_any_locale():
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
    assert run("trace", "maps/sample.txt", env=ascii_locale).out == run("trace", "maps/sample.txt").out
    assert run("check", "-", "--legend", "wall=木", stdin="木木\nSG", env=ascii_locale).status == 0


@pytest.mark.parametrize(
    "words", [["trace", "maps/open-field.txt", "--set", "algorithm=bfs"], ["check", "maps"], ["-h"]]
)
def test_a_closed_pipe_is_met_with_silence(words):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *words], stdout=writer, stderr=subprocess.PIPE, cwd=ROOT)
    os.close(writer)
    assert done.stderr == b""


def test_a_closed_pipe_keeps_the_status_so_far():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "check", *["maps/too-far.txt"] * 300], stdout=writer, cwd=ROOT)
    os.close(writer)
    assert done.returncode == 1


@pytest.mark.parametrize(
    ("words", "status"),
    [
        (["check", *["maps/sample.txt"] * 300, "maps/too-far.txt"], 141),
        (["route", *["maps/sample.txt"] * 100], 141),
        (["trace", "maps/sample.txt", "maps/too-far.txt"], 141),
        (["check", "maps/sample.txt", "--queries", "-"], 141),
        (["survey", *["maps/pen.txt"] * 50, "--fail-above", "999"], 141),
        (["survey", *["maps/pen.txt"] * 50], 0),
        (["show", *["maps/sample.txt"] * 100], 0),
        (["trace", "maps/sample.txt"], 0),
        (["audit", "maps/.server", "--fail-on", "error", "--only", "spawn_blocked"], 0),
    ],
    ids=lambda each: " ".join(each[:1] + each[-2:]) if isinstance(each, list) else None,
)
def test_a_closed_pipe_gives_141_only_in_place_of_a_verdict_that_was_not_reached(words, status):
    reader, writer = os.pipe()
    os.close(reader)
    table = b"start_x,start_y,goal_x,goal_y\n" + b"3,3,4,4\n" * 400
    done = subprocess.run([*COMMAND, *words], input=table, stdout=writer, stderr=subprocess.PIPE, cwd=ROOT)
    os.close(writer)
    assert (done.returncode, done.stderr) == (status, b"")


@needs_posix
def test_closed_streams_and_descriptors_as_output(tmp_path):
    command = f"{shlex.join(COMMAND)} check"
    script = f"{command} - <&-; {command} $0 >&-; echo old; {command} $0 -o /dev/stdout; {command} $0 -o /dev/fd/1"
    with open(tmp_path / "log", "a") as log:
        done = subprocess.run(["sh", "-c", script, ROOT / "maps/sample.txt"], stdout=log, stderr=subprocess.PIPE)
    assert done.stderr.count(b"\n") == 1 and b"empty" in done.stderr
    assert [line[-2:] for line in (tmp_path / "log").read_text().splitlines()] == ["ld", "12", "12"]


@needs_links
def test_output_is_never_written_over_an_input(tmp_path):
    inputs = {"a.txt": MAP, "r.toml": "max_nodes = 9", "q.csv": "start_x,start_y,goal_x,goal_y\n0,0,1,1"}
    for name, text in inputs.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "link.json").symlink_to("a.txt")
    for words in (
        "reach a.txt -o ./a.txt",
        "reach a.txt -o link.json",
        "check . -o a.txt",
        "reach . -o . --to txt",
        "rules r.toml -o r.toml",
        "fit a.txt --rules r.toml -o r.toml",
        "check a.txt --queries q.csv -o q.csv",
    ):
        done = run(*words.split(), cwd=tmp_path)
        assert done.status == 2 and "one of the inputs" in done.err
    assert {name: (tmp_path / name).read_text() for name in inputs} == inputs


@needs_limits
def test_a_failed_run_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "out.txt").write_text("old")
    small_disk = limited("FSIZE", 1000)
    for source, details in (("maps/missing.txt", {}), ("maps/sample.txt", small_disk)):
        assert run("trace", source, "-o", tmp_path / "out.txt", **details).status == 2
        assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.txt": "old"}
    for output, message in ((tmp_path / "no" / "out.txt", "cannot write"), (tmp_path / "out.jpg", "does not write")):
        done = run("trace", "maps/sample.txt", "-o", output)
        assert done.status == 2 and message in done.err


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_behind_standard_output_is_an_error():
    with open("/dev/full", "w") as full:
        done = subprocess.run([*COMMAND, "check", "maps/sample.txt"], stdout=full, stderr=subprocess.PIPE, cwd=ROOT)
    assert (done.returncode, done.stderr) == (2, b"rogue-path: No space left on device\n")


def test_several_maps_make_a_folder_of_files_with_distinct_names(tmp_path):
    (tmp_path / "in/deep").mkdir(parents=True)
    for name in ("a.txt", "a.map", "deep/a.txt"):
        (tmp_path / "in" / name).write_text(MAP)
    assert run("reach", "in", "-o", "out", cwd=tmp_path).status == 0
    written = sorted(path.relative_to(tmp_path / "out").as_posix() for path in (tmp_path / "out").rglob("*.*"))
    assert written == ["a-2.png", "a.png", "deep/a.png"]


@pytest.mark.parametrize("text", [".", "#", "." * 8192, "#" * 50 + "\n" + "#" * 50], ids=len)
def test_the_oddest_maps_get_an_answer_or_an_error_from_every_command(text, tmp_path):
    ends = {"trace": "--start=0,0 --goal=0,0", "reach": "--start=0,0 --explain", "spots": "--monster=0,0", "show": ""}
    for command, words in {**ends, "compare": ends["trace"], "survey": "--metric=one-way"}.items():
        expected = 2 if "#" in text and command not in ("show", "survey", "spots") else 0
        assert run(command, "-", *words.split(), stdin=text).status == expected
        assert run(command, "-", *words.split(), "-o", tmp_path / "out.png", stdin=text).status == expected


@pytest.mark.parametrize(
    ("typed", "offered"), [("tr", "trace"), ("reach --ex", "--explain"), ("check --rules her", "hercules")]
)
def test_shell_completion(typed, offered):
    env = {
        "_ROGUE_PATH_COMPLETE": "bash_complete",
        "COMP_WORDS": f"rogue-path {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert run(env=env).out == f"plain,{offered}\n"


@needs_posix
def test_fit_takes_its_table_from_a_pipe():
    table = (ROOT / "docs/examples/market-clicks.csv").read_text()
    assert records("fit", "maps/market.txt", "--observations", "/dev/stdin", stdin=table, env={})[0]["explained"] == 24


@needs_limits
def test_a_full_disk_ends_a_stream_of_positions_at_once(tmp_path):
    small_disk = limited("FSIZE", 1000)
    done = run("connect-four", "-", "-o", tmp_path / "out.txt", stdin="121212\n" * 3000, **small_disk)
    assert (done.status, done.err.count("cannot write"), list(tmp_path.iterdir())) == (2, 1, [])


@pytest.mark.parametrize(
    ("names", "status"),
    [("sample", 0), ("too-far sample", 1), ("sample too-far", 1), ("missing too-far", 2), ("too-far missing", 2)],
)
def test_the_worst_status_stands_whatever_comes_after(names, status):
    assert run("check", *(f"maps/{name}.txt" for name in names.split())).status == status


WALKING_ROW, REFUSED_ROW = "0,0,1,0", "0,0,3,0"


@pytest.mark.parametrize(
    ("answer_column", "rows", "status"),
    [
        ("", [WALKING_ROW, WALKING_ROW], 0),
        ("", [REFUSED_ROW, WALKING_ROW], 1),
        ("", ["0,0,x,0", REFUSED_ROW], 2),
        (",walks", [f"{WALKING_ROW},1", f"{REFUSED_ROW},0"], 0),
        (",walks", [f"{WALKING_ROW},0", f"{REFUSED_ROW},0"], 1),
        (",walks", [f"{REFUSED_ROW},1", f"{WALKING_ROW},1"], 1),
        (",walks", ["0,0,x,0,1", f"{REFUSED_ROW},1"], 2),
    ],
)
def test_a_table_fails_by_its_refusals_or_where_it_gives_answers_by_its_misses(tmp_path, answer_column, rows, status):
    (tmp_path / "a.txt").write_text("S.#G\n")
    table = "\n".join([f"start_x,start_y,goal_x,goal_y{answer_column}", *rows])
    assert run("check", "a.txt", "--queries", "-", stdin=table, cwd=tmp_path).status == status


@pytest.mark.parametrize(("old_mode", "mode"), [(0o600, 0o600), (0o666, 0o666), (None, 0o644)])
@needs_posix
def test_a_replaced_file_keeps_its_permissions_and_a_new_one_follows_the_umask(tmp_path, old_mode, mode):
    output = tmp_path / "out.txt"
    if old_mode:
        output.write_text("old")
        output.chmod(old_mode)
    assert run("check", "maps/sample.txt", "-o", output, umask=0o022).status == 0
    assert stat.S_IMODE(output.stat().st_mode) == mode and "sample.txt" in output.read_text()


@needs_links
def test_output_through_a_link_replaces_the_file_and_keeps_the_link(tmp_path):
    (tmp_path / "real.txt").write_text("old")
    (tmp_path / "link.txt").symlink_to("real.txt")
    assert run("check", "maps/sample.txt", "-o", tmp_path / "link.txt").status == 0
    assert (tmp_path / "link.txt").is_symlink() and (tmp_path / "real.txt").read_text().startswith("maps/sample.txt")


@needs_permissions
def test_a_read_only_file_is_not_replaced(tmp_path):
    output = tmp_path / "out.txt"
    output.write_text("old")
    output.chmod(0o444)
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] * IS_ROOT
    words = [*unprivileged, *COMMAND, "check", "maps/sample.txt", "-o", output]
    done = subprocess.run(words, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, output.read_text()) == (2, "old") and "Permission denied" in done.stderr


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        ("check a.txt --queries q.csv", "check a.txt a.txt --queries q.csv", "takes one map"),
        ("check a.txt --start 0,0", "check a.txt --start 0,0 --queries q.csv", "does not go with"),
        ("check a.txt --goal 0,0", "check a.txt --goal 0,0 --queries q.csv", "does not go with"),
        ("check - --queries q.csv", "check - --queries -", "not both"),
        ("check a.txt --start (1,0)", "check a.txt --start 1,0,0", "is not X,Y"),
        ("check a.txt --set max-nodes=60", "check a.txt --set max_nodes", "KEY=VALUE"),
        ("reach a.txt -o one.png", "reach a.txt a.txt -o one.png", "several maps"),
        ("reach a.txt -o new/", "reach a.txt -o q.csv/new/", "cannot make the folder"),
        ("chase a.txt --moves .", "chase a.txt --play", "needs a terminal"),
        ("fit a.txt --observations seen.csv", "fit a.txt --observations q.csv", "q.csv:2: this row does not say"),
    ],
)
def test_words_that_do_not_go_together_are_refused_and_their_neighbours_run(tmp_path, good, bad, message):
    (tmp_path / "a.txt").write_text(MAP)
    (tmp_path / "q.csv").write_text("start_x,start_y,goal_x,goal_y\n0,0,1,1\n")
    (tmp_path / "seen.csv").write_text("start_x,start_y,goal_x,goal_y,walks\n0,0,1,1,1\n")
    assert run(*good.split(), stdin=MAP, cwd=tmp_path).status == 0
    done = run(*bad.split(), stdin=MAP, cwd=tmp_path)
    assert done.status == 2 and message in done.err


def test_a_bad_line_among_positions_is_named_and_the_rest_answered():
    done = run("connect-four", "-", stdin="121212\n\n8\n4455\n")
    assert (done.status, len(done.out.splitlines())) == (2, 2) and done.err.startswith("-:3: ")
