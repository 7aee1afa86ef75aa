"""What `-o`, `--to` and `--format` mean together."""

import os
import sys
from collections.abc import Callable
from enum import StrEnum

from rogue_path.errors import OutputError
from rogue_path.formats.registry import TABLE, UNREAD, WRITTEN
from rogue_path.views.render.media import MEDIA, file_kinds
from rogue_path.views.report import Picture, Report


class LineFormat(StrEnum):
    """The values of `--format`."""

    TEXT = "text"
    JSON = "json"
    TSV = "tsv"
    CSV = "csv"
    GITHUB = "github"
    SARIF = "sarif"


TEXT_EXTENSION = "txt"
FORMAT_BY_EXTENSION = {
    TEXT_EXTENSION: LineFormat.TEXT,
    "jsonl": LineFormat.JSON,  # the first for a format is the one that its files get in a folder
    "json": LineFormat.JSON,
    "tsv": LineFormat.TSV,
    "csv": LineFormat.CSV,
    "sarif": LineFormat.SARIF,
}
_MAPS = {
    extension.rpartition(".")[2]
    for format in (*TABLE, *UNREAD)
    if format.knows_bytes or format.extension_decides
    for extension in format.extensions
}
_PLAIN_TEXT = ("text/plain", "text/markdown", "text/x-rst", "application/toml")
# Common types that the standard library's table lacks, in some or all of the versions of Python that run this.
_UNLISTED = {
    "7z", "aac", "apng", "arrow", "ase", "aseprite", "avif", "bz2", "db", "docx", "epub", "feather", "flac", "flv",
    "gz", "jxl", "m4a", "m4v", "mkv", "npz", "odp", "odt", "ogg", "ogv", "parquet", "pickle", "pkl", "pptx", "psd",
    "rar", "sqlite", "tga", "tgz", "ttf", "wmv", "xz", "yaml", "yml", "zst",
}  # fmt: skip


class OutputOffer:
    """What a command can write: the values of its `--format`, and the extensions of its other kinds of file."""

    def __init__(self, report: type[Report]) -> None:
        tables = [LineFormat.TSV, LineFormat.CSV] if report.has_rows else []
        self.formats = [LineFormat.TEXT, LineFormat.JSON, *tables, *map(LineFormat, report.own_formats)]
        self.kinds = file_kinds(report)
        self.is_the_map = report.is_the_map
        self.has_file_for_each_map = bool(self.kinds) and Picture.LISTING not in report.pictures
        """Whether each map gets a file of its own. A listing has one file for all the maps."""

    def converts_the_map(self, path: str | None, kind: str | None) -> bool:
        """Whether `-o` and `--to` ask for the map in another map format."""
        return self.is_the_map and (kind or _extension(path or "")) in WRITTEN

    @property
    def extensions(self) -> str:
        formats = [
            TEXT_EXTENSION if format is LineFormat.TEXT else format
            for format in self.formats
            if format in FORMAT_BY_EXTENSION.values()
        ]
        return ", ".join(f".{each}" for each in (*formats, *self.kinds))


class Destination:
    def __init__(self, path: str | None, is_folder: bool, format: LineFormat, kind: str | None) -> None:
        self.path = path
        """The file or folder, or None for standard output."""
        self.is_folder = is_folder
        self.format = format
        self.kind = kind
        """The extension of a picture or a data file, or None for lines in the `format`."""

    @property
    def extension(self) -> str:
        names = (name for name, format in FORMAT_BY_EXTENSION.items() if format is self.format)
        return self.kind or next(names, TEXT_EXTENSION)


def choose(
    path: str | None, format: str | None, kind: str | None, offer: OutputOffer, are_several: Callable[[], bool]
) -> Destination:
    """Settle what `-o`, `--format` and `--to` ask for. `are_several` tells whether there may be more than one map."""
    if path in ("", "-", "/dev/stdout"):
        path = None
    makes_several_files = offer.has_file_for_each_map and are_several()
    is_folder = path is not None and _means_a_folder(path, makes_several_files)
    if is_folder:
        if kind is None and format is None and offer.has_file_for_each_map:
            kind = offer.kinds[0]
    elif path is not None and kind is None:
        extension = _extension(path)
        if extension in offer.kinds:
            kind = extension
        else:
            implied = _format_implied_by(extension, offer)
            format = format or implied
    elif path is not None and _extension(path) != kind and _is_not_text(_extension(path)):
        raise OutputError(f"--to {kind} does not write .{_extension(path)}; give -o a name that ends in .{kind}")
    if kind == TEXT_EXTENSION:
        kind = None
    if kind and makes_several_files and not is_folder:
        raise OutputError(f"several maps make several .{kind} files; give -o FOLDER --to {kind}")
    if kind and path is None and sys.stdout.isatty() and _is_not_text(kind):
        raise OutputError(f"a .{kind} file cannot be shown here; give -o FILE.{kind}")
    return Destination(path, is_folder, LineFormat(format or LineFormat.TEXT), kind)


def _extension(path: str) -> str:
    return os.path.splitext(path)[1].removeprefix(".").lower()


def _is_known(extension: str) -> bool:
    return extension in FORMAT_BY_EXTENSION or _is_not_text(extension)


def _is_not_text(extension: str) -> bool:
    """Whether the extension names a kind of file other than text, so that text under it would seem damaged."""
    if not extension or extension in FORMAT_BY_EXTENSION:
        return False
    if extension in MEDIA or extension in _MAPS or extension in _UNLISTED:
        return True
    import mimetypes

    # The table is Python's own and not the system's, so that a name which works on one machine works on all.
    loose, strict = mimetypes.MimeTypes().types_map
    found = (loose | strict).get(f".{extension}")
    return found is not None and found not in _PLAIN_TEXT


def _means_a_folder(path: str, makes_several_files: bool) -> bool:
    if os.path.isdir(path) or path.endswith(("/", os.sep)):
        return True
    names_a_file = _is_known(_extension(path)) or os.path.exists(path)
    return makes_several_files and not names_a_file


def _format_implied_by(extension: str, offer: OutputOffer) -> LineFormat | None:
    format = FORMAT_BY_EXTENSION.get(extension)
    if _is_known(extension) and format not in offer.formats:
        raise OutputError(f"this command does not write .{extension}; it writes {offer.extensions}")
    return format
