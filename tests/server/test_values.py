"""Places that reach a command through variables, in the ways that scripts write them."""

import pytest
from support.audited import LIST, findings, server

COPY = 'instance_mapname("town")'


def blocked(folder, script, files=None):
    each_found = findings(server(folder, "rathena", script, files), only="arrival_blocked,unknown_map")
    assert all(each.severity != "error" for each in each_found)
    return [each.at or each.map for each in each_found]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('set @m$,"cove"; warp @m$,1,1;', ["cove"]),
        ('$@x = 4; warp "town",$@x,4;', [(4, 4)]),
        ('warp "town",.x,4; end; OnInit: .x = 4;', [(4, 4)]),
        ('warp "town",.@x,4; .@x = 4; .@x = 5;', []),
        ('if (a) .@m$ = "cove"; else .@m$ = "town"; warp .@m$,1,1;', ["cove"]),
        ('switch (a) { case 1: .@x = 4; .@y = 5; break; case 2: .@x = 5; .@y = 1; } warp "town",.@x,.@y;', [(4, 5)]),
        ('if (a) setarray .@c,4,5; else setarray .@c,5,4; warp "town",.@c[0],.@c[1];', [(4, 5), (5, 4)]),
        ('.@x = 9; warp "town",.@x,4; if (a) .@x = 1; warp "keep",.@x,4;', [(9, 4)]),
        ('.@x = 4; .@xs = 0; if (a) .@x = 1; warp "town",.@x,4;', [(4, 4)]),
        ('.@m$ = "town"; if (.@m$ == "keep") .@x = 4; else .@x = 1; warp .@m$,.@x,4;', []),
        ('setarray .@c[1],4,5; warp "town",.@c[1],.@c[2]; warp "town",.@c[2],.@c[3];', [(4, 5)]),
        ('setarray .@c,1,4,4,5,5,1; warp "town",.@c[.@i*2],.@c[.@i * 2 + 1];', [(4, 5)]),
        ('setarray .@c,1,4,4,1; warp "town",.@c[.@i],.@c[.@i+1];', []),
        ('setarray .@x[1],1,4; setarray .@y[1],4,5; warp "town",.@x[.@i],.@y[.@i];', [(4, 5)]),
        ('setarray .@x[1],4,1; setarray .@y[0],4,1; warp "town",.@x[.@i],.@y[.@i];', []),
        (f'setarray .@m$,{COPY},"1@inst"; warp .@m$[rand(2)],4,4;', [(4, 4)]),
    ],
)
def test_variables_and_tables(tmp_path, text, expected):
    assert blocked(tmp_path, f"-|script|N|-1,{{ {text} }}") == expected


@pytest.mark.parametrize(
    ("setting", "variable", "expected"),
    [
        (f"'m$ = {COPY};", "'m$", [(4, 4)]),
        (f"set 'm$[1],{COPY}; 'm$[0] = \"cave\";", "'m$[1]", [(4, 4)]),
        (f"'m$ = {COPY}; 'm$ = \"cave\";", "'m$", []),
        (f"'m$ = {COPY}; 'm$ = .@other$;", "'m$", []),
        ("", "'m$", []),
    ],
)
def test_an_instances_map_is_known_throughout_its_file(tmp_path, setting, variable, expected):
    script = f"-|script|A|-1,{{ warp {variable},4,4; }}\n-|script|B|-1,{{ {setting} }}"
    other = {LIST: "npc: npc/a.txt\nnpc: npc/b.txt", "npc/b.txt": '-\tscript\tC\t-1,{ \'m$ = "keep"; }'}
    assert blocked(tmp_path, script, other) == expected


@pytest.mark.parametrize(("map_of_copy", "expected"), [("town", [(4, 4)]), ("keep", [(4, 4), (4, 4)])])
@pytest.mark.parametrize("own_map", ["strnpcinfo(4)", "strnpcinfo(NPC_MAP)"])
def test_each_duplicate_knows_its_own_map(tmp_path, own_map, map_of_copy, expected):
    script = f"town,1,1,4|script|A|100,{{ warp {own_map},4,4; }}\n{map_of_copy},2,1,4|duplicate(A)|B|100"
    assert blocked(tmp_path, script) == expected
