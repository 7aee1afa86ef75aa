"""What a reader cannot tell, it asks: errors that list and offer, `--lines`, and which digit is the wall."""

import gzip
import re
import sys
import warnings

import pytest
from support.helpers import ROOT, grid_of, run
from support.texts import error_of, maps_in, notes_on, offered, refusal

from rogue_path import RoguePathError, audit, load, load_all, parse


@pytest.mark.parametrize(
    ("text", "legend", "counts", "offer"),
    [
        ("XXX\nX_X", None, "'X' ×5, '_' ×1", "wall=?,floor=?"),
        ("3 4\n0 0\n2 3\n___7\n|_7|\n*__7", None, "'_' ×6, '7' ×3", "wall=?,floor=?"),
        ("#E#\n#.#", None, "'#' ×4, '.' ×1, 'E' ×1", "wall=# ?,floor=. ?"),
        ("7 7 7\n7 1 0", None, "'7' ×4, '0' ×1, '1' ×1", "wall=?,floor=?"),
        ("XXXX\nX.Y\nXXXX", "wall=X,gap=YZ", "'X' ×9", "wall=X ?,floor=. ?,gap=Y Z"),
        ("-1,0\n-1,-1", "floor=-1", "'-1' ×3, '0' ×1", "wall=?,floor=-1 ?"),
        ("#GG\n#..", None, "'G' ×2", "wall=# ?,floor=. ?"),
        ("aaX\n.ab", "cost2=a,cost9=b", "'a' ×3", "wall=?,floor=. a b ?,cost2=a,cost9=b"),
    ],
)
def test_an_error_counts_the_symbols_and_fills_in_only_what_is_known(text, legend, counts, offer):
    error = error_of(text, legend)
    assert counts in error.problem and offered(error) == [offer]
    assert "still has a ?" in error_of(text, offer).problem


def test_an_offer_still_reads_with_its_question_marks_removed():
    assert parse("SXG", legend="wall=X,floor=") == parse("S#G", legend="wall=# ,floor=") == grid_of("S#G")
    assert parse("S G\n...", legend="wall= ") == grid_of("S#G/...")
    assert "names no symbol" in error_of("S#G", "wall=,floor=").problem


@pytest.mark.parametrize(
    ("text", "side", "without", "whole"),
    [
        ("S,#,\n.,G,", "last", "S#/.G", "S#./.G."),
        ("#;#;\nS;;\n#;G;", "last", "##/S./#G", "##./S../#G."),
        ("\tS\t#\n\t.\tG", "first", "S#/.G", ".S#/..G"),
        ("S,#,\n.,#,", None, "S#/.#", "S#/.#"),
        (",#,S\n,#,.", None, "#S/#.", "#S/#."),
        (",#,S\n,,G", None, ".#S/..G", ".#S/..G"),
    ],
)
def test_an_empty_outer_column_is_not_lost_in_silence(text, side, without, whole):
    assert parse(text) == grid_of(without)
    notes = [note for note in notes_on(text) if "column" in note]
    assert [note.startswith(f"the empty {side} column") and "floor=space" in note for note in notes] == [True] * bool(
        side
    )
    assert parse(text, legend="floor=space") == grid_of(whole) and "column" not in str(
        notes_on(text, legend="floor=space")
    )


def test_a_typed_start_does_not_settle_an_empty_column():
    assert "empty last column" in run("reach", "-", "--start", "0,1", stdin="1,0,\n0,0,").err


def test_a_question_mark_is_a_symbol_only_where_the_file_has_it():
    assert parse("S?G", legend="wall=?") == grid_of("S#G")
    assert "still has a ?" in error_of("S#G", "wall=#?").problem


@pytest.mark.parametrize("encoding", ["euc-jp", "big5", "gbk", "euc-kr"])
def test_another_encoding_is_asked_for(encoding):
    data = "迷路\n■■■■\n■☆□■\n■□★■\n".encode(encoding)
    assert "--encoding" in refusal(data)
    assert parse(data, encoding=encoding) == grid_of("####/#S.#/#.G#")


