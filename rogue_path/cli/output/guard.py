"""Which files an output may replace. The files alone decide that, so it is the same on every machine.

1. It never replaces a file that the run reads or takes for a map, or that its servers, clients or Tiled maps name.
2. In a folder that the run reads, it replaces only an earlier result, if the program made up the name, or the file is
   a picture, or the folder is a server's or a client's.
3. It replaces any other file.
"""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from rogue_path.errors import OutputError, RoguePathError
from rogue_path.files import Identity, WholeFile, file_identity, identity
from rogue_path.formats.atlas import is_glob
from rogue_path.formats.content import ReadOptions
from rogue_path.loading import folders, results
from rogue_path.loading.sources import STANDARD_INPUT, is_folder, is_taken_for_a_map, split_name, world_beside
from rogue_path.server.layout import emulator_of
from rogue_path.views.render.media import MEDIA

_STANDARD_INPUT_DESCRIPTOR = 0


class Guard:
    """Refuses an output that would replace what it must not.

    `maps` are a command line's MAP arguments, and `others` the files and folders that its options name to read.
    Nothing is looked at until an output's file turns out to exist.
    """

    def __init__(self, maps: Sequence[str], others: Sequence[str], reading: ReadOptions) -> None:
        self._maps = [each for each in map(split_name, maps) if each[0] != STANDARD_INPUT]
        self._given = [*(path for path, _ in self._maps), *(path for path in others if path != STANDARD_INPUT)]
        self._reading = reading
        self._outputs: set[Identity | None] = set()

    def begin(self, path: str) -> WholeFile:
        """Open an output that has passed `check`."""
        self.note_output(path)
        return WholeFile(path)

    def note_output(self, path: str) -> None:
        self._outputs |= {file_identity(path)} - {None}

    def is_output(self, path: str) -> bool:
        """Whether this run writes the file, which is then no input, even if it lies among the maps."""
        return bool(self._outputs) and identity(path) in self._outputs

    def check(self, path: str, is_made_up: bool = False) -> None:
        """Raise unless the file may be replaced. `is_made_up` says that the user did not choose its name."""
        real = os.path.realpath(path)  # which is what gets written, even where the path goes through a missing folder
        found = file_identity(real)
        if found is None:
            return
        if found in self._read_or_named:
            raise OutputError(f"{path} is one of the inputs; give -o another name")
        if any(is_taken_for_a_map(each, self._reading) for each in self._in_folders.get(found, ())):
            raise OutputError(f"{path} is one of the inputs, as a map in a folder that is read; write somewhere else")
        if not _is_result(real) and self._takes_only_results(Path(real), is_made_up):
            raise OutputError(
                f"{path} is one of the inputs, or lies among them and is not known as a result of rogue-path; "
                "choose another name, or remove the file first"
            )

    def _takes_only_results(self, real: Path, is_made_up: bool) -> bool:
        is_picture = real.suffix.lower().removeprefix(".") in MEDIA
        wholly = [*self._games, *(filter(is_folder, self._given) if is_made_up or is_picture else ())]
        if not _reached_from(wholly).isdisjoint(map(identity, (real, *real.parents))):
            return True
        # A made-up name may be that of a map's neighbour, and a picture beside a Tiled map may be its tiles.
        neighbours = filter(os.path.isfile, self._given) if is_made_up else self._tiled_maps if is_picture else ()
        return identity(real.parent) in {identity(Path(each).absolute().parent) for each in neighbours}

    @cached_property
    def _found(self) -> list[str]:
        """The files, servers and clients that the run tries in the ordinary folders among its maps."""
        paths = []
        for folder, name in self._maps:
            if not is_folder(folder) or folders.is_game(folder):
                continue
            if name is None:
                paths += [path for path, error in folders.walk(folder) if error is None]
                continue
            with suppress(OSError):  # which is reported when the folder is read
                for stem, files in folders.files_by_stem(folder).items():
                    paths += files if stem == name or (is_glob(name) and fnmatchcase(stem, name)) else []
        return paths

    @cached_property
    def _in_folders(self) -> dict[Identity | None, list[str]]:
        paths: dict[Identity | None, list[str]] = {}
        for path in self._found:
            paths.setdefault(file_identity(path), []).append(path)
        return paths

    @cached_property
    def _read_or_named(self) -> set[Identity | None]:
        """The files that rule 1 protects, except the maps in folders. A file on standard input is always among them."""
        files = [*self._given, *filter(None, map(world_beside, [*self._given, *self._found]))]
        files += [file for each in self._tiled_maps for file in _named_by_tiled_map(each)]
        for folder in {*self._games, *filter(is_folder, self._given)}:
            with suppress(RoguePathError, OSError):  # which is reported when the folder is read
                files += _named_by_game(folder)
        return {file_identity(_STANDARD_INPUT_DESCRIPTOR), *map(file_identity, files)}

    @cached_property
    def _tiled_maps(self) -> list[str]:
        return list(filter(folders.holds_a_tiled_map, filter(os.path.isfile, (*self._given, *self._found))))

    @cached_property
    def _games(self) -> list[str]:
        """The servers and clients that are read. A file that is named, such as a script, brings the server above it."""
        above = {str(folder) for path in self._given if os.path.isfile(path) for folder in Path(path).resolve().parents}
        return [*filter(folders.is_game, filter(is_folder, [*self._given, *self._found])), *filter(emulator_of, above)]


def _is_result(path: str) -> bool:
    """Whether the file is a result. An empty file counts, since an audit that finds nothing writes one."""
    with suppress(OSError), open(path, "rb") as file:
        head = file.read(results.HEAD_BYTES)
        return not head or results.is_result(head)
    return False


def _reached_from(tops: Iterable[str]) -> set[Identity | None]:
    """These folders, the folders below them, and whatever the links in any of them lead to."""
    reached: set[Identity | None] = set()
    waiting = list(tops)
    while waiting:
        path = waiting.pop()
        if (found := identity(path)) and found not in reached:
            reached.add(found)
            with suppress(OSError), os.scandir(path) as entries:  # a link may lead to a file, which has no entries
                waiting += [entry.path for entry in entries if entry.is_symlink() or entry.is_dir()]
    return reached


def _named_by_tiled_map(path: str) -> Iterable[str]:
    from rogue_path.formats.editors.tiled.files import named_files

    return named_files(path)


def _named_by_game(folder: str) -> Iterable[str]:
    """The files that a server's settings name, or a client's archives. Either may lie outside the folder."""
    if emulator_of(folder):
        from rogue_path.server.inputs import named_files

        return named_files(folder)
    from rogue_path.loading.clients import archives_of

    return [path for _, path in archives_of(folder) if path]
