"""Telling this program's results from other files: by what they hold, or else by a record of having written them."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

import click

from rogue_path.views.render import is_signed
from rogue_path.views.render.media import MEDIA

_LONGEST_FINDING = 1 << 20
_KEYS_OF_A_FINDING = {"kind", "file", "line", "message"}


def is_evident(path: str) -> bool:
    """Pictures, pages and baselines are known on any machine."""
    extension = os.path.splitext(path)[1].removeprefix(".").lower()
    with suppress(OSError, ValueError, RecursionError), open(path, "rb") as file:
        if extension in MEDIA:
            return is_signed(path)
        if extension in ("json", "jsonl"):
            line = file.readline(_LONGEST_FINDING)
            if not line:  # the baseline of an audit that found nothing
                return True
            first = json.loads(line)
            return isinstance(first, dict) and first.keys() >= _KEYS_OF_A_FINDING
    return False


def record(path: str, target: str) -> None:
    """For a file that has no room for a signature. Without a record it is only the safer from the next run."""
    with suppress(OSError):
        entry = _entry(path, target)
        entry.parent.mkdir(parents=True, exist_ok=True)
        entry.write_bytes(_digest(path))


def is_recorded(path: str, target: str) -> bool:
    """Not if it has been changed since."""
    try:
        return _entry(path, target).read_bytes() == _digest(path)
    except OSError:
        return False


def _entry(path: str, target: str) -> Path:
    names = b"\0".join(os.fsencode(os.path.realpath(each)) for each in (path, target))
    return Path(click.get_app_dir("rogue-path", roaming=False), "results", hashlib.sha256(names).hexdigest())


def _digest(path: str) -> bytes:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
