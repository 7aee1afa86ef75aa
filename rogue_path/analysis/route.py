"""The fewest clicks from a start: to a goal, or to every cell."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, overload

from rogue_path.analysis.clicking import WITHIN, Aim, Clicked, Progress, fewest_clicks, ring_sweeper
from rogue_path.errors import Argument, RoguePathError, require_whole
from rogue_path.grid import Grid, Point
from rogue_path.pathfinding.search import obstacles_on
from rogue_path.pathfinding.verdict import Verdict
from rogue_path.rules import Rules, RulesLike, in_force
from rogue_path.wording import phrase

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from rogue_path.analysis.journey import Journey
    from rogue_path.pathfinding.obstacles import Ends

_IN_SIGHT = Argument("in_sight=True", "--in-sight")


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
    touches: Sequence[str] = ()
    """The NPCs that may send the player elsewhere, and whose touch area the walk has to enter."""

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
        """The destination of the warp whose trigger holds the goal, if any. The path stops where it fires."""
        obstacles = obstacles_on(self.grid)
        return obstacles.warped(self.cells) if obstacles and self.cells else None


@overload
def route(
    grid: Grid,
    start: Point | None = ...,
    goal: Point | None = ...,
    rules: RulesLike | None = ...,
    *,
    within: int = ...,
    in_sight: bool = ...,
    progress: Progress | None = ...,
) -> Route: ...
@overload
def route(
    grid: Grid,
    start: Point | None = ...,
    goal: str = ...,
    rules: RulesLike | None = ...,
    *,
    within: int = ...,
    in_sight: bool = ...,
    progress: Progress | None = ...,
) -> Journey: ...
def route(
    grid: Grid,
    start: Point | None = None,
    goal: Point | str | None = None,
    rules: RulesLike | None = None,
    *,
    within: int = 0,
    in_sight: bool = False,
    progress: Progress | None = None,
) -> Route | Journey:
    """The fewest clicks, each of which the rules accept, to the goal or to a cell `within` a square round it.

    With `in_sight`, the goal must be in the line of fire from that cell. On a server's map, no click is on an NPC,
    and no walk crosses a warp's trigger, unless the goal itself lies in it. Where it can, the walk also keeps out of
    touch areas whose scripts may send the player away. There the goal may also be a place such as "geffen:119,59", or a
    whole map such as "geffen". The answer is then a `Journey` by warps and NPCs.

    >>> short = rogue_path.Rules(max_distance=3)
    >>> rogue_path.route(rogue_path.parse("S.....G"), rules=short).waypoints
    [(3, 0), (6, 0)]
    """
    grid, rules = in_force(grid, rules)
    aim = Aim(require_whole("within", within, 0), bool(in_sight))
    if aim.in_sight and not aim.within:
        raise RoguePathError(
            phrase(
                "{in_sight} chooses among the cells round the goal; give {within} too",
                in_sight=_IN_SIGHT,
                within=WITHIN,
            )
        )
    if isinstance(goal, str):
        from rogue_path.analysis.journey import Goal, journey  # A route on one map starts sooner without it.

        return journey(grid, start, Goal.parse(goal), rules, aim, progress)
    origin, target = grid.start_cell(start), grid.cell(grid.choose_goal(goal), "goal")
    query = grid, rules, grid.point(origin), grid.point(target), aim.within, aim.in_sight
    if origin in aim.accepted(grid, rules, target):
        return Route(*query, Verdict.REACHABLE.value, [], [origin])
    if not (targets := aim.targets(grid, rules, target)):
        return Route(*query, Verdict.GOAL_BLOCKED.value)

    def find(grid: Grid, targets: Sequence[int]) -> Clicked | None:
        return fewest_clicks(ring_sweeper(grid, rules, targets), grid, origin, target, progress)

    if (found := find(grid, targets)) is None:
        return Route(*query, Verdict.NO_ROUTE.value)
    touches: list[str] = []
    if grid.fixtures:
        from rogue_path.analysis.touch_areas import entered, keeping_out  # A plain map starts sooner without them.

        if entered(grid, grid.fixtures.touch_areas, found.cells):
            from rogue_path.analysis.journey import areas_that_send_away  # Few routes need the server's code.

            found, touches = keeping_out(areas_that_send_away(grid.fixtures), grid, targets, found, find)
    return Route(*query, Verdict.REACHABLE.value, grid.points(found.clicked), found.cells, touches)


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
    sweeper = ring_sweeper(grid, rules, [origin])
    counts, reached = np.full(len(grid.cells), -1, np.int32), 0
    for number, ring in enumerate(sweeper.rings(origin)):
        counts[np.asarray(ring)] = number
        reached += len(ring)
        if progress:
            progress(reached, len(sweeper.flood.cells))
    return grid.by_coordinates(counts)
