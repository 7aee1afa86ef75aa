# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Compiled: work on masks, 64 cells at a time. `settings.Layout` describes them. Nothing here checks bounds.

A *table* is a bit for each cell of the whole map, in rows of whole words.
"""

from collections.abc import Callable, Sequence
from typing import Any

import cython
from cython import longlong as Index
from cython import ulonglong as Word

from rogue_path.pathfinding._compiled.buffers import zeros
from rogue_path.pathfinding._compiled.settings import Layout

Bytes: Any = cython.typedef(cython.uchar[::1])
Ints: Any = cython.typedef(cython.sint[::1])
Words: Any = cython.typedef(cython.ulonglong[::1])  # type: ignore[misc]

ONE = cython.declare(Word, 1)
ALL = cython.declare(Word, 0xFFFFFFFFFFFFFFFF)
# So many words of a flood are worked out between two calls of `check_in`: some hundredths of a second.
WORK_BETWEEN_CHECK_INS = cython.declare(cython.const[cython.sint], 20_000_000)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def joined(low: Word, high: Word, shift: Index) -> Word:
    """64 bits from two neighbouring words, beginning `shift` bits into the lower."""
    if not shift:
        return low
    return (low >> shift) | ((high & (ALL >> (64 - shift))) << (64 - shift))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def count_bits(bits: Word) -> Index:
    count: Index = 0
    while bits:  # compilers know this loop, and use the processor's own count
        bits &= bits - 1
        count += 1
    return count


@cython.cfunc
def bits_between(first: Index, last: Index) -> Word:
    """The part of a word from one place to another. Either may lie outside it."""
    first, last = max(first, 0), min(last, 63)
    return (ALL >> (63 - last + first)) << first if first <= last else 0


@cython.final
@cython.cclass
class Table:
    bits: Words
    words: Index
    rows: Index

    def __init__(self, bits: Words, rows: int) -> None:
        self.bits, self.rows, self.words = bits, rows, len(bits) // rows

    def put(self, cells: Ints, width: Index, is_in: cython.bint) -> None:
        number: Index
        for number in range(len(cells)):
            x: Index = cells[number] % width
            y: Index = cells[number] // width
            if is_in:
                self.bits[y * self.words + (x >> 6)] |= ONE << (x & 63)
            else:
                self.remove(x, y)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def remove(self, x: Index, y: Index) -> cython.void:
        self.bits[y * self.words + (x >> 6)] &= ~(ONE << (x & 63))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def word_from(self, x: Index, y: Index) -> Word:
        """The 64 cells from (x, y) eastward. Those outside the table are 0."""
        if not 0 <= y < self.rows:
            return 0
        word: Index = x >> 6
        low: Word = self.bits[y * self.words + word] if 0 <= word < self.words else 0
        high: Word = self.bits[y * self.words + word + 1] if 0 <= word + 1 < self.words else 0
        return joined(low, high, x & 63)


@cython.final
@cython.cclass
class Windows:
    """The windows round a batch of starts."""

    width: Index
    radius_x: Index
    radius_y: Index
    words: Index
    size: Index
    starts: Ints

    def __init__(self, layout: Layout, width: int) -> None:
        self.width, self.radius_x, self.radius_y = width, layout.radius_x, layout.radius_y
        self.words, self.size = layout.words, layout.size

    def place(self, starts: Ints) -> None:
        self.starts = starts

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def row_at(self, window: Index, down: Index) -> Index:
        """The first word of the row so far below a start."""
        return window * self.size + (down + self.radius_y + 1) * self.words

    def shape(self, outline: Sequence[int]) -> memoryview:
        """Make the mask of one window. `outline` is its half-width in the start's row, the rows beside it, and on."""
        shape = zeros("Q", self.size)
        mask: Words = shape
        down: Index
        word: Index
        for down in range(min(len(outline), self.radius_y + 1)):
            half_width: Index = min(outline[down], self.radius_x)
            for word in range(self.words):
                centre: Index = self.radius_x - 64 * word
                bits: Word = bits_between(centre - half_width, centre + half_width)
                mask[self.row_at(0, -down) + word] = mask[self.row_at(0, down) + word] = bits
        return shape

    def fetch(self, mask: Words, table: Table) -> None:
        """Fill a mask with what a table has under each window."""
        window: Index
        down: Index
        word: Index
        last_word: Word = ALL >> (63 - 2 * self.radius_x % 64)
        with cython.nogil:
            for window in range(len(self.starts)):
                left: Index = self.starts[window] % self.width - self.radius_x
                y: Index = self.starts[window] // self.width
                for down in range(-self.radius_y, self.radius_y + 1):
                    row: Index = self.row_at(window, down)
                    for word in range(self.words):
                        mask[row + word] = table.word_from(left + 64 * word, y + down)
                    mask[row + self.words - 1] &= last_word

    def cut(self, mask: Words, source: Words, shape: Words) -> None:
        """Fill a mask with the part of `source` that lies inside a shape."""
        window: Index
        at: Index
        with cython.nogil:
            for window in range(len(self.starts)):
                for at in range(self.size):
                    mask[window * self.size + at] = source[window * self.size + at] & shape[at]

    def clear(self, mask: Words) -> None:
        at: Index
        for at in range(len(self.starts) * self.size):
            mask[at] = 0

    def add(self, mask: Words, other: Words) -> None:
        at: Index
        for at in range(len(self.starts) * self.size):
            mask[at] |= other[at]

    def move(self, source: Words, target: Words, chosen: Words, shape: Words) -> None:
        """Move the cells that are `chosen` and lie inside a shape from one mask to another."""
        window: Index
        place: Index
        with cython.nogil:
            for window in range(len(self.starts)):
                for place in range(self.size):
                    at: Index = window * self.size + place
                    moved: Word = source[at] & chosen[at] & shape[place]
                    source[at] ^= moved
                    target[at] |= moved

    def count(self, mask: Words, counts: Ints) -> None:
        """Write how many cells each window has."""
        window: Index
        with cython.nogil:
            for window in range(len(self.starts)):
                counts[window] = self.count_in(mask, window)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def count_in(self, mask: Words, window: Index) -> Index:
        total: Index = 0
        at: Index
        for at in range(window * self.size, (window + 1) * self.size):
            total += count_bits(mask[at])
        return total

    def flags(self, mask: Words, west: Index, north: Index, columns: Index, rows: Index) -> bytes:
        """Give a byte for each cell of a part of the first window, which begins so far west and north of the start."""
        flags = bytearray(columns * rows)
        view: Bytes = flags
        row: Index
        column: Index
        for row in range(rows):
            first: Index = self.row_at(0, row - north)
            for column in range(columns):
                place: Index = self.radius_x - west + column
                view[row * columns + column] = (mask[first + (place >> 6)] >> (place & 63)) & 1
        return bytes(flags)

    def keep_in_region(self, mask: Words, labels: Ints) -> None:
        window: Index
        down: Index
        word: Index
        with cython.nogil:
            for window in range(len(self.starts)):
                start: Index = self.starts[window]
                for down in range(-self.radius_y, self.radius_y + 1):
                    for word in range(self.words):
                        at: Index = self.row_at(window, down) + word
                        first_cell: Index = start + down * self.width - self.radius_x + 64 * word
                        bits: Word = mask[at]
                        place: Index = 0
                        while bits:
                            if bits & 1 and labels[first_cell + place] != labels[start]:
                                mask[at] ^= ONE << place
                            bits >>= 1
                            place += 1

    def claim(self, mask: Words, first: Index, stop: Index, unclaimed: Table, claimed: Ints) -> int:
        """Take the cells of some windows out of a table. List those that it still had, and give how many."""
        count: Index = 0
        window: Index
        down: Index
        word: Index
        for window in range(first, stop):
            for down in range(-self.radius_y, self.radius_y + 1):
                y: Index = self.starts[window] // self.width + down
                for word in range(self.words):
                    x: Index = self.starts[window] % self.width - self.radius_x + 64 * word
                    bits: Word = mask[self.row_at(window, down) + word]
                    bits = bits & unclaimed.word_from(x, y) if bits else 0
                    while bits:
                        if bits & 1:
                            unclaimed.remove(x, y)
                            claimed[count] = y * self.width + x
                            count += 1
                        bits >>= 1
                        x += 1
        return count

    def count_returns(self, reached: Words, returns: Ints, ring: Bytes, record_bytes: Index) -> None:
        """Add 1 for both of every two cells that reach each other. `returns.ReturnLedger` describes the ring."""
        window: Index
        byte: Index
        down: Index
        place: Index
        columns: Index = 2 * self.radius_x + 1
        records: Index = len(ring) // record_bytes
        with cython.nogil:
            for window in range(len(self.starts)):
                start: Index = self.starts[window]
                own_record: Index = start % records * record_bytes
                for byte in range(record_bytes):
                    ring[own_record + byte] = 0
                for down in range(-self.radius_y, self.radius_y + 1):
                    row: Index = self.row_at(window, down)
                    for place in range(columns):
                        if not (reached[row + (place >> 6)] >> (place & 63)) & 1:
                            continue
                        cell: Index = start + down * self.width + place - self.radius_x
                        offset: Index = abs(down * columns + place - self.radius_x)  # the same from either end
                        bit: cython.int = 1 << (offset & 7)
                        if cell >= start:
                            ring[own_record + (offset >> 3)] |= bit
                        if cell <= start and ring[cell % records * record_bytes + (offset >> 3)] & bit:
                            returns[start] += 1
                            returns[cell] += cell != start


