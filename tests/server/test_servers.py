"""Server folders: their layout, mode and settings."""

import csv
import random

import pytest
from support.helpers import corpus
from support.mutations import mutate
from support.servers import cache_of, hercules, map_cache, mcache, rathena, write_files

from rogue_path import spots, survey
from rogue_path.errors import RoguePathError
from rogue_path.grid import FLOOR
from rogue_path.loading.load import load, load_all
from rogue_path.pathfinding.spotter import Ranges, SpotChecker
from rogue_path.rules import NAMED, rules_for
from rogue_path.server.checkout import open_checkout


def widths(path, **options):
    return {name: grid.width for name, grid in load_all(path, **options)}


def rules_of(server):
    return rules_for(load(f"{server}:town"), None)


def test_rathena_takes_each_map_from_the_first_cache_that_has_it(tmp_path):
    files = {
        "db/import/map_cache.dat": map_cache({"c": "."}),
        "db/re/map_cache.dat": map_cache({"c": "..", "b": ".."}),
        "db/pre-re/map_cache.dat": map_cache({"c": "...", "a": "..."}),
        "db/map_cache.dat": map_cache(dict.fromkeys("dcba", "....")),
    }
    write_files(tmp_path, files)
    assert list(widths(tmp_path).items()) == [("a", 4), ("b", 2), ("c", 1), ("d", 4)]
    assert widths(tmp_path, mode="pre-re") == {"a": 3, "b": 4, "c": 1, "d": 4}


def test_a_map_is_not_taken_from_behind_a_cache_that_may_have_lost_it(tmp_path):
    whole = map_cache({"mine": ".", "town": "..."})
    server = rathena(tmp_path, {"db/import/map_cache.dat": whole[:-1]})
    assert load(f"{server}:mine").width == 1
    for damaged, words in ((whole[:-1], "the cache is cut"), (b"", "the file ends inside")):
        write_files(server, {"db/import/map_cache.dat": damaged})
        with pytest.raises(RoguePathError, match=f"import.map_cache.dat: {words}"):
            load(f"{server}:town")
    for harmless in (cache_of(), bytes(4) + map_cache({"mine": "."})[4:]):
        write_files(server, {"db/import/map_cache.dat": harmless})
        assert load(f"{server}:town").width == 2


def test_hercules_takes_its_maps_from_the_folder_of_its_mode(tmp_path):
    server = hercules(tmp_path, {"maps/re/README.txt": "..", "maps/re/._town.mcache": "x"})
    assert widths(server) == {"field": 40, "town": 2}
    with pytest.raises(RoguePathError, match="no maps for the mode pre-re"):
        load(f"{server}:town", mode="pre-re")
    with pytest.raises(RoguePathError, match="must be re or pre-re, not 'renewal'"):
        load(f"{server}:town", mode="renewal")
    write_files(server, {"maps/pre-re/town.mcache": mcache(".")})
    assert widths(server, mode="pre-re") == {"town": 1}


def test_a_server_is_known_inside_a_folder_and_a_lookalike_is_not(tmp_path):
    rathena(tmp_path / "ro", {"npc/script.txt": "..."})
    write_files(tmp_path, {"maps/re/a.txt": "....."})
    assert list(widths(tmp_path).values()) == [5, 40, 2] and "ro:town" in widths(tmp_path)
    with pytest.raises(RoguePathError, match="no rAthena or Hercules checkout"):
        open_checkout(str(tmp_path))


@pytest.mark.parametrize(
    ("file", "text", "mode"),
    [
        ("src/config/renewal.hpp", "//#define PRERE\n#ifndef PRERE\n#define RENEWAL\n#endif\n", "re"),
        ("src/config/renewal.hpp", "#define PRERE // ours\r\n#ifndef PRERE\r\n#define RENEWAL\r\n#endif", "pre-re"),
        ("src/config/renewal.hpp", "/* old\n#define PRERE\n*/\n", "re"),
        ("src/config/renewal.hpp", "//#define RENEWAL\n#define RENEWAL_CAST\n", "pre-re"),
        ("src/config/renewal.hpp", "#define RENEWAL\n//#define RENEWAL_CAST\n//#define RENEWAL\n", "re"),
        ("src/custom/defines_pre.hpp", "\t# define PRERE\n", "pre-re"),
        ("src/config/renewal.h", "//#define DISABLE_RENEWAL\n#undef DISABLE_RENEWAL\n", "re"),
        ("src/config/renewal.h", "#define DISABLE_RENEWAL\n#undef DISABLE_RENEWAL\n", "pre-re"),
    ],
)
def test_the_mode_is_the_one_that_the_source_builds_unless_one_is_given(tmp_path, file, text, mode):
    server = str(rathena(tmp_path, {file: text}))
    assert [open_checkout(server, given).mode for given in (None, "re", "pre-re")] == [mode, "re", "pre-re"]


