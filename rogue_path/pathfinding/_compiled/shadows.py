# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Compiled: symmetric shadowcasting, in integers. Nothing here checks bounds; `sight.py` does.

Each quarter round the viewer is scanned in rows, away from the viewer. A row's *depth* is its distance, and its
*columns* count from the viewer's. A *beam* is the light between two slopes, each a fraction of columns over depth.
A wall is seen if a beam touches it, and any other cell only if its middle is lit. That makes sight mutual.
"""

import cython
from cython import longlong as Index

# As in `grid`
WALL = cython.declare(cython.const[cython.sint], 1)


@cython.final
@cython.cclass
class Shadows:
    """The view from one cell. Its buffers are plain bytes, since memoryviews would add much to a small view's time."""

    cells: bytes
    width: Index
    viewer: Index
    squared_radius: Index
    # A byte for each cell within the radius along both axes, in rows of `stride`. The viewer's is at `centre`.
    seen: bytearray
    stride: Index
    centre: Index
    # The box round what is seen so far, counted from the viewer
    west: Index
    north: Index
    east: Index
    south: Index
    # The quarter in hand: the way that its rows follow each other, and how far its rows and columns stay on the map
    across: Index
    down: Index
    last_depth: Index
    first_column: Index
    last_column: Index
    beams: list[tuple[int, int, int, int, int]]  # those still to be followed

    def cast(self, cells: bytes, width: Index, viewer: Index, radius: Index) -> tuple[tuple[int, int, int, int], bytes]:
        """Give the smallest box round what is seen, and a byte for each of its cells, which is 1 if that is seen."""
        x: Index = viewer % width
        y: Index = viewer // width
        west: Index = min(radius, x)
        north: Index = min(radius, y)
        east: Index = min(radius, width - 1 - x)
        south: Index = min(radius, len(cells) // width - 1 - y)
        self.cells, self.width, self.viewer, self.squared_radius = cells, width, viewer, radius * radius
        self.stride = west + 1 + east
        self.seen, self.centre = bytearray(self.stride * (north + 1 + south)), north * self.stride + west
        self.seen[self.centre] = 1
        self.west = self.north = self.east = self.south = 0
        self.beams = []
        self.scan_quarter(0, -1, north, -west, east)
        self.scan_quarter(0, 1, south, -west, east)
        self.scan_quarter(-1, 0, west, -north, south)
        self.scan_quarter(1, 0, east, -north, south)
        return (x + self.west, y + self.north, x + self.east + 1, y + self.south + 1), self.cropped()

    @cython.cfunc
    def cropped(self) -> bytes:
        seen: bytearray = self.seen
        flags: bytearray = bytearray((self.east + 1 - self.west) * (self.south + 1 - self.north))
        at: Index = 0
        down: Index
        across: Index
        for down in range(self.north, self.south + 1):
            row: Index = self.centre + down * self.stride
            for across in range(self.west, self.east + 1):
                flags[at] = seen[row + across]
                at += 1
        return bytes(flags)

    @cython.cfunc
    def scan_quarter(self, across: Index, down: Index, last_depth: Index, first: Index, last: Index) -> cython.void:
        self.across, self.down, self.last_depth = across, down, last_depth
        self.first_column, self.last_column = first, last
        self.follow(1, -1, 1, 1, 1)
        while self.beams:
            depth, low, low_depth, high, high_depth = self.beams.pop()
            self.follow(depth, low, low_depth, high, high_depth)

    @cython.cfunc
    def follow(self, depth: Index, low: Index, low_depth: Index, high: Index, high_depth: Index) -> cython.void:
        """Follow the beam between the slopes low / low_depth and high / high_depth outward from a row.

        Where walls split it, this goes on with the last part, and leaves the others in `beams`.
        """
        cells: bytes = self.cells
        column: Index
        while depth <= self.last_depth:
            # These round to the nearest column, and a half towards the inside. Nothing that is divided is negative.
            first: Index = (2 * depth * (low + low_depth) + low_depth) // (2 * low_depth) - depth
            last: Index = depth - (2 * depth * (high_depth - high) + high_depth) // (2 * high_depth)
            first, last = max(first, self.first_column), min(last, self.last_column)
            # The latest run of cells that are not wall. It is empty until there is one.
            run_first: Index = first
            run_last: Index = first - 1
            for column in range(first, last + 1):
                across: Index = depth * self.across if self.across else column
                down: Index = column if self.across else depth * self.down
                if cells[self.viewer + down * self.width + across] == WALL:
                    self.see(across, down)
                    continue
                if column * low_depth >= depth * low and column * high_depth <= depth * high:
                    self.see(across, down)
                if run_last < column - 1:
                    if run_first <= run_last:
                        self.beams.append((depth + 1, low, low_depth, 2 * run_last + 1, 2 * depth))
                    run_first, low, low_depth = column, 2 * column - 1, 2 * depth
                run_last = column
            if run_last < run_first:
                return
            if run_last < last:
                high, high_depth = 2 * run_last + 1, 2 * depth
            depth += 1

    @cython.cfunc
    @cython.inline
    def see(self, across: Index, down: Index) -> cython.void:
        if across * across + down * down <= self.squared_radius:
            self.seen[self.centre + down * self.stride + across] = 1
            self.west, self.east = min(self.west, across), max(self.east, across)
            self.north, self.south = min(self.north, down), max(self.south, down)
