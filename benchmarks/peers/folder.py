"""Says for each map in a folder whether python-pathfinding finds a route from ☆ to ★."""

import sys
from pathlib import Path

from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder

finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)
for path in sorted(Path(sys.argv[1]).iterdir()):
    rows = path.read_text(encoding="utf-8").split()
    grid = Grid(matrix=[[symbol != "■" for symbol in row] for row in rows])
    start, goal = (next(grid.node(row.index(mark), y) for y, row in enumerate(rows) if mark in row) for mark in "☆★")
    print(path, bool(finder.find_path(start, goal, grid)[0]))
