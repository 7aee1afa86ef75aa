"""A survey of the spots, or of their change, for one monster of a server."""

from rogue_path.analysis.survey import Metric, Survey
from rogue_path.server.mobs.mob import Mob
from rogue_path.views.locale import Language
from rogue_path.views.report import Record
from rogue_path.views.reports.changes import ChangeReport
from rogue_path.views.reports.common import SceneReport, attributes
from rogue_path.views.reports.mob import MobSpots
from rogue_path.views.reports.survey import SurveyReport, metric_title
from rogue_path.views.scene.blocks import Scene


class MobSurveyReport(SceneReport):
    exports = SurveyReport.exports

    def __init__(self, report: SurveyReport | ChangeReport, mob: Mob, whole: Survey) -> None:
        """`whole` is the survey of the whole map with its edits."""
        self.report = report
        self.for_mob = MobSpots(mob, whole.grid, whole.rules, whole.total, whole.teleport_total)
        self.teleports = attributes(whole, "teleport_cells", "teleport_total")

    def record(self) -> Record:
        return {**self.report.record(), **self.for_mob.fields(), **self.teleports}

    def scene(self, language: Language) -> Scene:
        return self._for_the_monster(self.report.scene(language), language)

    def still(self, language: Language) -> Scene:
        return self._for_the_monster(self.report.still(language), language)

    def export(self, extension: str, language: Language) -> bytes:
        return self.report.export(extension, language)

    def _for_the_monster(self, scene: Scene, language: Language) -> Scene:
        if not self.for_mob.always_teleports:
            safe_spots = language.say("Safe spots, against a monster on each cell")
            scene.title = scene.title.replace(metric_title(language, Metric.SPOTS), safe_spots)
        scene.notes = [*scene.notes, *self.for_mob.notes(language)]
        return scene
