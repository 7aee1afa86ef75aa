"""Connect Four as a lesson in alpha-beta: each column's score, the top of the tree, and the whole tree's size."""

from dataclasses import dataclass
from math import inf

from rogue_path.games.four_position import (
    COLUMNS,
    GAME,
    UNIT,
    FourState,
    Position,
    as_score,
    drop,
    open_columns,
)
from rogue_path.games.solver import Solver

TREE_PLIES = 2
# About a second of counting, which is enough for depth 10 from any position.
MOST_COUNTED_POSITIONS = 300_000


@dataclass(frozen=True)
class Branch:
    """A move in the tree. All its numbers are for the side to move at the root, who maximises."""

    column: int
    alpha: float | None = None
    beta: float | None = None
    """The window that the move is searched with. None is an open end."""
    score: float | None = None
    """The move's score, or None if it is pruned. If one of its `replies` is pruned, this is only an upper bound."""
    pruned: bool = False
    replies: tuple["Branch", ...] = ()


class Lesson:
    """The lesson of one position, searched to one depth."""

    def __init__(self, position: Position, depth: int, solver: Solver[FourState]) -> None:
        self._root = position.state
        self._depth = depth
        self._solver = solver
        self._unit = UNIT if depth == position.empty_cells else 1
        self._sign = 1 if GAME.maximises(position.state) else -1

    def columns(self) -> tuple[float | None, ...]:
        scores = {column: self._score(self._root, column, ply=1) for column in open_columns(self._root)}
        return tuple(scores.get(column) for column in range(1, COLUMNS + 1))

    def tree(self) -> tuple[Branch, ...]:
        """Alpha-beta as it is taught: one window that starts wide open, and the most central column first.

        The solver's own tree is not shown, since it is many passes, each with a window that holds no value.
        """
        return self._branches(self._root, 1, -inf, inf)

    def _branches(self, state: FourState, ply: int, alpha: float, beta: float) -> tuple[Branch, ...]:
        branches = []
        for column in open_columns(state):
            if alpha >= beta:
                branches.append(Branch(column, pruned=True))
                continue
            child, wins = drop(state, column)
            is_leaf = wins or ply == min(TREE_PLIES, self._depth)
            replies = () if is_leaf else self._branches(child, ply + 1, alpha, beta)
            is_ours = ply % 2 == 1
            if replies:
                pick = min if is_ours else max
                score = pick(reply.score for reply in replies if reply.score is not None)
            else:
                score = self._score(state, column, ply)
            branches.append(Branch(column, _finite(alpha), _finite(beta), score, replies=replies))
            if is_ours:
                alpha = max(alpha, score)
            else:
                beta = min(beta, score)
        return tuple(branches)

    def _score(self, state: FourState, column: int, ply: int) -> float:
        """The score of a move that is the `ply`-th from the root."""
        child, wins = drop(state, column)
        if wins:  # nothing beats winning at once, so that is what the state itself is worth
            value, _ = GAME.bounds(state)
        else:
            value = self._solver.value(child, self._depth - ply, self._unit)
        return as_score(self._sign * value)


def _finite(bound: float) -> float | None:
    return None if abs(bound) == inf else bound


class _TooManyError(Exception):
    pass


def count_minimax_nodes(position: Position, depth: int) -> int | None:
    """The positions that minimax visits with no pruning, the first included; None if they take too long to count."""
    counts: dict[FourState, int] = {}

    def count(state: FourState, depth: int) -> int:
        columns = open_columns(state)
        if depth == 1:
            return 1 + len(columns)
        # The stones tell the depth, so every way of reaching a state has the same tree below it.
        if state not in counts:
            if len(counts) >= MOST_COUNTED_POSITIONS:
                raise _TooManyError
            total = 1
            for column in columns:
                child, wins = drop(state, column)
                total += 1 if wins else count(child, depth - 1)
            counts[state] = total
        return counts[state]

    try:
        return count(position.state, depth)
    except _TooManyError:
        return None
