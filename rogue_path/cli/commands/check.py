import click

from rogue_path.cli import options
from rogue_path.cli.output.destination import LineFormat
from rogue_path.cli.parameters import InputFile
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.grid import Point
from rogue_path.loading.sources import is_plain_folder, is_server, split_name
from rogue_path.pathfinding.search import search
from rogue_path.views.reports.check import Answer, CheckReport


@options.runs(CheckReport, judges=True)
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
      rogue-path check example:one-way example:too-far
      rogue-path check example: --format tsv
      rogue-path check example:market -o clicks.tsv
      rogue-path check example:market --queries clicks.tsv --floor 12,6
    """
    if queries:
        options.refuse_given("--queries", "start", "goal")
    if queries and run.inputs.are_several():
        raise click.UsageError("--queries takes one map.")
    if queries == "-" and "-" in run.inputs.maps:
        raise click.UsageError("Standard input can give the map or the queries, not both.")
    is_table = run.destination.format in (LineFormat.TSV, LineFormat.CSV)
    is_among_servers = is_table and run.inputs.are_several() and any(map(_names_a_server, run.inputs.maps))

    def answer(loaded: LoadedMap) -> CheckReport:
        if queries:
            from rogue_path.cli.queries import answer_table

            return answer_table(run, loaded, queries, not no_path, nearest)
        result = search(loaded.grid, start, goal, loaded.rules)
        run.judge(loaded, result)
        report = CheckReport(loaded.name, [Answer(result)], not no_path, nearest)
        report.is_among_servers = is_among_servers
        return report

    run.each_map(answer, headed=False)


def _names_a_server(argument: str) -> bool:
    """Whether the argument is a server, a map of one, or a folder that holds one."""
    path, _ = split_name(argument)
    if not is_plain_folder(path):
        return is_server(path)
    from rogue_path.loading.folders import walk  # A check of files starts sooner without it.

    return any(not error and is_server(found) for found, error in walk(path))
