"""Each emulator loads a statement, skips it, or gives up on the file, as its own source does."""

import json

import pytest
from support.audited import LIST, findings, found, server
from support.helpers import run

from rogue_path.server.checkout import open_checkout
from rogue_path.server.mobs.database import map_flags

LOADS, SKIPS, STOPS = "loads", "skips", "stops"
GATE = "town,1,1,0|warp|gate|0,0,cave,1,1\n"
GUIDE = "town,1,2,4|script|Guide|100,{ end; }\n"
LAST = "\ntown,9,1,0|warp|last|0,0,town,5,4\n"

STATEMENTS = [
    ("town,1,1|warp|w|0,0,cave,1,1", LOADS, LOADS),
    ("town,1,1,0|Warp|w|0,0,cave,1,1", LOADS, SKIPS),
    ("town,1,1,0|warp2|w|0,0,cave,1,1", LOADS, SKIPS),
    ("town,1,1,0|warps|w|0,0,cave,1,1", LOADS, SKIPS),
    ("town,1,1,0|warp(DISABLED)|w|0,0,cave,1,1", LOADS, SKIPS),
    ("town,1,1,0|warp|w|0,0,cave,1", SKIPS, SKIPS),
    ("-|warp|w|0,0,cave,1,1", SKIPS, SKIPS),
    ("town,1,1,0|warp|w", SKIPS, SKIPS),
    ("town,1,1,0 warp w 0,0,cave,1,1", STOPS, STOPS),
    (GATE + "town,2,1|duplicate(gate)|w|0,0", SKIPS, LOADS),
    (GATE + "town,2,1,7|duplicate(gate)|w|0,0", LOADS, LOADS),
    (GATE + "town,2,1,8|duplicate(gate)|w|0,0", LOADS, SKIPS),
    (GATE + "town,2,1,0|duplicate(gate)|w|45", SKIPS, SKIPS),
    (GATE + "town,2,1,0|Duplicate(gate)|w|0,0", SKIPS, SKIPS),
    (GATE + "town,2,1,0|duplicate(Gate)|w|0,0", SKIPS, SKIPS),
    (GATE + "town,2,1,0|duplicate(gate|w|0,0", SKIPS, SKIPS),
    (GUIDE + "town,2,1|duplicate(Guide)|G|100", SKIPS, SKIPS),
    (GUIDE + "-|duplicate(Guide)|G|-1", LOADS, LOADS),
    (f"-|script|{'n' * 24}a|-1,{{}}\n-|duplicate({'n' * 24}b)|G|-1", SKIPS, LOADS),
    (f"-|script|{'n' * 23}a|-1,{{}}\n-|duplicate({'n' * 23}b)|G|-1", SKIPS, SKIPS),
    ("town|monster|Blob|SLIME,3", LOADS, SKIPS),
    ("town,1,1,0,0|monster|Blob|SLIME,3,5000,0", LOADS, SKIPS),
    ("town,1,1,0,0|monster|Blob|1001,3,5000", LOADS, SKIPS),
    ("town,1,1|monster|Blob|1001,3,5000,0", LOADS, SKIPS),
    ("town,1,1,0,0|Monster|Blob|1001,3,5000,0", LOADS, SKIPS),
    ("town,1,1,0,0|miniboss_monster|Blob|1001,1,0,0", SKIPS, LOADS),
    ("town,1,1,0,0|monster|Blob|1001,1000,268435455,0", LOADS, LOADS),
    ("town,1,1,0,0|monster|Blob|1001,1001,0,0", SKIPS, SKIPS),
    ("town,1,1,0,0|monster|Blob|1001,1,0,268435456", SKIPS, SKIPS),
    ("town,1,1,0,0|monster|Blob,1|1001,1,0,0", LOADS, LOADS),
    ("town,1,1,0,0|monster|Blob,0|1001,1,0,0", SKIPS, SKIPS),
    ("town,1,1,0,0|monster||1001,1,0,0", SKIPS, SKIPS),
    ("town,1,1,4|cashshop|Stall|100,501:50", LOADS, LOADS),
    ("town,1,1,4|marketshop|Stall|100,501:50:10", LOADS, SKIPS),
    ("town,1,1,-1|shop|Stall|100,501:50", LOADS, SKIPS),
    ("town,1,1|shop|Stall|100,501:50", SKIPS, SKIPS),
    ("town,1,1,4|shop|Stall|100", SKIPS, SKIPS),
    ("town,1,1,4|trader|Stall|100,{\n|end;\n}", STOPS, LOADS),
    ("town,1,1,4|trader|Stall|100,{ end; }", SKIPS, LOADS),
    ("town,1,1,4|script(CLOAKED)|Guide|100,{\n|end;\n}", LOADS, STOPS),
    ("town,1,1,9|script|Guide|100,{\n|end;\n}", LOADS, SKIPS),
    ("town,1,1|script|Guide|100,{ end; }", STOPS, STOPS),
    ("town,1,1,4|script|Guide|100, { end; }", STOPS, STOPS),
    ("town,1,1,4|script|Guide|100,\n{ end; }", STOPS, STOPS),
    ("town,11,9,4|script|Guide|100,{\n|end;\n}", LOADS, LOADS),
    ('town,12,1,4|script|Guide|100,{\n|warp "town",5,4;\n} junk', SKIPS, SKIPS),
    ("town,1,10,4|shop|Stall|100,501:50", SKIPS, SKIPS),
    ("function|script|F|{\n|return;\n}", LOADS, LOADS),
    ("function|script|F| {\n|return;\n}", STOPS, STOPS),
    ("function|script(HIDDEN)|F|{ return; }", SKIPS, SKIPS),
    ("town|mapflag|nomemo", LOADS, LOADS),
    ("town|MapFlag|nomemo|off", LOADS, SKIPS),
    ("//\0", STOPS, STOPS),
]


