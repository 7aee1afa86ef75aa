"""Which files an output may not replace: those that are read, and whatever else lies among them."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from rogue_path.cli.output import own_results
from rogue_path.errors import RoguePathError
from rogue_path.files import Identity, OutputError, identity, would_replace_an_input
from rogue_path.formats.content import read_limited
from rogue_path.formats.registry import BY_NAME
from rogue_path.loading import folders
from rogue_path.loading.sources import STANDARD_INPUT, is_folder, world_beside
from rogue_path.server.layout import emulator_of

_STANDARD_INPUT_DESCRIPTOR = 0
_SERVER_MAPS = (*BY_NAME["map_cache"].extensions, *BY_NAME["mcache"].extensions)
_DEEPEST_SERVER_MAP = 3
_NAMED_IN_TILED = r'(?:source|image|template)"?\s*[=:]\s*"([^"]+)"'


class Guard:
    """`paths` are the files and folders that the command line names for reading. `target` is what `-o` names."""

    def __init__(self, paths: Sequence[str], mode: str | None, target: str) -> None:
        self._paths = [path for path in paths if path != STANDARD_INPUT]
        self._mode = mode
        self._target = target
        self._seen_read: set[Identity] = set()

    def check(self, path: str) -> None:
        found = identity(path)
        if found is None:
            return
        if found in self._read or found in self._seen_read:
            raise would_replace_an_input(path)
        if self._is_among_inputs(path) and not (own_results.is_evident(path) or self.wrote(path)):
            raise OutputError(
                f"{path} is one of the inputs, or lies among them and is not known as a result of rogue-path; "
                "choose another name, or remove the file first"
            )

    def wrote(self, path: str) -> bool:
        """Whether an earlier run with the same `-o` left this very file."""
        return own_results.is_recorded(path, self._target)

    def note_written(self, path: str) -> None:
        if identity(path) and self._is_among_inputs(path) and not own_results.is_evident(path):
            own_results.record(path, self._target)

    def watch(self, path: str) -> None:
        """Count this file among the inputs if it is read from here on: a server's databases may import any file."""
        watched = identity(path)
        if watched is None or not self._folders or self._is_among_inputs(path):
            return

        def notice(event: str, details: tuple[object, ...]) -> None:
            if event == "open" and isinstance(details[0], str | os.PathLike) and identity(details[0]) == watched:
                self._seen_read.add(watched)

        sys.addaudithook(notice)

    def _is_among_inputs(self, path: str) -> bool:
        real = Path(os.path.realpath(path))
        if any(folders.node_of(each) in self._contents for each in (real, *real.parents)):
            return True
        # A name that the user did not choose may be a neighbour's, and a picture beside a Tiled map may be its tiles.
        if os.path.isdir(self._target):
            return _home_of(path) in self._homes
        return real.suffix.lower() == ".png" and folders.node_of(real.parent) in map(_home_of, self._tiled_maps)

    @cached_property
    def _read(self) -> set[Identity | None]:
        """With whatever the shell has put on standard input, which any command may read."""
        files = [*self._paths, *(file for each in self._tiled_maps for file in _named_by_tiled_map(each))]
        files += [file for folder in self._folders for file in _named_by_games(folder, self._mode)]
        files += filter(None, map(world_beside, self._paths))
        return {identity(_STANDARD_INPUT_DESCRIPTOR), *map(identity, files)}

    @cached_property
    def _tiled_maps(self) -> list[str]:
        return [path for path in self._paths if _is_a_tiled_map(path)]

    @cached_property
    def _homes(self) -> set[Identity | None]:
        return {_home_of(path) for path in self._paths if os.path.isfile(path)}

    @cached_property
    def _folders(self) -> list[str]:
        """Those that are named, and the server round a map cache that is."""
        caches = (Path(path).absolute() for path in self._paths if path.endswith(_SERVER_MAPS))
        above = (str(folder) for cache in caches for folder in cache.parents[:_DEEPEST_SERVER_MAP])
        return [*filter(is_folder, self._paths), *filter(emulator_of, above)]

    @cached_property
    def _contents(self) -> set[Identity]:
        return folders.nodes_below(self._folders)


def _home_of(file: str) -> Identity | None:
    return folders.node_of(os.path.dirname(os.path.abspath(file)))


def _is_a_tiled_map(path: str) -> bool:
    may_be = path.lower().endswith((*BY_NAME["tiled"].extensions, ".json"))
    return may_be and os.path.isfile(path) and folders.is_a_tiled_map(path)


def _named_by_tiled_map(path: str) -> list[str]:
    """Its tilesets, their pictures and its templates."""
    with open(path, "rb", buffering=0) as file:
        text = read_limited(file).decode(errors="replace")
    return [os.path.join(os.path.dirname(path), name) for name in re.findall(_NAMED_IN_TILED, text)]


def _named_by_games(folder: str, mode: str | None) -> Iterator[str]:
    """The settings and scripts of each server here, and the archives of each client, which may lie outside it."""
    for found in [folder] if emulator_of(folder) or folders.is_client(folder) else folders.walk(folder):
        if isinstance(found, str) and is_folder(found):
            with suppress(RoguePathError, OSError):  # which is reported when it is read
                yield from _named_by_server(found, mode) if emulator_of(found) else _named_by_client(found)


def _named_by_server(folder: str, mode: str | None) -> Iterator[str]:
    from rogue_path.server.checkout import open_checkout
    from rogue_path.server.lists import listed_scripts

    server = open_checkout(folder, mode)
    yield from server.input_files()
    yield from map(server.files.path, listed_scripts(server, []))
    yield from server.files.opened


def _named_by_client(folder: str) -> list[str]:
    from rogue_path.loading.clients import archives_of

    return [path for _, path in archives_of(folder) if path]
