import gzip
import random
import struct
import tracemalloc
import zlib

import pytest
from support.archives import EXAMPLE, VERSIONS, gat, names_of_a_client, rsw, write_archive, write_example
from support.helpers import corpus, grid_of, rounds, run
from support.mutations import mutate

from rogue_path import load, load_all, parse
from rogue_path.errors import MapError, RoguePathError
from rogue_path.formats.ragnarok.grf import Archive
from rogue_path.formats.surface import WATER

ROWS = "#..w/.~Ww"
CELLS = grid_of("#.../.~#.").cells


def water_of(grid):
    return {grid.point(cell) for cell, flags in enumerate(grid.surface) if flags & WATER}


def unpacked(name):
    archive = Archive(lambda: corpus(f"client/{name}.grf").open("rb"))
    entries = {name: entry for name, entry in archive.entries((b"",), bool) if entry.flags & 1}
    if corrupted := entries.pop(b"corrupted", None):
        with pytest.raises(MapError, match="damaged"):
            archive.read(corrupted, "it")
    files = {name: archive.read(entry, "it") for name, entry in entries.items()}
    assert [len(data) for data in files.values()] == [entry.size for entry in entries.values()]
    return files


def test_every_entry_of_the_samples_unpacks_alike_in_each_version():
    assert unpacked("102-small") == unpacked("103-small") == unpacked("200-small")
    assert len(unpacked("102-small")) == 8 and unpacked("200-empty") == {}
    files = unpacked("with-files")
    assert files == unpacked("with-files-v300") and len(files) == 5
    assert files[b"raw"] == files[b"compressed"] == files[b"compressed-des-header"] == files[b"compressed-des-full"]


@pytest.mark.parametrize("server", ["rathena", "hercules"])
@pytest.mark.parametrize("version", [102, 103, 200])
def test_a_real_map_equals_the_servers(version, server):
    own, theirs = (load(f"{corpus(path)}:06guild_r") for path in (f"client/{version}-small.grf", f"servers/{server}"))
    assert (own.width, own.cells, water_of(own)) == (theirs.width, theirs.cells, water_of(theirs))
    assert own.floor_count == 6799 and own.own_rules is None


@pytest.mark.parametrize(("version", "flags"), [(0x102, 1), (0x103, 1), (0x200, 1), (0x200, 3), (0x200, 5), (0x300, 3)])
def test_each_version_and_scrambling(tmp_path, version, flags):
    rng = random.Random(version)
    noisy = ["".join(rng.choices(".#~w", k=60)) for _ in range(60)]
    files = {"Town.GAT": gat(ROWS), "TOWN.rsw": rsw() + rng.randbytes(12000), "마을.gat": gat(noisy)}
    path = write_archive(
        tmp_path / "data.grf", {**files, "data\\old\\cave.gat": gat("."), "a.txt": b""}, version, flags
    )
    assert [name for name, _ in load_all(path)] == ["town", "마을"]
    assert load(f"{path}:마을").cells == grid_of(noisy).cells
    for name in ("town", "TOWN", "T*", "town.gat", "data\\Town.rsw"):
        grid = load(f"{path}:{name}")
        assert (grid.cells, water_of(grid)) == (CELLS, {(3, 0), (3, 1)})


def test_an_archive_is_known_by_its_contents_and_through_a_pipe(tmp_path):
    data = write_archive(tmp_path / "nameless", {"town.gat": gat(ROWS)}).read_bytes()
    (tmp_path / "a.grf.gz").write_bytes(gzip.compress(data))
    assert load(tmp_path / "nameless").cells == parse(data).cells == load(tmp_path / "a.grf.gz").cells == CELLS
    assert run("show", "--", "-:TOWN", stdin=data).status == 0
    assert "--lines is for" in run("show", tmp_path / "nameless", "--lines", "1-2").err


