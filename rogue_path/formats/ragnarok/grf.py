"""The game's archive, `.grf`: a header, packed entries, and a table of them. It is never read whole."""

import os
import re
import struct
import zlib
from collections.abc import Callable, Iterator
from typing import BinaryIO, NamedTuple

from rogue_path.errors import MapError
from rogue_path.formats.binary import begins_zlib, number_at
from rogue_path.formats.content import MAX_BYTES
from rogue_path.formats.ragnarok import scrambling

_MAGIC = (b"Master of Magic", b"Event Horizon")
_HEADER_BYTES = 46
_IS_FILE, _MIXED, _HEAD, _LOCKED = 1, 2, 4, 0x80
_FIELDS, _WIDE_FIELDS = struct.Struct("<IIIBI"), struct.Struct("<IIIBQ")
_OLD_VERSIONS = (0x102, 0x103)
_OLD_PACKED_BIAS, _OLD_PADDED_BIAS = 715, 37579
_OLD_HEAD_ONLY = (b".gnd", b".gat", b".act", b".str")
_OLD_NAME_AT, _OLD_PREFIX_BYTES = 6, 2 * scrambling.BLOCK
_FOLDER = re.compile(rb"(?i)data[\\/]([^\\/]*)")
_LZMA_HEAD_BYTES = 6
_MOST_ENTRIES = 1 << 20
_MOST_WANTED = 1 << 16


class ArchiveEntry(NamedTuple):
    packed_size: int
    padded_size: int
    size: int
    flags: int
    offset: int


class Archive:
    def __init__(self, open_file: Callable[[], BinaryIO]) -> None:
        self._open_file = open_file
        with open_file() as file:
            header = file.read(_HEADER_BYTES)
            self._size = file.seek(0, os.SEEK_END) - _HEADER_BYTES
        if not header.startswith(_MAGIC):
            raise _damaged("this does not begin as a GRF archive does")
        if self._size < 0:
            raise _damaged("the archive ends inside its header")
        self._version = number_at(header, 42, 4)
        if self._version not in (*_OLD_VERSIONS, 0x200, 0x300):
            raise _damaged(f"the archive has version {self._version:#x}, and not 0x102, 0x103, 0x200 or 0x300")
        is_wide = self._version == 0x300
        self._table_at = number_at(header, 30, 8) + 4 if is_wide else number_at(header, 30, 4)
        self._count = number_at(header, 38, 4) - (0 if is_wide else number_at(header, 34, 4) + 7)
        if self._count > _MOST_ENTRIES:
            raise _damaged(f"the header says {self._count} entries, past the limit of {_MOST_ENTRIES}")

    def files(self, endings: tuple[bytes, ...]) -> dict[str, ArchiveEntry]:
        """The files in `data` itself that have one of the endings, by their names in lower case. A later one wins."""
        files = {}
        for path, entry in self.entries(endings, _may_lie_in_data):
            found = _FOLDER.fullmatch(path)
            if found and entry.flags & (_IS_FILE | _LOCKED) and path.lower().endswith(endings):
                files[found[1].decode("cp949", "surrogateescape").lower()] = entry
                if len(files) > _MOST_WANTED:
                    raise MapError(f"the archive has more than the limit of {_MOST_WANTED} files of maps; split it")
        return files

    def entries(
        self, endings: tuple[bytes, ...], is_wanted: Callable[[bytes], bool]
    ) -> Iterator[tuple[bytes, ArchiveEntry]]:
        """The entries with their paths. New versions sift them by `endings`, and old ones by their first bytes."""
        return self._old_entries(is_wanted) if self._version in _OLD_VERSIONS else self._new_entries(endings)

    def read(self, entry: ArchiveEntry, name: str) -> bytes:
        if entry.flags & _LOCKED:
            raise MapError(f"{name} is locked by the publisher's own encryption; take the map from a server's cache")
        is_scrambled = entry.flags & (_MIXED | _HEAD)
        data = self._bytes_at(entry.offset, entry.padded_size if is_scrambled else entry.packed_size, name)
        if entry.flags & _MIXED:
            data = scrambling.unscramble_mixed(data, entry.packed_size)
        elif entry.flags & _HEAD:
            data = scrambling.unscramble_head(data)
        is_stored = entry.packed_size == entry.size <= len(data) and not (begins_zlib(data, 0) or _is_lzma(data))
        return data[: entry.size] if is_stored else _unpacked(data, entry.size, name)

    def _bytes_at(self, offset: int, size: int, what: str) -> bytes:
        if size < 0 or offset + size > self._size:
            raise _damaged(f"{what} goes past the end of the archive")
        _check_limit(size, what)
        with self._open_file() as file:
            file.seek(_HEADER_BYTES + offset)
            return file.read(size)

    def _new_entries(self, endings: tuple[bytes, ...]) -> Iterator[tuple[bytes, ArchiveEntry]]:
        """The entries from version 0x200 on. A pattern skips unwanted ones, as a loop would double a run's time."""
        sizes = self._bytes_at(self._table_at, 8, "the table")
        packed = self._bytes_at(self._table_at + 8, number_at(sizes, 0, 4), "the table")
        table = _unpacked(packed, number_at(sizes, 4, 4), "the table")
        fields = _WIDE_FIELDS if self._version == 0x300 else _FIELDS
        if not 0 <= self._count * (1 + fields.size) <= len(table) or (table and not self._count):
            raise _damaged(f"the header says {self._count} entries, which does not fit the table")
        ends_otherwise = b"".join(b"(?<!(?i:%b))" % re.escape(ending) for ending in endings)
        others = rb"(?:[^\0]*+%b\0.{%d}){0,200}" % (ends_otherwise, fields.size)
        next_entry = re.compile(others + rb"([^\0]*+)\0(.{%d})" % fields.size, re.DOTALL)
        at = 0
        for _ in range(self._count):
            if not (found := next_entry.match(table, at)):
                break
            yield found[1], ArchiveEntry(*fields.unpack(found[2]))
            at = found.end()
        if at < len(table):
            raise _damaged(f"the table does not end with the last of its {self._count} entries")

    def _old_entries(self, is_wanted: Callable[[bytes], bool]) -> Iterator[tuple[bytes, ArchiveEntry]]:
        """The entries before version 0x200. Names are scrambled, so `is_wanted` is asked only of their first bytes."""
        table = self._bytes_at(self._table_at, self._size - self._table_at, "the table")
        by_prefix = _old_places_by_prefix(table, self._count)
        prefixes = scrambling.unscramble_names(b"".join(by_prefix))
        places = sorted(
            at
            for number, alike in enumerate(by_prefix.values())
            if is_wanted(prefixes[number * _OLD_PREFIX_BYTES : (number + 1) * _OLD_PREFIX_BYTES])
            for at in alike
        )
        scrambled = [table[at + _OLD_NAME_AT : at + _OLD_NAME_AT + _old_name_bytes(table, at)] for at in places]
        names, first = scrambling.unscramble_names(b"".join(scrambled)), 0
        for at, length in zip(places, map(len, scrambled), strict=True):
            name, first = names[first : first + length].partition(b"\0")[0], first + length
            packed, padded, size, flags, offset = _FIELDS.unpack_from(table, at + 4 + table[at])
            flags |= _HEAD if name.lower().endswith(_OLD_HEAD_ONLY) else _MIXED
            yield name, ArchiveEntry(packed - size - _OLD_PACKED_BIAS, padded - _OLD_PADDED_BIAS, size, flags, offset)


