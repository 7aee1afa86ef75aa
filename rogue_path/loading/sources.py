"""From what a user names (a file, a folder, a server, a client, `PATH:NAME`) to the maps that it stands for."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from io import FileIO
from typing import TYPE_CHECKING

from rogue_path.errors import MapError, NotAMapError, RoguePathError
from rogue_path.formats import registry
from rogue_path.formats.atlas import Atlas, NotedAtlas, is_glob
from rogue_path.formats.content import Content, ReadOptions, read_limited
from rogue_path.formats.reading import Reading

if TYPE_CHECKING:
    from rogue_path.account import Omission

STANDARD_INPUT = "-"
_HEAD_BYTES = 1 << 16
_READ_ERRORS = (RoguePathError, OSError, MemoryError)

Held = Reading | Atlas
"""What a file or folder holds: one map, or several."""


class Source:
    """One map, or one failure to find any. `read` raises a failure, so that it hides no map after it."""

    def __init__(
        self, held: Held | Exception, path: str, folder: str | None, name: str | None = None, is_found: bool = False
    ) -> None:
        if isinstance(held, Exception):
            held.__traceback__ = held.__context__ = None  # whose frames would keep the file's bytes in memory
        self._held = held
        self.path = path
        self.folder = folder
        """The folder that the user named, if the path was found below it."""
        self.name = name
        """The map's name, in a file or folder that holds several."""
        self._is_found = is_found or folder is not None
        """Whether the file was found in a folder. One that the user asked for by its name has to be a map."""

    @property
    def label(self) -> str:
        """What results call the map. Given as an argument, it opens that map again."""
        return self.path if self.name is None else f"{self.path}:{self.name}"

    @property
    def short_name(self) -> str:
        """What the map is called within the file or folder that the user named."""
        if self.folder is not None:
            return os.path.relpath(self.path, self.folder) + self.label.removeprefix(self.path)
        return os.path.basename(self.path) if self.name is None else self.name

    def read(self) -> Reading:
        try:
            if isinstance(self._held, Exception):
                raise self._held
            return self._held.read(self.name or "") if isinstance(self._held, Atlas) else self._held
        except RoguePathError as error:
            error.source = error.source or self.place_of(error)
            raise

    def place_of(self, error: BaseException) -> str:
        """What to name in an error. A line counts from the top of the file, and so follows no level's number."""
        return self.path if isinstance(error, RoguePathError) and error.line else self.label

    def passed_by_for(self, error: BaseException) -> Omission | None:
        """The entry for the account, if the error only says that a file in a folder is no map."""
        if not self._is_found or not isinstance(error, NotAMapError):
            return None
        from rogue_path.loading.folders import omission_for

        return omission_for(self.short_name, error)


def drive_of(argument: str) -> str:
    """The drive that a path begins with on Windows. Python would take any character for one, as in `-:` and `.:`."""
    drive = os.path.splitdrive(argument)[0]
    return "" if len(drive) == 2 and not (drive.isascii() and drive[0].isalpha()) else drive


def split_name(argument: str) -> tuple[str, str | None]:
    """The PATH and NAME of `PATH:NAME`. A path that exists as typed has no NAME, and a drive's colon begins none."""
    if ":" in argument and not os.path.lexists(argument):
        after_drive, colon = len(drive_of(argument)), len(argument)
        while (colon := argument.rfind(":", after_drive, colon)) > 0:
            path = argument[:colon]
            if path == STANDARD_INPUT or os.path.exists(path):
                return path, argument[colon + 1 :]
    return argument, None


def is_folder(path: str) -> bool:
    return path != STANDARD_INPUT and os.path.isdir(path)


def is_server(path: str) -> bool:
    if not is_folder(path):
        return False
    from rogue_path.server.layout import emulator_of

    return emulator_of(path) is not None


def is_plain_folder(path: str) -> bool:
    """Whether the path is an ordinary folder, and not a server's."""
    return is_folder(path) and not is_server(path)


def find(argument: str, options: ReadOptions) -> Iterator[Source]:
    """Every map that an argument stands for, in order. A file is opened when its turn comes."""
    path, pattern = split_name(argument)
    if pattern is None and is_folder(path):
        from rogue_path.loading.folders import is_game, walk

        if not is_game(path):
            for found, error in walk(path):
                yield from [Source(error, found, path)] if error else _maps_in(found, None, options, path)
            return
    yield from _maps_in(path, pattern, options)


def is_taken_for_a_map(path: str, options: ReadOptions) -> bool:
    """Whether a run over the file's folder would answer for it, or report it as a damaged map."""
    for source in _maps_in(path, None, options, os.path.dirname(path)):
        try:
            source.read()
        except NotAMapError:
            continue
        except _READ_ERRORS:
            pass
        return True
    return False


def open_path(path: str, options: ReadOptions, vet: Callable[[bytes], object] = len) -> Held:
    """What a file, standard input or a folder holds. `vet` sees a file's bytes first, and may raise."""
    if path == STANDARD_INPUT:
        return registry.read_data(read_limited(sys.stdin.buffer), options)
    try:
        file = FileIO(path)
    except OSError:
        if not os.path.isdir(path):
            raise
        return _open_folder(path, options)
    with file:
        format = options.format or registry.decided_by_extension(path)
        head = file.read(_HEAD_BYTES)
        # An archive is read in parts, unless it comes through a pipe or is gzipped.
        if _is_an_archive(head, format) and file.seekable() and not path.lower().endswith(".gz"):
            from rogue_path.loading.clients import open_archive

            options.refuse_lines("an archive")
            return open_archive(path)
        data = head and read_limited(file, head)
    vet(data)
    held = registry.read_data(data, options if format == options.format else options._replace(format=format), path)
    if format == "gat" and isinstance(held, Reading) and (world := world_beside(path)):
        from rogue_path.formats.ragnarok import rsw

        with open(world, "rb") as rsw_file:
            grid = rsw.with_water(held.grid, Content(data, options).binary, rsw_file.read(rsw.HEAD_BYTES))
        return Reading(grid)
    return held


