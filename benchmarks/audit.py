"""Whole audits beside the last release. ROGUE_PATH_CHECKOUTS lists the checkouts, as PATH lists folders."""

import os
from pathlib import Path

from common import COMMAND, Absent, compared, comparison, last_release, need, records, side_by_side

# Both releases mean the same by these, so each such finding of the last one must still be made.
SHARED_KINDS = ("spawn_blocked", "warp_loop")
# The first is settled by its own code. The others need all of the server's code, and the last is the slowest.
SCRIPTS = ("item_signer.txt", "etc/mvp_arena.txt", "warper.txt", "etc/quest_warper.txt")
FERRY = 'prontera,150,100,4\tscript\tFerry#new\t100,{\n\twarp "prontera",156,203;\n\tend;\n}\n'


def shared_findings(output):
    return {(each["kind"], each["file"], each["line"]) for each in records(output) if each["kind"] in SHARED_KINDS}


def run(scratch):
    if not os.environ.get("ROGUE_PATH_CHECKOUTS"):
        raise Absent("set ROGUE_PATH_CHECKOUTS to whole checkouts of rAthena or Hercules")
    (ferry := Path(scratch, "ferry.txt")).write_text(FERRY, encoding="utf-8")
    comparison("`audit` of a whole checkout, whole process", "last release")
    for checkout in map(Path, os.environ["ROGUE_PATH_CHECKOUTS"].split(os.pathsep)):
        words = "audit", need(checkout, "ROGUE_PATH_CHECKOUTS"), "--format=json"
        of_scripts = [[COMMAND, "audit", checkout / "npc/custom" / script] for script in SCRIPTS]
        of_scripts.append([COMMAND, *words, "--with", ferry])
        runs = side_by_side([last_release("rogue-path"), *words], [COMMAND, *words], *of_scripts, repeat=2)
        (theirs, old), (ours, new), *script_runs = runs
        assert set() < shared_findings(old) <= shared_findings(new)
        compared(f"{checkout.name}, {len(records(old))} → {len(records(new))} findings", theirs, ours)
        assert [(each["kind"], each["line"]) for each in records(script_runs[-1][1])] == [("arrival_blocked", 2)]
        for script, (seconds, _) in zip((*SCRIPTS, "one NPC that warps into a wall"), script_runs, strict=True):
            compared(f"{checkout.name}, {script} beside the last release's whole audit", theirs, seconds)