@pytest.mark.parametrize(("statement", "rathena", "hercules"), STATEMENTS)
def test_a_statement_is_loaded_skipped_or_the_end_of_its_file(tmp_path, statement, rathena, hercules):
    expected = {LOADS: ["arrival_blocked"], SKIPS: ["unreadable", "arrival_blocked"], STOPS: ["unreadable"]}
    for emulator, outcome in (("rathena", rathena), ("hercules", hercules)):
        each_found = findings(server(tmp_path / emulator, emulator, statement + LAST))
        assert [each.kind for each in each_found] == expected[outcome], emulator
        assert ("loads no more" in each_found[0].message) is (outcome == STOPS)


def test_a_stop_names_the_line_that_caused_it_and_counts_what_is_lost(tmp_path):
    script = GATE + "town,1,1,4|trader|Stall|100,{\n|a|b|c\n|end;\n}" + LAST + "\n\n"
    (finding,) = findings(server(tmp_path, "rathena", script))
    assert (finding.line, finding.message.endswith("loses 5 lines")) == (2, True)
    (finding,) = findings(server(tmp_path, "rathena", GATE + "junk\n"))
    assert finding.message.endswith("loses 1 line")


def test_hercules_passes_over_the_code_of_a_script_on_an_unknown_map_but_not_of_a_trader(tmp_path):
    statement = "tawn,1,1,4|{}|Stall|100,{{\n|end;\n}}" + LAST
    for type, second in (("script", "arrival_blocked"), ("trader", "unreadable")):
        kinds = [kind for _, _, kind in found(server(tmp_path, "hercules", statement.format(type)))]
        assert sorted(kinds) == sorted(["unknown_map", second])


@pytest.mark.parametrize(("emulator", "lines"), [("rathena", [1]), ("hercules", [])])
def test_only_rathena_ignores_the_case_of_a_command(tmp_path, emulator, lines):
    folder = server(tmp_path, emulator, '-|script|N|-1,{ Warp "town",5,4; }')
    assert [line for _, line, _ in found(folder)] == lines


@pytest.mark.parametrize(("state", "rings"), [("(HIDDEN)", 2), ("(DISABLED)", 0), ("(cloaked)", 0), ("(odd)", 2)])
def test_a_hidden_warp_fires_and_a_duplicate_starts_as_its_original(tmp_path, state, rings):
    script = f"cave,1,1,0|warp{state}|a|0,0,town,1,1\ntown,1,1,0|duplicate(a)|b|0,0\n"
    script += f"town,9,1,0|warp{state}|c|0,0,town,9,1"
    assert [kind for _, _, kind in found(server(tmp_path, "rathena", script))].count("warp_loop") == rings


def test_a_maps_flags_are_those_of_the_lines_that_load(tmp_path):
    script = "town|mapflag|NoMemo\ntown|mapflag|pvp\ncave|mapflag|gvg\ntown|mapflag|pvp|OFF\ntown|mapflag|zone|Sea \n"
    folder = server(tmp_path, "hercules", script + "junk\ntown|mapflag|lost")
    assert [flag[2:] for flag in map_flags(open_checkout(str(folder))) if flag.map == "town"] == [
        ("nomemo", ""),
        ("pvp", ""),
        ("pvp", "OFF"),
        ("zone", "Sea"),
    ]


@pytest.mark.parametrize("words", [["--only", "arrival_blocked"], ["--skip", "unreadable"]])
@pytest.mark.parametrize("maps", ["", ":cave"])
def test_a_file_that_went_unread_is_reported_whatever_is_chosen(tmp_path, words, maps):
    files = {LIST: "npc: npc/a.txt\nnpc: npc/gone.txt\nnpc: npc/b.txt", "npc/b.txt": "junk"}
    folder = server(tmp_path, "rathena", "only|one|skipped", files)
    done = run("audit", f"{folder}{maps}", *words, "--format", "json")
    places = [(each["file"], each["line"]) for each in map(json.loads, done.out.splitlines())]
    assert (done.status, places) == (1, [("npc/b.txt", 1), (LIST, 2)])


@pytest.mark.parametrize(
    ("before", "after", "is_new"),
    [("S#..", "S#.G", True), ("S#.G", "S#G.", False), ("S#.G", "S#..", False), ("S#.M", "S#MM", True)],
)
def test_a_known_region_is_new_once_it_holds_another_marker(tmp_path, before, after, is_new):
    (tmp_path / "map.txt").write_text(f"{before}\n.###\n")
    run("audit", "map.txt", "-o", "known.json", cwd=tmp_path)
    (tmp_path / "map.txt").write_text(f"{after}\n.###\n")
    assert run("audit", "map.txt", "--baseline", "known.json", cwd=tmp_path).status == is_new
