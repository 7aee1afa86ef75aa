"""`search`, and the result that it gives."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from rogue_path.grid import Grid, Point, span
from rogue_path.pathfinding.pool import Loan
from rogue_path.pathfinding.searcher import Searcher
from rogue_path.pathfinding.verdict import Verdict
from rogue_path.rules import Algorithm, AtLimit, Measure, Rules, RulesLike, in_force

if TYPE_CHECKING:
    from rogue_path.pathfinding.crowd import CrowdSearcher
    from rogue_path.pathfinding.obstacles import Ends, Obstacles
    from rogue_path.pathfinding.points import Points

# Up to so many points are made as quickly without compiled code.
_SHORT_PATH = 8


class Needs(NamedTuple):
    """The limits under which a refused move would succeed. Both are None if no route exists."""

    nodes: int | None
    distance: int | None
    """The distance as the rules' `measure` counts it."""


class SearchResult(NamedTuple):
    """The answer to one click. `distance`, `steps`, `length`, `cost` and `path` are None unless the search arrived."""

    grid: Grid
    rules: Rules
    start: Point
    goal: Point
    verdict: str
    """The value of a `Verdict`: reachable, too_far, node_limit, no_route or goal_blocked."""
    nodes: int
    """How many nodes the search registered, the start included. It is 0 where no search ran."""
    straight_steps: int = 0
    diagonal_steps: int = 0
    cost: int | None = None
    """The route's g: the costs of its steps, each multiplied by that of the cell it enters."""
    route: Sequence[int] | None = None
    """The path as cell numbers."""
    collision: tuple[Point, Point] | None = None
    """The two cells that share a slot of the node table, where that refused the move."""
    blocked_cells: Sequence[int] = ()

    def __bool__(self) -> bool:
        return self.verdict == Verdict.REACHABLE

    def __repr__(self) -> str:
        names = "start", "goal", "verdict", "nodes", "distance"
        shown = ", ".join(f"{name}={getattr(self, name)!r}" for name in names)
        return f"SearchResult({shown})" if self else f"SearchResult({shown}, why={self._why()!r})"

    def _why(self) -> str:
        if self.verdict == Verdict.GOAL_BLOCKED:
            return "an NPC stands on the goal" if self.ends else "the goal is not floor"
        needs = self.needs
        if needs and needs.nodes:
            return f'it needs {needs.nodes} nodes and distance {needs.distance}; rules="astar" lifts the limits'
        if self.rules.algorithm == Algorithm.DIRECT:
            return 'the direct way is blocked; rules="astar" goes round'
        return "no route exists, whatever the limits"

    @property
    def distance(self) -> int | None:
        """The route's length, with 1 for a straight step and 2 for a diagonal one, or None if there is no route."""
        return None if self.route is None else self.straight_steps + 2 * self.diagonal_steps

    @property
    def steps(self) -> int | None:
        return None if self.route is None else self.straight_steps + self.diagonal_steps

    @property
    def length(self) -> float | None:
        """1 for a straight step and √2 for a diagonal one."""
        return None if self.route is None else self.straight_steps + sqrt(2) * self.diagonal_steps

    @property
    def path(self) -> list[Point] | None:
        """Every point of the route, both ends included."""
        if isinstance(self.route, array) and len(self.route) > _SHORT_PATH:
            from rogue_path.pathfinding._compiled.point_lists import points_of  # A short click starts sooner without.

            return points_of(self.grid, self.route)
        return None if self.route is None else self.grid.points(self.route)

    @property
    def blocked(self) -> list[Point]:
        """The points that were wall for this search."""
        return self.grid.points(self.blocked_cells)

    @property
    def ends(self) -> Ends | None:
        """Where a warp or an NPC of a server's map leaves the player in place of the goal, or None if none does."""
        grid = self.grid
        if not (obstacles := obstacles_on(grid)):
            return None

        def walk(start: int, goal: int) -> Sequence[int] | None:
            onward = search_cells(grid, start, goal, self.rules)
            return onward.route if onward else None

        start, goal = grid.cell(self.start), grid.cell(self.goal)
        return obstacles.ends(grid, start, goal, self.route if self else None, walk)

    @property
    def measured(self) -> int | None:
        """The distance that `max_distance` limits."""
        if self.route is None:
            return None
        return Measure(self.rules.measure).of(self.straight_steps, self.diagonal_steps, span(self.start, self.goal))

    @property
    def distance_limit(self) -> int | None:
        """The limit that applies to this move: `max_distance`, or `max_distance_blocked` behind an obstacle."""
        grid = self.grid.with_cells(wall=set(self.blocked) - {self.start}) if self.blocked else self.grid
        with Loan(Searcher, grid, self.rules) as searcher:
            return searcher.distance_limit(grid.cell(self.start), grid.cell(self.goal))

    @property
    def needs(self) -> Needs | None:
        """The limits that would let the move pass, or None unless a limit refused it. Reading it searches again."""
        if self.verdict not in (Verdict.TOO_FAR, Verdict.NODE_LIMIT):
            return None
        skipped_nodes = self.rules.at_limit == AtLimit.SKIP and self.nodes == self.rules.max_nodes
        if self.route is not None and not skipped_nodes:
            return Needs(self.nodes, self.measured)
        free = self._without_limits()
        return Needs(free.nodes, free.measured) if free else Needs(None, None)

    def _without_limits(self) -> SearchResult:
        return search(self.grid, self.start, self.goal, self.rules.without_limits(), blocked=self.blocked or None)


