"""Surveys beside the last release: of a whole server, and of a seeded sample of its maps on one core."""

import random
from pathlib import Path

from common import COMMAND, CORPUS, compared, comparison, last_release, need, process, records

import rogue_path
from rogue_path.formats.ragnarok import fld2

SERVER = CORPUS / "servers" / "rathena"
JOBS = (("spots", "rathena", 80), ("spots", "one-click", 40), ("reach", "hercules", 6))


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
    comparison("`survey`, whole process", "last release")
    jobs = {"spots of all of rAthena's 1,296 maps, two cores": (SERVER, "--metric=spots", "--jobs=2")}
    for metric, rules, count in JOBS:
        words = *files[:count], f"--metric={metric}", f"--rules={rules}", "--jobs=1"
        jobs[f"{metric} under `{rules}`, {count} maps, one core"] = words
    for label, words in jobs.items():
        (theirs, their_output), (ours, output) = (
            process(program, "survey", *words, "--format=json") for program in (last_release("rogue-path"), COMMAND)
        )
        assert totals(output) == totals(their_output)
        compared(label, theirs, ours)
