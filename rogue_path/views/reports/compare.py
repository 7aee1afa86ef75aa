"""Several searches of one move: a table, and their explored areas side by side."""

from collections.abc import Iterator
from itertools import repeat

from rogue_path.analysis.compare import Contender
from rogue_path.grid import Box
from rogue_path.pathfinding.tracing import Trace
from rogue_path.rules import CHOICES, Algorithm, Rules
from rogue_path.views.display import Display, cost_unit, in_units
from rogue_path.views.locale import Language
from rogue_path.views.report import Picture, Record, Report
from rogue_path.views.reports import names, rules, verdict
from rogue_path.views.reports.paths import short_names
from rogue_path.views.reports.trace_scenes import TraceScenes, slide_stride
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Block, Panels, Scene, SideBySide, TextTable
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import Key, map_key
from rogue_path.views.scene.replay import Replay

MOST_RACING_NODES = 300_000


class CompareReport(Report):
    pictures = (Picture.STILL, Picture.SLIDES)
    frame_milliseconds = 450

    def __init__(self, name: str, contenders: list[Contender]) -> None:
        self.name = name
        self.contenders = contenders
        self.first = contenders[0].result
        """The first search, whose costs and unit all the others are shown in."""
        self.unit = cost_unit(self.first.rules)
        self.short_names = short_names(each.name for each in contenders)

    def records(self) -> Iterator[Record]:
        """Each search has the record of its verdict, with the table's other columns. The rules are always named."""
        for each in self.contenders:
            yield {
                "name": each.name,
                **verdict.record(self.name, each.result),
                "excess": each.excess,
                "comparable_cost": each.comparable_cost,
                "heuristic": _heuristic(each.result.rules),
                "rules": rules.label(each.result.rules),
            }

    def text(self, display: Display) -> Iterator[Block]:
        language = display.language
        boards = self._boards()
        titled = [(each.name, board) for each, board in zip(self.contenders, boards, strict=True)]
        figures: list[Block] = [self._title(language), self._table(language)]
        areas = SideBySide(titled, _key(language, boards[0]))
        # What a terminal prints last stays in view.
        yield from [areas, "", *figures] if display.is_terminal else [*figures, "", areas]
        yield from map(display.wrapped, self._notes(language))

    def still(self, language: Language) -> Panels:
        scenes = [
            Scene(board, self._caption(language, each), _key(language, board))
            for each, board in zip(self.contenders, self._boards(), strict=True)
        ]
        return Panels(self._title(language), scenes, notes=self._closing_notes(language))

    def slides(self, language: Language) -> Iterator[Panels] | None:
        """A race: every search takes one step a frame."""
        if sum(each.result.nodes for each in self.contenders) > MOST_RACING_NODES:
            return None
        return self._race(language)

    def _race(self, language: Language) -> Iterator[Panels]:
        # The steps are kept, as a replay goes through them twice. Without `iter`, `list` would count them first.
        replays, box = [Replay(each.result, list(iter(Trace(each.result)))) for each in self.contenders], self._box()
        last = max(replay.steps for replay in replays)
        numbers = range(1, last + 1, slide_stride(last, [box] * len(replays)))
        runners, notes = [], list(self._notes(language))
        for contender, replay in zip(self.contenders, replays, strict=True):
            replay.box = box
            runners.append(self._running(language, contender, replay, numbers))
        for number in numbers:
            title = language.say("{move}: step {step} of {last}", move=self._title(language), step=number, last=last)
            yield Panels(title, list(map(next, runners)), number, notes)
        yield Panels(self._title(language), list(map(next, runners)), last + 1, self._closing_notes(language))

    def _running(self, language: Language, contender: Contender, replay: Replay, numbers: range) -> Iterator[Scene]:
        """One search's frames in the race. Once it has ended, it repeats its result."""
        name = self.short_names[contender.name]
        for scene in TraceScenes(language, replay).slides_at(each for each in numbers if each <= replay.steps):
            scene.title = f"{name}: {language.say_counted('{count} node', '{count} nodes', len(replay.nodes))}"
            scene.notes = []
            scene.numbers_note = language.say("Numbers are what each search orders by. Arrowheads point to the parent.")
            if scene.step == replay.steps + 1:
                scene.title = self._caption(language, contender)
            yield scene
        yield from repeat(scene)

    def _caption(self, language: Language, contender: Contender) -> str:
        """The cost is in the first search's unit. A search that counts in another says what its goal shows."""
        result = contender.result
        nodes = language.say_counted("{count} node", "{count} nodes", result.nodes)
        cost = language.say("cost {cost}", cost=self._cost(contender))
        own_cost = None if result.cost is None else in_units(result.cost, cost_unit(result.rules))
        if result.rules.algorithm != Algorithm.BFS and own_cost != self._cost(contender):
            cost = language.say("{cost} (its own g is {g})", cost=cost, g=own_cost)
        outcome = cost if result else names.verdict(language, result.verdict)
        return f"{self.short_names[contender.name]}: {nodes}, {outcome}"

    def _title(self, language: Language) -> str:
        return language.move(self.first.start, self.first.goal)

    def _cost(self, contender: Contender) -> str | None:
        return None if contender.comparable_cost is None else in_units(contender.comparable_cost, self.unit)

    def _table(self, language: Language) -> TextTable:
        rows = []
        for each in self.contenders:
            figures = each.result.nodes, self._cost(each), each.result.distance, each.result.length, each.excess
            words = _heuristic(each.result.rules, language) or "-", names.verdict(language, each.result.verdict)
            rows.append([each.name, *words, *map(_figure, figures)])
        return TextTable(
            [language.say("search"), language.say("heuristic"), language.say("verdict")],
            [
                language.say("nodes"),
                language.say("cost"),
                language.say("distance"),
                language.say("length"),
                language.say("excess"),
            ],
            rows,
        )

    def _box(self) -> Box:
        """The part of the map that holds what any of the searches explored."""
        grid = self.first.grid
        seen = {grid.cell(self.first.start), grid.cell(self.first.goal)}
        for each in self.contenders:
            seen.update(each.explored, each.result.route or ())
        return grid.worth_drawing(grid.around(seen), 1)

    def _boards(self) -> list[Board]:
        first, box = self.first, self._box()
        boards = []
        for each in self.contenders:
            board = Board(first.grid, box)
            board.put(marks.EXPLORED, each.explored)
            board.put_route(each.result.route or ())
            board.arrows.clear()
            board.put_ends(first.start, first.goal)
            boards.append(board)
        return boards

    def _closing_notes(self, language: Language) -> list[str]:
        """A picture's notes, with a line for each row of the table, whose other columns a caption has no room for."""
        table, lines = self._table(language), []
        for contender, row in zip(self.contenders, table.rows, strict=True):
            _, *cells = zip(table.word_headings + table.figure_headings, row, strict=True)
            known = (f"{heading} {cell}" for heading, cell in cells if cell != "-")
            lines.append(f"{self.short_names[contender.name]}: {', '.join(known)}")
        return [*lines, *self._notes(language)]

    def _notes(self, language: Language) -> Iterator[str]:
        for each in self.contenders:
            if ends := each.result.ends:
                yield f"{self.short_names[each.name]}: {verdict.where_it_ends(language, ends)}"
        yield language.say(
            "The cost counts {straight} for a straight step and {diagonal} for a diagonal one, times the terrain's.",
            straight=in_units(self.first.rules.straight_cost, self.unit),
            diagonal=in_units(self.first.rules.diagonal_cost, self.unit),
        )
        if unlimited := ", ".join(each.name for each in self.contenders if each.name in CHOICES["algorithm"]):
            yield language.say("{names}: with the first search's costs and moves, and no limits.", names=unlimited)


def _key(language: Language, board: Board) -> Key:
    searched = [(marks.EXPLORED, language.say("registered")), (marks.ROUTE, language.say("route"))]
    return searched + map_key(language, board)


def _heuristic(in_force: Rules, language: Language | None = None) -> str | None:
    """The heuristic's name with its weight. Without a language it is spelt as in a record."""
    if in_force.algorithm in (Algorithm.BFS, Algorithm.DIJKSTRA):
        return None
    name = names.heuristic(language, in_force.heuristic) if language else in_force.heuristic
    return name if in_force.heuristic_weight == 100 else f"{name} {in_force.heuristic_weight}%"


def _figure(number: float | str | None) -> str:
    if number is None:
        return "-"
    return f"{number:.2f}" if isinstance(number, float) else str(number)
