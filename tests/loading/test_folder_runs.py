"""A run over a folder reads every file that gives a map, and accounts for all the others."""

import gzip
import json
import os
import random
import tracemalloc

import pytest
from support.helpers import readable, records, rounds, run

import rogue_path

SOUND, FAULTY = ["#####", "#S.G#", "#####"], ["#####", "#S#G#", "#####"]


def write(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(rows) + "\n", encoding="utf-8")


@pytest.fixture
def levels(tmp_path):
    write(tmp_path / "levels/good.txt", SOUND)
    return tmp_path / "levels"


@pytest.mark.parametrize("name", ["cut.json", "cut", "cut.level", "cut.txt.bak", "cut.yaml"])
@pytest.mark.parametrize("argument", ["levels", "levels:*"])
@pytest.mark.parametrize("command", ["check", "audit"])
def test_a_map_is_read_under_any_extension(levels, name, argument, command):
    write(levels / name, [json.dumps({"rows": FAULTY})] if name.endswith("json") else FAULTY)
    done = run(command, argument, cwd=levels.parent)
    assert done.status == 1 and "cut" in done.out and "passed by" not in done.err


def test_all_the_rest_is_counted_and_the_first_few_are_named(levels):
    for name in ("README.md", "deep/game.py", "Makefile", ".old.txt", ".git/a.txt"):
        write(levels / name, FAULTY)
    for name in ("a.log", "b.jpg", "c.txt", "d.json"):
        write(levels / name, ["some words"])
    run("reach", "levels/good.txt", "-o", "levels/reach.json", cwd=levels.parent)
    done = run("check", "levels", cwd=levels.parent)
    assert (done.status, len(done.out.splitlines())) == (0, 1)
    assert done.err.replace(os.sep, "/").splitlines() == [
        "levels: passed by 2 hidden files or folders (.git, .old.txt)",
        "levels: passed by 3 files of source code or Markdown (Makefile, README.md, deep/game.py)",
        "levels: passed by 4 files that hold no map (a.log, b.jpg, c.txt, ...)",
        "levels: passed by 1 result of rogue-path (reach.json)",
    ]
    maps = rogue_path.load_all(levels)
    assert list(dict(maps)) == ["good.txt"]
    assert [len(maps.account.of(name)) for name in ("hidden", "source_code", "no_map", "own_result")] == [2, 3, 4, 1]


@pytest.mark.parametrize(("name", "status"), [("cut.txt", 2), ("cut.map", 2), ("cut.bak", 0)])
def test_damage_is_an_error_only_under_a_maps_extension(levels, name, status):
    write(levels / name, ["S..", ".G", "..."])
    done = run("check", levels)
    assert done.status == status and name in done.err and ("may be a map" in done.err) == (status == 0)


def test_a_damaged_tiled_map_is_an_error_as_json_too(levels):
    write(levels / "cut.json", ['{"tiledversion": "1.10", "layers": [{"type": "tilelayer", "data": [1,'])
    assert run("check", levels).status == 2


def test_a_name_in_a_folder_finds_the_one_map_among_files_of_that_stem(levels):
    write(levels / "good.md", FAULTY)
    write(levels / "good.log", ["some words"])
    assert run("reach", levels / "good.txt", "-o", levels / "good.png").status == 0
    assert [each["verdict"] for each in records("check", f"{levels}:good")] == ["reachable"]
    write(levels / "good.level", FAULTY)
    assert "this may be" in run("check", f"{levels}:good").err


@pytest.mark.parametrize(
    ("names", "options", "is_hinted"),
    [
        ("too-far one-way", "", True),
        ("too-far one-way", "--rules one-click", False),
        ("too-far one-way", "--set max_nodes=59", False),
        ("too-far sample", "", False),
        ("sample too-far", "", False),
        ("no-route too-far", "", False),
        ("too-far", "", False),
    ],
)
def test_astar_is_offered_where_the_default_limits_refuse_every_map(names, options, is_hinted):
    done = run("check", *(f"maps/{name}.txt" for name in names.split()), *options.split())
    assert (done.status, "--rules astar" in done.err) == (1, is_hinted)


def test_a_page_repeats_the_account_without_the_users_folders(levels):
    write(levels / "cut.txt", FAULTY)
    write(levels / "notes.log", ["some words"])
    page = levels.parent / "audit.html"
    assert run("audit", levels, "-o", page).status == 1
    text = readable(page)
    assert "levels: passed by 1 file that holds no map (notes.log)" in text and levels.parent.name not in text


def renamed(rng, path):
    stem = rng.choice(["cut", "cut", ".cut", "deep/cut", ".deep/cut", "good", "CUT"])
    extension = rng.choice(["", ".TXT", ".json", ".md", ".py", ".csv", ".png", ".gat", ".tmx", ".bak", ".gz", ".jpg"])
    new = path.parent / f"{stem}{extension}"
    if new.with_suffix(new.suffix.lower()).name == "good.txt":
        return path
    new.parent.mkdir(exist_ok=True)
    return path.rename(new)


def reencoded(rng, path):
    data = path.read_bytes()
    encoding = rng.choice(["utf-16", "utf-16-be", "utf-32", "utf-8-sig", "cp500", "gzip"])
    path.write_bytes(gzip.compress(data) if encoding == "gzip" else data.decode("latin-1").encode(encoding))
    return path


def truncated(rng, path):
    data = path.read_bytes()
    path.write_bytes(data[: rng.randrange(len(data))])
    return path


def linked(rng, path):
    if os.name == "nt":  # where links need a privilege
        return path
    elsewhere = next(each for each in path.parents if each.name == "levels").with_name("elsewhere")
    path.rename(elsewhere)
    path.symlink_to(rng.choice([elsewhere, elsewhere, "absent", path.name]))
    return path


@pytest.mark.parametrize("seed", rounds(120))
def test_whatever_happens_to_a_faulty_level_the_run_reports_it_fails_or_names_it(levels, seed):
    rng, path = random.Random(seed), levels / "cut.txt"
    run("audit", levels, "-o", levels.parent / "before.json")
    write(path, FAULTY)
    mishaps = [each for each in (reencoded, truncated, renamed, linked) if rng.random() < 0.4]
    for mishap in mishaps:
        path = mishap(rng, path)
    words = rng.choice(["check", "route", "audit", "audit --baseline before.json", "audit --severity error"]).split()
    done = run(*words, "levels", cwd=levels.parent)
    name = path.relative_to(levels).parts[0]
    is_named = "passed by 1 " in done.err and f"({name}" in done.err
    is_a_sound_stump = truncated in mishaps and "Read 2 maps" in done.err
    assert done.status != 0 or is_named or is_a_sound_stump
    errors = []
    maps = rogue_path.load_all(levels, on_error=errors.append)
    assert len(list(maps)) + len(errors) + len(maps.account) == 2


def test_the_files_that_are_passed_by_are_not_kept_in_memory(levels):
    for number in range(20):
        (levels / f"{number}.ogg").write_bytes(b"OggS\0" + b"\xff" * 1_000_000)
    run("check", levels)  # which imports what it needs
    tracemalloc.start()
    assert "passed by 20 files" in run("check", levels).err
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 15_000_000
