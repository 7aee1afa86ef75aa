"""A map: its terrain, its markers, and the one conversion between users' points and cell numbers.

A *point* is an (x, y) pair in the map's own coordinates, which may be a game's, with y growing northward.
A *cell* is a position in `Grid.cells`: row by row from the north-west corner. Only points are shown to users.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from operator import attrgetter, index
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from rogue_path.errors import MapError, Words

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from rogue_path.fixtures import Fixtures

    Scalar = TypeVar("Scalar", bound=np.generic)

Point = tuple[int, int]
PointOrRectangle = Point | tuple[int, int, int, int]
"""A rectangle is given by two of its corners: (x0, y0, x1, y1)."""
IceWall = tuple[int, int, str] | tuple[int, int, int, int]
"""An Ice Wall's middle, and then either the compass direction in which its caster faces, or the caster's point."""
Derived = TypeVar("Derived")

FLOOR, WALL, GAP = 0, 1, 2
MAX_SIDE = 8192
MAX_CELLS = 1 << 24
MAX_CELL_COST = 255
MAX_COORDINATE = 999_999_999
"""A printout's coordinates are read back with at most nine digits."""
SMALL_SIDE = 40

# The columns and rows that one step moves. The order is clockwise, so even positions are straight and odd diagonal.
COMPASS = {
    "N": (0, -1), "NE": (1, -1), "E": (1, 0), "SE": (1, 1),
    "S": (0, 1), "SW": (-1, 1), "W": (-1, 0), "NW": (-1, -1),
}  # fmt: skip


