"""Making a map of a numpy array. `Grid.from_array` and `Grid.from_costs` say what the array may hold."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rogue_path.errors import MapError
from rogue_path.grid import FLOOR, GAP, MAX_CELL_COST, WALL, Grid, check_size


def grid_of_terrain(array: ArrayLike, y_up: bool) -> Grid:
    values = _rows_of(array)
    if values.dtype.kind == "b":
        values = ~values
    elif values.dtype.kind not in "iuf" or not ((values == FLOOR) | (values == WALL) | (values == GAP)).all():
        raise MapError(
            f"this {values.dtype} array is not a map: give booleans (True is walkable), "
            "or only the numbers 0 (floor), 1 (wall) and 2 (gap)"
        )
    height, width = values.shape
    top_left = 0, height - 1 if y_up else 0
    return Grid(width, height, _north_first(values, y_up), top_left, y_up)


def grid_of_costs(array: ArrayLike, y_up: bool) -> Grid:
    values = _rows_of(array)
    if values.dtype.kind not in "biuf":
        raise MapError(f"costs are numbers, and this array holds {values.dtype}")
    is_wall = (values <= 0) | np.isinf(values)
    costs = np.where(is_wall, 1, values)
    is_bad = ~(costs <= MAX_CELL_COST) | (costs != np.floor(costs))
    if is_bad.any():
        y, x = np.argwhere(is_bad)[0]
        raise MapError(
            f"the cost at ({x},{y}) is {values[y, x]}; give whole numbers from 1 to {MAX_CELL_COST}, "
            "and 0 or infinity for a wall"
        )
    return replace(grid_of_terrain(~is_wall, y_up), costs=_north_first(costs, y_up))


def _rows_of(array: ArrayLike) -> NDArray[Any]:
    if np.ma.is_masked(array):
        raise MapError("the array has masked cells; fill them first, as with array.filled(1)")
    try:
        values = np.asarray(array)
    except ValueError as error:
        raise MapError("the rows differ in length; a map is a rectangle") from error
    if values.ndim != 2:
        raise MapError(f"a map is a 2-D array, and this one has the shape {values.shape}")
    check_size(values.shape[1], values.shape[0])
    return values


def _north_first(values: NDArray[np.generic], y_up: bool) -> bytes:
    return (values[::-1] if y_up else values).astype("uint8").tobytes()
