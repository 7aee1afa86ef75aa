"""Teleport spots."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rogue_path.analysis.spots import Spots
from rogue_path.area import Area
from rogue_path.pathfinding.spotter import attack_outline
from rogue_path.views.locale import Language
from rogue_path.views.points import area_points
from rogue_path.views.report import Record
from rogue_path.views.reports import diff, rules
from rogue_path.views.reports.common import ResultReport, map_record
from rogue_path.views.reports.mob import MobSpots
from rogue_path.views.reports.names import count_in_range
from rogue_path.views.reports.reach import put_groups, undrawn_counts
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import Key, map_key
from rogue_path.wording import xy

if TYPE_CHECKING:
    from rogue_path.server.mobs.mob import Mob


class SpotsReport(ResultReport[Spots]):
    def __init__(self, name: str, found: Spots, before: Area | None = None, mob: Mob | None = None) -> None:
        """`before` has the spots of the map without its edits, if a diff was asked for."""
        super().__init__(name, found)
        self.before = before
        self.for_mob = MobSpots(mob, found.grid, found.rules, found.count, found.teleports.count) if mob else None
        self.all_teleport = not self.for_mob or self.for_mob.always_teleports
        centre = found.monster or found.attacker
        assert centre is not None
        self.centre = centre

    def record(self) -> Record:
        found = self.found
        who = "monster" if found.monster else "attacker"
        fields: dict[str, object] = {who: self.centre, "count": found.count, "cells": area_points(found)}
        if self.for_mob:
            fields |= {**self.for_mob.fields(), "teleport_cells": area_points(found.teleports)}
        if self.before:
            fields |= diff.fields(found, self.before)
        return map_record(self.name, found.rules, **fields)

    def scene(self, language: Language) -> Scene:
        found, grid = self.found, self.found.grid
        centre_mark = marks.MONSTER if found.monster else marks.PLAYER
        in_range = grid.around([grid.cell(self.centre)], attack_outline(found.rules, found.attack_range)[0])
        board = Board(grid, grid.worth_drawing(in_range, 3))
        key = self._put_spots(language, board)
        groups = diff.groups(language, found, self.before) if self.before else []
        key += put_groups(language, board, groups)
        board.put_points(centre_mark, [self.centre])
        key += map_key(language, board)
        count = count_in_range(language, found.count, found.attack_range)
        monster = self.for_mob.notes(language) if self.for_mob else []
        notes = [count, *undrawn_counts(language, board, groups), *monster, *rules.notes(language, found.rules)]
        return Scene(board, self._title(language), key, notes)

    def _put_spots(self, language: Language, board: Board) -> Key:
        found, key = self.found, Key()
        if found.monster:
            teleports = language.say("a hit from here makes it teleport")
            stays = language.say("it is defenceless against a hit from here")
        else:
            teleports = language.say("a monster here teleports when hit")
            stays = language.say("a monster here is defenceless")
        if self.all_teleport or found.teleports.count:
            board.put_area(marks.SPOT, found.teleports)
            key.append((marks.SPOT, teleports))
        if not self.all_teleport:
            board.put_area(marks.IN_SIGHT, found.without(found.teleports))
            key.append((marks.IN_SIGHT, stays))
        return key

    def _title(self, language: Language) -> str:
        point = xy(self.centre)
        if self.all_teleport and self.found.monster:
            return language.say("Teleport spots for a monster at {point}", point=point)
        if self.all_teleport:
            return language.say("Teleport spots for an attacker at {point}", point=point)
        if self.found.monster:
            return language.say("Safe spots against a monster at {point}", point=point)
        return language.say("Safe targets for an attacker at {point}", point=point)
