"""What a reader is handed: a file's bytes or text, and what the user said about them."""

import os
import re
from functools import cached_property
from io import BufferedIOBase, BytesIO, RawIOBase
from typing import BinaryIO, NamedTuple

from rogue_path.encoding import NAME_THE_ENCODING, decode, detect
from rogue_path.errors import Argument, MapError, NotAMapError, Words, argument, blaming, sentences
from rogue_path.grid import MAX_CELLS
from rogue_path.wording import phrase

MAX_BYTES = 128 << 20
MODES = ("re", "pre-re")
"""The modes of a server: Renewal, and the game before it."""
_LARGEST_PIECE = 4 << 20
_MOST_EMPTY_BYTES = 2 * MAX_CELLS
"""The largest map has this many, if all its cells are blanks between separators."""
GZIP_MAGIC = b"\x1f\x8b"
# Windows PowerShell 5.1 decodes a program's UTF-8 in the console's code page. These are the first two bytes of ■ and □
# in the pages 437, 850, 866, 1252, 932 and 936. In a pipe it then turns each character into a ?.
_GARBLED = r"(?:(?:Γû|Ôû|тЦ|â–|笆|鈻).{0,3}){2}|\?{9}"
FORMAT_ARGUMENT = Argument("format=", "--input-format")


class ReadOptions(NamedTuple):
    """The options of `load`. Each reader takes those that concern it."""

    legend: str | None = None
    encoding: str | None = None
    format: str | None = None
    mode: str | None = None
    layer: tuple[str, ...] = ()
    lines: str | None = None
    stored: bool = False
    """Whether a server's map is its cache alone, without what the scripts change and place when the server starts."""

    def refuse_lines(self, what: str, source: str | None = None) -> None:
        """Raise if lines were chosen for an input that is no drawn map. `what` names its kind, as in "an archive"."""
        if self.lines:
            problem = phrase(
                "{lines} is for a map drawn as text, and this is {what}; leave it out",
                lines=argument("lines"),
                what=what,
            )
            raise MapError(problem, source=source)


class Content:
    def __init__(self, data: bytes | str, options: ReadOptions, path: str | None = None) -> None:
        self.options = options
        self.path = path
        """The file that the data came from, if any. A reader looks beside it for the files that the data names."""
        self.data = _decompress(data) if isinstance(data, bytes) and data.startswith(GZIP_MAGIC) else data

    @property
    def binary(self) -> bytes:
        if isinstance(self.data, str):
            raise MapError(f"{self.options.format} is a binary format; give bytes")
        return self.data

    @cached_property
    def text(self) -> str:
        if isinstance(self.data, bytes) and _has_too_much_space(self.data):
            raise MapError("this has over 32 MiB of nothing but blanks, separators and line ends; remove them")
        text = self.data if isinstance(self.data, str) else decode(self.data, self.options.encoding)
        if "\0" in text:
            problem = phrase(
                "this is not a map in a known format; for OpenKore or UTF-16 data, give {format} or {encoding}",
                format=FORMAT_ARGUMENT,
                encoding=argument("encoding"),
            )
            raise MapError(problem)
        return text

    def advised(self, error: MapError) -> MapError:
        """Add advice to an error about the text, if the text may have been garbled or decoded wrongly."""
        if "text" in vars(self):
            error.words = sentences(error.words, self._encoding_advice(error))
        return error

    def _encoding_advice(self, error: MapError) -> Words:
        if re.search(_GARBLED, self.text[:_LARGEST_PIECE]):
            return phrase(
                "If this came through Windows PowerShell's > or |, which garble ■ and □, write it with -o FILE"
            )
        line = None if isinstance(error, NotAMapError) else error.line
        culprit = "".join(self.text.split("\n", line)[line - 1 : line]) if line else self.text
        if isinstance(self.data, str) or self.options.encoding or re.fullmatch("[\0-\x7f■□☆★○×～\u3000]*", culprit):
            return ""
        # Text in another encoding is almost never valid UTF-8, but often valid Shift-JIS.
        is_guessed = detect(self.data).encoding == "cp932"
        return phrase("If the file is not Shift-JIS, {remedy}", remedy=NAME_THE_ENCODING) if is_guessed else ""


def empty_file() -> MapError:
    return MapError(phrase("the file is empty; draw a map with ■ or # for walls and □ or . for floor"), 1, 1)


def _has_too_much_space(data: bytes) -> bool:
    """Whether too many bytes lie in pieces of nothing but blanks and separators. Counting by pieces copies little."""
    if len(data) <= _MOST_EMPTY_BYTES:
        return False
    starts = range(0, len(data) - _LARGEST_PIECE + 1, _LARGEST_PIECE)
    empty_pieces = sum(not data[start : start + _LARGEST_PIECE].lstrip(b" \t\r\n,;") for start in starts)
    return empty_pieces * _LARGEST_PIECE > _MOST_EMPTY_BYTES


def read_limited(file: BinaryIO | RawIOBase | BufferedIOBase, head: bytes = b"") -> bytes:
    """The bytes of a file, of which the `head` has been read already."""
    # The file is read in pieces, because one read(MAX_BYTES) would set all of that aside for any file.
    whole = BytesIO(head)  # which grows in place, where joining the pieces would hold them twice
    whole.seek(0, os.SEEK_END)
    # On a terminal, a buffered `read` swallows the first Ctrl-D to end its piece, and the next one waits for another.
    read = getattr(file, "read1", file.read)
    while whole.tell() <= MAX_BYTES:
        if not (piece := read(min(4 * whole.tell() + (1 << 16), _LARGEST_PIECE))):
            return whole.getvalue()
        whole.write(piece)
    raise MapError("this holds more than the limit of 128 MiB; cut it into smaller maps")


def read_file(path: str) -> bytes:
    """The bytes of a file, within the limit. One that fits in a piece is read at once, and so is never copied."""
    with blaming(path), open(path, "rb", buffering=0) as file:
        return read_limited(file, file.read(min(os.fstat(file.fileno()).st_size, _LARGEST_PIECE)))


def _decompress(data: bytes) -> bytes:
    import gzip
    import zlib

    try:
        return read_limited(gzip.GzipFile(fileobj=BytesIO(data)))
    except (OSError, EOFError, zlib.error) as error:
        raise MapError(f"the gzip data is damaged ({error}); get the file again") from None
