"""The game's `.gat`: GRAT, a version, u32 width, u32 height, then for each cell four heights and a type."""

import sys
from array import array

from rogue_path.errors import MapError
from rogue_path.formats.binary import bitwise_and, number_at
from rogue_path.formats.content import FORMAT_ARGUMENT, Content
from rogue_path.formats.ragnarok.layout import CELL_TYPES, check_length, game_grid
from rogue_path.formats.surface import HEIGHT, WATER
from rogue_path.grid import Grid
from rogue_path.wording import phrase

_HEADER_BYTES, _CELL_BYTES = 14, 20
_EXPONENTS_AT, _TYPE_AT, _FLAGS_AT = (3, 7, 11, 15), 16, 19
_UNDER_WATER = 0x80
"""The flag by which version 1.3 marks water. Earlier versions leave that to the water level in the `.rsw`."""


def read(content: Content) -> Grid:
    data = content.binary
    if not data.startswith(b"GRAT"):
        problem = phrase(
            "a .gat file begins with GRAT and this does not; if it is another format, give {option}",
            option=FORMAT_ARGUMENT,
        )
        raise MapError(problem)
    width, height = number_at(data, 6, 4), number_at(data, 10, 4)
    check_length(data, width, height, _HEADER_BYTES, _CELL_BYTES)
    relief = HEIGHT if _has_heights(data) else 0
    surface_by_flags = bytes(relief | (WATER if flags & _UNDER_WATER else 0) for flags in range(256))
    surface = _of_each_cell(data, _FLAGS_AT).translate(surface_by_flags)
    return game_grid(width, height, _of_each_cell(data, _TYPE_AT), CELL_TYPES, surface)


def water_below(data: bytes, level: int) -> bytes:
    """For each cell from the south, WATER if its type is 0 and its first corner is under the level."""
    numbers = array("f", data[_HEADER_BYTES:])
    if sys.byteorder == "big":
        numbers.byteswap()
    is_under = bytes(map(float(level).__lt__, numbers[:: _CELL_BYTES // numbers.itemsize]))  # Heights grow downward.
    is_plain = _of_each_cell(data, _TYPE_AT).translate(b"\1".ljust(256, b"\0"))
    return bitwise_and(is_under, is_plain).replace(b"\1", bytes([WATER]))


def _of_each_cell(data: bytes, offset: int) -> bytes:
    return data[_HEADER_BYTES + offset :: _CELL_BYTES]


def _has_heights(data: bytes) -> bool:
    """Whether any height is other than 0. The last byte of a float is 00 or 80 only if it is 0, or next to it."""
    return any(_of_each_cell(data, offset).translate(None, b"\x00\x80") for offset in _EXPONENTS_AT)
