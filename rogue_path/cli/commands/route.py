from functools import partial

import click

from rogue_path.analysis.route import route
from rogue_path.cli import options
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.grid import Point
from rogue_path.pathfinding.search import search
from rogue_path.views.reports.route import RouteReport
from rogue_path.views.reports.verdict import other_verdict


@options.runs(RouteReport)
@options.start
@options.goal
@click.option(
    "--within",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="Accept any cell within a square of N round the goal.",
)
def command(run: Run, start: Point | None, goal: Point | None, within: int) -> None:
    """Find the fewest clicks from ☆ to ★, each of which the rules accept. Exits with 1 if there are none.

    \b
    Examples:
      rogue-path route maps/market.txt
      rogue-path route maps/dungeon.txt --within 2 -o clicks.png
    """

    def answer(loaded: LoadedMap) -> RouteReport:
        progress = partial(run.progress.show, "cells")
        found = route(loaded.grid, start, goal, loaded.rules, within=within, progress=progress)
        if not found:
            run.refuse()
        if rival := run.rival_rules(loaded):
            # Of the one click to the goal. A whole second route would take several times as long as the first.
            click = search(loaded.grid, start, goal, loaded.rules)
            loaded.advice = other_verdict(run.language, click, rival)
        return RouteReport(loaded.name, found)

    run.each_map(answer)
