"""A server's settings and lists, read as its own loaders read them."""

import csv
import os

import pytest
from support.audited import HEADER, HERCULES_MOBS, LIST, MAPS, RATHENA_MOBS, findings, found, server
from support.helpers import corpus, records, run
from support.servers import map_cache, write_files

from rogue_path import audit, load, load_mob, spots
from rogue_path.errors import RoguePathError
from rogue_path.rules import rules_for
from rogue_path.server.checkout import open_checkout
from rogue_path.server.constants import read_constants
from rogue_path.server.entrances import Entrances
from rogue_path.server.groups import players_may_use
from rogue_path.server.inputs import named_files

EMULATORS = ("rathena", "hercules")
MAIN, INDEX = "conf/map_athena.conf", "db/map_index.txt"
HERCULES_MAIN = "conf/map/map-server.conf"
BAD_WARP = "town,1,1,0\twarp\tw\t0,0,town,5,4\n"
IN_A = ("npc/a.txt", 1, "arrival_blocked")
ON_CAVE = "cave,1,1,4|script|A|100,{}"
UNKNOWN_SPAWN = "town,0,0,0,0|monster|G|1999,1,0,0"


def reasons(folder):
    return {omission.reason.name for omission in audit(folder).account} - {"no_start_point"}


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.symlink(target, path)
    except OSError:
        pytest.skip("this user may not make links")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    ("emulator", "file"),
    [("rathena", LIST), ("hercules", LIST), ("rathena", MAIN), ("hercules", INDEX), ("rathena", "db/item_db.yml")],
)
def test_a_file_in_wide_characters_goes_unread_and_nothing_hides_that(tmp_path, emulator, file, encoding):
    folder = server(tmp_path, emulator, files={file: "// ours\n".encode(encoding)})
    (finding,) = findings(folder, only="overlap")
    assert (finding.file, finding.hides_others) == (file, True) and "UTF-16" in finding.message


@pytest.mark.parametrize(
    ("emulator", "files"),
    [
        ("rathena", {LIST: "//npc: npc/a.txt"}),
        ("rathena", {LIST: "npc: npc/a.txt\ndelnpc: all"}),
        ("hercules", {LIST: 'npc_removed_list: ("all")\nnpc_global_list: ("npc/a.txt")'}),
        ("hercules", {LIST: 'npc_list: ("npc/a.txt")'}),
        ("rathena", {MAIN: "map: town\nmap: clear"}),
        ("rathena", {MAIN: "import: conf/maps_athena.conf", "conf/maps_athena.conf": ""}),
        ("hercules", {HERCULES_MAIN: "map_configuration: { map_list: () }"}),
        ("rathena", {INDEX: "// none"}),
    ],
)
def test_a_list_that_loads_nothing_is_unreadable(tmp_path, emulator, files):
    (finding,) = findings(server(tmp_path, emulator, files=files), only="overlap")
    assert (finding.kind, finding.file, finding.hides_others) == ("unreadable", next(iter(files)), True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\ufeff// ours\nnpc: npc/a.txt", [IN_A]),
        ("\ufeffnpc: npc/a.txt", [(LIST, 1, "unreadable")]),
        ("npc:\tnpc/a.txt \t# ours", [IN_A]),
        ("npc:\u00a0npc/a.txt", [(LIST, 1, "unreadable")]),
        ("npc: npc/a.txt\nnpcs: npc/b.txt", [IN_A, (LIST, 2, "unreadable")]),
        ("npc: npc/a.txt\nnpc: npc/import/b.txt", [IN_A, (LIST, 2, "unreadable")]),
    ],
)
def test_a_line_of_rathenas_list(tmp_path, text, expected):
    assert found(server(tmp_path, "rathena", BAD_WARP, {LIST: text})) == expected


@pytest.mark.parametrize("written", ["npc\\a.txt", "NPC/a.txt", "npc/A.txt"])
def test_a_path_that_only_windows_finds_is_read_with_a_warning(tmp_path, written):
    _, warning = findings(server(tmp_path, "rathena", BAD_WARP, {LIST: f"npc: {written}"}))
    assert (warning.file, warning.severity, warning.fix) == (LIST, "warning", "Write npc/a.txt.")


