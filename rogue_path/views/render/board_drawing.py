"""A board on a surface, with all that lies over its cells, and its axes. `size` is the side of a cell in pixels."""

from collections.abc import Iterator

from rogue_path.views.render.badges import BadgeLayout, label_fill
from rogue_path.views.render.surface import FAINT, INK, SMALL_SIZE, WHITE, Pixel, Surface, outline
from rogue_path.views.scene import marks
from rogue_path.views.scene.board import Board, triggers_in
from rogue_path.views.scene.crop import Locator
from rogue_path.views.scene.marks import Mark

LARGEST_CELL = 36
LEAST_NUMBERED_CELL = 20
LARGEST_NUMBER, DIGIT_WIDTH = 16, 7
# On a fill whose mean channel is below this, numbers are white.
DARK_BELOW = 110
LEAST_RING_RADIUS = 9
RANK_SIDE = 14
# In a piece that has a number: its letter's size and height, and the number's height, as fractions of the cell.
SMALL_LETTER, NUMBER_UNDER_LETTER = 0.32, 0.65
TICK_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 1000)


def cell_size(board: Board, pixels: int, across: int = 1, down: int = 1) -> int:
    """The size that fits so many boards `across` and `down` a picture `pixels` high and a quarter more wide."""
    widest = pixels * 5 // 4 // across // board.box.width
    tallest = pixels // down // board.box.height
    return max(min(widest, tallest, roomy_size(board)), 1)


def roomy_size(board: Board, has_nodes: bool = False) -> int:
    """The size at which a cell has room for everything in it. A page's nodes have numbers and arrowheads."""
    room_for_number = 8 * board.number_width + 12
    room_for_arrows = 14 if has_nodes or (board.arrows and board.numbers) else 0
    return max(LARGEST_CELL, room_for_number + room_for_arrows)


def shows_numbers(board: Board, size: int) -> bool:
    return bool(board.numbers) and size >= max(LEAST_NUMBERED_CELL, DIGIT_WIDTH * board.number_width)


def ink_on(mark: Mark) -> str:
    return WHITE if sum(bytes.fromhex(mark.fill[1:])) < 3 * DARK_BELOW else INK


def ringed_places(board: Board) -> list[tuple[int, str]]:
    """The ringed places, each with its rank if there are several."""
    ranks = ((board.place(cell), str(rank)) for rank, cell in enumerate(board.ringed, 1))
    return [(place, rank if len(board.ringed) > 1 else "") for place, rank in ranks if place is not None]


