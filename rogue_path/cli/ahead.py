"""Quick work on many maps, with a whole map given to each thread.

Where a map takes only milliseconds, threads that shared it would stand idle while it is read and its result written.
"""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, TypeVar

from rogue_path.cli.run import LoadedMap, Opened

Outcome = TypeVar("Outcome")

# With this many maps read ahead, one slow map leaves no thread waiting.
MAPS_AHEAD_PER_JOB = 8
# A map with more cells is better shared between the threads, and nothing is read ahead of it.
MOST_CELLS = 512 * 512


class WorkAhead(Generic[Outcome]):
    def __init__(self, work: Callable[[LoadedMap], Outcome], jobs: int) -> None:
        self._work, self._jobs = work, jobs
        self._begun: dict[LoadedMap, Future[Outcome]] = {}

    def over(self, maps: Iterator[Opened]) -> Iterator[Opened]:
        """Yield the same maps in order, while the work on the next ones is under way."""
        waiting: deque[Opened] = deque()
        pool = ThreadPoolExecutor(self._jobs)
        try:
            for source, loaded in maps:
                waiting.append((source, loaded))
                most_waiting = MAPS_AHEAD_PER_JOB * self._jobs
                if isinstance(loaded, LoadedMap) and len(loaded.grid.cells) <= MOST_CELLS:
                    self._begun[loaded] = pool.submit(self._work, loaded)
                else:
                    most_waiting = 0
                while len(waiting) > most_waiting:
                    yield waiting.popleft()
            yield from waiting
        finally:
            pool.shutdown(wait=False, cancel_futures=True)  # so that Ctrl-C waits for no map

    def outcome(self, loaded: LoadedMap) -> Outcome | None:
        """Wait for the work on this map and give its result, or give None if it was not begun."""
        return self._begun.pop(loaded).result() if loaded in self._begun else None
