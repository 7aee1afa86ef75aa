"""Quick work on many maps, with a whole map given to each thread.

Where a map takes only milliseconds, threads that shared it would stand idle while it is read and its result written.
"""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache, partial
from typing import Generic, TypeVar

from rogue_path.cli.run import LoadedMap, Opened
from rogue_path.grid import Grid
from rogue_path.rules import Rules

Outcome = TypeVar("Outcome")

# With this many maps read ahead, one slow map leaves no thread waiting.
MAPS_AHEAD_PER_JOB = 8
# A map with more cells is better shared between the threads, and nothing is read ahead of it.
MOST_CELLS = 512 * 512
# A server has many copies of one map, such as its arenas, and mostly lists them together.
RECENT_MAPS = 16


class WorkAhead(Generic[Outcome]):
    def __init__(self, work: Callable[[Grid, Rules], Outcome], jobs: int) -> None:
        self._work, self._jobs = work, jobs
        self._begun: dict[LoadedMap, Callable[[], Outcome]] = {}

    def over(self, maps: Iterator[Opened]) -> Iterator[Opened]:
        """Yield the same maps in order, while the work on the next ones is under way. Equal maps share theirs."""
        waiting: deque[Opened] = deque()
        pool = ThreadPoolExecutor(self._jobs)

        @lru_cache(RECENT_MAPS)
        def begin(grid: Grid, rules: Rules) -> Callable[[], Outcome]:
            job = partial(self._work, grid, rules)
            return pool.submit(job).result if self._jobs > 1 else cache(job)

        try:
            for source, loaded in maps:
                waiting.append((source, loaded))
                most_waiting = MAPS_AHEAD_PER_JOB * self._jobs
                if isinstance(loaded, LoadedMap) and len(loaded.grid.cells) <= MOST_CELLS:
                    self._begun[loaded] = begin(loaded.grid, loaded.rules)
                else:
                    most_waiting = 0
                while len(waiting) > most_waiting:
                    yield waiting.popleft()
            yield from waiting
        finally:
            pool.shutdown(wait=False, cancel_futures=True)  # so that Ctrl-C waits for no map

    def outcome(self, loaded: LoadedMap) -> Outcome | None:
        """Wait for the work on this map and give its result, or give None if it was not begun."""
        return self._begun.pop(loaded)() if loaded in self._begun else None
