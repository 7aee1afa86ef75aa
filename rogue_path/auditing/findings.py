"""What an audit reports."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, TypeVar

from rogue_path.auditing.highlights import Highlight
from rogue_path.errors import RoguePathError
from rogue_path.grid import Point
from rogue_path.server.code.commands import Command
from rogue_path.wording import ENGLISH, Phrase, Translator, xy

Item = TypeVar("Item")

_FEWEST_FOLDED = 3


class Severity(StrEnum):
    ERROR = "error"
    """Players are stranded, or a thing never works."""
    WARNING = "warning"
    """The line is probably a mistake."""
    NOTE = "note"
    """The line is often meant."""

    @classmethod
    def named(cls, name: str) -> "Severity":
        if name not in list(cls):
            raise RoguePathError(f"{name!r} is no severity; choose from {', '.join(cls)}")
        return cls(name)

    @property
    def rank(self) -> int:
        """The severity's place in order, where 0 is the gravest."""
        return list(Severity).index(self)

    def is_at_least(self, other: "Severity") -> bool:
        return self.rank <= other.rank

    def for_sender(self, sender: object) -> "Severity":
        """Lower an error to a warning if it comes from a command that play may never run with these values."""
        is_unsure = isinstance(sender, Command) and sender.is_unsure
        return Severity.WARNING if is_unsure and self is Severity.ERROR else self


class Detail:
    """What only one kind of finding has to say. A kind that needs one defines it in its own file."""

    def record(self) -> Mapping[str, object]:
        """The keys that the detail adds to its finding's JSON."""
        raise NotImplementedError

    @property
    def weight(self) -> int:
        """Among findings of one severity, the heavier are listed first."""
        return 0


@dataclass(frozen=True)
class Finding:
    kind: str
    severity: Severity
    file: str
    line: int | None
    words: Phrase = field(repr=False, compare=False)
    """What is wrong. The words may use the fields `subject` and `at`, and `place` for the map with the point."""
    subject: str = ""
    """What the line defines or names: a warp, an NPC, a command, a monster, a map or a file."""
    map: str | None = None
    at: Point | None = None
    nearest: Point | None = None
    _: KW_ONLY
    remedy: Phrase = field(repr=False, compare=False)
    """The remedy is one sentence that says what to do. It may use the same fields as `words`."""
    cause: Hashable = field(default=None, repr=False, compare=False)
    """Findings of one kind and severity that share a cause are folded into one. With None, a finding stands alone."""
    highlights: tuple[Highlight, ...] = field(default=(), repr=False, compare=False)
    """What a picture marks, beside `at` and `nearest`."""
    detail: Detail | None = field(default=None, hash=False)
    hides_others: bool = field(default=False, repr=False)
    """Whether a file, or the rest of one, went unread. Only leaving out that file hides such a finding."""

    @property
    def message(self) -> str:
        return self.worded(ENGLISH)

    @property
    def fix(self) -> str:
        return self.worded(ENGLISH, self.remedy)

    def worded(self, translator: Translator, words: Phrase | None = None) -> str:
        """The message in a language, or else other `words` about the finding, such as its `remedy`."""
        place = self.at and f"{self.map} {xy(self.at)}"
        return (words or self.words).worded(translator, subject=self.subject, at=self.at, place=place)

    if not TYPE_CHECKING:  # so that the type checker still catches a misspelt attribute

        def __getattr__(self, name: str) -> Detail | None:
            """A detail also goes by the name of its class: `finding.boss` is a `Boss`, or None for other kinds."""
            for kind in Detail.__subclasses__():
                if kind.__name__.lower() == name:
                    return self.detail if isinstance(self.detail, kind) else None
            raise AttributeError(f"a finding has no {name!r}")


def gravest_first(finding: Finding) -> tuple[int, int]:
    return finding.severity.rank, -finding.detail.weight if finding.detail else 0


def folded(items: Iterable[Item], finding_of: Callable[[Item], Finding]) -> list[list[Item]]:
    """Group the items whose findings have one cause, in the order of each group's first. A mere pair stays apart."""
    groups: dict[Hashable, list[tuple[int, Item]]] = {}
    for number, item in enumerate(items):
        finding = finding_of(item)
        key = number if finding.cause is None else (finding.kind, finding.severity, finding.cause)
        groups.setdefault(key, []).append((number, item))
    by_first = {}
    for group in groups.values():
        for part in [group] if len(group) >= _FEWEST_FOLDED else [[member] for member in group]:
            by_first[part[0][0]] = [item for _, item in part]
    return [by_first[number] for number in sorted(by_first)]
