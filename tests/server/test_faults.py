"""What is said of each fault in a server's files: where it is, what it names, and how much it hides."""

import errno
import os

import pytest
from support.audited import HEADER, HERCULES_MOBS, LIST, findings, server
from support.servers import mcache

from rogue_path.formats.athena.files import ServerFiles, whole_number

MOBS, CONF = "db/import/mob_db.yml", "db/mob_db2.conf"
SPAWN = "town,1,1,0,0|monster|S|1001,1,0,0\n"


@pytest.mark.parametrize(
    ("emulator", "file", "text", "line", "subject", "words", "hides_others"),
    [
        ("rathena", MOBS, HEADER + "Body:\n\n- Id: 1500", 4, "1500", "lacks AegisName, Name", False),
        ("rathena", MOBS, HEADER + "Body:\n- Name: A", 3, "", "lacks Id", False),
        ("rathena", MOBS, HEADER + "Body:\n- {Id: 7, Name: A, AegisName: A}", 3, "7", "no monster the id 7", False),
        ("rathena", MOBS, HEADER + "Body:\n\n\t- Id: 1", 4, MOBS, "YAML", True),
        ("rathena", MOBS, HEADER + "\nBody: " + "[" * 32 + "]" * 32, 3, MOBS, "too deeply", True),
        ("rathena", MOBS, "\n\nHeader: {Type: MOB_DB, Version: 6}", 3, MOBS, "Version from 1 to 5", True),
        ("rathena", MOBS, "\nBody: []", 2, MOBS, "needs Type: MOB_DB", True),
        ("rathena", MOBS, "", 1, MOBS, "needs Type: MOB_DB", True),
        ("rathena", MOBS, HEADER + "Footer:\n Imports:\n - Path: db/x", 4, "db/x", "does not exist", True),
        ("rathena", "db/item_db.yml", "Body:\n\nFooter:\n Imports:\n - Path: db/x", 5, "db/x", "does not exist", True),
        (
            "rathena",
            "db/castle_db.yml",
            "Header: {Type: CASTLE_DB, Version: 0}",
            1,
            "db/castle_db.yml",
            "1 to 99",
            True,
        ),
        ("rathena", LIST, "npc: npc/a.txt\n npc: npc/b.txt", 2, "npc/b.txt", "blank round its key", False),
        ("rathena", LIST, "npc: npc/a.txt\r//\r", 1, "", "CR alone", True),
        ("hercules", CONF, "mob_db: (\n{ Id: 1500 })", 2, "1500", "lacks SpriteName, Name", False),
        ("hercules", CONF, 'mob_db: (\n\n{ Name: "A" })', 3, "", "lacks Id", False),
        ("hercules", CONF, "\ufeff" + HERCULES_MOBS, 1, CONF, "byte order mark", True),
        ("hercules", CONF, "\na: " + "x" * 41, 2, CONF, f"'{'x' * 40}' cannot be read", True),
        ("hercules", CONF, "\na: \u0663", 2, CONF, "cannot be read here", True),
    ],
    ids=lambda value: "",
)
def test_a_fault_of_a_file(tmp_path, emulator, file, text, line, subject, words, hides_others):
    (finding,) = findings(server(tmp_path, emulator, SPAWN, {file: text}))
    assert (finding.file, finding.line, finding.subject, finding.hides_others) == (file, line, subject, hides_others)
    assert words in finding.message


def test_a_database_may_nest_to_its_limit(tmp_path):
    assert findings(server(tmp_path, "rathena", SPAWN, {MOBS: HEADER + "Other: " + "[" * 31 + "]" * 31})) == []


@pytest.mark.parametrize(
    ("written", "number"),
    [(" -07 ", -7), ("9" * 18, 10**18 - 1), ("9" * 19, None), ("\u0663", None), ("\u00b2", None), ("1.0", None)],
)
def test_a_whole_number_has_only_the_digits_that_the_server_reads(written, number):
    assert whole_number(written) == number


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("town,1,1,0,0|monster|S|1001,1,0,0", None),
        ("town,1,1,0,0|monster|S,1|1001,1000,268435455,268435455", None),
        ("town,1,1,0,0|monster|S|1001,0,0,0", "count is not"),
        ("town,1,1,0,0|monster|S|1001,1001,0,0", "count is not"),
        ("town,1,1,0,0|monster|S|1001,1,268435456,0", "count is not"),
        ("town,1,1,0,0|monster|S|1001,1,0,-1", "count is not"),
        ("town,1,1,0,0|monster|S,0|1001,1,0,0", "count is not"),
        ("town,1,1,0,0|monster||1001,1,0,0", "lacks a name"),
        ("-|monster|S|1001,1,0,0", "lacks a name"),
        ("town,0,0,0|script|A|-1,{}\ntown,11,9,7|script|B|-1,{}", None),
        ("town,12,9,0|script|A|-1,{}", "off the map"),
        ("town,11,10,0|script|A|-1,{}", "off the map"),
        ("town,-1,0,0|script|A|-1,{}", "off the map"),
        ("town,0,-1,0|script|A|-1,{}", "off the map"),
        ("town|warp|w|0,0,cave,1,1", "lacks a number"),
        ("town,1,1,0|shop|A|100", "no goods"),
        ("-|shop|A|-1", None),
    ],
)
@pytest.mark.parametrize("emulator", ["rathena", "hercules"])
def test_either_side_of_what_a_statement_may_hold(tmp_path, emulator, line, words):
    each_found = findings(server(tmp_path, emulator, line))
    assert [words in each.message for each in each_found] == ([True] if words else [])


