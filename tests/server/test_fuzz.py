"""Damaged and hostile scripts: no traceback, no hang, and no fault in one file hides another's."""

import random

import pytest
from support.audited import LIST, findings, server

SCRIPT = b"""\
function\tscript\tGo\t{ .@m$ = getarg(0); warp .@m$,getarg(1),4; return; }
town,1,1,4\tscript\tGuide::G\t100,2,2,{
\tsetarray .x[0],1,2; /* warp "a",1,1; */ mes "\\"}";
\tif (!RENEWAL && a) { warp "cave",.x[.@i],1; } else Go("town",2);
\tcallsub L,3; disablenpc "w#" + .@n; setcell "town",3,4,3,4,cell_walkable,1;
L:\tareamonster "cave",1,1,getarg(0),2,"S",1001,1; // end
}
town,2,1,4\tduplicate(G)\tG2\t100,1,1
town,9,1,0\twarp\tw#1\t1,1,cave,1,1
cave,2,2,1,1\tboss_monster\tOgre\t1002,1,0,0
cave\tmapflag\tnosave\ttown,1,1
town,9,9,4\tshop\tStall\t100,501:50
"""
PIECES = [*(bytes([byte]) for byte in b'\0\t\n\r "{}[](),;:-*/\\=.9\xff'), b"/*", b"999999999", b"-1", b"warp ", b"if("]


def kinds_in_the_second_file(folder, emulator, first):
    both = "npc: npc/a.txt\nnpc: npc/b.txt" if emulator == "rathena" else 'npc_global_list: ("npc/a.txt", "npc/b.txt")'
    files = {LIST: both, "npc/a.txt": first, "npc/b.txt": 'keep,1,9,4\tscript\tOwn\t100,{ warp "keep",9,9; }'}
    each_found = findings(server(folder, emulator, files=files), only="arrival_blocked,trap,unknown_map,overlap")
    assert all(each.message for each in each_found)
    return [each.kind for each in each_found if each.file == "npc/b.txt"]


@pytest.mark.kernel
@pytest.mark.parametrize("emulator", ["rathena", "hercules"])
def test_damage_to_one_script_leaves_the_next_as_it_is(tmp_path, emulator):
    rng = random.Random(emulator)
    for _ in range(120):
        damaged = SCRIPT
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(damaged))
            damaged = damaged[:at] + rng.choice(PIECES) + damaged[at + rng.randrange(4) :]
        assert kinds_in_the_second_file(tmp_path, emulator, damaged) == ["arrival_blocked"], damaged
        assert all(each.message for each in findings(tmp_path)), damaged


@pytest.mark.parametrize(
    "piece",
    [
        "warp(",
        'warp "a",',
        "if (RENEWAL) ",
        "if (RENEWAL) {} else ",
        "if (((((((RENEWAL",
        "set .@x,",
        "input ",
        ".@x[",
        "{}",
    ],
)
def test_code_that_never_ends_a_statement_is_read_to_its_end(tmp_path, piece):
    code = f'-\tscript\tN\t-1,{{ warp "town",.@x,1; {piece * 1000} }}'.encode()
    assert kinds_in_the_second_file(tmp_path, "rathena", code) == ["arrival_blocked"]
