"""Surveys of a server's maps, beside release 0.1 and plain C. The maps are a seeded sample of rAthena's."""

import random
from pathlib import Path

from common import (
    COMMAND,
    CORPUS,
    drawn,
    duration,
    first_release,
    heading,
    need,
    process,
    ratio,
    records,
    row,
    yardstick,
)
from memory import time_and_memory

import rogue_path

SERVER = CORPUS / "servers" / "rathena"
SPOTS_MAPS = 32
# Release 0.1 and plain C take about ten seconds a map for these.
REACH_MAPS = 10
# The changelog's steps back, under which the answers must be those of 0.1.
AS_IN_0_1 = (
    "range_shape=square",
    "area_size=none",
    "dead_edge=false",
    "node_table=none",
    "approach=any",
    "monster_max_distance=same",
    "monster_max_distance_blocked=same",
)


def sample_files(scratch):
    """As `.fld2`, which 0.1 reads too."""
    names = [name for name, _ in rogue_path.load_all(need(SERVER))]
    files = [Path(scratch, f"{name}.fld2") for name in random.Random(2).sample(names, SPOTS_MAPS)]
    for file in files:
        process(COMMAND, "show", f"{SERVER}:{file.stem}", "-o", file)
    return files


def survey(command, files, metric, rules, *more, jobs=1):
    words = "--metric", metric, "--rules", rules, "--jobs", jobs, "--format", "json", *more
    seconds, output = process(command, "survey", *files, *words)
    return seconds, [record["total"] for record in records(output)]


def compare(files, metric, rules, beside, theirs):
    one_core, totals = survey(COMMAND, files, metric, rules)
    two_cores, same_totals = survey(COMMAND, files, metric, rules, jobs=2)
    assert totals == same_totals
    times = (figure for seconds in (one_core, two_cores) for figure in (duration(seconds), ratio(theirs / seconds)))
    row(f"{metric} under `{rules}`", len(files), beside, duration(theirs), *times)
    return totals


def beside_first_release(files, metric, *rule_sets):
    theirs, their_totals = survey(first_release(), files, metric, "hercules")
    steps_back = [f"--set={setting}" for setting in AS_IN_0_1]
    assert survey(COMMAND, files, metric, "hercules", *steps_back, jobs=2)[1] == their_totals
    for rules in rule_sets:
        compare(files, metric, rules, "0.1 under `hercules`", theirs)


def beside_plain_c(files, metric, scratch):
    plain = yardstick(f"plain_{metric}", scratch)
    symbols = ".#~" if metric == "spots" else ".##"
    runs = [process(plain, stdin=drawn(rogue_path.load(file).with_edge_walled(), symbols).encode()) for file in files]
    totals = compare(files, metric, "one-click", "plain C", sum(seconds for seconds, _ in runs))
    assert totals == [int(output.split()[1]) for _, output in runs]


def run(scratch):
    files = sample_files(scratch)
    heading("`survey`, whole process", "job", "maps", "beside", "its time", "one core", "ratio", "two cores", "ratio")
    beside_first_release(files, "spots", "hercules", "rathena")
    beside_first_release(files[:REACH_MAPS], "reach", "hercules")
    beside_plain_c(files, "spots", scratch)
    beside_plain_c(files[:REACH_MAPS], "reach", scratch)

    heading("All of rAthena's 1,296 maps", "job", "time", "memory")
    for jobs in (1, 2):
        words = "survey", SERVER, "--metric", "spots", "--format", "json", "--jobs", jobs
        row(f"`survey --metric spots --jobs {jobs}`", *time_and_memory(*words))
