"""Part of the kernel: a *tile* of 8×8 starts in one word, and what lies round them.

A sweep's word holds 64 goals of one start. Here a word holds 64 starts, and answers one question about one *offset*:
"is the cell three east and two north of you floor?" So a line is an AND of a few words and a step of a flood is an OR,
for all the starts at once. A start's bit is 8·row + column, and its place in any word is its *lane*.
"""

import cython
from cython import longlong as Index
from cython import ulonglong as Word

from rogue_path.pathfinding._compiled.buffers import zeros
from rogue_path.pathfinding._compiled.settings import Layout

if not cython.compiled:
    from rogue_path.pathfinding._compiled.frontier import Ints
    from rogue_path.pathfinding._compiled.search import ConstBytes
    from rogue_path.pathfinding._compiled.sweep import ONE, Sweep, Words

TILE_SIDE = cython.declare(cython.const[cython.sint], 8)
STARTS_ACROSS_A_TILE = TILE_SIDE  # for Python code, which cannot see a C constant
# As in `grid`
FLOOR = cython.declare(cython.const[cython.sint], 0)
WALL = cython.declare(cython.const[cython.sint], 1)


@cython.cclass
class Tile:
    """Each array has a word for each offset, in rows, with one more all round so that a step needs no test."""

    sweep: Sweep
    line_cells: ConstBytes
    east_end_blocks: cython.bint
    radius_x: Index
    radius_y: Index
    stride: Index
    size: Index
    centre: Index
    # The north-west start of the tile in hand, or -1 before the first
    left: Index
    top: Index
    floor: Words  # the floor that a search walks on
    standing: Words  # the floor as a straight line meets it, which leaves out an open edge
    unwalled: Words  # what a line of sight passes over
    sums: Words  # word n holds bit n of each lane's count

    def __init__(self, sweep: Sweep, layout: Layout, line_cells: ConstBytes, east_end_blocks: bool) -> None:
        self.sweep, self.line_cells, self.east_end_blocks = sweep, line_cells, east_end_blocks
        self.radius_x, self.radius_y = layout
        self.stride = 2 * self.radius_x + 3
        self.size = self.stride * layout.rows
        self.centre = self.size // 2
        self.left = self.top = -1
        self.floor = zeros("Q", self.size)
        self.standing = zeros("Q", self.size)
        self.unwalled = zeros("Q", self.size)
        self.sums = zeros("Q", 32)

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def move_to(self, left: Index, top: Index) -> cython.void:
        """Put the tile's north-west start on a cell. A move to the south keeps the rows that stay in view."""
        rows: Index = 2 * self.radius_y + 3
        north: Index = top - self.radius_y - 1
        kept: Index = rows - (top - self.top) if left == self.left and top >= self.top else 0
        self.left, self.top = left, top
        row: Index
        if kept > 0:
            self.scroll(kept * self.stride)
        else:
            kept = 1
            for row in range(TILE_SIDE):
                self.take_in(north + row, 0, 0)
        for row in range(kept, rows):
            self.take_in(north + row + TILE_SIDE - 1, (row - 1) * self.stride, row * self.stride)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def scroll(self, kept: Index) -> cython.void:
        gone: Index = self.size - kept
        at: Index
        for at in range(kept):
            self.floor[at] = self.floor[gone + at]
        for at in range(kept):
            self.standing[at] = self.standing[gone + at]
        for at in range(kept):
            self.unwalled[at] = self.unwalled[gone + at]

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def take_in(self, y: Index, above: Index, row: Index) -> cython.void:
        """A row of words is the row above, less its northmost lanes, with the map's row `y` as its southmost."""
        first_cell: Index = y * self.sweep.width
        columns: Index = self.sweep.width if 0 <= y < self.sweep.height else 0
        west: Index = self.left - self.radius_x - 1
        floor: Word = 0
        standing: Word = 0
        unwalled: Word = 0
        column: Index
        for column in range(1 - TILE_SIDE, self.stride):
            x: Index = west + column + TILE_SIDE - 1
            floor, standing, unwalled = floor >> 1, standing >> 1, unwalled >> 1
            if 0 <= x < columns:
                floor |= (self.sweep.cells[first_cell + x] == FLOOR) << 7
                standing |= (self.line_cells[first_cell + x] == FLOOR) << 7
                unwalled |= (self.line_cells[first_cell + x] != WALL) << 7
            if column >= 0:
                self.floor[row + column] = self.floor[above + column] >> 8 | floor << 56
                self.standing[row + column] = self.standing[above + column] >> 8 | standing << 56
                self.unwalled[row + column] = self.unwalled[above + column] >> 8 | unwalled << 56

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def clear_lines(self, lanes: Word, at: Index, across: Index, down: Index, over_gaps: cython.bint) -> Word:
        """Keep the lanes for which `Lines.is_clear` holds, from the offset `at` to one `across` and `down` from it."""
        if across < 0:
            at, across, down = at + down * self.stride + across, -across, -down
        length: Index = max(across, abs(down))
        row_step: Index = self.stride if down > 0 else -self.stride
        column_part: Index = 0
        row_part: Index = length - 1 if down > 0 else 0
        _step: Index
        for _step in range(length - 1 + self.east_end_blocks):
            column_part += across
            row_part += abs(down)
            if column_part >= length:
                column_part -= length
                at += 1
            if row_part >= length:
                row_part -= length
                at += row_step
            lanes &= self.unwalled[at] if over_gaps else self.standing[at]
            if not lanes:
                break
        return lanes

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def start_of(self, lane: Index) -> Index:
        return (self.top + (lane >> 3)) * self.sweep.width + self.left + (lane & 7)

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def chosen_lanes(self, counts: Ints, left: Index, top: Index) -> Word:
        lanes: Word = 0
        row: Index
        column: Index
        for row in range(min(TILE_SIDE, self.sweep.height - top)):
            first: Index = (top + row) * self.sweep.width + left
            for column in range(min(TILE_SIDE, self.sweep.width - left)):
                is_chosen: Word = counts[first + column] >= 0
                lanes |= is_chosen << (TILE_SIDE * row + column)
        return lanes

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def count_one(self, lanes: Word) -> cython.void:
        place: Index = 0
        while lanes:
            carried: Word = self.sums[place] & lanes
            self.sums[place] ^= lanes
            lanes = carried
            place += 1

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_sums_to(self, counts: Ints) -> cython.void:
        place: Index
        for place in range(len(self.sums)):
            lanes: Word = self.sums[place]
            self.sums[place] = 0
            lane: Index = 0
            while lanes:
                if lanes & ONE:
                    counts[self.start_of(lane)] += 1 << place
                lanes >>= 1
                lane += 1
