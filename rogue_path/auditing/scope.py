"""The part of a server that an audit is asked about: all of it, some of its maps, or some scripts that are added."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import chain

from rogue_path.account import Account, Reason
from rogue_path.auditing.baseline import KnownFinding, compare
from rogue_path.auditing.check import Depends
from rogue_path.auditing.findings import Finding
from rogue_path.auditing.kinds import CHECKS
from rogue_path.auditing.seeking import Seeker, in_order
from rogue_path.formats.athena.faults import UNREAD, Place
from rogue_path.formats.athena.files import as_text
from rogue_path.server import related
from rogue_path.server.code.commands import Command, Program, Sort
from rogue_path.server.code.signatures import Effect
from rogue_path.server.layout import map_name
from rogue_path.server.running import Server
from rogue_path.server.statements import Arrival
from rogue_path.server.travel import Travel
from rogue_path.wording import phrase

ON_NO_MAP = Reason(
    "on_no_map",
    lambda count: phrase("Findings that belong to no map: {count}. Leave out :GLOB to see them", count=count),
)

_FIRST_FIELD = re.compile(rb"[^,\s]*")
_FILES_KEPT = 64
_MOST_DESTINATIONS = 50
"""A script that leads to more maps is all but sure to need the whole code, so no time is spent on trying with less."""


def matches(name: str, pattern: str | None) -> bool:
    """Whether a glob chooses a map. Without a glob, every map is chosen."""
    return pattern is None or name == pattern or fnmatchcase(name, pattern)


class WholeServer:
    """The scope of a whole audit. Its server has followed no code yet, and each scope follows what it needs."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.maps = list(server.checkout.stored_maps.maps)
        """The maps that were asked about."""

    def findings(self, seeker: Seeker) -> list[Finding]:
        return seeker.findings(self.server, self.maps, self.has_line, meanwhile=self.server.follow_code)

    def account(self) -> Account:
        """What the server's readers and the kinds of finding have left out, as far as it concerns this part."""
        return self.server.checkout.files.account

    def has_line(self, place: Place) -> bool:
        return True

    def has_command(self, command: Command) -> bool:
        return self.has_line(command.place)

    def would_keep(self, entry: KnownFinding) -> bool:
        """Whether the finding that a baseline's entry stands for would surely be reported, if it were still there."""
        return True

    def entries_that_apply(self, baseline: list[KnownFinding], found: list[Finding]) -> list[KnownFinding]:
        return baseline

    def read(self, file: str) -> bytes:
        files = self.server.checkout.files
        is_readable = file in self.server.script_files or (files.has(file) and not files.leads_out(file))
        return files.read(file) if is_readable else b""


class ChosenMaps(WholeServer):
    """What `SERVER:GLOB` asks about: the lines that stand on the chosen maps, or lead to them."""

    def __init__(self, server: Server, pattern: str) -> None:
        super().__init__(server)
        server.follow_code()
        self._pattern, self._all_maps = pattern, dict.fromkeys(self.maps)
        self.maps = [name for name in self.maps if matches(name, pattern)]
        self._chosen = set(self.maps)
        self._lines_of = lru_cache(_FILES_KEPT)(lambda file: self.read(file).split(b"\n"))
        self._maps_of_line: defaultdict[Place, set[str]] = defaultdict(set)
        for place, name in _maps_of_lines(server):
            self._maps_of_line[place].add(name)

    def findings(self, seeker: Seeker) -> list[Finding]:
        """A line of the chosen maps may be at fault on a neighbour, so the neighbours are checked too."""
        near = self._chosen.union(*(maps for maps in self._maps_of_line.values() if not maps.isdisjoint(self._chosen)))
        kept = []
        for finding in seeker.findings(self.server, [name for name in self._all_maps if name in near], self.has_line):
            maps = self._maps_of(finding)
            if finding.hides_others or any(matches(name, self._pattern) for name in maps):
                kept.append(finding)
            elif maps.isdisjoint(self._all_maps):
                self.account().enter(ON_NO_MAP, finding.file, finding.line, finding.kind)
        return kept

    def has_line(self, place: Place) -> bool:
        return not self._chosen.isdisjoint(self._maps_of_line.get(place, ()))

    def would_keep(self, entry: KnownFinding) -> bool:
        return entry.map is not None and matches(entry.map, self._pattern)

    def _maps_of(self, finding: Finding) -> set[str]:
        """A statement that the server skips counts as standing on the map that its line begins with."""
        maps = {finding.map} if finding.map else set()
        if finding.line:
            maps |= self._maps_of_line.get(Place(finding.file, finding.line), set())
            first_field = _FIRST_FIELD.match(b"".join(self._lines_of(finding.file)[finding.line - 1 : finding.line]))
            if first_field and (name := map_name(as_text(first_field[0]))) in self._all_maps:
                maps.add(name)
        return maps


