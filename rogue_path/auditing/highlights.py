"""The cells that a finding's picture marks. They are worked out only if the picture is drawn."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

import numpy as np

from rogue_path.area import Area
from rogue_path.grid import Box, Grid, Point
from rogue_path.pathfinding import terrain
from rogue_path.rules import Rules
from rogue_path.server.maps import ServerMap
from rogue_path.server.statements import Warp
from rogue_path.wording import Phrase, phrase


class Look(Enum):
    """What the cells are to a reader. The view chooses each look's colour and shape."""

    SHADED = auto()
    """The area at fault, such as a trap's island or a box that has no floor."""
    TRIGGER = auto()
    PINNED = auto()
    """A second place that matters, such as the other NPC or where a warp leads."""
    MONSTER = auto()
    PLAYER = auto()
    OTHER_FLOOR = auto()
    """This look and the next three say what another copy of the map has in a cell."""
    OTHER_WALL = auto()
    OTHER_GAP = auto()
    OTHER_ABSENT = auto()


class Highlight(NamedTuple):
    look: Look
    label: Phrase
    """What the picture's key calls the cells. `Finding.worded` words it."""
    area_on: Callable[[Grid], Area]
    """Gives the cells on the finding's map, which may be none."""


def point(look: Look, label: Phrase, at: Point) -> Highlight:
    return Highlight(look, label, partial(_area_of_point, at))


def area(cells: Box) -> Highlight:
    """The box must lie on the map, as those of a `ServerMap` do."""
    return Highlight(Look.SHADED, phrase("the area"), partial(_area_of_box, cells))


def trigger(map: ServerMap, warp: Warp) -> Highlight:
    cells = map.box_round(warp.at, warp.spans)
    return Highlight(Look.TRIGGER, phrase("the trigger of {warp}", warp=warp.name), partial(_area_of_box, cells))


def islands(label: Phrase, points: list[Point], rules: Rules | None = None) -> Highlight:
    """Shade all the floor that steps join to any of the points."""
    return Highlight(Look.SHADED, label, partial(_area_of_islands, points, rules))


def _area_of_point(at: Point, grid: Grid) -> Area:
    return Area.of_points(grid, [at] if grid.is_on_map(at) else [])


def _area_of_box(cells: Box, grid: Grid) -> Area:
    return Area(grid, cells, b"\1" * (cells.width * cells.height))


def _area_of_islands(points: list[Point], rules: Rules | None, grid: Grid) -> Area:
    regions = terrain.regions(grid, rules)
    cells = [grid.cell(at) for at in points if grid.is_floor(at)]
    if not cells:
        return Area.of_points(grid, [])
    chosen = list({regions.labels[cell] for cell in cells})
    # No cell of an island is further from another than the island has cells, so a small one is found quickly.
    window = grid.around(cells, margin=max(regions.sizes[island] for island in chosen))
    labels = np.asarray(regions.labels).reshape(-1, grid.width)[window.top : window.bottom, window.left : window.right]
    return Area(grid, window, np.isin(labels, chosen).tobytes())
