import gzip
import os
import subprocess
import sys

import pytest

from rogue_path.encoding import check_encoding, decode, fold, from_command_line
from rogue_path.errors import RoguePathError
from rogue_path.formats import content, registry
from rogue_path.loading.folders import walk
from rogue_path.loading.load import load, load_all, parse


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_file_may_hold_as_much_as_the_limit_and_no_more(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(content, "MAX_BYTES", 100_000)
    path = tmp_path / "map"
    path.write_bytes(pack((b"." * 99 + b"\n") * 1000))
    assert load(path).height == 1000
    path.write_bytes(pack((b"." * 99 + b"\n") * 1000 + b"\n"))
    with pytest.raises(RoguePathError, match="map: this holds more than the limit"):
        load(path)


@pytest.mark.parametrize(
    ("data", "format", "words"),
    [
        (gzip.compress(b"S.G")[:-3], None, "gzip data is damaged"),
        (gzip.compress(b"S.G")[:-8] + bytes(8), None, "gzip data is damaged"),
        (gzip.compress(b""), "fld2", "empty"),
        ("S.G\0", None, "not a map in a known format"),
        (b"S.G", "ascii", "must be one of text, digits"),
    ],
    ids=["cut", "wrong sum", "empty", "NUL", "unknown format"],
)
def test_what_no_reader_can_take_is_refused(data, format, words):
    with pytest.raises(RoguePathError, match=words):
        parse(data, format=format)


def test_some_extensions_decide_the_format_unless_one_is_given(tmp_path):
    for name in ("a.txt", "a.map", "a.csv", "a.LAY", "a.lay.gz", "a.fld2"):
        (tmp_path / name).write_text(".G.\n...\n")
    assert [load(tmp_path / name).goal for name in ("a.txt", "a.map", "a.csv")] == [(1, 0)] * 3
    assert [load(tmp_path / name).monsters for name in ("a.LAY", "a.lay.gz")] == [((1, 0),)] * 2
    assert load(tmp_path / "a.fld2", format="text").goal == (1, 0)
    with pytest.raises(RoguePathError, match="the header says"):
        load(tmp_path / "a.fld2")


def test_a_reader_is_imported_only_for_its_own_format():
    program = r"import sys, rogue_path; rogue_path.parse(b'\1\0\1\0\1'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.split()
    assert {format.name for format in registry.TABLE if f"rogue_path.formats.{format.module}" in modules} == {"fld2"}


def test_a_folder_gives_its_map_files_in_order(tmp_path):
    names = ["a.TXT", "b/a.gat", "b/c.fld2.gz", "c.map", "c.md", ".hidden.txt", ".git/a.txt"]
    for name in reversed(names):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert [path for path, error in walk(str(tmp_path)) if not error] == [str(tmp_path / name) for name in names[:4]]
    assert [type(error) for _, error in walk(str(tmp_path / "absent"))] == [FileNotFoundError]


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_links_are_followed_but_not_in_a_circle_nor_into_a_pipe(tmp_path):
    (tmp_path / "a.txt").touch()
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep" / "again").symlink_to(tmp_path)
    (tmp_path / "b.txt").symlink_to("a.txt")
    (tmp_path / "broken.txt").symlink_to("absent")
    os.mkfifo(tmp_path / "pipe.txt")
    tried = {os.path.basename(path): not error for path, error in walk(str(tmp_path))}
    assert tried == {"a.txt": True, "b.txt": True, "broken.txt": True, "pipe.txt": False}


def test_text_is_decoded_as_asked_or_refused():
    assert decode("미로".encode("euc-kr"), "euc-kr") == "미로"
    assert decode("■".encode("utf-8-sig"), "utf-8") == "■"
    for data, encoding, words in ((b"\xff", "utf-8", "try another"), (b"\x81", None, "name its encoding")):
        with pytest.raises(RoguePathError, match=words):
            decode(data, encoding)
    for name in ("klingon", "hex"):
        with pytest.raises(RoguePathError, match="not a text encoding"):
            check_encoding(name)


def test_full_width_forms_fold_and_their_neighbours_stay():
    assert fold("\uff00！Ａ～\uff5f\u200b〇①！") == "\uff00!A~\uff5f○①!"


def test_an_undecoded_argument_is_read_as_utf_8():
    assert from_command_line("壁".encode().decode("ascii", "surrogateescape")) == "壁"


@pytest.mark.parametrize("data", [bytearray(b"S.\n#G"), memoryview(b"S.\n#G"), ["S.", "#G"], ("S.\r\n", "#G\r\n")])
def test_parse_takes_buffers_and_rows(data):
    assert parse(data) == parse("S.\n#G")


@pytest.mark.parametrize("bad", [7, None, 1.5, {"a": 1}, [[0, 1]], ["S.", 3], [], set(), "a\0b", "S.\n#G?"], ids=repr)
def test_what_is_no_map_and_no_path_gets_the_librarys_own_error(bad):
    for read in (parse, load, lambda path: list(load_all(path))):
        with pytest.raises(RoguePathError):
            read(bad)


@pytest.mark.parametrize("option", ["legend", "encoding", "format", "layer", "mode"])
@pytest.mark.parametrize("bad", [7, {"wall": "X"}, [["text"]], b"text"], ids=repr)
def test_an_option_that_is_not_text_is_refused_by_name(option, bad):
    with pytest.raises(RoguePathError, match=f"{option} must be text"):
        load("absent.txt", **{option: bad})
