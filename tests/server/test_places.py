"""Which maps a server loads, and every file beside its scripts that names a place."""

import pytest
from support.audited import MAPS, findings, found, server
from support.servers import map_cache

import rogue_path

ON_CAVE = "cave,1,1,4|script|A|100,{}"
HERCULES_MAPS = 'map_configuration: {\n@include "conf/map/maps.conf"\n}\nimport: "conf/import/map-server.conf"\n'


def database(type, body, imported=None):
    footer = f"Footer:\n  Imports:\n  - Path: {imported}\n" if imported else ""
    return f"Header:\n  Type: {type}\n  Version: 2\nBody:\n{body}\n{footer}"


@pytest.mark.parametrize(
    ("emulator", "files", "words"),
    [
        ("rathena", {}, None),
        ("rathena", {"conf/map_athena.conf": "map: town\nmap: cave.gat"}, None),
        ("rathena", {"conf/map_athena.conf": "map: town\n//map: cave"}, "not in the list"),
        ("rathena", {"conf/maps_athena.conf": "map: town"}, "not in the list"),
        ("rathena", {"conf/map_athena.conf": "map: cave\nmap: town\ndelmap: cave"}, "not in the list"),
        ("rathena", {"conf/map_athena.conf": "map: cave\nmap: clear\nmap: town"}, "not in the list"),
        ("rathena", {"conf/map_athena.conf": "map: Cave"}, "not in the list"),
        ("rathena", {"db/map_index.txt": "town 1\n//cave"}, "map_index"),
        ("rathena", {"db/map_index.txt": "town 1\r\ncave\r\n"}, None),
        ("rathena", {"db/map_index.txt": "town 1\ncave\nkeep\t2"}, "map_index"),
        ("rathena", {"db/map_index.txt": "town 1\ncave\nkeep\t3"}, None),
        ("rathena", {"db/map_index.txt": "town 1", "db/import/map_index.txt": "cave"}, None),
        ("hercules", {"db/map_index.txt": "town 1", "db/import/map_index.txt": "cave"}, "map_index"),
        ("rathena", {"db/import/map_cache.dat": map_cache({"cave": "/".join(["." * 512] * 512)})}, None),
        ("rathena", {"db/import/map_cache.dat": map_cache({"cave": "/".join(["." * 512] * 513)})}, "512"),
        ("hercules", {"conf/map/maps.conf": 'map_list: ("town")\n'}, "not in the list"),
        ("hercules", {"conf/map/map-server.conf": HERCULES_MAPS, "conf/map/maps.conf": 'map_list: ("cave")\n'}, None),
        (
            "hercules",
            {
                "conf/map/map-server.conf": HERCULES_MAPS,
                "conf/map/maps.conf": 'map_list: ("town", "cave")\n',
                "conf/import/map-server.conf": 'map_configuration: { map_removed: ("cave") }\n',
            },
            "not in the list",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_map_must_be_listed_indexed_and_cached(tmp_path, emulator, files, words):
    each_found = [each for each in findings(server(tmp_path, emulator, ON_CAVE, files)) if each.file == "npc/a.txt"]
    assert [(each.kind, each.severity, words in each.message) for each in each_found] == (
        [("unknown_map", "error", True)] if words else []
    )


@pytest.mark.parametrize(
    ("map", "outcomes"),
    [("cave", ["the warp fails", "the warp fails"]), ("cove", ["the server skips the line", "the server skips it"])],
)
def test_a_warp_to_a_map_that_is_only_left_out_loads_and_can_be_copied(tmp_path, map, outcomes):
    script = f"town,1,1,0|warp|w|0,0,{map},1,1\ntown,2,1,0|duplicate(w)|v|0,0"
    folder = server(tmp_path, "rathena", script, {"conf/map_athena.conf": "map: town"})
    assert [each.message.split("; ")[1] for each in findings(folder)] == outcomes


def test_a_save_points_map_must_load_whatever_its_cell(tmp_path):
    assert found(server(tmp_path, "rathena", "town|mapflag|nosave|cove,-1,-1")) == [("npc/a.txt", 1, "unknown_map")]


def test_a_flag_on_a_map_that_is_only_left_out_is_a_note(tmp_path):
    script = "cave|mapflag|pvp\ncove|mapflag|pvp"
    folder = server(tmp_path, "rathena", script, {"conf/map_athena.conf": "map: town"})
    assert [each.severity for each in findings(folder)] == ["note", "error"]


@pytest.mark.parametrize(("use_grf", "expected"), [("no", ["the map cove is in no cache"]), ("yes", [])])
def test_a_server_that_reads_a_clients_files_needs_no_cache(tmp_path, use_grf, expected):
    files = {"conf/map_athena.conf": f"use_grf: {use_grf}\nmap: cove"}
    folder = server(tmp_path, "rathena", "cove,1,1,4|script|A|100,{}", files)
    assert [each.message.partition(";")[0] for each in findings(folder) if each.file == "npc/a.txt"] == expected


@pytest.mark.parametrize(("name", "is_known"), [("eleven_long", True), ("eleven_longer", True), ("eleven_lon", False)])
def test_a_maps_name_counts_to_its_eleventh_letter(tmp_path, name, is_known):
    files = {"db/import/map_cache.dat": map_cache({"eleven_long": MAPS["town"]})}
    assert (found(server(tmp_path, "rathena", f"{name}|mapflag|pvp", files)) == []) is is_known


@pytest.mark.parametrize(
    ("emulator", "text", "unknown"),
    [
        ("rathena", 'killmonster "a","All"; mapannounce "b","Hi",0; if (getmapusers("c") > 1) end;', "abc"),
        ("rathena", 'mapwarp "a","b",1,1; makeitem 501,1,"c",1,1; setmapflag "town",1;', "abc"),
        ("rathena", 'mobcount("this","e"); searchstores 1,1,"all"; killmonsterall "this";', ["this"]),
        ("rathena", 'warpparty "Leader",0,0,1,"a"; warpguild "Leader",0,0,1;', ["a", "Leader"]),
        ("rathena", '.@m$ = instance_mapname("a"); pvpon .@m$; gvgon .@m$;', "a"),
        ("hercules", 'getunits(BL_PC,.@u,false,"a"); makeitem2(1,1,1,0,0,0,0,0,0,"b"); getareausers(5);', "ab"),
        ("rathena", 'addrid(5,0,"a"); addrid(2,0,7); navigateto("b",1,1,0,0,0); navigateto("c",0,0,0,0,1002);', "ab"),
        ("hercules", 'has_instance("a"); mesnavigation("A","b"); mesnavigation("A","OGRE",0,0,1,NAV_MODE_MOB);', "ab"),
        ("hercules", 'instance_attachmap("town",1,0,"copy"); warp("copy",1,1); warp("kopy",1,1);', ["kopy"]),
    ],
)
def test_every_command_that_names_a_map_is_checked(tmp_path, emulator, text, unknown):
    each_found = findings(server(tmp_path, emulator, f"-|script|N|-1,{{ {text} }}"))
    assert [(each.kind, each.map) for each in each_found] == [("unknown_map", name) for name in unknown]


ITEM = '  - Id: 501\n    Name: Wing\n    Script: |\n      mes "Id: 7";\n\n      warp "town",5,4;\n    Weight: 1'
INSTANCE = "  - Id: 1\n    Name: Tower\n    Enter:\n      Map: town\n      X: {}\n      Y: 4"
GO = "ACMD_FUNC(go)\n{\n#ifdef RENEWAL\n\t{ MAP_TOWN, 5, 4 },\n#else\n\t{ MAP_TOWN, 4, 4 },\n#endif\n}\n"
GO += '{ "town", 4, 5 },'


@pytest.mark.parametrize(
    ("emulator", "files", "line", "subject"),
    [
        ("rathena", {"db/item_db.yml": database("ITEM_DB", ITEM)}, 10, "warp"),
        (
            "rathena",
            {"db/re/i.yml": database("ITEM_DB", ITEM), "db/item_db.yml": database("", "", "db/re/i.yml")},
            10,
            "warp",
        ),
        (
            "rathena",
            {"db/re/item_db.txt": '//501,a,{ warp "town",4,4; }\n501,Wing,{ warp "town",5,4; },{},{}'},
            2,
            "warp",
        ),
        (
            "hercules",
            {"db/item_db2.conf": '/* Script: <" warp "town",4,4; "> */\n{ Id: 1 Script: <"\nwarp "town",5,4; "> }'},
            3,
            "warp",
        ),
        (
            "rathena",
            {"conf/char_athena.conf": "start_point: town,1,1:town,5,4\nstart_point_pre: town,4,4"},
            1,
            "start_point",
        ),
        ("rathena", {"conf/char_athena.conf": "\nstart_point_doram: town,5,4"}, 2, "start_point_doram"),
        (
            "rathena",
            {"conf/char_athena.conf": "default_map: town\ndefault_map_x: 5\ndefault_map_y: 4"},
            1,
            "default_map",
        ),
        (
            "hercules",
            {
                "conf/char/char-server.conf": "char_configuration: { player: { new: {\n"
                'start_point_re: { map: "town" x: 5 y: 4 } } } }'
            },
            2,
            "start_point_re",
        ),
        ("rathena", {"db/instance_db.yml": database("INSTANCE_DB", INSTANCE.format(5))}, 8, "Tower"),
        (
            "rathena",
            {
                "db/castle_db.yml": database(
                    "CASTLE_DB",
                    "- {Id: 1, Map: town, Name: Fort, WarpEnabled: true, WarpX: 5, WarpY: 4}\n"
                    "- {Id: 2, Map: town, WarpX: 4, WarpY: 4}",
                )
            },
            5,
            "Fort",
        ),
        (
            "hercules",
            {
                "db/castle_db.conf": 'castle_db: ({ MapName: "town" CastleName: "Fort" EnableClientWarp: true\n'
                "ClientWarp: { Position: (5, 4) } })"
            },
            2,
            "Fort",
        ),
        (
            "rathena",
            {
                "db/battleground_db.yml": database(
                    "BATTLEGROUND_DB",
                    "- Id: 1\n  Name: Gorge\n  Locations:\n  - Map: town\n"
                    "    TeamA: {RespawnX: 1, RespawnY: 1}\n    TeamB: {RespawnX: 5, RespawnY: 4}",
                )
            },
            10,
            "Gorge",
        ),
        ("rathena", {"src/map/atcommand.cpp": GO, "src/common/mapindex.hpp": '#define MAP_TOWN "town"'}, 4, "@go"),
        ("hercules", {"npc/a.txt": "cave\tmapflag\tnosave\ttown,5,4\ntown\tmapflag\tnosave\tSavePoint"}, 1, "nosave"),
        (
            "rathena",
            {
                "npc/a.txt": '-\tscript\tN\t-1,{ instance_enter("Tower",5,4); instance_enter("Tower",-1,-1); }',
                "db/instance_db.yml": database("INSTANCE_DB", INSTANCE.format(1)),
            },
            1,
            "instance_enter",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_place_outside_the_scripts_is_an_arrival(tmp_path, emulator, files, line, subject):
    (finding,) = findings(server(tmp_path, emulator, files=files))
    assert (finding.kind, finding.file, finding.line) == ("arrival_blocked", next(iter(files)), line)
    assert (finding.subject, finding.at) == (subject, (5, 4))


def test_an_owners_import_mends_an_item_and_an_instance(tmp_path):
    files = {
        "db/item_db.yml": database("ITEM_DB", ITEM, "db/import/item.yml"),
        "db/import/item.yml": database("ITEM_DB", "  - Id: 501\n    Script: |\n      end;"),
        "db/instance_db.yml": database("INSTANCE_DB", INSTANCE.format(5), "db/import/instance.yml"),
        "db/import/instance.yml": database("INSTANCE_DB", INSTANCE.format(1)),
    }
    assert found(server(tmp_path, "rathena", files=files)) == []


@pytest.mark.parametrize(
    ("key", "is_read"), [("Generator: true", False), ("Mode: Prerenewal", False), ("Mode: Renewal", True)]
)
def test_an_import_may_be_for_another_mode_or_only_for_the_map_generator(tmp_path, key, is_read):
    files = {"db/item_db.yml": database("ITEM_DB", "", f"db/i.yml\n    {key}"), "db/i.yml": database("ITEM_DB", ITEM)}
    assert bool(found(server(tmp_path, "rathena", files=files))) is is_read


def test_barters_are_npcs_and_the_maps_of_databases_must_load(tmp_path):
    files = {
        "npc/barters.yml": database("BARTER_DB", "- {Name: Swap, Map: keep, X: 20, Y: 9, Sprite: 4_M_01}"),
        "db/instance_db.yml": database("INSTANCE_DB", "- {Id: 1, AdditionalMaps: {2@gone: true, 3@gone: false}}"),
    }
    each_found = findings(server(tmp_path, "rathena", files=files))
    assert [(each.kind, each.subject) for each in each_found] == [("unknown_map", "2@gone"), ("npc_in_wall", "Swap")]


def test_the_summary_counts_the_commands_whose_place_is_worked_out(tmp_path):
    text = 'warp "town",1,1; warp .@m$,1,1; warp "town",rand(3),1; monster .@m$,1,1,"S",1,1;'
    text += 'warp "SavePoint",.@x,0; pvpon .@m$;'
    result = rogue_path.audit(server(tmp_path, "rathena", f"-|script|N|-1,{{ {text} }}"))
    assert (result.script_warps, result.unchecked) == (2, 1)
