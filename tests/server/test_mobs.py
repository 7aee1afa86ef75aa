"""The servers' monsters, and `--mob`."""

import pytest
from support.audited import HEADER, found, server
from support.helpers import corpus, records, run
from support.servers import mcache

import rogue_path
from rogue_path import Mob, load_mob

EMULATORS = ("rathena", "hercules")


@pytest.mark.parametrize("emulator", EMULATORS)
def test_a_monster_is_found_by_id_or_name(tmp_path, emulator):
    folder = server(tmp_path, emulator)
    assert [load_mob(folder, name) for name in (1001, "ogre", "1003", "ARCHER")] == [
        Mob(1001, "SLIME", 1, True, False, "defenceless"),
        Mob(1002, "OGRE", 2, True, False, "teleports"),
        Mob(1003, "PLANT", 1, False, False, "defenceless"),
        Mob(1004, "ARCHER", 10, True, False, "defenceless"),
    ]
    with pytest.raises(rogue_path.RoguePathError, match="no monster 'ORGE'; the nearest names are OGRE"):
        load_mob(folder, "ORGE")


YAML, SKILLS = "db/import/mob_db.yml", "db/import/mob_skill_db.txt"
CONF, CONF_SKILLS = "db/mob_db2.conf", "db/mob_skill_db2.conf"
TELEPORT = ",x,idle,26,1,1,0,0,yes,self,rudeattacked"
EXTRA = HEADER + "Footer: {Imports: [{Path: db/x, Mode: %s}]}"


@pytest.mark.parametrize(
    ("files", "ogre"),
    [
        ({YAML: "\ufeff" + HEADER + "Body:\r\n- Id: 1002\r\n  Name: 鬼\r\n  AttackRange: 5"}, (5, True, "teleports")),
        ({YAML: HEADER.encode() + b"Body: [{Id: 1002, Name: \xb1\x81, Ai: 10}]"}, (2, False, "teleports")),
        ({YAML: HEADER + "Body: [{Id: 1002, Ai: 27, Modes: {CanMove: true}}]"}, (2, True, "teleports")),
        ({YAML: HEADER + "Body: [{Id: 1002, Modes: {CanMove: false}}]"}, (2, False, "teleports")),
        ({YAML: EXTRA % "Renewal", "db/x": HEADER + "Body: [{Id: 1002, Ai: 06}]"}, (2, False, "defenceless")),
        ({YAML: EXTRA % "Prerenewal", "db/x": HEADER + "Body: [{Id: 1002, Ai: 06}]"}, (2, True, "teleports")),
        ({SKILLS: f"1002,clear\n-1{TELEPORT}"}, (2, True, "defenceless")),
        (
            {SKILLS: f"1002,clear\n-1{TELEPORT}", YAML: HEADER + "Body: [{Id: 1002, Class: Boss}]"},
            (2, True, "teleports"),
        ),
        ({CONF: "mob_db: ({Id: 1002 Inherit: true AttackRange: 5})"}, (5, True, "teleports")),
        ({CONF: 'mob_db: ({Id: 1002 SpriteName: "OGRE" Name: "O"})'}, (1, False, "defenceless")),
        ({YAML: "Body: [{Id: 1002, Ai: 10}]"}, (2, True, "teleports")),
        ({YAML: HEADER.replace("5", "6") + "Body: [{Id: 1002, Ai: 10}]"}, (2, True, "teleports")),
        ({YAML: HEADER.replace("5", "1") + "Body: [{Id: 1002, Ai: 10}]"}, (2, False, "teleports")),
        ({YAML: HEADER + "Body: [{Id: 1002, Modes: {CanAttack: false}}]"}, (2, True, "defenceless")),
        ({SKILLS: f"1002,clear\n1002{TELEPORT}".replace("idle", "attack")}, (2, True, "defenceless")),
        ({CONF: "mob_db: ({Id: 1002 Inherit: true AttackRange: 5},,)"}, (2, True, "teleports")),
        ({CONF_SKILLS: "mob_skill_db: ({OGRE: {AL_HEAL: {ClearSkills: true}}})"}, (2, True, "defenceless")),
    ],
)
def test_an_owners_files_change_a_monster(tmp_path, files, ogre):
    mob = load_mob(server(tmp_path, "hercules" if files.keys() & {CONF, CONF_SKILLS} else "rathena", files=files), 1002)
    assert (mob.attack_range, mob.can_move, mob.outcome) == ogre


