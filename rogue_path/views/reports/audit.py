"""An audit's findings, a line each, as a compiler prints them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, NotRequired, TypedDict

from rogue_path.auditing.findings import Finding
from rogue_path.auditing.run import Audit, gravest_first
from rogue_path.grid import Point
from rogue_path.views.display import Display
from rogue_path.views.locale import Language
from rogue_path.views.report import Picture, Record, Report
from rogue_path.views.reports import audit_annotations
from rogue_path.views.reports.audit_places import place_scene, without_folders
from rogue_path.views.reports.audit_summary import kind_in_words, summary_lines
from rogue_path.views.reports.paths import short_names
from rogue_path.views.reports.survey import CountRecord
from rogue_path.views.safe import printable
from rogue_path.views.scene.blocks import Entry, Listing, Panels, Scene

MOST_PANELS = 25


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
        *notes, title = self.summary(language, in_words=True)
        headings = [language.say("Kind"), language.say("Where"), language.say("What is wrong")]
        entries = (
            Entry(kind_in_words(language, finding.kind), (_where(finding), _line(language, finding)), scene)
            for finding, scene in self._places(language)
        )
        return Listing(title, notes, headings, entries)

    def still(self, language: Language) -> Panels:
        """The first places, side by side."""
        *notes, title = self.summary(language, in_words=True)
        scenes: list[Scene] = []
        drawn = ((finding, scene) for finding, scene in self._places(language) if scene)
        for finding, scene in islice(drawn, MOST_PANELS):
            scene.title += f": {kind_in_words(language, finding.kind)}"
            scene.notes = notes
            scenes.append(scene)
        if next(drawn, None):
            notes.append(language.say("These are the first {count} places. A page in HTML has all.", count=MOST_PANELS))
        return Panels(title, scenes)

    def _places(self, language: Language) -> Iterator[tuple[Finding, Scene | None]]:
        plain_maps = short_names(finding.file for finding, source in self._findings() if not source.server)
        for finding, (audit, _) in self._findings():
            grid, at, shown = audit.grid_of(finding), finding.at, without_folders(finding, plain_maps)
            yield shown, place_scene(language, shown, at, grid, audit.rules) if grid and at else None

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
            "message": printable(finding.worded(self.language.wording)),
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
        if region := finding.region:
            record["size"] = region.size
            record["markers"] = [{"marker": name, "at": at} for name, at in region.markers]
        return record


def _where(finding: Finding) -> str:
    return f"{finding.file}:{finding.line}" if finding.line else finding.map or finding.file


def _line(language: Language, finding: Finding) -> str:
    return f"{finding.worded(language.wording)} [{finding.severity}]"
