"""Maps and rules for tests: drawn, random, or from the public corpus."""

import io
import json
import os
import re
import subprocess
import sys
import zlib
from base64 import b64decode
from contextlib import chdir
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from rogue_path.cli.main import main
from rogue_path.grid import Grid
from rogue_path.pathfinding.search import search
from rogue_path.rules import CHOICES, Rules
from support import naive

ROOT = Path(__file__).parents[2]
CORPUS = Path(os.environ.get("ROGUE_PATH_CORPUS", ROOT.parent / "shared" / "corpus"))
MODE = os.environ.get("ROGUE_PATH_TEST_MODE")
INTERPRETED = MODE == "interpreted"


def rounds(compiled):
    """How many random cases to try. The interpreted kernel is far slower, and `make quick` is in a hurry."""
    return range(max(compiled // {"interpreted": 12, "quick": 4}.get(MODE, 1), 2))


def corpus(name):
    if MODE == "quick":
        pytest.skip("`make quick` reads no corpus")
    if not (CORPUS / name).exists():
        pytest.skip("the public corpus is absent; point ROGUE_PATH_CORPUS at it")
    return CORPUS / name


def grid_of(rows):
    """A grid from rows, or from one string with / between them, made without the package's readers."""
    rows = rows.split("/") if isinstance(rows, str) else rows
    text, width = "".join(rows), len(rows[0])
    start, goal = ((text.index(mark) % width, text.index(mark) // width) if mark in text else None for mark in "SG")
    cells = bytes({"#": 1, "~": 2}.get(symbol, 0) for symbol in text)
    costs = bytes(int(symbol) if symbol.isdigit() else 1 for symbol in text)
    return Grid(width, len(rows), cells, start=start, goal=goal, costs=costs)


def random_rows(rng, most=20, least=1):
    """A map with gaps and no border, rarely square, with at least one floor cell."""
    width, height = rng.randint(least, most), rng.randint(least, most)
    clutter = rng.choice((0, 0.05, 0.15, 0.25, 0.4))
    cells = [[rng.choice("##~") if rng.random() < clutter else "." for _ in range(width)] for _ in range(height)]
    for _ in range(rng.randint(0, 3)):
        x, y, (dx, dy), symbol = (
            rng.randrange(width),
            rng.randrange(height),
            rng.choice(((0, 1), (1, 0))),
            rng.choice("#~"),
        )
        for step in range(rng.randint(2, 12)):
            cells[min(y + step * dy, height - 1)][min(x + step * dx, width - 1)] = symbol
    cells[rng.randrange(height)][rng.randrange(width)] = "."
    return ["".join(row) for row in cells]


def with_costs(rng, rows):
    """One time in three, some floor becomes digits, which are its costs."""
    share = rng.choice((0, 0, 0, 0, 0.1, 0.6))
    return [
        "".join(rng.choice("2239") if cell == "." and rng.random() < share else cell for cell in row) for row in rows
    ]


def random_rules(rng, jumps=False):
    order = list(rng.choice((naive.STEPS, naive.STEPS, "NESW")))
    rng.shuffle(order)
    choices = {key: rng.choice(values) for key, values in CHOICES.items()}
    choices["algorithm"] = rng.choice(("astar", "astar", *CHOICES["algorithm"][: None if jumps else -1]))
    choices["heuristic"] = rng.choice(("manhattan", choices["heuristic"]))
    straight, diagonal = rng.choice(((3, 5), (3, 5), (10, 14), (1, 1), (2, 7), (5, 2), (10**9, 10**9 - 1)))
    return Rules(
        **choices,
        straight_cost=straight,
        diagonal_cost=diagonal,
        order=" ".join(order),
        cut_corners=rng.choice((False, False, False, True, "one")),
        heuristic_weight=rng.choice((100, 100, 100, 100, 0, 77, 200)),
        max_nodes=rng.choice((None, 1, 9, 25, 60, 60, 150, 10**30)),
        max_distance=rng.choice((None, 1, 4, 9, 24, 10**30)),
        max_distance_blocked=rng.choice((None, None, None, 3, 7)),
        node_table=rng.choice((None, None, None, 1, 4, 7, 10**30)),
        range_slack=rng.choice((0, 0.0625, 0.1, 0.5, 1)),
        area_size=rng.choice((None, None, 3, 14)),
        east_end_blocks=rng.random() < 0.3,
        monster_max_distance=rng.choice(("same", "same", None, 6, 32)),
        monster_max_distance_blocked=rng.choice(("same", "same", None, 4, 14)),
    )


def reach_by_searches(rows, start, rules):
    grid = grid_of(rows)
    return {goal for goal in naive.floor_cells(rows) if search(grid, start, goal, rules)}


COMMAND = [sys.executable, "-m", "rogue_path"]
# Any pipe holds this much before it is read.
PIPE_BYTES = 4096


def run(*words, stdin=b"", cwd=ROOT, **details):
    """The real command, with its streams piped. No input may ever end in a traceback.

    Starting Python costs more than most commands do, so it runs in this process. A keyword of `subprocess.run`, such
    as `env={}`, gives it one of its own.
    """
    stdin = stdin.encode() if isinstance(stdin, str) else stdin
    perform = _in_a_process if details or len(stdin) > PIPE_BYTES else _in_this_process
    status, out, err = perform(list(map(str, words)), stdin, cwd, **details)
    assert b"Traceback" not in err, err
    return SimpleNamespace(status=status, out=out.decode(), err=err.decode())


def _in_a_process(words, stdin, cwd, env=None, **details):
    environment = {**os.environ, **(env or {})}
    if "preexec_fn" in details:  # which may limit the size of files, and so cut a bytecode file short
        environment["PYTHONDONTWRITEBYTECODE"] = "1"
    done = subprocess.run([*COMMAND, *words], input=stdin, capture_output=True, cwd=cwd, env=environment, **details)
    return done.returncode, done.stdout, done.stderr


def _in_this_process(words, stdin, cwd):
    reading, writing = os.pipe()
    os.write(writing, stdin)
    os.close(writing)
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8") for _ in range(2))
    with (
        open(reading, encoding="utf-8") as pipe,
        patch.multiple(sys, argv=["rogue-path", *words], stdin=pipe, stdout=out, stderr=err),
        patch("rogue_path.cli.main.gc"),
        chdir(cwd),
    ):
        status = main()
    return status, out.detach().getvalue(), err.detach().getvalue()


def records(*words, **details):
    return [json.loads(line) for line in run(*words, "--format", "json", **details).out.splitlines()]


def readable(path):
    """The text of a page or an SVG, followed by whatever data the page has packed."""
    text = path.read_text(encoding="utf-8")
    packed = re.search(r'<script id="data" type="text/plain">(.*?)<', text)
    return text + (json.dumps(json.loads(zlib.decompress(b64decode(packed[1])))) if packed else "")
