"""What an audit reports."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from rogue_path.errors import RoguePathError
from rogue_path.grid import Point
from rogue_path.server.code.commands import Command
from rogue_path.server.mobs.mob import Mob, Outcome
from rogue_path.wording import ENGLISH, Phrase, Translator, xy


class Severity(StrEnum):
    ERROR = "error"
    """Players are stranded, or a thing never works."""
    WARNING = "warning"
    """Probably a mistake."""
    NOTE = "note"
    """Often meant."""

    @classmethod
    def named(cls, name: str) -> "Severity":
        if name not in list(cls):
            raise RoguePathError(f"{name!r} is no severity; choose from {', '.join(cls)}")
        return cls(name)

    @property
    def rank(self) -> int:
        """0 is the gravest."""
        return list(Severity).index(self)

    def is_at_least(self, other: "Severity") -> bool:
        return self.rank <= other.rank

    def for_sender(self, sender: object) -> "Severity":
        """A place that was inferred may never be used, and so is no error."""
        is_unsure = isinstance(sender, Command) and sender.is_inferred
        return Severity.WARNING if is_unsure and self is Severity.ERROR else self


class Marker(NamedTuple):
    name: str
    """start, goal, player or monster."""
    at: Point


class Boss(NamedTuple):
    monster: Mob
    cells: int
    """Those on which it can be hit without striking back."""
    worst: list[tuple[Point, int]]
    """Up to ten of them in separate places, each with the number of cells that it can be hit from."""
    attacker: Point
    """One cell from which to hit it at the worst."""

    @property
    def teleport_cells(self) -> int:
        """Those of the `cells` on which it teleports: for a boss that moves, all or none."""
        return self.cells if self.monster.outcome is Outcome.TELEPORTS else 0


class Region(NamedTuple):
    size: int
    """0 for a marker that is not on floor."""
    markers: list[Marker]


ABSENT, SAME = 3, 4
"""In a `Difference`, beside the three terrains."""


class Difference(NamedTuple):
    cells: int
    """Those that differ between a server's map and the client's, with those that only one has."""
    packed_terrain: bytes
    """In zlib, for each cell of the server's map: SAME, or else what the client has there, which may be ABSENT."""


@dataclass(frozen=True)
class Finding:
    kind: str
    severity: Severity
    file: str
    line: int | None
    words: Phrase = field(repr=False, compare=False)
    """They may use `subject`, `at`, and `place` for the map and the point."""
    subject: str = ""
    """What the line defines or names: a warp, an NPC, a command, a monster, a map or a file."""
    map: str | None = None
    at: Point | None = None
    nearest: Point | None = None
    boss: Boss | None = field(default=None, hash=False)
    region: Region | None = field(default=None, hash=False)
    difference: Difference | None = field(default=None, repr=False)
    hides_others: bool = field(default=False, repr=False)
    """Whether a file, or the rest of one, went unread. No choice of kinds or maps leaves such a finding out."""

    @property
    def message(self) -> str:
        return self.worded(ENGLISH)

    def worded(self, translator: Translator) -> str:
        place = self.at and f"{self.map} {xy(self.at)}"
        return self.words.worded(translator, subject=self.subject, at=self.at, place=place)
