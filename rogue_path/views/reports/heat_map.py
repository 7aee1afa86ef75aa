"""What a survey and its change share: the worst cells, what `--mob` adds, and the files of every cell's number."""

import io
from abc import abstractmethod
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from rogue_path.analysis.changes import SurveyChange
from rogue_path.analysis.survey import Metric, Survey, places_apart
from rogue_path.files import SIGNATURE
from rogue_path.grid import Point
from rogue_path.server.mobs.mob import Mob
from rogue_path.views.locale import Language
from rogue_path.views.report import Record, attributes
from rogue_path.views.reports.common import ResultReport, map_record
from rogue_path.views.reports.mob import MobSpots
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import ListedCell, Scene
from rogue_path.wording import xy

Counts = TypeVar("Counts", bound=Survey | SurveyChange)


class HeatMapReport(ResultReport[Counts]):
    exports = ("csv", "npy")
    for_mob: MobSpots | None = None

    @abstractmethod
    def heat_map(self, language: Language, with_numbers: bool) -> Scene: ...

    @abstractmethod
    def worst(self) -> dict[Point, str]:
        """The worst cells, each with its number as it is written."""

    def add_mob(self, mob: Mob, whole: Survey) -> None:
        """Tell what becomes of one monster at its spots. `whole` is the survey of the whole map with its edits."""
        self.for_mob = MobSpots(mob, whole.grid, whole.rules, whole.total, whole.teleport_total)
        self._teleports = attributes(whole, "teleport_cells", "teleport_total")

    def record(self) -> Record:
        survey = self.found
        size = "cells" if isinstance(survey, Survey) else "changed"
        worst = [{"at": at, "count": count} for at, count in survey.worst]
        figures = attributes(survey, "metric", size, "total", "min", "max")
        record = map_record(self.name, survey.rules, **figures, worst=worst)
        return {**record, **self.for_mob.fields(), **self._teleports} if self.for_mob else record

    def scene(self, language: Language) -> Scene:
        """Text only lists the worst cells, since a mark would take the place of their counts."""
        scene = self._with_notes(language, with_numbers=False)
        if listed := ", ".join(f"{xy(at)} {count}" for at, count in self.worst().items()):
            scene.notes.insert(2, language.say("Worst: {cells}", cells=listed))
        return scene

    def still(self, language: Language) -> Scene:
        """Where text shows a cell's band as a symbol, a picture of a small map has room for the number itself."""
        scene, grid, places = self._with_notes(language, with_numbers=True), self.found.grid, []
        for rank, (at, count) in enumerate(self.worst().items(), 1):
            name = language.say("worst no. {rank}", rank=rank)
            places.append(ListedCell(grid.cell(at), f"{rank}: {xy(at)} = {count}", name))
            scene.board.ringed.append(grid.cell(at))
        if places:
            scene.places = language.say("Worst"), places
            scene.key.append((marks.RING, language.say("the worst cells")))
        return scene

    def _with_notes(self, language: Language, with_numbers: bool) -> Scene:
        scene = self.heat_map(language, with_numbers)
        if self.worst():
            apart = places_apart(self.found.grid)
            note = language.say("The worst cells are kept {apart} apart, so that each is another place.", apart=apart)
            scene.notes.insert(1, note)
        if self.for_mob:
            scene.notes += self.for_mob.notes(language)
        return scene

    def metric_title(self, language: Language) -> str:
        if self.for_mob and not self.for_mob.always_teleports:
            return language.say("Safe spots, against a monster on each cell")
        return {
            Metric.REACH: language.say("Cells that one click reaches, from each cell"),
            Metric.ONE_WAY: language.say("Cells reached that cannot click back, from each cell"),
            Metric.SPOTS: language.say("Teleport spots, for a monster on each cell"),
        }[Metric(self.found.metric)]

    def numbers_file(self, extension: str, listed: NDArray[np.bool_], column: str) -> bytes:
        """Every cell's number as an array, or the `listed` cells' as a table."""
        grid, by_cell = self.found.grid, self.found.by_cell
        if extension == "npy":
            buffer = io.BytesIO()
            np.save(buffer, grid.by_coordinates(by_cell))
            # The signature tells a rerun that the file is a result. It is a comment in the padding of numpy's header.
            signed = f"}} # {SIGNATURE}".encode()
            return buffer.getvalue().replace(b"}".ljust(len(signed)), signed, 1)
        cells = np.flatnonzero(listed)
        rows = zip(map(grid.point, cells.tolist()), by_cell[cells].tolist(), strict=True)
        return (f"x,y,{column}\n" + "".join(f"{x},{y},{count}\n" for (x, y), count in rows)).encode()
