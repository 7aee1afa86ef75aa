"""The cells that a layer's objects cover. Each becomes a polygon, which covers a cell if it holds its middle."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from math import ceil, cos, pi, radians, sin
from typing import NamedTuple

import numpy as np

from rogue_path.errors import MapError
from rogue_path.formats.editors.tiled.document import LAST_TILE, Document, Layer, Tilesets, Vector, says_it_collides
from rogue_path.formats.editors.tiled.files import children, field, number, whole_number
from rogue_path.formats.editors.tiled.tmx import Element, damaged
from rogue_path.formats.editors.values import Cells
from rogue_path.grid import MAX_COORDINATE, Box

_MOST_CROSSINGS = 1 << 21
"""How often the sides of a layer's shapes may cross the middle of a row, which bounds the time taken."""
_SIDES_OF_A_QUARTER_CIRCLE = 32
_DECIMALS = 9
"""Corners are rounded to so many, so that a side which is turned by 90° onto a cell's middle lies exactly on it."""


class Shape(NamedTuple):
    corners: list[Vector]
    """The corners in columns and rows. A point, a line and a text have none."""
    labels: tuple[str, ...]
    """The object's name and class, where it has them."""


def shapes_of(document: Document, layer: Layer, only_colliding: bool = False) -> list[Shape]:
    return [
        Shape(_placed(document, layer, element, _outline(document, element, tilesets)), labels_of(element))
        for element, tilesets in document.objects_in(layer)
        if not only_colliding or says_it_collides(element) or _tile_of(element) in tilesets.colliding
    ]


def labels_of(element: Element) -> tuple[str, ...]:
    return tuple(filter(None, (field(element, key, "") for key in ("name", "type", "class"))))


def blocks_its_cell(document: Document, tile: int) -> bool | None:
    """Whether a tile's collision shapes cover its middle. It is None for a tile that is not the shape of a cell."""
    tilesets = document.tilesets
    layer = Layer("", tilesets.shaped[tile])
    if not children(layer.element, "objects"):
        return False
    tileset, (width, height) = tilesets.holding(tile), document.tile_size
    size = number(tileset, "tilewidth", width), number(tileset, "tileheight", height)
    if document.orientation != "orthogonal" or size != (width, height):
        return None
    return bool(covered(shapes_of(document, layer), Box(0, 0, 1, 1)).any())


def _tile_of(element: Element) -> int:
    return whole_number(element, "gid") & LAST_TILE


def _outline(document: Document, element: Element, tilesets: Tilesets) -> list[Vector]:
    """An object's corners, in pixels from its own position and before it is turned."""
    kinds = {kind for kind, value in element.items() if value is not False}
    if "polygon" in kinds:
        return [(number(corner, "x"), number(corner, "y")) for corner in children(element, "polygon")]
    width, height, left, top = number(element, "width"), number(element, "height"), 0.0, 0.0
    if tile := _tile_of(element):
        tileset = tilesets.holding(tile)
        width = width or number(tileset, "tilewidth", document.tile_size[0])
        height = height or number(tileset, "tileheight", document.tile_size[1])
        alignment = field(tileset, "objectalignment", "").replace("unspecified", "") or "bottomleft"
        if document.orientation == "isometric":  # the picture stands upright, on a square of ground as wide as it is
            width = height = width * document.tile_size[1] / document.tile_size[0]
            alignment = "bottomright"
        left = -width * (0 if "left" in alignment else 1 if "right" in alignment else 0.5)
        top = -height * (0 if "top" in alignment else 1 if "bottom" in alignment else 0.5)
    if not (width and height) or kinds & {"point", "polyline", "text"}:
        return []
    if "ellipse" in kinds:
        return _rounded(width, height, (width / 2, height / 2))
    if "capsule" in kinds:
        return _rounded(width, height, (min(width, height) / 2,) * 2)
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


def _rounded(width: float, height: float, radii: Vector) -> list[Vector]:
    """The outline of a rectangle with round corners."""
    (wide, high), steps = radii, _SIDES_OF_A_QUARTER_CIRCLE
    centres = (width - wide, height - high), (wide, height - high), (wide, high), (width - wide, high)
    return [
        (x + wide * cos(angle), y + high * sin(angle))
        for quarter, (x, y) in enumerate(centres)
        for angle in ((quarter + step / steps) * pi / 2 for step in range(steps + 1))
    ]


def _placed(document: Document, layer: Layer, element: Element, outline: list[Vector]) -> list[Vector]:
    """The outline in columns and rows. Tiled turns an object, and moves a layer, as they appear on the screen."""
    if not outline:
        return []
    # On an isometric map, both of an object's coordinates count in tile heights.
    wide, high = (document.tile_size[1],) * 2 if document.orientation == "isometric" else document.tile_size
    origin = document.on_screen(number(element, "x") / wide, number(element, "y") / high)
    left, top, turn = origin[0] + layer.offset[0], origin[1] + layer.offset[1], radians(number(element, "rotation"))
    on_screen = (document.on_screen(x / wide, y / high) for x, y in outline)
    turned = ((left + x * cos(turn) - y * sin(turn), top + x * sin(turn) + y * cos(turn)) for x, y in on_screen)
    corners = [document.in_cells(x, y) for x, y in turned]
    if not all(abs(x) + abs(y) <= 4 * MAX_COORDINATE for x, y in corners):
        raise damaged(f"an object of the layer {layer.name!r} lies too far out")
    return [(round(x, _DECIMALS), round(y, _DECIMALS)) for x, y in corners]


def covered(shapes: Iterable[Shape], box: Box) -> Cells:
    """Which cells of the box have their middle in a shape. A shape holds its top and left sides, and not the others."""
    cells, crossings_left = np.zeros((box.height, box.width), bool), _MOST_CROSSINGS
    for shape in shapes:
        crossings = defaultdict(list)
        for (x0, y0), (x1, y1) in pairwise(shape.corners + shape.corners[:1]):
            rows = range(max(ceil(min(y0, y1) - 0.5), box.top), min(ceil(max(y0, y1) - 0.5), box.bottom))
            if (crossings_left := crossings_left - len(rows)) < 0:
                raise MapError("this layer has too many large objects; paint the walls on a tile layer")
            for row in rows:
                x = x0 + (x1 - x0) * (row + 0.5 - y0) / (y1 - y0)
                crossings[row - box.top].append(max(ceil(x - 0.5) - box.left, 0))
        for row, columns in crossings.items():
            columns.sort()
            for first, end in zip(columns[::2], columns[1::2], strict=True):
                cells[row, first:end] = True
    return cells
