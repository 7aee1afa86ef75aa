"""What matters here about the monsters in a server's database."""

from collections.abc import Callable, Container
from dataclasses import dataclass, field
from difflib import get_close_matches
from enum import StrEnum

from rogue_path.errors import RoguePathError
from rogue_path.formats.athena.faults import Fault, Loss, Place
from rogue_path.formats.athena.files import whole_number
from rogue_path.grid import Grid
from rogue_path.wording import Phrase, phrase

EVERY_BOSS, EVERY_OTHER, EVERY_MOB = -1, -2, -3
"""The ids by which both servers give a skill to many monsters at once."""

CAN_MOVE_BIT, BOSS_BIT, CAN_ATTACK_BIT = 0x1, 0x20, 0x80
"""The bits of a monster's modes, in a database that gives them as one number."""

_MOST_NAMES_OFFERED = 5


class Outcome(StrEnum):
    """What comes of hits that a monster cannot return."""

    TELEPORTS = "teleports"
    DEFENCELESS = "defenceless"


@dataclass(frozen=True)
class Mob:
    id: int
    name: str
    """The monster's `AegisName` or `SpriteName`."""
    attack_range: int = 1
    can_move: bool = False
    is_boss: bool = False
    outcome: Outcome = Outcome.DEFENCELESS
    """What the monster does when it finds no path to its attacker, on a map that allows a teleport."""
    can_attack: bool = field(default=True, compare=False, repr=False)
    can_cast: bool = field(default=True, compare=False, repr=False)
    needs_no_path_test: bool = field(default=False, compare=False, repr=False)
    """Whether the server's `monster_ai` lets a monster that cannot move teleport even where it finds a path."""
    no_teleport_maps: Container[str] = field(default=(), compare=False, repr=False)

    @property
    def mode_bits(self) -> int:
        return CAN_MOVE_BIT * self.can_move | BOSS_BIT * self.is_boss | CAN_ATTACK_BIT * self.can_attack

    def teleports_on(self, grid: Grid) -> bool:
        if self.outcome != Outcome.TELEPORTS:
            return False
        return not (grid.own_rules and grid.own_rules.map in self.no_teleport_maps)


def mob_with_modes(id: int, name: str, attack_range: int, bits: int) -> Mob:
    can_move, is_boss, can_attack = bool(bits & CAN_MOVE_BIT), bool(bits & BOSS_BIT), bool(bits & CAN_ATTACK_BIT)
    return Mob(id, name, max(attack_range, 1), can_move, is_boss, can_attack=can_attack)


@dataclass
class MobTable:
    stored: dict[int, Mob]
    """The monsters by their ids, as the database has them."""
    faults: list[Fault]
    is_whole: bool
    """Whether every monster is here. A fault may have hidden some."""
    as_it_behaves: Callable[[Mob], Mob] = lambda mob: mob
    """Adds what a monster's skills and the server's settings make of it."""

    def __post_init__(self) -> None:
        self._by_name = {mob.name.lower(): mob for mob in self.stored.values()}
        self._dropped = {name.lower(): fault for fault in self.faults for name in (fault.subject, *fault.names)}

    def find(self, written: str) -> Mob | None:
        """A monster by its id, or by its name in any case."""
        mob = self._stored_as(written)
        return mob and self.as_it_behaves(mob)

    def lacks(self, written: str) -> bool:
        return self.is_whole and self._stored_as(written) is None

    def dropped(self, written: str) -> Fault | None:
        """The fault for which the server drops the entry with this id or name, if it does."""
        return self._dropped.get(written.strip().lower())

    def _stored_as(self, written: str) -> Mob | None:
        number = whole_number(written)
        return self._by_name.get(written.lower()) if number is None else self.stored.get(number)

    def unknown(self, written: str) -> RoguePathError:
        problem = f"this server has no monster {written!r}"
        if whole_number(written) is not None:
            return RoguePathError(f"{problem}; give an id from its mob_db, or a name")
        nearest = get_close_matches(written.lower(), self._by_name, _MOST_NAMES_OFFERED, cutoff=0)
        names = ", ".join(self._by_name[name].name for name in nearest)
        return RoguePathError(f"{problem}; the nearest names are {names}" if names else f"{problem}, nor any other")


def incomplete(place: Place, id: int | None, name: object, lacking: str) -> Fault:
    words = phrase("this monster lacks {it}", it=lacking) + phrase("; the server skips it")
    return _dropped(place, id, name, words, phrase("Give the monster {it}.", it=lacking))


def with_a_forbidden_id(place: Place, id: int, name: object) -> Fault:
    words = phrase("this server allows no monster the id {subject}") + phrase("; the server skips it")
    return _dropped(place, id, name, words, phrase("Give the monster another id."))


def _dropped(place: Place, id: int | None, name: object, words: Phrase, fix: Phrase) -> Fault:
    subject, names = str(id or ""), (name,) if isinstance(name, str) and name else ()
    problem = f"{' '.join((*names, subject)).strip()}: {words.worded(subject=subject)}. {fix}"
    return Fault(place, Loss.LINE, words, subject, problem, fix, names)


def outcome_of(mob: Mob, teleporting: set[int]) -> Outcome:
    """Whether a monster teleports, given the ids that have that skill for when they cannot strike back.

    No hit is rude to a monster that cannot attack at all.
    """
    ids = {mob.id, EVERY_MOB, EVERY_BOSS if mob.is_boss else EVERY_OTHER}
    return Outcome.TELEPORTS if mob.can_attack and mob.can_cast and ids & teleporting else Outcome.DEFENCELESS
