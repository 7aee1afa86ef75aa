"""The findings of an earlier run, which are to be hidden though their lines have moved."""

import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from rogue_path.auditing.findings import Finding, FindingKind
from rogue_path.encoding import decode
from rogue_path.errors import RoguePathError
from rogue_path.formats.athena.files import plain_path
from rogue_path.formats.content import read_limited

_REMEDY = "make the baseline with `audit --format json`"


class _Identity(NamedTuple):
    """No wording is part of it, so that a baseline serves in any language and any release."""

    kind: str
    file: str
    map: str | None
    at: tuple[int, ...] | None
    subject: str

    @classmethod
    def of(cls, kind: str, file: str, map: str | None, at: Sequence[int] | None, subject: str) -> "_Identity":
        if kind == FindingKind.BOSS_SPOTS:
            at = None  # its worst cell depends on the range and the rules
        return cls(kind, plain_path(file), map and plain_path(map), tuple(at) if at else None, subject)


class _Entry(NamedTuple):
    identity: _Identity
    line: int | None
    markers: tuple[str, ...]

    def covers(self, finding: Finding) -> bool:
        """A region that has come to hold another marker is a new fault."""
        held = Counter(marker.name for marker in finding.region.markers) if finding.region else Counter()
        return held <= Counter(self.markers)


class Baseline:
    def __init__(self, known: Iterable[_Entry] = ()) -> None:
        self._known = list(known)

    def new_among(self, findings: Sequence[Finding]) -> list[Finding]:
        """A known finding hides one and no more. Of several alike, it hides one that is still on its line."""
        on_line, anywhere = defaultdict(list), defaultdict(list)
        for entry in self._known:
            on_line[entry.identity, entry.line].append(entry)
        moved = [finding for finding in findings if not _take(on_line[_identity(finding), finding.line], finding)]
        for entry in chain.from_iterable(on_line.values()):
            anywhere[entry.identity].append(entry)
        return [finding for finding in moved if not _take(anywhere[_identity(finding)], finding)]


def _identity(finding: Finding) -> _Identity:
    return _Identity.of(finding.kind, finding.file, finding.map, finding.at, finding.subject)


def _take(entries: list[_Entry], finding: Finding) -> bool:
    for number in reversed(range(len(entries))):
        if entries[number].covers(finding):
            del entries[number]
            return True
    return False


def read_baseline(path: str | os.PathLike[str] | None) -> Baseline:
    if path is None:
        return Baseline()
    try:
        with open(path, "rb") as file:
            return Baseline(_known_in(decode(read_limited(file))))
    except RoguePathError as error:
        error.source = os.fspath(path)
        raise


def _known_in(text: str) -> Iterator[_Entry]:
    """JSON Lines, or what `jq` makes of them: objects over several lines, or one array."""
    decoder, blanks = json.JSONDecoder(), re.compile(r"\s*")
    at = 0
    while (found := blanks.match(text, at)) and (start := found.end()) < len(text):
        try:
            value, at = decoder.raw_decode(text, start)
            yield from map(_known, value if isinstance(value, list) else [value])
        except (ValueError, RecursionError):
            raise RoguePathError(f"this is not a finding; {_REMEDY}", text.count("\n", 0, start) + 1) from None


def _known(record: object) -> _Entry:
    match record:
        case {
            "kind": str(kind),
            "file": str(file),
            "line": int() | None as line,
            "map": str() | None as map,
            "at": [int(), int()] | None as at,
            "subject": str(subject),
            **others,
        }:
            markers = tuple(_marker_names(others.get("markers", [])))
            return _Entry(_Identity.of(kind, file, map, at, subject), line, markers)
    raise ValueError(record)


def _marker_names(markers: object) -> Iterator[str]:
    for marker in markers if isinstance(markers, list) else [markers]:
        match marker:
            case {"marker": str(name)}:
                yield name
            case _:
                raise ValueError(marker)
