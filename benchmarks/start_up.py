"""Jobs in which imports and reading cost far more than the search."""

import sys
from pathlib import Path

from common import COMMAND, ROOT, compared, comparison, last_release, peer, side_by_side
from encoders import write_small_maps

BARE = "import gc, os; gc.disable(); import click, charset_normalizer; os._exit(0)"


def one_trace():
    comparison("A piped `trace` of the sample, whole process", "a pyastar2d script")
    sample = ROOT / "maps" / "sample.txt"
    (theirs, steps), (ours, output), (last, same), (bare, _) = side_by_side(
        [sys.executable, peer("one_route"), sample],
        [COMMAND, "trace", sample],
        [last_release("rogue-path"), "trace", sample],
        [sys.executable, "-c", BARE],
        repeat=30,
    )
    assert steps.strip() == "10" and "Move distance: 12" in output and same == output
    compared("`trace`", theirs, ours)
    compared("the same in the last release", theirs, last)
    compared("Python, click and charset-normalizer alone", theirs, bare)


def small_maps(folder):
    comparison("`check` on 3,000 small maps, whole process", "python-pathfinding")
    write_small_maps(folder, 3000)
    (theirs, found), (ours, output), (last, same) = side_by_side(
        [sys.executable, peer("folder"), folder],
        [COMMAND, "check", folder],
        [last_release("rogue-path"), "check", folder],
        repeat=4,
    )
    has_route = ["no route exists" not in line for line in output.splitlines()]
    assert has_route == [line.endswith("True") for line in found.splitlines()] and same == output
    compared("`check`", theirs, ours)
    compared("the same in the last release", theirs, last)


def run(scratch):
    one_trace()
    small_maps(Path(scratch, "maps"))