@pytest.mark.parametrize(
    ("text", "legend", "drawn"),
    [
        ("S...G\n.....\nabcde", None, ["S...G/....."]),
        ("Caves\nS...G\n.###.", None, ["S...G/.###."]),
        ("0123\nS..G\n.##.", None, ["S..G/.##."]),
        ("0123\n1001\n1111", None, ["#..#/####"]),
        ("2 4\n1001\n1111", "floor=space 2 4", ["#..#/####"]),
        ("2 4\n0 0 1 1\n1 0 0 1\n1 1 1 1", None, ["#..#/####"]),
        ("1001\n1001\n1111\n0 1", None, ["#..#/#..#/####"]),
        ("3,2,\n1,0,1\n1,1,1", None, ["#.#/###"]),
        ("0,1,2,3\n1,0,0,1\n1,1,1,1", None, ["#..#/####"]),
        ("start,0,0,\ngoal,1,1,\n1,0,0,1\n1,1,1,1", None, ["#..#/####"]),
        ("0\n1\n1\n0\n1 1", None, []),
        ("#S  #\n## ##\n     \n     ", None, ["#S..#/##.##"]),
        ("Title\n~~~~~~~\n####\n#S #\n####", None, ["####/#S.#/####"]),
        ("Room 1\n###\n#.#\n###\nRoom 2\n###\n..#\n###", None, ["###/#.#/###", "###/..#/###"]),
        ("#####\n#S  #\n#####\n~\n####\n# G#\n####", None, ["#####/#S..#/#####", "####/#.G#/####"]),
        ("#####\n#S..#\n#####\n####\n#.G#\n####", None, ["#####/#S..#/#####", "####/#.G#/####"]),
    ],
)
def test_the_lines_that_an_error_offers_are_the_map(text, legend, drawn):
    ranges = re.findall(r"--lines (\d+-\d+)", error_of(text, legend).for_command_line())
    assert [parse(text, legend=legend, lines=lines) for lines in ranges] == list(map(grid_of, drawn))


@pytest.mark.parametrize(
    ("text", "lines", "drawn"),
    [
        ("###\nS.G\n...\n\n\n", "2-", "S.G/..."),
        ("###\r\nS.G\r\n...", "2", "S.G"),
        ("S  #\n #\n\n ###", "1-4", "S..#/.#../..../.###"),
        ("\n#S#\n", "1-2", ".../#S#"),
        ("0,1,2,3\n0,0,0,0", "1-1", None),
        ('a = [\n "###",\n "S.G",  # here\n "..#",\n]', "3-4", "S.G/..#"),
        ("int m[][3] = {\n {1,1,1},\n {0,1,0},\n {0,0,1}};", "3-4", ".#./..#"),
        ('"x"\n"0","1"\n"0","0"', "2-3", ".#/.."),
    ],
)
def test_each_line_that_is_named_is_a_row(text, lines, drawn):
    grid = parse(text, lines=lines)
    assert grid == grid_of(drawn) if drawn else (grid.player, grid.monsters) == ((2, 0), ((3, 0),))


@pytest.mark.parametrize(
    ("lines", "words"),
    [("0-2", "from 1"), ("3-2", "from 1"), ("x", "from 1"), ("2-4", "is line 3"), ("4-", "is line 3"), ("1-", "'a'")],
)
def test_lines_that_are_no_map_are_refused(lines, words):
    with pytest.raises(RoguePathError, match=words):
        parse("a title\nS.G\n...\n", lines=lines)


def test_lines_are_for_drawn_maps_alone():
    with pytest.raises(RoguePathError, match="this is movingai"):
        parse("type octile\nheight 1\nwidth 1\nmap\n.", lines="5")


@pytest.mark.parametrize("words", ["show maps/.server:cave", "audit maps/.server", "check maps/.server"])
def test_lines_are_refused_for_a_server(words):
    done = run(*words.split(), "--lines", "2-3")
    assert (done.status, done.out) == (2, "") and "this is a server" in done.err
    with pytest.raises(RoguePathError, match="this is a server"):
        load(f"{ROOT}/maps/.server:cave", lines="2-3")


def test_the_librarys_audit_warns_of_digits_and_of_an_empty_column(tmp_path):
    (path := tmp_path / "a.csv").write_text("1,0,\n0,0,")
    with warnings.catch_warnings(record=True, action="always") as caught:
        audit(path)
    column, digits = (str(each.message) for each in caught if each.filename == __file__)
    assert "empty last column" in column and "1 was taken for wall" in digits


