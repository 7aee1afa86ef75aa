"""A baseline holds the findings of an earlier run, and hides them even if their lines or files have moved."""

import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from rogue_path.auditing.check import Check
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.auditing.kinds import CHECKS
from rogue_path.encoding import decode
from rogue_path.errors import RoguePathError, blaming
from rogue_path.formats.athena.files import plain_path
from rogue_path.formats.content import read_limited

_REMEDY = "give the JSON that an earlier audit saved, or the folder of another checkout"


class KnownFinding(NamedTuple):
    """What a baseline holds of a finding. It has no wording, so that it serves in any language and any release."""

    kind: str
    file: str
    line: int | None
    map: str | None
    at: tuple[int, ...] | None
    subject: str
    severity: Severity
    extent: Counter[str]
    server: str | None = None

    @classmethod
    def of(cls, finding: Finding) -> "KnownFinding":
        extent = CHECKS[finding.kind].extent(finding.detail.record() if finding.detail else {})
        place = finding.file, finding.line, finding.map, finding.at
        return cls(finding.kind, *place, finding.subject, finding.severity, extent)

    @property
    def identity(self) -> Hashable:
        at = self.at if CHECKS.get(self.kind, Check).is_known_by_its_cell else None
        return self.kind, plain_path(self.map or self.file), at, self.subject

    def covers(self, later: "KnownFinding") -> bool:
        """Whether this hides a later finding of the same identity. A fault that has grown graver or spread is new."""
        return self.severity.is_at_least(later.severity) and later.extent <= self.extent


_CLOSEST_FIRST: tuple[Callable[[KnownFinding], Hashable], ...] = (
    lambda entry: (entry.identity, plain_path(entry.file), entry.line),
    lambda entry: (entry.identity, plain_path(entry.file)),
    lambda entry: entry.identity,
)


def compare(baseline: Sequence[KnownFinding], findings: Sequence[Finding]) -> tuple[list[Finding], list[KnownFinding]]:
    """The findings that are new, and the entries that match nothing.

    An entry hides one finding and no more. Among findings that are alike, it prefers one on its own line, and then one
    in its own file.
    """
    new, unused = [(finding, KnownFinding.of(finding)) for finding in findings], list(baseline)
    for key in _CLOSEST_FIRST if baseline else ():
        by_key = defaultdict(list)
        for entry in unused:
            by_key[key(entry)].append(entry)
        new = [(finding, own) for finding, own in new if not _take(by_key[key(own)], own)]
        unused = [entry for entries in by_key.values() for entry in entries]
    return [finding for finding, _ in new], unused


def _take(entries: list[KnownFinding], later: KnownFinding) -> bool:
    for number in reversed(range(len(entries))):
        if entries[number].covers(later):
            del entries[number]
            return True
    return False


def read_baseline(path: str) -> list[KnownFinding]:
    with blaming(path):
        if not os.path.lexists(path):
            raise RoguePathError(f"there is no such baseline yet; {_REMEDY}")
        with open(path, "rb") as file:
            return list(_entries_in(decode(read_limited(file))))


def _entries_in(text: str) -> Iterator[KnownFinding]:
    """The text may be JSON Lines, or what `jq` makes of them: objects over several lines, or one array."""
    decoder, blanks = json.JSONDecoder(), re.compile(r"\s*")
    at = 0
    while (found := blanks.match(text, at)) and (start := found.end()) < len(text):
        try:
            value, at = decoder.raw_decode(text, start)
            yield from map(_entry, value if isinstance(value, list) else [value])
        except (ValueError, KeyError, TypeError, RecursionError):
            raise RoguePathError(f"this is not a finding; {_REMEDY}", text.count("\n", 0, start) + 1) from None


def _entry(record: Any) -> KnownFinding:
    match record:
        case {
            "kind": str(kind),
            "file": str(file),
            "line": int() | None as line,
            "map": str() | None as map,
            "at": [int(), int()] | None as at,
            "subject": str(subject),
        }:
            severity = Severity(record.get("severity", Severity.ERROR))  # the oldest baselines have none
            place = file, line, map, tuple(at) if at else None
            return KnownFinding(
                kind, *place, subject, severity, CHECKS.get(kind, Check).extent(record), record.get("server")
            )
    raise ValueError(record)