def test_an_import_may_be_an_absolute_path(tmp_path):
    write_files(tmp_path, {"steps.txt": "max_walk_path: 9", "s/more.conf": "npc: npc/a.txt"})
    files = {
        "conf/battle_athena.conf": f"import: {tmp_path / 'steps.txt'}",
        LIST: f"import: {tmp_path / 's/more.conf'}",
    }
    folder = server(tmp_path / "s", "rathena", BAD_WARP, files)
    assert rules_for(load(f"{folder}:town", stored=True), None).max_distance == 9
    assert found(folder) == [("conf/battle_athena.conf", 1, "unreadable"), IN_A]


@pytest.mark.parametrize("target", ["outside.txt", "gone.txt"])
@pytest.mark.parametrize(
    ("emulator", "file"),
    [("rathena", "conf/import/battle_conf.txt"), ("hercules", "conf/map/battle.conf"), ("rathena", INDEX)],
)
def test_settings_behind_a_link_are_unreadable(tmp_path, emulator, file, target):
    write_files(tmp_path, {"outside.txt": ""})
    folder = server(tmp_path / "s", emulator)
    link(folder / file, tmp_path / target)
    assert [(each.subject, each.hides_others) for each in findings(folder, only="overlap")] == [(file, True)]


def test_hercules_takes_the_owners_copy_of_an_include_for_each_program(tmp_path):
    point = 'start_point_re: {{ map: "{}" x: 1 y: 1 }}\n'.format
    files = {
        "conf/char/char-server.conf": 'char_configuration: { player: { new: {\n@include "conf/start"\n} } }',
        "conf/start": point("town"),
        "conf/import/include/char-server/conf/start": point("cave"),
        "conf/import/include/map-server/conf/start": point("keep"),
        LIST: 'npc_global_list: (\n@include "npc/own"\n)',
        "conf/import/include/map-server/npc/own": '"npc/a.txt"',
    }
    folder = server(tmp_path, "hercules", BAD_WARP, files)
    assert [each.map for each in Entrances(open_checkout(str(folder)), []).start_points] == ["cave"]
    assert found(folder, only="arrival_blocked") == [IN_A]


def test_a_clone_may_lack_an_include_in_the_owners_folder(tmp_path):
    files = {LIST: 'npc_global_list: (\n@include "conf/import/own"\n"npc/a.txt")', ".gitignore": "/conf/import"}
    assert found(server(tmp_path, "hercules", BAD_WARP, files)) == [IN_A]
    assert found(write_files(tmp_path, {"conf/import/other": ""})) == [(LIST, 2, "unreadable")]


@pytest.mark.parametrize(
    ("emulator", "files", "loads"),
    [
        ("rathena", {MAIN: "map: town\nmap: cave\ndelmap: cave.gat"}, False),
        ("rathena", {MAIN: "map: town\nmap: cave\nmap: cave.gat\ndelmap: cave"}, True),
        ("rathena", {MAIN: "db_path: own", INDEX: "town 1", "own/map_index.txt": "town 1\ncave"}, True),
        ("rathena", {MAIN: "db_path: own", INDEX: "town 1\ncave", "own/map_index.txt": "town 1"}, False),
        (
            "hercules",
            {"conf/common/map-index.conf": 'mapindex_configuration: { file_path: "i" }', "i": "town 1"},
            False,
        ),
        ("hercules", {INDEX: "cave 1999"}, True),
        ("hercules", {INDEX: "town 1999\ncave"}, False),
        ("hercules", {INDEX: "cave 2000", "src/common/mapindex.h": "#define MAX_MAPINDEX 2001"}, True),
        ("rathena", {INDEX: "town 1\ncave 0"}, False),
        ("rathena", {INDEX: "cave 1\ntown 1\ncave 2"}, True),
        ("rathena", {MAIN: "map: town\n" * 1498 + "map: cave"}, True),
        ("rathena", {MAIN: "map: town\n" * 1499 + "map: cave"}, False),
        (
            "rathena",
            {MAIN: "map: town\n" * 1499 + "map: cave", "src/common/mmo.hpp": "#define MAX_MAP_PER_SERVER 1501"},
            True,
        ),
    ],
    ids=lambda value: "",
)
def test_whether_a_map_loads(tmp_path, emulator, files, loads):
    assert (("npc/a.txt", 1, "unknown_map") not in found(server(tmp_path, emulator, ON_CAVE, files))) is loads


@pytest.mark.parametrize(
    ("own", "maps"), [('map_removed: ("all") map_list: ("cave")', {"cave"}), ('map_removed: ("cave.gat")', {"town"})]
)
def test_hercules_import_removes_maps_from_the_earlier_list(tmp_path, own, maps):
    files = {
        HERCULES_MAIN: 'map_configuration: { map_list: ("town", "cave") }\nimport: "conf/import/m"',
        "conf/import/m": f"map_configuration: {{ {own} }}",
    }
    folder = server(tmp_path, "hercules", "town|mapflag|pvp\ncave|mapflag|pvp", files)
    assert {each.map for each in findings(folder)} == {"town", "cave"} - maps


