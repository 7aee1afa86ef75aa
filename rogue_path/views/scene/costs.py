"""Terrain costs on a board. A picture tints each cell; text, with one symbol a cell, needs symbols for them."""

from collections.abc import Iterator
from itertools import count, repeat
from math import log

from rogue_path.grid import FLOOR, MAX_CELL_COST
from rogue_path.views.scene import marks
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.marks import Mark

MUD = "#6b4a12"
LEAST_TINT, MOST_TINT = 0.12, 0.8
STYLE = "color(137)"
# These letters mean nothing in a map, and so are free to stand for costs.
LETTERS = "abcdefhijklmnpqrtuwyzABCDEFHIJKLNOQRTUVWXYZ"
FIRST_IDEOGRAPH = 0x4E00
# For a cell with one of these marks, a printout gives both the mark and the cost. Any other mark hides the cost.
SHARED_MEANINGS = ("reached", "unreached", "monster")
SHARED_MARKS = (marks.IN_SIGHT, marks.SPOT)
SINGLE_MEANINGS = ("start", "goal", "player")


def tint(cost: int) -> float:
    """How much mud covers a cell, from 0 to 1."""
    return 0 if cost <= 1 else LEAST_TINT + (MOST_TINT - LEAST_TINT) * log(cost) / log(MAX_CELL_COST)


def cost_marks(board: Board) -> dict[tuple[int, int], Mark]:
    """The mark for each pair of a code and a cost above 1. Those for plain floor come first, in order of cost."""
    if not board.costs:
        return {}
    pairs = _codes_with_costs(board)
    taken = {mark.ascii for mark in board.marks}
    spare = _symbols_not_in(taken)
    found = {}
    for cost in sorted({cost for _, cost in pairs}):
        symbol = str(cost) if cost <= 9 and str(cost) not in taken else next(spare)
        found[FLOOR, cost] = Mark(marks.full_width(symbol), symbol, STYLE, _muddied(marks.PAPER, cost), cost=cost)
    for code, cost in sorted(pairs):
        mark = board.marks[code]
        if mark.reads_as in SINGLE_MEANINGS:
            found[code, cost] = mark._replace(cost=cost)
        elif mark.reads_as in SHARED_MEANINGS or mark in SHARED_MARKS:
            symbol = next(spare)
            found[code, cost] = mark._replace(glyph=marks.full_width(symbol), ascii=symbol, cost=cost)
    return found


def cell_marks(board: Board) -> list[Mark]:
    """The mark that text shows for each place."""
    with_costs, pairs = cost_marks(board), zip(board.codes, board.costs or repeat(1), strict=False)
    return [with_costs.get(pair) or board.marks[pair[0]] for pair in pairs]


def hides_costs(board: Board) -> bool:
    """Whether text leaves out any cell's cost. A route or a heat map hides costs, so that it stays easy to follow."""
    if not board.costs:
        return max(board.grid.cut(board.grid.costs, board.box), default=1) > 1
    return not _codes_with_costs(board) <= cost_marks(board).keys()


def _codes_with_costs(board: Board) -> set[tuple[int, int]]:
    return {pair for pair in set(zip(board.codes, board.costs, strict=False)) if pair[1] > 1}


def _symbols_not_in(taken: set[str]) -> Iterator[str]:
    yield from (letter for letter in LETTERS if letter not in taken)
    yield from map(chr, count(FIRST_IDEOGRAPH))


def _muddied(colour: str, cost: int) -> str:
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(MUD[1:]), strict=True)
    return "#" + bytes(round(own + (mud - own) * tint(cost)) for own, mud in channels).hex()
