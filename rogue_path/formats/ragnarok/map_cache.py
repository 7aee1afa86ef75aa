"""rAthena's and eAthena's `map_cache.dat`: a count, then each map's name, size and packed cells."""

import struct
from functools import partial

from rogue_path.errors import MapError
from rogue_path.formats.atlas import Atlas, Opener
from rogue_path.formats.content import Content
from rogue_path.formats.ragnarok.layout import check_header_is_whole
from rogue_path.formats.ragnarok.packed import damaged, unpack

_HEADER = struct.Struct("<IH2x")
_ENTRY = struct.Struct("<12shhi")


class LostMapsError(MapError):
    """The list of maps breaks off, so nothing says which others the cache had."""


def read(content: Content) -> Atlas:
    data = memoryview(content.binary)
    check_header_is_whole(content.binary, _HEADER.size)
    stated_size, count = _HEADER.unpack_from(data)
    maps: dict[str, Opener] = {}
    sizes: dict[str, tuple[int, int]] = {}
    at = _HEADER.size
    for number in range(count):
        if at + _ENTRY.size > len(data):
            return Atlas(maps, [_broken_off(number, count)], sizes)
        padded_name, width, height, length = _ENTRY.unpack_from(data, at)
        at += _ENTRY.size
        if not 0 < length <= len(data) - at:
            return Atlas(maps, [_broken_off(number, count)], sizes)
        name = padded_name.partition(b"\0")[0].decode(errors="surrogateescape")
        maps.setdefault(name, partial(unpack, width, height, data[at : at + length]))  # The server takes the first.
        sizes.setdefault(name, (width, height))
        at += length
    if at < len(data):
        return Atlas(maps, [damaged(f"the header says {count} maps, but {len(data) - at} bytes follow them")], sizes)
    if stated_size != len(data):
        return Atlas(maps, [damaged(f"the header says {stated_size} bytes, but there are {len(data)}")], sizes)
    return Atlas(maps, sizes=sizes)


def _broken_off(found: int, count: int) -> LostMapsError:
    return LostMapsError(damaged(f"the cache is cut or damaged after {found} of its {count} maps").problem)
