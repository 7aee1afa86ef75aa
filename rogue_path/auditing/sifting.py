"""Hiding the findings that a user does not want to see. Each one that is hidden is entered in the account."""

import re
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase
from functools import cache, partial
from typing import NamedTuple

from rogue_path.account import Account, Reason
from rogue_path.auditing.baseline import KnownFinding, compare
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.formats.athena.files import plain_path
from rogue_path.wording import phrase

EXCLUDED = Reason("excluded", lambda count: phrase("Hidden by --exclude: {count}", count=count))
OTHER_KINDS = Reason("other_kinds", lambda count: phrase("Hidden by --only or --skip: {count}", count=count))
IGNORED = Reason("ignored", lambda count: phrase("Hidden by comments that say to ignore: {count}", count=count))
KNOWN = Reason("known", lambda count: phrase("Hidden by the baseline: {count}", count=count))
LESS_GRAVE = Reason("less_grave", lambda count: phrase("Hidden by --severity: {count}", count=count))

_IGNORE = re.compile(rb"(?://|/\*|#)\s*rogue-path:\s*ignore\s*\[([^\]]*)\]")

FileReader = Callable[[str], bytes]


class Filters(NamedTuple):
    """What a user asks to see, and to have hidden."""

    kinds: frozenset[str]
    severity: Severity
    baseline: str | None
    exclude: Sequence[str]

    def excludes(self, file: str) -> bool:
        """Whether a glob matches the file, or a folder that holds it. Its `*` also matches `/`."""
        matches = partial(fnmatchcase, plain_path(file))
        return any(matches(glob) or matches(f"{glob}/*") for glob in map(plain_path, self.exclude))


def sift(
    findings: list[Finding], filters: Filters, baseline: list[KnownFinding], read: FileReader, account: Account
) -> tuple[list[Finding], list[KnownFinding]]:
    """The findings to show, and the baseline's entries that match nothing.

    A finding that says that a file went unread is hidden only by excluding that file. It is always an error, so no
    severity hides it.
    """

    def without(reason: Reason, among: Iterable[Finding], is_hidden: Callable[[Finding], bool]) -> list[Finding]:
        kept = []
        for finding in among:
            if is_hidden(finding):
                account.enter(reason, finding.file, finding.line, finding.kind)
            else:
                kept.append(finding)
        return kept

    def is_excluded(finding: Finding) -> bool:
        """A file that is missing is reported at the list that names it, and is the finding's subject."""
        return filters.excludes(finding.file) or (finding.hides_others and filters.excludes(finding.subject))

    @cache
    def lines_with_comments(file: str) -> list[bytes]:
        """The lines of a file in lower case, or none if it has no comment that says to ignore."""
        text = read(file).lower()
        return text.split(b"\n") if b"rogue-path" in text else []

    def is_ignored(finding: Finding) -> bool:
        line = lines_with_comments(finding.file)[finding.line - 1 : finding.line] if finding.line else []
        kinds = b" ".join(_IGNORE.findall(b"".join(line))).replace(b"-", b"_").replace(b",", b" ").split()
        return finding.kind.encode() in kinds and not finding.hides_others

    findings = without(EXCLUDED, findings, is_excluded)
    findings = without(OTHER_KINDS, findings, lambda each: each.kind not in filters.kinds and not each.hides_others)
    findings = without(IGNORED, findings, is_ignored)
    new, unused = compare([entry for entry in baseline if not filters.excludes(entry.file)], findings)
    is_new = set(new).__contains__
    findings = without(KNOWN, findings, lambda finding: not is_new(finding) and not finding.hides_others)
    return without(LESS_GRAVE, findings, lambda finding: not finding.severity.is_at_least(filters.severity)), unused
