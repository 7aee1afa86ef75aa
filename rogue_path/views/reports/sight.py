"""The floor in range and in line of sight."""

from dataclasses import dataclass

from rogue_path.analysis.sight import InSight
from rogue_path.views.locale import Language
from rogue_path.views.points import area_points
from rogue_path.views.report import Record, SceneReport
from rogue_path.views.reports import rules
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import map_key
from rogue_path.wording import xy


@dataclass
class SightReport(SceneReport):
    name: str
    found: InSight

    def record(self) -> Record:
        found = self.found
        return {
            "map": self.name,
            "start": found.start,
            "range": found.attack_range,
            "count": found.count,
            "cells": area_points(found),
            **rules.field(found.rules),
        }

    def scene(self, language: Language) -> Scene:
        found = self.found
        board = Board(found.grid, found.grid.worth_drawing(found.window, 1))
        board.put_area(marks.IN_SIGHT, found)
        board.put_markers(found.start)
        key = [(marks.IN_SIGHT, language.say("in sight")), *map_key(language, board)]
        count = language.say_counted(
            "{count} cell within range {range}.",
            "{count} cells within range {range}.",
            found.count,
            range=found.attack_range,
        )
        title = language.say("In sight from {start}", start=xy(found.start))
        return Scene(board, title, key, [count, *rules.notes(language, found.rules)])
