# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Compiled: `Grid.cell` and `Grid.point` for many points at once. Nothing here checks bounds; `points.py` does.

A list of *coordinates* holds the x and y of each point in turn.
"""

from array import array
from typing import Any

import cython
from cython import longlong as Index

from rogue_path.grid import Grid

ConstBytes: Any = cython.typedef(cython.const[cython.uchar][::1])
Ints: Any = cython.typedef(cython.sint[::1])
Longs: Any = cython.typedef(cython.slonglong[::1])
ConstLongs: Any = cython.typedef(cython.const[cython.slonglong][::1])


def plain_coordinates(points: list[Any]) -> Any:
    """The coordinates of some points, or None unless each is a tuple or a list of two Python integers."""
    coordinates = array("q", [0]) * (2 * len(points))
    view: Longs = coordinates
    at: Index = 0
    for point in points:
        if not isinstance(point, (tuple, list)) or len(point) != 2:
            return None
        x, y = point
        if type(x) is not int or type(y) is not int:
            return None
        try:
            view[at], view[at + 1] = x, y
        except OverflowError:
            return None
        at += 2
    return coordinates


def fill_cells(grid: Grid, coordinates: ConstLongs, on_floor: cython.bint, cells: Ints) -> int:
    """Write each point's cell. Give the index of the first that is off the map or not `on_floor`, or else -1."""
    terrain: ConstBytes = grid.cells
    width: Index = grid.width
    height: Index = grid.height
    y_up: cython.bint = grid.y_up
    left: Index = grid.top_left[0]
    top: Index = grid.top_left[1]
    least_y: Index = top - height + 1 if y_up else top
    number: Index
    for number in range(len(cells)):
        x: Index = coordinates[2 * number]
        y: Index = coordinates[2 * number + 1]
        if not (left <= x < left + width and least_y <= y < least_y + height):
            return number
        cells[number] = abs(y - top) * width + x - left
        if on_floor and terrain[cells[number]]:
            return number
    return -1


def coordinates_of(grid: Grid, cells: Ints) -> Any:
    coordinates = array("q", [0]) * (2 * len(cells))
    view: Longs = coordinates
    width: Index = grid.width
    left: Index = grid.top_left[0]
    top: Index = grid.top_left[1]
    down: Index = -1 if grid.y_up else 1
    number: Index
    for number in range(len(cells)):
        view[2 * number] = left + cells[number] % width
        view[2 * number + 1] = top + cells[number] // width * down
    return coordinates


def points_of(grid: Grid, cells: Ints) -> list[tuple[int, int]]:
    coordinates: Longs = coordinates_of(grid, cells)
    return [(coordinates[2 * number], coordinates[2 * number + 1]) for number in range(len(cells))]


def list_flagged_floor(terrain: ConstBytes, flags: ConstBytes, cells: Ints) -> int:
    """List the floor cells that are flagged, and give how many they are. `cells` needs room for one more."""
    count: Index = 0
    cell: Index
    for cell in range(len(flags)):
        cells[count] = cell
        count += (flags[cell] != 0) & (terrain[cell] == 0)
    return count
