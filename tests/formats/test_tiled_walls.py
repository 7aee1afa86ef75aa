"""The ways in which games mark walls in Tiled: tilesets in other files, `collides`, objects, offsets and chunks."""

import json
import random
from fractions import Fraction

import pytest
from support.helpers import grid_of, run
from support.mutations import mutate
from support.texts import notes_on, refusal

from rogue_path import Grid, RoguePathError, load, parse
from rogue_path.formats.editors.tiled.files import named_files
from rogue_path.formats.editors.tiled.layers import layer_names

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

COLLIDES = '<properties><property name="collides" type="bool" value="true"/></properties>'
TILE_2_COLLIDES = f'<tile id="1">{COLLIDES}</tile>'
TILESET = f'<tileset firstgid="1">{TILE_2_COLLIDES}</tileset>'


def level(*parts, size="4x3", how='orientation="orthogonal"', tile="10x10"):
    (width, height), (wide, high) = size.split("x"), tile.split("x")
    return f'<map {how} width="{width}" height="{height}" tilewidth="{wide}" tileheight="{high}">{"".join(parts)}</map>'


def tiles(name, rows, more=""):
    return f'<layer name="{name}" {more}><data encoding="csv">{",".join(rows.replace("/", ""))}</data></layer>'


def objects(*each, name="Walls", more=""):
    return f'<objectgroup name="{name}" {more}>{"".join(each)}</objectgroup>'


def box(x, y, width, height, more="", inside=""):
    return f'<object x="{x}" y="{y}" width="{width}" height="{height}" {more}>{inside}</object>'


GROUND = tiles("Ground", "1111/1111/1111")


@pytest.mark.parametrize(
    ("name", "tileset"),
    [
        ("t.tsx", f"<tileset>{TILE_2_COLLIDES}</tileset>"),
        (
            "t.tsj",
            json.dumps({"type": "tileset", "tiles": [{"id": 1, "properties": [{"name": "collides", "value": True}]}]}),
        ),
    ],
)
def test_a_tileset_is_read_from_beside_its_map(tmp_path, name, tileset):
    (tmp_path / "maps").mkdir()
    (path := tmp_path / "maps/a.tmx").write_text(
        level(f'<tileset firstgid="3" source="../{name}"/>', tiles("Walls", "0400/0020/0000")), "utf-8"
    )
    done = run("show", path)
    assert load(path) == grid_of(".#../..#./....") and f"'../{name}'" in done.err and done.status == 0
    (tmp_path / name).write_text(tileset, "utf-16")
    assert load(path) == grid_of(".#../..../....") and run("show", path).err == ""
    (tmp_path / name).write_text(tileset[:-3], "utf-8")
    done = run("show", path)
    assert done.status == 2 and done.err.split(":1:")[0].endswith(name)


def test_a_tileset_has_a_maps_limits(tmp_path):
    (tmp_path / "a.tmx").write_text(level('<tileset firstgid="1" source="t.tsx"/>', GROUND), "utf-8")
    (tmp_path / "t.tsx").write_text('<!DOCTYPE tileset [<!ENTITY a "b">]><tileset/>', "utf-8")
    assert "entities" in run("show", tmp_path / "a.tmx").err


def test_a_piped_map_does_not_look_in_the_current_folder(tmp_path):
    (tmp_path / "t.tsx").write_text(f"<tileset>{TILE_2_COLLIDES}</tileset>", "utf-8")
    text = level('<tileset firstgid="1" source="t.tsx"/>', tiles("a", "0200/0000/0001"))
    assert "not found" in run("show", "-", stdin=text, cwd=tmp_path).err


def test_the_files_that_a_map_names(tmp_path):
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets/t.tsx").write_text('<tileset><image source="a&amp;b.png"/></tileset>', "utf-8")
    (tmp_path / "o.tj").write_text('{"tileset": {"source": "o.tj"}, "object": {}}', "utf-8")
    parts = '<tileset source="sets/t.tsx"/><imagelayer><image source="sky.png"/></imagelayer>'
    (path := tmp_path / "a.tmx").write_text(level(parts, GROUND, objects('<object template="o.tj"/>')), "utf-8")
    found = {tmp_path / name for name in named_files(str(path))}
    assert found == {tmp_path / name for name in ("sets/t.tsx", "sets/a&b.png", "sky.png", "o.tj")}
    assert layer_names(str(path)) == ["Ground", "Walls"]
    assert list(named_files(str(tmp_path / "absent.tmx"))) == layer_names(str(tmp_path / "o.tj")) == []


