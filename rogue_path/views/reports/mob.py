"""What `--mob` adds to a report about spots."""

from rogue_path.server.mobs.mob import Mob
from rogue_path.views.locale import Language
from rogue_path.views.report import Record
from rogue_path.views.safe import printable


def fields(mob: Mob, outcome: str) -> Record:
    return {
        "mob": mob.name,
        "mob_id": mob.id,
        "monster_range": mob.attack_range,
        "can_move": mob.can_move,
        "outcome": outcome,
    }


def notes(language: Language, mob: Mob, spots: int, teleports: int) -> list[str]:
    """`teleports` is how many of the `spots` make it teleport."""
    values = {"name": printable(mob.name), "id": mob.id, "range": mob.attack_range}
    if not teleports:
        outcome = language.say(
            "{name} ({id}) has range {range}, and is defenceless when it cannot strike back.", **values
        )
    elif teleports == spots:
        outcome = language.say("{name} ({id}) has range {range}, and teleports when it cannot strike back.", **values)
    else:
        outcome = language.say(
            "{name} ({id}) has range {range}. {count} of the spots make it teleport; at the rest it is defenceless.",
            count=teleports,
            **values,
        )
    return [outcome] if mob.can_move else [outcome, language.say("It cannot move.")]
