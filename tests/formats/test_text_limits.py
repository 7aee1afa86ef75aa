"""Both sides of the text reader's thresholds: the smallest maps, the places of errors, and the limits."""

import json
import os
from itertools import product

import pytest
from support.helpers import grid_of
from support.texts import error_of, maps_in, notes_on, offered

from rogue_path import parse
from rogue_path.errors import NotAMapError


def lines(write, above="", below=""):
    return lambda rows: above + "\n".join(map(write, rows)) + below


def cells(row):
    return [int(cell) if cell.isdecimal() else cell for cell in row]


PACKED = {
    "plain": lines(str),
    "titled": lines(str, "The first cave\n", "\nby Ann and Bob"),
    "indented": lines("  {}".format),
    "printout": lines(str, "Map:\n", "\nS start"),
    "strings": lines(' "{}",'.format, "m = [\n", "\n]"),
    "tuple": lines(' "{}",'.format, "m = (\n", "\n)"),
    "calls": lines('print("{}")'.format),
    "calls with gaps": lines('print("{}")\n'.format),
    "joined": lines(' "{}\\n"'.format, "char *m =\n", ";"),
    "block": lines(str, 'm = """\n', '\n"""'),
    "raw": lines(str, 'auto m = R"(\n', '\n)";'),
    "Lua": lines(str, "m = [[\n", "\n]]"),
}
SEPARATED = {
    "commas": lines(",".join),
    "tabs": lines("\t".join, "The first cave\n"),
    "blanks": lines(" ".join),
    "wide blanks": lines("  ".join),
    "lists": lines(lambda row: f" {cells(row)},", "m = [\n", "\n]"),
    "tuples": lines(lambda row: f" {tuple(cells(row))},", "m = (\n", "\n)"),
    "loose lists": lines(lambda row: f"m.append({cells(row)})"),
    "flat": lines(lambda row: ", ".join(map(repr, cells(row))) + ",", "m = [\n", "\n]"),
    "flat with comments": lines(lambda row: ",".join(map(repr, cells(row))) + ", // row", "m = {\n", "\n};"),
    "JSON": lambda rows: json.dumps({"at": [1, 2], "m": list(map(cells, rows))}),
    "long JSON": lambda rows: json.dumps(list(map(cells, rows)), indent=1),
}
WAYS = PACKED | SEPARATED


def small_map(width, height):
    return ["".join(".#"[(x + y) % 2] for x in range(width)) for y in range(height)]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("symbols", ["#.", "■□", "10"])
def test_the_smallest_maps_read_in_every_spelling(way, symbols):
    least = 3 if way in ("calls with gaps", "wide blanks") else 2  # a spacing shows only where it recurs
    for width, height in product(range(least, 5), repeat=2):
        rows = small_map(width, height)
        text = WAYS[way]([row.translate(str.maketrans("#.", symbols)) for row in rows])
        assert maps_in(text) == [grid_of(rows)], text


@pytest.mark.parametrize("way", PACKED)
def test_an_error_points_at_the_strange_symbol_wherever_it_is(way):
    for x, y in product(range(4), repeat=2):
        rows = small_map(4, 4)
        rows[y] = rows[y][:x] + "$" + rows[y][x + 1 :]
        text = WAYS[way](rows)
        error = error_of(text)
        if way != "joined":  # whose pieces are one string, with no places of their own
            assert text.split("\n")[error.line - 1][error.column - 1] == "$", text


@pytest.mark.parametrize("way", [way for way in SEPARATED if "JSON" not in way])
def test_an_error_names_the_line_of_a_strange_cell(way):
    for x, y in product(range(4), repeat=2):
        rows = small_map(4, 4)
        rows[y] = rows[y][:x] + "$" + rows[y][x + 1 :]
        text = WAYS[way](rows)
        assert "$" in text.split("\n")[error_of(text).line - 1], text


@pytest.mark.parametrize("separator", ["", " ", ","])
@pytest.mark.parametrize(("above", "below"), [*product(range(5), repeat=2)][1:])
def test_up_to_four_lines_of_numbers_at_either_end_are_offered_to_be_left_out(above, below, separator):
    numbers, rows = [(separator or " ").join("21")], [separator.join(row) for row in ["10010", "01000"] * 3]
    error = error_of("\n".join(numbers * above + rows + numbers * below))
    assert error.line == (1 if above else 7)
    assert offered(error, "--lines")[0] == f"{above + 1}-{above + 6}."


