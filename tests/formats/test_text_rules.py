"""The rules of docs/reference/formats.md, a kind of input at a time."""

import pytest
from support.helpers import grid_of
from support.texts import error_of, maps_in, offered

from rogue_path.errors import MapError, NotAMapError, RoguePathError
from rogue_path.formats import registry
from rogue_path.formats.content import ReadOptions
from rogue_path.loading.load import parse


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ('rows = [\n "S.#",\n # "###",\n "..G",  # was "#.G"\n]', "S.#/..G"),
        ("int m[2][3] = {\n {0,1,0}, /* {1,1,1},\n {1,1,1}, */\n {0,0,1} // {0,0,0}\n};", ".#./..#"),
        ("local m = {\n {0,1,0}, -- {1,1,1}\n --{1,1,1},\n {0,0,1},\n}", ".#./..#"),
        ("m = [0 1 0; % top; 1 1 1\n% 1 1 1\n     0 0 1];", ".#./..#"),
        ("m = [0, 1, 0, // top\n     0, 0, 1];", ".#./..#"),
        ("int[][] m = new int[][]{ new int[]{0,1,0}, new int[]{0,0,1} };", ".#./..#"),
        ("let m = vec![vec![0,1,0], vec![0,0,1]];", ".#./..#"),
        ('char[][] m = {"S#.".toCharArray(), "..G".toCharArray()};', "S#./..G"),
        ("dirs = [[0,1],[1,0]]\nm = [[0,1,0],[0,0,1]]\nprint(m[0][1], 'done')", ".#./..#"),
        ("void f() { int dx[] = {0,1,0}; int dy[] = {1,0,0}; }\nint m[][3] = {{0,1,0},{0,0,1}};", ".#./..#"),
        ('"""A maze."""\nNAMES = ["cave", "hall"]\nM = ["S#.", "..G"]', "S#./..G"),
        ("const level = `\nS#.\n..G\n`;", "S#./..G"),
        ("level = [[\nS#.\n..G\n]]", "S#./..G"),
        ('char *m = "S#.\\n"\n          "..G\\n";', "S#./..G"),
        ('String m = "S#.\\n" +\n  "..G";', "S#./..G"),
        ('m[0] = "S#.";\n// m[1] = "###";\nm[1] = "..G";', "S#./..G"),
        ('"S#.",\n"..G",', "S#./..G"),
        ("[0,1,0],\n[0,0,1],", ".#./..#"),
        ("[#, ., #]\n[., ., #]", "#.#/..#"),
        ("[\n [\n  0,\n  1\n ],\n [\n  0,\n  0\n ]\n]", ".#/.."),
        ('{"at": [0, 0], "tags": ["cave", "easy"], "cells": [[0, 1, 0], [0, 0, 1]]}', ".#./..#"),
        ('{"rows": ["\\u25a0\\u25a1", "\\u25a1\\u25a1"]}', "#./.."),
        ('{"map": "S#.\\n..G"}', "S#./..G"),
        ('[["0","1"],["0","0"]]', ".#/.."),
        ('["S# ", " # ", "   "]', "S#./.#./..."),
        ("S#.<br>..G<br/>\n...", "S#./..G/..."),
        ("S#.\n..G\n\nmoves = [0, 1, 0]; see (3,4)", "S#./..G"),
        ("# # # #\n# S   #\n#   G #\n# # # #", "####/#S.#/#.G#/####"),
        ("■■■■\n■    ■\n■  ■■\n■■■■", "####/#..#/#.##/####"),
        ("■■■■\n■S   ■\n■\n■■■■", "####/#S.#/#.../####"),
        ("#####\n#   #\n# #\n#####", "#####/#...#/#.#../#####"),
        ("#####\n\n#S  #\n\n#####", "#####/#S..#/#####"),
        ("#####\n#. .#\n#####", "#####/#...#/#####"),
        ("####\n    #..#\n    ####", "####/#..#/####"),
        ("11111\n1   1\n1   1\n11111", "#####/#...#/#...#/#####"),
        ("Floor plan,,\n,,\n0,1,0\n0,0,1", ".#./..#"),
        ("if (a.get(1, 0, 1) != b.get(0, 0, 1)) {}\nm = {{0,1,0},{0,0,1}};", ".#./..#"),
        ('rows = [\n  "S.#G"\n]', "S.#G"),
        ("A,B,C\n0,1,0\n0,0,1", ".#./..#"),
        ("   0  1  2\n0  0  1  0\n1  0  0  1", ".#./..#"),
        ('"V1" "V2" "V3"\n"1" 0 1 0\n"2" 0 0 1', ".#./..#"),
        ("##########\nThe cave\n##########\n\nS#.\n..G", "S#./..G"),
    ],
)
def test_one_map_among_what_is_not(text, drawn):
    assert maps_in(text) == [grid_of(drawn)]


