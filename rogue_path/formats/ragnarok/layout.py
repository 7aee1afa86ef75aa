# cython: language_level=3, initializedcheck=False, wraparound=False
"""Compiled: what the Ragnarok formats share, which is a stated size, a code a cell, and the south row first."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import cython
from cython import ulonglong as Word

from rogue_path.errors import MapError
from rogue_path.formats.binary import bitwise_or, upside_down
from rogue_path.formats.surface import CLIFF, WATER
from rogue_path.grid import FLOOR, GAP, WALL, Grid, check_size

Words: Any = cython.typedef(cython.ulonglong[::1])  # type: ignore[misc]
_ONES = cython.declare(cython.const[Word], 0x0101010101010101)


class CodeTable(NamedTuple):
    """The terrain and the surface of each of a format's 256 codes."""

    terrain: bytes
    surface: bytes

    @classmethod
    def of(cls, by_code: Sequence[tuple[int, int]]) -> "CodeTable":
        """Codes past the end of the list are walls."""
        terrain, surface = zip(*by_code, strict=True)
        return cls(bytes(terrain).ljust(256, bytes([WALL])), bytes(surface).ljust(256, b"\0"))


CELL_TYPES = CodeTable.of([(FLOOR, 0), (WALL, 0), (FLOOR, 0), (FLOOR, WATER), (FLOOR, 0), (GAP, CLIFF), (FLOOR, 0)])
"""The cell types of `.gat` files and of the servers' caches, as both servers read them."""
_GAME_MAP = Grid(1, 1, bytes([WALL]), y_up=True, has_dead_edge=True)
"""Each map is made by altering this one, since checking the cells that a table gave would add a third to the time."""


def check_header_is_whole(data: bytes, header_bytes: int) -> None:
    if len(data) < header_bytes:
        raise MapError("the file ends inside its header; get the file again")


def check_length(data: bytes, width: int, height: int, header_bytes: int, cell_bytes: int) -> None:
    check_header_is_whole(data, header_bytes)
    expected = header_bytes + cell_bytes * width * height
    if len(data) != expected:
        raise MapError(
            f"the header says {width}×{height} cells, which is {expected} bytes, but there are {len(data)}; "
            "the file is damaged or in another format"
        )
    check_size(width, height)


def game_grid(width: int, height: int, codes: bytes, table: CodeTable, more_surface: bytes = b"") -> Grid:
    """Make a map of `codes` and `more_surface`, which have the south row first. The caller has checked the size."""
    codes = upside_down(codes, width)
    cells, surface = translated(codes, table.terrain), translated(codes, table.surface)
    if more_surface:
        surface = bitwise_or(surface, upside_down(more_surface, width))
    surface = b"" if surface == bytes(len(surface)) else surface
    return _GAME_MAP.altered(width=width, height=height, cells=cells, top_left=(0, height - 1), surface=surface)


def translated(codes: bytes, table: bytes) -> bytes:
    """Translate codes by a table. Nearly all are 0 or 1, and taking those eight at a time beats `bytes.translate`."""
    padded = bytearray(codes)
    padded += bytes(-len(codes) % 8)
    words: Words = memoryview(padded).cast("Q")
    for_0: Word = table[0]
    for_1: Word = table[1]
    at: cython.Py_ssize_t
    shift: cython.int
    for at in range(len(words)):
        given: Word = words[at]
        result: Word = 0
        if given & _ONES == given:
            result = given * for_1 + (given ^ _ONES) * for_0
        else:
            for shift in range(0, 64, 8):
                byte: Word = table[given >> shift & 255]
                result |= byte << shift
        words[at] = result
    return bytes(memoryview(padded)[: len(codes)])
