from dataclasses import replace
from functools import partial
from typing import TypedDict, Unpack

import click

from rogue_path.auditing.check import CheckSettings
from rogue_path.auditing.findings import Severity
from rogue_path.auditing.kinds import KINDS, chosen_kinds
from rogue_path.auditing.run import Auditor, client_maps
from rogue_path.auditing.seeking import KindError, Seeker
from rogue_path.auditing.sifting import Filters
from rogue_path.auditing.targets import ServerTarget, merged, server_target
from rogue_path.cli import options
from rogue_path.cli.parameters import POINT, InputFile, completed_by
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.errors import RoguePathError
from rogue_path.grid import Point
from rogue_path.loading.sources import split_name
from rogue_path.views.reports.audit import Audited, AuditReport

_LEVELS = [each.value for each in Severity]
_NEVER = "never"
_kinds = partial(click.option, multiple=True, metavar="KIND,...", shell_complete=completed_by("finding_kinds"))


class AuditOptions(TypedDict):
    only: tuple[str, ...]
    skip: tuple[str, ...]
    severity: str
    baseline: str | None
    exclude: tuple[str, ...]
    client: str | None
    attack_range: int
    jobs: int | None


@options.runs(AuditReport, judges=True)
@click.option(
    "--with",
    "scripts",
    multiple=True,
    type=InputFile(),
    metavar="FILE",
    help="Add this script to the server, and show only what is in it or new because of it.",
)
@click.option("--severity", type=click.Choice(_LEVELS), default="note", help="Hide what is less grave.")
@click.option(
    "--fail-on",
    type=click.Choice([*_LEVELS, _NEVER]),
    default="note",
    show_default=True,
    help="Exit with 1 for a finding that is shown, and is this grave or graver.",
)
@click.option(
    "--baseline", type=InputFile(), metavar="PATH", help="Hide what this JSON of an earlier run, or checkout, has too."
)
@click.option("--exclude", multiple=True, metavar="GLOB", help="Hide the findings in these files of the server.")
@click.option("--unchecked", is_flag=True, help="List all that was not checked, each with its file and line.")
@click.option("--client", type=InputFile(), metavar="PATH", help="Compare the maps with this game folder or .grf.")
@_kinds("--only", help=f"Report only these: {', '.join(KINDS)}.")
@_kinds("--skip", help="Report all but these.")
@click.option("--start", type=POINT, help="In a plain map, start here, not at its ☆.")
@options.attack_range
@options.jobs
def command(
    run: Run,
    scripts: tuple[str, ...],
    fail_on: str,
    unchecked: bool,
    start: Point | None,
    **asked: Unpack[AuditOptions],
) -> None:
    """Find what is broken in an rAthena or Hercules checkout, or in one of its scripts, and say how to fix it: traps,
    warps that land in walls, NPCs that nobody can reach, unknown maps, monsters and names, and lines that the server
    skips. In plain maps, find the regions that are cut off. Exits with 1 if there are findings.

    \b
    Examples:
      rogue-path audit example:server
      rogue-path audit example:server --fail-on never -o baseline.json
      rogue-path audit example:server --baseline baseline.json --format github
      rogue-path audit example:no-route
    """
    targets = {argument: server_target(argument, scripts) for argument in run.inputs.maps}
    servers = merged(filter(None, map(targets.get, run.inputs.maps)))
    plain = [argument for argument, target in targets.items() if not target]
    if servers and plain:
        raise click.UsageError(f"{plain[0]!r} is no server or script. Give servers or plain maps, not both.")
    if servers and (start or run.options.lines):
        raise click.UsageError(f"{'--start' if start else '--lines'} goes with plain maps.")
    if plain and (scripts or asked["client"] is not None):
        raise click.UsageError(f"{'--with' if scripts else '--client'} goes with a server, and {plain[0]!r} is none.")
    if servers:
        options.refuse_given("an audit, which takes a server as its scripts leave it", "stored")
    else:
        options.refuse_given("plain maps", "attack_range")
    auditor = _auditor(run, asked)
    try:
        audited = _servers(run, auditor, servers) if servers else _plain_maps(run, auditor, start)
    except KindError as error:
        raise click.UsageError(f"--only {error.problem}.") from None
    severities = {finding.severity for each in audited for finding in each.audit.findings}
    if fail_on != _NEVER and any(severity.is_at_least(Severity(fail_on)) for severity in severities):
        run.refuse()
    if audited:
        _report(run, AuditReport(audited, run.language, unchecked), is_sifted=asked["baseline"] is not None)


def _auditor(run: Run, asked: AuditOptions) -> Auditor:
    kinds, client = chosen_kinds(asked["only"], asked["skip"]), client_maps(asked["client"])
    settings = CheckSettings(*kinds, run.rules_on, asked["attack_range"], asked["jobs"], client)
    filters = Filters(settings.kinds, Severity(asked["severity"]), asked["baseline"], asked["exclude"])
    return Auditor(Seeker(settings, run.progress.show), filters, run.options.reading)


def _report(run: Run, report: AuditReport, is_sifted: bool) -> None:
    """The text has the list of what was not checked. Beside any other form, that list goes to standard error."""
    run.write(report)
    destination, language = run.destination, run.language
    format = None if destination.kind else destination.format
    for line in (*([] if format == "text" else report.unchecked(language)), *report.summary(language)):
        run.tell(line)
    if format == "json" and destination.path and not is_sifted and not run.output.has_failed:
        run.tell(language.say("Saved. To see only newer findings, give --baseline {file}.", file=destination.path))


def _servers(run: Run, auditor: Auditor, targets: list[ServerTarget]) -> list[Audited]:
    audited = []
    for target in targets:
        try:
            audited.append(Audited(auditor.server(target, run.edited), target.folder))
        except KindError:
            raise
        except (RoguePathError, OSError) as error:
            run.complain(error, target.folder if target.pattern is None else f"{target.folder}:{target.pattern}")
    return audited


def _plain_maps(run: Run, auditor: Auditor, start: Point | None) -> list[Audited]:
    audited, servers_in_folders = [], set()
    auditor.seeker.kinds_sought(None)  # so that a kind that cannot be sought is refused once, and not for each map

    def add(loaded: LoadedMap) -> None:
        if loaded.grid.own_rules:  # a server's map, whose regions are joined by warps
            servers_in_folders.add(split_name(loaded.name)[0])
            return
        if start:
            loaded.rules.applied_to(loaded.grid).floor_cell(start, "start")
        grid = replace(loaded.grid, start=start) if start else loaded.grid
        audit = auditor.plain_map(loaded.name, loaded.reading._replace(grid=grid))
        is_drawn = run.pictures and audit.findings
        audited.append(Audited(audit if is_drawn else audit.without_maps()))

    run.each_map(add)
    for server in sorted(servers_in_folders):
        advice = "passed by this server; audit it by its own path"
        if audited:
            run.tell(f"{server}: {advice}")
        else:
            run.complain(RoguePathError(advice), server)
    return audited
