"""Prints the route length for each row of a scenario, by another library: scenario.py w9|pyastar2d|tcod MAP SCEN."""

import sys
from math import sqrt

import numpy as np

library, map_path, scenario = sys.argv[1:]
with open(map_path, "rb") as file:
    rows = file.read().split()[7:]
floor = np.isin(np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1), list(b".GS"))

if library == "w9":
    from w9_pathfinding.envs import DiagonalMovement, Grid
    from w9_pathfinding.pf import AStar

    moves = {"diagonal_movement": DiagonalMovement.only_when_no_obstacle, "diagonal_movement_cost_multiplier": sqrt(2)}
    find = AStar(Grid(np.where(floor, 1, -1).tolist(), **moves)).find_path
elif library == "pyastar2d":
    import pyastar2d

    weights = np.where(floor, 1, np.inf).astype(np.float32)

    def find(start, goal):
        return pyastar2d.astar_path(weights, start[::-1], goal[::-1], allow_diagonal=True)
else:
    import tcod.path

    finder = tcod.path.AStar(floor.T.astype(np.int8), diagonal=sqrt(2))

    def find(start, goal):
        return [start, *finder.get_path(*start, *goal)]


with open(scenario) as file:
    for line in list(file)[1:]:
        x0, y0, x1, y1 = map(int, line.split()[4:8])
        path = find((x0, y0), (x1, y1))
        # Counted without a loop in Python, so that the check costs the peer next to nothing.
        diagonals = np.abs(np.diff(np.asarray(path), axis=0)).sum() - (len(path) - 1)
        print(len(path) - 1 + (sqrt(2) - 1) * diagonals)
