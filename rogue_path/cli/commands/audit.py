from dataclasses import replace
from functools import partial

import click

from rogue_path.auditing.check import CheckSettings
from rogue_path.auditing.findings import Severity
from rogue_path.auditing.kinds import KINDS, chosen_kinds, kinds_in
from rogue_path.auditing.run import Auditor, client_maps, is_server
from rogue_path.auditing.sifting import Filters
from rogue_path.cli import options
from rogue_path.cli.parameters import POINT, InputFile
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.errors import RoguePathError
from rogue_path.grid import Point
from rogue_path.loading.sources import split_name
from rogue_path.views.reports.audit import Audited, AuditReport

_level = partial(click.option, type=click.Choice([each.value for each in Severity]), default="note", show_default=True)


@options.runs(AuditReport)
@_level("--severity", help="Hide what is less grave.")
@_level("--fail-on", help="Exit with 1 for a finding that is shown, and is this grave or graver.")
@click.option(
    "--baseline", type=InputFile(), metavar="PATH", help="Hide what this JSON of an earlier run, or checkout, has too."
)
@click.option(
    "--exclude", multiple=True, metavar="GLOB", help="Hide the findings in these files, from the server's folder."
)
@click.option("--unchecked", is_flag=True, help="List all that was not checked, each with its file and line.")
@click.option("--client", type=InputFile(), metavar="PATH", help="Compare the maps with this game folder or .grf.")
@click.option("--only", multiple=True, metavar="KIND,...", help=f"Report only these: {', '.join(KINDS)}.")
@click.option("--skip", multiple=True, metavar="KIND,...", help="Report all but these.")
@click.option("--start", type=POINT, help="In a plain map, start here, not at its ☆.")
@options.attack_range
@options.jobs
def command(
    run: Run,
    severity: str,
    fail_on: str,
    baseline: str | None,
    exclude: tuple[str, ...],
    unchecked: bool,
    client: str | None,
    only: tuple[str, ...],
    skip: tuple[str, ...],
    start: Point | None,
    attack_range: int,
    jobs: int | None,
) -> None:
    """Find what is broken in an rAthena or Hercules checkout, the gravest first: traps, warps that land in walls or
    loop, NPCs and spawns with no floor, unknown maps and monsters, and lines that the server skips. In plain maps, find
    the regions that are cut off. Exits with 1 if there are findings.

    \b
    Examples:
      rogue-path audit maps/.server
      rogue-path audit maps/.server --severity warning --fail-on error --format github
      rogue-path audit 'maps/.server:cave*' --skip boss_spots --format json
      rogue-path audit maps/no-route.txt
    """
    required = kinds_in(only)
    kinds = chosen_kinds(required, kinds_in(skip))
    settings = CheckSettings(kinds, run.rules_on, attack_range, jobs, client_maps(client))
    filters = Filters(Severity(severity), baseline, exclude)
    auditor = Auditor(settings, required, filters, run.options.reading, run.progress.show)
    others = [argument for argument in run.inputs.maps if not is_server(argument)]
    if others and client is not None:
        raise click.UsageError(f"--client goes with a server, and {others[0]!r} is none.")
    if len(others) == len(run.inputs.maps):
        audited = _plain_maps(run, auditor, start)
    elif others:
        raise click.UsageError(f"{others[0]!r} is no server. Give servers or plain maps, not both.")
    elif start or run.options.lines:
        raise click.UsageError(f"{'--start' if start else '--lines'} goes with plain maps.")
    else:
        audited = _servers(run, auditor)
    if any(finding.severity.is_at_least(Severity(fail_on)) for each in audited for finding in each.audit.findings):
        run.refuse()
    if audited:
        run.write(report := AuditReport(audited, run.language, unchecked))
        is_text = run.destination.kind is None and run.destination.format == "text"
        listed = [] if is_text else report.unchecked(run.language)
        for line in (*listed, *report.summary(run.language)):
            run.tell(line)


def _servers(run: Run, auditor: Auditor) -> list[Audited]:
    audited = []
    for argument in run.inputs.maps:
        try:
            audited.append(Audited(auditor.server(argument, run.options.with_edits), split_name(argument)[0]))
        except (RoguePathError, OSError) as error:
            run.complain(error, argument)
    return audited


def _plain_maps(run: Run, auditor: Auditor, start: Point | None) -> list[Audited]:
    audited, servers_in_folders = [], set()

    def add(loaded: LoadedMap) -> None:
        if loaded.grid.own_rules:  # a server's map, whose regions are joined by warps
            servers_in_folders.add(split_name(loaded.name)[0])
            return
        if start:
            loaded.rules.applied_to(loaded.grid).floor_cell(start, "start")
        audit = auditor.plain_map(loaded.name, replace(loaded.grid, start=start) if start else loaded.grid)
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
