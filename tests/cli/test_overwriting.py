"""What an output may replace is decided from the files alone."""

import os
import shutil
import subprocess

import pytest
from PIL import Image
from support.helpers import COMMAND, ROOT, run

from rogue_path import files
from rogue_path.loading.results import is_result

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
        "show levels -o levels/cave.tmx",
        "show levels:cave -o levels/cave.png",
        "show levels:cave -o tiles.png",
        "show levels:c* -o tiles.png",
        "check example:sample --rules server -o server/npc/mobs.txt",
    ],
)
def test_a_tileset_or_a_script_is_kept(home, line):
    assert is_refused(home, line)


@pytest.mark.parametrize("name", ["a.svg", "a.html", "a.gif", "a.png", "a.json", "a.md", ".hidden/a", "deep/a.txt"])
def test_a_picture_is_kept_in_any_folder_that_is_read_and_any_file_in_a_server(home, name):
    for folder in ("levels", "server", "out"):
        (home / folder / name).parent.mkdir(parents=True, exist_ok=True)
        (home / folder / name).write_text('{"map": "mine"}\n')
    line = "trace {} --start 2,1 --goal 2,1 --floor 2,1 -o {}/" + name
    is_picture = name.endswith(("svg", "html", "gif", "png"))
    assert is_refused(home, line.format("server:cave", "server"))
    assert is_refused(home, line.format("levels:cave", "levels")) == is_picture
    assert run(*line.format("levels:cave", "out").split(), cwd=home).status == 0


def test_a_made_up_name_replaces_only_a_result_and_a_chosen_one_any_file_that_is_no_map(home):
    (home / "levels/cave.jsonl").write_text("my notes")
    assert is_refused(home, "show levels -o levels --format json")
    assert run("show", "levels", "-o", "levels/cave.jsonl", cwd=home).status == 0
    assert run("show", "levels", "-o", "levels", "--format", "json", cwd=home).status == 0


@pytest.mark.parametrize(
    ("name", "text"), [("b.txt", "S.G\n"), ("b.txt", "S..\n.G\n...\n"), ("b.json", '["S.G", "..."]'), ("b", "S.G\n")]
)
def test_a_map_in_a_folder_that_is_read_is_kept_whole_or_damaged(home, name, text):
    (home / "levels" / name).write_text(text)
    assert is_refused(home, f"check levels -o levels/{name}")
    assert is_refused(home, f"check levels:b -o levels/{name}")
    assert not is_refused(home, f"show levels:cave -o levels/{name}")


def test_a_map_that_the_program_wrote_is_kept_once_it_is_read(home):
    assert run("show", "levels:cave", "--wall", "0,0", "-o", "levels/copy.txt", cwd=home).status == 0
    assert run("show", "levels", cwd=home).out.count("Size 3x2") == 2
    for line in ("show levels:copy --crop 0,0,1,1", "check levels", "show levels"):
        assert is_refused(home, f"{line} -o levels/copy.txt")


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


@pytest.mark.parametrize(
    "line",
    [
        *(f"show levels -o levels --to {kind}" for kind in ("png", "svg", "html")),
        "show levels/cave.tmx -o levels --format json",
        "trace levels --start 0,0 --goal 2,0 -o levels",
        "check levels --start 0,0 --goal 2,0 -o levels/all.txt",
        "check levels --start 0,0 --goal 2,0 -o levels/out",
        "check levels --start 0,0 --goal 2,0 -o levels --format tsv",
        *(f"survey levels -o levels --to {kind}" for kind in ("csv", "npy")),
        "survey levels:cave -o levels/counts.npy",
        "rules server -o server/mine.toml",
        "rules server --lang ja -o server/mine.toml",
        *(f"audit server -o server/findings.{kind}" for kind in ("csv", "txt", "sarif", "json")),
        "audit server --lang ja -o server/findings.txt",
        "audit server --only trap -o server/findings.txt",
    ],
)
def test_the_same_command_twice_gives_the_same_files(home, line):
    (home / "levels/cave.png").unlink()
    (home / "levels/out").mkdir()
    before = files_in(home)
    first, written = run(*line.split(), cwd=home), files_in(home)
    assert first.status < 2 and len(written) == len(before) + 1
    assert (run(*line.split(), cwd=home).status, files_in(home)) == (first.status, written)


