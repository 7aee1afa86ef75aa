import gzip
import random

import pytest
from support.helpers import corpus, grid_of
from support.mutations import mutate

from rogue_path.errors import RoguePathError
from rogue_path.grid import Grid
from rogue_path.loading.load import load, parse

ROWS = ["#######", "#S..#.#", "#.~...#", "#...#G#", "#######"]
ASCII = "\n".join(ROWS) + "\n"
BLOCKS = ASCII.translate(str.maketrans("#.SG~", "■□☆★～"))
CLEAN = Grid(7, 5, bytes({"#": 1, "~": 2}.get(symbol, 0) for symbol in "".join(ROWS)), start=(1, 1), goal=(5, 3))
DIGITS = ["11111", "12001", "10131", "11111"]
CLEAN_DIGITS = Grid(5, 4, bytes(symbol == "1" for symbol in "".join(DIGITS)), player=(1, 1), monsters=((3, 2),))


def each_row(text, change):
    return "".join(change(row) + "\n" for row in text.splitlines())


SAVED = {
    "as it is": lambda text: text,
    "no final newline": str.rstrip,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Shift-JIS": lambda text: ("迷路\n" + text).encode("cp932"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "title": lambda text: "Level 1\n=======\n\n" + text,
    "title with map symbols": lambda text: "# Maze (small), v2.0\n" + text,
    "notes": lambda text: text + "☆:スタート地点\n# wall, . floor\n\nスタート地点:(1,1)\n// the end\n",
    "Map: line": lambda text: "Map:\n" + text + "左上を(0,0)として表示。\n",
    "code fence": lambda text: f"```text\n{text}```\n",
    "indented": lambda text: each_row(text, lambda row: "    " + row),
    "indented by tabs": lambda text: each_row(text, lambda row: "\t" + row),
    "trailing spaces": lambda text: each_row(text, lambda row: row + " \u3000"),
    "variation selectors": lambda text: each_row(text, "\ufe0f".join),
    "full-width": lambda text: "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in text),
    "commas": lambda text: each_row(text, ",".join),
    "semicolons": lambda text: "sep=;\n" + each_row(text, ";".join),
    "tabs": lambda text: each_row(text, "\t".join),
    "spaces": lambda text: each_row(text, " ".join),
    "spreadsheet": lambda text: "My map,,,,,,,,\n" + each_row(text, lambda row: f",{','.join(row)},") + ",,,,,,,,\n",
    "quoted": lambda text: each_row(text, lambda row: ",".join(f'"{cell}"' for cell in row)),
    "string literals": lambda text: "LEVEL = [\n" + each_row(text, lambda row: f'    "{row}",') + "]\n",
    "triple quotes": lambda text: f'level = """\n{text.rstrip()}"""\n',
    "JSON strings": lambda text: str(text.split()).replace("'", '"'),
    "nested lists": lambda text: str([list(row) for row in text.split()]),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize(("text", "clean"), [(ASCII, CLEAN), (BLOCKS, CLEAN), ("\n".join(DIGITS) + "\n", CLEAN_DIGITS)])
def test_a_map_reads_the_same_however_it_was_saved(way, text, clean):
    assert parse(SAVED[way](text)) == clean


@pytest.mark.parametrize(
    "text",
    [
        "int map[4][5] = {\n" + "".join(f"  {{{', '.join(row)}}}, // row\n" for row in DIGITS) + "};\n",
        "maze = np.array(" + str([list(map(int, row)) for row in DIGITS]) + ")",
        "[" + "\n ".join(f"[{' '.join(row)}]" for row in DIGITS) + "]",
        "map = [" + ",\n".join(",".join(row) for row in DIGITS) + "];",
        each_row("\n".join(DIGITS), lambda row: " ".join(f"{int(cell):.18e}" for cell in row)),
        "1\t2\t3\t4\t5\n" + each_row("\n".join(DIGITS), "\t".join),
        ",0,1,2,3,4\n" + "".join(f"{y},{','.join(row)}\n" for y, row in enumerate(DIGITS)),
    ],
)
def test_digit_grids_from_code_and_spreadsheets(text):
    assert parse(text) == CLEAN_DIGITS


def test_where_spaces_are_the_floor_they_count():
    grid = parse("  ###\n### #\n     \n#S\n")
    assert grid.cells == bytes([0, 0, 1, 1, 1, 1, 1, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0])
    assert parse("■,■,■,■\n■,☆,,■\n■,■,■,■").cells == bytes([1] * 5 + [0, 0] + [1] * 5)


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("np.array([[0,1,0],\n [0,1,0],\n [0,0,0]], dtype=int)", ".#./.#./..."),
        ('{"name": "cave", "map": [[0,0,0],\n [0,1,1]]}', ".../.##"),
        ("return [[0,0,0],\n [0,1,1]]", ".../.##"),
        ("[[0. 0. 0.]\n [1. 1. 0.]]", ".../##."),
        ("A = [0 0 0; 1 1 0]", ".../##."),
        ("level = ((0, 0, 0), (1, 1, 0))", ".../##."),
        ("dx = [0, 1, 0]\ngrid = [\n[0,0,0],\n[1,1,0]]\ncolor = (0, 0, 0)", ".../##."),
        ('m = [list("S..."),\n list(".##G")]', "S.../.##G"),
        ("<pre>.....\nS###G</pre>", "...../S###G"),
        ("[code].....\nS###G\n.....[/code]", "...../S###G/....."),
        (",A,B,C\n1,0,0,0\n2,1,1,0\n3,0,0,0\n", ".../##./..."),
        ('"","V1","V2"\n"1",0,0\n"2",1,0\n', "../#."),
        ("0、0、0\n1,1,0", ".../##."),
        ("S#G\n # \n   \n", "S#G/.#./..."),
        (",,,,\n,S,#,G,\n,,,,\n", "...../.S#G./....."),
        ("S\t#\tG\n\t#\t\n\t\t\n", "S#G/.#./..."),
        ("####\nS   \n### \nG   \n", "####/S.../###./G..."),
        ("##### \n#S G# \n##### \n      \n", "#####/#S.G#/#####"),
        ("■ ■ ■\n☆ ■ ★\n", "###/S#G"),
        ("Map:\n☆ ～～～ 0\n～～～～ 1\n0\n", "S~~~/~~~~"),
        ("start_x=0 start_y=0 goal_x=2 goal_y=0\nS#G\n", "S#G"),
    ],
)
def test_rows_are_told_from_what_surrounds_them(text, drawn):
    assert parse(text) == grid_of(drawn)


