"""A layer's tile numbers, unpacked. Nothing is unpacked past the size that the map states, which is checked first."""

import base64
import zlib
from math import ceil
from operator import countOf

import numpy as np
from numpy.typing import NDArray

from rogue_path.formats.editors.tiled.document import LAST_TILE, Document, Layer
from rogue_path.formats.editors.tiled.files import children, field, whole_number
from rogue_path.formats.editors.tiled.tmx import Element, damaged
from rogue_path.formats.editors.values import Numbers
from rogue_path.grid import MAX_COORDINATE, Box, check_size

_TILE = np.dtype("<u4")


def extent(document: Document) -> Box:
    """The map's rectangle. An infinite map reaches as far as any layer, as its walls may leave out much floor."""
    boxes = [box for layer in document.tile_layers for box, _ in _chunks(document, layer, document.is_infinite)]
    lefts, tops, rights, bottoms = zip(*boxes or [_box_of(document.root, 0, 0)], strict=True)
    box = Box(min(lefts), min(tops), max(rights), max(bottoms))
    check_size(box.width, box.height)
    return box


def _chunks(document: Document, layer: Layer, is_moved: bool = True) -> list[tuple[Box, Element]]:
    """The rectangles of tiles in a layer. It has one, or any number if the map is infinite."""
    # A cell takes the tile that lies over its middle.
    across, down = (ceil(cells - 0.5) for cells in _offset(document, layer)) if is_moved else (0, 0)
    if not document.is_infinite or layer.element.get("data"):
        return [(_box_of(document.root | layer.element, across, down), layer.element)]
    return [
        (_box_of(chunk, whole_number(chunk, "x") + across, whole_number(chunk, "y") + down), chunk)
        for chunk in children(layer.element, "chunks")
    ]


def _offset(document: Document, layer: Layer) -> tuple[float, float]:
    across, down = document.in_cells(*layer.offset)
    if not abs(across) + abs(down) <= MAX_COORDINATE:
        raise damaged(f"the layer {layer.name!r} is moved too far")
    return across, down


def is_moved_by_part_of_a_tile(document: Document, layer: Layer) -> bool:
    return any(cells % 1 for cells in _offset(document, layer))


def _box_of(element: Element, left: int, top: int) -> Box:
    width, height = whole_number(element, "width"), whole_number(element, "height")
    check_size(width, height)
    return Box(left, top, left + width, top + height)


def tiles_of(document: Document, layer: Layer, box: Box) -> Numbers:
    """A layer's tile for each cell of the box. What an offset moves out of the box is off the map."""
    tiles = np.zeros((box.height, box.width), np.uint32)
    is_taken = np.zeros(tiles.shape, bool)
    for own, chunk in _chunks(document, layer):
        part = Box(
            max(own.left, box.left), max(own.top, box.top), min(own.right, box.right), min(own.bottom, box.bottom)
        )
        if min(part.width, part.height) > 0:
            if is_taken[_within(part, box)].any():
                raise damaged(f"the chunk at ({own.left},{own.top}) overlaps another")
            is_taken[_within(part, box)] = True
            tiles[_within(part, box)] = _unpack(chunk, own, layer)[_within(part, own)]
    tiles &= LAST_TILE
    return tiles


def _within(part: Box, whole: Box) -> tuple[slice, slice]:
    return slice(part.top - whole.top, part.bottom - whole.top), slice(part.left - whole.left, part.right - whole.left)


def _unpack(chunk: Element, box: Box, layer: Layer) -> Numbers:
    count = box.width * box.height
    encoding, compression = (field(layer.element, key, "") for key in ("encoding", "compression"))
    try:
        tiles = _numbers(chunk.get("data"), encoding, compression, count)
    except (ValueError, OverflowError, zlib.error) as error:
        raise damaged(f"the tiles of the layer {layer.name!r} are damaged ({str(error)[:80]})") from None
    if len(tiles) != count:
        found = "more" if len(tiles) > count else len(tiles)
        raise damaged(f"the layer {layer.name!r} should have {box.width}×{box.height} tiles, and has {found}")
    return tiles.reshape(box.height, box.width)


def _numbers(data: object, encoding: str, compression: str, count: int) -> Numbers:
    if isinstance(data, list):
        if countOf(map(type, data), int) != len(data):
            raise ValueError("not all are whole numbers")
        return _in_range(np.fromiter(data, np.int64, len(data)))
    if not isinstance(data, str):
        raise ValueError("there are none")
    if encoding == "csv":
        lines = (line.strip().removesuffix(",") for line in data.splitlines())
        rows = [np.array(line.split(",", count), np.int64) for line in lines if line]
        return _in_range(np.concatenate(rows))
    if encoding == "base64":
        packed = base64.b64decode("".join(data.split()), validate=True)
        # One tile more than the stated size is enough to show that the size is wrong.
        return np.frombuffer(_decompress(packed, compression, (count + 1) * _TILE.itemsize), _TILE)
    raise ValueError(f"{encoding!r} is not csv or base64")


def _in_range(numbers: NDArray[np.int64]) -> Numbers:
    """The numbers as unsigned, since some programs write the flip bits as a sign. -1 for no tile is refused."""
    if ((numbers < -(1 << 31)) | (numbers >= 1 << 32) | (numbers == -1)).any():
        raise ValueError("a number is out of range")
    return numbers.astype(np.uint32)


def _decompress(packed: bytes, compression: str, most: int) -> bytes:
    if not compression:
        return packed
    if compression == "zstd":
        return _decompress_zstd(packed, most)
    if compression not in ("zlib", "gzip"):
        raise ValueError(f"{compression!r} is not zlib, gzip or zstd")
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)  # which takes either header
    unpacked = unpacker.decompress(packed, most)
    if len(unpacked) < most and not unpacker.eof:
        raise ValueError("they are cut short")
    return unpacked


def _decompress_zstd(packed: bytes, most: int) -> bytes:
    import zstandard

    try:
        return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    except zstandard.ZstdError as error:
        raise ValueError(error) from None
