"""The servers' map caches, and naming one map of many."""

import gzip
import io
import random
import struct
import sys
import tracemalloc
import zlib
from types import SimpleNamespace

import pytest
from support.mutations import mutate
from support.servers import cache_of, drawn_entry, entry, map_cache, mcache, mcache_of, write_files

from rogue_path.errors import RoguePathError
from rogue_path.formats.atlas import Atlas
from rogue_path.grid import Grid
from rogue_path.loading.load import load, load_all, parse
from rogue_path.loading.sources import Source, split_name

TOWN = Grid(3, 2, bytes([0, 1, 2, 0, 0, 1]), top_left=(0, 1), y_up=True, has_dead_edge=True)
NAMES = ["prontera", "prt_in", "payon", "1@tower", "twelve_bytes", "geffen"]
CACHE = map_cache({name: "." * width for width, name in enumerate(NAMES, 1)})


@pytest.fixture
def cache(tmp_path):
    return write_files(tmp_path, {"map_cache.dat": CACHE}) / "map_cache.dat"


def outcomes(path):
    """The names of the maps that are read, and the text of each error."""
    errors = []
    return [name for name, _ in load_all(path, on_error=errors.append)], list(map(str, errors))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("data", [mcache(".#~/w.#"), map_cache({"town": ".#~/w.#"})], ids=["mcache", "map_cache"])
def test_a_cache_is_known_by_its_content_and_stores_the_south_row_first(data, pack):
    assert parse(pack(data)) == TOWN


def test_cell_types_mean_what_they_mean_to_the_servers():
    assert parse(mcache_of(8, 1, zlib.compress(bytes(range(8))))).cells == bytes([0, 1, 0, 0, 0, 2, 0, 1])


def test_each_map_opens_by_its_name(cache):
    assert [load(f"{cache}:{name}").width for name in NAMES] == [1, 2, 3, 4, 5, 6]
    assert [(name, grid.width) for name, grid in load_all(cache)] == list(zip(NAMES, range(1, 7), strict=True))


@pytest.mark.parametrize(
    ("glob", "names"), [("pr*", NAMES[:2]), ("?@*", ["1@tower"]), ("[gp]*n", ["prt_in", "payon", "geffen"])]
)
def test_a_name_may_be_a_glob(cache, glob, names):
    assert outcomes(f"{cache}:{glob}") == (names, [])


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (":prontra", "no map is named 'prontra'; the nearest names are prontera$"),
        (":PAYON", "the nearest names are payon$"),
        (":payon.gat", "the nearest names are payon$"),
        (":zzz", r"the nearest names are \w"),
        (":z*", r"no map matches 'z\*'"),
        (":", "no map is named ''"),
        (":pr*", "stands for 2 maps; name one, as in .*dat:prontera'"),
        ("", "stands for 6 maps; name one, as in .*dat:prontera', or read them all with load_all"),
    ],
)
def test_what_is_not_one_map_says_how_to_name_one(cache, name, words):
    with pytest.raises(RoguePathError, match=words):
        load(f"{cache}{name}")


def test_a_few_names_are_all_offered_and_numbers_by_their_range():
    assert Atlas(dict.fromkeys("abcde")).unknown("z").problem.endswith("this holds a, b, c, d, e")
    assert Atlas(dict.fromkeys("1234567")).unknown("8").problem.endswith("numbered from 1 to 7")


def test_bytes_of_several_maps_are_not_parsed_as_one():
    with pytest.raises(RoguePathError, match="holds 6 maps"):
        parse(CACHE)


def test_standard_input_takes_a_name(monkeypatch):
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BytesIO(CACHE)))
    assert load("-:payon").width == 3


@pytest.mark.skipif(sys.platform == "win32", reason="a colon cannot be part of a file's name")
def test_a_path_that_exists_as_typed_wins(tmp_path):
    write_files(tmp_path, {"a": CACHE, "a:payon": ".......", "b:c/a": CACHE})
    assert [load(tmp_path / name).width for name in ("a:payon", "a:prt_in", "b:c/a:payon")] == [7, 2, 3]
    assert split_name(f"{tmp_path}/a:x:y") == (f"{tmp_path}/a", "x:y")
    with pytest.raises(FileNotFoundError, match="absent:payon"):
        load(tmp_path / "absent:payon")


