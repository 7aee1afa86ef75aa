"""Where players can get to from the start point, by warps and by the commands whose place the text gives."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rogue_path.server.code.commands import Command, Program
from rogue_path.server.running import Server
from rogue_path.server.statements import Arrival, Npc, Warp

Island = tuple[str, int]
Stop = Island | Program | Warp | None
"""What a journey goes through. None is where it may begin: the start point, or what can be used from anywhere."""


class _Ways(NamedTuple):
    """All that is kept of a map."""

    arrivals_on: dict[int, list[Arrival]]
    islands_that_use: dict[Warp | Npc, set[int]]


class Travel:
    """It searches backwards, and so opens only the maps that lie between a place and the start."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._ways_on = cache(self._read_ways)
        self._is_reached: dict[Stop, bool] = {None: True}

    def leads_to(self, arrival: Arrival) -> bool:
        if not self._server.entrances.has_start_point:
            return True
        last = _sender(arrival)
        leads_on_to = {last: last}
        waiting = [last]
        for stop in waiting:
            if self._is_reached.get(stop):
                while stop != last:
                    stop = leads_on_to[stop]
                    self._is_reached[stop] = True
                return True
            if stop not in self._is_reached:
                earlier = [before for before in dict.fromkeys(self._before(stop)) if before not in leads_on_to]
                leads_on_to |= dict.fromkeys(earlier, stop)
                waiting += earlier
        self._is_reached |= dict.fromkeys(waiting, False)
        return False

    def _before(self, stop: Stop) -> Iterator[Stop]:
        if isinstance(stop, Program):
            npcs = self._server.npcs_that_run(stop)
            yield from (island for npc in npcs for island in self._islands_that_use(npc)) if npcs else [None]
        elif isinstance(stop, Warp):
            yield from self._islands_that_use(stop)
        elif stop:
            yield from map(_sender, self._ways_on(stop[0]).arrivals_on.get(stop[1], ()))

    def _islands_that_use(self, used: Warp | Npc) -> Iterator[Island]:
        return ((used.map, island) for island in self._ways_on(used.map).islands_that_use.get(used, ()))

    def _read_ways(self, name: str) -> _Ways:
        ways = _Ways(defaultdict(list), {})
        if not (map := self._server.map(name)):
            return ways
        for arrival in map.scripts.arrivals:
            for island in map.islands_reached_by(arrival):
                ways.arrivals_on[island].append(arrival)
        everywhere = map.islands_in(map.grid.box)
        for used in map.standing:
            runs_on_events = isinstance(used, Npc) and not used.takes_clicks and not used.spans
            ways.islands_that_use[used] = everywhere if runs_on_events else map.islands_that_use(used)
        return ways


def _sender(arrival: Arrival) -> Stop:
    return arrival.by.program if isinstance(arrival.by, Command) else arrival.by
