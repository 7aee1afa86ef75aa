# cython: language_level=3, cdivision=True
"""Compiled: Connect Four as a `protocol.Game`.

A board is a bit set, seven bits a column from the bottom up. The seventh stays empty, so that no line wraps round.
A shift by 1 moves a stone up, by 7 across, and by 6 or 8 along a diagonal.
A state is (the stones of the side to move, all stones).
"""

import cython
from cython import ulonglong as Stones

# The lowest cell of each column, every cell, and the cells of the first column.
BOTTOM = cython.declare(Stones, 0x40810204081)
BOARD = cython.declare(Stones, 0x40810204081 * 63)
COLUMN = cython.declare(Stones, 63)
CENTRE_FIRST = (3, 2, 4, 1, 5, 0, 6)
# A proven score is a multiple of this, so that an estimate, which counts at most 69 lines, never passes for one.
UNIT = 100


@cython.cfunc
def count(stones: Stones) -> cython.int:
    total: cython.int = 0
    while stones:
        stones &= stones - 1
        total += 1
    return total


@cython.cfunc
def completing(stones: Stones, step: cython.int) -> Stones:
    """The cells that would make four along one direction."""
    two_behind: Stones = (stones << step) & (stones << 2 * step)
    two_ahead: Stones = (stones >> step) & (stones >> 2 * step)
    three_behind: Stones = two_behind & (stones << 3 * step)
    three_ahead: Stones = two_ahead & (stones >> 3 * step)
    between: Stones = (two_behind & (stones >> step)) | (two_ahead & (stones << step))
    return three_behind | three_ahead | between


@cython.cfunc
def threats(stones: Stones, taken: Stones) -> Stones:
    """The empty cells that would make four."""
    cells: Stones = completing(stones, 1) | completing(stones, 6) | completing(stones, 7) | completing(stones, 8)
    return cells & (BOARD ^ taken)


@cython.cfunc
def playable(taken: Stones) -> Stones:
    """The lowest empty cell of each column. Adding the bottom row carries a bit up into that cell."""
    return (taken + BOTTOM) & BOARD


@cython.cfunc
def lines_within(cells: Stones, step: cython.int) -> cython.int:
    return count(cells & (cells >> step) & (cells >> 2 * step) & (cells >> 3 * step))


@cython.cfunc
def open_lines(cells: Stones) -> cython.int:
    return lines_within(cells, 1) + lines_within(cells, 6) + lines_within(cells, 7) + lines_within(cells, 8)


@cython.cfunc
def safe_moves(mine: Stones, taken: Stones) -> Stones:
    """The moves after which the other side cannot win at once."""
    moves: Stones = playable(taken)
    their_threats: Stones = threats(mine ^ taken, taken)
    forced: Stones = moves & their_threats
    if forced:
        if forced & (forced - 1):  # two or more, and only one can be blocked
            return 0
        moves = forced
    under_their_threats: Stones = their_threats >> 1
    return moves & (BOARD ^ under_their_threats)


def drop(state: tuple[int, int], column: cython.int) -> tuple[tuple[int, int], bool]:
    """The state after a stone in a column from 0 that has room, and whether the stone wins."""
    mine: Stones = state[0]
    taken: Stones = state[1]
    move: Stones = playable(taken) & (COLUMN << 7 * column)
    wins = (move & threats(mine, taken)) != 0
    return (mine ^ taken, taken | move), wins


class ConnectFour:
    """The first player maximises. No state holds four in a row: a state is decided one move before that."""

    def bounds(self, state: tuple[int, int]) -> tuple[int, int]:
        """A win with the move after `n` stones scores (43 - n) // 2, which is 22 less the winner's stones."""
        mine: Stones = state[0]
        taken: Stones = state[1]
        played: cython.int = count(taken)
        low: cython.int = 0
        high: cython.int = 0
        if threats(mine, taken) & playable(taken):  # wins with this move
            low = high = (43 - played) // 2
        elif played < 41 and not safe_moves(mine, taken):  # loses to the reply
            low = high = -((42 - played) // 2)
        elif played < 40:  # at the soonest, wins with its next move or loses to the reply to that
            low, high = -((40 - played) // 2), (41 - played) // 2
        if played & 1:
            low, high = -high, -low
        return low * UNIT, high * UNIT

    def children(self, state: tuple[int, int]) -> list[tuple[int, int]]:
        """The states after each safe move. Moves that make the most threats come first, and then the most central."""
        mine: Stones = state[0]
        taken: Stones = state[1]
        safe: Stones = safe_moves(mine, taken)
        ranked: list[tuple[int, tuple[int, int]]] = []
        column: cython.int
        for column in CENTRE_FIRST:
            move: Stones = safe & (COLUMN << 7 * column)
            if move:
                made: cython.int = count(threats(mine | move, taken | move))
                rank: cython.int = len(ranked) - 8 * made  # one threat outweighs any place among the seven columns
                ranked.append((rank, (mine ^ taken, taken | move)))
        ranked.sort()
        return [entry[1] for entry in ranked]

    def maximises(self, state: tuple[int, int]) -> bool:
        return count(state[1]) & 1 == 0

    def estimate(self, state: tuple[int, int]) -> int:
        """The lines of four still open to the first player, less those open to the second."""
        mine: Stones = state[0]
        taken: Stones = state[1]
        theirs: Stones = mine ^ taken
        lead: cython.int = open_lines(BOARD ^ theirs) - open_lines(BOARD ^ mine)
        return -lead if count(taken) & 1 else lead