def test_a_damaged_database_gives_no_answer(tmp_path):
    with pytest.raises(rogue_path.RoguePathError, match=r"mob_db\.yml:2: YAML"):
        load_mob(server(tmp_path, "rathena", files={YAML: "Body:\n]"}), 1002)


@pytest.mark.parametrize("emulator", EMULATORS)
def test_a_real_boss(emulator):
    assert load_mob(corpus(f"servers/{emulator}"), 1039, mode="pre-re") == Mob(
        1039, "BAPHOMET", 2, True, True, "teleports"
    )


@pytest.mark.parametrize("emulator", EMULATORS)
def test_spots_and_survey_answer_for_the_monster(tmp_path, emulator):
    cave = f"{server(tmp_path, emulator)}:cave"

    def spots(mob):
        (record,) = records("spots", cave, "--monster", "3,2", "--mob", mob)
        return record["count"], record["monster_range"], record["outcome"]

    # Ten cells lie across the gap. A plant is hit in safety from its own side too: twenty cells, less the six by it.
    assert [spots(mob) for mob in ("OGRE", "1004", "plant")] == [
        (10, 2, "teleports"),
        (0, 10, "defenceless"),
        (24, 1, "defenceless"),
    ]
    (record,) = records("survey", cave, "--metric", "spots", "--mob", "archer")
    assert (record["total"], record["mob"], record["outcome"]) == (0, "ARCHER", "defenceless")


@pytest.mark.parametrize(
    "words", [["spots", "--monster", "4,4"], ["spots", "--attacker", "4,4"], ["survey", "--metric", "spots"]]
)
def test_the_words_speak_of_a_teleport_only_for_a_monster_that_has_one(words):
    slime, ogre = (run(*words, "maps/.server:cave", "--mob", mob).out.lower() for mob in ("slime", "ogre"))
    assert "defenceless" in slime and "teleport" not in slime and "teleports" in ogre and "defenceless" not in ogre


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["spots", "maps/cliff.txt"], "needs a map of a server"),
        (["spots", "maps/.server:cave", "--monster-range", "1"], "not both"),
        (["survey", "maps/.server:cave"], "goes with --metric spots"),
        (["survey", "maps/.server", "--metric", "spots"], "has no monster"),
    ],
)
def test_a_mob_that_cannot_be_used_is_refused_once(words, told):
    done = run(*words, "--mob", "troll")
    assert (done.status, done.err.count(told)) == (2, 1)


@pytest.mark.parametrize("file", ["db/mob_db.yml", "db/re/mob_skill_db.txt"])
def test_output_never_replaces_the_database(tmp_path, file):
    folder = server(tmp_path, "rathena")
    done = run("spots", f"{folder}:cave", "--monster", "1,1", "--mob", "OGRE", "-o", folder / file)
    assert done.status == 2 and "one of the inputs" in done.err


@pytest.mark.parametrize("rules", ["rathena", "one-click", "shortest", "bfs"])
def test_the_library_keeps_a_monster_that_cannot_move_in_its_place(tmp_path, rules):
    folder = server(tmp_path, "rathena")
    cave, plant = rogue_path.load(f"{folder}:cave"), load_mob(folder, "PLANT")
    cave = cave.with_cells(wall=[(0, 5, 12, 5)])  # as the sets with a dead edge have it
    found = rogue_path.spots(cave, (3, 2), rules, mob=plant)
    assert (found.count, found.rules) == (24, rogue_path.load_rules(rules))
    assert (0, 0) in rogue_path.spots(cave, None, rules, attacker=(3, 2), mob=plant)
    counts = rogue_path.survey(cave, "spots", rules, mob=plant).counts
    assert counts[2, 3] == 24
    change = rogue_path.survey_change(cave, cave.with_cells(gap=[(0, 0)]), "spots", rules, mob=plant)
    assert change.change[2, 3] == -1


