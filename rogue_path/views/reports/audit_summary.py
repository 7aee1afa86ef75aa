"""What the audits of a run add up to."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rogue_path.auditing.findings import Severity
from rogue_path.auditing.kinds import KINDS, check_of
from rogue_path.auditing.run import Audit
from rogue_path.views.locale import Language

_TOTALS = ("maps", "warps", "spawns", "script_warps", "unchecked", "unread", "known", "stale", "less_grave")


def kind_in_words(language: Language, kind: str) -> str:
    return check_of(kind).title.worded(language.wording)


def summary_lines(language: Language, audits: Sequence[Audit], in_words: bool) -> Iterator[str]:
    """The last one counts the findings: by the kinds that `--only` takes, or `in_words`."""
    total = {name: sum(getattr(audit, name) for audit in audits) for name in _TOTALS}
    if servers := "; ".join(f"{audit.emulator}, {audit.mode}" for audit in audits if audit.emulator):
        yield language.say(
            "Read {maps} maps, {warps} warps, {spawns} spawns and {script_warps} warp commands ({servers}).",
            servers=servers,
            **total,
        )
    else:
        yield language.say("Read {maps} maps.", **total)
    if in_client := [audit.in_client for audit in audits if audit.in_client is not None]:
        yield language.say("The client has {count} of those maps.", count=sum(in_client))
    asides = {
        "unchecked": language.say("Not checked: {unchecked} commands whose place is worked out in play.", **total),
        "unread": language.say("Lines that could not be read: {unread}. Leave out :GLOB to see them.", **total),
        "known": language.say("Hidden by the baseline: {known}.", **total),
        "stale": language.say("Entries of the baseline that match nothing any more: {stale}.", **total),
        "less_grave": language.say("Hidden by --severity: {less_grave}.", **total),
    }
    yield from (line for name, line in asides.items() if total[name])
    yield _count_of_findings(language, audits, in_words)


def _count_of_findings(language: Language, audits: Sequence[Audit], in_words: bool) -> str:
    findings = [finding for audit in audits for finding in audit.findings]
    if not findings:
        return language.say("No findings.")
    by_kind, by_severity = Counter(each.kind for each in findings), Counter(each.severity for each in findings)
    severities = {
        Severity.ERROR: language.say("{count} errors", count=by_severity[Severity.ERROR]),
        Severity.WARNING: language.say("{count} warnings", count=by_severity[Severity.WARNING]),
        Severity.NOTE: language.say("{count} notes", count=by_severity[Severity.NOTE]),
    }
    kinds = (
        language.say("{count} {kind}", count=by_kind[kind], kind=kind_in_words(language, kind) if in_words else kind)
        for kind in KINDS
        if by_kind[kind]
    )
    return language.say(
        "{count} findings ({severities}): {kinds}.",
        count=len(findings),
        severities=", ".join(words for severity, words in severities.items() if by_severity[severity]),
        kinds=", ".join(kinds),
    )
