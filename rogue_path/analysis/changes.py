"""How edits to a map change a survey of it, worked out only where they can."""

from __future__ import annotations

from array import array
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from rogue_path.analysis.spots import ATTACK_RANGE
from rogue_path.analysis.survey import Metric, Progress, Surveyor, worst_places
from rogue_path.area import Area
from rogue_path.errors import MapError
from rogue_path.grid import Box, Grid, Point
from rogue_path.pathfinding.costs import least_costs
from rogue_path.pathfinding.spotter import attack_outline, monster_maps
from rogue_path.pathfinding.sweep_plan import SweepPlan
from rogue_path.rules import Rules, RulesLike, in_force

if TYPE_CHECKING:
    from rogue_path.server.mobs.mob import Mob


@dataclass(frozen=True, eq=False)
class SurveyChange:
    grid: Grid = field(repr=False)
    """The map after the edits."""
    rules: Rules = field(repr=False)
    metric: str
    by_cell: NDArray[np.int32] = field(repr=False)
    changed: int
    """How many cells have another count, or have become or ceased to be floor."""
    total: int
    min: int
    max: int
    worst: list[tuple[Point, int]]
    """Up to ten separate places on the floor, with the change for the worse there."""

    @property
    def harm(self) -> int:
        """The greatest change for the worse on the floor: a fall for `reach`, and a rise for the other metrics."""
        return max((abs(change) for _, change in self.worst), default=0)

    @property
    def change(self) -> NDArray[np.int32]:
        """Each cell's count after the edits less that before, indexed [y, x]. Off the floor a count is 0."""
        return self.grid.by_coordinates(self.by_cell)


def survey_change(
    before: Grid,
    after: Grid,
    metric: str = "reach",
    rules: RulesLike | None = None,
    *,
    jobs: int | None = None,
    attack_range: int = ATTACK_RANGE,
    monster_range: int | None = None,
    mob: Mob | None = None,
    progress: Progress | None = None,
) -> SurveyChange:
    """The difference of two surveys, of a map and of `before.with_cells(...)`.

    >>> before = rogue_path.parse("....")
    >>> rogue_path.survey_change(before, before.with_cells(wall=[(1, 0)])).change.tolist()
    [[-3, -4, -2, -2]]
    """
    after, rules = in_force(after, rules)
    before, _ = in_force(before, rules)
    if before.corners(before.box) != after.corners(after.box):
        raise MapError("the two maps differ in size or coordinates; make the second with with_cells")
    surveyor = Surveyor(
        rules, metric, attack_range=attack_range, monster_range=monster_range, mob=mob, jobs=jobs, progress=progress
    )
    edited = _edited_cells(before, after)
    change = np.zeros(edited.shape, np.int32)
    result = partial(SurveyChange, after, rules, surveyor.metric.value, change.ravel())
    if not edited.any():
        return result(changed=0, total=0, min=0, max=0, worst=[])
    influence = _Influence(surveyor, before, after)
    box = after.widen(Area(after, after.box, edited.tobytes()).bounds, influence.radius + influence.margin)
    part = np.s_[box.top : box.bottom, box.left : box.right]
    part_before, part_after = influence.crop(before, box), influence.crop(after, box)
    near, swept = influence.cells(part_before, edited[part])
    old, new = (np.where(near, surveyor.count(grid, swept), -1) for grid in (part_before, part_after))
    difference = np.maximum(new, 0) - np.maximum(old, 0)
    change[part] = difference.reshape(box.height, box.width)
    harm = np.where(new >= 0, -difference if surveyor.metric == Metric.REACH else difference, 0)
    places = worst_places(part_after, harm, after)
    worst = [(part_after.point(cell), int(difference[cell])) for cell in places]
    return result(
        changed=int(np.count_nonzero(old != new)),
        total=int(difference.sum(dtype=np.int64)),
        min=int(change.min()),
        max=int(change.max()),
        worst=worst,
    )


def _edited_cells(before: Grid, after: Grid) -> NDArray[np.bool_]:
    def costs(grid: Grid) -> NDArray[np.uint8] | int:
        return np.frombuffer(grid.costs, np.uint8) if grid.costs else 1

    edited = np.frombuffer(before.cells, np.uint8) != np.frombuffer(after.cells, np.uint8)
    edited |= costs(before) != costs(after)
    return np.reshape(edited, (after.height, after.width))


class _Influence:
    """How far edits can change a count."""

    def __init__(self, surveyor: Surveyor, before: Grid, after: Grid) -> None:
        self.is_for_monsters = surveyor.metric == Metric.SPOTS
        self.rules = surveyor.rules.for_monsters() if self.is_for_monsters else surveyor.rules
        plans = [SweepPlan.of(grid, self.rules) for grid in (before, after)]
        click_radius = max(plan.radius for plan in plans)
        self.search_radius = max(plan.edit_radius for plan in plans)
        self.greatest_g = None if before.costs or after.costs else plans[0].greatest_walking_f
        # Straight lines need no route: those to a goal, or to an attacker and the cells round it.
        self.line_radius = 0 if self.rules.max_distance_blocked is None else click_radius
        if self.is_for_monsters:
            self.line_radius = len(attack_outline(self.rules, surveyor.ranges.attack))
        # A one-way count also depends on the clicks of every cell that is reached.
        self.partner_radius = click_radius if surveyor.metric == Metric.ONE_WAY else 0
        own_radius = max(self.search_radius, self.line_radius)
        self.radius = own_radius + self.partner_radius
        self.margin = self.radius + 2
        """How much more of the map the counting of those cells looks at, and one cell for a dead edge."""

    def crop(self, grid: Grid, box: Box) -> Grid:
        """Crop the map. Monsters may cross a dead edge, so their part keeps one, in its margin if not the map's own."""
        return replace(grid.crop(box), has_dead_edge=self.is_for_monsters and grid.has_dead_edge)

    def cells(self, grid: Grid, edited: NDArray[np.bool_]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """The cells whose count can change, and those that must be swept to count them."""
        searching = _spread(edited, self.search_radius)
        if self.greatest_g is not None:
            searching &= self._can_walk_to(grid, edited)
        near = _spread(searching | _spread(edited, self.line_radius), self.partner_radius)
        return near.ravel(), _spread(near, self.partner_radius).ravel()

    def _can_walk_to(self, grid: Grid, edited: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """The cells from which a search that walks can expand a node beside an edit.

        Either map will do, since the two have the same routes as far as the first such node.
        """
        if self.is_for_monsters:
            grid = monster_maps(grid, self.rules).searched
        beside = array("i", np.flatnonzero(_spread(edited, 1)).tolist())
        costs = np.frombuffer(least_costs(grid, self.rules, beside), np.int64)
        return np.reshape((costs >= 0) & (costs <= (self.greatest_g or 0)), edited.shape)


def _spread(cells: NDArray[np.bool_], radius: int) -> NDArray[np.bool_]:
    """Mark every cell that has one of these `cells` within a square of this radius."""
    for _axis in range(2):
        so_far = np.vstack([np.zeros(cells.shape[1], np.int16), cells.cumsum(axis=0, dtype=np.int16)])
        rows = np.arange(len(cells))
        cells = (so_far[np.minimum(rows + radius + 1, len(cells))] > so_far[np.maximum(rows - radius, 0)]).T
    return cells
