"""From what a user names (a file, a folder, a server, a client, `PATH:NAME`) to the maps that it stands for."""

import os
import sys
from collections.abc import Iterator
from functools import partial
from io import FileIO
from typing import NoReturn

from rogue_path.errors import MapError, NotAMapError, RoguePathError
from rogue_path.formats import registry
from rogue_path.formats.atlas import Atlas, Opener, is_glob
from rogue_path.formats.content import Content, ReadOptions, read_limited
from rogue_path.grid import Grid

STANDARD_INPUT = "-"
_MAGIC_BYTES = 16


class Source:
    """One map, or one failure to find any. `read` raises a failure, so that it hides no map after it."""

    def __init__(self, opener: Opener, path: str, name: str | None, folder: str | None) -> None:
        self._opener = opener
        self.path = path
        self.name = name
        """In a file or folder that holds several."""
        self.folder = folder
        """The folder that the user named, if the path was found below it."""

    @property
    def label(self) -> str:
        """What results call the map. It opens that map again."""
        return self.path if self.name is None else f"{self.path}:{self.name}"

    def read(self) -> Grid:
        try:
            return self._opener()
        except RoguePathError as error:
            error.source = error.source or self.place_of(error)
            raise

    def place_of(self, error: BaseException) -> str:
        """A line number counts from the top of the file, and would be misread after the number of a level."""
        return self.path if isinstance(error, RoguePathError) and error.line else self.label

    def is_passed_by(self, error: BaseException) -> bool:
        """A folder may hold other things beside maps. A file that the user named has to be one."""
        return self.folder is not None and isinstance(error, NotAMapError)


def split_name(argument: str) -> tuple[str, str | None]:
    """The PATH and NAME of `PATH:NAME`. A path that exists as typed has no NAME, and a drive's colon begins none."""
    if ":" in argument and not os.path.lexists(argument):
        after_drive = len(os.path.splitdrive(argument)[0])
        colon = len(argument)
        while (colon := argument.rfind(":", after_drive, colon)) > 0:
            path = argument[:colon]
            if path == STANDARD_INPUT or os.path.exists(path):
                return path, argument[colon + 1 :]
    return argument, None


def is_folder(path: str) -> bool:
    return path != STANDARD_INPUT and os.path.isdir(path)


def is_plain_folder(path: str) -> bool:
    """One that is no server."""
    if not is_folder(path):
        return False
    from rogue_path.server.layout import emulator_of

    return emulator_of(path) is None


def check_takes_lines(argument: str, options: ReadOptions) -> None:
    if options.lines and is_folder(path := split_name(argument)[0]) and not is_plain_folder(path):
        error = registry.lines_refused("a server")
        error.source = path
        raise error


def find(argument: str, options: ReadOptions) -> Iterator[Source]:
    """Every map that an argument stands for, in order. A file is opened when its turn comes."""
    path, pattern = split_name(argument)
    if pattern is None and is_plain_folder(path):
        from rogue_path.loading.folders import is_client, walk

        if not is_client(path):
            for found in walk(path):
                yield from (
                    [_failed(found, path)] if isinstance(found, OSError) else _maps_in(found, None, options, path)
                )
            return
    yield from _maps_in(path, pattern, options)


def open_path(path: str, options: ReadOptions) -> Grid | Atlas:
    """What a file, standard input or a folder holds."""
    if path == STANDARD_INPUT:
        return registry.read(read_limited(sys.stdin.buffer), options)
    try:
        file = FileIO(path)
    except OSError:
        if not os.path.isdir(path):
            raise
        return _open_folder(path, options)
    with file:
        format = options.format or registry.decided_by_extension(path)  # first, as an archive is far past the limit
        if _is_read_in_place(file, format) and not path.lower().endswith(".gz"):
            from rogue_path.loading.clients import open_archive

            _refuse_lines(options, "an archive")
            return open_archive(path)
        data = read_limited(file)
    held = registry.read(data, options if format == options.format else options._replace(format=format))
    if format == "gat" and isinstance(held, Grid) and (world := world_beside(path)):
        from rogue_path.formats.ragnarok import rsw

        with open(world, "rb") as head:
            return rsw.with_water(held, Content(data, options).binary, head.read(rsw.HEAD_BYTES))
    return held


