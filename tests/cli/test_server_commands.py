"""Servers and `PATH:NAME` on the command line."""

import gzip
import json
import os
import shutil

import pytest
from support.helpers import ROOT, records, run
from support.servers import hercules, map_cache, mcache, rathena, write_files

from rogue_path.cli.completion import complete_name
from rogue_path.formats.content import ReadOptions

MOVE = ("--start", "0,0", "--goal", "19,0")


@pytest.fixture
def home(tmp_path):
    rathena(tmp_path / "ra", {"conf/import/battle_conf.txt": "max_walk_path: 19"})
    hercules(tmp_path / "herc", {"maps/pre-re/field.mcache": mcache("...")})
    return tmp_path


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


@pytest.mark.parametrize(
    ("options", "verdicts"),
    [
        ((), ["reachable", "too_far", "node_limit"]),
        (("--set", "max_nodes=20"), ["node_limit"] * 3),
        (("--set", "max_distance=18", "--set", "max_nodes=none"), ["too_far"] * 3),
        (("--rules", "rathena"), ["too_far"] * 3),
        (("--rules", "one-click"), ["node_limit"] * 3),
    ],
)
def test_each_map_has_its_own_servers_rules_unless_others_are_given(home, options, verdicts):
    write_files(home, {"a.mcache": mcache("/".join(["." * 40] * 5))})
    write_files(home, {"ra/db/re/map_cache.dat": map_cache({"wide": "/".join(["." * 40] * 5)})})
    write_files(home, {"herc/maps/re/wide.mcache": (home / "a.mcache").read_bytes()})
    maps = ["ra:wide", "herc:wide", "a.mcache"]
    found = records("check", *maps, "--start", "1,1", "--goal", "20,1", *options, cwd=home)
    assert [(each["map"], each["verdict"]) for each in found] == list(zip(maps, verdicts, strict=True))


@pytest.mark.parametrize(
    "words",
    [
        "trace --start 0,0 --goal 2,0",
        "reach --start 0,0",
        "spots --monster 0,0",
        "survey",
        "compare --start 0,0 --goal 2,0",
        "chase --player 0,0 --monster greedy@3,0 --turns 1",
        "escape --player 0,0 --monster 3,0 --turns 1",
    ],
    ids=lambda words: words.split()[0],
)
def test_every_command_takes_a_map_by_name(home, words):
    assert records(*words.split(), "ra:field", cwd=home)[-1]["map"] == "ra:field"


def test_the_mode_chooses_the_maps(home):
    assert [records("show", "herc:field", *mode, cwd=home)[0]["width"] for mode in ((), ("--mode", "pre-re"))] == [
        40,
        3,
    ]


def test_many_maps_are_headed_and_one_is_not(home):
    for argument in ("ra", "ra:*", "ra/db/map_cache.dat"):
        assert run("show", argument, cwd=home).out.count(f"==> {argument.removesuffix(':*')}:") == 2
    assert "==>" not in run("show", "ra:town", cwd=home).out
    piped = run("show", "-", stdin=map_cache({"a": ".", "b": ".."}))
    assert "==> -:b <==" in piped.out and piped.status == 0


def test_a_table_goes_with_one_map_of_a_server(home):
    table = "start_x,start_y,goal_x,goal_y,walks\n0,0,19,0,1\n0,0,20,0,0\n"
    assert run("check", "ra:field", "--queries", "-", stdin=table, cwd=home).status == 0
    assert "takes one map" in run("check", "ra/db/map_cache.dat", "--queries", "-", stdin=table, cwd=home).err


def test_a_bad_map_is_named_and_the_others_are_answered(home):
    write_files(home, {"herc/maps/re/bad.mcache": mcache("..")[:-1]})
    done = run("check", "herc", "ra:twon", *MOVE, "--format", "json", cwd=home)
    assert done.status == 2 and [json.loads(line)["map"] for line in done.out.splitlines()] == ["herc:field"]
    assert [line.split(": ")[0] for line in done.err.splitlines()] == ["herc:bad", "herc:town", "ra"]


def test_a_name_cannot_lead_out_of_the_output_folder_nor_to_a_device(tmp_path):
    names = [
        "../up",
        "/tmp/x",
        "..\\up",
        "C:x",
        "..",
        "",
        "NUL",
        "com1",
        "aux.gat",
        "com10",
        "a\nb",
        "1@tower",
        "1@TOWER",
    ]
    write_files(tmp_path, {"map_cache.dat": map_cache(dict.fromkeys(names, "."))})
    assert run("show", "map_cache.dat", "-o", "out/deep", "--to", "csv", cwd=tmp_path).status == 0
    stems = "___up _tmp_x ___up-2 C_x __ _ _NUL _com1 aux_gat com10 a_b 1@tower 1@TOWER-2"
    assert files_in(tmp_path) == sorted(["map_cache.dat", *(f"out/deep/{stem}.csv" for stem in stems.split())])


