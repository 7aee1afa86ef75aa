from functools import partial
from typing import TypedDict, Unpack

import click

from rogue_path.analysis.route import route
from rogue_path.cli import options
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.grid import Point
from rogue_path.pathfinding.search import search
from rogue_path.views.reports.route import RouteReport
from rogue_path.views.reports.verdict import other_verdict


class AimOptions(TypedDict):
    within: int
    in_sight: bool


@options.runs(RouteReport, judges=True)
@options.start
@options.goal
@click.option(
    "--within",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="Accept any cell within a square of N round the goal.",
)
@click.option("--in-sight", is_flag=True, help="With --within, end only on a cell from which the goal can be shot.")
def command(run: Run, start: Point | None, goal: Point | None, **aim: Unpack[AimOptions]) -> None:
    """Find the fewest clicks from ☆ to ★, each of which the rules accept. Exits with 1 if there are none.

    \b
    Examples:
      rogue-path route example:market
      rogue-path route example:dungeon --within 2 -o clicks.png
    """

    def answer(loaded: LoadedMap) -> RouteReport:
        progress = partial(run.progress.show, "cells")
        found = route(loaded.grid, start, goal, loaded.rules, **aim, progress=progress)
        if not found:
            run.refuse()
        if rival := run.rival_rules(loaded):
            # The advice is about one click to the goal, since a second route would take several times as long.
            click = search(loaded.grid, start, goal, loaded.rules)
            loaded.advice = other_verdict(run.language, click, rival)
        return RouteReport(loaded.name, found)

    run.each_map(answer)
