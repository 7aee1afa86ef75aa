"""The game's straight line between two cells."""

from rogue_path.grid import Grid
from rogue_path.pathfinding._compiled.lines import Lines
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
