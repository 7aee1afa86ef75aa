"""What a reader is handed: a file's bytes or text, and what the user said about them."""

from functools import cached_property
from io import BufferedIOBase, BytesIO, RawIOBase
from typing import BinaryIO, NamedTuple

from rogue_path.encoding import decode
from rogue_path.errors import MapError
from rogue_path.grid import MAX_CELLS

MAX_BYTES = 128 << 20
MODES = ("re", "pre-re")
"""Of a server: Renewal, and the game before it."""
_LARGEST_PIECE = 4 << 20
_MOST_EMPTY_BYTES = 2 * MAX_CELLS
"""As in the largest map, if all its cells are blanks between separators."""
_GZIP_MAGIC = b"\x1f\x8b"


class ReadOptions(NamedTuple):
    """The options of `load`. Each reader takes those that concern it."""

    legend: str | None = None
    encoding: str | None = None
    format: str | None = None
    mode: str | None = None
    layer: str | tuple[str, ...] | None = None
    lines: str | None = None
    stored: bool | None = None
    """Whether a server's map is its cache alone, without what the scripts change and place when the server starts."""


class Content:
    def __init__(self, data: bytes | str, options: ReadOptions, path: str | None = None) -> None:
        self.options = options
        self.path = path
        """The file that the data came from, if any. A reader looks beside it for the files that the data names."""
        self.data = _decompress(data) if isinstance(data, bytes) and data.startswith(_GZIP_MAGIC) else data

    @property
    def binary(self) -> bytes:
        if isinstance(self.data, str):
            raise MapError(f"{self.options.format} is a binary format; give bytes")
        return self.data

    @cached_property
    def text(self) -> str:
        if isinstance(self.data, bytes) and _count_empty_bytes(self.data) > _MOST_EMPTY_BYTES:
            raise MapError("this has over 32 MiB of nothing but blanks, separators and line ends; remove them")
        text = self.data if isinstance(self.data, str) else decode(self.data, self.options.encoding)
        if "\0" in text:
            raise MapError(
                "this is not a map in a known format; for OpenKore or UTF-16 data, give --input-format or --encoding"
            )
        return text


def _count_empty_bytes(data: bytes) -> int:
    """In whole pieces, so that no copy of the file is made."""
    starts = range(0, len(data) - _LARGEST_PIECE + 1, _LARGEST_PIECE)
    return _LARGEST_PIECE * sum(not data[start : start + _LARGEST_PIECE].lstrip(b" \t\r\n,;") for start in starts)


def read_limited(file: BinaryIO | RawIOBase | BufferedIOBase) -> bytes:
    # In pieces, because one read(MAX_BYTES) would set all of that aside for the smallest file.
    whole = BytesIO()  # which grows in place, where joining the pieces would hold them twice
    # On a terminal, a buffered `read` swallows the first Ctrl-D to end its piece, and the next one waits for another.
    read = getattr(file, "read1", file.read)
    while piece := read(min(4 * whole.tell() + (1 << 16), _LARGEST_PIECE)):
        if whole.tell() + len(piece) > MAX_BYTES:
            raise MapError("this holds more than the limit of 128 MiB; cut it into smaller maps")
        whole.write(piece)
    return whole.getvalue()


def _decompress(data: bytes) -> bytes:
    import gzip
    import zlib

    try:
        return read_limited(gzip.GzipFile(fileobj=BytesIO(data)))
    except (OSError, EOFError, zlib.error) as error:
        raise MapError(f"the gzip data is damaged ({error}); get the file again") from None