def _open_found(path: str, options: ReadOptions) -> Held:
    """What a file in a folder holds. Unless it is meant as a map, any failure says only that it is none."""
    from rogue_path.loading import folders

    try:
        held = open_path(path, options, folders.refuse_a_result)
        if isinstance(held, Atlas) and not folders.is_meant_as_a_map(path):
            _require_one_readable(held)
    except _READ_ERRORS as error:
        if isinstance(error, NotAMapError) or folders.is_meant_as_a_map(path):
            raise
        if isinstance(error, RoguePathError) and error.line:  # rows were found, and one of them is at fault
            raise folders.PassedByError(folders.UNCLEAR) from None
        raise NotAMapError(error.words if isinstance(error, RoguePathError) else str(error)) from None
    return held


def _require_one_readable(atlas: Atlas) -> None:
    for name in atlas.maps:
        with suppress(RoguePathError):  # which is raised again when that map's turn comes
            atlas.read(name)
            return
    raise NotAMapError("this holds no map that can be read")


def world_beside(path: str) -> str | None:
    """The path of the `.rsw` file beside a `.gat`, which has its water level."""
    if not path.lower().endswith((".gat", ".gat.gz")):
        return None
    folder, name = os.path.split(path)
    stem = os.path.splitext(name.removesuffix(".gz"))[0]
    names = (each + ending for each in (stem, stem.lower(), stem.upper()) for ending in (".rsw", ".RSW"))
    paths = (os.path.join(folder, each) for each in names)
    return next(filter(os.path.isfile, paths), None)


def _is_an_archive(head: bytes, format: str | None) -> bool:
    return registry.BY_NAME["grf"].has_bytes(head) if format is None else format == "grf"


def _open_folder(path: str, options: ReadOptions) -> Atlas:
    if is_server(path):
        from rogue_path.server.checkout import open_checkout

        options.refuse_lines("a server", path)
        checkout = open_checkout(path, options.mode, encoding=options.encoding)
        if options.stored:
            return checkout.atlas
        from rogue_path.server.started import started_atlas

        return started_atlas(checkout)
    from rogue_path.loading import folders

    if folders.is_client(path):
        return _open_client(path, options)
    here = folders.paths_by_name(path)
    archives = {here[name] for name in folders.archives_among(here)}
    packed = _open_client(path, options) if archives else Atlas({})
    loose = folders.files_by_stem(path, but=archives)
    readers = {name: partial(_packed_map, packed, name, loose.pop(name, []), options) for name in packed.maps}
    readers |= {stem: partial(_only_map_of, paths, options) for stem, paths in loose.items()}
    return NotedAtlas(readers, packed.faults)


def _open_client(folder: str, options: ReadOptions) -> Atlas:
    from rogue_path.loading.clients import open_client

    options.refuse_lines("a client")
    return open_client(folder)


def _packed_map(archives: Atlas, name: str, namesakes: list[str], options: ReadOptions) -> Reading:
    """Read a map from a folder's archives, unless a file beside them has a map of the same name."""
    for path in namesakes:
        if is_taken_for_a_map(path, options):
            raise MapError(f"this may be {path} or a map in an archive beside it; give the path of one")
    return archives.read(name)


def _only_map_of(paths: list[str], options: ReadOptions) -> Reading:
    """Read the one map among files whose names differ only in their extensions."""
    from rogue_path.loading.folders import SOURCE_CODE, PassedByError, is_source_code

    tried = [path for path in paths if not is_source_code(os.path.basename(path))]
    if not tried:
        raise PassedByError(SOURCE_CODE)
    if len(tried) > 1:
        tried = [path for path in tried if is_taken_for_a_map(path, options)] or tried[:1]
    if len(tried) > 1:
        raise MapError(f"this may be {' or '.join(tried)}; give the path of one")
    first, *others = _maps_in(tried[0], None, options, os.path.dirname(tried[0]))
    if others:
        raise MapError(f"{tried[0]} holds several maps; name one, as in {first.label!r}")
    return first.read()


def _maps_in(path: str, pattern: str | None, options: ReadOptions, folder: str | None = None) -> list[Source]:
    try:
        held = open_path(path, options) if folder is None else _open_found(path, options)
    except _READ_ERRORS as error:
        return [Source(error, path, folder)]
    if isinstance(held, Atlas):
        return _chosen(held, pattern, path, folder)
    if pattern in (None, "1", "*"):
        return [Source(held, path, folder, pattern and "1")]
    return [Source(MapError(f"this holds only one map; leave out :{pattern}"), path, folder)]


def _chosen(atlas: Atlas, pattern: str | None, path: str, folder: str | None) -> list[Source]:
    names = list(atlas.maps) if pattern is None else atlas.matching(pattern)
    is_one = pattern is not None and not is_glob(pattern)
    is_found = not is_one and is_plain_folder(path)
    maps = [Source(atlas, path, folder, name, is_found) for name in names]
    if names and is_one:
        return maps  # the one map asked for is whole, whatever has become of the others
    if names or atlas.faults:
        return maps + [Source(fault, path, folder) for fault in atlas.faults]
    if atlas.maps:
        return [Source(atlas.unknown(pattern or ""), path, folder)]
    problem = "this holds no maps; give a cache, an archive or a folder that has some"
    return [Source(NotAMapError(problem), path, folder)]
