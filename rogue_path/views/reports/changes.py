"""How edits change a survey: a map of the cells that they make better and worse."""

import numpy as np
from numpy.typing import NDArray

from rogue_path.analysis.changes import SurveyChange
from rogue_path.analysis.survey import Metric
from rogue_path.area import Area
from rogue_path.grid import Box, Point
from rogue_path.views.locale import Language
from rogue_path.views.reports import rules
from rogue_path.views.reports.heat_map import HeatMapReport
from rogue_path.views.scene import heat
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import Key, map_key

MARGIN = 3


class ChangeReport(HeatMapReport[SurveyChange]):
    def _box(self) -> Box:
        grid = self.found.grid
        changed = Area(grid, grid.box, (self.found.by_cell != 0).tobytes())
        return grid.worth_drawing(changed.bounds, MARGIN) if changed.count else grid.box

    def worst(self) -> dict[Point, str]:
        return {at: f"{change:+}" for at, change in self.found.worst}

    def heat_map(self, language: Language, with_numbers: bool) -> Scene:
        survey, board = self.found, Board(self.found.grid, self._box())
        rows = survey.by_cell.reshape(-1, survey.grid.width)
        changes = rows[board.box.top : board.box.bottom, board.box.left : board.box.right].ravel()
        if with_numbers:
            heat.write_numbers(board, changes, changes != 0, language.say("change"))
        key = self._shade(board, changes) + map_key(language, board, floor=language.say("unchanged"))
        notes = [
            language.say_counted("{count} cell has another count.", "{count} cells have another count.", survey.changed)
        ]
        title = language.say("Changed by the edits: {title}", title=self.metric_title(language))
        return Scene(board, title, key, notes + rules.notes(language, survey.rules))

    def _shade(self, board: Board, changes: NDArray[np.int32]) -> Key:
        """Shade worse cells warm and better ones cool. For `reach` a fall is worse, and for other metrics a rise."""
        on_floor = changes[board.bare_floor()]
        better, worse = heat.COOL, heat.WARM[2::2]
        rising, falling = (better, worse) if self.found.metric == Metric.REACH else (worse, better)
        rises = heat.divide(1, int(on_floor.max(initial=0)), len(rising), power=2)
        falls = [(-high, -low) for low, high in heat.divide(1, -int(on_floor.min(initial=0)), len(falling), power=2)]
        key = heat.shade_cells(board, changes, falls, str, falling, heat.FALLING_LETTERS, signed=True)[::-1]
        return key + heat.shade_cells(board, changes, rises, str, rising, signed=True)

    def export(self, extension: str, language: Language) -> bytes:
        return self.numbers_file(extension, self.found.by_cell != 0, "change")

    def above_limit(self, language: Language, limit: int) -> str:
        if self.found.metric == Metric.REACH:
            excess = language.say("a count falls by {most}, more than {limit}", most=self.found.harm, limit=limit)
        else:
            excess = language.say("a count rises by {most}, above {limit}", most=self.found.harm, limit=limit)
        return f"{self.name}: {excess}"
