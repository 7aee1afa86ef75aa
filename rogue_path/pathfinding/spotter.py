"""Where a monster can be hit from without striking back: the definition, for one attacker at a time."""

from __future__ import annotations

from functools import lru_cache
from math import floor, isqrt, sqrt
from typing import NamedTuple

from rogue_path.grid import COMPASS, FLOOR, GAP, Grid
from rogue_path.pathfinding.searcher import Searcher
from rogue_path.pathfinding.sight import Sight
from rogue_path.rules import Approach, RangeShape, Rules

# Where the cell that faces the monster is not floor, the servers take the first of these that is.
FALLBACK_STEPS = tuple(COMPASS[way] for way in ("S", "SE", "E", "NE", "N", "NW", "W", "SW"))
# The attacker's own cell and all its neighbours.
ANY_STEPS = ((0, 0), *COMPASS.values())


class Ranges(NamedTuple):
    """The attacker's range, which has the rules' shape, and the monster's, which is a square."""

    attack: int
    monster: int


class MonsterMaps(NamedTuple):
    """The map as a monster's search sees it, and as a straight line does.

    Under `monster_open_edge`, a dead edge is floor to the search and a gap to the line.
    """

    searched: Grid
    lined: Grid


def monster_maps(grid: Grid, rules: Rules) -> MonsterMaps:
    grid = rules.applied_to(grid)
    is_open = rules.monster_open_edge and rules.dead_edge and grid.has_dead_edge
    return grid.derived(_open_the_edge) if is_open else MonsterMaps(grid, grid)


def _open_the_edge(grid: Grid) -> MonsterMaps:
    return MonsterMaps(_with_edge(grid, FLOOR), _with_edge(grid, GAP))


def _with_edge(grid: Grid, terrain: int) -> Grid:
    cells = bytearray(grid.cells)
    cells[: grid.width] = bytes([terrain]) * grid.width
    cells[grid.width - 1 :: grid.width] = bytes([terrain]) * grid.height
    return grid.altered(cells=bytes(cells), has_dead_edge=False)


@lru_cache(maxsize=16)
def attack_outline(rules: Rules, attack_range: int) -> tuple[int, ...]:
    """How far east and west an attack reaches in the attacker's own row, in the rows beside it, and so on."""
    if rules.range_shape == RangeShape.SQUARE:
        outline = [attack_range] * (attack_range + 1)
    else:
        outline = _circle_outline(attack_range, rules.range_slack)
    farthest = min(outline[0], rules.area_size or outline[0])
    return tuple(min(across, farthest) for across in outline[: farthest + 1])


def _circle_outline(attack_range: int, slack: float) -> list[int]:
    greatest_square = int((attack_range + 1 + slack) ** 2) + 1
    while floor(sqrt(greatest_square) - slack) > attack_range:
        greatest_square -= 1
    return [isqrt(greatest_square - down * down) for down in range(isqrt(greatest_square) + 1)]


def aims(grid: Grid, rules: Rules, monster: int, attacker: int) -> list[int]:
    """The floor cells that a monster tries to walk to, so as to strike back."""
    row, column = divmod(attacker, grid.width)
    monster_row, monster_column = divmod(monster, grid.width)
    facing = _sign(monster_column - column), _sign(monster_row - row)
    steps = (facing, *FALLBACK_STEPS) if rules.approach == Approach.FACING else ANY_STEPS
    on_map = [attacker + dy * grid.width + dx for dx, dy in steps if grid.box.holds(column + dx, row + dy)]
    on_floor = [cell for cell in on_map if grid.cells[cell] == FLOOR]
    return on_floor[:1] if rules.approach == Approach.FACING else sorted(on_floor)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


class SpotChecker:
    """The definition of a spot, for one attacker and one monster at a time, given by their cell numbers."""

    def __init__(self, grid: Grid, rules: Rules, ranges: Ranges) -> None:
        self._grid, self._rules, self._ranges = rules.applied_to(grid), rules, ranges
        self._outline = attack_outline(rules, ranges.attack)
        searched, lined = monster_maps(grid, rules)
        self._sight = Sight(lined, rules.east_end_blocks)
        self._searcher = Searcher(searched, rules.for_monsters(), line_cells=lined.cells)

    def _apart(self, one: int, other: int) -> tuple[int, int]:
        width = self._grid.width
        return abs(one % width - other % width), abs(one // width - other // width)

    def can_hit(self, attacker: int, monster: int) -> bool:
        across, down = self._apart(attacker, monster)
        in_range = down < len(self._outline) and across <= self._outline[down]
        return in_range and self._has_shot(attacker, monster)

    def can_strike(self, monster: int, attacker: int) -> bool:
        """Whether the monster can hit the attacker without moving."""
        apart = max(self._apart(monster, attacker))
        return apart <= min(self._ranges.monster, self._rules.area_size or apart) and self._has_shot(monster, attacker)

    def _has_shot(self, shooter: int, target: int) -> bool:
        """Whether the target is in sight. A neighbour always is."""
        return max(self._apart(shooter, target)) < 2 or self._sight.can_see(shooter, target)

    def is_spot(self, attacker: int, monster: int) -> bool:
        is_out_of_its_range = self.can_hit(attacker, monster) and not self.can_strike(monster, attacker)
        return is_out_of_its_range and not self.finds_path(monster, attacker)

    def finds_path(self, monster: int, attacker: int) -> bool:
        goals = aims(self._grid, self._rules, monster, attacker)
        return any(self._searcher.walks(monster, goal) for goal in goals)
