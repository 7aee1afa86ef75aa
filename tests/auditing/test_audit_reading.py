"""An audit reads on past whatever it cannot read, and stays inside the checkout."""

import os
import random

import pytest
from support.audited import HEADER, HERCULES_MOBS, LIST, RATHENA_MOBS, findings, found, server
from support.servers import write_files

EMULATORS = ("rathena", "hercules")
BAD_WARP = "town,1,1,0\twarp\tw\t0,0,town,5,4\n"
IN_A = ("npc/a.txt", 1, "arrival_blocked")
SPAWNS = "town,0,0,0,0|monster|S|1001,1,0,0\ntown,0,0,0,0|monster|G|1999,1,0,0\n"


def list_of(emulator, *files):
    """The first file is on line 2."""
    if emulator == "rathena":
        return "\n" + "".join(f"npc: {file}\n" for file in files)
    return "npc_global_list: (\n" + "".join(f'"{file}",\n' for file in files) + ")"


@pytest.mark.parametrize("emulator", EMULATORS)
def test_a_list_is_not_followed_out_of_the_checkout(tmp_path, emulator):
    write_files(tmp_path, {"server-2/b.txt": BAD_WARP})
    outside = ["../server-2/b.txt", str(tmp_path / "server-2/b.txt"), "npc/link/b.txt", "C:/b.txt"]
    files = {LIST: list_of(emulator, *outside, "npc/../npc/a.txt", "npc/a.txt", "npc/gone.txt", "npc", "np\0c")}
    folder = server(tmp_path / "server", emulator, BAD_WARP, files)
    os.symlink(tmp_path / "server-2", folder / "npc/link")
    assert found(folder) == [IN_A] + [(LIST, line, "unreadable") for line in (2, 3, 4, 5, 8, 9, 10)]
    assert ["leads out" in each.message for each in findings(folder)[1:]] == [True] * 4 + [False] * 3


@pytest.mark.parametrize(
    ("emulator", "line"), [("rathena", "import: {}\n"), ("hercules", '@include "{}"\n'), ("hercules", 'import: "{}"\n')]
)
@pytest.mark.parametrize(
    ("imported", "fault"),
    [("npc/ring", ("npc/ring", 1)), ("../out", (LIST, 1)), ("npc/gone", (LIST, 1)), ("conf/import/gone", None)],
)
def test_a_bad_import_is_one_finding_and_the_rest_is_read(tmp_path, emulator, line, imported, fault):
    write_files(tmp_path, {"out": "nonsense"})
    files = {LIST: line.format(imported) + list_of(emulator, "npc/a.txt"), "npc/ring": line.format(f"./{LIST}")}
    folder = server(tmp_path / "server", emulator, BAD_WARP, files)
    if line.startswith("@include") and "gone" in imported:  # Hercules then refuses the list
        assert found(folder) == [(LIST, 1, "unreadable")]
    else:
        assert found(folder) == [IN_A] + ([(*fault, "unreadable")] if fault else [])


@pytest.mark.parametrize("emulator", EMULATORS)
def test_the_main_list_may_not_be_a_link_out_either(tmp_path, emulator):
    folder = server(tmp_path / "server", emulator, BAD_WARP)
    (folder / LIST).symlink_to((folder / LIST).rename(tmp_path / "list"))
    assert found(folder) == [(LIST, 1, "unreadable")]


def test_imports_that_double_at_each_step_end(tmp_path):
    files = {f"npc/{depth}": f"import: npc/{depth + 1}\n" * 2 for depth in range(40)} | {"npc/40": ""}
    folder = server(tmp_path, "rathena", BAD_WARP, files | {LIST: "import: npc/0\nnpc: npc/a.txt"})
    assert found(folder)[-1] == IN_A


@pytest.mark.parametrize(
    ("emulator", "files", "loaded"),
    [
        ("rathena", {LIST: "npc: npc/a.txt\nnpc: npc/b.txt\ndelnpc: npc/a.txt // old"}, "b"),
        ("rathena", {LIST: "delnpc: npc/a.txt\r\nnpc: npc/a.txt\r\n//npc: npc/b.txt"}, "a"),
        ("rathena", {LIST: "npc: npc/a.txt\ndelnpc: all\nnpc: npc/b.txt"}, "b"),
        ("rathena", {"conf/map_athena.conf": "import: conf/import/m", "conf/import/m": "npc: npc/b.txt\t# new"}, "ab"),
        ("hercules", {LIST: 'npc_removed_list: ("npc/a.txt")\nnpc_global_list: ("npc/a.txt", "npc/b.txt")'}, "b"),
    ],
)
def test_lists_add_and_remove_scripts(tmp_path, emulator, files, loaded):
    folder = server(tmp_path, emulator, BAD_WARP, files | {"npc/b.txt": BAD_WARP})
    assert [file for file, _, _ in found(folder)] == [f"npc/{name}.txt" for name in loaded]


