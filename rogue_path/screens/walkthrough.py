"""Where a walk through a search stands: the grids after a step, the open list, and why each node is next."""

from rogue_path.errors import RoguePathError
from rogue_path.grid import Box
from rogue_path.pathfinding.tracing import Trace
from rogue_path.views.locale import Language
from rogue_path.views.reports.open_list import OpenList
from rogue_path.views.reports.trace import ending
from rogue_path.views.reports.trace_scenes import step_title
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.replay import Replay
from rogue_path.wording import xy

MAX_NODES = 50_000


class Walkthrough:
    """Frame 1 follows the first step, and the last frame shows the result."""

    def __init__(self, language: Language, trace: Trace) -> None:
        if trace.result.nodes > MAX_NODES:
            raise RoguePathError(
                f"the keys walk through searches of up to {MAX_NODES} nodes; use trace --steps, or -o FILE.gif"
            )
        self.language = language
        self.replay = Replay(trace.result, list(iter(trace)))  # list(trace) would search again for its length
        self.open_list = OpenList(language, self.replay)
        self.frames = self.replay.steps + 1
        self.go_to(1)

    @property
    def is_last(self) -> bool:
        return self.number == self.frames

    def go_to(self, number: int) -> None:
        language, replay = self.language, self.replay
        self.number = max(1, min(number, self.frames))
        replay.stand_after(self.number)
        if replay.step and not self.is_last:
            self.title, self.subtitle = step_title(language, replay, replay.step), self.open_list.why()
        else:
            *figures, self.title = ending(language, replay.result)
            self.subtitle = "  ".join(figures)

    def view(self, across: int, down: int) -> Box:
        """The part of the search that fits, round the expanded node, or in the last frame round the goal."""
        replay = self.replay
        focus = replay.step.expanded.cell if replay.step else replay.start
        if self.is_last and replay.goal in replay.nodes:
            focus = replay.goal
        row, column = divmod(focus, replay.grid.width)
        return replay.box.part_around(column, row, across, down)

    def boards(self, box: Box) -> list[tuple[str, Board]]:
        """Two captioned boards: one with each node's f, and one with the way to its parent, or at the end the route."""
        replay = self.replay
        numbers, arrows = replay.apart(replay.node_board(box, changes=not self.is_last))
        if self.is_last and replay.result.route is not None:
            return [(self.open_list.names[-1], numbers), (self.language.say("route"), replay.route_board(box))]
        return [(self.open_list.names[-1], numbers), (self.language.say("parent"), arrows)]

    def open_rows(self, most: int) -> list[list[str]]:
        """The open list as a table with headings. Its `order` is that of registration, which breaks most ties."""
        open_list, point = self.open_list, self.replay.grid.point
        rows = (
            [xy(point(node.cell)), *open_list.figures(node), str(node.number + 1)] for node in open_list.first(most)
        )
        return [[self.language.say("cell"), *open_list.names, self.language.say("order")], *rows]
