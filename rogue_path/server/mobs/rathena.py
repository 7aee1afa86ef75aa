"""rAthena's `mob_db.yml`."""

from dataclasses import replace

from rogue_path.formats.athena.files import Fault, ServerFiles, whole_number
from rogue_path.formats.athena.yaml_db import Database, Node, read_body
from rogue_path.server.layout import Mode
from rogue_path.server.mobs.mob import Mob, incomplete, with_a_forbidden_id

# The server takes any other for 06, which stands still.
_MOVING_AI = {f"{number:02}" for number in (1, 2, 3, 4, 5, 7, 8, 9, 12, 13, 17, 19, 20, 21, 24, 25, 26)}
_MOVING_AI |= {"ABR_PASSIVE", "ABR_OFFENSIVE"}
_ATTACKING_AI = (_MOVING_AI | {"10", "11", "27"}) - {"25", "ABR_PASSIVE"}
_DATABASE = Database("db/mob_db.yml", "MOB_DB", range(1, 6))
_IDS = (range(1001, 3999), range(20021, 31999))


def read_mobs(files: ServerFiles, mode: Mode, faults: list[Fault]) -> dict[int, Mob]:
    """A later entry with the same id changes only what it names."""
    mobs: dict[int, Mob] = {}
    for place, entry in read_body(files, _DATABASE, mode, faults):
        fields = entry.fields()
        number = whole_number(fields.get("Id"))
        if number is None or (number not in mobs and not fields.keys() >= {"AegisName", "Name"}):
            faults.append(incomplete(place, number))
        elif not any(number in ids for ids in _IDS):
            faults.append(with_a_forbidden_id(place, number))
        else:
            mobs[number] = _changed(mobs.get(number) or Mob(number, "", can_attack=False), fields)
    return mobs


def _changed(mob: Mob, fields: dict[str, str | Node]) -> Mob:
    words = {key: value for key, value in fields.items() if isinstance(value, str)}
    attack_range = whole_number(words.get("AttackRange"))
    return replace(
        mob,
        name=words.get("AegisName", mob.name),
        attack_range=mob.attack_range if attack_range is None else max(attack_range, 1),
        can_move=_has_mode(fields, "canmove", _MOVING_AI, mob.can_move),
        can_attack=_has_mode(fields, "canattack", _ATTACKING_AI, mob.can_attack),
        is_boss=words["Class"].lower() == "boss" if "Class" in words else mob.is_boss,
    )


def _has_mode(fields: dict[str, str | Node], mode: str, ais_with_it: set[str], had_it: bool) -> bool:
    """`Modes` overrides what the `Ai` gives."""
    modes, ai = fields.get("Modes"), fields.get("Ai")
    for key, value in modes.fields().items() if isinstance(modes, Node) else ():
        if key.lower() == mode:
            return str(value).lower() == "true"
    return ai.upper() in ais_with_it if isinstance(ai, str) else had_it
