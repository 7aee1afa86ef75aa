"""Part of the kernel: the search for many goals at once."""

from typing import Any

import cython
from cython import longlong as Cost
from cython import longlong as Index
from cython import ulonglong as Word

from rogue_path.pathfinding._compiled.buffers import zeros
from rogue_path.pathfinding._compiled.settings import Layout, Settings

if not cython.compiled:
    from rogue_path.pathfinding._compiled.frontier import Ints, Longs
    from rogue_path.pathfinding._compiled.search import REACHABLE, Search

Words: Any = cython.typedef(cython.ulonglong[::1])  # type: ignore[misc]

ONE = cython.declare(Word, 1)


@cython.final
@cython.cclass
class Sweep(Search):
    """Answers the goals in a window round each start, exactly as one search a goal would.

    The masks are as `Layout` describes them: the `goals`, those of them that are `blocked` from the start by an
    obstacle, and what is `reached`.
    """

    limit: Index
    blocked_limit: Index
    radius_x: Index
    radius_y: Index
    words: Index
    goals: Words
    blocked: Words
    reached: Words
    sums: Ints  # a summed-area table of the goals
    one_search_serves_all: cython.bint
    shares_work: cython.bint
    journal_filled: cython.bint
    saved_heaps: Longs  # one after another, for the branches under way
    saved_size: Index
    # The window in hand: the x of its lowest bit, where the row y = 0 would be, and the box that holds its goals
    first_x: Index
    base: Index
    left: Index
    top: Index
    right: Index
    bottom: Index

    def use_masks(self, settings: Settings, layout: Layout, goals: Words, blocked: Words, reached: Words) -> None:
        self.limit, self.blocked_limit = settings.limit, settings.blocked_limit
        self.radius_x, self.radius_y, self.words = layout.radius_x, layout.radius_y, layout.words
        self.goals, self.blocked, self.reached = goals, blocked, reached
        columns, rows = min(2 * self.radius_x + 1, self.width), min(2 * self.radius_y + 1, self.height)
        self.sums = zeros("i", (columns + 1) * (rows + 1))

    def use_shortcuts(self, one_search_serves_all: bool, shares_work: bool) -> None:
        """Turn on the shortcuts that `SweepPlan` has proved. To share work, `keep_journal` must have been called."""
        self.saved_heaps = zeros("q", 0 if self.scanning else self.journal_room)
        self.one_search_serves_all, self.shares_work = one_search_serves_all, shares_work

    def answer(self, starts: Ints) -> None:
        """Add each goal that is reached to `reached`."""
        window: Index
        with cython.nogil:
            for window in range(len(starts)):
                self.turn_to(window, starts[window])
                self.find_box(starts[window])
                self.answer_window(starts[window])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def answer_window(self, start: Index) -> cython.int:
        if self.right < 0:
            return 0
        if self.one_search_serves_all:
            self.search_outward(start)
        elif not (self.shares_work and self.search_together(start)):
            self.search_each(start)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def search_each(self, start: Index) -> cython.int:
        """Run a search for each goal, which is right under any rules."""
        x: Index
        y: Index
        for y in range(self.top, self.bottom + 1):
            for x in range(self.left, self.right + 1):
                if self.goals[self.word_at(x, y)] & self.bit_at(x):
                    self.reached[self.word_at(x, y)] &= ~self.bit_at(x)
                    self.begin(start, x, y)
                    self.advance(-1)
                    if self.arrived:
                        self.mark(self.best())
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def search_outward(self, start: Index) -> cython.int:
        self.sum_goals()
        waiting: Index = self.wanted(self.left, self.right, self.top, self.bottom)
        self.begin(start, 0, 0)
        while waiting:
            node: Index = self.best()
            if node < 0:
                break
            if self.left <= self.x[node] <= self.right and self.top <= self.y[node] <= self.bottom:
                waiting -= self.mark(node)
            if not self.expand(node):
                break
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def search_together(self, start: Index) -> cython.bint:
        """Share work in each quarter round the start. False if the journal filled up, which spoils the answers."""
        self.sum_goals()
        self.journal_filled, self.saved_size = False, 0
        x: Index = start % self.width
        y: Index = start // self.width
        quarter: Index
        for quarter in range(4):
            is_east: cython.bint = quarter & 1
            is_south: cython.bint = quarter & 2
            left: Index = max(x, self.left) if is_east else self.left
            right: Index = self.right if is_east else min(x - 1, self.right)
            top: Index = max(y, self.top) if is_south else self.top
            bottom: Index = self.bottom if is_south else min(y - 1, self.bottom)
            if left <= right and top <= bottom:
                self.begin(start, right if is_east else left, bottom if is_south else top)
                self.share(left, right, top, bottom)
        return not self.journal_filled

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def share(self, left: Index, right: Index, top: Index, bottom: Index) -> cython.int:
        """Run one search for a whole rectangle of goals, aimed at its far corner.

        While every node lies on the near side of the rectangle, each goal's Manhattan distance differs from the far
        corner's by a constant, so all goals put the nodes in the same order. A node on the near column (or row)
        is about to register cells inside. That column goes its own way first, and the rest carry on together.
        """
        wanted: Index = self.wanted(left, right, top, bottom)
        while wanted and not self.journal_filled:
            node: Index = self.best()
            if node < 0:
                return 0
            x: Index = self.x[node]
            y: Index = self.y[node]
            if left < right and left <= x <= right:
                wanted -= self.branch(node, x, x, top, bottom, wanted)
                left, right = left + (x == left), right - (x == right)
            if top < bottom and top <= y <= bottom:
                wanted -= self.branch(node, left, right, y, y, wanted)
                top, bottom = top + (y == top), bottom - (y == bottom)
            if x == left == right and y == top == bottom:
                self.mark(node)
                return 0
            if not wanted or self.journal_filled or not self.expand(node):
                return 0
            if self.count >= self.skip_from:  # nothing more will be registered, and only the near corner can have been
                near_x: Index = left if self.goal_x == right else right
                near_y: Index = top if self.goal_y == bottom else bottom
                if not self.node_at[near_y * self.width + near_x]:
                    return 0
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def branch(self, node: Index, left: Index, right: Index, top: Index, bottom: Index, in_all: Index) -> Index:
        """Search on for the near column or row of a rectangle that has `in_all` goals, and give how many it has.

        If any others are left, everything is put back for them.
        """
        if left == right == self.x[node] and top == bottom == self.y[node]:
            return 1 if self.mark(node) else 0
        wanted: Index = self.wanted(left, right, top, bottom)
        if not wanted:
            return 0
        count: Index = self.count
        journal_size: Index = self.journal_size
        goal_x: Index = self.goal_x
        goal_y: Index = self.goal_y
        bias: Cost = self.bias
        heap_size: Index = self.heap_size
        if wanted < in_all:
            self.save_heap()
        self.goal_x, self.goal_y = max(left, min(goal_x, right)), max(top, min(goal_y, bottom))
        self.bias += self.h_long * (abs(goal_x - self.goal_x) + abs(goal_y - self.goal_y))
        self.share(left, right, top, bottom)
        if wanted < in_all:
            self.goal_x, self.goal_y, self.bias = goal_x, goal_y, bias
            self.undo_to(journal_size)
            self.forget_from(count)
            self.restore_heap(heap_size)
        return wanted

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def save_heap(self) -> cython.void:
        """Copy the whole heap, since the journal does not record the moves within it."""
        first: Index = self.saved_size
        self.saved_size += self.heap_size
        self.work_left -= self.heap_size >> 5
        if self.saved_size > len(self.saved_heaps):
            self.journal_filled = True
            return
        slot: Index
        for slot in range(self.heap_size):
            self.saved_heaps[first + slot] = self.heap[slot]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def restore_heap(self, heap_size: Index) -> cython.void:
        self.saved_size -= heap_size
        self.heap_size = 0 if self.journal_filled else heap_size
        slot: Index
        for slot in range(self.heap_size):
            self.put(slot, self.saved_heaps[self.saved_size + slot])

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def undo_to(self, journal_size: Index) -> cython.void:
        if self.journal_size == self.journal_room:
            self.journal_filled = True
        while self.journal_size > journal_size:
            self.journal_size -= 4
            node: Index = self.journal[self.journal_size]
            self.g[node] = self.journal[self.journal_size + 1]
            self.parent[node] = self.journal[self.journal_size + 2]
            if self.scanning:
                self.rank[node] = self.journal[self.journal_size + 3]
            else:
                self.slot[node] = 0  # `restore_heap` gives an open node its place again
                if self.dropped_bits:
                    self.whole_f[node] = self.f_of(self.x[node], self.y[node], self.g[node])

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def mark(self, node: Index) -> cython.bint:
        """Note whether the cell of a node that has come up is reached. False if it is no goal."""
        at: Index = self.word_at(self.x[node], self.y[node])
        bit: Word = self.bit_at(self.x[node])
        if not self.goals[at] & bit:
            return False
        if self.judge(node, self.blocked_limit if self.blocked[at] & bit else self.limit) == REACHABLE:
            self.reached[at] |= bit
        return True

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def word_at(self, x: Index, y: Index) -> Index:
        return self.base + y * self.words + ((x - self.first_x) >> 6)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def bit_at(self, x: Index) -> Word:
        return ONE << ((x - self.first_x) & 63)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def turn_to(self, window: Index, start: Index) -> cython.void:
        """Make a window the one in hand, with an empty box of goals."""
        self.first_x = start % self.width - self.radius_x
        self.base = (window * (2 * self.radius_y + 3) + self.radius_y + 1 - start // self.width) * self.words
        self.left, self.top, self.right, self.bottom = self.width, self.height, -1, -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def turn_to_empty(self, start: Index) -> cython.void:
        """Clear the first window, for `add_goal` to fill."""
        at: Index
        for at in range((2 * self.radius_y + 3) * self.words):
            self.goals[at] = self.blocked[at] = self.reached[at] = 0
        self.turn_to(0, start)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def add_goal(self, x: Index, y: Index, is_blocked: cython.bint) -> cython.void:
        self.goals[self.word_at(x, y)] |= self.bit_at(x)
        if is_blocked:
            self.blocked[self.word_at(x, y)] |= self.bit_at(x)
        self.left, self.right = min(self.left, x), max(self.right, x)
        self.top, self.bottom = min(self.top, y), max(self.bottom, y)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_reached(self, x: Index, y: Index) -> cython.bint:
        return self.reached[self.word_at(x, y)] & self.bit_at(x) != 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_box(self, start: Index) -> cython.void:
        start_y: Index = start // self.width
        word: Index
        y: Index
        for word in range(self.words):
            columns: Word = 0
            for y in range(start_y - self.radius_y, start_y + self.radius_y + 1):
                if self.goals[self.base + y * self.words + word]:
                    columns |= self.goals[self.base + y * self.words + word]
                    self.top, self.bottom = min(self.top, y), max(self.bottom, y)
            x: Index = self.first_x + 64 * word
            while columns:
                if columns & 1:
                    self.left, self.right = min(self.left, x), x
                columns >>= 1
                x += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def sum_goals(self) -> cython.void:
        stride: Index = self.right - self.left + 2
        column: Index
        y: Index
        for column in range(stride):
            self.sums[column] = 0
        for y in range(self.top, self.bottom + 1):
            row: Index = (y - self.top + 1) * stride
            in_row: cython.int = 0
            self.sums[row] = 0
            for column in range(1, stride):
                x: Index = self.left + column - 1
                in_row += self.goals[self.word_at(x, y)] & self.bit_at(x) != 0
                self.sums[row + column] = self.sums[row - stride + column] + in_row

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def wanted(self, left: Index, right: Index, top: Index, bottom: Index) -> Index:
        """How many goals a rectangle of the map holds."""
        stride: Index = self.right - self.left + 2
        upper: Index = (top - self.top) * stride - self.left
        lower: Index = (bottom + 1 - self.top) * stride - self.left
        goals: Index = self.sums[lower + right + 1] - self.sums[lower + left]
        goals -= self.sums[upper + right + 1] - self.sums[upper + left]
        return goals
