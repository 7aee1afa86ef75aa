"""An audit, from what is named to its findings."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial

from rogue_path.account import Account, Reason
from rogue_path.analysis.spots import ATTACK_RANGE, MONSTER_RANGE, checked_ranges
from rogue_path.analysis.workers import checked_jobs
from rogue_path.auditing.baseline import KnownFinding, read_baseline
from rogue_path.auditing.check import CheckSettings
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.auditing.kinds import chosen_kinds
from rogue_path.auditing.scope import ON_NO_MAP, AddedScripts, ChosenMaps, WholeServer, matches
from rogue_path.auditing.seeking import Seeker
from rogue_path.auditing.sifting import EXCLUDED, IGNORED, KNOWN, LESS_GRAVE, OTHER_KINDS, Filters, sift
from rogue_path.auditing.targets import ServerTarget, server_target
from rogue_path.errors import RoguePathError, blaming
from rogue_path.formats.athena.files import plain_path
from rogue_path.formats.atlas import Atlas
from rogue_path.formats.content import ReadOptions
from rogue_path.formats.reading import Reading
from rogue_path.grid import Grid
from rogue_path.loading.load import load_reading
from rogue_path.loading.sources import is_folder, open_path, split_name
from rogue_path.rules import RulesLike, rules_for
from rogue_path.server.checkout import open_checkout
from rogue_path.server.code.signatures import Effect
from rogue_path.server.running import Server, StageProgress
from rogue_path.server.script_files import collector_paused
from rogue_path.wording import counted

PathLike = str | os.PathLike[str]

WORKED_OUT = Reason(
    "worked_out",
    lambda count: counted(
        "Not checked: {count} command whose place is worked out in play",
        "Not checked: {count} commands whose place is worked out in play",
        count,
    ),
)
HIDDEN_FINDINGS = (EXCLUDED, IGNORED, KNOWN, LESS_GRAVE, OTHER_KINDS, ON_NO_MAP)
"""The reasons for which a finding is left out. Any other entry of the account is something that was not checked."""


@dataclass(frozen=True, eq=False)
class Audit:
    findings: list[Finding]
    """The gravest come first. Among those of one severity, bosses go by their `count` and the rest by file and line."""
    maps: int
    _open_map: Callable[[str], Grid | None] = field(repr=False)
    account: Account = field(default_factory=Account, repr=False)
    """All that the audit hid or could not check, each with its reason."""
    stale: int = 0
    """How many of the baseline's entries match nothing, among the kinds and maps that were audited."""
    warps: int = 0
    spawns: int = 0
    script_warps: int = 0
    """How many commands send players to a place that the text gives."""
    emulator: str | None = None
    mode: str | None = None
    in_client: int | None = None
    """How many of the maps the client has, if one was given."""

    @property
    def known(self) -> int:
        """How many findings the baseline hides."""
        return len(self.account.of(KNOWN.name))

    @property
    def unchecked(self) -> int:
        """How many commands have a place that is worked out as they run."""
        return len(self.account.of(WORKED_OUT.name))

    def grid_of(self, finding: Finding) -> Grid | None:
        """The map that a finding's `at` is on, if it has one. A server's map is read again."""
        return self._open_map(finding.map) if finding.map is not None and finding.at else None

    def without_maps(self) -> "Audit":
        return replace(self, _open_map=lambda _: None)


def audit(
    source: PathLike | Grid,
    rules: RulesLike | None = None,
    *,
    mode: str | None = None,
    only: str | Iterable[str] | None = None,
    skip: str | Iterable[str] | None = None,
    severity: str = "note",
    baseline: PathLike | None = None,
    exclude: PathLike | Iterable[PathLike] = (),
    with_scripts: PathLike | Iterable[PathLike] = (),
    encoding: str | None = None,
    client: PathLike | None = None,
    attack_range: int = ATTACK_RANGE,
    jobs: int | None = None,
    progress: StageProgress | None = None,
) -> Audit:
    """Find what is broken in a server folder, "SERVER:GLOB" or a server's script; or what is cut off in a plain map.

    `with_scripts` adds scripts to the server, and keeps only the findings that are in them or new because of them.
    `only` and `skip` take kinds of finding, and `severity` hides what is less grave. `baseline` is the JSON of an
    earlier run, or another checkout, whose findings are hidden. `exclude` hides the findings in the files that its
    globs match. `client` is a game's folder or archive, whose maps are compared with the server's.
    `progress` is called with "scripts" or "maps", how many are done, and how many there are.

    >>> gravest = audit("maps/.server", severity="error").findings[0]
    >>> gravest.kind, gravest.file, gravest.line
    ('unknown_map', 'npc/warps.txt', 6)
    """
    checked_ranges(attack_range, MONSTER_RANGE)
    settings = CheckSettings(
        *chosen_kinds(only, skip),
        partial(rules_for, rules=rules),
        attack_range,
        checked_jobs(jobs),
        client_maps(client),
    )
    known = None if baseline is None else os.fspath(baseline)
    filters = Filters(settings.kinds, Severity.named(severity), known, _paths(exclude))
    options = ReadOptions(mode=mode, encoding=encoding)
    auditor = Auditor(Seeker(settings, progress or (lambda *_: None)), filters, options)
    if not isinstance(source, Grid) and (target := server_target(os.fspath(source), _paths(with_scripts))):
        return auditor.server(target)
    if with_scripts:
        raise RoguePathError("with_scripts= adds scripts to a server, and this is a plain map; leave it out")
    if isinstance(source, Grid):
        return auditor.plain_map("", Reading(source))
    return auditor.plain_map(os.fspath(source), load_reading(os.fspath(source), options))


