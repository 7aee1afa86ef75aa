"""Maps as pictures and as arrays, and the formats that are only named."""

import gzip
import io
import random
import shlex
import shutil
import struct
import zipfile
import zlib

import numpy as np
import pytest
from PIL import Image
from support.helpers import ROOT, grid_of, run
from support.mutations import mutate
from support.texts import notes_on, refusal

from rogue_path import RoguePathError, load, load_all, parse

ROWS = ["#..", ".#."]
COLOURS = {"#": (0, 0, 0, 255), ".": (255,) * 4, "~": (0, 0, 255, 255), "S": (0, 255, 0, 255), " ": (9, 9, 9, 0)}


def picture(rows):
    return Image.fromarray(np.array([[COLOURS[symbol] for symbol in row] for row in rows], np.uint8))


def png(image, format="PNG", **details):
    image.save(file := io.BytesIO(), format, **details)
    return file.getvalue()


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA"])
def test_black_is_wall_and_white_is_floor_in_every_mode(mode):
    assert parse(png(picture(ROWS).convert("RGB").convert(mode))) == grid_of(ROWS)


def test_16_bit_grey_is_black_or_white_only_at_its_ends():
    assert parse(png(Image.fromarray(np.array([[0, 65535]], np.uint16)))) == grid_of("#.")
    assert "'#010101' ×2, '#fefefe' ×1" in refusal(png(Image.fromarray(np.array([[1, 255, 65534, 0]], np.uint16))))


@pytest.mark.parametrize(
    ("legend", "rows"),
    [
        ("gap=#0000ff,start=#00ff00,floor=transparent", "#.~S."),
        ("gap=blue,start=#0F0,wall=transparent", "#.~S#"),
        ("floor=black lime,wall=white blue transparent", ".##.#"),
    ],
)
def test_a_legend_names_colours(legend, rows):
    assert parse(png(picture(["#.~S "])), legend=legend) == grid_of(rows)


def test_a_colour_may_cost_more():
    assert parse(png(picture(["#.~"])), legend="cost4=#0000ff").costs == bytes([1, 1, 4])


@pytest.mark.parametrize(
    ("data", "legend", "listed"),
    [
        (png(picture(["#.~~S "])), None, "'#0000ff' ×2, 'transparent' ×1, '#00ff00' ×1"),
        (png(picture(["#.~S"])), "start=lime", "'#0000ff' ×1"),
        (png(picture(ROWS)), "floor=black", "'#ffffff' ×4"),
        (png(picture(ROWS).convert("L"), transparency=255), None, "'transparent' ×4"),
        (png(Image.new("RGBA", (1, 1), (0, 0, 0, 254))), None, "'#000000fe' ×1"),
    ],
    ids=["colours", "half a legend", "half inverted", "a key colour", "alpha"],
)
def test_other_colours_are_listed_with_a_legend_to_fill_in(data, legend, listed):
    problem = refusal(data, legend=legend)
    assert f"no meaning. The map has {listed}." in problem
    assert "still has a ?" in refusal(data, legend=shlex.split(problem.partition("--legend")[2])[0])


@pytest.mark.parametrize(("shades", "is_offered"), [(64, True), (65, False)])
def test_a_shaded_picture_is_offered_no_legend(shades, is_offered):
    assert ("--legend" in refusal(png(Image.fromarray(np.arange(1, shades + 1, dtype=np.uint8)[None])))) == is_offered


