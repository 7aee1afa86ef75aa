"""Each kind of finding on both sides of its thresholds, and the examples in its own file."""

import ast
import textwrap

import pytest
from support.archives import gat, write_archive
from support.audited import LIST, MAPS, TOWN, server
from support.helpers import ROOT
from support.servers import map_cache, mcache

import rogue_path
from rogue_path.auditing.kinds import KINDS

EMULATORS = ("rathena", "hercules")
RULES = ROOT / "rogue_path/auditing/rules"
ROCK = {"db/import/map_cache.dat": map_cache({"rock": "/".join(["#" * 9] * 9)})}
START_IN_TOWN = {
    "rathena": {"conf/char_athena.conf": "start_point: town,2,2"},
    "hercules": {
        "conf/char/char-server.conf": 'char_configuration: {player: {new: {start_point_re: {map: "town" x: 2 y: 2}}}}'
    },
}


def entry_of(kind):
    text = ast.get_docstring(ast.parse((RULES / f"{kind}.py").read_text(encoding="utf-8")))
    prose, examples = text.split("\nFaulty:\n")
    return prose, *(textwrap.dedent(example).strip("\n") for example in examples.split("Fixed:\n"))


def severities(folder, kind, script, emulator="rathena", files=None):
    result = rogue_path.audit(server(folder, emulator, script, files), only=kind)
    return " ".join(each.severity for each in result.findings)


def code(text):
    return f"-|script|N|-1,{{ {text} }}"


def test_every_file_of_rules_is_listed():
    assert sorted(KINDS) == sorted(path.stem for path in RULES.glob("[a-z]*.py"))


@pytest.mark.parametrize("emulator", EMULATORS)
@pytest.mark.parametrize("kind", KINDS)
def test_a_kinds_faulty_example_is_found_and_its_fix_is_clean(tmp_path, kind, emulator):
    def kinds_in(example):
        if example.startswith("server "):
            _, ours, _, theirs = example.split()
            caches = {"rathena": {"db/map_cache.dat": map_cache({"town": ours})}}
            source = server(tmp_path, emulator, files=caches.get(emulator, {"maps/re/town.mcache": mcache(ours)}))
            client = write_archive(tmp_path / "data.grf", {"town.gat": gat(theirs)})
            return {each.kind for each in rogue_path.audit(source, client=client).findings}
        is_a_script = "⇥" in example
        files = START_IN_TOWN[emulator] if kind == "unreachable" else {}
        script = example.replace("⇥", "|")
        source = server(tmp_path, emulator, script, files) if is_a_script else rogue_path.parse(example)
        return {each.kind for each in rogue_path.audit(source).findings}

    if (kind, emulator) == ("leaves_instance", "hercules"):
        pytest.skip("Hercules finds the copy itself")
    _, faulty, fixed = entry_of(kind)
    assert kind in kinds_in(faulty)
    assert kinds_in(fixed) <= {"trap"} - {kind}


