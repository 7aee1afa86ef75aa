"""The kinds that ask where players can get to from the start point."""

import pytest
from support.audited import MAPS, server
from support.servers import map_cache

import rogue_path

START = {"conf/char_athena.conf": "start_point: town,2,2"}
SPLIT = {"db/map_cache.dat": map_cache(MAPS | {"town": "/".join(["....#" + "." * 20] * 6)})}
SMITH = 'keep,2,2,4|script|Smith|100,{ mes "Hello."; }\n'


def found(folder, script, kind="unreachable"):
    return rogue_path.audit(server(folder, "rathena", script, START), only=kind).findings


def npc(place, code, name="N"):
    return f"{place},4|script|{name}|100,{{ {code} }}\n"


@pytest.mark.parametrize(
    ("way", "is_reached"),
    [
        ("", False),
        ("town,1,1,0|warp|in|0,0,keep,1,1", True),
        ("town,5,4,0|warp|walled_in|0,0,keep,1,1", False),
        ("cave,1,1,0|warp|in|0,0,keep,1,1", False),
        ('town,1,1,0|warp|in|0,0,keep,1,1\n-|script|I|-1,{ OnInit: disablenpc "in"; }', True),
        (npc("town,1,1", 'warp "keep",1,1;'), True),
        (npc("town,1,1", 'savepoint "keep",1,1;'), True),
        (npc("town,1,1", 'warp "keep",X,Y;'), True),
        (npc("town,1,1", 'warp "ke" + Rest$,1,1;'), True),
        (npc("town,1,1", 'warp "ca" + Rest$,1,1;'), False),
        (npc("town,1,1", 'mapwarp "town","keep",1,1;'), True),
        (npc("town,1,1", 'mapwarp "cave","keep",1,1;'), False),
        (npc("town,1,1", 'doevent "F::OnGo";') + '-|script|F|-1,{ OnGo: warp "keep",1,1; }', True),
        (npc("keep,1,1", 'doevent "F::OnGo";') + '-|script|F|-1,{ OnGo: warp "keep",1,1; }', False),
        ('-|script|F|-1,{ OnPCLoginEvent: warp "keep",1,1; }', True),
    ],
)
def test_an_npc_is_unreachable_unless_something_may_lead_to_it(tmp_path, way, is_reached):
    assert [each.subject for each in found(tmp_path, SMITH + way)] == ([] if is_reached else ["Smith"])


@pytest.mark.parametrize(
    "only",
    [
        "-1,{ end; }",
        "111,{ end; }",
        "45,1,1,{ OnTouch: end; }",
        "100,{ OnInit: end; }",
        "100,{ if (getgmlevel() < 99) end; }",
    ],
)
def test_an_npc_that_players_are_not_meant_to_click_does_not_count(tmp_path, only):
    assert not found(tmp_path, f"keep,2,2,4|script|N|{only}")


def test_there_is_one_finding_an_island_and_its_fix_names_what_leads_there(tmp_path):
    (alone,) = found(tmp_path / "a", SMITH + npc("keep,3,9", "end;"))
    assert alone.message == "Smith at keep (2,2) is on a map that nothing leads to from the start; so is 1 more NPC"
    (behind,) = found(tmp_path / "b", SMITH + "cave,1,1,0|warp|ladder|0,0,keep,1,1")
    assert "ladder in npc/a.txt:2" in behind.fix
    (circling,) = found(tmp_path / "c", SMITH + "keep,1,1,0|warp|stairs|0,0,keep,1,9")
    assert "stairs" not in circling.fix


@pytest.mark.parametrize(("x", "expected"), [(17, 0), (18, 1)])
def test_an_npc_on_another_island_counts_only_out_of_sight(tmp_path, x, expected):
    folder = server(tmp_path, "rathena", npc(f"town,{x},2", "end;"), START | SPLIT)
    messages = [each.message for each in rogue_path.audit(folder, only="unreachable").findings]
    assert len(messages) == expected and all("an island of 95 cells" in message for message in messages)
    opened = npc(f"town,{x},2", "end;") + npc("town,1,1", 'setcell "town",4,1,4,1,cell_walkable,1;', "Lever")
    assert not rogue_path.audit(server(tmp_path, "rathena", opened, START | SPLIT), only="unreachable").findings


