import ast
import base64
import json
import random
import re
import shlex
import tracemalloc

import pytest
from support.helpers import corpus, grid_of, random_rows, records, run
from support.mutations import mutate
from support.texts import refusal
from support.tiled import PACKERS, SPELLINGS, tmj, tmx

from rogue_path import Grid, RoguePathError, load, load_all, parse

WALLS = [[0, 7, 0], [0, 0, 12]]
GROUND = [[3, 3, 12], [3, 5, 3]]
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # the notes have tests of their own
either_syntax = pytest.mark.parametrize("write", [tmx, tmj])


def last_layer(problem):
    return ast.literal_eval(re.findall("could hold them are (.*): name one or more with", problem)[0] + ",")[-1]


@either_syntax
@pytest.mark.parametrize(("encoding", "compression"), SPELLINGS)
def test_every_spelling_gives_the_same_map_whatever_is_flipped(write, encoding, compression):
    rng = random.Random(0)
    for _ in range(10):
        rows = [row.replace("~", ".") for row in random_rows(rng)]
        tiles = [[(rng.randint(1, 999) if c == "#" else 0) | rng.randrange(16) << 28 for c in row] for row in rows]
        ground = [[1] * len(row) for row in rows]
        text = write([("Ground", ground), ("WALLS", tiles)], encoding, compression, "isometric")
        assert parse(text) == parse(text.encode("utf-8-sig")) == parse(text.encode("utf-16")) == grid_of(rows)


@either_syntax
@pytest.mark.parametrize(("encoding", "compression"), SPELLINGS)
def test_an_infinite_map_keeps_its_coordinates_and_reaches_as_far_as_any_layer(write, encoding, compression):
    layers = [("Ground", {(2, 1): [[1, 1]]}), ("Blocked", {(-2, -1): [[0, 4]], (0, 0): [[4, 0]]}), ("Empty", {})]
    grid = parse(write(layers, encoding, compression))
    assert (grid.top_left, grid.width, grid.cells) == ((-2, -1), 6, grid_of("######/######/####..").cells)


@either_syntax
def test_chunks_may_lie_as_far_apart_as_the_limit_and_may_not_overlap(write):
    assert parse(write([("a", {(-1, 0): [[1]], (8190, 0): [[0]]})])).width == 8192
    assert "past the limit" in refusal(write([("a", {(-1, 0): [[1]], (8191, 0): [[0]]})]))
    assert "overlaps" in refusal(write([("a", {(0, 0): [[1, 0]], (1, 0): [[0, 0]]})]))


@either_syntax
@pytest.mark.parametrize(
    "names", [("a", "b"), ("Walls", "collision"), ("same", "same"), ("a", ""), ("a", "it's $HOME"), ("a", "b\nc")]
)
def test_where_no_one_layer_is_for_walls_the_error_lists_them(write, names):
    text = write([(names[0], GROUND), (names[1], WALLS)])
    assert parse(text, layer=last_layer(refusal(text))) == grid_of(".#./..#")


@either_syntax
def test_a_layer_that_is_named_wins_in_any_case(write):
    text = write([("Walls", [[0, 0, 0], [1, 0, 0]]), ("Trees", WALLS)])
    assert parse(text) == grid_of(".../#..")
    assert parse(text, layer="Trees") == parse(text, layer="trees") == grid_of(".#./..#")
    assert "no layer is named 'Tree'; those that could hold them are 'Walls', 'Trees'" in refusal(text, layer=["Tree"])


@pytest.mark.parametrize(
    ("tiles", "legend", "rows"),
    [
        (WALLS, "wall=7", ".#./..."),
        (WALLS, "wall=12", ".../..#"),
        (WALLS, "floor=7", ".../..#"),
        (WALLS, "gap=12", ".#./..~"),
        (WALLS, "wall=0", "#.#/##."),
        (WALLS, "start=7,goal=12", ".S./..G"),
        (WALLS, "wall=X", ".#./..#"),
        (GROUND, "floor=3", "..#/.#."),
        (GROUND, "wall=5 12", "..#/.#."),
        (GROUND, "wall=5,12", "..#/.#."),
        (GROUND, "wall=5-12", "..#/.#."),
        (GROUND, "wall=4-11", ".../.#."),
        (GROUND, "wall=4-268435455,gap=5,floor=rest", "..#/.~."),
        (WALLS, "floor=7,wall=rest", "#.#/###"),
        (GROUND, "wall=12,gap=5,floor=3", "..#/.~."),
    ],
)
def test_a_legend_lists_the_walls_or_the_floor(tiles, legend, rows):
    assert parse(tmx([("a", tiles)]), legend=legend) == grid_of(rows)


