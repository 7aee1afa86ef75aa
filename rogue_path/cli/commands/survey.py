from dataclasses import replace
from functools import partial
from os.path import basename
from typing import TypedDict, Unpack

import click

from rogue_path.analysis.changes import survey_change
from rogue_path.analysis.repeats import SurveyMemory
from rogue_path.analysis.survey import METRICS, Metric, survey
from rogue_path.analysis.workers import checked_jobs
from rogue_path.cli import mobs, options
from rogue_path.cli.ahead import WorkAhead
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.views.reports.changes import ChangeReport
from rogue_path.views.reports.survey import SurveyReport
from rogue_path.views.safe import printable


class SurveyOptions(TypedDict):
    """The options that go to `survey` and `survey_change` as they are."""

    metric: str
    jobs: int | None
    attack_range: int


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
    run: Run, fail_above: int | None, diff: bool, mob: str | None, monster_range: int, **asked: Unpack[SurveyOptions]
) -> None:
    """Draw a heat map of a count from every floor cell: the cells that one click reaches, those that cannot click
    back, or the teleport spots for a monster there.

    \b
    Examples:
      rogue-path survey example:market --metric one-way -o heat.png
      rogue-path survey example: --metric spots --fail-above 0 --format json
    """
    is_spots = asked["metric"] == Metric.SPOTS
    if not is_spots:
        if mob is not None:
            raise click.UsageError("--mob goes with --metric spots.")
        options.refuse_given(f"--metric {asked['metric']}", "attack_range", "monster_range")
    opponents = mobs.Opponents(run, mob, monster_range)
    jobs = checked_jobs(asked["jobs"])
    run.owes_verdict = fail_above is not None
    count = partial(survey, **asked, monster_range=opponents.range)
    count_change = partial(survey_change, **asked, monster_range=opponents.range)
    ahead = WorkAhead(SurveyMemory(lambda grid, rules: count(grid, rules=rules, jobs=1)), jobs)

    def answer(loaded: LoadedMap) -> SurveyReport | ChangeReport:
        progress = partial(run.progress.show, printable(basename(loaded.name)))
        opponent = opponents.on(loaded)
        whole = partial(count, loaded.grid, rules=loaded.rules, mob=opponent, progress=progress)
        report: SurveyReport | ChangeReport
        if diff:
            change = count_change(loaded.unedited, loaded.grid, rules=loaded.rules, mob=opponent, progress=progress)
            report, greatest = ChangeReport(loaded.name, change), change.harm
        else:
            begun = ahead.outcome(loaded)  # which may be of an equal map, with other water and warps
            counts = replace(begun, grid=loaded.rules.applied_to(loaded.grid)) if begun else whole()
            report, greatest = SurveyReport(loaded.name, counts), counts.max or 0
        if fail_above is not None and greatest > fail_above:
            run.refuse()
            run.tell(report.above_limit(run.language, fail_above))
        if opponent:
            report.add_mob(opponent, whole() if diff else counts)
        return report

    is_quick = is_spots and not diff and mob is None
    run.each_map(answer, ahead=ahead.over if is_quick and run.inputs.are_several() else iter)
