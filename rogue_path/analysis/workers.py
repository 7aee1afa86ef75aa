"""Work on several threads, with its results in order. The compiled loops release the GIL, so threads are enough."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from threading import Event, local
from typing import TypeVar

from rogue_path.errors import require_whole
from rogue_path.pathfinding.searcher import notice_signals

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


def in_order(
    tasks: Iterable[Task],
    jobs: int,
    make_tool: Callable[[Callable[[], object]], Tool],
    work: Callable[[Tool, Task], Outcome],
) -> Generator[tuple[Tool, Outcome], None, None]:
    """Each task's outcome, with the tool that it was done with, which is lent to the caller until the next.

    `make_tool` gets a function to call now and then, which raises once this generator is closed.
    """
    stopping = Event()

    def check_in() -> None:
        if stopping.is_set():
            raise CancelledError

    running: deque[tuple[Tool, Future[Outcome]]] = deque()
    pool = ThreadPoolExecutor(jobs)
    try:
        for task in tasks:
            if len(running) < TASKS_AHEAD_PER_JOB * jobs:
                tool = make_tool(check_in)
            else:
                tool, outcome = running.popleft()
                yield tool, outcome.result()
            running.append((tool, pool.submit(work, tool, task)))
        while running:
            tool, outcome = running.popleft()
            yield tool, outcome.result()
    finally:
        stopping.set()
        pool.shutdown(cancel_futures=True)


def on_threads(
    tasks: Iterable[Task],
    jobs: int,
    make_tool: Callable[[Callable[[], object]], Tool],
    work: Callable[[Tool, Task], Outcome],
) -> Generator[Outcome, None, None]:
    """Give each task's outcome in order. Unlike `in_order` this lends no tool, so each thread needs only one."""
    if jobs == 1:
        yield from map(partial(work, make_tool(notice_signals)), tasks)
        return
    own = local()

    def work_with_own_tool(check_in: Callable[[], object], task: Task) -> Outcome:
        if not hasattr(own, "tool"):
            own.tool = make_tool(check_in)
        return work(own.tool, task)

    with closing(in_order(tasks, jobs, lambda check_in: check_in, work_with_own_tool)) as finished:
        yield from (outcome for _, outcome in finished)
