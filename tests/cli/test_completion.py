"""What a shell is offered, and what the command line makes of examples and of paths on Windows."""

import os
import shutil
import sys

import pytest
from click.shell_completion import ShellComplete
from support.helpers import ROOT, records, run

from rogue_path.cli.main import COMMANDS, cli

TILED = """<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">{}</map>"""
LAYER = """<layer name="{}" width="1" height="1"><data encoding="csv">0</data></layer>"""


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("check --set max_d", "max_distance= max_distance_blocked="),
        ("check --set algorithm=b", "algorithm=bfs"),
        ("audit --only trap,tr", "trap,trigger_blocked"),
        ("audit --skip warp_l", "warp_loop"),
        ("spots example:server:cave --mob o", "OGRE"),
        ("spots example : server : cave --mob S", "SLIME"),
        ("spots absent --mob S", ""),
        ("show a.tmx --layer W", "Walls Water"),
        ("show example:sa", "example:sample"),
        ("show example : sa", "sample"),
        ("show example:server:t", "example:server:town"),
        ("show example:absent:t", "example:absent:t"),
    ],
)
def test_what_is_offered(tmp_path, monkeypatch, typed, offered):
    (tmp_path / "a.tmx").write_text(TILED.format("".join(map(LAYER.format, ("Walls", "Ground", "Water")))))
    monkeypatch.chdir(tmp_path)
    *words, incomplete = typed.split()
    items = ShellComplete(cli, {}, "rogue-path", "").get_completions(words, incomplete)
    assert [item.value for item in items] == offered.split()


def test_an_example_is_found_from_any_folder_unless_the_user_has_a_file_of_that_name(tmp_path):
    assert records("check", "example:sample", cwd=tmp_path)[0]["nodes"] == 44
    assert "they are server, cliff," in run("check", "example:absent", cwd=tmp_path).err
    (tmp_path / "example").mkdir()
    (tmp_path / "example/sample.txt").write_text("SG\n")
    assert records("check", "example:sample", cwd=tmp_path)[0]["steps"] == 1


@pytest.mark.parametrize("command", COMMANDS)
def test_the_help_lists_a_commands_own_options_first_and_its_examples_need_no_checkout(command):
    text = run(command, "--help").out
    own = text.partition("Options:")[2].partition("\n\n")[0]
    assert "--lang" in text and "--lang" not in own and "--wall X" not in own
    assert "maps/" not in text and "docs/" not in text


@pytest.fixture
def on_windows(tmp_path, monkeypatch):
    for name in ("a.txt", "b.txt", "c[1].txt"):
        (tmp_path / name).write_text("S.G\n")
    shutil.copytree(ROOT / "maps/.server", tmp_path / "server")
    for module in ("paths", "parameters"):
        monkeypatch.setattr(f"rogue_path.cli.{module}.sys", type(sys)("sys"))
        monkeypatch.setattr(f"rogue_path.cli.{module}.sys.platform", "win32", raising=False)
    monkeypatch.setenv("LEVEL", "b")
    return tmp_path


@pytest.mark.parametrize(
    ("argument", "maps"),
    [
        ("?.txt", "a.txt b.txt"),
        ("c[1].txt", "c[1].txt"),
        ("server:t*", "server:town"),
        ("serv*:cave", "server:cave"),
        ("%LEVEL%.txt" if os.name == "nt" else "${LEVEL}.txt", "b.txt"),
    ],
)
def test_windows_expands_a_path_and_not_the_name_of_a_map(on_windows, argument, maps):
    assert [each["map"] for each in records("show", argument, cwd=on_windows)] == maps.split()


@pytest.mark.parametrize("title", ["50%% done", "%LEVEL%", "*.txt", "~"])
def test_windows_expands_nothing_else(on_windows, title):
    assert f">{title}<" in run("show", "a.txt", "--title", title, "--to", "svg", cwd=on_windows).out


def test_standard_input_is_no_drive():
    assert run("show", "--", "-:1", stdin="S.G\n").status == 0
