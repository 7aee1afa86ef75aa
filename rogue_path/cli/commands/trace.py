import click

from rogue_path.cli import options
from rogue_path.cli.output.destination import LineFormat
from rogue_path.cli.parameters import Steps
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.grid import Point
from rogue_path.pathfinding.tracing import trace
from rogue_path.views.reports.trace import TraceReport
from rogue_path.views.reports.verdict import other_verdict


@options.runs(TraceReport, judges=True)
@options.start
@options.goal
@click.option("--steps", default="all", type=Steps(), help="all, last, none, 3, 3-7 or 10-.")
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
        run.judge(traced.result)
        if rival := run.rival_rules(loaded):
            loaded.advice = other_verdict(run.language, traced.result, rival)
        if not step:
            return TraceReport(loaded.name, traced, steps)
        from rogue_path.screens.stepper import StepperPage
        from rogue_path.screens.terminal import show
        from rogue_path.screens.walkthrough import Walkthrough

        show(StepperPage(Walkthrough(run.language, traced)))
        return TraceReport(loaded.name, traced, steps=slice(0))

    run.each_map(answer)
