"""Zeroed buffers that the kernel indexes in the same way compiled and interpreted."""

from typing import Literal

_ITEM_BYTES = {"B": 1, "h": 2, "i": 4, "q": 8, "Q": 8}
# A table of which much is used is mapped only from this size, since each mapped page costs a fault or two.
MAPPED_TABLE_BYTES = 1 << 20


def zeros(kind: Literal["B", "h", "i", "q", "Q"], length: int, mapped_from: int = 1 << 16) -> memoryview:
    """Make a buffer of 8-, 16-, 32- or 64-bit integers.

    One of `mapped_from` bytes or more is mapped, so only the pages that a search touches cost time and memory.
    """
    size = max(length, 1) * _ITEM_BYTES[kind]
    if size < mapped_from:
        return memoryview(bytearray(size)).cast(kind)
    import mmap

    try:
        return memoryview(mmap.mmap(-1, size, access=mmap.ACCESS_COPY)).cast(kind)
    except OSError as error:
        raise MemoryError from error