@pytest.mark.parametrize("kind", KINDS)
def test_the_manual_has_each_kinds_entry(kind):
    (page,) = (ROOT / "docs").rglob("findings.md")
    section = page.read_text(encoding="utf-8").split(f"\n## {kind}\n")[1].split("\n## ")[0]
    assert all(" ".join(part.split()) in " ".join(section.split()) for part in entry_of(kind))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('warp "town",2,4;', ""),
        ('warp "town",3,4;', "note"),
        ('warp "town",4,4;', "error"),
        ('warp "cave",12,5;', "error"),  # the corner of the dead edge, with floor only across a diagonal
        ('warp "cave",11,5;', "note"),
        ('warp "town",12,4;', "error"),
        ('warp "town",0,0; warp "Random",4,4; warp "Save",4,4;', ""),
        ('areawarp "cave",0,0,9,9,"town",4,4;', "error"),
        ('areawarp "cave",0,0,9,9,"town",4,4,7,6;', "error"),
        ('areawarp "cave",0,0,9,9,"town",4,4,8,6;', ""),
        ('areawarp "cave",0,0,9,9,"town",4,4,.@x,6;', ""),
        ('mapwarp "cave","town",4,4; warppartner "town",4,5; instance_warpall "town",5,4;', "error error error"),
        ('bg_warp $@team,"town",4,4; waitingroom2bg_single(1,"town",4,5,"N");', "error error"),
        ('warpparty "town",4,4,getcharid(1); warpguild "town",4,5,1; warpchar "town",5,4,1;', "error error error"),
        ('warpwaitingpc "town",4,4; warpportal 1,1,"town",4,5; setmapflagnosave "cave","town",5,4;', "error " * 3),
        ('savepoint "town",4,4; waitingroom2bg("town",4,5,"",""); waitingroom2bg("-",4,4,"","");', "error error"),
        ('unitwarp 0,"keep",7,9;', "note"),
        ('unitwarp getcharid(3),"keep",8,9;', "error"),
        ('unitwarp .@mob,"keep",8,9; unitwarp 0,"keep",-1,-1; unitwarp 0,"this",8,9;', ""),
        ('setcell "town",4,4,4,4,cell_walkable,1; warp "town",4,4;', ""),
        ('setcell "town",4,4,4,4,cell_walkable,.@open; warp "town",4,4;', ""),
        ('setcell "town",4,5,4,5,cell_walkable,1; warp "town",4,4;', "note"),
        ('setcell "town",3,4,3,4,cell_walkable,1; warp "town",4,4;', "note"),
        ('setcell "town",5,5,5,5,cell_walkable,1; warp "town",4,4;', "error"),
        ('.@x = 3; warp "town",.@x,4;', "note"),
        ('setcell "town",4,4,4,4,cell_shootable,1; warp "town",4,4;', "error"),
        ('.@warp = 1; warp: mes "warp"; warp /* to */ "town" , 4 , 4 ;', "error"),
    ],
)
@pytest.mark.parametrize("emulator", EMULATORS)
def test_arrivals_of_commands(tmp_path, emulator, text, expected):
    assert severities(tmp_path, "arrival_blocked", code(text), emulator) == expected.strip()


@pytest.mark.parametrize(
    ("text", "rathena", "hercules"),
    [
        ('save "town",4,4;', "error", ""),
        ('savepoint "town",4,4,1,1;', "error", "error"),
        ('savepoint "town",4,4,2,1;', "", "error"),
        ('savepoint "town",4,4,150000;', "error", "error"),
        ('warpparty "town",4,4,1,"cave",2,2;', "", "error"),
        ('bg_create "town",4,4; bg_join 1,"town",4,5;', "error error", ""),
        ('bg_create_team "town",4,4; instance_set_respawn "town",4,5;', "", "error error"),
    ],
)
def test_each_emulator_has_its_own_commands(tmp_path, text, rathena, hercules):
    found = [severities(tmp_path / each, "arrival_blocked", code(text), each) for each in EMULATORS]
    assert found == [rathena, hercules]