def test_output_files_are_named_after_their_maps(home):
    write_files(
        home, {"in/x/map_cache.dat": map_cache({"a": ".", "7": "."}), "in/b.fld.gz": gzip.compress(b"\1\0\1\0\0")}
    )
    hercules(home / "in/herc")
    run("show", "ra/", "in", "-o", "out", "--to", "map", cwd=home)
    stems = ["b", "field", "herc/field", "herc/town", "town", "x/a", "x/map_cache-7"]
    assert files_in(home / "out") == [f"{stem}.map" for stem in stems]


@pytest.mark.parametrize(
    ("argument", "file"),
    [
        ("ra:town", "ra/conf/import/battle_conf.txt"),
        ("ra:town", "ra/db/map_cache.dat"),
        ("ra/db/map_cache.dat:town", "ra/db/map_cache.dat"),
        ("herc:town", "herc/maps/re/town.mcache"),
    ],
)
def test_a_servers_files_are_inputs_and_are_not_written_over(home, argument, file):
    before = (home / file).read_bytes()
    done = run("show", argument, "-o", file, "--to", "txt", cwd=home)
    assert done.status == 2 and "is one of the inputs" in done.err and (home / file).read_bytes() == before


def test_a_conversion_names_what_it_loses_and_a_look_does_not(tmp_path):
    write_files(tmp_path, {"a.mcache": mcache("##/w#")})
    said = [run("show", "a.mcache", *output, cwd=tmp_path).err for output in (("-o", "a.txt"), ("-o", "a.fld2"), ())]
    assert said == ["a.mcache: a .txt file cannot hold water\n", "", ""]


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ("a", "1 file that holds no map (a.csv)"),
        ("abc", "3 files that hold no map (a.csv, b.csv, c.csv)"),
        ("abcd", "4 files that hold no map (a.csv, b.csv, c.csv, ...)"),
    ],
)
def test_files_that_hold_no_map_are_counted(tmp_path, names, words):
    write_files(tmp_path, {f"in/{name}.csv": "start_x,start_y,goal_x,goal_y\n" for name in names})
    write_files(tmp_path, {"in/z.txt.gz": gzip.compress(b"S.G")})
    done = run("check", "in", cwd=tmp_path)
    assert (done.status, done.err, done.out.count("reachable")) == (0, f"in: passed by {words}\n", 1)


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        (["ra:t"], ["ra:town"]),
        (["~/ra:f"], ["~/ra:field"]),
        (["herc", "ra:"], ["ra:1@tower", "ra:field", "ra:town"]),
        (["ra", ":"], ["1@tower", "field", "town"]),
        (["herc", "ra", ":", "f"], ["field"]),
        (["ra", ":", "1", "@"], ["@tower"]),
        (["ra", ":", "1", "@", "to"], ["@tower"]),
        (["ra:x"], []),
        (["ra/conf:"], []),
        (["-:"], []),
        (["ra", "he"], None),
    ],
)
def test_names_complete_after_a_colon(home, monkeypatch, words, offered):
    write_files(home, {"ra/db/re/map_cache.dat": map_cache({"1@tower": ".", "t;rm x": ".", "t\nx": "."})})
    monkeypatch.chdir(home)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, os.fspath(home))
    assert complete_name(words[:-1], words[-1], ReadOptions()) == offered


@pytest.mark.parametrize(("typed", "answer"), [("--mode pre-re herc : ", "plain,field\n"), ("he", "file,he\n")])
def test_the_shell_is_given_names_or_else_files(home, typed, answer):
    asked = {"COMP_WORDS": f"rogue-path show {typed}", "COMP_CWORD": str(typed.count(" ") + 2)}
    assert run(env={"_ROGUE_PATH_COMPLETE": "bash_complete", **asked}, cwd=home).out == answer


def test_rules_prints_those_of_a_server(tmp_path):
    server = shutil.copytree(ROOT / "maps/.server", tmp_path / "rathena")
    (server / "conf").mkdir(exist_ok=True)
    (server / "conf/battle_athena.conf").write_text("max_walk_path: 20\n")
    by_name, by_path = (records("rules", name, cwd=tmp_path)[0] for name in ("rathena", "./rathena"))
    assert by_path == {**by_name, "max_distance": 20} != by_name
