"""What alpha-beta needs to know about a game."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Protocol, TypeVar

Answer = TypeVar("Answer")
State = TypeVar("State", bound=Hashable)


class Game(Protocol[State]):
    """Two sides with opposite aims. A state holds all that its value depends on, and scores are the maximiser's."""

    def bounds(self, state: State, /) -> tuple[int, int]:
        """The least and the greatest value that the state can have. They are equal when the game is decided."""

    def children(self, state: State, /) -> Sequence[State]:
        """The states after each move, the most promising first. A move that cannot be the best may be left out."""

    def maximises(self, state: State, /) -> bool:
        """Whether the side to move wants a high score. A side may move several times running."""

    def estimate(self, state: State, /) -> int:
        """A guess at the value, for where the search is cut off."""


Progress = Callable[[int, int], object]
"""Called now and then with the depth being searched and the nodes so far."""


def check_in(progress: Progress | None, depth: int, nodes: int) -> None:
    """Compiled code notices Ctrl-C only when it calls Python code, so it calls this even with no progress to show."""
    if progress:
        progress(depth, nodes)


def deepest(answers: Iterable[Answer]) -> tuple[Answer, bool]:
    """The last of ever deeper answers, and whether Ctrl-C cut them short."""
    found: list[Answer] = []
    try:
        for answer in answers:
            found = [answer]
    except KeyboardInterrupt:
        if not found:
            raise
        return found[0], True
    return found[0], False
