"""Several searches of one move: a table, and their explored areas side by side."""

from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import fill

from rogue_path.analysis.compare import Contender
from rogue_path.rules import CHOICES, Algorithm, Rules
from rogue_path.views.display import Display, cost_unit, in_units
from rogue_path.views.locale import Language
from rogue_path.views.report import Picture, Record, Report
from rogue_path.views.reports import names, rules, verdict
from rogue_path.views.reports.paths import short_names
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Block, Panels, Scene, SideBySide, Table
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import Key, map_key


@dataclass
class CompareReport(Report):
    name: str
    contenders: list[Contender]

    pictures = (Picture.STILL,)

    def records(self) -> Iterator[Record]:
        """A verdict's record, between the row's name and its excess length. The rules are always named."""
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
        yield from (fill(note, display.columns) if display.columns else note for note in self._notes(language))

    def still(self, language: Language) -> Panels:
        short = short_names(each.name for each in self.contenders)
        scenes = [
            Scene(
                board,
                f"{short[each.name]}: {_outcome(language, each, self._cost(each))}",
                _key(language, board),
                self._notes(language),
            )
            for each, board in zip(self.contenders, self._boards(), strict=True)
        ]
        return Panels(self._title(language), scenes)

    def _title(self, language: Language) -> str:
        first = self.contenders[0].result
        return language.move(first.start, first.goal)

    @property
    def _unit(self) -> int:
        return cost_unit(self.contenders[0].result.rules)

    def _cost(self, contender: Contender) -> str | None:
        return None if contender.comparable_cost is None else in_units(contender.comparable_cost, self._unit)

    def _table(self, language: Language) -> Table:
        rows = []
        for each in self.contenders:
            figures = each.result.nodes, self._cost(each), each.result.distance, each.result.length, each.excess
            words = _heuristic(each.result.rules, language) or "-", names.verdict(language, each.result.verdict)
            rows.append([each.name, *words, *map(_figure, figures)])
        return Table(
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

    def _boards(self) -> list[Board]:
        """All of one box, which holds what any of the searches explored."""
        first = self.contenders[0].result
        grid = first.grid
        seen = {grid.cell(first.start), grid.cell(first.goal)}
        for each in self.contenders:
            seen.update(each.explored, each.result.route or ())
        box = grid.worth_drawing(grid.around(seen), 1)
        boards = []
        for each in self.contenders:
            board = Board(grid, box)
            board.put(marks.EXPLORED, each.explored)
            board.put_route(each.result.route or ())
            board.arrows.clear()
            board.put_ends(first.start, first.goal)
            boards.append(board)
        return boards

    def _notes(self, language: Language) -> list[str]:
        unlimited = ", ".join(each.name for each in self.contenders if each.name in CHOICES["algorithm"])
        first = self.contenders[0].result.rules
        cost = language.say(
            "The cost counts {straight} for a straight step and {diagonal} for a diagonal one, times the terrain's.",
            straight=in_units(first.straight_cost, self._unit),
            diagonal=in_units(first.diagonal_cost, self._unit),
        )
        if not unlimited:
            return [cost]
        return [cost, language.say("{names}: with the first search's costs and moves, and no limits.", names=unlimited)]


def _key(language: Language, board: Board) -> Key:
    searched = [(marks.EXPLORED, language.say("registered")), (marks.ROUTE, language.say("route"))]
    return searched + map_key(language, board)


def _outcome(language: Language, contender: Contender, route_cost: str | None) -> str:
    result = contender.result
    nodes = language.say("{nodes} nodes", nodes=result.nodes)
    cost = language.say("cost {cost}", cost=route_cost)
    return f"{nodes}, {cost if result else names.verdict(language, result.verdict)}"


def _heuristic(in_force: Rules, language: Language | None = None) -> str | None:
    """With no language, as a record has it."""
    if in_force.algorithm in (Algorithm.BFS, Algorithm.DIJKSTRA):
        return None
    name = names.heuristic(language, in_force.heuristic) if language else in_force.heuristic
    return name if in_force.heuristic_weight == 100 else f"{name} {in_force.heuristic_weight}%"


def _figure(number: float | str | None) -> str:
    if number is None:
        return "-"
    return f"{number:.2f}" if isinstance(number, float) else str(number)
