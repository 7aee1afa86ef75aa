"""What a server, or a reader of its files, has to leave out, and how much of a file goes with it."""

import codecs
from enum import Enum, auto
from typing import NamedTuple

from rogue_path.account import Reason
from rogue_path.wording import Phrase, counted, phrase

made = tuple.__new__
"""Makes a named tuple in a third of the time that its own constructor takes."""


class Place(NamedTuple):
    file: str
    line: int


class Loss(Enum):
    """How much goes unread because of a fault."""

    NOTHING = auto()
    """The file was read here, but a server on Linux would not find it."""
    LINE = auto()
    REST_OF_FILE = auto()
    MISSING_FILE = auto()
    ENDLESS_IMPORT = auto()
    REFUSED_FILE = auto()
    """The server loads none of the file, and goes on."""
    DAMAGED_FILE = auto()
    """The file cannot be read here, and what the server makes of it is not known."""


UNREAD = Reason(
    "unread",
    lambda count: counted(
        "{count} fault leaves a file unread, whole or in part",
        "{count} faults leave files unread, whole or in part",
        count,
    ),
    names_files=True,
)
ABSENT_IMPORT = Reason(
    "absent_import",
    lambda count: counted(
        "{count} file is imported from the owner's folder, and is not there",
        "{count} files are imported from the owner's folders, and are not there",
        count,
    ),
    names_files=True,
)
SKIPPED = Reason(
    "skipped", lambda count: counted("The server skips {count} line", "The server skips {count} lines", count)
)


class Fault(NamedTuple):
    place: Place
    loss: Loss
    words: Phrase
    subject: str = ""
    """The file or name at fault, or the line's text. The words may use it as `{subject}`."""
    problem: str = ""
    """The text of the error, with its remedy, for a caller that cannot go on without what is lost."""
    fix: Phrase | None = None
    """What to do about the fault, where there is more to say than to correct the line."""
    names: tuple[str, ...] = ()
    """Other names by which a user may ask for what is lost."""

    @property
    def hides_others(self) -> bool:
        """Whether so much went unread that other faults may lie in it."""
        return self.loss not in (Loss.NOTHING, Loss.LINE)


def damaged(place: Place, subject: str, problem: str) -> Fault:
    return Fault(place, Loss.DAMAGED_FILE, phrase("{subject} cannot be read: {why}", why=problem), subject, problem)


def refused(place: Place, subject: str, problem: str) -> Fault:
    words = damaged(place, subject, problem).words + phrase("; the server loads none of it")
    return Fault(place, Loss.REFUSED_FILE, words, subject, problem)


def fault_of_line_ends(data: bytes, file: str) -> Fault | None:
    """The servers end a line at LF or CRLF, and never at CR alone."""
    if b"\n" in data or b"\r" not in data.rstrip():
        return None
    words = phrase("the lines end in CR alone; the server takes the whole file for one line")
    return Fault(Place(file, 1), Loss.REST_OF_FILE, words, fix=phrase("Save the file with LF or CRLF line ends."))


def fault_of_wide_text(data: bytes, file: str) -> Fault | None:
    """A file in UTF-16 has a NUL in each ASCII character, and the servers stop reading a line at a NUL."""
    if not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and b"\0" not in data[:2]:
        return None
    words = phrase("the file is in UTF-16") + phrase("; the server loads none of it")
    problem = "the file is in UTF-16, which the server cannot read; save it as UTF-8"
    return Fault(Place(file, 1), Loss.REFUSED_FILE, words, "", problem, save_as_utf_8())


def save_as_utf_8() -> Phrase:
    return phrase("Save the file as UTF-8 with no byte order mark.")
