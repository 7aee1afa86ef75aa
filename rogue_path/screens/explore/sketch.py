"""A map being edited: its terrain, its markers, and their history."""

from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from rogue_path.area import Area
from rogue_path.errors import MapError
from rogue_path.grid import FLOOR, GAP, WALL, Grid, Point, check_size
from rogue_path.pathfinding.terrain import regions

# How far the markers of an empty room stand from its middle: near enough for one click.
ROOM_MARKER_OFFSET = 5


class Tool(StrEnum):
    START = "start"
    GOAL = "goal"
    MONSTER = "monster"
    WALL = "wall"
    GAP = "gap"
    FLOOR = "floor"
    ICE = "ice"


TERRAIN_BY_TOOL = {Tool.WALL: WALL, Tool.GAP: GAP, Tool.FLOOR: FLOOR}


class Markers(NamedTuple):
    start: Point
    goal: Point | None
    monsters: tuple[Point, ...]
    """The first monster is the one that is moved, and whose spots are shown."""

    @property
    def monster(self) -> Point | None:
        return self.monsters[0] if self.monsters else None

    def tool_at(self, point: Point) -> Tool | None:
        if point == self.start:
            return Tool.START
        if point == self.goal:
            return Tool.GOAL
        return Tool.MONSTER if point in self.monsters else None


class _Moment(NamedTuple):
    dabs: int
    markers: Markers


class Sketch:
    """A *stroke* is the changes between two calls of `end_stroke`, and is undone as one.

    The markers are kept apart from `terrain`, so that moving them keeps the tables that searches have built on it.
    """

    def __init__(self, grid: Grid, markers: Markers) -> None:
        self._original = self.terrain = self._saved = grid
        self._start_is_player = grid.start is None and grid.player is not None
        self.player = None if self._start_is_player else grid.player
        self.markers = markers
        self._dabs: list[tuple[Point, int]] = []
        """Each cell painted, in order. With these the history need not hold a map for every stroke."""
        self._history = [_Moment(0, markers)]
        self._now = 0
        self._is_in_stroke = False

    @property
    def grid(self) -> Grid:
        """The map as it is saved."""
        start, goal, monsters = self.markers
        grid = replace(self.terrain, goal=goal, monsters=monsters)
        return replace(grid, player=start) if self._start_is_player else replace(grid, start=start)

    @property
    def has_unsaved_paint(self) -> bool:
        return self.terrain != self._saved

    def mark_saved(self) -> None:
        self._saved = self.terrain

    def is_taken(self, point: Point) -> bool:
        """Whether a marker stands on a point. A file holds one thing a cell, so other markers and paint keep off it."""
        return point == self.player or self.markers.tool_at(point) is not None

    def paint(self, terrain: int, points: Iterable[Point]) -> None:
        grid = self.terrain
        allowed = (point for point in points if terrain == FLOOR or not self.is_taken(point))
        dabs = [(point, terrain) for point in allowed if _differs(grid, grid.cell(point), terrain)]
        if dabs:
            self.terrain = _painted(grid, dabs)
            self._record(dabs, self.markers)

    def put(self, tool: Tool, point: Point) -> None:
        """Move the tool's marker to a point. A stroke that begins on another monster makes that the first one."""
        markers = self.markers
        if self.is_taken(point):
            if tool is Tool.MONSTER and point in markers.monsters and not self._is_in_stroke:
                others = tuple(other for other in markers.monsters if other != point)
                self.markers = markers._replace(monsters=(point, *others))
        elif tool is Tool.START:
            self._record([], markers._replace(start=point))
        elif tool is Tool.GOAL:
            self._record([], markers._replace(goal=point))
        else:
            self._record([], markers._replace(monsters=(point, *markers.monsters[1:])))

    def remove(self, point: Point) -> None:
        """Take away the goal or the monster at a point. The start cannot be taken away."""
        start, goal, monsters = self.markers
        left = Markers(start, None if goal == point else goal, tuple(other for other in monsters if other != point))
        if left != self.markers:
            self._record([], left)

    def end_stroke(self) -> None:
        self._is_in_stroke = False

    def travel(self, strokes: int) -> bool:
        """Undo with -1, and redo with 1. False at the end of the history."""
        self.end_stroke()
        if not 0 <= self._now + strokes < len(self._history):
            return False
        before = self._history[self._now]
        self._now += strokes
        count, self.markers = self._history[self._now]
        if count != before.dabs:
            self.terrain = _painted(self._original, self._dabs[:count])
        return True

    def _record(self, dabs: list[tuple[Point, int]], markers: Markers) -> None:
        self._dabs[self._history[self._now].dabs :] = dabs
        self.markers = markers
        if not self._is_in_stroke:
            self._is_in_stroke = True
            self._now += 1
        self._history[self._now :] = [_Moment(len(self._dabs), markers)]


def _differs(grid: Grid, cell: int, terrain: int) -> bool:
    return grid.cells[cell] != terrain or (bool(grid.costs) and grid.costs[cell] > 1)


def _painted(grid: Grid, dabs: list[tuple[Point, int]]) -> Grid:
    points: dict[int, list[Point]] = {WALL: [], GAP: [], FLOOR: []}
    for point, terrain in dict(dabs).items():
        points[terrain].append(point)
    return grid.with_cells(wall=points[WALL], gap=points[GAP], floor=points[FLOOR])


def first_markers(grid: Grid, start: Point | None, goal: Point | None, monster: Point | None) -> Markers:
    """The markers given, or else the map's. Without a start, one is put in the middle of the largest region."""
    goal = goal or grid.goal
    monsters = (monster,) if monster else grid.monsters
    for role, points in (("goal", [goal] if goal else []), ("monster", monsters)):
        for point in points:
            grid.cell(point, role)
    start = start or grid.start or grid.player or _middle(grid, [*filter(None, [goal]), *monsters])
    grid.floor_cell(start, "start")
    return Markers(start, goal, monsters)


def _middle(grid: Grid, taken: list[Point]) -> Point:
    labels, sizes, total = regions(grid)
    if not total:
        raise MapError("the map has no floor to start on; give --floor X,Y")
    largest = max(range(1, total + 1), key=sizes.__getitem__)
    region = Area(grid, grid.box, bytes(map(largest.__eq__, labels)))
    middle = grid.point(grid.height // 2 * grid.width + grid.width // 2)
    return region.without(Area.of_points(grid, taken)).nearest(middle) or region.cells[0]


def empty_room(width: int, height: int) -> Grid:
    """Floor inside a wall, with a start and a goal."""
    if width < 4 or height < 3:
        raise MapError(f"a room of {width}×{height} cannot hold its walls, a start and a goal; the least is 4,3")
    check_size(width, height)
    start = max(width // 2 - ROOM_MARKER_OFFSET, 1), height // 2
    goal = min(width // 2 + ROOM_MARKER_OFFSET, width - 2), height // 2
    solid = Grid(width, height, bytes([WALL]) * (width * height), start=start, goal=goal)
    return solid.with_cells(floor=[(1, 1, width - 2, height - 2)])
