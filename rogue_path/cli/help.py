"""The class of every command. Its help lists its own options first, and then the shared ones under their headings."""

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


def _show_help(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        click.echo(ctx.get_help())
        ctx.exit()


# Click's own help option looks for a translation of its text on every run, which takes a millisecond.
_HELP = click.Option(
    ["-h", "--help"], is_flag=True, is_eager=True, expose_value=False, callback=_show_help, help="Show this and exit."
)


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
