"""A small picture of a finding's place, which shows all that the finding highlights."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PureWindowsPath

from rogue_path.area import Area
from rogue_path.auditing.findings import Finding
from rogue_path.auditing.highlights import Look
from rogue_path.grid import Box, Grid, Point, span
from rogue_path.views.locale import Language
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import map_key, present

LEAST_SIDE = 15
WITH_MARGINS = 1.3
# A floor that is further off than this is left to the message, since a frame that held it would show little else.
FARTHEST_FRAMED = 100
# A mark with a letter is drawn large enough to find, however small the cells are.
NEAREST = marks.REACHED._replace(ascii="F", fill="#2e8b46", shape="letter", ink="#ffffff")
CLIENTS_FLOOR = marks.REACHED._replace(fill="#35c759", ink="#0f5722")
MARKS_BY_LOOK = {
    Look.SHADED: marks.UNREACHED._replace(fill="#f7b267", shape="speck"),
    Look.TRIGGER: marks.TRIGGER._replace(fill="#f7a8e8", shape="speck"),
    Look.PINNED: NEAREST._replace(ascii="!", fill="#b3261e"),
    Look.MONSTER: marks.MONSTER,
    Look.PLAYER: marks.PLAYER,
    Look.OTHER_FLOOR: CLIENTS_FLOOR,
    Look.OTHER_WALL: marks.SPOT,
    Look.OTHER_GAP: marks.REACHED_BUT,
    Look.OTHER_ABSENT: marks.LOST,
}
# Shading must not hide that a cell is no floor, which is often the fault itself.
SHADED_OFF_THE_FLOOR = marks.WALL._replace(fill="#8a4b1c", shape="speck", ink="#f7b267")


def without_folders(finding: Finding, plain_maps: Mapping[str, str]) -> Finding:
    """The finding with no folder of the user's in it. `plain_maps` has a short name for each plain map's file."""
    if (file := plain_maps.get(finding.file)) and finding.map:
        return replace(finding, file=file, map=file + finding.map[len(finding.file) :])
    return replace(finding, file=without_folder(finding.file), subject=without_folder(finding.subject))


def without_folder(path: str) -> str:
    """A path inside a server as it is, and of any other path only the last part."""
    named = PureWindowsPath(path)  # which knows the absolute paths of both kinds of system
    return f".../{named.name}" if named.anchor or named.parts[:1] == ("..",) else path


def place_scene(language: Language, finding: Finding, at: Point, grid: Grid) -> Scene:
    areas = [(highlight, area) for highlight in finding.highlights if (area := highlight.area_on(grid)).count]
    corners = [corner for _, area in areas for corner in grid.corners(area.bounds)]
    nearest = [finding.nearest] if finding.nearest and span(at, finding.nearest) <= FARTHEST_FRAMED else []
    board = Board(grid, _frame(grid, [at, *nearest, *corners]))
    board.ringed = [grid.cell(at)] if grid.is_on_map(at) else []
    key = [(marks.RING, language.say("the place")), (NEAREST, language.say("the nearest floor in a straight line"))]
    for highlight, area in sorted(areas, key=lambda pair: -pair[1].count):  # so that a small one is not covered
        mark, label = MARKS_BY_LOOK[highlight.look], finding.worded(language, highlight.label)
        board.put_area(mark, area)
        key.append((mark, label))
        if highlight.look is Look.SHADED:
            board.put_area(SHADED_OFF_THE_FLOOR, area.without(area.without(Area.off_the_floor(grid, area.window))))
            key.append((SHADED_OFF_THE_FLOOR, language.say("{label}, not floor", label=label)))
    board.put_points(NEAREST, nearest)
    # A map may have thousands of monsters, and a finding for each, so only those round the fault are drawn.
    around = _frame(grid, [at, *corners])
    board.put_area(marks.MONSTER, Area(grid, around, bytes(grid.derived(_monsters).flags_in(around))))
    board.put_points(marks.PLAYER, [grid.player])
    board.put_ends(grid.start, grid.goal)
    key += [(mark, label) for mark, label in map_key(language, board) if mark not in dict(key)]
    return Scene(board, "", present(key, [board]))


def _monsters(grid: Grid) -> Area:
    return Area.of_points(grid, grid.monsters)


def _frame(grid: Grid, points: list[Point]) -> Box:
    """A square round the points. A point that is off the map counts as the nearest that is on it."""
    on_the_map = [grid.box.part_around(*grid.position(point), 1, 1) for point in points]
    held = grid.around(box.top * grid.width + box.left for box in on_the_map)
    side = max(LEAST_SIDE, round(max(held.width, held.height) * WITH_MARGINS))
    return grid.box.part_around(held.left + held.width // 2, held.top + held.height // 2, side, side)
