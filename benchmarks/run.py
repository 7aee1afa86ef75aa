"""Runs the named benchmarks, or all of them, and prints Markdown tables. Every answer is checked."""

import os
import platform
import sys
import tempfile
import warnings
from importlib import import_module
from pathlib import Path

from common import Absent

from rogue_path.pathfinding.plan import COMPILED

# Every file here that defines `run(scratch)` is a section.
SECTIONS = sorted(path.stem for path in Path(__file__).parent.glob("*.py") if b"\ndef run(" in path.read_bytes())

if __name__ == "__main__":
    if not COMPILED:
        sys.exit("The kernel is not compiled. Install a C compiler and run `make bench` again.")
    warnings.filterwarnings("ignore", ".* was taken for ")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in sys.argv[1:] or SECTIONS:
        with tempfile.TemporaryDirectory() as scratch:
            try:
                import_module(name).run(scratch)
            except Absent as missing:
                print(f"\nSkipped the rest of {name}: {missing}")
