"""What `--mob` adds to a report about spots."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from rogue_path.grid import Grid
from rogue_path.rules import Rules
from rogue_path.views.locale import Language
from rogue_path.views.report import Record
from rogue_path.views.safe import printable

if TYPE_CHECKING:
    from rogue_path.server.mobs.mob import Mob


class MobSpots(NamedTuple):
    """What becomes of one monster at the spots that were found for it."""

    mob: Mob
    grid: Grid
    rules: Rules
    spots: int
    teleports: int
    """How many of the `spots` make the monster teleport."""

    @property
    def always_teleports(self) -> bool:
        """Whether every spot makes the monster teleport. Where there is none, whether a spot would."""
        return self.teleports == self.spots if self.spots else self.mob.teleports_on(self.grid)

    def fields(self) -> Record:
        from rogue_path.server.mobs.mob import Outcome  # late, so that a run without --mob starts sooner

        mob, teleports = self.mob, self.teleports or self.always_teleports
        return {
            "mob": mob.name,
            "mob_id": mob.id,
            "monster_range": mob.attack_range,
            "can_move": mob.can_move,
            "outcome": (Outcome.TELEPORTS if teleports else Outcome.DEFENCELESS).value,
            "hits": self.rules.rude_hits if teleports else None,
        }

    def notes(self, language: Language) -> list[str]:
        notes = [self._outcome(language)]
        if not self.spots:
            notes.append(language.say("There are no spots here."))
        if self.teleports:
            notes.append(self._conditions(language))
        return notes if self.mob.can_move else [*notes, language.say("It cannot move.")]

    def _outcome(self, language: Language) -> str:
        values = {"name": printable(self.mob.name), "id": self.mob.id, "range": self.mob.attack_range}
        if self.always_teleports:
            return language.say("{name} ({id}) has range {range}, and teleports when it cannot strike back.", **values)
        if not self.teleports:
            return language.say(
                "{name} ({id}) has range {range}, and is defenceless when it cannot strike back.", **values
            )
        return language.say_counted(
            "{name} ({id}) has range {range}. {count} of the spots makes it teleport; at the rest it is defenceless.",
            "{name} ({id}) has range {range}. {count} of the spots make it teleport; at the rest it is defenceless.",
            self.teleports,
            **values,
        )

    def _conditions(self, language: Language) -> str:
        if not self.mob.can_move:
            return language.say_counted(
                "A teleport takes {count} hit.", "A teleport takes {count} hits.", self.rules.rude_hits
            )
        return language.say_counted(
            "A teleport takes {count} hit, and the monster must not have wandered from its cell.",
            "A teleport takes {count} hits, and the monster must not have wandered from its cell.",
            self.rules.rude_hits,
        )