def test_the_library_refuses_a_mob_that_it_cannot_use():
    cave, ogre = rogue_path.load("maps/.server:cave"), Mob(1, "OGRE")
    with pytest.raises(rogue_path.RoguePathError, match="not both"):
        rogue_path.spots(cave, (4, 4), mob=ogre, monster_range=1)
    with pytest.raises(rogue_path.RoguePathError, match="load_mob"):
        rogue_path.spots(cave, (4, 4), mob="OGRE")
    with pytest.raises(rogue_path.RoguePathError, match="metric spots"):
        rogue_path.survey(cave, mob=ogre)


@pytest.mark.parametrize(
    ("emulator", "good", "bad"),
    [
        ("rathena", [1001, 3998, 20021, 31998], [1000, 3999, 20020, 31999]),
        ("hercules", [1001, 4000, 4053, 4250, 21000], [1000, 4001, 4215, 4249, 21001]),
    ],
)
def test_a_monster_needs_an_id_that_its_server_allows_and_both_names(tmp_path, emulator, good, bad):
    if emulator == "rathena":
        rows = [f"- {{Id: {id}, AegisName: M{id}, Name: M}}" for id in good + bad] + ["- {Id: 1500, AegisName: N}"]
        file, text = YAML, HEADER + "Body:\n" + "\n".join(rows)
    else:
        rows = [f'{{Id: {id} SpriteName: "M{id}" Name: "M"}},' for id in good + bad] + ['{Id: 1500 SpriteName: "N"})']
        file, text = CONF, "\nmob_db: (\n" + "\n".join(rows)
    folder = server(tmp_path, emulator, "town,1,1,0,0|monster|S|1001,1,0,0", {file: text})
    assert found(folder) == [(file, 3 + len(good) + number, "unreadable") for number in range(len(bad) + 1)]
    assert [load_mob(folder, id).name for id in good] == [f"M{id}" for id in good]


def test_a_header_that_says_clear_forgets_the_monsters_before_it(tmp_path):
    text = HEADER.replace("5", "5, Clear: true") + "Body: [{Id: 1500, AegisName: NEW, Name: New}]"
    with pytest.raises(rogue_path.RoguePathError, match=r"nearest names are NEW$"):
        load_mob(server(tmp_path, "rathena", files={YAML: text}), "OGRE")


def rooted(folder, emulator, files=None):
    """The ogre, with range 1 and unable to move."""
    still = {YAML: HEADER + "Body: [{Id: 1002, AttackRange: 1, Ai: 10}]"}
    if emulator == "hercules":
        still = {CONF: "mob_db: ({Id: 1002 Inherit: true AttackRange: 1 Mode: {CanAttack: true}})"}
    return f"{server(folder, emulator, files=still | (files or {}))}:cave"


@pytest.mark.parametrize("emulator", EMULATORS)
def test_a_monster_that_cannot_move_teleports_only_where_it_finds_no_path(tmp_path, emulator):
    words = "spots", rooted(tmp_path, emulator), "--monster", "3,2", "--mob", "OGRE"
    (record,) = records(*words)
    assert (record["count"], record["outcome"]) == (24, "teleports")
    assert sorted(record["teleport_cells"]) == [[x, y] for x in (6, 7) for y in range(5)]
    text = run(*words).out
    assert "10 of the spots make it teleport" in text and "defenceless against" in text and "Safe spots" in text
    (record,) = records(*words, "--floor", "4,0,5,4")
    assert (record["count"], record["teleport_cells"], record["outcome"]) == (31, [], "defenceless")
    (record,) = records("survey", words[1], "--metric", "spots", "--mob", "OGRE", "--range", 2)
    assert (record["teleport_cells"], record["teleport_total"]) == (10, 10) and record["total"] > 100


