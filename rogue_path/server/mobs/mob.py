"""What matters here about the monsters in a server's database."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from enum import StrEnum

from rogue_path.errors import RoguePathError
from rogue_path.formats.athena.files import Fault, Loss, Place, whole_number
from rogue_path.grid import Grid
from rogue_path.wording import phrase

EVERY_BOSS, EVERY_OTHER, EVERY_MOB = -1, -2, -3
"""The ids by which both servers give a skill to many monsters at once."""

CAN_MOVE_BIT, BOSS_BIT, CAN_ATTACK_BIT = 0x1, 0x20, 0x80
"""Of a monster's modes, where they are one number."""

_MOST_NAMES_OFFERED = 5


class Outcome(StrEnum):
    """What comes of hits that a monster cannot return."""

    TELEPORTS = "teleports"
    DEFENCELESS = "defenceless"


@dataclass(frozen=True)
class Mob:
    id: int
    name: str
    """Its `AegisName` or `SpriteName`."""
    attack_range: int = 1
    can_move: bool = False
    is_boss: bool = False
    outcome: Outcome = Outcome.DEFENCELESS
    """Where it finds no path to its attacker, on a map that allows a teleport."""
    can_attack: bool = field(default=True, compare=False, repr=False)
    needs_no_path_test: bool = field(default=False, compare=False, repr=False)
    """Whether its server's `monster_ai` makes every hit rude that it cannot return because it cannot move."""
    no_teleport_maps: Container[str] = field(default=(), compare=False, repr=False)

    def teleports_on(self, grid: Grid) -> bool:
        if self.outcome != Outcome.TELEPORTS:
            return False
        return not (grid.own_rules and grid.own_rules.map in self.no_teleport_maps)


def with_modes(mob: Mob, bits: int) -> Mob:
    can_move, is_boss, can_attack = (bool(bits & bit) for bit in (CAN_MOVE_BIT, BOSS_BIT, CAN_ATTACK_BIT))
    return replace(mob, can_move=can_move, is_boss=is_boss, can_attack=can_attack)


@dataclass
class MobTable:
    by_id: dict[int, Mob] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    is_whole: bool = True
    """False if a fault may have hidden some monsters."""

    def __post_init__(self) -> None:
        self._by_name = {mob.name.lower(): mob for mob in self.by_id.values()}

    def find(self, written: str) -> Mob | None:
        """By its id, or by its name in any case."""
        number = whole_number(written)
        return self._by_name.get(written.lower()) if number is None else self.by_id.get(number)

    def unknown(self, written: str) -> RoguePathError:
        from difflib import get_close_matches

        problem = f"this server has no monster {written!r}"
        if whole_number(written) is not None:
            return RoguePathError(f"{problem}; give an id from its mob_db, or a name")
        nearest = get_close_matches(written.lower(), self._by_name, _MOST_NAMES_OFFERED, cutoff=0)
        names = ", ".join(self._by_name[name].name for name in nearest)
        return RoguePathError(f"{problem}; the nearest names are {names}" if names else f"{problem}, nor any other")


def incomplete(place: Place, id: int | None = None) -> Fault:
    words = phrase("this monster lacks its id, its name or some columns") + phrase("; the server skips it")
    return Fault(place, Loss.LINE, words, str(id or ""))


def with_a_forbidden_id(place: Place, id: int) -> Fault:
    words = phrase("this server allows no monster the id {subject}") + phrase("; the server skips it")
    return Fault(place, Loss.LINE, words, str(id))


def outcome_of(mob: Mob, teleporting: set[int]) -> Outcome:
    """`teleporting` has the ids that are given a teleport for when they cannot strike back.

    No hit is rude to a monster that cannot attack at all.
    """
    ids = {mob.id, EVERY_MOB, EVERY_BOSS if mob.is_boss else EVERY_OTHER}
    return Outcome.TELEPORTS if mob.can_attack and ids & teleporting else Outcome.DEFENCELESS
