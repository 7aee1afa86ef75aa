"""Numbers and rows in a run of bytes."""


def number_at(data: bytes, at: int, size: int) -> int:
    """The unsigned little-endian number of `size` bytes at a position. Bytes past the end count as 0."""
    return int.from_bytes(data[at : at + size], "little")


def begins_zlib(data: bytes, at: int) -> bool:
    return data[at : at + 2] in (b"\x78\x01", b"\x78\x5e", b"\x78\x9c", b"\x78\xda")


def rows_of(values: bytes, width: int) -> list[bytes]:
    return [values[first : first + width] for first in range(0, len(values), width)]


def upside_down(values: bytes, width: int) -> bytes:
    return memoryview(values).cast("B", (len(values) // width, width))[::-1].tobytes()


def bitwise_or(one: bytes, other: bytes) -> bytes:
    """Combine two runs of one length. Taking each as one long number is many times as fast as going byte by byte."""
    return (int.from_bytes(one) | int.from_bytes(other)).to_bytes(len(one))


def bitwise_and(one: bytes, other: bytes) -> bytes:
    return (int.from_bytes(one) & int.from_bytes(other)).to_bytes(len(one))
