# cython: language_level=3
"""Compiled: alpha-beta search with a transposition table, for any `Game`. `Solver` checks what it is given."""

from collections.abc import Callable, Sequence

import cython

from rogue_path.games.protocol import Game

MAX_TABLE_ENTRIES = 1 << 20
NODES_BETWEEN_CHECK_INS = 1 << 13
BEYOND_ANY_VALUE = 0x7FFFFFF


def next_guess(low: int, high: int, unit: int) -> int:
    """Where to split the values that are still possible. It is at least `low`, and less than `high`."""
    middle = (low + high) // 2
    if high - low <= unit:
        return middle
    # A quick win or loss is far cheaper to rule out than a value near a draw, so the first questions lean out.
    guess = min(middle, low // 2) if middle <= 0 else max(middle, high // 2)
    return max(guess - guess % unit, low)


@cython.final
@cython.cclass
class AlphaBeta:
    """A state is opaque here: it is only hashed, and handed back to the game."""

    nodes = cython.declare(cython.longlong, visibility="readonly")
    bounds: Callable[[object], tuple[int, int]]
    children: Callable[[object], Sequence[object]]
    maximises: Callable[[object], bool]
    estimate: Callable[[object], int]
    check_in: Callable[[int], object]
    # For each state: the depth that it was searched to, and the least and the greatest value that it can have there.
    table: dict[object, tuple[int, int, int]]
    infinity: cython.int

    def __init__(self, game: Game[object], check_in: Callable[[int], object]) -> None:
        self.bounds = game.bounds
        self.children = game.children
        self.maximises = game.maximises
        self.estimate = game.estimate
        self.check_in = check_in
        self.table = {}
        self.nodes = 0
        self.infinity = BEYOND_ANY_VALUE

    def solve(self, state: object, depth: cython.int, unit: cython.int) -> int:
        """The state's value, found by asking only "is it above this?", which prunes far more than a wide window."""
        low, high = self.bounds(state)
        while low < high:
            guess = next_guess(low, high, unit)
            found = self.value(state, depth, guess, guess + 1)
            if found > guess:
                low = found
            else:
                high = found
        return low

    def attains(self, child: object, depth: cython.int, value: cython.int, maximiser: cython.bint) -> bool:
        """Whether a move keeps the `value` of the state that it was made from."""
        if maximiser:
            return self.value(child, depth, value - 1, value) >= value
        return self.value(child, depth, value, value + 1) <= value

    @cython.cfunc
    def value(self, state: object, depth: cython.int, alpha: cython.int, beta: cython.int) -> cython.int:
        """Give the state's value if it lies between alpha and beta, or else a bound on the side where it falls."""
        self.nodes += 1
        if self.nodes % NODES_BETWEEN_CHECK_INS == 0:
            self.check_in(self.nodes)
        low: cython.int
        high: cython.int
        # A pruned value is only a bound, so the table holds a range, and only for the depth that it was found at.
        known = self.table.get(state)
        if known is not None and known[0] == depth:
            _, low, high = known
        else:
            low, high = self.bounds(state)
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        best: cython.int
        if depth == 0:
            best = self.estimate(state)
            return max(low, min(best, high))
        alpha, beta = max(alpha, low), min(beta, high)
        best = self.best_child(state, depth, alpha, beta)
        best = max(low, min(best, high))
        if best > alpha:
            low = best
        if best < beta:
            high = best
        if len(self.table) >= MAX_TABLE_ENTRIES:
            self.table.clear()
        self.table[state] = depth, low, high
        return best

    @cython.cfunc
    def best_child(self, state: object, depth: cython.int, alpha: cython.int, beta: cython.int) -> cython.int:
        """The value of the best move, or of the first that is too good for the other side to allow."""
        best: cython.int
        if self.maximises(state):
            best = -self.infinity
            for child in self.children(state):
                best = max(best, self.value(child, depth - 1, max(alpha, best), beta))
                if best >= beta:
                    break
        else:
            best = self.infinity
            for child in self.children(state):
                best = min(best, self.value(child, depth - 1, alpha, min(beta, best)))
                if best <= alpha:
                    break
        return best
