# cython: language_level=3
"""Compiled: rectangles of a map, which an audit asks about a hundred thousand times. These functions check bounds."""

from typing import Any

import cython
from cython import longlong as Index

from rogue_path.grid import FLOOR, Box, Grid

ConstInts: Any = cython.typedef(cython.const[cython.sint][::1])


def box_between(grid: Grid, corners: Any) -> Box:
    """The part of the map between two opposite corners, which may be empty."""
    (x, y), (other_x, other_y) = corners
    return on_the_map(grid, min(x, other_x), min(y, other_y), max(x, other_x), max(y, other_y))


def box_round(grid: Grid, at: Any, spans: Any) -> Box:
    """The part of the map within `spans` of a point. It is empty if a span is negative."""
    (x, y), (across, down) = at, spans
    return on_the_map(grid, x - across, y - down, x + across, y + down)


@cython.cfunc
def on_the_map(grid: Any, low_x: Any, low_y: Any, high_x: Any, high_y: Any) -> Box:
    """Cut a range of coordinates to the map. They stay Python's own numbers, since a script may give any."""
    first_x, first_y = grid.top_left
    top, last_row = (first_y - high_y, first_y - low_y) if grid.y_up else (low_y - first_y, high_y - first_y)
    left, top = max(low_x - first_x, 0), max(top, 0)
    right, bottom = min(high_x - first_x + 1, grid.width), min(last_row + 1, grid.height)
    return tuple.__new__(Box, (left, top, right, bottom) if left < right and top < bottom else (0, 0, 0, 0))


def has_floor(grid: Grid, box: Box) -> bool:
    cells: bytes = grid.cells
    floor: cython.int = FLOOR
    width: Index = grid.width
    left: Index = box[0]
    right: Index = box[2]
    row: Index
    cell: Index
    for row in range(box[1], box[3]):
        for cell in range(row * width + left, row * width + right):
            if cells[cell] == floor:
                return True
    return False


def labels_in(labels: ConstInts, width: Index, box: Box) -> set[int]:
    """The labels other than 0 in a box, given one for each cell of the map."""
    found = set()
    last: cython.int = 0
    left: Index = box[0]
    right: Index = box[2]
    row: Index
    cell: Index
    for row in range(box[1], box[3]):
        for cell in range(row * width + left, row * width + right):
            if labels[cell] and labels[cell] != last:
                found.add(last := labels[cell])
    return found
