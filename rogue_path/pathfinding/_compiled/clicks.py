"""Part of the kernel: what Python asks of the search for one goal, which is verdicts, routes and single steps."""

from array import array
from collections.abc import Sequence

import cython
from cython import longlong as Cost
from cython import longlong as Index

if not cython.compiled:
    from rogue_path.pathfinding._compiled.frontier import Ints, Longs
    from rogue_path.pathfinding._compiled.search import NODE_LIMIT, TOO_FAR, Search, sign

# These go on from the verdicts of `Search.judge`, in the order of `verdict.Verdict`.
NO_ROUTE = cython.declare(cython.const[cython.sint], 3)
GOAL_BLOCKED = cython.declare(cython.const[cython.sint], 4)
UNDECIDED = cython.declare(cython.const[cython.sint], 5)


@cython.final
@cython.cclass
class Clicks(Search):
    nodes = cython.declare(Index, visibility="readonly")

    def run(self, start: Index, goal: Index, allowed: Index, expansions: Index) -> int:
        with cython.nogil:
            verdict: cython.int = self.click(start, goal, allowed, expansions)
        return verdict

    def run_many(
        self, starts: Ints, goals: Ints, allowed: Ints, first: Index, figures: Longs, routes: Ints, bounds: Ints
    ) -> int:
        """Search the clicks from number `first` on, and write each one's `searcher.Figures` into `figures`.

        Unless `routes` is empty, the cells of each route follow each other there, from one of the `bounds` to the next.
        Gives the number of the first click whose route had no room, or else the number of clicks.
        """
        number: Index = first
        with cython.nogil:
            while number < len(starts):
                at: Index = 5 * number
                figures[at] = self.click(starts[number], goals[number], allowed[number], -1)
                figures[at + 1] = self.nodes
                figures[at + 2] = figures[at + 3] = figures[at + 4] = -1
                end: Index = bounds[number]
                if self.arrived and figures[at] != NODE_LIMIT:
                    self.count_steps(self.best())
                    figures[at + 2], figures[at + 3] = self.straight_steps, self.diagonal_steps
                    figures[at + 4] = self.route_cost
                    if len(routes):
                        end += self.straight_steps + self.diagonal_steps + 1
                        if end > len(routes):
                            break
                        self.write_route(routes, end - 1)
                number += 1
                bounds[number] = end
        return number

    def set_out(self, start: Index, goal: Index) -> None:
        """Register the start, for `resume` to go on from."""
        self.begin(start, goal % self.width, goal // self.width)

    def resume(self, expansions: Index) -> bool:
        """Expand at most so many nodes, or with -1 any number. True when the search has ended."""
        with cython.nogil:
            self.journal_size = 0
            ended: cython.bint = self.advance(expansions)
        return bool(ended)

    def collision(self) -> tuple[int, int]:
        """The cells of the two nodes that the last verdict found in one slot of the node table."""
        return self.cell_of(self.table[self.slot_of(self.entered)] - 1), self.cell_of(self.entered)

    def step_counts(self) -> tuple[int, int]:
        self.count_steps(self.best())
        return self.straight_steps, self.diagonal_steps

    def route(self) -> tuple[int, int, int, Sequence[int]]:
        """The straight steps, diagonal steps, cost and cells of the route that the search has found."""
        self.count_steps(self.best())
        cells = array("i", [0]) * (self.straight_steps + self.diagonal_steps + 1)
        self.write_route(cells, len(cells) - 1)
        return self.straight_steps, self.diagonal_steps, self.route_cost, cells

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def write_route(self, cells: Ints, last: Index) -> cython.void:
        """Write the route's cells backwards from the goal, which goes in the place `last`."""
        node: Index = self.best()
        cells[last] = self.cell_of(node)
        while node:
            parent: Index = self.parent[node]
            x: Index = self.x[parent]
            y: Index = self.y[parent]
            length: Index = max(abs(self.x[node] - x), abs(self.y[node] - y))
            last -= length
            step: Index
            for step in range(length):  # a jump goes diagonally and then straight
                cells[last + step] = y * self.width + x
                x, y = x + sign(self.x[node] - x), y + sign(self.y[node] - y)
            node = parent

    def registered_cells(self) -> Sequence[int]:
        return array("i", [self.cell_of(node) for node in range(self.count)])

    def next_node(self) -> int:
        return self.best()

    def describe(self, node: Index) -> tuple[int, int, int, int, int]:
        """A node's cell, g, f, its parent's cell, and h."""
        f: Cost = self.f_of(self.x[node], self.y[node], self.g[node])
        return self.cell_of(node), self.g[node], f, self.cell_of(self.parent[node]), f - self.g[node] * self.g_weight

    def journalled(self) -> list[int]:
        """The nodes that the last `resume` closed or improved, in order."""
        return list(self.journal[0 : self.journal_size : 4])

    def ways_to(self, first: Index, stop: Index) -> list[int]:
        """The direction of the step into each node, for the nodes numbered from `first` up to `stop`."""
        ways = []
        node: Index
        way: Index
        for node in range(first, stop):
            across: Index = sign(self.x[node] - self.x[self.parent[node]])
            down: Index = sign(self.y[node] - self.y[self.parent[node]])
            for way in range(8):
                if self.dx[way] == across and self.dy[way] == down:
                    ways.append(way)
        return ways

    def ties_with(self, node: Index, first: Index, stop: Index) -> list[int]:
        """The other open nodes, numbered from `first` up to `stop`, that have this node's f."""
        f: Cost = self.f_of(self.x[node], self.y[node], self.g[node])
        return [
            other
            for other in range(first, stop)
            if other != node and self.is_open(other) and self.f_of(self.x[other], self.y[other], self.g[other]) == f
        ]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def click(self, start: Index, goal: Index, allowed: Index, expansions: Index) -> cython.int:
        """Give the verdict, or UNDECIDED if the search needs more `expansions`. `lines.Limits` gives `allowed`."""
        self.nodes, self.arrived = 0, False
        if self.cells[goal]:
            return GOAL_BLOCKED
        if not allowed:
            return TOO_FAR
        if self.knows_regions and self.labels[start] and self.labels[start] != self.labels[goal]:
            # Run to its end, the search would register the whole region. A jump-point search is not begun at all.
            self.nodes = 0 if self.jumping else self.region_sizes[self.labels[start]]
            return NO_ROUTE
        self.begin(start, goal % self.width, goal // self.width)
        if not self.advance(expansions):
            return UNDECIDED
        self.nodes = self.count
        return self.verdict(allowed)

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def verdict(self, allowed: Index) -> cython.int:
        """The verdict of a search that has ended."""
        if self.arrived:
            return self.judge(self.best(), allowed)
        return NODE_LIMIT if self.limited else NO_ROUTE
