"""An audit, from what is named to its findings."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import partial

from rogue_path.analysis.spots import ATTACK_RANGE, MONSTER_RANGE, checked_ranges
from rogue_path.analysis.workers import checked_jobs
from rogue_path.auditing.baseline import Entry, compare, read_baseline
from rogue_path.auditing.check import Check, Settings
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.auditing.kinds import KINDS, check_of, chosen_kinds
from rogue_path.errors import RoguePathError, blaming
from rogue_path.formats.athena.files import plain_path
from rogue_path.formats.atlas import Atlas
from rogue_path.formats.content import ReadOptions
from rogue_path.grid import Grid
from rogue_path.loading.load import load_one
from rogue_path.loading.sources import is_folder, is_plain_folder, open_path, split_name
from rogue_path.rules import Rules, RulesLike, rules_for
from rogue_path.server.checkout import open_checkout
from rogue_path.server.code.signatures import Effect
from rogue_path.server.running import Server, StageProgress


@dataclass(frozen=True, eq=False)
class Audit:
    findings: list[Finding]
    """The gravest first. Bosses go by their `count`, and the others by file and line."""
    maps: int
    _open_map: Callable[[str], Grid | None] = field(repr=False)
    known: int = 0
    """How many more the baseline hides."""
    stale: int = 0
    """The baseline's entries that match nothing, of the kinds and maps that were audited."""
    less_grave: int = 0
    """How many more `severity` hides."""
    warps: int = 0
    spawns: int = 0
    script_warps: int = 0
    """The commands that send players to a place that the text gives."""
    unchecked: int = 0
    """The commands whose place is worked out as they run."""
    emulator: str | None = None
    mode: str | None = None
    unread: int = 0
    """The lines that the server skips and a glob leaves out, since they belong to no map."""
    in_client: int | None = None
    """How many of the maps the client has, if one was given."""
    rules: Rules | None = field(default=None, repr=False)
    """For a plain map, those that its regions were found under."""

    def grid_of(self, finding: Finding) -> Grid | None:
        """The map that a finding's `at` is on, if it has one. A server's is read again."""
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
    client: str | os.PathLike[str] | None = None,
    attack_range: int = ATTACK_RANGE,
    jobs: int | None = None,
    progress: StageProgress | None = None,
) -> Audit:
    """Find what is broken in a server folder or "SERVER:GLOB"; or what is cut off in one plain map, by path or grid.

    `only` and `skip` take kinds of finding, and `severity` hides what is less grave. `baseline` is the JSON of an
    earlier run, or another checkout, whose findings are hidden. `client` is a game's folder or archive, whose maps
    are compared with the server's.
    `progress` is called with "scripts" or "maps", how many are done, and how many there are.

    >>> gravest = audit("maps/.server", severity="error").findings[0]
    >>> gravest.kind, gravest.file, gravest.line
    ('unknown_map', 'npc/warps.txt', 6)
    """
    checked_ranges(attack_range, MONSTER_RANGE)
    kinds, maps = chosen_kinds(only, skip), client_maps(client)
    settings = Settings(kinds, partial(rules_for, rules=rules), attack_range, checked_jobs(jobs), maps)
    known = None if baseline is None else os.fspath(baseline)
    auditor = Auditor(settings, Severity.named(severity), known, mode, progress or (lambda *_: None))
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