def test_a_drive_is_not_a_path_with_a_name(monkeypatch):
    import ntpath

    there = {"C", r"C:\ro", ".", "村"}
    path = SimpleNamespace(splitdrive=ntpath.splitdrive, lexists=lambda _: False, exists=there.__contains__)
    monkeypatch.setattr("rogue_path.loading.sources.os", SimpleNamespace(path=path))
    assert split_name(r"C:\absent") == (r"C:\absent", None)
    assert split_name(r"C:\ro:payon") == (r"C:\ro", "payon")
    assert [split_name(f"{path}:payon") for path in "-.村"] == [(path, "payon") for path in "-.村"]


def test_a_file_of_one_map_has_only_a_first(tmp_path):
    write_files(tmp_path, {"a.txt": "..."})
    assert load(tmp_path / "a.txt:1").width == 3 and outcomes(tmp_path / "a.txt") == (["a.txt"], [])
    with pytest.raises(RoguePathError, match="only one map; leave out :2"):
        load(tmp_path / "a.txt:2")


def test_a_folder_gives_every_map_below_it_and_a_name_one_in_it(tmp_path):
    files = {"a.txt.gz": gzip.compress(b"..."), "b/map_cache.dat": map_cache({"x": ".", "y": "."}), "c.mcache": b"\1"}
    write_files(tmp_path, files | {"d.csv": "start_x,start_y,goal_x,goal_y\n", "empty.txt": "", "GeoIP.dat": "\0"})
    names, (error,) = outcomes(tmp_path)
    assert [name.replace("\\", "/") for name in names] == ["a.txt.gz", "b/map_cache.dat:x", "b/map_cache.dat:y"]
    assert "c.mcache: the file ends inside its header" in error
    assert load(f"{tmp_path}:a").width == 3
    for path, words in ((tmp_path, "this is a folder"), (f"{tmp_path}:b", "no map is named 'b'")):
        with pytest.raises(RoguePathError, match=words):
            load(path)


def test_of_two_maps_of_one_name_the_first_counts():
    assert parse(cache_of(drawn_entry("a", "."), drawn_entry("a", ".."))).width == 1


SIX = zlib.compress(bytes(6))
LIES = {
    "a cell too many": ((5, 1, SIX), "5×1 cells, but there are more"),
    "a cell too few": ((7, 1, SIX), "7×1 cells, but there are only 6"),
    "a cut stream": ((6, 1, SIX[:-1]), "cut short"),
    "a wrong sum": ((6, 1, SIX[:-1] + b"\2"), "packed cells are damaged"),
    "no width": ((0, 6, SIX), "at least one cell"),
    "a negative size": ((-2, -3, SIX), "at least one cell"),
    "a size past the limit": ((32767, 32767, SIX), "past the limit"),
}


@pytest.mark.parametrize("lie", LIES)
def test_a_bad_map_is_refused_by_name_and_the_others_are_read(cache, lie):
    bad, words = LIES[lie]
    cache.write_bytes(cache_of(drawn_entry("a", "."), entry("bad", *bad), entry("c", 6, 1, SIX)))
    names, (error,) = outcomes(cache)
    assert names == ["a", "c"] and error.startswith(f"{cache}:bad: ") and words in error
    assert load(f"{cache}:c").width == 6
    with pytest.raises(RoguePathError, match=words):
        parse(mcache_of(*bad))


def test_maps_are_unpacked_only_as_they_are_asked_for(cache):
    cache.write_bytes(cache_of(drawn_entry("a", "."), entry("bad", 1, 1, SIX)))
    maps = load_all(cache)
    assert next(maps)[0] == "a"
    with pytest.raises(RoguePathError, match="dat:bad"):
        next(maps)


def test_a_bomb_is_not_unpacked_past_its_stated_size():
    bomb = mcache_of(10, 10, zlib.compress(bytes(32 << 20), 1))
    tracemalloc.start()
    try:
        with pytest.raises(RoguePathError, match="there are more"):
            parse(bomb)
        assert tracemalloc.get_traced_memory()[1] < 4 << 20
    finally:
        tracemalloc.stop()


