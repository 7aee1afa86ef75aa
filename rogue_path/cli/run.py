"""One run of a command: the loop over its maps, with the exit status that they add up to."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from rogue_path.cli.inputs import Inputs
from rogue_path.cli.output.destination import OutputOffer, choose
from rogue_path.cli.output.progress import ProgressBar
from rogue_path.cli.output.writer import Output, standard_display
from rogue_path.cli.shared import SharedOptions, rules_named
from rogue_path.cli.status import BAD_INPUT, INTERRUPTED, PIPE_CLOSED, REFUSED, error_line, is_closed_pipe, tell
from rogue_path.encoding import check_encoding, from_command_line
from rogue_path.errors import MapError, OutputError, RoguePathError, for_command_line
from rogue_path.formats.content import ReadOptions
from rogue_path.formats.reading import Reading
from rogue_path.grid import Grid, Point
from rogue_path.loading.sources import Source, is_server, split_name
from rogue_path.rules import NAMED, ONE_CLICK, Rules, rules_for
from rogue_path.views.locale import Language
from rogue_path.views.render.media import MEDIA
from rogue_path.views.report import Report
from rogue_path.wording import phrase

if TYPE_CHECKING:
    from rogue_path.account import Omission
    from rogue_path.cli.pictures import PictureOptions
    from rogue_path.pathfinding.search import SearchResult
    from rogue_path.views.render.framing import Framing


class LoadedMap:
    """What a command is asked about: a map, its name in results, and the rules in force on it."""

    def __init__(self, name: str, reading: Reading, grid: Grid, rules: Rules) -> None:
        self.name, self.reading, self.grid, self.rules = name, reading, grid, rules
        self.unedited = reading.grid
        """The map without `--wall`, `--gap`, `--floor` and `--ice-wall`."""
        self.advice: str | None = None
        """A line for standard error. It is told after the result, where it is not scrolled away."""

    def had_floor_at(self, point: Point) -> bool:
        """Whether the point was floor before the edits. If not, all that the edits let it reach is gained."""
        return self.rules.applied_to(self.unedited).is_floor(point)


Opened = tuple[Source, LoadedMap | Exception]


class Run:
    """What `options.runs` hands to a command. Bad options are refused when it is made, and not once for each map."""

    def __init__(
        self, options: SharedOptions, input_files: list[str], offer: OutputOffer, has_typed_start: bool = False
    ) -> None:
        if offer.converts_the_map(options.output, options.to):
            options = options._replace(stored=True)
        reading = options.reading
        _check_reading(reading, options.maps)
        self.options = options
        self.has_typed_start = has_typed_start
        """Whether the user gave --start. A start must be floor, so it confirms which digit is floor."""
        self.rules = options.with_settings(ONE_CLICK if options.rules is None else rules_named(options.rules))
        """The rules for every map but one that has rules of its own."""
        self.status = 0
        self.owes_verdict = False
        """Whether the exit status is a verdict that has not been reached yet, so that 0 would be false."""
        self.owes_note_on_rules = False
        """Whether the default rules are in force, and it is yet to be said that a printout brings no others."""
        self._only_limits_refused: bool | None = None
        """Whether every click so far was refused by the limits of the default rules. It is None before the first."""
        self.interrupted = False
        """Whether the command answered Ctrl-C with what it had. The run then ends after printing that."""
        self.progress = ProgressBar()
        self.inputs = Inputs(options.maps, input_files, reading)
        guard = None
        if options.output and options.output != "-":
            guard = self.inputs.guard()
            guard.check(options.output)  # which matters more than what else is wrong with the name
        self.language = Language(options.lang)
        self.display = standard_display(self.language, ascii=options.style == "ascii")
        self.destination = choose(options.output, options.format, options.to, offer, self.inputs.are_several)
        self.offer = offer
        self.pictures = self._picture_options()
        """The options for pictures, or None if the output is no picture."""
        self.output = Output(self.destination, guard, self.inputs.are_several, self.progress, self.display)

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
        """Run the command and give its exit status. An output file takes its place only if the command ends."""
        try:
            command()
            if not self.interrupted:
                self.output.finish()
            self.progress.explain_if_slow()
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

    def judge(self, loaded: LoadedMap, click: SearchResult) -> None:
        """Let the verdict on one map's click count towards the exit status, and advise if other rules differ."""
        if not click:
            self.refuse()
        is_limit = click.verdict in ("node_limit", "too_far") and click.rules == ONE_CLICK
        self._only_limits_refused = is_limit and self._only_limits_refused is not False
        if rival := self.rival_rules(loaded):
            from rogue_path.views.reports.verdict import other_verdict

            loaded.advice = other_verdict(self.language, click, rival)

    def complain(self, error: BaseException, source: str | None = None) -> None:
        self.status = max(self.status, BAD_INPUT)
        self.output.has_failed = True
        self.tell(error_line(error, source, self.language))

    def tell(self, text: str) -> None:
        self.progress.clear()
        sys.stdout.flush()  # so that a summary follows the results where both go to one place
        tell(text)
        if self.pictures:
            self.pictures.told.append(text)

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
            return
        if framing and self.pictures:
            framing = self.pictures.with_what_was_told(framing, source)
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
            done_before, passed_by = done, []
            for source, loaded in ahead(self._opened(argument)):
                if not isinstance(loaded, Exception):
                    self._answer(source, loaded, answer, headed)
                elif omission := source.passed_by_for(loaded):
                    passed_by.append(omission)
                    continue
                else:
                    self.complain(loaded, source.place_of(loaded))
                if self.interrupted:
                    return
                done += 1
                self.progress.show("maps", done)
            if passed_by:
                self.tell_account(argument, passed_by)
            if done == done_before:
                self.complain(MapError(phrase("this folder holds no map files")), argument)
        if self._only_limits_refused and self.inputs.are_several() and self.options.rules is None:
            self.tell(self.language.say("The limits of one-click refused every map; --rules astar lifts them."))

    def tell_account(self, name: str, omissions: Iterable[Omission], told: Sequence[object] = ()) -> None:
        """Tell what was left out of `name`, but for the lines that have been `told` as notes on its map."""
        from rogue_path.account import Account

        for line in Account(omissions).summary():
            if str(line) not in map(str, told):
                self.tell(f"{name}: {line.worded(self.language)}")

    def _opened(self, argument: str) -> Iterator[Opened]:
        for source in self.inputs.sources(argument):
            if not (source.folder and self.output.guard and self.output.guard.is_output(source.path)):
                try:
                    yield source, self.prepared(from_command_line(source.label), source.read())
                except (RoguePathError, OSError, MemoryError) as error:
                    yield source, error

    def _answer(
        self, source: Source, loaded: LoadedMap, answer: Callable[[LoadedMap], Report | None], headed: bool
    ) -> None:
        if self.pictures and self.offer.has_file_for_each_map:
            self.pictures.told.clear()  # which was about other maps
        for note in loaded.reading.to_tell(self.has_typed_start):
            self.tell(f"{source.label}: {for_command_line(note, self.language)}")
        if self.owes_note_on_rules and loaded.reading.is_printout_of_a_game:
            self.owes_note_on_rules = False
            note = self.language.say("a printout does not keep a server's rules; if it had some, give --rules SERVER")
            self.tell(f"{source.label}: {note}")
        try:
            framing = self._framing(loaded)
            report = answer(loaded)
        except (RoguePathError, FileNotFoundError, MemoryError) as error:
            loaded.reading.explain(error)
            self.complain(error, source.place_of(error))
            return
        if report:
            self.owes_verdict = self.owes_verdict and self.inputs.are_several()
            if self.pictures and loaded.advice:
                self.pictures.told.append(loaded.advice)
            self._write(report, source, headed, framing)
        if loaded.advice:
            self.tell(f"{source.label}: {loaded.advice}")

    def _framing(self, loaded: LoadedMap) -> Framing | None:
        if self.pictures is None or not self.offer.has_file_for_each_map:
            return None
        if self.offer.is_the_map:
            return self.pictures.for_maps(loaded.name)
        return self.pictures.for_result(loaded.name, loaded.rules, self.options.crop_on(loaded.grid))

    def prepared(self, name: str, reading: Reading) -> LoadedMap:
        return LoadedMap(name, reading, self.edited(reading.grid), self.rules_on(reading.grid))

    def edited(self, grid: Grid) -> Grid:
        """Apply `--wall` and the other edits. A server's rules, given with `--rules`, bring its Ice Wall too."""
        if not self.options.has_edits:
            return grid
        is_hercules = self.rules_on(grid).east_end_blocks
        server = "hercules" if is_hercules else "rathena" if self.options.rules == "rathena" else None
        return self.options.with_edits(grid, server)

    def rival_rules(self, loaded: LoadedMap) -> Rules | None:
        """The rules whose verdict is worth a mention: `ragnarok`, on a client's map for which no rules were chosen."""
        grid, options = loaded.grid, self.options
        if options.rules is None and grid.has_dead_edge and grid.own_rules is None:
            return options.with_settings(NAMED["ragnarok"])
        return None

    def rules_on(self, grid: Grid) -> Rules:
        if self.options.rules is None and grid.own_rules is not None:
            return self.options.with_settings(rules_for(grid, None))
        return self.rules


def _check_reading(reading: ReadOptions, maps: Sequence[str]) -> None:
    """Refuse a bad legend, encoding or range of lines. A run on a game's map starts sooner without their readers."""
    if reading.legend:
        from rogue_path.formats.text.legend import parse_legend

        parse_legend(reading.legend)
    check_encoding(reading.encoding or "utf-8")
    if reading.lines is not None:
        from rogue_path.formats.text.lines import parse_range

        parse_range(reading.lines)
        for server in filter(is_server, (split_name(argument)[0] for argument in maps)):
            reading.refuse_lines("a server", server)  # here too, as an audit opens its servers itself
