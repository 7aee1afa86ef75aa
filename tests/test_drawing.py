"""`draw`: the commands' pictures from Python, in files and in a notebook."""

import base64
import io
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from support.helpers import ROOT, grid_of, run
from support.scenes import label_at, mark_at

import rogue_path
from rogue_path import Grid, RoguePathError, draw
from rogue_path.drawing.results import report_of
from rogue_path.views.locale import Language
from rogue_path.views.scene import marks

MARKET = ROOT / "maps/market.txt"
ROOM = grid_of("S..#./...#G")


def svg_of(tmp_path, *given, **options):
    draw(*given, **options).save(tmp_path / "drawn.svg")
    return (tmp_path / "drawn.svg").read_text(encoding="utf-8")


def still_of(grid, result):
    return report_of(grid, result, Language.ENGLISH).still(Language.ENGLISH)


@pytest.mark.parametrize(
    ("words", "ask"),
    [
        ("show market", lambda grid: None),
        ("trace market", rogue_path.search),
        ("trace sample", rogue_path.trace),
        ("reach market", rogue_path.reach),
        ("reach market --explain", rogue_path.explain),
        ("reach market --one-way", rogue_path.one_way),
        ("reach turned --symmetry", rogue_path.symmetry),
        ("reach market --versus ragnarok", lambda grid: rogue_path.versus(grid, other="ragnarok")),
        ("reach market --sight", rogue_path.in_sight),
        ("route market", rogue_path.route),
        ("spots cliff", rogue_path.spots),
        ("survey sample", rogue_path.survey),
        (
            "survey sample --diff --wall 2,2",
            lambda grid: rogue_path.survey_change(grid, grid.with_cells(wall=[(2, 2)])),
        ),
        ("compare trap", rogue_path.compare),
        ("chase pen", rogue_path.chase),
        ("chase sample", rogue_path.chase),
        ("escape pincer", rogue_path.escape),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_result_is_drawn_as_its_command_draws_it(tmp_path, words, ask):
    command, name, *options = words.split()
    path = ROOT / f"maps/{name}.txt"
    grid = rogue_path.load(path)
    picture = draw(grid, ask(grid), title="A <title>", lang="ja")
    for kind in ("svg", "html"):
        run(command, path, *options, "--title", "A <title>", "--lang", "ja", "-o", tmp_path / f"command.{kind}")
        picture.save(tmp_path / f"library.{kind}")
        assert (tmp_path / f"library.{kind}").read_bytes() == (tmp_path / f"command.{kind}").read_bytes()


@pytest.mark.parametrize(("command", "ask"), [("reach", rogue_path.reach), ("show", lambda grid: None)])
def test_a_cropped_png_is_the_commands(tmp_path, command, ask):
    grid = rogue_path.load(MARKET)
    draw(grid, ask(grid), title="Stall", crop=(20, 12, 4, 4)).save(tmp_path / "library.PNG")
    run(command, MARKET, "--title", "Stall", "--crop", "4,4,20,12", "-o", tmp_path / "command.png")
    assert (tmp_path / "library.PNG").read_bytes() == (tmp_path / "command.png").read_bytes()


def test_what_blocked_a_search_is_drawn_as_wall_with_the_route_round_it():
    grid = grid_of("S.G/...")
    found = rogue_path.search(grid, blocked=[(0, 0), (1, 0)])
    board = still_of(grid, found).board
    assert mark_at(board, (1, 0)) == marks.WALL and grid.points(map(board.cell, board.route)) == found.path


@pytest.mark.parametrize("y_up", [False, True])
def test_an_array_is_drawn_by_y_and_x(y_up):
    grid = Grid.from_array([[0, 0, 1], [0, 0, 0]], y_up=y_up)
    numbers = still_of(grid, np.array([[7, -1, 9], [0, 3, 3]]))
    assert [label_at(numbers, at) for at in ((0, 0), (1, 0), (2, 0), (2, 1))] == ["7", "floor", "wall", "3"]
    assert numbers.title == "4 cells"
    mask = still_of(grid, np.array([[False, True, False], [False, False, False]]))
    assert (label_at(mask, (1, 0)), label_at(mask, (1, 1)), mask.title) == ("marked", "floor", "1 cell")


@pytest.mark.parametrize("points", [[], [(1, 0), (2, 1)]])
def test_a_list_of_points_is_marked(points):
    scene = still_of(ROOM, points)
    assert scene.title == f"{len(points)} cells" and all(label_at(scene, at) == "marked" for at in points)


def test_what_edits_lose_is_drawn_on_either_map():
    edited = ROOM.with_cells(wall=[(1, 0), (1, 1)])
    lost = rogue_path.reach(ROOM).without(rogue_path.reach(edited))
    assert [label_at(still_of(grid, lost), (2, 0)) for grid in (ROOM, edited)] == ["marked", "marked"]


def test_a_fit_shows_each_observation_and_rings_the_unexplained():
    scene = still_of(
        ROOM, rogue_path.fit(ROOM, [((0, 0), (2, 0), True), ((0, 0), (4, 0), False), ((0, 0), (4, 1), True)])
    )
    assert [label_at(scene, at) for at in ((2, 0), (4, 0))] == ["seen to walk", "seen to be refused"]
    assert (ROOM.points(scene.board.ringed), scene.title) == ([(4, 1)], "Explained: 2 of 3 observations")


def test_one_part_of_a_result_is_drawn_alone(tmp_path):
    grid = rogue_path.parse("@...M")
    hunt = rogue_path.Chase(grid)
    turn = hunt.step()
    assert svg_of(tmp_path, grid, hunt) == svg_of(tmp_path, grid, turn) != svg_of(tmp_path, grid, hunt.step())
    assert len(still_of(grid, rogue_path.compare(grid)[0]).scenes) == 1
    audited = rogue_path.audit(ROOM)
    for result in (audited, audited.findings[0]):
        assert label_at(still_of(ROOM, result).scenes[0], (4, 0)) == "cut off"


@pytest.mark.parametrize(
    ("given", "options", "words"),
    [
        ((rogue_path.reach(ROOM),), {}, "not a Grid"),
        ((grid_of("S.G"), rogue_path.reach(ROOM)), {}, "another map"),
        ((ROOM.with_cells(wall=[(1, 1)]), rogue_path.reach(ROOM)), {}, "other walls"),
        ((ROOM, np.zeros((5, 2), int)), {}, r"shape \(2, 5\)"),
        ((ROOM, np.zeros((2, 5))), {}, "whole numbers"),
        ((ROOM, rogue_path.connect_four("112233")), {}, "no place on a map"),
        ((ROOM, "reach"), {}, "no place on a map"),
        ((ROOM, [(0, 0), (5, 0)]), {}, "off the map"),
        ((ROOM,), {"lang": "fr"}, "en, ja"),
        ((ROOM,), {"crop": (0, 0, 1)}, "two corners"),
        ((ROOM,), {"crop": (0, 0, 5, 1)}, "off the map"),
    ],
)
def test_what_cannot_be_drawn_is_refused_at_once(given, options, words):
    with pytest.raises(RoguePathError, match=words):
        draw(*given, **options)


def test_a_title_stays_text(tmp_path):
    root = ElementTree.fromstring(svg_of(tmp_path, ROOM, title="<script>&\x1b").encode())
    assert any(text.startswith("<script>&") for text in root.itertext())


def test_only_a_result_with_steps_is_saved_as_a_gif(tmp_path):
    grid = grid_of("S..G")
    draw(grid, rogue_path.trace(grid)).save(tmp_path / "steps.gif")
    assert Image.open(tmp_path / "steps.gif").n_frames > 1
    for name in ("map.gif", "map.txt", "map"):
        with pytest.raises(RoguePathError, match=r"ends in one of \.png, \.svg, \.html"):
            draw(grid).save(tmp_path / name)


def test_a_save_that_fails_leaves_the_earlier_file_and_no_draft(tmp_path):
    (tmp_path / "map.svg").write_text("earlier")
    with patch("os.replace", side_effect=OSError(28, "No space")), pytest.raises(RoguePathError, match="No space"):
        draw(ROOM).save(tmp_path / "map.svg")
    assert (os.listdir(tmp_path), (tmp_path / "map.svg").read_text()) == (["map.svg"], "earlier")


def test_a_png_replaces_an_earlier_picture_and_never_a_map(tmp_path):
    Image.new("L", (3, 2), 255).save(tmp_path / "level.png")
    grid = rogue_path.load(tmp_path / "level.png")
    with pytest.raises(RoguePathError, match="may be a map"):
        draw(grid).save(tmp_path / "level.png")
    assert rogue_path.load(tmp_path / "level.png") == grid
    with ThreadPoolExecutor(1) as pool:  # where signals cannot be handled
        for shown in (grid, ROOM):
            pool.submit(draw(shown).save, tmp_path / "picture.png").result()
    assert (tmp_path / "picture.png").read_bytes() == draw(ROOM)._repr_png_()


def test_a_grid_and_a_drawing_show_themselves_in_a_real_kernel(tmp_path, monkeypatch):
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    monkeypatch.setenv("PATH", f"{os.path.dirname(sys.executable)}{os.pathsep}{os.environ['PATH']}")
    for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(name, str(tmp_path))
    cells = f"import rogue_path as rp; grid = rp.load({str(MARKET)!r}); grid", "rp.draw(grid, rp.reach(grid))"
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbclient.execute(notebook, timeout=120)
    grid = rogue_path.load(MARKET)
    for cell, result in zip(notebook.cells, (None, rogue_path.reach(grid)), strict=True):
        (output,) = cell.outputs
        draw(grid, result).save(tmp_path / "saved.png")
        shown = Image.open(io.BytesIO(base64.b64decode(output.data["image/png"])))
        assert shown.tobytes() == Image.open(tmp_path / "saved.png").tobytes()


def test_a_view_is_drawn_with_the_walls_and_gaps_that_it_takes_in():
    grid = grid_of("S~.#.#~")
    scene = still_of(grid, rogue_path.field_of_view(grid))
    labels = [label_at(scene, (x, 0)) for x in range(7)]
    assert labels == ["start", "gap in sight", "in sight", "wall in sight", "floor", "wall", "gap"]
    with pytest.raises(RoguePathError, match="other walls"):
        draw(grid.with_cells(floor=[(3, 0)]), rogue_path.field_of_view(grid))


def test_steps_are_drawn_as_arrows_from_their_starts_or_alone_as_points():
    starts = [(2, 1), (4, 0)]
    steps = rogue_path.next_steps(ROOM, starts, [(1, 0)], "astar")
    scene = still_of(ROOM, (starts, steps))
    assert (scene.title, scene.board.arrows, scene.board.numbers) == ("1 step", {7: (-1, -1)}, {7: "0", 4: "1"})
    assert [label_at(scene, at) for at in ((2, 1), (1, 0), (4, 0))] == ["start", "next step", "start"]
    assert label_at(still_of(ROOM, steps), (1, 0)) == "marked"
    with pytest.raises(RoguePathError, match="differ in number"):
        draw(ROOM, (starts[:1], steps))
