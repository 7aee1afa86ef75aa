"""As much of a Tiled map as says where its tiles and objects are, and which of them collide."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from rogue_path.errors import MapError
from rogue_path.formats.editors.tiled.files import LinkedFiles, children, field, number, whole_number
from rogue_path.formats.editors.tiled.tmx import Element, damaged

LAST_TILE = (1 << 28) - 1
"""The four bits above it say how a tile is flipped or turned."""

Vector = tuple[float, float]


class Layer:
    """A layer of tiles or of objects. Its `offset` on the screen, in pixels, includes that of the `groups` round it."""

    def __init__(self, name: str, element: Element, offset: Vector = (0, 0), groups: tuple[Element, ...] = ()) -> None:
        self.name, self.element, self.offset, self.groups = name, element, offset, groups
        self.label = name if name.isprintable() else ""
        """What the user calls the layer. `Document` adds its number from the bottom if this is shared or empty."""
        self.holds_objects = element.get("type") == "objectgroup"

    @property
    def collides(self) -> bool:
        """Whether the layer, or a group that it lies in, has a true `collides`."""
        return any(map(says_it_collides, (self.element, *self.groups)))


class Tilesets:
    def __init__(self, entries: list[Element], files: LinkedFiles, named_in: str | None) -> None:
        self._by_first_tile = {
            whole_number(entry, "firstgid", 1): entry | files.read(source, named_in)[0] if source else entry
            for entry, source in ((entry, field(entry, "source", "")) for entry in entries)
        }
        self.colliding: set[int] = set()
        self.shaped: dict[int, Element] = {}
        """The shapes from Tiled's collision editor, for each tile that has some and has no `collides`."""
        for first, tileset in self._by_first_tile.items():
            for tile in _tiles_of(tileset):
                collides = says_it_collides(tile)
                is_shaped = collides is None and "objectgroup" in tile
                if (collides or is_shaped) and 0 < (tile_number := first + whole_number(tile, "id")) <= LAST_TILE:
                    if collides:
                        self.colliding.add(tile_number)
                    else:
                        self.shaped[tile_number] = field(tile, "objectgroup", {})

    def holding(self, tile: int) -> Element:
        first = max((first for first in self._by_first_tile if first <= tile), default=None)
        return {} if first is None else self._by_first_tile[first]


def _tiles_of(tileset: Element) -> list[Element]:
    """The tiles that have properties or shapes."""
    if isinstance(tileset.get("tiles"), list):
        return children(tileset, "tiles")
    # Before version 1.2, Tiled's JSON kept the properties in an object of their own, by the tile's ID.
    older: Element = field(tileset, "tileproperties", {})
    return [{"id": id, "properties": properties} for id, properties in older.items()]


def says_it_collides(element: Element) -> bool | None:
    """The `collides` of a tile or an object, if it has one. XML and old JSON write every value as text."""
    properties = element.get("properties")
    if isinstance(properties, dict):
        element = {"properties": [{"name": name, "value": value} for name, value in properties.items()]}
    for each in children(element, "properties"):
        if str(each.get("name")).lower() == "collides":
            return str(each.get("value")).lower() in ("true", "1")
    return None


class Document:
    def __init__(self, root: Element, path: str | None) -> None:
        if (kind := field(root, "type", "map")) != "map":
            raise MapError(f"this is a {kind[:20]!r}, not a Tiled map; give the map's file")
        self.orientation = field(root, "orientation", "orthogonal").strip().lower()
        if self.orientation not in ("orthogonal", "isometric", "oblique"):
            raise MapError(
                f"this Tiled map is {self.orientation[:20]!r}, so its cells are not known to lie in rows and columns; "
                "only orthogonal, isometric and oblique maps are read"
            )
        self.root, self._path = root, path
        self.layers = sorted(_layers_in(root, (0, 0)), key=lambda layer: layer.holds_objects)
        """The layers from the bottom up. Those of tiles come first, so that adding objects changes no label."""
        self.tile_layers = [layer for layer in self.layers if not layer.holds_objects]
        uses = Counter(layer.name for layer in self.layers)
        for place, layer in enumerate(self.layers, 1):
            if not layer.label or uses[layer.name] > 1:
                layer.label += f"#{place}"
        self.is_infinite = any("chunks" in layer.element for layer in self.layers)
        self.files = LinkedFiles()
        self.tilesets = Tilesets(children(root, "tilesets"), self.files, path)
        self._templates: dict[str, tuple[Element, Tilesets]] = {}

    def objects_in(self, layer: Layer) -> Iterator[tuple[Element, Tilesets]]:
        """Each object with what its template adds, and the tilesets that its tile's number refers to."""
        for element in children(layer.element, "objects"):
            template, tilesets = self._template(field(element, "template", ""))
            yield template | element, self.tilesets if "gid" in element else tilesets

    def _template(self, name: str) -> tuple[Element, Tilesets]:
        if name not in self._templates:
            root, path = self.files.read(name, self._path) if name else ({}, None)
            self._templates[name] = field(root, "object", {}), Tilesets([field(root, "tileset", {})], self.files, path)
        return self._templates[name]

    @cached_property
    def tile_size(self) -> Vector:
        size = number(self.root, "tilewidth"), number(self.root, "tileheight")
        if min(size) < 1:
            raise damaged("the map does not give the size of its tiles")
        return size

    @cached_property
    def _axes(self) -> tuple[Vector, Vector]:
        """The pixels on the screen that one column moves, and that one row moves."""
        width, height = self.tile_size
        if self.orientation == "isometric":
            return (width / 2, height / 2), (-width / 2, height / 2)
        is_skewed = self.orientation == "oblique"
        return (width, number(self.root, "skewy") * is_skewed), (number(self.root, "skewx") * is_skewed, height)

    def on_screen(self, columns: float, rows: float) -> Vector:
        across, down = self._axes
        return columns * across[0] + rows * down[0], columns * across[1] + rows * down[1]

    def in_cells(self, x: float, y: float) -> Vector:
        """The columns and rows that a move on the screen amounts to."""
        if not (x or y):
            return 0, 0
        across, down = self._axes
        if not (area := across[0] * down[1] - across[1] * down[0]):
            raise damaged("the map is skewed flat")
        return (x * down[1] - y * down[0]) / area, (y * across[0] - x * across[1]) / area


def _layers_in(group: Element, offset: Vector, groups: tuple[Element, ...] = ()) -> Iterator[Layer]:
    for element in children(group, "layers"):
        kind = field(element, "type", "tilelayer")
        moved = offset[0] + number(element, "offsetx"), offset[1] + number(element, "offsety")
        if kind == "group":
            yield from _layers_in(element, moved, (*groups, element))
        elif kind in ("tilelayer", "objectgroup"):
            yield Layer(field(element, "name", ""), element, moved, groups)
