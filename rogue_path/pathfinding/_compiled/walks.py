# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Compiled: the direct walk to every cell of a window, diagonally and then straight. Nothing here checks bounds.

Where `SweepPlan.follows_direct_walk` holds, a search expands just the cells of that walk for as long as it is free.
So its nodes can be counted along the way, for all the goals on a line at once.
"""

from array import array
from typing import Any

import cython
from cython import longlong as Index
from cython import ulonglong as Word

from rogue_path.grid import COMPASS
from rogue_path.pathfinding._compiled.buffers import zeros
from rogue_path.pathfinding._compiled.settings import Layout, WalkLimits

ConstBytes: Any = cython.typedef(cython.const[cython.uchar][::1])
Ints: Any = cython.typedef(cython.sint[::1])
Words: Any = cython.typedef(cython.ulonglong[::1])  # type: ignore[misc]

ONE = cython.declare(Word, 1)


def _known_after_each_step() -> bytes:
    """Make a table of which neighbours are registered after a step, indexed by 256·way + those that were before."""
    steps = list(COMPASS.values())
    table = bytearray()
    for dx, dy in steps:
        # For each neighbour, the bit that it has as a neighbour of the next cell, if it is one.
        moved = [1 << steps.index((x - dx, y - dy)) if (x - dx, y - dy) in steps else 0 for x, y in steps]
        after = [1 << steps.index((-dx, -dy))]
        for bit in moved:
            after += [known | bit for known in after]
        table += bytes(after)
    return bytes(table)


KNOWN_AFTER = _known_after_each_step()
BIT_COUNTS = bytes(bits.bit_count() for bits in range(256))


@cython.final
@cython.cclass
class Walks:
    width: Index
    exits: ConstBytes
    radius_x: Index
    radius_y: Index
    words: Index
    size: Index
    most_steps: Index
    sure_nodes: Index
    hopeless_above: Index
    limit: Index
    diagonal_counts: Index
    dx: Ints
    dy: Ints
    known_after: ConstBytes
    bit_counts: ConstBytes
    goals: Words
    arrives: Words
    centre_row: Index  # of the window in hand
    columns: Words  # a row of words for the goals north of the start, and one for those south of it

    def __init__(
        self, layout: Layout, width: int, exits: ConstBytes, limits: WalkLimits, goals: Words, arrives: Words
    ) -> None:
        self.width, self.exits, self.goals, self.arrives = width, exits, goals, arrives
        self.radius_x, self.radius_y, self.words, self.size = (
            layout.radius_x,
            layout.radius_y,
            layout.words,
            layout.size,
        )
        self.most_steps, self.sure_nodes, self.hopeless_above, self.limit, self.diagonal_counts = limits
        self.dx = array("i", [step[0] for step in COMPASS.values()])
        self.dy = array("i", [step[1] for step in COMPASS.values()])
        self.columns = zeros("Q", 2 * self.words)
        self.known_after, self.bit_counts = KNOWN_AFTER, BIT_COUNTS

    def follow(self, starts: Ints) -> None:
        """Put in `arrives` the goals that the search comes to by the direct walk, and drop those that it cannot."""
        window: Index
        way: Index
        with cython.nogil:
            for window in range(len(starts)):
                self.centre_row = window * self.size + (self.radius_y + 1) * self.words
                if not self.find_columns():
                    continue
                self.settle(self.centre_row, self.radius_x, 1)
                for way in range(0, 8, 2):
                    self.go_straight(starts[window], 0, 0, way, 1, 0)
                    self.go_diagonally(starts[window], way + 1)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_columns(self) -> cython.bint:
        """Note which columns hold goals, and clear the window's `arrives`. False if the window has no goals."""
        any_goals: Word = 0
        word: Index
        down: Index
        for word in range(self.words):
            north: Word = 0
            south: Word = 0
            for down in range(self.radius_y + 1):
                above: Index = self.centre_row - down * self.words + word
                below: Index = self.centre_row + down * self.words + word
                north, south = north | self.goals[above], south | self.goals[below]
                self.arrives[above] = self.arrives[below] = 0
            self.columns[word], self.columns[self.words + word] = north, south
            any_goals |= north | south
        return any_goals != 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def has_goals_ahead(self, row: Index, place: Index, way: Index) -> cython.bint:
        """Whether a straight line from a cell may meet a goal. False is certain, and true is not."""
        if not self.dx[way]:
            return self.columns[(self.dy[way] > 0) * self.words + (place >> 6)] >> (place & 63) & 1
        eastward: Word = self.goals[row + (place >> 6)] >> (place & 63)
        westward: Word = self.goals[row + (place >> 6)] ^ eastward << (place & 63)
        return self.words > 1 or (eastward if self.dx[way] > 0 else westward) != 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def settle(self, row: Index, place: Index, nodes: Index) -> cython.void:
        """Accept or drop the goal at a cell, if the number of nodes registered when it comes up decides that."""
        if nodes <= self.sure_nodes:
            self.arrives[row + (place >> 6)] |= ONE << (place & 63)
        elif nodes > self.hopeless_above:
            self.goals[row + (place >> 6)] &= ~(ONE << (place & 63))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def go_diagonally(self, cell: Index, way: Index) -> cython.void:
        longest: Index = min(self.radius_x, self.radius_y, self.most_steps, self.limit // self.diagonal_counts)
        nodes: Index = 1
        known: Index = 0
        steps: Index
        for steps in range(1, longest + 1):
            if nodes <= self.hopeless_above:  # past that, no wall can save a goal, so the map is not looked at
                if not self.exits[cell] & (1 << way):
                    return
                nodes += self.bit_counts[self.exits[cell] & ~known]
                known = self.known_after[256 * way + (known | self.exits[cell])]
                cell += self.dy[way] * self.width + self.dx[way]
            across: Index = steps * self.dx[way]
            down: Index = steps * self.dy[way]
            self.settle(self.centre_row + down * self.words, self.radius_x + across, nodes)
            self.go_straight(cell, across, down, way - 1, nodes, known)
            self.go_straight(cell, across, down, (way + 1) & 7, nodes, known)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def go_straight(
        self, cell: Index, across: Index, down: Index, way: Index, nodes: Index, known: Index
    ) -> cython.void:
        """Walk straight on from a cell of a diagonal, which lies `across` and `down` from the start."""
        diagonal_steps: Index = abs(across)
        radius: Index = self.radius_x if self.dx[way] else self.radius_y
        longest: Index = min(
            min(radius, self.most_steps) - diagonal_steps, self.limit - diagonal_steps * self.diagonal_counts
        )
        row: Index = self.centre_row + down * self.words
        place: Index = self.radius_x + across
        if not self.has_goals_ahead(row, place, way):
            return
        place_step: Index = self.dx[way]
        row_step: Index = self.dy[way] * self.words
        cell_step: Index = self.dy[way] * self.width + place_step
        _step: Index
        for _step in range(longest):
            if nodes <= self.hopeless_above:
                exits: Index = self.exits[cell]
                if not exits & (1 << way):
                    return
                nodes += self.bit_counts[exits & ~known]
                known = self.known_after[256 * way + (known | exits)]
                cell += cell_step
            row += row_step
            place += place_step
            self.settle(row, place, nodes)
