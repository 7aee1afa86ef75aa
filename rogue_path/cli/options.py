"""The decorators that commands are made with."""

import functools
from collections.abc import Callable

import click
from click.core import ParameterSource

from rogue_path.cli.help import Subcommand
from rogue_path.cli.output.destination import OutputOffer
from rogue_path.cli.parameters import POINT, input_files
from rogue_path.cli.run import Run
from rogue_path.cli.shared import SharedOptions, map_parameters, output_parameters, picture_parameters, rule_parameters
from rogue_path.views.report import Report

CommandFunction = Callable[..., None]

start = click.option("--start", type=POINT, help="Start here, not at the map's ☆.")
goal = click.option("--goal", type=POINT, help="Go here, not to the map's ★.")
player = click.option("--player", type=POINT, help="Put the player here, not at the map's @.")
diff = click.option("--diff", is_flag=True, help="Show what --wall, --gap, --floor and --ice-wall change.")


_distance = functools.partial(click.option, type=click.IntRange(1), metavar="N", show_default=True)


def attack_range(function: CommandFunction) -> CommandFunction:
    from rogue_path.analysis.spots import ATTACK_RANGE

    return _distance("--range", "attack_range", default=ATTACK_RANGE, help="How far the player hits.")(function)


def ranges(function: CommandFunction) -> CommandFunction:
    """Add `--range` and `--monster-range`, which arrive as `attack_range` and `monster_range`."""
    from rogue_path.analysis.spots import MONSTER_RANGE

    monster_range = _distance("--monster-range", default=MONSTER_RANGE, help="How far a monster strikes.")
    return attack_range(monster_range(function))


def jobs(function: CommandFunction) -> CommandFunction:
    from rogue_path.analysis.workers import MAX_JOBS

    threads = click.IntRange(1, MAX_JOBS)
    return click.option("--jobs", type=threads, metavar="N", help="Threads. Default: one for each core.")(function)


def refuse_given(mode: str, *names: str) -> None:
    """Refuse any of these parameters that the user gave, since `mode`, such as "--queries", would ignore it."""
    ctx = click.get_current_context()
    for param in ctx.command.params:
        if param.name in names and ctx.get_parameter_source(param.name) is not ParameterSource.DEFAULT:
            raise click.UsageError(f"{param.opts[-1]} does not go with {mode}.")


def runs(
    report: type[Report], *, reads_maps: bool = True, searches: bool = True, judges: bool = False
) -> Callable[[CommandFunction], click.Command]:
    """Make a command of a function that takes a `Run` and its own options. It can write whatever `report` offers.

    A command that `searches` takes rules. One that `judges` gives a verdict as its exit status.
    """
    offer = OutputOffer(report)

    def make_command(function: CommandFunction) -> click.Command:
        @functools.wraps(function)
        def callback(**values: object) -> None:
            ctx = click.get_current_context()
            own = {name: value for name, value in values.items() if name not in SharedOptions._fields}
            options = SharedOptions.given_to(ctx)
            if own.get("diff") and not options.has_edits:
                raise click.UsageError("--diff shows what edits change; give --wall, --gap, --floor or --ice-wall.")
            run = Run(options, input_files(ctx), offer, has_typed_start=own.get("start") is not None)
            run.owes_verdict = judges
            run.owes_note_on_rules = searches and options.rules is None
            raise SystemExit(run.perform(lambda: function(run, **own)))

        command = click.command(cls=Subcommand)(callback)
        if searches:
            command.params += rule_parameters()
        command.params += output_parameters(offer) + picture_parameters(report)
        if reads_maps:
            command.params += map_parameters()
        return command

    return make_command
