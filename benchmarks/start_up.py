"""One small job, in which imports cost far more than the search."""

import sys

from common import COMMAND, ROOT, compared, comparison, last_release, peer, side_by_side

BARE = "import gc, os; gc.disable(); import click, charset_normalizer; os._exit(0)"


def run(scratch):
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
    compared("the same in 0.2", theirs, last)
    compared("Python, click and charset-normalizer alone", theirs, bare)
