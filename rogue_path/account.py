"""What a run left out of what it was given, and why. Summaries, exit statuses and results are made from it."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rogue_path.wording import Phrase, first_few, phrase

_MOST_FILES_NAMED = 3


class Reason(NamedTuple):
    """Why things are left out. Each is a constant in the module that leaves them out."""

    name: str
    """What the library calls it, such as "no_map"."""
    sentence: Callable[[int], Phrase]
    """Words the summary's line for a number of omissions."""
    names_files: bool = False
    """Whether that line goes on to name the first few files."""


class Omission(NamedTuple):
    reason: Reason
    file: str
    line: int | None = None
    subject: str = ""
    """The command, kind of finding or setting that was left out, where that is less than the file."""


class Account:
    def __init__(self, omissions: Iterable[Omission] = ()) -> None:
        self._omissions = list(omissions)

    def __iter__(self) -> Iterator[Omission]:
        return iter(self._omissions)

    def __len__(self) -> int:
        return len(self._omissions)

    def enter(self, reason: Reason, file: str, line: int | None = None, subject: str = "") -> None:
        self._omissions.append(Omission(reason, file, line, subject))

    def of(self, reason: str) -> list[Omission]:
        """The omissions whose reason has this name."""
        return [omission for omission in self if omission.reason.name == reason]

    def summary(self) -> list[Phrase]:
        """A line for each reason, in the order in which the reasons first arose."""
        return [self._line_for(reason) for reason in dict.fromkeys(omission.reason for omission in self)]

    def _line_for(self, reason: Reason) -> Phrase:
        omissions = self.of(reason.name)
        line = reason.sentence(len(omissions))
        if not reason.names_files:
            return line
        files = list(dict.fromkeys(omission.file for omission in omissions))
        return line + phrase(" ({files})", files=first_few(files, _MOST_FILES_NAMED))
