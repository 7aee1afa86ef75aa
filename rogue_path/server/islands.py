"""The islands on which a server's arrivals land, and those from which its warps and NPCs are used."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVar

from rogue_path.server.maps import MapScripts, ServerMap
from rogue_path.server.statements import Arrival, Npc, Warp

Asked = TypeVar("Asked")


class IslandLinks(NamedTuple):
    """The little that `Travel` needs of a map's islands."""

    arrivals_on: dict[int, list[Arrival]]
    with_a_way_out: set[int]
    """The islands from which players can use a warp, or an NPC that may move them."""
    opened: set[int]
    """The islands beside a wall that a script may open."""


class Islands:
    """Keeps each answer by its place. A server keeps only a few maps open, and opens one again only for a new place."""

    def __init__(self, open_map: Callable[[str], ServerMap | None]) -> None:
        self._open_map = open_map
        self._known: dict[Hashable, set[int]] = {}

    def reached_by(self, arrival: Arrival) -> set[int]:
        return self._answer(ServerMap.islands_reached_by, arrival.map, arrival, arrival.at, arrival.corners)

    def that_use(self, used: Warp | Npc) -> set[int]:
        takes_clicks = isinstance(used, Npc) and used.takes_clicks
        return self._answer(ServerMap.islands_that_use, used.map, used, used.at, used.spans, takes_clicks)

    def links(self, map: str, scripts: MapScripts) -> IslandLinks:
        links = IslandLinks(defaultdict(list), set(), set())
        for arrival in scripts.arrivals:
            for island in self.reached_by(arrival):
                links.arrivals_on[island].append(arrival)
        moving = [npc for npc in scripts.npcs if npc.program and npc.program.may_move_players]
        links.with_a_way_out.update(*[self.that_use(way) for ways in (scripts.warps, moving) for way in ways])
        for corners in scripts.openings:
            links.opened.update(self._answer(ServerMap.islands_beside, map, corners, corners))
        return links

    def _answer(self, ask: Callable[[ServerMap, Asked], set[int]], map: str, about: Asked, *place: object) -> set[int]:
        islands = self._known.get(key := (map, place))
        if islands is None and (opened := self._open_map(map)):
            islands = self._known[key] = ask(opened, about)
        return islands or set()
