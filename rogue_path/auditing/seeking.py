"""Running the kinds of finding over a server's maps, or over one plain map."""

import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from functools import partial

from rogue_path.analysis.workers import checked_jobs
from rogue_path.auditing.check import Check, CheckSettings
from rogue_path.auditing.findings import Finding, gravest_first
from rogue_path.auditing.kinds import CHECKS
from rogue_path.errors import RoguePathError
from rogue_path.formats.athena.faults import Place
from rogue_path.formats.reading import Reading
from rogue_path.server.maps import MapScripts
from rogue_path.server.running import Server, StageProgress

LineTest = Callable[[Place], bool]
Search = Callable[[], list[Finding]]

_SECONDS_A_TURN = 0.0001


class KindError(RoguePathError):
    """A kind of finding was asked for by name, and cannot be sought."""


class Seeker:
    def __init__(self, settings: CheckSettings, progress: StageProgress) -> None:
        self.settings, self.progress = settings, progress

    def kinds_sought(self, server: Server | None) -> set[str]:
        """The chosen kinds that can be sought in this server, or with None in a plain map."""
        obstacles = {check.kind: check.obstacle(server) for check in self._checks(self.settings.kinds)}
        for kind, obstacle in obstacles.items():
            if obstacle and kind in self.settings.required:
                raise KindError(f"{kind} cannot be sought: {obstacle}")
        return {kind for kind in self.settings.kinds if not obstacles[kind]}

    def on_plain_map(self, file: str, name: str, reading: Reading) -> list[Finding]:
        checks = self._checks(self.settings.kinds)
        return in_order(finding for check in checks for finding in check.on_plain_map(file, name, reading))

    def findings(
        self,
        server: Server,
        maps: list[str],
        is_asked_about: LineTest,
        kinds: Collection[str] | None = None,
        meanwhile: Callable[[], object] = lambda: None,
    ) -> list[Finding]:
        """The findings on these maps and those that need no map, of `kinds` if given, and of those that always run.

        The slow kinds begin on other threads. This one calls `meanwhile`, runs the other kinds, and then helps them.
        """
        checks = self._checks(self.settings.kinds if kinds is None else kinds)
        searches: list[Search] = [
            partial(self._on_one_map, type(check), server, name, server.scripts_on(name))
            for check in checks
            for name in (maps if check.is_slow else ())
            if check.searches(server, server.scripts_on(name), is_asked_about)
        ]
        with _begun(searches, checked_jobs(self.settings.jobs) - 1) as finish:
            meanwhile()
            found = list(self._on_maps([check for check in checks if not check.is_slow], server, maps))
            found += [finding for check in checks if not check.always_runs for finding in check.on_server(server)]
            found += finish()
        found += [finding for check in checks if check.always_runs for finding in check.on_server(server)]
        return in_order(found)

    def _on_maps(self, checks: list[Check], server: Server, maps: list[str]) -> Iterator[Finding]:
        for done, name in enumerate(maps, 1):
            if map := server.map(name):  # `unknown_map` or `unreadable` reports a map that does not open
                for check in checks:
                    yield from check.on_map(server, map)
            self.progress("maps", done, len(maps))

    def _on_one_map(self, kind: type[Check], server: Server, name: str, scripts: MapScripts) -> list[Finding]:
        map = server.open(name, scripts)
        return list(kind(self.settings._replace(jobs=1)).on_map(server, map)) if map else []

    def _checks(self, kinds: Collection[str]) -> list[Check]:
        """The checks that always run come last, when the others have read all that they need."""
        checks = [check(self.settings) for kind, check in CHECKS.items() if kind in kinds or check.always_runs]
        return sorted(checks, key=lambda check: check.always_runs)


@contextmanager
def _begun(searches: list[Search], threads: int) -> Iterator[Search]:
    """Begin searches on some threads. Gives a function that takes on those not yet begun, and gives all findings."""

    def finish() -> list[Finding]:
        taken_on = {future: search() for future, search in reversed(futures.items()) if future.cancel()}
        return [each for future in futures for each in (taken_on[future] if future in taken_on else future.result())]

    pool = ThreadPoolExecutor(threads or 1)
    futures = {pool.submit(search) if threads else Future(): search for search in searches}
    try:
        with _short_turns() if threads and searches else nullcontext():
            yield finish
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _short_turns() -> Iterator[None]:
    """A search needs the GIL dozens of times, each for a moment. At Python's usual 5 ms a turn it would mostly wait."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(min(usual, _SECONDS_A_TURN))
    try:
        yield
    finally:
        sys.setswitchinterval(max(usual, sys.getswitchinterval()))  # Another thread's audit may have ended first.


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    """A finding is kept once, though its file may have been read twice."""
    return sorted(dict.fromkeys(findings), key=lambda each: (gravest_first(each), each.file, each.line or 0))
