"""The files of a checkout, by the paths that its own settings use: from its root, with `/`.

A reader notes what it cannot read as a `Fault`, and goes on.
"""

import os
import posixpath
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from rogue_path.account import Account
from rogue_path.errors import MapError, RoguePathError, blaming
from rogue_path.formats.content import read_limited
from rogue_path.wording import Phrase, phrase

Item = TypeVar("Item")

_MOST_IMPORTS = 1000
"""From one file, at all depths. A server has a few dozen."""


class Place(NamedTuple):
    file: str
    line: int


class Loss(Enum):
    """What goes unread for a fault."""

    LINE = auto()
    REST_OF_FILE = auto()
    MISSING_FILE = auto()
    ENDLESS_IMPORT = auto()
    REFUSED_FILE = auto()
    """The server loads none of it, and goes on."""
    DAMAGED_FILE = auto()
    """What the server makes of it is not known."""


class Fault(NamedTuple):
    place: Place
    loss: Loss
    words: Phrase
    subject: str = ""
    """The file or name at fault, or the line's text. The words may use it."""
    problem: str = ""
    """For a caller that cannot go on without what is lost: the error, with its remedy."""


class Import(NamedTuple):
    file: str
    place: Place


class ServerFiles:
    def __init__(self, root: str, confined: bool = False) -> None:
        self.root = root
        self.confined = confined
        """Whether to refuse a file that a list names outside the root."""
        self.account = Account()
        """What was left out of the checkout, by any of its readers."""
        self.opened: set[str] = set()
        """The path of each file that has been read."""

    def path(self, file: str) -> str:
        return os.path.join(self.root, *file.replace("\\", "/").split("/"))

    def has(self, file: str) -> bool:
        return os.path.isfile(self.path(file))

    def binary(self, file: str) -> bytes:
        path = self.path(file)
        self.opened.add(path)
        with blaming(path), open(path, "rb", buffering=0) as opened:
            return read_limited(opened)

    def text(self, file: str) -> str:
        return as_text(self.binary(file))

    def try_binary(self, file: str, faults: list[Fault]) -> bytes:
        """Nothing, for a file that cannot be read."""
        try:
            return self.binary(file)
        except (RoguePathError, OSError) as error:
            faults.append(self.fault_of(error, file))
            return b""

    def optional_binary(self, file: str, faults: list[Fault]) -> bytes:
        """For one that a checkout may lack."""
        is_there = self.has(file) and self.may_follow(Import(file, Place(file, 1)), faults)
        return self.try_binary(file, faults) if is_there else b""

    def with_imports(
        self, first: str, read: Callable[[str], Iterable[Item | Import]], faults: list[Fault]
    ) -> Iterator[Item]:
        """What `read` gives for a file, with each imported file's in the place of its `Import`."""
        if not self.may_follow(Import(first, Place(first, 1)), faults):
            return
        reading = {plain_path(first): iter(read(plain_path(first)))}
        imports = 0
        while reading:
            for item in reading[next(reversed(reading))]:
                if not isinstance(item, Import):
                    yield item
                elif (file := plain_path(item.file)) in reading or imports >= _MOST_IMPORTS:
                    words = phrase("{subject} imports itself, or is imported without end")
                    problem = "the imports never end; remove the one that leads back to its own file"
                    faults.append(Fault(item.place, Loss.ENDLESS_IMPORT, words, item.file, problem))
                elif self.may_follow(item, faults):
                    imports += 1
                    reading[file] = iter(read(file))
                    break
            else:
                reading.popitem()

    def may_follow(self, named: Import, faults: list[Fault]) -> bool:
        """Whether a file that a list names is there to be read. A fresh checkout has no `import` folders."""
        if self.leads_out(named.file):
            words = phrase("{subject} leads out of the checkout, and was not read")
        elif self.has(named.file):
            return True
        elif "import" in plain_path(named.file).split("/")[:-1]:
            return False
        else:
            words = phrase("{subject} does not exist; the server goes on without it")
        problem = f"{named.file} is not in the checkout; restore it"
        faults.append(Fault(named.place, Loss.MISSING_FILE, words, named.file, problem))
        return False

    def leads_out(self, file: str) -> bool:
        if not self.confined or "\0" in file:  # no file has a NUL in its name
            return False
        if file.startswith(("/", "\\")) or file[1:2] == ":":
            return True
        root = os.path.join(os.path.realpath(self.root), "")
        return not os.path.join(os.path.realpath(self.path(file)), "").startswith(root)

    def error(self, problem: str, place: Place) -> MapError:
        error = MapError(problem, place.line)
        error.source = self.path(place.file)
        return error

    def require_readable(self, faults: list[Fault]) -> None:
        """For settings, which the server reads on without an import that is missing."""
        for fault in faults:
            if fault.loss in (Loss.DAMAGED_FILE, Loss.REFUSED_FILE, Loss.ENDLESS_IMPORT):
                raise self.error(fault.problem, fault.place)

    def fault_of(self, error: RoguePathError | OSError, file: str) -> Fault:
        """An error met while reading `file`, or a file that it led to."""
        if isinstance(error, OSError):
            path, line, problem = error.filename, None, error.strerror or str(error)
        else:
            path, line, problem = error.source, error.line, error.problem
        file = plain_path(os.path.relpath(path, self.root) if path else file)
        return damaged(Place(file, line or 1), file, problem)


def damaged(place: Place, subject: str, problem: str) -> Fault:
    return Fault(place, Loss.DAMAGED_FILE, phrase("{subject} cannot be read: {why}", why=problem), subject, problem)


def refused(place: Place, subject: str, problem: str) -> Fault:
    words = damaged(place, subject, problem).words + phrase("; the server loads none of it")
    return Fault(place, Loss.REFUSED_FILE, words, subject, problem)


def fault_of_line_ends(data: bytes, file: str) -> Fault | None:
    """The servers know LF and CRLF."""
    if b"\n" in data or b"\r" not in data.rstrip():
        return None
    words = phrase("the lines end in CR alone; the server takes the whole file for one line")
    return Fault(Place(file, 1), Loss.REST_OF_FILE, words)


def as_text(data: bytes) -> str:
    """The servers read bytes, and their files are in mixed encodings of which only the ASCII matters."""
    return data.decode(errors="surrogateescape").removeprefix("\ufeff")


def plain_path(file: str) -> str:
    return posixpath.normpath(file.replace("\\", "/"))


def whole_number(written: object) -> int | None:
    text = str(written).strip()
    digits = text.removeprefix("-")
    return int(text) if digits.isascii() and digits.isdigit() and len(digits) < 19 else None