def test_a_listed_map_that_cannot_load_is_reported_at_the_line_to_blame_with_all_that_it_lacks(tmp_path):
    files = {MAIN: "map: town\nmap: cave\nmap: isle", INDEX: "town 1\ncave", "db/import/map_index.txt": "\nkeep 2"}
    lacking, evicted = findings(server(tmp_path, "rathena", files=files))
    assert (lacking.file, lacking.line, evicted.file, evicted.line) == (MAIN, 3, "db/import/map_index.txt", 2)
    assert lacking.message.startswith("the map isle is in no cache, and is not in db/map_index.txt;")
    assert lacking.fix == "To load the map, add it to a cache, and add it to the index."
    assert evicted.message.startswith("the map cave loses its index 2 to keep")


@pytest.mark.parametrize(
    ("files", "is_hinted"),
    [({".gitignore": "/db/import/\r\n"}, True), ({}, False), ({".gitignore": "/db/import", "db/import/x": ""}, False)],
)
def test_an_unknown_map_says_when_git_has_left_out_the_owners_folder(tmp_path, files, is_hinted):
    (finding,) = findings(server(tmp_path, "rathena", "cavve,1,1,4|script|A|100,{}", files))
    assert ("db/import, which git ignores, is absent" in finding.message) is is_hinted
    assert "perhaps to cave" in finding.fix


def test_db_path_moves_the_databases(tmp_path):
    own = HERCULES_MOBS.replace("AttackRange: 2", "AttackRange: 5")
    files = {HERCULES_MAIN: 'map_configuration: { database: { db_path: "own" } }', "own/re/mob_db.conf": own}
    assert (
        load_mob(server(tmp_path / "h", "hercules", files=files | {"own/re/mob_skill_db.conf": ""}), 1002).attack_range
        == 5
    )
    files = {MAIN: "db_path: own", "own/mob_db.yml": RATHENA_MOBS.replace("AttackRange: 2", "AttackRange: 5")}
    assert (
        load_mob(server(tmp_path / "r", "rathena", files=files | {"own/re/mob_skill_db.txt": ""}), 1002).attack_range
        == 5
    )


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, set()),
        ({MAIN: "map: town\nuse_grf: oui"}, {"reads_client"}),
        ({MAIN: "map: town\nuse_grf: yes\nuse_grf: no"}, set()),
        ({MAIN: "map: town\nimport: conf/import/maps.txt"}, set()),
        ({MAIN: "map: town\nimport: conf/import/maps.txt", "conf/import/mpas.txt": ""}, {"absent_import"}),
        ({MAIN: "use_grf: no"}, {"no_map_list"}),
        ({"conf/inter_athena.conf": "use_sql_db: yes"}, {"monsters_in_sql", "items_in_sql"}),
        ({"conf/inter_athena.conf": "use_sql_db: yes // which spoils the word"}, set()),
        ({"src/config/core.hpp": "#define CIRCULAR_AREA"}, {"unmodelled_setting"}),
        ({"src/config/core.hpp": "//#define CIRCULAR_AREA"}, set()),
        ({"conf/import/battle_conf.txt": "randomize_center_cell: no"}, {"unmodelled_setting"}),
        ({LIST: "npc: npc/a.txt\n npc: npc/b.txt"}, {"skipped"}),
        ({LIST: "npc: npc/a.txt\nnpc: npc/b.txt"}, {"unread"}),
    ],
)
def test_what_a_setting_leaves_out_stands_in_the_account(tmp_path, files, expected):
    assert reasons(server(tmp_path, "rathena", files=files)) == expected


def test_monsters_in_sql_are_neither_called_unknown_nor_guessed(tmp_path):
    by_setting = server(tmp_path / "r", "rathena", UNKNOWN_SPAWN, {"conf/inter_athena.conf": "use_sql_db: 1"})
    by_source = server(tmp_path / "h", "hercules", UNKNOWN_SPAWN, {"src/map/mob.c": 'Query("SELECT * FROM mobs");'})
    assert len(found(by_source)) == 1
    (by_source / "db/re/mob_db.conf").unlink()
    for folder in (by_setting, by_source):
        assert found(folder) == [] and run("audit", folder, "--only", "boss_spots").status == 2
        with pytest.raises(RoguePathError, match="in SQL"):
            load_mob(folder, 1002)


