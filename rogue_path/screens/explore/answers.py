"""The library's answers about the sketch, each worked out in the background so that none waits for another."""

from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

from textual.message_pump import MessagePump

from rogue_path.analysis.contrasts import explain
from rogue_path.analysis.reach import Reach, reach
from rogue_path.analysis.route import Route, route
from rogue_path.analysis.spots import Spots, spots
from rogue_path.errors import Words
from rogue_path.grid import Grid, Point
from rogue_path.pathfinding.search import SearchResult, search
from rogue_path.pathfinding.spotter import Ranges
from rogue_path.rules import Rules
from rogue_path.screens.background import BackgroundJob, CheckIn
from rogue_path.screens.explore.sketch import Sketch
from rogue_path.views.locale import Language
from rogue_path.views.reports import verdict
from rogue_path.views.reports.contrasts import reason_groups
from rogue_path.views.reports.reach import Group

# Stale answers stay this long, so that quick ones replace them without a blink.
SECONDS_STALE = 0.15


class Overlay(Enum):
    """The answers that can be shown or hidden. Each one's value is the digit that toggles it."""

    REACH = auto()
    REASONS = auto()
    SPOTS = auto()
    ROUTE = auto()


class Standpoint(NamedTuple):
    grid: Grid
    at: Point
    rules: Rules


class Move(NamedTuple):
    grid: Grid
    start: Point
    goal: Point
    rules: Rules


class Click(NamedTuple):
    result: SearchResult
    words: str
    """The verdict in words. They are made in the background too, since the reason for a refusal takes a search."""


class SketchAnswers:
    def __init__(self, listener: MessagePump, language: Language, ranges: Ranges) -> None:
        self._language = language
        self._ranges = ranges
        self.click = BackgroundJob(listener, self._click)
        self.reach = BackgroundJob(listener, _reach)
        self.reasons = BackgroundJob(listener, self._reasons)
        self.spots = BackgroundJob(listener, self._spots)
        self.route = BackgroundJob(listener, _route)
        self._all = self.click, self.reach, self.reasons, self.spots, self.route

    @property
    def are_awaited(self) -> bool:
        return any(job.is_waiting for job in self._all)

    @property
    def problem(self) -> Words | None:
        return next((job.problem for job in self._all if job.problem), None)

    def ask(self, sketch: Sketch, rules: Rules, cursor: Point, layers: Collection[Overlay]) -> None:
        """Only what has changed is worked out again."""
        grid, markers = sketch.terrain, sketch.markers
        start, goal, monster = markers.start, markers.goal, markers.monster
        self.click.ask(Move(grid, start, cursor, rules))
        self.reach.ask(Standpoint(grid, start, rules) if Overlay.REACH in layers else None)
        self.reasons.ask(Standpoint(grid, start, rules) if Overlay.REASONS in layers else None)
        self.spots.ask(Standpoint(grid, monster, rules) if monster and Overlay.SPOTS in layers else None)
        self.route.ask(Move(grid, start, goal, rules) if goal and Overlay.ROUTE in layers else None)

    def forget_stale(self) -> None:
        for job in self._all:
            job.forget_answer_if_stale_for(SECONDS_STALE)

    def withdraw(self) -> None:
        for job in self._all:
            job.ask(None)

    def _click(self, move: Move, _: CheckIn) -> Click:
        result = search(*move)
        return Click(result, f"{result.verdict}, {verdict.detail(self._language, result)}")

    def _reasons(self, standpoint: Standpoint, _: CheckIn) -> list[Group]:
        return reason_groups(self._language, explain(*standpoint))

    def _spots(self, standpoint: Standpoint, _: CheckIn) -> Spots:
        attack_range, monster_range = self._ranges
        return spots(*standpoint, attack_range=attack_range, monster_range=monster_range)


def _reach(standpoint: Standpoint, _: CheckIn) -> Reach:
    return reach(*standpoint)


def _route(move: Move, check_in: CheckIn) -> Route:
    return route(*move, progress=check_in)
