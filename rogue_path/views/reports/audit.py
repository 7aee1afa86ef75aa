"""An audit's findings, a line each, as a compiler prints them."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, NotRequired, TypedDict

from rogue_path.auditing.findings import Finding
from rogue_path.auditing.run import Audit, gravest_first
from rogue_path.grid import Point
from rogue_path.views.display import Display
from rogue_path.views.locale import Language
from rogue_path.views.report import Picture, Record, Report
from rogue_path.views.reports import audit_annotations, audit_pictures
from rogue_path.views.reports.audit_pictures import Published
from rogue_path.views.reports.audit_places import without_folders
from rogue_path.views.reports.audit_summary import summary_lines
from rogue_path.views.reports.paths import short_names
from rogue_path.views.reports.survey import CountRecord
from rogue_path.views.safe import printable
from rogue_path.views.scene.blocks import Listing, Panels


class MarkerRecord(TypedDict):
    marker: str
    at: Point


class FindingRecord(TypedDict):
    kind: str
    file: str
    line: int | None
    map: str | None
    at: Point | None
    message: str
    nearest: Point | None
    subject: str
    severity: str
    server: NotRequired[str]
    monster: NotRequired[str]
    monster_id: NotRequired[int]
    outcome: NotRequired[str]
    count: NotRequired[int]
    teleport_cells: NotRequired[int]
    worst: NotRequired[list[CountRecord]]
    attacker: NotRequired[Point]
    size: NotRequired[int]
    markers: NotRequired[list[MarkerRecord]]


class Audited(NamedTuple):
    audit: Audit
    server: str | None = None
    """Its folder, as it was named."""


@dataclass
class AuditReport(Report):
    audited: list[Audited]
    """Every server or plain map of a run."""
    language: Language
    """Of the messages in records and rows."""

    has_rows = True
    own_formats = ("github", "sarif")
    pictures = (Picture.LISTING, Picture.STILL)

    def summary(self, language: Language, in_words: bool = False) -> list[str]:
        return list(summary_lines(language, [each.audit for each in self.audited], in_words))

    def listing(self, language: Language) -> Listing:
        return audit_pictures.listing(language, self._published(), self.summary(language, in_words=True))

    def still(self, language: Language) -> Panels:
        return audit_pictures.still(language, self._published(), self.summary(language, in_words=True))

    def _published(self) -> list[Published]:
        findings = self._findings()
        plain_maps = short_names(finding.file for finding, source in findings if not source.server)
        servers = short_names(os.path.abspath(each.server) for each in self.audited if each.server)

        def name_of(server: str | None) -> str:
            return servers[os.path.abspath(server)] if server and self._has_several else ""

        return [
            Published(without_folders(finding, plain_maps), name_of(server), finding, audit)
            for finding, (audit, server) in findings
        ]

    def text(self, display: Display) -> Iterator[str]:
        for finding, source in self._findings():
            folder = f"{source.server.rstrip('/')}/" if source.server and self._has_several else ""
            yield printable(f"{folder}{_where(finding)}: {finding.kind}: {_line(display.language, finding)}")

    def records(self) -> Iterator[FindingRecord]:
        return (self._record(finding, source) for finding, source in self._findings())

    def rows(self) -> Iterator[Record]:
        for record in self.records():
            x, y = record["at"] or (None, None)
            nearest_x, nearest_y = record["nearest"] or (None, None)
            yield {
                **{key: record.get(key) for key in ("kind", "file", "line", "map")},
                "x": x,
                "y": y,
                "nearest_x": nearest_x,
                "nearest_y": nearest_y,
                **{key: record.get(key) for key in ("subject", "outcome", "count", "size", "message")},
                **({"server": record["server"]} if "server" in record else {}),
                "severity": record["severity"],
            }

    def lines_in(self, format: str) -> Iterable[str]:
        write = audit_annotations.workflow_commands if format == "github" else audit_annotations.sarif
        return write([(finding, source.server) for finding, source in self._findings()], self.language)

    @property
    def _has_several(self) -> bool:
        return len(self.audited) > 1

    def _findings(self) -> list[tuple[Finding, Audited]]:
        """The gravest first, and otherwise in the order of their servers or maps."""
        found = [(finding, source) for source in self.audited for finding in source.audit.findings]
        return sorted(found, key=lambda pair: gravest_first(pair[0]))

    def _record(self, finding: Finding, source: Audited) -> FindingRecord:
        record: FindingRecord = {
            "kind": finding.kind,
            "file": finding.file,
            "line": finding.line,
            "map": finding.map,
            "at": finding.at,
            "message": printable(finding.worded(self.language)),
            "nearest": finding.nearest,
            "subject": finding.subject,
            "severity": finding.severity.value,
        }
        if source.server and self._has_several:
            record["server"] = source.server
        if boss := finding.boss:
            record["monster"], record["monster_id"] = boss.monster.name, boss.monster.id
            record["outcome"], record["count"] = boss.monster.outcome.value, boss.cells
            record["teleport_cells"] = boss.teleport_cells
            record["worst"] = [{"at": at, "count": count} for at, count in boss.worst]
            record["attacker"] = boss.attacker
        if finding.difference:
            record["count"] = finding.difference.cells
        if region := finding.region:
            record["size"] = region.size
            record["markers"] = [{"marker": name, "at": at} for name, at in region.markers]
        return record


def _where(finding: Finding) -> str:
    return f"{finding.file}:{finding.line}" if finding.line else finding.map or finding.file


def _line(language: Language, finding: Finding) -> str:
    return f"{finding.worded(language)} [{finding.severity}]"
