"""The time and the peak memory of the largest jobs, and of streams that should stay flat."""

import os
import random
import subprocess
import sys
from pathlib import Path

from common import COMMAND, CORPUS, ROOT, duration, heading, need, row, timed
from encoders import write_small_maps

SIDE = 4096
# A child's peak includes its parent's at the fork, so a small process starts the command and reports.
MEASURE = """
import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(os.waitstatus_to_exitcode(status), usage.ru_maxrss)
"""


def time_and_memory(*words):
    seconds, output = timed(lambda: subprocess.check_output([sys.executable, "-c", MEASURE, COMMAND, *map(str, words)]))
    status, peak = map(int, output.split())
    assert status in (0, 1), words
    return seconds, f"{peak >> (20 if sys.platform == 'darwin' else 10)} MiB"


def measure(name, *words):
    seconds, memory = time_and_memory(*words)
    row(name, duration(seconds), memory)


def run(scratch):
    heading("Time and peak memory, whole process", "job", "time", "memory")
    large = Path(scratch, "large.txt")
    large.write_text(("□■□□" * (SIDE // 4) + "\n" + "□" * SIDE + "\n") * (SIDE // 2), encoding="utf-8")
    measure("load a 4096×4096 ■□ map and click once", "check", large, "--start", "0,0", "--goal", "2,2")
    across = "--start", "0,0", "--goal", f"{SIDE - 1},{SIDE - 1}", "--rules", "shortest"
    measure("`shortest` across it", "check", large, *across)
    large.write_text(("." * SIDE + "\n") * SIDE)
    measure("`dijkstra` over all of an open 4096×4096 map", "check", large, *across, "--set", "algorithm=dijkstra")
    for count in (1000, 10_000):
        write_small_maps(folder := os.path.join(scratch, str(count)), count)
        measure(f"`check` on {count:,} maps", "check", folder)
    rng = random.Random(0)
    for count in (10_000, 100_000):
        rows = (",".join(str(rng.randrange(39)) for _ in range(4)) for _ in range(count))
        Path(scratch, "queries.csv").write_text("\n".join(["start_x,start_y,goal_x,goal_y", *rows]))
        measure(
            f"`check` on {count:,} queries",
            "check",
            ROOT / "maps" / "open-field.txt",
            "--queries",
            f"{scratch}/queries.csv",
        )
    for metric in ("reach", "one-way", "spots"):
        path = need(CORPUS / "ragnarok" / "prt_fild08.fld2.gz")
        measure(f"`survey --metric {metric}` of prt_fild08", "survey", path, "--metric", metric)
