"""Tiled's JSON."""

import json
from collections.abc import Iterator
from typing import TypeVar

from rogue_path.formats.editors.tiled.document import Chunk, Document, Layer, damaged, says_it_collides

Value = TypeVar("Value")
Object = dict[str, object]

_KINDS: dict[type, str] = {int: "a whole number", str: "text", list: "an array", dict: "an object"}


def parse(text: str) -> Document:
    try:
        root = json.loads(text, parse_float=_number)
        document = Document(_field(root, "orientation", "orthogonal"))
        _add_layers(document, root, root)
        tilesets: list[Object] = _field(root, "tilesets", [])
        document.colliding = {tile for tileset in tilesets for tile in _colliding(tileset)}
    except json.JSONDecodeError as error:
        raise damaged(f"the JSON is damaged ({error.msg})", error.lineno, error.colno) from None
    except RecursionError:
        raise damaged("the JSON is nested too deeply") from None
    except ValueError as error:
        raise damaged(str(error).partition(";")[0]) from None
    return document


def _number(spelling: str) -> float:
    """Some programs write every number with a point."""
    number = float(spelling)
    return int(number) if number.is_integer() else number


def _colliding(tileset: Object) -> Iterator[int]:
    """Before version 1.2, Tiled kept the properties in an object of their own, by the tile's ID."""
    first = _field(tileset, "firstgid", 1)
    older: Object = _field(tileset, "tileproperties", {})
    for number, named in older.items():
        if isinstance(named, dict) and any(says_it_collides(*pair) for pair in named.items()):
            yield first + int(number)
    tiles = tileset.get("tiles")
    for tile in tiles if isinstance(tiles, list) else ():
        properties: list[Object] = _field(tile, "properties", [])
        if any(says_it_collides(_field(each, "name", ""), each.get("value")) for each in properties):
            yield first + _field(tile, "id", 0)


def _add_layers(document: Document, group: Object, root: Object) -> None:
    entries: list[Object] = _field(group, "layers", [])
    for entry in entries:
        kind = _field(entry, "type", "tilelayer")
        if kind == "group":
            _add_layers(document, entry, root)
        elif kind == "objectgroup":
            document.object_layers.append(_field(entry, "name", ""))
        elif kind == "tilelayer":
            name, encoding, compression = (_field(entry, key, "") for key in ("name", "encoding", "compression"))
            document.layers.append(Layer(name, _chunks(entry, root), encoding, compression))


def _chunks(layer: Object, root: Object) -> list[Chunk]:
    if "chunks" not in layer:
        return [_chunk({"width": root.get("width"), "height": root.get("height"), **layer, "x": 0, "y": 0})]
    entries: list[Object] = _field(layer, "chunks", [])
    return list(map(_chunk, entries))


def _chunk(entry: Object) -> Chunk:
    x, y, width, height = (_field(entry, key, 0) for key in ("x", "y", "width", "height"))
    data = entry.get("data")
    if not isinstance(data, str | list):
        raise ValueError('a layer has no "data"')
    return Chunk(x, y, width, height, data)


def _field(entry: object, key: str, default: Value) -> Value:
    """A value of the same type as its default."""
    if not isinstance(entry, dict):
        raise ValueError(f'an object with "{key}" is missing')
    value: Value | None = entry.get(key)
    if value is not None and type(value) is not type(default):
        raise ValueError(f'"{key}" is not {_KINDS[type(default)]}')
    return default if value is None else value
