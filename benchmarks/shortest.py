"""`check --queries --rules shortest` on Moving AI's game maps, beside other libraries' A*.

pyastar2d is absent, since it cuts corners and counts a diagonal as one step. `routes.py` compares its four-way routes.
"""

import sys
from pathlib import Path
from statistics import geometric_mean

from common import COMMAND, CORPUS, compared, comparison, need, peer, records, side_by_side

GAME_MAPS = ("arena", "den312d", "den520d", "AR0011SR", "Aftershock", "brc202d")
# Both sides get only every so many rows, where the peer would otherwise take minutes.
ROW_STEPS = {"w9-pathfinding": 1, "tcod": 5, "python-pathfinding": 50}


def times_on(name, library, scratch):
    path, sample = need(CORPUS / "movingai" / f"{name}.map"), Path(scratch, "sample.scen")
    version, *rows = Path(f"{path}.scen").read_text().strip().splitlines()
    rows = rows[:: ROW_STEPS[library]]
    sample.write_text("\n".join([version, *rows]))
    (theirs, lengths), (ours, output) = side_by_side(
        [sys.executable, peer("scenario"), library, path, sample],
        [COMMAND, "check", path, "--queries", sample, "--rules=shortest", "--no-path", "--format=json"],
        repeat=2,
    )
    for row, length, record in zip(rows, lengths.split(), records(output), strict=True):
        assert record["matches"] and abs(float(length) - float(row.split()[-1])) <= 0.01, (library, row, length)
    return theirs, ours


def run(scratch):
    comparison("Shortest routes on six game maps, whole process, geometric mean", "the other")
    for library in ROW_STEPS:
        times = [times_on(name, library, scratch) for name in GAME_MAPS]
        compared(library, *map(geometric_mean, zip(*times, strict=True)))
