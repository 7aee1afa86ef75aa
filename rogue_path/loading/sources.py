"""From what a user names (a file, a folder, a server, `PATH:NAME`) to the maps that it stands for."""

import os
import sys
from collections.abc import Iterator
from functools import partial
from io import FileIO
from typing import NoReturn

from rogue_path.errors import MapError, NotAMapError, RoguePathError
from rogue_path.formats import registry
from rogue_path.formats.atlas import Atlas, Opener, is_glob
from rogue_path.formats.content import ReadOptions, read_limited
from rogue_path.grid import Grid

STANDARD_INPUT = "-"


class Source:
    """One map, or one failure to find any. `read` raises a failure, so that it hides no map after it."""

    def __init__(self, opener: Opener, path: str, name: str | None, folder: str | None) -> None:
        self._opener = opener
        self.path = path
        self.name = name
        """In a file or server that holds several."""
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
    if not is_plain_folder(path):
        yield from _maps_in(path, pattern, options)
    elif pattern is not None:
        problem = "this folder is no rAthena or Hercules checkout, so it takes no :NAME; give the path of a file in it"
        yield _failed(MapError(problem), path)
    else:
        from rogue_path.loading.folders import walk

        for found in walk(path):
            if isinstance(found, OSError):
                yield _failed(found, path)
            else:
                yield from _maps_in(found, None, options, folder=path)


def open_path(path: str, options: ReadOptions) -> Grid | Atlas:
    """What a file, standard input or a server folder holds."""
    if path == STANDARD_INPUT:
        return registry.read(read_limited(sys.stdin.buffer), options)
    try:
        file = FileIO(path)
    except OSError:
        if not os.path.isdir(path):
            raise
        check_takes_lines(path, options)
        from rogue_path.server.checkout import open_checkout

        return open_checkout(path, options.mode).atlas
    with file:
        format = options.format or registry.decided_by_extension(path)  # first, as an archive is far past the limit
        data = read_limited(file)
    return registry.read(data, options if format == options.format else options._replace(format=format))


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
        yield _failed(NotAMapError("this holds no maps; give a cache or a server that has some"), path, folder)
    elif not names:
        yield _failed(atlas.unknown(pattern or ""), path, folder)


def _failed(error: Exception, path: str, folder: str | None = None) -> Source:
    return Source(partial(_raise, error), path, None, folder)


def _raise(error: Exception) -> NoReturn:
    raise error
