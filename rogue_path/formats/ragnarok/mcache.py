"""Hercules' `.mcache`: one map, with the MD5 of its packed cells."""

import struct

from rogue_path.errors import MapError
from rogue_path.formats.content import Content
from rogue_path.formats.ragnarok.layout import check_header_is_whole
from rogue_path.formats.ragnarok.packed import damaged, unpack
from rogue_path.grid import Grid

_HEADER = struct.Struct("<h16shhi")
_VERSION = 1


def read(content: Content) -> Grid:
    data = content.binary
    check_header_is_whole(data, _HEADER.size)
    version, checksum, width, height, length = _HEADER.unpack_from(data)
    if version != _VERSION:
        raise MapError(f"this is version {version} of .mcache, and only {_VERSION} is read; give the map's .gat")
    present = len(data) - _HEADER.size
    if not 0 < length <= present:
        raise damaged(f"the header says {length} packed bytes, but there are {present}")
    from hashlib import md5  # Loading OpenSSL would slow a click on any other server's map.

    packed = data[_HEADER.size : _HEADER.size + length]
    if md5(packed, usedforsecurity=False).digest() != checksum:
        raise damaged("the cells do not match their MD5 checksum")
    return unpack(width, height, packed)


def stated_size(path: str) -> tuple[int, int] | None:
    """The width and height in a file's header. A file that has none is reported when its map is read."""
    try:
        with open(path, "rb", buffering=0) as file:
            return _HEADER.unpack(file.read(_HEADER.size))[2:4]
    except (OSError, struct.error):
        return None
