"""One script's audit judges only the commands and names that the script bears on, wherever those stand."""

import sys

import pytest
from support.audited import HEADER, server

import rogue_path
from rogue_path.server.running import Server

FLOATING = "-|script|Old|-1,{{ OnInit: {} end; }}\n"
NEW_NPC = "town,1,1,4|script|New|100,{{ {} end; }}\n"


def audited(folder, old, new, files=()):
    server(folder, "rathena", old, {"npc/new.txt": new.replace("|", "\t"), **dict(files)})
    return rogue_path.audit(folder, with_scripts="npc/new.txt")


@pytest.mark.parametrize(
    ("old", "new", "subject"),
    [
        ('-|script|Old|-1,{ donpcevent strnpcinfo(2) + "::OnGo"; }', "town,1,1,4|duplicate(Old)|A#Lost|100", "Lost"),
        ("function|script|F|{ disablenpc strnpcinfo(2); }", "town,1,1,4|script|A#Lost|100,{ F; }", "Lost"),
        ("function|script|F|{ warp strnpcinfo(2),1,1; }", "town,1,1,4|script|A#lost|100,{ F; }", "lost"),
        (FLOATING.format('callfunc "F","lost";'), "function|script|F|{ warp getarg(0),1,1; }", "lost"),
        (FLOATING.format('callfunc "F","Lost";'), "function|script|F|{ disablenpc getarg(0); }", "Lost"),
        (FLOATING.format('donpcevent "New::OnGo";'), NEW_NPC.format(""), "New::OnGo"),
        (FLOATING.format('donpcevent "NEW::OnGo";'), NEW_NPC.format("instance_destroy;"), "NEW::OnGo"),
        (FLOATING.format('donpcevent "New::OnGo";'), "town,1,1,0|warp|New|0,0,town,9,8", "New::OnGo"),
        ('town,1,1,1,1|monster|Slime|1001,1,0,0,"New::OnGo"', NEW_NPC.format(""), "New::OnGo"),
    ],
    ids=[
        "duplicate",
        "function's name",
        "function's map",
        "call's map",
        "call's name",
        "event",
        "in capitals, by all code",
        "warp",
        "spawn",
    ],
)
def test_old_code_is_at_fault_once_the_script_runs_it_or_takes_a_name_that_it_uses(tmp_path, old, new, subject):
    found = [each for each in audited(tmp_path, old, new).findings if each.kind.startswith("unknown")]
    assert [(each.file, each.subject) for each in found] == [("npc/a.txt", subject)]


def test_an_old_call_is_at_fault_once_the_script_supplies_its_function(tmp_path):
    old, new = FLOATING.format('callfunc "F","keep",9,9;'), "function|script|F|{ warp getarg(0),getarg(1),getarg(2); }"
    assert [(each.kind, each.file) for each in audited(tmp_path, old, new).findings] == [
        ("arrival_blocked", "npc/a.txt")
    ]


@pytest.mark.parametrize(("carried", "count"), [("Gone::OnDead", 0), ("Gone::OnOther", 1)])
def test_an_event_that_is_only_counted_may_be_carried_by_the_monsters_of_any_script(tmp_path, carried, count):
    old = FLOATING.format(f'monster "town",1,1,"Slime",1001,1,"{carried}";')
    assert len(audited(tmp_path, old, NEW_NPC.format('killmonster "town","Gone::OnDead";')).findings) == count


@pytest.mark.parametrize(("code", "is_named"), [('mes "Hello.";', False), ('monster "town",1,1,"S",1001,1;', True)])
def test_unread_monsters_are_named_only_if_the_script_has_any(tmp_path, code, is_named):
    old, files = "town,1,1,1,1|monster|Slime|1001,1,0,0", {"db/mob_db.yml": HEADER + "Body: [}"}
    unread = audited(tmp_path, old, NEW_NPC.format(code), files).account.of("unread")
    assert [each.file for each in unread] == ["db/mob_db.yml"] * is_named


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("cave,1,1,0|warp|on|1,1,town,9,8", NEW_NPC.format('warp "cave",1,1;'), "arrival_in_trigger"),
        ("cave,1,1,0|warp|back|0,0,town,9,8", "town,9,8,0|warp|there|0,0,cave,1,1", "warp_loop"),
        ("", NEW_NPC.format('warp "cave",8,1;'), "arrival_blocked"),
        ("", NEW_NPC.format('warp "cave",1,1;'), "trap"),
    ],
)
def test_a_map_that_the_script_only_leads_to_is_checked_for_what_an_arrival_can_cause(tmp_path, old, new, kind):
    assert (kind, "cave") in [(each.kind, each.map) for each in audited(tmp_path, old, new).findings]


def test_a_spare_map_is_no_longer_spare_once_the_script_sends_players_into_its_wall(tmp_path):
    old = "town,1,1,4|script|Old|100,{ end; }\nkeep,2,2,4|duplicate(Old)|Spare|100"
    found = audited(
        tmp_path, old, NEW_NPC.format('warp "keep",9,9;'), {"conf/char_athena.conf": "start_point: town,2,8"}
    )
    assert ("unreachable", "Spare") in [(each.kind, each.subject) for each in found.findings]


def test_a_new_npc_that_nobody_can_reach_is_reported_though_an_old_one_stands_beside_it(tmp_path):
    old, new = "keep,1,1,4|script|Old|100,{ end; }", "keep,2,2,4|script|New|100,{ end; }"
    found = audited(tmp_path, old, new, {"conf/char_athena.conf": "start_point: town,2,8"}).findings
    assert [(each.kind, each.file, each.subject) for each in found] == [("unreachable", "npc/new.txt", "New")]


@pytest.mark.parametrize(("maps", "follows_all"), [(50, False), (51, True)])
def test_all_code_is_followed_at_once_for_a_script_that_leads_to_many_maps(tmp_path, monkeypatch, maps, follows_all):
    asked, follow_code = [], Server.follow_code
    monkeypatch.setattr(Server, "follow_code", lambda *given: asked.append(given[1]) or follow_code(*given))
    found = audited(tmp_path, "", NEW_NPC.format("".join(f'warp "m{number}",1,1;' for number in range(maps))))
    assert len(found.findings) == maps and (None in asked) == follows_all


def test_an_audit_leaves_the_length_of_a_threads_turn_as_it_was(tmp_path):
    usual = sys.getswitchinterval()
    found = rogue_path.audit(server(tmp_path, "rathena", "cave,3,3,1,1|boss_monster|Ogre|1002,1,0,0"), jobs=2)
    assert [each.kind for each in found.findings] == ["boss_spots"] and sys.getswitchinterval() == usual