class Box(NamedTuple):
    """A rectangle of columns and rows, counted from the north-west corner. `right` and `bottom` lie just outside."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def holds(self, column: int, row: int) -> bool:
        return self.left <= column < self.right and self.top <= row < self.bottom

    def row_starts(self, map_width: int) -> range:
        """The number of each row's first cell."""
        return range(self.top * map_width + self.left, self.bottom * map_width, map_width)

    def cells(self, map_width: int) -> Iterator[int]:
        return chain.from_iterable(range(first, first + self.width) for first in self.row_starts(map_width))

    def part_around(self, column: int, row: int, width: int, height: int) -> Box:
        """A part of at most this size, centred on a position as far as the edges allow."""
        width, height = max(min(width, self.width), 1), max(min(height, self.height), 1)
        left = max(self.left, min(column - width // 2, self.right - width))
        top = max(self.top, min(row - height // 2, self.bottom - height))
        return Box(left, top, left + width, top + height)


class OwnRules(NamedTuple):
    """The rules of the server that a map came from: a named set, and the keys that its settings change."""

    base: str
    changes: tuple[tuple[str, int | None], ...] = ()
    map: str = ""
    """The map's name in that server, for what depends on its flags."""


def span(one: Point, other: Point) -> int:
    """The Manhattan distance."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def check_size(width: int, height: int) -> None:
    """Refuse a size past the limits, before memory is spent on it."""
    if width < 1 or height < 1:
        raise MapError(f"the map is {width}×{height}; it needs at least one cell")
    if max(width, height) > MAX_SIDE or width * height > MAX_CELLS:
        raise MapError(
            f"the map is {width}×{height}, past the limit of {MAX_SIDE} cells a side and {MAX_CELLS} in all; "
            "cut it into smaller maps"
        )


_SHOWN = "width", "height", "top_left", "y_up", "start", "goal", "player", "monsters"
_compared_in = attrgetter(*_SHOWN, "cells", "marks", "has_dead_edge", "costs")
"""Gives the fields in which two equal grids agree."""


@dataclass(frozen=True, eq=False, repr=False)
class Grid:
    """A rectangular map. It never changes, so threads can share it."""

    width: int
    height: int
    cells: bytes
    """FLOOR, WALL or GAP for each cell, the north row first."""
    top_left: Point = (0, 0)
    y_up: bool = False
    start: Point | None = None
    goal: Point | None = None
    player: Point | None = None
    monsters: tuple[Point, ...] = ()
    marks: bytes = b""
    """Empty, or for each cell 1 where the map has ○ (reached), 2 where it has × (not reached), else 0."""
    has_dead_edge: bool = False
    """True for a whole Ragnarok map, whose top row and right column the game ignores. See the rule `dead_edge`."""
    surface: bytes = b""
    """Empty, or for each cell the flags of a game format that no search looks at, such as water."""
    own_rules: OwnRules | None = None
    """The rules of the map's server, which are in force where no others are given."""
    costs: bytes = b""
    """Empty, or for each cell what the cost of a step into it is multiplied by."""
    fixtures: Fixtures | None = None
    """The warps and NPCs on a server's map once the server has started. None for other maps, and for one as stored."""
    ice: frozenset[Point] = frozenset()
    """The gaps that are Ice Wall. A player who stands in one can walk out."""
    _derived: dict[object, object] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        check_size(self.width, self.height)
        if self.top_left != (0, 0) and max(map(abs, chain(*self.corners(self.box)))) > MAX_COORDINATE:
            raise MapError(f"the map has a coordinate past the limit of ±{MAX_COORDINATE}; move it nearer to (0,0)")
        if not isinstance(self.cells, bytes) or len(self.cells) != self.width * self.height:
            raise MapError(f"a {self.width}×{self.height} map needs {self.width * self.height} bytes as its cells")
        if self.cells.translate(None, bytes((FLOOR, WALL, GAP))):
            raise MapError("cells must be 0 (floor), 1 (wall) or 2 (gap)")
        if not isinstance(self.costs, bytes) or len(self.costs) not in (0, len(self.cells)) or 0 in self.costs:
            raise MapError(f"costs must be empty, or a byte from 1 to {MAX_CELL_COST} for each cell")
        if self.costs and self.costs.count(1) == len(self.costs):
            object.__setattr__(self, "costs", b"")

    # These three are written out, since generating them is a noticeable part of a short command's time.
    def __eq__(self, other: object) -> bool:
        return _compared_in(self) == _compared_in(other) if isinstance(other, Grid) else NotImplemented

    def __hash__(self) -> int:
        return hash(_compared_in(self))

    def __repr__(self) -> str:
        return f"Grid({', '.join(f'{name}={getattr(self, name)!r}' for name in _SHOWN)})"

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_derived": {}}

    def __deepcopy__(self, memo: object) -> Grid:
        return self

    def _repr_png_(self) -> bytes:
        """The picture that a notebook shows of this map."""
        from rogue_path.drawing.picture import draw

        return draw(self)._repr_png_()

    def derived(self, make: Callable[[Grid], Derived]) -> Derived:
        """What `make` works out about this map. It is made once, and kept as long as the map is."""
        try:
            return self._derived[make]  # type: ignore[return-value]
        except KeyError:
            return self._derived.setdefault(make, make(self))  # type: ignore[return-value]

    def altered(self, **fields: object) -> Grid:
        """A copy with other values in some fields. Unlike `dataclasses.replace` it checks nothing, and so is quick."""
        copy = object.__new__(Grid)
        vars(copy).update(vars(self), _derived={}, **fields)
        return copy

    def with_edge_walled(self) -> Grid:
        """This map with wall in place of the floor along its dead edge, if it has one."""
        return (self.has_dead_edge and self.derived(_wall_the_edge)) or self

    @staticmethod
    def from_array(array: ArrayLike, *, y_up: bool = False) -> Grid:
        """Make a map from a 2-D array indexed [y, x].

        Booleans mean walkable. Numbers are 0 floor, 1 wall and 2 gap. With `y_up`, row 0 is the south row.
        """
        from rogue_path.grid_arrays import grid_of_terrain

        return grid_of_terrain(array, y_up)

    @staticmethod
    def from_costs(array: ArrayLike, *, y_up: bool = False) -> Grid:
        """Make a map from the cost of entering each cell, indexed [y, x]. 0, less or infinite is wall."""
        from rogue_path.grid_arrays import grid_of_costs

        return grid_of_costs(array, y_up)

    def with_cells(
        self,
        *,
        wall: Iterable[PointOrRectangle] = (),
        gap: Iterable[PointOrRectangle] = (),
        floor: Iterable[PointOrRectangle] = (),
        ice_wall: Iterable[IceWall] = (),
        server: str | None = None,
    ) -> Grid:
        """This map with some points (x, y), or rectangles (x0, y0, x1, y1), made wall, gap or plain floor.

        Where two overlap the smaller wins, so that a door can be left in a wall, or a pillar in a room.
        Then each `ice_wall` makes gaps of the floor among five cells across its caster's way. It is (x, y, "NE"), with
        the way that the caster faces, or (x, y, cx, cy), with the caster's cell. `server`, "rathena" or "hercules",
        says whose rule places it; the default is the map's own server, or else rAthena.
        """
        from rogue_path.edits import frozen, painted  # which builds on this module

        return frozen(painted(self, {WALL: wall, GAP: gap, FLOOR: floor}), ice_wall, server)

    def to_array(self) -> NDArray[np.uint8]:
        """The terrain as `from_array` takes it: a read-only array indexed [y, x]."""
        import numpy as np

        return self.by_coordinates(np.frombuffer(self.cells, np.uint8))

    def by_coordinates(self, values: NDArray[Scalar]) -> NDArray[Scalar]:
        """View a value for each cell as an array indexed [y, x], counted from the map's least y and x."""
        rows = values.reshape(self.height, self.width)
        return rows[::-1] if self.y_up else rows

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def floor_count(self) -> int:
        return self.cells.count(FLOOR)

    def point(self, cell: int) -> Point:
        row, column = divmod(cell, self.width)
        return self.top_left[0] + column, self.top_left[1] + (-row if self.y_up else row)

    def points(self, cells: Iterable[int]) -> list[Point]:
        """The point of each cell, three times as fast as calling `point` for each."""
        (left, top), width, down = self.top_left, self.width, -1 if self.y_up else 1
        return [(left + cell % width, top + cell // width * down) for cell in cells]

    def beside(self, point: Point, way: str) -> Point:
        """The point one step in a compass direction, whether or not it is on the map."""
        across, down = COMPASS[way]
        return point[0] + across, point[1] + (-down if self.y_up else down)

    def position(self, point: Point) -> tuple[int, int]:
        """The column and row of a point, whether or not it is on the map."""
        try:
            x, y = point
            column, row = index(x) - self.top_left[0], index(y) - self.top_left[1]
        except (TypeError, ValueError):
            raise MapError(f"{point!r} is not a point; give two whole numbers, (x, y)") from None
        return column, -row if self.y_up else row

    def is_on_map(self, point: Point) -> bool:
        column, row = self.position(point)
        return 0 <= column < self.width and 0 <= row < self.height

    def is_floor(self, point: Point) -> bool:
        column, row = self.position(point)
        return 0 <= column < self.width and 0 <= row < self.height and self.cells[row * self.width + column] == FLOOR

    def cell(self, point: Point, role: str = "point") -> int:
        """The cell at a point. A point off the map is an error that calls it by its `role`."""
        column, row = self.position(point)
        if 0 <= column < self.width and 0 <= row < self.height:
            return row * self.width + column
        from rogue_path.misplaced import off_the_map

        raise off_the_map(self, point, role)

    def floor_cell(self, point: Point, role: str) -> int:
        """The cell at a point where someone is to stand. Any other than floor is an error."""
        cell = self.cell(point, role)
        if self.cells[cell] == FLOOR:
            return cell
        from rogue_path.misplaced import off_the_floor

        raise off_the_floor(self, cell, role)

    def start_cell(self, given: Point | None) -> int:
        """The cell from which a click is made: the given point or the map's marker. It is floor or Ice Wall."""
        start = self.choose_start(given)
        if self.ice and self.point(self.cell(start, "start")) in self.ice:
            return self.cell(start)
        return self.floor_cell(start, "start")

    def nearest(self, point: Point, wanted: int, values: bytes, window: Box) -> Point | None:
        """The nearest cell of a window whose value is `wanted`; of equals the northmost, and then the westmost."""
        column, row = self.position(point)
        split = min(max(column - window.left, 0), window.width)
        middle = min(max(row, window.top), window.bottom)
        best: tuple[int, int] | None = None
        for rows in (range(middle, window.bottom), range(middle - 1, window.top - 1, -1)):
            for y in rows:
                if best and (y - row) ** 2 > best[0]:
                    break
                first = (y - window.top) * window.width
                western = values.rfind(wanted, first, first + split)
                eastern = values.find(wanted, first + split, first + window.width)
                for x in (window.left + place - first for place in (western, eastern) if place >= 0):
                    found = (x - column) ** 2 + (y - row) ** 2, y * self.width + x
                    best = min(best or found, found)
        return best and self.point(best[1])

    def choose(self, given: Point | None, marked: Iterable[Point | None], role: Words, remedy: Words = "") -> Point:
        """The `given` point, or else the first of the map's markers that can stand in for it.

        A `role` other than start, goal, player and monster needs a `remedy`, for the error if there is neither.
        """
        for point in (given, *marked):
            if point is not None:
                return point
        from rogue_path.misplaced import unmarked

        raise unmarked(role, remedy)

    @property
    def only_monster(self) -> Point | None:
        return self.monsters[0] if len(self.monsters) == 1 else None

    def choose_start(self, given: Point | None) -> Point:
        return self.choose(given, (self.start, self.player), "start")

    def choose_goal(self, given: Point | None) -> Point:
        return self.choose(given, (self.goal, self.only_monster), "goal")

    def choose_player(self, given: Point | None, monsters_given: bool) -> Point:
        """The given point, or else the player, the goal or the start. The start serves unless it is the monster."""
        spare_start = self.start if monsters_given or self.monsters else None
        return self.choose(given, (self.player, self.goal, spare_start), "player")

    def choose_monsters(self) -> tuple[Point, ...]:
        return self.monsters or (self.choose(None, (self.start,), "monster"),)

    def around(self, cells: Iterable[int], margin: int = 0) -> Box:
        """The smallest box that holds the cells and a margin, as far as the map goes."""
        listed = list(cells)
        columns = {cell % self.width for cell in listed}
        tight = Box(min(columns), min(listed) // self.width, max(columns) + 1, max(listed) // self.width + 1)
        return self.widen(tight, margin)

    def widen(self, box: Box, margin: int) -> Box:
        return Box(
            max(box.left - margin, 0),
            max(box.top - margin, 0),
            min(box.right + margin, self.width),
            min(box.bottom + margin, self.height),
        )

    def corners(self, box: Box) -> tuple[Point, Point]:
        """The points at a box's top left and bottom right."""
        return self.point(box.top * self.width + box.left), self.point((box.bottom - 1) * self.width + box.right - 1)

    def worth_drawing(self, box: Box, margin: int) -> Box:
        """The whole of a small map, or else `box` and a margin."""
        return self.box if max(self.width, self.height) <= SMALL_SIDE else self.widen(box, margin)

    def cut(self, values: bytes, box: Box) -> bytes:
        """The part inside `box` of a value for each cell."""
        return b"".join(values[first : first + box.width] for first in box.row_starts(self.width))

    def cells_in(self, box: Box) -> Iterator[int]:
        return box.cells(self.width)

    def crop(self, box: Box) -> Grid:
        """The part of the map inside `box`. Every cell keeps its coordinates."""

        def inside(point: Point) -> bool:
            return box.holds(*self.position(point))

        def kept(marker: Point | None) -> Point | None:
            return marker if marker is not None and inside(marker) else None

        return replace(
            self,
            width=box.width,
            height=box.height,
            cells=self.cut(self.cells, box),
            top_left=self.corners(box)[0],
            start=kept(self.start),
            goal=kept(self.goal),
            player=kept(self.player),
            monsters=tuple(filter(inside, self.monsters)),
            marks=self.cut(self.marks, box),
            has_dead_edge=self.has_dead_edge and box == self.box,
            surface=self.cut(self.surface, box),
            costs=self.cut(self.costs, box),
        )


def _wall_the_edge(grid: Grid) -> Grid | None:
    """The map with its dead edge walled, or None if it is the same: a grid that held itself would not be freed."""
    cells = bytearray(grid.cells)
    for edge in (slice(grid.width), slice(grid.width - 1, None, grid.width)):
        cells[edge] = cells[edge].replace(bytes([FLOOR]), bytes([WALL]))
    return None if cells == grid.cells else grid.altered(cells=bytes(cells))


def require_grid(grid: object) -> None:
    if not isinstance(grid, Grid):
        raise MapError(f"a {type(grid).__name__} is not a Grid; make one with rogue_path.load or Grid.from_array")
