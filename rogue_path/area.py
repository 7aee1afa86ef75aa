"""A set of a map's cells, at a byte a cell, so that even all of the largest map takes little room."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import compress
from typing import TYPE_CHECKING

from rogue_path.grid import GAP, WALL, Box, Grid, Point

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Area:
    """A set of cells, held as flags within a window of the map. `point in area` asks about one cell."""

    grid: Grid = field(repr=False)
    window: Box = field(repr=False)
    flags: bytes = field(repr=False)
    """A byte for each cell of the window, which is 1 if the cell belongs to the area."""
    count: int = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "count", self.flags.count(1))

    @staticmethod
    def of_points(grid: Grid, points: Iterable[Point]) -> Area:
        cells = [grid.cell(point) for point in points]
        window = grid.around(cells or [0])
        flags = bytearray(window.width * window.height)
        for cell in cells:
            row, column = divmod(cell, grid.width)
            flags[(row - window.top) * window.width + column - window.left] = 1
        return Area(grid, window, bytes(flags))

    @staticmethod
    def off_the_floor(grid: Grid, window: Box) -> Area:
        return Area(grid, window, grid.cut(grid.cells, window).replace(bytes([GAP]), bytes([WALL])))

    def __contains__(self, point: Point) -> bool:
        column, row = self.grid.position(point)
        window = self.window
        return window.holds(column, row) and self.flags[(row - window.top) * window.width + column - window.left] == 1

    def cell_numbers(self) -> Iterator[int]:
        return compress(self.grid.cells_in(self.window), self.flags)

    @property
    def cells(self) -> list[Point]:
        """The area's points, row by row from the north-west."""
        return self.grid.points(self.cell_numbers())

    @property
    def bounds(self) -> Box:
        """The smallest box that holds every cell, of which there must be one."""
        left, top, width = self.window.left, self.window.top, self.window.width
        first, last = self.flags.index(1) // width, self.flags.rindex(1) // width
        rows = [self.flags[y * width : (y + 1) * width] for y in range(first, last + 1)]
        west = min(row.index(1) for row in rows if 1 in row)
        east = max(row.rfind(1) for row in rows)
        return Box(left + west, top + first, left + east + 1, top + last + 1)

    @property
    def mask(self) -> NDArray[np.bool_]:
        """An array over the whole map that is true in the area, indexed [y, x] like `Grid.to_array`."""
        import numpy as np

        grid, (left, top, right, bottom) = self.grid, self.window
        rows = np.zeros((grid.height, grid.width), bool)
        rows[top:bottom, left:right] = np.ndarray((bottom - top, right - left), bool, self.flags)
        return grid.by_coordinates(rows) if grid.y_up else rows

    def flags_in(self, box: Box) -> bytearray:
        """The flags for another part of the map."""
        window, flags = self.window, bytearray(box.width * box.height)
        left = max(window.left, box.left)
        width = max(min(window.right, box.right) - left, 0)
        for row in range(max(window.top, box.top), min(window.bottom, box.bottom)):
            source = (row - window.top) * window.width + left - window.left
            target = (row - box.top) * box.width + left - box.left
            flags[target : target + width] = self.flags[source : source + width]
        return flags

    def nearest(self, point: Point) -> Point | None:
        """The area's nearest point in a straight line. Of equals it is the northmost, and then the westmost."""
        return self.grid.nearest(point, 1, self.flags, self.window)

    def emptied(self) -> Area:
        return Area(self.grid, self.window, bytes(len(self.flags)))

    def without(self, other: Area) -> Area:
        # As one long number each, the flags are compared all at once.
        kept = int.from_bytes(self.flags) & ~int.from_bytes(other.flags_in(self.window))
        return Area(self.grid, self.window, kept.to_bytes(len(self.flags)))