@pytest.mark.parametrize(
    "text",
    [
        "###\n#.#\n###\n\n###\n..#\n###",
        "###\n#.#\n###\n\n===\n\n###\n..#\n###",
        "; 1\n\n###\n#.#\n###\n\n; 2\n\n###\n..#\n###\n",
        "###\n#.#\n###\nTitle: first\n\n###\n..#\n###\nTitle: second",
        "1,1,1\n1,0,1\n1,1,1\n,,\n1,1,1\n0,0,1\n1,1,1",
        "Map:\n###\n#.#\n###\n# wall\nMap:\n###\n..#\n###\n# wall",
        'a = ["###", "#.#", "###"]\nb = """\n###\n..#\n###\n"""',
        "[[[1,1,1],[1,0,1],[1,1,1]], [[1,1,1],[0,0,1],[1,1,1]]]",
        "levels = [[1,1,1,\n1,0,1,\n1,1,1], [1,1,1,\n0,0,1,\n1,1,1]]",
        '{"a": {"rows": ["###", "#.#", "###"]}, "a": {"rows": ["###", "..#", "###"]}}',
    ],
)
def test_several_maps_are_never_one(text):
    assert maps_in(text) == [grid_of("###/#.#/###"), grid_of("###/..#/###")]


def test_a_broken_level_leaves_the_others_readable():
    first, second = registry.read_data(
        "a = [[0,0,0],[0,1],[0,0,0]]\nb = [[0,1,0],[0,0,0]]", ReadOptions()
    ).maps.values()
    assert second() == grid_of(".#./...")
    with pytest.raises(MapError, match="add 1"):
        first()


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("[[0,0,0],\n[1,null,1],\n[0,0,0]]", 2, "'null' has no meaning"),
        ("m = [[0,0,0],\n [0,1,0],\n [0,0,E]]", 3, "'E' has no meaning"),
        ("m = [top,\n [0,1,0],\n [0,0,0]]", 1, "'top' is not a row"),
        ("m = [[0,1,0],\n [0,0,0],\n [1] * 3]", 3, "is not a row"),
        ('m = ["#" * 3,\n "#.#",\n "#.#"]', 1, "is not a row"),
        ("m = [[0,(1)],[1,0]]", 1, "is not a row"),
        ("m = [[1,0,0],\n [0,f(1),0]]", 2, "is not a row"),
        ("[[0,1,0],[0,0,0],null]", 1, "'null' is not a row"),
        ("[[0 1 0]\n ...\n [0 0 0]]", 2, "is not a row"),
        ('["S..",\n"WXW",\n"..G"]', 2, "'W' has no meaning"),
        ('S....\n"""""\n.....\n"""""\n....G', 2, "has no meaning"),
        ("S....\n[][]]\n....G", 2, "has no meaning"),
        ("S..\n...\nhere be dragons\n...\n..G", 3, "may or may not be a row"),
        ("0,1,0\n0,0,0\ninf,inf,0", 3, "'inf' ×2"),
        ("S..\n...\n---\n...\n..G", 3, "'-' ×3"),
        ("1111\n1001\n111S", 3, "'S' has no meaning"),
        ("###  ###\n#S.  .G#\n########", 1, "border"),
        ("####\n#S.#\n  #.G#\n  ####", 3, "calls space"),
        ('cell,N,S\n"(1, 1)",0,1\n"(1, 2)",1,0', 1, "no grid of cells"),
        ("x,y,wall\n0,0,1\n0,1,0", 1, "no grid of cells"),
        ('{"width": 2, "data": [0, 1, 0, 0]}', 1, "no array of two or more rows"),
    ],
)
def test_nothing_inside_a_map_is_dropped(text, line, words):
    error = error_of(text)
    assert error.line == line and words in error.problem


