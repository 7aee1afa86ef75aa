"""The kinds of finding about names, instances and marks, each beside its near misses."""

import pytest
from support.audited import server

import rogue_path

EMULATORS = ("rathena", "hercules")
KNOWN = """\
town,1,1,4|script|Gate#north::Gate1|100,{ end; OnOpen: end; }
town,2,1,4|duplicate(Gate1)|Gate2|100
town,1,2,0|warp|exit|0,0,cave,1,1
tawn,1,1,4|script|Skipped|100,{ end; }
function|script|F_Heal|{ return; }
"""


def audited(folder, kind, script, emulator="rathena", files=None):
    return rogue_path.audit(server(folder, emulator, script, files), only=kind).findings


@pytest.mark.parametrize("emulator", EMULATORS)
@pytest.mark.parametrize(
    ("code", "missing"),
    [
        ('enablenpc "Gate1"; disablenpc "exit"; hideonnpc "Gate" + 2; enablenpc "Skipped";', []),
        ('enablenpc "Gate#north"; enablenpc "gate1"; initnpctimer "Gate3";', ["Gate#north", "gate1", "Gate3"]),
        ('enablenpc "Gate" + Zeny; enablenpc strnpcinfo(3); initnpctimer;', []),
        ('donpcevent "Gate2::OnOpen"; addtimer 1,"Gate1::OnOpen"; donpcevent "::OnOpen";', []),
        ('donpcevent "Gate2::OnShut"; doevent "Gate3::OnOpen";', ["Gate2::OnShut", "Gate3"]),
        ('donpcevent "exit::OnOpen"; donpcevent "::OnShut";', ["exit::OnOpen", "::OnShut"]),
        ('donpcevent "Gate1:OnOpen";', ["Gate1:OnOpen"]),
        ('monster "town",1,1,"S",1001,1,"Gate1::OnDead"; killmonster "town","Gate1::OnDead";', ["Gate1::OnDead"]),
        ('killmonster "town","All"; killmonster "town","Gate1::OnGone";', ["Gate1::OnGone"]),
        ('callfunc "F_Heal"; callfunc("F_Hael");', ["F_Hael"]),
    ],
)
def test_unknown_names(tmp_path, emulator, code, missing):
    found = audited(tmp_path, "unknown_name", f"{KNOWN}-|script|N|-1,{{ {code} }}", emulator)
    assert sorted(each.subject for each in found) == sorted(missing)


@pytest.mark.parametrize(("first", "expected"), [(2, ["note"]), (4, ["warning", "warning"])])
def test_a_built_name_is_only_a_note_if_its_command_also_gets_one_that_exists(tmp_path, first, expected):
    code = f'for (.@i = {first}; .@i <= {first + 1}; .@i++) enablenpc "Gate" + .@i;'
    found = audited(tmp_path, "unknown_name", f"{KNOWN}-|script|N|-1,{{ {code} }}")
    assert [each.severity for each in found] == expected


@pytest.mark.parametrize(("command", "on_rathena"), [("donpcevent", 0), ("doevent", 1)])
def test_only_some_of_rathenas_events_ignore_case(tmp_path, command, on_rathena):
    script = f'{KNOWN}-|script|N|-1,{{ {command} "GATE1::OnOpen"; }}'
    assert [len(audited(tmp_path / each, "unknown_name", script, each)) for each in EMULATORS] == [on_rathena, 1]


@pytest.mark.parametrize("emulator", EMULATORS)
@pytest.mark.parametrize(
    ("event", "count"),
    [("0", 0), ("Gate1::OnOpen", 0), ('"Gate1::OnOpen"', 0), ("Gate1::OnX", 1), ("123", 0), ("1234", 1)],
)
def test_a_spawns_event_must_exist(tmp_path, emulator, event, count):
    script = f"{KNOWN}town,1,1,0,0|monster|S|1001,1,0,0,{event}"
    assert len(audited(tmp_path, "unknown_name", script, emulator)) == count


@pytest.mark.parametrize(
    ("code", "meant"),
    [('enablenpc "gate1";', "Gate1"), ('doevent "Gate1::OnOpne";', "OnOpen"), ('callfunc "F_Hael";', "F_Heal")],
)
def test_the_fix_offers_the_closest_name(tmp_path, code, meant):
    (finding,) = audited(tmp_path, "unknown_name", f"{KNOWN}-|script|N|-1,{{ {code} }}")
    assert finding.fix.endswith(f" {meant}.")


@pytest.mark.parametrize(
    ("first", "second", "counts"),
    [
        ("A", "A", [1, 1]),
        ("A", "a", [0, 0]),
        ("A::one", "A::two", [0, 0]),
        ("A::one", "B::one", [1, 1]),
        ("x" * 23 + "1", "x" * 23 + "2", [0, 0]),
        ("x" * 24 + "1", "x" * 24 + "2", [0, 1]),
    ],
)
def test_the_later_of_two_with_one_unique_name_is_reported(tmp_path, first, second, counts):
    script = f"town,1,1,4|script|{first}|100,{{ end; }}\ntown,1,2,0|warp|{second}|0,0,cave,1,1"
    found = [audited(tmp_path / each, "duplicate_name", script, each) for each in EMULATORS]
    assert list(map(len, found)) == counts
    assert all(each.line == 2 and "npc/a.txt:1" in each.message for findings in found for each in findings)


@pytest.mark.parametrize(
    ("map", "code", "count"),
    [
        ("1@inst", 'warp "1@inst",3,3;', 1),
        ("1@inst", 'monster "1@inst",3,3,"S",1001,1; mapannounce "1@inst","Hello",0;', 2),
        ("1@inst", 'warp instance_mapname("1@inst"),3,3; warp strnpcinfo(4),3,3; warp "town",1,1;', 0),
        ("1@inst", 'instance_warpall "1@inst",3,3; end; OnInit: monster "1@inst",3,3,"S",1001,1;', 0),
        ("town", 'warp "1@inst",3,3;', 0),
    ],
)
def test_an_instances_script_must_act_on_its_copy(tmp_path, map, code, count):
    script = f"{map},1,1,4|script|N|100,{{ {code} }}"
    assert [len(audited(tmp_path / each, "leaves_instance", script, each)) for each in EMULATORS] == [count, 0]


@pytest.mark.parametrize("emulator", EMULATORS)
@pytest.mark.parametrize(
    ("code", "count"),
    [
        ("viewpoint 0,1,1,1,0; viewpoint 2,1,1,1,0; viewpoint Zeny,1,1,1,0;", 0),
        ("viewpoint 3,1,1,1,0;", 1),
        ("viewpoint -1,1,1,1,0;", 1),
        ('navigateto "keep",7,9; navigateto "keep"; navigateto "keep",0,0;', 0),
        ('navigateto "keep",8,9;', 1),
        ('mes "<NAVI>Here<INFO>keep,7,9,0,101,0</INFO></NAVI>";', 0),
        ('mes "<NAVI>Here<INFO>keep,90,9,0,101,0</INFO></NAVI>";', 1),
    ],
)
def test_marks(tmp_path, emulator, code, count):
    assert len(audited(tmp_path, "mark_misplaced", f"town,1,1,4|script|N|100,{{ {code} }}", emulator)) == count
