"""A small picture of a finding's place."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PureWindowsPath

from rogue_path.auditing.findings import Finding
from rogue_path.grid import Grid, Point
from rogue_path.pathfinding.terrain import regions
from rogue_path.rules import Rules
from rogue_path.views.locale import Language
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import Key, map_key
from rogue_path.wording import xy

SIDE = 15
MARGIN = 2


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
    """A place that is off the map gets the nearest part of the map."""
    other = finding.boss.attacker if finding.boss else finding.nearest
    column, row = grid.position(at)
    side = SIDE
    if other and grid.is_on_map(at):
        farthest = max(abs(other[0] - at[0]), abs(other[1] - at[1]))
        side = max(2 * (farthest + MARGIN) + 1, SIDE)
    board = Board(grid, grid.box.part_around(column, row, side, side))
    key: Key
    if finding.boss:
        board.put_points(marks.MONSTER, [at])
        board.put_points(marks.PLAYER, [other])
        key = [(marks.MONSTER, language.say("monster")), (marks.PLAYER, language.say("attacker"))]
    else:
        board.ringed = [grid.cell(at)] if grid.is_on_map(at) else []
        board.put_points(marks.REACHED, [other])
        key = [(marks.RING, language.say("the place")), (marks.REACHED, language.say("the nearest floor"))]
    if finding.region and finding.region.size:
        labels = regions(grid, rules).labels
        region = labels[grid.cell(at)]
        board.put(marks.CUT_OFF, (cell for cell in grid.cells_in(board.box) if labels[cell] == region))
        board.put_markers(grid.start)
        key.append((marks.CUT_OFF, language.say("cut off")))
    key += [(mark, label) for mark, label in map_key(language, board) if mark not in dict(key)]
    return Scene(board, f"{finding.map} {xy(at)}", key)
