"""Searchers and sweepers kept with their grid between calls, since making one costs more than a small search."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Generic, Protocol, TypeVar

from rogue_path.grid import Grid


class HoldsBuffers(Protocol):
    @property
    def cells_used(self) -> int:
        """How many cells of its buffers the worker's last job filled."""


Worker = TypeVar("Worker", bound=HoldsBuffers)
Idle = TypeVar("Idle")

KEPT_SETTINGS = 8
# Buffers that a job of more cells than this has filled are freed. Making them again costs far less than the job.
KEPT_CELLS = 1 << 20


class Pool(Generic[Worker]):
    """A call takes a worker out and gives it back, so threads never share one."""

    def __init__(self, grid: Grid) -> None:
        self._idle: dict[Hashable, list[Worker]] = {}

    def idle(self, settings: Hashable) -> list[Worker]:
        """The workers that wait under these settings: `take` from the list, and append to give back."""
        workers = self._idle.setdefault(settings, [])
        if len(self._idle) > KEPT_SETTINGS:
            self._idle = {settings: workers}
        return workers

    @contextmanager
    def lend(self, settings: Hashable, make: Callable[[], Worker]) -> Iterator[Worker]:
        """Lend an idle worker, or a new one. It is not taken back if its job fails, or fills very large buffers."""
        idle = self.idle(settings)
        worker = take(idle) or make()
        yield worker
        if worker.cells_used <= KEPT_CELLS:
            idle.append(worker)


def take(idle: list[Idle]) -> Idle | None:
    try:
        return idle.pop()
    except IndexError:  # asking first would leave another thread time to take the last
        return None
