import random

import pytest
from support.helpers import grid_of
from support.mutations import mutate

from rogue_path.errors import RoguePathError, TableError
from rogue_path.formats.tables.queries import is_table, read_queries
from rogue_path.formats.tables.query import Query

TABLE = "start_x\tstart_y\tgoal_x\tgoal_y\twalks\n1\t2\t3\t4\t1\n5\t6\t7\t8\t0\n"


def queries_in(tmp_path, data, grid=None):
    (tmp_path / "table").write_bytes(data if isinstance(data, bytes) else data.encode())
    return list(read_queries(tmp_path / "table", grid=grid))


@pytest.mark.parametrize(
    "data",
    [
        TABLE.encode("utf-16"),
        TABLE.encode("utf-8-sig"),
        ("観測\n" + TABLE).encode("cp932"),
        TABLE.replace("\n", "\r"),
        TABLE.replace("\t", ";").upper() + ";;;;\n",
        TABLE.replace("\t", "  "),
        "# " + TABLE.replace("\t", " "),
        "Version 2\n# start_x start_y goal_x goal_y\n" + TABLE.replace("walks", "Walks (1/0)"),
        TABLE.replace("\t", ", ").replace("_", " ").title(),
        'walks,note,goal_y,goal_x,start_y,start_x\nTRUE,"a,\nb",4.0,3,2,1\n\n0.0,,8,7e0,６,5\n',
        "| start_x | start_y | goal_x | goal_y | walks |\n|---|---|---|---|---|\n|1|2|3|4|1|\n|5|6|7|8|0|\n",
        "+--+--+\n|start_x|start_y|goal_x|goal_y|walks|\n+==+==+\n|1|2|3|4|1|\n|5|6|7|8|0|\n+--+--+\n",
        "start_x (cells),start_y,goal_x,goal_y,Walks (Y/N)\n1,2,3,4,Y\n5,6,7,8,N\n",
        "start_x,start_y,goal_x,goal_y,walks (old),walks\n1,2,3,4,0,1\n5,6,7,8,1,0\n",
        "start_x start_y goal_x goal_y walks note\n1 2 3 4 1\n5 6 7 8 0 far\n",
        TABLE + "\x1a",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, data):
    assert [(row.start, row.goal, row.walks) for row in queries_in(tmp_path, data)] == [
        ((1, 2), (3, 4), True),
        ((5, 6), (7, 8), False),
    ]


def test_a_bad_row_is_named_and_the_others_are_read(tmp_path):
    rows = queries_in(tmp_path, TABLE + "1\t2.5\t3\t4\t1\n1\t2\t3\n1\t2\t3\t4\t7\n0\t0\t0\t0\t\n")
    assert [f"{row.line}: {row.problem}" for row in rows[2:5]] == [
        "4: start_y is '2.5'; write a whole number",
        "5: goal_y is empty; write a whole number",
        "6: walks is '7'; write 1 or 0",
    ]
    assert rows[5] == Query((0, 0), (0, 0), line=7)


@pytest.mark.parametrize("rows", ["door,2,0,1,1,3,3\n", '"a,1,1,2,2\nb,1,1,3,3\n"c,1,1,4,4\n'])
def test_a_stray_comma_or_quote_is_reported_and_shifts_nothing(tmp_path, rows):
    (error,) = queries_in(tmp_path, "note,start_x,start_y,goal_x,goal_y\n" + rows)
    assert isinstance(error, RoguePathError) and error.line == 2


def test_a_mutated_table_gives_queries_or_a_clear_error(tmp_path):
    rng, read = random.Random(0), 0
    for _ in range(2000):
        sample = rng.choice((TABLE.encode(), TABLE.encode("utf-16"), b"version 1\n0 a.map 9 9 1 2 3 4 2.8\n"))
        try:
            rows = queries_in(tmp_path, mutate(rng, sample))
        except RoguePathError:
            continue
        read += 1
        assert all(isinstance(row, RoguePathError) or isinstance(row.goal[1], int) for row in rows)
    assert read > 100


@pytest.mark.parametrize(
    ("expected", "walked", "is_met"),
    [
        ({"length": 5.0}, 5.009, True),
        ({"length": 5.0}, 5.011, False),
        ({"length": 5.0}, 4.991, True),
        ({"length": 5.0}, 4.989, False),
        ({"length": 5.0}, None, False),
        ({"walks": True}, 0.0, True),
        ({"walks": True}, None, False),
        ({"walks": False}, 3.0, False),
        ({"walks": False}, None, True),
        ({}, 3.0, None),
    ],
)
def test_whether_a_move_is_what_the_row_expects(expected, walked, is_met):
    assert Query((0, 0), (1, 1), **expected).is_met_by(walked) is is_met


def test_a_length_of_0_on_the_spot_expects_a_walk():
    query = Query((1, 1), (1, 1), length=0.0)
    assert (query.is_met_by(0.0), query.is_met_by(None)) == (True, False)


@pytest.mark.parametrize("size", ["3 2", "2 3"])
def test_a_scenario_gives_the_size_of_its_map_either_way_round(tmp_path, size):
    (row,) = queries_in(tmp_path, f"version 1\n0 my old.map {size} 0 1 2 0 2.41\n", grid_of(".../..."))
    assert row == Query((0, 1), (2, 0), None, 2.41, 2, row.map_size)


@pytest.mark.parametrize("size", ["4 2", "3 3", "3 1", "6 1"])
def test_a_scenario_for_another_map_is_refused(tmp_path, size):
    with pytest.raises(TableError, match=f"table:2: this is for a {size.replace(' ', '×')} map, not a 3×2"):
        queries_in(tmp_path, f"version 1\n0 a.map {size} 0 0 1 0 1\n", grid_of(".../..."))


@pytest.mark.parametrize("row", ["3 2 0 0 1 1 inf", "3 2 0 0 1 1 nan", "3 2 0 0 1 1", "3 2 0 0.5 1 1 1", ""])
def test_a_bad_row_of_a_scenario_is_named(tmp_path, row):
    good, bad = queries_in(tmp_path, f"0 a.map 3 2 0 0 1 1 1.41\n\n0 a.map {row}\n")
    assert (good.line, bad.line) == (1, 3) and "a row is: bucket" in bad.problem


def test_a_start_must_be_floor_and_a_goal_on_the_map(tmp_path):
    text = "start_x,start_y,goal_x,goal_y\n0,0,1,0\n1,0,0,0\n0,0,2,0\n"
    good, on_wall, off_map = queries_in(tmp_path, text, grid_of(".#"))
    assert good == Query((0, 0), (1, 0), line=2)
    assert "table:3: the start (1,0) is on a wall" in str(on_wall)
    assert "table:4: the goal (2,0) is off the map" in str(off_map)


@pytest.mark.parametrize(
    ("text", "number"),
    [("12.0", 12), ("1.2E+01", 12), ("-3", -3), ("1.00", 1), ("0.000", 0), ("1000.000", 1000), ("1.000", None),
     ("999.000", None), ("1_0", None), ("inf", None), ("#N/A", None)],
)  # fmt: skip
def test_whole_numbers_as_spreadsheets_write_them(tmp_path, text, number):
    (row,) = queries_in(tmp_path, f"start_x,start_y,goal_x,goal_y\n{text},0,0,0\n")
    assert (row.start[0] if isinstance(row, Query) else None) == number


@pytest.mark.parametrize(
    ("names", "row", "is_read"),
    [
        ("start_x,start_y,goal_x,goal_y", "1,2,3,4,,", True),
        ("start_x,start_y,goal_x,goal_y", "1,2,3,4,5,6", False),
        ("start_x,start_y,goal_x,goal_y,note", "1,2,3,4,left, then right, then up", False),
        ("start_x,start_y,note,goal_x,goal_y,more", "1,2,5,6,3,4,x,y", False),
    ],
)
def test_extra_fields_pass_only_if_they_are_empty(tmp_path, names, row, is_read):
    (found,) = queries_in(tmp_path, f"{names}\n{row}\n")
    assert (found == Query((1, 2), (3, 4), line=2)) if is_read else ("remove the extra" in found.problem)


def test_rows_keep_their_line_numbers_below_comments_and_long_notes(tmp_path):
    text = '# start_x,start_y,goal_x,goal_y,note\n# units: cells\n1,2,3,4,"a,b\nc,d"\n# later\n#\n5,6,7,8\n'
    assert [row.line for row in queries_in(tmp_path, text)] == [3, 7]


def test_titles_may_fill_the_lines_above_the_fiftieth(tmp_path):
    assert len(queries_in(tmp_path, "title\n" * 49 + TABLE)) == 2 and is_table(str(tmp_path / "table"))
    with pytest.raises(TableError, match="no line names the columns"):
        queries_in(tmp_path, "title\n" * 50 + TABLE)
    assert not is_table(str(tmp_path / "table"))


def test_a_line_may_be_just_short_of_the_limit(tmp_path):
    def table_with_line_of(length):
        return "start_x,start_y,goal_x,goal_y,note\n" + "1,2,3,4,".ljust(length - 1, "x") + "\n"

    assert len(queries_in(tmp_path, table_with_line_of(131071))) == 1
    with pytest.raises(TableError, match="over 131072 characters"):
        queries_in(tmp_path, table_with_line_of(131072))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("start_x,start_y,goal_x,goal_y\n", "has no queries"),
        ("start_x,start_y,goal_x\n1,2,3\n", "no line names the columns"),
        ("start_x,start_y,goal_x,goal_y,Goal Y\n1,2,3,4,5\n", "two columns are named goal_y"),
        ('start_x,start_y,goal_x,goal_y,note\n1,2,3,4,"' + "words\n" * 30000, "never closed"),
    ],
    ids=["no rows", "a column short", "a column twice", "an open quote"],
)
def test_a_table_that_cannot_be_read_is_refused_whole(tmp_path, text, words):
    with pytest.raises(TableError, match=words):
        queries_in(tmp_path, text)