def test_tiles_may_cost_more():
    grid = parse(tmx([("a", GROUND)]), legend="wall=12,cost9=5")
    assert (grid.cells, grid.costs) == (grid_of("..#/...").cells, bytes([1, 1, 1, 1, 9, 1]))
    grid = parse(tmx([("a", GROUND)]), legend="wall=12,cost9=5,start=5")
    assert (grid.start, grid.costs[4]) == ((1, 1), 9)


def test_a_full_layer_may_be_all_floor():
    assert parse(tmx([("a", GROUND)]), legend="floor=3 5 12").cells == grid_of(".../...").cells


@pytest.mark.parametrize(
    ("tiles", "legend", "words"),
    [
        (GROUND, None, "no empty cell.*'3' ×4, '5' ×1, '12' ×1"),
        (GROUND, "gap=5", "no empty cell"),
        (GROUND, "floor=3,wall=5", "leaves out some tiles. The map has '12' ×1"),
        (WALLS, "floor=7 12", "leaves this map no wall"),
    ],
)
def test_a_legend_that_says_too_little_is_offered_to_fill_in(tiles, legend, words):
    text = tmx([("a", tiles)])
    problem = refusal(text, legend=legend)
    assert re.search(words, problem) and "still has a ?" in refusal(
        text, legend=shlex.split(problem.partition("--legend")[2])[0]
    )


