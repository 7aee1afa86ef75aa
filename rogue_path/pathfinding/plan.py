"""What rules mean on a map of some size: the kernel's settings, and the shortcuts that are proved for one search."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from operator import call
from typing import Any, Self

from rogue_path.grid import COMPASS, MAX_CELLS, Grid
from rogue_path.pathfinding._compiled import kernel, tables
from rogue_path.pathfinding._compiled.settings import NO_LIMIT, Estimate, Settings
from rogue_path.rules import MONSTER_LIMITS, ONE_CLICK, Algorithm, AtLimit, Heuristic, Measure, Revisit, Rules, Ties

__all__ = ["COMPILED", "DIRECTIONS", "NO_LIMIT", "Plan", "direction_numbers"]

COMPILED: bool = kernel.COMPILED
RANK_BITS = 63
DIRECTIONS = {name: number for number, name in enumerate(COMPASS)}

# The keys that the proofs below have been checked against, in groups.
STEPS = frozenset({"order", "cut_corners", "straight_cost", "diagonal_cost"})
PRIORITY = frozenset({"algorithm", "heuristic", "ties", "revisit"})
BOUNDS = frozenset({"max_nodes", "at_limit", "max_distance", "measure", "max_distance_blocked"})
NODE_TABLE = frozenset({"node_table"})
TERRAIN_COSTS = "terrain costs"  # not a rule, but the proofs must name it all the same
WEIGHTS = frozenset({"heuristic_weight", TERRAIN_COSTS})
# These never reach a search: they change the map or its straight lines, or say which searches a monster makes.
OUTSIDE_THE_SEARCH = frozenset(
    {"dead_edge", "monster_open_edge", "east_end_blocks"}
    | {"range_shape", "range_slack", "area_size", "approach", "rude_hits", *MONSTER_LIMITS}
)

# These take any legal step, and end only at the goal, at a limit, or with no node left.
EXHAUSTIVE = (Algorithm.ASTAR, Algorithm.DIJKSTRA, Algorithm.GREEDY, Algorithm.BFS, Algorithm.JPS)
WITHOUT_HEURISTIC = (Algorithm.DIJKSTRA, Algorithm.BFS)


def direction_numbers(order: str) -> tuple[int, ...]:
    return tuple(DIRECTIONS[name] for name in order.split())


class Plan:
    """The shortcuts are this class's properties. Each is true only for the rules that its docstring proves.

    A shortcut names the keys that its proof covers. A key that it does not name turns it off when it is changed from
    its default, so a new rule starts with one plain search a goal, and gains each shortcut by being added to a proof.
    """

    def __init__(self, rules: Rules, width: int, height: int, dearest_cell: int = 1) -> None:
        self.rules, self.width, self.height = rules, width, height
        self.dearest_cell = dearest_cell
        self.measure = Measure(rules.measure)
        self.limit = min(rules.max_distance or NO_LIMIT, NO_LIMIT)
        blocked_limit = rules.max_distance_blocked
        self.blocked_limit = self.limit if blocked_limit is None else min(blocked_limit, self.limit)
        # No map has as many cells as a larger limit allows nodes.
        self.limits_nodes = rules.max_nodes is not None and rules.max_nodes < MAX_CELLS
        self.max_nodes = min(rules.max_nodes or NO_LIMIT, NO_LIMIT)
        self._changed_keys = rules.differences(ONE_CLICK).keys() - OUTSIDE_THE_SEARCH
        if dearest_cell > 1:
            self._changed_keys.add(TERRAIN_COSTS)

    @classmethod
    def of(cls, grid: Grid, rules: Rules) -> Self:
        plan: Self = _cached_plan(cls, rules, grid.width, grid.height, grid.derived(_dearest_cell) if grid.costs else 1)
        return plan

    def _proof_covers(self, keys: frozenset[str]) -> bool:
        return self._changed_keys <= keys

    @cached_property
    def jumps(self) -> bool:
        """Jump points stand for all shortest routes. Elsewhere `jps` runs as A*.

        Proof: with straight < diagonal < 2·straight, the steps of a shortest route can be put diagonals first between
        any two corners of walls, at the same cost. With eight ways and no corner cut, such a route turns only where a
        side opens, and those cells are the jump points.
        """
        rules = self.rules
        return (
            self._proof_covers(STEPS | PRIORITY | BOUNDS | NODE_TABLE)
            and rules.algorithm == Algorithm.JPS
            and not rules.four_way
            and not rules.cut_corners
            and rules.straight_cost < rules.diagonal_cost < 2 * rules.straight_cost
        )

    @cached_property
    def scans(self) -> bool:
        """The open list can be an array of ranks, each f with the node's number in its low bits.

        Proof: the least rank is the least f, and of equals the first or last registered, if both parts fit their
        bits.
        """
        return (
            self._proof_covers(STEPS | PRIORITY | BOUNDS | NODE_TABLE | WEIGHTS)
            and self.rules.ties in (Ties.FIRST, Ties.LAST)
            and not self.jumps
            and self.capacity <= kernel.MAX_SCANNED_NODES
            and self._greatest_f <= kernel.MAX_SCANNED_F
        )

    @cached_property
    def finds_every_route(self) -> bool:
        """The search arrives if, and only if, the goal is in the start's region.

        Proof: with no limit on nodes, an exhaustive search registers every cell that legal steps lead to.
        """
        return (
            self._proof_covers(STEPS | PRIORITY | BOUNDS | NODE_TABLE | WEIGHTS)
            and self.rules.algorithm in EXHAUSTIVE
            and not self.limits_nodes
        )

    @property
    def table_side(self) -> int:
        """The side of the node table. It is 0 if there is none, or if every cell of the map has a slot of its own."""
        side = self.rules.node_table or 0
        return side if side < max(self.width, self.height) else 0

    @property
    def cuts_between_walls(self) -> bool:
        """Whether a diagonal step can go where two straight ones cannot."""
        return self.rules.cut_corners is True and not self.rules.four_way

    @property
    def _greatest_f(self) -> int:
        """No node has a greater f than this.

        A route visits a node once, so g is at most `capacity` of the dearest steps; and h is at most one such step,
        weighted, for each column and row. Jump points keep to this too, since their capacity is the whole map.
        """
        dearest_step = max(self.step_costs)
        greatest_h = dearest_step * (self.width + self.height) * self.rules.heuristic_weight // 100
        return dearest_step * self.dearest_cell * self.capacity + greatest_h

    @property
    def _sure_cost(self) -> int:
        straight, diagonal = self.step_costs
        return min(2 * straight, 2 * diagonal // self.measure.diagonal_counts)

    @property
    def step_costs(self) -> tuple[int, int]:
        """What a straight and a diagonal step add to g."""
        rules = self.rules
        return (1, 1) if rules.algorithm == Algorithm.BFS else (rules.straight_cost, rules.diagonal_cost)

    @property
    def estimate(self) -> Estimate:
        """The heuristic. Its weight is multiplied into the costs if they stay whole, which keeps h linear."""
        plain, percent = self._unweighted_estimate, self.rules.heuristic_weight
        if plain.root or plain.long * percent % 100 or plain.short * percent % 100:
            return plain._replace(percent=percent)
        return Estimate(plain.long * percent // 100, plain.short * percent // 100)

    @property
    def _unweighted_estimate(self) -> Estimate:
        if self.rules.algorithm in WITHOUT_HEURISTIC:
            return Estimate()
        straight, diagonal = self.step_costs
        match Heuristic(self.rules.heuristic):
            case Heuristic.MANHATTAN:
                return Estimate(long=straight, short=straight)
            case Heuristic.OCTILE:
                return Estimate(long=straight, short=diagonal - straight)
            case Heuristic.CHEBYSHEV:
                return Estimate(long=straight)
            case Heuristic.EUCLIDEAN:
                return Estimate(root=straight)

    @property
    def capacity(self) -> int:
        """The most nodes that a search can register.

        The node limit is checked after an expansion, which adds up to 8 nodes, or any number of jump points.
        """
        cells = self.width * self.height
        return cells if self.jumps else min(cells, self.max_nodes + len(COMPASS))

    @cached_property
    def settings(self) -> Settings:
        rules, (straight, diagonal) = self.rules, self.step_costs
        node_bits = kernel.SCANNED_NODE_BITS if self.scans else (self.capacity - 1).bit_length()
        dropped_bits = max(self._greatest_f.bit_length() + node_bits - RANK_BITS, 0)
        return Settings(
            order=direction_numbers(rules.order),
            direct=rules.algorithm == Algorithm.DIRECT,
            jumping=self.jumps,
            straight=straight,
            diagonal=diagonal,
            weighted=self.dearest_cell > 1 and rules.algorithm != Algorithm.BFS,
            g_weight=0 if rules.algorithm == Algorithm.GREEDY else 1,
            estimate=self.estimate,
            tie={Ties.FIRST: 1, Ties.LAST: -1, Ties.HEAP: 0}[Ties(rules.ties)],
            improve_open=rules.revisit in (Revisit.REOPEN, Revisit.OPEN),
            improve_closed=rules.revisit == Revisit.REOPEN,
            stop_above=self.max_nodes if rules.at_limit == AtLimit.STOP else NO_LIMIT,
            skip_from=self.max_nodes if rules.at_limit == AtLimit.SKIP else NO_LIMIT,
            capacity=self.capacity,
            scanning=self.scans,
            queueing=rules.ties == Ties.FIRST and not (self.scans or dropped_bits),
            node_bits=node_bits,
            dropped_bits=dropped_bits,
            table_side=self.table_side,
            limit=self.limit,
            blocked_limit=self.blocked_limit,
            measures_route=self.measure.follows_route,
            diagonal_counts=self.measure.diagonal_counts,
            sure_cost=self._sure_cost,
        )


_cached_plan: Callable[..., Any] = lru_cache(maxsize=1024)(call)


def _dearest_cell(grid: Grid) -> int:
    return tables.greatest(grid.costs)
