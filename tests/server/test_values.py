"""Places that reach a command through variables, in the ways that scripts write them."""

import gc
import weakref

import pytest
from support.audited import LIST, MAPS, findings, server

from rogue_path.server.checkout import open_checkout
from rogue_path.server.running import Server

pytestmark = pytest.mark.kernel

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


def started(folder, script, files=None):
    return Server(open_checkout(str(server(folder, "rathena", script, files))), lambda _, grid: grid, lambda *_: None)


def warps(folder, text):
    """Where the warps of one NPC's code lead. A part that is not known is None."""
    commands = started(folder, "", files={"npc/a.txt": f"town,1,1,4\tscript\tN#a::U\t100,{{\n{text}\n}}"}).commands
    return sorted({(each.map, each.at) for each in commands if each.name == "warp" and each.runners}, key=str)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("2+3*4", 14),
        ("(2+3)*4", 20),
        ("9-3-2", 4),
        ("-7/2", -3),
        ("-7%4", -3),
        ("1<<3|1", 9),
        ("6&3^1", 3),
        ("0x10+010", 26),
        ("!0+!5+~0", 0),
        ("1>2?5:2>1?6:7", 6),
        ("2&&0||3", 1),
        ("1/0", None),
        ("Zeny", None),
        ("Zeny&&0", 0),
        ("Zeny||1", 1),
        ('atoi(substr("ab12c",2,3))', 12),
        ('compare("Gate","AT")+getstrlen("abc")', 4),
        ('"a"+1=="a1"', 1),
        ("max(1,7,3)", 7),
        ("1<<62<<1", None),
    ],
)
def test_an_expression_has_the_value_that_the_server_gives_it(tmp_path, expression, value):
    assert warps(tmp_path, f'warp "town",{expression},1;') == [("town", None if value is None else (value, 1))]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("for (.@x = 1; .@x < 8; .@x += 3) GO", [1, 4, 7]),
        ("for (set .@x,1; .@x < 9; set .@x,.@x+1) { if (.@x == 2) continue; if (.@x > 3) break; GO }", [1, 3]),
        ("do { .@x++; GO } while (.@x < 2);", [1, 2]),
        ("L: .@x++; if (.@x < 3) goto L; GO", [3]),
        ("for (.@x = 0; .@x < Zeny; .@x++) GO", [None]),
        ("for (.@x = 0; .@x < 5 && .@x < Zeny; .@x += 2) GO", [0, 2, 4]),
        ('.@x = select("a::c","d"); GO', [1, 3, 4]),
        ('switch (select("a:b")) { case 1: .@x = 3; break; case 2: .@x = 5; case 3: .@x++; } GO', [3, 6]),
        ("switch (Zeny) { case 1: .@x = 3; break; default: .@x = 4; } GO", [3, 4]),
        ('menu "a",-,"b",L; .@x = 2; GO end; L: .@x = 3; GO', [2, 3]),
        (".@x = 2; if (Zeny) { .@x = 3; close; } GO", [2]),
        (".@r = rand(2); setarray .@t,7,8; .@x = .@t[.@r] - .@r; GO", [7]),
        ('.@x = charat("a5",1); GO', [5]),
        ('sscanf "Door_7","Door_%d",.@x; GO', [7]),
        ('explode .@p$,"3:8",":"; .@x = atoi(.@p$[1]); GO', [8]),
        ('.@x = 2; setd ".@"+name$,5; GO', [None]),
        ('.@x = 2; setd "$"+name$,5; GO', [2]),
        ('.@x = 2; getfreecell "town",.@x,.@y; GO', [None]),
        (".@x = callsub(L,4) + 1; GO end; L: return getarg(0) * getarg(1,2);", [9]),
        ("function F; .@x = F(3); GO end; function F { return getarg(0) ? getarg(0) + F(getarg(0)-1) : 0; }", [6]),
        ("callsub L; .@x = @y; GO end; L: @y = 5; return;", [5]),
        (".@x = 1; callsub L,.@x; GO end; L: set getarg(0),5; return;", [None]),
        ("callsub L,4; L: .@x = getarg(0); GO end;", [4]),
        (".@x = .on ? 2 : 3; GO end; OnInit: .on = 1; end;", [2]),
        (".@x = .on ? 2 : 3; GO end; OnClock0100: .on = 1; end;", [2, 3]),
        ("setarray .@t,1,9,9,2,9,9; for (.@i = 0; .@i < Zeny; .@i += 3) { .@x = .@t[.@i] + 0*.@t[.@i+1]; GO }", [None]),
    ],
)
def test_a_value_is_followed_along_every_path(tmp_path, text, columns):
    found = warps(tmp_path, text.replace("GO", 'warp "town",.@x,1;'))
    assert [at and at[0] for _, at in found] == columns