def _maps_of_lines(server: Server) -> Iterator[tuple[Place, str]]:
    for warp in server.scripts.warps:
        yield from ((warp.place, warp.map), (warp.place, warp.to_map))
    for spawn in server.scripts.spawns:
        yield spawn.place, spawn.map
    for command in server.commands:
        yield from ((command.place, name) for name in chain(command.maps(), (npc.map for npc in command.npcs)))
    for use in server.names:
        yield from ((use.place, npc.map) for npc, _ in use.runners if npc)


class AddedScripts(WholeServer):
    """What `--with` asks about: the findings that are in some scripts, or that the server lacks without them.

    Following all of a server's code takes most of an audit's time. Other code only ever adds ways and excuses, so a
    script that is sound without it is sound. That code is followed only once something depends on it.
    """

    def __init__(self, server: Server, files: Sequence[str]) -> None:
        super().__init__(server)
        self._files, self._every_map = set(files), self.maps

    def findings(self, seeker: Seeker) -> list[Finding]:
        found = self._findings_by_related_code(seeker)
        return self._findings_by_all_code(seeker) if found is None else found

    def _findings_by_all_code(self, seeker: Seeker) -> list[Finding]:
        """The changed maps are checked first, so that the search for those that the scripts open need not open them."""
        without = self._follow(None)
        found = self._on_changed_maps(seeker)
        if opened := sorted(self._maps_opened(without) - self._built_on):
            self.maps = list(dict.fromkeys(self.maps + opened))
            found = in_order(found + seeker.findings(self.server, opened, self.has_line))
        return self._own_and_new(found, seeker, without)

    def _findings_by_related_code(self, seeker: Seeker) -> list[Finding] | None:
        """The findings, if the scripts' own code and that about a few maps settle them."""
        scripts, files = self.server.scripts, self._files
        programs = related.own_code(scripts, files)
        has_instance = any(b"instance_" in scripts.code.texts[program].text for program in programs)
        are_names_recoded = self.server.checkout.files.encoding  # and so cannot be sought in the text as they stand
        if has_instance or are_names_recoded or related.is_called_from_outside(scripts, files):
            return None
        self.server.follow_code(programs)
        if len({each.map for each in self.server.commands if each.effect is Effect.SENDS}) > _MOST_DESTINATIONS:
            return None
        events = [use.name for use in self.server.names if use.sort is Sort.EVENT]
        programs |= related.owners_of(
            scripts, events + [each.event for each in scripts.spawns if self.has_line(each.place)]
        )
        programs |= related.code_with_events_of(scripts, files)
        maps = {warp.map for warp in scripts.warps if self.has_line(warp.place)}
        while True:
            without = self._follow(programs | related.code_about(scripts, maps))
            if not self._leads_only_to_known_places(without):
                return None
            found = self._own_and_new(self._on_changed_maps(seeker), seeker, without)
            doubtful = [finding for finding in found if CHECKS[finding.kind].depends_on is not Depends.ON_NO_CODE]
            if any(CHECKS[finding.kind].depends_on is Depends.ON_ANY_CODE or not finding.map for finding in doubtful):
                return None
            if not (more := {finding.map for finding in doubtful if finding.map} - maps):
                return found
            maps |= more

    def _follow(self, programs: set[Program] | None) -> Server:
        """Follow some code, or all of it, and find the maps that the scripts change. Gives the server without them."""
        server = self.server
        server.follow_code(programs)
        bearing = server.bearing_of(self._files)
        server.focus = bearing.focus(server.focus)
        self._caused = set(filter(bearing.causes, server.focus.commands))
        self._built_on, led_to = self._maps_changed()
        self.maps = [name for name in self._every_map if name in self._built_on or name in led_to]
        return server.without(bearing)

    def _on_changed_maps(self, seeker: Seeker) -> list[Finding]:
        """A map that the scripts only lead to, as a warper does to hundreds, needs only a few of the kinds."""
        found = seeker.findings(self.server, [name for name in self.maps if name in self._built_on], self.has_line)
        if led_to := [name for name in self.maps if name not in self._built_on]:
            kinds = [kind for kind in seeker.settings.kinds if CHECKS[kind].judges_arrivals]
            found += seeker.findings(self.server, led_to, self.has_line, kinds)
        return in_order(found)

    def _leads_only_to_known_places(self, without: Server) -> bool:
        """Whether players are known to use each of the scripts' arrivals, and to get to its island without them."""
        now, before = Travel(self.server), Travel(without)
        return all(
            all(map(before.reaches, now.islands_reached_by(arrival))) and now.leads_to(arrival)
            for arrival in self._own_arrivals()
        )

    def _own_and_new(self, found: list[Finding], seeker: Seeker, without: Server) -> list[Finding]:
        """Only the maps that have findings in other files are checked again without the scripts."""
        elsewhere = [finding for finding in found if finding.file not in self._files]
        if not elsewhere:
            return found
        kinds, maps = {finding.kind for finding in elsewhere}, {finding.map for finding in elsewhere}
        before = seeker.findings(without, [name for name in self.maps if name in maps], self.has_line, kinds)
        new = set(compare(list(map(KnownFinding.of, before)), elsewhere)[0])
        return [finding for finding in found if finding.file in self._files or finding in new]

    def account(self) -> Account:
        """Of the other scripts only one that went unread is named, since the added ones may depend on it."""
        others = set(self.server.script_files) - self._files
        omissions = dict.fromkeys(super().account())
        return Account(each for each in omissions if each.file not in others or each.reason is UNREAD)

    def has_line(self, place: Place) -> bool:
        return place.file in self._files

    def has_command(self, command: Command) -> bool:
        """A command that is placed in another file counts if an added NPC runs it, or an added function holds it."""
        return self.has_line(command.place) or command in self._caused

    def would_keep(self, entry: KnownFinding) -> bool:
        return entry.file in self._files

    def entries_that_apply(self, baseline: list[KnownFinding], found: list[Finding]) -> list[KnownFinding]:
        """An entry for another script is taken up by that script's own finding, and may not hide a twin of it here."""
        others = set(self.server.script_files) - self._files - {finding.file for finding in found}
        return [entry for entry in baseline if entry.file not in others]

    def _maps_opened(self, without: Server) -> set[str]:
        """The maps to which the scripts open a way. A trap there did no harm until now."""
        own = self._own_arrivals()
        return Travel(self.server).maps_opened_by(own, before=Travel(without)) if own else set()

    def _own_arrivals(self) -> list[Arrival]:
        return [
            each
            for name in self.maps
            for each in self.server.scripts_on(name).arrivals
            if self.has_line(each.place) or (isinstance(each.by, Command) and self.has_command(each.by))
        ]

    def _maps_changed(self) -> tuple[set[str | None], set[str | None]]:
        """The maps on which the scripts put something, and those to which they send players."""
        scripts, entrances = self.server.scripts, self.server.entrances
        kinds = (scripts.warps, scripts.npcs, scripts.spawns, scripts.off_map, entrances.barters)
        built_on: set[str | None] = {each.map for kind in kinds for each in kind if each.place.file in self._files}
        led_to: set[str | None] = {warp.to_map for warp in scripts.warps if warp.place.file in self._files}
        led_to.update(each.map for each in entrances.arrivals if each.place.file in self._files)
        for command in filter(self.has_command, self.server.focus.commands):
            if command.corners and command.effect is not Effect.NAMES:
                (led_to if command.effect in (Effect.SENDS, Effect.SAVES) else built_on).add(command.map)
        return built_on, led_to
