"""The one table of map formats. Options, help texts, folders and conversions all follow from it.

A row names the module that reads and writes the format, which is imported only when a file needs it. The tests that
recognise a format are here instead, since every file is put to them.
"""

import os
import re
from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

from rogue_path.errors import MapError, NotAMapError
from rogue_path.formats.atlas import Atlas
from rogue_path.formats.binary import begins_zlib, number_at
from rogue_path.formats.content import Content, ReadOptions, empty_file
from rogue_path.formats.reading import Reading
from rogue_path.grid import Grid

if TYPE_CHECKING:
    from rogue_path.formats.losses import Feature


class Format(NamedTuple):
    name: str
    """What the user calls the format, as in `--input-format`."""
    module: str
    """The module in this package that has `read(content)`, and `write(grid)` if the format is written."""
    extensions: tuple[str, ...]
    """A file that ends so, gzipped or not, is meant as a map. If it is damaged, that is an error even in a folder."""
    extension_decides: bool = False
    """Whether a file that ends so is of this format, whatever it holds."""
    magic: tuple[bytes, ...] = ()
    """A file of this format begins with one of these."""
    knows_bytes: Callable[[bytes], bool] | None = None
    """A test of the file's bytes, for a format that has no magic or whose magic is not enough."""
    knows_text: Callable[[str], bool] | None = None
    written_as: str | None = None
    """The extension, without its dot, under which `show -o` writes it."""
    holds: "tuple[Feature, ...]" = ()
    """What a written file keeps beside floor and walls."""
    refusal: str | None = None
    """How to get a map out of a format that is known and not read. `{stem}` stands for the file's stem."""

    def read(self, content: Content) -> Reading | Atlas:
        """Call the format's reader, which may give a bare grid if it has no notes."""
        self.check_is_read()
        held: Grid | Reading | Atlas = _module(self.module).read(content)
        return Reading(held) if isinstance(held, Grid) else held

    def has_bytes(self, data: bytes) -> bool:
        return data.startswith(self.magic or b"") and (self.knows_bytes is None or self.knows_bytes(data))

    def check_is_read(self, stem: str = "NAME") -> None:
        if self.refusal:
            raise MapError(f"this is {self.name}, which is not read; {self.refusal.format(stem=stem)}")

    def write(self, grid: Grid) -> bytes:
        writer: Callable[[Grid], bytes] = _module(self.module).write
        return writer(grid)

    def loses(self, grid: Grid) -> list[str]:
        """Say what `write` has no way to keep of this map."""
        from rogue_path.formats.losses import losses

        return losses(grid, self.holds)


@cache
def _module(name: str) -> ModuleType:
    return import_module(f"{__package__}.{name}")


def _has_movingai_header(text: str) -> bool:
    head = text[:1024].encode("ascii", "replace").lower()  # Lowering ■ and □ as text takes ten times as long.
    return b"octile" in head and re.search(rb"(^|[\r\n])[ \t]*type[ \t]+octile", head) is not None


def _has_the_size_of_a_field(data: bytes) -> bool:
    """Whether the data is as long as an OpenKore field's header says. Such a file has no magic bytes."""
    cells = number_at(data, 0, 2) * number_at(data, 2, 2)
    return cells > 0 and len(data) == 4 + cells


def _is_a_map_cache(data: bytes) -> bool:
    """Whether the data states its own size as a cache does, or else begins with a map's name and packed cells."""
    return 8 <= len(data) == number_at(data, 0, 4) or (data[19:20] == b"\0" and begins_zlib(data, 28))


def is_tiled(text: str) -> bool:
    if text[:256].lstrip().startswith("<"):
        return re.search(r"<map\s[^>]*\b(orientation|tilewidth)\s*=", text[:4096]) is not None
    return '"' in text and '"layers"' in text and ('"tilelayer"' in text or '"tiledversion"' in text)


def _is_ldtk(text: str) -> bool:
    return text[:256].lstrip().startswith("{") and '"layerInstances"' in text


def _has_the_size_of_a_distance_map(data: bytes) -> bool:
    return len(data) == 8 + number_at(data, 4, 2) * number_at(data, 6, 2) > 8


def _unread(name: str, extensions: str, refusal: str, *magic: bytes, **tests: Any) -> Format:
    return Format(name, "", tuple(extensions.split()), True, magic, refusal=refusal, **tests)


DRAWN = Format(
    "text", "drawn", (".txt",), holds=("any origin", "gaps", "start and goal", "creatures", "marks", "costs")
)
"""The format of a file that no other format knows. Its reader tells the drawn formats apart."""

