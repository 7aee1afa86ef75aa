"""The findings of an earlier run, which are to be hidden though their lines have moved or their files been renamed."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from operator import index
from typing import Any, NamedTuple

from rogue_path.auditing.findings import Finding, Severity
from rogue_path.encoding import decode
from rogue_path.errors import RoguePathError, blaming
from rogue_path.formats.athena.files import plain_path
from rogue_path.formats.content import read_limited

_REMEDY = "make the baseline with `audit --format json`, or give the folder of another checkout"


class Entry(NamedTuple):
    """No wording is part of it, so that a baseline serves in any language and any release."""

    kind: str
    file: str
    line: int | None
    map: str | None
    at: tuple[int, ...] | None
    subject: str
    severity: Severity
    markers: tuple[str, ...] = ()
    server: str | None = None
    differing: int = 0
    """The cells in which a map differs from the client's."""

    @classmethod
    def of(cls, finding: Finding) -> "Entry":
        markers = tuple(marker.name for marker in finding.region.markers) if finding.region else ()
        place = finding.file, finding.line, finding.map, finding.at
        differing = finding.difference.cells if finding.difference else 0
        return cls(finding.kind, *place, finding.subject, finding.severity, markers, differing=differing)

    @property
    def identity(self) -> Hashable:
        at = None if self.kind == "boss_spots" else self.at  # a boss's worst cell depends on the range and the rules
        return self.kind, plain_path(self.map or self.file), at, self.subject

    def covers(self, later: "Entry") -> bool:
        """A fault that has grown graver is new, as is a region with another marker, or a map that differs more."""
        has_not_spread = Counter(later.markers) <= Counter(self.markers) and later.differing <= self.differing
        return self.severity.is_at_least(later.severity) and has_not_spread


_CLOSEST_FIRST: tuple[Callable[[Entry], Hashable], ...] = (
    lambda entry: (entry.identity, plain_path(entry.file), entry.line),
    lambda entry: (entry.identity, plain_path(entry.file)),
    lambda entry: entry.identity,
)


def compare(baseline: Sequence[Entry], findings: Sequence[Finding]) -> tuple[list[Finding], list[Entry]]:
    """The findings that are new, and the entries that match nothing.

    An entry hides one finding and no more. Of several alike, it hides one that is still on its line, or in its file.
    """
    new, unused = [(finding, Entry.of(finding)) for finding in findings], list(baseline)
    for key in _CLOSEST_FIRST if baseline else ():
        by_key = defaultdict(list)
        for entry in unused:
            by_key[key(entry)].append(entry)
        new = [(finding, own) for finding, own in new if not _take(by_key[key(own)], own)]
        unused = [entry for entries in by_key.values() for entry in entries]
    return [finding for finding, _ in new], unused


def _take(entries: list[Entry], later: Entry) -> bool:
    for number in reversed(range(len(entries))):
        if entries[number].covers(later):
            del entries[number]
            return True
    return False


def read_baseline(path: str) -> list[Entry]:
    with blaming(path), open(path, "rb") as file:
        return list(_entries_in(decode(read_limited(file))))


def _entries_in(text: str) -> Iterator[Entry]:
    """JSON Lines, or what `jq` makes of them: objects over several lines, or one array."""
    decoder, blanks = json.JSONDecoder(), re.compile(r"\s*")
    at = 0
    while (found := blanks.match(text, at)) and (start := found.end()) < len(text):
        try:
            value, at = decoder.raw_decode(text, start)
            yield from map(_entry, value if isinstance(value, list) else [value])
        except (ValueError, KeyError, TypeError, RecursionError):
            raise RoguePathError(f"this is not a finding; {_REMEDY}", text.count("\n", 0, start) + 1) from None


def _entry(record: Any) -> Entry:
    match record:
        case {
            "kind": str(kind),
            "file": str(file),
            "line": int() | None as line,
            "map": str() | None as map,
            "at": [int(), int()] | None as at,
            "subject": str(subject),
        }:
            severity = Severity(record.get("severity", Severity.ERROR))  # format 2 has none, and hides any
            markers = tuple(str(marker["marker"]) for marker in record.get("markers", ()))
            differing = index(record.get("count", 0)) if kind == "map_differs" else 0
            place = file, line, map, tuple(at) if at else None
            return Entry(kind, *place, subject, severity, markers, record.get("server"), differing)
    raise ValueError(record)
