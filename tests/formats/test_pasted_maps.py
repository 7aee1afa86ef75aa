"""Maps as they come from wikis, forums, chats and listings."""

import pytest
from support.helpers import grid_of
from support.texts import error_of, maps_in

from rogue_path.errors import NotAMapError

MAPS = {
    "walled": (["#####", "#S..#", "#.#G#", "#####"], "#####/#S..#/#.#G#/#####"),
    "open": (["S..#.", ".#...", ".#..G"], "S..#./.#.../.#..G"),
    "blank floor": (["#####", "#S  #", "# #G#", "#####"], "#####/#S..#/#.#G#/#####"),
    "digits": (["00010", "01000", "01000"], "...#./.#.../.#..."),
    "tall": (["S...#", *[".#..."] * 11], "S...#" + "/.#..." * 11),
}


def each(line, above="", below=""):
    def write(rows):
        lines = [line.format(row=row, n=n, nth=n + 1, cells=" | ".join(row)) for n, row in enumerate(rows)]
        return above + "\n".join(lines) + below

    return write


WAYS = {
    "quotation": each("> {row}", "Ann wrote:\n", "\n\nThanks!"),
    "backticks": each("`{row}`"),
    "fence before the first row": each("{row}", "```", "\n```"),
    "fence after the last row": each("{row}", "Ann, today\n```text\n", "```\nBob, today"),
    "paragraphs on one line": lambda rows: "".join(f"<p>{row}</p>" for row in rows),
    "divs": each('<div><span class="map">{row}</span></div>'),
    "forum tags": each("{row}", "[quote=Ann][code=text]", "[/code][/quote]"),
    "colours": each("\x1b[1;32m{row}\x1b[0m"),
    "table with labels": each("| {n} | {cells} |", "|   | 0 | 1 | 2 | 3 | 4 |\n|---|---|---|---|---|---|\n"),
    "table with no header": each("| {cells} |", "| | | | | |\n|:-:|:-:|:-:|:-:|:-:|\n"),
    "table of the key": each("{row}", below="\n\n| Symbol | Meaning |\n|---|---|\n| # | wall |\n| . | floor |"),
    "row numbers": each("{n} {row}"),
    "row numbers from 1": each("{nth}: {row}"),
    "row numbers flush left": each("{n:<4}{row}"),
    "cat -n": each("{nth:6}\t{row}"),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", MAPS)
def test_what_is_put_round_the_rows_changes_nothing(name, way):
    rows, drawn = MAPS[name]
    assert maps_in(WAYS[way](rows)) == [grid_of(drawn)]


@pytest.mark.parametrize(
    ("text", "legend", "drawn"),
    [
        ("| S | . |\n|---|---|\n| # | G |", None, "S./#G"),
        ("> . .\n> . #", "wall=>", "#../#.#"),
        ("`..`\n`.#`", "wall=`", "#..#/#.##"),
        ("0 0 1\n1 0 0\n2 0 0", "floor=2", "..#/#../..."),
        ("0 . #\n1 . .\n2 . .", "floor=02,wall=1", "..#/#../..."),
        (",,1\n1,,\n,1,", "floor=space", "..#/#../.#."),
        ("map001\nS...G\n.###.", None, "S...G/.###."),
        ("########\n# Cave #\n########\n\nS.G\n...", None, "S.G/..."),
    ],
)
def test_cells_that_look_like_markup_and_titles_that_look_like_cells(text, legend, drawn):
    assert maps_in(text, legend) == [grid_of(drawn)]


def test_a_first_column_that_counts_up_among_separated_digits_is_cells():
    (grid,) = maps_in("0 0 1\n1 0 0\n2 0 0")
    assert (grid.width, grid.player) == (3, (0, 2))


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("AB..\n.S.#\n..G#", 1, "'A' ×"),
        ("TWRTW\n.S#G.\n..#..", 1, "'T' ×"),
        (".S#G.\n..#..\ngwwfg", 3, "'w' ×"),
        ("WWWWWW\nWSFFEW\nWFWWFW\nWWWWWW", 1, "'W' ×"),
        ("XXXXX\nXA_BX\nXXXXX", 1, "'X' ×"),
        ("ab##\n#S..#\n#####", 1, "'a' ×"),
        ("#  exit\n# S   #\n#######", 1, "'e' ×"),
        ("1 : é 0 0\n0 1 1 1 0\n0 0 0 0 0", 1, "':' ×"),
        ("0,0,0,(\n1,1,0,0\n0,0,0,0\n0,1,0,0", 1, "'(' ×"),
        (",1,1\n0,0,1\n1,0,0", 1, "empty"),
        ("m = [[0,1,0],\n[0,0,1],\n[0,1", 3, "add 1"),
        ("0 S..\n1 ...\n3 ..G\n2 ...", 1, "'0' ×"),
        ("0 S..\n1 .?.\n2 ..G", 2, "'?' ×"),
        ("| | |\n|-|-|\n|S|.|\n|?|G|", 4, "'?' ×"),
        ("Log\n[INFO] S.#\n[INFO] .#.\n[INFO] ..G", 2, "'[' ×3"),
    ],
)
def test_no_outer_row_is_lost_and_an_error_keeps_its_line(text, line, words):
    error = error_of(text)
    assert (error.line, words in error.problem, isinstance(error, NotAMapError)) == (line, True, False)


@pytest.mark.parametrize(
    "text",
    [
        'mes "Well";\nnext;\nmes "......";\nmes "......";\nclose;',
        "# A build file\n#\n# By Ann\n\n#\n\n#\nproject(cave)\n",
    ],
)
def test_dots_and_signs_in_a_script_are_no_map(text):
    assert isinstance(error_of(text), NotAMapError)
