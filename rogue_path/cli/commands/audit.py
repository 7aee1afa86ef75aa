from dataclasses import replace
from functools import partial

import click

from rogue_path.auditing.baseline import Baseline, read_baseline
from rogue_path.auditing.findings import FindingKind, chosen_kinds
from rogue_path.auditing.run import Audit, audit_map, audit_server, is_server
from rogue_path.auditing.server import Scope
from rogue_path.cli import options
from rogue_path.cli.parameters import POINT, InputFile
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.errors import RoguePathError
from rogue_path.grid import Point
from rogue_path.loading.sources import split_name
from rogue_path.views.reports.audit import AuditReport, Summary


@options.runs(AuditReport)
@click.option("--baseline", type=InputFile(), metavar="FILE", help="Hide the findings in this JSON of an earlier run.")
@click.option("--only", multiple=True, metavar="KIND,...", help=f"Report only these: {', '.join(FindingKind)}.")
@click.option("--skip", multiple=True, metavar="KIND,...", help="Report all but these.")
@click.option("--start", type=POINT, help="In a plain map, start here, not at its ☆.")
@options.attack_range
@options.jobs
def command(
    run: Run,
    baseline: str | None,
    only: tuple[str, ...],
    skip: tuple[str, ...],
    start: Point | None,
    attack_range: int,
    jobs: int | None,
) -> None:
    """Find what is broken in an rAthena or Hercules checkout: warps that land in walls or loop, spawns with no floor,
    unknown maps and monsters, and bosses that cannot strike back. In plain maps, find the regions that are cut off.
    Exits with 1 if there are findings.

    \b
    Examples:
      rogue-path audit maps/.server
      rogue-path audit 'maps/.server:cave*' --skip boss_spots --format json
      rogue-path audit maps/no-route.txt
    """
    scope = Scope(chosen_kinds(only, skip), attack_range, jobs, run.progress.show)
    auditor = _Auditor(run, scope, read_baseline(baseline))
    servers = list(filter(is_server, run.inputs.maps))
    if not servers:
        run.each_map(partial(auditor.plain_map, start), headed=False)
    elif start:
        raise click.UsageError("--start goes with plain maps.")
    elif len(servers) < len(run.inputs.maps):
        other = next(argument for argument in run.inputs.maps if argument not in servers)
        raise click.UsageError(f"{other!r} is no server. Give servers or plain maps, not both.")
    for server in servers:
        auditor.server(server)
    auditor.sum_up()


class _Auditor:
    def __init__(self, run: Run, scope: Scope, baseline: Baseline) -> None:
        self._run, self._scope, self._baseline = run, scope, baseline
        self._summary = Summary()
        self._servers_in_folders: set[str] = set()

    def plain_map(self, start: Point | None, loaded: LoadedMap) -> AuditReport:
        if loaded.grid.own_rules:  # its regions are joined by warps
            self._servers_in_folders.add(split_name(loaded.name)[0])
            return self._report(Audit([], known=0, maps=0, _open_map=lambda _: None))
        grid = loaded.grid
        if start:
            loaded.rules.applied_to(grid).floor_cell(start, "start")
            grid = replace(grid, start=start)
        return self._report(audit_map(loaded.name, grid, loaded.rules, self._scope, self._baseline))

    def server(self, argument: str) -> None:
        run = self._run
        try:
            mode, edit = run.options.mode, run.options.with_edits
            found = audit_server(argument, mode, run.rules_on, self._scope, self._baseline, edit)
        except (RoguePathError, OSError) as error:
            run.complain(error, argument)
            return
        run.write(self._report(found, split_name(argument)[0] if len(run.inputs.maps) > 1 else None))

    def sum_up(self) -> None:
        has_audited = self._summary.read["maps"] > 0
        for server in sorted(self._servers_in_folders):
            advice = "passed by this server; audit it by its own path"
            if has_audited:
                self._run.tell(f"{server}: {advice}")
            else:
                self._run.complain(RoguePathError(advice), server)
        if has_audited or self._summary.servers:
            for line in self._summary.lines(self._run.language):
                self._run.tell(line)

    def _report(self, found: Audit, server: str | None = None) -> AuditReport:
        self._summary.add(found)
        if found.findings:
            self._run.refuse()
        return AuditReport(found, self._run.language, server)
