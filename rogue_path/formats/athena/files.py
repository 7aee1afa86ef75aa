"""The files of a checkout, by the paths that its own settings use: from its root, with `/`."""

import os
import posixpath

from rogue_path.errors import MapError, RoguePathError
from rogue_path.formats.athena.faults import Fault, Place, Trouble
from rogue_path.formats.content import read_limited

MOST_IMPORTS = 1000
"""From one file, at all depths. A server has a few dozen."""


class ServerFiles:
    def __init__(self, root: str, confined: bool = False) -> None:
        self.root = root
        self.confined = confined
        """Whether to refuse a file that a list names outside the root."""
        self.opened: set[str] = set()
        """The path of each file that has been read."""

    def path(self, file: str) -> str:
        return os.path.join(self.root, *file.replace("\\", "/").split("/"))

    def has(self, file: str) -> bool:
        return os.path.isfile(self.path(file))

    def binary(self, file: str) -> bytes:
        path = self.path(file)
        self.opened.add(path)
        try:
            with open(path, "rb", buffering=0) as opened:
                return read_limited(opened)
        except RoguePathError as error:
            error.source = path
            raise

    def text(self, file: str) -> str:
        return as_text(self.binary(file))

    def error(self, problem: str, place: Place) -> MapError:
        error = MapError(problem, place.line)
        error.source = self.path(place.file)
        return error

    def fault_error(self, fault: Fault) -> MapError:
        """For a caller that cannot go on without what the fault hides."""
        if fault.trouble in (Trouble.DAMAGED, Trouble.REFUSED):
            return self.error(fault.detail, fault.place)
        if fault.trouble is Trouble.RING:
            return self.error("the imports never end; remove the one that leads back to its own file", fault.place)
        return self.error(f"{fault.subject} is not in the checkout; restore it", fault.place)

    def require_readable(self, faults: list[Fault]) -> None:
        """For settings, which the server reads on without an import that is missing."""
        for fault in faults:
            if fault.trouble in (Trouble.DAMAGED, Trouble.REFUSED, Trouble.RING):
                raise self.fault_error(fault)

    def may_follow(self, file: str, named_at: Place, faults: list[Fault]) -> bool:
        """Whether a file that a list names is there to be read. A fresh checkout has no `import` folders."""
        if self.confined and self._leads_out(file):
            faults.append(Fault(named_at, Trouble.OUTSIDE, file))
            return False
        exists = self.has(file)
        if not exists and "import" not in plain_path(file).split("/")[:-1]:
            faults.append(Fault(named_at, Trouble.MISSING, file))
        return exists

    def try_binary(self, file: str, faults: list[Fault]) -> bytes:
        """Nothing, for a file that cannot be read."""
        try:
            return self.binary(file)
        except (RoguePathError, OSError) as error:
            faults.append(self.fault_of(error, file))
            return b""

    def fault_of(self, error: RoguePathError | OSError, file: str) -> Fault:
        """An error met while reading `file`, or a file that it led to."""
        if isinstance(error, OSError):
            path, line, detail = error.filename, None, error.strerror or str(error)
        else:
            path, line, detail = error.source, error.line, error.problem
        file = plain_path(os.path.relpath(path, self.root) if path else file)
        return Fault(Place(file, line or 1), Trouble.DAMAGED, file, detail)

    def _leads_out(self, file: str) -> bool:
        if "\0" in file:
            return False  # no file has such a name
        if file.startswith(("/", "\\")) or file[1:2] == ":":
            return True
        root = os.path.join(os.path.realpath(self.root), "")
        return not os.path.join(os.path.realpath(self.path(file)), "").startswith(root)


def as_text(data: bytes) -> str:
    """The servers read bytes, and their files are in mixed encodings of which only the ASCII matters."""
    return data.decode("utf-8-sig", errors="surrogateescape")


def as_lines(data: bytes, file: str, faults: list[Fault]) -> str:
    """The text of a file in which line ends matter. The servers know LF and CRLF."""
    text = as_text(data)
    if "\n" not in text and "\r" in text.rstrip():
        faults.append(Fault(Place(file, 1), Trouble.CR_ONLY))
        return text.replace("\r", "\n")
    return text


def plain_path(file: str) -> str:
    return posixpath.normpath(file.replace("\\", "/"))


def whole_number(written: object) -> int | None:
    text = str(written).strip()
    digits = text.removeprefix("-")
    return int(text) if digits.isascii() and digits.isdigit() and len(digits) < 19 else None
