"""`check --rules shortest` on every Moving AI scenario, beside other libraries' A*."""

from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean

from common import COMMAND, CORPUS, duration, heading, need, peer, process, ratio, records, row

FAMILIES = {"maze": "maze", "random": "random", "32room": "rooms", "Berlin": "city"}
# tcod is slow enough that both sides get only every tenth row.
PEERS = {"w9": 1, "pyastar2d": 1, "tcod": 10}


def ours(map_path, scenario):
    words = "--rules", "shortest", "--no-path", "--format", "json"
    seconds, output = process(COMMAND, "check", map_path, "--queries", scenario, *words, repeat=2)
    assert all(record["matches"] for record in records(output))
    return seconds


def run(scratch):
    heading("`check --rules shortest --no-path`, whole process", "map", "rows", "rogue-path", *PEERS)
    by_family = defaultdict(list)
    optimal = defaultdict(list)
    for scenario in sorted(need(CORPUS / "movingai").glob("*.scen")):
        map_path, (version, *rows) = scenario.with_suffix(""), scenario.read_text().strip().splitlines()
        ratios = []
        for name, every in PEERS.items():
            sample = Path(scratch, "sample.scen")
            sample.write_text("\n".join([version, *rows[::every]]))
            theirs, lengths = process(*peer("scenario"), name, map_path, sample)
            pairs = zip(lengths.split(), rows[::every], strict=True)
            optimal[name] += [abs(float(length) - float(line.split()[-1])) <= 0.01 for length, line in pairs]
            ratios.append(theirs / ours(map_path, sample))
        by_family[next((kind for start, kind in FAMILIES.items() if map_path.name.startswith(start)), "game")].append(
            ratios
        )
        row(map_path.stem, len(rows), duration(ours(map_path, scenario)), *map(ratio, ratios))
    assert all(optimal["w9"])
    means = {
        family: [geometric_mean(column) for column in zip(*maps, strict=True)] for family, maps in by_family.items()
    }
    row("game maps, geometric mean", "", "", *map(ratio, means["game"]))
    three = zip(*(means[family] for family in ("game", "random", "maze")), strict=True)
    row(
        "**game, random and maze, geometric mean**",
        "",
        "",
        *(f"**{ratio(geometric_mean(column))}**" for column in three),
    )
    row("routes that are optimal", "", "100%", *(f"{sum(found) / len(found):.0%}" for found in optimal.values()))
