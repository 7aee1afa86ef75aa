"""What a map's file is called in an output folder."""

import os
import re
from collections.abc import Callable
from itertools import count

from rogue_path.loading.sources import STANDARD_INPUT, Source, is_folder

_WINDOWS_DEVICE = r"(?i)con|prn|aux|nul|(com|lpt)[0-9¹²³]"


def stem_for(source: Source) -> str:
    """The path of a map's file within the output folder, less the extension. It mirrors where the map was found."""
    path = os.path.relpath(source.path, source.folder) if source.folder else os.path.basename(source.path)
    file_stem = "stdin" if source.path == STANDARD_INPUT else os.path.splitext(path.removesuffix(".gz"))[0]
    if source.name is None:
        return file_stem
    if is_folder(source.path):
        return os.path.join(path if source.folder else "", _as_file_name(source.name))
    if source.name.isdecimal():
        return f"{file_stem}-{source.name}"
    return os.path.join(os.path.dirname(path), _as_file_name(source.name))


def unused_name(stem: str, extension: str, is_taken: Callable[[str], bool]) -> str:
    names = (f"{stem}-{copy}.{extension}" if copy > 1 else f"{stem}.{extension}" for copy in count(1))
    return next(name for name in names if not is_taken(name))


def _as_file_name(name: str) -> str:
    """Make a map's name safe as a file's. It comes from inside a file, so it may hold `../`, a drive or a device."""
    plain = re.sub(r"[^\w@-]", "_", name)
    return f"_{plain}" if not plain or re.fullmatch(_WINDOWS_DEVICE, plain) else plain
