"""An audit's findings, a line each, as a compiler prints them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NotRequired, Self, TypedDict

from rogue_path.auditing.findings import Finding, FindingKind
from rogue_path.auditing.run import Audit
from rogue_path.grid import Point
from rogue_path.views.display import Display
from rogue_path.views.locale import Language
from rogue_path.views.report import Picture, Record, Report
from rogue_path.views.reports.audit_places import kind_in_words, place_scene, without_folders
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


@dataclass
class AuditReport(Report):
    audit: Audit
    language: Language
    """Of the messages in records and rows."""
    server: str | None = None
    """Its folder, where a run has several."""
    later: list[Audit] = field(default_factory=list)
    """Those of further maps, which share this one's listing."""

    has_rows = True
    pictures = (Picture.LISTING, Picture.STILL)

    def followed_by(self, later: Self) -> Self:
        # One with no finding is only counted, and need not keep its map in memory.
        self.later.append(later.audit if later.audit.findings else replace(later.audit, _open_map=lambda _: None))
        return self

    def listing(self, language: Language) -> Listing:
        *notes, title = self._summary().lines(language, in_words=True)
        headings = [language.say("Kind"), language.say("Where"), language.say("What is wrong")]
        entries = (
            Entry(kind_in_words(language, finding.kind), (_where(finding), message(language, finding)), scene)
            for finding, scene in self._places(language)
        )
        return Listing(title, notes, headings, entries)

    def still(self, language: Language) -> Panels:
        """The first places, side by side."""
        *notes, title = self._summary().lines(language, in_words=True)
        scenes: list[Scene] = []
        drawn = ((finding, scene) for finding, scene in self._places(language) if scene)
        for finding, scene in islice(drawn, MOST_PANELS):
            scene.title += f": {kind_in_words(language, finding.kind)}"
            scene.notes = notes
            scenes.append(scene)
        if next(drawn, None):
            notes.append(language.say("These are the first {count} places. A page in HTML has all.", count=MOST_PANELS))
        return Panels(title, scenes)

    def _summary(self) -> "Summary":
        summary = Summary()
        for audit in (self.audit, *self.later):
            summary.add(audit)
        return summary

    def _places(self, language: Language) -> Iterator[tuple[Finding, Scene | None]]:
        audits = self.audit, *self.later
        plain_maps = short_names(each.file for audit in audits if not audit.emulator for each in audit.findings)
        for audit in audits:
            for finding in audit.findings:
                grid, at, shown = audit.grid_of(finding), finding.at, without_folders(finding, plain_maps)
                yield shown, place_scene(language, shown, at, grid, audit.rules) if grid and at else None

    def text(self, display: Display) -> Iterator[str]:
        for finding in self.audit.findings:
            place = _where(finding)
            if self.server:
                place = f"{self.server.rstrip('/')}/{place}"
            yield printable(f"{place}: {finding.kind}: {message(display.language, finding)}")

    def records(self) -> Iterator[FindingRecord]:
        return map(self._record, self.audit.findings)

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
                **({"server": self.server} if self.server else {}),
            }

    def _record(self, finding: Finding) -> FindingRecord:
        record: FindingRecord = {
            "kind": finding.kind.value,
            "file": finding.file,
            "line": finding.line,
            "map": finding.map,
            "at": finding.at,
            "message": printable(message(self.language, finding)),
            "nearest": finding.nearest,
            "subject": finding.subject,
        }
        if self.server:
            record["server"] = self.server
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


def message(language: Language, finding: Finding) -> str:
    return finding.worded(language.wording)


@dataclass
class Summary:
    """What the audits of a run add up to. It keeps none of them, nor their maps."""

    read: Counter[str] = field(default_factory=Counter)
    kinds: Counter[FindingKind] = field(default_factory=Counter)
    servers: list[str] = field(default_factory=list)

    def add(self, audit: Audit) -> None:
        self.read.update(
            maps=audit.maps,
            warps=audit.warps,
            spawns=audit.spawns,
            script_warps=audit.script_warps,
            known=audit.known,
            unread=audit.unread,
        )
        self.kinds.update(finding.kind for finding in audit.findings)
        if audit.emulator:
            self.servers.append(f"{audit.emulator}, {audit.mode}")

    def lines(self, language: Language, in_words: bool = False) -> Iterator[str]:
        """The last one counts the findings: by the kinds that `--only` takes, or `in_words`."""
        read = self.read
        if self.servers:
            yield language.say(
                "Read {maps} maps, {warps} warps, {spawns} spawns and {script_warps} warp commands ({servers}).",
                servers="; ".join(self.servers),
                **read,
            )
        else:
            yield language.say("Read {maps} maps.", **read)
        if read["unread"]:
            yield language.say("Files or lines that could not be read: {unread}. Leave out :GLOB to see them.", **read)
        if read["known"]:
            yield language.say("Hidden by the baseline: {known}.", **read)
        names = {kind: kind_in_words(language, kind) if in_words else kind for kind in FindingKind}
        counted = (kind for kind in FindingKind if self.kinds[kind])
        kinds = ", ".join(language.say("{count} {kind}", count=self.kinds[kind], kind=names[kind]) for kind in counted)
        if kinds:
            yield language.say("{count} findings: {kinds}.", count=self.kinds.total(), kinds=kinds)
        else:
            yield language.say("No findings.")
