"""One script's audit, ignoring and excluding, the list of what was not checked, and folding."""

import json

import pytest
from support.audited import LIST, found, server
from support.helpers import records, run
from support.servers import write_files

import rogue_path

EMULATORS = ("rathena", "hercules")
OLD_FAULT = "town,5,4,0,0|monster|Deep|1001,1,0,0\n"
TO_NOWHERE = 'town,1,1,4|script|Ferry|100,{\nwarp "nowhere",3,3; end;\n}\n'
STOPS_THE_FILE = "town,6,6,4 script Spaces 100,{ end; }\n"


def tabbed(script):
    return script.replace("|", "\t")


def lines_of(*words, **how):
    return [(each["file"], each["line"], each["kind"]) for each in records("audit", *words, **how)]


@pytest.mark.parametrize("emulator", EMULATORS)
def test_a_script_is_audited_by_its_path_or_with_its_server(tmp_path, emulator):
    folder = server(tmp_path, emulator, OLD_FAULT, {"npc/custom/new.txt": tabbed(TO_NOWHERE)})
    script, expected = folder / "npc/custom/new.txt", [("npc/custom/new.txt", 2, "unknown_map")]
    assert lines_of(script) == lines_of(folder, "--with", script) == expected
    assert lines_of(folder, "--with", "npc/custom/new.txt") == expected
    assert found(script) == found(folder, with_scripts=script) == expected
    assert run("audit", "new.txt", cwd=script.parent).out.startswith("npc/custom/new.txt:2: unknown_map")


def test_a_listed_script_has_its_own_findings_and_no_others(tmp_path):
    files = {LIST: "npc: npc/a.txt\nnpc: npc/b.txt\n", "npc/b.txt": tabbed(TO_NOWHERE)}
    folder = server(tmp_path, "rathena", OLD_FAULT, files)
    assert lines_of(folder / "npc/a.txt") == [("npc/a.txt", 1, "spawn_blocked")]
    assert len(lines_of(folder / "npc/a.txt", folder / "npc/b.txt")) == 2


def test_a_script_outside_the_server_goes_by_its_path(tmp_path):
    server(tmp_path / "s", "rathena", OLD_FAULT)
    write_files(tmp_path, {"got.txt": tabbed(TO_NOWHERE), "sound.txt": "town\tmapflag\tpvp\n"})
    assert run("audit", "s", "--with", "got.txt", cwd=tmp_path).out.startswith("../got.txt:2: unknown_map")
    assert run("audit", "s", "--with", "sound.txt", cwd=tmp_path).status == 0
    alone = run("audit", "got.txt", cwd=tmp_path)
    assert alone.status == 2 and "SERVER --with" in alone.err


def test_a_page_names_no_folder_of_a_script_from_outside(tmp_path):
    server(tmp_path / "s", "rathena")
    write_files(tmp_path, {"my secrets/got.txt": '-\tscript\tN\t-1,{ warp "town",Zeny,1; }\n' + STOPS_THE_FILE})
    page = run("audit", "s", "--with", "my secrets/got.txt", "--unchecked", "--to", "html", cwd=tmp_path).out
    assert "got.txt:1: not checked" in page and "secrets" not in page


def test_a_finding_elsewhere_is_shown_if_the_script_causes_it(tmp_path):
    old = 'cave,1,1,4|script|Boat|100,{ warp "town",9,8; }\n' + OLD_FAULT
    folder = server(tmp_path, "rathena", old, {"npc/new.txt": tabbed("town,9,8,0|warp|w|1,1,cave,2,2\n")})
    assert lines_of(folder / "npc/new.txt") == [("npc/a.txt", 1, "arrival_in_trigger")]


def test_an_old_trap_is_new_once_the_script_leads_players_to_it(tmp_path):
    files = {"conf/char_athena.conf": "start_point: town,2,2", "npc/new.txt": tabbed("town,9,1,0|warp|b|0,0,keep,2,2")}
    folder = server(tmp_path, "rathena", "town,1,1,0|warp|a|0,0,town,9,8\nkeep,1,1,0|warp|in|0,0,cave,10,2", files)
    assert (lines_of(folder), lines_of(folder / "npc/new.txt")) == ([], [("npc/a.txt", 2, "trap")])


