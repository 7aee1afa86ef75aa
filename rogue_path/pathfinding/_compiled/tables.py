# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Compiled: what is worked out once for a whole map. Its floor, legal steps, regions, and jump distances.

Directions are numbered clockwise from north, as in `grid.COMPASS`. Nothing here checks bounds; `Terrain` does.
"""

from array import array
from typing import Any

import cython
from cython import longlong as Index
from cython import ulonglong as Word

from rogue_path.grid import COMPASS

Bytes: Any = cython.typedef(cython.uchar[::1])
ConstBytes: Any = cython.typedef(cython.const[cython.uchar][::1])
Shorts: Any = cython.typedef(cython.short[::1])
Ints: Any = cython.typedef(cython.sint[::1])
Words: Any = cython.typedef(cython.ulonglong[::1])  # type: ignore[misc]

N = cython.declare(cython.const[cython.sint], 1)
E = cython.declare(cython.const[cython.sint], 4)
S = cython.declare(cython.const[cython.sint], 16)
W = cython.declare(cython.const[cython.sint], 64)


def greatest(values: ConstBytes) -> int:
    most: cython.uchar = 0
    at: Index
    for at in range(len(values)):
        most = max(most, values[at])
    return int(most)


def fill_floor_bits(cells: ConstBytes, width: Index, words: Index, bits: Words) -> None:
    """Set a bit for each floor cell, in rows of so many words."""
    row: Index
    x: Index
    with cython.nogil:
        for row in range(len(cells) // width):
            for x in range(width):
                is_floor: Word = cells[row * width + x] == 0
                bits[row * words + (x >> 6)] |= is_floor << (x & 63)


def fill_exits(cells: ConstBytes, width: Index, legal: ConstBytes, exits: Bytes) -> None:
    """Give each cell a bit for each step that `terrain.legal_steps` allows. Every step ends on the map's floor."""
    across: Ints = array("i", [dx for dx, _ in COMPASS.values()])
    down: Ints = array("i", [dy for _, dy in COMPASS.values()])
    height: Index = len(cells) // width
    row: Index
    way: Index
    cell: Index
    with cython.nogil:
        for row in range(height):
            first: Index = row * width
            for way in range(8):  # a direction at a time, which the compiler does for many cells at once
                step: Index = down[way] * width + across[way]
                bit: cython.uchar = 1 << way
                if 0 <= row + down[way] < height:
                    for cell in range(first + (across[way] < 0), first + width - (across[way] > 0)):
                        exits[cell] |= 0 if cells[cell + step] else bit
            for cell in range(first, first + width):
                exits[cell] = legal[exits[cell]]


@cython.final
@cython.cclass
class Crowd:
    """Keeps a copy of a map's cells and exits as they would be with some cells walled in."""

    legal: ConstBytes
    cells: ConstBytes
    exits: ConstBytes
    own_cells: Bytes
    own_exits: Bytes
    offsets: Ints
    placed: Ints

    def __init__(
        self, width: int, legal: ConstBytes, cells: ConstBytes, exits: ConstBytes, own_cells: Bytes, own_exits: Bytes
    ) -> None:
        self.legal = legal
        self.cells, self.exits, self.own_cells, self.own_exits = cells, exits, own_cells, own_exits
        self.offsets = array("i", [dy * width + dx for dx, dy in COMPASS.values()])
        self.placed = array("i")

    def place(self, cells: Ints, spared: Index) -> None:
        """Take the last crowd away, and wall in each of these cells but the `spared`. The list must not change."""
        number: Index
        for number in range(len(self.placed)):
            self.change(self.placed[number], False)
        self.placed = cells
        for number in range(len(cells)):
            if cells[number] != spared:
                self.change(cells[number], True)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def change(self, cell: Index, walled: cython.bint) -> cython.void:
        self.own_cells[cell] = 1 if walled else self.cells[cell]
        way: Index
        for way in range(8):
            # A cell at the far end of another row has no exit that way, so it need not be told from a neighbour.
            before: Index = cell - self.offsets[way]
            if 0 <= before < len(self.cells):
                left: cython.int = self.legal[self.own_exits[before] & ~(1 << way)]
                self.own_exits[before] = left if walled else self.exits[before]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def merge(labels: Ints, one: Index, other: Index) -> cython.void:
    """Join the sets of two runs. Each label points at an earlier run, and a set's first run at itself."""
    while labels[one] != labels[other]:
        if labels[one] < labels[other]:
            one, other = other, one
        earlier: Index = labels[one]
        labels[one] = labels[other]
        if earlier == one:
            return
        one = earlier


