"""An audit as a page's table, and as one picture of its gravest places."""

from collections.abc import Sequence
from typing import NamedTuple

from rogue_path.auditing.findings import Finding, Severity, folded
from rogue_path.auditing.kinds import CHECKS, KINDS
from rogue_path.auditing.run import Audit
from rogue_path.views.locale import Language
from rogue_path.views.reports.audit_places import place_scene
from rogue_path.views.reports.audit_summary import kind_in_words
from rogue_path.views.scene.blocks import Panels, Scene
from rogue_path.views.scene.listing import Listing, ListingRow
from rogue_path.wording import xy

MOST_PANELS = 12


class Published(NamedTuple):
    """A finding and its server, with no folder of the user's in their names."""

    finding: Finding
    server: str
    """The server's name, which is empty unless several were audited."""
    original: Finding
    audit: Audit

    @property
    def place(self) -> str:
        return " ".join(filter(None, (self.finding.map, self.finding.at and xy(self.finding.at))))

    @property
    def source(self) -> str:
        file, line = self.finding.file, self.finding.line
        return f"{file}:{line}" if line else file

    def scene(self, language: Language) -> Scene | None:
        grid, at = self.audit.grid_of(self.original), self.finding.at
        return place_scene(language, self.finding, at, grid) if grid and at else None


def listing(language: Language, found: Sequence[Published], title: str, notes: Sequence[str]) -> Listing:
    names = {
        "severity": language.say("Severity"),
        "kind": language.say("Kind"),
        "server": language.say("Server"),
        "place": language.say("Place"),
        "map": language.say("Map"),
        "file": language.say("File"),
        "message": language.say("What is wrong"),
    }
    servers = ["server"] if any(each.server for each in found) else []
    columns = ["severity", "kind", *servers, "place", "file", "message"]
    choosers = {name: names[name] for name in ("severity", "kind", "map", "file")}
    alike_together = sorted(found, key=lambda each: (each.finding.severity.rank, KINDS.index(each.finding.kind)))
    rows = (
        _row(language, each, columns, cause=str(number) if len(fold) > 1 else "")
        for number, fold in enumerate(folded(alike_together, lambda each: each.finding))
        for each in fold
    )
    return Listing(title, notes, [names[column] for column in columns], choosers, rows)


def _row(language: Language, published: Published, columns: Sequence[str], cause: str) -> ListingRow:
    finding = published.finding
    severity, kind = _severity_in_words(language, finding.severity), kind_in_words(language, finding.kind)
    cells = {
        "severity": (severity, f"{severity}: {kind}"),
        "kind": (kind, kind),
        "server": (published.server, published.server),
        "place": (published.place, finding.map or ""),
        "file": (published.source, finding.file),
        "message": (finding.worded(language), finding.subject),
    }
    as_in_a_script = ",".join(map(str, (finding.map or "", *(finding.at or ()))))
    return ListingRow(
        cells=[cells[column] for column in columns],
        choices={
            "severity": (finding.severity, severity),
            "kind": (finding.kind, kind),
            "map": (finding.map or "", finding.map or ""),
            "file": (finding.file, finding.file),
        },
        gravity=finding.severity.rank,
        words=f"{finding.severity} {finding.kind} {as_in_a_script}",
        advice=finding.worded(language, finding.remedy),
        explanation=" ".join(map(language.gettext, CHECKS[finding.kind].explanation())),
        cause=cause,
        scene=published.scene(language),
    )


def still(language: Language, found: Sequence[Published], title: str, notes: Sequence[str]) -> Panels:
    """A panel for each kind on each map, from the gravest. The notes say what is wrong there, and what to do."""
    scenes: dict[tuple[str, str | None], Scene] = {}
    for each in found:
        finding, number = each.finding, len(scenes) + 1
        if number <= MOST_PANELS and (finding.kind, finding.map) not in scenes and (scene := each.scene(language)):
            scenes[finding.kind, finding.map] = scene
            scene.title = f"{number}. {each.place}"
            source = f"{each.server}/{each.source}" if each.server else each.source
            severity = _severity_in_words(language, finding.severity)
            fault = f"{source}: {severity}: {finding.worded(language)}"
            scene.notes = [fault, finding.worded(language, finding.remedy)]
    if left_out := len(found) - len(scenes):
        not_shown = language.say_counted(
            "Not shown: {count} finding. A page in HTML has all.",
            "Not shown: {count} findings. A page in HTML has all.",
            left_out,
        )
        notes = [*notes, not_shown]
    return Panels(title, list(scenes.values()), notes=notes)


def _severity_in_words(language: Language, severity: Severity) -> str:
    return {
        Severity.ERROR: language.say("error"),
        Severity.WARNING: language.say("warning"),
        Severity.NOTE: language.say("note"),
    }[severity]
