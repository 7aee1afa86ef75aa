"""Boards and their keys as Textual's strips.

Only ASCII is used, since terminals disagree on whether ■□☆★ are one column wide or two. A cell takes two columns, so
it is about square, and its second column has room for a terrain cost or the cursor.
"""

from itertools import groupby, repeat
from operator import itemgetter

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Size
from textual.strip import Strip

from rogue_path.grid import Box, Grid
from rogue_path.views.locale import Language
from rogue_path.views.render.layout import RULER_STYLE, ruler
from rogue_path.views.scene import costs, marks
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import Key
from rogue_path.views.scene.marks import Mark

PITCH = 2
WALL_STYLE = "color(245) on color(241)"
CURSOR = "<"
# Reversed, so that it stands out under NO_COLOR too.
CURSOR_STYLE = "bold reverse color(226) on color(16)"
GREAT_COST = "+"
ARROWS = {
    (0, -1): "^ ", (1, 0): "> ", (0, 1): "v ", (-1, 0): "< ",
    (1, 1): "v>", (-1, -1): "<^", (1, -1): "^>", (-1, 1): "<v",
}  # fmt: skip

Piece = tuple[str, str]
"""Text and its style."""


def strip(*pieces: Piece) -> Strip:
    return Strip([Segment(text, Style.parse(style)) for text, style in pieces])


def label_width(grid: Grid) -> int:
    """The columns that each row's y takes. This is the same all over the map, so that scrolling shifts nothing."""
    return 1 + max(len(str(y)) for _, y in grid.corners(grid.box))


def cells_that_fit(grid: Grid, size: Size, pitch: int = PITCH) -> tuple[int, int]:
    """How many cells fit across and down, beside the coordinates."""
    return max((size.width - label_width(grid)) // pitch, 1), max(size.height - 1, 1)


def position_at(grid: Grid, box: Box, offset: Offset) -> tuple[int, int]:
    """The map's column and row under a spot of a drawn board. They may lie outside the board."""
    return box.left + (offset.x - label_width(grid)) // PITCH, box.top + offset.y - 1


def board_strips(board: Board, cursor: int | None = None, pitch: int = PITCH) -> list[Strip]:
    """Draw a ruler of x, and then each row after its y. `cursor` is a cell, and `pitch` the columns that one takes."""
    cells = _cells(board, pitch)
    if cursor is not None and (place := board.place(cursor)) is not None:
        cells[place] = cells[place][0][0] + CURSOR, CURSOR_STYLE
    margin, width = label_width(board.grid), board.box.width
    xs = [board.x_of(column) for column in range(width)]
    strips = [strip((" " * margin + ruler(xs, pitch, width * pitch), RULER_STYLE))]
    for row in range(board.box.height):
        label = f"{board.y_of(row)} ".rjust(margin)
        runs = groupby(cells[row * width : (row + 1) * width], itemgetter(1))
        strips.append(strip((label, RULER_STYLE), *(("".join(map(itemgetter(0), run)), style) for style, run in runs)))
    return strips


def _cells(board: Board, pitch: int) -> list[Piece]:
    pairs = list(zip(board.codes, board.costs or repeat(1), strict=False))
    looks = {(code, cost): _cell(board.marks[code], cost, pitch) for code, cost in set(pairs)}
    cells = [looks[pair] for pair in pairs]
    for place, step in board.arrows.items():
        cells[place] = ARROWS[step].rjust(pitch), board.marks[board.codes[place]].style
    for place, number in board.numbers.items():
        mark = board.marks[board.codes[place]]
        cells[place] = (mark.ascii + number).rjust(pitch), mark.style
    return cells


def _cell(mark: Mark, cost: int, pitch: int) -> Piece:
    if mark == marks.WALL:
        return mark.ascii * pitch, WALL_STYLE
    if mark == marks.GAP:
        return mark.ascii * pitch, mark.style
    if cost == 1 or mark.ascii.isdigit():  # two digits would read as one number
        return mark.ascii.ljust(PITCH).rjust(pitch), mark.style
    text = mark.ascii + (str(cost) if cost <= 9 else GREAT_COST)
    return text.rjust(pitch), costs.STYLE if mark == marks.FLOOR else mark.style


def key_strips(key: Key) -> list[Strip]:
    """Draw each entry of a key, except those for terrain costs, which `cost_strips` sums up."""
    return [strip(_symbol(mark), (f" {label}", "")) for mark, label in key if mark.cost == 1]


def _symbol(mark: Mark) -> Piece:
    text, style = _cell(mark, 1, PITCH)
    return text.strip() or " ", style


def cost_strips(language: Language, grid: Grid) -> list[Strip]:
    if not grid.costs:
        return []
    return [strip(_cell(marks.FLOOR, 3, PITCH), (" " + language.say("cost {cost}", cost=3), ""))]
