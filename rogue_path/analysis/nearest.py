"""The nearest floor to points, which may lie off the map."""

from math import dist

import numpy as np
from numpy.typing import NDArray

from rogue_path.grid import FLOOR, MAX_SIDE, Grid, Point

_CLOSE_BY = 40
_NO_ROW = np.int16(2 * MAX_SIDE)
"""This stands for no row, since it is further from every row than any real one is."""


def nearest_floor(grid: Grid, point: Point) -> Point | None:
    if grid.is_on_map(point):
        # Floor is mostly close by, and the index costs as much as ten such looks.
        window = grid.around([grid.cell(point)], _CLOSE_BY)
        found = grid.nearest(point, FLOOR, grid.cut(grid.cells, window), window)
        if found and dist(found, point) <= _CLOSE_BY:
            return found
    return grid.derived(_index_floor).nearest(grid, point)


class NearestIndex:
    """Answers as `Area.nearest` does, for many points. Each costs a pass over one row, however far the answer lies."""

    def __init__(self, chosen: NDArray[np.bool_]) -> None:
        """Index the cells that are true in `chosen`, which is indexed by row and column."""
        self._columns = np.flatnonzero(chosen.any(axis=0))
        chosen = chosen[:, self._columns]
        rows = np.arange(len(chosen), dtype=np.int16)[:, None]
        above = np.maximum.accumulate(np.where(chosen, rows, -_NO_ROW))
        below = np.minimum.accumulate(np.where(chosen, rows, _NO_ROW)[::-1])[::-1]
        self._rows = np.where(rows - above <= below - rows, above, below)
        """For each cell, the row of the nearest chosen cell in its own column."""

    def nearest(self, grid: Grid, point: Point) -> Point | None:
        """The nearest chosen point to one that may be off the map. The grid keeps this index, so it is passed in."""
        if not len(self._columns):
            return None
        column, row = grid.position(point)
        rows = self._rows[min(max(row, 0), grid.height - 1)].astype(np.int64)
        distances = (rows - row) ** 2 + (self._columns - column) ** 2
        best = distances == distances.min()
        return grid.point(int((rows[best] * grid.width + self._columns[best]).min()))


def _index_floor(grid: Grid) -> NearestIndex:
    return NearestIndex(np.frombuffer(grid.cells, np.uint8).reshape(-1, grid.width) == FLOOR)