@pytest.mark.parametrize("version", VERSIONS)
def test_a_large_archive_is_not_read_whole(tmp_path, version):
    hole = 2**32 + 9 if version == 0x300 else 2**32 - 10**4
    path = write_archive(tmp_path / "a.grf", {"z.gat": gat(ROWS)}, version, hole=hole, others=names_of_a_client(9000))
    tracemalloc.start()
    cells, peak = load(f"{path}:z").cells, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    path.unlink()
    assert cells == CELLS and peak < 8 << 20


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    ("field", "value", "words"),
    [(2, 173, "173 bytes that it states"), (2, 175, "175 bytes"), (2, 2**27 + 1, "limit"), (4, 2**31, "past the end"),
     (4, 1, "cannot be unpacked")],
)  # fmt: skip
def test_an_entry_that_lies_is_refused(tmp_path, version, field, value, words):
    def lie(fields):
        return (*fields[:field], value, *fields[field + 1 :])

    path = write_archive(tmp_path / "a.grf", {"town.gat": gat(ROWS)}, version, lie=lie)
    with pytest.raises(MapError, match=rf"a\.grf: the entry town\.gat .*{words}.*damaged, or locked"):
        load(f"{path}:town")


@pytest.mark.parametrize(
    ("at", "value", "words"),
    [(0, 7, "does not begin"), (30, 2**31, "past the end"), (38, 2**31, "limit"), (38, 99, "does not fit"),
     (38, 10, "does not fit"), (38, 0, "does not fit"), (42, 0x201, "version 0x201"), (-8, 2**30, "past the end"),
     (-8, 9, "does not unpack"), (-4, 5, "does not unpack"), (-4, 2**27 + 1, "limit"), (-1, 77, "the table")],
)  # fmt: skip
def test_a_header_or_table_that_lies_is_refused(tmp_path, at, value, words):
    """Places below 0 count back from the packed table."""
    path = write_archive(tmp_path / "a.grf", {"town.gat": gat(ROWS)})
    data = bytearray(path.read_bytes())
    struct.pack_into("<I", data, at if at >= 0 else 54 + struct.unpack_from("<I", data, 30)[0] + at, value)
    path.write_bytes(data)
    with pytest.raises(MapError, match=rf"a\.grf: .*{words}"):
        load(f"{path}:town")


@pytest.mark.parametrize("version", VERSIONS)
def test_a_cut_archive_is_refused_and_a_mutated_one_never_crashes(tmp_path, version):
    files = {"town.gat": gat(ROWS), "town.rsw": rsw(), "resnametable.txt": b"b.gat#town.gat#"}
    data, rng = write_archive(tmp_path / "a.grf", files, version).read_bytes(), random.Random(version)
    for length in range(1, len(data), 5):
        with pytest.raises(MapError, match="damaged"):
            parse(data[:length], format="grf")
    refused = []
    for _ in rounds(300):
        at = rng.randrange(len(data))
        (tmp_path / "a.grf").write_bytes(rng.choice((mutate(rng, data), data[:at] + rng.randbytes(1) + data[at + 1 :])))
        assert all(grid.cells == CELLS for _, grid in load_quietly(tmp_path / "a.grf", refused))
    assert refused and all(isinstance(error, RoguePathError) for error in refused)


def load_quietly(path, refused):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("warnings.warn", lambda *_, **__: None)
        return list(load_all(path, on_error=refused.append))


def test_an_entry_may_be_stored_as_it_is(tmp_path, monkeypatch):
    pack = zlib.compress
    monkeypatch.setattr(zlib, "compress", lambda data: data if data.startswith((b"GRAT", b"xmas")) else pack(data))
    path = write_archive(tmp_path / "a.grf", {"a.gat": gat(ROWS), "resnametable.txt": b"xmas.gat#a.gat#"})
    assert load(f"{path}:xmas").cells == CELLS


def test_a_name_in_an_archive_never_becomes_a_path(tmp_path):
    files = {"data\\..\\..\\up.gat": gat("."), "../up.gat": gat("."), "...gat": gat("."), "c:x.gat": gat(".")}
    path = write_archive(tmp_path / "in/a.grf", files)
    assert run("show", path, "-o", tmp_path / "out", "--to", "txt").status == 0
    assert sorted(each.name for each in tmp_path.rglob("*.txt")) == ["__.txt", "c_x.txt"]


