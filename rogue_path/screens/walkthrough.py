"""Where a walk through a search stands: the grids after a step, the open list, and why each node came next."""

from rogue_path.errors import RoguePathError
from rogue_path.grid import Box
from rogue_path.pathfinding.searcher import Node
from rogue_path.pathfinding.tracing import Trace
from rogue_path.rules import Ties
from rogue_path.views.locale import Language
from rogue_path.views.reports.trace import ending
from rogue_path.views.reports.trace_scenes import step_title
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.replay import Replay
from rogue_path.wording import xy

MAX_NODES = 50_000
RIVALS_NAMED = 2


class Walkthrough:
    """Frame 1 follows the first step, and the last frame shows the result."""

    def __init__(self, language: Language, trace: Trace) -> None:
        if trace.result.nodes > MAX_NODES:
            raise RoguePathError(
                f"the keys walk through searches of up to {MAX_NODES} nodes; use trace --steps, or -o FILE.gif"
            )
        self.language = language
        self.steps = list(trace)
        self.replay = Replay(trace)
        self.frames = len(self.steps) + 1
        self.go_to(1)

    @property
    def is_last(self) -> bool:
        return self.number == self.frames

    def go_to(self, number: int) -> None:
        language, replay = self.language, self.replay
        self.number = max(1, min(number, self.frames))
        self._stand_after(self.number - 1)
        if self.is_last:
            *figures, self.title = ending(language, replay.result)
            self.subtitle = "  ".join(figures)
        else:
            step = self.steps[self.number - 1]
            self.title = step_title(language, replay, step, f"{self.number}/{len(self.steps)}")
            self.subtitle = self._why(step.expanded)  # from the open list as it was before the step
            replay.apply(step)

    def _stand_after(self, steps: int) -> None:
        done = self.replay.step.number if self.replay.step else 0
        if done > steps:
            self.replay.reset()
            done = 0
        for step in self.steps[done:steps]:
            self.replay.apply(step)

    def _open_nodes(self) -> list[Node]:
        direction = -1 if self.replay.result.rules.ties == Ties.LAST else 1
        waiting = (node for cell, node in self.replay.nodes.items() if cell not in self.replay.closed)
        return sorted(waiting, key=lambda node: (node.f, direction * node.number))

    def _why(self, node: Node) -> str:
        language = self.language
        if node.number == 0:
            return language.say("The start is the only open node.")
        f = self.replay.number(node.f)
        rivals = [other.cell for other in self._open_nodes() if other.f == node.f and other.cell != node.cell]
        if not rivals:
            return language.say("It had the smallest f, {f}.", f=f)
        names = " ".join(map(xy, self.replay.grid.points(rivals[:RIVALS_NAMED])))
        if len(rivals) > RIVALS_NAMED:
            names += f" +{len(rivals) - RIVALS_NAMED}"
        tie_breaks = {
            Ties.FIRST: language.say("registered first"),
            Ties.LAST: language.say("registered last"),
            Ties.HEAP: language.say("on top of the heap"),
        }
        won = tie_breaks[Ties(self.replay.result.rules.ties)]
        return language.say("Tied at f {f} with {rivals}, it was {won}.", f=f, rivals=names, won=won)

    def view(self, across: int, down: int) -> Box:
        """As much of the search as fits, round the cell that matters."""
        replay = self.replay
        focus = replay.step.expanded.cell if replay.step else replay.start
        if self.is_last and replay.goal in replay.nodes:
            focus = replay.goal
        row, column = divmod(focus, replay.grid.width)
        return replay.box.part_around(column, row, across, down)

    def boards(self, box: Box) -> tuple[Board, Board]:
        """One with each node's f, and one with the way to its parent, or at the end the route."""
        replay = self.replay
        numbers, arrows = replay.apart(replay.node_board(box, changes=not self.is_last))
        return numbers, replay.route_board(box) if self.is_last and replay.result.route is not None else arrows

    def open_list(self, height: int) -> list[str]:
        replay = self.replay
        waiting = self._open_nodes()
        lines = [self.language.say("open list: {count}", count=len(waiting)), f"{'x,y':>9}{'f':>6}{'g':>6}{'#':>5}"]
        for node in waiting[: max(height - len(lines), 0)]:
            at = xy(replay.grid.point(node.cell))
            lines.append(f"{at:>9} {replay.number(node.f):>5} {replay.number(node.g):>5} {node.number + 1:>4}")
        return lines
