"""Nothing is lost without a word, and nothing that is published names the user's folders."""

import shutil

import pytest
from click.testing import CliRunner
from support.helpers import ROOT, readable, run

import rogue_path
from rogue_path.cli.main import cli
from rogue_path.formats.registry import DRAWN, WRITTEN
from rogue_path.views.reports.paths import short_names

CORRIDOR = "########\n#S.M.G@#\n########\n"


@pytest.mark.parametrize("edit", ["--wall", "--gap"])
@pytest.mark.parametrize(("x", "kinds"), [(1, "txt"), (3, "txt csv"), (5, "txt"), (6, "txt csv"), (2, "")])
def test_terrain_under_a_marker_is_saved_or_named(edit, x, kinds):
    grid = rogue_path.parse(CORRIDOR).with_cells(**{edit[2:]: [(x, 1)]})
    for kind, format in {"txt": DRAWN, **WRITTEN}.items():
        is_named = f"the wall or gap under the marker at ({x},1)" in format.loses(grid)
        assert is_named == (kind in kinds.split())
        if kind != "txt":
            assert rogue_path.parse(format.write(grid)).is_floor((x, 1)) == is_named


@pytest.mark.parametrize("output", [("-o", "out.txt"), ("-o", "out.csv"), ()])
def test_show_says_what_a_marker_hides(tmp_path, output):
    for wall, is_told in (("3,1", True), ("2,1", False)):
        done = run("show", "-", "--wall", wall, *output, stdin=CORRIDOR, cwd=tmp_path)
        assert ("the wall or gap under the marker at (3,1)" in done.err, done.status) == (is_told, 0)


@pytest.mark.parametrize(
    ("module", "words", "name"),
    [
        ("escape", ["escape", str(ROOT / "maps/pincer.txt")], "out.txt"),
        ("escape", ["escape", str(ROOT / "maps/pincer.txt")], "out.gif"),
        ("escape", ["escape", str(ROOT / "maps/pincer.txt"), "--to", "png"], ""),
        ("connect_four", ["connect-four", "4453"], "out.json"),
        ("connect_four", ["connect-four", "-"], "out.txt"),
    ],
)
def test_ctrl_c_prints_the_answer_so_far_and_leaves_the_earlier_file(tmp_path, monkeypatch, module, words, name):
    from importlib import import_module

    monkeypatch.setattr(import_module(f"rogue_path.games.{module}"), "deepest", lambda answers: (next(answers), True))
    earlier = tmp_path / (name or "pincer.png")
    earlier.write_text("old")
    done = CliRunner().invoke(cli, [*words, "-o", str(tmp_path / name)], input="4453\n")
    assert (done.exit_code, earlier.read_text(), list(tmp_path.iterdir())) == (130, "old", [earlier])
    assert done.stdout and "it was not saved" in done.stderr


def test_names_keep_only_the_folders_that_tell_them_apart():
    paths = ["/home/me/a/x.txt", "/home/me/b/x.txt", "/home/me/y.txt", "../me/z.txt", "bfs"]
    assert list(short_names(paths).values()) == ["a/x.txt", "b/x.txt", "y.txt", "z.txt", "bfs"]


@pytest.mark.parametrize(
    "line",
    [
        "audit {}/no-route.txt {}/pen.txt",
        "audit {}/no-route.txt:1",
        "audit {}/.server {}/.server/",
        "compare {}/sample.txt --with {}/mine.toml --rules {}/mine.toml",
        "reach {}/sample.txt --versus {}/mine.toml",
        "trace {}/sample.txt --rules {}/mine.toml",
        "route {}/sample.txt",
        "show {}/.server:cave",
        "spots {}/.server:cave --monster 3,3 --mob 1002",
        "survey {}/sample.txt --wall 1,1 --diff",
        "chase {}/pen.txt --turns 2",
        "escape {}/pincer.txt",
    ],
)
def test_no_picture_or_page_names_a_folder_of_the_user(tmp_path, line):
    """Pixels cannot be searched, so they are shown to be the same from two folders."""
    command, made = line.split()[0], []
    pixels = ["png", "gif"] if command in ("trace", "chase", "escape") else ["png"]
    for name in ("private-one", "private-two"):
        folder = shutil.copytree(ROOT / "maps", tmp_path / name)
        (folder / "mine.toml").write_text("max_nodes = 30\n")
        with (folder / ".server/npc/re/scripts_main.conf").open("a") as scripts:
            scripts.write(f"npc: {folder}/pen.txt\n")
        for kind in ("svg", "html", *pixels):
            output = tmp_path / f"out.{kind}"
            done = CliRunner().invoke(cli, [*(word.format(folder) for word in line.split()), "-o", str(output)])
            assert done.exit_code < 2, done.stderr
            made.append(output.read_bytes())
            assert kind in pixels or "private-" not in readable(output)
    assert made[: len(made) // 2] == made[len(made) // 2 :]
