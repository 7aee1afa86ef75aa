"""What an audit reports, and in which words."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from rogue_path.errors import RoguePathError
from rogue_path.formats.athena.faults import Fault, Trouble
from rogue_path.grid import Point
from rogue_path.server.mobs.mob import Mob, Outcome


class FindingKind(StrEnum):
    ARRIVAL_BLOCKED = "arrival_blocked"
    TRIGGER_BLOCKED = "trigger_blocked"
    SPAWN_BLOCKED = "spawn_blocked"
    WARP_LOOP = "warp_loop"
    UNKNOWN_MAP = "unknown_map"
    UNKNOWN_MONSTER = "unknown_monster"
    UNREADABLE = "unreadable"
    BOSS_SPOTS = "boss_spots"
    CUT_OFF = "cut_off"


class Phrase(StrEnum):
    """Each value is its wording, in which `place` is the finding's map and point."""

    LANDS_ON_WALL = "{subject} lands on a wall at {place}; the server puts the player there all the same"
    LANDS_ON_GAP = "{subject} lands on a gap at {place}; the server puts the player there all the same"
    LANDS_OFF_MAP = "{subject} lands off the map at {place}; the server puts the player on a random cell"
    NO_TRIGGER = "{subject} has no floor within {spans} of {place}; nobody can set it off"
    SPAWNS_ANYWHERE = "{subject} has no floor in its area at {place}; the server spawns it anywhere on the map"
    SPAWNS_IN_WALL = "{subject} is not on floor at {place}; the server spawns it there all the same"
    NEVER_SPAWNS = "{subject} has no floor in its area at {place}; the server never spawns it"
    RING_IS_CUT = "{subject} at {place} lands on {next}, in a ring of {count}; the server stops the player after ten"
    RING_IS_ENDLESS = "{subject} at {place} lands on {next}, in a ring of {count}; the player is warped without end"
    NO_MAP_FOR_LINE = "there is no map {subject}; the server skips the line"
    NO_MAP_FOR_COMMAND = "there is no map {subject}; the warp fails when the script comes to it"
    NO_MONSTER = "there is no monster {subject}; the server skips the line"
    BOSS_TELEPORTS = (
        "{subject} cannot strike back from {count} cells, and teleports; "
        "the worst is {place}, which can be hit from {spots} cells such as {attacker}"
    )
    BOSS_IS_DEFENCELESS = (
        "{subject} cannot strike back from {count} cells, and is defenceless; "
        "the worst is {place}, which can be hit from {spots} cells such as {attacker}"
    )
    CUT_OFF_FROM_START = "no route leads from the start to the region of {count} cells at {at}"
    CUT_OFF_FROM_LARGEST = "no route leads from the largest region to the region of {count} cells at {at}"
    OFF_THE_FLOOR = "the {marker} {at} is not on floor"
    SKIPS_IT = "; the server skips it"
    STOPS = "; the server loads no more of the file, and so loses {lost} lines"
    HOLDS = "; it holds {markers}"
    NEAREST_FLOOR = "; the nearest floor is {nearest}"
    NEAREST_REACHED = "; the nearest floor that is reached is {nearest}"


class Marker(NamedTuple):
    name: str
    """start, goal, player or monster."""
    at: Point


class BossSpots(NamedTuple):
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


@dataclass(frozen=True)
class Finding:
    kind: FindingKind
    file: str
    line: int | None
    problem: Phrase | Trouble = field(repr=False)
    subject: str = ""
    """What the line defines or names: a warp, a monster, a map or a file."""
    map: str | None = None
    at: Point | None = None
    nearest: Point | None = None
    boss: BossSpots | None = field(default=None, hash=False)
    region: Region | None = field(default=None, hash=False)
    details: Mapping[str, object] = field(default_factory=dict, repr=False, hash=False)
    """What else the wording of the `problem` needs."""
    hides_others: bool = field(default=False, repr=False)
    """Whether a file, or the rest of one, went unread. No choice of kinds or maps leaves such a finding out."""

    @property
    def message(self) -> str:
        return self.worded(str)

    def worded(self, translate: Callable[[str], str]) -> str:
        region = self.region if self.region and self.region.size else None
        markers = region.markers if region else []
        phrases: list[Phrase | Trouble] = [self.problem, Phrase.HOLDS] if markers else [self.problem]
        if (lost := self.details.get("lost")) is not None:
            phrases.append(Phrase.STOPS if lost else Phrase.SKIPS_IT)
        if self.nearest:
            phrases.append(Phrase.NEAREST_REACHED if region else Phrase.NEAREST_FLOOR)
        wording = "".join(translate(phrase.value) for phrase in phrases)
        for key in ("count", "spots"):
            if self.details.get(key) == 1:
                wording = wording.replace(f"{{{key}}} cells", f"{{{key}}} cell")
        if lost == 1:
            wording = wording.replace("{lost} lines", "{lost} line")
        return wording.format(
            subject=self.subject,
            marker=self.subject and translate(self.subject),
            at=written(self.at),
            place=f"{self.map} {written(self.at)}",
            nearest=written(self.nearest),
            markers=", ".join(f"{translate(name)} {written(at)}" for name, at in markers),
            **self.details,
        )


def written(point: Point | None) -> str:
    return "({},{})".format(*point) if point else ""


def unreadable(fault: Fault, map: str | None = None) -> Finding:
    return Finding(
        FindingKind.UNREADABLE,
        *fault.place,
        fault.trouble,
        fault.subject,
        map,
        details={"detail": fault.detail, "lost": fault.lost},
        hides_others=fault.hides_others,
    )


def chosen_kinds(only: str | Iterable[str] | None, skip: str | Iterable[str] | None) -> frozenset[FindingKind]:
    """Each may name several, with commas between them."""
    kinds = (_kinds_in(only) or frozenset(FindingKind)) - _kinds_in(skip)
    if not kinds:
        raise RoguePathError("every kind of finding is skipped; leave at least one")
    return kinds


def _kinds_in(given: str | Iterable[str] | None) -> frozenset[FindingKind]:
    text = given if isinstance(given, str) else ",".join(given or ())
    names = text.lower().replace("-", "_").replace(",", " ").split()
    for name in names:
        if name not in list(FindingKind):
            raise RoguePathError(f"{name!r} is no kind of finding; choose from {', '.join(FindingKind)}")
    return frozenset(map(FindingKind, names))
