"""Findings in the forms that put them on a pull request's lines: GitHub's workflow commands, and SARIF 2.1.0."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from rogue_path import __version__
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.auditing.kinds import CHECKS, KINDS
from rogue_path.views.locale import Language
from rogue_path.views.reports.audit_summary import kind_in_words
from rogue_path.views.safe import printable

Found = Sequence[tuple[Finding, str | None]]
"""Findings, each with its server's folder."""

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.NOTE: "notice"}
_ESCAPES_IN_TEXT = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_ESCAPES_IN_PROPERTY = _ESCAPES_IN_TEXT | str.maketrans({":": "%3A", ",": "%2C"})


def workflow_commands(found: Found, language: Language) -> Iterator[str]:
    """Each message repeats its file and line: GitHub annotates only ten of a level, and logs only the messages."""
    for finding, server in found:
        path = _path_in_repository(finding, server)
        properties = {"file": path, "line": finding.line, "title": finding.kind}
        written = (f"{key}={str(value).translate(_ESCAPES_IN_PROPERTY)}" for key, value in properties.items() if value)
        place = f"{path}:{finding.line}" if finding.line else path
        message = f"{place}: {_with_its_fix(finding, language)}".translate(_ESCAPES_IN_TEXT)
        yield printable(f"::{_COMMANDS[finding.severity]} {','.join(written)}::{message}")


def sarif(found: Found, language: Language) -> Iterator[str]:
    """The document is written even if there is no finding, since that is what closes the alerts of an earlier run."""
    driver = {"name": "rogue-path", "version": __version__, "rules": [_rule(kind, language) for kind in KINDS]}
    results = [_result(finding, server, language) for finding, server in found]
    document = {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "results": results}],
    }
    yield json.dumps(document, indent=2)


def _rule(kind: str, language: Language) -> dict[str, object]:
    what, why = CHECKS[kind].explanation()
    return {
        "id": kind,
        "shortDescription": {"text": kind_in_words(language, kind)},
        "fullDescription": {"text": what},
        "help": {"text": why},
    }


def _result(finding: Finding, server: str | None, language: Language) -> dict[str, object]:
    uri = quote(_path_in_repository(finding, server), errors="surrogateescape")
    location = {"artifactLocation": {"uri": uri}, "region": {"startLine": finding.line or 1}}
    return {
        "ruleId": finding.kind,
        "ruleIndex": KINDS.index(finding.kind),
        "level": finding.severity.value,
        "message": {"text": _as_sarif_text(printable(_with_its_fix(finding, language)))},
        "locations": [{"physicalLocation": location}],
        "properties": {"fix": printable(finding.worded(language, finding.remedy))},
    }


def _with_its_fix(finding: Finding, language: Language) -> str:
    return language.say(
        "{message}. {fix}", message=finding.worded(language), fix=finding.worded(language, finding.remedy)
    )


def _as_sarif_text(text: str) -> str:
    """In a SARIF message a bracket may begin a link, and a brace a placeholder, so both are escaped."""
    return text.translate({ord("["): "\\[", ord("]"): "\\]", ord("{"): "{{", ord("}"): "}}"})


def _path_in_repository(finding: Finding, server: str | None) -> str:
    """The finding's path from the working folder, where a workflow has its repository, if the file lies below that."""
    path = Path(os.path.abspath(os.path.join(server or "", finding.file)))
    return path.relative_to(Path.cwd()).as_posix() if path.is_relative_to(Path.cwd()) else finding.file
