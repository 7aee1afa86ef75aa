"""Running the kinds of finding over a server's maps, or over one plain map."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from rogue_path.analysis.workers import checked_jobs
from rogue_path.auditing.check import Check, CheckSettings
from rogue_path.auditing.findings import Finding, gravest_first
from rogue_path.auditing.kinds import CHECKS
from rogue_path.errors import RoguePathError
from rogue_path.formats.athena.faults import Place
from rogue_path.formats.reading import Reading
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server, StageProgress

LineTest = Callable[[Place], bool]

_MOST_MAPS_WAITING = 16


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
        return _in_order(finding for check in checks for finding in check.on_plain_map(file, name, reading))

    def findings(
        self, server: Server, maps: list[str], is_asked_about: LineTest, kinds: Collection[str] = ()
    ) -> list[Finding]:
        """The findings on these maps and those that need no map, of `kinds` if given, and of those that always run."""
        checks = self._checks(kinds or self.settings.kinds)
        found = list(self._on_maps(checks, server, maps, is_asked_about))
        return _in_order(found + [finding for check in checks for finding in check.on_server(server)])

    def _on_maps(
        self, checks: list[Check], server: Server, maps: list[str], is_asked_about: LineTest
    ) -> Iterator[Finding]:
        """Slow checks are handed to other threads, while this one goes on to the next map."""
        jobs, on_one_thread = checked_jobs(self.settings.jobs), self.settings._replace(jobs=1)
        slow: deque[Future[list[Finding]]] = deque()
        with ThreadPoolExecutor(max(jobs - 1, 1)) as pool:
            for done, name in enumerate(maps, 1):
                if not (map := server.map(name)):
                    continue  # `unknown_map` or `unreadable` reports a map that does not open
                for check in checks:
                    if not check.may_fault(map, is_asked_about):
                        continue
                    if jobs > 1 and check.is_slow_on(server, map):
                        slow.append(pool.submit(_all_on_map, type(check)(on_one_thread), server, map))
                    else:
                        yield from check.on_map(server, map)
                while len(slow) > _MOST_MAPS_WAITING:
                    yield from slow.popleft().result()
                self.progress("maps", done, len(maps))
            for waiting in slow:
                yield from waiting.result()

    def _checks(self, kinds: Collection[str]) -> list[Check]:
        """The checks that always run come last, when the others have read all that they need."""
        checks = [check(self.settings) for kind, check in CHECKS.items() if kind in kinds or check.always_runs]
        return sorted(checks, key=lambda check: check.always_runs)


def _all_on_map(check: Check, server: Server, map: ServerMap) -> list[Finding]:
    return list(check.on_map(server, map))


def _in_order(findings: Iterable[Finding]) -> list[Finding]:
    """A finding is kept once, though its file may have been read twice."""
    return sorted(dict.fromkeys(findings), key=lambda each: (gravest_first(each), each.file, each.line or 0))
