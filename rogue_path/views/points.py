"""Lists of points too long to hold as Python objects, such as a route through all of the largest map."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from rogue_path.grid import Grid, Point

if TYPE_CHECKING:
    from rogue_path.area import Area

CHUNK = 1 << 16


class ManyPoints:
    def __init__(self, grid: Grid, cells: Iterable[int]) -> None:
        self.grid = grid
        self.cells = iter(cells)

    def chunks(self) -> Iterator[list[Point]]:
        """The points in short lists. They can be gone through only once."""
        while chunk := self.grid.points(islice(self.cells, CHUNK)):
            yield chunk


Points = list[Point] | ManyPoints


def points(grid: Grid, cells: Iterable[int], count: int) -> Points:
    """The cells as a record's value: a plain list of points, unless they are very many."""
    return grid.points(cells) if count <= CHUNK else ManyPoints(grid, cells)


def area_points(area: Area) -> Points:
    return points(area.grid, area.cell_numbers(), area.count)