def test_an_unchanged_server_has_its_emulators_rules_and_a_bare_cache_has_none(tmp_path):
    assert rules_of(rathena(tmp_path / "r")) == NAMED["rathena"]
    assert rules_of(hercules(tmp_path / "h")) == NAMED["hercules"]
    assert rules_of(tmp_path / "r/db/map_cache.dat") == NAMED["one-click"]


@pytest.mark.parametrize(
    ("setting", "steps", "behind_an_obstacle_in_hercules"),
    [(0, 17, 14), (1, 1, 0), (16, 16, 0), (17, 17, 14), (32, 32, 14), (33, 17, 14)],
)
def test_max_walk_path_changes_a_clicks_limits_and_no_others(tmp_path, setting, steps, behind_an_obstacle_in_hercules):
    line = f"max_walk_path: {setting}\n"
    server = rathena(tmp_path / "r", {"conf/import/battle_conf.txt": line})
    assert rules_of(server) == NAMED["rathena"].changed(max_distance=steps)
    server = hercules(tmp_path / "h", {"conf/import/battle.conf": f"battle_configuration: {{ {line} }}"})
    limits = {"max_distance": steps, "max_distance_blocked": behind_an_obstacle_in_hercules}
    assert rules_of(server) == NAMED["hercules"].changed(**limits)


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("", 20),
        ("//max_walk_path: 25\n", 20),
        (" max_walk_path: 25\n", 20),
        ("max_walk_path:\n", 20),
        ("MAX_WALK_PATH:25// ours\r\n", 25),
        ("max_walk_path: 24\nmax_walk_path:\t25 steps", 25),
        ("max_walk_path: 0x19", 25),
        ("max_walk_path: 031", 25),
        ("max_walk_path: many", 17),
        ("max_walk_path: 99", 17),
        ("\ufeffmax_walk_path: 25", 20),
        ("\ufeff// ours\nmax_walk_path: 25", 25),
        ("max_walk_path: yes", 1),
        ("// 歩数\nmax_walk_path: 25".encode("cp932"), 25),
        ("max_walk_path: 25\nimport: conf\\more.txt // last\n", 30),
        ("import: conf/more.txt\nimport: conf/absent.txt\nmax_walk_path: 25\n", 25),
    ],
)
def test_rathenas_settings_are_read_as_it_reads_them(tmp_path, text, steps):
    files = {"conf/battle/client.conf": "max_walk_path: 20\n", "conf/more.txt": "max_walk_path: 30\n"}
    assert rules_of(rathena(tmp_path, files | {"conf/import/battle_conf.txt": text})).max_distance == steps


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("battle_configuration: {\n// max_walk_path: 25\n}", 20),
        ("max_walk_path: 25", 20),
        ('battle_configuration: { max_walk_path: "25" }', 20),
        ("battle_configuration: { max_walk_path: 25; max_walk_path: 26 }", 25),
        ('import: "conf/more.conf"\nbattle_configuration: { max_walk_path: 25 }', 30),
        ('import: "conf/map/battle.conf"\nbattle_configuration: { max_walk_path: 25 }', 25),
    ],
)
def test_hercules_settings_are_read_as_it_reads_them(tmp_path, text, steps):
    files = {
        "conf/map/battle/client.conf": "max_walk_path: 20\n",
        "conf/more.conf": "battle_configuration: { max_walk_path: 30 }",
    }
    assert rules_of(hercules(tmp_path, files | {"conf/import/battle.conf": text})).max_distance == steps


def test_an_override_counts_where_the_main_settings_were_not_copied(tmp_path):
    write_files(tmp_path, {"r/db/map_cache.dat": map_cache({"town": "."}), "h/maps/re/town.mcache": mcache(".")})
    assert [rules_of(tmp_path / each).max_distance for each in "rh"] == [17, 17]
    write_files(tmp_path / "r", {"conf/import/battle_conf.txt": "max_walk_path: 25"})
    write_files(tmp_path / "h", {"conf/import/battle.conf": "battle_configuration: { max_walk_path: 26 }"})
    assert [rules_of(tmp_path / each).max_distance for each in "rh"] == [25, 26]


