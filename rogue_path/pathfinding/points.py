"""Many points, as users give them, to cell numbers and back: a list, an array of the shape (n, 2), or a mask."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

from rogue_path.errors import MapError
from rogue_path.grid import Grid, Point
from rogue_path.pathfinding._compiled import point_lists

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Points: TypeAlias = "Iterable[Point] | ArrayLike"


def cells_of(grid: Grid, given: Points, role: str, *, on_floor: bool, takes_mask: bool = True) -> array[int]:
    """The cell of each point, or each floor cell of a mask. An error calls a point by its `role`."""
    try:
        listed: Any = given if hasattr(given, "__array__") else list(given)  # type: ignore[arg-type]
    except TypeError:
        raise _not_points(role) from None
    coordinates: Any = point_lists.plain_coordinates(listed) if type(listed) is list else None
    if coordinates is None:
        values = _as_array(listed, role)
        if takes_mask and values.dtype.kind == "b":
            return _masked_floor(grid, values, role)
        if values.size and (values.ndim != 2 or values.shape[1] != 2 or values.dtype.kind not in "iu"):
            raise _not_points(role, ", or a boolean mask" if takes_mask else "")
        coordinates = values.astype("int64", copy=False).ravel()
    cells = array("i", [0]) * (len(coordinates) // 2)
    if (bad := point_lists.fill_cells(grid, coordinates, on_floor, cells)) >= 0:
        x, y = coordinates[2 * bad : 2 * bad + 2].tolist()
        grid.floor_cell((x, y), f"{role} at index {bad}")  # raises, with the reason
    return cells


def point_array(grid: Grid, cells: array[int]) -> NDArray[np.int64]:
    """The point of each cell, as an array of the shape (n, 2)."""
    import numpy as np

    return np.frombuffer(point_lists.coordinates_of(grid, cells), np.int64).reshape(-1, 2)


def _not_points(role: str, choice: str = "") -> MapError:
    return MapError(f"the {role}s must be a list or an array of points, each two whole numbers, as in [(3, 4)]{choice}")


def _as_array(given: ArrayLike, role: str) -> NDArray[Any]:
    import numpy as np

    try:
        return np.asarray(given)
    except (TypeError, ValueError):
        raise _not_points(role) from None


def _masked_floor(grid: Grid, mask: NDArray[np.bool_], role: str) -> array[int]:
    if mask.shape != (grid.height, grid.width):
        raise MapError(
            f"the mask of {role}s has the shape {mask.shape}; index it [y, x], in the shape {grid.height, grid.width}"
        )
    flags = grid.by_coordinates(mask).tobytes()  # turning the rows over twice puts them back
    cells = array("i", [0]) * (len(flags) + 1)
    del cells[point_lists.list_flagged_floor(grid.cells, flags, cells) :]
    return cells
