"""Random maps in every spelling: they come back the same or as an error, and an error's remedy works."""

import json
import random
import re
from collections import Counter

from support.helpers import grid_of, random_rows
from support.texts import error_of, maps_in, offered

from rogue_path import parse
from rogue_path.errors import RoguePathError

ALPHABETS = ["#.SG", "■□☆★", "10", "# SG", "■\u3000☆★"]
TITLES = ["Level 3", "# The cave", "迷路", "Cave (small), v2.0", "Maze\n====", "// by Ann", "B1F", "It's [easy]"]
NOTES = ["# wall, . floor", "■=壁 □=床", "Start at (1,1)", "by Ann, 2019", "S: start", "Thanks!"]
NEIGHBOURS = ["dx = [0, 1, 0, -1]", 'name = "cave"', "print(size[0][1], 'x')", "ways = [[0, 1], [1, 0], [0, -1]]", ""]


def joined(separator, cell="{}"):
    return lambda rng, rows: "\n".join(separator.join(map(cell.format, row)) for row in rows)


def as_cells(row):
    return [int(cell) if cell.isdecimal() else cell for cell in row]


def source(opening, write_row, closing, comment):
    def write(rng, rows):
        lines = [rng.choice(NEIGHBOURS), opening]
        for row in rows:
            lines += [f"  {comment} {write_row(row[::-1])},"] * (rng.random() < 0.2)
            lines.append(f"  {write_row(row)}," + f"  {comment} was {write_row(rows[0])}" * (rng.random() < 0.2))
        return "\n".join([*lines, closing, rng.choice(NEIGHBOURS)])

    return write


def braces(row):
    return "{" + ", ".join(map(repr, as_cells(row))) + "}"


def as_json(write_row):
    def write(rng, rows):
        level = {"name": "a [cave]", "at": [0, 1], "rows": list(map(write_row, rows)), "tags": ["dark", "damp"]}
        return json.dumps(rng.choice((level, level["rows"])), indent=rng.choice((None, 2)))

    return write


PLAIN = [joined(""), joined(""), joined(","), joined(";"), joined("\t"), joined(" "), joined(", "), joined(",", '"{}"')]
CODE = [
    source("level = [", repr, "]", "#"),
    source("level = np.array([", lambda row: repr(as_cells(row)), "], dtype=int)", "#"),
    source("const level = [", lambda row: f'"{row}"', "];", "//"),
    source("int level[][30] = {", braces, "};", "//"),
    source("local level = {", braces, "}", "--"),
    lambda rng, rows: 'level = """\n' + "\n".join(rows) + '\n"""',
]
JSON = [as_json(str), as_json(as_cells)]


def random_map(rng, alphabet):
    """The rows as the alphabet draws them, and their grid. Blank floor gets walls round it, to show where it ends."""
    rows = [row.replace("~", "#") for row in random_rows(rng, 9, least=3)]
    if alphabet[1].isspace() or rng.random() < 0.5:
        rows = ["#" * (len(rows[0]) + 2), *(f"#{row}#" for row in rows), "#" * (len(rows[0]) + 2)]
    text = "/".join(rows)
    for marker in "SG" if len(alphabet) > 2 and text.count(".") > 2 else "":
        at = rng.choice([at for at, symbol in enumerate(text) if symbol == "."])
        text = text[:at] + marker + text[at + 1 :]
    return text.translate(str.maketrans("#.SG"[: len(alphabet)], alphabet)).split("/"), grid_of(text)


def random_file(rng):
    alphabet, write = rng.choice(ALPHABETS), rng.choice(PLAIN + CODE + JSON)
    levels = [random_map(rng, alphabet) for _ in range(1 if write in JSON else rng.choice((1, 1, 2, 3)))]
    pieces = [write(rng, rows) for rows, _ in levels]
    if write in PLAIN:
        pieces = [f"{rng.choice(TITLES)}\n{piece}" if rng.random() < 0.6 else piece for piece in pieces]
        pieces[-1] += f"\n{rng.choice(NOTES)}" * (rng.random() < 0.4)
    text = "\n\n".join(pieces) + "\n"
    return text.replace("\n", rng.choice(("\n", "\r\n"))), [grid for _, grid in levels]


def test_a_map_in_any_spelling_is_itself_or_an_error():
    rng, outcomes = random.Random(0), Counter()
    for _ in range(3000):
        text, grids = random_file(rng)
        try:
            found = maps_in(text)
        except RoguePathError as error:
            outcomes["asked" if "lines=" in error.problem else "refused"] += 1
        else:
            assert found == grids, text
            outcomes["read"] += 1
    assert outcomes["refused"] < outcomes["read"] / 100 and outcomes["asked"] < outcomes["read"] / 30


def damaged(rng, rows, is_separated):
    """With strange symbols, a second marker, blanks or a short row."""
    strange = ["7", "12", "-1", "inf", "ROCK", "0.5"] if is_separated else [*"X7$*'\"\\&!=é木?%~"]
    cells = [list(row) for row in rows]
    for _ in range(rng.randint(1, 6)):
        row = rng.choice(cells)
        row[rng.randrange(len(row))] = rng.choice([*strange, *"S2@ "])
    if rng.random() < 0.3:
        rng.choice(cells).pop()
    return "\n".join(",".join(row) if is_separated else "".join(row) for row in cells)


def test_an_offered_legend_is_refused_until_it_is_filled_in():
    rng, pasted = random.Random(1), 0
    for _ in range(1000):
        rows, _ = random_map(rng, rng.choice(ALPHABETS))
        text, own = damaged(rng, rows, rng.random() < 0.5), rng.choice((None, "gap=XY", "floor=-1"))
        try:
            maps_in(text, own)
        except RoguePathError as error:
            for legend in offered(error):
                assert "still has a ?" in error_of(text, legend).problem
                assert all(value in legend for value in re.findall("[XY]", own or ""))
                pasted += 1
    assert pasted > 700


def test_numbers_above_a_map_are_never_cells_and_the_offered_lines_are_the_map():
    rng, asked = random.Random(2), 0
    for _ in range(1000):
        alphabet, separator = rng.choice(("#.", "10")), rng.choice(("", " ", ","))
        rows, grid = random_map(rng, alphabet)
        above = [(grid.height, grid.width)[:: rng.choice((1, -1))], *rng.choice(([], [(0, 1)], [(1, 1), (2, 0)]))]
        lines = [(separator or " ").join(map(str, pair)) for pair in above] + [separator.join(row) for row in rows]
        text, legend = "\n".join(lines), rng.choice((None, f"wall={alphabet[0]},floor={alphabet[1]} 2 3 space"))
        try:
            assert parse(text, legend=legend) == grid, (text, legend)
        except RoguePathError as error:
            assert offered(error, "--lines")[0].rstrip(".") == f"{len(above) + 1}-{len(lines)}", (text, legend)
            asked += 1
    assert asked > 500
