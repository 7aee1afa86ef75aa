"""Where a board's pieces and labels are drawn when they are larger than their cells, so that none covers another.

A *piece* is a start, a goal, a player or a monster. A page lays them out again at each zoom, in badges.js.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from rogue_path.views.render.surface import Pixel
from rogue_path.views.scene import marks
from rogue_path.views.scene.board import Board

MOST_PIECES_OF_A_KIND = 200
# A piece's letter can be read in a cell of so many pixels. In a smaller cell the piece is enlarged.
LEGIBLE_FROM, PIECE_SIDE = 12, 15
LABEL_SIDE, LETTER_WIDTH = 18, 8
# A badge that is moved is small and stands off, with a line to its cell, so that it is not taken for another cell's.
MOVED_GAP = 6
# Moving more badges than this would bury the map, and take long.
MOST_MOVED = 200
# Where a badge may go if its own cell is taken, in its own widths and heights. The nearest spots come first,
# and of those the diagonal ones, which are the least likely to lie on a route.
MOVES = sorted(product(range(2, -3, -1), range(-2, 3)), key=lambda move: (max(map(abs, move)), 0 in move))[1:]


class Badge(NamedTuple):
    place: int
    label: str
    """The text of a label. A piece has none."""
    width: int
    height: int
    corner: Pixel
    """Its top left corner, from that of the board."""
    is_moved: bool


def pieces(board: Board) -> Iterator[int]:
    """The places of the pieces, from the mark that was put on top. A very common kind stays as small as its cells."""
    for code, mark in reversed(list(enumerate(board.marks))):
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
        wanted = [*((place, "") for place in pieces(board)), *placed_labels(board)]
        crowded = [each for each in wanted if not self._put(*each, (0, 0))]
        moved = [each for each in crowded[:MOST_MOVED] if any(self._put(*each, move) for move in MOVES)]
        self.left_out = len(crowded) - len(moved)

    def _put(self, place: int, label: str, move: tuple[int, int]) -> bool:
        """Put a badge so far from its cell, but within the board, and tell whether that spot was free."""
        is_moved = move != (0, 0)
        own_width, own_height = _measures(label, self._size)
        width, height = _measures(label, 0) if is_moved else (own_width, own_height)
        row, column = divmod(place, self._columns)
        x = column * self._size + self._size // 2 + move[0] * ((own_width + width) // 2 + MOVED_GAP)
        y = row * self._size + self._size // 2 + move[1] * ((own_height + height) // 2 + MOVED_GAP)
        bottom, right = self._taken.shape
        left, top = max(min(x - width // 2, right - width), 0), max(min(y - height // 2, bottom - height), 0)
        spot = self._taken[top : top + height, left : left + width]
        if spot.any():
            return False
        spot[:] = True
        self.placed.append(Badge(place, label, width, height, (left, top), is_moved))
        return True


def _measures(label: str, size: int) -> tuple[int, int]:
    """The width and height of a badge among cells of this size. An empty label means a piece."""
    if not label:
        return (size, size) if size >= LEGIBLE_FROM else (PIECE_SIDE, PIECE_SIDE)
    return max(size, LABEL_SIDE, LETTER_WIDTH * len(label)), max(size, LABEL_SIDE)