@cython.final
@cython.cclass
class Flood:
    """The floor within so many straight steps of a start; or with `diagonals`, steps that may pass any walls."""

    windows: Windows
    map_floor: Table
    steps: Index
    diagonals: cython.bint
    check_in: Callable[[], object]
    work_left: Index
    # Its own window, which holds every route that can end inside the other
    radius_x: Index
    radius_y: Index
    words: Index
    floor: Words
    wet: Table
    sideways: Words  # the wet cells, and those east and west of them
    vertical: Words  # the cells that wet those north and south of them

    def __init__(
        self,
        windows: Windows,
        map_floor: Table,
        layout: Layout,
        steps: int,
        diagonals: bool,
        check_in: Callable[[], object],
    ) -> None:
        self.windows, self.map_floor, self.steps, self.diagonals = windows, map_floor, steps, diagonals
        self.check_in, self.work_left = check_in, WORK_BETWEEN_CHECK_INS
        self.radius_x, self.radius_y, self.words = layout.radius_x, layout.radius_y, layout.words
        self.wet = Table(zeros("Q", layout.size), layout.rows)
        self.floor = zeros("Q", layout.size)
        self.sideways = zeros("Q", layout.size)
        self.vertical = zeros("Q", layout.size)

    def keep(self, mask: Words) -> None:
        """Keep, in each window of a mask, the cells that its start's flood covers."""
        windows: Windows = self.windows
        window: Index
        down: Index
        word: Index
        with cython.nogil:
            for window in range(len(windows.starts)):
                if not windows.count_in(mask, window):
                    continue
                self.spread_from(windows.starts[window])
                for down in range(-windows.radius_y, windows.radius_y + 1):
                    for word in range(windows.words):
                        x: Index = self.radius_x - windows.radius_x + 64 * word
                        mask[windows.row_at(window, down) + word] &= self.wet.word_from(x, self.radius_y + 1 + down)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def spread_from(self, start: Index) -> cython.int:
        self.begin(start)
        step: Index
        for step in range(1, self.steps + 1):
            rows_wet: Index = min(step, self.radius_y)
            first: Index = (self.radius_y + 1 - rows_wet) * self.words
            stop: Index = (self.radius_y + 2 + rows_wet) * self.words
            if not self.spread(first, stop):
                break
            self.work_left -= stop - first
            if self.work_left < 0:
                self.work_left = WORK_BETWEEN_CHECK_INS
                with cython.gil:
                    self.check_in()
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def begin(self, start: Index) -> cython.void:
        left: Index = start % self.windows.width - self.radius_x
        top: Index = start // self.windows.width - self.radius_y - 1
        row: Index
        word: Index
        for row in range(1, 2 * self.radius_y + 2):
            for word in range(self.words):
                at: Index = row * self.words + word
                self.floor[at] = self.map_floor.word_from(left + 64 * word, top + row)
                self.wet.bits[at] = self.vertical[at] = 0
            self.floor[(row + 1) * self.words - 1] &= ALL >> 1  # or the flood would run on into the next row
        self.wet.bits[(self.radius_y + 1) * self.words + (self.radius_x >> 6)] = ONE << (self.radius_x & 63)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def spread(self, first: Index, stop: Index) -> cython.bint:
        """Flood one step further, in the words from `first` up to `stop`. False if that wets nothing new."""
        at: Index
        for at in range(first, stop):
            wet: Word = self.wet.bits[at]
            self.sideways[at] = wet | joined(self.wet.bits[at - 1], wet, 63) | joined(wet, self.wet.bits[at + 1], 1)
            self.vertical[at] = self.sideways[at] if self.diagonals else wet
        new: Word = 0
        row: Index = self.words  # a field would be read again after each write, and so stop vectorising
        for at in range(first, stop):
            wet = self.floor[at] & (self.sideways[at] | self.vertical[at - row] | self.vertical[at + row])
            new |= wet ^ self.wet.bits[at]
            self.wet.bits[at] = wet
        return new != 0
