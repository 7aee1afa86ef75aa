"""Teleport spots."""

from dataclasses import dataclass

from rogue_path.analysis.spots import Spots
from rogue_path.area import Area
from rogue_path.grid import Point
from rogue_path.pathfinding.spotter import attack_outline
from rogue_path.server.mobs.mob import Mob
from rogue_path.views.locale import Language
from rogue_path.views.points import area_points
from rogue_path.views.report import Record, SceneReport
from rogue_path.views.reports import diff, rules
from rogue_path.views.reports.mob import MobSpots
from rogue_path.views.reports.reach import put_groups, undrawn_counts
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import Key, map_key
from rogue_path.wording import xy


@dataclass
class SpotsReport(SceneReport):
    name: str
    found: Spots
    before: Area | None = None
    """The spots that the map has without its edits, if a diff was asked for."""
    monster: Mob | None = None

    @property
    def centre(self) -> Point:
        centre = self.found.monster or self.found.attacker
        assert centre is not None
        return centre

    def record(self) -> Record:
        found = self.found
        who = "monster" if found.monster else "attacker"
        record = {"map": self.name, who: self.centre, "count": found.count, "cells": area_points(found)}
        changes: Record = diff.fields(found, self.before) if self.before else {}
        monster: Record = {}
        if for_mob := self._for_mob:
            monster = {**for_mob.fields(), "teleport_cells": area_points(found.teleports)}
        return {**record, **monster, **changes, **rules.field(found.rules)}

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
        count = language.say_counted(
            "{count} cell within range {range}.",
            "{count} cells within range {range}.",
            found.count,
            range=found.attack_range,
        )
        monster = self._for_mob.notes(language) if self._for_mob else []
        notes = [count, *undrawn_counts(language, board, groups), *monster, *rules.notes(language, found.rules)]
        return Scene(board, self._title(language), key, notes)

    @property
    def _for_mob(self) -> MobSpots | None:
        found, mob = self.found, self.monster
        return MobSpots(mob, found.grid, found.rules, found.count, found.teleports.count) if mob else None

    @property
    def _all_teleport(self) -> bool:
        return not self._for_mob or self._for_mob.always_teleports

    def _put_spots(self, language: Language, board: Board) -> Key:
        found, key = self.found, Key()
        if found.monster:
            teleports = language.say("a hit from here makes it teleport")
            stays = language.say("it is defenceless against a hit from here")
        else:
            teleports = language.say("a monster here teleports when hit")
            stays = language.say("a monster here is defenceless")
        if self._all_teleport or found.teleports.count:
            board.put_area(marks.SPOT, found.teleports)
            key.append((marks.SPOT, teleports))
        if not self._all_teleport:
            board.put_area(marks.IN_SIGHT, found.without(found.teleports))
            key.append((marks.IN_SIGHT, stays))
        return key

    def _title(self, language: Language) -> str:
        point = xy(self.centre)
        if self._all_teleport and self.found.monster:
            return language.say("Teleport spots for a monster at {point}", point=point)
        if self._all_teleport:
            return language.say("Teleport spots for an attacker at {point}", point=point)
        if self.found.monster:
            return language.say("Safe spots against a monster at {point}", point=point)
        return language.say("Safe targets for an attacker at {point}", point=point)
