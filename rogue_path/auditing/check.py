"""The base of every kind of finding. All that is particular to a kind stands in its own file, in `rules/`."""

import sys
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from enum import Enum, auto
from typing import Any, ClassVar, NamedTuple, TypedDict, Unpack

from rogue_path.analysis.nearest import nearest_floor
from rogue_path.auditing.findings import Detail, Finding, Severity
from rogue_path.auditing.highlights import Highlight
from rogue_path.formats.athena.faults import Place
from rogue_path.formats.atlas import Atlas, Opener
from rogue_path.formats.reading import Reading
from rogue_path.grid import Grid, Point, span
from rogue_path.rules import Rules
from rogue_path.server.code.commands import Command
from rogue_path.server.dialects import Type
from rogue_path.server.maps import MapScripts, ServerMap
from rogue_path.server.running import Server
from rogue_path.server.statements import Arrival, Npc, OffMap, Spawn, Warp
from rogue_path.wording import Phrase, phrase

Statement = Warp | Npc | Spawn | Command | Arrival | OffMap
"""What a finding is about, which gives it its place and its subject."""

_A_SLIP = 3
"""A point this near to floor probably missed it by a slip of the hand. A point further off has a wrong number."""


class CheckSettings(NamedTuple):
    kinds: frozenset[str]
    required: frozenset[str]
    """The kinds that the user asked for by name. It is an error if one of them cannot be sought."""
    rules_on: Callable[[Grid], Rules]
    attack_range: int
    jobs: int | None
    client: Atlas | None = None

    def client_map(self, name: str) -> Opener | None:
        maps = self.client.maps if self.client else {}
        return maps.get(name) or maps.get(name.lower())


class Depends(Enum):
    """Which other code could excuse a finding, or change it. An audit of one script follows no more than that."""

    ON_NO_CODE = auto()
    ON_CODE_ABOUT_ITS_MAP = auto()
    ON_ANY_CODE = auto()


class Extras(TypedDict, total=False):
    """The optional parts of a `Finding`, which the helpers of a `Check` hand on."""

    cause: Hashable
    highlights: tuple[Highlight, ...]
    detail: Detail


class Check:
    """Looks for one kind of finding. A new one is made for each server or plain map, so it may keep what it works out.

    A kind overrides the `on_...` methods that it needs, and enters what it has to pass over in the server's account.
    """

    title: ClassVar[Phrase]
    always_runs: ClassVar[bool] = False
    """Whether the kind is sought even where it is not chosen, since what it finds goes unchecked by the others."""
    depends_on: ClassVar[Depends] = Depends.ON_ANY_CODE
    judges_arrivals: ClassVar[bool] = False
    """Whether a new arrival alone can cause a finding on a map that players could already get to."""
    is_slow: ClassVar[bool] = False
    """Whether `on_map` spends long in compiled loops. Each map then gets a new check on another thread, which may begin
    before any code has been followed."""
    is_known_by_its_cell: ClassVar[bool] = True
    """Whether a baseline tells the kind's findings apart by their `at`."""

    def __init__(self, settings: CheckSettings) -> None:
        self.settings = settings
        self.kind = self.__module__.rpartition(".")[2]

    @classmethod
    def explanation(cls) -> tuple[str, str]:
        """What the kind finds, and why that is bad: the first two paragraphs of its file's docstring."""
        what, why, *_ = (sys.modules[cls.__module__].__doc__ or "\n\n").split("\n\n")
        return " ".join(what.split()), " ".join(why.split())

    @staticmethod
    def extent(record: Mapping[str, Any]) -> Counter[str]:
        """How far a fault has spread, by its finding's JSON. A baseline does not hide one that has spread further."""
        return Counter()

    def obstacle(self, server: Server | None) -> str | None:
        """Why the kind cannot be sought in this server, or with None in a plain map. None if it can."""
        return None if server else "it is sought in servers, and this is a plain map"

    def on_map(self, server: Server, map: ServerMap) -> Iterable[Finding]:
        """The findings on one of a server's maps. The maps come in turn, so that only a few are ever in memory."""
        return ()

    def searches(self, server: Server, scripts: MapScripts, is_asked_about: Callable[[Place], bool]) -> bool:
        """Whether a slow kind has to search the map of these scripts, as a line that is asked about may be at fault."""
        return True

    def on_server(self, server: Server) -> Iterable[Finding]:
        """The findings that need no map, or all of them. This is called once, after the maps."""
        return ()

    def on_plain_map(self, file: str, name: str, reading: Reading) -> Iterable[Finding]:
        return ()

    def at_cell(
        self,
        severity: Severity,
        about: Statement,
        map: ServerMap,
        at: Point,
        words: Phrase,
        remedy: Phrase,
        **extras: Unpack[Extras],
    ) -> Finding:
        return Finding(self.kind, severity, *about.place, words, about.name, map.name, at, remedy=remedy, **extras)

    def off_the_floor(
        self,
        severity: Severity,
        about: Statement,
        map: ServerMap,
        at: Point,
        words: Phrase,
        remedy: Phrase | None = None,
        **extras: Unpack[Extras],
    ) -> Finding:
        """A finding whose cell should be floor. It names the nearest floor, and by default says to move there."""
        if nearest := nearest_floor(map.grid, at):
            words += phrase("; the nearest floor is {nearest}", nearest=nearest)
        remedy = remedy or _move_to_floor(map, at, nearest)
        return Finding(
            self.kind, severity, *about.place, words, about.name, map.name, at, nearest, remedy=remedy, **extras
        )

    def off_the_map(self, severity: Severity, map: ServerMap, *types: Type) -> Iterator[Finding]:
        """The findings for statements of these types that the server skips, since they stand outside the map."""
        for skipped in map.scripts.off_map:
            if skipped.type in types:
                words = phrase("{subject} is off the map at {place}") + phrase("; the server skips it")
                yield self.off_the_floor(severity, skipped, map, skipped.at, words)


def _move_to_floor(map: ServerMap, at: Point, nearest: Point | None) -> Phrase:
    """Advise the nearest floor only where no other floor could have been meant."""
    if nearest is None:
        return phrase("Name another map, or rebuild the cache of this one, which has no floor.")
    if not map.grid.is_on_map(at):
        return phrase(
            "Correct the map or the point: this map is {width} by {height}.",
            width=map.grid.width,
            height=map.grid.height,
        )
    distance = span(at, nearest)
    if distance <= _A_SLIP and len(map.islands_in(map.box_round(at, (distance + 1, distance + 1)))) == 1:
        return phrase("Move it onto floor, such as {nearest}.", nearest=nearest)
    if map.is_floor(swapped := (at[1], at[0])):
        return phrase(
            "Move it onto floor in the room that is meant; with x and y swapped, {swapped} is floor.", swapped=swapped
        )
    return phrase("Move it onto floor in the room that is meant, which need not be the nearest.")