@pytest.mark.parametrize(
    ("text", "legend", "drawn"),
    [
        ("###  ###\n#S.  .G#\n########", "wall=space", "########/#S.##.G#/########"),
        ("###  ###\n#S.  .G#\n########", "floor=space", "###..###/#S....G#/########"),
        ("###\n#S.###\n  #.G#", "wall=space", "######/#S.###/###.G#"),
        ("12,1,0\n0,12,0", "wall=12,floor=1", "#../.#."),
        ("2,1,0\n0,2,0", "wall=12", "##./.#."),
        ("1,0\n0,0", "floor=-1", "#./.."),
        ("-1,0\n-1,-1", "floor=-1,wall=0", ".#/.."),
        ("1.0,inf\n1.0,1.0", "wall=inf,floor=1.0", ".#/.."),
        ("{{ROCK, OPEN},\n {OPEN, OPEN}}", "wall=ROCK,floor=OPEN", "#./.."),
        ("ROCK OPEN\nOPEN OPEN", "wall=ROCK,floor=OPEN", "#./.."),
        ('[["rock","open"],["open","open"]]', "wall=rock,floor=open", "#./.."),
        ('[["ROCK", "    ", "    "], ["    ", "    ", "ROCK"]]', "wall=ROCK", "#../..#"),
        ("[[true,false],[false,false]]", "wall=true,floor=false", "#./.."),
        ('["S..","WXW","..G"]', "wall=WX", "S../###/..G"),
        ("SFFF\nFHFH\nHFFG", "floor=F,wall=H", "S.../.#.#/#..G"),
        ("1,,1\n1,,", "floor=space", "#.#/#.."),
    ],
)
def test_a_legend_names_blanks_and_whole_values(text, legend, drawn):
    assert maps_in(text, legend) == [grid_of(drawn)]


def test_a_legend_that_is_not_text_is_refused():
    with pytest.raises(RoguePathError, match="legend must be text"):
        parse("S.G", legend={"wall": "X"})


@pytest.mark.parametrize(
    "text",
    [
        " \n\n",
        "Release 3.2.0:\n* A bridge.\n* Two towers.\n\nRelease 3.1.4:\n* Kept the keep as keep.fld.\n",
        "Maps\n====\n\nDrawn by hand (2019).\n\n-----\n\n1.0\n\nSee [the site](x).\n...\n",
        "##########\n# Settings\n##########\nspeed 10\nname 'x'\n",
        "Flags\n\nfield01 mapflag nowarp\nfield02 mapflag nowarp\n\nOnTimer48500:\nOnTimer48600:\nOnTimer48700:\n",
        "alberta\nprontera\ngeffen\npayon\n",
        '{"name": "cave", "tags": ["dark", "wet"]}',
        "name,age\nAda,36\nAlan,41\n",
    ],
)
def test_prose_is_not_a_map(text):
    assert isinstance(error_of(text), NotAMapError)


@pytest.mark.parametrize(
    "text", ["Cave\nXXX\nX.X", "+-+\n| |\n+-+", "SFF\nFHF\nFFG", "###\n#.\n###", "a,b\nb,b\nb,a", "S?G", "5,6\n7,8"]
)
def test_a_broken_map_is_still_a_map(text):
    assert not isinstance(error_of(text), NotAMapError)


@pytest.mark.parametrize(
    ("text", "legend"),
    [
        ("S,#\n.~.", "cost3=,,cost255=~"),
        ("0,3,1\n0,255,0", "cost3=3,cost255=255"),
        ('{"m": [[0, "mud", 1], [0, 2, 0]]}', "cost3=mud,cost255=2"),
        ("type octile\nheight 2\nwidth 3\nmap\n.S@\n.W.\n", "cost3=S,cost255=W"),
        ("Map: top-left=(0,0) y=down legend: cost3=3,cost255=一\n□３■\n□一□\n３ cost 3", None),
        ("Map: top-left=(0,0) y=down legend: cost3=3,cost255=a\n. 3 #  0\n. a .  1\n0", None),
    ],
)
def test_costs_in_every_spelling(text, legend):
    grid = parse(text, legend=legend)
    assert (grid.cells, grid.costs) == (bytes([0, 0, 1, 0, 0, 0]), bytes([1, 3, 1, 1, 255, 1]))
    assert (grid.player, grid.monsters) == (None, ())


def test_a_cost_adds_to_a_marker():
    grid = parse("Map: top-left=(0,0) y=down legend: reached=oa,cost3=3a,cost12=bS\nSoa\n3b○")
    assert (grid.start, grid.marks, grid.costs) == ((0, 0), bytes([0, 1, 1, 0, 0, 1]), bytes([12, 1, 3, 3, 12, 1]))


@pytest.mark.parametrize("legend", ["cost1=a", "cost256=a", "cost02=a", "cost=a", "cost2=a,cost3=a", "cost2=ab,wall=a"])
def test_a_cost_is_one_number_from_2_to_255_on_floor(legend):
    assert "the legend" in error_of("S.G", legend).problem