@pytest.mark.parametrize(
    ("script", "lines"),
    [
        ('function|script|Go|{ warp getarg(0),getarg(1),getarg(2); }\n-|script|N|-1,{ Go("town",4,4); }', [2]),
        ('-|script|N|-1,{ callfunc "Go",4; callfunc "Go",2; }\nfunction|script|Go|{ warp "town",getarg(0),4; }', [1]),
        ('-|script|N|-1,{ callsub L_A,4;\ncallsub L_B,4;\nL_A: return;\nL_B: warp "town",getarg(0),4; }', [2]),
        ('-|script|N|-1,{ function Go;\nGo 4;\nfunction Go { .@x = getarg(0); warp "town",.@x,4; } }', [2]),
        ('-|script|N|-1,{ set .@m$,"town"; .@x = 4; warp .@m$,.@x,4; }', [1]),
        ('-|script|N|-1,{ warp instance_mapname("town"),4,4; }', [1]),
        ('-|script|N|-1,{ setarray .x[0],1,4; setarray .y[0],4,4; warp "town",.x[.@i],.y[.@i]; }', [1]),
        ('-|script|N|-1,{ setarray .x[0],1,4; setarray .y[0],4,1; warp "town",.x[.@i],.y[.@i]; }', []),
        ('-|script|N|-1,{ setarray .x[0],4,4; setarray .y[0],4,4; warp "town",.x[.@i],.y[.@j]; }', []),
        ('-|script|N|-1,{ .@x = 1; .@x = 4; warp "town",.@x,4; .@x = 2; }', [1]),
        ('-|script|N|-1,{ .@x = 4; .@x = 1; warp "town",.@x,4; }', []),
        ('-|script|N|-1,{ .@x = 4; .@x -= 3; warp "town",.@x,4; }', []),
        ('-|script|N|-1,{ .@x = 4; input .@x; warp "town",.@x,4; }', []),
    ],
)
def test_a_place_is_followed_through_arguments_variables_and_tables_to_a_warning(tmp_path, script, lines):
    found = rogue_path.audit(server(tmp_path, "rathena", script), only="arrival_blocked").findings
    assert [(each.line, each.at, each.severity) for each in found] == [(line, (4, 4), "warning") for line in lines]


@pytest.mark.parametrize(
    ("text", "file", "expected"),
    [
        ("{}", "npc/a.txt", "error"),
        ('if (RENEWAL) mes "new"; {}', "npc/a.txt", "error"),
        ("if (RENEWAL) {}", "npc/a.txt", "error"),
        ("if (!RENEWAL) {}", "npc/re/a.txt", ""),
        ("if (checkre(0)) end; else if (a) end; else {}", "npc/a.txt", ""),
        ("if (RENEWAL) {{ close; }} {}", "npc/a.txt", ""),
        ("if (!RENEWAL) {{ close; }} {}", "npc/a.txt", "error"),
        ("if (checkre(0) == 0) {}", "npc/re/a.txt", ""),
        ("if (RENEWAL == 0) end; {}", "npc/a.txt", "error"),
        ("if (!RENEWAL) if (a) end; else {}", "npc/a.txt", ""),
        ("if (RENEWAL) if (a) end; else {}", "npc/re/a.txt", "error"),
        ("if (!RENEWAL && a) {}", "npc/a.txt", ""),
        ("if (!RENEWAL && a) {}", "npc/re/a.txt", ""),
        ("switch (checkre(0)) {{ case 0: {} }}", "npc/a.txt", ""),
        (".@re = checkre(0); if (!.@re) {}", "npc/a.txt", ""),
    ],
)
@pytest.mark.parametrize(
    ("kind", "command"), [("arrival_blocked", 'warp "town",5,4;'), ("unknown_map", 'pvpon "old";')]
)
def test_the_other_mode_excuses_a_command_only_under_a_test_of_the_mode(tmp_path, kind, command, text, file, expected):
    other = map_cache({"town": TOWN.replace("#", "."), "old": TOWN})
    files = {
        "db/pre-re/map_cache.dat": other,
        LIST: f"npc: {file}",
        file: code(text.format(command)).replace("|", "\t"),
    }
    assert severities(tmp_path, kind, "", files=files) == expected


def test_a_test_of_the_mode_excuses_nothing_that_is_wrong_in_both(tmp_path):
    files = {"db/pre-re/map_cache.dat": map_cache(MAPS)}
    script = code('if (RENEWAL_EXP) { warp "town",5,4; pvpon "old"; }')
    assert severities(tmp_path, "arrival_blocked,unknown_map", script, files=files) == "warning warning"


