"""What routes on one map and across a server share: where they may end, and the fewest clicks that get there."""

from array import array
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

from rogue_path.errors import Argument
from rogue_path.grid import MAX_SIDE, Box, Grid
from rogue_path.pathfinding.plan import NO_LIMIT
from rogue_path.pathfinding.rings import RingSweeper, squared_distance
from rogue_path.pathfinding.search import obstacles_on
from rogue_path.pathfinding.terrain import floor_in
from rogue_path.rules import Rules

Progress = Callable[[int, int], object]
"""A route calls such a function with how much is done, and of how much: cells reached, or scripts read."""

WITHIN = Argument("within=N", "--within N")


class Aim(NamedTuple):
    """How near to its goal a route has to end."""

    within: int = 0
    in_sight: bool = False

    def accepted(self, grid: Grid, rules: Rules, goal: int) -> Sequence[int]:
        """The floor on which a player is near enough to the goal."""
        cells = floor_in(grid, grid.around([goal], min(self.within, MAX_SIDE)))
        if not self.in_sight:
            return cells
        from rogue_path.pathfinding.sight import Sight  # Most routes start sooner without it.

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


def ring_sweeper(grid: Grid, rules: Rules, targets: Sequence[int]) -> RingSweeper:
    if not grid.fixtures:
        return RingSweeper(grid, rules, targets)
    from rogue_path.pathfinding.server_rings import ServerRingSweeper  # A plain map starts sooner without it.

    return ServerRingSweeper(grid, rules, targets)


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
