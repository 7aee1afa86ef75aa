"""The options that a `Run` acts on, so that no command has to."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import click

from rogue_path.cli.help import SharedOption, under
from rogue_path.cli.output.destination import TEXT_EXTENSION, OutputOffer
from rogue_path.cli.parameters import (
    POINT_OR_RECTANGLE,
    RECTANGLE,
    FileName,
    InputFile,
    MapName,
    RulesName,
    completed_by,
    ice_wall,
)
from rogue_path.cli.paths import with_wildcards_expanded
from rogue_path.encoding import from_command_line
from rogue_path.errors import RulesError
from rogue_path.formats.content import MODES, ReadOptions
from rogue_path.formats.registry import BY_NAME
from rogue_path.grid import Box, Grid, IceWall, PointOrRectangle
from rogue_path.loading.sources import is_server
from rogue_path.rules import NAMED, Rules, load_rules, own_rules
from rogue_path.views.locale import Language
from rogue_path.views.report import Picture, Report


class SharedOptions(NamedTuple):
    """The shared options as one value. A field keeps its default in a command that lacks its option."""

    rules: str | None = None
    settings: Sequence[str] = ()
    format: str | None = None
    output: str | None = None
    to: str | None = None
    lang: str = Language.ENGLISH
    style: str = "symbols"
    title: str | None = None
    crop: tuple[int, int, int, int] | None = None
    frame_ms: int | None = None
    font: str | None = None
    legend: str | None = None
    encoding: str | None = None
    input_format: str | None = None
    mode: str | None = None
    layer: Sequence[str] = ()
    lines: str | None = None
    stored: bool = False
    wall: Sequence[PointOrRectangle] = ()
    gap: Sequence[PointOrRectangle] = ()
    floor: Sequence[PointOrRectangle] = ()
    ice_wall: Sequence[IceWall] = ()
    maps: Sequence[str] = ()

    @classmethod
    def given_to(cls, ctx: click.Context) -> "SharedOptions":
        options = cls(**{name: value for name, value in ctx.params.items() if name in cls._fields})
        return options._replace(maps=with_wildcards_expanded(options.maps))

    @property
    def reading(self) -> ReadOptions:
        legend = self.legend and from_command_line(self.legend)
        layers = tuple(map(from_command_line, self.layer))
        return ReadOptions(legend, self.encoding, self.input_format, self.mode, layers, self.lines, self.stored)

    @property
    def has_edits(self) -> bool:
        return bool(self.wall or self.gap or self.floor or self.ice_wall)

    def with_edits(self, grid: Grid, server: str | None) -> Grid:
        return grid.with_cells(wall=self.wall, gap=self.gap, floor=self.floor, ice_wall=self.ice_wall, server=server)

    def crop_on(self, grid: Grid) -> Box | None:
        if self.crop is None:
            return None
        return grid.around((grid.cell(self.crop[:2], "corner"), grid.cell(self.crop[2:], "corner")))

    def with_settings(self, rules: Rules) -> Rules:
        """Apply each `--set` to these rules."""
        for setting in self.settings:
            key, equals, value = setting.partition("=")
            if not equals:
                raise RulesError(f"--set takes KEY=VALUE, as in max_nodes=80, not {setting!r}")
            key = key.strip().lower().replace("-", "_")
            rules = rules.changed(**{key: value.strip().strip("\"'")})
        return rules


def rules_named(name: str) -> Rules:
    """The rule set, rule file or server's folder of this name. A set wins over a checkout, which is `./rathena`."""
    if name.lower() in NAMED or not is_server(name):
        return load_rules(name)
    from rogue_path.server.checkout import open_checkout

    return own_rules(open_checkout(name).rules)


def rule_parameters() -> list[click.Parameter]:
    rules_help = f"{', '.join(NAMED)}, a TOML file or a server's folder. Default: a server's own, else one-click."
    return under(
        "Rules",
        SharedOption(["--rules"], type=RulesName(), metavar="NAME|FILE", help=rules_help),
        SharedOption(
            ["--set", "settings"],
            multiple=True,
            metavar="KEY=VALUE",
            help="Change one rule; repeatable.",
            shell_complete=completed_by("rule_settings"),
        ),
    )


