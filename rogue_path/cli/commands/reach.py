from functools import partial

import click

from rogue_path.analysis.reach import reach
from rogue_path.cli import options
from rogue_path.cli.parameters import RulesName
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.cli.shared import rules_named
from rogue_path.grid import Point
from rogue_path.rules import Rules
from rogue_path.views.report import Report
from rogue_path.views.reports.reach import ReachReport


@options.runs(ReachReport)
@options.start
@click.option("--explain", is_flag=True, help="Mark why each cell nearby is not reached.")
@click.option("--one-way", is_flag=True, help="Mark cells that work in one direction only.")
@click.option("--symmetry", is_flag=True, help="Mark cells that change when the map is turned or mirrored.")
@click.option("--versus", metavar="NAME|FILE", type=RulesName(), help="Mark where other rules differ.")
@options.diff
@click.option("--clicks", is_flag=True, help="Draw how many clicks each cell takes.")
@click.option("--distance", is_flag=True, help="Draw the least cost between each cell and the start.")
@click.option("--sight", is_flag=True, help="Mark the floor that is in range and in line of sight.")
@click.option("--range", "attack_range", type=click.IntRange(1), metavar="N", help="For --sight. Default: 9.")
def command(run: Run, start: Point | None, versus: str | None, attack_range: int | None, **flags: bool) -> None:
    """Mark with ○ every cell that one click from ☆ reaches.

    \b
    Examples:
      rogue-path reach example:open-field
      rogue-path reach example:market --explain -o why.png
      rogue-path reach example:dungeon --versus hercules
      rogue-path reach example:market --floor 12,6 --diff
    """
    modes = [name for name, is_given in {**flags, "versus": versus is not None}.items() if is_given]
    if len(modes) > 1:
        given = " and ".join("--" + mode.replace("_", "-") for mode in modes)
        raise click.UsageError(f"Give one of {given} at a time.")
    if attack_range and modes != ["sight"]:
        raise click.UsageError("--range goes with --sight.")
    if not modes:
        run.each_map(lambda loaded: ReachReport(loaded.name, reach(loaded.grid, start, loaded.rules)))
    elif modes == ["sight"]:
        run.each_map(partial(_sight, start, attack_range))
    elif modes[0] in ("clicks", "distance"):
        run.each_map(partial(_how_far, run, modes[0], start))
    else:
        run.each_map(partial(_contrast, modes[0], start, None if versus is None else rules_named(versus)))


def _contrast(mode: str, start: Point | None, other: Rules | None, loaded: LoadedMap) -> Report:
    from rogue_path.analysis import contrasts
    from rogue_path.views.reports import contrasts as reports

    name, question = loaded.name, (loaded.grid, start, loaded.rules)
    if other is not None:
        return reports.VersusReport(name, contrasts.versus(*question, other=other))
    if mode == "one_way":
        return reports.OneWayReport(name, contrasts.one_way(*question))
    if mode == "symmetry":
        return reports.SymmetryReport(name, contrasts.symmetry(*question))
    if mode == "diff":
        after = reach(*question)
        before = reach(loaded.unedited, start, loaded.rules) if loaded.had_floor_at(after.start) else after.emptied()
        return reports.DiffReport(name, after, before)
    return reports.ExplanationReport(name, contrasts.explain(*question))


def _sight(start: Point | None, attack_range: int | None, loaded: LoadedMap) -> Report:
    from rogue_path.analysis.sight import in_sight
    from rogue_path.analysis.spots import ATTACK_RANGE
    from rogue_path.views.reports.sight import SightReport

    return SightReport(
        loaded.name, in_sight(loaded.grid, start, loaded.rules, attack_range=attack_range or ATTACK_RANGE)
    )


def _how_far(run: Run, mode: str, start: Point | None, loaded: LoadedMap) -> Report:
    from rogue_path.analysis.arrays import distances
    from rogue_path.analysis.route import clicks
    from rogue_path.views.reports.how_far import ClicksReport, DistanceReport

    grid, rules = loaded.rules.applied_to(loaded.grid), loaded.rules
    start = grid.point(grid.start_cell(start))
    if mode == "distance":
        return DistanceReport(loaded.name, grid, rules, start, distances(grid, [start], rules))
    progress = partial(run.progress.show, "cells")
    return ClicksReport(loaded.name, grid, rules, start, clicks(grid, start, rules, progress=progress))