def with_table(tmp_path, table):
    files = {"a.gat": gat("."), "b.gat": gat(".."), "b.rsw": rsw(-1), "resnametable.txt": table}
    return write_archive(tmp_path / "data.grf", files)


@pytest.mark.parametrize(
    ("table", "widths"),
    [
        ("C.gat#B.GAT#\r\n//d.gat#b.gat#\r\nc.gnd#b.gnd#", {"a": 1, "b": 2, "c": 2}),
        ("a.gat#b.gat#", {"a": 1, "b": 2}),
        ("a.gat#a.gat#\nb.gat#gone.gat#\nc.gat#gone.gat#\nd.gat#b.rsw#", {"a": 1, "b": 2}),
        ("d.gat#c.gat#\nc.gat#a.gat#\ne.gat#d.gat#", {"a": 1, "b": 2, "c": 1, "d": 1, "e": 1}),
        ("c.gat#a.gat#\na.gat#b.gat#\nd.gat#a.gat#", {"a": 1, "b": 2, "c": 1, "d": 1}),
    ],
)
@pytest.mark.parametrize("encoding", ["cp949", "utf-8-sig", "utf-16"])
def test_second_names(tmp_path, table, widths, encoding):
    assert {name: grid.width for name, grid in load_all(with_table(tmp_path, table.encode(encoding)))} == widths


def test_water_has_a_second_name_of_its_own(tmp_path):
    path = with_table(tmp_path, b"c.gat#b.gat#\nc.rsw#b.rsw#\nd.gat#b.gat#")
    assert [len(water_of(load(f"{path}:{name}"))) for name in "bcd"] == [2, 2, 0]


def test_a_ring_of_second_names_is_refused_and_hides_no_other_map(tmp_path):
    path = with_table(tmp_path, b"w.gat#x.gat#\nx.gat#y.gat#\ny.gat#x.gat#\nz.gat#y.gat#")
    for name in "wxyz":
        with pytest.raises(MapError, match=r"ring through [xy]\.gat"):
            load(f"{path}:{name}")
    assert load(f"{path}:a").width == 1


def test_a_real_table_of_second_names(tmp_path):
    files = {"1@ge_st.gat": gat("."), "resnametable.txt": corpus("client/resnametable.txt").read_bytes()}
    names = [name for name, _ in load_all(write_archive(tmp_path / "a.grf", files))]
    assert names == ["1@ge_st", "evt_tour", "evt_tourne", "rpvp_3", "tro_pvp2", "tro_pvp8"]


@pytest.mark.parametrize(
    ("world", "cells"),
    [
        (rsw(4.9), 2), (rsw(5), 0), (rsw(-0.9), 2), (rsw(-1), 5), (rsw(float("nan")), 0), (rsw()[:168], 0), (b"", 0),
        (rsw(-1, (1, 3)), 0), (rsw(-1, (1, 4)), 5), (rsw(-1, (2, 2), 167), 5), (rsw(-1, (2, 4), 167), 5),
        (rsw(-1, (2, 5), 171), 5), (rsw(-1, (2, 6), 171), 0),
    ],
    ids=range(13),
)  # fmt: skip
def test_water_beside_a_lone_gat(tmp_path, world, cells):
    (tmp_path / "Town.gat").write_bytes(gat(ROWS))
    (tmp_path / "town.RSW").write_bytes(world)
    grid = load(tmp_path / "Town.gat")
    assert (grid.cells, len(water_of(grid))) == (CELLS, cells)


def test_the_manuals_archive_is_what_its_script_makes(tmp_path):
    made, kept = (dict(load_all(path)) for path in (write_example(tmp_path / "a.grf"), EXAMPLE))
    assert made == kept and water_of(made["pvp_river"]) == water_of(kept["riverside"]) != set()
