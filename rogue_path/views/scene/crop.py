"""The same marks on another part of the map, and the small map that shows where a part lies."""

from math import ceil
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from rogue_path.grid import SMALL_SIDE, Box, Grid
from rogue_path.views.scene import heat
from rogue_path.views.scene.board import Board

LOCATOR_SIDE = 160

Scalar = TypeVar("Scalar", bound=np.generic)
Value = TypeVar("Value")


def cropped(board: Board, box: Box) -> Board:
    """The board's marks on another box. Outside the board's own box there is only terrain, and the marks `beyond`."""
    if box == board.box:
        return board
    new = Board(board.grid, box)
    new.marks = list(board.marks)
    _copy_overlap(np.frombuffer(board.codes, np.uint8), board.box, np.frombuffer(new.codes, np.uint8), box)
    for cell, mark in board.beyond.items():
        new.put(mark, [cell])
    if not board.costs:
        new.costs = b""
    new.labels, new.ringed, new.whole_map = board.labels, board.ringed, board.whole_map
    new.route = [place for old in board.route if (place := new.place(board.cell(old))) is not None]
    new.number_name = board.number_name
    new.arrows = _moved(board.arrows, board, new)
    new.numbers, new.number_width = _moved(board.numbers, board, new), board.number_width
    if board.readings:
        values, shown = np.zeros(len(new.codes), np.int64), np.zeros(len(new.codes), np.bool_)
        _copy_overlap(board.readings[0], board.box, values, box)
        _copy_overlap(board.readings[1], board.box, shown, box)
        heat.write_numbers(new, values, shown, board.number_name)
    return new


def _moved(by_place: dict[int, Value], old: Board, new: Board) -> dict[int, Value]:
    if len(new.codes) < len(by_place):
        sources = ((to, old.place(new.cell(to))) for to in range(len(new.codes)))
        return {to: by_place[place] for to, place in sources if place is not None and place in by_place}
    return {to: value for place, value in by_place.items() if (to := new.place(old.cell(place))) is not None}


def _copy_overlap(source: NDArray[Scalar], source_box: Box, target: NDArray[Scalar], target_box: Box) -> None:
    left, top = max(source_box.left, target_box.left), max(source_box.top, target_box.top)
    right, bottom = min(source_box.right, target_box.right), min(source_box.bottom, target_box.bottom)

    def overlap(values: NDArray[Scalar], box: Box) -> NDArray[Scalar]:
        rows = values.reshape(box.height, box.width)
        return rows[top - box.top : bottom - box.top, left - box.left : right - box.left]

    if left < right and top < bottom:
        overlap(target, target_box)[:] = overlap(source, source_box)


class Locator:
    """The whole map, shrunk to at most LOCATOR_SIDE cells a side, and the `part` of that which a board shows."""

    def __init__(self, board: Board) -> None:
        whole = board.whole_map
        self.board = Board(whole.derived(_shrunk))
        stride = _stride(whole)
        left, top = whole.position(board.corner())
        right, bottom = ceil((left + board.box.width) / stride), ceil((top + board.box.height) / stride)
        self.part = Box(left // stride, top // stride, right, bottom)
        self.scale = LOCATOR_SIDE // max(self.board.box.width, self.board.box.height)
        """The side of a cell in pixels, which makes the locator about LOCATOR_SIDE pixels long."""
        self.width, self.height = self.board.box.width * self.scale, self.board.box.height * self.scale


def locator_for(board: Board) -> Locator | None:
    """A locator if the board shows only part of a large map, and otherwise None."""
    whole = board.whole_map
    is_a_part = len(board.codes) < len(whole.cells)
    return Locator(board) if is_a_part and max(whole.width, whole.height) > SMALL_SIDE else None


def _stride(grid: Grid) -> int:
    return ceil(max(grid.width, grid.height) / LOCATOR_SIDE)


def _shrunk(grid: Grid) -> Grid:
    stride = _stride(grid)

    def sample(values: bytes) -> bytes:
        return np.frombuffer(values, np.uint8).reshape(-1, grid.width)[::stride, ::stride].tobytes()

    return Grid(ceil(grid.width / stride), ceil(grid.height / stride), sample(grid.cells), surface=sample(grid.surface))
