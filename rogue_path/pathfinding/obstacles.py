"""What a server does with a click besides searching: its warps fire, and its NPCs keep their cells."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from rogue_path.fixtures import Fixtures, Occupant, Trigger
from rogue_path.grid import Grid, Point
from rogue_path.pathfinding.boxes import MapBoxes
from rogue_path.pathfinding.terrain import floor_in

# The cells that a player tries, in order, on leaving an occupied one. Hercules' are from `map_closest_freecell`.
# rAthena's `map_nearby_freecell` draws one of two orders at random.
_STRAIGHT = ((1, 0), (0, 1), (-1, 0), (0, -1))
_HERCULES_ASIDES = (*_STRAIGHT, (1, 1), (-1, 1), (-1, -1), (1, -1), *((2 * x, 2 * y) for x, y in _STRAIGHT))
_RATHENA_ASIDES = (
    ((1, 1), (1, 0), (1, -1), (0, -1), (0, 1), (-1, -1), (-1, 0), (-1, 1)),
    ((-1, -1), (-1, 0), (-1, 1), (0, 1), (0, -1), (1, 1), (1, 0), (1, -1)),
)
# rAthena breaks a ring of warps after so many (`count_rewarp`). Hercules never does, so no cell is its true end.
_MOST_WARPS_IN_A_ROW = 11

Walk = Callable[[int, int], Sequence[int] | None]
"""Such a function gives the cells of a click from one cell to another, or None if the server refuses it."""


class Ends(NamedTuple):
    """Where a click leaves the player, when that is not its goal."""

    map: str
    at: Point | None
    """The point on that map, or None where a warp leads to a random cell."""
    why: str
    """Either "warp", if the walk crosses a trigger, or "occupied", if an NPC stands on the goal."""
    name: str
    """The name of that warp or NPC."""
    or_at: Point | None = None
    """The cell that is as likely as `at`, where rAthena draws the way to step aside."""


class Obstacles:
    """The fixtures of a server's map by cell number. `Grid.derived` keeps one with its grid."""

    def __init__(self, grid: Grid) -> None:
        assert grid.fixtures
        self._fixtures: Fixtures = grid.fixtures
        self._width = grid.width
        self.triggers: dict[int, Trigger] = {}
        """The warp that fires on each cell. Of warps that overlap, the first that was loaded wins."""
        for trigger in reversed(self._fixtures.triggers):
            self.triggers |= dict.fromkeys(floor_in(grid, MapBoxes(grid).box_between(trigger.corners)), trigger)
        self._fired_on_landing = {
            trigger: self.triggers.get(grid.cell(trigger.to), trigger)
            for trigger in self._fixtures.triggers
            if trigger.to_map == self._fixtures.map and trigger.to and grid.is_on_map(trigger.to)
        }
        self._taken = {occupant.at for occupant in self._fixtures.occupants}
        occupants = defaultdict(list)
        for occupant in self._fixtures.occupants:
            if occupant.displaces and grid.is_floor(occupant.at):
                occupants[grid.cell(occupant.at)].append(occupant)
        self.occupants: dict[int, list[Occupant]] = dict(occupants)
        """The NPCs on each cell that has any in a player's way."""

    def ignores(self, start: int, goal: int) -> bool:
        """Whether the server drops a click on an NPC's cell from next to it (`clif_parse_WalkToXY`)."""
        if goal not in self.occupants or not self._fixtures.stack_limit:
            return False
        (row, column), (goal_row, goal_column) = divmod(start, self._width), divmod(goal, self._width)
        if self._fixtures.is_rathena:
            return (row, column) == (goal_row, goal_column + 1)
        return self._is_full(goal) and max(abs(row - goal_row), abs(column - goal_column)) == 1

    def may_click_in_trigger(self, cell: int) -> bool:
        """Whether a cell of a trigger holds no NPC. The warp itself takes up the middle one, and may be clicked."""
        return all(occupant.name == self.triggers[cell].name for occupant in self.occupants.get(cell, ()))

    def _is_full(self, cell: int) -> bool:
        return 0 < self._fixtures.stack_limit <= len(self.occupants.get(cell, ()))

    def first_trigger(self, route: Sequence[int]) -> int | None:
        """The first cell of a walk that fires a warp. The cell that the walk starts on fires none."""
        return next(filter(self.triggers.__contains__, islice(route, 1, None)), None)

    def ends(self, grid: Grid, start: int, goal: int, route: Sequence[int] | None, walk: Walk) -> Ends | None:
        """Where a click ends, if that is not its goal. `route` is None for a click that the search refused."""
        if self.ignores(start, goal):
            return Ends(self._fixtures.map, grid.point(start), "occupied", self.occupants[goal][0].name)
        if route is None or start == goal:
            return None
        if warped := self.warped(route):
            return warped
        if not (self._is_full(goal) and self._fixtures.steps_aside):
            return None
        orders = self._orders_aside(*grid.points(route[-2:]))
        outcomes = [ends for order in orders if (ends := self._stepped_aside(grid, goal, order, walk))]
        if len(set(outcomes)) == 2 and outcomes[0].why == outcomes[1].why == "occupied":
            return outcomes[0]._replace(or_at=outcomes[1].at)
        # Where only one of rAthena's two ways leads into a warp, that is the one to know of.
        return max(outcomes, key=lambda ends: ends.why == "warp", default=None)

    def warped(self, route: Sequence[int]) -> Ends | None:
        """The destination of the first warp on a walk. A warp that lands in a trigger of this map fires that too."""
        if (cell := self.first_trigger(route)) is None:
            return None
        first = last = self.triggers[cell]
        for _ in range(_MOST_WARPS_IN_A_ROW - 1):
            last = self._fired_on_landing.get(last, last)
        return Ends(last.to_map, last.to, "warp", first.name)

    def _orders_aside(self, before: Point, goal: Point) -> Sequence[Sequence[Point]]:
        if self._fixtures.is_rathena:
            return _RATHENA_ASIDES
        if not self._fixtures.keeps_direction:
            return [_HERCULES_ASIDES]
        # The server goes on from the last step's direction. After a diagonal step it tries no straight one.
        return [_HERCULES_ASIDES[min(_HERCULES_ASIDES.index((goal[0] - before[0], goal[1] - before[1])), 4) :]]

    def _stepped_aside(self, grid: Grid, goal: int, order: Sequence[Point], walk: Walk) -> Ends | None:
        """A player who has arrived on a full cell walks on to the first free one, if the server takes that walk."""
        x, y = grid.point(goal)
        around = ((x + across, y + up) for across, up in order)
        free = next((point for point in around if grid.is_floor(point) and point not in self._taken), None)
        if free is None or (route := walk(goal, grid.cell(free))) is None:
            return None
        return self.warped(route) or Ends(self._fixtures.map, free, "occupied", self.occupants[goal][0].name)
