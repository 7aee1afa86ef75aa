"""A server's map as `OnInit` leaves it, whether one map is asked for or all."""

import os
import random

import pytest
from support.audited import LIST, server

from rogue_path.grid import FLOOR, GAP, WALL
from rogue_path.server.checkout import open_checkout
from rogue_path.server.started import started_atlas

WALL_AT = 'setcell "town",{0},1,{0},1,cell_walkable,0;'
GATE = "town,1,1,0|warp|gate|0,0,cave,1,1"


def read(folder, *scripts, emulator="rathena"):
    """The town, with a file for each script. It must be the same whether its scripts are picked or all are loaded."""
    files = {f"npc/{number}.txt": script.replace("|", "\t") for number, script in enumerate(scripts)}
    names = ", ".join(f'"{file}"' for file in files)
    listed = "".join(f"npc: {file}\n" for file in files) if emulator == "rathena" else f"npc_global_list: ({names})\n"
    checkout = open_checkout(str(server(folder, emulator, files=files | {LIST: listed})))
    atlas = started_atlas(checkout)
    picked, *_, whole = (atlas.read("town") for _ in range(4))
    assert (picked.grid.cells, picked.grid.fixtures) == (whole.grid.cells, whole.grid.fixtures)
    stored, grid = checkout.atlas.maps["town"](), picked.grid
    changed = {grid.point(cell): now for cell, now in enumerate(grid.cells) if now != stored.cells[cell]}
    return changed, [trigger.name for trigger in grid.fixtures.triggers], [str(note) for note in picked.notes]


def at_start(text, name="N"):
    return f"-|script|{name}|-1,{{\n|end;\nOnInit:\n|{text}\n|end;\n}}"


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ('setcell "town",1,1,0,1,cell_walkable,0;', {(0, 1): GAP, (1, 1): GAP}),
        (WALL_AT.format(1) + 'setcell "town",1,1,1,1,cell_shootable,0;', {(1, 1): WALL}),
        ('setcell "town",3,2,3,2,cell_walkable,1; setcell "town",1,1,1,1,cell_water,1;', {(3, 2): FLOOR}),
        ('setcell "town",-5,-5,0,0,cell_walkable,0; setcell "town",50,0,99,9,cell_walkable,0;', {(0, 0): GAP}),
        ('setwall "town",1,0,9,7,0,"w";', {(1, 0): WALL, (2, 1): WALL}),
        ('setwall "town",9,1,9,6,1,"w";', {(9, 1): GAP, (10, 1): GAP}),
        ('setwall "town",1,1,1,0,0,"w"; setwall "town",2,1,1,0,0,"w";', {(1, 1): WALL}),
        ('setwall "town",1,1,1,0,0,"w"; delwall "w"; setwall "town",2,1,1,0,0,"w";', {(2, 1): WALL}),
        ("for (.@i = 1; .@i < 3; .@i++)" + WALL_AT.format(".@i"), {(1, 1): GAP, (2, 1): GAP}),
        ('setcell "tow"+"n",1,1,1,1,cell_walkable,0;', {(1, 1): GAP}),
        ("if (!RENEWAL)" + WALL_AT.format(1), {}),
        ('if ($event) enablenpc "N";' + WALL_AT.format(1), {(1, 1): GAP}),
        ("end; OnLater:" + WALL_AT.format(1), {}),
    ],
)
@pytest.mark.parametrize("emulator", ["rathena", "hercules"])
def test_the_cells_that_oninit_changes(tmp_path, emulator, text, changed):
    assert read(tmp_path, at_start(text), emulator=emulator) == (changed, [], [])


@pytest.mark.parametrize("text", ["if ($event)" + WALL_AT.format(1), WALL_AT.format("$x"), WALL_AT.format("rand(3)")])
def test_a_change_that_the_text_does_not_settle_is_left_out_and_told(tmp_path, text):
    changed, _, (note,) = read(tmp_path, at_start(text))
    assert not changed and "1 command" in note and "npc/0.txt" in note


@pytest.mark.parametrize(
    "scripts",
    [
        ("function|script|F|{ setcell getarg(0),1,1,1,1,cell_walkable,0; return; }", at_start('F("town");')),
        (f"function|script|F|{{ {WALL_AT.format(1)} return; }}", at_start('callfunc "F";')),
        (f"function|script|Wall|{{ {WALL_AT.format(1)} return; }}", at_start("Wall;")),
        (f"-|script|G|-1,{{ OnShut: {WALL_AT.format(1)} }}", at_start('donpcevent "G::OnShut";')),
        (at_start("setcell strnpcinfo(4),1,1,1,1,cell_walkable,0;"), "town,2,1,4|duplicate(N)|M|100"),
        (f"-|script|N|-1,{{\nL: {WALL_AT.format(1)} end;\nOnInit: goto L;\n}}",),
    ],
)
def test_a_change_is_followed_through_other_files(tmp_path, scripts):
    assert read(tmp_path, *scripts)[0] == {(1, 1): GAP}


@pytest.mark.parametrize(
    ("text", "is_on"),
    [
        ('disablenpc "gate";', False),
        ('disablenpc "gate"; enablenpc "gate";', True),
        ('hideonnpc "gate";', True),
        ('if ($event) disablenpc "gate";', True),
        ('callfunc "Off","gate";', False),
    ],
)
def test_a_warp_may_be_turned_off_by_a_script_that_never_names_its_map(tmp_path, text, is_on):
    function = "function|script|Off|{ disablenpc getarg(0); return; }"
    assert read(tmp_path, GATE, function, at_start(text))[1] == ["gate"] * is_on


@pytest.mark.parametrize("over", [0, 1])
def test_events_are_followed_twenty_deep_and_may_set_each_other_off_for_ever(tmp_path, over):
    chain = "".join(f'On{number}: donpcevent "N::On{number + 1}"; end; ' for number in range(1, 19 + over))
    last = f'On{19 + over}: {WALL_AT.format(1)} donpcevent "N::On1";'
    changed, _, notes = read(tmp_path, at_start(f'donpcevent "N::On1"; end; {chain} {last}'))
    assert (bool(changed), any("Not followed" in note for note in notes)) == (not over, bool(over))


@pytest.mark.skipif(not os.environ.get("ROGUE_PATH_CHECKOUTS"), reason="ROGUE_PATH_CHECKOUTS names no whole checkout")
def test_picking_the_scripts_of_a_stock_map_loses_nothing():
    for folder in os.environ["ROGUE_PATH_CHECKOUTS"].split(os.pathsep):
        whole = started_atlas(open_checkout(folder))
        for name in random.Random(0).sample(list(whole.maps), 20):
            picked, loaded = started_atlas(open_checkout(folder)).maps[name](), whole.maps[name]()
            assert (picked.cells, picked.fixtures) == (loaded.cells, loaded.fixtures), name