def test_a_map_line_counts_behind_a_comment_sign():
    assert parse("# map: top-left=(5,6) y=up\n.S").start == (6, 6)


def test_separators_do_not_count_towards_the_size_limit():
    assert parse(",".join("0" * 8192)).width == 8192


def test_a_pac_man_layout_is_known_by_its_content():
    grid = parse("%%%%%\n%P.o%\n% G1%\n%%%%%\n")
    assert (grid.player, grid.monsters, grid.floor_count) == ((1, 1), ((2, 2), (3, 2)), 6)


def test_a_legend_adds_to_the_alphabet_and_can_name_tile_numbers():
    grid = parse("XXXX\nXA,B\n", legend="wall=X,floor=,,start=A,goal=B")
    assert (grid.start, grid.goal, grid.floor_count) == ((1, 1), (3, 1), 3)
    assert parse("12,-1,0\n13,1,-1\n", legend="wall=12 13,floor=-1 0").cells == bytes([1, 0, 0, 1, 1, 0])


@pytest.mark.parametrize(
    ("text", "line", "column", "words"),
    [
        ("", 1, 1, "empty"),
        (" \n\n", 1, 1, "empty"),
        ("####\n#S.\n#.G#\n####", 2, 4, "add 1"),
        ("####\n#S. \n#.G#\n####", 2, 4, "add 1"),
        ("#####\n#S.#\n#.G#\n####", 1, 5, "remove 1"),
        ("####\n#S?#\n#.G#\n####", 2, 3, "--legend 'wall=# ?,floor=. ?'"),
        ("##X#\n#S.#\n#.G#\n####", 1, 3, "'X' has no meaning"),
        ("XXXX\n#S.#\n#.G#\n####", 1, 1, "'X' has no meaning"),
        ("■■■■\n■☆□■\n■□★■\n■口■", 4, 2, "'口' has no meaning"),
        ("######\n#S...#\n#..G.#\n##ab##", 4, 3, "'a' has no meaning"),
        ("####\n#S.#\nsecond floor\n#.G#\n####", 3, 1, "may or may not be a row"),
        ("Title\n  ####\n  #SS#\n  ####", 3, 5, "a second start"),
        (".......  # north edge\nS#####G\n", 1, 12, "'n'"),
        ("2 1 3\n0 1 0\n0 0 0  # bottom row\n", 3, 1, "'#'"),
        ("Map: ....\n     S##G\n     ....\n", 1, 2, "'a'"),
        ("口口ロ口口\n☆■■■★\n□□□□□\n", 1, 1, "'口'"),
        ("XXXXXX\nS.....G\n", 1, 1, "'X'"),
        ("-----\nS...G\n", 1, 1, "'-'"),
        ("S#G\n.#.\n.ab\n", 3, 1, "'a'"),
        ("0,1,2,3\n0,0,0,0\n1,1,0,1\n", 1, 1, "column numbers"),
        ("1,1,1\n1,,1\n1,1,1", 2, 2, "empty"),
        ("NaN,1,1\n1,0,1\n1,1,1", 1, 1, "'NaN'"),
        ("1 1 1\n1 0 1\n1 7 1", 3, 2, "'7'"),
        ("1 1\n1 0 0 1\n1 1 1 1", 1, 1, "--lines 2-3"),
        ("Map: top-left=(1;2)\n...", 1, 1, "top-left=(120,200)"),
    ],
)
def test_a_bad_map_is_refused_with_its_place_and_a_remedy(text, line, column, words):
    with pytest.raises(RoguePathError) as caught:
        parse(text.encode())
    assert (caught.value.line, caught.value.column) == (line, column)
    assert words in caught.value.for_command_line()


