"""Every file that belongs to a checkout, so that no output is written over one."""

from collections.abc import Iterator
from contextlib import suppress

from rogue_path.errors import RoguePathError
from rogue_path.server.checkout import Checkout, open_checkout
from rogue_path.server.constants import read_constants
from rogue_path.server.entrances import Entrances
from rogue_path.server.items import item_scripts
from rogue_path.server.layout import Mode, cache_files
from rogue_path.server.lists import listed_scripts
from rogue_path.server.map_flags import read_zones
from rogue_path.server.map_list import MapList
from rogue_path.server.mobs.database import read_mob_table


def named_files(folder: str) -> Iterator[str]:
    """The path of each file that a checkout names, or that a command may read of it, in either mode."""
    first = open_checkout(folder)
    files = first.files
    for mode in Mode:
        checkout = Checkout(files, first.emulator, mode)
        yield from map(files.path, (*listed_scripts(checkout), *cache_files(mode)))
        with suppress(RoguePathError, OSError):  # A mode without maps is reported by the command that reads it.
            yield from map(files.path, set(map(checkout.file_of_map, checkout.stored_maps.maps)))
        _open_the_rest(checkout)
    yield from files.opened


def _open_the_rest(checkout: Checkout) -> None:
    """The readers themselves are run, since only they know which files a file leads to."""
    _ = checkout.salvaged_rules
    MapList(checkout)
    Entrances(checkout, [])
    item_scripts(checkout)
    read_constants(checkout)
    read_mob_table(checkout, list)
    read_zones(checkout)