class Auditor:
    def __init__(
        self, settings: Settings, severity: Severity, baseline: str | None, mode: str | None, progress: StageProgress
    ) -> None:
        self._settings, self._severity, self._mode, self._progress = settings, severity, mode, progress
        self._other_checkout = baseline if baseline and is_folder(baseline) else None
        self._entries = read_baseline(baseline) if baseline is not None and not self._other_checkout else []

    def plain_map(self, name: str, grid: Grid) -> Audit:
        if self._other_checkout:
            raise RoguePathError("a folder is a baseline only for a server; give the JSON of an earlier run")
        if self._settings.client:
            raise RoguePathError("a client is compared with a server, and this is a plain map; leave it out")
        rules = self._settings.rules_on(grid)
        file, walked = split_name(name)[0].replace(os.sep, "/"), rules.applied_to(grid)
        found = [finding for check in self._checks() for finding in check.on_plain_map(file, name, walked)]
        own_entries = [entry for entry in self._entries if entry.map and _is_same_path(entry.map, name)]
        return self._sifted(Audit(found, maps=1, _open_map=lambda _: walked, rules=rules), own_entries)

    def server(self, argument: str, edit: Callable[[Grid], Grid] = lambda grid: grid) -> Audit:
        """`edit` changes each of the maps that the argument chooses."""
        folder, pattern = split_name(argument)
        entries = [entry for entry in self._entries if entry.server is None or _is_same_path(entry.server, folder)]
        entries = entries or self._entries
        if self._other_checkout:
            with blaming(self._other_checkout):
                entries = [Entry.of(each) for each in self._whole(self._other_checkout, pattern, None).findings]
        whole = self._whole(folder, pattern, edit)
        return self._sifted(whole, [entry for entry in entries if not entry.map or _matches(entry.map, pattern)])

    def _whole(self, folder: str, pattern: str | None, edit: Callable[[Grid], Grid] | None) -> Audit:
        """`edit` is None for a baseline, which need not have the maps that are asked for."""
        is_chosen = partial(_matches, pattern=pattern)

        def prepare(name: str, grid: Grid) -> Grid:
            return self._settings.rules_on(grid).applied_to(edit(grid) if edit and is_chosen(name) else grid)

        checkout = open_checkout(folder, self._mode, confined=True)
        names = list(filter(is_chosen, checkout.stored_maps.maps))
        if pattern is not None and edit and not names:
            raise checkout.stored_maps.unknown(pattern)
        server = Server(checkout, prepare, self._progress)
        found = [
            each for each in self._findings(server, names) if each.kind in self._settings.kinds or each.hides_others
        ]
        chosen = [each for each in found if is_chosen(each.map) or (each.hides_others and not each.map)]
        return Audit(
            chosen,
            maps=len(names),
            _open_map=lambda name: opened.grid if (opened := server.map(name)) else None,
            warps=sum(is_chosen(warp.map) for warp in server.scripts.warps),
            spawns=sum(is_chosen(spawn.map) for spawn in server.scripts.spawns),
            script_warps=sum(
                command.effect is Effect.SENDS and is_chosen(command.map)
                for command in server.commands
                if command.map and command.corners
            ),
            unchecked=sum(command.is_worked_out and is_chosen(command.map) for command in server.commands),
            in_client=sum(bool(self._settings.client_map(name)) for name in names) if self._settings.client else None,
            emulator=checkout.emulator.value,
            mode=checkout.mode.value,
            unread=0 if pattern is None else sum(not (each.map or each.hides_others) for each in found),
        )

    def _findings(self, server: Server, names: list[str]) -> Iterable[Finding]:
        """Each once, though a file may be read twice."""
        checks, found = self._checks(), []
        for done, name in enumerate(names, 1):
            if map := server.map(name):
                found += [finding for check in checks for finding in check.on_map(server, map)]
            self._progress("maps", done, len(names))
        return dict.fromkeys(found + [finding for check in checks for finding in check.on_server(server)])

    def _checks(self) -> list[Check]:
        """What cannot be read is always looked for, and last, when the others have read what they need."""
        kinds = [kind for kind in KINDS if kind in self._settings.kinds and kind != "unreadable"]
        return [check_of(kind)(self._settings) for kind in (*kinds, "unreadable")]

    def _sifted(self, whole: Audit, entries: list[Entry]) -> Audit:
        new, unused = compare(
            entries, sorted(whole.findings, key=lambda each: (gravest_first(each), each.file, each.line or 0))
        )
        shown = [finding for finding in new if finding.severity.is_at_least(self._severity)]
        sought = self._settings.kinds if self._settings.client else self._settings.kinds - {"map_differs"}
        stale = sum(entry.kind in sought for entry in unused)
        known = len(whole.findings) - len(new)
        return replace(whole, findings=shown, known=known, stale=stale, less_grave=len(new) - len(shown))


def gravest_first(finding: Finding) -> tuple[int, int]:
    return finding.severity.rank, -finding.boss.cells if finding.boss else 0


def _matches(name: str | None, pattern: str | None) -> bool:
    return pattern is None or name == pattern or (name is not None and fnmatchcase(name, pattern))


def _is_same_path(one: object, other: str) -> bool:
    return plain_path(str(one)) == plain_path(other)
