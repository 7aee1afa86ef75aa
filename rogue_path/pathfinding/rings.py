"""The cells that one click reaches, then those that two do, and so on."""

from array import array
from collections.abc import Iterator

from rogue_path.grid import Grid
from rogue_path.pathfinding._compiled.buffers import zeros
from rogue_path.pathfinding._compiled.masks import Table
from rogue_path.pathfinding.sweeper import Sweeper
from rogue_path.rules import Rules

# Starts in one batch do not see what the others have claimed, so a larger one asks for more goals twice.
WINDOW_CELLS_PER_BATCH = 60_000


class RingSweeper(Sweeper):
    """Each sweep asks only for the cells that no earlier one has reached, so most have little or nothing to search."""

    def __init__(self, grid: Grid, rules: Rules) -> None:
        batch = max(WINDOW_CELLS_PER_BATCH // Sweeper(grid, rules).cells_used, 1)
        super().__init__(grid, rules, batch=batch)

    def rings(self, start: int) -> Iterator["array[int]"]:
        """The cells that take 0 clicks from a floor cell, then those that take 1, and so on."""
        self._terrain.require_cell(start)
        labels, sizes, _ = self._terrain.regions(self.plan.cuts_between_walls)
        unreached = Table(memoryview(bytearray(self._terrain.floor_bits)).cast("Q"), self.plan.height)
        unreached.remove(start % self.plan.width, start // self.plan.width)
        claimed = zeros("i", self.batch * self.cells_used)
        ring, cells_left = array("i", [start]), sizes[labels[start]]
        while ring:
            yield ring
            cells_left -= len(ring)
            next_ring = array("i")
            for first in range(0, len(ring), self.batch):
                if len(next_ring) >= cells_left:
                    break
                self._begin(ring[first : first + self.batch], unreached)
                self._settle()
                next_ring.frombytes(claimed[: self._windows.claim(self._reached, unreached, claimed)].tobytes())
            ring = next_ring