INTO_THE_ROOM = "town,1,1,0|warp|in|0,0,cave,10,2\n"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("", "error"),
        ("cave,11,4,0|warp|out|0,0,town,0,0", ""),
        ("cave,8,4,0|warp|out|1,0,town,0,0", ""),
        ("cave,7,4,0|warp|out|1,0,town,0,0", "error"),
        ('cave,1,1,0|script|G|100,{ warp "SavePoint",0,0; }', ""),
        ('cave,1,1,0|script|G|100,{ mes "warp"; }', "error"),
        ('cave,1,1,0|script|G|100,{ callfunc "F"; }', ""),
        ('cave,1,1,0|script|G|100,{ donpcevent "H::OnGo"; }', ""),
        ('cave,1,1,0|script|G|100,{ atcommand "@go 0"; }', ""),
        ("cave,1,1,0|script|G|100,{ callsub L; L: return; }", "error"),
        ('cave,1,1,0|script|G|100,{ OnInit: waitingroom "Wait",2; }', "error"),
        ('cave,1,1,0|script|G|-1,{ warp "SavePoint",0,0; }', "error"),
        ('cave,9,1,0|script|G|-1,0,0,{ warp "SavePoint",0,0; }', ""),
        ('-|script|G|-1,{ warp "SavePoint",0,0; }\ncave,1,1,0|duplicate(G)|H|100', ""),
        (code('mapwarp "cave","town",0,0;'), ""),
        (code('areawarp "cave",0,0,1,1,"town",0,0;'), ""),
        ('cave,1,1,0|script|G|-1,{ mapwarp strnpcinfo(4),"town",0,0; }', ""),
        (code('setcell "cave",8,2,8,2,cell_walkable,1;'), ""),
        ("cave|mapflag|loadevent", "warning"),
        ("cave|mapflag|loadevent|off\ntown|mapflag|loadevent", "error"),
        (code('monster "cave",10,1,"S",1001,1,"N::OnDead"; OnDead: warp "SavePoint",0,0;'), "warning"),
        (code('monster "cave",0,0,"S",1001,1,"N::OnDead"; OnDead: warp "SavePoint",0,0;'), "warning"),
        (code('monster "cave",1,1,"S",1001,1,"N::OnDead"; OnDead: warp "SavePoint",0,0;'), "error"),
        (code('monster "cave",10,1,"S",1001,1;'), "error"),
        (code('warp "cave",10,1; sleep2 9000; warp "SavePoint",0,0;'), "error warning"),
        (code('warp "cave",10,1; addtimer 9000,"N::OnBack";'), "error warning"),
    ],
)
def test_a_trap_is_an_island_with_no_way_out(tmp_path, script, expected):
    assert severities(tmp_path, "trap", INTO_THE_ROOM + script) == expected


@pytest.mark.parametrize(("x", "expected"), [(17, ""), (18, "error")])
def test_an_npc_leads_out_from_as_far_as_a_player_sees(tmp_path, x, expected):
    script = f'town,1,1,0|warp|in|0,0,keep,1,1\nkeep,{x},1,0|script|G|100,{{ warp "SavePoint",0,0; }}'
    assert severities(tmp_path, "trap", script) == expected


def test_a_trap_gives_its_size_and_is_entered_from_a_wall_but_is_never_an_instance(tmp_path):
    script = "town,1,1,0|warp|a|0,0,cave,10,5\ntown,2,1,0|warp|b|0,0,1@inst,2,2\ntown,3,1,0|warp|c|0,0,cave,0,0"
    (trap,) = rogue_path.audit(server(tmp_path, "rathena", script), only="trap").findings
    assert (trap.line, trap.at, "island of 15 cells." in trap.message) == (1, (10, 5), True)


