"""Surveys of a server's maps beside release 0.2, on a seeded sample; and of the whole server on one core and on two."""

import random
from pathlib import Path

from common import (
    COMMAND,
    CORPUS,
    compared,
    comparison,
    duration,
    heading,
    last_release,
    need,
    process,
    ratio,
    records,
    row,
)
from memory import time_and_memory

import rogue_path
from rogue_path.formats.ragnarok import fld2

SERVER = CORPUS / "servers" / "rathena"
JOBS = (("spots", "rathena", 160), ("spots", "hercules", 160), ("spots", "one-click", 80), ("reach", "hercules", 12))
# 0.2 has no such rules, and with them off the answers must be equal.
AS_IN_0_2 = "--set=east_end_blocks=false", "--set=monster_open_edge=false"


def sample_files(scratch):
    grids = random.Random(3).sample(list(rogue_path.load_all(need(SERVER))), max(count for *_, count in JOBS))
    files = [Path(scratch, f"{number}.fld2") for number in range(len(grids))]
    for file, (_, grid) in zip(files, grids, strict=True):
        file.write_bytes(fld2.write(grid))
    return files


def totals(output):
    return [record["total"] for record in records(output)]


def run(scratch):
    files = sample_files(scratch)
    comparison("`survey` on one core, whole process", "0.2")
    for metric, rules, count in JOBS:
        words = "survey", *files[:count], "--metric", metric, "--rules", rules, "--format", "json"
        theirs, their_output = process(last_release("rogue-path"), *words, "--jobs=1", "--set=range_shape=whole_circle")
        ours, _ = process(COMMAND, *words, "--jobs=1")
        assert totals(process(COMMAND, *words, *AS_IN_0_2)[1]) == totals(their_output)
        compared(f"{metric} under `{rules}`, {count} maps", theirs, ours)

    heading("`survey` on two cores", "job", "one core", "two cores", "ratio", "memory")
    for label, words in (
        ("spots of all of rAthena's 1,296 maps", (SERVER, "--metric=spots")),
        ("reach under `hercules`, 12 maps", (*files[:12], "--rules=hercules")),
    ):
        (one, _), (two, memory) = (time_and_memory("survey", *words, "--format=json", "--jobs", n) for n in (1, 2))
        row(label, duration(one), duration(two), ratio(one / two), memory)
