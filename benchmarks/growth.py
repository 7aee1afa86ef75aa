"""Searches, surveys and readers, each at its usual size and at ten times that. None should outgrow its job."""

import random
from pathlib import Path

import numpy as np
from common import COMMAND, drawn, duration, field, floor_points, heading, process, ratio, row, timed
from encoders import ENCODERS, write_server

import rogue_path
from rogue_path import Grid, Rules


def on_field(scale, side=200):
    return field(round(side * scale**0.5), round(side * scale**0.5))


def middle(grid):
    return grid.width // 2, grid.height // 2


def far_search(algorithm):
    def prepare(scale, scratch):
        grid, rules = on_field(scale), Rules(algorithm=algorithm, heuristic="octile").without_limits()
        goal = rogue_path.reach(grid, middle(grid), rules).cells[-1]
        return lambda: rogue_path.search(grid, middle(grid), goal, rules).nodes

    return prepare


def bounded(call):
    """The same 200×200 field in a corner of a map ten times as large, so the job itself stays the same."""

    def prepare(scale, scratch):
        cells = on_field(scale).to_array().copy()
        cells[:200, :200] = on_field(1).to_array()
        grid = Grid.from_array(cells)
        return lambda: call(grid)

    return prepare


def surveying(metric, rules="one-click", side=100):
    def prepare(scale, scratch):
        grid = on_field(scale, side)
        return lambda: rogue_path.survey(grid, metric, rules).cells

    return prepare


def fitting(scale, scratch):
    grid, rng, hidden = on_field(1), random.Random(0), Rules(max_nodes=47, order="N S E W NE SW NW SE")
    starts = rng.choices([at for at in floor_points(grid) if min(at) >= 12 and max(at) < 188], k=600 * scale)
    moves = [((x, y), (x + rng.randint(-12, 12), y + rng.randint(-12, 12))) for x, y in starts]
    seen = [(start, goal, bool(rogue_path.search(grid, start, goal, hidden))) for start, goal in moves]
    return lambda: rogue_path.fit(grid, seen).explained == len(seen)


def chasing(scale, scratch):
    grid = on_field(1)
    monsters = [("lightning", at) for at in floor_points(grid)[: 10 * scale]]
    return lambda: len(rogue_path.chase(grid, turns=500, player=middle(grid), monsters=monsters)) == 501


def reading(encode):
    def prepare(scale, scratch):
        data = encode(grid := on_field(scale, 400))
        return lambda: rogue_path.parse(data).floor_count == grid.floor_count

    return prepare


def on_whole_field(call, side=200):
    """`call` gets a field, its middle, and the far corner of what that reaches."""

    def prepare(scale, scratch):
        grid = on_field(scale, side)
        goal = rogue_path.reach(grid, middle(grid), "shortest").cells[-1]
        return lambda: call(grid, middle(grid), goal)

    return prepare


def searching_many(scale, scratch):
    grid, rng = on_field(1), np.random.default_rng(0)
    starts = rng.choice(floor_points(grid), 10_000 * scale)
    goals = np.clip(starts + rng.integers(-9, 10, starts.shape), 0, 199)
    return lambda: rogue_path.search_many(grid, starts, goals).walks.any()


def on_server(job):
    def prepare(scale, scratch):
        write_server(folder := Path(scratch, f"server{scale}"), 100 * scale)
        return lambda: job(folder)

    return prepare


def command(*words, side=200):
    def prepare(scale, scratch):
        grid = on_field(scale, side)
        Path(scratch, "map.txt").write_text(drawn(grid))
        (x, y), goal = middle(grid), rogue_path.reach(grid, middle(grid), "shortest").cells[-1]
        ends = [f"--start={x},{y}"] if words[0] in ("trace", "compare", "route", "reach") else []
        ends += [f"--goal={goal[0]},{goal[1]}"] if words[0] in ("trace", "compare", "route") else []
        return lambda: process(COMMAND, *(word.format(scratch) for word in words), f"{scratch}/map.txt", *ends)

    return prepare


