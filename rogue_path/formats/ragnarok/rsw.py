"""The head of the game's `.rsw`: GRSW, a version, four file names, and the water level as a float."""

import math
import struct

from rogue_path.formats.binary import bitwise_or, upside_down
from rogue_path.formats.ragnarok import gat
from rogue_path.grid import Grid

HEAD_BYTES = 175
"""How much of the file is looked at."""
_NAME_BYTES = 40


def _end_of_names(data: bytes) -> int | None:
    """Where the four file names end. Before version 1.4 there are only three, and none is a `.gat`."""
    version = tuple(data[4:6])
    at = 171 if version >= (2, 5) else 167 if version >= (2, 2) else 166
    return at if data.startswith(b"GRSW") and version >= (1, 4) and len(data) >= at else None


def gat_name(data: bytes) -> str | None:
    """The third file name in lower case, if it is that of a `.gat`."""
    end = _end_of_names(data)
    written = data[end - 2 * _NAME_BYTES : end - _NAME_BYTES].partition(b"\0")[0] if end else b""
    name = written.decode("cp949", "surrogateescape").lower()
    return name if name.endswith(".gat") else None


def water_level(data: bytes) -> int | None:
    """The level that the servers find, if any. From version 2.6 it is not in this file."""
    at = _end_of_names(data)
    if at is None or tuple(data[4:6]) > (2, 5) or len(data) < at + 4:
        return None
    (level,) = struct.unpack_from("<f", data, at)
    return int(level) if math.isfinite(level) else None


def with_water(grid: Grid, gat_data: bytes, rsw_data: bytes) -> Grid:
    """Add water to the `grid` that was read from `gat_data`."""
    level = water_level(rsw_data)
    if level is None:
        return grid
    water = upside_down(gat.water_below(gat_data, level), grid.width)
    return grid.altered(surface=bitwise_or(water, grid.surface or bytes(len(water))))