def test_monster_ai_makes_every_hit_on_a_monster_that_cannot_move_rude(tmp_path):
    cave = rooted(tmp_path, "rathena", {"conf/import/battle_conf.txt": "monster_ai: 0x2"})
    result = rogue_path.spots(rogue_path.load(cave), (3, 2), mob=load_mob(tmp_path, "OGRE"))
    assert result.teleport_cells == result.cells and result.count == 24


ZONES = """zones: ({name: "Calm" mapflags: ("monster_noteleport")}, {name: "GvG" inherit: ("Calm")},
{name: "Jail" mapflags: ("nomemo")})"""


@pytest.mark.parametrize(
    ("emulator", "flag", "outcome"),
    [
        ("rathena", "cave|mapflag|monster_noteleport", "defenceless"),
        ("rathena", "town|mapflag|monster_noteleport", "teleports"),
        ("hercules", "cave|mapflag|monster_noteleport", "defenceless"),
        ("hercules", "cave|mapflag|zone|Calm", "defenceless"),
        ("hercules", "cave|mapflag|gvg", "defenceless"),
        ("hercules", "cave|mapflag|zone|Jail", "teleports"),
    ],
)
def test_no_monster_teleports_on_a_map_that_forbids_it(tmp_path, emulator, flag, outcome):
    script = f"{flag}\ncave,1,1,0,0|boss_monster|O|1002,1,0,0\n"
    folder = server(tmp_path, emulator, script, {"db/re/map_zone_db.conf": ZONES})
    ogre, teleports = load_mob(folder, "OGRE"), outcome == "teleports"
    rogue_path.spots(rogue_path.load(f"{folder}:town"), (1, 1), mob=ogre)
    for mob in (ogre, load_mob(folder, "OGRE")):  # as the second map that it is asked about, and as the first
        result = rogue_path.spots(rogue_path.load(f"{folder}:cave"), (3, 2), mob=mob)
        assert (result.count, len(result.teleport_cells), result.outcome) == (10, 10 * teleports, outcome)
    (finding,) = rogue_path.audit(folder).findings
    assert (finding.boss.teleport_cells, "teleports" in finding.message) == (20 * teleports, teleports)


@pytest.mark.parametrize(("emulator", "cells"), [("rathena", 30), ("hercules", 1)])
def test_a_boss_spawned_on_a_blocked_cell_is_anywhere_on_rathena_and_there_on_hercules(tmp_path, emulator, cells):
    pit = "#########/#########/..~~~~~.#/..~~~~~.#/..~~~~~.#"
    files = {"maps/re/pit.mcache": mcache(pit)} if emulator == "hercules" else {}
    place = "pit,4,1" if files else "cave,4,1"
    folder = server(tmp_path, emulator, f"{place},0,0|boss_monster|O|1002,1,0,0", files)
    (finding,) = rogue_path.audit(folder, only="boss_spots").findings
    assert finding.boss.cells == cells and (finding.at == (4, 1)) == (emulator == "hercules")


@pytest.mark.parametrize(
    ("mob", "player", "event"),
    [("OGRE", "6,2", "teleport"), ("SLIME", "6,2", None), ("OGRE", "0,2", None), ("SLIME", "0,2", "attack")],
)
def test_a_chase_plays_the_servers_monster(tmp_path, mob, player, event):
    cave = rooted(tmp_path, "rathena")
    turns = records("chase", cave, "--mob", mob, "--monster", "3,2", "--player", player, "--moves", "A", "--turns", 4)
    happened = {each["type"] for turn in turns for each in turn["events"]} - {"hit", "state"}
    assert happened == ({event} if event else set())