def output_parameters(offer: OutputOffer) -> list[click.Parameter]:
    formats = [format.value for format in offer.formats]
    output_help = f"Write to a file: {offer.extensions}."
    kind_options = []
    if offer.kinds:
        kinds = [TEXT_EXTENSION, *offer.kinds]
        kind_help = "The kind of file, as its extension."
        if offer.has_file_for_each_map:
            output_help += " With several maps, a folder."
            kind_help += f" In a folder: {offer.kinds[0]}."
        kind_options.append(SharedOption(["--to"], type=click.Choice(kinds), metavar="KIND", help=kind_help))
    languages = click.Choice([language.value for language in Language])
    styles = click.Choice(["symbols", "ascii"])
    format_help = f"{', '.join(formats)}. json is JSON Lines."
    return under(
        "Output",
        SharedOption(["--format"], type=click.Choice(formats), metavar="NAME", help=format_help),
        SharedOption(["-o", "--output"], type=FileName(), metavar="FILE", help=output_help),
        *kind_options,
        SharedOption(["--lang"], type=languages, default=Language.ENGLISH.value, help="The language of the results."),
        SharedOption(["--style"], type=styles, default="symbols", help="ascii draws with ASCII alone."),
    )


def picture_parameters(report: type[Report]) -> list[click.Parameter]:
    if not report.pictures:
        return []
    options = [SharedOption(["--title"], metavar="TEXT", help="The heading. Default: the map and the rules.")]
    if Picture.LISTING not in report.pictures:
        crop_help = "Keep only this rectangle, in any output." if report.is_the_map else "Show only this rectangle."
        options.append(SharedOption(["--crop"], type=RECTANGLE, help=crop_help))
    if set(report.pictures) - {Picture.STILL, Picture.LISTING}:
        # Browsers slow down a GIF whose frames are any shorter.
        lengths = click.IntRange(20, 60_000)
        options.append(SharedOption(["--frame-ms"], type=lengths, metavar="N", help="How long a frame lasts."))
    options.append(SharedOption(["--font"], type=InputFile(), metavar="FILE", help="The font of a .png or .gif."))
    return under("Pictures", *options)


def map_parameters() -> list[click.Parameter]:
    formats = click.Choice(list(BY_NAME))
    edit = partial(SharedOption, type=POINT_OR_RECTANGLE, metavar="X,Y[,X1,Y1]", multiple=True)
    ice_help = "Cast an Ice Wall at X,Y, facing N, NE and so on; or X,Y,CX,CY, from the caster's cell."
    return [
        *under(
            "Reading maps",
            SharedOption(
                ["--legend"], metavar="TEXT", help="What symbols mean, as in wall=X,start=A or wall=20-29,floor=rest."
            ),
            SharedOption(["--lines"], metavar="A-B", help="The lines that are the rows; A- to the end."),
            SharedOption(
                ["--layer"],
                metavar="NAME",
                multiple=True,
                help="A Tiled map's layer of walls; repeatable.",
                shell_complete=completed_by("layer_names"),
            ),
            SharedOption(["--encoding"], metavar="NAME", help="For text not in UTF-8, UTF-16 or Shift-JIS."),
            SharedOption(["--input-format"], type=formats, metavar="NAME", help=f"{', '.join(BY_NAME)}."),
            SharedOption(["--mode"], type=click.Choice(MODES), help="A server's mode. Default: as its source builds."),
            SharedOption(["--stored"], is_flag=True, help="A server's map as cached, before scripts change it."),
        ),
        *under(
            "What if (each repeats)",
            edit(["--wall"], help="Make this cell or rectangle wall."),
            edit(["--gap"], help="Make it a gap, which shots cross."),
            edit(["--floor"], help="Make it floor."),
            SharedOption(["--ice-wall"], type=ice_wall, metavar="X,Y,FACING", multiple=True, help=ice_help),
        ),
        click.Argument(["maps"], nargs=-1, required=True, type=MapName(), metavar="MAP..."),
    ]