DIJKSTRA = "--set=algorithm=dijkstra", "--set=max_nodes=none"
JOBS = {
    "one `search` call, on a larger map": bounded(lambda grid: rogue_path.search(grid, (100, 100), (107, 104)).nodes),
    "the same with `blocked`": bounded(
        lambda grid: rogue_path.search(grid, (100, 100), (107, 104), blocked=[(101, 101), (102, 102)]).nodes
    ),
    "one `can_see` call, on a larger map": bounded(lambda grid: rogue_path.can_see(grid, (99, 99), (101, 101))),
    "one `reach` call, on a larger map": bounded(lambda grid: rogue_path.reach(grid, (100, 100)).count),
    "one `spots` call, on a larger map": bounded(lambda grid: rogue_path.spots(grid, (100, 100))),
    "one `explain` call, on a larger map": bounded(lambda grid: rogue_path.explain(grid, (100, 100))),
    "one `one_way` call, on a larger map": bounded(lambda grid: rogue_path.one_way(grid, (100, 100))),
    "one `symmetry` call, on a larger map": bounded(lambda grid: rogue_path.symmetry(grid, (100, 100))),
    "`escape` for 12 turns, on a larger map": bounded(
        lambda grid: rogue_path.escape(grid, player=(100, 100), monsters=[(99, 99), (101, 101)])
    ),
    "`astar` from middle to corner, 200×200": far_search("astar"),
    "`dijkstra` from middle to corner, 200×200": far_search("dijkstra"),
    "`survey` of reach, 100×100": surveying("reach"),
    "`survey` of one-way cells, 100×100": surveying("one-way"),
    "`survey` of spots, 100×100": surveying("spots"),
    "`survey` of reach under `hercules`, 60×60": surveying("reach", "hercules", 60),
    "`survey_change` for a wall, on a larger map": bounded(
        lambda grid: rogue_path.survey_change(grid, grid.with_cells(wall=[(98, 100, 102, 100)])).changed
    ),
    "`route` from middle to corner, 200×200": on_whole_field(rogue_path.route),
    "`clicks`, 200×200": on_whole_field(lambda grid, start, _: rogue_path.clicks(grid, start).max()),
    "`distances`, 200×200": on_whole_field(lambda grid, start, _: rogue_path.distances(grid, [start]).max()),
    "`search_many`, 10,000 clicks": searching_many,
    "`audit` of a plain map, 400×400": on_whole_field(lambda grid, *_: rogue_path.audit(grid).maps, 400),
    "`load_all` of a server of 100 maps": on_server(lambda folder: sum(1 for _ in rogue_path.load_all(folder))),
    "`fit`, 600 observations": fitting,
    "`chase`, 10 monsters for 500 turns": chasing,
    **{f"reading {name}, 400×400": reading(encode) for name, encode in ENCODERS.items()},
    "command: a Dijkstra `trace` as JSON, 100×100": command("trace", *DIJKSTRA, "--format=json", side=100),
    "command: the same with `--steps last`, as text": command("trace", *DIJKSTRA, "--steps=last", side=100),
    "command: `show -o FILE.png`, 400×400": command("show", "-o", "{}/map.png", side=400),
    "command: `trace -o FILE.gif`, on a larger map": command("trace", "-o", "{}/map.gif"),
    "command: `route -o FILE.png`, 200×200": command("route", "-o", "{}/map.png"),
    "command: `reach --clicks`, 200×200": command("reach", "--clicks"),
    "command: `reach --distance -o FILE.svg`, 200×200": command("reach", "--distance", "-o", "{}/map.svg"),
    "command: `reach --sight`, on a larger map": command("reach", "--sight"),
    "command: `survey --diff`, on a larger map": command("survey", "--wall=98,100,102,100", "--diff", "--format=json"),
    "command: `show SERVER:NAME`, on a larger server": on_server(
        lambda folder: process(COMMAND, "show", f"{folder}:map7")[1]
    ),
}


def measure(title, jobs, scratch):
    heading(title, "job", "usual size", "ten times", "growth")
    for name, prepare in jobs.items():
        times = []
        for scale in (1, 10):
            job = prepare(scale, scratch)
            seconds, answer = timed(job)
            assert answer, name
            times.append(min(seconds, timed(job, min(int(0.2 / seconds), 2000))[0]) if seconds < 0.2 else seconds)
        row(name, *map(duration, times), ratio(times[1] / times[0]))


def run(scratch):
    measure("Growth", JOBS, scratch)