def test_the_command_takes_lines_and_an_error_keeps_the_files_numbers():
    text = "S.G\n###\nS.?\n"
    assert "reachable" in run("check", "-", "--lines", "1-2", stdin=text).out
    assert run("check", "-", "--lines", "2-", stdin=text).err.startswith("-:3:3: ")


@pytest.mark.parametrize(
    ("text", "drawn"), [("S     G", "S.....G"), ("S G", "S.G"), ("S   G\n#   #", "S...G/#...#"), ("S G\n# #", "SG/##")]
)
def test_blanks_are_separators_only_where_two_rows_show_it(text, drawn):
    assert parse(text) == grid_of(drawn)


def test_a_lone_line_that_the_legend_spells_is_a_map_and_no_title():
    assert maps_in("XX\n\nX..X\nXXXX", "wall=X") == [grid_of("##"), grid_of("#..#/####")]
    assert maps_in("##\n\nX..X\nXXXX", "wall=X") == [grid_of("#..#/####")]


def test_a_blank_line_parts_two_maps_but_not_the_visible_floor_of_one_room():
    assert maps_in("####\n#S #\n\n# G#\n####") == [grid_of("####/#S.#"), grid_of("#.G#/####")]
    assert maps_in("1,1,1\n1,0,1\n,,\n1,0,1\n1,1,1") == [grid_of("###/#.#/#.#/###")]
    assert maps_in("S.G\n...\n\n.#.") == [grid_of("S.G/..."), grid_of(".#.")]


@pytest.mark.parametrize(
    ("text", "options", "warns"),
    [
        ("111\n100\n111", {}, True),
        ("[[1,1,0],[1,0,1]]", {}, True),
        ("111\n170\n111", {"legend": "gap=7"}, True),
        ("111\n101\n111", {}, False),
        ("111\n100\n111", {"legend": "wall=1"}, False),
        ("111\n100\n111", {"format": "digits"}, False),
        ("###\n#..\n###", {}, False),
    ],
)
def test_the_library_warns_unless_1_is_known_to_be_wall(text, options, warns, tmp_path):
    (path := tmp_path / "a.txt").write_text(text)
    with warnings.catch_warnings(record=True, action="always") as caught:
        parse(text, **options), load(path, **options), list(load_all(path, **options))
    assert [each.filename for each in caught if "legend='wall=0,floor=1" in str(each.message)] == [__file__] * 3 * warns


def test_the_command_says_which_digit_was_wall_unless_a_start_is_typed():
    line = "-: 1 was taken for wall and 0 for floor. If 1 is the floor in this map, give --legend wall=0,floor=1\n"
    shown = run("show", "-", stdin="110\n000")
    assert (shown.status, shown.err) == (0, line)
    assert run("reach", "-", "--start", "0,1", stdin="110\n000").err == ""


@pytest.mark.parametrize(
    "text",
    [
        r'{"orientation":"\ud800","layers":[{"type":"tilelayer","name":"a","width":1,"height":1,"data":[0]}]}',
        r'{"layers":[{"type":"tilelayer","name":"a","width":1,"height":1,"data":[0]}],"type":"\udfff"}',
        r'["#\ud800#", "#.\udc80"]',
        r'[["\ud800", "#"], ["#", "\u001b"]]',
    ],
)
def test_a_lone_surrogate_is_shown_as_its_escape(text):
    done = run("show", "-", stdin=text)
    assert done.status == 2 and "\\u" in done.err


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
@pytest.mark.parametrize("filler", [b"\n", b"\r", b" ", b",", b"#.\n\n"])
def test_a_huge_file_of_nothing_is_refused_in_little_memory(filler):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (512 << 20, 512 << 20))

    data = gzip.compress(filler * (1 << 20), 1) * (120 // len(filler))
    done = run("show", "-", stdin=data, preexec_fn=cap, timeout=30)
    assert done.status == 2 and "memory" not in done.err


@pytest.mark.parametrize(("filler", "words"), [("\n", "lines with no query"), ("x\n", "the rest is not read")])
def test_a_table_that_goes_on_without_queries_is_refused(filler, words):
    table = "start_x,start_y,goal_x,goal_y\n" + filler * (2 + (1 << 20))
    assert words in run("check", "maps/corner.txt", "--queries", "-", stdin=table).err
