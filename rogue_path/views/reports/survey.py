"""A survey as a heat map, a record, or every cell's count."""

import io

import numpy as np
from numpy.typing import NDArray

from rogue_path.analysis.changes import SurveyChange
from rogue_path.analysis.survey import Metric, Survey, places_apart
from rogue_path.files import SIGNATURE
from rogue_path.grid import Grid, Point
from rogue_path.views.locale import Language
from rogue_path.views.report import Record
from rogue_path.views.reports import rules
from rogue_path.views.reports.common import ResultReport, attributes, map_record
from rogue_path.views.scene import heat, marks
from rogue_path.views.scene.blocks import ListedCell, Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import map_key
from rogue_path.wording import xy


class SurveyReport(ResultReport[Survey]):
    exports = ("csv", "npy")

    def record(self) -> Record:
        return survey_record(self.name, self.found, "cells")

    def scene(self, language: Language) -> Scene:
        """Text only lists the worst cells, since a mark would take the place of their counts."""
        return list_worst(language, self._heat_map(language), self._worst)

    def still(self, language: Language) -> Scene:
        """Where text shows a cell's band as a symbol, a picture of a small map has room for the count itself."""
        scene, counts = self._heat_map(language), self.found.by_cell
        heat.write_numbers(scene.board, counts, counts >= 0, language.say("count"))
        return ring_worst(language, scene, self._worst)

    @property
    def _worst(self) -> dict[Point, str]:
        survey = self.found
        return {at: str(count) for at, count in survey.worst if count and survey.min != survey.max}

    def _heat_map(self, language: Language) -> Scene:
        survey = self.found
        board = Board(survey.grid)
        title = metric_title(language, survey.metric)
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
        counts = self.found.by_cell
        return counts_file(extension, self.found.grid, counts, counts >= 0, "count")

    def above_limit(self, language: Language, limit: int) -> str:
        excess = language.say("a cell counts {most}, above {limit}", most=self.found.max, limit=limit)
        return f"{self.name}: {excess}"


def survey_record(name: str, survey: Survey | SurveyChange, size: str) -> Record:
    """`size` names the attribute that says how many cells were counted, or have changed."""
    worst = [{"at": at, "count": count} for at, count in survey.worst]
    return map_record(name, survey.rules, **attributes(survey, "metric", size, "total", "min", "max"), worst=worst)


def list_worst(language: Language, scene: Scene, worst: dict[Point, str]) -> Scene:
    """Add a note of the worst cells, after the scene's first note."""
    if worst:
        listed = ", ".join(f"{xy(at)} {count}" for at, count in worst.items())
        scene.notes[1:1] = [_kept_apart(language, scene), language.say("Worst: {cells}", cells=listed)]
    return scene


def ring_worst(language: Language, scene: Scene, worst: dict[Point, str]) -> Scene:
    board, places = scene.board, []
    for rank, (at, count) in enumerate(worst.items(), 1):
        name = language.say("worst no. {rank}", rank=rank)
        places.append(ListedCell(board.grid.cell(at), f"{rank}: {xy(at)} = {count}", name))
    if places:
        board.ringed = list(map(board.grid.cell, worst))
        scene.places = language.say("Worst"), places
        scene.key.append((marks.RING, language.say("the worst cells")))
        scene.notes.insert(1, _kept_apart(language, scene))
    return scene


def _kept_apart(language: Language, scene: Scene) -> str:
    apart = places_apart(scene.board.grid)
    return language.say("The worst cells are kept {apart} apart, so that each is another place.", apart=apart)


def metric_title(language: Language, metric: str) -> str:
    titles = {
        Metric.REACH: language.say("Cells that one click reaches, from each cell"),
        Metric.ONE_WAY: language.say("Cells reached that cannot click back, from each cell"),
        Metric.SPOTS: language.say("Teleport spots, for a monster on each cell"),
    }
    return titles[Metric(metric)]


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


def counts_file(
    extension: str, grid: Grid, by_cell: NDArray[np.int32], listed: NDArray[np.bool_], column: str
) -> bytes:
    """Every cell's number as an array, or the `listed` cells' as a table."""
    if extension == "npy":
        buffer = io.BytesIO()
        np.save(buffer, grid.by_coordinates(by_cell))
        # The signature tells a rerun that the file is a result. It is a comment in the padding of numpy's header.
        signed = f"}} # {SIGNATURE}".encode()
        return buffer.getvalue().replace(b"}".ljust(len(signed)), signed, 1)
    cells = np.flatnonzero(listed)
    rows = zip(map(grid.point, cells.tolist()), by_cell[cells].tolist(), strict=True)
    return (f"x,y,{column}\n" + "".join(f"{x},{y},{count}\n" for (x, y), count in rows)).encode()