def test_a_size_past_the_limit_is_refused_from_the_header():
    assert parse(png(Image.new("1", (8192, 1)))).width == 8192
    data = png(picture(ROWS))
    for size in ((8193, 1), (4097, 4096), (2**31 - 1, 2**31 - 1)):
        header = b"IHDR" + struct.pack(">II", *size) + data[24:29]
        assert "past the limit" in refusal(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    assert "past the limit" in refusal(npy(np.zeros((2, 3))).replace(b"(2, 3), }     ", b"(9999, 9999),}"))


def test_an_animation_is_not_taken_for_its_first_frame():
    assert "animation" in refusal(png(picture(["#."]), save_all=True, append_images=[picture([".#"])]))


def test_results_among_maps_are_passed_by_and_written_again_but_a_map_is_not_written_over(tmp_path):
    shutil.copy(ROOT / "maps/sample.txt", tmp_path)
    for picture_of_ours in (ROOT / "docs/images").glob("*.png"):
        shutil.copy(picture_of_ours, tmp_path)
    for words in ("reach . -o .", "show . -o .", "show . -o .", "survey . -o . --to npy"):
        done = run(*words.split(), cwd=tmp_path)
        assert done.status == 0 and "passed by" in done.err
    (tmp_path / "sample.png").write_bytes(level := png(picture(ROWS)))
    assert "one of the inputs" in run("show", ".", "-o", ".", cwd=tmp_path).err
    assert (tmp_path / "sample.png").read_bytes() == level


def test_in_a_folder_a_map_with_a_few_other_pixels_is_reported_and_a_sprite_is_passed_by(tmp_path):
    (tmp_path / "sprite.png").write_bytes(png(picture(["#~~"])))
    assert list(load_all(tmp_path)) == []
    (tmp_path / "level.png").write_bytes(png(picture(["#.~~"])))
    with pytest.raises(RoguePathError, match=r"level\.png: some colours"):
        list(load_all(tmp_path))


def test_an_array_is_read_as_from_array_reads_it():
    numbers = np.array([[1, 0, 2], [0, 1, 0]])
    for array in (numbers, numbers.astype(">f4"), np.asfortranarray(numbers)):
        assert parse(npy(array)) == grid_of("#.~/.#.")
    assert parse(npy(numbers == 0)) == grid_of("#.#/.#.")


@pytest.mark.parametrize(
    "legend", [None, "wall=0,floor=1", "wall=1", "floor=1", "floor=0,wall=rest", "cost3=1-9,wall=0"]
)
@pytest.mark.parametrize("rows", ["1101/1101", "111/101/111", "1,7/0,0"])
def test_an_array_of_numbers_is_read_like_the_same_digits_as_text(rows, legend):
    text = rows.replace("/", "\n")
    data = npy(np.array([list(map(int, row.replace(",", ""))) for row in text.split()]))
    try:
        expected = parse(text, legend=legend), notes_on(text, legend=legend)
    except RoguePathError:
        assert refusal(data, legend=legend).split(".")[0].strip("'").startswith(("7", "the legend leaves"))
    else:
        assert (parse(data, legend=legend), notes_on(data, legend=legend)) == expected


def test_an_arrays_2_is_a_gap_and_says_so():
    assert notes_on(npy(np.array([[2, 0]])))[0].startswith("2 was taken for gap.")
    assert notes_on(npy(np.array([[2, 0]])), format="npy") == notes_on(npy(np.eye(2, dtype=bool))) == []


def test_the_rest_of_a_pictures_colours_may_be_named():
    assert parse(png(picture(["#.~S "])), legend="start=lime,gap=rest") == grid_of("#.~S~")


@pytest.mark.parametrize(
    ("array", "words"),
    [
        (np.array([[None]]), "holds object"),
        (np.zeros((2, 2, 3)), "shape (2, 2, 3)"),
        (np.array([[0.5]]), "not a map"),
        (np.arange(1003)[None], "no meaning"),
        (np.arange(1004)[None], "over 1000"),
    ],
)
def test_other_arrays_are_refused_and_none_is_unpickled(array, words):
    assert words in refusal(npy(array))


@pytest.mark.parametrize("data", [png(picture(ROWS)), png(picture(ROWS).convert("P")), npy(np.eye(3))], ids=len)
def test_a_damaged_file_gives_a_grid_or_an_error_and_a_png_never_another_grid(data):
    rng, is_png = random.Random(2), data.startswith(b"\x89")
    for _ in range(500):
        try:
            grid = parse(mutate(rng, data), format="png" if is_png else "npy")
        except RoguePathError as error:
            assert "; " in error.problem or ": save" in error.problem or "Fill in" in error.problem
        else:
            assert not is_png or grid == grid_of(ROWS)


def workbook():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "")
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.rsw", b"GRSW\2\1" + bytes(200), r"scenery.*(a|NAME)\.gat"),
        ("a.GND", b"GRGN\1\7" + bytes(200), r"ground.*(a|NAME)\.gat"),
        ("a.dist.gz", gzip.compress(b"V#\4\0\2\0\1\0\1\1"), r"distance map.*\.fld2"),
        ("a.ldtk", b'{"levels": [{"layerInstances": [{"intGridCsv": [0, 1]}]}]}', "LDtk.*Super Simple Export"),
        ("a.xp", gzip.compress(struct.pack("<4i", -1, 1, 1, 1) + bytes(10)), "REXPaint.*TXT"),
        ("a.XLSX", workbook(), "spreadsheet.*CSV"),
        ("a.gif", png(picture(ROWS), "GIF"), "GIF.*as a PNG"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_format_that_is_not_read_is_named_by_its_contents_or_its_name(tmp_path, name, data, words):
    for path, contents in ((tmp_path / "nameless", data), (tmp_path / name, b"\1\0\1\0\1")):
        path.write_bytes(contents)
        with pytest.raises(RoguePathError, match=words):
            load(path)
    assert load(tmp_path / name, format="fld2").width == 1 and list(load_all(tmp_path)) == []


@pytest.mark.parametrize(("kind", "start", "legend"), [(int, "0,0", "wall=0,floor=1"), (bool, "1,0", "wall=1,floor=0")])
def test_a_start_on_a_wall_of_an_array_offers_its_inverse(tmp_path, kind, start, legend):
    np.save(tmp_path / "a.npy", np.eye(2, dtype=kind))
    assert run("reach", tmp_path / "a.npy", "--start", start).err.endswith(f"--legend {legend}\n")
    assert run("reach", tmp_path / "a.npy", "--start", start, "--legend", legend).status == 0


@pytest.mark.parametrize("legend", ["wall=#ffffff", "floor=#000000"])
def test_a_legend_that_turns_black_or_white_round_says_nothing_of_the_other(legend):
    with pytest.raises(RoguePathError, match="Fill in"):
        parse(png(picture(ROWS)), legend=legend)
