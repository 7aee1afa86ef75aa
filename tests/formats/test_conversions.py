import gzip
import struct
from dataclasses import replace

import pytest
from support.helpers import corpus, grid_of
from support.servers import mcache

from rogue_path.formats import registry
from rogue_path.grid import Box, Grid, OwnRules
from rogue_path.loading.load import load, parse

FLD2 = registry.WRITTEN["fld2"]
PLAIN = grid_of(".##/..#")
GAME = replace(grid_of(".#~/..#"), top_left=(0, 1), y_up=True)


@pytest.mark.parametrize(
    ("extension", "written"),
    [
        ("csv", b"2,1,1\n3,0,1\n"),
        ("map", b"type octile\nheight 2\nwidth 3\nmap\n.@W\n..@\n"),
        ("fld2", b"\3\0\2\0" + b"\1\1\0" + b"\1\0\2"),
    ],
)
def test_each_format_is_written_byte_for_byte(extension, written):
    assert registry.WRITTEN[extension].write(replace(GAME, player=(0, 1), monsters=((0, 0),))) == written


@pytest.mark.parametrize("extension", registry.WRITTEN)
@pytest.mark.parametrize(
    "grid",
    [
        PLAIN,
        GAME,
        replace(GAME, cells=PLAIN.cells),
        replace(GAME, top_left=(0, 0)),
        replace(GAME, top_left=(1, 1)),
        replace(PLAIN, top_left=(0, 1)),
        replace(PLAIN, cells=GAME.cells),
        replace(PLAIN, start=(0, 0)),
        replace(PLAIN, goal=(0, 0)),
        replace(PLAIN, player=(0, 0)),
        replace(PLAIN, monsters=((0, 1),)),
        replace(PLAIN, marks=bytes([1, 0, 0, 2, 0, 0])),
    ],
)
def test_a_loss_is_named_exactly_where_the_map_reads_back_changed(extension, grid):
    format = registry.WRITTEN[extension]
    back = parse(format.write(grid))
    fields_by_loss = {
        "the coordinates": ("top_left", "y_up"),
        "gaps (written as walls)": ("cells",),
        "the start and the goal": ("start", "goal"),
        "the player and monsters": ("player", "monsters"),
        "reached and unreached marks": ("marks",),
    }
    changed = [
        loss
        for loss, fields in fields_by_loss.items()
        if any(getattr(back, field) != getattr(grid, field) for field in fields)
    ]
    if back.has_dead_edge:
        changed.append("floor along the top and right (a dead edge in the game)")
    assert format.loses(grid) == changed


def gat(*cells):
    """A row of cells, each a height and a type."""
    body = b"".join(struct.pack("<4fI", 0, -0.0, 0, height, kind) for height, kind in cells)
    return b"GRAT\1\3" + struct.pack("<II", len(cells), 1) + body


def field(*codes):
    return struct.pack("<HH", len(codes), 1) + bytes(codes)


@pytest.mark.parametrize(
    ("data", "format", "flags"),
    [
        (field(*range(256)), "fld2", range(256)),
        (field(*range(8)), "fld", [1, 0, 4, 5, 6, 10, 8, 0]),
        (gat(*((2.5, kind) for kind in range(7)), (0, 1 << 31), (0, 1 << 31 | 1)), "gat", [1, 0, 1, 5, 1, 10, 1, 5, 4]),
        (mcache(".#w~"), "mcache", [1, 0, 5, 10]),
    ],
    ids=["fld2", "fld", "gat", "mcache"],
)
def test_water_and_cliffs_are_kept_in_a_field(data, format, flags):
    assert FLD2.write(parse(data, format=format)) == field(*flags)


def test_terrain_costs_are_named_among_the_losses_of_all_but_a_printout():
    costly, plain = Grid(2, 1, bytes(2), costs=bytes([1, 3])), Grid(2, 1, bytes(2))
    for format in registry.WRITTEN.values():
        assert "terrain costs" in format.loses(costly) and "terrain costs" not in format.loses(plain)
    assert registry.DRAWN.loses(costly) == []


def test_a_cropped_map_keeps_its_water_in_place():
    assert FLD2.write(parse(mcache("w../.w.")).crop(Box(0, 0, 2, 2))) == b"\2\0\2\0" + bytes([1, 5, 5, 1])


def test_a_cells_old_flags_do_not_undo_a_change_of_its_terrain():
    assert FLD2.write(replace(parse(field(7)), cells=bytes([1]))) == field(4)


@pytest.mark.parametrize(
    ("grid", "in_a_printout", "in_a_field"),
    [
        (parse(mcache("##/.#")), [], []),
        (parse(mcache("##/w#")), ["water"], []),
        (parse(mcache("##/~#")), ["cliffs"], []),
        (parse(mcache(".#/##")), ["the dead edge (written as floor)"], []),
        (parse(mcache("##/#.")), ["the dead edge (written as floor)"], []),
        (parse(gat((0, 1))), [], []),
        (parse(gat((0, 1), (-0.5, 1))), ["heights"], ["heights"]),
        (
            replace(parse(mcache("#")), own_rules=OwnRules("rathena", ())),
            ["the server's rules"],
            ["the server's rules"],
        ),
        (replace(grid_of("##/.#"), top_left=(0, 1), y_up=True), [], []),
    ],
)
def test_what_a_game_map_loses(grid, in_a_printout, in_a_field):
    assert (registry.DRAWN.loses(grid), FLD2.loses(grid)) == (in_a_printout, in_a_field)


@pytest.mark.parametrize(("name", "same"), [("iz_dun00.fld2.gz",) * 2, ("prontera.fld.gz", "prontera.fld2.gz")])
def test_a_real_field_is_written_as_openkore_wrote_it(name, same):
    assert FLD2.write(load(corpus(f"ragnarok/{name}"))) == gzip.decompress(corpus(f"ragnarok/{same}").read_bytes())
