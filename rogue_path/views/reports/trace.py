"""A traced search as text, records and pictures."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from rogue_path.pathfinding.search import SearchResult
from rogue_path.pathfinding.searcher import Node, Step
from rogue_path.pathfinding.tracing import Trace
from rogue_path.pathfinding.verdict import Verdict
from rogue_path.views.display import Display
from rogue_path.views.locale import Language
from rogue_path.views.report import Picture, Record, Report
from rogue_path.views.reports import rules, verdict
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Block, Figure, Scene, SideBySide
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import node_key
from rogue_path.views.scene.replay import Replay
from rogue_path.wording import xy

if TYPE_CHECKING:
    from rogue_path.views.reports.trace_scenes import TraceScenes


class TraceReport(Report):
    """The report of a trace. `steps` is the slice of the search's steps to show."""

    pictures = (Picture.STILL, Picture.ANIMATION)
    frame_milliseconds = 450

    def __init__(self, name: str, trace: Trace, steps: slice) -> None:
        self.name = name
        self.trace = trace
        self.steps = steps

    def text(self, display: Display) -> Iterator[Block]:
        language, result = display.language, self.trace.result
        replay = Replay(self.trace.result, self.trace)
        yield from _opening(display, replay)
        skipped = self.steps.start
        if skipped and skipped >= replay.steps:
            yield language.say_counted(
                "There is no step {step}: the search has {count} step.",
                "There is no step {step}: the search has {count} steps.",
                replay.steps,
                step=skipped + 1,
            )
        for count, (step, board) in enumerate(replay.growing_boards(replay.chosen(self.steps))):
            if count:
                yield ""
            yield from _grids(display, replay, step, board)
        yield ""
        if result.route is not None:
            yield language.say("(Arrived at the goal. Following the parents back gives the route.)")
            yield Figure(replay.route_board())
        elif result.verdict == Verdict.NODE_LIMIT:
            yield language.say("(Gave up at the node limit.)")
        yield from ending(language, result)

    def records(self) -> Iterator[Record]:
        numbers = self._step_numbers()
        for step in islice(self.trace, numbers.stop - 1):
            if step.number in numbers:
                yield {
                    "step": step.number,
                    "expanded": self.trace.result.grid.point(step.expanded.cell),
                    "nodes": step.nodes,
                    "registered": [self._node_record(node) for node in step.registered],
                    "improved": [self._node_record(node) for node in step.improved],
                }
        yield verdict.record(self.name, self.trace.result)

    def _step_numbers(self) -> range:
        """Counting the steps takes a search of its own, so it is done only for a choice that counts from the end."""
        counts_from_the_end = (self.steps.start or 0) < 0
        end = 1 + len(self.trace) if counts_from_the_end else sys.maxsize
        return range(1, end)[self.steps]

    def _node_record(self, node: Node) -> Record:
        grid = self.trace.result.grid
        return {"at": grid.point(node.cell), "g": node.g, "f": node.f, "parent": grid.point(node.parent)}

    def still(self, language: Language) -> Scene:
        return self._scenes(language).still()

    def animation(self, language: Language) -> Iterator[Scene]:
        return self._scenes(language).animation()

    def slides(self, language: Language) -> Iterator[Scene]:
        return self._scenes(language).slides()

    def _scenes(self, language: Language) -> TraceScenes:
        from rogue_path.views.reports.trace_scenes import TraceScenes

        return TraceScenes(language, Replay(self.trace.result, self.trace), self.steps)


def _opening(display: Display, replay: Replay) -> Iterator[Block]:
    language, result = display.language, replay.result
    board = replay.map_board()
    yield Figure(board)
    corner = xy(board.corner())
    if result.grid.y_up:
        yield language.say("The top left is {corner}, and y grows upward.", corner=corner)
    else:
        yield language.say("The top left is {corner}.", corner=corner)
    in_ascii = display.fitted(board.box.width).ascii
    yield language.say("{symbol}: start", symbol=marks.START.symbol(in_ascii))
    yield language.say("{symbol}: goal", symbol=marks.GOAL.symbol(in_ascii))
    yield language.say("Start: {point}", point=xy(result.start))
    yield language.say("Goal: {point}", point=xy(result.goal))
    yield from rules.notes(language, result.rules)
    if replay.unit > 1:
        yield language.say("f is shown in straight steps.")
    if display.is_terminal:
        yield node_key(language)


def _grids(display: Display, replay: Replay, step: Step, board: Board) -> Iterator[Block]:
    yield ""
    yield display.language.say("***Checking around {point}***", point=xy(replay.grid.point(step.expanded.cell)))
    f, parents = replay.apart(board)
    if display.is_terminal:
        yield SideBySide([("f:", f), ("parent:", parents)])
    else:
        yield from ("f:", f, "", "parent:", parents)
    yield display.language.say("Nodes used: {nodes}", nodes=step.nodes)


def ending(language: Language, result: SearchResult) -> Iterator[str]:
    yield language.say("Nodes used: {nodes}", nodes=result.nodes)
    if result.distance is not None:
        yield language.say("Move distance: {distance}", distance=result.distance)
    if result:
        yield from verdict.ends_notes(language, result.ends)
        yield language.say("***Can move: reachable***")
    else:
        yield language.say("Why: {reason}", reason=verdict.reason(language, result))
        yield language.say("***Cannot move: {verdict}***", verdict=result.verdict)
