"""A command that names a map, and the code that it stands in."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from rogue_path.formats.athena.calls import Argument, Expression
from rogue_path.formats.athena.files import Place
from rogue_path.grid import Point
from rogue_path.server.code.signatures import Effect, Signature
from rogue_path.server.code.switches import Switch
from rogue_path.server.layout import map_name

if TYPE_CHECKING:
    from rogue_path.server.statements import Npc

Corners = tuple[Point, Point]

_PLACE_ARGUMENTS = ("map", "x", "y", "x2", "y2")
_WALKABLE = ("cell_walkable", "0")


@dataclass(eq=False)
class Program:
    """One body of code, which an NPC shares with its duplicates."""

    only_runs_events: bool = False
    """Whether it has labels for events, and does nothing when it is clicked or touched."""
    is_for_game_masters: bool = False
    """Whether it begins by asking for a player's rank."""
    may_move_players: bool = False
    """By a command of its own, or by a function, an event, an instance or an atcommand."""
    keeps_hold_of_players: bool = False
    """Whether it may go on with a player after a wait, wherever they are by then."""
    own_switches: set[Switch] = field(default_factory=set)
    """What it may do to the NPC that runs it."""
    file: str = ""
    labels: frozenset[str] = frozenset()


class Runner(NamedTuple):
    npc: "Npc | None"
    label: str = ""

    @property
    def is_by_player(self) -> bool:
        return self.label.lower() in ("", "ontouch", "ontouch_")


class Sort(Enum):
    NPC = auto()
    EVENT = auto()
    FUNCTION = auto()


class NameUse(NamedTuple):
    place: Place
    command: str
    sort: Sort
    name: str
    program: Program
    runners: list[Runner]
    is_unsure: bool


@dataclass(frozen=True, eq=False)
class Command:
    place: Place
    name: str
    signature: Signature
    arguments: Mapping[str, Argument]
    """By their names in the signature."""
    program: Program
    depends_on_mode: bool
    """Whether a test of the mode may keep it from running."""
    is_inferred: bool
    """Whether its place comes from a variable, a table or a routine's arguments."""
    runners: list[Runner] = field(default_factory=list)
    is_guarded: bool = False
    is_random_range: bool = False
    is_in_a_copy: bool = False

    @property
    def npcs(self) -> "list[Npc]":
        return list(dict.fromkeys(npc for npc, _ in self.runners if npc and npc.map))

    @property
    def is_unsure(self) -> bool:
        return self.is_inferred or self.is_guarded or self.depends_on_mode

    def may_lead_to(self, map: str) -> bool:
        return map == self.map

    @property
    def effect(self) -> Effect:
        return self.signature.effect

    @cached_property
    def map(self) -> str | None:
        return self.map_in("map")

    @cached_property
    def at(self) -> Point | None:
        return self.point_in("x", "y")

    @cached_property
    def corners(self) -> Corners | None:
        """Of its box, or twice its point if it has none. None if they are worked out."""
        if not (at := self.at) or self.is_worked_out:
            return None
        if reach := self.point_in("rx", "ry"):
            return (at[0] - reach[0], at[1] - reach[1]), (at[0] + reach[0], at[1] + reach[1])
        return at, self.point_in("x2", "y2") or at

    @cached_property
    def is_worked_out(self) -> bool:
        """Whether its place is known only as it runs."""
        if self.effect is Effect.NAMES or self.arguments.get("map") in self.signature.not_maps:
            return False
        names = (*_PLACE_ARGUMENTS, "rx", "ry") if "ry" in self.arguments else _PLACE_ARGUMENTS
        return any(isinstance(self.arguments.get(name), Expression) for name in names)

    @property
    def makes_walkable(self) -> bool | None:
        """For `setcell` and `setwall`: True if it may open its box, False if it blocks it, None if it does neither."""
        if self.effect is not Effect.SETS_CELLS:
            return None
        if "flag" not in self.signature.arguments:
            return False
        type, flag = (_text(self.arguments.get(name)) for name in ("type", "flag"))
        return flag not in ("0", "false") if type in _WALKABLE else None

    def inferred_on(self, map: str) -> "Command":
        return replace(self, arguments={**self.arguments, "map": map}, is_inferred=True)

    def maps(self) -> Iterator[str]:
        """All that it needs."""
        return filter(None, map(self.map_in, ("from", "map", "other")))

    def map_in(self, argument: str) -> str | None:
        written = self.arguments.get(argument)
        return map_name(written) if isinstance(written, str) and written not in self.signature.not_maps else None

    def point_in(self, first: str, second: str) -> Point | None:
        x, y = self.arguments.get(first), self.arguments.get(second)
        return (x, y) if isinstance(x, int) and isinstance(y, int) else None


def _text(argument: Argument | None) -> str:
    return argument.text.lower() if isinstance(argument, Expression) else str(argument)