def test_each_part_of_an_npcs_name_is_known(tmp_path):
    text = "".join(f'warp "m{part}"+strnpcinfo({part}),1,1;' for part in range(5))
    assert [map for map, _ in warps(tmp_path, text)] == ["m0N#a", "m1N", "m2a", "m3U", "m4town"]


def test_a_command_belongs_to_the_npcs_and_labels_that_run_it_with_its_values(tmp_path):
    script = """function|script|F|{ if (getarg(0)) warp "cave",1,1; else warp "keep",1,1; }
-|script|Base|-1,{ callfunc "F",strnpcinfo(2) == "x"; end; OnGo: warp "town",2,2; }
town,1,1,4|duplicate(Base)|A#x|100
town,2,1,4|duplicate(Base)|B#y|100
town,3,1,4|script|C|100,{ donpcevent "B#y::OnGo"; }"""
    running = started(tmp_path, script)
    runners = {each.map: [(npc.name, label) for npc, label in each.runners] for each in running.commands}
    events = [("Base", "OnGo"), ("A#x", "OnGo"), ("B#y", "OnGo")]
    assert runners == {"cave": [("A#x", "")], "keep": [("B#y", "")], "town": events}
    (event,) = (each for each in running.commands if each.map == "town")
    assert [[npc.name for npc, _ in running.callers(runner)] for runner in event.runners] == [[], [], ["C"]]


def test_a_command_stands_at_the_call_that_spells_out_its_place(tmp_path):
    script = 'function|script|F|{ warp getarg(0),1,1;\nwarp "cave",1,1; }\n-|script|N|-1,{\nF("town");\nF("keep"); }'
    assert {each.map: each.place.line for each in started(tmp_path, script).commands} == {
        "town": 4,
        "keep": 5,
        "cave": 2,
    }


@pytest.mark.parametrize(
    ("text", "is_guarded"),
    [
        ("if (PACKETVER >= 20200101) GO", True),
        ("if (PACKETVER < 20200101) end; GO", True),
        ('if (PACKETVER < 20200101) mapannounce "town","old",0; GO', False),
        ('if (getmapusers("new") < 0) end; GO', True),
        ('if (getmapusers("town") > 0) end; GO', False),
        ('if (getnpcid(0,"A")) GO', True),
        ("if (checkre(3)) GO", True),
        ("if (Zeny) GO", False),
        ("end; GO", True),
    ],
)
def test_a_test_of_the_build_guards_a_command(tmp_path, text, is_guarded):
    code = text.replace("GO", 'warp "new",1,1;')
    commands = started(tmp_path, f"-|script|N|-1,{{ {code} }}").commands
    assert [each.is_guarded for each in commands if each.map == "new"] == [is_guarded]


def test_a_place_that_a_setting_turns_off_is_checked_if_its_map_loads(tmp_path):
    text = 'if (.old == true) { warp "town",4,4; warp "gone",1,1; } end; OnInit: .old = false;'
    assert blocked(tmp_path, f"-|script|N|-1,{{ {text} }}") == [(4, 4)]


def test_rand_is_a_range_until_its_cell_has_been_checked(tmp_path):
    text = '.@x = rand(2,40); warp "town",.@x+1,rand(3); if (checkcell("town",.@x,1,cell_chkpass)) warp "town",.@x,1;'
    ranged, _, checked = started(tmp_path, f"-|script|N|-1,{{ {text} }}").commands
    assert (ranged.is_random_range, ranged.corners, checked.is_worked_out) == (True, ((3, 0), (41, 2)), True)


def test_what_is_known_of_a_name_says_where_a_command_may_lead(tmp_path):
    text = 'mes "keep"; warp "ca"+rest$,1,1; warp last$,1,1;'
    commands = started(tmp_path, f"-|script|N|-1,{{ {text} }}").commands
    assert [[map for map in MAPS if each.may_lead_to(map)] for each in commands] == [["cave"], ["keep"]]


@pytest.mark.parametrize("over", [0, 1])
def test_calls_are_followed_twenty_deep_and_a_deeper_one_is_accounted_for(tmp_path, over):
    text = f'callsub L,{19 + over}; warp "cave",1,1; end; L: if (getarg(0)) callsub L,getarg(0)-1; return;'
    running = started(tmp_path, f"town,1,1,4|script|N|100,{{ {text} }}")
    assert [(each.map, each.is_guarded, len(each.npcs)) for each in running.commands] == [("cave", bool(over), 1)]
    assert len(running.checkout.files.account.of("too_long_to_follow")) == over


