"""Warps that cannot be set off, or that land off the floor."""

from collections.abc import Iterator

from rogue_path.auditing.findings import Finding, FindingKind, Phrase
from rogue_path.auditing.floor import box_round, has_floor, nearest_floor
from rogue_path.auditing.maps import ServerMaps
from rogue_path.formats.athena.faults import Place
from rogue_path.grid import GAP, Grid, Point
from rogue_path.server.commands import WarpCommand
from rogue_path.server.statements import Warp

ANYWHERE = (0, 0)


def check_trigger(grid: Grid, warp: Warp) -> Iterator[Finding]:
    if has_floor(grid, box_round(grid, warp.at, *warp.spans)):
        return
    problem = Phrase.NO_TRIGGER
    nearest, details = nearest_floor(grid, warp.at), {"spans": "{},{}".format(*warp.spans)}
    yield Finding(
        FindingKind.TRIGGER_BLOCKED, *warp.place, problem, warp.name, warp.map, warp.at, nearest, details=details
    )


def check_arrival(grid: Grid, warp: Warp) -> Iterator[Finding]:
    if not _lands_well(grid, warp.to):
        yield _bad_arrival(grid, warp.place, warp.name, warp.to_map, warp.to)


def check_command(grid: Grid, command: WarpCommand, maps: ServerMaps) -> Iterator[Finding]:
    """Scripts branch on the mode, so a cell that is floor in the other mode passes."""
    if _lands_well(grid, command.at):
        return
    other = maps.other_mode.grid(command.map) if maps.other_mode else None
    if not (other and other.is_floor(command.at)):
        yield _bad_arrival(grid, command.place, "warp", command.map, command.at)


def _lands_well(grid: Grid, at: Point) -> bool:
    return at == ANYWHERE or grid.is_floor(at)


def _bad_arrival(grid: Grid, place: Place, subject: str, map: str, at: Point) -> Finding:
    if not grid.is_on_map(at):
        problem = Phrase.LANDS_OFF_MAP
    else:
        problem = Phrase.LANDS_ON_GAP if grid.cells[grid.cell(at)] == GAP else Phrase.LANDS_ON_WALL
    return Finding(FindingKind.ARRIVAL_BLOCKED, *place, problem, subject, map, at, nearest_floor(grid, at))
