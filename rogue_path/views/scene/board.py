"""A part of a map with marks on it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from rogue_path.grid import FLOOR, Box, Grid, Point
from rogue_path.views.scene import marks
from rogue_path.views.scene.marks import Mark

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from rogue_path.area import Area
    from rogue_path.fixtures import Trigger

# The marks of terrain, in the order of a grid's own cell values, and then water.
TERRAIN = (marks.FLOOR, marks.WALL, marks.GAP, marks.WATER)
WATER = TERRAIN.index(marks.WATER)
# The steps are made once and shared, since a board can have millions of arrows.
_HEADINGS = [[(across, down) for across in (-1, 0, 1)] for down in (-1, 0, 1)]


def terrain_codes(grid: Grid) -> bytes:
    """The index in TERRAIN of each cell's mark."""
    return grid.derived(_with_water) if grid.surface else grid.cells


def _with_water(grid: Grid) -> bytes:
    from rogue_path.formats.surface import water_of  # late, since a piped trace of a text map has no use for it

    return (int.from_bytes(grid.cells) + WATER * int.from_bytes(water_of(grid))).to_bytes(len(grid.cells))


def triggers_in(grid: Grid, box: Box) -> list[tuple[Trigger, Box]]:
    """The triggers that reach into a box of a server's map, each with its part counted from the box's own corner."""
    found = []
    for trigger in grid.fixtures.triggers if grid.fixtures else ():
        (column, row), (across, down) = grid.position(trigger.at), trigger.spans
        x, y = column - box.left, row - box.top
        part = Box(max(x - across, 0), max(y - down, 0), min(x + across + 1, box.width), min(y + down + 1, box.height))
        if part.width > 0 and part.height > 0:
            found.append((trigger, part))
    return found


