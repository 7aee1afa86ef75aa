"""The fewest steps from each cell of a map to some targets, on a walk that fires no warp on the way."""

from collections.abc import Iterator, Sequence

from rogue_path.grid import COMPASS, Grid
from rogue_path.pathfinding.search import obstacles_on
from rogue_path.pathfinding.terrain import terrain_of
from rogue_path.rules import CutCorners


class StepsTo:
    """A flood from floor cells, the targets. Either none of them is in a trigger, or all are in one, which is *meant*.

    The flood enters no other trigger, but a diagonal step may pass the corner of one, as a player's does.
    """

    def __init__(self, grid: Grid, targets: Sequence[int], cut_corners: CutCorners, diagonals: bool) -> None:
        terrain = terrain_of(grid)
        triggers = obstacles.triggers if (obstacles := obstacles_on(grid)) else {}
        self.meant = triggers.get(targets[0])
        barred = [cell for cell, trigger in triggers.items() if trigger is not self.meant]
        self.cells, self.covered_at = terrain.flood(targets, cut_corners, diagonals, barred)
        """The cells that lead to a target, the nearest first; and for each such cell, its steps plus 1."""
        self._exits = terrain.exits(cut_corners)
        self._offsets = [down * grid.width + across for across, down in COMPASS.values()]

    def is_target(self, cell: int) -> bool:
        return self.covered_at[cell] == 1

    def steps_from(self, cell: int) -> int | None:
        """The steps from a cell, or None if no walk leads from it. A player may start in a wall or in a trigger."""
        if self.covered_at[cell] > 0:
            return self.covered_at[cell] - 1
        return min((self.covered_at[beside] for beside in self._covered_beside(cell)), default=None)

    def nearest_target(self, cell: int) -> int:
        """A target that is as few steps as any from a cell that leads to one."""
        while not self.is_target(cell):
            # Of equal steps a straight one is taken, so that the walk does not drift along the edge of a wide target.
            straight_first = sorted(self._covered_beside(cell), key=lambda beside: beside - cell in self._offsets[1::2])
            cell = min(straight_first, key=self.covered_at.__getitem__)
        return cell

    def _covered_beside(self, cell: int) -> Iterator[int]:
        exits = self._exits[cell]
        around = (cell + offset for way, offset in enumerate(self._offsets) if exits >> way & 1)
        return (beside for beside in around if self.covered_at[beside] > 0)
