import os
import re
from collections.abc import Iterator, Sequence

import click

from rogue_path.cli import options
from rogue_path.cli.help import Subcommand
from rogue_path.cli.output.destination import OutputOffer
from rogue_path.cli.output.names import unused_name
from rogue_path.cli.parameters import POINT, MapName, Numbers, input_files
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.cli.shared import SharedOptions, map_parameters, output_parameters, rule_parameters
from rogue_path.files import file_identity
from rogue_path.formats.reading import Reading
from rogue_path.grid import Point
from rogue_path.loading.sources import STANDARD_INPUT, split_name
from rogue_path.views.display import Display
from rogue_path.views.report import Record, Report
from rogue_path.views.safe import printable

ROOM = (38, 16)
"""The size of the empty room, which fills a terminal of 80 by 24."""


class SavedReport(Report):
    """The names of the saved files, which are left on the terminal when the screen closes."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = dict.fromkeys(names)

    def text(self, display: Display) -> Iterator[str]:
        return (display.language.say("Saved {name}.", name=printable(name)) for name in self.names)

    def records(self) -> Iterator[Record]:
        return ({"saved": name} for name in self.names)


class MapFiles:
    """Says where the screen may save. The only input that may be replaced is a file that holds nothing but this map."""

    def __init__(self, run: Run) -> None:
        self.inputs = run.inputs
        self.own_files = [path for path, name in map(split_name, run.options.maps) if name is None]

    def check(self, path: str, is_the_map: bool) -> None:
        if not (is_the_map and file_identity(path) in map(file_identity, self.own_files)):
            self.inputs.guard().check(path)


@click.command(cls=Subcommand)
@click.argument("argument", required=False, type=MapName(), metavar="[MAP]")
@options.start
@options.goal
@click.option("--monster", type=POINT, help="Put the monster here, not at the map's M.")
@click.option("--size", type=Numbers("WIDTH,HEIGHT", "60,40"), help="Of the empty room. Default: 38,16.")
@options.ranges
def command(
    argument: str | None,
    start: Point | None,
    goal: Point | None,
    monster: Point | None,
    size: tuple[int, int] | None,
    attack_range: int,
    monster_range: int,
    **_: object,
) -> None:
    """Move the start, the goal and a monster over a map, paint walls, and watch the reach, the reasons, the teleport
    spots and the route follow. Without a MAP, draw in an empty room. ? lists the keys.

    \b
    Examples:
      rogue-path explore
      rogue-path explore example:dungeon --rules rathena
    """
    ctx = click.get_current_context()
    shared = SharedOptions.given_to(ctx)._replace(maps=[] if argument is None else [argument])
    run = Run(shared, input_files(ctx), OFFER)
    if argument is not None and size:
        raise click.UsageError("--size is for the empty room, and goes without a MAP.")
    if run.inputs.are_several():
        raise click.UsageError("explore opens one map. Name a file, or one map of many as PATH:NAME.")
    if not run.display.is_terminal:
        raise click.UsageError("explore needs a terminal. To print its answers, use reach --explain, spots or route.")

    from rogue_path.analysis.spots import checked_ranges
    from rogue_path.screens.explore.page import ExplorePage
    from rogue_path.screens.explore.saving import MapSaver, PictureSaver
    from rogue_path.screens.explore.sketch import Sketch, empty_room, first_markers
    from rogue_path.screens.terminal import show

    def explore(loaded: LoadedMap) -> SavedReport:
        sketch = Sketch(loaded.grid, first_markers(loaded.rules.applied_to(loaded.grid), start, goal, monster))
        saver = MapSaver(run.display, MapFiles(run), _name_to_offer(argument, "txt"))
        pictures = PictureSaver(run.display, MapFiles(run), _name_to_offer(argument, "png"))
        ranges = checked_ranges(attack_range, monster_range)
        show(ExplorePage(loaded.name, sketch, loaded.rules, ranges, saver, pictures))
        return SavedReport(saver.saved + pictures.saved)

    def explore_a_room() -> None:
        run.write(explore(run.prepared(run.language.say("a new room"), Reading(empty_room(*(size or ROOM))))))

    raise SystemExit(run.perform(explore_a_room if argument is None else lambda: run.each_map(explore)))


def _name_to_offer(argument: str | None, extension: str) -> str:
    """A name for a saved file that is not in use in the current folder."""
    stem = "room"
    if argument is not None:
        path, inner_name = split_name(argument)
        file_stem = "stdin" if path == STANDARD_INPUT else os.path.basename(path).partition(".")[0]
        stem = re.sub(r"[^\w@-]", "_", inner_name if inner_name and not inner_name.isdecimal() else file_stem)
        stem += "-edited"
    return unused_name(stem, extension, os.path.lexists)


OFFER = OutputOffer(SavedReport)
command.params += rule_parameters()
command.params += [each for each in output_parameters(OFFER) if each.name in ("lang", "style")]
command.params += [each for each in map_parameters() if each.name != "maps"]
