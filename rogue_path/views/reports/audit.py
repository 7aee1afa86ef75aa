"""An audit's findings in every form. The text gives each a line, as a compiler does, with its fix below."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rogue_path.account import Account
from rogue_path.auditing.findings import Finding, folded, gravest_first
from rogue_path.auditing.run import Audit
from rogue_path.views.display import Display
from rogue_path.views.locale import Language
from rogue_path.views.report import Picture, Record, Report, attributes
from rogue_path.views.reports import audit_annotations, audit_pictures
from rogue_path.views.reports.audit_pictures import Published
from rogue_path.views.reports.audit_places import without_folder, without_folders
from rogue_path.views.reports.audit_summary import summary_lines, unchecked_lines
from rogue_path.views.reports.paths import short_names
from rogue_path.views.safe import printable
from rogue_path.views.scene.blocks import Panels
from rogue_path.views.scene.listing import Listing
from rogue_path.wording import first_few

_MOST_LINES_NAMED = 3


class Audited(NamedTuple):
    audit: Audit
    server: str | None = None
    """The server's folder, as the user named it. A plain map has None."""


@dataclass
class AuditReport(Report):
    audited: list[Audited]
    """Every server or plain map of a run."""
    language: Language
    """The language of the messages in records and rows."""
    lists_unchecked: bool = False
    """Whether to list all that was not checked, where the summary only counts it."""

    has_rows = True
    own_formats = ("github", "sarif")
    pictures = (Picture.LISTING, Picture.STILL)

    def summary(self, language: Language) -> list[str]:
        return list(summary_lines(language, [each.audit for each in self.audited], in_words=False))

    def unchecked(self, language: Language) -> list[str]:
        """A line for each thing that was not checked, if those are to be listed."""
        sources = self.audited if self.lists_unchecked else []
        return [self._folder_of(each) + line for each in sources for line in unchecked_lines(language, each.audit)]

    def listing(self, language: Language) -> Listing:
        return audit_pictures.listing(language, self._published(), *self._summary_to_publish(language))

    def still(self, language: Language) -> Panels:
        return audit_pictures.still(language, self._published(), *self._summary_to_publish(language))

    def _summary_to_publish(self, language: Language) -> tuple[str, list[str]]:
        """A title and notes with what the terminal says beside the findings, less the user's folders."""
        audits = [_without_folders(each.audit) for each in self.audited]
        *asides, title = summary_lines(language, audits, in_words=True)
        listed = [line for audit in audits for line in unchecked_lines(language, audit)] if self.lists_unchecked else []
        return title, asides + listed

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
        language = display.language
        for (finding, source), *others in folded(self._findings(), lambda pair: pair[0]):
            where = self._where(finding, source)
            yield printable(f"{where}: {finding.kind}: {finding.worded(language)} [{finding.severity}]")
            if others:
                named = ", ".join(first_few([self._where(*other) for other in others], _MOST_LINES_NAMED))
                yield printable(language.say("  and {count} more like it: {lines}", count=len(others), lines=named))
            yield printable(language.say("  fix: {fix}", fix=finding.worded(language, finding.remedy)))
        yield from self.unchecked(language)

    def records(self) -> Iterator[dict[str, Any]]:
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
                "fix": record["fix"],
            }

    def lines_in(self, format: str) -> Iterable[str]:
        write = audit_annotations.workflow_commands if format == "github" else audit_annotations.sarif
        return write([(finding, source.server) for finding, source in self._findings()], self.language)

    @property
    def _has_several(self) -> bool:
        return len(self.audited) > 1

    def _findings(self) -> list[tuple[Finding, Audited]]:
        """The findings of all the audits, the gravest first, and otherwise in the order of their servers or maps."""
        found = [(finding, source) for source in self.audited for finding in source.audit.findings]
        return sorted(found, key=lambda pair: gravest_first(pair[0]))

    def _record(self, finding: Finding, source: Audited) -> dict[str, Any]:
        record: dict[str, Any] = {
            **attributes(finding, "kind", "file", "line", "map", "at"),
            "message": printable(finding.worded(self.language)),
            "nearest": finding.nearest,
            "subject": finding.subject,
            "severity": finding.severity.value,
            "fix": printable(finding.worded(self.language, finding.remedy)),
        }
        if source.server and self._has_several:
            record["server"] = source.server
        return record | dict(finding.detail.record() if finding.detail else {})

    def _folder_of(self, source: Audited) -> str:
        return f"{source.server.rstrip('/')}/" if source.server and self._has_several else ""

    def _where(self, finding: Finding, source: Audited) -> str:
        place = f"{finding.file}:{finding.line}" if finding.line else finding.map or finding.file
        return self._folder_of(source) + place


def _without_folders(audit: Audit) -> Audit:
    omissions = (each._replace(file=without_folder(each.file)) for each in audit.account)
    return replace(audit, account=Account(each._replace(subject=without_folder(each.subject)) for each in omissions))
