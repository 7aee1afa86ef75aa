"""Boards for a pipe or a file: every cell is one symbol, in the layout that reads back as a map."""

from collections.abc import Sequence

from rogue_path.views.display import Display
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.costs import cell_marks
from rogue_path.views.scene.key import Key
from rogue_path.views.scene.marks import arrow

COLUMNS = 130
GUTTER = 3


def draw(display: Display, board: Board) -> list[str]:
    # A symbol counts as two columns, as in a Japanese font. Numbers that are wider widen every cell.
    if display.ascii:
        width = board.number_width + 1 if board.number_width else 0
        symbols = [mark.ascii.rjust(width) for mark in board.marks]
    else:
        width = board.number_width + 1 if board.number_width > 2 else 2
        symbols = [mark.glyph.rjust(width - 1) for mark in board.marks]
    columns = board.box.width
    row_starts = range(0, len(board.codes), columns)
    if not (board.numbers or board.arrows or board.costs):
        codes = board.codes.decode("latin-1")
        return [codes[first : first + columns].translate(symbols) for first in row_starts]
    if board.costs:
        symbol_width = width if display.ascii else width - 1
        cells = [mark.symbol(display.ascii).rjust(symbol_width) for mark in cell_marks(board)]
    else:
        cells = [symbols[code] for code in board.codes]
    for place, step in board.arrows.items():
        cells[place] = arrow(step, display.ascii)
    for place, number in board.numbers.items():
        cells[place] = number.rjust(width)
    return ["".join(cells[first : first + columns]) for first in row_starts]


def key_lines(display: Display, key: Key) -> list[str]:
    return [f"{mark.symbol(display.ascii)} {label}" for mark, label in key]


def side_by_side(display: Display, boards: Sequence[tuple[str, Board]]) -> list[str]:
    """Titled boards of one size, as many across as there is room for."""
    _, first_board = boards[0]
    width = first_board.box.width * (1 if display.ascii else 2)
    pitch = max(width, *(len(title) for title, _ in boards)) + GUTTER
    across = max(COLUMNS // pitch, 1)
    gap = " " * (pitch - width)
    lines: list[str] = []
    for first in range(0, len(boards), across):
        band = boards[first : first + across]
        if lines:
            lines.append("")
        lines.append("".join(title.ljust(pitch) for title, _ in band).rstrip())
        drawn = [draw(display, board) for _, board in band]
        lines += [gap.join(rows) for rows in zip(*drawn, strict=True)]
    return lines