@pytest.mark.parametrize(
    ("way_to_the_keep", "expected"),
    [
        ("", ""),
        ("town,9,1,0|warp|b|0,0,keep,2,2", "error"),
        ("town,9,1,0|warp|b|0,0,keep,0,0", "error"),
        ('town,9,1,0|script|G|100,{ warp "keep",2,2; }', "error"),
        ("cave,1,1,0|warp|b|0,0,keep,2,2", ""),
        ("cave,1,1,0|warp|b|0,0,keep,2,2\ntown,9,1,0|warp|c|0,0,cave,2,2", "error"),
        (code('warp "cave",11,1;'), "warning"),
    ],
)
def test_only_a_trap_that_players_can_get_to_counts(tmp_path, way_to_the_keep, expected):
    script = "town,1,1,0|warp|a|0,0,town,9,8\nkeep,1,1,0|warp|in|0,0,cave,10,2\n" + way_to_the_keep
    assert severities(tmp_path, "trap", script, files={"conf/char_athena.conf": "start_point: town,2,2"}) == expected


BOUNCE = "town,1,1,0|warp|gate#1|1,1,cave,0,0\n"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("cave,1,1,0|warp|w|0,0,town,2,2", "warning"),
        ("cave,1,1,0|warp|w|0,0,town,2,3", ""),
        ("cave,1,1,0|warp|w|0,0,town,0,0", ""),
        (code('warp "town",2,2;'), "warning"),
        (code('warp "town",2,2; disablenpc "gate#1";'), ""),
        (code('warp "town",2,2; disablenpc "gate#" + .@n;'), ""),
        (code('warp "town",2,2; disablenpc .@kind$ + "#1";'), ""),
        (code('warp "town",2,2; disablenpc "ate#" + .@n; disablenpc "gate"; hideonnpc "gate#1";'), "warning"),
        ("town,9,1,0|warp|ring|0,0,town,9,1", ""),
        ("town,9,1,0|warp|ring|0,0,town,9,1\ncave,1,1,0|warp|into|0,0,town,9,1", "warning"),
    ],
)
def test_arrivals_in_triggers(tmp_path, script, expected):
    assert severities(tmp_path, "arrival_in_trigger", BOUNCE + script) == expected


def test_a_trader_is_clicked_though_its_code_only_runs_events(tmp_path):
    script = "keep,19,9,4|{}|A|100,{{ OnInit: sellitem 501; }}"
    found = [severities(tmp_path, "npc_in_wall", script.format(type), "hercules") for type in ("trader", "script")]
    assert found == ["warning", ""]


def test_a_ring_is_broken_by_a_warp_that_a_script_disables_or_that_lands_off_the_map(tmp_path):
    ring = "town,1,1,0|warp|a|0,0,cave,1,1\ncave,1,1,0|warp|b|1,1,town,1,1\n"
    assert severities(tmp_path, "warp_loop", ring) == "error error"
    assert severities(tmp_path, "warp_loop", ring + code('disablenpc "b";')) == ""
    assert severities(tmp_path, "warp_loop", "town,0,1,0|warp|a|2,2,town,-1,1") == ""


