"""A layer's tile numbers, unpacked. Nothing is unpacked past the size that the map states, which is checked first."""

import base64
import zlib

import numpy as np
from numpy.typing import NDArray

from rogue_path.formats.editors.tiled.document import Chunk, Document, Layer, damaged
from rogue_path.formats.editors.values import Values
from rogue_path.grid import Box, check_size

LAST_TILE = (1 << 28) - 1
"""The four bits above it say how a tile is flipped or turned."""
_TILE = np.dtype("<u4")


def extent(document: Document) -> Box:
    """An infinite map reaches as far as any layer does: its walls alone may leave out much of its floor."""
    chunks = [chunk for each in document.layers for chunk in each.chunks]
    if not chunks:
        raise damaged("no layer has any tiles")
    for chunk in chunks:
        check_size(chunk.width, chunk.height)
    box = Box(
        min(chunk.x for chunk in chunks),
        min(chunk.y for chunk in chunks),
        max(chunk.x + chunk.width for chunk in chunks),
        max(chunk.y + chunk.height for chunk in chunks),
    )
    check_size(box.width, box.height)
    return box


def tiles_of(layer: Layer, box: Box) -> Values:
    tiles = np.zeros((box.height, box.width), np.uint32)
    is_taken = np.zeros(tiles.shape, bool)
    for chunk in layer.chunks:
        top, left = chunk.y - box.top, chunk.x - box.left
        place = np.s_[top : top + chunk.height, left : left + chunk.width]
        if is_taken[place].any():
            raise damaged(f"the chunk at ({chunk.x},{chunk.y}) overlaps another")
        is_taken[place] = True
        tiles[place] = _unpack(chunk, layer)
    tiles &= LAST_TILE
    return tiles


def _unpack(chunk: Chunk, layer: Layer) -> Values:
    count = chunk.width * chunk.height
    try:
        tiles = _numbers(chunk.data, layer, count)
    except (ValueError, OverflowError, zlib.error) as error:
        raise damaged(f"the tiles of the layer {layer.name!r} are damaged ({str(error)[:80]})") from None
    if len(tiles) != count:
        found = "more" if len(tiles) > count else len(tiles)
        raise damaged(f"the layer {layer.name!r} should have {chunk.width}×{chunk.height} tiles, and has {found}")
    return tiles.reshape(chunk.height, chunk.width)


def _numbers(data: str | list[int], layer: Layer, count: int) -> Values:
    if isinstance(data, list):
        if set(map(type, data)) - {int}:
            raise ValueError("not all are whole numbers")
        return _in_range(np.array(data, np.int64))
    if layer.encoding == "csv":
        lines = (line.strip().removesuffix(",") for line in data.splitlines())
        rows = [np.array(line.split(",", count), np.int64) for line in lines if line]
        return _in_range(np.concatenate(rows))
    if layer.encoding == "base64":
        packed = base64.b64decode("".join(data.split()), validate=True)
        # One more shows a lie, without unpacking the rest of it.
        return np.frombuffer(_decompress(packed, layer.compression, (count + 1) * _TILE.itemsize), _TILE)
    raise ValueError(f"{layer.encoding!r} is not csv or base64")


def _in_range(numbers: NDArray[np.int64]) -> Values:
    """Some programs write the flip bits as a sign. -1 is no such tile, but their way to say that there is none."""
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
