"""Prints the length of each route of a Moving AI scenario, as another library finds it: scenario.py LIBRARY MAP SCEN.

Each is set up not to cut corners, and is given the fastest way that it has to find a shortest route.
"""

import sys
from math import sqrt

import numpy as np


def w9(floor):
    from w9_pathfinding.envs import DiagonalMovement, Grid
    from w9_pathfinding.pf import AStar

    moves = {"diagonal_movement": DiagonalMovement.only_when_no_obstacle, "diagonal_movement_cost_multiplier": sqrt(2)}
    return AStar(Grid(np.where(floor, 1, -1).tolist(), **moves)).find_path


def tcod(floor):
    from tcod.path import CustomGraph, Pathfinder

    graph, cost, straight, diagonal = CustomGraph(floor.shape), floor.astype(np.int8), 10_000, 14_142
    for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        graph.add_edge((down, across), straight, cost=cost)
    for down, across in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        both_sides_free = np.roll(floor, -down, 0) & np.roll(floor, -across, 1)
        graph.add_edge((down, across), diagonal, cost=cost, condition=both_sides_free)
    graph.set_heuristic(cardinal=straight, diagonal=diagonal)

    def find(start, goal):
        finder = Pathfinder(graph)
        finder.add_root(start[::-1])
        return finder.path_to(goal[::-1])

    return find


def python_pathfinding(floor):
    from pathfinding.core.diagonal_movement import DiagonalMovement
    from pathfinding.core.grid import Grid
    from pathfinding.finder.a_star import AStarFinder

    grid, finder = Grid(matrix=floor.tolist()), AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)
    return lambda start, goal: [(at.x, at.y) for at in finder.find_path(grid.node(*start), grid.node(*goal), grid)[0]]


library, map_path, scenario = sys.argv[1:]
with open(map_path, "rb") as file:
    rows = file.read().split()[7:]
floor = np.isin(np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1), list(b".GS"))
find = {"w9-pathfinding": w9, "tcod": tcod, "python-pathfinding": python_pathfinding}[library](floor)
with open(scenario) as file:
    for line in list(file)[1:]:
        x0, y0, x1, y1 = map(int, line.split()[4:8])
        path = find((x0, y0), (x1, y1))
        # Counted without a loop in Python, so that the check costs the peer next to nothing.
        diagonals = np.abs(np.diff(np.asarray(path), axis=0)).sum() - (len(path) - 1)
        print(len(path) - 1 + (sqrt(2) - 1) * diagonals)
