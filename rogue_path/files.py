"""Output files: written whole or not at all, and never over an input."""

import errno
import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress

from rogue_path.errors import RoguePathError

Identity = tuple[int, int]


class OutputError(RoguePathError):
    """Ends the run, unlike an error in one of the inputs."""


def would_replace_an_input(path: str) -> OutputError:
    return OutputError(f"{path} is one of the inputs; give -o another name")


def is_closed_pipe(error: OSError) -> bool:
    """Windows reports a write to one as an invalid argument. A bad file name gets that too, but with the name."""
    is_windows_form = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or is_windows_form


def identity(path: str | os.PathLike[str] | int) -> Identity | None:
    """The same for every name of a regular file; None for anything else."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _is_a_stream(path: str) -> bool:
    """A device, a pipe or an open descriptor is added to. Replacing what one leads to would lose its contents."""
    is_descriptor = os.path.abspath(path).startswith(("/dev/std", "/dev/fd/", "/proc/"))
    return is_descriptor or (os.path.exists(path) and identity(path) is None)


class WholeFile:
    """Written beside its final place under a hidden name, which `finish` renames and `abandon` removes."""

    def __init__(self, path: str) -> None:
        from rogue_path import termination

        self.name = path
        self.is_empty = True
        self.path = os.path.realpath(path)
        self.direct = _is_a_stream(path)
        hidden_name = f".rogue-path-{os.urandom(6).hex()}"
        self.draft = path if self.direct else os.path.join(os.path.dirname(self.path), hidden_name)
        termination.arm(self._remove_draft)
        try:
            if not self.direct and os.path.exists(path) and not os.access(path, os.W_OK):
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
        """Does nothing after `finish`."""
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
