"""The map files in a folder."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress

from rogue_path.errors import RoguePathError
from rogue_path.formats.content import Content, ReadOptions, read_limited
from rogue_path.formats.registry import BY_NAME, EXTENSIONS, is_tiled
from rogue_path.server.layout import emulator_of

ARCHIVE_LIST, MAIN_ARCHIVE = "data.ini", "data.grf"


def walk(folder: str, above: tuple[str, ...] = ()) -> Iterator[str | OSError]:
    """The map files, servers and clients below a folder, sorted, and the error of each folder that cannot be listed.

    Links are followed, except one that leads back to a folder on the way here.
    """
    real = os.path.realpath(folder)
    if real in above:
        return
    try:
        with os.scandir(folder) as entries:  # which knows a plain file without asking the disk again
            found = sorted((entry.name, entry.is_file(follow_symlinks=False)) for entry in entries)
    except OSError as error:
        yield error
        return
    prefix = os.path.join(folder, "")
    for name, is_plain_file in found:
        path = prefix + name
        if name.startswith("."):
            continue
        if is_plain_file or _is_link_to_read(path):
            if _is_a_map_file(path):
                yield path
        elif os.path.isdir(path):
            yield from [path] if emulator_of(path) or is_client(path) else walk(path, (*above, real))


def map_files_by_stem(folder: str) -> dict[str, list[str]]:
    """Those in the folder itself, under their names less the extension."""
    files: dict[str, list[str]] = {}
    for name in sorted(os.listdir(folder)):
        path = os.path.join(folder, name)
        if not name.startswith(".") and os.path.isfile(path) and _is_a_map_file(path):
            files.setdefault(os.path.splitext(name.removesuffix(".gz"))[0], []).append(path)
    return files


def _is_a_map_file(path: str) -> bool:
    plain_name = path.lower().removesuffix(".gz")
    return plain_name.endswith(EXTENSIONS) or (plain_name.endswith(".json") and is_a_tiled_map(path))


def paths_by_name(folder: str) -> dict[str, str]:
    """Under their names in lower case, since a client's files come from Windows."""
    return {name.lower(): os.path.join(folder, name) for name in sorted(os.listdir(folder)) if name[0] != "."}


def archives_among(paths: dict[str, str]) -> list[str]:
    return [name for name, path in paths.items() if name.endswith(BY_NAME["grf"].extensions) and os.path.isfile(path)]


def is_client(folder: str) -> bool:
    """Whether a game is installed here, so that its texts and pictures are no maps. A stray archive does not tell."""
    try:
        paths = paths_by_name(folder)
    except OSError:
        return False
    return any(os.path.isfile(paths.get(name, "")) for name in (ARCHIVE_LIST, MAIN_ARCHIVE))


def node_of(path: str | os.PathLike[str]) -> tuple[int, int] | None:
    """The same for every name of a file or folder."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_dev, status.st_ino


def nodes_below(folders: Iterable[str]) -> set[tuple[int, int]]:
    """Of these folders and all that is in them, hidden or not, wherever links lead."""
    nodes, waiting = set(), list(folders)
    while waiting:
        path = waiting.pop()
        if (node := node_of(path)) and node not in nodes:
            nodes.add(node)
            with suppress(OSError):  # as for any file
                waiting += [os.path.join(path, name) for name in os.listdir(path)]
    return nodes


def is_a_tiled_map(path: str) -> bool:
    """Other JSON in a folder is settings, or this program's results, whose lists of points would pass for maps."""
    try:
        with open(path, "rb", buffering=0) as file:
            return is_tiled(Content(read_limited(file), ReadOptions()).text)
    except (RoguePathError, OSError):
        return False


def _is_link_to_read(path: str) -> bool:
    """A link to a file, or a broken one, which is reported when it is read. A pipe or a device would never end."""
    return os.path.isfile(path) or not os.path.exists(path)
