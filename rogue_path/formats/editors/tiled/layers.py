"""A Tiled map's layers as the user knows them: their cells, and which of them may hold the walls."""

from collections.abc import Iterable, Sequence
from functools import reduce

import numpy as np

from rogue_path.errors import MapError, RoguePathError, Words, argument
from rogue_path.formats.editors.tiled.document import Document, Layer
from rogue_path.formats.editors.tiled.files import field, parse_file
from rogue_path.formats.editors.tiled.shapes import blocks_its_cell, covered, labels_of, shapes_of
from rogue_path.formats.editors.tiled.tiles import extent, is_moved_by_part_of_a_tile, tiles_of
from rogue_path.formats.editors.values import Cells, Numbers, is_among
from rogue_path.grid import MAX_CELLS
from rogue_path.wording import counted, first_few, phrase

NO_TILE = 0
_NAMES_FOR_WALLS = ("collision", "collider", "wall", "blocked", "blocker", "obstacle")
_MOST_NAMED = 12
_MOST_CELLS = 64 * MAX_CELLS


class Layers:
    def __init__(self, document: Document) -> None:
        self.document, self.box = document, extent(document)
        self.all, self.of_tiles = document.layers, document.tile_layers
        if len(self.all) * self.box.width * self.box.height > _MOST_CELLS:
            raise MapError(f"this map's layers have over {_MOST_CELLS} cells in all; cut it into smaller maps")
        self.notes: list[Words] = []
        """What was left out of the layers that were asked for their walls."""

    def no_cells(self) -> Cells:
        return np.zeros((self.box.height, self.box.width), bool)

    def tiles(self, layer: Layer) -> Numbers:
        return tiles_of(self.document, layer, self.box)

    def painted(self) -> Cells:
        """Where any layer has a tile."""
        return reduce(np.logical_or, (self.tiles(layer) != NO_TILE for layer in self.of_tiles), self.no_cells())

    def colliding(self, layer: Layer) -> Cells:
        """The cells under a layer's tiles or objects that collide, by their own `collides` or by the layer's."""
        if layer.holds_objects:
            return covered(shapes_of(self.document, layer, only_colliding=not layer.collides), self.box)
        if layer.collides:
            return np.not_equal(self.tiles(layer), NO_TILE)
        tiles = self.document.tilesets.colliding
        return is_among(self.tiles(layer), tiles) if tiles else self.no_cells()

    def note_possible_walls(self, is_wall: Cells) -> None:
        """Name the layers that may hold walls which were missed. If none was found, that is any with a pattern."""
        if is_wall.any():
            missed = [each for each in self.all if each not in self.for_walls() and self._has_wall_on(each, ~is_wall)]
        else:
            missed = list(filter(self._could_hold_walls, self.all))
        if missed:
            note = phrase(
                "{layers} may hold walls that were taken for floor; if so, name each layer of walls with {layer}",
                layers=labels(missed),
                layer=argument("layer"),
            )
            self.notes.append(note)

    def _has_wall_on(self, layer: Layer, cells: Cells) -> bool:
        """Whether something on these cells has a word for walls in its name, its layer's or its group's."""
        names = layer.name, *(field(group, "name", "") for group in layer.groups)
        is_named = any(word in _plain(name) for name in names for word in _NAMES_FOR_WALLS)
        if not layer.holds_objects:
            return is_named and bool(self.tiles(layer)[cells].any())
        if not (is_named or self._has_objects_called_walls(layer)):
            return False
        shapes = [each for each in shapes_of(self.document, layer) if is_named or any(map(_is_for_walls, each.labels))]
        return bool(covered(shapes, self.box)[cells].any())

    def _has_objects_called_walls(self, layer: Layer) -> bool:
        return any(_is_for_walls(name) for element, _ in self.document.objects_in(layer) for name in labels_of(element))

    def under_shaped_tiles(self) -> tuple[Cells, Cells]:
        """The cells whose middle a tile's collision shapes cover, and the cells for which that is not known."""
        is_blocked, is_unknown = self.no_cells(), self.no_cells()
        for tiles in map(self.tiles, self.of_tiles):
            used = np.unique(tiles[is_among(tiles, self.document.tilesets.shaped)]).tolist()
            blocks = {tile: blocks_its_cell(self.document, tile) for tile in used}
            is_blocked |= is_among(tiles, (tile for tile in used if blocks[tile]))
            is_unknown |= is_among(tiles, (tile for tile in used if blocks[tile] is None))
        return is_blocked, is_unknown

    def under_objects(self, layer: Layer) -> Cells:
        """Where a layer's objects stand. If some are named or classed as walls, those called otherwise do not count."""
        shapes = shapes_of(self.document, layer)
        areas = [shape for shape in shapes if shape.corners]
        if lines := len(shapes) - len(areas):
            note = counted(
                "{count} object of the layer {layer} is a point, line or text, and was left out",
                "{count} objects of the layer {layer} are points, lines or texts, and were left out",
                lines,
                layer=repr(layer.label),
            )
            self.notes.append(note)
        others = {shape.labels for shape in areas if shape.labels and not any(map(_is_for_walls, shape.labels))}
        if others and any(shape.labels and shape.labels not in others for shape in areas):
            note = phrase(
                "in the layer {layer}, the objects called {names} were not taken for walls",
                layer=repr(layer.label),
                names=listed(sorted({names[0] for names in others})),
            )
            self.notes.append(note)
            areas = [shape for shape in areas if shape.labels not in others]
        return covered(areas, self.box)

    def note_offsets(self, used: Iterable[Layer]) -> None:
        moved = [each for each in used if not each.holds_objects and is_moved_by_part_of_a_tile(self.document, each)]
        if moved:
            self.notes.append(phrase("the offset of {layers} was rounded to whole tiles", layers=labels(moved)))

    def named(self, names: Sequence[str]) -> list[Layer]:
        """The layers that the user names, in any letter case, from the bottom up."""
        chosen = []
        for name in names:
            alike = [layer for layer in self.all if _plain(layer.label) == _plain(name)]
            found = [layer for layer in alike if layer.label == name] or alike
            if len(found) != 1:
                raise self.question(phrase("no layer is named {name}", name=repr(name)))
            chosen += found
        return [layer for layer in self.all if layer in chosen]

    def for_walls(self) -> list[Layer]:
        """The layer whose name says that it holds the walls, if there is one. Several are an error."""
        found = [layer for layer in self.all if _is_for_walls(layer.name)]
        if len(found) > 1 and len(found := list(filter(self._could_hold_walls, found)) or found[:1]) > 1:
            raise self.question(among=found)
        return found

    def only_one(self) -> list[Layer]:
        """The only layer of tiles, or else the only layer. It is an error if objects elsewhere may be the walls."""
        found = self.of_tiles or self.all
        if len(found) != 1:
            raise self.question()
        for other in self.all[1:]:
            is_rival = self._has_objects_called_walls(other) or not self._could_hold_walls(*found)
            if is_rival and self._could_hold_walls(other):
                raise self.question()
        return found

    def question(self, problem: Words = "", among: Sequence[Layer] = ()) -> MapError:
        """The error that asks for a layer, and offers those that could hold the walls."""
        problem = problem or phrase("say which layer holds the walls")
        if offered := list(filter(self._could_hold_walls, among or self.all)):
            words = phrase(
                "{problem}; those that could hold them are {layers}: name one or more with {layer}",
                problem=problem,
                layers=labels(offered),
                layer=argument("layer"),
            )
        else:
            words = phrase("{problem}; no layer has anything that could be walls, so paint some", problem=problem)
        return MapError(words)

    def _could_hold_walls(self, layer: Layer) -> bool:
        """Whether a layer tells some cells from others."""
        cells = covered(shapes_of(self.document, layer), self.box) if layer.holds_objects else self.tiles(layer)
        return bool(cells.min() != cells.max())


def layer_names(path: str) -> list[str]:
    """What the layers of a Tiled map may be called, for completion. There are none if the file cannot be read."""
    try:
        return [layer.label for layer in Layers(Document(parse_file(path), path)).all]
    except (RoguePathError, OSError):
        return []


def labels(layers: Iterable[Layer]) -> str:
    return listed(layer.label for layer in layers)


def listed(names: Iterable[str]) -> str:
    return ", ".join(first_few(list(map(repr, names)), _MOST_NAMED))


def _is_for_walls(name: str) -> bool:
    return _plain(name).removesuffix("s") in _NAMES_FOR_WALLS


def _plain(name: str) -> str:
    return name.strip().lower()
