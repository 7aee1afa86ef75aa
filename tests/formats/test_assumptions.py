"""What a reader assumes and says so, ranges and `rest` in legends, and the two wordings of an error."""

import os

import pytest
from support.helpers import grid_of, run
from support.texts import error_of, maps_in, notes_on, refusal

from rogue_path import RoguePathError, parse, search

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
QUOTE = '"' if os.name == "nt" else "'"


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        (
            "1,3,2\n0,0,0",
            {},
            ["2 was taken for the player and 3 for a monster", "1 was taken for wall and 0 for floor"],
        ),
        ("1111\n1031\n1111", {}, ["3 was taken for a monster"]),
        ("0,5\n0,0", {"legend": "wall=5"}, ["0 was taken for floor"]),
        ("1,3,2\n0,0,0", {"legend": "wall=1 3"}, ["2 was taken for the player"]),
        ("1,3,2\n0,0,0", {"format": "digits"}, []),
        ("7,8\n8,8", {"legend": "wall=7,floor=8"}, []),
    ],
)
def test_the_notes_give_every_meaning_that_was_assumed_and_no_other(text, options, said):
    assert [note.split(".")[0] for note in notes_on(text, **options)] == said


@pytest.mark.parametrize(("monsters", "walls", "is_read"), [(4, 0, True), (5, 4, False), (5, 5, True)])
def test_a_3_that_is_more_like_terrain_than_monsters_is_refused(monsters, walls, is_read):
    text = ("3" * monsters + "1" * walls).ljust(10, "0") + "\n" + "0" * 10
    assert len(parse(text, format="digits").monsters) == len(parse(text, legend="monster=3").monsters) == monsters
    if is_read:
        assert len(parse(text).monsters) == monsters
    else:
        assert "give --legend wall=3; if they are monsters, give --input-format digits" in refusal(text)


@pytest.mark.parametrize(
    ("text", "legend", "rows"),
    [
        ("19,20,29\n30,25,0", "wall=20-29,floor=rest", ".##/.#."),
        ("19,20,29\n30,25,0", "wall=20-29,gap=25,floor=rest", ".##/.~."),
        ("19,20,29\n30,25,0", "floor=0-19,30,wall=rest", ".##/.#."),
        ("-1,1,2\n3,12,-5", "floor=-9-1,wall=rest", "..#/##."),
        ("1,2,3\n3,2,40", "wall=12 40,floor=rest", ".../..#"),
        ("1023\n4567", "wall=2-5,floor=0-1 6-9", "..##/##.."),
        ("[[10, 11.0], [12, 13]]", "wall=11-12,floor=rest", ".#/#."),
        ("The first level\n\nS%x\n#.G", "wall=%,floor=rest", "S#./#.G"),
        ("type octile\nheight 1\nwidth 3\nmap\n.X@", "gap=rest", ".~#"),
    ],
)
def test_a_legend_takes_ranges_and_the_rest(text, legend, rows):
    assert parse(text, legend=legend) == grid_of(rows)


def test_a_lone_row_that_only_the_rest_spells_is_not_taken_for_a_title():
    assert maps_in("13,54,14\n\n15,55,16\n7,7,7", "wall=54-55,floor=rest") == [grid_of(".#."), grid_of(".#./...")]
    assert maps_in("%#*\n\n#..\n.%.", "floor=rest") == [grid_of(".#."), grid_of("#../...")]
    assert parse("1.3E+01,5.4E+01\n5.4E+01,2.0E+00", legend="wall=54,floor=rest") == grid_of(".#/#.")


def test_many_values_with_costs_and_ranges_that_are_wrong():
    row = ",".join(map(str, range(2000)))
    grid = parse(f"{row}\n{row}", legend="wall=100-1999,cost4=rest")
    assert (grid.floor_count, grid.costs[99:101]) == (200, bytes([4, 1]))
    assert "runs backwards" in refusal("0,1", legend="wall=9-8")
    assert "both wall and floor" in refusal("0,15\n0,0", legend="wall=10-15,floor=15-20")
    assert "this row has 2 cells" in refusal("xxx\nxx\nxxx", legend="floor=rest,wall=#")


