"""Where a board's pieces and labels are drawn when they are larger than their cells, so that none covers another.

A *piece* is a start, a goal, a player or a monster. A page lays them out again at each zoom, in badges.js.
"""

from collections.abc import Iterator
from itertools import product
from math import hypot
from typing import NamedTuple

import numpy as np

from rogue_path.views.render.surface import Pixel
from rogue_path.views.scene import marks
from rogue_path.views.scene.board import Board

MOST_PIECES_OF_A_KIND = 200
# A piece's letter can be read in a cell of so many pixels. In a smaller cell the piece is enlarged.
LEGIBLE_FROM, PIECE_SIDE = 12, 15
LABEL_SIDE, LETTER_WIDTH = 18, 8
# Where a badge may go if its own cell is taken, in its own widths and heights, from the nearest.
MOVES = sorted(product(range(2, -3, -1), range(-2, 3)), key=lambda move: hypot(*move))[1:]


class Badge(NamedTuple):
    place: int
    label: str
    """The text of a label. A piece has none."""
    width: int
    height: int
    corner: Pixel = (0, 0)
    """Its top left corner, from that of the board."""
    is_moved: bool = False


def pieces(board: Board) -> Iterator[int]:
    """The places of the pieces. A kind that is very common stays as small as the other cells."""
    for code, mark in enumerate(board.marks):
        if mark.shape == "letter" and not mark.is_label and board.codes.count(code) <= MOST_PIECES_OF_A_KIND:
            place = -1
            while (place := board.codes.find(code, place + 1)) >= 0:
                yield place


def placed_labels(board: Board) -> list[tuple[int, str]]:
    return [(place, label) for cell, label in board.labels.items() if (place := board.place(cell)) is not None]


def label_fill(board: Board, place: int) -> str:
    """A label has the colour of its cell's mark, unless a piece stands there."""
    mark = board.marks[board.codes[place]]
    return mark.fill if mark.is_label else marks.CLICK.fill


class BadgeLayout:
    """Each badge stands on its own cell if that is free, or else close by. Those with no room are counted."""

    def __init__(self, board: Board, size: int) -> None:
        self._columns, self._size = board.box.width, size
        self._taken = np.zeros((board.box.height * size, board.box.width * size), np.bool_)
        self.placed: list[Badge] = []
        side, height = size if size >= LEGIBLE_FROM else PIECE_SIDE, max(size, LABEL_SIDE)
        wanted = [Badge(place, "", side, side) for place in pieces(board)]
        wanted += [Badge(at, text, max(height, LETTER_WIDTH * len(text)), height) for at, text in placed_labels(board)]
        crowded = [badge for badge in wanted if not self._put(badge, (0, 0))]
        self.left_out = sum(not any(self._put(badge, move) for move in MOVES) for badge in crowded)

    def _put(self, badge: Badge, move: tuple[int, int]) -> bool:
        """Place the badge so far from its cell, but within the board, and tell whether that spot was free."""
        row, column = divmod(badge.place, self._columns)
        bottom, right = self._taken.shape
        left = column * self._size + self._size // 2 - badge.width // 2 + move[0] * (badge.width + 1)
        top = row * self._size + self._size // 2 - badge.height // 2 + move[1] * (badge.height + 1)
        left, top = max(min(left, right - badge.width), 0), max(min(top, bottom - badge.height), 0)
        spot = self._taken[top : top + badge.height, left : left + badge.width]
        if spot.any():
            return False
        spot[:] = True
        self.placed.append(badge._replace(corner=(left, top), is_moved=move != (0, 0)))
        return True
