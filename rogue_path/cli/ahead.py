"""Quick work on many maps, a whole map to a thread.

Where a map takes milliseconds, reading it and writing its result are too large a part to leave the other cores idle.
"""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, TypeVar

from rogue_path.cli.run import LoadedMap, Opened

Outcome = TypeVar("Outcome")

# Enough that one slow map leaves no thread waiting.
MAPS_AHEAD_PER_JOB = 8
# A larger map is better shared between the threads, and ends the reading ahead.
MOST_CELLS = 512 * 512


class WorkAhead(Generic[Outcome]):
    def __init__(self, work: Callable[[LoadedMap], Outcome], jobs: int) -> None:
        self._work, self._jobs = work, jobs
        self._begun: dict[LoadedMap, Future[Outcome]] = {}

    def over(self, maps: Iterator[Opened]) -> Iterator[Opened]:
        """The same maps, with the work on the next ones under way."""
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
        """None for a map that was not begun."""
        return self._begun.pop(loaded).result() if loaded in self._begun else None