@pytest.mark.parametrize(
    ("files", "changes"),
    [
        ({"src/custom/defines_post.hpp": "#undef OFFICIAL_WALKPATH"}, {"max_distance_blocked": None}),
        ({"src/custom/defines_post.hpp": "//#undef OFFICIAL_WALKPATH"}, {"max_distance_blocked": 14}),
        ({"src/custom/defines_pre.hpp": "#undef OFFICIAL_WALKPATH"}, {"max_distance_blocked": 14}),
        ({"conf/import/battle_conf.txt": "max_walk_path: 40"}, {"max_distance": 17, "node_table": 32}),
        (
            {"conf/import/battle_conf.txt": "max_walk_path: 40", "src/map/path.hpp": "#define MAX_WALKPATH 64"},
            {"max_distance": 40, "node_table": 64, "monster_max_distance": 64},
        ),
    ],
)
def test_the_source_changes_the_rules(tmp_path, files, changes):
    folder = server(tmp_path, "rathena", files={"src/config/core.hpp": "#define OFFICIAL_WALKPATH"} | files)
    assert vars(rules_for(load(f"{folder}:town"), None)).items() >= changes.items()


def test_the_last_header_may_turn_renewal_off(tmp_path):
    assert (
        open_checkout(str(server(tmp_path, "rathena", files={"src/custom/defines_post.hpp": "#undef RENEWAL"}))).mode
        == "pre-re"
    )


@pytest.mark.parametrize(("mode", "map"), [("re", "town"), ("pre-re", "cave")])
def test_an_early_hercules_has_its_start_point_in_its_own_file(tmp_path, mode, map):
    points = "start_point_re: town,1,1\nstart_point_pre: cave,1,1"
    write_files(
        tmp_path, {"conf/map-server.conf": "", "conf/char-server.conf": points, "db/map_cache.dat": map_cache(MAPS)}
    )
    assert [each.map for each in Entrances(open_checkout(str(tmp_path), mode), []).start_points] == [map]


@pytest.mark.parametrize(
    ("emulator", "flag", "files", "is_unknown"),
    [
        ("rathena", "NoTeleport", {}, False),
        ("rathena", "src4instance", {}, True),
        ("hercules", "src4instance", {}, False),
        ("hercules", "nogo", {}, True),
        ("rathena", "nofish", {"src/map/script_constants.hpp": "export_constant(MF_NOFISH);"}, False),
        ("hercules", "nofish", {"src/map/npc.c": 'else if (!strcmpi(w3,"nofish"))'}, False),
        ("hercules", "nofish", {"conf/plugins.conf": 'plugins_list: ["fishing"]'}, False),
        ("hercules", "nofish", {"conf/plugins.conf": "plugins_list: []"}, True),
    ],
)
def test_a_map_flag_must_be_one_that_this_server_knows(tmp_path, emulator, flag, files, is_unknown):
    assert (
        found(server(tmp_path, emulator, f"town|mapflag|{flag}", files))
        == [("npc/a.txt", 1, "unreadable")] * is_unknown
    )


@pytest.mark.parametrize(
    ("code", "severities"),
    [
        ('monster "town",1,1,"M",1001,1; monster "town",1,1,"M","slime",1; monster "town",1,1,"M",-1,1;', []),
        ('monster "town",1,1,"M",1999,1;', ["error"]),
        ('areamonster "town",1,1,2,2,"M","GHOST",1;', ["error"]),
        ('monster "town",1,1,"M",999,1;', ["error"]),
        ('if (PACKETVER > 20200101) monster "town",1,1,"M",1999,1;', ["warning"]),
        ('setarray .@t,1001,999,1999; monster "town",1,1,"M",.@t[select("a:b:c") - 1],1;', ["warning"]),
    ],
)
def test_a_command_must_name_a_monster_of_the_database(tmp_path, code, severities):
    folder = server(tmp_path, "rathena", f"town,1,1,4|script|A|100,{{ {code} }}")
    assert [each.severity for each in findings(folder, only="unknown_monster")] == severities


@pytest.mark.parametrize(
    ("guard", "severities"),
    [("", ["error"]), ("if (PACKETVER >= 20200101)", ["warning"]), ('if (getmapusers("isle") >= 0)', ["warning"])],
)
def test_a_guarded_command_on_an_unknown_map_is_no_error(tmp_path, guard, severities):
    folder = server(tmp_path, "rathena", f'town,1,1,4|script|A|100,{{ {guard} warp "isle",1,1; }}')
    assert sorted({each.severity for each in findings(folder, only="unknown_map")}) == severities