@pytest.mark.parametrize(
    ("text", "ranges"),
    [
        ("2 1\n10010", ["2-2"]),
        ("10010\n01000\n2 1", ["1-2"]),
        ("#.#\n...\nthe cellar\n.#.\n...", ["1-2", "4-5"]),
        ("#.#\n...\nthe cellar\n.#.", []),
        ("#.\n..\nthe cellar\n.#\n..", ["1-2", "4-5"]),
        ("111\n10010\n01000", []),
        ("0123\n1001\n0100", ["2-3"]),
    ],
)
def test_only_a_whole_map_is_offered(text, ranges):
    assert [each.rstrip(".") for each in offered(error_of(text), "--lines") if each[0].isdecimal()] == ranges


def test_four_digits_that_count_up_may_be_column_numbers_but_three_are_a_row():
    assert parse("012\n100\n010").height == 3


@pytest.mark.parametrize(
    ("text", "legend", "drawn"),
    [
        ("S.#\n\n..G", None, ["S.#", "..G"]),
        ("S.#\n\n...\n\n..G", None, ["S.#/.../..G"]),
        ("S.#\n\n...\n\n\n..G", None, ["S.#", "..G"]),
        ('m = ["#.#", "..."]\n.#.\n...', None, ["#.#/...", ".#./..."]),
        ('.#.\n...\nm = ["#.#", "..."]', None, [".#./...", "#.#/..."]),
        ('m = ["#.#", "..."]\n\n...\n...', None, ["#.#/..."]),
        ('m = ["#.#", "..."]\n\n.##\n###', None, ["#.#/...", ".##/###"]),
        (r'["\\.\/", "\t\t."]'.replace(r"\t", r"\u0023"), "wall=\\/", ["#.#/##."]),
        (r"""m = ['\'.\"', '.\q']""", "wall='\"\\,floor=q", ["#.#/.#."]),
        ("m = [[0,1,0],\n [0,0,0]]\nv[0,1,1]\nv[1,1,0]", None, [".#./..."]),
        ("m = [row[0,1,0],\n row[0,0,0]]", None, [".#./..."]),
        ('m = [("#.#"),\n ("...")]', None, ["#.#/..."]),
        ("m = [0,\n 1, 0\n]\nn = [0, 1, 0\n 0, 0, 0\n 0, 0, 1\n]", None, [".#./.../..#"]),
        ("[0, 1\n0, 0\n1, 0\n]", None, [".#/../#."]),
        ("10,0\n0,10", "wall=10", ["#./.#"]),
        ("0,0,10\n0,1,0", "wall=10", ["..#/.#."]),
        ("0,10,0\n0,1,0", "wall=10", [".#./.#."]),
        ("0,,,0\n0,1,1,0", "wall=space", [".##./.##."]),
        ("10 0\n0 10", "wall=10", ["#./.#"]),
        ("  ####\n  #..#\n  ####", None, ["####/#..#/####"]),
        ("####\n  #  #\n  ####", None, ["####/#..#/####"]),
        ("S #\n  .#.", "floor=space", ["S.#../...#."]),
    ],
)
def test_either_side_of_a_rule(text, legend, drawn):
    assert maps_in(text, legend) == list(map(grid_of, drawn))


@pytest.mark.parametrize(
    "text",
    [
        'say("#")\nprint(".")\nwrite_out("#")\nend',
        "wait(1)\nsleep(0)\nlie_down(1)\nend",
        'say("#.#")\nwait\nwait\nsay(".#.")',
        '{"a": [["ann", 1], ["bob", 0]]}',
        '{"a": [[0, 1, 0], "ann", "bob and eve"]}',
    ],
)
def test_code_just_short_of_a_map(text):
    assert isinstance(error_of(text), NotAMapError)


def test_a_query_table_is_named_as_one():
    assert "query table" in error_of("start_x,start_y,goal_x,goal_y\n0,0,1,1\n1,1,0,0").problem


