"""What routes on one map and across a server share: where they may end, and the fewest clicks that get there."""

import re
from array import array
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from rogue_path.encoding import fold
from rogue_path.errors import MapError
from rogue_path.fixtures import Trigger
from rogue_path.grid import MAX_SIDE, Box, Grid, Point
from rogue_path.pathfinding.boxes import box_between
from rogue_path.pathfinding.obstacles import Obstacles, floor_in, obstacles_on
from rogue_path.pathfinding.plan import NO_LIMIT
from rogue_path.pathfinding.rings import RingSweeper, squared_distance
from rogue_path.pathfinding.sight import Sight
from rogue_path.rules import Rules
from rogue_path.wording import phrase

Progress = Callable[[int, int], object]
"""Is called with how much is done and how much there is: cells that are reached, or scripts that are read."""

_GOAL = re.compile(r"([^:,\s]+?)(?:\.gat)?(?:\s*[:,\s]\s*\(?(\d{1,9})\s*[,\s]\s*(\d{1,9})\)?)?")


class Goal(NamedTuple):
    """A place on one of a server's maps."""

    map: str
    at: Point | None
    """The point to reach. If it is None, any cell of the map will do."""

    @staticmethod
    def parse(text: str) -> "Goal":
        """Read "geffen:119,59" or "geffen". A place copied from a script, "geffen,119,59", is read too."""
        if not (found := _GOAL.fullmatch(fold(text).strip())):
            raise MapError(
                phrase("{text} is no place on a server; write it as geffen:119,59, or as geffen", text=repr(text))
            )
        return Goal(found[1], (int(found[2]), int(found[3])) if found[2] else None)


class Aim(NamedTuple):
    """How near to its goal a route has to end."""

    within: int = 0
    in_sight: bool = False

    def accepted(self, grid: Grid, rules: Rules, goal: int) -> Sequence[int]:
        """The floor on which a player is near enough to the goal."""
        cells = floor_in(grid, grid.around([goal], min(self.within, MAX_SIDE)))
        if not self.in_sight:
            return cells
        sight = Sight(grid, rules.east_end_blocks)
        return [cell for cell in cells if sight.can_see(cell, goal)]

    def targets(self, grid: Grid, rules: Rules, goal: int) -> Sequence[int]:
        """The accepted cells that may be clicked. A trigger's may not, unless it is the goal itself."""
        cells = self.accepted(grid, rules, goal)
        if not (obstacles := obstacles_on(grid)):
            return cells
        if not self.within and goal in obstacles.triggers:
            return cells if obstacles.may_click_in_trigger(goal) else ()
        return [cell for cell in cells if cell not in obstacles.triggers and cell not in obstacles.occupants]


class Clicked(NamedTuple):
    clicked: list[int]
    cells: Sequence[int]
    """Every cell that is walked over, both ends included."""


def fewest_clicks(
    sweeper: RingSweeper,
    grid: Grid,
    origin: int,
    best: int,
    progress: Progress | None = None,
    most_clicks: int = NO_LIMIT,
) -> Clicked | None:
    """The fewest clicks to one of a sweeper's targets. Of targets that take as few, the nearest to `best` is taken."""
    flood = sweeper.flood
    if flood.steps_from(origin) is None:
        return None
    clicked = sweeper.greedy_route(origin, flood)
    if clicked is None or len(clicked) > most_clicks:
        clicked = None
    else:  # Only fewer clicks are better, unless as many can end nearer to the best cell.
        most_clicks = len(clicked) - (clicked[-1:] == [best])
    rings: list[Sequence[int]] = []
    for ring in sweeper.rings(origin, most_clicks):
        if arrivals := list(takewhile(flood.is_target, ring)):
            end = min(arrivals, key=lambda cell: (squared_distance(grid.width, cell, best), cell))
            clicked = _walk_back(grid, sweeper, rings, end)
            break
        rings.append(ring)
        if progress:
            progress(sum(map(len, rings)), len(flood.cells))
    if clicked is None:
        return None
    cells = array("i", [origin])
    for cell in clicked:
        cells.extend((sweeper.walk(cells[-1], cell) or ())[1:])
    return Clicked(clicked, cells)


def with_touch_areas(grid: Grid, areas: Sequence[Trigger]) -> Grid:
    """A server's map with these touch areas as further triggers. Warps still win over them."""
    assert grid.fixtures
    return replace(grid, fixtures=grid.fixtures._replace(triggers=(*grid.fixtures.triggers, *areas)))


def entered(grid: Grid, areas: Sequence[Trigger], cells: Sequence[int]) -> list[Trigger]:
    """The areas that a walk steps into. One that it starts in does not fire again until the player has left it."""

    def is_entered(area: Trigger) -> bool:
        box = box_between(grid, area.corners)
        return any(now > before for before, now in pairwise(box.holds(*divmod(at, grid.width)[::-1]) for at in cells))

    return list(filter(is_entered, areas))


def keeping_out(
    areas: Sequence[Trigger],
    grid: Grid,
    targets: Sequence[int],
    found: Clicked,
    find: Callable[[Grid, Sequence[int]], Clicked | None],
) -> Clicked:
    """In place of a route that enters some touch areas, one that keeps out of each that it can.

    `find` gives the best route to some targets on a map that has further triggers.
    """
    avoided: list[Trigger] = []
    waiting = list(areas)
    while met := entered(grid, waiting, found.cells):
        waiting.remove(met[0])
        guarded = with_touch_areas(grid, [*avoided, met[0]])
        before, now = grid.derived(Obstacles).triggers, guarded.derived(Obstacles).triggers
        outside = [cell for cell in targets if now.get(cell) is before.get(cell)]
        if outside and (other := find(guarded, outside)):
            found = other
            avoided.append(met[0])
    return found


def _inside(grid: Grid, cells: Sequence[int], box: Box) -> list[int]:
    width, (left, top, right, bottom) = grid.width, box
    first, stop = top * width, bottom * width
    return [cell for cell in cells if first <= cell < stop and left <= cell % width < right]


def _walk_back(grid: Grid, sweeper: RingSweeper, rings: list[Sequence[int]], end: int) -> list[int]:
    """The cells to click. Of those that a click could come from, the nearest is taken, which keeps the way short."""
    clicked = [end]
    for ring in reversed(rings):
        at = clicked[-1]
        candidates = _inside(grid, ring, grid.around([at], sweeper.plan.radius))
        candidates.sort(key=lambda cell: (squared_distance(grid.width, cell, at), cell))
        clicked.append(next(cell for cell in candidates if sweeper.walk(cell, at)))
    return clicked[-2::-1]
