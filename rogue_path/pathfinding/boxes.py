# cython: language_level=3
"""Compiled: points and rectangles of a map, which an audit asks about for every statement. All bounds are checked."""

from typing import Any

import cython
from cython import longlong as Index

from rogue_path.grid import FLOOR, Box, Grid
from rogue_path.pathfinding import terrain

ConstInts: Any = cython.typedef(cython.const[cython.sint][::1])

_FAR = cython.declare(Index, 1 << 60)
"""A script may give any number. One beyond this is taken as this, so that sums do not overflow."""


@cython.cfunc
def _bounded(number: Any) -> Index:
    try:
        value: Index = number
    except OverflowError:
        return _FAR if number > 0 else -_FAR
    return max(-_FAR, min(value, _FAR))


@cython.cclass
class MapBoxes:
    """The boxes of one map, and what lies in them. An *island* is a set of floor cells that steps join."""

    _grid: Grid
    _cells: bytes
    _width: Index
    _height: Index
    _first_x: Index
    _first_y: Index
    _y_step: Index
    _labels: ConstInts
    _has_labels: cython.bint

    def __init__(self, grid: Grid) -> None:
        self._grid, self._cells, self._width, self._height = grid, grid.cells, grid.width, grid.height
        (self._first_x, self._first_y), self._y_step, self._has_labels = grid.top_left, -1 if grid.y_up else 1, False

    def box_between(self, corners: Any) -> Box:
        """The part of the map between two opposite corners, which may be empty."""
        (x, y), (other_x, other_y) = corners
        left, right, top, bottom = self._column(x), self._column(other_x), self._row(y), self._row(other_y)
        return self._cut(min(left, right), min(top, bottom), max(left, right), max(top, bottom))

    def box_round(self, at: Any, spans: Any) -> Box:
        """The part of the map within `spans` of a point. It is empty if a span is negative."""
        column, row, across, down = self._column(at[0]), self._row(at[1]), _bounded(spans[0]), _bounded(spans[1])
        return self._cut(column - across, row - down, column + across, row + down)

    def floor_cell_at(self, at: Any) -> int | None:
        """The cell at a point, if it is floor."""
        cell = self._floor_cell(at)
        return cell if cell >= 0 else None

    def is_floor(self, at: Any) -> bool:
        return self._floor_cell(at) >= 0

    def island_at(self, at: Any) -> int:
        """The number of a point's island, or 0 if it is not floor."""
        if (cell := self._floor_cell(at)) < 0:
            return 0
        self._find_islands()
        return int(self._labels[cell])

    def has_floor(self, box: Box) -> bool:
        floor: cython.int = FLOOR
        left: Index = box[0]
        right: Index = box[2]
        row: Index
        cell: Index
        for row in range(box[1], box[3]):
            for cell in range(row * self._width + left, row * self._width + right):
                if self._cells[cell] == floor:
                    return True
        return False

    def islands_in(self, box: Box) -> set[int]:
        self._find_islands()
        return labels_in(self._labels, self._width, box)

    @cython.final
    @cython.cfunc
    def _find_islands(self) -> None:
        if not self._has_labels:
            self._labels, self._has_labels = terrain.regions(self._grid).labels, True

    @cython.final
    @cython.cfunc
    def _column(self, x: Any) -> Index:
        return _bounded(x) - self._first_x

    @cython.final
    @cython.cfunc
    def _row(self, y: Any) -> Index:
        return (_bounded(y) - self._first_y) * self._y_step

    @cython.final
    @cython.cfunc
    def _floor_cell(self, at: Any) -> Index:
        column, row = self._column(at[0]), self._row(at[1])
        is_on_map: cython.bint = 0 <= column < self._width and 0 <= row < self._height
        return row * self._width + column if is_on_map and self._cells[row * self._width + column] == FLOOR else -1

    @cython.final
    @cython.cfunc
    def _cut(self, left: Index, top: Index, last_column: Index, last_row: Index) -> Box:
        left, top = max(left, 0), max(top, 0)
        right: Index = min(last_column + 1, self._width)
        bottom: Index = min(last_row + 1, self._height)
        return tuple.__new__(Box, (left, top, right, bottom)) if left < right and top < bottom else Box(0, 0, 0, 0)


@cython.ccall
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
            if labels[cell] != last and labels[cell]:
                found.add(last := labels[cell])
    return found