def test_collides_may_be_tested_on_some_layers():
    text = level(
        TILESET, tiles("Low", "2111/1111/1111"), tiles("World", "0200/0010/0000"), tiles("Roof", "0002/0000/0000")
    )
    assert parse(text) == parse(text, legend="wall=collides") == grid_of("##.#/..../....")
    assert (
        "'Low', 'World', 'Roof'" in notes_on(text)[0] and notes_on(text, layer=["World"], legend="wall=collides") == []
    )
    assert parse(text, layer="World", legend="wall=collides") == grid_of(".#../..../....")
    assert parse(text, layer=["roof", "World"], legend="gap=collides,wall=1") == grid_of(".~.~/..#./....")
    assert parse(text, layer=["Roof", "World"]) == grid_of(".#.#/..#./....")
    things = objects(box(0, 0, 10, 10, inside=COLLIDES), box(10, 0, 10, 10))
    assert parse(level(GROUND, things), legend="wall=collides") == grid_of("#.../..../....")
    assert "collides property" in refusal(level(GROUND), legend="wall=collides")


def test_nothing_on_a_higher_layer_hides_a_wall_or_a_cost():
    text = level(tiles("Low", "1230/0000/0000"), tiles("High", "4441/0000/0004"))
    grid = parse(text, layer=["Low", "High"], legend="wall=1 0,cost5=2")
    assert (grid.cells, grid.costs[:3]) == (grid_of("#..#/####/###.").cells, bytes([1, 5, 1]))


def test_a_layer_for_walls_whose_own_tiles_collide_says_which_are_walls():
    assert parse(level(TILESET, GROUND, tiles("Walls", "2300/0000/0000"))) == grid_of("#.../..../....")
    assert parse(level(TILESET, GROUND, tiles("Walls", "0300/0000/0000"))) == grid_of(".#../..../....")


def shaped(shape, more="", inside=""):
    return f'<tileset firstgid="1" {more}><tile id="1">{inside}<objectgroup>{shape}</objectgroup></tile></tileset>'


@pytest.mark.parametrize(
    ("tileset", "is_wall"),
    [
        (shaped(box(0, 0, 10, 10)), True),
        (shaped(box(4, 4, 2, 2)), True),
        (shaped(box(0, 0, 10, 4)), False),
        (shaped(""), False),
        (shaped(box(0, 0, 10, 10), inside=COLLIDES.replace("true", "false")), False),
    ],
)
def test_a_tile_is_wall_if_its_collision_shape_covers_its_middle(tileset, is_wall):
    text = level(tileset, tiles("Ground", "1211/1111/1111"), tiles("Walls", "0000/0000/0003"))
    assert parse(text) == grid_of(".#../..../...#" if is_wall else "..../..../...#")
    assert len(notes_on(text)) == is_wall
    assert parse(text, layer="Walls") == grid_of("..../..../...#")


def test_collision_shapes_need_no_layer_for_walls():
    assert parse(level(shaped(box(0, 0, 10, 10)), tiles("a", "1211/1111/1112"))) == grid_of(".#../..../...#")


def test_the_collision_shapes_of_a_large_tile_on_floor_are_refused():
    parts = shaped(box(0, 0, 20, 20), 'tilewidth="20" tileheight="20"'), tiles("Ground", "1111/1211/1111")
    assert "collision shapes" in refusal(level(*parts, tiles("Walls", "3000/0000/0000")))
    assert parse(level(*parts, tiles("Walls", "0000/0300/0000"))) == grid_of("..../.#../....")


@pytest.mark.parametrize(
    ("shape", "rows"),
    [
        (box(10, 0, 10, 20), ".#../.#../...."),
        (box(5, 5, 10, 10), "#.../..../...."),
        (box(5.1, 5.1, 10, 10), "..../.#../...."),
        (box(-90, 20, 999, 999), "..../..../####"),
        (box(20, 0, 30, 10, 'rotation="90"'), ".#../.#../.#.."),
        (box(0, 0, 40, 30, inside="<ellipse/>"), ".##./####/.##."),
        (box(-2, 0, 44, 30, inside="<capsule/>"), "####/####/####"),
        (box(2, 0, 36, 30, inside="<capsule/>"), ".##./####/.##."),
        (box(10, 20, 20, 10, 'gid="2147483649"'), "..../.##./...."),
        ('<object x="10" y="20" gid="1"/>', "..../.#../...."),
        (
            '<object x="0" y="0"><polygon points="0,0 40,0 40,30 30,30 30,10 10,10 10,30 0,30"/></object>',
            "####/#..#/#..#",
        ),
    ],
)
def test_a_cell_is_wall_if_an_object_covers_its_middle(shape, rows):
    assert parse(level(GROUND, objects(shape))) == parse(level(objects(shape, name="any"))) == grid_of(rows)


def is_inside(corners, x, y):
    sides = zip(corners, corners[1:] + corners[:1], strict=True)
    return (
        sum((y0 <= y) != (y1 <= y) and x0 + (x1 - x0) * (y - y0) / (y1 - y0) <= x for (x0, y0), (x1, y1) in sides) % 2
    )


