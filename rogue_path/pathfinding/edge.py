"""The false edge of a Ragnarok map, as a monster's test for a path meets it. See the rule `monster_open_edge`."""

from dataclasses import replace
from typing import NamedTuple

from rogue_path.grid import FLOOR, GAP, Grid
from rogue_path.rules import Rules


class MonsterMaps(NamedTuple):
    """An open edge is floor to the search, and a gap to a straight line, whatever the map has there."""

    searched: Grid
    lined: Grid


def monster_maps(grid: Grid, rules: Rules) -> MonsterMaps:
    grid = rules.applied_to(grid)
    is_open = rules.monster_open_edge and rules.dead_edge and grid.has_false_edge
    return grid.derived(_open_the_edge) if is_open else MonsterMaps(grid, grid)


def _open_the_edge(grid: Grid) -> MonsterMaps:
    return MonsterMaps(_with_edge(grid, FLOOR), _with_edge(grid, GAP))


def _with_edge(grid: Grid, terrain: int) -> Grid:
    cells = bytearray(grid.cells)
    cells[: grid.width] = bytes([terrain]) * grid.width
    cells[grid.width - 1 :: grid.width] = bytes([terrain]) * grid.height
    return replace(grid, cells=bytes(cells), has_false_edge=False)