A, B = drawn_entry("a", "."), drawn_entry("b", "..")


@pytest.mark.parametrize(
    ("data", "names", "words"),
    [
        (cache_of(A, B)[:-1], ["a"], "after 1 of its 2 maps"),
        (cache_of(A, B)[: 8 + len(A) + 19], ["a"], "after 1 of its 2 maps"),
        (cache_of(A, B, count=3), ["a", "b"], "after 2 of its 3 maps"),
        (cache_of(A, B, count=1), ["a"], f"1 maps, but {len(B)} bytes follow"),
        (cache_of(A, entry("b", 6, 1, SIX, length=-20), count=65535), ["a"], "after 1 of its 65535 maps"),
        (cache_of(A, entry("b", 6, 1, b"")), ["a"], "after 1 of its 2 maps"),
        (struct.pack("<I", 2**32 - 1) + cache_of(A, B)[4:], ["a", "b"], "says 4294967295 bytes"),
    ],
    ids=["cut in cells", "cut in an entry", "too high a count", "too low", "a step back", "no cells", "a wrong size"],
)
def test_damage_to_the_list_is_reported_and_the_maps_before_it_are_read(tmp_path, data, names, words):
    path = write_files(tmp_path, {"copy": data}) / "copy"
    found, (error,) = outcomes(path)
    assert found == names and words in error
    assert outcomes(f"{path}:*") == (names, [error]) and outcomes(f"{path}:absent") == ([], [error])
    assert load(f"{path}:a").width == 1
    for read in (lambda: load(path), lambda: parse(data)):
        with pytest.raises(RoguePathError, match=f"{words}|stands for 2 maps"):
            read()


def test_an_empty_cache_holds_no_map_and_is_passed_by_in_a_folder(cache):
    cache.write_bytes(cache_of())
    assert "holds no maps" in outcomes(cache)[1][0] and outcomes(cache.parent) == ([], [])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda data: data[:25], "ends inside its header"),
        (lambda data: data[:-1], "packed bytes, but there are"),
        (lambda data: data[:22] + struct.pack("<i", -1) + data[26:], "says -1 packed bytes"),
        (lambda data: data[:2] + bytes(16) + data[18:], "MD5"),
        (lambda data: b"\2" + data[1:], "version 2"),
    ],
)
def test_a_damaged_mcache_is_refused(change, words):
    with pytest.raises(RoguePathError, match=words):
        parse(change(mcache("..")), format="mcache")


@pytest.mark.parametrize(
    ("name", "sample"), [("map_cache.dat", CACHE), ("a.mcache", mcache(".#~/w.#"))], ids=["r", "h"]
)
def test_a_mutated_cache_gives_the_right_cells_or_a_clear_error(tmp_path, name, sample):
    rng, read, errors = random.Random(name), [], []
    for _ in range(1000):
        path = tmp_path / rng.choice((name, "nameless"))
        path.write_bytes(mutate(rng, sample))
        read += [grid for _, grid in load_all(path, on_error=errors.append)]
    assert read and errors and all(len(error.problem) > 20 for error in errors)
    assert all(sorted(grid.cells) == sorted(TOWN.cells) or not any(grid.cells) for grid in read)


def test_bytes_after_an_mcaches_cells_are_ignored_as_the_server_ignores_them():
    assert parse(mcache(".#~/w.#") + b"\n") == TOWN


def test_a_name_that_looks_like_a_glob_is_first_taken_as_it_stands(cache):
    cache.write_bytes(map_cache({"a1": ".", "a[1]": ".."}))
    assert load(f"{cache}:a[1]").width == 2


def test_a_cache_whose_first_name_fills_its_field_is_known_by_its_size():
    assert parse(map_cache({"twelve_bytes": "..."})).width == 3


def test_an_error_with_a_line_is_placed_in_the_file_and_one_without_in_the_map():
    source = Source(None, "levels.txt", None, "2")
    assert [source.place_of(RoguePathError("bad", line)) for line in (7, None)] == ["levels.txt", "levels.txt:2"]