@pytest.mark.parametrize(
    ("place", "expected"),
    [('"to"+A$,20,2', 0), ('"to"+A$,X,Y', 0), ('"to"+A$,1,2', 1), ("A$,20,2", 0), ("A$,X,Y", 1)],
)
def test_a_command_whose_map_is_not_known_may_lead_only_to_its_cell(tmp_path, place, expected):
    script = npc("town,20,2", "end;") + npc("town,1,1", f"warp {place};", "Ferry")
    assert (
        len(rogue_path.audit(server(tmp_path, "rathena", script, START | SPLIT), only="unreachable").findings)
        == expected
    )


def test_a_reset_switch_outside_the_rooms_is_not_meant_to_be_reached(tmp_path):
    script = npc("town,20,2", 'donpcevent "F::OnReset";') + "-|script|F|-1,{ OnReset: end; }"
    assert not rogue_path.audit(server(tmp_path, "rathena", script, START | SPLIT), only="unreachable").findings


def test_a_spare_map_and_the_game_masters_room_are_not_meant_to_be_reached(tmp_path):
    assert not found(tmp_path / "spare", npc("town,1,1", "end;") + "keep,2,2,4|duplicate(N)|Copy|100")
    assert not found(tmp_path / "staff", SMITH + npc("keep,1,1", "if (getgmlevel() < 99) end;"))
    assert found(tmp_path / "more", npc("town,1,1", "end;") + SMITH + "keep,3,2,4|duplicate(N)|Copy|100")


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("cave,2,2,4|duplicate(N)|Copy|100", ["warning"]),
        ("town,1,2,4|duplicate(N)|Copy|100", ["note"]),
        ("town,1,2,4|duplicate(N)|Copy|100\n" + npc("town,21,2", "end;", "Other"), ["warning"]),
        ("town|mapflag|battleground", []),
        ("town|mapflag|battleground|off", ["warning"]),
    ],
)
def test_an_island_matters_less_if_its_npcs_are_met_nearby_or_it_is_in_a_battleground(tmp_path, more, expected):
    folder = server(tmp_path, "rathena", npc("town,20,2", "end;") + more, START | SPLIT)
    assert [each.severity for each in rogue_path.audit(folder, only="unreachable").findings] == expected


@pytest.mark.parametrize(("caller", "expected"), [("town", ["drop"]), ("keep", [])])
def test_a_function_leads_only_from_the_npcs_that_call_it(tmp_path, caller, expected):
    script = 'function|script|F|{ warp "keep",2,2; end; }\nkeep,1,1,0|warp|drop|0,0,cave,10,2\n'
    script += "town,1,1,0|warp|round|0,0,town,9,8\n"
    assert [
        each.subject for each in found(tmp_path, script + npc(f"{caller},3,1", 'callfunc "F";'), "trap")
    ] == expected


MAY_LOAD = "Header: {Type: PLAYER_GROUP_DB, Version: 1}\nBody:\n  - {Id: 0, Name: Player, Commands: {load: true}}\n"


@pytest.mark.parametrize(
    ("more", "groups", "ending"),
    [
        ("", "", "out: a Butterfly Wing"),
        ("cave,1,1,0|warp|out|0,0,town,2,2", MAY_LOAD, "out: a Butterfly Wing, a Fly Wing, @load"),
        ("cave,1,1,0|warp|out|0,0,town,2,2\ncave|mapflag|noreturn", "", "out: a Fly Wing"),
        ("cave,1,1,0|warp|out|0,0,town,2,2\ncave|mapflag|noteleport", "", "out: a Butterfly Wing"),
        ("cave|mapflag|noreturn\ncave|mapflag|nowarp", MAY_LOAD, "no wing gets the player out either"),
    ],
)
def test_a_trap_says_what_gets_the_player_out(tmp_path, more, groups, ending):
    files = START | ({"conf/groups.yml": groups} if groups else {})
    folder = server(tmp_path, "rathena", "town,1,1,0|warp|in|0,0,cave,10,2\n" + more, files)
    (trap,) = rogue_path.audit(folder, only="trap").findings
    assert "on foot" in trap.message and trap.message.endswith(ending)


@pytest.mark.parametrize(
    ("sender", "expected"),
    [
        (npc("town,3,1", 'warp "cave",10,2;'), ["error"]),
        (npc("town,3,1", 'bg_warp 1,"cave",10,2;'), []),
        ("keep|mapflag|nosave|cave,10,2", ["warning"]),
    ],
)
def test_a_battleground_is_no_trap_and_a_place_for_logging_in_may_not_be(tmp_path, sender, expected):
    script = "town,1,1,0|warp|round|0,0,town,9,8\n" + sender
    assert [each.severity for each in found(tmp_path, script, "trap")] == expected
