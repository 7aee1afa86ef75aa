"""Details that `test_every_option.py` cannot see, such as an option that must reach two places and reaches one."""

import pytest
from support.archives import gat, rsw
from support.audited import server
from support.helpers import readable, records, run

import rogue_path

FIELD = "\n".join(["." * 9] * 4 + ["....S...."] + ["." * 9] * 4)


def test_show_lists_the_scripts_of_the_mode_that_is_asked_for(tmp_path):
    older = {"npc/pre-re/scripts_main.conf": "npc: npc/b.txt\n", "npc/b.txt": "town,1,1,0\twarp\told\t0,0,cave,1,1\n"}
    town = f"{server(tmp_path, 'rathena', 'town,1,1,0|warp|new|0,0,cave,1,1', older)}:town"
    for mode, name in (("re", "new"), ("pre-re", "old")):
        assert [each["name"] for each in records("show", town, "--scripts", "--mode", mode)[0]["scripts"]] == [name]


def test_a_diff_has_the_same_rules_before_and_after():
    (diff,) = records("reach", "-", "--set", "max_distance=1", "--wall", "5,4", "--diff", stdin=FIELD)
    assert (diff["gained"], diff["lost"]) == ([], [[5, 4]])


def test_compare_keeps_the_rules_in_force_as_its_first_row():
    rows = records("compare", "maps/sample.txt", "--with", "greedy", "--with", "hercules", "--with", "bfs")
    assert [row["name"] for row in rows] == ["one-click", "greedy", "hercules", "bfs"]


@pytest.mark.parametrize("extension", ["txt", "csv", "map", "fld2"])
def test_a_conversion_to_a_map_format_takes_the_cache_alone(tmp_path, extension):
    script = '-|script|Builder|-1,{\nOnInit:\n|setcell "town",0,1,1,1,cell_walkable,0;\n|end;\n}\n'
    town, saved = f"{server(tmp_path / 'ro', 'rathena', script)}:town", tmp_path / f"town.{extension}"
    stored, started = (rogue_path.load(town, stored=each).floor_count for each in (True, False))
    assert run("show", town, "-o", saved).status == 0 and started == stored - 2
    assert rogue_path.load(saved).floor_count == (started if extension == "txt" else stored)


@pytest.mark.parametrize("emulator", ["rathena", "hercules"])
def test_an_ice_wall_follows_the_server_whose_rules_are_given(emulator):
    """A caster at (0,2) faces east on Hercules when it casts at (8,5), and south-east on rAthena."""
    words = "reach", "-", "--rules", emulator, "--diff", "--ice-wall"
    facing = "E" if emulator == "hercules" else "SE"
    assert records(*words, "8,5,0,2", stdin=FIELD) == records(*words, f"8,5,{facing}", stdin=FIELD)


def test_a_page_repeats_only_what_was_said_of_its_own_map(tmp_path):
    (tmp_path / "a.csv").write_text("0,0,1\n0,1,0\n")
    (tmp_path / "b.txt").write_text("..#\n.#.\n")
    note = run("show", "a.csv", "b.txt", "-o", "out", "--to", "html", cwd=tmp_path).err.splitlines()[0][7:30]
    assert [note in readable(tmp_path / f"out/{name}.html") for name in "ab"] == [True, False]


@pytest.mark.parametrize("maps", ["levels/a.gat", "levels"])
def test_the_file_with_a_maps_water_is_an_input_too(tmp_path, maps):
    (tmp_path / "levels").mkdir()
    (tmp_path / "levels/a.gat").write_bytes(gat("../.."))
    (tmp_path / "levels/a.rsw").write_bytes(rsw())
    (tmp_path / "out.txt").hardlink_to(tmp_path / "levels/a.rsw")
    assert "is one of the inputs" in run("show", maps, "-o", "out.txt", cwd=tmp_path).err


def test_each_table_in_a_folder_has_its_header(tmp_path):
    run("check", "maps/sample.txt", "maps/pen.txt", "--format", "csv", "-o", f"{tmp_path}/")
    assert [path.read_text().partition(",")[0] for path in tmp_path.iterdir()] == ["map", "map"]


def test_an_audit_edits_only_the_maps_that_its_glob_chooses(tmp_path):
    folder = server(tmp_path, "rathena", "town,1,1,0|warp|out|0,0,keep,2,8\nkeep,1,1,0|warp|back|0,0,town,2,8\n")
    for name in ("town", "keep"):
        found = records("audit", f"{folder}:{name}", "--wall", "2,8", "--only", "arrival_blocked")
        assert [each["map"] for each in found] == [name]


def test_a_baseline_of_two_servers_hides_in_each_only_what_that_one_had(tmp_path):
    faults = {name: f"town,1,1,0|warp|out|0,0,{name},2,2\n" for name in ("harbor", "castle")}
    words = "audit", "a", "b", "--only", "unknown_map"
    server(tmp_path / "a", "rathena", faults["harbor"])
    server(tmp_path / "b", "rathena", faults["castle"])
    run(*words, "-o", "before.json", cwd=tmp_path)
    server(tmp_path / "b", "rathena", faults["castle"] + faults["harbor"])
    assert [each["subject"] for each in records(*words, "--baseline", "before.json", cwd=tmp_path)] == ["harbor"]


def test_the_share_of_a_range_that_strands_is_rounded_up(tmp_path):
    """Of the 120 cells of town, only (5,4) and the corner of the dead edge have no floor beside them."""
    script = 'town,1,1,4|script|Guide|100,{\n|warp "town",rand(0,11),rand(0,9);\n|end;\n}\n'
    edits = "--floor", "3,2,7,6", "--wall", "4,3,6,5"
    (found,) = records("audit", f"{server(tmp_path, 'rathena', script)}:town", *edits, "--only", "arrival_blocked")
    assert "on 2 of the 120 (2%)" in found["message"]
