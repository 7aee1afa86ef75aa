"""Checkouts from earlier years, and ones that lack their caches."""

import pytest
from support.audited import HERCULES_MOBS, LIST, MAPS, RATHENA_SKILLS, findings, found, server
from support.helpers import run
from support.servers import map_cache, write_files

import rogue_path
from rogue_path import Mob, load_mob


def row(number, name, attack_range, mode):
    return ",".join(map(str, [number, name, *[0] * 7, attack_range, *[0] * 15, mode, *[0] * 31])) + "\r\n"


MOBS = (
    "// ID,Sprite_Name\n" + row(1001, "SLIME", 1, "0x83") + row(1002, "OGRE", 2, "0x37B5") + row(1003, "PLANT", 1, 64)
)
SCRIPT = (
    "town,1,1,0\twarp\tw\t0,0,town,5,4\ncave,1,1,0,0\tboss_monster\tO\t1002,1,0,0\ncave,1,1,0,0\tmonster\tG\t9,1,0,0"
)
PLAIN_LIST, STEPS = "npc: npc/a.txt\n", "max_walk_path: 20\n"
WITH_MODES = {"db/re/map_cache.dat": map_cache(MAPS), "db/re/mob_skill_db.txt": RATHENA_SKILLS}
LAYOUTS = {
    "rathena 2018": WITH_MODES
    | {"conf/map_athena.conf": "", "conf/battle_athena.conf": STEPS, LIST: PLAIN_LIST, "db/re/mob_db.txt": MOBS},
    "rathena as eAthena": {
        "conf/map_athena.conf": "import: npc/scripts_main.conf",
        "conf/battle_athena.conf": STEPS,
        "npc/scripts_main.conf": PLAIN_LIST,
        "db/map_cache.dat": map_cache(MAPS),
        "db/mob_db.txt": MOBS,
        "db/mob_skill_db.txt": RATHENA_SKILLS,
    },
    "hercules 2015": WITH_MODES
    | {"conf/map-server.conf": "", "conf/battle.conf": STEPS, LIST: PLAIN_LIST, "db/re/mob_db.txt": MOBS},
    "hercules 2017": WITH_MODES
    | {
        "conf/map/map-server.conf": "",
        "conf/map/battle.conf": f"battle_configuration: {{ {STEPS} }}",
        LIST: 'npc_global_list: ("npc/a.txt")',
        "db/re/mob_db.conf": HERCULES_MOBS,
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_older_layout_gives_its_rules_monsters_and_scripts(tmp_path, layout):
    folder = write_files(tmp_path, LAYOUTS[layout] | {"npc/a.txt": SCRIPT})
    rules = rogue_path.spots(rogue_path.load(f"{folder}:cave"), (1, 1)).rules
    assert rules == rogue_path.load_rules(layout.split()[0]).changed(max_distance=20)
    ogre = load_mob(folder, "ogre")
    assert (ogre.attack_range, ogre.can_move, ogre.outcome, load_mob(folder, 1003).can_move) == (
        2,
        True,
        "teleports",
        False,
    )
    assert [kind for _, _, kind in found(folder)] == ["arrival_blocked", "boss_spots", "unknown_monster"]


@pytest.mark.parametrize("own", ["db/import/mob_db.txt", "db/mob_db2.txt"])
@pytest.mark.parametrize(("mode", "is_boss"), [("0x21", True), ("0x6200001", True), ("0x2000001", False), (129, False)])
def test_an_owners_rows_replace_the_stock_ones(tmp_path, own, mode, is_boss):
    files = {own: row(1001, "BLOB", 7, mode) + "1005,CUT,1\n", "npc/a.txt": "town\tmonster\tC\t1005,1"}
    folder = write_files(tmp_path, LAYOUTS["rathena 2018"] | files)
    assert load_mob(folder, 1001) == Mob(1001, "BLOB", 7, True, is_boss, "defenceless")
    assert found(folder) == [(own, 2, "unreadable"), ("npc/a.txt", 1, "unknown_monster")]


@pytest.mark.parametrize("emulator", ["rathena", "hercules"])
def test_a_text_database_left_by_an_upgrade_is_not_read(tmp_path, emulator):
    folder = server(tmp_path, emulator, files={"db/re/mob_db.txt": row(1002, "OGRE", 9, 0)})
    assert load_mob(folder, "OGRE").attack_range == 2


@pytest.mark.parametrize(
    ("spans", "told"),
    [("md->spawn->xs, md->spawn->ys,", ["never"]), ("md->spawn->xs-1, md->spawn->ys-1,", ["anywhere", "anywhere"])],
)
def test_rathenas_source_says_how_wide_a_spawn_is(tmp_path, spans, told):
    script = "town,5,4,2,2|monster|S|1001,1\ntown,5,4,3,3|monster|S|1001,1"
    each_found = findings(server(tmp_path, "rathena", script, {"src/map/mob.cpp": spans}))
    assert all(word in finding.message for word, finding in zip(told, each_found, strict=True))


@pytest.mark.parametrize("command", ["audit", "show"])
@pytest.mark.parametrize(
    ("settings", "cache"),
    [("conf/map_athena.conf", "db/re/map_cache.dat"), ("conf/map/map-server.conf", "maps/re/*.mcache")],
)
def test_a_checkout_without_caches_is_told_so_and_not_searched_for_text_maps(tmp_path, command, settings, cache):
    done = run(command, write_files(tmp_path, {settings: "", "doc/picture.txt": "###\n#.#\n###\n"}))
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1) and f"no map cache; copy {cache}" in done.err


def test_a_fork_of_rathena_may_keep_its_monsters_as_hercules_does(tmp_path):
    folder = server(tmp_path, "rathena", files={"db/re/mob_db.conf": HERCULES_MOBS.replace("OGRE", "TROLL")})
    assert load_mob(folder, 1002).name == "OGRE"
    (folder / "db/mob_db.yml").unlink()
    assert load_mob(folder, 1002).name == "TROLL"
