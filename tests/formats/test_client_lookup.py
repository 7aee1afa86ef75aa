"""Which of a client's files make a map, and what a locked one costs."""

import lzma
import zlib

import pytest
from support.archives import gat, rsw, write_archive
from support.helpers import run

from rogue_path import load, load_all
from rogue_path.errors import MapError


def widths(path):
    """A map's width tells which file it was read from."""
    return {name: grid.width for name, grid in load_all(path)}


def in_lzma(data):
    alone = lzma.compress(data, lzma.FORMAT_ALONE)
    return b"\0" + alone[:5] + alone[13:]


def locking(name):
    return lambda data: b"locked" * 3 if data.startswith(name) else zlib.compress(data)


@pytest.mark.parametrize(("version", "at"), [((1, 4), 166), ((2, 1), 166), ((2, 2), 167), ((2, 5), 171), ((2, 6), 171)])
def test_a_map_is_the_gat_that_its_rsw_names(tmp_path, version, at):
    world = rsw(1, version, at, "Base.GAT")
    files = {"base.gat": gat("."), "copy.gat": gat(".."), "copy.rsw": world, "bare.rsw": world}
    files["stray.rsw"] = rsw(1, version, at, "gone.gat")
    assert widths(write_archive(tmp_path / "a.grf", files)) == {"bare": 1, "base": 1, "copy": 1}


def test_the_gat_that_an_rsw_names_may_be_a_second_name(tmp_path):
    table = b"copy.rsw#base.rsw#\nmiddle.gat#last.gat#"
    files = {"base.rsw": rsw(gat_name="middle.gat"), "last.gat": gat("..."), "resnametable.txt": table}
    assert load(f"{write_archive(tmp_path / 'a.grf', files)}:copy").width == 3


def test_a_maps_own_gat_serves_with_a_note_where_its_rsw_does_not_lead_to_one(tmp_path):
    files = {"a.gat": gat(".."), "a.rsw": rsw(gat_name="gone.gat"), "bare.rsw": rsw(gat_name="a.gat")}
    assert "a.rsw names gone.gat, which is missing" in run("show", f"{write_archive(tmp_path / 'a.grf', files)}:a").err
    path = write_archive(tmp_path / "b.grf", files, pack=locking(b"GRSW"))
    assert "read from a.gat without its water" in run("show", f"{path}:a").err
    with pytest.raises(MapError, match=r"bare\.rsw .*locked"):
        load(f"{path}:bare")


@pytest.mark.parametrize("flags", [0x80, 0x81])
def test_a_locked_entry_refuses_its_map_and_lets_no_older_copy_answer(tmp_path, flags):
    write_archive(tmp_path / "new.grf", {"a.gat": gat("..")}, flags=flags)
    write_archive(tmp_path / "data.grf", {"a.gat": gat("."), "b.gat": gat("...")})
    with pytest.raises(MapError, match="locked by the publisher"):
        load(f"{tmp_path}:a")
    assert load(f"{tmp_path}:b").width == 3


def test_a_locked_table_of_second_names_refuses_only_the_maps_that_need_it(tmp_path):
    files = {"a.gat": gat("."), "resnametable.txt": b"b.gat#a.gat#"}
    path = write_archive(tmp_path / "a.grf", files, pack=locking(b"b.gat"))
    assert load(f"{path}:a").width == 1
    for argument in (f"{path}:b", path):
        done = run("show", argument)
        assert done.status == 2 and "resnametable.txt" in done.err


def test_a_locked_archive_refuses_only_the_maps_that_it_may_override(tmp_path):
    write_archive(tmp_path / "first.grf", {"a.gat": gat("..")})
    (tmp_path / "locked.grf").write_bytes(bytes(99))
    write_archive(tmp_path / "data.grf", {"a.gat": gat("."), "b.gat": gat(".")})
    (tmp_path / "data").mkdir()
    (tmp_path / "data/c.gat").write_bytes(gat("."))
    (tmp_path / "DATA.INI").write_text("[Data]\n0=first.grf\n1=locked.grf\n2=data.grf", encoding="ascii")
    assert load(f"{tmp_path}:a").width == 2
    for name in "bc":
        with pytest.raises(MapError, match=r"locked\.grf"):
            load(f"{tmp_path}:{name}")


@pytest.mark.parametrize("flags", [1, 3])
def test_an_entry_may_be_in_lzma(tmp_path, flags):
    files = {"a.gat": gat("..#/..."), "resnametable.txt": b"b.gat#a.gat#"}
    assert widths(write_archive(tmp_path / "a.grf", files, flags=flags, pack=in_lzma)) == {"a": 3, "b": 3}


@pytest.mark.parametrize("spoil", [lambda data: data[:15], lambda data: b"\0\xff" + data[2:]])
def test_damaged_lzma_is_refused(tmp_path, spoil):
    path = write_archive(tmp_path / "a.grf", {"a.gat": gat("..#/...")}, pack=lambda data: spoil(in_lzma(data)))
    with pytest.raises(MapError, match="damaged"):
        load(f"{path}:a")


def test_long_runs_of_blanks_in_a_clients_lists_are_passed_over(tmp_path):
    blanks = " " * 300_000
    write_archive(tmp_path / "data.grf", {"a.gat": gat("."), "resnametable.txt": f"{blanks}\nb.gat#a.gat#".encode()})
    (tmp_path / "DATA.INI").write_text(f"[{blanks}x\n[Data]\n1{blanks}x\n0=data.grf", encoding="ascii")
    assert widths(tmp_path) == {"a": 1, "b": 1}