@pytest.mark.parametrize(("note", "is_read"), [("a,b\nc,d", True), ("a,b\nc,d,e", False), ("a,b,c,d,e", True)])
def test_a_note_of_several_lines_may_hold_fewer_separators_than_a_query(tmp_path, note, is_read):
    (row,) = queries_in(tmp_path, f'start_x,start_y,goal_x,goal_y,note\n1,2,3,4,"{note}"\n')
    assert isinstance(row, Query) is is_read


@pytest.mark.parametrize("shift", range(3))
def test_a_character_across_the_end_of_the_first_buffer_does_not_hide_the_encoding(tmp_path, shift):
    text = " " * shift + "start_x,start_y,goal_x,goal_y,walks,note\n" + f"1,2,3,4,○,{'壁' * 1000}\n" * 50
    assert [row.walks for row in queries_in(tmp_path, text)] == [True] * 50


@pytest.mark.parametrize("separator", "\t, ")
def test_one_more_field_in_every_row_is_the_row_name(tmp_path, separator):
    text = '"start_x"/"start_y"/"goal_x"/"goal_y"/"note"\n"1"/0/1/2/3/"a b"\n"2"/4/5/6/7/""\n'
    rows = queries_in(tmp_path, text.replace("/", separator))
    assert [(row.start, row.goal) for row in rows] == [((0, 1), (2, 3)), ((4, 5), (6, 7))]