def test_polygons_in_json_cover_what_counting_crossings_says():
    rng = random.Random(0)
    for _ in range(60):
        corners = [(rng.randint(-20, 99), rng.randint(-20, 99)) for _ in range(rng.randint(3, 7))]
        shape = {"x": 3, "y": -2, "polygon": [{"x": x - 3, "y": y + 2} for x, y in corners]}
        layer = {"type": "objectgroup", "name": "Collisions", "objects": [shape]}
        text = json.dumps(
            {"tiledversion": "1", "width": 9, "height": 5, "tilewidth": 8, "tileheight": 16, "layers": [layer]}
        )
        middles = [(Fraction(8 * x + 4), Fraction(16 * y + 8)) for y in range(5) for x in range(9)]
        assert parse(text).cells == bytes(is_inside(corners, *middle) for middle in middles)


def test_objects_on_isometric_and_oblique_maps_lie_on_the_grid():
    isometric = {"how": 'orientation="isometric"', "tile": "20x10"}
    assert parse(level(objects(box(10, 0, 20, 10)), **isometric)) == grid_of(".##./..../....")
    assert parse(level(objects(box(20, 20, 20, 35, 'gid="1"')), **isometric)) == grid_of("..../.#../....")
    assert parse(level(objects(box(10, 10, 20, 10)), how='orientation="oblique" skewx="7"')) == grid_of(
        "..../.##./...."
    )


def test_an_object_takes_its_shape_from_its_template(tmp_path):
    (tmp_path / "o.tx").write_text(f"<template>{box(0, 0, 20, 10)}</template>", "utf-8")
    placed = '<object template="o.tx" x="10" y="0"/><object template="o.tx" x="0" y="20" width="10"/>'
    (tmp_path / "a.tmx").write_text(level(objects(placed)), "utf-8")
    assert load(tmp_path / "a.tmx") == grid_of(".##./..../#...")


def test_objects_that_are_no_walls_are_left_out_and_told():
    line = '<object><polyline points="0,0 30,30"/></object>'
    wall, orc, plain = box(0, 0, 10, 10, 'type="wall"'), box(10, 0, 10, 10, 'name="orc"'), box(20, 0, 10, 10)
    text = level(GROUND, objects(line, wall, orc, plain))
    assert parse(text) == grid_of("#.#./..../....")
    assert ["1 object" in notes_on(text)[0], "'orc'" in notes_on(text)[1]] == [True, True]
    assert parse(level(GROUND, objects(orc, plain))) == grid_of(".##./..../....")


def test_an_object_collides_by_its_own_property_or_its_tiles():
    things = objects(box(0, 0, 10, 10, inside=COLLIDES), box(10, 10, 10, 10, 'gid="2"'), box(20, 0, 10, 10), name="a")
    assert parse(level(TILESET, GROUND, things)) == grid_of("##../..../....")


def test_too_much_work_for_objects_is_refused(monkeypatch):
    monkeypatch.setattr("rogue_path.formats.editors.tiled.shapes._MOST_CROSSINGS", 12)
    assert parse(level(objects(box(0, 0, 10, 30) * 2))).floor_count == 9
    assert "too many" in refusal(level(objects(box(0, 0, 10, 30) * 3)))


def test_only_layers_that_could_hold_walls_are_offered():
    marks = objects('<object x="5" y="5"><point/></object>', name="Marks")
    text = level(
        GROUND, tiles("Empty", "0" * 12), tiles("Trees", "1" + "0" * 11), marks, objects(box(0, 0, 9, 9), name="Zones")
    )
    assert "could hold them are 'Trees', 'Zones':" in refusal(text)
    assert "no layer has anything" in refusal(level(GROUND, tiles("Empty", "0" * 12), marks))
    drawn = tiles("Walls", "1" + "0" * 11)
    assert "are 'Walls', 'Obstacles':" in refusal(level(drawn, objects(box(10, 0, 9, 9), name="Obstacles")))
    assert parse(level(drawn, objects(name="Obstacles"))) == grid_of("#.../..../....")
    assert "could hold them" in refusal(level(GROUND, objects(box(10, 0, 9, 9))), legend="wall=1")


@pytest.mark.parametrize(
    ("how", "offset", "rows", "is_rounded"),
    [
        ("orthogonal", 'offsetx="10"', "..../..#./....", False),
        ("orthogonal", 'offsetx="-20" offsety="10"', "..../..../....", False),
        ("orthogonal", 'offsety="5"', "..../.#../....", True),
        ("orthogonal", 'offsety="6"', "..../..../.#..", True),
        ("isometric", 'offsety="-10"', "#.../..../....", False),
        ("isometric", 'offsetx="5" offsety="5"', "..../..#./....", False),
        ('oblique" skewx="10', 'offsetx="10" offsety="10"', "..../..../.#..", False),
    ],
)
def test_a_layer_lies_where_its_offset_or_its_groups_puts_it(how, offset, rows, is_rounded):
    how = f'orientation="{how}"'
    text = level(tiles("Walls", "0000/0100/0000", offset), how=how)
    in_group = level(f"<group {offset}>{objects(box(10, 10, 10, 10))}</group>", how=how)
    assert parse(text) == parse(in_group) == grid_of(rows)
    assert ["rounded" in note for note in notes_on(text)] == [True] * is_rounded


