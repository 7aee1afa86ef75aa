from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING, TypedDict, Unpack

import click

from rogue_path.analysis.route import route
from rogue_path.cli import options
from rogue_path.cli.parameters import POINT
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.encoding import fold
from rogue_path.formats.content import ReadOptions
from rogue_path.grid import Point
from rogue_path.pathfinding.search import search
from rogue_path.views.report import Report
from rogue_path.views.reports.route import RouteReport
from rogue_path.views.reports.verdict import other_verdict

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


class PointOrPlace(click.ParamType):  # type: ignore[type-arg]
    """A point of the map, or a place on a server. A place stays text, for the library to read."""

    name = "X,Y|MAP[:X,Y]"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> tuple[int, ...] | str:
        return value if re.match(r"[^,:]*[^\W\d]", fold(value)) else POINT.convert(value, param, ctx)

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
        from click.shell_completion import CompletionItem

        from rogue_path.cli.completion import complete_name

        # Click leaves the maps among the spare words while an option lacks its value. Bash splits them at colons.
        server = "".join(ctx.params.get("maps") or ctx.args).rpartition(":")[0] + ":"
        names = complete_name((), server + incomplete, ReadOptions(mode=ctx.params.get("mode")))
        return [CompletionItem(name.removeprefix(server)) for name in names or ()]


class AimOptions(TypedDict):
    within: int
    in_sight: bool


@options.runs(RouteReport, judges=True)
@options.start
@click.option(
    "--goal",
    type=PointOrPlace(),
    help="Go here, not to the map's ★. On a server, MAP:X,Y or MAP goes there by warps and NPCs.",
)
@click.option(
    "--within",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="Accept any cell within a square of N round the goal.",
)
@click.option("--in-sight", is_flag=True, help="With --within, end only on a cell from which the goal can be shot.")
def command(run: Run, start: Point | None, goal: Point | str | None, **aim: Unpack[AimOptions]) -> None:
    """Find the fewest clicks from ☆ to ★, each of which the rules accept. Exits with 1 if there are none.

    \b
    Examples:
      rogue-path route example:market
      rogue-path route example:dungeon --within 2 -o clicks.png
      rogue-path route example:server:town --start 5,5 --goal cave
    """

    def on_one_map(goal: Point | None, loaded: LoadedMap) -> Report:
        found = route(loaded.grid, start, goal, loaded.rules, **aim, progress=partial(run.progress.show, "cells"))
        if not found:
            run.refuse()
        if rival := run.rival_rules(loaded):
            # The advice is about one click to the goal, since a second route would take several times as long.
            loaded.advice = other_verdict(run.language, search(loaded.grid, start, goal, loaded.rules), rival)
        return RouteReport(loaded.name, found)

    def across_the_server(goal: str, loaded: LoadedMap) -> Report:
        from rogue_path.views.reports.journey import JourneyReport  # A route on one map starts sooner without it.

        found = route(loaded.grid, start, goal, loaded.rules, **aim, progress=partial(run.progress.show, "scripts"))
        if not found:
            run.refuse()
        run.tell_account(loaded.name, found.account, loaded.reading.notes)
        return JourneyReport(loaded.name, found)

    run.each_map(partial(across_the_server, goal) if isinstance(goal, str) else partial(on_one_map, goal))
