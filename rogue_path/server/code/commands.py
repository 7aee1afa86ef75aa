# cython: language_level=3
"""Compiled: what is known of a script's code once it is read, which is its commands and the names that it uses."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import TYPE_CHECKING, NamedTuple

import cython

from rogue_path.formats.athena.faults import Place
from rogue_path.formats.athena.script import Code
from rogue_path.grid import Point
from rogue_path.server.code.signatures import PLACING, Effect, Signature
from rogue_path.server.code.values import GAP, OwnMap, Span, ends_of, pattern_of
from rogue_path.server.layout import map_name

if TYPE_CHECKING:
    from rogue_path.server.statements import Npc

Corners = tuple[Point, Point]

CELL_WALKABLE, CELL_SHOOTABLE = 0, 1


class Expression(NamedTuple):
    """An argument whose value is known only as the server runs."""

    text: str
    """The name of the constant or saved variable that it is, or that of its function with "(", or nothing."""
    pattern: str = GAP
    """What is known of it as a string, with `GAP` for each unknown part."""


Argument = int | str | Span | Expression


@dataclass(eq=False, slots=True)
class Program:
    """One body of code, which an NPC shares with its duplicates."""

    file: str
    opens_a_shop: bool = False
    """Whether a click opens a shop whatever the code says, as on Hercules' traders."""
    only_runs_events: bool = False
    """Whether it has labels for events, and does nothing when it is clicked or touched."""
    opening: bytes = b""
    """The first lines of its text."""
    may_move_players: bool = False
    """Whether it has a command that does, or runs a function, an event, an instance or an atcommand that may."""
    keeps_hold_of_players: bool = False
    """Whether it may go on with a player after a wait, wherever they are by then."""
    labels: tuple[str, ...] = ()
    """Its labels for events, as they are written."""

    @property
    def is_for_game_masters(self) -> bool:
        """Whether it begins by asking for a player's rank."""
        return any(word in self.opening for word in (b"F_GM_NPC", b"getgmlevel", b"getgroupid"))

    @property
    def has_a_touch_label(self) -> bool:
        return any(label.lower().startswith("ontouch") for label in self.labels)


@dataclass
class LoadedCode:
    """The code that a server has loaded."""

    texts: dict[Program, Code] = field(default_factory=dict)
    in_file: defaultdict[str, list[Program]] = field(default_factory=lambda: defaultdict(list))
    functions: dict[str, Program] = field(default_factory=dict)
    """The functions that all scripts can call, by their names as they are written."""

    def add(self, code: Code, program: Program | None = None) -> Program:
        program = program or Program(code.place.file)
        self.texts[program] = code
        self.in_file[program.file].append(program)
        return program


class Runner(NamedTuple):
    """Where a run of code begins."""

    npc: "Npc | None"
    """None stands for an item, or for a function that no script calls."""
    label: str = ""
    """The event's label as it is written, or nothing for a click."""

    @property
    def is_by_player(self) -> bool:
        return self.label.lower() in ("", "ontouch", "ontouch_")


class Sort(IntEnum):
    NPC = auto()
    EVENT = auto()
    FUNCTION = auto()
    MADE = auto()
    """The name is that of an NPC which the command makes."""


@cython.final
@cython.no_gc
@cython.cclass
@dataclass(eq=False, repr=False)
class NameUse:
    program: Program
    line: int
    command: str
    sort: Sort
    name: str
    runners: list[Runner]
    is_unsure: bool
    """Whether the name comes from a variable, a routine's arguments or the NPC's own name."""
    written_in: Program | None = None
    """The function that holds the use, if its `place` is a call in other code."""

    @property
    def place(self) -> Place:
        return Place(self.program.file, self.line)


