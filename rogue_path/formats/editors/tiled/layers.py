"""A Tiled map's layers as the user knows them: their names, their cells, and which of them may hold the walls."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from rogue_path.errors import MapError, RoguePathError, Words, argument
from rogue_path.formats.editors.tiled.document import Document
from rogue_path.formats.editors.tiled.files import LinkedFiles, field
from rogue_path.formats.editors.tiled.shapes import blocks_its_cell, covered, labels_of, shapes_of
from rogue_path.formats.editors.tiled.tiles import extent, is_moved_by_part_of_a_tile, tiles_of
from rogue_path.formats.editors.values import Numbers, is_among
from rogue_path.grid import MAX_CELLS
from rogue_path.wording import counted, first_few, phrase

NO_TILE = 0
_NAMES_FOR_WALLS = ("collision", "collider", "wall", "blocked", "blocker", "obstacle")
_MOST_NAMED = 12
_MOST_CELLS = 64 * MAX_CELLS


class Layers:
    """A layer is known by its label: its name, with its number from the bottom if that is shared or cannot be typed."""

    def __init__(self, document: Document) -> None:
        self.document, self.box = document, extent(document)
        if len(document.layers) * self.box.width * self.box.height > _MOST_CELLS:
            raise MapError(f"this map's layers have over {_MOST_CELLS} cells in all; cut it into smaller maps")
        self.notes: list[Words] = []
        """What was left out of the layers that were asked for their walls."""
        self._by_label = {}
        # Layers of tiles are numbered first, so that adding objects to a map changes no label.
        layers = sorted(document.layers, key=lambda layer: layer.holds_objects)
        uses = Counter(layer.name for layer in layers)
        for number, layer in enumerate(layers, 1):
            name = layer.name if layer.name.isprintable() else ""
            self._by_label[name if name and uses[name] == 1 else f"{name}#{number}"] = layer
        self.of_tiles = [label for label, layer in self._by_label.items() if not layer.holds_objects]
        self.all = list(self._by_label)

    def tiles(self, label: str) -> Numbers:
        return tiles_of(self.document, self._by_label[label], self.box)

    def painted(self) -> NDArray[np.bool_]:
        """Where any layer has a tile."""
        is_painted = np.zeros((self.box.height, self.box.width), bool)
        for label in self.of_tiles:
            is_painted |= self.tiles(label) != NO_TILE
        return is_painted

    def colliding(self, label: str) -> NDArray[np.bool_]:
        """Where a layer has a tile or an object with a true `collides`, which may be the whole layer's."""
        layer, tiles = self._by_label[label], self.document.tilesets.colliding
        if layer.holds_objects:
            return covered(shapes_of(self.document, layer, only_colliding=not layer.collides), self.box)
        if layer.collides:
            return np.not_equal(self.tiles(label), NO_TILE)
        return is_among(self.tiles(label), tiles) if tiles else np.zeros((self.box.height, self.box.width), bool)

    def note_possible_walls(self, is_wall: NDArray[np.bool_]) -> None:
        """Name the layers that may hold walls which were missed. If none was found, that is any with a pattern."""
        if is_wall.any():
            missed = [
                label for label in self.all if label not in self.for_walls() and self._has_wall_on(label, ~is_wall)
            ]
        else:
            missed = list(filter(self._could_hold_walls, self.all))
        if missed:
            note = phrase(
                "{layers} may hold walls that were taken for floor; if so, name each layer of walls with {layer}",
                layers=listed(missed),
                layer=argument("layer"),
            )
            self.notes.append(note)

    def _has_wall_on(self, label: str, cells: NDArray[np.bool_]) -> bool:
        """Whether something on these cells has a word for walls in its name, its layer's or its group's."""
        layer = self._by_label[label]
        names = layer.name, *(field(group, "name", "") for group in layer.groups)
        is_named = any(word in _plain(name) for name in names for word in _NAMES_FOR_WALLS)
        if not layer.holds_objects:
            return is_named and bool(self.tiles(label)[cells].any())
        if not (is_named or self._has_objects_called_walls(label)):
            return False
        shapes = [each for each in shapes_of(self.document, layer) if is_named or any(map(_is_for_walls, each.labels))]
        return bool(covered(shapes, self.box)[cells].any())

    def _has_objects_called_walls(self, label: str) -> bool:
        objects = self.document.objects_in(self._by_label[label])
        return any(_is_for_walls(name) for element, _ in objects for name in labels_of(element))

    def under_shaped_tiles(self) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Where a tile's collision shapes cover the cell's middle, and where it is not known what they cover."""
        is_blocked, is_unknown = np.zeros((2, self.box.height, self.box.width), bool)
        shaped = self.document.tilesets.shaped
        for label in self.of_tiles if shaped else ():
            tiles = self.tiles(label)
            used = np.unique(tiles[is_among(tiles, shaped)]).tolist()
            blocks = {tile: blocks_its_cell(self.document, tile) for tile in used}
            is_blocked |= is_among(tiles, (tile for tile in used if blocks[tile]))
            is_unknown |= is_among(tiles, (tile for tile in used if blocks[tile] is None))
        return is_blocked, is_unknown

    def under_objects(self, label: str) -> NDArray[np.bool_]:
        """Where a layer's objects stand. If some are named or classed as walls, those called otherwise do not count."""
        shapes = shapes_of(self.document, self._by_label[label])
        if lines := sum(not shape.corners for shape in shapes):
            note = counted(
                "{count} object of the layer {layer} is a point, line or text, and was left out",
                "{count} objects of the layer {layer} are points, lines or texts, and were left out",
                lines,
                layer=repr(label),
            )
            self.notes.append(note)
        areas = [shape for shape in shapes if shape.corners]
        others = {shape.labels for shape in areas if shape.labels and not any(map(_is_for_walls, shape.labels))}
        if others and any(shape.labels and shape.labels not in others for shape in areas):
            names = listed(sorted({labels[0] for labels in others}))
            note = phrase(
                "in the layer {layer}, the objects called {names} were not taken for walls",
                layer=repr(label),
                names=names,
            )
            self.notes.append(note)
            areas = [shape for shape in areas if shape.labels not in others]
        return covered(areas, self.box)

    def note_offsets(self, labels: Iterable[str]) -> None:
        moved = [
            each
            for each in labels
            if each in self.of_tiles and is_moved_by_part_of_a_tile(self.document, self._by_label[each])
        ]
        if moved:
            self.notes.append(phrase("the offset of {layers} was rounded to whole tiles", layers=listed(moved)))

    def named(self, names: Sequence[str]) -> list[str]:
        """The layers that the user names, in any letter case, from the bottom up."""
        chosen = []
        for name in names:
            found = [name] if name in self.all else [label for label in self.all if _plain(label) == _plain(name)]
            if len(found) != 1:
                raise self.question(phrase("no layer is named {name}", name=repr(name)))
            chosen += found
        return [label for label in self.all if label in chosen]

    def for_walls(self) -> list[str]:
        """The layer whose name says that it holds the walls, if there is one. Several are an error."""
        found = [label for label, layer in self._by_label.items() if _is_for_walls(layer.name)]
        if len(found) > 1 and len(found := list(filter(self._could_hold_walls, found)) or found[:1]) > 1:
            raise self.question(among=found)
        return found

    def only_one(self) -> list[str]:
        """The only layer of tiles, or else the only layer. It is an error if objects elsewhere may be the walls."""
        found = self.of_tiles or self.all
        if len(found) != 1:
            raise self.question()
        for label in (label for label in self.all if label not in found):
            is_rival = self._has_objects_called_walls(label) or not self._could_hold_walls(*found)
            if is_rival and self._could_hold_walls(label):
                raise self.question()
        return found

    def question(self, problem: Words = "", among: Sequence[str] = ()) -> MapError:
        """The error that asks for a layer, and offers those that could hold the walls."""
        problem = problem or phrase("say which layer holds the walls")
        if not (offered := list(filter(self._could_hold_walls, among or self.all))):
            return MapError(
                phrase("{problem}; no layer has anything that could be walls, so paint some", problem=problem)
            )
        question = phrase(
            "{problem}; those that could hold them are {layers}: name one or more with {layer}",
            problem=problem,
            layers=listed(offered),
            layer=argument("layer"),
        )
        return MapError(question)

    def _could_hold_walls(self, label: str) -> bool:
        """Whether a layer tells some cells from others."""
        is_of_tiles = label in self.of_tiles
        cells = self.tiles(label) if is_of_tiles else covered(shapes_of(self.document, self._by_label[label]), self.box)
        return bool(cells.min() != cells.max())


def layer_names(path: str) -> list[str]:
    """What the layers of a Tiled map may be called, for completion. There are none if the file cannot be read."""
    try:
        return Layers(Document(LinkedFiles().read(os.path.basename(path), path)[0], path)).all
    except (RoguePathError, OSError):
        return []


def listed(names: Iterable[str]) -> str:
    return ", ".join(first_few(list(map(repr, names)), _MOST_NAMED))


def _is_for_walls(name: str) -> bool:
    return _plain(name).removesuffix("s") in _NAMES_FOR_WALLS


def _plain(name: str) -> str:
    return name.strip().lower()
