"""Keeping a route out of the touch areas whose scripts may send the player away."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from rogue_path.analysis.clicking import Clicked
from rogue_path.fixtures import Trigger
from rogue_path.grid import Grid
from rogue_path.pathfinding.boxes import MapBoxes
from rogue_path.pathfinding.obstacles import Obstacles


def with_touch_areas(grid: Grid, areas: Sequence[Trigger]) -> Grid:
    """A server's map with these touch areas as further triggers. Warps still win over them."""
    assert grid.fixtures
    return replace(grid, fixtures=grid.fixtures._replace(triggers=(*grid.fixtures.triggers, *areas)))


def entered(grid: Grid, areas: Sequence[Trigger], cells: Sequence[int]) -> list[Trigger]:
    """The areas that a walk steps into. One that it starts in does not fire again until the player has left it."""

    def is_entered(area: Trigger) -> bool:
        box = MapBoxes(grid).box_between(area.corners)
        return any(now > before for before, now in pairwise(box.holds(*divmod(at, grid.width)[::-1]) for at in cells))

    return list(filter(is_entered, areas))


def keeping_out(
    areas: Sequence[Trigger],
    grid: Grid,
    targets: Sequence[int],
    found: Clicked,
    find: Callable[[Grid, Sequence[int]], Clicked | None],
) -> tuple[Clicked, list[str]]:
    """Give a route that keeps out of each of some touch areas that it can, and the names of those that it enters.

    `find` gives the best route to some targets on a map that has further triggers.
    """
    avoided: list[Trigger] = []
    waiting = list(areas)
    while met := entered(grid, waiting, found.cells):
        waiting.remove(met[0])
        guarded = with_touch_areas(grid, [*avoided, met[0]])
        before, now = grid.derived(Obstacles).triggers, guarded.derived(Obstacles).triggers
        outside = [cell for cell in targets if now.get(cell) is before.get(cell)]
        if outside and (other := find(guarded, outside)):
            found = other
            avoided.append(met[0])
    return found, [area.name for area in entered(grid, areas, found.cells)]
