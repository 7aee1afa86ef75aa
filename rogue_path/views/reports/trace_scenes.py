"""A traced search as a picture, and as frames."""

from collections.abc import Iterator
from itertools import starmap

from rogue_path.pathfinding.searcher import Step
from rogue_path.rules import Algorithm
from rogue_path.views.locale import Language
from rogue_path.views.reports import names, rules, verdict
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import MAX_FRAMES, MOST_SLIDES, Animation, Scene, frame_stride
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import map_key, node_key
from rogue_path.views.scene.replay import Replay
from rogue_path.wording import xy

FRAME_MILLISECONDS = 450
# A slide takes time for each node and each cell. This many in all take a few seconds.
SLIDE_WORK = 10_000_000
CELLS_WORTH_A_NODE = 8


class TraceScenes:
    """`steps` picks from the search's steps, as from a list."""

    def __init__(self, language: Language, replay: Replay, steps: slice) -> None:
        self.language = language
        self.replay = replay
        self.chosen = replay.chosen(steps)

    def still(self) -> Scene:
        """The whole search; or where the chosen steps stop short of its end, the last of them."""
        if not self.chosen or self.chosen[-1] == self.replay.steps:
            return self._result_scene()
        return self._step_scene(*next(self.replay.growing_boards(self.chosen[-1:])))

    def animation(self) -> Animation:
        return Animation(self._frames(MAX_FRAMES, fleeting=True), FRAME_MILLISECONDS)

    def slides(self) -> Animation:
        box = self.replay.box
        work_a_slide = len(self.replay.nodes) + box.width * box.height // CELLS_WORTH_A_NODE + 1
        most = min(max(SLIDE_WORK // work_a_slide, MAX_FRAMES), MOST_SLIDES)
        return Animation(self._frames(most, fleeting=False), FRAME_MILLISECONDS)

    def _frames(self, most: int, fleeting: bool) -> Iterator[Scene]:
        thinned = self.chosen[:: frame_stride(len(self.chosen), most)]
        yield from starmap(self._step_scene, self.replay.growing_boards(thinned, fleeting))
        self.replay.finish()
        yield self._result_scene()

    def _step_scene(self, step: Step, board: Board) -> Scene:
        return self._scene(board, step_title(self.language, self.replay, step, str(step.number)), changes=True)

    def _result_scene(self) -> Scene:
        language, replay = self.language, self.replay
        board = replay.node_board(changes=False)
        board.route = replay.route_board().route
        scene = self._scene(board, names.verdict(language, replay.result.verdict), changes=False)
        scene.notes.insert(0, verdict.detail(language, replay.result))
        scene.key.append((marks.ROUTE_BAND, language.say("route")))
        return scene

    def _scene(self, board: Board, subtitle: str, changes: bool) -> Scene:
        language, replay, result = self.language, self.replay, self.replay.result
        board.put_ends(result.start, result.goal)
        for place in map(board.place, (replay.start, replay.goal)):
            if place is not None:
                board.numbers.pop(place, None)
        board.number_name, meaning = self._what_numbers_are()
        if replay.unit > 1:
            meaning = language.say("{meaning}, in straight steps", meaning=meaning)
        return Scene(
            board,
            title=f"{language.move(result.start, result.goal)}: {subtitle}",
            key=node_key(language, changes) + map_key(language, board),
            notes=rules.notes(language, result.rules),
            numbers_note=language.say("Numbers are {meaning}. Arrowheads point to the parent.", meaning=meaning),
        )

    def _what_numbers_are(self) -> tuple[str, str]:
        """In a word, and at length. They are what the search orders its nodes by."""
        language = self.language
        match self.replay.result.rules.algorithm:
            case Algorithm.BFS:
                return language.say("steps"), language.say("the steps from the start")
            case Algorithm.DIJKSTRA:
                return "g", language.say("g, the cost from the start")
            case Algorithm.GREEDY:
                return "h", language.say("h, the estimate of the cost to the goal")
        return "f", language.say("f, the cost so far plus the estimate")


def step_title(language: Language, replay: Replay, step: Step, number: str) -> str:
    at = xy(replay.grid.point(step.expanded.cell))
    return language.say("step {step}, around {point}: {nodes} nodes", step=number, point=at, nodes=step.nodes)
