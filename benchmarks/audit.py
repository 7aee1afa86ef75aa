"""Whole audits beside release 0.2. ROGUE_PATH_CHECKOUTS lists the checkouts, as PATH lists folders."""

import os
from pathlib import Path

from common import COMMAND, Absent, compared, comparison, last_release, need, records, side_by_side

# Both releases mean the same by these, so each such finding of 0.2 must still be made.
SHARED_KINDS = ("trigger_blocked", "spawn_blocked", "warp_loop")


def shared_findings(output):
    return {(each["kind"], each["file"], each["line"]) for each in records(output) if each["kind"] in SHARED_KINDS}


def run(scratch):
    if not os.environ.get("ROGUE_PATH_CHECKOUTS"):
        raise Absent("set ROGUE_PATH_CHECKOUTS to whole checkouts of rAthena or Hercules")
    comparison("`audit` of a whole checkout, whole process", "0.2")
    for checkout in map(Path, os.environ["ROGUE_PATH_CHECKOUTS"].split(os.pathsep)):
        for jobs in (1, 2):
            words = "audit", need(checkout, "ROGUE_PATH_CHECKOUTS"), "--format=json", f"--jobs={jobs}"
            (theirs, old), (ours, new) = side_by_side([last_release("rogue-path"), *words], [COMMAND, *words], repeat=2)
            assert set() < shared_findings(old) <= shared_findings(new)
            findings = f"{len(records(old))} → {len(records(new))} findings"
            compared(f"{checkout.name}, `--jobs {jobs}`, {findings}", theirs, ours)
