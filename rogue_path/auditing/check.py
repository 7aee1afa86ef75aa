"""What every kind of finding is made from."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import ClassVar, NamedTuple

from rogue_path.analysis.nearest import nearest_floor
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.formats.athena.files import Place
from rogue_path.formats.atlas import Atlas, Opener
from rogue_path.grid import Grid, Point
from rogue_path.rules import Rules
from rogue_path.server.dialects import Type
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.wording import Phrase, phrase


class Settings(NamedTuple):
    kinds: frozenset[str]
    rules_on: Callable[[Grid], Rules]
    attack_range: int
    jobs: int | None
    client: Atlas | None = None

    def client_map(self, name: str) -> Opener | None:
        maps = self.client.maps if self.client else {}
        return maps.get(name) or maps.get(name.lower())


class Check:
    """One is made for each server or plain map, so it may keep what it has worked out. It overrides what it needs."""

    title: ClassVar[Phrase]

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.kind = self.__module__.rpartition(".")[2]

    @classmethod
    def explanation(cls) -> tuple[str, str]:
        """What it finds and why that is bad: the first two paragraphs of its file."""
        what, why, *_ = (sys.modules[cls.__module__].__doc__ or "\n\n").split("\n\n")
        return " ".join(what.split()), " ".join(why.split())

    def on_map(self, server: Server, map: ServerMap) -> Iterable[Finding]:
        """Called for each map in turn, so that only a few are ever in memory."""
        return ()

    def on_server(self, server: Server) -> Iterable[Finding]:
        """Called once, after the maps."""
        return ()

    def on_plain_map(self, file: str, name: str, grid: Grid) -> Iterable[Finding]:
        return ()

    def at_cell(
        self, severity: Severity, place: Place, subject: str, map: ServerMap, at: Point, words: Phrase
    ) -> Finding:
        return Finding(self.kind, severity, *place, words, subject, map.name, at)

    def off_the_floor(
        self, severity: Severity, place: Place, subject: str, map: ServerMap, at: Point, words: Phrase
    ) -> Finding:
        """As `at_cell`, and it goes on to give the nearest floor."""
        if nearest := nearest_floor(map.grid, at):
            words += phrase("; the nearest floor is {nearest}", nearest=nearest)
        return Finding(self.kind, severity, *place, words, subject, map.name, at, nearest)

    def off_the_map(self, severity: Severity, map: ServerMap, *types: Type) -> Iterator[Finding]:
        """For the statements of these types that the server skips, since they stand outside the map."""
        words = phrase("{subject} is off the map at {place}") + phrase("; the server skips it")
        for skipped in map.scripts.off_map:
            if skipped.type in types:
                yield self.off_the_floor(severity, skipped.place, skipped.name, map, skipped.at, words)
