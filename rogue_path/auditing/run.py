"""An audit, from what is named to its findings."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import partial

from rogue_path.analysis.spots import ATTACK_RANGE, MONSTER_RANGE, checked_ranges
from rogue_path.analysis.workers import checked_jobs
from rogue_path.auditing.baseline import Baseline, read_baseline
from rogue_path.auditing.findings import Finding, FindingKind, chosen_kinds
from rogue_path.auditing.maps import RulesOn, ServerMaps
from rogue_path.auditing.sealed import check_regions
from rogue_path.auditing.server import Scope, ServerCheck, StageProgress
from rogue_path.formats.content import ReadOptions
from rogue_path.grid import Grid
from rogue_path.loading.load import load_one
from rogue_path.loading.sources import is_folder, is_plain_folder, split_name
from rogue_path.rules import Rules, RulesLike, rules_for
from rogue_path.server.checkout import open_server


@dataclass(frozen=True, eq=False)
class Audit:
    findings: list[Finding]
    """By file and line."""
    known: int
    """How many more the baseline hides."""
    maps: int
    _open_map: Callable[[str], Grid | None] = field(repr=False)
    warps: int = 0
    spawns: int = 0
    script_warps: int = 0
    """The literal `warp` commands in code."""
    emulator: str | None = None
    mode: str | None = None
    unread: int = 0
    """The lines that the server skips and a glob leaves out, since they belong to no map."""
    inputs: frozenset[str] = field(default=frozenset(), repr=False)
    """The path of each file of a server that was read."""
    rules: Rules | None = field(default=None, repr=False)
    """For a plain map, those that its regions were found under."""

    def grid_of(self, finding: Finding) -> Grid | None:
        """The map that a finding's `at` is on, if it has one. A server's is read again."""
        return self._open_map(finding.map) if finding.map is not None and finding.at else None


def audit(
    source: str | os.PathLike[str] | Grid,
    rules: RulesLike | None = None,
    *,
    mode: str | None = None,
    only: str | Iterable[str] | None = None,
    skip: str | Iterable[str] | None = None,
    baseline: str | os.PathLike[str] | None = None,
    attack_range: int = ATTACK_RANGE,
    jobs: int | None = None,
    progress: StageProgress | None = None,
) -> Audit:
    """Find what is broken in a server folder or "SERVER:GLOB"; or what is cut off in one plain map, by path or grid.

    `only` and `skip` take kinds of finding. `baseline` is the JSON of an earlier run, whose findings are hidden.
    `progress` is called with "scripts" or "maps", how many are done, and how many there are.
    """
    checked_ranges(attack_range, MONSTER_RANGE)
    scope = Scope(chosen_kinds(only, skip), attack_range, checked_jobs(jobs), progress or (lambda *_: None))
    known = read_baseline(baseline)
    if isinstance(source, Grid):
        return audit_map("", source, rules_for(source, rules), scope, known)
    argument = os.fspath(source)
    if is_server(argument):
        return audit_server(argument, mode, partial(rules_for, rules=rules), scope, known)
    grid = load_one(argument, ReadOptions(mode=mode))
    return audit_map(argument, grid, rules_for(grid, rules), scope, known)


def is_server(argument: str) -> bool:
    path, _ = split_name(argument)
    return is_folder(path) and not is_plain_folder(path)


def audit_map(name: str, grid: Grid, rules: Rules, scope: Scope, baseline: Baseline) -> Audit:
    file = split_name(name)[0].replace(os.sep, "/")
    is_wanted = FindingKind.CUT_OFF in scope.kinds
    grid = rules.applied_to(grid)
    found = list(check_regions(grid, rules, file, name)) if is_wanted else []
    new = baseline.new_among(found)
    return Audit(new, known=len(found) - len(new), maps=1, _open_map=lambda _: grid, rules=rules)


def audit_server(
    argument: str,
    mode: str | None,
    rules_on: RulesOn,
    scope: Scope,
    baseline: Baseline,
    edit: Callable[[Grid], Grid] = lambda grid: grid,
) -> Audit:
    """`edit` changes each of the maps that the argument chooses."""
    folder, pattern = split_name(argument)

    def is_chosen(name: str | None) -> bool:
        return pattern is None or name == pattern or (name is not None and fnmatchcase(name, pattern))

    server = open_server(folder, mode, confined=True)
    maps = ServerMaps(server, rules_on, lambda name, grid: edit(grid) if is_chosen(name) else grid)
    names = list(filter(is_chosen, maps.atlas.maps))
    if pattern is not None and not names:
        raise maps.atlas.unknown(pattern)
    check = ServerCheck(maps, scope)
    wanted = _in_order(
        finding for finding in check.findings(names) if finding.kind in scope.kinds or finding.hides_others
    )
    found = [finding for finding in wanted if is_chosen(finding.map) or (finding.hides_others and not finding.map)]
    new = baseline.new_among(found)
    return Audit(
        new,
        known=len(found) - len(new),
        maps=len(names),
        _open_map=maps.grid,
        warps=sum(is_chosen(warp.map) for warp in check.scripts.warps),
        spawns=sum(is_chosen(spawn.map) for spawn in check.scripts.spawns),
        script_warps=sum(is_chosen(command.map) for command in check.scripts.commands),
        emulator=server.emulator.value,
        mode=server.mode.value,
        unread=0 if pattern is None else sum(not (finding.map or finding.hides_others) for finding in wanted),
        inputs=frozenset(server.files.opened),
    )


def _in_order(findings: Iterator[Finding]) -> list[Finding]:
    """Each once, though a list may be imported twice."""
    return sorted(dict.fromkeys(findings), key=lambda finding: (finding.file, finding.line or 0))
