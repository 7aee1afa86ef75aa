"""A count for every start of a map, 64 at a time: the checked objects round the kernel's tiles."""

from math import ceil
from typing import Generic, TypeVar

from rogue_path.grid import Box, Grid
from rogue_path.pathfinding._compiled.buffers import zeros
from rogue_path.pathfinding._compiled.kernel import STARTS_ACROSS_A_TILE, TileSpots, TileSweep
from rogue_path.pathfinding.searcher import CheckIn, notice_signals
from rogue_path.pathfinding.spotter import (
    ANY_STEPS,
    FALLBACK_STEPS,
    MonsterMaps,
    Ranges,
    attack_outline,
    monster_maps,
)
from rogue_path.pathfinding.sweep_plan import SweepPlan
from rogue_path.pathfinding.sweeper import make_sweep
from rogue_path.pathfinding.terrain import terrain_of
from rogue_path.rules import Approach, Rules

Tiles = TypeVar("Tiles", bound=TileSweep)


def tile_count(grid: Grid) -> int:
    return ceil(grid.width / STARTS_ACROSS_A_TILE) * ceil(grid.height / STARTS_ACROSS_A_TILE)


class Tiler(Generic[Tiles]):
    """Answers for the goals within a radius of each start, for one thread at a time."""

    def __init__(self, kind: type[Tiles], maps: MonsterMaps, rules: Rules, radius: int, check_in: CheckIn) -> None:
        self._terrain, self._tile_count = terrain_of(maps.searched), tile_count(maps.searched)
        plan = SweepPlan.of(maps.searched, rules)
        self._window = plan.layout(radius)
        self.cells_used = (2 * self._window.radius_x + 1) * (2 * self._window.radius_y + 1)
        masks = [zeros("Q", self._window.size) for _ in ("goals", "blocked", "reached")]
        sweep = make_sweep(plan, self._terrain, self._window, masks, check_in)
        if plan.finds_every_route and not plan.table_side:  # nothing else ends a search for a goal in another region
            labels, sizes, _ = self._terrain.regions(plan.cuts_between_walls)
            sweep.use_regions(labels, sizes)
        proofs = plan.tile_proofs(radius)
        # A route that goes farther than this cannot come back into the window.
        flooded = (max(proofs.stair_steps, proofs.ruling_steps) + radius) // 2
        self._tiles = kind(sweep, plan.layout(max(flooded, radius)), proofs, maps.lined.cells, rules.east_end_blocks)

    def count(self, counts: memoryview, tiles: range) -> int:
        """Add to the count of each cell in some tiles, unless it is -1, and give how many cells were counted."""
        if len(counts) != len(self._terrain.cells) or tiles.start < 0 or tiles.stop > self._tile_count:
            raise IndexError("the counts and the tiles must be the map's")
        return self._tiles.count(counts, tiles.start, tiles.stop)


class ReachCounter(Tiler[TileSweep]):
    """Counts the cells that each start reaches."""

    def __init__(self, grid: Grid, rules: Rules, check_in: CheckIn = notice_signals) -> None:
        grid = rules.applied_to(grid)
        super().__init__(TileSweep, MonsterMaps(grid, grid), rules, SweepPlan.of(grid, rules).radius, check_in)


class Spotter(Tiler[TileSpots]):
    """Counts each monster's spots, as `SpotChecker.is_spot` would find them."""

    def __init__(self, grid: Grid, rules: Rules, ranges: Ranges, check_in: CheckIn = notice_signals) -> None:
        outline = attack_outline(rules, ranges.attack)
        radius = len(outline)  # a monster may aim at the cell beyond its attacker
        super().__init__(TileSpots, monster_maps(grid, rules), rules.for_monsters(), radius, check_in)
        facing = rules.approach == Approach.FACING
        self._tiles.use_attack(outline, ranges.monster, facing, FALLBACK_STEPS if facing else ANY_STEPS)

    def spots(self, monster: int) -> tuple[Box, bytes]:
        """A box round one monster, and a byte for each of its cells, which is 1 for a spot."""
        return self._flags(monster, strikes_back=True)

    def in_sight(self, cell: int) -> tuple[Box, bytes]:
        """A box round a cell, with a 1 for the floor that is in range and in sight, and past the monster's range."""
        return self._flags(cell, strikes_back=False)

    def _flags(self, cell: int, strikes_back: bool) -> tuple[Box, bytes]:
        self._terrain.require_cell(cell)
        box = self._terrain.window(cell, self._window)
        y, x = divmod(cell, self._terrain.width)
        return box, self._tiles.flags(x, y, box, strikes_back)