ZONES = """zones: ({name: "PK Mode" mapflags: ("monster_noteleport")}, {name: "PvP"}, {name: "Normal"},
    {name: "Calm" mapflags: ("monster_noteleport")},
    {name: "Wild" inherit: ("Calm") mapflags: ("monster_noteleport\\toff")})"""


@pytest.mark.parametrize(
    ("battle", "flags", "teleports"),
    [
        ("", [], True),
        ("mob_skill_rate: 0", [], False),
        ("pk_mode: 1", [], False),
        ("pk_mode: 1", ["pvp"], True),
        ("pk_mode: 1", ["pvp|off"], True),
        ("pk_mode: 1", ["monster_noteleport|off"], False),
        ("", ["zone|Calm"], False),
        ("", ["zone|Calm", "pvp"], True),
        ("", ["zone|Calm", "monster_noteleport|off"], True),
        ("", ["monster_noteleport", "zone|Wild"], True),
    ],
)
def test_hercules_settings_and_zones_decide_a_teleport(tmp_path, battle, flags, teleports):
    files = {"conf/map/battle.conf": f"battle_configuration: {{ {battle} }}", "db/re/map_zone_db.conf": ZONES}
    folder = server(tmp_path, "hercules", "".join(f"cave|mapflag|{flag}\n" for flag in flags), files)
    assert load_mob(folder, 1002).teleports_on(load(f"{folder}:cave")) is teleports


@pytest.mark.parametrize(("ai", "counts"), [("0x77F", True), ("0x782", False)])
def test_a_monster_ai_out_of_bounds_is_taken_for_0(tmp_path, ai, counts):
    files = {"conf/map/battle.conf": f"battle_configuration: {{ monster_ai: {ai} }}"}
    assert load_mob(server(tmp_path, "hercules", files=files), 1003).needs_no_path_test is counts


def test_a_monster_that_may_not_cast_does_not_teleport(tmp_path):
    files = {"db/import/mob_db.yml": HEADER + "Body:\n  - Id: 1002\n    Modes:\n      NoCast: true\n"}
    assert load_mob(server(tmp_path, "rathena", files=files), 1002).outcome == "defenceless"


@pytest.mark.parametrize(
    "entry",
    [
        "  - Id: 1002\n    Drops:\n      - Item: A\n# rare\n        AttackRange: 9\n    AttackRange: 4\n    Hp: 1\n",
        "- Id: 1002\r\n  Drops:\r\n  - Item: A\r\n\r\n  - Item: B\r\n  AttackRange: 4\r\n",
        "  - {Id: 1002,\n     Hp: 1, AttackRange: 4,\n     Sp: 1}\n",
        '  - Id: 1002\n    Title: "two\n    AttackRange: 9"\n    AttackRange: 4\n',
    ],
)
def test_skipping_a_monsters_other_keys_loses_none_that_count(tmp_path, entry):
    folder = server(tmp_path, "rathena", files={"db/import/mob_db.yml": f"{HEADER}Body:\n{entry}"})
    assert load_mob(folder, 1002).attack_range == 4


def test_a_fault_among_a_monsters_other_keys_is_still_found(tmp_path):
    files = {"db/import/mob_db.yml": HEADER + "Body:\n  - Id: 1002\n    Hp: 1\n      Sp: 1\n"}
    with pytest.raises(RoguePathError, match=r"mob_db\.yml:5: YAML"):
        load_mob(server(tmp_path, "rathena", files=files), 1002)


@pytest.mark.parametrize("wanted", ["1500", "ghost"])
def test_the_error_for_a_dropped_monster_names_its_entry(tmp_path, wanted):
    files = {"db/import/mob_db.yml": HEADER + "Body:\n- {Id: 1500, AegisName: GHOST}"}
    with pytest.raises(RoguePathError, match=r"mob_db\.yml:3: GHOST 1500: this monster lacks Name"):
        load_mob(server(tmp_path, "rathena", files=files), wanted)


@pytest.mark.parametrize(("emulator", "hits"), [("rathena", "1 hit,"), ("hercules", "2 hits,")])
def test_spots_say_what_a_teleport_takes_and_without_any_what_the_monster_would_do(tmp_path, emulator, hits):
    question = ("spots", f"{server(tmp_path, emulator)}:cave", "--mob", "OGRE", "--monster", "1,1")
    assert f"A teleport takes {hits} and the monster must not have wandered" in run(*question).out
    (record,) = records(*question, "--range", "1")
    assert (record["count"], record["outcome"], record["hits"]) == (0, "teleports", int(hits[0]))


