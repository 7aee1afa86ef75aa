"""A map has another size, or other floor, walls or gaps, in the client than on the server.

The server's map cache is probably stale: players see floor that they cannot walk on, or stand in what they see as wall.
It is looked for only with `--client`, on the maps that both have. Water is not compared.

Faulty:
    server ..#..
    client .....
Fixed:
    server ..#..
    client ..#..
"""

import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from operator import index
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rogue_path.area import Area
from rogue_path.auditing.check import Check, Depends
from rogue_path.auditing.findings import Detail, Finding, Severity
from rogue_path.auditing.highlights import Highlight, Look
from rogue_path.errors import RoguePathError
from rogue_path.grid import FLOOR, GAP, WALL, Grid, Point
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.wording import Phrase, counted, phrase

ABSENT, SAME = 3, 4
"""The values that a `Difference` has for a cell, beside the three terrains."""
_LOOKS = {
    FLOOR: (Look.OTHER_FLOOR, phrase("floor in the client")),
    WALL: (Look.OTHER_WALL, phrase("wall in the client")),
    GAP: (Look.OTHER_GAP, phrase("gap in the client")),
    ABSENT: (Look.OTHER_ABSENT, phrase("not in the client")),
}


@dataclass(frozen=True)
class Difference(Detail):
    cells: int
    """How many cells differ between the server's map and the client's, counting those that only one has."""
    packed_terrain: bytes = field(repr=False)
    """In zlib, for each cell of the server's map: SAME, or else what the client has there, which may be ABSENT."""

    def record(self) -> Mapping[str, object]:
        return {"count": self.cells}

    def highlights(self) -> tuple[Highlight, ...]:
        return tuple(Highlight(*look, partial(self._area_of, terrain)) for terrain, look in _LOOKS.items())

    def _area_of(self, terrain: int, grid: Grid) -> Area:
        is_that_terrain = bytes(value == terrain for value in range(256))
        return Area(grid, grid.box, zlib.decompress(self.packed_terrain).translate(is_that_terrain))


class MapDiffers(Check):
    title = phrase("unlike the client")
    depends_on = Depends.ON_NO_CODE

    @staticmethod
    def extent(record: Mapping[str, Any]) -> Counter[str]:
        return Counter(cells=index(record.get("count", 0)))

    def obstacle(self, server: Server | None) -> str | None:
        return super().obstacle(server) or (None if self.settings.client else "it needs a client to compare with")

    def on_map(self, server: Server, map: ServerMap) -> Iterator[Finding]:
        """The stored map is compared, since `map` has been edited by scripts and has its dead edge walled."""
        if (open_theirs := self.settings.client_map(map.name)) is None:
            return
        ours = server.checkout.stored_maps.maps[map.name]()
        try:
            theirs = open_theirs()
        except RoguePathError as error:
            words = phrase("the client's {subject} cannot be compared: {problem}", problem=error.words)
            yield self._finding(server, map, words)
            return
        if (ours.width, ours.cells) != (theirs.width, theirs.cells):
            first, difference = _compare(ours, theirs)
            yield self._finding(server, map, _in_words(ours, theirs, difference), first, difference)

    def _finding(
        self, server: Server, map: ServerMap, words: Phrase, at: Point | None = None, found: Difference | None = None
    ) -> Finding:
        file = server.checkout.file_of_map(map.name)
        return Finding(
            self.kind,
            Severity.WARNING,
            file,
            None,
            words,
            map.name,
            map.name,
            at,
            remedy=phrase("Rebuild the map cache from this client, or update the client."),
            highlights=found.highlights() if found else (),
            detail=found,
        )


def _compare(ours: Grid, theirs: Grid) -> tuple[Point, Difference]:
    """The northernmost cell that differs, and all that do. The maps are laid together at their south-west corners."""
    width, height = max(ours.width, theirs.width), max(ours.height, theirs.height)

    def padded(grid: Grid) -> NDArray[np.uint8]:
        rows = np.frombuffer(grid.cells, np.uint8).reshape(grid.height, grid.width)
        return np.pad(rows, ((height - grid.height, 0), (0, width - grid.width)), constant_values=ABSENT)

    in_client = padded(theirs)
    differs = padded(ours) != in_client
    row, column = divmod(int(differs.argmax()), width)
    on_our_map = np.where(differs, in_client, np.uint8(SAME))[height - ours.height :, : ours.width]
    return (column, height - 1 - row), Difference(int(differs.sum()), zlib.compress(on_our_map.tobytes()))


def _in_words(ours: Grid, theirs: Grid, difference: Difference) -> Phrase:
    if (ours.width, ours.height) == (theirs.width, theirs.height):
        words = counted(
            "{subject} differs from the client's map in {count} cell, first at {at}",
            "{subject} differs from the client's map in {count} cells, first at {at}",
            difference.cells,
        )
    else:
        sizes = {"ours": f"{ours.width}x{ours.height}", "theirs": f"{theirs.width}x{theirs.height}"}
        words = phrase("{subject} is {ours} on the server and {theirs} in the client", **sizes)
    return words
