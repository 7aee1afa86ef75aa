"""Which layer of a Tiled map holds the walls, and which of its tiles they are."""

from collections import Counter

import numpy as np

from rogue_path.errors import MapError
from rogue_path.formats.content import Content
from rogue_path.formats.editors import values
from rogue_path.formats.editors.tiled import tmj, tmx
from rogue_path.formats.editors.tiled.document import Document, Layer
from rogue_path.formats.editors.tiled.tiles import LAST_TILE, extent, tiles_of
from rogue_path.formats.editors.values import Meanings, Values
from rogue_path.grid import Box, Grid

_NAMES_FOR_WALLS = ("collision", "collisions", "wall", "walls", "blocked")
_NO_TILE = 0


def read(content: Content) -> Grid:
    text = content.text.lstrip()
    document = tmx.parse(text) if text.startswith("<") else tmj.parse(content.text)
    if _plain(document.orientation) not in ("orthogonal", "isometric"):
        raise MapError(
            f"this Tiled map is {document.orientation[:20]!r}, so its cells are not known to lie in rows and columns; "
            "only orthogonal and isometric maps are read"
        )
    legend = values.read_legend(content.options.legend, _tile_number)
    named = content.options.layer
    wanted = named if isinstance(named, str) else named[0] if named else None
    if document.colliding and document.layers and wanted is None and not legend:
        return _by_collisions(document, extent(document))
    layer = _choose_layer(document, wanted)
    box = extent(document)
    tiles = tiles_of(layer, box)
    others = _meaning_of_others(tiles, legend, layer)
    return values.grid_of(tiles, {_NO_TILE: "floor", **legend}, others, (box.left, box.top))


def _by_collisions(document: Document, box: Box) -> Grid:
    """The walls are the tiles that collide, on any layer, and all those of a layer that is named for walls."""
    is_wall = np.zeros((box.height, box.width), bool)
    colliding = [tile for tile in document.colliding if _NO_TILE < tile <= LAST_TILE]
    for layer in document.layers:
        is_wall |= values.is_among(tiles_of(layer, box), colliding)
    if any(_is_for_walls(layer.name) for layer in document.layers):
        tiles = tiles_of(_choose_layer(document, None), box)
        if _NO_TILE in tiles:  # a full layer holds the floor too
            is_wall |= tiles != _NO_TILE
    return values.grid_of(is_wall.astype(np.uint32), {0: "floor"}, "wall", (box.left, box.top))


def _choose_layer(document: Document, wanted: str | None) -> Layer:
    layers = _by_label(document.layers)
    if not layers:
        raise MapError("this Tiled map has no tile layer, and objects are not read; paint the walls on a tile layer")
    if wanted is not None:
        found = [wanted] if wanted in layers else [label for label in layers if _plain(label) == _plain(wanted)]
        problem = f"no tile layer is named {wanted!r}"
        if wanted in document.object_layers:
            problem = f"the layer {wanted!r} holds objects, which are not read"
    else:
        found = [label for label, layer in layers.items() if _is_for_walls(layer.name)]
        problem = "say which layer holds the walls"
        if not found and (shapes := next(filter(_is_for_walls, document.object_layers), None)):
            problem = f"the layer {shapes!r} holds objects, which are not read"
        elif not found:
            found = list(layers)
    if len(found) == 1:
        return layers[found[0]]
    raise MapError(f"{problem}; the tile layers are {', '.join(map(repr, layers))}: name one with --layer")


def _is_for_walls(name: str) -> bool:
    return _plain(name) in _NAMES_FOR_WALLS


def _plain(name: str) -> str:
    return name.strip().lower()


def _by_label(layers: list[Layer]) -> dict[str, Layer]:
    """A layer goes by its name, or by its number from the bottom if the name is shared or cannot be typed."""
    uses = Counter(layer.name for layer in layers)
    labelled = {}
    for number, layer in enumerate(layers, 1):
        if not layer.name.isprintable():
            labelled[f"#{number}"] = layer
        else:
            labelled[layer.name if layer.name and uses[layer.name] == 1 else f"{layer.name}#{number}"] = layer
    return labelled


def _tile_number(word: str) -> int | None:
    if word.isdecimal() and len(word) <= len(str(1 << 32)):
        return int(word) & LAST_TILE
    if word[:1].isdecimal():
        raise MapError(f"{word!r} in the legend is not a tile number; list each, with blanks between: 'wall=12 13 14'")
    return None


def _meaning_of_others(tiles: Values, legend: Meanings, layer: Layer) -> str:
    """What the tiles are that the legend leaves out: floor if it lists the walls, and otherwise wall."""
    listed = values.by_meaning(legend)
    lists_walls, lists_floor = "wall" in listed, "floor" in listed
    has_empty_cells = _NO_TILE in tiles
    others = tiles[~values.is_among(tiles, [_NO_TILE, *legend])]
    remedy = values.ask_for_meanings(legend, str)
    if lists_walls and lists_floor and others.size:
        left_out = values.census_in_words(values.census(others), str)
        raise MapError(f"the legend leaves out the tiles {left_out}. {remedy}")
    if others.size and not (has_empty_cells or lists_walls or lists_floor):
        raise MapError(
            f"the layer {layer.name!r} has no empty cell, so all of it would be wall; its tiles are "
            f"{values.census_in_words(values.census(others), str)}: list either the walls or the floor. {remedy}"
        )
    only_empty_cells_are_left = has_empty_cells and _NO_TILE not in legend and not others.size
    if lists_floor and not lists_walls and only_empty_cells_are_left and tiles.any():
        raise MapError(f"the legend leaves no wall, so what are the empty cells (tile 0)? {remedy}")
    return "floor" if lists_walls else "wall"