def world_beside(path: str) -> str | None:
    """The `.rsw` of a `.gat`, which has its water level."""
    folder, name = os.path.split(path)
    stem, extension = os.path.splitext(name.removesuffix(".gz"))
    names = (each + ending for each in (stem, stem.lower(), stem.upper()) for ending in (".rsw", ".RSW"))
    paths = (os.path.join(folder, each) for each in names)
    return next(filter(os.path.isfile, paths), None) if extension.lower() == ".gat" else None


def _is_read_in_place(file: FileIO, format: str | None) -> bool:
    """An archive is, unless it comes through a pipe."""
    if not file.seekable() or format is not None:
        return file.seekable() and format == "grf"
    head = file.read(_MAGIC_BYTES)
    file.seek(-len(head), os.SEEK_CUR)
    return registry.is_an_archive(head)


def _refuse_lines(options: ReadOptions, what: str) -> None:
    if options.lines:
        raise registry.lines_refused(what)


def _open_folder(path: str, options: ReadOptions) -> Atlas:
    if not is_plain_folder(path):
        from rogue_path.server.checkout import open_checkout

        check_takes_lines(path, options)
        return open_checkout(path, options.mode).atlas
    from rogue_path.loading import folders

    if folders.is_client(path) or folders.archives_among(folders.paths_by_name(path)):
        from rogue_path.loading.clients import open_client

        _refuse_lines(options, "a client")
        return open_client(path)
    files = folders.map_files_by_stem(path)
    return Atlas({stem: partial(_only_map_of, paths, options) for stem, paths in files.items()})


def _only_map_of(paths: list[str], options: ReadOptions) -> Grid:
    """`paths` differ only in their extensions."""
    if len(paths) > 1:
        raise MapError(f"this may be {' or '.join(paths)}; give the path of one")
    first, *others = _maps_in(paths[0], None, options)
    if others:
        raise MapError(f"{paths[0]} holds several maps; name one, as in {first.label!r}")
    return first.read()


def _maps_in(path: str, pattern: str | None, options: ReadOptions, folder: str | None = None) -> Iterator[Source]:
    try:
        held = open_path(path, options)
    except (RoguePathError, OSError, MemoryError) as error:
        yield _failed(error, path, folder)
        return
    if isinstance(held, Atlas):
        yield from _chosen(held, pattern, path, folder)
    elif pattern is None:
        yield Source(lambda: held, path, None, folder)
    elif pattern in ("1", "*"):
        yield Source(lambda: held, path, "1", folder)
    else:
        yield _failed(MapError(f"this holds only one map; leave out :{pattern}"), path)


def _chosen(atlas: Atlas, pattern: str | None, path: str, folder: str | None) -> Iterator[Source]:
    names = list(atlas.maps) if pattern is None else atlas.matching(pattern)
    for name in names:
        yield Source(atlas.maps[name], path, name, folder)
    if names and pattern is not None and not is_glob(pattern):
        return  # the one map asked for is whole, whatever has become of the others
    if atlas.faults:
        yield from (_failed(fault, path, folder) for fault in atlas.faults)
    elif not atlas.maps:
        yield _failed(
            NotAMapError("this holds no maps; give a cache, an archive or a folder that has some"), path, folder
        )
    elif not names:
        yield _failed(atlas.unknown(pattern or ""), path, folder)


def _failed(error: Exception, path: str, folder: str | None = None) -> Source:
    return Source(partial(_raise, error), path, None, folder)


def _raise(error: Exception) -> NoReturn:
    raise error