TABLE = (
    DRAWN,
    Format("digits", "drawn", (".csv", ".tsv"), written_as="csv", holds=("y down", "creatures")),
    Format("pacman", "drawn", (".lay",), extension_decides=True),
    Format("movingai", "movingai", (".map",), knows_text=_has_movingai_header, written_as="map", holds=("y down",)),
    Format(
        "mcache",
        "ragnarok.mcache",
        (".mcache",),
        extension_decides=True,
        magic=(b"\1\0",),
        knows_bytes=lambda data: begins_zlib(data, 26),
    ),
    Format("map_cache", "ragnarok.map_cache", ("map_cache.dat",), extension_decides=True, knows_bytes=_is_a_map_cache),
    Format("fld", "ragnarok.fld", (".fld",), extension_decides=True),
    Format(
        "fld2",
        "ragnarok.fld2",
        (".fld2",),
        extension_decides=True,
        knows_bytes=_has_the_size_of_a_field,
        written_as="fld2",
        holds=("y up", "gaps", "water", "cliffs", "dead edge"),
    ),
    # The version after the word is a control character, which tells a .gat from text that begins so.
    Format("gat", "ragnarok.gat", (".gat",), extension_decides=True, magic=tuple(b"GRAT%c" % n for n in range(9))),
    Format(
        "grf",
        "ragnarok.client",
        (".grf", ".gpf"),
        extension_decides=True,
        magic=(b"Master of Magic\0", b"Event Horizon\0"),
    ),
    Format("tiled", "editors.tiled.reader", (".tmx", ".tmj"), extension_decides=True, knows_text=is_tiled),
    Format("png", "editors.png", (".png",), magic=(b"\x89PNG",)),
    Format("npy", "editors.npy", (".npy",), magic=(b"\x93NUMPY",)),
)

UNREAD = (
    _unread("a map's scenery", ".rsw", "its cells are in {stem}.gat, so give that", b"GRSW\1", b"GRSW\2"),
    _unread("a map's ground", ".gnd", "its cells are in {stem}.gat, so give that", b"GRGN\1"),
    _unread(
        "an OpenKore distance map",
        ".dist",
        "give the .fld2 or .fld file beside it",
        b"V#",
        knows_bytes=_has_the_size_of_a_distance_map,
    ),
    _unread(
        "an LDtk project",
        ".ldtk .ldtkl",
        "turn on Super Simple Export in LDtk's project settings, and give the .csv of an IntGrid layer",
        knows_text=_is_ldtk,
    ),
    _unread(
        "a REXPaint image",
        ".xp",
        "export it from REXPaint as TXT (Ctrl-T), and give that",
        *(b"\xff\xff\xff\xff%c\0\0\0" % layers for layers in range(1, 10)),
    ),
    _unread(
        "a spreadsheet (xlsx, xls or ods)",
        ".xlsx .xls .ods",
        "save the sheet as CSV",
        b"PK\3\4",
        knows_bytes=lambda data: b"xl/workbook" in data,
    ),
    _unread(
        "a JPEG, GIF, BMP or WebP picture",
        ".jpg .jpeg .gif .bmp .webp",
        "save it as a PNG with one pixel for each cell, black for wall and white for floor",
        b"\xff\xd8\xff\xe0",
        b"\xff\xd8\xff\xe1",
        b"GIF87a",
        b"GIF89a",
    ),
)

BY_NAME = {format.name: format for format in TABLE}
WRITTEN = {format.written_as: format for format in TABLE if format.written_as}
EXTENSIONS = tuple(extension for format in TABLE for extension in format.extensions)

_KNOWN = (*TABLE, *UNREAD)
_DECIDING = {extension: format for format in _KNOWN if format.extension_decides for extension in format.extensions}
_DECIDING_EXTENSIONS = tuple(_DECIDING)
_KNOWN_BY_BYTES = [format for format in _KNOWN if format.magic or format.knows_bytes]
_WITHOUT_MAGIC = [format for format in _KNOWN_BY_BYTES if not format.magic]
_ALL_MAGIC = tuple(magic for format in _KNOWN for magic in format.magic)
_KNOWN_BY_TEXT = [(format.knows_text, format) for format in _KNOWN if format.knows_text]


def decided_by_extension(path: str) -> str | None:
    """The name of the format that a file of this name must have, if any. A format that is not read raises."""
    name = path.lower().removesuffix(".gz")
    if not name.endswith(_DECIDING_EXTENSIONS):
        return None
    format = next(format for extension, format in _DECIDING.items() if name.endswith(extension))
    format.check_is_read(os.path.splitext(os.path.basename(path))[0])
    return format.name


def read_data(data: bytes | str, options: ReadOptions, path: str | None = None) -> Reading | Atlas:
    """What a file holds, in the format that the options name or else the one that knows it."""
    if options.format is not None and options.format not in BY_NAME:
        raise MapError(f"the format must be one of {', '.join(BY_NAME)}, not {options.format!r}")
    content = Content(data, options, path)
    if content.data == b"":
        error = empty_file()
        raise error if options.format else NotAMapError(error.words, error.line, error.column)
    format = BY_NAME[options.format] if options.format else _recognise(content)
    if format.module != DRAWN.module and not format.refusal:
        options.refuse_lines(format.name)
    return format.read(content)


def _recognise(content: Content) -> Format:
    """Tell the format. Binary formats are asked first, since their files cannot be decoded for the others."""
    if isinstance(content.data, bytes):
        for format in _KNOWN_BY_BYTES if content.data.startswith(_ALL_MAGIC) else _WITHOUT_MAGIC:
            if format.has_bytes(content.data):
                return format
    text = content.text
    for knows_text, format in _KNOWN_BY_TEXT:
        if knows_text(text):
            return format
    return DRAWN
