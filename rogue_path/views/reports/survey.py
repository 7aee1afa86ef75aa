"""A survey as a heat map, a record, or every cell's count."""

from rogue_path.analysis.survey import Metric, Survey
from rogue_path.grid import Point
from rogue_path.views.locale import Language
from rogue_path.views.reports import rules
from rogue_path.views.reports.heat_map import HeatMapReport
from rogue_path.views.scene import heat
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import map_key


class SurveyReport(HeatMapReport[Survey]):
    def worst(self) -> dict[Point, str]:
        survey = self.found
        return {at: str(count) for at, count in survey.worst if count and survey.min != survey.max}

    def heat_map(self, language: Language, with_numbers: bool) -> Scene:
        survey, board, title = self.found, Board(self.found.grid), self.metric_title(language)
        if with_numbers:
            heat.write_numbers(board, survey.by_cell, survey.by_cell >= 0, language.say("count"))
        if survey.min is None or survey.max is None:
            return Scene(board, title, map_key(language, board), [language.say("The map has no floor.")])
        key = heat.shade_cells(
            board,
            survey.by_cell,
            _bands(survey, survey.min, survey.max),
            lambda count: language.say_counted("{count} cell", "{count} cells", count),
        )
        notes = [_figures(language, survey), *rules.notes(language, survey.rules)]
        return Scene(board, title, key + map_key(language, board), notes)

    def export(self, extension: str, language: Language) -> bytes:
        return self.numbers_file(extension, self.found.by_cell >= 0, "count")

    def above_limit(self, language: Language, limit: int) -> str:
        excess = language.say("a cell counts {most}, above {limit}", most=self.found.max, limit=limit)
        return f"{self.name}: {excess}"


def _figures(language: Language, survey: Survey) -> str:
    return language.say_counted(
        "{count} cell: least {least}, mean {mean:.1f}, most {most}, total {total}.",
        "{count} cells: least {least}, mean {mean:.1f}, most {most}, total {total}.",
        survey.cells,
        least=survey.min,
        mean=survey.total / survey.cells,
        most=survey.max,
        total=survey.total,
    )


def _bands(survey: Survey, least: int, most: int) -> list[heat.Band]:
    """The bands of the heat map, from the best to the worst."""
    if survey.metric == Metric.REACH:
        return heat.divide(least, most)[::-1]
    # The other metrics count faults. Most cells have few, so the bands are narrow at the low end.
    if least == 0:
        return [(0, 0), *heat.divide(1, most, len(heat.WARM) - 1, power=2)]
    return heat.divide(least, most, power=2)