@pytest.mark.parametrize("width", [254, 255, 256, 257, 600])
@pytest.mark.parametrize("separator", [" ", ",", ", "])
def test_rows_longer_than_what_is_looked_at(width, separator):
    rows = small_map(width, 3)
    text = "\n".join(separator.join({"#": "10", ".": "0"}[cell] for cell in row) for row in rows)
    assert parse(text, legend="wall=10") == grid_of(rows)


def test_brackets_may_be_99_deep():
    def nested(depth):
        return "[" * depth + "[0,1],[0,0]" + "]" * depth

    assert parse(nested(99)) == grid_of(".#/..")
    assert "too deeply nested" in error_of(nested(100)).problem


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("symbols", ["X_", "*-", "WF"])
def test_a_map_in_other_symbols_is_refused_and_then_read_with_its_legend(way, symbols):
    rows = ["####", "#..#", "#.##", "####"]
    text = WAYS[way]([row.translate(str.maketrans("#.", symbols)) for row in rows])
    assert error_of(text).problem
    assert maps_in(text, f"wall={symbols[0]},floor={symbols[1]}") == [grid_of(rows)]


@pytest.mark.parametrize(("wall", "floor"), [("rock", "open"), ("0.5", "0"), ("-1", "12")])
@pytest.mark.parametrize("write", [json.dumps, lines(",".join)])
def test_whole_values_are_counted_as_written(wall, floor, write):
    rows = [[wall, floor], [floor, floor]]
    text = write(rows) if write is json.dumps else write(rows * 2)
    assert f"{wall!r} ×" in error_of(text).problem
    assert parse(text, legend=f"wall={wall},floor={floor}").cells[:4] == bytes([1, 0, 0, 0])


@pytest.mark.parametrize(
    ("legend", "typed"),
    [("gap=@", "wall=0,floor=1,gap=@"), ("gap=木", "wall=0,floor=1,gap=木"), ("gap=$", "'wall=0,floor=1,gap=$'")],
)
@pytest.mark.skipif(os.name == "nt", reason="cmd.exe has other quotes")
def test_a_legend_is_quoted_only_where_a_shell_needs_it(legend, typed):
    assert notes_on("10\n00", legend=legend)[0].endswith(f"--legend {typed}")


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ('m = List.of("#.#", "..."); int n = 2;', "#.#/..."),
        ("m = rows([0,1,0], [0,0,0]); n = 2", ".#./..."),
        ("■■■\n■    \n■  ■", "###/#../#.#"),
        ("■■■\n■  ■ \n■■■", "###/#.#/###"),
        ("■■■\n  ■■\n■  ■", "###/.##/#.#"),
        ("■■  \n  ■  \n■  ■", "##./.#./#.#"),
    ],
)
def test_calls_and_wide_blanks(text, drawn):
    assert maps_in(text) == [grid_of(drawn)]


def test_a_quoted_cell_may_be_empty_and_a_lone_quote_is_a_symbol():
    assert parse("#,'',#\n#,#,#") == grid_of("#.#/###")
    assert parse("10,',0\n0,0,10", legend="wall=10 '") == grid_of("##./..#")


@pytest.mark.parametrize("text", ["2 1\n#.#.\n....", "#.#.\n....\n2 1"])
def test_numbers_beside_a_drawing_are_in_doubt_though_the_legend_spells_them(text):
    assert "'2 1' may or may not be a row" in error_of(text, "floor=1 2 space").problem


@pytest.mark.parametrize(
    ("write", "most"),
    [
        (lambda count: "#.\n.." + "\n" * (count - 1), 262144),
        (lambda count: "[[1,0]," + "\n" * count + "[0,0]]", 8 * 262144),
        (lambda count: "#.\n..\n\n" + "a note".ljust(count, "!"), 262144),
    ],
    ids=["lines", "lines of JSON", "length"],
)
def test_text_is_read_up_to_its_limits(write, most):
    assert parse(write(most)) == grid_of("#./..")
    assert "smaller" in error_of(write(most + 1)).problem


def test_a_legend_names_a_quoted_value_without_its_quotes():
    assert parse("'1.0',0\n0,0", legend="gap=1.0") == grid_of("~./..")


def test_a_line_that_nearly_fits_is_a_row_from_half_terrain():
    assert error_of("ab#..#xy\n#.....#\n#######").line == 1
    assert parse("abc..#xy\n#.....#\n#######").height == 2
