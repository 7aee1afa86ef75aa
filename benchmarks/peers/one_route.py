"""The three lines that load the sample and ask pyastar2d for a route."""

import sys

import numpy as np
import pyastar2d

cells = np.array([list(row) for row in open(sys.argv[1], encoding="utf-8").read().split()])  # noqa: SIM115
weights = np.where(cells == "■", np.inf, 1).astype(np.float32)
print(
    len(pyastar2d.astar_path(weights, *(tuple(np.argwhere(cells == mark)[0]) for mark in "☆★"), allow_diagonal=True))
    - 1
)
