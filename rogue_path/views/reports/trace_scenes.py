"""A traced search as a picture, and as frames."""

from collections.abc import Iterable, Iterator

from rogue_path.grid import Box
from rogue_path.pathfinding.searcher import Node, Step
from rogue_path.views.locale import Language
from rogue_path.views.reports import names, rules, verdict
from rogue_path.views.reports.open_list import OpenList
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.frames import MAX_FRAMES, MOST_SLIDES, NodeFacts, SearchState, frame_stride
from rogue_path.views.scene.key import map_key, node_key
from rogue_path.views.scene.replay import Replay
from rogue_path.wording import xy

# A slide takes time for each cell. This many in all take a few seconds.
SLIDE_CELLS = 100_000_000
MOST_WAITING = 40


class TraceScenes:
    """The scenes of a search. `steps` picks from its steps, as from a list."""

    def __init__(self, language: Language, replay: Replay, steps: slice = slice(None)) -> None:
        self.language = language
        self.replay = replay
        self.chosen = replay.chosen(steps)
        self.open_list = OpenList(language, replay)

    def still(self) -> Scene:
        """A picture of the whole search, or of the last chosen step if the search goes on after that."""
        if not self.chosen or self.chosen[-1] == self.replay.steps:
            return self._result_scene()
        return next(self._frames(self.chosen[-1:]))

    def animation(self) -> Iterator[Scene]:
        return self._frames(self.chosen[:: frame_stride(len(self.chosen))])

    def slides(self) -> Iterator[Scene]:
        stride = slide_stride(len(self.chosen), [self.replay.box])
        return self.slides_at(self.chosen[::stride])

    def slides_at(self, numbers: Iterable[int]) -> Iterator[Scene]:
        """The frames of these steps and of the result, each with the state of the search."""
        replay, open_list = self.replay, self.open_list

        def facts(nodes: Iterable[Node]) -> dict[int, NodeFacts]:
            return {node.cell: (node.parent, open_list.figures(node)) for node in nodes}

        figures = {name: self._numbers_note(name) for name in open_list.names}
        # A page takes its numbers from the nodes, so the boards need none.
        for count, scene in enumerate(self._frames(numbers, with_numbers=False)):
            changed = facts(replay.nodes[cell] for cell in (replay.renewed if count else replay.nodes))
            first = open_list.first(MOST_WAITING)
            why = open_list.why(first) if scene.step is not None and scene.step <= replay.steps else ""
            scene.search = SearchState(figures, changed, facts(first), open_list.heading, why)
            yield scene

    def _frames(self, numbers: Iterable[int], with_numbers: bool = True) -> Iterator[Scene]:
        for step, board in self.replay.growing_boards(numbers, with_numbers):
            yield self._scene(board, step.number, step_title(self.language, self.replay, step))
        yield self._result_scene(with_numbers)

    def _result_scene(self, with_numbers: bool = True) -> Scene:
        language, replay, result = self.language, self.replay, self.replay.result
        replay.stand_after(replay.steps)
        board = replay.node_board(changes=False, with_numbers=with_numbers)
        board.route = replay.route_board().route
        scene = self._scene(board, replay.steps + 1, names.verdict(language, result.verdict))
        outcome = [verdict.figures(language, result) if result else verdict.reason(language, result)]
        if result.cost is not None:
            outcome.append(language.say("The route costs {cost}.", cost=replay.number(result.cost)))
        if result:
            outcome += verdict.ends_notes(language, result.ends)
        scene.notes[:0] = outcome
        scene.key.append((marks.ROUTE_BAND, language.say("route")))
        return scene

    def _scene(self, board: Board, step: int, subtitle: str) -> Scene:
        language, replay, result = self.language, self.replay, self.replay.result
        board.put_ends(result.start, result.goal)
        scene = Scene(
            board,
            title=f"{language.move(result.start, result.goal)}: {subtitle}",
            key=node_key(language, changes=step <= replay.steps) + map_key(language, board),
            notes=rules.notes(language, result.rules),
            numbers_note=self._numbers_note(self.open_list.names[-1]),
        )
        scene.step = step
        return scene

    def _numbers_note(self, figure: str) -> str:
        language = self.language
        meaning = {
            "g": language.say("g, the cost from the start"),
            "h": language.say("h, the estimate of the cost to the goal"),
            "f": language.say("f, the cost so far plus the estimate"),
        }.get(figure, language.say("the steps from the start"))
        if self.replay.unit > 1:
            meaning = language.say("{meaning}, in straight steps", meaning=meaning)
        return language.say("Numbers are {meaning}. Arrowheads point to the parent.", meaning=meaning)


def slide_stride(steps: int, boxes: Iterable[Box]) -> int:
    """The distance between the steps that a page with these boards shows."""
    cells = sum(box.width * box.height for box in boxes)
    return frame_stride(steps, min(max(SLIDE_CELLS // cells, MAX_FRAMES), MOST_SLIDES))


def step_title(language: Language, replay: Replay, step: Step) -> str:
    at = xy(replay.grid.point(step.expanded.cell))
    return language.say_counted(
        "step {step} of {last}, around {point}: {count} node",
        "step {step} of {last}, around {point}: {count} nodes",
        step.nodes,
        step=step.number,
        last=replay.steps,
        point=at,
    )