@pytest.mark.parametrize(
    ("warp", "expected"),
    [
        ("keep,1,1,0|warp|w|0,0,keep,3,4", "warning"),
        ("keep,1,1,0|warp|w|0,0,keep,3,5", ""),
        ("keep,1,1,0|warp|w|0,0,town,2,2", ""),
        ("keep,1,1,0|warp|w|0,0,keep,0,0", ""),
        ("keep,1,1,0|warp|w|1,1,keep,2,2", ""),  # a ring
        ("cave,7,1,0|warp|door|0,0,cave,9,1", ""),
    ],
)
def test_warps_that_go_nowhere(tmp_path, warp, expected):
    assert severities(tmp_path, "warp_goes_nowhere", warp) == expected


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("town,5,4,0|script|T|-1,2,2,{ OnTouch: end; }", "warning"),
        ("town,5,4,0|script|T|100,2,2,{ mes 1; OnTouch: end; }", "note"),
        ("town,5,4,0|script|T|111,2,2,{ mes 1; OnTouch: end; }", "warning"),
        ("town,5,4,0|script|T|111,2,2,{ mes 1; }", "note"),
        ("town,5,4,0|script|T|WARPNPC,2,2,{ mes 1; }", "warning"),
        ("town,5,4,0|script|T|-1,2,2,{ mes 1; }", "warning"),
        ("rock,1,1,0|script|T|-1,1,1,{ OnTouch: end; }", ""),
        ("rock,2,1,0|script|T|-1,1,1,{ OnTouch: end; }", "warning"),
        ("town,5,4,0|script|T|-1,3,2,{ OnTouch: end; }", ""),
        ("town,5,4,0|script|T|-1,{ OnTouch: end; }", ""),
        ("town,5,4,0|script|T|-1,2,2,{ end; OnInit: end; }", ""),
        ('town,5,4,0|script|T|-1,2,2,{ movenpc "T",1,1; }', ""),
        ("-|script|T|-1,{ OnTouch: end; }\ntown,5,4,0|duplicate(T)|U|-1,1,1", "warning"),
        ("town,5,4,0|warp|w|2,2,cave,0,0\ntown,1,1,0|warp|v|-1,0,cave,0,0", "error error"),
        ('town,1,1,0|script|P|100,{ warpportal 3,4,"cave",0,0; warpportal 2,4,"cave",0,0; }', "warning"),
    ],
)
def test_triggers_with_no_floor(tmp_path, script, expected):
    assert severities(tmp_path, "trigger_blocked", script, files=ROCK) == expected


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("town,1,1,4|script|B|101,{}", "warning"),
        ("town,1,1,4|shop|B|101,501:50", "warning"),
        ("town,1,2,4|script|B|101,{}", ""),
        *((f"town,1,1,4|script|B|{sprite},{{}}", "") for sprite in ("-1", "111", "HIDDEN_WARP_NPC", "844", "32767")),
        ("town,1,1,4|script(CLOAKED)|B|101,{}", ""),
        ("-|script(HIDDEN)|C|-1,{}\ntown,1,1,4|duplicate(C)|B|101", ""),
        ("town,1,1,4|script|B|101,{ OnInit: disablenpc(); }", ""),
        ("town,1,1,4|script|B|101,{ OnInit: hideonnpc strnpcinfo(0); }", ""),
        ('town,1,1,4|script|B|101,{ cloakonnpc instance_npcname("A"); }', ""),
        ('town,1,1,4|script|B|101,{ movenpc "A",2,2; }', ""),
        ('town,1,1,4|script|B|101,{ disablenpc "C"; enablenpc "A"; }', "warning"),
        ("town,1,1,0|warp|v|0,0,cave,1,1", ""),
        ("town,1,1,0|warp|v|0,0,cave,1,1\ntown,1,1,0|warp|w|1,1,cave,1,1", ""),
        ("town,1,1,0|warp|v|0,0,cave,1,1\ntown,1,1,0|warp|w|0,0,cave,1,2", "warning"),
        ("town,1,1,0|warp|v|0,0,cave,1,1\ntown,1,1,0|warp|w|0,0,keep,1,1", "warning"),
    ],
)
def test_overlaps(tmp_path, second, expected):
    assert severities(tmp_path, "overlap", "town,1,1,4|script|A|100,{}\n" + second) == expected


