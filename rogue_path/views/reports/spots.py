"""Teleport spots."""

from dataclasses import dataclass
from typing import TypedDict

from rogue_path.analysis.spots import Spots
from rogue_path.area import Area
from rogue_path.formats.server.mobs import Mob, Outcome
from rogue_path.grid import Point
from rogue_path.pathfinding.spotter import attack_outline
from rogue_path.views.locale import Language, xy
from rogue_path.views.points import Points, area_points
from rogue_path.views.report import Record, SceneReport
from rogue_path.views.reports import diff, mob, rules
from rogue_path.views.reports.reach import put_groups, undrawn_counts
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import map_key


class CentreField(TypedDict, total=False):
    """One of the two: whoever stands still."""

    monster: Point
    attacker: Point


class SpotsRecord(CentreField):
    map: str
    count: int
    cells: Points


@dataclass
class SpotsReport(SceneReport):
    name: str
    found: Spots
    before: Area | None = None
    """For a diff, the spots without the edits."""
    monster: Mob | None = None

    @property
    def centre(self) -> Point:
        centre = self.found.monster or self.found.attacker
        assert centre is not None
        return centre

    def record(self) -> Record:
        found = self.found
        centre: CentreField = {"monster": self.centre} if found.monster else {"attacker": self.centre}
        record: SpotsRecord = {"map": self.name, **centre, "count": found.count, "cells": area_points(found)}
        changes: Record = diff.fields(found, self.before) if self.before else {}
        monster: Record = mob.fields(self.monster) if self.monster else {}
        return {**record, **monster, **changes, **rules.field(found.rules)}

    def scene(self, language: Language) -> Scene:
        found, grid = self.found, self.found.grid
        centre_mark = marks.MONSTER if found.monster else marks.PLAYER
        title, label = self._title_and_label(language)
        in_range = grid.around([grid.cell(self.centre)], attack_outline(found.rules, found.attack_range)[0])
        board = Board(grid, grid.worth_drawing(in_range, 3))
        board.put_area(marks.SPOT, found)
        groups = diff.groups(language, found, self.before) if self.before else []
        key = [(marks.SPOT, label), *put_groups(board, groups)]
        board.put_points(centre_mark, [self.centre])
        key += map_key(language, board)
        count = language.say("{count} cells within range {range}.", count=found.count, range=found.attack_range)
        monster = mob.notes(language, self.monster) if self.monster else []
        notes = [count, *undrawn_counts(board, groups), *monster, *rules.notes(language, found.rules)]
        return Scene(board, title, key, notes)

    def _title_and_label(self, language: Language) -> tuple[str, str]:
        point = xy(self.centre)
        teleports = not self.monster or self.monster.outcome is Outcome.TELEPORTS
        if teleports and self.found.monster:
            title = language.say("Teleport spots for a monster at {point}", point=point)
            return title, language.say("a hit from here makes it teleport")
        if teleports:
            title = language.say("Teleport spots for an attacker at {point}", point=point)
            return title, language.say("a monster here teleports when hit")
        if self.found.monster:
            title = language.say("Safe spots against a monster at {point}", point=point)
            return title, language.say("it is defenceless against a hit from here")
        title = language.say("Safe targets for an attacker at {point}", point=point)
        return title, language.say("a monster here is defenceless")
