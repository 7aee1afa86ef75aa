"""A window on a map, with a cursor. It scrolls, and tells what the mouse does in the map's own points."""

from dataclasses import dataclass

from textual import events
from textual.message import Message

from rogue_path.grid import Box, Grid, Point
from rogue_path.screens.drawing import board_strips, cells_that_fit, position_at
from rogue_path.screens.widgets import Canvas
from rogue_path.views.scene.board import Board

# The keys scroll before the cursor is this near an edge, so that what lies ahead can be seen.
LOOKAHEAD = 3
WHEEL_CELLS = 3
LEFT_BUTTON, RIGHT_BUTTON = 1, 3


class MapView(Canvas):
    @dataclass
    class Pressed(Message):
        point: Point
        erases: bool

    @dataclass
    class Pointed(Message):
        point: Point

    class Released(Message):
        pass

    def __init__(self, grid: Grid, cursor: Point) -> None:
        """Only the size and the coordinates of `grid` are used."""
        super().__init__()
        self.grid = grid
        self.cursor = cursor
        self.box = grid.around([grid.cell(cursor)])
        self._is_placed = False

    def draw(self, board: Board) -> None:
        self.show(board_strips(board, self.grid.cell(self.cursor)))

    def point_near(self, column: int, row: int, box: Box) -> Point:
        column, row = max(box.left, min(column, box.right - 1)), max(box.top, min(row, box.bottom - 1))
        return self.grid.point(row * self.grid.width + column)

    def centre(self) -> None:
        self._centre_on(*self.grid.position(self.cursor))

    def follow_cursor(self) -> None:
        column, row = self.grid.position(self.cursor)
        box = self.box
        self._shift(_overshoot(column, box.left, box.right), _overshoot(row, box.top, box.bottom))

    def _centre_on(self, column: int, row: int) -> None:
        self.box = self.grid.box.part_around(column, row, *cells_that_fit(self.grid, self.size))

    def _shift(self, across: int, down: int) -> None:
        box = self.box
        self._centre_on(box.left + box.width // 2 + across, box.top + box.height // 2 + down)

    def on_resize(self) -> None:
        """Keep the top left in place, so that nothing moves under the mouse when the words below take another line."""
        across, down = cells_that_fit(self.grid, self.size)
        self._centre_on(self.box.left + across // 2, self.box.top + down // 2)
        if not (self._is_placed and self.box.holds(*self.grid.position(self.cursor))):
            self.centre()
        self._is_placed = True

    def _position_under(self, event: events.MouseEvent) -> tuple[int, int]:
        return position_at(self.grid, self.box, event.screen_offset - self.region.offset)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        position = self._position_under(event)
        if event.button in (LEFT_BUTTON, RIGHT_BUTTON) and self.box.holds(*position):
            self.capture_mouse()
            self.post_message(self.Pressed(self.point_near(*position, self.box), event.button == RIGHT_BUTTON))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not event.button:  # it may have been let go outside the terminal
            self.on_mouse_up()
        position = self._position_under(event)
        if self.app.mouse_captured is self or self.box.holds(*position):
            self.post_message(self.Pointed(self.point_near(*position, self.box)))

    def on_mouse_up(self) -> None:
        if self.app.mouse_captured is self:
            self.release_mouse()
            self.post_message(self.Released())

    def on_mouse_scroll_down(self, event: events.MouseEvent) -> None:
        self._wheel(event, WHEEL_CELLS, is_sideways=event.shift or event.ctrl)

    def on_mouse_scroll_up(self, event: events.MouseEvent) -> None:
        self._wheel(event, -WHEEL_CELLS, is_sideways=event.shift or event.ctrl)

    def on_mouse_scroll_right(self, event: events.MouseEvent) -> None:
        self._wheel(event, WHEEL_CELLS, is_sideways=True)

    def on_mouse_scroll_left(self, event: events.MouseEvent) -> None:
        self._wheel(event, -WHEEL_CELLS, is_sideways=True)

    def _wheel(self, event: events.MouseEvent, cells: int, is_sideways: bool) -> None:
        self._shift(*((cells, 0) if is_sideways else (0, cells)))
        self.post_message(self.Pointed(self.point_near(*self._position_under(event), self.box)))
        self.post_message(self.Moved())


def _overshoot(at: int, low: int, high: int) -> int:
    """How far a range must move for `at` to be well inside it."""
    margin = min(LOOKAHEAD, (high - low - 1) // 2)
    return min(at - (low + margin), 0) + max(at - (high - 1 - margin), 0)
