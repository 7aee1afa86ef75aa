"""What standard error says of work that turns out to be long: a bar on a terminal, and why if it need not be."""

from __future__ import annotations

import os
import sys
from time import monotonic, process_time
from typing import TYPE_CHECKING

from rogue_path.cli.status import tell

if TYPE_CHECKING:
    import rich.progress

QUIET_SECONDS = 0.5
REDRAW_SECONDS = 0.1
LABEL_WIDTH = 40
SLOW_SECONDS = 3
_WHY_SLOW = (
    "rogue-path: this is slow because the search kernel could not be compiled when it was installed. "
    "Install a C compiler and Python's headers, and then rogue-path again."
)


class ProgressBar:
    def __init__(self) -> None:
        self.wanted = sys.stderr.isatty()
        self.bar: rich.progress.Progress | None = None
        self.due = monotonic() + QUIET_SECONDS
        self._slow_after = process_time() + SLOW_SECONDS

    def explain_if_slow(self) -> None:
        """Once the work has taken some seconds of the processor's time, say so if the kernel is interpreted."""
        if process_time() > self._slow_after:
            from rogue_path.pathfinding.plan import COMPILED

            self._slow_after = float("inf")
            if not COMPILED:
                self.clear()
                tell(_WHY_SLOW)

    def show(self, label: str, done: int, total: int | None = None) -> None:
        if monotonic() < self.due:
            return
        self.explain_if_slow()
        self.due = monotonic() + REDRAW_SECONDS
        if not self.wanted:
            return
        if self.bar is None:
            from rogue_path import termination

            termination.arm(_show_cursor)
            self.bar = _make_bar()
            self.bar.add_task("")
            self.bar.start()
        count = f"{done:,}" if total is None else f"{done:,}/{total:,}"
        self.bar.tasks[0].total = total
        self.bar.update(
            self.bar.task_ids[0], description=f"{label[-LABEL_WIDTH:]} {count}", completed=done, refresh=True
        )

    def clear(self) -> None:
        """Make way for other output on the terminal."""
        if self.wanted:
            if self.bar:
                from rogue_path import termination

                self.bar.stop()
                termination.disarm(_show_cursor)
            self.bar = None
            self.due = monotonic() + QUIET_SECONDS


def _show_cursor() -> None:
    from rich.control import Control

    os.write(sys.stderr.fileno(), f"{Control.show_cursor(True)}\n".encode())


def _make_bar() -> rich.progress.Progress:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(20), TimeElapsedColumn()
    return Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
