"""Where each emulator keeps its maps, which is also how its checkout is told from any other folder."""

import os
from enum import StrEnum
from functools import lru_cache

from rogue_path.errors import MapError
from rogue_path.formats.content import MODES

_LONGEST_MAP_NAME = 11


class Emulator(StrEnum):
    """The two servers. Each value is also the name of that server's rule set."""

    RATHENA = "rathena"
    HERCULES = "hercules"


class Mode(StrEnum):
    """Renewal, or the game before it. Each value is also the name of that mode's folders."""

    RE, PRE_RE = MODES


def checked_mode(mode: str) -> Mode:
    try:
        return Mode(mode)
    except ValueError:
        raise MapError(f"the mode must be {' or '.join(Mode)}, not {mode!r}") from None


RATHENA_SETTINGS = "conf/map_athena.conf"
HERCULES_SETTINGS = "conf/map/map-server.conf"
EARLY_HERCULES_SETTINGS = "conf/map-server.conf"
"""Hercules' main file until 2016, when its settings and lists were still written as rAthena's are."""


def cache_files(mode: Mode) -> list[str]:
    """The caches in the order in which rAthena looks for a map. Hercules had the second until 2018."""
    return ["db/import/map_cache.dat", f"db/{mode}/map_cache.dat", "db/map_cache.dat"]


def mcache_folder(mode: Mode) -> str:
    """The folder in which Hercules keeps a file for each map."""
    return f"maps/{mode}"


def emulator_of(folder: str) -> Emulator | None:
    """Which server a folder holds, if any. Its settings are enough, since owners keep caches out of git."""

    def has(*files: str) -> bool:
        return any(os.path.isfile(os.path.join(folder, file)) for file in files)

    if has_mcaches(folder):
        return Emulator.HERCULES
    if has(RATHENA_SETTINGS):
        return Emulator.RATHENA
    if has(HERCULES_SETTINGS, EARLY_HERCULES_SETTINGS):
        return Emulator.HERCULES
    return Emulator.RATHENA if any(has(*cache_files(mode)) for mode in Mode) else None


def has_mcaches(folder: str) -> bool:
    return any(_holds_mcaches(os.path.join(folder, mcache_folder(mode))) for mode in Mode)


def _holds_mcaches(folder: str) -> bool:
    try:
        with os.scandir(folder) as entries:
            return any(entry.name.endswith(".mcache") for entry in entries)
    except OSError:
        return False


@lru_cache(4096)
def map_name(written: str) -> str:
    """The name by which both servers look a map up: without `.gat`, and cut to 11 characters."""
    return (written[:-4] if written.lower().endswith(".gat") else written)[:_LONGEST_MAP_NAME]