def test_a_baseline_of_another_script_hides_no_twin_in_this_one(tmp_path):
    folder = server(tmp_path / "s", "rathena", OLD_FAULT, {"npc/new.txt": tabbed(OLD_FAULT)})
    run("audit", folder, "-o", known := tmp_path / "known.json")
    assert lines_of(folder / "npc/a.txt", "--baseline", known) == []
    assert lines_of(folder / "npc/new.txt", "--baseline", known) == [("npc/new.txt", 1, "spawn_blocked")]


def test_scripts_that_are_named_together_may_need_each_other(tmp_path):
    files = {"npc/x.txt": "-\tscript\tHealer\t-1,{ end; }\n", "npc/y.txt": "town,1,1,4\tduplicate(Healer)\tH\t100\n"}
    folder = server(tmp_path, "rathena", files=files)
    assert lines_of(folder / "npc/y.txt") == [("npc/y.txt", 1, "unreadable")]
    assert lines_of(folder / "npc/x.txt", folder / "npc/y.txt") == []


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["s", "--with", "absent.txt"], "there is no such file"),
        (["s/npc"], "this is no script"),
        ([f"s/{LIST}"], "this is no script"),
        (["s:town", "--with", "s/npc/a.txt"], "leave out :GLOB"),
        (["room.txt", "--with", "s/npc/a.txt"], "--with goes with a server"),
        (["s", "--only", "map_differs"], "--only map_differs cannot be sought"),
        (["s", "--only", "trap,cut_off"], "--only cut_off cannot be sought"),
        (["room.txt", "--only", "trap"], "--only trap cannot be sought"),
        (["s", "--baseline", "known.json"], "no such baseline yet"),
    ],
)
def test_what_cannot_be_done_is_refused(tmp_path, words, told):
    server(tmp_path / "s", "rathena")
    write_files(tmp_path, {"room.txt": "S.\n.G\n"})
    done = run("audit", *words, cwd=tmp_path)
    assert done.status == 2 and told in done.err


def test_a_map_that_lies_in_a_server_is_still_a_map(tmp_path):
    folder = server(tmp_path, "rathena", files={"doc/room.txt": "S#G\n.#.\n"})
    assert [kind for _, _, kind in lines_of(folder / "doc/room.txt")] == ["cut_off"]


@pytest.mark.parametrize(
    ("comment", "is_hidden"),
    [
        ("// rogue-path: ignore[spawn_blocked]", True),
        ("\t//rogue-path:ignore[overlap, spawn-blocked] it swims", True),
        ("// rogue-path: ignore[overlap]", False),
        ("// rogue-path: ignore[spawn]", False),
        ("\n// rogue-path: ignore[spawn_blocked]", False),
    ],
)
def test_a_comment_hides_its_kind_on_its_line_and_is_counted(tmp_path, comment, is_hidden):
    result = rogue_path.audit(server(tmp_path, "rathena", f"{OLD_FAULT.strip()} {comment}\r\n"))
    assert (len(result.findings), len(result.account.of("ignored"))) == ((0, 1) if is_hidden else (1, 0))


@pytest.mark.parametrize(
    ("glob", "is_hidden"),
    [("npc/a.txt", True), ("npc", True), ("./npc/", True), ("*/a.*", True), ("npc\\a.txt", True), ("a.txt", False)],
)
def test_exclude_takes_paths_from_the_servers_folder(tmp_path, glob, is_hidden):
    done = run("audit", server(tmp_path, "rathena", OLD_FAULT), "--exclude", glob)
    assert (done.status, "Hidden by --exclude: 1." in done.err) == ((0, True) if is_hidden else (1, False))


