"""One query at a time: the checked object round the kernel's search."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rogue_path.grid import MAX_SIDE, Grid
from rogue_path.pathfinding._compiled.buffers import zeros
from rogue_path.pathfinding._compiled.kernel import Clicks
from rogue_path.pathfinding._compiled.lines import Limits
from rogue_path.pathfinding._compiled.settings import NO_LIMIT, Ground
from rogue_path.pathfinding.plan import Plan
from rogue_path.pathfinding.terrain import terrain_of
from rogue_path.pathfinding.verdict import Verdict
from rogue_path.rules import Rules

TO_THE_END = -1
# A search that outlasts this is worth a look at the regions, in case its goal is walled in.
EXPANSIONS_BEFORE_REGIONS = 2_000
CHANGES_PER_STEP = 16
# One expansion of a jump-point search can also offer two nodes from each cell of four diagonals.
CHANGES_PER_JUMPING_STEP = CHANGES_PER_STEP + 8 * MAX_SIDE
# The kernel numbers its verdicts in this order.
VERDICTS = tuple(Verdict)
UNDECIDED = len(VERDICTS)
FIGURES_PER_CLICK = 5
# For the cells of a batch's routes. It doubles when that is too few.
FIRST_ROUTE_ROOM = 1 << 13

Figures = tuple[int, ...]
"""A click's verdict as its place in VERDICTS, its nodes, and its route's straight steps, diagonal steps and cost.

