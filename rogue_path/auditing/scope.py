"""The part of a server that `SERVER:GLOB` asks about: the lines that stand on the chosen maps, or lead to them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase

from rogue_path.auditing.findings import Finding
from rogue_path.auditing.sifting import LineReader
from rogue_path.formats.athena.files import Place, as_text
from rogue_path.server.layout import map_name
from rogue_path.server.running import Server

_FIRST_FIELD = re.compile(rb"[^,\s]*")


def matches(name: str | None, pattern: str | None) -> bool:
    """Whether a glob chooses a map. Without a glob, everything is chosen."""
    return pattern is None or name == pattern or (name is not None and fnmatchcase(name, pattern))


class MapChoice:
    def __init__(self, server: Server, pattern: str, read_line: LineReader) -> None:
        self._pattern, self._read_line = pattern, read_line
        self._maps_of_line: defaultdict[Place, set[str]] = defaultdict(set)
        for place, name in _maps_of_lines(server):
            self._maps_of_line[place].add(name)
        self._chosen = {name for name in server.checkout.stored_maps.maps if matches(name, pattern)}
        self._known = server.checkout.stored_maps.maps

    def maps_to_check(self) -> set[str]:
        """The chosen maps and their neighbours, on which a line of the chosen maps may be at fault."""
        return self._chosen.union(*(maps for maps in self._maps_of_line.values() if not maps.isdisjoint(self._chosen)))

    def keeps(self, finding: Finding) -> bool:
        return finding.hides_others or any(matches(name, self._pattern) for name in self._maps_of(finding))

    def belongs_to_no_map(self, finding: Finding) -> bool:
        """Whether no glob of the server's maps would keep the finding."""
        return not any(name in self._known for name in self._maps_of(finding))

    def has_line(self, place: Place) -> bool:
        return not self._chosen.isdisjoint(self._maps_of_line.get(place, ()))

    def _maps_of(self, finding: Finding) -> set[str]:
        """A statement that the server skips is on the map that its line begins with."""
        place = Place(finding.file, finding.line or 1)
        first_field = _FIRST_FIELD.match(self._read_line(*place))
        begins_with = map_name(as_text(first_field[0])) if first_field else ""
        return {finding.map or "", begins_with, *self._maps_of_line.get(place, ())} - {""}


def _maps_of_lines(server: Server) -> Iterator[tuple[Place, str]]:
    for warp in server.scripts.warps:
        yield from ((warp.place, warp.map), (warp.place, warp.to_map))
    for command in server.commands:
        yield from ((command.place, name) for name in command.maps())
        yield from ((command.place, npc.map) for npc in server.npcs_that_run(command.program))
