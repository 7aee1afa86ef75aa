"""Lending the terminal to a page, and getting it back however the page ends."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

from rogue_path.errors import RoguePathError
from rogue_path.screens.app import INTERRUPTED, Page, PageApp

KEYBOARD = "CONIN$" if sys.platform == "win32" else "/dev/tty"
STDIN, STDOUT, STDERR = 0, 1, 2
ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]
# Textual can wait for ever to write to a terminal that has been closed.
SECONDS_TO_END = 2


def show(page: Page) -> None:
    """Show a page until it is left. Ctrl-C and signals take their usual course once the terminal is put back."""
    app = PageApp(page)
    sys.stdout.flush()
    with _streams_on_the_terminal():
        number = asyncio.run(_run_until_signalled(app))
    if number:
        signal.raise_signal(number)
    if app.return_code == INTERRUPTED:
        raise KeyboardInterrupt
    if app.return_code:
        raise RoguePathError("the screen ended with an error")


async def _run_until_signalled(app: PageApp) -> int | None:
    """Run the application, and give the signal that ended it, if one did."""
    loop = asyncio.get_running_loop()
    received: list[int] = []
    before = {number: signal.getsignal(number) for number in ENDING_SIGNALS}
    heeded = {number: handler for number, handler in before.items() if handler != signal.SIG_IGN}
    if sys.platform != "win32":  # even under nohup, since Textual would spin for ever on a closed terminal
        heeded.setdefault(signal.SIGHUP, signal.SIG_DFL)

    def restore_handlers() -> None:
        for number, handler in heeded.items():
            signal.signal(number, handler)

    def end(number: int, _: FrameType | None) -> None:
        received.append(number)
        restore_handlers()
        again = threading.Timer(SECONDS_TO_END, os.kill, (os.getpid(), number))
        again.daemon = True
        again.start()
        loop.call_soon_threadsafe(app.exit)

    for number in heeded:
        signal.signal(number, end)
    try:
        await app.run_async()
    finally:
        restore_handlers()
    return received[0] if received else None


@contextmanager
def _streams_on_the_terminal() -> Iterator[None]:
    """Point standard input and error at the terminal, for Textual. They may have been the map and a log."""
    with ExitStack() as stack:
        if not os.isatty(STDIN) or sys.platform == "win32":  # where NUL passes for a terminal
            try:
                keyboard = os.open(KEYBOARD, os.O_RDWR)
            except OSError:
                raise RoguePathError("this needs a keyboard, and there is no terminal") from None
            stack.callback(os.close, keyboard)
            stack.enter_context(_redirected(STDIN, keyboard))
        if not os.isatty(STDERR):
            stack.enter_context(_redirected(STDERR, STDOUT))
        yield


@contextmanager
def _redirected(descriptor: int, target: int) -> Iterator[None]:
    original = os.dup(descriptor)
    os.dup2(target, descriptor)
    try:
        yield
    finally:
        os.dup2(original, descriptor)
        os.close(original)
