"""From what a user names (a file, a folder, a server, a client, `PATH:NAME`) to the maps that it stands for."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from io import FileIO
from typing import TYPE_CHECKING, NoReturn

from rogue_path.errors import MapError, NotAMapError, RoguePathError
from rogue_path.formats import registry
from rogue_path.formats.atlas import Atlas, NotedAtlas, is_glob
from rogue_path.formats.content import Content, ReadOptions, read_limited
from rogue_path.formats.reading import Reading

if TYPE_CHECKING:
    from rogue_path.account import Omission

STANDARD_INPUT = "-"
_MAGIC_BYTES = 16
_READ_ERRORS = (RoguePathError, OSError, MemoryError)


class Source:
    """One map, or one failure to find any. `read` raises a failure, so that it hides no map after it."""

    def __init__(
        self, reader: Callable[[], Reading], path: str, name: str | None, folder: str | None, is_named: bool
    ) -> None:
        self._reader = reader
        self.path = path
        self.name = name
        """The map's name, in a file or folder that holds several."""
        self.folder = folder
        """The folder that the user named, if the path was found below it."""
        self._is_named = is_named
        """Whether the user asked for this very file, which then has to be a map."""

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
            return self._reader()
        except RoguePathError as error:
            error.source = error.source or self.place_of(error)
            raise

    def place_of(self, error: BaseException) -> str:
        """What to name in an error. A line counts from the top of the file, and so follows no level's number."""
        return self.path if isinstance(error, RoguePathError) and error.line else self.label

    def passed_by_for(self, error: BaseException) -> Omission | None:
        """The entry for the account, if the error only says that a file in a folder is no map."""
        if self._is_named or not isinstance(error, NotAMapError):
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


def is_plain_folder(path: str) -> bool:
    """Whether the path is an ordinary folder, and not a server's."""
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
    if pattern is None and is_folder(path):
        from rogue_path.loading.folders import is_game, walk

        if not is_game(path):
            for found, error in walk(path):
                yield from [_failed(error, found, path)] if error else _maps_in(found, None, options, path)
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


def open_path(path: str, options: ReadOptions, vet: Callable[[bytes], object] = len) -> Reading | Atlas:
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
        format = options.format or registry.decided_by_extension(path)  # first, as an archive is far past the limit
        if _is_read_in_place(file, format) and not path.lower().endswith(".gz"):
            from rogue_path.loading.clients import open_archive

            _refuse_lines(options, "an archive")
            return open_archive(path)
        data = read_limited(file)
    vet(data)
    held = registry.read_data(data, options if format == options.format else options._replace(format=format), path)
    if format == "gat" and isinstance(held, Reading) and (world := world_beside(path)):
        from rogue_path.formats.ragnarok import rsw

        with open(world, "rb") as head:
            return held._replace(
                grid=rsw.with_water(held.grid, Content(data, options).binary, head.read(rsw.HEAD_BYTES))
            )
    return held


def _open_found(path: str, options: ReadOptions) -> Reading | Atlas:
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


def _is_read_in_place(file: FileIO, format: str | None) -> bool:
    """Whether to read the file in parts. That holds for an archive, unless it comes through a pipe."""
    if format is not None or not file.seekable():
        return format == "grf" and file.seekable()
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
    readers: dict[str, Callable[[], Reading]] = {name: partial(packed.read, name) for name in packed.maps}
    for stem, paths in folders.files_by_stem(path).items():
        if loose := [each for each in paths if each not in archives]:
            rival = readers.get(stem)
            readers[stem] = (
                partial(_packed_map, rival, loose, options) if rival else partial(_only_map_of, loose, options)
            )
    return NotedAtlas(readers, packed.faults)


def _open_client(folder: str, options: ReadOptions) -> Atlas:
    from rogue_path.loading.clients import open_client

    _refuse_lines(options, "a client")
    return open_client(folder)


def _packed_map(read: Callable[[], Reading], namesakes: list[str], options: ReadOptions) -> Reading:
    """Read a map from a folder's archives, unless a file beside them has a map of the same name."""
    for path in namesakes:
        if is_taken_for_a_map(path, options):
            raise MapError(f"this may be {path} or a map in an archive beside it; give the path of one")
    return read()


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


def _maps_in(path: str, pattern: str | None, options: ReadOptions, folder: str | None = None) -> Iterator[Source]:
    try:
        held = open_path(path, options) if folder is None else _open_found(path, options)
    except _READ_ERRORS as error:
        yield _failed(error, path, folder)
        return
    if isinstance(held, Atlas):
        yield from _chosen(held, pattern, path, folder)
    elif pattern in (None, "1", "*"):
        yield Source(lambda: held, path, pattern and "1", folder, is_named=folder is None)
    else:
        yield _failed(MapError(f"this holds only one map; leave out :{pattern}"), path)


def _chosen(atlas: Atlas, pattern: str | None, path: str, folder: str | None) -> Iterator[Source]:
    names = list(atlas.maps) if pattern is None else atlas.matching(pattern)
    is_one = pattern is not None and not is_glob(pattern)
    is_named = folder is None and (is_one or not is_plain_folder(path))
    for name in names:
        yield Source(partial(atlas.read, name), path, name, folder, is_named)
    if names and is_one:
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
    error.__traceback__ = error.__context__ = None  # whose frames would keep the file's bytes in memory
    return Source(partial(_raise, error), path, None, folder, is_named=folder is None)


def _raise(error: Exception) -> NoReturn:
    raise error