@pytest.mark.parametrize(("comment", "limit"), [("", 14), ("//", None)])
def test_a_server_may_be_built_without_the_limit_behind_obstacles(tmp_path, comment, limit):
    for make, header in ((rathena, "core.hpp"), (hercules, "core.h")):
        rules = rules_of(make(tmp_path / header, {f"src/config/{header}": f"{comment}#define OFFICIAL_WALKPATH\n"}))
        assert (rules.max_distance_blocked, rules.monster_max_distance_blocked) == (limit, limit)


@pytest.mark.parametrize(
    ("make", "file", "text", "words"),
    [
        (rathena, "conf/import/battle_conf.txt", "\nimport: conf/import/battle_conf.txt", "txt:2: the imports never"),
        (hercules, "conf/import/battle.conf", "\nbattle_configuration: {", "conf:2: this { is never closed"),
    ],
)
def test_settings_that_cannot_be_read_are_an_error_and_no_guess(tmp_path, make, file, text, words):
    with pytest.raises(RoguePathError, match=words):
        rules_of(make(tmp_path, {file: text}))


@pytest.mark.parametrize(("make", "file"), [(rathena, "conf/battle_athena.conf"), (hercules, "conf/map/battle.conf")])
def test_mutated_settings_give_rules_or_a_clear_error(tmp_path, make, file):
    rng, sample, read = random.Random(file), (make(tmp_path) / file).read_bytes(), 0
    for _ in range(300):
        (tmp_path / file).write_bytes(mutate(rng, sample))
        try:
            read += 1 <= rules_of(tmp_path).max_distance <= 32
        except RoguePathError as error:
            assert error.line and len(error.problem) > 20
    assert read > 30


@pytest.mark.parametrize("mode", ["re", "pre-re"])
@pytest.mark.parametrize(("name", "count"), [("rathena", 1296), ("hercules", 1184)])
def test_every_map_of_the_real_servers_loads(name, count, mode):
    floors = [grid.floor_count for _, grid in load_all(corpus(f"servers/{name}"), mode=mode)]
    assert len(floors) == count
    if (name, mode) == ("rathena", "re"):
        assert round(sum(floors), -6) == 32_000_000


@pytest.mark.parametrize("name", ["rathena", "hercules"])
def test_a_real_servers_map_is_the_one_that_openkore_has(name):
    grid = load(f"{corpus(f'servers/{name}')}:pay_dun00")
    assert grid == load(corpus("ragnarok/pay_dun00.fld2.gz")) and rules_for(grid, None) == NAMED[name]


@pytest.mark.parametrize("name", ["rathena", "hercules"])
@pytest.mark.parametrize("table", ["spots", "odd"])
def test_spots_survey_and_chase_give_what_the_servers_own_code_gives(table, name):
    with corpus(f"servers/answers/{table}.{name}.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    source = corpus(f"servers/{name}" if table == "spots" else "servers/answers/odd.dat")
    grids = {each: load(f"{source}:{each}") for each in {row["map"] for row in rows}}
    assert len(rows) > 40
    for row in rows:
        grid, rules = NAMED[name].applied_to(grids[row["map"]]), NAMED[name]
        monster, reach = (int(row["monster_x"]), int(row["monster_y"])), int(row["range"])
        expected = {tuple(map(int, spot.split(","))) for spot in row["spots"].split()}
        assert set(spots(grid, monster, name, attack_range=reach).cells) == expected, row
        checker, cell = SpotChecker(grid, rules, Ranges(reach, 1)), grid.cell(monster)
        near = [each for each in grid.cells_in(grid.around([cell], 15)) if grid.cells[each] == FLOOR]
        assert {grid.point(each) for each in near if checker.is_spot(each, cell)} == expected, row
        if table == "odd" and grid.is_floor(monster):
            assert survey(grid, "spots", name, attack_range=reach, jobs=1).by_cell[cell] == len(expected), row


@pytest.mark.parametrize(("setting", "size"), [(20, 20), (1, 1), (0, 1), (-1, 14)])
def test_area_size_is_read_from_the_servers_settings(tmp_path, setting, size):
    line = f"area_size: {setting}\n"
    assert rules_of(rathena(tmp_path / "r", {"conf/import/battle_conf.txt": line})).area_size == size
    server = hercules(tmp_path / "h", {"conf/import/battle.conf": f"battle_configuration: {{ {line} }}"})
    assert rules_of(server).area_size == size