@pytest.mark.parametrize(("rows", "bad_line"), [("9,1,2,3,4\n1,2,3,4\n", 2), ("1,2,3,4\n9,1,2,3,4\n", 3)])
def test_one_more_field_in_some_rows_is_an_error_in_those(tmp_path, rows, bad_line):
    found = queries_in(tmp_path, "start_x,start_y,goal_x,goal_y\n" + rows)
    assert [row.line for row in found if isinstance(row, TableError)] == [bad_line]
    assert [(row.start, row.goal) for row in found if isinstance(row, Query)] == [((1, 2), (3, 4))]


@pytest.mark.parametrize("separator", ",\t")
def test_only_a_sign_and_a_blank_begin_a_comment(tmp_path, separator):
    text = "#,start_x,start_y,goal_x,goal_y\n#7,1,2,3,4\n# 8,0,0,0,0\n#\n#,5,6,7,8\n#todo\n"
    first, second, bad = queries_in(tmp_path, text.replace(",", separator))
    assert (first.start, second.start, bad.line) == ((1, 2), (5, 6), 6) and isinstance(bad, TableError)


@pytest.mark.parametrize(
    ("rest", "expected"), [("2 1 0", (None, None)), ("0 0 0", (None, 0)), ("2 1 -1", (False, None))]
)
def test_a_length_of_0_between_different_cells_was_not_computed(tmp_path, rest, expected):
    (row,) = queries_in(tmp_path, f"version 1\n0 a.map 3 2 0 0 {rest}\n")
    assert (row.walks, row.length) == expected


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("id start_x start_y goal_x goal_y walks\n1 2 3 4 1\n", "5 fields under 6"),
        ("start_x,start_y,goal_x,goal_y\n1,2,3,4,1\n1,2,7,8,0\n", "5 fields under 4"),
    ],
)
def test_columns_never_shift(tmp_path, data, words):
    assert all(words in row.problem for row in queries_in(tmp_path, data))


@pytest.mark.parametrize(("separator", "length"), [("\t", "2,5"), (";", "2,5"), (",", "2.5")])
def test_a_scenario_from_a_spreadsheet_keeps_its_columns(tmp_path, separator, length):
    row = separator.join(["0", "a.map", "9", "9", "1", "2", "3", "4", length])
    assert queries_in(tmp_path, f"version 1\n# a note\n{row}\n") == [Query((1, 2), (3, 4), None, 2.5, 3, (9, 9))]
