"""Output files, which are written whole or not at all, and telling whether two paths name one file."""

import errno
import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress

from rogue_path.errors import OutputError

Identity = tuple[int, int | str]

SIGNATURE = "Drawn by rogue-path"
"""The words near the start of every picture and page, which tell it from the user's own."""
DRAFT_PREFIX = ".rogue-path-"


def identity(path: str | os.PathLike[str] | int) -> Identity | None:
    """A value that is the same for every name of a file or folder, or None if there is none."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    if status.st_ino or isinstance(path, int):
        return status.st_dev, status.st_ino
    return status.st_dev, os.path.normcase(os.path.realpath(path))  # a network drive may number every file 0


def file_identity(path: str | os.PathLike[str] | int) -> Identity | None:
    """The `identity` of a regular file, and None for anything else."""
    return identity(path) if os.path.isfile(path) else None


def _is_a_stream(path: str) -> bool:
    """Whether the path is a device, a pipe or an open descriptor. Output is added to it, and does not replace it."""
    is_descriptor = os.path.abspath(path).startswith(("/dev/std", "/dev/fd/", "/proc/"))
    return is_descriptor or (os.path.exists(path) and not os.path.isfile(path))


class WholeFile:
    """An output file, written as a hidden draft beside its place, which `finish` renames and `abandon` removes."""

    def __init__(self, path: str) -> None:
        from rogue_path import termination

        self.name = path
        self.is_empty = True
        self.path = os.path.realpath(path)
        self.direct = _is_a_stream(path)
        self.has_earlier = not self.direct and os.path.exists(path)
        """Whether `finish` would replace a file."""
        hidden_name = DRAFT_PREFIX + os.urandom(6).hex()
        self.draft = path if self.direct else os.path.join(os.path.dirname(self.path), hidden_name)
        termination.arm(self._remove_draft)
        try:
            if self.has_earlier and not os.access(path, os.W_OK):
                raise PermissionError(errno.EACCES, "Permission denied")
            self.file = open(self.draft, "ab" if self.direct else "xb")  # noqa: SIM115
        except OSError as error:
            termination.disarm(self._remove_draft)
            raise self._failure(error) from None

    def write(self, pieces: Iterable[bytes]) -> None:
        for piece in pieces:
            self.is_empty = False
            try:
                self.file.write(piece)
            except OSError as error:
                raise self._failure(error) from None

    def finish(self) -> None:
        try:
            self.file.close()
            if not self.direct:
                with suppress(FileNotFoundError):
                    os.chmod(self.draft, stat.S_IMODE(os.stat(self.path).st_mode))
                os.replace(self.draft, self.path)
        except OSError as error:
            raise self._failure(error) from None

    def abandon(self) -> None:
        """Remove the draft, if `finish` has not put it in place."""
        from rogue_path import termination

        with suppress(OSError):
            self.file.close()
        self._remove_draft()
        termination.disarm(self._remove_draft)

    def _remove_draft(self) -> None:
        if not self.direct:
            with suppress(OSError):
                if sys.platform == "win32":  # where an open file cannot be removed
                    self.file.raw.close()
                os.remove(self.draft)

    def _failure(self, error: OSError) -> OutputError:
        return OutputError(f"cannot write {self.name}: {error.strerror}; nothing was changed there")


def write_whole(path: str, data: bytes) -> None:
    file = WholeFile(path)
    try:
        file.write([data])
        file.finish()
    finally:
        file.abandon()