def search(
    grid: Grid,
    start: Point | None = None,
    goal: Point | None = None,
    rules: RulesLike | None = None,
    *,
    blocked: Points | None = None,
) -> SearchResult:
    """Click from `start` to `goal`, which default to the map's markers. The result is true if the move is made.

    The open node with the smallest f is expanded first, and `rules.ties` decides between equals. The points in
    `blocked`, other than the start, are wall for this one call.

    >>> grid = rogue_path.load("maps/one-way.txt")
    >>> rogue_path.search(grid, (5, 6), (5, 4)).steps
    12
    >>> rogue_path.search(grid, (5, 4), (5, 6)).verdict
    'node_limit'
    """
    grid, rules = in_force(grid, rules)
    first, last = grid.start_cell(start), grid.cell(grid.choose_goal(goal) if goal is None else goal, "goal")
    if (obstacles := obstacles_on(grid)) and obstacles.ignores(first, last):
        return SearchResult(grid, rules, grid.point(first), grid.point(last), Verdict.GOAL_BLOCKED.value, nodes=0)
    if blocked is None:
        return search_cells(grid, first, last, rules)
    with Loan(_crowd_searcher, grid, rules) as searcher:
        return search_with(searcher, grid, first, last, rules, searcher.block_points(grid, blocked, first))


def obstacles_on(grid: Grid) -> Obstacles | None:
    """The warps and NPCs of a map. It is None for a map that is no server's, or that was read as stored."""
    if not grid.fixtures:
        return None
    from rogue_path.pathfinding.obstacles import Obstacles  # Work on a plain map starts sooner without it.

    return grid.derived(Obstacles)


def _crowd_searcher(grid: Grid, rules: Rules) -> CrowdSearcher:
    from rogue_path.pathfinding.crowd import CrowdSearcher  # A click with nothing blocked starts sooner without it.

    return CrowdSearcher(grid, rules)


def search_cells(grid: Grid, start: int, goal: int, rules: Rules) -> SearchResult:
    """Search between two cell numbers, as for a monster: the start need not be floor, and NPCs do not count."""
    with Loan(Searcher, grid, rules) as searcher:
        return search_with(searcher, grid, start, goal, rules)


def search_with(
    searcher: Searcher, grid: Grid, start: int, goal: int, rules: Rules, blocked: Sequence[int] = ()
) -> SearchResult:
    """The result of a click between two cell numbers, on a searcher that was made for this grid and these rules."""
    verdict = str(searcher.run(start, goal))
    answer = grid, rules, grid.point(start), grid.point(goal), verdict, searcher.nodes
    if searcher.arrived:
        return SearchResult(*answer, *searcher.route(), None, blocked)
    cells = searcher.collision()
    collision = cells and (grid.point(cells[0]), grid.point(cells[1]))
    return SearchResult(*answer, collision=collision, blocked_cells=blocked)
