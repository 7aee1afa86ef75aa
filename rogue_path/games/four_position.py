"""A Connect Four position, which checks each move before the compiled board sees it."""

from collections.abc import Sequence
from functools import cache

from rogue_path.errors import RoguePathError
from rogue_path.games._compiled import four_board
from rogue_path.games.protocol import Game

COLUMNS = 7
ROWS = 6
CELLS = COLUMNS * ROWS
SIDES = "XO"
"""The two sides, in the order of play."""
CENTRE_FIRST = [index + 1 for index in four_board.CENTRE_FIRST]

FourState = tuple[int, int]
"""The stones of the side to move, and all stones, as bit sets."""

GAME: Game[FourState] = four_board.ConnectFour()
UNIT = four_board.UNIT
"""What one point of a score is worth in the game's values."""

_TOP_CELLS = {column: 1 << (ROWS + 1) * (column - 1) + ROWS - 1 for column in CENTRE_FIRST}
_TOP_ROW = sum(_TOP_CELLS.values())


def as_score(value: int) -> float:
    """Turn a game's value into a score, which is a whole number unless the value is an estimate."""
    return value // UNIT if value % UNIT == 0 else value / UNIT


def open_columns(state: FourState) -> tuple[int, ...]:
    """The columns that have room, the most central first."""
    return _columns_with_room(state[1] & _TOP_ROW)


@cache
def _columns_with_room(top_row: int) -> tuple[int, ...]:
    return tuple(column for column, cell in _TOP_CELLS.items() if not top_row & cell)


def drop(state: FourState, column: int) -> tuple[FourState, bool]:
    """The state after a stone in one of its `open_columns`, and whether the stone wins."""
    return four_board.drop(state, column - 1)


class Position:
    """A game that has not ended, after stones in these columns, which count from 1."""

    def __init__(self, columns: Sequence[int]) -> None:
        state: FourState = (0, 0)
        for number, column in enumerate(columns, 1):
            if column not in CENTRE_FIRST:
                raise RoguePathError(f"move {number} is in column {column}; the columns are 1 to {COLUMNS}")
            if column not in open_columns(state):
                raise RoguePathError(f"move {number} is in column {column}, which is full")
            state, wins = drop(state, column)
            if wins or number == CELLS:
                raise RoguePathError(f"the game ends with move {number}; give the moves before it")
        self.state = state
        self.moves = "".join([f"{column}" for column in columns])
        self.empty_cells = CELLS - len(columns)

    def winning_column(self) -> int | None:
        """The most central column that makes four at once."""
        for column in open_columns(self.state):
            _, wins = drop(self.state, column)
            if wins:
                return column
        return None

    def columns_by_child(self) -> dict[FourState, int]:
        """The state that each move leads to, the most central column first."""
        return {drop(self.state, column)[0]: column for column in open_columns(self.state)}
