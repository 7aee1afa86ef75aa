"""A server's map as it stands once started, beside the last release, which took the cache alone.

ROGUE_PATH_CHECKOUTS lists whole checkouts, as PATH lists folders.
"""

import os
from pathlib import Path

from common import COMMAND, Absent, compared, comparison, last_release, need, side_by_side

CLICK = ("--start", "120,100", "--goal", "122,100")


def run(scratch):
    if not os.environ.get("ROGUE_PATH_CHECKOUTS"):
        raise Absent("set ROGUE_PATH_CHECKOUTS to whole checkouts of rAthena or Hercules")
    comparison("One town of a whole checkout, whole process", "last release")
    for checkout in map(Path, os.environ["ROGUE_PATH_CHECKOUTS"].split(os.pathsep)):
        town = f"{need(checkout, 'ROGUE_PATH_CHECKOUTS')}:geffen"
        for job, words, own_words, repeat in (
            ("one click", ("check", town, *CLICK), (), 7),
            ("one click, `--stored`", ("check", town, *CLICK), ("--stored",), 7),
            ("`show --scripts`", ("show", town, "--scripts"), (), 3),
        ):
            commands = [last_release("rogue-path"), *words], [COMMAND, *words, *own_words]
            (theirs, _), (ours, _) = side_by_side(*commands, repeat=repeat)
            compared(f"{checkout.name}, {job}", theirs, ours)
