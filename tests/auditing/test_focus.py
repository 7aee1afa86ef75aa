"""One script's audit judges only the commands and names that the script bears on, wherever those stand."""

import sys

import pytest
from support.audited import HEADER, server

import rogue_path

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
        (FLOATING.format('donpcevent "New::OnGo";'), NEW_NPC.format(""), "New::OnGo"),
        (FLOATING.format('donpcevent "NEW::OnGo";'), NEW_NPC.format("instance_destroy;"), "NEW::OnGo"),
        (FLOATING.format('donpcevent "New::OnGo";'), "town,1,1,0|warp|New|0,0,town,9,8", "New::OnGo"),
        ('town,1,1,1,1|monster|Slime|1001,1,0,0,"New::OnGo"', NEW_NPC.format(""), "New::OnGo"),
    ],
    ids=["duplicate", "function's name", "function's map", "event", "in capitals, by all code", "warp", "spawn"],
)
def test_old_code_is_at_fault_once_the_script_runs_it_or_takes_a_name_that_it_uses(tmp_path, old, new, subject):
    found = [each for each in audited(tmp_path, old, new).findings if each.kind.startswith("unknown")]
    assert [(each.file, each.subject) for each in found] == [("npc/a.txt", subject)]


@pytest.mark.parametrize(("carried", "count"), [("Gone::OnDead", 0), ("Gone::OnOther", 1)])
def test_an_event_that_is_only_counted_may_be_carried_by_the_monsters_of_any_script(tmp_path, carried, count):
    old = FLOATING.format(f'monster "town",1,1,"Slime",1001,1,"{carried}";')
    assert len(audited(tmp_path, old, NEW_NPC.format('killmonster "town","Gone::OnDead";')).findings) == count


@pytest.mark.parametrize(("code", "is_named"), [('mes "Hello.";', False), ('monster "town",1,1,"S",1001,1;', True)])
def test_unread_monsters_are_named_only_if_the_script_has_any(tmp_path, code, is_named):
    old, files = "town,1,1,1,1|monster|Slime|1001,1,0,0", {"db/mob_db.yml": HEADER + "Body: [}"}
    unread = audited(tmp_path, old, NEW_NPC.format(code), files).account.of("unread")
    assert [each.file for each in unread] == ["db/mob_db.yml"] * is_named


def test_an_audit_leaves_the_length_of_a_threads_turn_as_it_was(tmp_path):
    usual = sys.getswitchinterval()
    found = rogue_path.audit(server(tmp_path, "rathena", "cave,3,3,1,1|boss_monster|Ogre|1002,1,0,0"), jobs=2)
    assert [each.kind for each in found.findings] == ["boss_spots"] and sys.getswitchinterval() == usual
