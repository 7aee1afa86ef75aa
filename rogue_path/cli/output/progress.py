"""A progress bar on standard error, for work that turns out to be long, and only on a terminal."""

from __future__ import annotations

import os
import sys
from time import monotonic
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import rich.progress

QUIET_SECONDS = 0.5
REDRAW_SECONDS = 0.1
LABEL_WIDTH = 40


class ProgressBar:
    def __init__(self) -> None:
        self.wanted = sys.stderr.isatty()
        self.bar: rich.progress.Progress | None = None
        self.due = monotonic() + QUIET_SECONDS

    def show(self, label: str, done: int, total: int | None = None) -> None:
        if not self.wanted or monotonic() < self.due:
            return
        self.due = monotonic() + REDRAW_SECONDS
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
