import re

import click

from rogue_path.cli import options
from rogue_path.cli.output.destination import LineFormat
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.grid import Point
from rogue_path.pathfinding.tracing import trace
from rogue_path.views.reports.trace import TraceReport

_NAMED_STEPS = {"all": slice(None), "last": slice(-1, None), "none": slice(0)}


def _steps(text: str) -> slice:
    """Read a choice among the steps of a search, as a slice of their list."""
    if text.lower() in _NAMED_STEPS:
        return _NAMED_STEPS[text.lower()]
    found = re.fullmatch(r"(\d{0,18})(?:(-|\.\.|:)(\d{0,18}))?", text.replace(" ", ""))
    if found and (found[1] or found[3]):
        first, last = int(found[1] or 1), found[3] if found[2] else found[1]
        if 1 <= first <= int(last or first):
            return slice(first - 1, int(last) if last else None)
    raise click.BadParameter(f"{text!r} is not all, last, none, a step such as 3, or a range such as 3-7 or 10-")


@options.runs(TraceReport, judges=True)
@options.start
@options.goal
@click.option("--steps", default="all", type=_steps, metavar="WHICH", help="all, last, none, 3, 3-7 or 10-.")
@click.option("--step", is_flag=True, help="Walk through the search with the keys.")
def command(run: Run, start: Point | None, goal: Point | None, steps: slice, step: bool) -> None:
    """Replay the search from ☆ to ★. After each expansion it shows every node's f and parent; then the route
    and the verdict. Exits with 1 if the move is refused.

    \b
    Examples:
      rogue-path trace example:sample
      rogue-path trace example:one-way --steps last
      rogue-path trace example:sample -o search.gif
    """
    prints_text = not run.destination.path and run.destination.format is LineFormat.TEXT
    if step and not (prints_text and run.display.is_terminal):
        raise click.UsageError(
            "--step needs a terminal, and goes without -o and --format. To print steps, use --steps."
        )

    def answer(loaded: LoadedMap) -> TraceReport:
        traced = trace(loaded.grid, start, goal, loaded.rules)
        run.judge(loaded, traced.result)
        if not step:
            return TraceReport(loaded.name, traced, steps)
        from rogue_path.screens.stepper import StepperPage
        from rogue_path.screens.terminal import show
        from rogue_path.screens.walkthrough import Walkthrough

        show(StepperPage(Walkthrough(run.language, traced)))
        return TraceReport(loaded.name, traced, steps=slice(0))

    run.each_map(answer)
