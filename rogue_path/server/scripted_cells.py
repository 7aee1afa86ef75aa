"""What the script commands `setcell`, `setwall` and `delwall` do to a map."""

from typing import Any

from rogue_path.grid import FLOOR, GAP, WALL, Grid
from rogue_path.pathfinding.boxes import MapBoxes
from rogue_path.server.code.commands import CELL_SHOOTABLE, CELL_WALKABLE

_WALL_STEPS = ((0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1))
"""A wall's step for each direction, from north and anticlockwise."""


class ScriptedCells:
    """A map's cells as the server keeps them: whether each can be walked on, and whether it can be shot across."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._flags = {
            CELL_WALKABLE: bytearray(grid.cells.translate(bytes(kind == FLOOR for kind in range(256)))),
            CELL_SHOOTABLE: bytearray(grid.cells.translate(bytes(kind != WALL for kind in range(256)))),
        }
        self._walls: dict[str, list[int]] = {}
        self._changed: set[int] = set()

    def after(self, changes: list[tuple[bytes, tuple[Any, ...]]]) -> bytes:
        for command, values in changes:
            if command == b"setcell":
                self._set_box(*values)
            elif command == b"setwall":
                self._raise_wall(*values)
            else:
                for cell in self._walls.pop(values[0], ()):
                    self._flags[CELL_WALKABLE][cell] = self._flags[CELL_SHOOTABLE][cell] = True
        cells = bytearray(self._grid.cells)
        for cell in self._changed:
            cells[cell] = (
                FLOOR if self._flags[CELL_WALKABLE][cell] else GAP if self._flags[CELL_SHOOTABLE][cell] else WALL
            )
        return bytes(cells)

    def _set_box(self, x: int, y: int, far_x: int, far_y: int, type: int, flag: int) -> None:
        box = MapBoxes(self._grid).box_between(((x, y), (far_x, far_y)))
        for first in box.row_starts(self._grid.width) if type in self._flags else ():
            self._flags[type][first : first + box.width] = bytes([flag != 0]) * box.width
            self._changed.update(range(first, first + box.width))

    def _raise_wall(self, x: int, y: int, size: int, direction: int, is_shootable: int, name: str) -> None:
        """A wall stops at the first cell that is blocked, as the top row and right column always are."""
        across, up = _WALL_STEPS[direction if 0 <= direction < len(_WALL_STEPS) else -1]
        for step in range(0 if name in self._walls else size):
            at = x + across * step, y + up * step
            is_inside = 0 <= at[0] < self._grid.width - 1 and 0 <= at[1] < self._grid.height - 1
            if not is_inside or not self._flags[CELL_WALKABLE][cell := self._grid.cell(at)]:
                break
            self._flags[CELL_WALKABLE][cell], self._flags[CELL_SHOOTABLE][cell] = False, is_shootable != 0
            self._walls.setdefault(name, []).append(cell)
            self._changed.add(cell)
