"""Rings of warps, in which each lands on the next."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from rogue_path.auditing.findings import Finding, FindingKind, Phrase
from rogue_path.auditing.maps import ServerMaps
from rogue_path.auditing.warps import ANYWHERE
from rogue_path.grid import Point
from rogue_path.server.layout import Emulator
from rogue_path.server.statements import Warp


class _Triggers:
    """Those of one map."""

    def __init__(self, warps: list[Warp]) -> None:
        self._warps = warps
        self._centres = np.array([warp.at for warp in warps])
        self._spans = np.array([warp.spans for warp in warps])

    def set_off_at(self, point: Point) -> Warp | None:
        """Where they overlap, the server takes the first that it loaded."""
        covers = (abs(self._centres - point) <= self._spans).all(axis=1)
        first = covers.argmax()
        return self._warps[first] if covers[first] else None


def check_loops(warps: Sequence[Warp], maps: ServerMaps) -> Iterator[Finding]:
    """An instance's warps, and those that start disabled or cloaked, are left out: scripts switch them."""
    always_on = [warp for warp in warps if warp.state in ("", "hidden") and "@" not in warp.map]
    problem = Phrase.RING_IS_CUT if maps.server.emulator is Emulator.RATHENA else Phrase.RING_IS_ENDLESS
    following = _following(always_on)
    for ring in _rings(following):
        if all(_is_set_off(following[warp], warp.to, maps) for warp in ring):
            for warp in ring:
                details = {"next": following[warp].name, "count": len(ring)}
                yield Finding(
                    FindingKind.WARP_LOOP, *warp.place, problem, warp.name, warp.map, warp.at, details=details
                )


def _following(warps: Sequence[Warp]) -> dict[Warp, Warp]:
    by_map = defaultdict(list)
    for warp in warps:
        by_map[warp.map].append(warp)
    triggers = {name: _Triggers(own) for name, own in by_map.items()}
    aimed = (warp for warp in warps if warp.to != ANYWHERE and warp.to_map in triggers)
    return {warp: landed_on for warp in aimed if (landed_on := triggers[warp.to_map].set_off_at(warp.to))}


def _rings(following: dict[Warp, Warp]) -> Iterator[list[Warp]]:
    seen = set()
    for warp in following:
        chain = []
        while warp in following and warp not in seen:
            seen.add(warp)
            chain.append(warp)
            warp = following[warp]
        if warp in chain:
            yield chain[chain.index(warp) :]


def _is_set_off(warp: Warp, arrival: Point, maps: ServerMaps) -> bool:
    """The server lays a trigger only on floor."""
    grid = maps.grid(warp.map)
    return grid is not None and grid.is_floor(arrival)