def _old_places_by_prefix(table: bytes, count: int) -> dict[bytes, list[int]]:
    """Where each entry begins, by the first bytes of its name.

    An entry has four bytes for its length, of which one counts, two spare bytes, the name, four more, and the fields.
    """
    places: dict[bytes, list[int]] = {}
    at, rest = 0, 4 + _FIELDS.size
    try:
        for _ in range(count):
            places.setdefault(table[at + _OLD_NAME_AT : at + _OLD_NAME_AT + _OLD_PREFIX_BYTES], []).append(at)
            at += table[at] + rest
    except IndexError:
        at = len(table) + 1
    if count < 0 or at > len(table):
        raise _damaged(f"the header says {count} entries, which does not fit the table")
    return places


def _old_name_bytes(table: bytes, at: int) -> int:
    length = table[at] - _OLD_NAME_AT
    if length < 0 or length % scrambling.BLOCK:
        raise _damaged("a name in the table has an impossible length")
    return length


def _may_lie_in_data(prefix: bytes) -> bool:
    return _FOLDER.fullmatch(prefix.partition(b"\0")[0]) is not None


def _is_lzma(packed: bytes) -> bool:
    """Whether this is what patched clients take for LZMA: a zero byte, five bytes of properties, and a raw stream."""
    return len(packed) > _LZMA_HEAD_BYTES and packed[0] == 0


def _unpacked(packed: bytes, size: int, what: str) -> bytes:
    _check_limit(size, what)
    data = _from_lzma(packed, size, what) if _is_lzma(packed) else _from_zlib(packed, size, what)
    if data is None or len(data) != size:
        raise _damaged(f"{what} does not unpack to the {size} bytes that it states")
    return data


def _from_zlib(packed: bytes, size: int, what: str) -> bytes | None:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(packed, size + 1)  # One byte more shows a false size, without unpacking the rest.
    except zlib.error:
        raise _damaged(f"{what} cannot be unpacked") from None
    return data if unpacker.eof else None


def _from_lzma(packed: bytes, size: int, what: str) -> bytes:
    """Unpack LZMA, whose end may be unmarked. The dictionary is sized for the data, whatever the header asks for."""
    import lzma  # Few archives need it, and some builds of Python lack it.

    header = struct.pack("<BIQ", packed[1], max(1 << size.bit_length(), 1 << 12), (1 << 64) - 1)
    try:
        return lzma.LZMADecompressor(lzma.FORMAT_ALONE).decompress(header + packed[_LZMA_HEAD_BYTES:], size)
    except lzma.LZMAError:
        raise _damaged(f"{what} cannot be unpacked") from None


def _check_limit(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise _damaged(f"{what} states {size} bytes, past the limit of 128 MiB")


def _damaged(problem: str) -> MapError:
    return MapError(
        f"{problem}; it is damaged, or locked by a private server's own scheme. Get an unlocked, whole copy"
    )
