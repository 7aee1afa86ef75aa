"""Searchers and sweepers kept with their grid between calls, since making one costs more than a small search."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any, Generic, Protocol, TypeVar

from rogue_path.grid import Grid

KEPT_SETTINGS = 8
# Buffers that a job of more cells than this has filled are freed. Making them again costs far less than the job.
KEPT_CELLS = 1 << 20


class HoldsBuffers(Protocol):
    @property
    def cells_used(self) -> int:
        """How many cells of its buffers the worker's last job filled."""


Worker = TypeVar("Worker", bound=HoldsBuffers)


class Loan(Generic[Worker]):
    """Lends an idle worker, or else `kind(grid, *settings)`, to a `with` block. Threads so never share one.

    The worker is not taken back if its job fails, or fills very large buffers.
    """

    __slots__ = "idle", "worker"

    def __init__(self, kind: Callable[..., Worker], grid: Grid, *settings: Hashable) -> None:
        by_settings = grid.derived(idle_workers)[kind]
        self.idle = by_settings.setdefault(settings, [])
        if len(by_settings) > KEPT_SETTINGS:
            grid.derived(idle_workers)[kind] = {settings: self.idle}
        self.worker: Worker = take(self.idle) or kind(grid, *settings)

    def __enter__(self) -> Worker:
        return self.worker

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if not failure and self.worker.cells_used <= KEPT_CELLS:
            self.idle.append(self.worker)


def idle_workers(_: Grid) -> defaultdict[object, dict[Hashable, list[Any]]]:
    """Make the table of a grid's idle workers, by their kind and their settings."""
    return defaultdict(dict)


def take(idle: list[Any]) -> Any:
    try:
        return idle.pop() if idle else None
    except IndexError:  # another thread has just taken the last
        return None
