"""A server's monsters, whichever emulator it is."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import partial

from rogue_path.errors import RoguePathError
from rogue_path.formats.athena.files import Fault, Loss
from rogue_path.server.checkout import Checkout, open_checkout
from rogue_path.server.layout import Emulator
from rogue_path.server.mobs import hercules, rathena, rows
from rogue_path.server.mobs.mob import Mob, MobTable, outcome_of
from rogue_path.server.mobs.zones import NoTeleportMaps, ReadFlags, map_flags
from rogue_path.server.walking import battle_settings

_HIDES_NO_MONSTER = (Loss.LINE, Loss.ENDLESS_IMPORT)
_RUDE_WHEN_STILL = 0x2
"""A bit of the setting `monster_ai`."""


def read_mob_table(checkout: Checkout, read_flags: ReadFlags) -> MobTable:
    faults: list[Fault] = []
    mobs = _read_mobs(checkout, faults)
    is_whole = all(fault.loss in _HIDES_NO_MONSTER for fault in faults)
    teleporting = _read_teleporting(checkout, mobs, faults)
    as_its_server_has_it = partial(
        replace, needs_no_path_test=_is_rude_when_still(checkout), no_teleport_maps=NoTeleportMaps(checkout, read_flags)
    )
    by_id = {number: as_its_server_has_it(mob, outcome=outcome_of(mob, teleporting)) for number, mob in mobs.items()}
    return MobTable(by_id, faults, is_whole)


def _is_rude_when_still(checkout: Checkout) -> bool:
    with suppress(RoguePathError):  # which is reported when the server's rules are read
        return bool(battle_settings(checkout.files, checkout.uses_libconfig).get("monster_ai", 0) & _RUDE_WHEN_STILL)
    return False


def _read_mobs(checkout: Checkout, faults: list[Fault]) -> dict[int, Mob]:
    files, mode = checkout.files, checkout.mode
    libconfig_file = f"db/{mode}/mob_db.conf"  # which some forks of rAthena have adopted
    if checkout.emulator is Emulator.RATHENA and (files.has("db/mob_db.yml") or not files.has(libconfig_file)):
        read, successor = rathena.read_mobs, "db/mob_db.yml"
    else:
        read, successor = hercules.read_mobs, libconfig_file
    return (rows.read_mobs if _is_text(checkout, "mob_db", successor) else read)(files, mode, faults)


def _read_teleporting(checkout: Checkout, mobs: dict[int, Mob], faults: list[Fault]) -> set[int]:
    files, mode = checkout.files, checkout.mode
    if checkout.emulator is Emulator.RATHENA or _is_text(checkout, "mob_skill_db", f"db/{mode}/mob_skill_db.conf"):
        return rows.read_teleporting(files, mode, faults)
    return hercules.read_teleporting(files, mode, mobs, faults)


def _is_text(checkout: Checkout, database: str, successor: str) -> bool:
    """An upgraded server may still have the text file, and does not read it."""
    return not checkout.files.has(successor) and rows.stock_file(checkout.files, checkout.mode, database) is not None


def load_mob(server: str | os.PathLike[str], mob: str | int, *, mode: str | None = None) -> Mob:
    """One monster of an rAthena or Hercules checkout, by its id, or by its `AegisName` or `SpriteName` in any case.

    >>> ogre = load_mob("maps/.server", "ogre")
    >>> ogre.id, ogre.attack_range, str(ogre.outcome)
    (1002, 2, 'teleports')
    """
    opened = open_checkout(os.fspath(server), mode)
    table = read_mob_table(opened, partial(map_flags, opened))
    found = table.find(str(mob))
    for fault in table.faults:
        # The server goes on without a file that it refuses. What it makes of any other that we cannot read is unknown.
        if fault.loss not in _HIDES_NO_MONSTER and not (fault.loss is Loss.REFUSED_FILE and found):
            raise opened.files.error(fault.problem, fault.place)
    if found is None:
        error = table.unknown(str(mob))
        error.source = opened.files.root
        raise error
    return found