def _paths(given: PathLike | Iterable[PathLike]) -> list[str]:
    return [os.fspath(given)] if isinstance(given, str | os.PathLike) else [os.fspath(each) for each in given]


def client_maps(client: PathLike | None) -> Atlas | None:
    if client is None:
        return None
    path = os.fspath(client)
    with blaming(path):
        held = open_path(path, ReadOptions())
        if not isinstance(held, Atlas) or not held.maps:
            raise RoguePathError("this holds no client's maps; give the game's folder, or an archive such as data.grf")
    return held


class Auditor:
    def __init__(self, seeker: Seeker, filters: Filters, options: ReadOptions) -> None:
        self.seeker, self._settings, self._filters, self._options = seeker, seeker.settings, filters, options
        baseline = filters.baseline
        self._other_checkout = baseline if baseline and is_folder(baseline) else None
        self._known = read_baseline(baseline) if baseline is not None and not self._other_checkout else []

    def plain_map(self, name: str, reading: Reading) -> Audit:
        if self._other_checkout:
            raise RoguePathError("a folder is a baseline only for a server; give the JSON of an earlier run")
        if self._settings.client:
            raise RoguePathError("a client is compared with a server, and this is a plain map; leave it out")
        sought, rules, account = self.seeker.kinds_sought(None), self._settings.rules_on(reading.grid), Account()
        file, walked = split_name(name)[0].replace(os.sep, "/"), rules.applied_to(reading.grid)
        known = [entry for entry in self._known if entry.map and _is_same_path(entry.map, name)]
        found = self.seeker.on_plain_map(file, name, reading._replace(grid=walked))
        shown, unused = sift(found, self._filters, known, lambda *_: b"", account)
        stale = sum(entry.kind in sought for entry in unused)
        return Audit(shown, maps=1, _open_map=lambda _: walked, account=account, stale=stale)

    @collector_paused()
    def server(self, target: ServerTarget, edit: Callable[[Grid], Grid] = lambda grid: grid) -> Audit:
        """`edit` changes each of the maps that the target chooses."""
        known = self._known_findings(target)
        scope = self._scope(target, edit)
        server = scope.server
        if target.pattern is not None and not scope.maps:
            raise server.checkout.stored_maps.unknown(target.pattern)
        sought = self.seeker.kinds_sought(server)
        found, account = scope.findings(self.seeker), scope.account()
        commands = list(filter(scope.has_command, server.focus.commands))
        for place, name in {each.place: each.name for each in commands if each.is_worked_out}.items():
            if not self._filters.excludes(place.file):
                account.enter(WORKED_OUT, *place, name)
        known = scope.entries_that_apply(known, found)
        shown, unused = sift(found, self._filters, known, scope.read, account)
        client_map = self._settings.client_map
        return Audit(
            shown,
            maps=len(scope.maps),
            _open_map=lambda name: opened.grid if (opened := server.map(name)) else None,
            account=account,
            stale=sum(entry.kind in sought and scope.would_keep(entry) for entry in unused),
            warps=sum(scope.has_line(warp.place) for warp in server.scripts.warps),
            spawns=sum(scope.has_line(spawn.place) for spawn in server.scripts.spawns),
            script_warps=sum(bool(each.effect is Effect.SENDS and each.map and each.corners) for each in commands),
            in_client=sum(bool(client_map(name)) for name in scope.maps) if self._settings.client else None,
            emulator=server.checkout.emulator.value,
            mode=server.checkout.mode.value,
        )

    def _known_findings(self, target: ServerTarget) -> list[KnownFinding]:
        """The baseline's entries for a server. If none of them names it, it has been moved, and they all count."""
        if not self._other_checkout:
            own = [each for each in self._known if each.server is None or _is_same_path(each.server, target.folder)]
            return own or self._known
        with blaming(self._other_checkout):
            scope = self._scope(ServerTarget(self._other_checkout, target.pattern), lambda grid: grid)
            return list(map(KnownFinding.of, scope.findings(self.seeker)))

    def _scope(self, target: ServerTarget, edit: Callable[[Grid], Grid]) -> WholeServer:
        def prepare(name: str, grid: Grid) -> Grid:
            return self._settings.rules_on(grid).applied_to(edit(grid) if matches(name, target.pattern) else grid)

        added, options = target.script_files(), self._options
        checkout = open_checkout(target.folder, options.mode, confined=True, encoding=options.encoding)
        server = Server(checkout, prepare, self.seeker.progress, added, follows_code=False)
        if added:
            return AddedScripts(server, added)
        return WholeServer(server) if target.pattern is None else ChosenMaps(server, target.pattern)


def _is_same_path(one: object, other: str) -> bool:
    return plain_path(str(one)) == plain_path(other)
