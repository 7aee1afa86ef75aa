"""The regions of a plain map that are cut off from the rest."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from rogue_path.auditing.findings import Finding, FindingKind, Marker, Phrase, Region
from rogue_path.auditing.floor import NearestIndex, nearest_floor
from rogue_path.grid import Grid
from rogue_path.pathfinding import terrain
from rogue_path.rules import Rules


def check_regions(grid: Grid, rules: Rules, file: str, name: str) -> Iterator[Finding]:
    """Each is given by its first cell from the north-west."""
    yield from _markers_off_the_floor(grid, file, name)
    regions = terrain.regions(grid, rules)
    if regions.total < 2:
        return
    labels = np.asarray(regions.labels)
    start = grid.start or grid.player
    if start and grid.is_floor(start):
        home, problem = labels[grid.cell(start)], Phrase.CUT_OFF_FROM_START
    else:
        home, problem = np.argmax(regions.sizes[1 : regions.total + 1]) + 1, Phrase.CUT_OFF_FROM_LARGEST
    reached = NearestIndex(labels.reshape(-1, grid.width) == home)
    markers = defaultdict(list)
    for marker in _markers(grid):
        markers[regions.labels[grid.cell(marker.at)]].append(marker)
    _, first_cells = np.unique(labels, return_index=True)
    for cell in sorted(first_cells.tolist()):
        if (label := regions.labels[cell]) not in (0, home):
            at, size = grid.point(cell), regions.sizes[label]
            line, _ = grid.place_in_file(cell)
            yield Finding(
                FindingKind.CUT_OFF,
                file,
                line,
                problem,
                map=name,
                at=at,
                nearest=reached.nearest(grid, at),
                region=Region(size, markers[label]),
                details={"count": size},
            )


def _markers_off_the_floor(grid: Grid, file: str, name: str) -> Iterator[Finding]:
    """Monsters are left out, since one may stand off the floor."""
    for marker, at in (("start", grid.start), ("goal", grid.goal), ("player", grid.player)):
        if at and not grid.is_floor(at):
            line, _ = grid.place_in_file(grid.cell(at))
            yield Finding(
                FindingKind.CUT_OFF,
                file,
                line,
                Phrase.OFF_THE_FLOOR,
                subject=marker,
                map=name,
                at=at,
                nearest=nearest_floor(grid, at),
                region=Region(0, [Marker(marker, at)]),
            )


def _markers(grid: Grid) -> list[Marker]:
    named = [("goal", grid.goal), ("player", grid.player), *(("monster", at) for at in grid.monsters)]
    return [Marker(name, at) for name, at in named if at]
