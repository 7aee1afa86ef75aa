"""Hercules' `mob_db.conf` and `mob_skill_db.conf`, each with a second file for the owner's own."""

from collections.abc import Iterator
from dataclasses import replace

from rogue_path.formats.athena.files import Fault, ServerFiles
from rogue_path.formats.athena.libconfig import Setting, salvage_config
from rogue_path.server.layout import Mode
from rogue_path.server.mobs.mob import (
    BOSS_BIT,
    CAN_ATTACK_BIT,
    CAN_MOVE_BIT,
    EVERY_BOSS,
    EVERY_MOB,
    EVERY_OTHER,
    Mob,
    incomplete,
    with_a_forbidden_id,
    with_modes,
)

_GROUPS = {"ALL_MOBS_BOSS": EVERY_BOSS, "ALL_MOBS_NONBOSS": EVERY_OTHER, "ALL_MOBS": EVERY_MOB}
_MODE_BITS = {"CanMove": CAN_MOVE_BIT, "Boss": BOSS_BIT, "CanAttack": CAN_ATTACK_BIT}
_IDS = range(1001, 21001)
# The first and the last id of each run of player classes
_CLASSES = ((4001, 4052), (4054, 4087), (4096, 4112), (4190, 4191), (4211, 4212), (4215, 4215), (4218, 4249))
_IDLE_STATES = (None, "MSS_ANY", "MSS_IDLE", "MSS_WALK")


def _entries(files: ServerFiles, mode: Mode, database: str, faults: list[Fault]) -> Iterator[Setting]:
    stock, own = f"db/{mode}/{database}.conf", f"db/{database}2.conf"
    for file in (stock, own) if files.has(own) else (stock,):
        yield from salvage_config(files, file, faults).members_of(database)


def read_mobs(files: ServerFiles, mode: Mode, faults: list[Fault]) -> dict[int, Mob]:
    """A later entry with the same id replaces the earlier, unless it says `Inherit`."""
    mobs: dict[int, Mob] = {}
    for entry in _entries(files, mode, "mob_db", faults):
        number = entry.get("Id")
        if not isinstance(number, int):
            faults.append(incomplete(entry.place))
            continue
        inherited = mobs.get(number) if entry.get("Inherit") else None
        if not (inherited or all(isinstance(name := entry.get(key), str) and name for key in ("SpriteName", "Name"))):
            faults.append(incomplete(entry.place, number))
        elif number not in _IDS or any(first <= number <= last for first, last in _CLASSES):
            faults.append(with_a_forbidden_id(entry.place, number))
        else:
            mobs[number] = _changed(inherited or Mob(number, "", can_attack=False), entry)
    return mobs


def _changed(mob: Mob, entry: Setting) -> Mob:
    if isinstance(name := entry.get("SpriteName"), str) and name:
        mob = replace(mob, name=name)
    if isinstance(attack_range := entry.get("AttackRange"), int):
        mob = replace(mob, attack_range=max(attack_range, 1))
    modes = entry.get("Mode")
    if isinstance(modes, int):
        return with_modes(mob, modes)
    if isinstance(modes, list):
        return with_modes(mob, sum(bit for key, bit in _MODE_BITS.items() if entry.get("Mode", key)))
    return mob


def read_teleporting(files: ServerFiles, mode: Mode, mobs: dict[int, Mob], faults: list[Fault]) -> set[int]:
    ids = {mob.name: mob.id for mob in mobs.values()} | _GROUPS
    teleporting: set[int] = set()
    for entry in _entries(files, mode, "mob_skill_db", faults):
        for monster in entry.members:
            if (number := ids.get(monster.key or "")) is None:
                continue
            for skill in monster.members:
                if skill.get("ClearSkills"):
                    teleporting.discard(number)
                elif _is_idle_teleport(skill):
                    teleporting.add(number)
    return teleporting


def _is_idle_teleport(skill: Setting) -> bool:
    is_teleport = skill.key == "AL_TELEPORT" and skill.get("CastCondition") == "MSC_RUDEATTACKED"
    return is_teleport and skill.get("SkillState") in _IDLE_STATES
