"""A game of Connect Four in progress, and the search as an opponent."""

from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from rogue_path.games.connect_four import FourResult, connect_four
from rogue_path.games.four_position import CELLS, COLUMNS, ROWS, SIDES
from rogue_path.screens.background import CheckIn

SECONDS_A_MOVE = 1.0
IN_A_ROW = 4

Slot = tuple[int, int]
"""A column from 1, and a row from 0 at the bottom."""


class FourGame(NamedTuple):
    moves: str

    @property
    def to_move(self) -> str:
        return SIDES[len(self.moves) % 2]

    @property
    def stones(self) -> dict[Slot, str]:
        """The side of the stone in each slot, in the order of play."""
        moves = self.moves
        return {(int(column), moves.count(column, 0, turn)): SIDES[turn % 2] for turn, column in enumerate(moves)}

    @property
    def winning_slots(self) -> set[Slot]:
        stones = self.stones
        lines = (
            [(column + step * across, row + step * up) for step in range(IN_A_ROW)]
            for column, row in stones
            for across, up in ((1, 0), (0, 1), (1, 1), (1, -1))
        )
        return {slot for line in lines if len(set(map(stones.get, line))) == 1 for slot in line}

    @property
    def winner(self) -> str | None:
        return SIDES[(len(self.moves) - 1) % 2] if self.winning_slots else None

    @property
    def is_over(self) -> bool:
        return len(self.moves) == CELLS or self.winner is not None

    def has_room(self, column: int) -> bool:
        return 1 <= column <= COLUMNS and self.moves.count(str(column)) < ROWS

    def after(self, column: int) -> "FourGame":
        return FourGame(f"{self.moves}{column}")


class _OutOfTime(Exception):
    pass


def reply(game: FourGame, check_in: CheckIn, depth: int | None) -> FourResult:
    """Find the opponent's move. It searches to `depth`, or without one, as deep as it gets in its time."""
    if depth is not None:
        return connect_four(game.moves, depth, progress=check_in)
    deadline = monotonic() + SECONDS_A_MOVE

    def watch_the_clock(*_: object) -> None:
        check_in()
        if monotonic() > deadline:
            raise _OutOfTime

    found = connect_four(game.moves, 1)
    with suppress(_OutOfTime):
        while found.depth is not None and abs(found.score) < 1:  # a whole point is a proved win or loss
            watch_the_clock()
            found = connect_four(game.moves, found.depth + 1, progress=watch_the_clock)
    return found
