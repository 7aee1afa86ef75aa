"""A small picture of a finding's place."""

import zlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PureWindowsPath

from rogue_path.area import Area
from rogue_path.auditing.findings import ABSENT, Difference, Finding
from rogue_path.grid import FLOOR, GAP, WALL, Box, Grid, Point
from rogue_path.pathfinding.terrain import regions
from rogue_path.rules import Rules
from rogue_path.views.locale import Language
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import Key, map_key

SIDE = 15
WITH_MARGINS = 1.3
# With a letter it is drawn large enough to find, however far off it is.
NEAREST = marks.REACHED._replace(ascii="F", fill="#2e8b46", shape="letter", ink="#ffffff")
CLIENTS_FLOOR = marks.REACHED._replace(fill="#35c759", ink="#0f5722")


def without_folders(finding: Finding, plain_maps: Mapping[str, str]) -> Finding:
    """Fit to publish. `plain_maps` has a short name for each of their files; a server's are named from its root."""
    if (file := plain_maps.get(finding.file)) and finding.map:
        return replace(finding, file=file, map=file + finding.map[len(finding.file) :])
    if finding.kind == "unreadable":
        named = PureWindowsPath(finding.subject)  # which knows the absolute paths of both kinds of system
        if named.anchor:
            return replace(finding, subject=f".../{named.name}")
    return finding


def place_scene(language: Language, finding: Finding, at: Point, grid: Grid, rules: Rules | None) -> Scene:
    if finding.difference:
        return _difference_scene(language, finding.difference, at, grid)
    other = finding.boss.attacker if finding.boss else finding.nearest
    board = Board(grid, _frame(grid, at, other or at))
    key: Key
    if finding.boss:
        board.put_points(marks.MONSTER, [at])
        board.put_points(marks.PLAYER, [other])
        key = [(marks.MONSTER, language.say("monster")), (marks.PLAYER, language.say("attacker"))]
    else:
        board.ringed = [grid.cell(at)] if grid.is_on_map(at) else []
        board.put_points(NEAREST, [other])
        key = [(marks.RING, language.say("the place")), (NEAREST, language.say("the nearest floor"))]
    if finding.region and finding.region.size:
        labels = regions(grid, rules).labels
        region = labels[grid.cell(at)]
        board.put(marks.CUT_OFF, (cell for cell in grid.cells_in(board.box) if labels[cell] == region))
        board.put_markers(grid.start)
        key.append((marks.CUT_OFF, language.say("cut off")))
    key += [(mark, label) for mark, label in map_key(language, board) if mark not in dict(key)]
    return Scene(board, "", key)


def _frame(grid: Grid, one: Point, other: Point) -> Box:
    """A square round both. A point that is off the map counts as the nearest that is on it."""
    positions = [grid.position(point) for point in (one, other)]
    on_the_map = [grid.box.part_around(column, row, 1, 1) for column, row in positions]
    both = grid.around(box.top * grid.width + box.left for box in on_the_map)
    side = max(SIDE, round(max(both.width, both.height) * WITH_MARGINS))
    return grid.box.part_around(both.left + both.width // 2, both.top + both.height // 2, side, side)


def _difference_scene(language: Language, difference: Difference, at: Point, grid: Grid) -> Scene:
    """The server's map round all the cells that differ, each marked with what the client has there."""
    in_client = zlib.decompress(difference.packed_terrain)

    def cells_that_are(*values: int) -> Area:
        return Area(grid, grid.box, in_client.translate(bytes(value in values for value in range(256))))

    differing = cells_that_are(FLOOR, WALL, GAP, ABSENT)
    board = Board(grid, _frame(grid, *grid.corners(differing.bounds if differing.count else grid.box)))
    key = {
        FLOOR: (CLIENTS_FLOOR, language.say("floor in the client")),
        WALL: (marks.SPOT, language.say("wall in the client")),
        GAP: (marks.REACHED_BUT, language.say("gap in the client")),
        ABSENT: (marks.LOST, language.say("not in the client")),
    }
    for value, (mark, _) in key.items():
        board.put_area(mark, cells_that_are(value))
    board.ringed = [grid.cell(at)] if grid.is_on_map(at) else []
    return Scene(board, "", [*key.values(), (marks.RING, language.say("the place")), *map_key(language, board)])
