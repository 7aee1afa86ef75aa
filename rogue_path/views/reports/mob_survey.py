"""A survey of the spots, or of their change, for one monster of a server."""

from dataclasses import dataclass

from rogue_path.analysis.survey import Metric, Survey
from rogue_path.server.mobs.mob import Mob
from rogue_path.views.locale import Language
from rogue_path.views.report import Record, SceneReport
from rogue_path.views.reports.changes import ChangeReport
from rogue_path.views.reports.mob import MobSpots
from rogue_path.views.reports.survey import SurveyReport, metric_title
from rogue_path.views.scene.blocks import Scene


@dataclass
class MobSurveyReport(SceneReport):
    report: SurveyReport | ChangeReport
    monster: Mob
    whole: Survey
    """The survey of the whole map with its edits."""

    exports = SurveyReport.exports

    def record(self) -> Record:
        whole = self.whole
        teleports = {"teleport_cells": whole.teleport_cells, "teleport_total": whole.teleport_total}
        return {**self.report.record(), **self._for_mob.fields(), **teleports}

    def scene(self, language: Language) -> Scene:
        return self._for_the_monster(self.report.scene(language), language)

    def still(self, language: Language) -> Scene:
        return self._for_the_monster(self.report.still(language), language)

    def export(self, extension: str, language: Language) -> bytes:
        return self.report.export(extension, language)

    @property
    def _for_mob(self) -> MobSpots:
        whole = self.whole
        return MobSpots(self.monster, whole.grid, whole.rules, whole.total, whole.teleport_total)

    def _for_the_monster(self, scene: Scene, language: Language) -> Scene:
        if not self._for_mob.always_teleports:
            safe_spots = language.say("Safe spots, against a monster on each cell")
            scene.title = scene.title.replace(metric_title(language, Metric.SPOTS), safe_spots)
        scene.notes = [*scene.notes, *self._for_mob.notes(language)]
        return scene
