"""No route leads to a region of a plain map from its start, or else from its largest region.

It is an error if the region holds a marker, such as the goal, and otherwise a note. A start, goal or player that an
edit has taken off the floor is a region of size 0.

Faulty:
    S.#.G
    ..#..
Fixed:
    S.#.G
    .....
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from rogue_path.analysis.nearest import NearestIndex, nearest_floor
from rogue_path.auditing import highlights
from rogue_path.auditing.check import Check
from rogue_path.auditing.findings import Detail, Finding, Severity
from rogue_path.formats.reading import Reading
from rogue_path.grid import Grid, Point
from rogue_path.misplaced import role_in_words
from rogue_path.pathfinding import terrain
from rogue_path.server.running import Server
from rogue_path.wording import Phrase, counted, phrase


class Marker(NamedTuple):
    name: str
    """Which marker it is: start, goal, player or monster."""
    at: Point


@dataclass(frozen=True)
class Region(Detail):
    size: int
    """The number of its cells, which is 0 for a marker that is not on floor."""
    markers: list[Marker]

    def record(self) -> Mapping[str, object]:
        return {"size": self.size, "markers": [{"marker": name, "at": at} for name, at in self.markers]}


class _Cut(NamedTuple):
    subject: str
    at: Point
    nearest: Point | None
    region: Region
    words: Phrase


class CutOff(Check):
    title = phrase("cut off")

    @staticmethod
    def extent(record: Mapping[str, Any]) -> Counter[str]:
        return Counter(str(marker["marker"]) for marker in record.get("markers", ()))

    def obstacle(self, server: Server | None) -> str | None:
        return "it is sought in plain maps, and this is a server" if server else None

    def on_plain_map(self, file: str, name: str, reading: Reading) -> Iterator[Finding]:
        grid = reading.grid
        for subject, at, nearest, region, words in (*_markers_off_the_floor(grid), *self._regions_cut_off(grid)):
            severity = Severity.ERROR if region.markers else Severity.NOTE
            line, _ = reading.place_in_file(at)
            if region.size:
                remedy = phrase("Open a way to the region, or fill it in.")
                shaded = [highlights.islands(phrase("cut off"), [at], self.settings.rules_on(grid))]
            else:
                remedy, shaded = phrase("Move the marker onto floor."), []
            yield Finding(
                self.kind,
                severity,
                file,
                line,
                words,
                subject,
                name,
                at,
                nearest,
                remedy=remedy,
                highlights=tuple(shaded),
                detail=region,
            )

    def _regions_cut_off(self, grid: Grid) -> Iterator[_Cut]:
        """A region is given by its first cell from the north-west."""
        regions = terrain.regions(grid, self.settings.rules_on(grid))
        if regions.total < 2:
            return
        labels = np.asarray(regions.labels)
        start = grid.start or grid.player
        if start and grid.is_floor(start):
            home, origin = labels[grid.cell(start)], phrase("the start")
        else:
            home, origin = np.argmax(regions.sizes[1 : regions.total + 1]) + 1, phrase("the largest region")
        reached = NearestIndex(labels.reshape(-1, grid.width) == home)
        markers = defaultdict(list)
        for marker in _markers(grid):
            markers[regions.labels[grid.cell(marker.at)]].append(marker)
        _, first_cells = np.unique(labels, return_index=True)
        for cell in sorted(first_cells.tolist()):
            if (label := regions.labels[cell]) not in (0, home):
                at, region = grid.point(cell), Region(regions.sizes[label], markers[label])
                nearest = reached.nearest(grid, at)
                yield _Cut("", at, nearest, region, _in_words(origin, region, nearest))


def _in_words(origin: Phrase, region: Region, nearest: Point | None) -> Phrase:
    words = counted(
        "no route leads from {origin} to the region of {count} cell at {at}",
        "no route leads from {origin} to the region of {count} cells at {at}",
        region.size,
        origin=origin,
    )
    if region.markers:
        held = [phrase("{marker} {at}", marker=role_in_words(name), at=at) for name, at in region.markers]
        words += phrase("; it holds {markers}", markers=held)
    return words + phrase("; the nearest floor that is reached is {nearest}", nearest=nearest)


def _markers_off_the_floor(grid: Grid) -> Iterator[_Cut]:
    """Monsters are left out, since a monster may stand off the floor."""
    for name, at in (("start", grid.start), ("goal", grid.goal), ("player", grid.player)):
        if at and not grid.is_floor(at):
            words = phrase("the {marker} {at} is not on floor", marker=role_in_words(name))
            if nearest := nearest_floor(grid, at):
                words += phrase("; the nearest floor is {nearest}", nearest=nearest)
            yield _Cut(name, at, nearest, Region(0, [Marker(name, at)]), words)


def _markers(grid: Grid) -> list[Marker]:
    named = [("goal", grid.goal), ("player", grid.player), *(("monster", at) for at in grid.monsters)]
    return [Marker(name, at) for name, at in named if at]
