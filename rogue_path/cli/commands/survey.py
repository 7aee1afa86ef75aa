from functools import partial
from os.path import basename
from typing import TypedDict

import click

from rogue_path.analysis.changes import survey_change
from rogue_path.analysis.survey import METRICS, Metric, Progress, survey
from rogue_path.analysis.workers import checked_jobs
from rogue_path.cli import mobs, options
from rogue_path.cli.ahead import WorkAhead
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.server.mobs.mob import Mob
from rogue_path.views.reports.changes import ChangeReport
from rogue_path.views.reports.mob_survey import MobSurveyReport
from rogue_path.views.reports.survey import SurveyReport
from rogue_path.views.safe import printable


class _Counting(TypedDict):
    jobs: int | None
    attack_range: int
    monster_range: int | None
    mob: Mob | None
    progress: Progress


@options.runs(SurveyReport)
@click.option("--metric", type=click.Choice(METRICS), default="reach", show_default=True, help="What to count.")
@options.jobs
@click.option(
    "--fail-above",
    type=click.IntRange(0),
    metavar="N",
    help="Exit with 1 if any cell counts more than N or, with --diff, is worse by more.",
)
@options.diff
@options.ranges
@mobs.option
def command(
    run: Run,
    metric: str,
    jobs: int | None,
    fail_above: int | None,
    diff: bool,
    attack_range: int,
    monster_range: int,
    mob: str | None,
) -> None:
    """Draw a heat map of a count from every floor cell: the cells that one click reaches, those that cannot click
    back, or the teleport spots for a monster there.

    \b
    Examples:
      rogue-path survey example:market --metric one-way -o heat.png
      rogue-path survey example: --metric spots --fail-above 0 --format json
    """
    if mob is not None and metric != Metric.SPOTS:
        raise click.UsageError("--mob goes with --metric spots.")
    opponents = mobs.Opponents(run, mob, monster_range)
    run.owes_verdict = fail_above is not None
    jobs = checked_jobs(jobs)
    on_one_core = partial(survey, metric=metric, jobs=1, attack_range=attack_range, monster_range=monster_range)
    ahead = WorkAhead(lambda loaded: on_one_core(loaded.grid, rules=loaded.rules), jobs)
    is_quick = metric == Metric.SPOTS and not diff and mob is None

    def answer(loaded: LoadedMap) -> SurveyReport | ChangeReport | MobSurveyReport:
        progress = partial(run.progress.show, printable(basename(loaded.name)))
        opponent = opponents.on(loaded)
        counting: _Counting = {
            "jobs": jobs,
            "attack_range": attack_range,
            "monster_range": opponents.range,
            "mob": opponent,
            "progress": progress,
        }
        report: SurveyReport | ChangeReport
        if diff:
            change = survey_change(loaded.unedited, loaded.grid, metric, loaded.rules, **counting)
            report, greatest = ChangeReport(loaded.name, change), change.harm
        else:
            counts = ahead.outcome(loaded) or survey(loaded.grid, metric, loaded.rules, **counting)
            report, greatest = SurveyReport(loaded.name, counts), counts.max or 0
        if fail_above is not None and greatest > fail_above:
            run.refuse()
            run.tell(report.above_limit(run.language, fail_above))
        if not opponent:
            return report
        whole = (
            report.survey if isinstance(report, SurveyReport) else survey(loaded.grid, metric, loaded.rules, **counting)
        )
        return MobSurveyReport(report, opponent, whole)

    run.each_map(answer, ahead=ahead.over if is_quick and jobs > 1 and run.inputs.several else iter)
