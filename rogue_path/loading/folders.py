"""What a folder holds: the files that may be maps, and the reason for passing by each of the others."""

import os
from collections.abc import Container, Iterator
from contextlib import suppress

from rogue_path.account import Omission, Reason
from rogue_path.errors import NotAMapError, RoguePathError
from rogue_path.files import DRAFT_PREFIX
from rogue_path.formats.content import GZIP_MAGIC, Content, ReadOptions, read_file
from rogue_path.formats.registry import BY_NAME, EXTENSIONS, is_tiled
from rogue_path.loading.results import is_result
from rogue_path.server.layout import emulator_of
from rogue_path.wording import counted

ARCHIVE_LIST, MAIN_ARCHIVE = "data.ini", "data.grf"
_TILED_HEAD_BYTES = 256

NO_MAP = Reason(
    "no_map",
    lambda n: counted("passed by {count} file that holds no map", "passed by {count} files that hold no map", n),
    names_files=True,
)
UNCLEAR = Reason(
    "unclear",
    lambda n: counted(
        "passed by {count} file that may be a map; name it to see why it cannot be read",
        "passed by {count} files that may be maps; name one to see why it cannot be read",
        n,
    ),
    names_files=True,
)
SOURCE_CODE = Reason(
    "source_code",
    lambda n: counted(
        "passed by {count} file of source code or Markdown", "passed by {count} files of source code or Markdown", n
    ),
    names_files=True,
)
OWN_RESULT = Reason(
    "own_result",
    lambda n: counted("passed by {count} result of rogue-path", "passed by {count} results of rogue-path", n),
    names_files=True,
)
HIDDEN = Reason(
    "hidden",
    lambda n: counted("passed by {count} hidden file or folder", "passed by {count} hidden files or folders", n),
    names_files=True,
)

# A banner comment or an example in one of these would pass for a level. Each is still read when it is named.
_SOURCE_CODE = tuple(
    f".{extension}"
    for extension in """
    md markdown mdx rst py pyi pyx pyw ipynb c h cc cpp cxx hh hpp hxx inl cs java kt kts scala groovy gradle go rs
    swift m mm js mjs cjs jsx ts tsx vue svelte css scss html htm php rb pl pm lua gd gml hx dart zig nim d jl r hs ml
    fs ex exs erl clj lisp el scm rkt pas bas vb asm s sh bash zsh fish bat cmd ps1 sql tex cmake mk glsl hlsl shader
    """.split()  # noqa: SIM905
)
_SOURCE_CODE_NAMES = ("makefile", "dockerfile")


class PassedByError(NotAMapError):
    """Stands in the place of a file in a folder that gives no map, for a `reason` other than that it holds none."""

    def __init__(self, reason: Reason) -> None:
        super().__init__("this gives no map in a folder; to read it or see why, give its own path")
        self.reason = reason


def omission_for(file: str, error: NotAMapError) -> Omission:
    return Omission(error.reason if isinstance(error, PassedByError) else NO_MAP, file)


def walk(folder: str, above: tuple[str, ...] = ()) -> Iterator[tuple[str, Exception | None]]:
    """Each file, server and client below a folder, sorted, with the error that keeps it from being read, if any.

    Links are followed, except one that leads back to a folder on the way here, whose files are given anyway.
    """
    real = os.path.realpath(folder)
    if real in above:
        return
    try:
        with os.scandir(folder) as entries:  # which knows a plain file without asking the disk again
            found = sorted((entry.name, entry.is_file(follow_symlinks=False)) for entry in entries)
    except OSError as error:
        yield folder, error
        return
    prefix = os.path.join(folder, "")
    for name, is_plain_file in found:
        path = prefix + name
        if name.startswith("."):
            if not name.startswith(DRAFT_PREFIX):  # which is an output that is being written
                yield path, PassedByError(HIDDEN)
        elif is_plain_file or os.path.isfile(path) or not os.path.exists(path):  # a broken link fails when it is read
            yield path, PassedByError(SOURCE_CODE) if is_source_code(name) else None
        elif not os.path.isdir(path):  # a pipe or a device, which might never end
            yield path, PassedByError(NO_MAP)
        elif is_game(path):
            yield path, None
        else:
            yield from walk(path, (*above, real))


def files_by_stem(folder: str, but: Container[str] = ()) -> dict[str, list[str]]:
    """The paths of the visible files in the folder itself, under their names less the extension."""
    files: dict[str, list[str]] = {}
    for name in sorted(os.listdir(folder)):
        path = os.path.join(folder, name)
        if not name.startswith(".") and path not in but and (os.path.isfile(path) or not os.path.exists(path)):
            files.setdefault(os.path.splitext(name.removesuffix(".gz"))[0], []).append(path)
    return files


def is_source_code(name: str) -> bool:
    name = name.lower().removesuffix(".gz")
    return name.endswith(_SOURCE_CODE) or name in _SOURCE_CODE_NAMES


def refuse_a_result(data: bytes) -> None:
    """Pass by a result of this program's, whose lists of points or tables of counts would pass for a map."""
    if is_result(data):
        raise PassedByError(OWN_RESULT)


def is_meant_as_a_map(path: str) -> bool:
    """Whether it is an error if this path gives no map: it has a map's extension, or is a Tiled map or a game."""
    return path.lower().removesuffix(".gz").endswith(EXTENSIONS) or os.path.isdir(path) or is_a_tiled_map(path)


def is_a_tiled_map(path: str) -> bool:
    """Whether this is a Tiled map, whole or damaged, under one of the extensions that Tiled gives."""
    has_extension = path.lower().removesuffix(".gz").endswith((*BY_NAME["tiled"].extensions, ".json", ".xml"))
    return has_extension and holds_a_tiled_map(path)


def holds_a_tiled_map(path: str) -> bool:
    """Whether the file is read as a Tiled map, whatever it is called."""
    with suppress(RoguePathError, OSError), open(path, "rb", buffering=0) as file:
        head = file.read(_TILED_HEAD_BYTES)
        if b"<" in head or b"{" in head or head.startswith(GZIP_MAGIC):
            return is_tiled(Content(read_file(path), ReadOptions()).text)
    return False


def paths_by_name(folder: str) -> dict[str, str]:
    """The paths of what a folder holds, under their names in lower case, since a client's files come from Windows."""
    prefix = os.path.join(folder, "")
    return {name.lower(): prefix + name for name in sorted(os.listdir(folder)) if name[0] != "."}


def archives_among(paths: dict[str, str]) -> list[str]:
    return [name for name, path in paths.items() if name.endswith(BY_NAME["grf"].extensions) and os.path.isfile(path)]


def is_client(folder: str) -> bool:
    """Whether a game is installed here, so that its texts and pictures are no maps. A stray archive does not tell."""
    try:
        paths = paths_by_name(folder)
    except OSError:
        return False
    return any(os.path.isfile(paths.get(name, "")) for name in (ARCHIVE_LIST, MAIN_ARCHIVE))


def is_game(folder: str) -> bool:
    """Whether the folder is a server's or a client's."""
    return emulator_of(folder) is not None or is_client(folder)
