import gzip
import random
import struct

import pytest
from support.helpers import corpus, grid_of
from support.mutations import mutate

from rogue_path.errors import RoguePathError
from rogue_path.formats.ragnarok.layout import translated
from rogue_path.grid import Grid
from rogue_path.loading.load import load, parse

FLD2 = struct.pack("<HH", 3, 2) + bytes([1, 0, 2, 3, 1, 0])
GAT = (
    b"GRAT\1\2"
    + struct.pack("<II", 3, 2)
    + b"".join(bytes(16) + bytes([kind, 0, 0, 128]) for kind in (0, 1, 5, 3, 0, 1))
)
MOVINGAI = b"type octile\nheight 2\nwidth 3\nmap\nGS@\n.TW\n"


@pytest.mark.parametrize("data", [FLD2, gzip.compress(FLD2, mtime=0), GAT])
def test_game_maps_are_stored_south_first_and_keep_the_games_coordinates(data):
    grid = parse(data)
    assert grid == Grid(3, 2, bytes([0, 0, 1, 0, 1, 2]), top_left=(0, 1), y_up=True, has_dead_edge=True)
    assert grid.cells[grid.cell((2, 0))] == 2


def test_letters_in_a_moving_ai_map_are_ground_and_not_markers():
    assert parse(MOVINGAI) == Grid(3, 2, bytes([0, 0, 1, 0, 1, 1]))


def test_every_flag_of_a_field_is_read_by_its_two_lowest_bits():
    grid = parse(struct.pack("<HH", 256, 1) + bytes(range(256)))
    assert grid.cells == bytes([1, 0, 2, 0] * 64)


def test_the_types_of_gat_cells_mean_what_they_mean_to_the_servers():
    cells = b"".join(bytes(16) + struct.pack("<I", kind) for kind in range(8))
    assert parse(b"GRAT\1\2" + struct.pack("<II", 8, 1) + cells).cells == bytes([0, 1, 0, 0, 0, 2, 0, 1])


@pytest.mark.parametrize(("name", "pack"), [("a.fld", bytes), ("a.FLD.gz", gzip.compress)])
def test_an_old_field_is_known_by_its_extension_and_has_meanings_of_its_own(tmp_path, name, pack):
    (tmp_path / name).write_bytes(pack(struct.pack("<HH", 4, 2) + bytes(range(8))))
    assert load(tmp_path / name).cells == bytes([2, 2, 1, 1, 0, 1, 1, 0])


@pytest.mark.parametrize(("format", "data", "header"), [("fld2", FLD2, 4), ("gat", GAT, 14)])
def test_a_game_map_must_be_as_long_as_its_header_says(format, data, header):
    for wrong in (data[:-1], data + b"\0"):
        with pytest.raises(RoguePathError, match=f"3×2 cells, which is {len(data)} bytes, but there are {len(wrong)}"):
            parse(wrong, format=format)
    with pytest.raises(RoguePathError, match="the header says"):
        parse(data[:header], format=format)
    with pytest.raises(RoguePathError, match="ends inside its header"):
        parse(data[: header - 1], format=format)
    with pytest.raises(RoguePathError, match=f"{format} is a binary format"):
        parse("...", format=format)


def test_a_field_may_be_as_wide_as_the_limit_and_no_wider():
    assert parse(struct.pack("<HH", 8192, 1) + bytes(8192)).width == 8192
    with pytest.raises(RoguePathError, match="past the limit"):
        parse(struct.pack("<HH", 8193, 1) + bytes(8193))
    with pytest.raises(RoguePathError, match="at least one cell"):
        parse(struct.pack("<HH", 0, 5), format="fld2")


def test_a_gat_file_is_known_by_more_than_its_first_word():
    assert parse(b"GRATE ROOM\nS.#\n..G\n") == grid_of("S.#/..G")
    with pytest.raises(RoguePathError, match="begins with GRAT"):
        parse(b"GRAB" + GAT[4:], format="gat")


@pytest.mark.parametrize(
    ("text", "line", "column", "words"),
    [
        ("type octile\nheight 2\nwidth 2\nmap\n..\n .x\n", 6, 3, "'x'"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..\n", 6, 1, "3 rows and there are 2"),
        ("type octile\nheight 1\nwidth 2\nmap\n..\n..\n", 6, 1, "1 rows and there are 2"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n...\n", 6, 3, "remove 1"),
        ("type octile\nheight 1\nmap\n..\n", 1, 1, "begins with the lines"),
        ("type octile\nwidth 2\nmap\n..\n", 1, 1, "begins with the lines"),
        ("type octile\nheight 1\nwidth 2\n..\n", 1, 1, "begins with the lines"),
        ("type octile\nheight 8193\nwidth 2\nmap\n..\n", None, None, "past the limit"),
    ],
)
def test_a_bad_moving_ai_map_is_refused_with_its_place(text, line, column, words):
    with pytest.raises(RoguePathError, match=words) as caught:
        parse(text)
    assert (caught.value.line, caught.value.column) == (line, column)


def test_a_moving_ai_map_takes_notes_below_it_and_a_legend():
    assert parse(MOVINGAI + b"drawn by hand\n", legend="gap=W").cells == bytes([0, 0, 1, 0, 1, 2])


@pytest.mark.parametrize(("format", "sample"), [("fld2", FLD2), ("fld", FLD2), ("gat", GAT), ("movingai", MOVINGAI)])
def test_a_mutated_game_map_gives_a_grid_or_a_clear_error(format, sample):
    rng, outcomes = random.Random(format), set()
    for _ in range(2000):
        try:
            parse(mutate(rng, sample), format=rng.choice((format, None)))
            outcomes.add("read")
        except RoguePathError as error:
            outcomes.add("refused")
            assert len(error.problem) > 20
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize(
    ("name", "width", "height", "floor"),
    [
        ("ragnarok/prontera.fld2.gz", 312, 392, 61516),
        ("ragnarok/iz_dun00.fld2.gz", 400, 400, 58785),
        ("ragnarok/pay_dun00.fld2.gz", 200, 200, 8285),
        ("ragnarok/lagunashop.gat", 200, 140, 7854),
        ("ragnarok/raglite_v0102.gat", 3, 2, 4),
        ("ragnarok/prontera.fld.gz", 312, 392, 61516),
        ("ragnarok/raglite_v0103.gat", 3, 2, 5),
        ("movingai/Berlin_0_256.map", 256, 256, None),
    ],
)
def test_the_game_maps_of_the_corpus_load(name, width, height, floor):
    grid = load(corpus(name))
    assert (grid.width, grid.height, floor and grid.floor_count) == (width, height, floor)


def test_four_bytes_that_would_be_a_field_of_no_cells_are_not_taken_for_one():
    with pytest.raises(RoguePathError, match="not a map in a known format"):
        parse(b"\0\0\5\0")


@pytest.mark.kernel
def test_cells_are_translated_as_python_would_at_any_length():
    rng = random.Random(0)
    for length in range(70):
        codes = b"".join(bytes([rng.choice((0, 1, 255))]) * rng.choice((1, 20)) for _ in range(length))[:length]
        table = rng.randbytes(256)
        assert translated(codes, table) == codes.translate(table)