def test_only_exclude_hides_that_a_file_went_unread(tmp_path):
    folder = server(tmp_path / "s", "rathena", STOPS_THE_FILE.strip() + " // rogue-path: ignore[unreadable]\n")
    run("audit", folder, "-o", tmp_path / "known.json")
    for words in (["--baseline", tmp_path / "known.json"], ["--baseline", folder], ["--skip", "unreadable"]):
        done = run("audit", f"{folder}:cave", "--severity", "error", *words)
        assert (done.status, "match nothing" in done.err) == (1, False) and ": unreadable: " in done.out
    assert run("audit", folder, "--exclude", "npc/a.txt").status == 0


def test_a_missing_file_is_excluded_by_its_own_name(tmp_path):
    folder = server(tmp_path, "rathena", files={LIST: "npc: npc/a.txt\nnpc: npc/gone.txt\n"})
    assert [run("audit", folder, *words).status for words in ([], ["--exclude", "npc/gone.txt"])] == [1, 0]


def test_unchecked_lists_what_the_summary_counts(tmp_path):
    folder = server(tmp_path, "rathena", 'town,1,1,4|script|N|100,{\nwarp "town",Zeny,1;\n}\n')
    line = "npc/a.txt:2: not checked: warp [worked_out]\n"
    plain, listed = run("audit", folder), run("audit", folder, "--unchecked")
    assert "Not checked: 1 command whose" in plain.err and (plain.out, listed.status) == ("", 0)
    assert line in listed.out
    as_json = run("audit", folder, "--unchecked", "--format", "json")
    assert as_json.out == "" and line in as_json.err
    assert "worked_out" not in run("audit", folder, "--unchecked", "--exclude", "npc/*").out


@pytest.mark.parametrize(("count", "headings", "more"), [(2, 2, ""), (3, 1, "2 more"), (9, 1, "8 more")])
def test_text_folds_findings_of_one_cause_and_json_keeps_them_all(tmp_path, count, headings, more):
    folder = server(tmp_path, "rathena", "-|script|N|-1,{\n" + 'warp "town",5,4;\n' * count + "}")
    text = run("audit", folder).out
    assert (text.count("arrival_blocked"), text.count("  fix: ")) == (headings, headings)
    assert (f"  and {more} like it: npc/a.txt:3, npc/a.txt:4" in text) == bool(more)
    assert len(records("audit", folder)) == count


def test_the_fix_is_in_every_form(tmp_path):
    folder, fix = server(tmp_path, "rathena", "town,3,4|monster|S|1001,1"), "Move it onto floor, such as (2,4)."
    assert rogue_path.audit(folder).findings[0].fix == records("audit", folder)[0]["fix"] == fix
    assert all(fix in run("audit", folder, "--format", form).out for form in ("text", "csv", "github"))
    (result,) = json.loads(run("audit", folder, "--format", "sarif").out)["runs"][0]["results"]
    assert result["message"]["text"].endswith(fix) and result["properties"] == {"fix": fix}


@pytest.mark.parametrize(
    ("place", "advice"),
    [
        ("keep,6,2", "such as (3,2)"),
        ("keep,7,2", "with x and y swapped, (2,7) is floor"),
        ("keep,7,7", "need not be the nearest"),
        ("cave,8,2", "need not be the nearest"),  # a wall between two rooms
        ("keep,30,2", "this map is 30 by 24"),
    ],
)
def test_the_nearest_floor_is_advised_only_where_no_other_can_be_meant(tmp_path, place, advice):
    folder = server(tmp_path, "rathena", f"town,1,1,0|warp|w|0,0,{place}")
    assert advice in rogue_path.audit(folder, only="arrival_blocked").findings[0].fix


def test_a_first_baseline_is_saved_without_failing_and_says_how_to_use_it(tmp_path):
    server(tmp_path, "rathena", OLD_FAULT)
    saved = run("audit", ".", "--fail-on", "never", "-o", "known.json", cwd=tmp_path)
    assert saved.status == 0 and saved.err.endswith("give --baseline known.json.\n")
    later = run("audit", ".", "--baseline", "known.json", "-o", "new.json", cwd=tmp_path)
    assert later.status == 0 and "give --baseline" not in later.err
