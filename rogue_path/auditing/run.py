"""An audit, from what is named to its findings."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

from rogue_path.account import Account, Reason
from rogue_path.analysis.spots import ATTACK_RANGE, MONSTER_RANGE, checked_ranges
from rogue_path.analysis.workers import checked_jobs
from rogue_path.auditing.baseline import KnownFinding, read_baseline
from rogue_path.auditing.check import Check, CheckSettings
from rogue_path.auditing.findings import Finding, Severity, gravest_first
from rogue_path.auditing.kinds import CHECKS, KINDS, chosen_kinds, kinds_in
from rogue_path.auditing.scope import MapChoice, matches
from rogue_path.auditing.sifting import EXCLUDED, IGNORED, KNOWN, LESS_GRAVE, Filters, LineReader, sift
from rogue_path.errors import RoguePathError, blaming
from rogue_path.formats.athena.files import ServerFiles, plain_path
from rogue_path.formats.atlas import Atlas
from rogue_path.formats.content import ReadOptions
from rogue_path.grid import Grid
from rogue_path.loading.load import load_one
from rogue_path.loading.sources import is_folder, is_plain_folder, open_path, split_name
from rogue_path.rules import Rules, RulesLike, rules_for
from rogue_path.server.checkout import open_checkout
from rogue_path.server.code.signatures import Effect
from rogue_path.server.running import Server, StageProgress
from rogue_path.wording import counted, phrase

WORKED_OUT = Reason(
    "worked_out",
    lambda count: counted(
        "Not checked: {count} command whose place is worked out in play.",
        "Not checked: {count} commands whose place is worked out in play.",
        count,
    ),
)
ON_NO_MAP = Reason(
    "on_no_map",
    lambda count: phrase("Findings that belong to no map: {count}. Leave out :GLOB to see them.", count=count),
)
HIDDEN_FINDINGS = (EXCLUDED, IGNORED, KNOWN, LESS_GRAVE, ON_NO_MAP)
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
    rules: Rules | None = field(default=None, repr=False)
    """The rules that a plain map's regions were found under."""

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
    source: str | os.PathLike[str] | Grid,
    rules: RulesLike | None = None,
    *,
    mode: str | None = None,
    only: str | Iterable[str] | None = None,
    skip: str | Iterable[str] | None = None,
    severity: str = "note",
    baseline: str | os.PathLike[str] | None = None,
    exclude: str | Iterable[str] = (),
    client: str | os.PathLike[str] | None = None,
    attack_range: int = ATTACK_RANGE,
    jobs: int | None = None,
    progress: StageProgress | None = None,
) -> Audit:
    """Find what is broken in a server folder or "SERVER:GLOB"; or what is cut off in one plain map, by path or grid.

    `only` and `skip` take kinds of finding, and `severity` hides what is less grave. `baseline` is the JSON of an
    earlier run, or another checkout, whose findings are hidden. `exclude` hides the findings in the files that its
    globs match. `client` is a game's folder or archive, whose maps are compared with the server's.
    `progress` is called with "scripts" or "maps", how many are done, and how many there are.

    >>> gravest = audit("maps/.server", severity="error").findings[0]
    >>> gravest.kind, gravest.file, gravest.line
    ('unknown_map', 'npc/warps.txt', 6)
    """
    checked_ranges(attack_range, MONSTER_RANGE)
    required = kinds_in(only)
    kinds, maps = chosen_kinds(required, kinds_in(skip)), client_maps(client)
    settings = CheckSettings(kinds, partial(rules_for, rules=rules), attack_range, checked_jobs(jobs), maps)
    known = None if baseline is None else os.fspath(baseline)
    filters = Filters(Severity.named(severity), known, [exclude] if isinstance(exclude, str) else list(exclude))
    auditor = Auditor(settings, required, filters, ReadOptions(mode=mode), progress or (lambda *_: None))
    if isinstance(source, Grid):
        return auditor.plain_map("", source)
    argument = os.fspath(source)
    if is_server(argument):
        return auditor.server(argument)
    return auditor.plain_map(argument, load_one(argument, ReadOptions(mode=mode)))


def client_maps(client: str | os.PathLike[str] | None) -> Atlas | None:
    if client is None:
        return None
    path = os.fspath(client)
    with blaming(path):
        held = open_path(path, ReadOptions())
        if not isinstance(held, Atlas) or not held.maps:
            raise RoguePathError("this holds no client's maps; give the game's folder, or an archive such as data.grf")
    return held


def is_server(argument: str) -> bool:
    path, _ = split_name(argument)
    return is_folder(path) and not is_plain_folder(path)


class KindError(RoguePathError):
    """A kind of finding was asked for by name, and cannot be sought."""


