import click

from rogue_path.cli import options
from rogue_path.cli.parameters import InputFile
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.grid import Point
from rogue_path.pathfinding.search import search
from rogue_path.views.reports.check import Answer, CheckReport
from rogue_path.views.reports.verdict import other_verdict


@options.runs(CheckReport)
@options.start
@options.goal
@click.option(
    "--queries",
    metavar="FILE",
    type=InputFile(),
    help="Run a table on the map: .scen, or columns start_x start_y goal_x goal_y [walks].",
)
@click.option("--no-path", is_flag=True, help="Leave the path out of JSON and tables.")
@click.option("--nearest", is_flag=True, help="For a refused move, add the nearest cell that one click reaches.")
def command(
    run: Run, start: Point | None, goal: Point | None, queries: str | None, no_path: bool, nearest: bool
) -> None:
    """Say in one line whether the click from ☆ to ★ walks, and if not, what it would need. Exits with 1 if a move
    is refused, or where a table gives the answers, if one is missed.

    \b
    Examples:
      rogue-path check maps/one-way.txt maps/too-far.txt
      rogue-path check maps --format tsv
      rogue-path check maps/market.txt --queries docs/examples/market-clicks.csv
    """
    if queries and (run.inputs.several or start or goal):
        raise click.UsageError("--queries takes one map, and goes without --start and --goal.")
    if queries == "-" and "-" in run.inputs.maps:
        raise click.UsageError("Standard input can give the map or the queries, not both.")

    def answer(loaded: LoadedMap) -> CheckReport:
        if queries:
            from rogue_path.cli.queries import answer_table

            return answer_table(run, loaded, queries, not no_path, nearest)
        result = search(loaded.grid, start, goal, loaded.rules)
        if not result:
            run.refuse()
        if rival := run.rival_rules(loaded):
            loaded.advice = other_verdict(run.language, result, rival)
        return CheckReport(loaded.name, [Answer(result)], not no_path, nearest)

    run.each_map(answer, headed=False)
