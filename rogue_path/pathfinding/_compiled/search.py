"""Part of the kernel: the search for one goal. Directions are numbered clockwise from north."""

from collections.abc import Callable, Sequence
from typing import Any

import cython
from cython import longlong as Cost
from cython import longlong as Index

from rogue_path.grid import COMPASS
from rogue_path.pathfinding._compiled.buffers import MAPPED_TABLE_BYTES, zeros
from rogue_path.pathfinding._compiled.settings import Ground, Settings

if not cython.compiled:
    from rogue_path.pathfinding._compiled.frontier import CLOSED, Frontier, Ints, Longs

ConstBytes: Any = cython.typedef(cython.const[cython.uchar][::1])
Shorts: Any = cython.typedef(cython.short[::1])
ByWay: Any = cython.typedef(cython.sint[8])

COMPILED = cython.compiled

# In the order of `verdict.Verdict`
REACHABLE = cython.declare(cython.const[cython.sint], 0)
TOO_FAR = cython.declare(cython.const[cython.sint], 1)
NODE_LIMIT = cython.declare(cython.const[cython.sint], 2)

ACROSS, DOWN = zip(*COMPASS.values(), strict=True)
ALL_WAYS = cython.declare(cython.const[cython.sint], 255)
# About so many expansions pass between two calls of `check_in`: some hundredths of a second.
WORK_BETWEEN_CHECK_INS = cython.declare(cython.const[cython.sint], 200_000)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def sign(value: Index) -> Index:
    return (value > 0) - (value < 0)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def turned(way: Index, eighths: Index) -> Index:
    """A direction turned clockwise."""
    return (way + eighths + 8) & 7


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def scaled_root(scale: Cost, number: Cost) -> Cost:
    """Work out ⌊scale·√number⌋ a bit at a time. scale²·number can pass 64 bits, so it is held in two halves."""
    high: Cost = scale * scale >> 32
    low: Cost = (scale * scale - (high << 32)) * number
    high = high * number + (low >> 32)
    root: Cost = 0
    rest: Cost = 0
    shift: cython.int = 88 if high else 30
    while shift >= 0:
        next_bits: Cost = high >> (shift - 32) if shift >= 32 else low >> shift
        rest = rest * 4 + (next_bits & 3)
        fits: Cost = rest > root * 4
        rest -= fits * (root * 4 + 1)
        root = root * 2 + fits
        shift -= 2
    return root


