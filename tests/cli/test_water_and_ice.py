import pytest
from PIL import Image, ImageColor
from support.archives import EXAMPLE, RIVERSIDE, gat, write_archive
from support.helpers import grid_of, records, run

import rogue_path
from rogue_path.errors import MapError
from rogue_path.grid import GAP
from rogue_path.rules import ONE_CLICK
from rogue_path.screens.explore.hand import Hand
from rogue_path.screens.explore.sketch import Markers, Sketch, Tool
from rogue_path.views.display import Display
from rogue_path.views.render.text import block_lines
from rogue_path.views.reports.show import ShowReport
from rogue_path.views.scene import marks

RIVER = f"{EXAMPLE}:riverside"
ROOM = ["." * 7] * 7


def gaps(grid):
    return {grid.point(cell) for cell, terrain in enumerate(grid.cells) if terrain == GAP}


def test_show_counts_water_and_its_printout_reads_back():
    count = "".join(RIVERSIDE).count("w")
    assert [each["water"] for each in records("show", EXAMPLE)] == [0, count, count]
    assert records("show", RIVER, "--wall", "9,10")[0]["water"] == count - 1
    printed = run("show", RIVER).out
    assert f"Water covers {count} of the floor cells." in printed and "□ water" not in printed
    assert rogue_path.parse(printed).cells == rogue_path.load(RIVER).cells


def test_water_and_gaps_are_drawn_apart(tmp_path):
    for kind in ("png", "svg"):
        assert run("show", RIVER, "-o", tmp_path / f"a.{kind}").status == 0
    colours = {colour for _, colour in Image.open(tmp_path / "a.png").convert("RGB").getcolors(9999)}
    for mark in (marks.WATER, marks.GAP):
        red, _, blue = fill = ImageColor.getrgb(mark.fill)
        assert fill in colours and (blue > red) == (mark is marks.WATER)
        assert mark.fill in (tmp_path / "a.svg").read_text()
    display = Display(columns=80, colour=True)
    lines = list(block_lines(display, ShowReport("", rogue_path.load(RIVER)).scene(display.language)))
    assert sum("48;5;24m" in line for line in lines) == 10 + 1  # the river's rows, and the key


def test_water_changes_no_heat_map(tmp_path):
    dry = f"{write_archive(tmp_path / 'a.grf', {'a.gat': gat(RIVERSIDE)})}:a"
    for more in ((), ("--diff", "--ice-wall", "11,6,E")):
        wet_rows, dry_rows = (run("survey", each, "--metric", "reach", *more).out.splitlines() for each in (RIVER, dry))
        assert wet_rows == dry_rows and len(wet_rows) > 12


@pytest.mark.parametrize(
    ("facings", "step"), [(("N", "s"), (1, 0)), (("E", "W"), (0, 1)), (("NE", "SW"), (1, -1)), (("NW", "se"), (1, 1))]
)
def test_an_ice_wall_lies_across_the_facing(facings, step):
    for grid, north in ((rogue_path.parse(gat(ROOM)), 1), (grid_of(ROOM), -1)):
        line = {(3 + n * step[0], 3 + n * step[1] * north) for n in range(-2, 3)}
        assert [gaps(grid.with_cells(ice_wall=[(3, 3, facing)])) for facing in facings] == [line, line]


def test_only_floor_freezes_after_the_other_edits():
    grid = grid_of(".##...").with_cells(ice_wall=[(1, 0, "N")], floor=[(2, 0)], wall=[(3, 0)])
    assert grid.cells == grid_of("~#~#..").cells


@pytest.mark.parametrize("given", [[(1, 1)], [(1, 1, "up")], (1, 1, "N"), [(7, 1, "N")], [("a", 1, "N")]])
def test_a_bad_ice_wall_is_refused(given):
    with pytest.raises(MapError, match=r"Ice Wall|not a point"):
        grid_of(ROOM).with_cells(ice_wall=given)


def test_the_option_repeats_and_goes_with_diff():
    by_gaps = records("reach", RIVER, "--start", "2,2", "--diff", "--gap", "4,1,4,4", "--gap", "1,6,3,6")
    by_ice = records("reach", RIVER, "--start", "2,2", "--diff", "--ice-wall", "4,2,e", "--ice-wall", "(1, 6, N)")
    assert by_ice == by_gaps and by_ice[0]["lost"]
    for bad in ("4,2", "4,2,up", "4,N"):
        done = run("show", RIVER, "--ice-wall", bad)
        assert done.status == 2 and "--ice-wall" in done.err


def test_the_brush_casts_from_the_start_and_is_undone_at_once():
    sketch = Sketch(grid_of(ROOM).with_cells(wall=[(3, 1)]), Markers((0, 3), (3, 5), ()))
    assert Hand(sketch).use(Tool.ICE, [(3, 3)], ONE_CLICK) == ""
    assert gaps(sketch.terrain) == {(3, 2), (3, 3), (3, 4)}
    assert sketch.travel(-1) and not gaps(sketch.terrain)
