"""`check --queries --rules shortest` on Moving AI's game maps, beside release 0.2."""

from statistics import geometric_mean

from common import COMMAND, CORPUS, compared, comparison, last_release, need, records, side_by_side

GAME_MAPS = ("arena", "den312d", "den520d", "AR0011SR", "Aftershock", "brc202d")


def lengths(output):
    return [(record["length"], record["matches"]) for record in records(output)]


def run(scratch):
    comparison("`check --queries --rules shortest --no-path --format json`, whole process", "0.2")
    times = []
    for name in GAME_MAPS:
        path = need(CORPUS / "movingai" / f"{name}.map")
        words = "check", path, "--queries", f"{path}.scen", "--rules=shortest", "--no-path", "--format=json"
        (theirs, old), (ours, new) = side_by_side([last_release("rogue-path"), *words], [COMMAND, *words], repeat=10)
        assert lengths(old) == lengths(new) and all(matches for _, matches in lengths(new))
        compared(f"{name}, {len(lengths(new)):,} rows", theirs, ours)
        times.append((theirs, ours))
    compared("geometric mean", *map(geometric_mean, zip(*times, strict=True)))
