"""Boards on a terminal: in colour, with coordinates, and lined up.

Terminals disagree on whether ■□☆★ and the arrows are one column wide or two, and cannot be asked without reading
the keyboard. So each such symbol is followed by a space and a move to an absolute column, which is right for both.
"""

from collections.abc import Sequence
from functools import cache
from itertools import starmap, zip_longest
from math import ceil
from unicodedata import east_asian_width

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.control import Control
from rich.style import Style

from rogue_path.views.display import Display
from rogue_path.views.render.layout import RULER_STYLE, in_rows, ruler
from rogue_path.views.scene.board import TERRAIN, Board
from rogue_path.views.scene.costs import cell_marks
from rogue_path.views.scene.key import Key
from rogue_path.views.scene.marks import Mark, arrow

GUTTER = 3
OVERVIEW_RULER_EVERY = 10


@cache
def paint(display: Display, text: str, style: str) -> str:
    return Style.parse(style).render(text, color_system=ColorSystem.EIGHT_BIT) if style and display.colour else text


@cache
def go_to(column: int) -> str:
    return str(Control.move_to_column(column))


def _cell(display: Display, text: str, style: str, width: int, end: int) -> str:
    """A symbol or number that fills `width` columns and ends at the column `end`."""
    if text.isascii():
        return paint(display, text.rjust(width) if width > 2 else text.ljust(width), style)
    if east_asian_width(text) in "WF":
        return paint(display, " " * (width - 2) + text, style)
    # At the right edge a space after a wide symbol would wrap, so the last column is never used; see `room`.
    return paint(display, " " * (width - 2) + text + " ", style) + go_to(end)


def room(display: Display) -> int:
    """The number of columns that may be written in, which leaves out the terminal's last."""
    return max((display.columns or 0) - 1, 8)


def pitch(display: Display, board: Board) -> int:
    """The columns that one cell takes."""
    if board.number_width:
        return max(board.number_width, 2) + 1
    return 1 if display.narrow or (display.ascii and 2 * board.box.width > room(display)) else 2


def label_width(board: Board) -> int:
    """The columns that the y beside each row takes."""
    return 1 + max(len(str(board.y_of(row))) for row in (0, board.box.height - 1))


def draw(display: Display, board: Board, at: int = 0) -> list[str]:
    """The rows, each with its y, and a ruler of x below. The lines are to be printed from the column `at`."""
    width, columns = pitch(display, board), board.box.width
    if at + width * columns <= room(display):
        return _strip(display, board, range(columns), at)
    if width == 1 and not board.arrows:
        return _overview(display, board)
    across = max((room(display) - at - label_width(board)) // width, 1)
    numbered_columns = {place % columns for place in board.numbers}
    lines = []
    for first in range(0, columns, across):
        strip = range(first, min(first + across, columns))
        # An f grid can do without the strips that have no node.
        if not numbered_columns or numbered_columns.intersection(strip):
            lines += _strip(display, board, strip, at)
    return lines


def _strip(display: Display, board: Board, columns: range, at: int) -> list[str]:
    """Every row of some of the board's columns."""
    width = pitch(display, board)
    has_room_for_labels = at + width * len(columns) + label_width(board) <= room(display)
    lines, shown = [], cell_marks(board)
    for row in range(board.box.height):
        cells = []
        for count, column in enumerate(columns, 1):
            place = row * board.box.width + column
            text = _text_at(display, board, place, shown[place])
            cells.append(_cell(display, text, shown[place].style, width, end=at + count * width))
        if has_room_for_labels:
            cells.append(_row_label(display, board, row))
        lines.append("".join(cells))
    xs = [board.x_of(column) for column in columns]
    return [*lines, paint(display, ruler(xs, width, room(display) - 1), RULER_STYLE)]


def _text_at(display: Display, board: Board, place: int, mark: Mark) -> str:
    if place in board.numbers:
        return mark.ascii + board.numbers[place]
    if place in board.arrows:
        return arrow(board.arrows[place], display.ascii)
    return mark.symbol(display.ascii)


def _row_label(display: Display, board: Board, row: int) -> str:
    return paint(display, f" {board.y_of(row)}", RULER_STYLE)


def _overview(display: Display, board: Board) -> list[str]:
    """The lines of a map that is too wide for the terminal, with one character for each block of cells."""
    across = ceil(board.box.width / (room(display) - label_width(board)))
    down = min(2 * across, board.box.height)
    symbols = [paint(display, mark.ascii, mark.style) for mark in board.marks]
    lines = [
        "".join(symbols[code] for code in codes) + _row_label(display, board, number * down)
        for number, codes in enumerate(_shrunk(board, across, down))
    ]
    xs = [board.x_of(column) for column in range(0, board.box.width, across)]
    with_room_for_a_label = xs[:-3]
    labels = "".join(str(x).ljust(OVERVIEW_RULER_EVERY) for x in with_room_for_a_label[::OVERVIEW_RULER_EVERY])
    note = display.language.say_counted(
        "Shrunk to fit: a character is {across}x{count} cell. -o FILE keeps them all.",
        "Shrunk to fit: a character is {across}x{count} cells. -o FILE keeps them all.",
        down,
        across=across,
    )
    return [*lines, paint(display, labels.rstrip(), RULER_STYLE), note]


def _shrunk(board: Board, across: int, down: int) -> list[list[int]]:
    """For each block of cells, the code of its last-drawn mark, or else of its commonest terrain."""
    import numpy as np

    height, width = board.box.height, board.box.width
    cells = np.frombuffer(board.codes, np.uint8).reshape(height, width)
    padded = np.pad(cells, ((0, -height % down), (0, -width % across)), mode="edge")
    blocks = padded.reshape(len(padded) // down, down, -1, across)
    commonest = np.argmax([(blocks == code).sum(axis=(1, 3)) for code in range(len(TERRAIN))], axis=0)
    last_drawn = blocks.max(axis=(1, 3))
    codes: list[list[int]] = np.where(last_drawn >= len(TERRAIN), last_drawn, commonest).tolist()
    return codes


def key_lines(display: Display, key: Key) -> list[str]:
    def written(at: int, entry: tuple[Mark, str]) -> str:
        mark, label = entry
        return f"{_cell(display, mark.symbol(display.ascii) or mark.ascii, mark.style, width=2, end=at + 2)} {label}"

    # An entry's symbol takes two columns, and a space follows it.
    rows = in_rows(key, lambda entry: 3 + cell_len(entry[1]), room(display), GUTTER)
    return [(" " * GUTTER).join(starmap(written, row)).rstrip() for row in rows] or [""]


def side_by_side(display: Display, boards: Sequence[tuple[str, Board]]) -> list[str]:
    """Titled boards, as many across as there is room for. A blank line stands between two bands of them."""

    def width_of(titled: tuple[str, Board]) -> int:
        title, board = titled
        return max(pitch(display, board) * board.box.width + label_width(board), cell_len(title))

    lines = []
    for band in in_rows(boards, width_of, room(display), GUTTER):
        columns = [_from_column(at, [title, *draw(display, board, at)]) for at, (title, board) in band]
        lines += ["", *map("".join, zip_longest(*columns, fillvalue=""))]
    return lines[1:]


def _from_column(at: int, lines: list[str]) -> list[str]:
    return [go_to(at) + line for line in lines] if at else lines
