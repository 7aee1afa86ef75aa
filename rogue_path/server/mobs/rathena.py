"""rAthena's `mob_db.yml`."""

from rogue_path.formats.athena.files import whole_number
from rogue_path.server.checkout import Checkout
from rogue_path.server.mobs.mob import Mob, incomplete, with_a_forbidden_id

# The server takes any other Ai for 06, which stands still.
_MOVING_AI = {f"{number:02}" for number in (1, 2, 3, 4, 5, 7, 8, 9, 12, 13, 17, 19, 20, 21, 24, 25, 26)}
_MOVING_AI |= {"ABR_PASSIVE", "ABR_OFFENSIVE"}
_ATTACKING_AI = (_MOVING_AI | {"10", "11", "27"}) - {"25", "ABR_PASSIVE"}
_KEYS = ("Id", "AegisName", "Name", "AttackRange", "Ai", "Class", "Modes", "CanMove", "CanAttack", "NoCast")
_IDS = (range(1001, 3999), range(20021, 31999))


def read_mobs(checkout: Checkout) -> dict[int, Mob]:
    """A later entry with the same id changes only what it names."""
    from rogue_path.formats.athena.yaml_db import Database, read_body  # Hercules' monsters need not load PyYAML.

    mobs: dict[int, Mob] = {}
    database = Database(checkout.database("mob_db.yml"), "MOB_DB", range(1, 6), _KEYS)
    for place, entry in read_body(checkout.files, database, checkout.mode):
        words = {key: value for key, value in entry.fields().items() if isinstance(value, str)}
        number, name = whole_number(words.get("Id")), words.get("AegisName")
        lacking = [] if number in mobs else [key for key in ("AegisName", "Name") if key not in words]
        if number is None or lacking:
            checkout.files.note(incomplete(place, number, name, "Id" if number is None else ", ".join(lacking)))
        elif not any(number in ids for ids in _IDS):
            checkout.files.note(with_a_forbidden_id(place, number, name))
        else:
            modes = {key.lower(): str(it).lower() == "true" for key, it in entry.child("Modes").fields().items()}
            mobs[number] = _changed(mobs.get(number) or Mob(number, "", can_attack=False), words, modes)
    return mobs


def _changed(mob: Mob, words: dict[str, str], modes: dict[str, bool]) -> Mob:
    """An `Ai` sets all the modes, and `modes` then overrides some."""
    attack_range, ai = whole_number(words.get("AttackRange")), words.get("Ai", "").upper()
    return Mob(
        mob.id,
        words.get("AegisName", mob.name),
        attack_range=mob.attack_range if attack_range is None else max(attack_range, 1),
        can_move=modes.get("canmove", ai in _MOVING_AI if ai else mob.can_move),
        can_attack=modes.get("canattack", ai in _ATTACKING_AI if ai else mob.can_attack),
        can_cast=not modes.get("nocast", not ai and not mob.can_cast),
        is_boss=words["Class"].lower() == "boss" if "Class" in words else mob.is_boss,
    )
