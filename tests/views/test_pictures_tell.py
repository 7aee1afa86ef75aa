"""A picture repeats what standard error said of its result."""

import io

import pytest
from PIL import Image
from support.helpers import run

DIGITS = b"0,1,0\n0,0,0\n"


def test_an_svg_says_what_was_assumed(tmp_path):
    for options, is_told in (((), True), (("--input-format", "digits"), False)):
        done = run("show", "-", *options, "-o", "m.svg", stdin=DIGITS, cwd=tmp_path)
        assert ("taken for wall" in done.err) == is_told
        assert ("taken for wall" in (tmp_path / "m.svg").read_text(encoding="utf-8")) == is_told


@pytest.mark.parametrize(("command", "kind"), [("show", "png"), ("trace", "gif")])
def test_a_picture_in_pixels_grows_by_what_was_assumed(tmp_path, command, kind):
    heights = []
    ends = ("--start", "0,0", "--goal", "2,0") if command == "trace" else ()
    for options in ((), ("--input-format", "digits")):
        run(command, "-", *ends, *options, "-o", f"m.{kind}", stdin=b"0,1,0\n0,0,0\n3,0,0\n", cwd=tmp_path)
        heights.append(Image.open(io.BytesIO((tmp_path / f"m.{kind}").read_bytes())).height)
    assert heights[0] > heights[1]