def test_nothing_is_kept_in_the_home_folder_and_runs_at_once_all_write(home):
    (settings := home / "settings").mkdir()
    env = os.environ | dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "LOCALAPPDATA", "APPDATA"), str(settings))
    words = [*COMMAND, "check", "levels", "--start=0,0", "--goal=2,0", "-o", "levels/all.tsv"]
    at_once = 1 if os.name == "nt" else 4  # Windows cannot replace a file that another process is reading
    children = [subprocess.Popen(words, cwd=home, env=env, stderr=subprocess.DEVNULL) for _ in range(at_once)]
    assert {child.wait() for child in children} == {0} and not os.listdir(settings)
    assert len((home / "levels/all.tsv").read_text().splitlines()) == 2


@pytest.mark.parametrize(
    "line",
    [
        "reach example:sample --format json",
        "route example:server:town --start 5,5 --goal cave --format json",
        "survey example:pen --wall 4,4 --diff --to csv",
        "check example:sample --lang ja",
        "check example:sample --format csv",
        "audit example:no-route",
    ],
)
def test_a_result_is_known_by_its_content_however_the_shell_saved_it(line):
    text = run(*line.split()).out
    assert all(map(is_result, (text.encode(), text.replace("\n", "\r\n").encode("utf-16"), text.encode("utf-8-sig"))))


@pytest.mark.parametrize(
    "text", ['{"map": ["S.G", "..."], "start": [0, 0]}', "x,y\n0,1\n", "Drawn by rogue-path\nS.G", "Map:\nS.G", "<map>"]
)
def test_a_users_file_is_no_result(text):
    assert not is_result(text.encode())


def test_files_are_told_apart_on_a_drive_that_numbers_them_all_0(home, monkeypatch):
    stat = os.stat

    def without_numbers(path, **details):
        mode, _, *rest = stat(path, **details)
        return os.stat_result((mode, 0, *rest))

    (home / "out.txt").write_text("old")
    monkeypatch.setattr(os, "stat", without_numbers)
    assert files.identity(home / "out.txt") == files.identity(home / "levels/../out.txt")
    assert is_refused(home, "show levels:cave -o levels/../tiles.png")
    assert run("show", "levels", "-o", "out.txt", cwd=home).status == 0


@pytest.mark.parametrize("line", ["check a.txt b.txt -o out.tsv", "audit a.txt b.txt -o out.json"])
def test_after_bad_input_an_earlier_file_stays_as_it_was(tmp_path, line):
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text("S#G\n")
    assert run(*line.split(), cwd=tmp_path).status == 1
    (tmp_path / "b.txt").write_text("S?G\n...\n")
    before = files_in(tmp_path)
    done = run(*line.split(), cwd=tmp_path)
    assert (done.status, files_in(tmp_path)) == (2, before) and "was left as it was" in done.err


def test_a_bad_map_does_not_keep_the_pictures_of_the_others_from_being_renewed(tmp_path):
    (tmp_path / "b.txt").write_text("S.G\n")
    run("reach", "a.txt", "b.txt", "-o", "out", cwd=tmp_path)
    before = (tmp_path / "out/b.png").read_bytes()
    (tmp_path / "b.txt").write_text("S#G\n")
    assert run("reach", "a.txt", "b.txt", "-o", "out", cwd=tmp_path).status == 2
    assert (tmp_path / "out/b.png").read_bytes() != before


@pytest.mark.parametrize("name", ["baseline.json", "audit.html", "audit.svg", "audit.png"])
def test_a_baseline_or_a_picture_from_another_machine_is_renewed(home, name):
    run("audit", "server", "--only", "arrival_blocked", "-o", name, cwd=home)
    result = (home / name).rename(home / "server" / name)
    few = result.read_bytes()
    assert run("audit", "server", "-o", result, cwd=home).status == 1 and result.read_bytes() != few


@pytest.mark.parametrize("through", ["missing/..", "cave.tmx/.."])
def test_an_input_is_kept_though_the_path_goes_through_no_folder(home, through):
    (home / "levels/room.txt").write_text("S..G\n")
    assert is_refused(home, f"reach levels/room.txt -o levels/{through}/room.txt")


@pytest.mark.parametrize("given", ["levels/cave.level", "levels:cave"])
def test_a_tiled_map_under_any_name_keeps_its_tiles(home, given):
    (home / "levels/cave.tmx").rename(home / "levels/cave.level")
    assert is_refused(home, f"show {given} -o tiles.png")


def test_a_file_that_a_tiled_property_names_is_kept(home):
    sky = '<properties><property name="sky" type="file" value="../tiles.png"/></properties></map>'
    (home / "levels/cave.tmx").write_text(TMX.format("other.png").replace("</map>", sky))
    assert is_refused(home, "show levels/cave.tmx -o tiles.png")
