"""Ragnarok Online's `.gat` and OpenKore's `.fld2`. Both store the south row first and count y northward."""

from rogue_path.errors import MapError
from rogue_path.grid import FLOOR, GAP, WALL, Grid, check_size

_FLD2_TERRAIN = bytes(FLOOR if flags & 1 else GAP if flags & 2 else WALL for flags in range(256))
_GAT_TERRAIN = bytes([FLOOR, WALL, WALL, FLOOR, GAP, GAP]).ljust(256, bytes([WALL]))
_GAT_HEADER, _GAT_CELL, _GAT_TYPE_AT = 14, 20, 16


def _number(data: bytes, at: int, size: int) -> int:
    return int.from_bytes(data[at : at + size], "little")


def is_fld2(data: bytes) -> bool:
    """The format has no magic bytes, but its header gives its exact size."""
    return len(data) == 4 + _number(data, 0, 2) * _number(data, 2, 2) > 4


def is_gat(data: bytes) -> bool:
    return data.startswith(b"GRAT") and data[4:5] < b"\t"


def read_fld2(data: bytes) -> Grid:
    width, height = _number(data, 0, 2), _number(data, 2, 2)
    _check_header(data, width, height, header=4, cell=1)
    return _grid(width, height, data[4:].translate(_FLD2_TERRAIN))


def read_gat(data: bytes) -> Grid:
    if not data.startswith(b"GRAT"):
        raise MapError("a .gat file begins with GRAT and this does not; if it is another format, give --input-format")
    width, height = _number(data, 6, 4), _number(data, 10, 4)
    _check_header(data, width, height, _GAT_HEADER, _GAT_CELL)
    return _grid(width, height, data[_GAT_HEADER + _GAT_TYPE_AT :: _GAT_CELL].translate(_GAT_TERRAIN))


def _check_header(data: bytes, width: int, height: int, header: int, cell: int) -> None:
    if len(data) < header:
        raise MapError("the file ends inside its header; get the file again")
    if len(data) != (expected := header + cell * width * height):
        raise MapError(
            f"the header says {width}×{height} cells, which is {expected} bytes, but there are {len(data)}; "
            "the file is damaged or in another format"
        )
    check_size(width, height)


def _grid(width: int, height: int, south_first: bytes) -> Grid:
    cells = b"".join(south_first[row * width : (row + 1) * width] for row in reversed(range(height)))
    return Grid(width, height, cells, top_left=(0, height - 1), y_up=True)