@pytest.mark.parametrize(("failures", "is_followed"), [(2, True), (3, False)])
def test_a_function_that_was_too_long_three_times_is_not_tried_again(tmp_path, failures, is_followed):
    loops = "for (.@a = 0; .@a < getarg(0); .@a++) .@x++; " * 20
    function = f'function|script|Long|{{ {loops} warp "cave",.@x,1; }}'
    callers = [f'town,1,1,4|script|N{n}|100,{{ callfunc "Long",{n}; }}' for n in (*range(990, 990 + failures), 1)]
    running = started(tmp_path, "\n".join([function, *callers]))
    too_long = [each.line for each in running.checkout.files.account.of("too_long_to_follow")]
    assert ((20, 1) in [each.at for each in running.commands], failures + 2 not in too_long) == (is_followed,) * 2


@pytest.mark.parametrize(("outer", "at"), [(30, (60, 1)), (31, None)])
def test_sixty_operations_on_one_value_are_followed_however_they_are_bracketed(tmp_path, outer, at):
    assert warps(tmp_path, f'warp "town",(0{"+1" * 30}){"+1" * outer},1;') == [("town", at)]


@pytest.mark.parametrize(("links", "at"), [(19, (7, 1)), (20, None), (20_000, None)])
def test_twenty_shared_variables_in_a_chain_are_followed(tmp_path, links, at):
    chain = "".join(f"$@a{number} = $@a{number + 1}; " for number in range(links))
    script = f'-|script|A|-1,{{ warp "town",$@a0,1; }}\n-|script|B|-1,{{ OnInit: {chain} $@a{links} = 7; }}'
    assert [each.at for each in started(tmp_path, script).commands] == [at]


@pytest.mark.parametrize(("passes", "is_known"), [(999, True), (1001, False)])
def test_a_loop_is_followed_for_a_thousand_passes(tmp_path, passes, is_known):
    found = warps(tmp_path, f'for (.@i = 0; .@i < {passes}; .@i++) .@x++; warp "town",.@x,1;')
    assert found == [("town", (passes, 1) if is_known else None)]


def test_the_server_without_a_script_lacks_what_it_loads_and_runs(tmp_path):
    script = 'function|script|F|{ warp "cave",1,1; }\ntown,1,1,4|script|A|100,{ F; }'
    files = {LIST: "npc: npc/a.txt\nnpc: npc/b.txt", "npc/b.txt": 'town,2,1,4\tscript\tB\t100,{ F; disablenpc "A"; }'}
    whole = started(tmp_path, script, files=files)
    rest = whole.without(whole.bearing_of(["npc/b.txt"]))
    assert [[npc.name for npc in each.commands[0].npcs] for each in (whole, rest)] == [["A", "B"], ["A"]]
    assert [each.is_switched(each.scripts.npcs[0]) for each in (whole, rest)] == [True, False]


@pytest.mark.parametrize("count", [1, 7, 8, 62, 63, 64, 65, 300])
def test_each_of_many_variables_keeps_its_value_where_paths_meet(tmp_path, count):
    writes = " ".join(f".@v{number} = {number};" for number in range(count))
    reads = " ".join(f'if (Zeny) .@x = 1; warp "town",.@v{number},.@x*0;' for number in reversed(range(count)))
    assert sorted(warps(tmp_path, writes + reads)) == [("town", (number, 0)) for number in range(count)]


@pytest.mark.parametrize("length", [1, 6, 7, 8, 30])
def test_names_that_differ_in_one_letter_are_told_apart_and_those_in_another_case_are_not(tmp_path, length):
    names = [f".@{'n' * at}{letter}{'n' * (length - at - 1)}" for at in range(length) for letter in "a_0"]
    writes = " ".join(f"{name} = {number};" for number, name in enumerate(names))
    reads = " ".join(f'warp "town",{name.upper()},1;' for name in names)
    assert sorted(warps(tmp_path, writes + reads)) == [("town", (number, 1)) for number in range(len(names))]


def test_nothing_of_a_server_outlives_it(tmp_path):
    script = 'function|script|F|{ G; }\nfunction|script|G|{ setcell "town",1,1,2,2,0,0; }\n-|script|A|-1,{ OnInit: F; }'
    found = started(tmp_path, script + "\nfunction|script|Unused|{ G; }")
    assert found.state_at_start(found.scripts.npcs[0]) == "" and found.commands
    checkout = weakref.ref(found.checkout)
    del found
    gc.collect()
    assert checkout() is None
