"""Among the inputs, an output replaces only an earlier result."""

import os
import shutil

import pytest
from PIL import Image
from support.helpers import ROOT, run

from rogue_path.cli.output.guard import Guard
from rogue_path.files import OutputError

TMX = """<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="cave"><image source="{}"/></tileset>
<layer name="Walls" width="3" height="2"><data encoding="csv">0,1,0,0,0,0</data></layer></map>"""


@pytest.fixture
def home(tmp_path):
    shutil.copytree(ROOT / "maps/.server", tmp_path / "server")
    (tmp_path / "levels").mkdir()
    (tmp_path / "levels/cave.tmx").write_text(TMX.format("../tiles.png"))
    for name in ("tiles.png", "levels/cave.png"):
        Image.new("RGB", (32, 32), "teal").save(tmp_path / name)
    return tmp_path


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def is_refused(home, line):
    before = files_in(home)
    done = run(*line.split(), cwd=home)
    return done.status == 2 and "one of the inputs" in done.err and files_in(home) == before


@pytest.mark.parametrize(
    "line",
    [
        "show levels -o levels",
        "show levels/cave.tmx -o levels",
        "show levels/cave.tmx -o levels/cave.png",
        "show levels/cave.tmx -o tiles.png",
        "reach server:cave --start 3,3 -o server/npc/mobs.txt",
        "reach server/db/map_cache.dat:cave --start 3,3 -o server/npc/mobs.txt",
        "show . -o server/npc/mobs.txt",
        "rules server -o server/npc/mobs.txt",
    ],
)
def test_a_tileset_or_a_script_is_kept(home, line):
    assert is_refused(home, line)


@pytest.mark.parametrize("name", ["a.svg", "a.html", "a.gif", "a.json", "a.npy", "a.md", ".hidden/a", "empty.txt"])
def test_any_other_file_in_a_folder_that_is_read_is_kept_and_one_outside_is_not(tmp_path, name):
    for folder in ("levels", "out"):
        (tmp_path / folder / ".hidden").mkdir(parents=True)
        (tmp_path / folder / name).write_text("" if name == "empty.txt" else '{"map": "mine"}\n')
    guard = Guard([str(tmp_path / "levels")], None, name)
    guard.check(str(tmp_path / "out" / name))
    with pytest.raises(OutputError, match="lies among them"):
        guard.check(str(tmp_path / "levels" / name))


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
@pytest.mark.parametrize("output", ["soft.txt", "hard.txt", "door/mobs.txt", "kept/unlisted.txt", "listed.txt"])
def test_a_servers_files_are_kept_under_every_name_and_outside_it(home, output):
    (home / "soft.txt").symlink_to("server/npc/mobs.txt")
    (home / "hard.txt").hardlink_to(home / "server/npc/mobs.txt")
    (home / "door").symlink_to("server/npc")
    (home / "kept").mkdir()
    (home / "server/npc/custom").symlink_to("../../kept")
    for name in ("kept/unlisted.txt", "listed.txt"):
        (home / name).write_text("// mine\n")
    with (home / "server/npc/re/scripts_main.conf").open("a") as scripts:
        scripts.write("npc: ../listed.txt\n")
    assert is_refused(home, f"reach server:cave --start 3,3 -o {output}")


def test_a_file_outside_is_an_input_once_it_has_been_read(home):
    imported = home / "more.yml"
    imported.touch()
    guard = Guard([str(home / "server")], None, str(imported))
    guard.watch(str(imported))
    guard.check(str(imported))
    imported.read_bytes()
    with pytest.raises(OutputError, match="is one of the inputs;"):
        guard.check(str(imported))


@pytest.mark.parametrize(
    "line",
    [
        *(f"show levels -o levels --to {kind}" for kind in ("png", "svg", "html", "txt", "map")),
        "show levels -o levels/out --to csv",
        "show levels -o levels/all.txt",
        "show levels/cave.tmx -o levels --format json",
        "trace levels --start 0,0 --goal 2,0 -o levels",
        "survey levels -o levels --to npy",
        "rules server -o server/mine.toml",
        "audit server -o server/findings.csv",
    ],
)
def test_the_same_command_twice_gives_the_same_files(home, line):
    (home / "levels/cave.png").unlink()
    (home / "levels/out").mkdir()
    before = files_in(home)
    first, files = run(*line.split(), cwd=home), files_in(home)
    assert first.status < 2 and len(files) == len(before) + 1
    assert (run(*line.split(), cwd=home).status, files_in(home)) == (first.status, files)


def test_a_text_result_is_renewed_until_the_user_changes_it(home):
    line, result = "audit server -o server/findings.txt", home / "server/findings.txt"
    run(*line.split(), "--only", "arrival_blocked", cwd=home)
    few = result.read_text()
    assert run(*line.split(), cwd=home).status == 1 and len(result.read_text()) > len(few)
    result.write_text(few + "my notes\n")
    assert is_refused(home, line)


@pytest.mark.parametrize("name", ["baseline.json", "audit.html", "audit.svg", "audit.png"])
def test_a_baseline_or_a_picture_from_another_machine_is_renewed(home, name):
    run("audit", "server", "--only", "arrival_blocked", "-o", name, cwd=home)
    result = (home / name).rename(home / "server" / name)
    few = result.read_bytes()
    assert run("audit", "server", "-o", result, cwd=home).status == 1 and result.read_bytes() != few


def test_a_map_that_was_converted_into_the_folder_is_a_map_like_any_other(home):
    run("show", "levels", "-o", "levels/copy.txt", cwd=home)
    assert run("show", "levels", cwd=home).out.count("Size 3x2") == 2
    (home / "levels/cave.tmx").unlink()
    assert is_refused(home, "show levels -o levels --to txt")
