"""The options that a `Run` acts on, so that no command has to."""

from collections.abc import Sequence
from typing import NamedTuple

import click

from rogue_path.cli.output.destination import TEXT_EXTENSION, OutputOffer
from rogue_path.cli.parameters import (
    POINT_OR_RECTANGLE,
    RECTANGLE,
    FileName,
    IceWallPlace,
    InputFile,
    MapName,
    RulesName,
)
from rogue_path.errors import RulesError
from rogue_path.formats.content import MODES, ReadOptions
from rogue_path.formats.registry import BY_NAME
from rogue_path.grid import Box, Grid, IceWall, PointOrRectangle
from rogue_path.rules import NAMED, Rules
from rogue_path.views.locale import Language
from rogue_path.views.report import Picture, Report


class SharedOptions(NamedTuple):
    """A field has the name of its option, and keeps its default for a command that lacks that option."""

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
    layer: str | None = None
    lines: str | None = None
    wall: Sequence[PointOrRectangle] = ()
    gap: Sequence[PointOrRectangle] = ()
    floor: Sequence[PointOrRectangle] = ()
    ice_wall: Sequence[IceWall] = ()
    maps: Sequence[str] = ()

    @classmethod
    def given_to(cls, ctx: click.Context) -> "SharedOptions":
        return cls(**{name: value for name, value in ctx.params.items() if name in cls._fields})

    @property
    def reading(self) -> ReadOptions:
        return ReadOptions(self.legend, self.encoding, self.input_format, self.mode, self.layer, self.lines)

    @property
    def has_edits(self) -> bool:
        return bool(self.wall or self.gap or self.floor or self.ice_wall)

    def with_edits(self, grid: Grid) -> Grid:
        if not self.has_edits:
            return grid
        return grid.with_cells(wall=self.wall, gap=self.gap, floor=self.floor, ice_wall=self.ice_wall)

    def crop_on(self, grid: Grid) -> Box | None:
        if self.crop is None:
            return None
        return grid.around((grid.cell(self.crop[:2], "corner"), grid.cell(self.crop[2:], "corner")))

    def with_settings(self, rules: Rules) -> Rules:
        """With each `--set` applied."""
        for setting in self.settings:
            key, equals, value = setting.partition("=")
            if not equals:
                raise RulesError(f"--set takes KEY=VALUE, as in max_nodes=80, not {setting!r}")
            key = key.strip().lower().replace("-", "_")
            rules = rules.changed(**{key: value.strip().strip("\"'")})
        return rules


def rule_parameters() -> list[click.Parameter]:
    rules_help = f"{', '.join(NAMED)}, or a TOML file. Default: a server's own, else one-click."
    return [
        click.Option(["--rules"], type=RulesName(), metavar="NAME|FILE", help=rules_help),
        click.Option(["--set", "settings"], multiple=True, metavar="KEY=VALUE", help="Change one rule; repeatable."),
    ]


def output_parameters(offer: OutputOffer) -> list[click.Parameter]:
    formats = [format.value for format in offer.formats]
    output_help = f"Write to a file: {offer.extensions}."
    kind_options = []
    if offer.kinds:
        kind_help = "The kind of file."
        if offer.has_file_for_each_map:
            output_help += " With several maps, a folder."
            kind_help += f" In a folder, the default is {offer.kinds[0]}."
        kind_options.append(click.Option(["--to"], type=click.Choice([TEXT_EXTENSION, *offer.kinds]), help=kind_help))
    languages = click.Choice([language.value for language in Language])
    styles = click.Choice(["symbols", "ascii"])
    return [
        click.Option(["--format"], type=click.Choice(formats), help="Default: text. json is JSON Lines."),
        click.Option(["-o", "--output"], type=FileName(), metavar="FILE", help=output_help),
        *kind_options,
        click.Option(["--lang"], type=languages, default=Language.ENGLISH.value, help="The language of the results."),
        click.Option(["--style"], type=styles, default="symbols", help="ascii draws with ASCII alone."),
    ]


def picture_parameters(report: type[Report]) -> list[click.Parameter]:
    if not report.pictures:
        return []
    title_help = "A picture's heading. Default: the map's name and the rules."
    parameters: list[click.Parameter] = [click.Option(["--title"], metavar="TEXT", help=title_help)]
    if Picture.LISTING not in report.pictures:
        what = "Keep" if report.is_the_map else "In a picture, show"
        parameters.append(click.Option(["--crop"], type=RECTANGLE, help=f"{what} the rectangle between two corners."))
    if Picture.ANIMATION in report.pictures:
        # Browsers slow down a GIF whose frames are any shorter.
        lengths = click.IntRange(20, 60_000)
        parameters.append(click.Option(["--frame-ms"], type=lengths, metavar="N", help="How long a frame lasts."))
    font_help = "For a .png or .gif. Default: the built-in one, or else the system's."
    return [*parameters, click.Option(["--font"], type=InputFile(), metavar="FILE", help=font_help)]


def map_parameters() -> list[click.Parameter]:
    modes = click.Choice(MODES)
    return [
        click.Option(["--legend"], metavar="MEANING=SYMBOLS,...", help="What symbols mean, as in 'wall=X,start=A'."),
        click.Option(["--lines"], metavar="A-B", help="The lines of a text file that are the rows; A- to its end."),
        click.Option(["--encoding"], metavar="NAME", help="For text that is not UTF-8, UTF-16 or Shift-JIS."),
        click.Option(["--input-format"], type=click.Choice(list(BY_NAME)), help="Default: detected."),
        click.Option(["--mode"], type=modes, help="For a server folder. Default: the one that its source builds."),
        click.Option(["--layer"], metavar="NAME", help="The layer of a Tiled map that holds its walls."),
        click.Option(
            ["--wall"],
            type=POINT_OR_RECTANGLE,
            multiple=True,
            help="What if this cell or rectangle were wall? Repeatable.",
        ),
        click.Option(["--gap"], type=POINT_OR_RECTANGLE, multiple=True, help="Or a gap, which shots cross?"),
        click.Option(["--floor"], type=POINT_OR_RECTANGLE, multiple=True, help="Or floor?"),
        click.Option(
            ["--ice-wall"],
            type=IceWallPlace(),
            multiple=True,
            help="Or under an Ice Wall, whose caster faces N, NE, E and so on?",
        ),
        click.Argument(["maps"], nargs=-1, required=True, type=MapName(), metavar="MAP..."),
    ]