class Board:
    """A box of a map, with a mark on each cell.

    `codes` holds an index into `marks` for each cell of the box. A *place* is a position in `codes`.
    """

    def __init__(self, grid: Grid, box: Box | None = None) -> None:
        self.grid = grid
        self.box = box or grid.box
        self.marks = list(TERRAIN)
        self.codes = bytearray(grid.cut(terrain_codes(grid), self.box))
        self.costs = grid.costs and grid.cut(grid.costs, self.box)
        """Each place's terrain cost, or nothing if the board shows no costs."""
        self.numbers: dict[int, str] = {}
        self.number_width = 0
        self.number_name = ""
        """What the numbers are, in a word."""
        self.arrows: dict[int, tuple[int, int]] = {}
        self.route: list[int] = []
        self.labels: dict[int, str] = {}
        """Short texts, by cell, which a picture shows at a readable size however small its cells are."""
        self.ringed: list[int] = []
        """Cells that get a ring in a picture, which leaves their colour and number to be seen. Several are ranked."""
        self.readings: tuple[NDArray[np.integer], NDArray[np.bool_]] | None = None
        """A heat map's number for every place, and whether it is shown. A large board has these and no `numbers`."""
        self.beyond: dict[int, Mark] = {}
        """The marks that were put outside the box, by cell, for a crop that shows more than the box."""
        self.whole_map = grid
        """What a locator shows, if `grid` was cut from a larger map."""

    def copy(self) -> Board:
        """A board that can be marked without changing this one. The two share their numbers and arrows."""
        twin = object.__new__(Board)
        twin.__dict__ = vars(self) | {"marks": list(self.marks), "codes": self.codes[:], "beyond": dict(self.beyond)}
        return twin

    def code(self, mark: Mark) -> int:
        if mark not in self.marks:
            self.marks.append(mark)
        return self.marks.index(mark)

    def place(self, cell: int) -> int | None:
        row, column = divmod(cell, self.grid.width)
        left, top, right, bottom = self.box
        if left <= column < right and top <= row < bottom:
            return (row - top) * (right - left) + column - left
        return None

    def cell(self, place: int) -> int:
        row, column = divmod(place, self.box.width)
        return (self.box.top + row) * self.grid.width + self.box.left + column

    def put(self, mark: Mark, cells: Iterable[int]) -> None:
        code = self.code(mark)
        for cell in cells:
            if (place := self.place(cell)) is None:
                self.beyond[cell] = mark
            else:
                self.codes[place] = code

    def put_points(self, mark: Mark, points: Iterable[Point | None]) -> None:
        self.put(mark, (self.grid.cell(point) for point in points if point is not None))

    def put_area(self, mark: Mark, area: Area) -> None:
        self._put_flagged(mark, area.flags_in(self.box))

    def put_where(self, mark: Mark, by_cell: bytes, value: int) -> None:
        """Mark the cells that have this value in a layer of the map, such as its `cells`."""
        is_this_value = bytes(each == value for each in range(256))
        self._put_flagged(mark, self.grid.cut(by_cell, self.box).translate(is_this_value))

    def _put_flagged(self, mark: Mark, flags: bytes | bytearray) -> None:
        # The flags and the codes are each taken as one long number, so that all the cells are marked at once.
        flagged = int.from_bytes(flags)
        others = int.from_bytes(self.codes) & ~(0xFF * flagged)
        self.codes[:] = (others + self.code(mark) * flagged).to_bytes(len(self.codes))

    def put_markers(self, start: Point | None) -> None:
        self.put_points(marks.MONSTER, self.grid.monsters)
        self.put_points(marks.PLAYER, [self.grid.player])
        self.put_ends(start, self.grid.goal)

    def put_ends(self, start: Point | None, goal: Point | None) -> None:
        self.put_points(marks.GOAL, [goal])
        self.put_points(marks.START, [start])

    def heading(self, cell: int, towards: int) -> tuple[int, int]:
        """The step, in columns and rows, to a neighbour; or the first step back along a jump.

        A jump goes diagonally and then straight, so the way back begins straight. The other way may be walled.
        """
        row, column = divmod(cell, self.grid.width)
        to_row, to_column = divmod(towards, self.grid.width)
        across, down = to_column - column, to_row - row
        length = max(abs(across), abs(down), 1)
        return _HEADINGS[int(down / length) + 1][int(across / length) + 1]

    def put_route(self, cells: Sequence[int]) -> None:
        """Mark a route, with an arrow from each cell between its ends to the next."""
        self.put(marks.ROUTE, cells[1:-1])
        for cell, following in pairwise(cells[1:]):
            if (place := self.place(cell)) is not None:
                self.arrows[place] = self.heading(cell, following)
        self.route = [place for place in map(self.place, cells) if place is not None]

    def bare_floor(self) -> NDArray[np.bool_]:
        """For each place, whether it is floor, wet or dry, with no mark on it."""
        import numpy as np

        return np.isin(np.frombuffer(self.codes, np.uint8), (FLOOR, WATER))

    def shows(self, mark: Mark) -> bool:
        if mark == marks.ROUTE_BAND:
            return len(self.route) > 1
        if mark == marks.RING:
            return any(self.place(cell) is not None for cell in self.ringed)
        if mark == marks.TRIGGER and triggers_in(self.grid, self.box):
            return True
        if mark.is_label:  # one entry of a key stands for all the labels of its colour
            return any(each.fill == mark.fill and code in self.codes for code, each in enumerate(self.marks))
        if mark == marks.FLOOR and WATER in self.codes:
            return True
        if mark.cost > 1:
            return mark.cost in self.costs
        return mark in self.marks and self.marks.index(mark) in self.codes

    def corner(self) -> Point:
        """The point at the top left."""
        return self.grid.point(self.box.top * self.grid.width + self.box.left)

    def x_of(self, column: int) -> int:
        x, _ = self.grid.point(self.box.left + column)
        return x

    def y_of(self, row: int) -> int:
        _, y = self.grid.point((self.box.top + row) * self.grid.width)
        return y