def count_runs(cells: ConstBytes, width: Index) -> int:
    """Give a number that is at least that of the *runs*, which are the stretches of floor within one row."""
    beginnings: cython.int = 0
    cell: Index
    for cell in range(1, len(cells)):
        beginnings += (cells[cell] == 0) & (cells[cell - 1] != 0)
    return beginnings + len(cells) // width


def fill_regions(cells: ConstBytes, width: Index, diagonals: cython.bint, labels: Ints) -> Any:
    """Number the connected regions from 1, in `labels` that are all 0. Give the size of each, after a 0.

    Joining runs and not cells is quicker, since real maps have long ones.
    """
    room = count_runs(cells, width) + 1
    starts: Ints = array("i", [0]) * room
    ends: Ints = array("i", [0]) * room
    sets: Ints = array("i", [0]) * room
    by_label = array("i", [0]) * room
    sizes: Ints = by_label
    found: Index = 0
    count: Index = 0
    above: Index = 0
    row: Index
    run: Index
    cell: Index
    with cython.nogil:
        for row in range(len(cells) // width):
            row_start: Index = found
            cell = row * width
            row_end: Index = cell + width
            while cell < row_end:
                while cell < row_end and cells[cell] != 0:
                    cell += 1
                starts[found] = cell
                while cell < row_end and cells[cell] == 0:
                    cell += 1
                if cell > starts[found]:
                    ends[found], sets[found] = cell, found
                    found += 1
            # Both rows' runs are in order, so one pass meets every pair that touches.
            run = row_start
            while above < row_start and run < found:
                if starts[run] - width < ends[above] + diagonals and starts[above] < ends[run] - width + diagonals:
                    merge(sets, run, above)
                if ends[above] < ends[run] - width:
                    above += 1
                else:
                    run += 1
            above = row_start
        for run in range(found):
            if sets[run] == run:
                count += 1
                sets[run] = count
            else:
                sets[run] = sets[sets[run]]
            label: cython.int = sets[run]
            sizes[label] += ends[run] - starts[run]
            for cell in range(starts[run], ends[run]):
                labels[cell] = label
    return by_label[: count + 1]


def fill_flood(
    exits: ConstBytes, width: Index, seeds: Ints, ways: Index, steps: Index, order: Ints, covered_at: Ints
) -> int:
    """Flood from some cells by at most so many steps in the `ways`, and give how many cells that covers.

    The cells are listed in `order`, and `covered_at` gets 1 more than the steps to each. A cell where that is not 0
    at first is never entered.
    """
    offsets: Ints = array("i", [dy * width + dx for dx, dy in COMPASS.values()])
    count: Index = 0
    number: Index
    for number in range(len(seeds)):
        if not covered_at[seeds[number]]:
            order[count], covered_at[seeds[number]] = seeds[number], 1
            count += 1
    done: Index = 0
    way: Index
    with cython.nogil:
        while done < count and covered_at[order[done]] <= steps:
            cell: Index = order[done]
            legal: Index = exits[cell] & ways
            for way in range(8):
                if legal >> way & 1 and not covered_at[cell + offsets[way]]:
                    order[count], covered_at[cell + offsets[way]] = cell + offsets[way], covered_at[cell] + 1
                    count += 1
            done += 1
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fill_jump(exits: ConstBytes, cell: Index, direction: Index, step: Index, jumps: Shorts) -> cython.void:
    if not exits[cell] >> direction & 1:
        return
    sides: cython.int = N | S if direction & 2 else E | W
    onward: cython.int = jumps[4 * (cell + step) + direction // 2]
    if exits[cell + step] & ~exits[cell] & sides:
        jumps[4 * cell + direction // 2] = 1
    else:
        jumps[4 * cell + direction // 2] = onward + 1 if onward > 0 else onward - 1


def fill_jumps(exits: ConstBytes, width: Index, jumps: Shorts) -> None:
    """Give each cell, for each straight direction, the steps to the next jump point, or minus those to the wall.

    A jump point is where a side opens that was shut one step before. Shortest routes need turn nowhere else.
    """
    cell: Index
    last: Index = len(exits) - 1
    with cython.nogil:
        for cell in range(last + 1):
            fill_jump(exits, cell, 0, -width, jumps)
            fill_jump(exits, cell, 6, -1, jumps)
            fill_jump(exits, last - cell, 2, 1, jumps)
            fill_jump(exits, last - cell, 4, width, jumps)