@pytest.mark.parametrize("emulator", EMULATORS)
@pytest.mark.parametrize(("spawn", "cells"), [("1,1,0,0", [(1, 1)]), ("0,0,0,0", None)])
def test_a_boss_that_cannot_move_has_spots_on_the_cells_that_it_spawns_on(tmp_path, emulator, spawn, cells):
    folder = server(tmp_path, emulator, f"cave,{spawn}|boss_monster|P|1003,1,0,0")
    grid, plant = load(f"{folder}:cave").with_edge_walled(), load_mob(folder, 1003)
    floor = [(x, y) for x in range(grid.width) for y in range(grid.height) if grid.is_floor((x, y))]
    counts = [spots(grid, at, mob=plant).count for at in cells or floor]
    (finding,) = findings(folder, only="boss_spots")
    assert (finding.boss.cells, finding.boss.worst[0][1]) == (sum(map(bool, counts)), max(counts))


def test_each_attack_that_was_observed_on_a_running_hercules():
    folder = corpus("servers/hercules")
    with corpus("servers/observed/teleports.tsv").open(encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    opponents = {
        (map, mob): (load(f"{folder}:{map}"), load_mob(folder, mob)) for map, mob in {tuple(row[:2]) for row in rows}
    }
    for map, name, *numbers in rows:
        x, y, attacker_x, attacker_y, hits, teleported = (int(number) for number in numbers)
        grid, mob = opponents[map, name]
        answer = spots(grid, (x, y), mob=mob)
        assert ((attacker_x, attacker_y) in answer.teleport_cells) == teleported
        assert not teleported or hits == answer.rules.rude_hits


@pytest.mark.parametrize(
    ("emulator", "files"),
    [
        ("rathena", {"db/const.yml": "Header: {Type: CONSTANT_DB, Version: 1}\nBody:\n- {Name: A, Value: 7}"}),
        ("rathena", {"src/map/npc.hpp": "enum e_job_types {\n NPC_RANGE1_START = 6,\n JT_A,\n};"}),
        ("rathena", {"db/const.txt": "A\t0x7\r\nZeny\t20\t1\r\n//B\t1"}),
        (
            "hercules",
            {"db/constants.conf": 'constants_db: { comment__: "x" A: { Value: 7 } B: { Value: 1 Parameter: true } }'},
        ),
    ],
)
def test_constants(tmp_path, emulator, files):
    assert read_constants(open_checkout(str(server(tmp_path, emulator, files=files)))) == {"A": 7}


GROUPS = "Header: {Type: PLAYER_GROUP_DB, Version: 1}\nBody:\n- {Id: 1, Name: Vip, Commands: {load: true}}\n"


@pytest.mark.parametrize(
    ("files", "may"),
    [
        ({}, False),
        ({"conf/groups.yml": GROUPS + "- {Id: 0, Name: Player}"}, False),
        ({"conf/groups.yml": GROUPS + "- {Id: 0, Name: Player, Inherit: {Vip: true, Player: true}}"}, True),
        ({"conf/groups.conf": 'groups: ({id: 0 name: "P" commands: {load: [true, false]}})'}, True),
        ({"conf/groups.conf": 'groups: ({id: 0 name: "P" commands: {load: false}})'}, False),
        ({"conf/groups.conf": 'groups: ({id: 0 name: "P" permissions: {all_commands: true}})'}, True),
    ],
)
def test_which_atcommands_a_player_may_use(tmp_path, files, may):
    assert players_may_use(open_checkout(str(server(tmp_path, "rathena", files=files))), "load") is may


def test_a_checkout_names_the_files_that_it_reads_outside_itself_in_either_mode(tmp_path):
    outside = dict.fromkeys(("script.txt", "battle.txt", "mobs.yml"), "")
    files = {
        "npc/pre-re/scripts_main.conf": "npc: ../script.txt",
        "conf/battle_athena.conf": "import: ../battle.txt",
        "db/mob_db.yml": RATHENA_MOBS + "  - Path: ../mobs.yml",
    }
    folder = server(write_files(tmp_path, outside) / "s", "rathena", files=files)
    assert {os.path.realpath(tmp_path / name) for name in outside} <= set(
        map(os.path.realpath, named_files(str(folder)))
    )
