"""The tables of one map, each made when it is first needed and kept with the grid."""

from array import array
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import compress
from typing import NamedTuple

from rogue_path.grid import FLOOR, Box, Grid
from rogue_path.pathfinding._compiled import tables
from rogue_path.pathfinding._compiled.buffers import MAPPED_TABLE_BYTES, zeros
from rogue_path.pathfinding._compiled.settings import NO_LIMIT, Ground, Layout
from rogue_path.pathfinding.plan import Plan
from rogue_path.rules import CutCorners, Rules

_IS_FLOOR = bytes(terrain == FLOOR for terrain in range(256))
_ALL_WAYS = 0b11111111
_STRAIGHT_WAYS = 0b01010101


@cache
def legal_steps(cut_corners: CutCorners) -> bytes:
    """A table from a cell's floor neighbours to those that it can step to, as bits clockwise from north.

    This is the one statement of which steps are legal. Applying it to its own result, less a neighbour, gives the steps
    that are left when that neighbour is walled in.
    """
    return bytes(_legal(floor, cut_corners) for floor in range(256))


def _legal(floor: int, cut_corners: CutCorners) -> int:
    if cut_corners is True:
        return floor
    straight = floor & _STRAIGHT_WAYS
    # Each straight neighbour, moved to the diagonal after it and to the one before it.
    side_before, side_after = straight << 1, (straight >> 1) | ((straight & 1) << 7)
    free_sides = side_before | side_after if cut_corners == "one" else side_before & side_after
    return straight | (floor & free_sides)


class Regions(NamedTuple):
    labels: memoryview
    """Each cell's region, numbered from 1, or 0 off the floor."""
    sizes: memoryview
    """How many cells each region has, by its number."""
    total: int


class Terrain:
    """A map's tables. They do not refer to the grid, so that both are freed as soon as the grid is dropped."""

    def __init__(self, grid: Grid) -> None:
        self.cells, self.width, self.height = grid.cells, grid.width, grid.height
        self.costs = grid.costs
        self._exits: dict[CutCorners, memoryview] = {}
        self._regions: dict[bool, Regions] = {}

    def require_cell(self, cell: int) -> None:
        if not 0 <= cell < len(self.cells):
            raise IndexError(f"the map has no cell number {cell}")

    def window(self, cell: int, layout: Layout) -> Box:
        """The part of the window round a cell that is on the map."""
        row, column = divmod(cell, self.width)
        across, down = layout
        right, bottom = min(column + across + 1, self.width), min(row + down + 1, self.height)
        return Box(max(column - across, 0), max(row - down, 0), right, bottom)

    def exits(self, cut_corners: CutCorners = False) -> memoryview:
        """For each cell, a bit for each direction in which a step is legal."""
        if cut_corners not in self._exits:
            table = memoryview(bytearray(len(self.cells)))
            tables.fill_exits(self.cells, self.width, legal_steps(cut_corners), table)
            self._exits[cut_corners] = table
        return self._exits[cut_corners]

    def regions(self, between_walls: bool = False) -> Regions:
        """The sets of cells that straight steps join, and with `between_walls`, any diagonal ones too."""
        if between_walls not in self._regions:
            labels = zeros("i", len(self.cells), mapped_from=MAPPED_TABLE_BYTES)
            sizes = tables.fill_regions(self.cells, self.width, between_walls, labels)
            self._regions[between_walls] = Regions(labels, memoryview(sizes), len(sizes) - 1)
        return self._regions[between_walls]

    def flood(
        self,
        seeds: Sequence[int],
        cut_corners: CutCorners,
        diagonals: bool,
        barred: Sequence[int] = (),
        steps: int = NO_LIMIT,
    ) -> tuple[memoryview, memoryview]:
        """Flood from some cells. Give the cells covered, the nearest first, and each cell's steps plus 1, or 0.

        A `barred` cell gets -1 and is never entered, though a diagonal step may pass its corner.
        """
        for cells in filter(len, (seeds, barred)):
            self.require_cell(min(cells))
            self.require_cell(max(cells))
        order, covered_at = zeros("i", len(self.cells)), zeros("i", len(self.cells))
        for cell in barred:
            covered_at[cell] = -1
        exits, ways = self.exits(cut_corners), _ALL_WAYS if diagonals else _STRAIGHT_WAYS
        count = tables.fill_flood(exits, self.width, array("i", seeds), ways, steps, order, covered_at)
        return order[:count], covered_at

    def ground(self, cut_corners: CutCorners, with_jumps: bool = False) -> Ground:
        return Ground(self.width, self.cells, self.exits(cut_corners), self.costs, self.jumps if with_jumps else None)

    @cached_property
    def floor_bits(self) -> memoryview:
        words = -(-self.width // 64)
        table = zeros("Q", words * self.height)
        tables.fill_floor_bits(self.cells, self.width, words, table)
        return table

    @cached_property
    def jumps(self) -> memoryview:
        table = zeros("h", 4 * len(self.cells))
        tables.fill_jumps(self.exits(), self.width, table)
        return table


def terrain_of(grid: Grid) -> Terrain:
    return grid.derived(Terrain)


def regions(grid: Grid, rules: Rules | None = None) -> Regions:
    """The sets of cells that routes join under these rules; without rules, by straight steps."""
    return terrain_of(grid).regions(rules is not None and Plan.of(grid, rules).cuts_between_walls)


def floor_in(grid: Grid, box: Box) -> Sequence[int]:
    return array("i", compress(grid.cells_in(box), grid.cut(grid.cells, box).translate(_IS_FLOOR)))
