# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Compiled: the game's straight line, and the distance limit that depends on it. Nothing here checks bounds."""

from collections.abc import Callable
from typing import Any

import cython
from cython import longlong as Index
from cython import ulonglong as Word

from rogue_path.pathfinding._compiled.settings import Layout, Settings

ConstBytes: Any = cython.typedef(cython.const[cython.uchar][::1])
Ints: Any = cython.typedef(cython.sint[::1])
Words: Any = cython.typedef(cython.ulonglong[::1])  # type: ignore[misc]

# As in `grid`
WALL = cython.declare(cython.const[cython.sint], 1)
GAP = cython.declare(cython.const[cython.sint], 2)

ONE = cython.declare(Word, 1)
# So many cells of lines are looked at between two calls of `check_in`: some hundredths of a second.
WORK_BETWEEN_CHECK_INS = cython.declare(cython.const[cython.sint], 20_000_000)


@cython.cclass
class Lines:
    """The line is drawn from its western end and rounded towards the south, so mirroring a map can change it."""

    cells: ConstBytes
    width: Index
    east_end_blocks: cython.bint

    def __init__(self, cells: ConstBytes, width: int, east_end_blocks: bool) -> None:
        self.cells, self.width, self.east_end_blocks = cells, width, east_end_blocks

    def joins(self, one: Index, other: Index, over_gaps: cython.bint) -> bool:
        across: Index = other % self.width - one % self.width
        down: Index = other // self.width - one // self.width
        return bool(self.is_clear(one, across, down, over_gaps))

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_clear(self, cell: Index, across: Index, down: Index, over_gaps: cython.bint) -> cython.bint:
        """Whether the line from a cell to one so far from it meets no obstacle.

        Neither end is tested, unless `east_end_blocks`. That tests the eastern end, or within a column the far one.
        """
        if across < 0:
            cell, across, down = cell + down * self.width + across, -across, -down
        obstacles: cython.int = WALL if over_gaps else WALL | GAP
        length: Index = max(across, abs(down))
        if self.east_end_blocks and length and self.cells[cell + down * self.width + across] & obstacles:
            return False
        row_step: Index = self.width if down > 0 else -self.width
        # Each gains its share of a cell at every step. Going south, the head start is what rounds southward.
        column_part: Index = 0
        row_part: Index = length - 1 if down > 0 else 0
        _step: Index
        for _step in range(length - 1):
            column_part += across
            row_part += abs(down)
            if column_part >= length:
                column_part -= length
                cell += 1
            if row_part >= length:
                row_part -= length
                cell += row_step
            if self.cells[cell] & obstacles:
                return False
        return True

    def move_hidden(
        self,
        layout: Layout,
        starts: Ints,
        mask: Words,
        hidden: Words,
        check_in: Callable[[], object],
    ) -> None:
        """Take out of a mask the cells to which a line from the start meets an obstacle, and make them `hidden`."""
        radius_x: Index = layout.radius_x
        radius_y: Index = layout.radius_y
        words: Index = layout.words
        work_left: Index = WORK_BETWEEN_CHECK_INS
        at: Index = 0
        window: Index
        down: Index
        word: Index
        with cython.nogil:
            for window in range(len(starts)):
                for down in range(-radius_y - 1, radius_y + 2):
                    for word in range(words):
                        hidden[at] = self.hidden_in_word(mask[at], starts[window], 64 * word - radius_x, down)
                        work_left -= 64 * (radius_x + radius_y) if mask[at] else 0
                        mask[at] ^= hidden[at]
                        at += 1
                    if work_left < 0:
                        work_left = WORK_BETWEEN_CHECK_INS
                        with cython.gil:
                            check_in()

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def hidden_in_word(self, bits: Word, start: Index, across: Index, down: Index) -> Word:
        """The cells of `bits` that the start cannot see. Bit 0 is the cell `across` and `down` from the start."""
        hidden: Word = 0
        place: Index = 0
        while bits:
            if bits & 1 and not self.is_clear(start, across + place, down, False):
                hidden |= ONE << place
            bits >>= 1
            place += 1
        return hidden


@cython.final
@cython.cclass
class Limits(Lines):
    """Which distance limit applies to a move."""

    limit: Index
    blocked_limit: Index
    measures_route: cython.bint
    diagonal_counts: Index

    def __init__(self, cells: ConstBytes, width: int, east_end_blocks: bool, settings: Settings) -> None:
        Lines.__init__(self, cells, width, east_end_blocks)
        self.limit, self.blocked_limit = settings.limit, settings.blocked_limit
        self.measures_route, self.diagonal_counts = settings.measures_route, settings.diagonal_counts

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def between(self, start: Index, goal: Index) -> Index:
        if self.blocked_limit == self.limit:
            return self.limit
        across: Index = goal % self.width - start % self.width
        down: Index = goal // self.width - start // self.width
        return self.limit if self.is_clear(start, across, down, False) else self.blocked_limit

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def allowed(self, start: Index, goal: Index) -> Index:
        """The longest route that is accepted. It is 0 if only the ends are measured, and they are too far apart."""
        limit: Index = self.between(start, goal)
        return limit if self.measures_route or self.least_measure(start, goal) <= limit else 0

    def fill_allowed(self, starts: Ints, goals: Ints, allowed: Ints) -> None:
        number: Index
        for number in range(len(starts)):
            allowed[number] = self.allowed(starts[number], goals[number])

    def could_allow(self, start: Index, goal: Index) -> bool:
        return self.least_measure(start, goal) <= self.between(start, goal)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def least_measure(self, start: Index, goal: Index) -> Index:
        """What the most direct route measures."""
        across: Index = abs(start % self.width - goal % self.width)
        down: Index = abs(start // self.width - goal // self.width)
        return abs(across - down) + self.diagonal_counts * min(across, down)