def route_legs(board: Board) -> Iterator[list[int]]:
    """The route's places, broken wherever it leaves the board."""
    width, leg = board.box.width, board.route[:1]
    for place in board.route[1:]:
        if abs(place % width - leg[-1] % width) > 1 or abs(place // width - leg[-1] // width) > 1:
            yield leg
            leg = []
        leg.append(place)
    if leg:
        yield leg


class BoardDrawing:
    def __init__(self, board: Board, size: int) -> None:
        self.board = board
        self.size = size
        self.width, self.height = board.box.width * size, board.box.height * size
        self.shows_numbers = shows_numbers(board, size)
        self.badges = BadgeLayout(board, size)

    def draw(self, surface: Surface, at: Pixel) -> None:
        self.surface, (self.left, self.top) = surface, at
        surface.cells(at, self.board, self.size)
        outline(surface, at, self.width, self.height, FAINT)
        self._triggers()
        self._route()
        if not self.shows_numbers and self.size >= LEAST_NUMBERED_CELL:
            self._costs()
        self._badges()
        if self.shows_numbers:
            self._numbers()
        self._rings()

    def _corner(self, place: int) -> Pixel:
        row, column = divmod(place, self.board.box.width)
        return self.left + column * self.size, self.top + row * self.size

    def _centre(self, place: int) -> Pixel:
        x, y = self._corner(place)
        return x + self.size // 2, y + self.size // 2

    def _costs(self) -> None:
        for place, cost in enumerate(self.board.costs):
            if cost > 1:
                x, y = self._corner(place)
                self.surface.write((x + 2, y + self.size // 5 + 1), str(cost), self.size // 3, INK)

    def _route(self) -> None:
        if self.shows_numbers:
            # A broad pale band, since a line would strike the numbers out.
            ink, stroke = marks.ROUTE_BAND.ink, self.size // 2
        else:
            ink, stroke = marks.ROUTE.ink, max(self.size // 9, 2)
        for leg in route_legs(self.board):
            self.surface.line([self._centre(place) for place in leg], ink, stroke)

    def _numbers(self) -> None:
        board, size = self.board, self.size
        inks = [ink_on(mark) for mark in board.marks]
        for place, number in board.numbers.items():
            ink, has_letter = inks[board.codes[place]], board.marks[board.codes[place]].shape == "letter"
            if step := board.arrows.get(place):
                self.surface.arrowhead(self._corner(place), step, size, ink if has_letter else marks.WALL.fill)
            x, y = self._centre(place)
            y += round(size * (NUMBER_UNDER_LETTER - 0.5)) if has_letter else 0
            font_size = min(size * 2 // 5, size * 3 // (2 * len(number)), LARGEST_NUMBER)
            self.surface.write((x, y), number, font_size, ink, align=0.5)

    def _triggers(self) -> None:
        for _, box in triggers_in(self.board.grid, self.board.box):
            corner = self.left + box.left * self.size, self.top + box.top * self.size
            outline(self.surface, corner, box.width * self.size, box.height * self.size, marks.TRIGGER.ink, 2)

    def _tag(self, text: str, corner: Pixel, width: int, height: int, fill: str) -> None:
        self.surface.rectangle(corner, width, height, fill)
        centre = corner[0] + width // 2, corner[1] + height // 2
        self.surface.write(centre, text, min(height * 2 // 3, width * 3 // (2 * len(text))), WHITE, align=0.5)

    def _badges(self) -> None:
        """Draw the badges, with a line from each one that was moved to the cell that it stands for."""
        placed = [(badge, (self.left + badge.corner[0], self.top + badge.corner[1])) for badge in self.badges.placed]
        for badge, (x, y) in placed:
            if badge.is_moved:
                ends = [self._centre(badge.place), (x + badge.width // 2, y + badge.height // 2)]
                self.surface.line(ends, WHITE, 4)
                self.surface.line(ends, INK, 2)
        for badge, corner in placed:
            if badge.label:
                self._tag(badge.label, corner, badge.width, badge.height, label_fill(self.board, badge.place))
            else:
                self._piece(badge.place, corner, badge.width)

    def _piece(self, place: int, corner: Pixel, side: int) -> None:
        """A piece whose cell has a number shrinks its letter, to make room for the number."""
        mark = self.board.marks[self.board.codes[place]]
        if self.shows_numbers and place in self.board.numbers:
            small = round(side * SMALL_LETTER)
            self.surface.tile(corner, mark._replace(shape=None), side)
            self.surface.write((corner[0] + side // 2, corner[1] + small), mark.ascii, small, mark.ink, align=0.5)
        else:
            self.surface.tile(corner, mark, side)

    def _rings(self) -> None:
        radius, ringed = max(self.size // 2, LEAST_RING_RADIUS), ringed_places(self.board)
        for place, _ in ringed:
            self.surface.ring(self._centre(place), radius, WHITE, 4)
            self.surface.ring(self._centre(place), radius, marks.RING.ink, 2)
        for place, rank in reversed(ringed):
            if rank:
                x, y = self._centre(place)
                corner = x + radius - RANK_SIDE // 2, y - radius - RANK_SIDE // 2
                self._tag(rank, corner, RANK_SIDE, RANK_SIDE, marks.RING.ink)

    def draw_axes(self, room_on_the_right: int) -> None:
        """Draw the ticks and their numbers. One that would be clipped is moved left, or it would read as another."""
        board, surface, bottom = self.board, self.surface, self.top + self.height
        every = self._tick_step()
        for column in range(board.box.width):
            if (label := board.x_of(column)) % every == 0:
                x, _ = self._centre(column)
                surface.rectangle((x, bottom), 1, 4, FAINT)
                x = min(x, self.left + self.width + room_on_the_right - surface.width_of(str(label), SMALL_SIZE) // 2)
                surface.write((x, bottom + 12), str(label), SMALL_SIZE, FAINT, align=0.5)
        for row in range(board.box.height):
            if (label := board.y_of(row)) % every == 0:
                _, y = self._centre(row * board.box.width)
                surface.rectangle((self.left - 4, y), 4, 1, FAINT)
                surface.write((self.left - 7, y), str(label), SMALL_SIZE, FAINT, align=1)

    def _tick_step(self) -> int:
        """The fewest cells between ticks that keeps their labels apart."""
        end_labels = (str(self.board.x_of(column)) for column in (0, self.board.box.width - 1))
        widest = max(self.surface.width_of(label, SMALL_SIZE) for label in end_labels)
        least_gap = max(widest + 10, 24)
        return next(step for step in TICK_STEPS if step * self.size >= least_gap)


def draw_locator(surface: Surface, locator: Locator, at: Pixel) -> None:
    size, part = locator.scale, locator.part
    BoardDrawing(locator.board, size).draw(surface, at)
    corner = at[0] + part.left * size, at[1] + part.top * size
    outline(surface, corner, part.width * size, part.height * size, WHITE, 3)
    outline(surface, corner, part.width * size, part.height * size, marks.GOAL.fill, 2)