def test_a_file_that_cannot_be_opened_is_told_without_its_path(tmp_path):
    files = ServerFiles(str(tmp_path))
    assert files.read("npc/gone.txt") == b""
    assert [(each.place, each.problem) for each in files.faults] == [(("npc/gone.txt", 1), os.strerror(errno.ENOENT))]


@pytest.mark.parametrize(("spans", "expected"), [("0,0", 1), ("1,0", 1), ("0,-1", 0), ("-1,0", 0)])
def test_a_touch_area_may_be_one_cell_and_a_negative_span_is_none(tmp_path, spans, expected):
    assert len(findings(server(tmp_path, "rathena", f"town,5,4,0|script|T|-1,{spans},{{ OnTouch: end; }}"))) == expected


@pytest.mark.parametrize(("only", "expected"), [("unreadable", [MOBS]), ("overlap", [])])
def test_the_monsters_are_read_for_their_faults_only_if_those_are_wanted(tmp_path, only, expected):
    assert [each.file for each in findings(server(tmp_path, "rathena", SPAWN, {MOBS: "["}), only=only)] == expected


@pytest.mark.parametrize("confined", [False, True])
def test_only_confined_files_refuse_what_lies_outside(tmp_path, confined):
    assert ServerFiles(str(tmp_path), confined).leads_out("../other.conf") is confined


@pytest.mark.parametrize(("at", "steps_off"), [("9,1", True), ("10,2", True), ("10,1", False)])
def test_a_boss_in_a_wall_steps_off_only_to_a_straight_neighbour(tmp_path, at, steps_off):
    pit = "/".join(["#" * 13] * 2 + ["#...~~~...###"] * 2 + ["#" * 13] * 2)
    folder = server(
        tmp_path, "hercules", f"pit,{at},0,0|boss_monster|O|1002,1,0,0", {"maps/re/pit.mcache": mcache(pit)}
    )
    assert (sum(each.boss.cells for each in findings(folder, only="boss_spots")) > 1) is steps_off


@pytest.mark.parametrize(
    ("line", "kinds"), [(" map: keep", ["unreadable", "unknown_map"]), ("import: conf/gone.conf", ["unreadable"])]
)
def test_the_list_of_maps_counts_unless_a_part_of_it_went_unread(tmp_path, line, kinds):
    files = {"conf/map_athena.conf": f"map: town\n{line}"}
    assert [each.kind for each in findings(server(tmp_path, "rathena", "cave,1,1,4|script|A|100,{}", files))] == kinds


def test_a_shops_duplicate_has_no_code_to_excuse_its_touch_area(tmp_path):
    (finding,) = findings(server(tmp_path, "rathena", "-|shop|S|-1,501:1\ntown,5,4,0|duplicate(S)|T|-1,1,1"))
    assert (finding.kind, finding.severity) == ("trigger_blocked", "warning")


def test_a_missing_main_list_is_told_at_its_first_line(tmp_path):
    (server(tmp_path, "hercules") / LIST).unlink()
    assert [(each.file, each.line) for each in findings(tmp_path)] == [(LIST, 1)]


def test_a_box_at_the_maps_edge_is_no_random_cell(tmp_path):
    (finding,) = findings(server(tmp_path, "rathena", '-|script|N|-1,{ areamonster "keep",9,0,12,3,"S",1001,1; }'))
    assert (finding.kind, finding.severity) == ("spawn_blocked", "warning")


@pytest.mark.parametrize(("id", "is_a_class"), [(4214, False), (4215, True), (4216, False)])
def test_a_monster_of_hercules_may_not_have_the_id_of_a_player_class(tmp_path, id, is_a_class):
    files = {CONF: f'mob_db: ({{ Id: {id} SpriteName: "A" Name: "A" }})'}
    assert bool(findings(server(tmp_path, "hercules", SPAWN, files))) is is_a_class
