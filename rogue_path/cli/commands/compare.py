import click

from rogue_path.analysis.compare import algorithms, compare, usual_rows
from rogue_path.cli import options
from rogue_path.cli.parameters import RulesName
from rogue_path.cli.run import Run
from rogue_path.cli.shared import rules_named
from rogue_path.grid import Point
from rogue_path.rules import CHOICES, Rules
from rogue_path.views.reports.compare import CompareReport
from rogue_path.views.reports.rules import label
from rogue_path.views.safe import printable


@options.runs(CompareReport)
@options.start
@options.goal
@click.option(
    "--with",
    "others",
    multiple=True,
    metavar="NAME|FILE",
    type=RulesName(),
    help="An algorithm or a rule set for another row; repeatable.",
)
def command(run: Run, start: Point | None, goal: Point | None, others: tuple[str, ...]) -> None:
    """Search for one move in several ways, and set the figures and the explored areas side by side. The first row is
    the rules in force. The others are bfs, greedy, dijkstra and astar with the same costs and no limits, and
    shortest; or whatever --with names.

    \b
    Examples:
      rogue-path compare example:trap
      rogue-path compare example:market --with ragnarok --with hercules -o servers.png
    """
    rule_sets = {name: rules_named(name) for name in others if name not in CHOICES["algorithm"]}

    def rows(rules: Rules) -> dict[str, Rules]:
        if not others:
            return usual_rows(label(rules), rules)
        named = {label(rules): rules}
        for name in others:
            if name in rule_sets:
                named[printable(name)] = rule_sets[name]
            else:
                named |= algorithms(rules, [name])
        return named

    run.each_map(lambda loaded: CompareReport(loaded.name, compare(loaded.grid, start, goal, rows(loaded.rules))))
