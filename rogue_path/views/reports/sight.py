"""The floor in range and in line of sight."""

from rogue_path.analysis.sight import InSight
from rogue_path.views.locale import Language
from rogue_path.views.points import area_points
from rogue_path.views.report import Record
from rogue_path.views.reports import rules
from rogue_path.views.reports.common import ResultReport, map_record
from rogue_path.views.reports.names import count_in_range
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import map_key
from rogue_path.wording import xy


class SightReport(ResultReport[InSight]):
    def record(self) -> Record:
        found = self.found
        cells = {"count": found.count, "cells": area_points(found)}
        return map_record(self.name, found.rules, start=found.start, range=found.attack_range, **cells)

    def scene(self, language: Language) -> Scene:
        found = self.found
        board = Board(found.grid, found.grid.worth_drawing(found.window, 1))
        board.put_area(marks.IN_SIGHT, found)
        board.put_markers(found.start)
        key = [(marks.IN_SIGHT, language.say("in sight")), *map_key(language, board)]
        title = language.say("In sight from {start}", start=xy(found.start))
        count = count_in_range(language, found.count, found.attack_range)
        return Scene(board, title, key, [count, *rules.notes(language, found.rules)])
