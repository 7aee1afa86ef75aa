"""Which layers of a Tiled map hold the walls, and which of their tiles and objects are walls."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from rogue_path.errors import MapError, Words, argument, sentences
from rogue_path.formats.content import Content
from rogue_path.formats.editors import values
from rogue_path.formats.editors.tiled.document import LAST_TILE, Document, Layer
from rogue_path.formats.editors.tiled.files import parse
from rogue_path.formats.editors.tiled.layers import NO_TILE, Layers, labels, listed
from rogue_path.formats.editors.values import Cells, Meanings, Numbers
from rogue_path.formats.reading import Reading
from rogue_path.formats.text.legend import COLLIDES, REST, Legend, split_meaning, what_is_0
from rogue_path.wording import phrase

Areas = list[tuple[str, Cells]]
"""Meanings with the cells that have them. A later area lies over an earlier, but walls lie on top and floor below."""


def read(content: Content) -> Reading:
    document = Document(parse(content.text), content.path)
    layers, legend = Layers(document), values.read_legend(content.options.legend)
    named = layers.named(content.options.layer)
    has_legend = bool(legend.keys() & {COLLIDES, REST}) or any(word[0].isdecimal() for word in legend)
    if COLLIDES in legend and not any(layers.colliding(layer).any() for layer in named or layers.all):
        problem = phrase("the legend names collides, and nothing there has a true collides property; set it in Tiled")
        raise MapError(sentences(problem, *_missing_files(document)))
    if named or has_legend:
        chosen = named or (layers.all if COLLIDES in legend else _layer_for_a_legend(layers))
        areas = _by_legend(layers, chosen, legend)
    else:
        areas = _with_shaped_tiles(layers)
        layers.note_possible_walls(_walls_of(areas))
    if document.is_infinite and "0" not in legend:
        areas += _outside_the_painted(layers, areas)
    return _reading_of(areas, layers)._replace(notes=(*_missing_files(document), *layers.notes))


def _walls_of(areas: Areas) -> Cells:
    return reduce(np.logical_or, (cells for meaning, cells in areas if meaning == "wall"))


def _missing_files(document: Document) -> list[Words]:
    if not document.files.missing:
        return []
    note = phrase(
        "the map names files that were not found, so their collides and shapes are unknown: {files}",
        files=listed(document.files.missing),
    )
    return [note]


def _layer_for_a_legend(layers: Layers) -> list[Layer]:
    """The layer that is named for walls, or else the only one. A legend's numbers need a layer of tiles."""
    found = layers.for_walls() or layers.of_tiles
    if len(found) != 1 or found[0].holds_objects:
        raise layers.question()
    return found


def _with_shaped_tiles(layers: Layers) -> Areas:
    """The default walls, and the tiles whose collision shapes block their cells."""
    if not layers.document.tilesets.shaped:
        return _by_default(layers, has_other_walls=False)
    is_blocked, is_unknown = layers.under_shaped_tiles()
    areas = _by_default(layers, has_other_walls=bool(is_blocked.any()))
    is_open = ~_walls_of(areas)
    if (is_unknown & is_open & ~is_blocked).any():
        raise layers.question(
            phrase("collision shapes are not read on large or slanted tiles, so say which layer holds the walls")
        )
    if (is_blocked & is_open).any():
        note = phrase(
            "tiles whose collision shapes cover their middles were taken for wall. If the game does not test them, "
            "name the walls with {layer}",
            layer=argument("layer"),
        )
        layers.notes.append(note)
    return [*areas, ("wall", is_blocked)]


def _by_default(layers: Layers, has_other_walls: bool) -> Areas:
    """The walls are whatever collides, on any layer, and all that is on the layer named for walls."""
    is_wall, used = layers.no_cells(), []
    for layer in layers.all:
        if (cells := layers.colliding(layer)).any():
            is_wall |= cells
            used.append(layer)
    if not (used or layers.document.tilesets.colliding or has_other_walls):
        return _by_legend(layers, layers.for_walls() or layers.only_one(), {})
    layers.note_offsets(used)
    if len(used) > 1:
        note = phrase(
            "what collides on the layers {layers} was taken for wall. If the game tests only some, "
            "name them with {layer} and give {legend}",
            layers=labels(used),
            layer=argument("layer"),
            legend=argument("legend", "wall=collides"),
        )
        layers.notes.append(note)
    # Where the layer for walls has things that collide, or has no empty cell, its other tiles are floor.
    for layer in layers.for_walls():
        if layer not in used and (layer.holds_objects or NO_TILE in layers.tiles(layer)):
            return [("wall", is_wall), *_by_legend(layers, [layer], {})]
    return [("wall", is_wall)]


