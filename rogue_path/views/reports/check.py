"""The answers of `check`: a line, a record or a table row for each click."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from rogue_path.views.points import ManyPoints, Points
from rogue_path.views.report import Record, RecordRun, Report
from rogue_path.views.reports import rules, verdict
from rogue_path.views.safe import printable
from rogue_path.wording import xy

if TYPE_CHECKING:
    from rogue_path.formats.tables.query import Query
    from rogue_path.grid import Point
    from rogue_path.pathfinding.search import SearchResult
    from rogue_path.views.display import Display
    from rogue_path.views.locale import Language

_ENDS_COLUMNS = ("ends_why", "ends_name", "ends_map", "ends_x", "ends_y")


class Answer:
    """One click's result. If a row of a table asked for it, `matches` says whether that row expected it."""

    def __init__(self, result: SearchResult, query: Query | None = None, matches: bool | None = None) -> None:
        self.result = result
        self.query = query
        self.matches = matches


class CheckReport(Report):
    has_rows = True
    is_among_servers = False
    """Whether the table also has rows of a server's map, and so needs their columns."""

    def __init__(self, name: str, answers: Iterable[Answer], with_path: bool, with_nearest: bool = False) -> None:
        self.name = name
        self.answers = answers
        self.with_path = with_path
        self.with_nearest = with_nearest

    def text(self, display: Display) -> Iterator[str]:
        name = printable(self.name)
        for answer in self.answers:
            nearest = self._nearest(answer)
            yield f"{name}: {_line(display.language, answer, nearest)}"
            if display.is_terminal and not answer.query and answer.result.needs not in (None, (None, None)):
                yield "  " + display.language.say("Several clicks may get there: try rogue-path route.")

    def _nearest(self, answer: Answer) -> Point | None:
        result = answer.result
        if not self.with_nearest or result:
            return None
        from rogue_path.analysis.reach import reach

        return reach(result.grid, result.start, result.rules).nearest(result.goal)

    def records(self) -> Iterator[Record | RecordRun]:
        return map(self._record, self.answers)

    def _record(self, answer: Answer) -> Record:
        record = verdict.record(self.name, answer.result, self.with_path)
        if self.with_nearest:
            record["nearest"] = self._nearest(answer)
        if answer.query:
            record |= {"expected": answer.query.expected, "matches": answer.matches}
        return record

    def rows(self) -> Iterator[Record]:
        """The answers as a table. Its `walks` column lets `--queries` check the table again."""
        return map(self._row, self.answers)

    def _row(self, answer: Answer) -> Record:
        result = answer.result
        needs = result.needs
        length = result.length
        row: dict[str, object] = {
            "map": self.name,
            "start_x": result.start[0],
            "start_y": result.start[1],
            "goal_x": result.goal[0],
            "goal_y": result.goal[1],
            "verdict": result.verdict,
            "walks": 1 if result else 0,
            "nodes": result.nodes,
            "distance": result.distance,
            "steps": result.steps,
            "length": None if length is None else round(length, 6),
            "needs_nodes": needs.nodes if needs else None,
            "needs_distance": needs.distance if needs else None,
            "rules": rules.label(result.rules),
        }
        if answer.query:
            row["matches"] = None if answer.matches is None else int(answer.matches)
        if self.with_nearest:
            row["nearest_x"], row["nearest_y"] = self._nearest(answer) or (None, None)
        if self.with_path:
            row["path"] = _spaced(verdict.path_of(result) or [])
        row["cost"] = result.cost
        if self.is_among_servers or result.grid.fixtures:
            row |= dict.fromkeys(_ENDS_COLUMNS)
            if ends := result.ends:
                row |= zip(_ENDS_COLUMNS, (ends.why, ends.name, ends.map, *(ends.at or ())), strict=False)
        return row


def _line(language: Language, answer: Answer, nearest: Point | None) -> str:
    result = answer.result
    text = f"{language.move(result.start, result.goal)}: {result.verdict}: {verdict.detail(language, result)}"
    if nearest:
        text += language.say("; nearest: {point}", point=xy(nearest))
    if answer.query and answer.matches is False:
        text += _miss(language, result, answer.query)
    if not rules.is_default(result.rules):
        text += f" [{rules.label(result.rules)}]"
    return text


def _miss(language: Language, result: SearchResult, query: Query) -> str:
    if query.length is not None:
        found = "-" if result.length is None else f"{result.length:.2f}"
        return language.say("; MISS: length {found}, expected {length}", found=found, length=query.length)
    if query.walks:
        return language.say("; MISS: expected to walk")
    return language.say("; MISS: expected to be refused")


def _spaced(path: Points) -> str:
    if isinstance(path, ManyPoints):
        return " ".join(map(_spaced, path.chunks()))
    return " ".join(f"{x},{y}" for x, y in path)
