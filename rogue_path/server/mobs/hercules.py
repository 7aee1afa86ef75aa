"""Hercules' `mob_db.conf` and `mob_skill_db.conf`, each with a second file for the owner's own."""

from collections.abc import Iterator, Mapping

from rogue_path.formats.athena.libconfig import Setting, read_config
from rogue_path.server.checkout import Checkout
from rogue_path.server.mobs.mob import (
    BOSS_BIT,
    CAN_ATTACK_BIT,
    CAN_MOVE_BIT,
    EVERY_BOSS,
    EVERY_MOB,
    EVERY_OTHER,
    Mob,
    incomplete,
    mob_with_modes,
    with_a_forbidden_id,
)

_GROUPS = {"ALL_MOBS_BOSS": EVERY_BOSS, "ALL_MOBS_NONBOSS": EVERY_OTHER, "ALL_MOBS": EVERY_MOB}
_MODE_BITS = {"CanMove": CAN_MOVE_BIT, "Boss": BOSS_BIT, "CanAttack": CAN_ATTACK_BIT}
_IDS = range(1001, 21001)
# The first and the last id of each run of player classes
_CLASSES = ((4001, 4052), (4054, 4087), (4096, 4112), (4190, 4191), (4211, 4212), (4215, 4215), (4218, 4249))
_IDLE_STATES = (None, "MSS_ANY", "MSS_IDLE", "MSS_WALK")


def _entries(checkout: Checkout, database: str) -> Iterator[Setting]:
    stock, own = checkout.database(f"{checkout.mode}/{database}.conf"), checkout.database(f"{database}2.conf")
    for file in (stock, own) if checkout.files.has(own) else (stock,):
        yield from read_config(checkout.files, file).members_of(database)


def read_mobs(checkout: Checkout) -> dict[int, Mob]:
    """A later entry with the same id replaces the earlier, unless it says `Inherit`."""
    mobs: dict[int, Mob] = {}
    for entry in _entries(checkout, "mob_db"):
        fields = {member.key: member.value for member in reversed(entry.members)}
        number, name = fields.get("Id"), fields.get("SpriteName")
        if not isinstance(number, int):
            checkout.files.note(incomplete(entry.place, None, name, "Id"))
            continue
        inherited = mobs.get(number) if fields.get("Inherit") else None
        lacking = [key for key in ("SpriteName", "Name") if not (isinstance(fields.get(key), str) and fields[key])]
        if lacking and not inherited:
            checkout.files.note(incomplete(entry.place, number, name, ", ".join(lacking)))
        elif number not in _IDS or any(first <= number <= last for first, last in _CLASSES):
            checkout.files.note(with_a_forbidden_id(entry.place, number, name))
        else:
            mobs[number] = _changed(inherited or Mob(number, "", can_attack=False), fields)
    return mobs


def _changed(mob: Mob, fields: Mapping[str | None, object]) -> Mob:
    name, attack_range, modes = fields.get("SpriteName"), fields.get("AttackRange"), fields.get("Mode")
    if isinstance(modes, list):
        given = {mode.key: mode.value for mode in reversed(modes)}
        modes = sum(bit for key, bit in _MODE_BITS.items() if given.get(key))
    return mob_with_modes(
        mob.id,
        name if isinstance(name, str) and name else mob.name,
        attack_range if isinstance(attack_range, int) else mob.attack_range,
        modes if isinstance(modes, int) else mob.mode_bits,
    )


def read_teleporting(checkout: Checkout, mobs: dict[int, Mob]) -> set[int]:
    ids = {mob.name: mob.id for mob in mobs.values()} | _GROUPS
    teleporting: set[int] = set()
    for entry in _entries(checkout, "mob_skill_db"):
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