@pytest.mark.parametrize(("kinds", "more"), [(8, ""), (9, " and 1 more"), (900, " and 892 more")])
def test_an_error_lists_a_few_values_and_counts_the_others(kinds, more):
    row = ",".join(map(str, range(10, 10 + kinds)))
    said = refusal(f"{row}\n{row}")
    assert f"'17' ×2{more}." in said and len(said) < 320
    assert (f"from 10 to {9 + kinds}, and a legend may name ranges" in said) == bool(more)


def test_among_many_symbols_the_unknown_ones_are_listed_first():
    assert "The map has '!' ×1, " in refusal("SG@M~○×#\n■■□□...!")


@pytest.mark.parametrize(
    ("text", "rows"),
    [("■■■\n  ■  ", "###/.#."), ("■■■\n  ■", "###/..#"), ("■■■■\n■  ■ ", "####/#..#"), ("S . G \n■■□", "S.G/##.")],
)
def test_two_blanks_are_one_cell_where_that_lines_the_rows_up(text, rows):
    assert parse(text) == grid_of(rows)


def test_a_routes_arrows_are_floor():
    assert parse("■☆→＼■\n■□■↓■\n■★←／■") == grid_of("#S..#/#.#.#/#G..#")
    assert parse("☆→★", legend="wall=→") == grid_of("S#G")
    assert "'/' has no meaning" in refusal("■☆/\n■□★")


@pytest.mark.parametrize(
    ("text", "encoding", "is_named"),
    [
        ("■■森\n■□□", "utf-8", False),
        ("■■森\n■□□", "utf-16", False),
        ("■■森\n■□□", "cp932", True),
        ("迷路\n\n■■x\n■□□", "cp932", False),
    ],
)
def test_encodings_are_named_only_where_the_text_may_be_in_another(text, encoding, is_named):
    assert ("--encoding" in refusal(text.encode(encoding))) == is_named


@pytest.mark.parametrize("page", ["cp437", "cp850", "cp866", "cp1252", "cp932", "cp936", "ascii"])
def test_a_printout_that_powershell_garbled_points_to_the_option_for_output(page):
    printed = run("show", "maps/sample.txt").out
    garbled = printed.encode().decode(page, "replace").replace("\ufffd", "?").replace("\n", "\r\n")
    with pytest.raises(RoguePathError, match=r"PowerShell.*-o FILE"):
        maps_in(garbled.encode("utf-16"))
    assert "PowerShell" not in refusal("#??#\n#..#")


@pytest.mark.parametrize(("edge", "is_doubted"), [("## #", False), ("## ##", True)])
def test_blank_lines_beyond_a_row_are_in_doubt_if_over_three_quarters_of_it_is_wall(edge, is_doubted):
    blank = " " * len(edge)
    text = "\n".join([blank, edge, "#S".ljust(len(blank) - 1) + "G", "#" + blank[1:]])
    if is_doubted:
        assert "may or may not be a row" in error_of(text).problem
    else:
        assert parse(text).height == 4


def test_a_format_is_asked_about_its_magic_bytes_even_if_they_are_letters():
    assert "GIF" in refusal(b"GIF89a" + b"x" * 99)


def test_the_library_speaks_of_arguments_and_the_command_line_of_options():
    with pytest.raises(RoguePathError, match=r"give start=\(x, y\)$"):
        search(parse("..G"))
    assert run("check", "-", stdin="..G").err.endswith("or give --start X,Y\n")
    assert error_of("S%G\n...").problem.endswith("legend='wall=?,floor=. ?'")
    assert run("check", "-", stdin="S%G\n...").err.endswith("--legend 'wall=?,floor=. ?'\n".replace("'", QUOTE))


@pytest.mark.parametrize(
    ("text", "more"),
    [
        ("..G", ()),
        ("S..", ()),
        ("S.S\n..G", ()),
        ("S%G\n...", ()),
        ("S.G\n..\n...", ()),
        ("S.G\n. .", ()),
        ("###\n#.#\nnext one\n###\n#.#", ()),
        ("", ()),
        ("Some words, and no map.", ()),
        ("S#G", ("--start", "1,0")),
        ("S#G", ("--goal", "9,0")),
        ("S#G", ("--legend", "wall")),
        ("S#G", ("--lines", "7")),
        ("010\n000", ()),
    ],
)
def test_the_commonest_errors_are_japanese(text, more):
    done = run("check", "-", "--lang", "ja", *more, stdin=text)
    assert done.status == 2 and done.err and not any(line.isascii() for line in done.err.splitlines())
    assert not {"the", "is", "or", "and", "give"} & set(done.err.split())
