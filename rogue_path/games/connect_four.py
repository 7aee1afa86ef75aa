"""Connect Four, a solved game, as an outside check on the alpha-beta search."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from rogue_path.errors import RoguePathError, require_whole
from rogue_path.games.four_lesson import Branch, Lesson, count_minimax_nodes
from rogue_path.games.four_position import GAME, UNIT, Position, as_score
from rogue_path.games.solver import DepthListener, Solver, deepest

# An exact search with more empty cells than this can be long, so estimates are made first to have for Ctrl-C.
QUICK_EMPTY_CELLS = 28
FALLBACK_DEPTHS = (4, 8, 12)
# An estimate this near the depth that was asked for would cost too much of that search's time.
FALLBACK_MARGIN = 2


@dataclass(frozen=True)
class FourResult:
    moves: str
    score: float
    """The score for the side to move: 22 less the winner's stones, negative for a loss, and 0 for a draw.

    An estimate lies within ±0.69.
    """
    best: int
    nodes: int
    depth: int | None
    """Where the search was cut off, which makes the answer an estimate; None if it ran to the end."""
    interrupted: bool = False
    columns: tuple[float | None, ...] | None = None
    """The score of playing each column, or None where it is full. This needs `explain`."""
    tree: tuple[Branch, ...] | None = None
    """The first plies of alpha-beta. This needs `explain` and a depth."""
    minimax_nodes: int | None = None
    """The nodes of a search that prunes nothing, unless they are too many. This needs `explain` and a depth."""


def connect_four(
    moves: str, depth: int | None = None, *, explain: bool = False, progress: DepthListener | None = None
) -> FourResult:
    """Score the position after `moves`, column digits from 1 to 7, and pick the most central of the best columns.

    On Ctrl-C it gives the deepest answer so far, marked `interrupted`.

    >>> won = rogue_path.connect_four("112233")
    >>> won.best, won.score
    (4, 18)
    """
    position = Position(_read_columns(str(moves)))
    last_depth = position.empty_cells
    if depth is not None:
        last_depth = min(require_whole("depth", depth, 1), last_depth)
    answers = _deepen(position, last_depth, progress)
    if explain:
        answers = _explained(answers, position, progress, with_tree=depth is not None)
    result, interrupted = deepest(answers)
    return replace(result, interrupted=True) if interrupted else result


def _read_columns(line: str) -> list[int]:
    line = line.strip()
    digits = re.split(r"\D", line, maxsplit=1)[0]
    if line and not digits:
        raise RoguePathError(f"{line[:20]!r} is not a game; write the columns played, as in 4453")
    # One number after the moves may be a score, as in published test sets. More single columns are no such thing.
    if re.fullmatch(r"[1-7]([\s,;.\-]+[1-7]){2,}[\s,;.]*", line):
        raise RoguePathError("the moves have separators between them; write them together, as in 4453")
    return [int(digit) for digit in digits]


def _deepen(position: Position, last_depth: int, progress: DepthListener | None) -> Iterator[FourResult]:
    fallbacks = []
    if position.empty_cells > QUICK_EMPTY_CELLS:
        fallbacks = [depth for depth in FALLBACK_DEPTHS if depth + FALLBACK_MARGIN < last_depth]
    nodes = 0
    for depth in (*fallbacks, last_depth):
        result = _search(position, depth, nodes, progress)
        nodes = result.nodes
        yield result


def _explained(
    answers: Iterator[FourResult], position: Position, progress: DepthListener | None, with_tree: bool
) -> Iterator[FourResult]:
    """Add the lesson to each answer. Another solver works it out, so that `nodes` stays the cost of the answer."""
    for answer in answers:
        depth = answer.depth or position.empty_cells
        lesson = Lesson(position, depth, Solver(GAME, partial(progress, depth) if progress else None, answer.nodes))
        explained = replace(answer, columns=lesson.columns(), tree=lesson.tree() if with_tree else None)
        yield explained
    if with_tree:
        yield replace(explained, minimax_nodes=count_minimax_nodes(position, depth))


def _search(position: Position, depth: int, earlier_nodes: int, progress: DepthListener | None) -> FourResult:
    is_exact = depth == position.empty_cells
    solver = Solver(GAME, partial(progress, depth) if progress else None, earlier_nodes)
    value = solver.value(position.state, depth, UNIT if is_exact else 1)
    best = position.winning_column()
    if best is None:
        columns = position.columns_by_child()
        best = columns[solver.best_child(position.state, columns, depth, value)]
    own_value = value if GAME.maximises(position.state) else -value
    return FourResult(
        moves=position.moves,
        score=as_score(own_value),
        best=best,
        nodes=solver.nodes,
        depth=None if is_exact else depth,
    )