@pytest.mark.parametrize(
    ("emulator", "files", "fault"),
    [
        ("rathena", {LIST: "npc: npc/a.txt\n npc: npc/b.txt"}, (LIST, 2)),
        ("rathena", {LIST: "// a\rnpc: npc/a.txt\r"}, (LIST, 1)),
        ("hercules", {"maps/re/cave.mcache": b"\1\0"}, ("maps/re/cave.mcache", 1)),
        ("hercules", {"conf/map/battle.conf": "\nbattle_configuration: {"}, ("conf/map/battle.conf", 2)),
        ("rathena", {"conf/battle_athena.conf": "import: conf/battle_athena.conf"}, ("conf/battle_athena.conf", 1)),
        ("rathena", {"db/import/mob_db.yml": "Body:\n  - Id: 1999\n   AegisName: [\n"}, ("db/import/mob_db.yml", 3)),
        ("rathena", {"db/import/mob_db.yml": "Body: " + "[" * 100_000}, ("db/import/mob_db.yml", 1)),
        ("rathena", {"db/import/mob_db.yml": "Body:\n- Name: x"}, ("db/import/mob_db.yml", 1)),
        ("rathena", {"db/import/mob_db.yml": HEADER + "Body:\n- Name: x"}, ("db/import/mob_db.yml", 3)),
        ("rathena", {"db/mob_db.yml": RATHENA_MOBS + "  - Path: db/mob_db.yml"}, ("db/mob_db.yml", 10)),
        ("rathena", {"db/mob_db.yml": RATHENA_MOBS + "  - Path: ../mob_db.yml"}, ("db/mob_db.yml", 10)),
        ("hercules", {"db/re/mob_db.conf": HERCULES_MOBS.replace("Id: 1002", "Id 1002")}, ("db/re/mob_db.conf", 3)),
    ],
    ids=lambda value: None if isinstance(value, str) else "",
)
def test_a_damaged_file_is_a_finding_and_the_rest_still_runs(tmp_path, emulator, files, fault):
    folder = server(tmp_path, emulator, BAD_WARP + SPAWNS.split("\n")[0], files)
    assert set(found(folder)) == {IN_A, (*fault, "unreadable")}


def test_a_list_that_hercules_refuses_loads_no_script(tmp_path):
    folder = server(tmp_path, "hercules", BAD_WARP, {LIST: 'npc_global_list: (\nnpc/b.txt,\n"npc/a.txt")'})
    assert found(folder) == [(LIST, 2, "unreadable")]


def test_no_monster_is_called_unknown_while_the_database_is_damaged(tmp_path):
    assert found(server(tmp_path, "rathena", SPAWNS)) == [("npc/a.txt", 2, "unknown_monster")]
    assert found(server(tmp_path, "rathena", SPAWNS, {"db/mob_db.yml": "]"})) == [("db/mob_db.yml", 1, "unreadable")]


def test_a_monsters_name_may_be_in_utf_8(tmp_path):
    files = {"db/import/mob_db.yml": HEADER + "Body: [{Id: 1999, AegisName: 鬼, Name: 鬼}]"}
    folder = server(tmp_path, "rathena", "town|monster|a|鬼,1\ntown|monster|b|竜,1", files)
    assert found(folder) == [("npc/a.txt", 2, "unknown_monster")]


def test_a_server_without_its_list_is_not_called_clean(tmp_path):
    assert found(server(tmp_path, "rathena"), mode="pre-re") == [("npc/pre-re/scripts_main.conf", 1, "unreadable")]


@pytest.mark.parametrize("encoding", ["utf-8", "shift_jis", "big5", "euc_kr"])
def test_a_wide_character_may_end_in_a_backslash(tmp_path, encoding):
    text = '// 表\n-\tscript\t功\t-1,{ mes "表"; mes "功"; }\n' + BAD_WARP
    folder = server(tmp_path, "rathena", files={"npc/a.txt": text.encode(encoding)})
    assert found(folder) == [("npc/a.txt", 3, "arrival_blocked")]


@pytest.mark.parametrize(
    ("data", "lines", "words"),
    [
        (("\n" + BAD_WARP).encode("utf-8-sig"), [1], "byte order mark"),
        ("// a\r" + BAD_WARP.replace("\n", "\r"), [1], "CR alone"),
        (BAD_WARP.encode("utf-16"), [1], "UTF-16"),
        ("\n-\tscript\tN\t-1,{ {\n}\n", [2], "never closed"),
        ('\n-\tscript\tN\t-1,{ mes "\n}\n', [2], "never closed"),
        ("-\tscript\tN\t-1,{ }\nend;\nend;\n}\n" + BAD_WARP, [2], "loses 4 lines"),
        ("- script N -1,{\na\tb\tc\n}\n" + BAD_WARP, [1], "loses 4 lines"),
    ],
)
def test_a_script_that_the_server_gives_up_on_is_told_once(tmp_path, data, lines, words):
    each_found = findings(server(tmp_path, "rathena", files={"npc/a.txt": data}))
    assert [each.line for each in each_found] == lines and words in each_found[0].message


@pytest.mark.parametrize("emulator", EMULATORS)
def test_no_damage_to_any_file_ends_in_a_crash(tmp_path, emulator):
    folder = server(tmp_path, emulator, BAD_WARP + SPAWNS + 'town,1,1,4|script|N|1,{ warp "cave",4,1; }')
    rng, outcomes = random.Random(7), set()
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    for _ in range(150):
        path = rng.choice(paths)
        whole = path.read_bytes()
        at = rng.randrange(len(whole))
        path.write_bytes(
            whole[:at] + bytes(rng.choices(b'\0\t\n "{}[(,:-*&9\xff', k=2)) + whole[at + rng.randrange(9) :]
        )
        outcomes.update(kind for _, _, kind in found(folder))
        path.write_bytes(whole)
    assert {"unreadable", "arrival_blocked"} <= outcomes
