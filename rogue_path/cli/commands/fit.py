import os
from functools import partial

import click

from rogue_path.analysis.fit.result import fit
from rogue_path.analysis.fit.trials import Observation, marked_observations
from rogue_path.cli import options
from rogue_path.cli.parameters import InputFile
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.errors import TableError
from rogue_path.formats.tables.queries import is_table, read_queries
from rogue_path.grid import Grid, Point
from rogue_path.loading.load import only_map
from rogue_path.views.reports.fit import FitReport


@options.runs(FitReport, judges=True)
@click.option(
    "--observations",
    multiple=True,
    metavar="FILE",
    type=InputFile(),
    help="A query table with walks, or a marked map; repeatable. Default: the marks on MAP.",
)
@options.start
def command(run: Run, observations: tuple[str, ...], start: Point | None) -> None:
    """Find the rules that explain what was seen in the game, with the fewest changes from --rules. Mark ○ where a
    click from ☆ walked and × where it did not, or give a table. Exits with 1 if an observation is left unexplained.

    \b
    Examples:
      rogue-path reach example:market --set max_nodes=66 --explain -o seen.txt
      rogue-path fit example:market --observations seen.txt -o my-game.toml
    """

    def answer(loaded: LoadedMap) -> FitReport:
        grid = loaded.grid
        seen = [each for path in observations for each in _read(run, path, grid, start)]
        progress = partial(run.progress.show, "fit")
        found = fit(grid, seen or marked_observations(grid, start), loaded.rules, progress=progress)
        if found.unexplained:
            run.refuse()
        report = FitReport(loaded.name, found)
        if run.destination.kind and run.destination.path:
            run.output.also_print(report)
        return report

    run.each_map(answer)


def _read(run: Run, path: str, grid: Grid, start: Point | None) -> list[Observation]:
    encoding = run.options.encoding
    # A pipe can be read only once, so it is taken for a table without a look.
    if path != "-" and os.path.isfile(path) and not is_table(path, encoding):
        return marked_observations(only_map(path, run.options.reading._replace(format=None, lines=None)).grid, start)
    seen = []
    for query in read_queries(path, encoding, grid):
        if isinstance(query, TableError):
            raise query
        if query.walks is None:
            problem = "this row does not say whether the click walks; add a column walks, of 1 or 0"
            raise TableError(problem, query.line, source=path)
        seen.append(Observation(query.start, query.goal, query.walks))
    return seen
