"""What a map loses when it is written in a format that cannot hold all of it."""

from collections import Counter
from collections.abc import Collection
from typing import Literal

from rogue_path.formats import surface
from rogue_path.grid import FLOOR, GAP, Grid, Point
from rogue_path.wording import first_few, xy

Origin = Literal["y down", "y up", "any origin"]
"""Coordinates that count from (0,0) in the north-west corner, in the south-west corner, or from anywhere."""
Feature = Literal[
    Origin, "gaps", "start and goal", "creatures", "marks", "costs", "water", "cliffs", "heights", "dead edge", "rules"
]
_MOST_POINTS_NAMED = 5


def losses(grid: Grid, held: Collection[Feature]) -> list[str]:
    has_edge_floor = FLOOR in grid.cells[: grid.width] or FLOOR in grid.cells[grid.width - 1 :: grid.width]
    features: list[tuple[Feature, bool, str]] = [
        (_origin(grid), "any origin" not in held, "the coordinates"),
        ("gaps", GAP in grid.cells, "gaps (written as walls)"),
        ("start and goal", bool(grid.start or grid.goal), "the start and the goal"),
        ("creatures", bool(grid.player or grid.monsters), "the player and monsters"),
        ("marks", bool(grid.marks), "reached and unreached marks"),
        ("costs", bool(grid.costs), "terrain costs"),
        ("water", surface.has(grid.surface, surface.WATER), "water"),
        ("cliffs", surface.has(grid.surface, surface.CLIFF), "cliffs"),
        ("heights", surface.has(grid.surface, surface.HEIGHT), "heights"),
        ("dead edge", grid.has_dead_edge and has_edge_floor, "the dead edge (written as floor)"),
        ("rules", grid.own_rules is not None, "the server's rules"),
    ]
    lost = [words for feature, is_present, words in features if is_present and feature not in held]
    if "dead edge" in held and has_edge_floor and not grid.has_dead_edge:
        lost.append("floor along the top and right (a dead edge in the game)")
    return lost + under_markers(grid, held)


def under_markers(grid: Grid, held: Collection[Feature]) -> list[str]:
    """What markers would hide when written. A cell has one symbol, and a marker's symbol reads back as floor."""
    markers: list[Point | None] = []
    if "start and goal" in held:
        markers += [grid.start, grid.goal]
    if "creatures" in held:
        markers += [grid.player, *grid.monsters]
    counts = Counter(at for at in markers if at and grid.is_on_map(at))
    hidden = {
        "the wall or gap": [at for at in counts if grid.cells[grid.cell(at)] != FLOOR],
        "another marker": [at for at, count in counts.items() if count > 1],
    }
    return [f"{what} under the marker at {_listed(points)}" for what, points in hidden.items() if points]


def _listed(points: list[Point]) -> str:
    return ", ".join(first_few(list(map(xy, points)), _MOST_POINTS_NAMED))


def _origin(grid: Grid) -> Origin:
    if grid.y_up:
        return "y up" if grid.top_left == (0, grid.height - 1) else "any origin"
    return "y down" if grid.top_left == (0, 0) else "any origin"
