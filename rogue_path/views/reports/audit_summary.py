"""What the audits of a run add up to."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rogue_path.account import Account
from rogue_path.auditing.findings import Severity
from rogue_path.auditing.kinds import CHECKS, KINDS
from rogue_path.auditing.run import HIDDEN_FINDINGS, Audit
from rogue_path.formats.athena.faults import SKIPPED
from rogue_path.views.locale import Language
from rogue_path.views.safe import printable

_TOTALS = ("maps", "warps", "spawns", "script_warps", "stale")


def kind_in_words(language: Language, kind: str) -> str:
    return CHECKS[kind].title.worded(language)


def summary_lines(language: Language, audits: Sequence[Audit], in_words: bool) -> Iterator[str]:
    """The last line counts the findings of each kind. It names the kinds as `--only` does, or else `in_words`."""
    total = {name: sum(getattr(audit, name) for audit in audits) for name in _TOTALS}
    maps = language.say_counted("{count} map", "{count} maps", total["maps"])
    if servers := "; ".join(f"{audit.emulator}, {audit.mode}" for audit in audits if audit.emulator):
        yield language.say(
            "Read {maps}, {warps}, {spawns} and {commands} ({servers}).",
            maps=maps,
            warps=language.say_counted("{count} warp", "{count} warps", total["warps"]),
            spawns=language.say_counted("{count} spawn", "{count} spawns", total["spawns"]),
            commands=language.say_counted("{count} warp command", "{count} warp commands", total["script_warps"]),
            servers=servers,
        )
    else:
        yield language.say("Read {maps}.", maps=maps)
    if in_client := [audit.in_client for audit in audits if audit.in_client is not None]:
        yield language.say("The client has {count} of those maps.", count=sum(in_client))
    # A line that the server skips is also a finding, and is counted as one.
    account = Account(each for audit in audits for each in audit.account if each.reason is not SKIPPED)
    yield from (language.say("{sentence}.", sentence=printable(line.worded(language))) for line in account.summary())
    if total["stale"]:
        yield language.say("Entries of the baseline that match nothing any more: {stale}.", **total)
    yield _count_of_findings(language, audits, in_words)


def unchecked_lines(language: Language, audit: Audit) -> Iterator[str]:
    """A line for each thing that the audit could not check, with its file, its line and the reason's name."""
    omissions = (omission for omission in audit.account if omission.reason not in (*HIDDEN_FINDINGS, SKIPPED))
    for reason, file, line, subject in sorted(omissions, key=lambda each: (each.file, each.line or 0)):
        place = f"{file}:{line}" if line else file
        what = f"{subject} [{reason.name}]".lstrip()
        yield printable(language.say("{place}: not checked: {what}", place=place, what=what))


def _count_of_findings(language: Language, audits: Sequence[Audit], in_words: bool) -> str:
    findings = [finding for audit in audits for finding in audit.findings]
    if not findings:
        return language.say("No findings.")
    by_kind, by_severity = Counter(each.kind for each in findings), Counter(each.severity for each in findings)
    severities = {
        Severity.ERROR: language.say_counted("{count} error", "{count} errors", by_severity[Severity.ERROR]),
        Severity.WARNING: language.say_counted("{count} warning", "{count} warnings", by_severity[Severity.WARNING]),
        Severity.NOTE: language.say_counted("{count} note", "{count} notes", by_severity[Severity.NOTE]),
    }
    kinds = (
        language.say("{count} {kind}", count=by_kind[kind], kind=kind_in_words(language, kind) if in_words else kind)
        for kind in KINDS
        if by_kind[kind]
    )
    return language.say_counted(
        "{count} finding ({severities}): {kinds}.",
        "{count} findings ({severities}): {kinds}.",
        len(findings),
        severities=", ".join(words for severity, words in severities.items() if by_severity[severity]),
        kinds=", ".join(kinds),
    )
