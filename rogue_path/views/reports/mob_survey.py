"""A survey of the spots, or of their change, for one monster of a server."""

from rogue_path.analysis.survey import Survey
from rogue_path.server.mobs.mob import Mob
from rogue_path.views.locale import Language
from rogue_path.views.report import Record
from rogue_path.views.reports.changes import ChangeReport
from rogue_path.views.reports.common import SceneReport
from rogue_path.views.reports.survey import SurveyReport
from rogue_path.views.scene.blocks import Scene


class MobSurveyReport(SceneReport):
    exports = SurveyReport.exports

    def __init__(self, report: SurveyReport | ChangeReport, mob: Mob, whole: Survey) -> None:
        """`whole` is the survey of the whole map with its edits."""
        self.report = report
        report.add_mob(mob, whole)

    def record(self) -> Record:
        return self.report.record()

    def scene(self, language: Language) -> Scene:
        return self.report.scene(language)

    def still(self, language: Language) -> Scene:
        return self.report.still(language)

    def export(self, extension: str, language: Language) -> bytes:
        return self.report.export(extension, language)
