"""The state of a traced search after any step, and its boards."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from operator import attrgetter

from rogue_path.grid import Box
from rogue_path.pathfinding.search import SearchResult
from rogue_path.pathfinding.searcher import Node, Step
from rogue_path.views.display import cost_unit, in_units
from rogue_path.views.scene import marks
from rogue_path.views.scene.board import Board

MARGIN = 2
# A goal this near to the searched area is drawn with it.
GOAL_SHOWN_WITHIN = 12
NUMBERS_KEPT = 4096
_CELL, _F = attrgetter("cell"), attrgetter("f")


class Replay:
    """The nodes of a search after any one of its `steps`, at first the last. It may read the steps many times.

    `box` and `number_width` suit the whole search, so every grid has one size.
    """

    def __init__(self, result: SearchResult, steps: Iterable[Step]) -> None:
        self.result = result
        self.grid = result.grid
        self.start = self.grid.cell(result.start)
        self.goal = self.grid.cell(result.goal)
        self.unit = cost_unit(result.rules)
        self.number = lru_cache(NUMBERS_KEPT)(partial(in_units, unit=self.unit))
        """Gives a cost as it is shown. The cells of a large search share a few of these texts."""
        self._all_steps = steps
        self._reset()
        greatest_f = 0
        while step := self.upcoming:
            self._apply(step)
            greatest_f = max(greatest_f, step.expanded.f, *map(_F, step.registered))
        self.steps = self._done
        self.number_width = max(len(self.number(greatest_f)), 2)
        self.box = self._searched_box()

    def _searched_box(self) -> Box:
        searched = self.grid.around([self.start, *self.nodes])
        nearby = self.grid.widen(searched, GOAL_SHOWN_WITHIN)
        if nearby.holds(*self.grid.position(self.result.goal)):
            searched = self.grid.around([self.start, self.goal, *self.nodes])
        return self.grid.worth_drawing(searched, MARGIN)

    def _reset(self) -> None:
        self.nodes: dict[int, Node] = {}
        self.open: set[int] = set()
        self.renewed: set[int] = set()
        """The cells whose nodes were registered or improved in the latest `stand_after`."""
        self.expanded: set[int] = set()
        """The cells whose nodes were expanded in it."""
        self.step: Step | None = None
        self._ahead = iter(self._all_steps)
        self.upcoming = next(self._ahead, None)

    @property
    def _done(self) -> int:
        return self.step.number if self.step else 0

    def _apply(self, step: Step) -> None:
        self.step, self.upcoming = step, next(self._ahead, None)
        self.nodes[step.expanded.cell] = step.expanded
        self.open.discard(step.expanded.cell)
        for node in step.registered + step.improved:
            self.nodes[node.cell] = node
            self.open.add(node.cell)

    def stand_after(self, number: int) -> None:
        """Go to just after a step. The search is replayed from its start only if that step has been passed."""
        if number < self._done:
            self._reset()
        self.renewed, self.expanded = set(), set()
        while (step := self.upcoming) and step.number <= number:
            self._apply(step)
            self.expanded.add(step.expanded.cell)
            self.renewed.update(map(_CELL, step.registered + step.improved))

    def chosen(self, steps: slice) -> range:
        return range(1, self.steps + 1)[steps]

    def map_board(self, box: Box | None = None) -> Board:
        board = Board(self.grid, box or self.box)
        board.put_ends(self.result.start, self.result.goal)
        return board

    def node_board(self, box: Box | None = None, changes: bool = True, with_numbers: bool = True) -> Board:
        """The registered cells, with their f and the way to their parents."""
        board = self.map_board(box)
        self.put_nodes(board, self.nodes, with_numbers)
        if changes:
            self.put_changes(board)
        return board

    def put_nodes(self, board: Board, cells: Iterable[int], with_numbers: bool = True) -> None:
        opened, closed = board.code(marks.OPEN), board.code(marks.CLOSED)
        for cell in cells:
            if (place := board.place(cell)) is not None:
                board.codes[place] = opened if cell in self.open else closed
                if with_numbers:
                    node = self.nodes[cell]
                    board.numbers[place] = self.number(node.f)
                    if cell != self.start:
                        board.arrows[place] = board.heading(cell, node.parent)
        board.number_width = self.number_width

    def put_changes(self, board: Board) -> None:
        if self.step:
            board.put(marks.CHANGED, [node.cell for node in self.step.registered + self.step.improved])
            board.put(marks.EXPANDED, [self.step.expanded.cell])

    def growing_boards(self, numbers: Iterable[int], with_numbers: bool = True) -> Iterator[tuple[Step, Board]]:
        """A board after each of these steps. Each is made from the one before, and is good only until the next."""
        board = self.map_board()
        for count, number in enumerate(numbers):
            self.stand_after(number)
            assert self.step
            self.put_nodes(board, self.renewed | self.expanded if count else self.nodes, with_numbers)
            frame = board.copy()
            self.put_changes(frame)
            yield self.step, frame

    def apart(self, board: Board) -> tuple[Board, Board]:
        """Take a board of nodes apart into two: with its numbers alone, and with its arrows alone."""
        numbered, arrowed = board, board.copy()
        numbered.numbers, numbered.arrows = dict(board.numbers), {}
        arrowed.numbers, arrowed.number_width, arrowed.arrows = {}, 0, dict(arrowed.arrows)
        arrowed.put(marks.START, [self.start])
        return numbered, arrowed

    def route_board(self, box: Box | None = None) -> Board:
        board = self.map_board(box)
        board.put_route(self.result.route or ())
        return board
