"""What a server's scripts and databases put on its maps, each with its place in the source."""

from typing import NamedTuple

from rogue_path.formats.athena.faults import Place
from rogue_path.grid import Point
from rogue_path.server.code.commands import Command, Corners, Program
from rogue_path.server.dialects import Type

ANYWHERE = (0, 0)
"""The point that stands for a random cell of the map, in an arrival or a spawn."""

UNSEEN_SPRITES = {-1, 32767, 111, 139, 844}
_NEVER_SHOWN = {"-1", "FAKE_NPC", "FAKENPC", "32767", "INVISIBLE", "INVISIBLE_NPC"}
_TRANSPARENT = {"111", "HIDDEN_NPC", "139", "HIDDEN_WARP_NPC", "844", "CLEAR_NPC"}


class Warp(NamedTuple):
    place: Place
    name: str
    map: str
    at: Point
    spans: Point
    to_map: str
    to: Point
    state: str
    """How it starts: "hidden", "cloaked", "disabled", or "" for as usual."""


class Npc(NamedTuple):
    """A script or a shop."""

    place: Place
    name: str
    map: str
    """The map that it stands on, or nothing if it floats."""
    at: Point
    sprite: str
    spans: Point | None = None
    """How far its touch area reaches on each axis."""
    state: str = ""
    program: Program | None = None
    shown_name: str = ""
    """The name before any `::`. Players see it up to its `#`."""

    @property
    def takes_clicks(self) -> bool:
        return self.sprite not in _NEVER_SHOWN

    @property
    def is_visible(self) -> bool:
        return self.takes_clicks and self.sprite not in _TRANSPARENT


class Spawn(NamedTuple):
    place: Place
    name: str
    map: str
    at: Point
    spans: Point
    monster: str
    """The monster's id or name, as it is written."""
    is_boss: bool
    event: str = ""
    """The event that each death sets off, if there is one."""


class Arrival(NamedTuple):
    """A place that players are sent to."""

    place: Place
    name: str
    """The name of the warp, the command, or the setting that sends them."""
    map: str
    at: Point
    by: Warp | Command | None = None
    """What sends them, unless that is a setting or an entry of a database."""

    @property
    def corners(self) -> Corners:
        """The corners of the box from which the server picks the cell."""
        return (self.by.corners if isinstance(self.by, Command) else None) or (self.at, self.at)

    @property
    def is_fixed(self) -> bool:
        first, last = self.corners
        return first == last and self.at != ANYWHERE


class MapFlag(NamedTuple):
    place: Place
    map: str
    name: str
    """The flag's name, in lower case."""
    value: str


class Mention(NamedTuple):
    """A map that a line names."""

    place: Place
    map: str
    is_a_flag: bool = False


class OffMap(NamedTuple):
    """A statement that the server skips, since its position is not on its map."""

    place: Place
    type: Type
    name: str
    map: str
    at: Point