@pytest.mark.parametrize(
    "rows", ["." * 8193, ".\n" * 8193, ("." * 4097 + "\n") * 4097, "\n" * 10**6 + ".", "[0,0]," * 9000]
)
def test_a_map_past_the_limits_is_refused(rows):
    with pytest.raises(RoguePathError, match="smaller"):
        parse(rows)


@pytest.mark.parametrize("format", [None, "text", "digits", "pacman"])
def test_a_mutated_map_gives_a_grid_or_a_clear_error(format):
    rng = random.Random(str(format))
    samples = [save(text) for save in SAVED.values() for text in (BLOCKS, "\n".join(DIGITS) + "\n")]
    samples = [sample if isinstance(sample, bytes) else sample.encode() for sample in samples]
    samples += [b"%%%%\n%P %\n%%%%", b"Map: top-left=(3,4) y=up legend: floor=o\n#o 4\n.. 3"] * 8
    samples += [b'{"a": [[0, 1], [1, 0]], "b": ["#.", ".#"]}', b"m = {{0,1,0}, /* x */ {1,0,[2]*3}};"] * 8
    samples += [b'a = """\n##\n#.\n"""\n\n; 2\n3 3\n.#.\n\n.S.', b',a,b\n0,"1",0\n1,0,1\n'] * 8
    outcomes = set()
    for _ in range(4000):
        try:
            grid = parse(mutate(rng, rng.choice(samples)), format=format)
            outcomes.add("read")
            assert all(grid.cells[grid.cell(at)] == 0 for at in (grid.start, grid.goal, *grid.monsters) if at)
        except RoguePathError as error:
            outcomes.add("refused")
            assert len(error.problem) > 20
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize(
    ("name", "legend", "width", "height", "floor"),
    [
        ("text/atcoder_abc007-C_ex_1.txt", None, 8, 7, 21),
        ("text/atcoder_atc001-A_ex_4.txt", None, 10, 10, None),
        ("text/comma_maze.csv", None, 39, 33, None),
        ("text/digits_packed.txt", None, 32, 20, None),
        ("text/japanese_fullwidth.txt", None, 10, 11, None),
        ("text/pacman_mediumMaze.lay", None, 36, 18, None),
        ("text/pacman_originalClassic.lay", None, 28, 27, None),
        ("text/comma_012_maze.csv", "floor=2", 10, 10, None),
        ("text/pygame_map2.txt", "wall=1,player=P", 63, 48, 2606),
        ("text/rogue_SG_dungeon.txt", "floor=TE", 10, 5, None),
        ("text/rogue_astar_dungeon.txt", "start=A,goal=B", 32, 12, None),
        ("text/space_separated_map01.txt", "gap=2", 16, 12, None),
    ],
)
def test_the_corpus_loads_or_asks_for_its_legend(name, legend, width, height, floor):
    grid = load(corpus(name), legend=legend)
    assert (grid.width, grid.height, floor and grid.floor_count) == (width, height, floor)
    if legend:
        with pytest.raises(RoguePathError, match="legend="):
            load(corpus(name))
