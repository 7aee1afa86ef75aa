"""Each error about a text map's rows: its place, its figures and its remedy."""

import random

import pytest
from support.helpers import grid_of
from support.texts import error_of

from rogue_path import parse
from rogue_path.grid import MAX_SIDE


@pytest.mark.parametrize(
    ("text", "legend", "beginning"),
    [
        ("S.#\n..X\n..G", None, "2:3: 'X' has no meaning. The map has '.' ×5, '#' ×1, 'G' ×1, 'S' ×1, 'X' ×1."),
        ("S.#\n..\x01\n..G", None, "2:3: '\\x01' is not a cell of a map; write one symbol, number or name here"),
        ("S..\n..é", None, "2:3: 'é' has no meaning. The map has"),
        ("111\n110", "floor=1", "2:3: the legend leaves this map no wall, so what is 0? The map has '1' ×5, '0' ×1."),
        ("####\n#..#\n#.#\n####", None, "3:4: this row has 3 cells and the map is 4 wide; add 1, or say what"),
        ("####\n#...#\n#..#\n####", None, "2:5: this row has 5 cells and the map is 4 wide; remove 1, or say what"),
        ("###\n###\n#####\n#...#\n#####", None, "1:4: this row has 3 cells and the map is 5 wide; add 2, or say what"),
        (
            "###\n#.#\n###\n#####\n#...#\n#####",
            None,
            "4:4: this row has 5 cells and the map is 3 wide; remove 2, or if these are two maps, "
            "give --lines 1-3 or --lines 4-6, or say what",
        ),
        ("1,0,1\n0,0,1\n1,,0\n0,0,1", None, "3:2: this cell is empty; fill it in"),
        ("####\n#..#\n ..#\n####", None, "3:1: this blank is on the map's border"),
        ("## #\n#..#\n####", None, "1:3: this blank is on the map's border"),
        ("####\n#..#\n## #", None, "3:3: this blank is on the map's border"),
        (
            "###\n#.#\nnext one\n###\n#.#",
            None,
            "3:1: 'next one' may or may not be a row. If it parts two maps, put a blank line there, "
            "or give --lines 1-2 or --lines 4-5. If it is, say what its symbols mean.",
        ),
        ("1,0\n0," + "a" * 41, None, f"2:1: '0,{'a' * 38}' may or may not be a row. If it is not, give --lines 1-1."),
    ],
    ids=lambda value: "",
)
def test_an_error_about_rows(text, legend, beginning):
    assert error_of(text, legend).for_command_line().startswith(beginning)


@pytest.mark.parametrize("last", ["3", "name"])
def test_a_calls_last_argument_need_not_be_a_row(last):
    assert parse(f'm = rows("S.#", "..G", {last})') == grid_of("S.#/..G")


@pytest.mark.parametrize("blanks", [0, 1, 7])
def test_the_widest_map_is_read_however_its_cells_are_spaced(blanks):
    def drawn(width):
        return "\n".join((" " * blanks).join(symbol * width) for symbol in "#.")

    assert parse(drawn(MAX_SIDE)).width == MAX_SIDE
    assert "past the limit" in error_of(drawn(MAX_SIDE + 1)).problem


def test_code_is_read_to_a_limit_of_tokens(monkeypatch):
    monkeypatch.setattr("rogue_path.formats.text.literals._MAX_TOKENS", 100)
    assert parse('m = ["S.#", "..G"]' + " + a" * 30) == grid_of("S.#/..G")
    assert "smaller" in error_of('m = ["S.#", "..G"]' + " + a" * 100).problem


@pytest.mark.parametrize(("count", "is_a_grid"), [(1004, True), (1005, False)])
def test_a_grid_has_up_to_a_thousand_values_with_no_meaning(count, is_a_grid):
    row = ",".join(map(str, random.Random(0).sample(range(count), count)))
    assert ("over 1000 different values" not in error_of(f"{row}\n{row}").problem) is is_a_grid


@pytest.mark.parametrize("count", [3, 4])
def test_up_to_three_parts_are_offered(count):
    assert "--lines 7-8." in error_of("\nnext one\n".join(["###\n#.#"] * count)).for_command_line()


def test_an_empty_string_in_an_array_of_cells_is_a_cell_at_the_edge_too():
    assert parse('m = [["", "#", "S"], ["", "#", "#"]]') == grid_of(".#S/.##")


@pytest.mark.parametrize("text", ['#.\nm = ["#..","..#"]', 'm = ["#..","..#"]\n0 1'])
def test_one_row_beside_an_array_is_no_second_map(text):
    assert parse(text) == grid_of("#../..#")


def test_narrow_symbols_under_wide_ones_are_each_followed_by_a_blank():
    assert parse("■■■\nS . G\n■■■") == grid_of("###/S.G/###")