@pytest.mark.parametrize(
    ("text", "legend", "expected"),
    [
        ("1,1\n0,1", None, ["wall=0,floor=1"]),
        ("1,7\n0,1", "gap=7", ["wall=0,floor=1,gap=7"]),
        ("1,1\n0,1", "wall=1", []),
        ("7,1\n0,1", "gap=7", []),
        ("##\n.#", None, []),
        ("type octile\nheight 1\nwidth 3\nmap\nW@.", None, ["floor=W"]),
        ("type octile\nheight 1\nwidth 3\nmap\n@W.", None, []),
    ],
)
def test_a_start_on_a_wall_offers_the_legend_that_frees_it(text, legend, expected):
    reading = registry.read_data(text, ReadOptions(legend))
    with pytest.raises(MapError) as caught:
        reading.grid.floor_cell((0, 0), "start")
    reading.explain(caught.value)
    assert offered(caught.value) == expected
    assert all(parse(text, legend=remedy).floor_cell((0, 0), "start") == 0 for remedy in expected)


@pytest.mark.parametrize("wall", "#■")
@pytest.mark.parametrize("width", [2047, 2048])
def test_a_strange_symbol_is_found_in_a_short_text_and_in_a_long_one(wall, width):
    assert parse(wall * width).width == width
    assert error_of(wall * (width - 1) + "?").column == width


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("    ## #\n    #S G\n    ####", "##.#/#S.G/####"),
        ("\t####\n\t S #\n\t####", "####/.S.#/####"),
        ('def room():\n    return """\n    ####\n    #S #\n    ####\n    """', "####/#S.#/####"),
        ('room = """####\n          #S #\n          ####"""', "####/#S.#/####"),
        ("  ###\n### #\n  ###", "..###/###.#/..###"),
        (" # #\n  S \n ## ", ".#.#/..S./.##."),
        (" S #\n  ##\n # G", ".S.#/..##/.#.G"),
    ],
)
def test_indentation_before_walled_corners_is_no_floor(text, drawn):
    assert maps_in(text) == [grid_of(drawn)]


@pytest.mark.parametrize("blanks", [1, 2, 3, 7])
@pytest.mark.parametrize("floor", ". ")
def test_blanks_between_all_columns_are_separators(blanks, floor):
    text = "\n".join((" " * blanks).join(row.replace(".", floor)) for row in ("####", "#S.#", "#.G#"))
    assert maps_in(text) == [grid_of("####/#S.#/#.G#")]


def test_evenly_spaced_pillars_are_no_separators():
    assert maps_in("#  #  #\n# S   #") == [grid_of("#..#..#/#.S...#")]


@pytest.mark.parametrize(
    "text", ["#########\n\n####\n#S #\n####", "####\n#S #\n####\n\n#########", "#\n\n####\n#S #\n####"]
)
def test_a_banner_beyond_a_blank_line_is_no_row(text):
    assert grid_of("####/#S.#/####") in maps_in(text)


def test_a_double_spaced_map_keeps_its_thick_wall():
    assert maps_in("####\n\n####\n\n#S.#\n\n####") == [grid_of("####/####/#S.#/####")]


@pytest.mark.parametrize("gap", ["\n", "-- the hall\n"])
def test_a_flat_list_may_hold_several_walled_levels(gap):
    text = f"m = {{\n  1,1,1,\n  1,0,1,\n  1,1,1,\n{gap}  1,1,1,\n  0,0,1,\n  1,1,1\n}}"
    assert maps_in(text) == [grid_of("###/#.#/###"), grid_of("###/..#/###")]


def test_a_gap_in_one_level_of_a_flat_list_parts_nothing():
    assert maps_in("m = {\n1,1,1,\n\n1,1,1,\n1,0,1,\n1,1,1}") == [grid_of("###/###/#.#/###")]


def test_a_margin_of_blanks_in_a_string_is_kept():
    text = 'const VAULT: &str = "\n     \n ### \n #.# \n     \n";'
    assert offered(error_of(text)) == ["wall=# ?,floor=. ?"]
    assert maps_in(text, "floor=space") == maps_in(text.replace(".", " ")) == [grid_of("...../.###./.#.#./.....")]


def test_a_doctest_hides_no_map():
    example = "    >>> solve(grid, 0, 1)\n    [[0, 1, 1],\n    [0, 0, 1],\n    [1, 0, 0]]\n"
    text = f'def solve():\n    """\n{example * 2}    """\n\ngrid = [[0, 1, 0], [0, 0, 0]]'
    assert maps_in(text) == [grid_of(".#./...")]


@pytest.mark.parametrize("text", ["0100\n0000\n0110 (3)", "S...\n.#..\n...G (3)"])
def test_a_row_with_a_number_after_it_is_no_title(text):
    with pytest.raises(MapError):
        maps_in(text)