@cython.cclass
class Search(Frontier):
    """A search on one map under one plan. It is reused from query to query, by one thread at a time."""

    # The map
    width: Index
    height: Index
    cells: ConstBytes
    exits: ConstBytes
    costs: ConstBytes
    jumps: Shorts
    knows_regions = cython.declare(cython.bint, visibility="readonly")
    labels: Ints
    region_sizes: Ints
    dx: ByWay
    dy: ByWay
    # The rules, as `Settings` describes them
    order: ByWay
    directions: Index
    direct: cython.bint
    jumping: cython.bint
    straight: Cost
    diagonal: Cost
    weighted: cython.bint
    g_weight: Cost
    h_long: Cost
    h_short: Cost
    h_root: Cost
    h_percent: Cost
    h_is_linear: cython.bint
    improve_open: cython.bint
    improve_closed: cython.bint
    stop_above: Index
    skip_from: Index
    measures_route: cython.bint
    diagonal_counts: Index
    sure_cost: Cost
    # The nodes
    node_at: Ints  # for each cell, its node plus 1, or 0
    x: Shorts
    y: Shorts
    g: Longs
    parent: Ints
    # The server's node table. Nodes are entered only when a verdict needs it, so a search that fails pays nothing.
    table_side: Index
    table: Ints  # for each slot, its node plus 1, or 0
    entered: Index
    # The query
    goal_x: Index
    goal_y: Index
    bias: Cost  # added to every f, so that a sweep can move the goal and keep the ranks
    arrived = cython.declare(cython.bint, visibility="readonly")
    limited: cython.bint
    straight_steps: Index
    diagonal_steps: Index
    route_cost: Cost
    check_in: Callable[[], object]
    work_left: Index
    # The journal: (node, g, parent, scanned rank) before each change. A trace reads it; a sweep undoes it.
    journal: Longs
    journal_size: Index
    journal_room: Index

    def __init__(self, settings: Settings, ground: Ground, check_in: Callable[[], object]) -> None:
        Frontier.__init__(self, settings)
        self.check_in, self.work_left = check_in, WORK_BETWEEN_CHECK_INS
        self.width, self.cells, self.exits, self.costs, self.jumps = ground
        self.height, self.knows_regions = len(ground.cells) // ground.width, False
        self.weighted = settings.weighted
        self.dx, self.dy = ACROSS, DOWN
        self.order, self.directions = [0] * 8, len(settings.order)
        self.reorder(settings.order)
        self.direct, self.jumping = settings.direct, settings.jumping
        self.straight, self.diagonal, self.g_weight = settings.straight, settings.diagonal, settings.g_weight
        self.h_long, self.h_short, self.h_root, self.h_percent = settings.estimate
        self.h_is_linear = not self.h_root and self.h_percent == 100
        self.improve_open, self.improve_closed = settings.improve_open, settings.improve_closed
        self.stop_above, self.skip_from = settings.stop_above, settings.skip_from
        self.measures_route, self.diagonal_counts = settings.measures_route, settings.diagonal_counts
        self.sure_cost = settings.sure_cost
        self.node_at = zeros("i", len(ground.cells), mapped_from=MAPPED_TABLE_BYTES)
        self.x = zeros("h", settings.capacity)
        self.y = zeros("h", settings.capacity)
        self.g = zeros("q", settings.capacity)
        self.parent = zeros("i", settings.capacity)
        self.table_side, self.entered = settings.table_side, 0
        if self.table_side:
            self.table = zeros("i", min(self.table_side**2, self.width + self.table_side * self.height))
        self.journal_size = self.journal_room = 0

    def keep_journal(self, entries: int) -> None:
        self.journal, self.journal_room = zeros("q", 4 * entries), 4 * entries

    def reorder(self, order: Sequence[int]) -> None:
        """Look at the same directions in another order."""
        turn: Index
        for turn in range(self.directions):
            self.order[turn] = order[turn]

    def use_regions(self, labels: Ints, sizes: Ints) -> None:
        """From now on, refuse a goal in another region without a search. See `Plan.finds_every_route`."""
        self.labels, self.region_sizes, self.knows_regions = labels, sizes, True

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def cell_of(self, node: Index) -> Index:
        cell: Index = self.y[node] * self.width + self.x[node]
        return cell

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def f_of(self, x: Index, y: Index, g: Cost) -> Cost:
        across: Cost = abs(x - self.goal_x)
        down: Cost = abs(y - self.goal_y)
        h: Cost = self.h_long * max(across, down) + self.h_short * min(across, down)
        if not self.h_is_linear:
            if self.h_root:
                h = scaled_root(self.h_root, across * across + down * down)
            h = h * self.h_percent // 100
        return g * self.g_weight + h + self.bias

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def begin(self, start: Index, goal_x: Index, goal_y: Index) -> cython.void:
        self.forget_from(0)
        self.empty()
        self.journal_size = self.bias = 0
        self.arrived = self.limited = False
        self.goal_x, self.goal_y = goal_x, goal_y
        self.offer(start % self.width, start // self.width, 0, 0)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def forget_from(self, first: Index) -> cython.void:
        """Unregister the newest nodes one by one. Clearing whole arrays would cost more on a larger map."""
        node: Index
        for node in range(first, self.count):
            self.node_at[self.cell_of(node)] = 0
            if self.scanning:
                self.rank[node] = CLOSED
            else:
                self.slot[node] = 0
        self.count = first
        while self.entered > first:
            self.entered -= 1
            self.table[self.slot_of(self.entered)] = 0

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def advance(self, expansions: Index) -> cython.bint:
        while expansions:
            node: Index = self.best()
            if node < 0:
                return True
            if self.x[node] == self.goal_x and self.y[node] == self.goal_y:
                self.arrived = True
                return True
            if not self.expand(node):
                return True
            expansions -= 1
        return False

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def judge(self, goal: Index, allowed: Index) -> cython.int:
        """The verdict on a move whose goal has come up. This is the one place that says whether a move walks."""
        surely_short: cython.bint = 2 * self.g[goal] <= allowed * self.sure_cost
        if self.measures_route and not surely_short:
            self.count_steps(goal)
            if self.straight_steps + self.diagonal_steps * self.diagonal_counts > allowed:
                return TOO_FAR
        return NODE_LIMIT if self.table_side and self.nodes_collide() else REACHABLE

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def slot_of(self, node: Index) -> Index:
        northward: Index = self.height - 1 - self.y[node]
        slot: Index = (self.x[node] + self.table_side * northward) % (self.table_side * self.table_side)
        return slot

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def nodes_collide(self) -> cython.bint:
        if self.greatest_spread() < self.table_side:  # only cells a whole side apart can share a slot
            return False
        while self.entered < self.count:
            slot: Index = self.slot_of(self.entered)
            if self.table[slot]:
                return True
            self.entered += 1
            self.table[slot] = self.entered
        return False

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def greatest_spread(self) -> Index:
        """The most columns or rows between any two nodes."""
        left: cython.short = self.x[0]
        right: cython.short = left
        top: cython.short = self.y[0]
        bottom: cython.short = top
        node: Index
        for node in range(self.count):
            left, right = min(left, self.x[node]), max(right, self.x[node])
            top, bottom = min(top, self.y[node]), max(bottom, self.y[node])
        spread: Index = max(right - left, bottom - top)
        return spread

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def count_steps(self, node: Index) -> cython.void:
        # Counted at the end, not carried like g: a node's route changes when an ancestor is improved.
        self.straight_steps = self.diagonal_steps = self.route_cost = 0
        while node:
            parent: Index = self.parent[node]
            across: Index = abs(self.x[node] - self.x[parent])
            down: Index = abs(self.y[node] - self.y[parent])
            self.straight_steps += abs(across - down)
            self.diagonal_steps += min(across, down)
            cost: Cost = abs(across - down) * self.straight + min(across, down) * self.diagonal
            self.route_cost += cost * self.costs[self.cell_of(node)] if self.weighted else cost
            node = parent

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def work(self, expansions: Index) -> cython.int:
        """Note work that takes as long as so many expansions, and check in when it is time."""
        self.work_left -= expansions
        if self.work_left < 0:
            self.work_left = WORK_BETWEEN_CHECK_INS
            with cython.gil:
                self.check_in()
        return 0

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def expand(self, node: Index) -> cython.bint:
        """Close the best node and offer its neighbours. False when that passes the node limit."""
        self.work(1)
        # Read first, so that waiting for memory overlaps with the work on the heap.
        x: Index = self.x[node]
        y: Index = self.y[node]
        g: Cost = self.g[node]
        legal: cython.int = self.exits[y * self.width + x]
        self.record(node)
        self.close(node)
        if self.jumping:
            self.offer_jumps(node)
        else:
            self.offer_neighbours(node, x, y, g, legal)
        self.fill_top()
        if self.count > self.stop_above:
            self.limited = True
            return False
        return True

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def offer_neighbours(self, node: Index, x: Index, y: Index, g: Cost, legal: cython.int) -> cython.void:
        cell: Index = y * self.width + x
        if self.direct:
            legal &= self.towards_goal(x, y)
        turn: Index
        for turn in range(self.directions):
            way: Index = self.order[turn]
            if legal >> way & 1:
                step_cost: Cost = self.diagonal if way & 1 else self.straight
                if self.weighted:
                    step_cost *= self.costs[cell + self.dy[way] * self.width + self.dx[way]]
                self.offer(x + self.dx[way], y + self.dy[way], g + step_cost, node)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def offer(self, x: Index, y: Index, g: Cost, parent: Index) -> cython.void:
        """Register a cell, or improve its node. No node is made or changed anywhere else."""
        node: Index = self.node_at[y * self.width + x] - 1
        if node < 0 or g < self.g[node]:
            self.take_offer(node, x, y, g, parent)

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def take_offer(self, node: Index, x: Index, y: Index, g: Cost, parent: Index) -> cython.void:
        """Register or improve a node. This is kept out of `offer`, so that an offer which fails costs no call."""
        f: Cost = self.f_of(x, y, g)
        if node < 0:
            node = self.count
            if node >= self.skip_from:
                self.limited = True
                return
            self.count = node + 1
            self.node_at[y * self.width + x] = node + 1
            self.x[node] = x
            self.y[node] = y
            self.g[node], self.parent[node] = g, parent
            self.open_new(node, f)
        elif self.improve_open if self.is_open(node) else self.improve_closed:
            self.record(node)
            self.g[node], self.parent[node] = g, parent
            self.open(node, f)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def record(self, node: Index) -> cython.void:
        entry: Index = self.journal_size
        if entry < self.journal_room:
            self.journal[entry] = node
            self.journal[entry + 1] = self.g[node]
            self.journal[entry + 2] = self.parent[node]
            self.journal[entry + 3] = self.rank[node] if self.scanning else 0
            self.journal_size = entry + 4

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def towards_goal(self, x: Index, y: Index) -> cython.int:
        """The bit of the direct move's step. Without diagonals, it is the first in the order that closes the gap."""
        across: Index = sign(self.goal_x - x)
        down: Index = sign(self.goal_y - y)
        needed: Index = abs(across) + abs(down) if self.directions == 8 else 1
        turn: Index
        for turn in range(self.directions):
            way: Index = self.order[turn]
            axes_moved: Index = 1 + (way & 1)
            axes_closed: Index = self.dx[way] * across + self.dy[way] * down
            if axes_closed == axes_moved == needed:
                return 1 << way
        return 0

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def offer_jumps(self, node: Index) -> cython.void:
        ways: cython.int = self.ways_onward(node) & self.exits[self.cell_of(node)]
        way: Index
        for way in range(0, 8, 2):
            if ways & (1 << way):
                self.jump_straight(self.x[node], self.y[node], self.g[node], way, node)
            if ways & (1 << (way + 1)):
                self.jump_diagonally(node, way + 1)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def ways_onward(self, node: Index) -> cython.int:
        """From a jump point, go on as the route came, and turn only into a side that has just opened."""
        if not node:
            return ALL_WAYS
        across: Index = self.x[node] - self.x[self.parent[node]]
        down: Index = self.y[node] - self.y[self.parent[node]]
        if abs(across) > abs(down):  # a jump ends with its straight part
            came: Index = 2 if across > 0 else 6
        else:
            came = 4 if down > 0 else 0
        cell: Index = self.cell_of(node)
        before: Index = cell - self.dy[came] * self.width - self.dx[came]
        opened: cython.int = self.exits[cell] & ~self.exits[before]
        ways: cython.int = 1 << came
        if opened & (1 << turned(came, 2)):
            ways |= (1 << turned(came, 1)) | (1 << turned(came, 2))
        if opened & (1 << turned(came, -2)):
            ways |= (1 << turned(came, -1)) | (1 << turned(came, -2))
        return ways

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def jump_diagonally(self, node: Index, way: Index) -> cython.void:
        """Jump straight from each cell of a diagonal. Those cells need no nodes, which halves the heap's work."""
        x: Index = self.x[node]
        y: Index = self.y[node]
        g: Cost = self.g[node]
        while self.exits[y * self.width + x] >> way & 1:
            x, y, g = x + self.dx[way], y + self.dy[way], g + self.diagonal
            if x == self.goal_x and y == self.goal_y:
                self.offer(x, y, g, node)
                return
            self.jump_straight(x, y, g, turned(way, -1), node)
            self.jump_straight(x, y, g, turned(way, 1), node)
            self.work_left -= 1

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def jump_straight(self, x: Index, y: Index, g: Cost, way: Index, parent: Index) -> cython.void:
        length: Index = self.jumps[4 * (y * self.width + x) + (way >> 1)]
        in_line_with_goal: cython.bint = y == self.goal_y if way & 2 else x == self.goal_x
        if in_line_with_goal:
            to_goal: Index = (self.goal_x - x) * self.dx[way] + (self.goal_y - y) * self.dy[way]
            if 0 < to_goal <= abs(length):
                length = to_goal
        if length > 0:
            self.offer(x + length * self.dx[way], y + length * self.dy[way], g + length * self.straight, parent)