The last three are -1 if the search did not arrive.
"""

CheckIn = Callable[[], object]
"""Long work calls such a function now and then, and the function may stop it by raising."""


class Node(NamedTuple):
    """A registered cell. `number` is its place in the order of registration, and the start is its own parent."""

    number: int
    cell: int
    g: int
    f: int
    """What the open nodes are ordered by: g + h, or under `greedy` h alone."""
    parent: int
    h: int


class Step(NamedTuple):
    number: int
    expanded: Node
    nodes: int
    """How many nodes are registered after this step."""
    registered: list[Node]
    improved: list[Node]


def notice_signals() -> None:
    """Compiled code sees Ctrl-C only when it calls Python code, so it calls this now and then."""


class Routes:
    """The cells of many routes, one after another. Route n lies between bounds n and n + 1."""

    def __init__(self, clicks: int, room: int) -> None:
        self.cells = array("i", [0]) * room
        self.bounds = array("i", [0]) * (clicks + 1)

    def __getitem__(self, number: int) -> Sequence[int]:
        return self.cells[self.bounds[number] : self.bounds[number + 1]]


class Searcher:
    """Searches between cell numbers of one map, under one set of rules. One thread may use it at a time.

    `line_cells` are those that straight lines are drawn over, where they are not the map's own. A `ground` stands in
    for the map's tables, and may change between searches.
    """

    def __init__(
        self,
        grid: Grid,
        rules: Rules,
        check_in: CheckIn = notice_signals,
        line_cells: bytes = b"",
        ground: Ground | None = None,
    ) -> None:
        grid = rules.applied_to(grid)
        self._terrain = terrain_of(grid)
        self.plan = plan = Plan.of(grid, rules)
        self._regions_hold = plan.finds_every_route and not ground
        ground = ground or self._terrain.ground(rules.cut_corners, plan.jumps)
        self._kernel = Clicks(plan.settings, ground, check_in)
        self._limits = Limits(line_cells or ground.cells, grid.width, rules.east_end_blocks, plan.settings)
        self._move = 0, 0
        self._route_room = FIRST_ROUTE_ROOM
        self.nodes = 0
        """How many nodes the last `run` registered, the start included; 0 where no search ran."""
        self.arrived = False

    def run(self, start: int, goal: int) -> Verdict:
        """Click from one cell to another. A start that is not floor is stepped off as floor is."""
        self._require_cells(start, goal)
        kernel, allowed = self._kernel, self._limits.allowed(start, goal)
        self.nodes, self.arrived, self._move = 0, False, (start, goal)
        patience = TO_THE_END
        if self._regions_hold and not kernel.knows_regions:
            patience = 0 if self.plan.jumps else EXPANSIONS_BEFORE_REGIONS
        code = kernel.run(start, goal, allowed, patience)
        if code == UNDECIDED:
            self._learn_regions()
            code = kernel.run(start, goal, allowed, TO_THE_END)
        verdict = VERDICTS[code]
        self.nodes = kernel.nodes
        self.arrived = kernel.arrived and verdict is not Verdict.NODE_LIMIT
        return verdict

    def run_many(self, starts: Sequence[int], goals: Sequence[int], keeps_routes: bool) -> tuple[memoryview, Routes]:
        """Give the `Figures` of the clicks, one after another, and their routes, which are empty unless kept."""
        if len(starts) != len(goals):
            raise ValueError("each start needs a goal")
        self.nodes, self.arrived = 0, False
        figures = zeros("q", FIGURES_PER_CLICK * len(starts))[: FIGURES_PER_CLICK * len(starts)]
        routes = Routes(len(starts), self._route_room if keeps_routes else 0)
        if not starts:
            return figures, routes
        self._require_cells(min(starts), min(goals))
        self._require_cells(max(starts), max(goals))
        self._learn_regions()
        ends, allowed = (array("i", starts), array("i", goals)), zeros("i", len(starts))
        self._limits.fill_allowed(*ends, allowed)
        done = 0
        while (done := self._kernel.run_many(*ends, allowed, done, figures, routes.cells, routes.bounds)) < len(starts):
            routes.cells *= 2
            self._route_room = len(routes.cells)
        return figures, routes

    def _learn_regions(self) -> None:
        if self._regions_hold:
            labels, sizes, _ = self._terrain.regions(self.plan.cuts_between_walls)
            self._kernel.use_regions(labels, sizes)

    @property
    def cells_used(self) -> int:
        return self._kernel.count

    def collision(self) -> tuple[int, int] | None:
        """The two cells that share a slot of the node table, if that is what refused the last `run`."""
        collided = self.nodes and self._kernel.arrived and not self.arrived
        return self._kernel.collision() if collided else None

    def walks(self, start: int, goal: int) -> bool:
        """Whether `run` would say reachable. A move that is too far by any route is not searched for."""
        return self.is_within_limit(start, goal) and self.run(start, goal) is Verdict.REACHABLE

    def is_within_limit(self, start: int, goal: int) -> bool:
        """Whether the most direct route between two cells would be within the distance limit."""
        self._require_cells(start, goal)
        return self._limits.could_allow(start, goal)

    def distance_limit(self, start: int, goal: int) -> int | None:
        """The limit that applies to a move: `max_distance`, or `max_distance_blocked` behind an obstacle."""
        self._require_cells(start, goal)
        limit = self._limits.between(start, goal)
        return None if limit == NO_LIMIT else limit

    def _require_cells(self, start: int, goal: int) -> None:
        size = len(self._terrain.cells)
        if not (0 <= start < size and 0 <= goal < size):
            raise IndexError(f"the map has no cell number {start} or {goal}")

    def _require_arrival(self) -> None:
        if not self.arrived:
            raise LookupError("the last search did not arrive")

    def step_counts(self) -> tuple[int, int]:
        """The straight steps and the diagonal steps of the route that the last `run` found."""
        self._require_arrival()
        return self._kernel.step_counts()

    def route(self) -> tuple[int, int, int, Sequence[int]]:
        """The straight steps, diagonal steps, cost and cells of the route that the last `run` found."""
        self._require_arrival()
        return self._kernel.route()

    @property
    def goal_number(self) -> int:
        """The goal's place in the order of registration, for a search that arrived."""
        self._require_arrival()
        return self._kernel.next_node()

    def explored(self) -> Sequence[int]:
        """The cells that the last `run` registered."""
        if not self.nodes:
            return ()
        if not self.arrived:  # the regions may have answered in place of the search
            self._kernel.set_out(*self._move)
            self._kernel.resume(TO_THE_END)
        return self._kernel.registered_cells()

    def reorder(self, order: Sequence[int]) -> None:
        """Look at the same directions, by their numbers, in another order."""
        if sorted(order) != sorted(self.plan.settings.order):
            raise ValueError(f"{order} is not an order of these rules' directions")
        self._kernel.reorder(order)

    def steps(self, start: int, goal: int) -> Iterator[Step]:
        """Search one expansion at a time. Each step is read from the kernel's journal, so it is the real search."""
        kernel = self._begin(start, goal)
        kernel.keep_journal(CHANGES_PER_JUMPING_STEP if self.plan.jumps else CHANGES_PER_STEP)
        number, ended = 0, False
        while not ended:
            known = kernel.count
            ended = kernel.resume(1)
            if not (changed := dict.fromkeys(kernel.journalled())):
                continue
            number += 1
            expanded, *improved = [Node(node, *kernel.describe(node)) for node in changed if node < known]
            registered = [Node(node, *kernel.describe(node)) for node in range(known, kernel.count)]
            yield Step(number, expanded, kernel.count, registered, improved)

    def deciding_pairs(self, start: int, goal: int, order: Sequence[int]) -> tuple[bool, set[tuple[int, int]], int]:
        """Whether a move walks in this order, the pairs (earlier, later) whose order had a say, and the expansions.

        The order acts only in ties between *siblings*, the nodes that one expansion registered, and in which of them
        get the last places under `at_limit = skip`.
        """
        self.reorder(order)
        kernel = self._begin(start, goal)
        pairs: set[tuple[int, int]] = set()
        ways, siblings = [0], [range(1)]  # for each node, the direction in which it was registered, and with whom
        ended, expansions = False, 0
        while not ended and (node := kernel.next_node()) >= 0:
            for rival in kernel.ties_with(node, siblings[node].start, siblings[node].stop):
                pairs.add((ways[min(node, rival)], ways[max(node, rival)]))
            ended, expansions = kernel.resume(1), expansions + 1
            new = range(len(ways), kernel.count)
            ways += kernel.ways_to(new.start, new.stop)
            siblings += [new] * len(new)
            if new and new.stop == self.plan.settings.skip_from:
                skipped = order[order.index(ways[-1]) + 1 :]
                pairs.update((ways[kept], later) for kept in new for later in skipped)
        allowed = self._limits.allowed(start, goal)
        return bool(allowed) and VERDICTS[kernel.verdict(allowed)] is Verdict.REACHABLE, pairs, expansions

    def _begin(self, start: int, goal: int) -> Clicks:
        self._require_cells(start, goal)
        self.nodes, self.arrived = 0, False
        self._kernel.set_out(start, goal)
        return self._kernel
