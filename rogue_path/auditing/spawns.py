"""Where each emulator puts a spawn's monsters, and the spawns that have no floor there."""

from collections.abc import Iterator

from rogue_path.auditing.findings import Finding, FindingKind, Phrase
from rogue_path.auditing.floor import box_round, has_floor, nearest_floor
from rogue_path.auditing.warps import ANYWHERE
from rogue_path.grid import MAX_SIDE, Box, Grid
from rogue_path.server.statements import Spawn


def spawn_area(grid: Grid, spawn: Spawn, is_narrowed: bool) -> Box:
    """`is_narrowed` is as `narrows_spawn_areas` says. Such a server also looks further where an area has no floor."""
    if spawn.at == ANYWHERE:
        return grid.box
    across, down = (_radius(centre, span, is_narrowed) for centre, span in zip(spawn.at, spawn.spans, strict=True))
    return box_round(grid, spawn.at, across, down)


def _radius(centre: int, span: int, is_narrowed: bool) -> int:
    if span < 0:
        return MAX_SIDE
    if not is_narrowed:
        return span
    return MAX_SIDE if span == centre == 0 else max(span - 1, 0)


def check_spawn(grid: Grid, spawn: Spawn, is_narrowed: bool) -> Iterator[Finding]:
    if has_floor(grid, spawn_area(grid, spawn, is_narrowed)):
        return
    nearest = nearest_floor(grid, spawn.at)
    if is_narrowed:
        problem = Phrase.SPAWNS_ANYWHERE if nearest else Phrase.NEVER_SPAWNS
    else:
        problem = Phrase.SPAWNS_IN_WALL if spawn.spans == (0, 0) and spawn.at != ANYWHERE else Phrase.NEVER_SPAWNS
    yield Finding(FindingKind.SPAWN_BLOCKED, *spawn.place, problem, spawn.name, spawn.map, spawn.at, nearest)
