"""The area that one click reaches."""

from rogue_path.analysis.reach import Reach
from rogue_path.area import Area
from rogue_path.grid import Box
from rogue_path.views.locale import Language
from rogue_path.views.points import area_points
from rogue_path.views.report import Record
from rogue_path.views.reports import rules
from rogue_path.views.reports.common import ResultReport, map_record
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import Key, map_key
from rogue_path.views.scene.marks import Mark
from rogue_path.wording import xy


class Group:
    """Cells that are drawn over the area with a mark of their own, and counted in the key."""

    def __init__(self, mark: Mark, label: str, area: Area, count: int | None = None) -> None:
        self.mark = mark
        self.label = label
        self.area = area
        self.count = area.count if count is None else count

    def counted(self, language: Language) -> str:
        return f"{self.label}: {language.say_counted('{count} cell', '{count} cells', self.count)}"


class ReachReport(ResultReport[Reach]):
    def record(self) -> Record:
        return area_record(self.name, self.found)

    def scene(self, language: Language) -> Scene:
        return area_scene(language, self.found, [])


def area_record(name: str, reach: Reach, **fields: object) -> Record:
    return map_record(name, reach.rules, start=reach.start, count=reach.count, cells=area_points(reach), **fields)


def area_scene(language: Language, reach: Reach, groups: list[Group], box: Box | None = None) -> Scene:
    """The reached cells, with the groups over them. By default the board is just large enough to hold them all."""
    board = Board(reach.grid, box or _box_around(reach, groups))
    board.put_area(marks.REACHED, reach)
    key = [(marks.REACHED, language.say("reached")), *put_groups(language, board, groups)]
    board.put_markers(reach.start)
    key += map_key(language, board, floor=language.say("floor out of reach"))
    title = language.say("One click from {start}", start=xy(reach.start))
    return Scene(board, title, key, _notes(language, reach, undrawn_counts(language, board, groups)))


def put_groups(language: Language, board: Board, groups: list[Group]) -> Key:
    for group in groups:
        board.put_area(group.mark, group.area)
    return [(group.mark, group.counted(language)) for group in groups]


def undrawn_counts(language: Language, board: Board, groups: list[Group]) -> list[str]:
    """A note with the counts of the groups that the board does not show, and that the key therefore leaves out."""
    counts = [group.counted(language) for group in groups if not board.shows(group.mark)]
    return ["; ".join(counts)] if counts else []


def _box_around(reach: Reach, groups: list[Group]) -> Box:
    grid = reach.grid
    areas = [reach, *(group.area for group in groups)]
    shown = [corner for area in areas if area.count for corner in grid.corners(area.bounds)]
    return grid.worth_drawing(grid.around(map(grid.cell, shown)), 1)


def _notes(language: Language, reach: Reach, counts: list[str]) -> list[str]:
    notes = [
        language.say_counted(
            "One click reaches {count} cell, the start included.",
            "One click reaches {count} cells, the start included.",
            reach.count,
        )
    ]
    if (goal := reach.grid.goal) is not None:
        if goal in reach:
            notes.append(language.say("The goal {goal} is reached.", goal=xy(goal)))
        else:
            notes.append(language.say("The goal {goal} is not reached.", goal=xy(goal)))
    return notes + counts + rules.notes(language, reach.rules)
