import csv
import random

import pytest
from support.archives import gat
from support.helpers import corpus, grid_of, random_rows

import rogue_path
from rogue_path.edits import facing_towards
from rogue_path.errors import MapError
from rogue_path.grid import Grid, OwnRules

PILLAR = grid_of("...../...../..#../...../...../...../.....")


def ice(grid, ice_wall, server=None):
    return sorted(grid.with_cells(ice_wall=[ice_wall], server=server).ice)


def test_a_cell_that_a_wall_hides_from_the_middle_stays_floor():
    assert ice(PILLAR, (2, 3, "E")) == [(2, 3), (2, 4), (2, 5)]
    assert ice(grid_of(".~..."), (2, 0, "N")) == [(0, 0), (2, 0), (3, 0), (4, 0)]


def test_rathena_looks_from_the_caster_and_hercules_from_the_middle():
    cast = 2, 3, 0, 3
    assert ice(PILLAR, cast) == ice(PILLAR, cast, "rathena") == [(2, 1), (2, 3), (2, 4), (2, 5)]
    on_hercules = Grid(PILLAR.width, PILLAR.height, PILLAR.cells, own_rules=OwnRules("hercules"))
    assert ice(PILLAR, cast, "hercules") == ice(on_hercules, cast) == [(2, 3), (2, 4), (2, 5)]
    assert ice(on_hercules, cast, "rathena") == ice(PILLAR, cast)


def test_hercules_casts_on_no_wall_and_rathena_not_on_the_first_row_or_column():
    with pytest.raises(MapError, match="Hercules does not cast"):
        ice(PILLAR, (2, 2, "E"), "hercules")
    field = rogue_path.parse(gat(["." * 5] * 5))
    assert ice(field, (2, 2, "N"), "hercules") == [(0, 2), (1, 2), (2, 2), (3, 2)]
    assert ice(field, (2, 2, "N")) == [(1, 2), (2, 2), (3, 2)]


def test_what_the_caster_sees_is_the_line_of_fire():
    rng = random.Random(0)
    for _ in range(300):
        grid = grid_of(random_rows(rng, 12))
        middle, caster = (grid.point(rng.randrange(len(grid.cells))) for _ in range(2))
        open_field = Grid(grid.width, grid.height, bytes(len(grid.cells)))
        line = ice(open_field, (*middle, *caster))
        seen = [point for point in line if grid.is_floor(point) and rogue_path.can_see(grid, point, caster)]
        assert ice(grid, (*middle, *caster)) == seen


@pytest.mark.parametrize(
    ("is_hercules", "ways"),
    [
        (False, {"E": "0,0 3,1 3,-1", "NE": "5,2 1,3", "N": "1,4 0,1 -1,3", "SE": "1,-3", "S": "0,-1 -1,-3"}),
        (False, {"SW": "-2,-5 -3,-1", "W": "-4,1 -4,-1", "NW": "-3,1"}),
        (True, {"E": "0,0 1,0 4,1 4,-1", "NE": "3,1 1,2", "N": "1,3 -1,3", "SE": "3,-1 1,-2", "S": "1,-3 -1,-3"}),
        (True, {"SW": "-1,-1 -3,-2 -1,-2", "W": "-2,-1 -4,1 -1,0", "NW": "-3,1 -1,2"}),
    ],
)
def test_a_casters_facing_on_both_sides_of_each_boundary(is_hercules, ways):
    grid = rogue_path.parse(gat(["..."] * 3))
    for way, targets in ways.items():
        for target in targets.split():
            assert facing_towards(grid, (0, 0), tuple(map(int, target.split(","))), is_hercules) == way, target


def test_a_start_may_be_in_ice_until_another_edit_covers_it():
    grid = PILLAR.with_cells(ice_wall=[(2, 4, "N")], gap=[(0, 0)])
    assert grid.start_cell((2, 4)) == grid.with_cells(wall=[(0, 4)]).start_cell((2, 4)) == grid.cell((2, 4))
    for edited, start in ((grid, (0, 0)), (grid.with_cells(gap=[(2, 4)]), (2, 4))):
        with pytest.raises(MapError, match="on a gap"):
            edited.start_cell(start)


def test_clicks_past_and_out_of_ice_go_as_on_a_running_hercules():
    with open(corpus("servers/observed/ice_wall_clicks.tsv"), encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    payon = rogue_path.load(corpus("servers/hercules/maps/re/payon.mcache"))
    for row in rows:
        x, y, facing = row["ice_wall"].split(",")
        start, goal = ((int(row[f"{end}_x"]), int(row[f"{end}_y"])) for end in ("start", "goal"))
        frozen = payon.with_cells(ice_wall=[(int(x), int(y), facing)], server="hercules")
        result = rogue_path.search(frozen, start, goal, "hercules")
        assert "".join(f"{x},{y};" for x, y in (result.path[1:] if result else [])) == row["cells_walked"], row


def test_ice_stands_where_a_running_hercules_put_it():
    with open(corpus("servers/observed/ice_wall_cells.tsv"), encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    payon = rogue_path.load(corpus("servers/hercules/maps/re/payon.mcache"))
    for row in rows:
        live = sorted(tuple(map(int, point.split(","))) for point in row["live_cells"].split(";"))
        x, y, *caster = (int(row[key]) for key in ("x", "y", "caster_x", "caster_y"))
        assert ice(payon, (x, y, row["facing"]), "hercules") == ice(payon, (x, y, *caster), "hercules") == live