def test_the_only_layer_of_tiles_is_not_chosen_where_objects_may_be_the_walls():
    trees, zone, wall = tiles("Trees", "1" + "0" * 11), box(10, 0, 9, 9), box(10, 0, 9, 9, 'name="blocker"')
    assert parse(level(trees, objects(zone, name="a"))) == grid_of("#.../..../....")
    assert "are 'Trees', 'a':" in refusal(level(trees, objects(wall, name="a")))
    assert "are 'a':" in refusal(level(GROUND, objects(zone, name="a")))


def test_the_cells_of_all_layers_together_are_limited(monkeypatch):
    monkeypatch.setattr("rogue_path.formats.editors.tiled.layers._MOST_CELLS", 24)
    assert parse(level(GROUND, objects())).floor_count == 12
    assert "cells in all" in refusal(level(GROUND, GROUND, objects()))


def test_collides_names_no_symbol_of_a_text_map():
    assert parse("s.G", legend="wall=collides") == grid_of("S.G")


def chunk(name, rows):
    data = ",".join(rows.replace("/", ""))
    only_chunk = f'<chunk x="0" y="0" width="4" height="3">{data}</chunk>'
    return f'<layer name="{name}"><data encoding="csv">{only_chunk}</data></layer>'


def test_what_no_layer_of_an_infinite_map_paints_is_no_floor():
    walls = chunk("Walls", "0200/0200/0000")
    text = level(chunk("Ground", "1110/1110/0000"), walls)
    assert parse(text) == parse(text, layer="Walls") == grid_of(".#.#/.#.#/####")
    assert parse(text, legend="floor=0") == parse(level(walls)) == grid_of(".#../.#../....")
    assert notes_on(text) == [] and "paints no floor" in notes_on(level(walls))[0]


def test_a_damaged_map_of_objects_gives_a_grid_or_an_error():
    shapes = box(1, 2, 30, 9, 'rotation="30" gid="2"'), box(0, 0, 9, 9, inside='<polygon points="0,0 9,1 3,30"/>')
    data = level(TILESET, tiles("a", "0000/0200/0000", 'offsetx="10"'), objects(*shapes)).encode()
    rng = random.Random(0)
    for _ in range(400):
        try:
            assert isinstance(parse(mutate(rng, data), format="tiled"), Grid)
        except RoguePathError as error:
            assert "; " in error.problem
    for huge in ("1e308", "inf", "nan", "1e-320"):
        for old in ('"10"', '"30"', '"9"'):
            try:
                assert isinstance(parse(data.decode().replace(old, f'"{huge}"')), Grid)
            except RoguePathError as error:
                assert "; " in error.problem


ONE_WALL = "0200/0000/0000"


@pytest.mark.parametrize(
    "part",
    [
        tiles("Trees", ONE_WALL).replace("<data", COLLIDES + "<data"),
        tiles("Trees", ONE_WALL).replace("<data", COLLIDES.replace("true", "1") + "<data"),
        f'<group name="Wood">{COLLIDES}{tiles("Trees", ONE_WALL)}</group>',
        objects(COLLIDES, box(10, 0, 10, 10), name="Rocks"),
    ],
)
def test_a_whole_layer_or_group_may_collide(part):
    assert parse(level(GROUND, part, tiles("Walls", "0000/0000/0003"))) == grid_of(".#../..../...#")
    assert parse(level(GROUND, part), legend="wall=collides") == grid_of(".#../..../....")


@pytest.mark.parametrize(
    "part",
    [
        tiles("Walls 2", ONE_WALL),
        f'<group name="Collision">{tiles("Trees", ONE_WALL)}</group>',
        objects(box(10, 0, 10, 10, 'class="wall"'), name="Things"),
    ],
)
def test_what_is_called_a_wall_is_not_taken_for_floor_in_silence(part):
    assert "may hold walls" in notes_on(level(GROUND, part, tiles("Walls", "3000/0000/0000")))[0]
    assert notes_on(level(GROUND, part, tiles("Walls", "0300/0000/0000"))) == []


def test_a_map_with_no_wall_names_the_layers_that_may_hold_some():
    empty = tiles("Walls", "0000/0000/0000")
    assert notes_on(level(GROUND, tiles("Water", ONE_WALL), empty))[0].startswith("'Water' may hold walls")
    assert notes_on(level(GROUND, empty)) == []
