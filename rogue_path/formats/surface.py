"""The bits of `Grid.surface`: what a game's file says of a cell beyond its terrain. No search looks at them.

They are where OpenKore's `.fld2` has them, but for HEIGHT, which takes the place of its bit for walking.
"""

from rogue_path.formats.binary import bitwise_and
from rogue_path.grid import FLOOR, Grid

HEIGHT = 1
"""This bit says that the file gave the ground heights, which are not kept."""
SNIPE = 2
WATER = 4
CLIFF = 8


def has(surface: bytes, bit: int) -> bool:
    return 1 in _flags(surface, bit)


def water_of(grid: Grid) -> bytes:
    """For each cell, 1 if it is floor under water. The result is empty for a map without a surface."""
    is_floor = bytes(value == FLOOR for value in range(256))
    return grid.surface and bitwise_and(_flags(grid.surface, WATER), grid.cells.translate(is_floor))


def _flags(surface: bytes, bit: int) -> bytes:
    return surface.translate(bytes(value & bit != 0 for value in range(256)))
