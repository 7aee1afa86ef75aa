"""Work on several threads, with its results in order. The compiled loops release the GIL, so threads are enough."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import partial
from threading import Event, local
from typing import TypeVar

from rogue_path.errors import require_whole
from rogue_path.pathfinding.searcher import CheckIn, notice_signals

Task = TypeVar("Task")
Tool = TypeVar("Tool")
Outcome = TypeVar("Outcome")

MAX_JOBS = 256
# Enough that no thread waits while the caller looks at a result.
TASKS_AHEAD_PER_JOB = 3


def checked_jobs(jobs: int | None) -> int:
    """Check the number of threads. None means one for each core that this process may use."""
    if jobs is None:
        usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return min(usable or 1, MAX_JOBS)
    return require_whole("jobs", jobs, 1, MAX_JOBS)


def on_threads(
    tasks: Iterable[Task], jobs: int, make_tool: Callable[[CheckIn], Tool], work: Callable[[Tool, Task], Outcome]
) -> Generator[Outcome, None, None]:
    """Give each task's outcome in order. Each thread works with a tool of its own.

    `make_tool` gets a function to call now and then, which raises once this generator is closed.
    """
    if jobs == 1:
        yield from map(partial(work, make_tool(notice_signals)), tasks)
        return
    stopping, own = Event(), local()

    def check_in() -> None:
        if stopping.is_set():
            raise CancelledError

    def work_with_own_tool(task: Task) -> Outcome:
        if not hasattr(own, "tool"):
            own.tool = make_tool(check_in)
        return work(own.tool, task)

    running: deque[Future[Outcome]] = deque()
    pool = ThreadPoolExecutor(jobs)
    try:
        for task in tasks:
            if len(running) == TASKS_AHEAD_PER_JOB * jobs:
                yield running.popleft().result()
            running.append(pool.submit(work_with_own_tool, task))
        while running:
            yield running.popleft().result()
    finally:
        stopping.set()
        pool.shutdown(cancel_futures=True)
