"""What can be seen: the game's straight line between two cells, and a field of view."""

from rogue_path.grid import MAX_SIDE, Box, Grid
from rogue_path.pathfinding._compiled.lines import Lines
from rogue_path.pathfinding._compiled.shadows import Shadows
from rogue_path.pathfinding.terrain import terrain_of


class Sight:
    def __init__(self, grid: Grid, east_end_blocks: bool = False) -> None:
        self._terrain = terrain_of(grid)
        self._lines = Lines(self._terrain.cells, self._terrain.width, east_end_blocks)

    def can_see(self, one: int, other: int) -> bool:
        """Whether the line between two cell numbers crosses only floor and gaps."""
        return self._is_clear(one, other, over_gaps=True)

    def can_walk(self, one: int, other: int) -> bool:
        """Whether the line between two cell numbers crosses only floor."""
        return self._is_clear(one, other, over_gaps=False)

    def _is_clear(self, one: int, other: int, over_gaps: bool) -> bool:
        self._terrain.require_cell(one)
        self._terrain.require_cell(other)
        return self._lines.joins(one, other, over_gaps)


def cast_shadows(grid: Grid, viewer: int, radius: int) -> tuple[Box, bytes]:
    """A box round a cell, and a byte for each cell of the box, which is 1 if it is seen and within the radius."""
    if not (0 <= viewer < len(grid.cells) and 0 <= radius <= 2 * MAX_SIDE):
        raise IndexError("the viewer must be on the map, and the radius no longer than two sides of the largest")
    corners, seen = Shadows().cast(grid.cells, grid.width, viewer, radius)
    return Box._make(corners), seen