def _by_legend(layers: Layers, chosen: Sequence[Layer], legend: Legend) -> Areas:
    """What the legend makes of the chosen layers. With no legend, every tile and object on them is wall."""
    layers.note_offsets(chosen)
    areas: dict[str, Cells] = {}
    is_empty = ~layers.no_cells()
    empty_meaning = "floor"
    for layer in chosen:
        if not layer.holds_objects:
            tiles = layers.tiles(layer)
            is_empty &= tiles == NO_TILE
            colliding: Meanings = {}
            if COLLIDES in legend:
                colliding = dict.fromkeys(np.unique(tiles[layers.colliding(layer)]).tolist(), legend[COLLIDES])
            named = colliding | values.meanings_in(legend, _tile_number, tiles)
            others = legend.get(REST) or _meaning_of_others(tiles, named, legend, layer.label)
            empty_meaning = named.get(NO_TILE) or legend.get(REST, empty_meaning)
            found = _areas_of(tiles, named, others)
        elif COLLIDES in legend:
            found = [(legend[COLLIDES], layers.colliding(layer))]
        else:
            found = [("wall", layers.under_objects(layer))]
        for meaning, cells in found:
            areas[meaning] = areas.pop(meaning, False) | cells
    return [(empty_meaning, is_empty), *areas.items()]


def _areas_of(tiles: Numbers, named: Meanings, others: str) -> Areas:
    areas = [(others, ~values.is_among(tiles, [NO_TILE, *named]))]
    for meaning in dict.fromkeys(named.values()):
        areas.append((meaning, values.is_among(tiles, (tile for tile in named if tile and named[tile] == meaning))))
    return areas


def _outside_the_painted(layers: Layers, areas: Areas) -> Areas:
    """Wall off what no layer paints, since an infinite map's chunks reach further than its tiles."""
    is_outside = ~layers.painted()
    if _walls_of([*areas, ("wall", is_outside)]).all():
        layers.notes.append(phrase("this infinite map paints no floor, so its empty cells were taken for floor"))
        return []
    return [("wall", is_outside)]


def _reading_of(areas: Areas, layers: Layers) -> Reading:
    """Make a map of the areas. Each meaning gets a greater number than those under it, and the greatest wins."""
    in_order = dict.fromkeys(meaning for meaning, _ in areas if meaning not in ("floor", "wall"))
    meanings = dict(enumerate([*in_order, "wall"], 1))
    numbers = np.zeros((layers.box.height, layers.box.width), np.uint16)
    for number, wanted in meanings.items():
        for cells in (cells for meaning, cells in areas if meaning == wanted):
            np.maximum(numbers, cells * np.uint16(number), out=numbers)
    return values.reading_of(numbers, meanings, "floor", (layers.box.left, layers.box.top))


def _tile_number(word: str) -> int | None:
    if word.isdecimal() and len(word) <= len(str(1 << 32)):
        return int(word) & LAST_TILE
    if word[:1].isdecimal():
        raise MapError(f"{word!r} in the legend is not a tile number; give numbers and ranges, as in 'wall=12 20-29'")
    return None


def _meaning_of_others(tiles: Numbers, named: Meanings, legend: Legend, label: str) -> str:
    """What the tiles are that the legend leaves out: floor if it lists the walls, and otherwise wall."""
    meanings = {split_meaning(legend[word])[0] for word in legend if word == COLLIDES or word[0].isdecimal()}
    lists_walls, lists_floor = "wall" in meanings, "floor" in meanings
    has_empty_cells = NO_TILE in tiles
    others = tiles[~values.is_among(tiles, [NO_TILE, *named])]
    if lists_walls and lists_floor and others.size:
        raise MapError(sentences(phrase("the legend leaves out some tiles"), values.ask_about(others, legend)))
    if others.size and not (has_empty_cells or lists_walls or lists_floor):
        problem = phrase(
            "the layer {layer} has no empty cell, so all of it would be wall; list either the walls or the floor",
            layer=repr(label),
        )
        raise MapError(sentences(problem, values.ask_about(others, legend)))
    only_empty_cells_are_left = has_empty_cells and NO_TILE not in named and not others.size
    if lists_floor and not lists_walls and only_empty_cells_are_left and tiles.any():
        raise MapError(what_is_0(values.ask_about(tiles, legend)))
    return "floor" if lists_walls else "wall"
