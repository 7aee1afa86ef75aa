"""A server's monsters, whichever emulator it is."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import partial

from rogue_path.errors import RoguePathError
from rogue_path.formats.athena.faults import Fault, Trouble
from rogue_path.server.checkout import Server, open_server
from rogue_path.server.layout import Emulator
from rogue_path.server.mobs import hercules, rathena, rows
from rogue_path.server.mobs.mob import Mob, MobTable, outcome_of
from rogue_path.server.mobs.zones import FlagReader, FlagsOf, NoTeleportMaps
from rogue_path.server.walking import battle_settings

_RUDE_WHEN_STILL = 0x2
"""A bit of the setting `monster_ai`."""


def read_mob_table(server: Server, flags_of: FlagsOf) -> MobTable:
    faults: list[Fault] = []
    mobs = _read_mobs(server, faults)
    is_whole = not any(fault.hides_others and fault.trouble is not Trouble.RING for fault in faults)
    teleporting = _read_teleporting(server, mobs, faults)
    as_its_server_has_it = partial(
        replace, needs_no_path_test=_is_rude_when_still(server), no_teleport_maps=NoTeleportMaps(server, flags_of)
    )
    by_id = {number: as_its_server_has_it(mob, outcome=outcome_of(mob, teleporting)) for number, mob in mobs.items()}
    return MobTable(by_id, faults, is_whole)


def _is_rude_when_still(server: Server) -> bool:
    with suppress(RoguePathError):  # which is reported when the server's rules are read
        return bool(battle_settings(server.files, server.uses_libconfig).get("monster_ai", 0) & _RUDE_WHEN_STILL)
    return False


def _read_mobs(server: Server, faults: list[Fault]) -> dict[int, Mob]:
    files, mode = server.files, server.mode
    if server.emulator is Emulator.RATHENA:
        read, successor = rathena.read_mobs, "db/mob_db.yml"
    else:
        read, successor = hercules.read_mobs, f"db/{mode}/mob_db.conf"
    return (rows.read_mobs if _is_text(server, "mob_db", successor) else read)(files, mode, faults)


def _read_teleporting(server: Server, mobs: dict[int, Mob], faults: list[Fault]) -> set[int]:
    files, mode = server.files, server.mode
    if server.emulator is Emulator.RATHENA or _is_text(server, "mob_skill_db", f"db/{mode}/mob_skill_db.conf"):
        return rows.read_teleporting(files, mode, faults)
    return hercules.read_teleporting(files, mode, mobs, faults)


def _is_text(server: Server, database: str, successor: str) -> bool:
    """An upgraded server may still have the text file, and does not read it."""
    return not server.files.has(successor) and rows.stock_file(server.files, server.mode, database) is not None


def load_mob(server: str | os.PathLike[str], mob: str | int, *, mode: str | None = None) -> Mob:
    """One monster of an rAthena or Hercules checkout, by its id, or by its `AegisName` or `SpriteName` in any case."""
    opened = open_server(os.fspath(server), mode)
    table = read_mob_table(opened, FlagReader(opened))
    found = table.find(str(mob))
    for fault in table.faults:
        # The server goes on without a file that it refuses. What it makes of any other that we cannot read is unknown.
        is_harmless = fault.trouble is Trouble.RING or (fault.trouble is Trouble.REFUSED and found)
        if fault.hides_others and not is_harmless:
            raise opened.files.fault_error(fault)
    if found is None:
        error = table.unknown(str(mob))
        error.source = opened.files.root
        raise error
    return found
