"""`audit` on the command line, and its baselines."""

import csv
import json
import shutil

import pytest
from support import example_server
from support.audited import found, server
from support.helpers import ROOT, records, run

import rogue_path

EXAMPLE = ROOT / "maps/.server"
SAVED = ROOT / "tests/saved/baseline-0.2.json"
WARP, SPAWN = "town,1,1,0|warp|w|0,0,town,5,4\n", "town,5,4|monster|S|1001,1\n"


def test_the_example_server_has_the_maps_that_are_drawn_for_it(tmp_path):
    (tmp_path / "map_cache.dat").write_bytes(example_server.map_cache(example_server.MAPS))
    assert dict(rogue_path.load_all(tmp_path / "map_cache.dat")) == dict(rogue_path.load_all(example_server.CACHE))


def test_json_has_every_key():
    unknown, boss, _, arrival = records("audit", EXAMPLE)
    assert arrival.pop("message").startswith("to_town lands on a wall")
    assert arrival == {
        "kind": "arrival_blocked", "file": "npc/warps.txt", "line": 2, "map": "town", "at": [4, 3], "nearest": [4, 2],
        "subject": "to_town", "severity": "note", "fix": "Move it onto floor, such as (4,2).",
    }  # fmt: skip
    assert (boss["monster"], boss["outcome"], boss["worst"][0]["at"]) == ("OGRE", "teleports", boss["at"])
    assert (unknown["map"], unknown["at"], unknown["nearest"]) == ("harbor", None, None)
    (region,) = records("audit", "maps/no-route.txt")
    assert (region["line"], region["size"], region["markers"]) == (4, 9, [{"marker": "goal", "at": [6, 2]}])


@pytest.mark.parametrize(
    ("words", "status", "told"),
    [
        (["maps/.server", "--only", "warp_loop,unreadable"], 0, "No findings"),
        (["maps/.server", "--skip", "boss-spots", "--skip", "unknown_map"], 1, "2 findings"),
        (["maps/.server", "--only", "warps"], 2, "'warps' is no kind of finding"),
        (["maps/.server", "--only", "cut_off", "--skip", "cut_off"], 2, "every kind"),
        (["maps/.server", "maps/pen.txt"], 2, "not both"),
        (["maps/.server:twn"], 2, "maps/.server:twn: no map is named"),
        (["maps/.server", "--baseline", "maps/pen.txt"], 2, "maps/pen.txt:1: this is not a finding"),
        (["maps/sample.txt"], 0, "No findings"),
        (["maps/sample.txt", "--wall", "13,4"], 1, "1 cut_off"),
        (["maps/sample.txt", "--gap", "3,4"], 1, "1 cut_off"),
        (["maps/sample.txt", "--wall", "4,4"], 0, "No findings"),
        (["maps/sample.txt", "--start", "0,0"], 2, "the start (0,0) is on a wall"),
        (["maps/.server", "--start", "1,1"], 2, "plain maps"),
        (["maps"], 1, "1 cut_off"),
    ],
)
def test_exit_statuses(words, status, told):
    done = run("audit", *words)
    assert done.status == status and told in done.err and bool(done.out) == (status == 1)


def test_a_folder_that_holds_only_a_server_is_not_called_clean(tmp_path):
    server(tmp_path / "inside", "rathena")
    assert run("audit", tmp_path).status == 2
    (tmp_path / "room.txt").write_text("S.\n.G\n")
    done = run("audit", tmp_path)
    assert done.status == 0 and "inside: passed by this server" in done.err


def test_output_never_replaces_a_script(tmp_path):
    script = server(tmp_path, "rathena", WARP) / "npc/a.txt"
    before = sorted(tmp_path.rglob("*")), script.read_bytes()
    assert "one of the inputs" in run("audit", tmp_path, "-o", script).err
    assert (sorted(tmp_path.rglob("*")), script.read_bytes()) == before


def test_a_hostile_name_stays_text(tmp_path):
    folder = server(tmp_path, "rathena", WARP.replace("|w|", "|=1+1\x1b[2J{at}[bold]|"))
    assert r"arrival_blocked: =1+1\x1b[2J{at}[bold] lands" in run("audit", folder).out
    (row,) = csv.DictReader(run("audit", folder, "--format", "csv").out.splitlines())
    assert row["subject"] == r"'=1+1\x1b[2J{at}[bold]" and row["message"].startswith("'=") and row["x"] == "5"


def test_a_baseline_survives_moved_lines_and_shows_a_second_copy(tmp_path):
    folder, baseline = server(tmp_path / "server", "rathena", WARP + SPAWN), tmp_path / "known.json"
    run("audit", folder, "--lang", "ja", "-o", baseline)
    for script, new in [
        ("\n\n" + SPAWN + WARP, []),
        ("\n\n" + SPAWN + WARP + SPAWN, [(5, "spawn_blocked")]),
        (SPAWN + SPAWN, [(1, "spawn_blocked")]),
        (WARP.replace("5,4", "5,3"), [(1, "arrival_blocked")]),
        (WARP.replace("|w|", "|other|") + WARP, [(1, "arrival_blocked")]),
    ]:
        assert [each[1:] for each in found(server(folder, "rathena", script), baseline=baseline)] == new


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_baseline_may_have_been_through_jq_or_powershell(tmp_path, encoding):
    known = [json.loads(line) for line in SAVED.read_text().splitlines()]
    (tmp_path / "known").write_text(json.dumps(known[1:], indent=2), encoding, newline="\r\n")
    assert found(EXAMPLE, baseline=tmp_path / "known") == [("npc/mobs.txt", 2, "spawn_blocked")]


@pytest.mark.parametrize("text", ['{"kind": "cut_off"}', "[1]", "{", "[" * 100_000], ids=range(4))
def test_other_json_is_no_baseline(tmp_path, text):
    (tmp_path / "known").write_text("\n" + text)
    with pytest.raises(rogue_path.RoguePathError, match="known:2: this is not a finding"):
        found(EXAMPLE, baseline=tmp_path / "known")


def test_the_saved_baseline_hides_all_that_it_did(tmp_path):
    """The file is never regenerated."""
    result = rogue_path.audit(shutil.copytree(EXAMPLE, tmp_path / "moved"), baseline=SAVED, attack_range=5)
    assert (result.findings, result.known) == ([], 4)


def test_a_finding_is_worded_in_japanese():
    assert "ゴール地点 (6,2)を含みます" in run("audit", "maps/no-route.txt", "--lang", "ja").out


def test_a_marker_that_is_built_over_is_named_with_the_nearest_floor():
    (finding,) = records("audit", "maps/sample.txt", "--wall", "13,4")
    assert finding["message"] == "the goal (13,4) is not on floor; the nearest floor is (13,3)"
    assert (finding["size"], finding["markers"]) == (0, [{"marker": "goal", "at": [13, 4]}])
    assert "ゴール地点(13,4)" in run("audit", "maps/sample.txt", "--wall", "13,4", "--lang", "ja").out


def test_a_start_that_is_given_decides_which_region_is_cut_off():
    (finding,) = records("audit", "maps/no-route.txt", "--start", "6,2")
    assert (finding["at"], finding["markers"]) == ([1, 1], [])


def test_the_findings_of_several_servers_say_whose_they_are(tmp_path):
    words = "audit", "maps/.server", shutil.copytree(EXAMPLE, tmp_path / "copy"), "--only", "unknown_map"
    assert [finding["server"] for finding in records(*words)] == list(map(str, words[1:3]))
    assert run(*words).out.startswith("maps/.server/npc/warps.txt:6: ")