@pytest.mark.parametrize(
    ("text", "legend", "words"),
    [
        (tmx([("a", WALLS)], orientation="hexagonal"), None, "is 'hexagonal'"),
        (tmj([("a", WALLS)], orientation="staggered"), None, "is 'staggered'"),
        (tmx([("a", WALLS)]), "wall=1..9", "not a tile number"),
        (tmx([("a", GROUND)]), "wall=5,start=3", "a second start is at (1,0)"),
        (tmx([("a", WALLS)]).replace("0,0,12", "0,12"), None, "should have 3×2 tiles, and has 5"),
        (tmx([("a", WALLS)]).replace("0,0,12", "0,,12"), None, "damaged"),
        (tmj([("a", WALLS)]).replace("12", "1.5"), None, "whole numbers"),
        (tmj([("a", WALLS)]).replace("12", "-1"), None, "out of range"),
        (tmx([("a", WALLS)])[:-9], None, "XML is damaged"),
        (tmx([("a", WALLS)], extra="<group>" * 999), None, "nested"),
        ('{"layers": ["tilelayer", ' + "[" * 100_000, None, "nested"),
        (tmx([("a", WALLS)]).replace("<map", '<!DOCTYPE map [<!ENTITY a "b">]><map'), None, "entities"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_what_cannot_be_read_is_named(text, legend, words):
    assert words in refusal(text, legend=legend)


def test_json_may_have_points_in_its_whole_numbers_and_is_known_behind_a_comment():
    text = tmj([("a", WALLS)])
    assert parse(text.replace("12", "12.0").replace(": 3,", ": 3.0,")) == grid_of(".#./..#")
    assert "JSON is damaged" in refusal(f"// level 1\n{text}")


def test_the_doctype_of_the_oldest_maps_is_not_followed():
    assert parse(tmx([("a", WALLS)]).replace("<map", '<!DOCTYPE map SYSTEM "absent.dtd"><map')) == grid_of(".#./..#")


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_a_layer_is_not_unpacked_past_its_size(compression):
    bomb = base64.b64encode(PACKERS[compression](bytes(20 << 20))).decode()
    text = tmj([("a", WALLS)], "base64", compression)
    parse(text)
    tracemalloc.start()
    problem = refusal(text.replace(json.loads(text)["layers"][0]["data"], bomb))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "has more" in problem and peak < 2 << 20


@either_syntax
@pytest.mark.parametrize(("encoding", "compression"), SPELLINGS)
def test_a_damaged_map_gives_a_grid_or_an_error(write, encoding, compression):
    rng = random.Random(1)
    for tiles in (WALLS, {(0, 0): WALLS, (-3, 2): WALLS}):
        data = write([("Walls", tiles)], encoding, compression).encode()
        for _ in range(100):
            try:
                assert isinstance(parse(mutate(rng, data), format="tiled"), Grid)
            except RoguePathError as error:
                assert "; " in error.problem


def test_tiled_maps_in_a_folder_are_read_and_not_written_over(tmp_path):
    (tmp_path / "a.tmx").write_text(tmx([("Ground", GROUND), ("Trees", WALLS)]))
    (tmp_path / "b.json").write_text(tmj([("Ground", GROUND), ("Trees", WALLS)]))
    assert dict(load_all(tmp_path, layer="Trees")) == dict.fromkeys(["a.tmx", "b.json"], grid_of(".#./..#"))
    assert [record["floor"] for record in records("show", tmp_path, "--layer", "Trees")] == [4, 4]
    assert run("show", tmp_path, "--layer", "Trees", "--format", "json", "-o", tmp_path / "b.json").status == 2
    assert run("show", tmp_path, "--layer", "Trees", "--format", "json", "-o", tmp_path / "new.json").status == 0


@pytest.mark.parametrize(("name", "floor"), [("mana-002-3", 679), ("mana-011-1", 3495)])
def test_a_games_maps_have_as_much_floor_as_its_server_walks_on(name, floor):
    assert load(corpus(f"tiled/{name}.tmx")).floor_count == floor


@pytest.mark.parametrize("name", ["desert", "forest", "island", "isometric_grass_and_water", "sewers"])
def test_tileds_own_examples_open_with_a_layer_and_a_tile_that_their_errors_list(name):
    data, options = corpus(f"tiled/{name}.tmx").read_bytes(), {}
    for _ in range(2):
        try:
            parse(data, **options)
        except RoguePathError as error:
            tiles = re.findall(r"'(\d+)' ×", error.problem)
            options |= {"legend": f"floor={tiles[0]}"} if tiles else {"layer": last_layer(error.problem)}
    grid = parse(data, **options)
    assert 0 < grid.floor_count < len(grid.cells)


def colliding_in_xml(layers):
    tile = '<tile id="{}"><properties><property name="collides" type="bool" value="{}"/></properties></tile>'
    return tmx(layers, extra=f'<tileset firstgid="3">{tile.format(9, "true")}{tile.format(0, "false")}</tileset>')


def colliding_in_json(layers):
    tiles = [{"id": id, "properties": [{"name": "collides", "value": id == 9}]} for id in (9, 0)]
    return json.dumps({**json.loads(tmj(layers)), "tilesets": [{"firstgid": 3, "tiles": tiles}]})


def colliding_in_older_json(layers):
    properties = {"9": {"collides": True}, "0": {"collides": False}}
    return json.dumps({**json.loads(tmj(layers)), "tilesets": [{"firstgid": 3, "tileproperties": properties}]})


@pytest.mark.parametrize("write", [colliding_in_xml, colliding_in_json, colliding_in_older_json])
def test_a_tile_that_collides_is_a_wall_on_any_layer(write):
    text = write([("Ground", GROUND), ("Walls", [[0, 0, 0], [3, 0, 0]])])
    assert parse(text) == grid_of("..#/#..")
    assert parse(text, layer="Walls") == parse(text, legend="wall=3") == grid_of(".../#..")
    assert parse(write([("Ground", GROUND), ("Things", WALLS)])) == grid_of("..#/..#")
    assert parse(write([("Walls", GROUND)])) == grid_of("..#/...")


@either_syntax
def test_every_coordinate_has_at_most_nine_digits(write):
    most = 999_999_999
    assert parse(write([("a", {(most - 1, -most): [[1, 0]]})])).top_left == (most - 1, -most)
    for origin in [(most, 0), (0, most + 1), (-most - 1, 0), (0, -most - 1), (2**31 - 16, 0), (10**30, 0)]:
        assert "move it nearer to (0,0)" in refusal(write([("a", {origin: [[1, 0]]})]))


def test_a_tileset_without_a_first_id_begins_at_one():
    document = json.loads(tmj([("a", [[1, 2, 3]])]))
    document["tilesets"] = [{"tileproperties": {"1": {"collides": True}}}]
    assert parse(json.dumps(document)).cells == grid_of(".#.").cells
