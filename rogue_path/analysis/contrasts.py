"""The reachable area set against something else: its causes, the way back, a turned map, or other rules."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rogue_path.analysis.reach import Reach, reach
from rogue_path.errors import require_whole
from rogue_path.grid import FLOOR, Box, Grid, Point
from rogue_path.pathfinding import terrain
from rogue_path.pathfinding.searcher import Searcher
from rogue_path.pathfinding.sweep_plan import SweepPlan
from rogue_path.pathfinding.sweeper import Sweeper
from rogue_path.pathfinding.verdict import Verdict
from rogue_path.rules import RulesLike

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


# Each turns or mirrors an array that is indexed by row and column.
TURNINGS: dict[str, Callable[[NDArray[np.int32]], NDArray[np.int32]]] = {
    "turn_90": lambda rows: rows.T[:, ::-1],
    "turn_180": lambda rows: rows[::-1, ::-1],
    "turn_270": lambda rows: rows.T[::-1],
    "mirror_east_west": lambda rows: rows[:, ::-1],
    "mirror_north_south": lambda rows: rows[::-1],
    "mirror_nw_se": lambda rows: rows.T,
    "mirror_ne_sw": lambda rows: rows.T[::-1, ::-1],
}


@dataclass(frozen=True)
class Explanation:
    """The floor cells of `area` that are not reached, by cause."""

    reach: Reach
    area: Box
    node_limit: list[Point]
    too_far: list[Point]
    cut_off: list[Point]
    """The cells to which no route exists, whatever the limits, or to which the `direct` move is blocked."""
    occupied: list[Point]
    """The cells next to the start that a server drops a click on, since an NPC stands there."""


@dataclass(frozen=True)
class OneWay:
    reach: Reach
    to_only: list[Point]
    """The cells that a click reaches from the start, and from which none comes back."""
    from_only: list[Point]
    """The cells from which a click reaches the start, and to which none goes."""


@dataclass(frozen=True)
class Symmetry:
    reach: Reach
    changed: list[Point]
    """Cells whose answer changes under at least one of the turns."""
    changed_by: dict[str, list[Point]]


@dataclass(frozen=True)
class Versus:
    reach: Reach
    other: Reach

    @property
    def only_first(self) -> list[Point]:
        return self.reach.without(self.other).cells

    @property
    def only_second(self) -> list[Point]:
        return self.other.without(self.reach).cells


def explain(grid: Grid, start: Point | None = None, rules: RulesLike | None = None, margin: int = 3) -> Explanation:
    """Why each floor cell near the reachable area is outside it. A small map is explained whole.

    >>> rogue_path.explain(rogue_path.parse("S.#.")).cut_off
    [(3, 0)]
    """
    found = reach(grid, start, rules)
    grid = found.grid
    area = grid.worth_drawing(found.bounds, require_whole("margin", margin, 0))
    labels = terrain.regions(grid, found.rules).labels
    origin, searcher = grid.cell(found.start), Searcher(grid, found.rules)
    regions = {labels[cell] for cell in found.cell_numbers()}  # a start in an Ice Wall can lead into several
    causes: dict[Verdict, list[Point]] = {verdict: [] for verdict in Verdict}
    for cell in grid.cells_in(area):
        goal = grid.point(cell)
        if grid.cells[cell] == FLOOR and goal not in found:
            causes[searcher.run(origin, cell) if labels[cell] in regions else Verdict.NO_ROUTE].append(goal)
    # The search knows no NPCs, so a cell that it reaches and `reach` does not has one on it.
    order = Verdict.NODE_LIMIT, Verdict.TOO_FAR, Verdict.NO_ROUTE, Verdict.REACHABLE
    return Explanation(found, area, *(causes[verdict] for verdict in order))


def one_way(grid: Grid, start: Point | None = None, rules: RulesLike | None = None) -> OneWay:
    """The cells between which and the start a click works in one direction only.

    >>> grid = rogue_path.load("maps/one-way.txt")
    >>> (5, 6) in rogue_path.one_way(grid, (5, 4)).from_only
    True
    """
    found = reach(grid, start, rules)
    grid = found.grid
    if SweepPlan.of(grid, found.rules).reaches_whole_region:
        return OneWay(found, [], [])
    origin, searcher = grid.cell(found.start), Searcher(grid, found.rules)
    # What rules a goal out without a search is the same both ways, except the straight line, which is left out here.
    nearby = Sweeper(grid, replace(found.rules, max_distance_blocked=None)).candidates(origin)
    to_only, from_only = [], []
    for cell in nearby:
        point = grid.point(cell)
        goes, comes_back = point in found, searcher.walks(cell, origin)
        if goes and not comes_back:
            to_only.append(point)
        elif comes_back and not goes:
            from_only.append(point)
    return OneWay(found, to_only, from_only)


def symmetry(grid: Grid, start: Point | None = None, rules: RulesLike | None = None) -> Symmetry:
    """The cells whose answer changes when the map, and the start with it, is turned or mirrored.

    >>> turned = rogue_path.symmetry(rogue_path.load("maps/turned.txt"))
    >>> len(turned.changed)
    18
    """
    import numpy as np

    found = reach(grid, start, rules)
    grid = found.grid
    part = grid.crop(grid.around([grid.cell(found.start)], SweepPlan.of(grid, found.rules).sight_radius))
    part = replace(part, fixtures=None)  # only the terrain is turned
    numbers = np.arange(len(part.cells), dtype=np.int32).reshape(part.height, part.width)
    cells = np.frombuffer(part.cells, np.uint8)
    costs = np.frombuffer(part.costs, np.uint8)
    reached = np.zeros(len(cells), bool)
    reached[list(reach(part, found.start, found.rules).cell_numbers())] = True
    changed_by = {}
    for name, turning in TURNINGS.items():
        moved = turning(numbers)
        row, column = np.argwhere(moved == part.cell(found.start))[0]
        turned_costs = costs[moved].tobytes() if part.costs else b""
        # The start has been checked, and counts as ice so that it may be off the floor, as it is in an Ice Wall.
        turned_map = replace(Grid.from_array(cells[moved]), costs=turned_costs, ice=frozenset([(column, row)]))
        turned = reach(turned_map, (column, row), found.rules)
        changed_by[name] = np.sort(moved[turned.mask != reached[moved]]).tolist()
    changed = sorted(set().union(*changed_by.values()))
    return Symmetry(found, part.points(changed), {name: part.points(cells) for name, cells in changed_by.items()})


def versus(grid: Grid, start: Point | None = None, rules: RulesLike | None = None, *, other: RulesLike) -> Versus:
    """Where two rule sets reach differently.

    >>> short = rogue_path.Rules(max_distance=2)
    >>> rogue_path.versus(rogue_path.parse("S...."), other=short).only_first
    [(3, 0), (4, 0)]
    """
    return Versus(reach(grid, start, rules), reach(grid, start, other))
