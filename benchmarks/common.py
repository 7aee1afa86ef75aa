import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

import rogue_path

ROOT = Path(__file__).resolve().parent.parent
CORPUS = Path(os.environ.get("ROGUE_PATH_CORPUS", ROOT.parent / "shared" / "corpus"))
LAST_RELEASE = "f69bc05"
COMMAND = str(Path(sys.executable).with_name("rogue-path"))
# Each side runs as it is installed, with its compiled bytecode.
ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
# As rogue-path does for itself. Starting those threads would add half to the time of a peer's script.
ENVIRONMENT["OPENBLAS_NUM_THREADS"] = "1"


class Absent(Exception):
    pass


def need(path, variable="ROGUE_PATH_CORPUS"):
    if not path.exists():
        raise Absent(f"{path.name} was not found; set {variable}")
    return path


def last_release(program):
    """`python` or `rogue-path` of the last release, which is installed once from this repository's history."""
    home = ROOT / ".venv-last-release"
    if not (home / "bin" / "rogue-path").exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run([home / "bin" / "pip", "install", "-q", f"git+{ROOT.as_uri()}@{LAST_RELEASE}"], check=True)
    return home / "bin" / program


def peer(name):
    return ROOT / "benchmarks" / "peers" / f"{name}.py"


def timed(function, repeat=1):
    """The least time of `repeat` calls, and the last result."""
    times = []
    for _ in range(repeat):
        began = time.perf_counter()
        result = function()
        times.append(time.perf_counter() - began)
    return min(times), result


def process(*words, repeat=1, stdin=b""):
    """The time of a whole process with piped output, and that output."""
    seconds, done = timed(
        lambda: subprocess.run(list(map(str, words)), input=stdin, capture_output=True, env=ENVIRONMENT), repeat
    )
    assert done.returncode in (0, 1) and b"Traceback" not in done.stderr, done.stderr.decode()
    return seconds, done.stdout.decode(errors="replace")


def side_by_side(*commands, repeat):
    """`process` for each command. They take turns, so that a busy moment of the machine favours none."""
    rounds = [[process(*words) for words in commands] for _ in range(repeat)]
    return [min(runs) for runs in zip(*rounds, strict=True)]


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def heading(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def comparison(title, other):
    heading(title, "job", other, "rogue-path", "ratio")


def compared(job, theirs, ours):
    row(job, duration(theirs), duration(ours), ratio(theirs / ours))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def duration(seconds):
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def ratio(value):
    return f"{value:.2f}×" if value < 3 else f"{value:.1f}×" if value < 100 else f"{value:.0f}×"


def field(width, height, seed=0):
    """Scattered walls and cliffs, with the middle kept clear."""
    rng = np.random.default_rng(seed)
    cells = np.zeros((height, width), np.uint8)
    for _ in range(width * height // 90):
        y, x, (down, across) = rng.integers(height), rng.integers(width), rng.permutation([1, rng.integers(1, 12)])
        cells[y : y + down, x : x + across] = rng.choice((1, 1, 2))
    cells[height // 2 - 1 : height // 2 + 2, width // 2 - 1 : width // 2 + 2] = 0
    return rogue_path.Grid.from_array(cells)


def drawn(grid, symbols=".#~", separator=""):
    text = grid.cells.decode().translate([symbol + separator for symbol in symbols])
    size = grid.width * (1 + len(separator))
    return "".join(text[at : at + size - len(separator)] + "\n" for at in range(0, len(text), size))


def floor_points(grid):
    return grid.points(np.flatnonzero(np.frombuffer(grid.cells, np.uint8) == 0).tolist())
