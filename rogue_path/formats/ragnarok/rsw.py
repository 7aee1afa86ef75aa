"""The game's `.rsw`, of which only the water level is read: GRSW, a version, four file names, and a float."""

import math
import struct
from dataclasses import replace

from rogue_path.formats.binary import bitwise_or, upside_down
from rogue_path.formats.ragnarok import gat
from rogue_path.grid import Grid

HEAD_BYTES = 175
"""All that is looked at."""


def water_level(data: bytes) -> int | None:
    """None where the servers find none. From version 2.6 it is not in this file."""
    version = tuple(data[4:6])
    at = 171 if version >= (2, 5) else 167 if version >= (2, 2) else 166
    if not data.startswith(b"GRSW") or not (1, 4) <= version <= (2, 5) or len(data) < at + 4:
        return None
    (level,) = struct.unpack_from("<f", data, at)
    return int(level) if math.isfinite(level) else None


def with_water(grid: Grid, gat_data: bytes, rsw_data: bytes) -> Grid:
    """`grid` is what `gat_data` holds."""
    level = water_level(rsw_data)
    if level is None:
        return grid
    water = upside_down(gat.water_below(gat_data, level), grid.width)
    return replace(grid, surface=bitwise_or(water, grid.surface or bytes(len(water))))
