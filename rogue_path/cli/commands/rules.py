import click

from rogue_path.cli import options
from rogue_path.cli.parameters import RulesName
from rogue_path.cli.run import Run
from rogue_path.cli.shared import rules_named
from rogue_path.views.reports.rules import RulesReport


@options.runs(RulesReport, reads_maps=False)
@click.argument("name", required=False, metavar="[NAME|FILE|SERVER]", type=RulesName())
def command(run: Run, name: str | None) -> None:
    """Print a rule set, or those of a server's folder, as commented TOML, which --rules reads back.

    \b
    To ask about         Use                Which is
    a map that you drew  one-click          a player's findings; the default
    the official game    ragnarok           the limits that were observed there
    a private server     rathena, hercules  its own search, read from its folder

    \b
    Examples:
      rogue-path rules
      rogue-path rules hercules --set max_distance=20 -o my-server.toml
    """
    if name and run.options.rules is not None:
        raise click.UsageError("Name the rules once: as NAME, or with --rules.")
    run.write(RulesReport(run.options.with_settings(rules_named(name)) if name else run.rules))
