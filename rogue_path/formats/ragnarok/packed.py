"""A map as both servers cache it: a cell type a byte, packed with zlib."""

from zlib_ng import zlib_ng  # Maps are long runs of one byte, which this unpacks three times as fast as zlib.

from rogue_path.errors import MapError
from rogue_path.formats.ragnarok.layout import CELL_TYPES, game_grid
from rogue_path.grid import Grid, check_size


def damaged(problem: str) -> MapError:
    return MapError(f"{problem}; get the cache again, or rebuild it")


def unpack(width: int, height: int, packed: bytes | memoryview) -> Grid:
    check_size(width, height)
    cells = width * height
    unpacker = zlib_ng.decompressobj()
    try:
        types = unpacker.decompress(packed, cells + 1)  # One more shows a false size, without unpacking the rest.
    except zlib_ng.error as error:  # type: ignore[misc]  # its stub declares an instance
        raise damaged(f"the packed cells are damaged ({error})") from None
    if len(types) > cells:
        raise damaged(f"the header says {width}×{height} cells, but there are more")
    if not unpacker.eof:
        raise damaged("the packed cells are cut short")
    if len(types) < cells:
        raise damaged(f"the header says {width}×{height} cells, but there are only {len(types)}")
    return game_grid(width, height, types, CELL_TYPES)
