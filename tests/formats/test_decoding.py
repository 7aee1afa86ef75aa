"""What `decode` relies on, which charset-normalizer does not document. `test_install` runs it at the lowest version."""

import random

import pytest

from rogue_path import RoguePathError
from rogue_path.encoding import decode

ALPHABETS = ("■□☆★", "■", "#.SG", "01,", "■□○×、説明 map")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_a_map_of_any_size_is_read_however_little_it_looks_like_prose(alphabet, encoding):
    rng = random.Random(alphabet)
    for width, height in ((1, 1), (2, 1), (3, 3), (5, 2), (16, 9), (40, 31), (300, 300)):
        text = "".join("".join(rng.choices(alphabet, k=width)) + "\n" for _ in range(height))
        assert decode(text.encode(encoding)) == text


def test_utf_16_is_read_in_either_byte_order():
    assert decode("\ufeff■□\n".encode("utf-16-be")) == decode("\ufeff■□\n".encode("utf-16-le")) == "■□\n"


def test_utf_8_comes_first_where_shift_jis_could_read_the_same_bytes():
    data = "■■□□".encode()
    assert decode(data) == "■■□□" != data.decode("cp932")


@pytest.mark.parametrize("ascii_before", [1000, 12_000_000])
def test_the_whole_file_decides_and_not_its_start(ascii_before):
    text = "." * ascii_before + "■□"
    assert decode(text.encode("cp932")) == decode(text.encode()) == text


def test_a_line_that_declares_an_encoding_is_not_believed():
    text = "# coding: cp932\n■■□□\n"
    assert decode(text.encode()) == text


@pytest.mark.parametrize("data", [b"##\x81\n", "Stra\xdfe \x81\n".encode("latin-1")])
def test_bytes_of_no_known_encoding_are_refused(data):
    with pytest.raises(RoguePathError, match="encoding="):
        decode(data)
