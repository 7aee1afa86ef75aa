"""An audit in a repository: severities, baselines, and the formats that annotate a pull request."""

import csv
import json
import re
import shutil
import sys
from urllib.parse import unquote

import pytest
from support.audited import LIST, server
from support.helpers import ROOT, records, run
from support.servers import map_cache

import rogue_path

NOTE = "town,3,4|monster|Near|1001,1\n"
WARNING = "town,5,4,2,2|monster|Deep|1001,1\n"
ERROR = "tawn|mapflag|pvp\n"
RANKED = NOTE + WARNING + ERROR


@pytest.mark.parametrize(
    ("script", "words", "shown", "status"),
    [
        (RANKED, [], ["error", "warning", "note"], 1),
        (RANKED, ["--severity", "warning"], ["error", "warning"], 1),
        (NOTE, ["--severity", "warning"], [], 0),
        (NOTE + WARNING, ["--fail-on", "error"], ["warning", "note"], 0),
        (NOTE + WARNING, ["--fail-on", "warning"], ["warning", "note"], 1),
        (NOTE, ["--fail-on", "warning"], ["note"], 0),
    ],
)
def test_severity_chooses_what_is_shown_and_what_fails(tmp_path, script, words, shown, status):
    done = run("audit", server(tmp_path, "rathena", script), *words)
    assert (re.findall(r" \[(\w+)\]$", done.out, re.MULTILINE), done.status) == (shown, status)


def test_the_summary_counts_by_severity_and_says_what_is_hidden(tmp_path):
    folder = server(tmp_path, "rathena", RANKED + WARNING)
    assert run("audit", folder, "--severity", "warning").err.splitlines()[-2:] == [
        "Hidden by --severity: 1.",
        "3 findings (1 error, 2 warnings): 2 spawn_blocked, 1 unknown_map.",
    ]
    with pytest.raises(rogue_path.RoguePathError, match="'grave' is no severity"):
        rogue_path.audit(folder, severity="grave")


def test_the_gravest_come_first_across_all_the_maps_of_a_run(tmp_path):
    (tmp_path / "a.txt").write_text("S#.\n.#.\n")
    (tmp_path / "b.txt").write_text("S#G\n.#.\n")
    assert [each["file"][-5:] for each in records("audit", tmp_path)] == ["b.txt", "a.txt"]


def test_a_table_has_each_value_in_its_column():
    rows = list(csv.DictReader(run("audit", "maps/.server", "--format", "csv").out.splitlines()))
    assert list(rows[0])[-2:] == ["severity", "fix"]
    assert {key: value for key, value in rows[3].items() if value and key != "message"} == {
        "kind": "arrival_blocked", "file": "npc/warps.txt", "line": "2", "map": "town", "x": "4", "y": "3",
        "nearest_x": "4", "nearest_y": "2", "subject": "to_town", "severity": "note",
        "fix": "Move it onto floor, such as (4,2).",
    }  # fmt: skip
    assert (rows[1]["outcome"], rows[1]["count"]) == ("teleports", "36")


@pytest.fixture
def known(tmp_path):
    """A server with three findings and a line that is skipped, and its baseline."""
    folder = server(tmp_path / "server", "rathena", RANKED + "a|b|c\n")
    run("audit", folder, "-o", tmp_path / "known.json")
    return folder, tmp_path / "known.json"


def test_a_baseline_survives_a_renamed_or_split_file_but_for_what_has_no_place(known):
    folder, baseline = known
    moved = {LIST: "npc: npc/b.txt\nnpc: npc/c.txt", "npc/b.txt": ERROR + NOTE, "npc/c.txt": WARNING + "a|b|c"}
    server(folder, "rathena", files={file: text.replace("|", "\t") for file, text in moved.items()})
    result = rogue_path.audit(folder, baseline=baseline)
    assert ([each.kind for each in result.findings], result.known, result.stale) == (["unreadable"], 3, 1)


def test_stale_entries_are_counted_only_among_what_was_audited(known):
    folder, baseline = known
    server(folder, "rathena", NOTE)
    assert "match nothing any more: 3." in run("audit", folder, "--baseline", baseline).err
    assert rogue_path.audit(folder, baseline=baseline, only="spawn_blocked").stale == 1
    assert rogue_path.audit(folder, baseline=baseline, severity="error").stale == 3
    assert rogue_path.audit(f"{folder}:cave", baseline=baseline, only="spawn_blocked").stale == 0


def test_of_two_alike_the_baseline_hides_the_one_in_its_own_file(known):
    folder, baseline = known
    files = {LIST: "npc: npc/0.txt\nnpc: npc/a.txt", "npc/0.txt": NOTE.replace("|", "\t")}
    result = rogue_path.audit(server(folder, "rathena", "\n" + NOTE, files), baseline=baseline)
    assert [each.file for each in result.findings] == ["npc/0.txt"]


@pytest.mark.parametrize("use_the_folder", [True, False])
def test_a_changed_map_shows_what_it_breaks_or_makes_graver(known, tmp_path, use_the_folder):
    folder, baseline = known
    sound = "town,9,4|monster|Fine|1001,1\n"
    server(folder, "rathena", RANKED + sound)
    changed = shutil.copytree(folder, tmp_path / "changed")
    (changed / "db/map_cache.dat").write_bytes(map_cache({"town": "/".join(["#" * 12] * 10)}))
    new = records("audit", changed, "--baseline", folder if use_the_folder else baseline)
    assert [(each["subject"], each["severity"]) for each in new] == [("Near", "warning"), ("Fine", "warning")]