class Auditor:
    def __init__(
        self,
        settings: CheckSettings,
        required: frozenset[str],
        filters: Filters,
        reading: ReadOptions,
        progress: StageProgress,
    ) -> None:
        """`required` holds the kinds that the user named. It is an error if one of them cannot be sought."""
        self._settings, self._required, self._filters = settings, required & settings.kinds, filters
        self._reading, self._progress = reading, progress
        baseline = filters.baseline
        self._other_checkout = baseline if baseline and is_folder(baseline) else None
        self._known = read_baseline(baseline) if baseline is not None and not self._other_checkout else []

    def plain_map(self, name: str, grid: Grid) -> Audit:
        if self._other_checkout:
            raise RoguePathError("a folder is a baseline only for a server; give the JSON of an earlier run")
        if self._settings.client:
            raise RoguePathError("a client is compared with a server, and this is a plain map; leave it out")
        rules, account = self._settings.rules_on(grid), Account()
        file, walked = split_name(name)[0].replace(os.sep, "/"), rules.applied_to(grid)
        checks = self._checks(None, self._required)
        found = [finding for check in checks for finding in check.on_plain_map(file, name, walked)]
        known = [entry for entry in self._known if entry.map and _is_same_path(entry.map, name)]
        shown, unused = sift(_in_order(found), self._filters, known, lambda *_: b"", account)
        stale = sum(entry.kind in self._settings.kinds for entry in unused)
        return Audit(shown, maps=1, _open_map=lambda _: walked, account=account, stale=stale, rules=rules)

    def server(self, argument: str, edit: Callable[[Grid], Grid] = lambda grid: grid) -> Audit:
        """`edit` changes each of the maps that the argument chooses."""
        folder, pattern = split_name(argument)
        is_chosen = partial(matches, pattern=pattern)
        known = self._known_findings(folder, pattern)
        server = self._start(folder, lambda name, grid: edit(grid) if is_chosen(name) else grid)
        checkout, read_line = server.checkout, _line_reader(server.checkout.files)
        names = list(filter(is_chosen, checkout.stored_maps.maps))
        if pattern is not None and not names:
            raise checkout.stored_maps.unknown(pattern)
        checks = self._checks(server, self._required)
        found = self._findings(server, checks, pattern, read_line)
        shown, unused = sift(found, self._filters, known, read_line, checkout.files.account)
        sought = {check.kind for check in checks if not check.obstacle(server)} & self._settings.kinds
        return Audit(
            shown,
            account=checkout.files.account,
            maps=len(names),
            _open_map=lambda name: opened.grid if (opened := server.map(name)) else None,
            stale=sum(entry.kind in sought and is_chosen(entry.map) for entry in unused),
            warps=sum(is_chosen(warp.map) for warp in server.scripts.warps),
            spawns=sum(is_chosen(spawn.map) for spawn in server.scripts.spawns),
            script_warps=sum(
                command.effect is Effect.SENDS and is_chosen(command.map)
                for command in server.commands
                if command.map and command.corners
            ),
            in_client=sum(bool(self._settings.client_map(name)) for name in names) if self._settings.client else None,
            emulator=checkout.emulator.value,
            mode=checkout.mode.value,
        )

    def _known_findings(self, folder: str, pattern: str | None) -> list[KnownFinding]:
        """The baseline's entries for this server. If none names it, it was moved, and all of them count."""
        if not self._other_checkout:
            own = [entry for entry in self._known if entry.server is None or _is_same_path(entry.server, folder)]
            return own or self._known
        with blaming(self._other_checkout):
            other = self._start(self._other_checkout, lambda _, grid: grid)
            checks = self._checks(other, required=frozenset())
            found = self._findings(other, checks, pattern, _line_reader(other.checkout.files))
        return list(map(KnownFinding.of, found))

    def _start(self, folder: str, edit: Callable[[str, Grid], Grid]) -> Server:
        def prepare(name: str, grid: Grid) -> Grid:
            return self._settings.rules_on(grid).applied_to(edit(name, grid))

        return Server(open_checkout(folder, self._reading.mode, confined=True), prepare, self._progress)

    def _checks(self, server: Server | None, required: frozenset[str]) -> list[Check]:
        """The checks that always run come last, when the others have read all that they need."""
        kinds = [kind for kind in KINDS if kind in self._settings.kinds or _always_runs(kind)]
        checks = [CHECKS[kind](self._settings) for kind in sorted(kinds, key=_always_runs)]
        for check in checks:
            if check.kind in required and (why := check.obstacle(server)):
                raise KindError(f"{check.kind} cannot be sought: {why}")
        return checks

    def _findings(
        self, server: Server, checks: list[Check], pattern: str | None, read_line: LineReader
    ) -> list[Finding]:
        """The findings of the chosen kinds and maps, in order. What could not be checked is entered in the account."""
        account = server.checkout.files.account
        choice = None if pattern is None else MapChoice(server, pattern, read_line)
        names = list(server.checkout.stored_maps.maps)
        if choice:
            names = list(filter(choice.maps_to_check().__contains__, names))
        found: list[Finding] = []
        for done, name in enumerate(names, 1):
            if map := server.map(name):
                found += [finding for check in checks for finding in check.on_map(server, map)]
            self._progress("maps", done, len(names))
        found += [finding for check in checks for finding in check.on_server(server)]
        found = _in_order(each for each in found if each.kind in self._settings.kinds or each.hides_others)
        worked_out = {command.place: command.name for command in server.commands if command.is_worked_out}
        for place, name in worked_out.items():
            if not self._filters.excludes(place.file) and (not choice or choice.has_line(place)):
                account.enter(WORKED_OUT, *place, name)
        if not choice:
            return found
        for finding in found:
            if not choice.keeps(finding) and choice.belongs_to_no_map(finding):
                account.enter(ON_NO_MAP, finding.file, finding.line, finding.kind)
        return list(filter(choice.keeps, found))


def _always_runs(kind: str) -> bool:
    return CHECKS[kind].always_runs or kind == "unreadable"


def _in_order(findings: Iterable[Finding]) -> list[Finding]:
    """A finding is kept once, though its file may have been read twice."""
    return sorted(dict.fromkeys(findings), key=lambda each: (gravest_first(each), each.file, each.line or 0))


def _line_reader(files: ServerFiles) -> LineReader:
    @lru_cache(64)
    def lines_of(file: str) -> list[bytes]:
        return [] if files.leads_out(file) else files.try_binary(file, []).split(b"\n")

    return lambda file, line: b"".join(lines_of(file)[line - 1 : line])


def _is_same_path(one: object, other: str) -> bool:
    return plain_path(str(one)) == plain_path(other)
