"""A server's monsters, whichever emulator it is."""

import os
from dataclasses import replace
from functools import partial

from rogue_path.account import Reason
from rogue_path.formats.athena.faults import Loss, Place
from rogue_path.server.build import source_file, source_text
from rogue_path.server.checkout import Checkout, open_checkout
from rogue_path.server.layout import Emulator
from rogue_path.server.map_flags import MapsWithFlag, ReadFlags
from rogue_path.server.map_list import MapList
from rogue_path.server.mobs import hercules, rathena, rows
from rogue_path.server.mobs.mob import Mob, MobTable, outcome_of
from rogue_path.server.script_files import ScriptFiles
from rogue_path.server.statements import MapFlag
from rogue_path.wording import phrase

MONSTERS_IN_SQL = Reason(
    "monsters_in_sql", lambda _: phrase("The server keeps its monsters in SQL, so they were not checked")
)

_HIDES_NO_MONSTER = (Loss.NOTHING, Loss.LINE, Loss.ENDLESS_IMPORT)
_RUDE_WHEN_STILL = 0x2
"""The bit of the setting `monster_ai` by which a hit is rude to any monster that cannot move."""


def read_mob_table(checkout: Checkout, read_flags: ReadFlags) -> MobTable:
    if why_monsters_are_unread(checkout):
        return MobTable({}, [], is_whole=False)
    battle = checkout.battle_settings
    with checkout.files.watching() as faults:
        mobs = _read_mobs(checkout)
        is_whole = all(fault.loss in _HIDES_NO_MONSTER for fault in faults)
        teleporting = _read_teleporting(checkout, mobs) if battle["mob_skill_rate"] else set()
    no_teleport_maps = MapsWithFlag(checkout, read_flags, "monster_noteleport")

    def as_it_behaves(mob: Mob) -> Mob:
        return replace(
            mob,
            outcome=outcome_of(mob, teleporting),
            needs_no_path_test=bool(battle["monster_ai"] & _RUDE_WHEN_STILL),
            no_teleport_maps=no_teleport_maps,
        )

    return MobTable(mobs, faults, is_whole, as_it_behaves)


def why_monsters_are_unread(checkout: Checkout) -> str | None:
    """If the monsters cannot be read at all, enter that in the account once, and give the reason."""
    place, account = _in_sql(checkout), checkout.files.account
    if place and not account.of(MONSTERS_IN_SQL.name):
        account.enter(MONSTERS_IN_SQL, *place, "mob_db")
    return place and "this server keeps its monsters in SQL"


def _in_sql(checkout: Checkout) -> Place | None:
    """Where the checkout says that its monsters are in SQL: in a setting, or in a source that reads no file of them."""
    files, setting = checkout.files, checkout.configuration.sql_setting
    if place := setting("mob_db") or setting("mob_skill_db"):
        return place
    names = ("mob_db.yml", "mob_db.txt", f"{checkout.mode}/mob_db.conf", f"{checkout.mode}/mob_db.txt")
    if files.first_of(*map(checkout.database, names)) or not (file := source_file(files, "src/map/mob.c")):
        return None
    source = source_text(files, "src/map/mob.c")
    names_a_file = any(f'mob_db.{ending}"' in source for ending in ("yml", "conf", "txt"))
    return Place(file, 1) if "SELECT" in source and not names_a_file else None


def _read_mobs(checkout: Checkout) -> dict[int, Mob]:
    has, yaml_file = checkout.files.has, checkout.database("mob_db.yml")
    libconfig_file = checkout.database(f"{checkout.mode}/mob_db.conf")  # Some forks of rAthena have adopted it.
    if checkout.emulator is Emulator.RATHENA and (has(yaml_file) or not has(libconfig_file)):
        read, successor = rathena.read_mobs, yaml_file
    else:
        read, successor = hercules.read_mobs, libconfig_file
    return (rows.read_mobs if _is_text(checkout, "mob_db", successor) else read)(checkout)


def _read_teleporting(checkout: Checkout, mobs: dict[int, Mob]) -> set[int]:
    successor = checkout.database(f"{checkout.mode}/mob_skill_db.conf")
    if checkout.emulator is Emulator.RATHENA or _is_text(checkout, "mob_skill_db", successor):
        return rows.read_teleporting(checkout)
    return hercules.read_teleporting(checkout, mobs)


def _is_text(checkout: Checkout, database: str, successor: str) -> bool:
    """Whether a database is in rows of text. An upgraded server may still have that file, and does not read it."""
    return not checkout.files.has(successor) and rows.stock_file(checkout, database) is not None


def map_flags(checkout: Checkout) -> list[MapFlag]:
    return ScriptFiles(checkout, MapList(checkout)).map_flags()


def mob_names(folder: str, mode: str | None) -> list[str]:
    return [mob.name for mob in _read_mobs(open_checkout(folder, mode)).values()]


def load_mob(
    server: str | os.PathLike[str], mob: str | int, *, mode: str | None = None, encoding: str | None = None
) -> Mob:
    """One monster of an rAthena or Hercules checkout, by its id, or by its `AegisName` or `SpriteName` in any case.

    >>> ogre = load_mob("maps/.server", "ogre")
    >>> ogre.id, ogre.attack_range, str(ogre.outcome)
    (1002, 2, 'teleports')
    """
    opened = open_checkout(os.fspath(server), mode, encoding=encoding)
    if place := _in_sql(opened):
        raise opened.files.error("the server keeps its monsters in SQL, which is not read; give a range instead", place)
    table = read_mob_table(opened, partial(map_flags, opened))
    found = table.find(str(mob))
    for fault in table.faults:
        # The server goes on without a file that it refuses. What it makes of any other that we cannot read is unknown.
        if fault.loss not in _HIDES_NO_MONSTER and not (fault.loss is Loss.REFUSED_FILE and found):
            raise opened.files.error(fault.problem or fault.words.worded(subject=fault.subject), fault.place)
    if found:
        return found
    if dropped := table.dropped(str(mob)):
        raise opened.files.error(dropped.problem, dropped.place)
    error = table.unknown(str(mob))
    error.source = opened.files.root
    raise error