def test_a_folder_that_is_no_checkout_is_no_baseline(tmp_path):
    done = run("audit", "maps/.server", "--baseline", tmp_path)
    assert (done.status, done.err.startswith(f"{tmp_path}: this is no rAthena")) == (2, True)
    assert "only for a server" in run("audit", "maps/no-route.txt", "--baseline", "maps/.server").err


@pytest.fixture
def odd_names(tmp_path):
    if sys.platform == "win32":
        pytest.skip("Windows allows no colon or line end in a file's name")
    files = {LIST: 'npc_global_list: ("npc/a 50%,b:c\\n.txt")\n', "npc/a 50%,b:c\n.txt": "x%0A\r{0}[y]\tmapflag\tpvp\n"}
    server(tmp_path / "the server", "hercules", files=files)
    return tmp_path


def test_workflow_commands_escape_what_github_would_misread(odd_names):
    assert run("audit", "the server", "--format", "github", cwd=odd_names).out == (
        "::error file=the server/npc/a 50%25%2Cb%3Ac%0A.txt,line=1,title=unknown_map"
        "::the server/npc/a 50%25,b:c%0A.txt:1: there is no map x%250A%0D{0}[y]; the server skips the line. "
        + records("audit", odd_names / "the server")[0]["fix"]
        + "\n"
    )


def test_each_severity_has_its_workflow_command_and_no_path_leaves_the_server(tmp_path):
    lines = run("audit", server(tmp_path, "rathena", RANKED), "--format", "github").out.splitlines()
    assert [line.split(",title")[0] for line in lines] == [
        "::error file=npc/a.txt,line=3",
        "::warning file=npc/a.txt,line=2",
        "::notice file=npc/a.txt,line=1",
    ]


def test_sarif_names_its_rule_its_level_and_its_file(odd_names):
    run("audit", "the server", "-o", "out.sarif", cwd=odd_names)
    document = json.loads((odd_names / "out.sarif").read_text())
    ((result,), rules) = document["runs"][0]["results"], document["runs"][0]["tool"]["driver"]["rules"]
    location = result["locations"][0]["physicalLocation"]
    assert (document["version"], result["level"], location["region"]) == ("2.1.0", "error", {"startLine": 1})
    assert result["ruleId"] == rules[result["ruleIndex"]]["id"] == "unknown_map"
    assert re.fullmatch(r"[\w/.%]+", uri := location["artifactLocation"]["uri"])
    assert unquote(uri) == "the server/npc/a 50%,b:c\n.txt"
    assert r"{{0}}\[y\]" in result["message"]["text"]
    assert all(rule["fullDescription"]["text"] and rule["help"]["text"] for rule in rules)


@pytest.mark.parametrize(("maps", "count"), [(["maps/sample.txt"], 0), (["maps/no-route.txt"] * 2, 2)])
def test_sarif_is_one_document_however_much_is_found(maps, count):
    assert len(json.loads(run("audit", *maps, "--format", "sarif").out)["runs"][0]["results"]) == count


def test_show_lists_what_the_scripts_put_on_a_map():
    (record,) = records("show", "maps/.server:town", "--scripts")
    assert record["scripts"] == [
        {"type": "warp", "at": [10, 1], "name": "to_cave", "file": "npc/warps.txt", "line": 1,
         "to": {"map": "cave", "at": [2, 2]}},
        {"type": "arrival", "at": [4, 3], "name": "to_town", "file": "npc/warps.txt", "line": 2,
         "from": {"name": "to_town", "map": "cave", "at": [1, 1]}, "senders": []},
        {"type": "npc", "at": [8, 4], "name": "Guide", "file": "npc/warps.txt", "line": 4},
        {"type": "spawn", "at": [0, 0], "name": "Slime", "file": "npc/mobs.txt", "line": 1},
    ]  # fmt: skip
    (cropped,) = records("show", "maps/.server:town", "--scripts", "--crop", "7,1,10,3")
    assert [each["type"] for each in cropped["scripts"]] == ["warp", "spawn"]


@pytest.mark.parametrize("style", ["symbols", "ascii"])
def test_a_map_with_its_scripts_says_who_sends_and_still_reads_back(tmp_path, style):
    script = 'cave,1,1,4|script|Boat|100,{ warp "town",9,8; }\n-|script|N|-1,{ warp "town",5,4; }\n'
    folder = server(tmp_path, "rathena", script + "town,2,2,0|warp|w|1,1,cave,0,0\ntown,9,1|monster|S|1001,1")
    text = run("show", f"{folder}:town", "--scripts", "--style", style).out
    assert "arrival (9,8): warp, by Boat at cave (1,1) (npc/a.txt:1)\n" in text
    assert "arrival (5,4): warp, from anywhere (npc/a.txt:2)\n" in text
    assert "warp (2,2): w, to cave (0,0) (npc/a.txt:3)\n" in text
    drawing = "".join(text.splitlines()[2:12])
    assert drawing.count("!" if style == "ascii" else "◎") == 7  # the trigger's nine cells, less two of wall
    assert rogue_path.parse(text).cells == rogue_path.load(f"{folder}:town").cells


def test_scripts_need_a_server():
    done = run("show", ROOT / "maps/sample.txt", "--scripts")
    assert (done.status, "SERVER:MAP" in done.err) == (2, True)


def test_a_picture_labels_the_warps_and_arrivals_and_its_key_has_only_what_is_drawn():
    words = re.findall(r">([^<>]+)</text>", run("show", "maps/.server:town", "--scripts", "--to", "svg").out)
    assert {"W1", "A2", "NPC"} <= set(words) and not {"warp", "arrival"} & set(words)
    assert "A2: arrival (4,3): to_town, from cave (1,1) (npc/warps.txt:2)" in words
