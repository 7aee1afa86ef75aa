"""The fewest clicks from a start: to a goal, or to every cell."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from rogue_path.errors import Argument, RoguePathError, require_whole
from rogue_path.grid import MAX_SIDE, Box, Grid, Point
from rogue_path.pathfinding.obstacles import Ends, floor_in, obstacles_on
from rogue_path.pathfinding.plan import NO_LIMIT
from rogue_path.pathfinding.rings import RingSweeper, squared_distance
from rogue_path.pathfinding.sight import Sight
from rogue_path.pathfinding.verdict import Verdict
from rogue_path.rules import Rules, RulesLike, in_force
from rogue_path.wording import phrase

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Progress = Callable[[int, int], object]
"""Is called with how many cells are reached so far, and how many lead to the goal at all."""


class Aim(NamedTuple):
    """How near to its goal a route has to end."""

    within: int = 0
    in_sight: bool = False

    def cells_round(self, grid: Grid, rules: Rules, goal: int, origin: int | None = None) -> Sequence[int]:
        """The cells that a route may end on. A player who starts at `origin` may stay there, whatever else is on it."""
        cells = floor_in(grid, grid.around([goal], min(self.within, MAX_SIDE)))
        if self.in_sight:
            sight = Sight(grid, rules.east_end_blocks)
            cells = [cell for cell in cells if sight.can_see(cell, goal)]
        if not (obstacles := obstacles_on(grid)):
            return cells
        if origin is not None and origin in cells:
            return [origin]
        if not self.within and goal in obstacles.triggers:
            return cells if obstacles.may_click_in_trigger(goal) else ()
        return [cell for cell in cells if cell not in obstacles.triggers and cell not in obstacles.occupants]


class Clicked(NamedTuple):
    clicked: list[int]
    cells: Sequence[int]
    """Every cell that is walked over, both ends included."""


@dataclass(frozen=True)
class Route:
    """A route on one map. Unless it is true, as when the goal is reached, its clicks, steps and path are None."""

    grid: Grid = field(repr=False)
    rules: Rules = field(repr=False)
    start: Point
    goal: Point
    within: int
    in_sight: bool
    verdict: str
    """The value of a `Verdict`: reachable, no_route or goal_blocked."""
    waypoints: list[Point] | None = None
    """The cells to click, in order."""
    cells: Sequence[int] | None = field(default=None, repr=False)
    """The path as cell numbers."""

    def __bool__(self) -> bool:
        return self.verdict == Verdict.REACHABLE

    @property
    def clicks(self) -> int | None:
        return None if self.waypoints is None else len(self.waypoints)

    @property
    def steps(self) -> int | None:
        return None if self.cells is None else len(self.cells) - 1

    @property
    def path(self) -> list[Point] | None:
        """Every point walked over, both ends included."""
        return None if self.cells is None else self.grid.points(self.cells)

    @property
    def ends(self) -> Ends | None:
        """Where the player is warped to, if the goal lies in a trigger. The path stops where that warp fires."""
        obstacles = obstacles_on(self.grid)
        return obstacles.warped(self.cells) if obstacles and self.cells else None


def route(
    grid: Grid,
    start: Point | None = None,
    goal: Point | None = None,
    rules: RulesLike | None = None,
    *,
    within: int = 0,
    in_sight: bool = False,
    progress: Progress | None = None,
) -> Route:
    """The fewest clicks, each of which the rules accept, to the goal or to a cell `within` a square round it.

    With `in_sight`, the goal must be in the line of fire from that cell. On a server's map, no click is on an NPC,
    and no walk crosses a warp's trigger, unless the goal itself lies in it.

    >>> short = rogue_path.Rules(max_distance=3)
    >>> rogue_path.route(rogue_path.parse("S.....G"), rules=short).waypoints
    [(3, 0), (6, 0)]
    """
    grid, rules = in_force(grid, rules)
    origin, target = grid.start_cell(start), grid.cell(grid.choose_goal(goal), "goal")
    aim = Aim(require_whole("within", within, 0), bool(in_sight))
    if aim.in_sight and not aim.within:
        raise RoguePathError(
            phrase(
                "{in_sight} chooses among the cells round the goal; give {within} too",
                in_sight=Argument("in_sight=True", "--in-sight"),
                within=Argument("within=N", "--within N"),
            )
        )
    query = grid, rules, grid.point(origin), grid.point(target), aim.within, aim.in_sight
    if not (targets := aim.cells_round(grid, rules, target, origin)):
        return Route(*query, Verdict.GOAL_BLOCKED.value)
    if (found := fewest_clicks(RingSweeper(grid, rules, targets), grid, origin, target, progress)) is None:
        return Route(*query, Verdict.NO_ROUTE.value)
    return Route(*query, Verdict.REACHABLE.value, grid.points(found.clicked), found.cells)


def fewest_clicks(
    sweeper: RingSweeper, grid: Grid, origin: int, best: int, progress: Progress | None = None
) -> Clicked | None:
    """The fewest clicks to one of a sweeper's targets. Of targets that take as few, the nearest to `best` is taken."""
    flood = sweeper.flood
    if flood.steps_from(origin) is None:
        return None
    clicked = sweeper.greedy_route(origin)
    # Only fewer clicks are better, unless as many can end nearer to the best cell.
    most_clicks = NO_LIMIT if clicked is None else len(clicked) - (clicked[-1:] == [best])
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


def clicks(
    grid: Grid, start: Point | None = None, rules: RulesLike | None = None, *, progress: Progress | None = None
) -> NDArray[np.int32]:
    """The fewest clicks to each cell, or -1 where none lead, indexed [y, x] like `Grid.to_array`.

    As in `route`, none lead to an NPC's cell or across a warp's trigger.

    >>> rogue_path.clicks(rogue_path.parse("S...#."), rules=rogue_path.Rules(max_distance=2)).tolist()
    [[0, 1, 1, 2, -1, -1]]
    """
    import numpy as np

    grid, rules = in_force(grid, rules)
    origin = grid.start_cell(start)
    sweeper = RingSweeper(grid, rules, [origin])
    counts, reached = np.full(len(grid.cells), -1, np.int32), 0
    for number, ring in enumerate(sweeper.rings(origin)):
        counts[np.asarray(ring)] = number
        reached += len(ring)
        if progress:
            progress(reached, len(sweeper.flood.cells))
    return grid.by_coordinates(counts)
