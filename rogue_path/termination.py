"""What must be put right if the process is told to end: by `kill`, by a time limit, or by its terminal closing.

The signals keep their default while nothing needs it, so that they end a run at once.
"""

import signal
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

CleanUp = Callable[[], object]

_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
_clean_ups: list[CleanUp] = []


def arm(clean_up: CleanUp) -> None:
    """Have a signal call `clean_up`, which may happen between any two steps, even inside a write to a stream."""
    _clean_ups.append(clean_up)
    if len(_clean_ups) == 1:
        _replace_handler(signal.SIG_DFL, _end)


def disarm(clean_up: CleanUp) -> None:
    if clean_up in _clean_ups:
        _clean_ups.remove(clean_up)
    if not _clean_ups:
        _replace_handler(_end, signal.SIG_DFL)


def _replace_handler(old: object, new: Callable[[int, FrameType | None], None] | signal.Handlers) -> None:
    for number in _SIGNALS:
        if signal.getsignal(number) == old:  # a signal that is ignored, as under `nohup`, stays ignored
            with suppress(ValueError):  # only the main thread may set a handler, and any may save a picture
                signal.signal(number, new)


def _end(number: int, _: FrameType | None) -> None:
    for clean_up in reversed(_clean_ups):
        with suppress(Exception):  # the terminal may be gone, and the draft must still go
            clean_up()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
