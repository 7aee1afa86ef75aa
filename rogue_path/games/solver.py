"""The alpha-beta search as the games use it: checked, typed, and open to Ctrl-C."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar, cast

from rogue_path.errors import require_whole
from rogue_path.games._compiled.alphabeta import BEYOND_ANY_VALUE, AlphaBeta
from rogue_path.games.protocol import Game, State

# The search recurses once for each single move.
MAX_DEPTH = 800

Answer = TypeVar("Answer")

DepthListener = Callable[[int, int], object]
"""A search calls such a function now and then, with the depth being searched and the nodes so far."""


class Solver(Generic[State]):
    """Gives exactly the values of plain minimax to the same depth, with each estimate held within the game's bounds.

    `on_nodes` is called now and then with `nodes`, which count on from `earlier_nodes`.
    """

    def __init__(
        self, game: Game[State], on_nodes: Callable[[int], object] | None = None, earlier_nodes: int = 0
    ) -> None:
        def check_in(own_nodes: int) -> None:
            # Compiled code notices Ctrl-C only when it calls Python code, so it calls this even with nobody to tell.
            if on_nodes:
                on_nodes(earlier_nodes + own_nodes)

        self._game = game
        self._earlier_nodes = earlier_nodes
        self._search = AlphaBeta(cast(Game[object], game), check_in)

    @property
    def nodes(self) -> int:
        return self._earlier_nodes + self._search.nodes

    def value(self, state: State, depth: int, unit: int = 1) -> int:
        """The value of a state. `unit`, the least difference expected between values, changes only the speed."""
        for bound in self._game.bounds(state):
            require_whole("a game's value", bound, -BEYOND_ANY_VALUE + 1, BEYOND_ANY_VALUE - 1)
        return self._search.solve(state, require_whole("depth", depth, 0, MAX_DEPTH), require_whole("unit", unit, 1))

    def best_child(self, state: State, children: Iterable[State], depth: int, value: int) -> State:
        """The first of `children` that keeps the `value` which `state` has at this `depth`."""
        depth = require_whole("depth", depth, 1, MAX_DEPTH)
        maximiser = self._game.maximises(state)
        return next(child for child in children if self._search.attains(child, depth - 1, value, maximiser))


def deepest(answers: Iterable[Answer]) -> tuple[Answer, bool]:
    """The last of ever deeper answers, and whether Ctrl-C cut them short."""
    found: list[Answer] = []
    try:
        for answer in answers:
            found.append(answer)
    except KeyboardInterrupt:
        if not found:
            raise
        return found[-1], True
    return found[-1], False