@pytest.mark.parametrize(
    ("npc", "words"),
    [
        ("keep,7,9,4|script|A|100,{}", None),
        ("keep,8,9,4|script|A|100,{}", "within 4"),
        ("keep,17,9,4|shop|A|100,501:50", "within 4"),
        ("keep,18,9,4|shop|A|100,501:50", "within 14"),
        ("keep,19,9,4|script|A|111,{}", "within 14"),
        ("keep,19,9,4|script|A|-1,{}", None),
        ("keep,19,9,4|script|#A|111,{}", None),
        ("keep,19,9,4|script|A|844,{}", None),
        ("keep,19,9,4|script|A|139,16,0,{}", None),
        ("keep,19,9,4|script|A|100,{ npcwalkto 1,1; }", None),
        ("keep,19,9,4|script|A|100,{ end; OnInit: end; }", None),
        ("keep,19,9,4|script|A|100,{ close; OnInit: end; }", "within 14"),
        ("keep,19,9,4|script|A|100,{ if (getgmlevel() < 99) end; }", None),
        ("rock,5,5,4|script|A|100,{}", None),
        ("rock,6,5,4|script|A|100,{}", "within 14"),
    ],
)
def test_npcs_in_walls(tmp_path, npc, words):
    found = rogue_path.audit(server(tmp_path, "rathena", npc, ROCK), only="npc_in_wall").findings
    severity = "note" if words == "within 4" else "warning"
    assert [(words in each.message, each.severity) for each in found] == ([(True, severity)] if words else [])


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("keep,12,4,0,0|monster|S|1001,1,0,0", "note"),
        ("keep,13,4,0,0|monster|S|1001,1,0,0", "warning"),
        ("keep,5,4,0,2|monster|S|1001,1,0,0\nkeep,4,4,0,2|monster|S|1001,1,0,0", "warning warning"),
        ("keep,20,4,-1,1|monster|S|1001,1,0,0", ""),
        ("keep,20,4,1,-1|monster|S|1001,1,0,0", "warning"),
        (code('areamonster "town",7,6,3,2,"S",1001,1;'), "warning"),
        (code('areamonster "town",3,2,8,2,"S",1001,1;'), ""),
        (code('monster "town",5,4,"S",1001,1; guardian "town",5,5,"S",1001;'), "note note"),
        (code('bg_monster 1,"town",50,4,"S",1001;'), "note"),
        (code('monster "keep",9,0,"S",1001,1; monster "town",-1,-1,"S",1001,1; monster "this",5,4,"S",1001,1;'), ""),
        (code('monster "town",2,4,"S",1001,1;'), ""),
    ],
)
@pytest.mark.parametrize("emulator", EMULATORS)
def test_spawns(tmp_path, emulator, script, expected):
    assert severities(tmp_path, "spawn_blocked", script, emulator) == expected.strip()


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("7,6,3,2,cell_walkable,0", "note"),
        ("7,6,3,2,CELL_WALKABLE,false", "note"),
        ("8,6,3,2,cell_walkable,0", ""),
        ("7,6,3,2,cell_walkable,1", ""),
        ("7,6,3,2,cell_shootable,0", ""),
        ("7,6,3,2,cell_walkable,.@open", ""),
        ('1,1,1,1,cell_walkable,0; setwall "town",2,4,3,6,0,"w"', ""),
        ('1,1,1,1,cell_walkable,0; setwall "town",3,4,3,2,0,"w"', "note"),
    ],
)
def test_setcell(tmp_path, arguments, expected):
    assert severities(tmp_path, "setcell_no_effect", code(f'setcell "town",{arguments};')) == expected


@pytest.mark.parametrize(("drawn", "expected"), [("S#.", "note"), ("S#G", "error"), ("S#M", "error"), ("@#..", "note")])
def test_a_region_that_holds_a_marker_is_an_error(drawn, expected):
    (finding,) = rogue_path.audit(rogue_path.parse(drawn)).findings
    assert (finding.severity, finding.at, "from the start" in finding.message) == (expected, (2, 0), True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('warp "town",rand(3),4; warp "town",rand(4),4; warp "town",rand(9,20),1; warp "town",rand(2),rand(2);', None),
        ('warp "town",rand(5),4;', "on 1 of the 5 (20%), such as town (4,4)"),
        ('warp "town",rand(1,8),rand(4,6);', "on 6 of the 24 (25%), such as town (4,5)"),
        ('setcell "town",5,4,5,4,cell_walkable,1; warp "town",rand(1,8),4;', None),
        ('warp "town",rand(20,30),4;', "lands off the map"),
    ],
)
def test_a_random_range_gives_the_share_of_it_that_strands(tmp_path, text, expected):
    found = rogue_path.audit(server(tmp_path, "rathena", code(text)), only="arrival_blocked").findings
    assert [expected in each.message for each in found] == ([True] if expected else [])
