"""How edits change a survey: a map of the cells that they make better and worse."""

import numpy as np
from numpy.typing import NDArray

from rogue_path.analysis.changes import SurveyChange
from rogue_path.analysis.survey import Metric
from rogue_path.area import Area
from rogue_path.grid import Box, Point
from rogue_path.views.locale import Language
from rogue_path.views.report import Record
from rogue_path.views.reports import rules
from rogue_path.views.reports.common import ResultReport
from rogue_path.views.reports.survey import counts_file, list_worst, metric_title, ring_worst, survey_record
from rogue_path.views.scene import heat
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import Key, map_key

MARGIN = 3


class ChangeReport(ResultReport[SurveyChange]):
    exports = ("csv", "npy")

    def record(self) -> Record:
        return survey_record(self.name, self.found, "changed")

    def _box(self) -> Box:
        grid = self.found.grid
        changed = Area(grid, grid.box, (self.found.by_cell != 0).tobytes())
        return grid.worth_drawing(changed.bounds, MARGIN) if changed.count else grid.box

    def _changes_in(self, box: Box) -> NDArray[np.int32]:
        rows = self.found.by_cell.reshape(-1, self.found.grid.width)
        return rows[box.top : box.bottom, box.left : box.right].ravel()

    @property
    def _worst(self) -> dict[Point, str]:
        return {at: f"{change:+}" for at, change in self.found.worst}

    def scene(self, language: Language) -> Scene:
        return list_worst(language, self._heat_map(language), self._worst)

    def _heat_map(self, language: Language) -> Scene:
        survey, board = self.found, Board(self.found.grid, self._box())
        key = self._shade(language, board) + map_key(language, board, floor=language.say("unchanged"))
        notes = [
            language.say_counted("{count} cell has another count.", "{count} cells have another count.", survey.changed)
        ]
        title = language.say("Changed by the edits: {title}", title=metric_title(language, survey.metric))
        return Scene(board, title, key, notes + rules.notes(language, survey.rules))

    def _shade(self, language: Language, board: Board) -> Key:
        """Shade worse cells warm and better ones cool. For `reach` a fall is worse, and for other metrics a rise."""
        changes = self._changes_in(board.box)
        on_floor = changes[board.bare_floor()]
        better, worse = heat.COOL, heat.WARM[2::2]
        rising, falling = (better, worse) if self.found.metric == Metric.REACH else (worse, better)
        rises = heat.divide(1, int(on_floor.max(initial=0)), len(rising), power=2)
        falls = [(-high, -low) for low, high in heat.divide(1, -int(on_floor.min(initial=0)), len(falling), power=2)]
        key = heat.shade_cells(board, changes, falls, str, falling, heat.FALLING_LETTERS, signed=True)[::-1]
        return key + heat.shade_cells(board, changes, rises, str, rising, signed=True)

    def still(self, language: Language) -> Scene:
        scene = self._heat_map(language)
        changes = self._changes_in(scene.board.box)
        heat.write_numbers(scene.board, changes, changes != 0, language.say("change"))
        return ring_worst(language, scene, self._worst)

    def export(self, extension: str, language: Language) -> bytes:
        survey = self.found
        return counts_file(extension, survey.grid, survey.by_cell, survey.by_cell != 0, "change")

    def above_limit(self, language: Language, limit: int) -> str:
        if self.found.metric == Metric.REACH:
            excess = language.say("a count falls by {most}, more than {limit}", most=self.found.harm, limit=limit)
        else:
            excess = language.say("a count rises by {most}, above {limit}", most=self.found.harm, limit=limit)
        return f"{self.name}: {excess}"
