"""The class of every command. Its help lists its own options first, and then the shared ones under their headings."""

from collections.abc import Callable

import click

from rogue_path.errors import RoguePathError, for_command_line
from rogue_path.views.locale import Language


class SharedOption(click.Option):
    """An option that many commands have. The help lists it under its `heading`."""

    heading = "Options"


def under(heading: str, *options: SharedOption) -> list[click.Parameter]:
    for option in options:
        option.heading = heading
    return list(options)


def printing_flag(names: list[str], text: Callable[[click.Context], str], help: str) -> click.Option:
    """An option that prints a text and ends the run."""

    def show(ctx: click.Context, _: click.Parameter, is_given: bool) -> None:
        if is_given and not ctx.resilient_parsing:
            click.echo(text(ctx))
            ctx.exit()

    return click.Option(names, is_flag=True, is_eager=True, expose_value=False, callback=show, help=help)


# Click's own help option looks for a translation of its text on every run, which takes a millisecond.
_HELP = printing_flag(["-h", "--help"], click.Context.get_help, "Show this and exit.")


class Subcommand(click.Command):
    def get_help_option(self, ctx: click.Context) -> click.Option:
        return _HELP

    def invoke(self, ctx: click.Context) -> object:
        """Put an error that ends the run into the run's language."""
        try:
            return super().invoke(ctx)
        except RoguePathError as error:
            if "lang" in ctx.params:
                error.words = for_command_line(error.words, Language(ctx.params["lang"]))
            raise

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {SharedOption.heading: []}
        for param in self.get_params(ctx):
            if isinstance(param, click.Option) and (row := param.get_help_record(ctx)):
                sections.setdefault(getattr(param, "heading", SharedOption.heading), []).append(row)
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows, col_max=24)
