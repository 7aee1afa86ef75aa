"""What stands on a server's map once the server has started, as far as it changes where a click ends."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from rogue_path.grid import Point


class Trigger(NamedTuple):
    """A warp that is on, or a script that only warps. It fires when a player steps on floor within `spans` of `at`."""

    name: str
    at: Point
    spans: Point
    to_map: str
    to: Point | None
    """Where the player lands, or None for a random cell."""

    @property
    def corners(self) -> tuple[Point, Point]:
        """The least and the greatest point of the area, either of which may be off the map."""
        (x, y), (across, up) = self.at, self.spans
        return (x - across, y - up), (x + across, y + up)


class Occupant(NamedTuple):
    """An NPC or a warp that takes up its cell."""

    name: str
    at: Point
    displaces: bool = True
    """Whether a player who stops here must step aside. If not, it only keeps others from stepping aside to here."""


class Fixtures(NamedTuple):
    """The triggers and occupants of one map, in the order of loading, and the server that they belong to."""

    triggers: tuple[Trigger, ...]
    occupants: tuple[Occupant, ...]
    map: str
    folder: str
    """The server's folder, as an absolute path. A route to another map opens it again."""
    mode: str
    is_rathena: bool
    stack_limit: int = 1
    """The server's `official_cell_stack_limit`: how many may stand on one cell, or 0 for any number."""
    steps_aside: bool = True
    """Hercules' `check_occupied_cells`: whether a player leaves a cell that is over that limit."""
    keeps_direction: bool = False
    """Hercules' `keep_dir_free_cell`: whether that player tries the cell ahead first, and not the one to the east."""
    encoding: str | None = None
    """The encoding that the user gave for the names in the server's scripts."""
    touch_areas: tuple[Trigger, ...] = ()
    """The scripts' touch areas that are on. Whether one sends players away is known only once its code is followed."""
