"""How far each cell is from a start: in clicks, or in cost."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from rogue_path.area import Area
from rogue_path.grid import Grid, Point
from rogue_path.rules import Rules
from rogue_path.views.display import cost_unit
from rogue_path.views.locale import Language
from rogue_path.views.points import area_points
from rogue_path.views.report import Record
from rogue_path.views.reports import rules
from rogue_path.views.reports.common import SceneReport, map_record
from rogue_path.views.scene import heat
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import map_key
from rogue_path.wording import xy


@dataclass
class HowFarReport(SceneReport):
    name: str
    grid: Grid
    rules: Rules
    start: Point
    by_coordinates: NDArray[np.integer]
    """Each cell's value, indexed [y, x], with -1 where nothing leads."""

    record_key: ClassVar[str]

    @property
    def values(self) -> NDArray[np.integer]:
        return self.grid.by_coordinates(self.by_coordinates).ravel()  # turning the rows over twice puts them back

    @property
    def shown_values(self) -> NDArray[np.integer]:
        return self.values

    @abstractmethod
    def title(self, language: Language) -> str: ...

    @abstractmethod
    def unit(self, language: Language) -> str: ...

    @abstractmethod
    def label(self, language: Language, value: int | str) -> str: ...

    def record(self) -> Record:
        values = self.values
        reached = Area(self.grid, self.grid.box, (values >= 0).tobytes())
        cells = {"count": reached.count, "max": int(values.max()), "cells": area_points(reached)}
        cells[self.record_key] = values[values >= 0].tolist()
        return map_record(self.name, self.rules, start=self.start, **cells)

    def scene(self, language: Language) -> Scene:
        board, values = Board(self.grid), self.shown_values
        most = int(values.max())
        key = heat.shade_cells(board, values, heat.divide(1, most), lambda value: self.label(language, value))
        board.put_markers(self.start)
        key += map_key(language, board, floor=language.say("floor out of reach"))
        figures = language.say_counted(
            "{count} cell is reached, and the farthest takes {most}.",
            "{count} cells are reached, and the farthest takes {most}.",
            int(np.count_nonzero(values >= 0)),
            most=most,
        )
        return Scene(board, self.title(language), key, [figures, *rules.notes(language, self.rules)])

    def still(self, language: Language) -> Scene:
        scene, values = self.scene(language), self.shown_values
        heat.write_numbers(scene.board, values, values > 0, self.unit(language))
        return scene


class ClicksReport(HowFarReport):
    record_key = "clicks"

    def title(self, language: Language) -> str:
        return language.say("Clicks from {start}", start=xy(self.start))

    def unit(self, language: Language) -> str:
        return language.say("clicks")

    def label(self, language: Language, value: int | str) -> str:
        return language.say_counted("{count} click", "{count} clicks", value)


class DistanceReport(HowFarReport):
    record_key = "distances"

    @property
    def shown_values(self) -> NDArray[np.integer]:
        values, unit = self.values, cost_unit(self.rules)
        return np.where(values < 0, values, (values + unit // 2) // unit) if unit > 1 else values

    def title(self, language: Language) -> str:
        return language.say("Least cost to {start}", start=xy(self.start))

    def unit(self, language: Language) -> str:
        return language.say("least cost")

    def label(self, language: Language, value: int | str) -> str:
        return language.say("cost {cost}", cost=value)
