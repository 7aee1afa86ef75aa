import os

import pytest
from support.archives import gat, write_archive
from support.helpers import records, run

from rogue_path import load, load_all
from rogue_path.cli.completion import complete_name
from rogue_path.errors import MapError
from rogue_path.formats.content import ReadOptions


@pytest.fixture
def client(tmp_path):
    """A map's width tells where it was read from."""
    write_archive(tmp_path / "ro/Data.GRF", {"town.gat": gat("."), "cave.gat": gat(".")})
    write_archive(tmp_path / "ro/own server.grf", {"town.gat": gat("..")})
    (tmp_path / "ro/DATA.INI").write_text("[Data]\n0=own server.grf\n1=data.grf\n")
    (tmp_path / "ro/readme.txt").write_text("Have fun")
    (tmp_path / "ro/Data").mkdir()
    return tmp_path / "ro"


def widths(path):
    return {name: grid.width for name, grid in load_all(path)}


@pytest.mark.parametrize(
    "text",
    [
        "[Data]\r\n1=data.grf\r\n0=own server.grf\r\n",
        ' [ DATA ] ; 서버\r10 = DATA.grf // main\r 2 = "Own Server.grf" ; ours\r3=\r',
        "[Other]\n0=data.grf\n[data]\n;0=data.grf\n#0=data.grf\n//0=data.grf\n1=.\\own server.grf\n2=..\\RO\\data.grf",
        "[Data]\n0=own server.grf\n1=data.grf\n2=gone.grf\n",
    ],
)
@pytest.mark.parametrize("encoding", ["cp949", "utf-8-sig", "utf-16"])
def test_the_lowest_number_wins_however_the_list_was_saved(client, text, encoding):
    (client / "DATA.INI").write_bytes(text.encode(encoding))
    assert widths(client) == {"cave": 1, "town": 2} and run("show", f"{client}:TOWN").err == ""


def test_an_archive_that_is_not_listed_is_not_read_and_a_missing_one_is_named(client):
    (client / "DATA.INI").write_text("[Data]\n0=gone.grf\n1=data.grf")
    assert records("show", f"{client}:town")[0]["width"] == 1
    assert "puts gone.grf first, but there is no such file" in run("show", f"{client}:town").err
    for text, words in (("[Data]\n0=gone.grf", "gone.grf.*correct the list"), ("0=data.grf", "INI: this lists no")):
        (client / "DATA.INI").write_text(text)
        with pytest.raises(MapError, match=words):
            load(f"{client}:town")


def test_without_a_list_the_main_archive_comes_last(client):
    (client / "DATA.INI").unlink()
    with pytest.warns(UserWarning, match="read from own server.grf, and passed over Data.GRF, which differs"):
        assert widths(client) == {"cave": 1, "town": 2}


def test_a_locked_archive_is_named_and_not_passed_over(client):
    (client / "own server.grf").write_bytes(bytes(99))
    with pytest.raises(MapError, match=r"own server\.grf: .*locked"):
        load(f"{client}:town")


def test_a_loose_file_serves_where_no_archive_has_the_name(client):
    for name, rows in (("New.GAT", "..."), ("town.gat", "..."), ("cave.gat", ".")):
        (client / "Data" / name).write_bytes(gat(rows))
    assert [each["width"] for each in records("show", client)] == [1, 3, 2]
    assert run("show", client).err == (
        f"{client}:town: read from own server.grf, and passed over Data{os.sep}town.gat, which differs\n"
    )


def test_a_loose_table_of_second_names_wins(client):
    write_archive(client / "own server.grf", {"resnametable.txt": b"packed.gat#town.gat#"})
    assert "packed" in widths(client)
    (client / "Data/resnametable.txt").write_text("loose.gat#town.gat#\nout.gat#..\\..\\out.gat#")
    (client.parent / "out.gat").write_bytes(gat("."))
    assert list(widths(client)) == ["cave", "loose", "town"]


def test_a_client_below_a_folder_and_a_stray_archive_among_maps(client):
    write_archive(client.parent / "patch.gpf", {"isle.gat": gat("...")})
    (client.parent / "room.txt").write_text("S..G")
    assert widths(client.parent) == {"patch.gpf:isle": 3, "ro:cave": 1, "ro:town": 2, "room.txt": 4}
    assert load(f"{client.parent}:isle").width == 3


def test_nothing_that_is_read_is_written_over(client):
    outside = write_archive(client.parent / "far.grf", {"isle.gat": gat(".")})
    (client / "DATA.INI").write_text("[Data]\n0=..\\far.grf\n1=data.grf")
    (client / "Data/a.gat").write_bytes(gat("."))
    (client / "Data/a.rsw").write_bytes(b"GRSW")
    cases = [(f"{client}:town", target) for target in (outside, client / "DATA.INI", client / "readme.txt")]
    for source, target in [*cases, (f"{outside}:isle", outside), (client / "Data/a.gat", client / "Data/a.rsw")]:
        before = target.read_bytes()
        done = run("show", source, "-o", target, "--to", "txt")
        assert done.status == 2 and "input" in done.err and target.read_bytes() == before


def test_completion_takes_any_letter_case(client):
    for path in (client, client / "Data.GRF"):
        assert complete_name([], f"{path}:To", ReadOptions()) == [f"{path}:town"]


def test_in_any_other_folder_a_name_is_a_file_less_its_extension(tmp_path):
    files = {"room.txt": "S.G", "hall.txt": "SG", "twin.txt": "SG", "twin.csv": "0,1", "bad.txt": "S.\n.%"}
    for name, text in {**files, "two.txt": "S.G\n...\n\nS.G\n..."}.items():
        (tmp_path / name).write_text(text)
    assert widths(f"{tmp_path}:[hr]*") == {"hall": 2, "room": 3}
    problems = {
        "twin": r"twin\.csv or .*twin\.txt",
        "bad": r"bad\.txt:2:2",
        "two": r"two\.txt:1",
        "rom": "holds bad, hall",
    }
    for name, words in problems.items():
        with pytest.raises(MapError, match=words):
            load(f"{tmp_path}:{name}")
