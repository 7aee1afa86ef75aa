"""The state of a traced search after any step, and its boards."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import islice

from rogue_path.grid import Box
from rogue_path.pathfinding.search import SearchResult
from rogue_path.pathfinding.searcher import Node, Step
from rogue_path.pathfinding.tracing import Trace
from rogue_path.views.display import cost_unit, in_units
from rogue_path.views.scene import marks
from rogue_path.views.scene.board import Board

MARGIN = 2
# A goal this near to the searched area is drawn with it.
GOAL_SHOWN_WITHIN = 12
NUMBERS_KEPT = 4096


class Replay:
    """Starts after the last step. `box` and `number_width` suit the whole search, so every grid has one size."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.result: SearchResult = trace.result
        self.grid = self.result.grid
        self.start = self.grid.cell(self.result.start)
        self.goal = self.grid.cell(self.result.goal)
        self.unit = cost_unit(self.result.rules)
        self.number = lru_cache(NUMBERS_KEPT)(partial(in_units, unit=self.unit))
        """An f as it is shown. The cells of a large search share a few of these texts."""
        self.reset()
        self.steps = 0
        greatest_f = 0
        for step in self._ahead:
            self.apply(step)
            self.steps = step.number
            greatest_f = max(greatest_f, step.expanded.f, *(node.f for node in step.registered))
        self.number_width = max(len(self.number(greatest_f)), 2)
        self.box = self._searched_box()

    def _searched_box(self) -> Box:
        searched = self.grid.around([self.start, *self.nodes])
        nearby = self.grid.widen(searched, GOAL_SHOWN_WITHIN)
        if nearby.holds(*self.grid.position(self.result.goal)):
            searched = self.grid.around([self.start, self.goal, *self.nodes])
        return self.grid.worth_drawing(searched, MARGIN)

    def reset(self) -> None:
        self.nodes: dict[int, Node] = {}
        self.closed: set[int] = set()
        self.step: Step | None = None
        self._ahead = iter(self.trace)

    def apply(self, step: Step) -> None:
        self.step = step
        self.closed.add(step.expanded.cell)
        self.closed.difference_update(node.cell for node in step.improved)
        for node in (step.expanded, *step.registered, *step.improved):
            self.nodes[node.cell] = node

    def finish(self) -> None:
        """Go on from the latest step that was visited to the last of all."""
        for step in self._ahead:
            self.apply(step)

    def chosen(self, steps: slice) -> range:
        return range(1, self.steps + 1)[steps]

    def visit(self, numbers: range) -> Iterator[tuple[Step, Iterable[int]]]:
        """Stand after each of these steps in turn, and give the cells that have changed since the one before.

        The search is run again only if one of them has been passed.
        """
        if not numbers:
            return
        if self.step and numbers[0] == self.step.number == numbers[-1]:
            yield self.step, self.nodes
            return
        self.reset()
        touched: set[int] = set()
        for step in islice(self._ahead, numbers[-1]):
            self.apply(step)
            touched.update([node.cell for node in (step.expanded, *step.registered, *step.improved)])
            if step.number in numbers:
                yield step, touched
                touched = set()

    def map_board(self, box: Box | None = None) -> Board:
        board = Board(self.grid, box or self.box)
        board.put_ends(self.result.start, self.result.goal)
        return board

    def node_board(self, box: Box | None = None, changes: bool = True) -> Board:
        """The registered cells, with their f and the way to their parents."""
        board = self.map_board(box)
        self.put_nodes(board, self.nodes)
        if changes:
            self.put_changes(board)
        return board

    def put_nodes(self, board: Board, cells: Iterable[int]) -> None:
        opened, closed = board.code(marks.OPEN), board.code(marks.CLOSED)
        for cell in cells:
            if (place := board.place(cell)) is not None:
                node = self.nodes[cell]
                board.codes[place] = closed if cell in self.closed else opened
                board.numbers[place] = self.number(node.f)
                if cell != self.start:
                    board.arrows[place] = board.heading(cell, node.parent)
        board.number_width = self.number_width

    def put_changes(self, board: Board) -> None:
        if self.step:
            board.put(marks.CHANGED, [node.cell for node in self.step.registered + self.step.improved])
            board.put(marks.EXPANDED, [self.step.expanded.cell])

    def growing_boards(self, numbers: range, fleeting: bool = False) -> Iterator[tuple[Step, Board]]:
        """A board after each of these steps, with numbers and arrows. Each is made from the one before.

        `fleeting` boards share their numbers and arrows, and so each is good only until the next is made.
        """
        board = self.map_board()
        for step, touched in self.visit(numbers):
            self.put_nodes(board, touched)
            frame = board.copy(shared=("numbers", "arrows") if fleeting else ())
            self.put_changes(frame)
            yield step, frame

    def apart(self, board: Board) -> tuple[Board, Board]:
        """Take a board of nodes apart into two: with its numbers alone, and with its arrows alone."""
        numbered, arrowed = board, board.copy()
        numbered.arrows = {}
        arrowed.numbers, arrowed.number_width = {}, 0
        arrowed.put(marks.START, [self.start])
        return numbered, arrowed

    def route_board(self, box: Box | None = None) -> Board:
        board = self.map_board(box)
        board.put_route(self.result.route or ())
        return board
