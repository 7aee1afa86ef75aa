"""Pictures, checked cell by cell against the results that they show."""

import io

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image, ImageColor, ImageFont
from support.helpers import ROOT, run
from support.pictures import MARKET, drawn, field

import rogue_path
from rogue_path.cli.main import cli
from rogue_path.errors import RoguePathError
from rogue_path.views.render import lettering
from rogue_path.views.scene import marks
from rogue_path.views.scene.monster_marks import marks_of


def cell_colours(image, width, height):
    """The colour near the top of each cell of a walled map, which is found by its walls."""
    pixels = np.asarray(image.convert("RGB")).astype(int)
    wall = (abs(pixels - ImageColor.getrgb(marks.WALL.fill)) < 8).all(axis=2)
    top = np.flatnonzero(wall.sum(axis=1) > image.width / 2)[0]
    left, right = np.flatnonzero(wall[top])[[0, -1]]
    size = round((right - left + 1) / width)
    return {
        (x, y): tuple(pixels[top + y * size + size // 5, left + x * size + size // 3])
        for x in range(width)
        for y in range(height)
    }


def showing(colours, mark):
    return {at for at, colour in colours.items() if abs(np.array(colour) - ImageColor.getrgb(mark.fill)).max() < 10}


@pytest.fixture
def market(tmp_path):
    grid = rogue_path.load(ROOT / "maps/market.txt")

    def colours(command, *words):
        run(command, "maps/market.txt", *words, "-o", tmp_path / "out.png")
        return cell_colours(Image.open(tmp_path / "out.png"), grid.width, grid.height)

    return grid, colours


def test_show_and_reach_in_its_modes(market):
    grid, colours = market
    shown = colours("show")
    for terrain, mark in ((1, marks.WALL), (2, marks.GAP)):
        assert showing(shown, mark) == {at for at in shown if grid.cells[grid.cell(at)] == terrain}
    assert (showing(shown, marks.START), showing(shown, marks.GOAL)) == ({grid.start}, {grid.goal})
    assert showing(colours("reach"), marks.REACHED) == set(rogue_path.reach(grid).cells) - {grid.start}
    assert showing(colours("reach", "--explain"), marks.UNREACHED) == set(rogue_path.explain(grid).node_limit) - {
        grid.goal
    }
    assert showing(colours("reach", "--one-way"), marks.REACHED_BUT) == set(rogue_path.one_way(grid).to_only)
    gained = rogue_path.versus(grid, other="shortest").only_second
    assert showing(colours("reach", "--versus", "shortest"), marks.UNREACHED_BUT) == set(gained) - {grid.goal}


def test_spots_and_the_heat_map(market):
    grid, colours = market
    spots = rogue_path.spots(grid, (18, 8), rogue_path.Rules(max_nodes=9)).cells
    assert spots and showing(colours("spots", "--monster", "18,8", "--set", "max_nodes=9"), marks.SPOT) == set(spots)
    found, shown = rogue_path.survey(grid, "one-way"), colours("survey", "--metric", "one-way")
    by_count = sorted((at for at in shown if found.counts[at[::-1]] >= 0), key=lambda at: found.counts[at[::-1]])
    lightness = [sum(shown[at]) for at in by_count]
    assert lightness == sorted(lightness, reverse=True) and len(set(lightness)) > 5


def test_a_traced_animation_has_a_frame_for_each_step(tmp_path):
    run("trace", "maps/sample.txt", "-o", tmp_path / "out.gif")
    grid, image = rogue_path.load(ROOT / "maps/sample.txt"), Image.open(tmp_path / "out.gif")
    assert image.n_frames == 17
    for step in list(rogue_path.trace(grid))[1:]:
        image.seek(step.number - 1)
        assert showing(cell_colours(image, 16, 9), marks.EXPANDED) == {grid.point(step.expanded.cell)}


def test_a_chase_animation_follows_the_monsters(tmp_path):
    run("chase", "maps/pen.txt", "--kind", "rain", "--turns", "6", "-o", tmp_path / "out.gif")
    image = Image.open(tmp_path / "out.gif")
    for turn in rogue_path.chase(rogue_path.load(ROOT / "maps/pen.txt"), turns=6, kind="rain"):
        image.seek(turn.number)
        assert showing(cell_colours(image, 20, 11), marks_of("rain").monster) == {each.at for each in turn.monsters}


def test_compare_draws_a_panel_for_each_search_and_a_field_stays_readable(tmp_path):
    run("compare", "maps/trap.txt", "-o", tmp_path / "out.png")
    is_start = (np.asarray(Image.open(tmp_path / "out.png")) == ImageColor.getrgb(marks.START.fill)).all(axis=2)
    *rows, key = np.flatnonzero(np.diff(is_start.any(axis=1).astype(int)) == 1)
    assert len(rows) == 2 and np.count_nonzero(np.diff(is_start[:key].any(axis=0).astype(int)) == 1) == 3
    run("show", "-", "-o", tmp_path / "out.png", stdin="S" + (("." * 400 + "\n") * 400)[1:])
    image = Image.open(tmp_path / "out.png")
    assert 1200 < image.width < 1400
    assert (np.asarray(image)[:100] == ImageColor.getrgb(marks.START.fill)).all(axis=2).sum() > 100


def durations(*words, stdin=None):
    image = Image.open(io.BytesIO(drawn(*words, kind="gif", stdin=stdin)))
    return [image.seek(number) or image.info["duration"] for number in range(image.n_frames)]


def test_a_long_animation_is_sped_up_unless_its_pace_is_given():
    assert set(durations("trace", ROOT / "maps/sample.txt")[:-1]) == {450}
    words = "trace", "-", "--rules", "bfs", "--start", "0,0", "--goal", "7,7"
    *frames, rest = durations(*words, stdin=field(8))
    assert len(frames) > 45 and 18_000 < sum(frames) <= 20_000 and rest == 3000
    assert durations(*words, "--steps", "1-2", "--frame-ms", "4000", stdin=field(8)) == [4000] * 3


@pytest.fixture
def japanese_font():
    if not lettering.Lettering().can_draw("壁"):
        pytest.skip("no Japanese font is installed")
    return ImageFont.truetype(lettering.Lettering().file_for("壁")).path


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(lettering, "SYSTEM_FONTS", ())


def test_japanese_letters_are_drawn_as_themselves(japanese_font):
    """A font that lacked them would draw the same box for each."""
    assert len({drawn("show", MARKET, "--title", title, kind="png") for title in ("市場", "迷路", "??")}) == 3
    assert drawn("show", MARKET, "--lang", "ja", kind="png") != drawn("show", MARKET, kind="png")


def test_a_font_file_serves_where_the_system_has_none(japanese_font, no_system_fonts):
    assert drawn("show", MARKET, "--lang", "ja", "--font", japanese_font, kind="png").startswith(b"\x89PNG")


@pytest.mark.parametrize("words", [["--lang", "ja"], ["--title", "市場"]])
def test_with_no_font_japanese_is_refused_in_pixels_and_not_in_svg(words, no_system_fonts):
    with pytest.raises(RoguePathError, match=r"--font.*fonts-noto-cjk.*\.svg"):
        drawn("show", MARKET, *words, kind="png")
    assert drawn("show", MARKET, *words).startswith(b"<?xml")


def test_a_name_that_no_font_can_draw_gets_a_warning_and_a_picture(no_system_fonts, tmp_path):
    (tmp_path / "市場.txt").write_text("S.G")
    done = CliRunner().invoke(cli, ["reach", str(tmp_path / "市場.txt"), "--to", "png"])
    assert done.stdout_bytes == drawn(
        "reach", "-", "--title", r"\u5e02\u5834.txt (rules: one-click)", kind="png", stdin="S.G"
    )
    assert "--title" in done.stderr and done.exit_code == 0


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ("--title x", "--title is for pictures"),
        ("--crop 1,1,2,2 -o out.txt", "--crop is for pictures"),
        ("--crop 1,1,2,99 -o out.svg", "the corner (2,99) is off the map"),
        ("--font map.txt -o out.png", "map.txt cannot be read as a font"),
        ("--font gone.ttf -o out.png", "gone.ttf cannot be read as a font"),
        ("--font font.png -o font.png", "font.png is one of the inputs"),
        ("--frame-ms 19 -o out.gif", "20<=x<=60000"),
    ],
)
def test_a_bad_option_of_a_picture_is_named_and_nothing_is_written(words, problem, tmp_path):
    (tmp_path / "map.txt").write_text("S..\n...\n..G")
    (tmp_path / "font.png").write_text("a font")
    done = run("trace", "map.txt", *words.split(), cwd=tmp_path)
    assert done.status == 2 and problem in done.err
    assert sorted(file.name for file in tmp_path.iterdir()) == ["font.png", "map.txt"]