class NameSet:
    """Names, of which some may be known only in part."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = set(names)
        in_part = (name for name in self._names if GAP in name and name.strip(GAP + "#_ "))
        self._pattern = re.compile("|".join(["(?!)", *map(pattern_of, in_part)]))

    def __contains__(self, name: object) -> bool:
        return name in self._names or bool(self._pattern.fullmatch(str(name)))


@cython.final
@cython.no_gc
@cython.cclass
@dataclass(eq=False, repr=False)
class Command:
    """A command of the text, with one of the sets of values that it may be given."""

    place: Place
    """Where it stands, or else the call of its routine that gives it its place."""
    name: str
    signature: Signature
    arguments: dict[str, Argument]
    """The arguments, by their names in the signature."""
    program: Program
    runners: list[Runner]
    """Who runs it with these values. There is nobody for code that no run comes to, or that a setting turns off."""
    is_inferred: bool = False
    """Whether its place comes from a variable, a table or a routine's arguments."""
    is_guarded: bool = False
    """Whether it may never run: under a test of the build or of what is loaded, or in code that no run comes to."""
    has_inferred_mob: bool = False
    """Whether its monster comes from a variable, a table or a routine's arguments."""
    depends_on_mode: bool = False
    """Whether one of those tests is of a part of Renewal, which the source may turn off by itself."""
    is_dormant: bool = False
    """Whether it would run only if its script's own settings were changed."""
    strings_nearby: frozenset[str] = frozenset()
    """If nothing is known of the map that it sends players to, the strings of its script that could be that map."""
    written_in: Program | None = None
    """The function that holds the command, if its `place` is a call in other code."""
    effect: Effect = field(init=False)
    map: str | None = field(init=False)
    at: Point | None = field(init=False)
    corners: Corners | None = field(init=False)
    """The corners of its box or random range, or twice its point. They are None if its place is not known."""
    is_worked_out: bool = field(init=False)
    """Whether its place is known only as it runs."""

    def __post_init__(self) -> None:
        self.effect, self.map = self.signature.effect, self.map_in("map")
        written, has_cell = self.arguments.get("map"), "y" in self.arguments
        corners = self._known_corners() if has_cell else None
        self.at = corners and (self.point_in("x", "y") or corners[0])
        self.corners = None if type(written) is Expression else corners
        is_unknown = type(written) is Expression or (has_cell and not corners)
        self.is_worked_out = is_unknown and self.signature.effect in PLACING and written not in self.signature.not_maps

    @cython.cfunc
    def _known_corners(self) -> Corners | None:
        get = self.arguments.get
        x, y = get("x"), get("y")
        if type(x) is int and type(y) is int and "y2" not in self.arguments and "ry" not in self.arguments:
            return (x, y), (x, y)
        far_x, far_y = (get("x2"), get("y2")) if "y2" in self.arguments else (x, y)
        across, up = (get("rx"), get("ry")) if "ry" in self.arguments else (0, 0)
        if not (isinstance(x, _NUMBER) and isinstance(y, _NUMBER) and isinstance(across, int) and isinstance(up, int)):
            return None
        if not (isinstance(far_x, _NUMBER) and isinstance(far_y, _NUMBER)):
            return None
        return (ends_of(x)[0] - across, ends_of(y)[0] - up), (ends_of(far_x)[1] + across, ends_of(far_y)[1] + up)

    @property
    def npcs(self) -> "list[Npc]":
        """The NPCs that run it and stand on a map."""
        return list(dict.fromkeys(npc for npc, _ in self.runners if npc and npc.map))

    @property
    def is_unsure(self) -> bool:
        return self.is_inferred or self.is_guarded

    @property
    def is_random_range(self) -> bool:
        """Whether each cell between its corners is as likely as any other, floor or not."""
        has_box = "y2" in self.arguments or "ry" in self.arguments
        return bool(self.corners) and not has_box and self.point_in("x", "y") is None

    @property
    def is_in_a_copy(self) -> bool:
        """Whether, in an instance, its map is the instance's copy and not the map that was copied."""
        return isinstance(self.arguments.get("map"), OwnMap)

    @property
    def makes_walkable(self) -> bool | None:
        """For `setcell` and `setwall`: True if it may open its box, False if it blocks it, None if it does neither."""
        if self.effect is not Effect.SETS_CELLS:
            return None
        if self.name == "setwall":
            return False
        return self.arguments.get("flag") != 0 if self.arguments.get("type") == CELL_WALKABLE else None

    def may_lead_to(self, map: str) -> bool:
        written = self.arguments.get("map")
        if type(written) is not Expression:
            return map == self.map
        return map in (self.strings_nearby if written.pattern == GAP else NameSet([written.pattern]))

    def maps(self) -> list[str]:
        """All the maps that it needs."""
        return [name for name in (self.map_in("from"), self.map, self.map_in("other")) if name]

    @cython.ccall
    def map_in(self, argument: str) -> str | None:
        written = self.arguments.get(argument)
        return map_name(written) if isinstance(written, str) and written not in self.signature.not_maps else None

    @cython.ccall
    def point_in(self, first: str, second: str) -> Point | None:
        x, y = self.arguments.get(first), self.arguments.get(second)
        return (x, y) if isinstance(x, int) and isinstance(y, int) else None


_NUMBER = (int, Span)
