"""Why a monster stepped where it did. The code that chooses writes this down as it goes."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rogue_path.grid import Point

Method = Literal["manhattan", "steer", "flee", "random", "route", "kept_route", "score"]


class Considered(NamedTuple):
    at: Point
    score: float | None
    """The score is None for a random step, and for the next step of a route that is kept."""


class ConsideredRoute(NamedTuple):
    at: Point
    """The route's first step."""
    score: int
    """The route's distance."""
    to: Point
    blocked: bool
    """Whether someone stands on its first step."""
    occupied: int
    """How many of its cells someone stands on."""


@dataclass
class Choice:
    """What one monster weighed and chose in one turn."""

    origin: Point
    target: Point | None = None
    method: Method | None = None
    """How the monster chose, or None if it weighed no steps."""
    considered: list[Considered | ConsideredRoute] = field(default_factory=list)
    best: Point | None = None
    """The step that won, which may turn out to be blocked."""
    banned: Point | None = None
    """The cell that the monster came from, if turning back was left out."""
    random_from: list[Point] | None = None
    """The free steps, if the monster drew one of them at random."""
