"""The files of a checkout, by the paths that its own settings use: from its root, with `/`.

A reader that cannot read something passes a `Fault` to `ServerFiles.note`, and goes on.
"""

import os
import posixpath
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple, TypeVar

from rogue_path.account import Account
from rogue_path.errors import MapError, RoguePathError
from rogue_path.formats.athena.faults import (
    ABSENT_IMPORT,
    SKIPPED,
    UNREAD,
    Fault,
    Loss,
    Place,
    damaged,
    fault_of_line_ends,
    fault_of_wide_text,
)
from rogue_path.formats.content import read_file
from rogue_path.wording import Phrase, phrase

Item = TypeVar("Item")

_MOST_IMPORTS = 1000
"""The limit for one file, at all depths together. A stock server has a few dozen."""


class Import(NamedTuple):
    file: str
    place: Place


class _Found(NamedTuple):
    """What bears a name in the checkout."""

    file: str
    """Its path, in the letter case that it has on disk."""
    is_file: bool
    may_lead_out: bool
    """Whether the path passes a link, or does not begin at the root."""


class ServerFiles:
    def __init__(self, root: str, confined: bool = False, encoding: str | None = None) -> None:
        self.root = root
        self.confined = confined
        """Whether to refuse a file that a list names outside the root."""
        self.encoding = encoding
        """The encoding of the names in scripts and databases, if the user gave one."""
        self.account = Account()
        """What was left out of the checkout, by any of its readers."""
        self.opened: set[str] = set()
        """The path of each file that has been read."""
        self._faults: dict[tuple[Place, Loss, str], Fault] = {}
        self._absent_imports: set[str] = set()
        self._watches: list[list[Fault]] = []
        self._listings: dict[str, dict[str, os.DirEntry[str]]] = {}
        self._found: dict[str, _Found | None] = {}

    @property
    def faults(self) -> list[Fault]:
        """The faults of all that has been read so far, each once."""
        return list(self._faults.values())

    def note(self, fault: Fault) -> None:
        """Keep a fault, and enter what it loses in the account."""
        for watch in self._watches:
            watch.append(fault)
        if (key := (fault.place, fault.loss, fault.subject)) not in self._faults:
            self._faults[key] = fault
            if fault.loss is not Loss.NOTHING:
                self.account.enter(UNREAD if fault.hides_others else SKIPPED, *fault.place, fault.subject)

    @contextmanager
    def watching(self) -> Iterator[list[Fault]]:
        """Collect the faults that are noted within the block, so that a reader can tell how whole its result is."""
        watch: list[Fault] = []
        self._watches.append(watch)
        try:
            yield watch
        finally:
            self._watches.pop()

    def path(self, file: str) -> str:
        found = self._find(plain := plain_path(file))
        return os.path.join(self.root, (found.file if found else plain).replace("/", os.sep))

    def has(self, file: str) -> bool:
        """Whether anything bears this name, in any letter case. A broken link counts, so that reading reports it."""
        return self._find(plain_path(file)) is not None

    def first_of(self, *files: str) -> str | None:
        return next(filter(self.has, files), None)

    def binary(self, file: str) -> bytes:
        path = self.path(file)
        self.opened.add(path)
        return read_file(path)

    def read(self, file: str) -> bytes:
        """The bytes of a file. If it cannot be read, that is noted and there are none."""
        try:
            return self.binary(file)
        except (RoguePathError, OSError) as error:
            self.note(self.fault_of(error, file))
            return b""

    def read_optional(self, file: str) -> bytes:
        """As `read`, for a file that a checkout may lack."""
        return self.read(file) if self.has(file) and self.may_follow(Import(file, Place(file, 1))) else b""

    def lines_in(self, file: str, data: bytes) -> list[str]:
        """The lines of a file that the server reads line by line. The first keeps its byte order mark."""
        if fault := fault_of_wide_text(data, file):
            self.note(fault)
            return []
        if fault := fault_of_line_ends(data, file):
            self.note(fault)
            data = data.replace(b"\r", b"\n")
        return data.decode(errors="surrogateescape").split("\n")

    def with_imports(self, first: str, read: Callable[[str], Iterable[Item | Import]]) -> Iterator[Item]:
        """What `read` gives for a file, with what it gives for each imported file in the place of its `Import`."""
        if not self.may_follow(Import(first, Place(first, 1))):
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
                    fix = phrase("Remove the import that leads back to its own file.")
                    self.note(Fault(item.place, Loss.ENDLESS_IMPORT, words, item.file, problem, fix))
                elif self._is_left_to_owner(file):
                    self._note_absent_import(item)
                elif self.may_follow(item):
                    imports += 1
                    reading[file] = iter(read(file))
                    break
            else:
                reading.popitem()

    def may_follow(self, named: Import) -> bool:
        """Whether a file that a list names is there to be read. If it is not, that is noted."""
        found = self._find(plain := plain_path(named.file))
        if self.leads_out(plain):
            words = phrase("{subject} leads out of the checkout, and was not read")
            self._note_missing(named, words, phrase("Move the file into the checkout."))
        elif self.is_left_out_by_git(plain):
            words = phrase("{subject}, which git ignores, is absent, and was not read")
            self._note_missing(named, words, phrase("Copy the file here from where the server runs."))
        elif not found or not found.is_file:
            words = phrase("{subject} does not exist; the server goes on without it")
            self._note_missing(named, words, phrase("Restore the file, or correct or remove the line that names it."))
        else:
            if found.file != plain or ("\\" in named.file and not _is_absolute(plain)):
                words = phrase("{subject} is found on Windows, but a server on Linux cannot open it")
                fix = phrase("Write {file}.", file=found.file)
                self.note(Fault(named.place, Loss.NOTHING, words, named.file, fix=fix))
            return True
        return False

    def leads_out(self, file: str) -> bool:
        if not self.confined or "\0" in file:  # No file has a NUL in its name, and `realpath` refuses one.
            return False
        if (found := self._find(plain := plain_path(file))) and not found.may_lead_out:
            return False
        if _is_absolute(plain) and not os.path.isabs(plain):  # The path is one of another system, such as C:/ on Linux.
            return True
        root = os.path.join(os.path.realpath(self.root), "")
        return not os.path.join(os.path.realpath(self.path(file)), "").startswith(root)

    def is_left_out_by_git(self, file: str) -> bool:
        """Whether a file or folder is absent and `.gitignore` names it, so that the running server may have it."""
        return not self.has(file) and file in self._ignored

    @cached_property
    def _ignored(self) -> set[str]:
        return {line.strip().strip("/*") for line in as_text(self.read_optional(".gitignore")).split("\n")}

    def error(self, problem: str, place: Place) -> MapError:
        return MapError(problem, place.line, source=self.path(place.file))

    def fault_of(self, error: RoguePathError | OSError, file: str) -> Fault:
        """The fault for an error that was met while reading `file`, or a file that it led to."""
        if isinstance(error, OSError):
            path, line, problem = error.filename, None, error.strerror or str(error)
        else:
            path, line, problem = error.source, error.line, error.problem
        file = plain_path(os.path.relpath(path, self.root) if path else file)
        return damaged(Place(file, line or 1), file, problem)

    def _note_missing(self, named: Import, words: Phrase, fix: Phrase) -> None:
        problem = f"{named.file} is not in the checkout; restore it"
        self.note(Fault(named.place, Loss.MISSING_FILE, words, named.file, problem, fix))

    def _is_left_to_owner(self, file: str) -> bool:
        """Whether a file is absent from an `import` folder. The stock settings name many, and a clone has none."""
        return file.split("/")[1:2] == ["import"] and not self.has(file) and not self.leads_out(file)

    def _note_absent_import(self, absent: Import) -> None:
        """A clone has no `import` folder at all. In one that is there, a file may have been lost or misnamed."""
        file = plain_path(absent.file)
        if file not in self._absent_imports and self.has("/".join(file.split("/")[:2])):
            self._absent_imports.add(file)
            self.account.enter(ABSENT_IMPORT, file)

    def _find(self, file: str) -> _Found | None:
        if file not in self._found:
            self._found[file] = self._look_for(file)
        return self._found[file]

    def _look_for(self, file: str) -> _Found | None:
        """Look in the folders' listings, since those give the same answer about letter case on every system."""
        if _is_absolute(file) or file.partition("/")[0] == "..":
            path = os.path.join(self.root, file)
            return _Found(file, os.path.isfile(path), may_lead_out=True) if os.path.lexists(path) else None
        found = _Found("", is_file=False, may_lead_out=False)
        for name in file.split("/"):
            try:
                listing = self._listing(found.file)
            except NotADirectoryError:
                return None
            except OSError:  # The folder may not be listed. Reading the file either works or reports why not.
                return _Found(file, is_file=True, may_lead_out=True)
            if (entry := listing.get(name) or listing.get(name.lower())) is None:
                return None
            is_link = entry.is_symlink()
            if is_link and not os.path.exists(entry.path):
                return _Found(file, is_file=False, may_lead_out=True)
            found = _Found(posixpath.join(found.file, entry.name), entry.is_file(), found.may_lead_out or is_link)
        return found

    def _listing(self, folder: str) -> dict[str, os.DirEntry[str]]:
        """The entries of a folder, by their own names and also by those names in lower case."""
        if folder not in self._listings:
            entries = {entry.name: entry for entry in os.scandir(os.path.join(self.root, folder))}
            self._listings[folder] = {name.lower(): entries[name] for name in sorted(entries)} | entries
        return self._listings[folder]


def _is_absolute(file: str) -> bool:
    """Whether a plain path is absolute on Linux or on Windows."""
    return file.startswith("/") or file[1:2] == ":"


def as_text(data: bytes, encoding: str | None = None) -> str:
    """The servers read bytes, so bytes that the encoding lacks are kept, as surrogates."""
    return data.decode(encoding or "utf-8", "surrogateescape").removeprefix("\ufeff")


def plain_path(file: str) -> str:
    return posixpath.normpath(file.replace("\\", "/"))


def whole_number(written: object) -> int | None:
    text = str(written).strip()
    digits = text.removeprefix("-")
    return int(text) if digits.isascii() and digits.isdigit() and len(digits) < 19 else None
