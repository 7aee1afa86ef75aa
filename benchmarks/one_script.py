"""One script's audit, beside the last release's audit of the whole server, which was the only way to check it."""

import os
from pathlib import Path

from common import COMMAND, Absent, compared, comparison, last_release, need, records, side_by_side

FERRY = 'prontera,150,100,4\tscript\tFerry#new\t100,{\n\twarp "prontera",156,203;\n\tend;\n}\n'


def run(scratch):
    if not os.environ.get("ROGUE_PATH_CHECKOUTS"):
        raise Absent("set ROGUE_PATH_CHECKOUTS to whole checkouts of rAthena or Hercules")
    (ferry := Path(scratch) / "ferry.txt").write_text(FERRY, encoding="utf-8")
    comparison("`audit` of one script, whole process", "last release, whole server")
    for checkout in map(Path, os.environ["ROGUE_PATH_CHECKOUTS"].split(os.pathsep)):
        words = "audit", need(checkout, "ROGUE_PATH_CHECKOUTS"), "--format=json"
        (whole, _), (small, found), (large, _) = side_by_side(
            [last_release("rogue-path"), *words],
            [COMMAND, *words, "--with", ferry],
            [COMMAND, *words, "--with", checkout / "npc/custom/warper.txt"],
            repeat=2,
        )
        assert [(each["kind"], each["line"]) for each in records(found)] == [("arrival_blocked", 2)]
        compared(f"{checkout.name}, one NPC", whole, small)
        compared(f"{checkout.name}, the Warper", whole, large)
