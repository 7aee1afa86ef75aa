"""One run of a command: the loop over its maps, with the exit status that they add up to."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from rogue_path.cli.inputs import Inputs
from rogue_path.cli.output.destination import OutputOffer, choose
from rogue_path.cli.output.progress import ProgressBar
from rogue_path.cli.output.writer import Output, standard_display
from rogue_path.cli.shared import SharedOptions, rules_named
from rogue_path.cli.status import BAD_INPUT, INTERRUPTED, PIPE_CLOSED, REFUSED, complain, tell
from rogue_path.encoding import check_encoding, from_command_line
from rogue_path.errors import MapError, RoguePathError
from rogue_path.files import OutputError, is_closed_pipe
from rogue_path.formats.registry import EXTENSIONS
from rogue_path.formats.text.legend import parse_legend
from rogue_path.formats.text.lines import parse_range
from rogue_path.grid import Grid, Point
from rogue_path.loading.sources import Source, check_takes_lines
from rogue_path.rules import NAMED, ONE_CLICK, Rules, rules_for
from rogue_path.views.locale import Language
from rogue_path.views.render.media import MEDIA
from rogue_path.views.report import Report

if TYPE_CHECKING:
    from rogue_path.cli.pictures import PictureOptions
    from rogue_path.pathfinding.search import SearchResult
    from rogue_path.views.render.framing import Framing

_MOST_FILES_NAMED = 3


class LoadedMap:
    """What a command is asked about: a map, its name in results, and the rules in force on it."""

    def __init__(self, name: str, grid: Grid, rules: Rules, unedited: Grid) -> None:
        self.name = name
        self.grid = grid
        self.unedited = unedited
        """The map without `--wall`, `--gap` and `--floor`."""
        self.rules = rules
        self.advice: str | None = None
        """A line for standard error, told after the result, where it is not scrolled away."""

    def had_floor_at(self, point: Point) -> bool:
        """Before the edits. Where it had none, nobody stood, and so all that the edits give is gained."""
        return self.rules.applied_to(self.unedited).is_floor(point)


Opened = tuple[Source, LoadedMap | Exception]


class Run:
    """Made by `options.runs`. Bad options are refused here, once, and not for each map."""

    def __init__(
        self, options: SharedOptions, input_files: list[str], offer: OutputOffer, has_typed_start: bool = False
    ) -> None:
        if options.legend:
            legend = from_command_line(options.legend)
            parse_legend(legend)
            options = options._replace(legend=legend)
        if options.layer:
            options = options._replace(layer=from_command_line(options.layer))
        if options.lines is not None:
            parse_range(options.lines)
            for argument in options.maps:  # here too, as an audit opens its servers itself
                check_takes_lines(argument, options.reading)
        check_encoding(options.encoding or "utf-8")
        self.options = options
        self.has_typed_start = has_typed_start
        """It settles what is floor, since a start on a wall is an error."""
        self.rules = options.with_settings(ONE_CLICK if options.rules is None else rules_named(options.rules))
        """For all but a map that has rules of its own."""
        self.status = 0
        self.owes_verdict = False
        """Whether the exit status is a verdict that has not been reached yet, so that 0 would be false."""
        self._only_limits_refused: bool | None = None
        """Whether every click so far was refused by the limits of the default rules. It is None before the first."""
        self.interrupted = False
        """Set by a command that answered Ctrl-C with what it had, so that the run ends after printing that."""
        self.progress = ProgressBar()
        self.inputs = Inputs(options.maps, input_files, options.reading)
        guard = None
        if options.output and options.output != "-":
            guard = self.inputs.guard(options.output)
            guard.check(options.output)  # which matters more than what else is wrong with the name
        self.language = Language(options.lang)
        self.display = standard_display(self.language, ascii=options.style == "ascii")
        self.destination = choose(options.output, options.format, options.to, offer, self.inputs.several)
        self.offer = offer
        self.pictures = self._picture_options()
        """None unless the output is a picture."""
        self.output = Output(self.destination, guard, self.inputs.several, self.progress, self.display)

    def _picture_options(self) -> PictureOptions | None:
        if medium := MEDIA.get(self.destination.kind or ""):
            from rogue_path.cli.pictures import PictureOptions

            return PictureOptions(self.options, medium)
        options = self.options
        crop = None if self.offer.is_the_map else options.crop
        given = {"--title": options.title, "--crop": crop, "--frame-ms": options.frame_ms, "--font": options.font}
        for name, value in given.items():
            if value is not None:
                kinds = ", ".join(f".{kind}" for kind in self.offer.kinds if kind in MEDIA)
                raise OutputError(f"{name} is for pictures; give -o a name that ends in one of {kinds}")
        return None

    def perform(self, command: Callable[[], None]) -> int:
        """Gives the exit status. An output file takes its place only if the command comes to its end."""
        try:
            command()
            if not self.interrupted:
                self.output.finish()
        except OSError as error:
            if not is_closed_pipe(error):
                raise
            return self.status or (PIPE_CLOSED if self.owes_verdict else 0)
        finally:
            self.progress.clear()
            self.output.abandon()
        return INTERRUPTED if self.interrupted else self.status

    def refuse(self) -> None:
        self.status = max(self.status, REFUSED)

    def judge(self, click: SearchResult) -> None:
        """Let the verdict on one map's click count towards the exit status."""
        if not click:
            self.refuse()
        is_limit = click.verdict in ("node_limit", "too_far") and click.rules == ONE_CLICK
        self._only_limits_refused = is_limit and self._only_limits_refused is not False

    def complain(self, error: BaseException, source: str | None = None) -> None:
        self.progress.clear()
        self.status = max(self.status, BAD_INPUT)
        self.output.has_failed = True
        complain(error, source)

    def tell(self, text: str) -> None:
        self.progress.clear()
        sys.stdout.flush()  # so that a summary follows the results where both go to one place
        tell(text)

    def show_search(self, depth: int, nodes: int) -> None:
        self.progress.show(f"Ctrl-C for the answer so far. Depth {depth}:", nodes)

    def write(self, report: Report) -> None:
        """Write a result that is not of one map."""
        self.owes_verdict = False
        framing = self.pictures.for_maps(*self.inputs.maps) if self.pictures else None
        self._write(report, source=None, headed=False, framing=framing)

    def _write(self, report: Report, source: Source | None, headed: bool, framing: Framing | None) -> None:
        if self.interrupted and self.destination.path:
            self.output.also_print(report)
            self.tell(f"{self.destination.path}: the answer is not whole, so it was not saved")
        else:
            self.output.write(report, source, headed, framing)

    def each_map(
        self,
        answer: Callable[[LoadedMap], Report | None],
        headed: bool = True,
        ahead: Callable[[Iterator[Opened]], Iterator[Opened]] = iter,
    ) -> None:
        """Write what `answer` makes of each map, if anything. A bad one is reported, and the others still run.

        The maps pass through `ahead`, which may look at them before their turn.
        """
        done = 0
        for argument in self.inputs.maps:
            done_before = done
            passed_by = []
            for source, loaded in ahead(self._opened(argument)):
                if not self._answer(source, loaded, answer, headed):
                    passed_by.append(os.path.relpath(source.path, source.folder))
                    continue
                if self.interrupted:
                    return
                done += 1
                self.progress.show("maps", done)
            if passed_by:
                self.tell(f"{argument}: {_passed_by_in_words(passed_by)}")
            if done == done_before:
                self.complain(MapError(f"this folder holds no map files ({' '.join(EXTENSIONS)})"), argument)
        if self._only_limits_refused and self.inputs.several and self.options.rules is None:
            self.tell(self.language.say("The limits of one-click refused every map; --rules astar lifts them."))

    def _opened(self, argument: str) -> Iterator[Opened]:
        for source in self.inputs.sources(argument):
            if source.folder is None or not self.output.has_made(source.path):
                try:
                    yield source, self._load(source)
                except (RoguePathError, OSError, MemoryError) as error:
                    yield source, error

    def _answer(
        self, source: Source, loaded: LoadedMap | Exception, answer: Callable[[LoadedMap], Report | None], headed: bool
    ) -> bool:
        """False if a file in a folder turns out not to be a map, and is passed by."""
        if isinstance(loaded, Exception):
            if source.is_passed_by(loaded):
                return False
            self.complain(loaded, source.place_of(loaded))
            return True
        try:
            framing = self._framing(loaded)
            report = answer(loaded)
        except (RoguePathError, FileNotFoundError, MemoryError) as error:
            self.complain(error, source.place_of(error))
            return True
        if report and not self.inputs.several:
            self.owes_verdict = False
        if report:
            self._write(report, source, headed, framing)
        if loaded.advice:
            self.tell(f"{source.label}: {loaded.advice}")
        return True

    def _framing(self, loaded: LoadedMap) -> Framing | None:
        if self.pictures is None or not self.offer.has_file_for_each_map:
            return None
        if self.offer.is_the_map:
            return self.pictures.for_maps(loaded.name)
        return self.pictures.for_result(loaded.name, loaded.rules, self.options.crop_on(loaded.grid))

    def _load(self, source: Source) -> LoadedMap:
        grid = source.read()
        for note in filter(None, (grid.left_out, "" if self.has_typed_start else grid.doubt)):
            self.tell(f"{source.label}: {note}")
        return LoadedMap(from_command_line(source.label), self.options.with_edits(grid), self.rules_on(grid), grid)

    def rival_rules(self, loaded: LoadedMap) -> Rules | None:
        """`ragnarok`, for a client's map whose rules nobody has chosen."""
        grid, options = loaded.grid, self.options
        if options.rules is None and grid.has_dead_edge and grid.own_rules is None:
            return options.with_settings(NAMED["ragnarok"])
        return None

    def rules_on(self, grid: Grid) -> Rules:
        if self.options.rules is None and grid.own_rules is not None:
            return self.options.with_settings(rules_for(grid, None))
        return self.rules


def _passed_by_in_words(files: list[str]) -> str:
    count = "1 file that holds" if len(files) == 1 else f"{len(files)} files that hold"
    more = ", ..." if len(files) > _MOST_FILES_NAMED else ""
    return f"passed by {count} no map ({', '.join(files[:_MOST_FILES_NAMED])}{more})"
