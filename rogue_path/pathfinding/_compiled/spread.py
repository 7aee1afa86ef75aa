# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Compiled: least costs that spread from many cells at once. Nothing here checks bounds; `costs.py` does.

This is Dijkstra's search where only the costs matter, and not the order in which equal cells come up. So the open
cells can wait in *buckets* by their cost, in place of a heap. A bucket is no wider than the cheapest step, so no cell
in it can improve another, and all of them are final once the buckets before it are empty.
"""

from array import array
from typing import Any

import cython
from cython import longlong as Cost
from cython import longlong as Index
from cython import ulonglong as Word

from rogue_path.grid import COMPASS
from rogue_path.pathfinding._compiled.buffers import zeros
from rogue_path.pathfinding._compiled.settings import Ground, Settings

Bytes: Any = cython.typedef(cython.uchar[::1])
ConstBytes: Any = cython.typedef(cython.const[cython.uchar][::1])
Ints: Any = cython.typedef(cython.sint[::1])
Longs: Any = cython.typedef(cython.slonglong[::1])
Words: Any = cython.typedef(cython.ulonglong[::1])  # type: ignore[misc]
ByWay: Any = cython.typedef(cython.slonglong[8])

ACROSS, DOWN = zip(*COMPASS.values(), strict=True)
LOWEST_BIT = bytes((bits ^ (bits - 1)).bit_length() - 1 for bits in range(256))
ONE = cython.declare(Word, 1)
# No route costs so much.
FAR = cython.declare(Cost, 0x7FFFFFFFFFFFFFFF)
# The buckets form a ring. A cell that is more than a lap ahead stays in its bucket until its lap comes.
BUCKETS = cython.declare(cython.const[cython.sint], 512)
# Each bucket is a doubly linked list. Link 0 ends a list, the buckets' heads come next, and then a link for each cell.
FIRST_CELL_LINK = cython.declare(cython.const[cython.sint], 513)
# What `goal_marks` holds
GOAL = cython.declare(cython.const[cython.sint], 1)
NEAR_GOAL = cython.declare(cython.const[cython.sint], 2)


@cython.final
@cython.cclass
class Spread:
    """Buffers for any map of up to `room` cells. A job leaves them clear, and pays only for the cells it touches."""

    room = cython.declare(Index, visibility="readonly")
    lowest_bit: ConstBytes
    # The map and the rules
    cells: ConstBytes
    exits: ConstBytes
    costs: ConstBytes
    weighted: cython.bint
    order: ByWay
    directions: Index
    ways: Index  # a bit for each direction in the order
    offsets: ByWay
    step_costs: ByWay
    bucket_bits: Index  # a bucket is 1 << bucket_bits wide
    # The cells
    nearness: Longs  # FAR less the least cost so far, so that fresh memory stands for cells that are not reached
    after: Ints
    before: Ints
    goal_marks: Bytes
    used: Words  # a bit for each bucket, which is 0 only if that is empty
    touched: Ints
    count: Index  # of the touched cells
    open_count: Index
    newest: Index  # the cell that was offered last
    settled_below: Cost  # every cost below this is final

    def __init__(self, room: int) -> None:
        self.room, self.lowest_bit = room, LOWEST_BIT
        self.nearness, self.touched, self.goal_marks = zeros("q", room), zeros("i", room), zeros("B", room)
        self.after, self.before = zeros("i", FIRST_CELL_LINK + room), zeros("i", FIRST_CELL_LINK + room)
        self.used = zeros("Q", BUCKETS >> 6)
        self.count = self.open_count = self.settled_below = 0
        self.order, self.offsets, self.step_costs = [0] * 8, [0] * 8, [0] * 8

    def use(self, settings: Settings, ground: Ground) -> None:
        width: Index = ground.width
        self.cells, self.exits, self.costs, self.weighted = ground.cells, ground.exits, ground.costs, settings.weighted
        self.directions = self.ways = 0
        way: Index
        for way in settings.order:
            self.order[self.directions] = way
            self.directions += 1
            self.ways |= 1 << way
            self.offsets[way] = DOWN[way] * width + ACROSS[way]
            self.step_costs[way] = settings.diagonal if way & 1 else settings.straight
        cheapest = min(settings.straight, settings.diagonal) if self.directions == 8 else settings.straight
        self.bucket_bits = cheapest.bit_length() - 1

    def fill_least(self, goals: Ints, least: Longs) -> None:
        """Write the least cost from each cell to any of the goals, for the cells that lead to one."""
        number: Index
        with cython.nogil:
            for number in range(len(goals)):
                self.seed(goals[number])
            while self.advance(True):
                pass
            for number in range(self.count):
                least[self.touched[number]] = FAR - self.nearness[self.touched[number]]
            self.clear()

    def next_cells(self, starts: Ints, goals: Ints) -> Any:
        """For each start, the next cell of a cheapest route to a goal; or the start, if it is one or leads to none."""
        found = array("i", [0]) * len(starts)
        steps: Ints = found
        number: Index
        with cython.nogil:
            for number in range(len(goals)):
                self.goal_marks[goals[number]] = GOAL
            least_mark: Index = NEAR_GOAL if self.mark_near_goals(starts, len(goals)) else GOAL
            for number in range(len(goals)):
                if self.goal_marks[goals[number]] >= least_mark:
                    self.seed(goals[number])
            for number in range(len(starts)):
                steps[number] = starts[number] if self.goal_marks[starts[number]] else self.step_from(starts[number])
            for number in range(len(goals)):
                self.goal_marks[goals[number]] = 0
            self.clear()
        return found

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def mark_near_goals(self, starts: Ints, patience: Index) -> cython.bint:
        """Spread from each start just past its nearest goals, so that the spread back can leave out the others.

        Gives false once that has touched more cells than `patience`, as it is then cheaper to begin from every goal.
        """
        number: Index
        for number in range(len(starts)):
            self.offer(starts[number], FAR)
            nearest: Cost = 0
            looked_at: Index = 0
            while self.count < patience and FAR - nearest >= self.settled_below and self.open_count:
                self.advance(False)
                while looked_at < self.count:
                    cell: Index = self.touched[looked_at]
                    if self.goal_marks[cell]:
                        self.goal_marks[cell] = NEAR_GOAL
                        nearest = max(nearest, self.nearness[cell])
                    looked_at += 1
            patience -= self.count
            self.clear()
            if patience <= 0:
                return False
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def step_from(self, start: Index) -> Index:
        """Spread on until the best step from a start is certain. Of equal steps, the first in the order wins."""
        legal: Index = self.exits[start] & self.ways
        turn: Index
        while True:
            best_cell: Index = start
            best: Cost = 0
            for turn in range(self.directions):
                way: Index = self.order[turn]
                if legal >> way & 1:
                    cell: Index = start + self.offsets[way]
                    nearness: Cost = self.nearness[cell] - self.step_costs[way] * self.cost_of(cell)
                    if nearness > best:
                        best_cell, best = cell, nearness
            if not legal or FAR - best <= self.settled_below or not self.advance(True):
                return best_cell

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def cost_of(self, cell: Index) -> Cost:
        cost: Cost = self.costs[cell] if self.weighted else 1
        return cost

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def head_of(self, cost: Cost) -> Index:
        return 1 + (cost >> self.bucket_bits & (BUCKETS - 1))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def seed(self, goal: Index) -> cython.void:
        if not self.cells[goal] and not self.nearness[goal]:
            self.offer(goal, FAR)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def unlink(self, link: Index) -> cython.void:
        self.after[self.before[link]] = self.after[link]
        self.before[self.after[link]] = self.before[link]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def offer(self, cell: Index, nearness: Cost) -> cython.void:
        """Open a cell, or move it to an earlier bucket. It must be nearer than it was."""
        link: Index = FIRST_CELL_LINK + cell
        if self.nearness[cell]:
            self.unlink(link)
        else:
            self.touched[self.count] = cell
            self.count += 1
            self.open_count += 1
        self.nearness[cell], self.newest = nearness, cell
        head: Index = self.head_of(FAR - nearness)
        first: Index = self.after[head]
        self.after[link], self.before[link] = first, head
        self.after[head] = self.before[first] = link
        self.used[(head - 1) >> 6] |= ONE << ((head - 1) & 63)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def advance(self, backward: cython.bint) -> cython.bint:
        """Expand the cells of the next bucket that has any in this lap. False if no cell is open."""
        if self.open_count == 1 and FAR - self.nearness[self.newest] >= self.settled_below:
            # Along a corridor, each step would otherwise wait for the look through the buckets.
            self.settled_below = FAR - self.nearness[self.newest] + 1
            self.unlink(FIRST_CELL_LINK + self.newest)
            self.expand(self.newest, backward)
            return True
        soonest: Cost = FAR
        lap_end: Cost = (self.settled_below >> self.bucket_bits) + BUCKETS
        while self.open_count:
            bucket: Cost = self.next_used(self.settled_below >> self.bucket_bits)
            if bucket >= lap_end:  # every open cell has been seen, so the laps before the soonest can be skipped
                bucket = soonest >> self.bucket_bits
            self.settled_below = (bucket + 1) << self.bucket_bits
            place: Index = bucket & (BUCKETS - 1)
            link: Index = self.after[1 + place]
            has_expanded: cython.bint = False
            while link:
                cost: Cost = FAR - self.nearness[link - FIRST_CELL_LINK]
                if cost < self.settled_below:
                    self.expand(link - FIRST_CELL_LINK, backward)
                    self.unlink(link)
                    has_expanded = True
                soonest = min(soonest, cost)
                link = self.after[link]
            if not self.after[1 + place]:
                self.used[place >> 6] &= ~(ONE << (place & 63))
            if has_expanded:
                return True
        return False

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def next_used(self, bucket: Cost) -> Cost:
        """The first bucket from this one on whose bit is set. Dear ground leaves hundreds empty between two steps."""
        bits: Word = self.used[(bucket & (BUCKETS - 1)) >> 6] >> (bucket & 63)
        while not bits:
            bucket = (bucket | 63) + 1
            bits = self.used[(bucket & (BUCKETS - 1)) >> 6]
        while not bits & 255:
            bucket, bits = bucket + 8, bits >> 8
        bucket += self.lowest_bit[bits & 255]
        return bucket

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def expand(self, cell: Index, backward: cython.bint) -> cython.void:
        """Offer a cell's neighbours. A step costs as the cell that it enters, which going `backward` is this one."""
        self.open_count -= 1
        here: Cost = self.nearness[cell]
        legal: Index = self.exits[cell] & self.ways
        least_weight: Cost = self.cost_of(cell) if backward else 1
        # Which neighbours may improve is worked out without a branch, since the processor cannot predict it.
        # In a corridor, with two ways at most, it is quicker to try both.
        later_ways: Index = legal & (legal - 1)
        hopeful: Index = 0 if later_ways & (later_ways - 1) else legal
        way: Index
        if not hopeful:
            for way in range(8):
                beside: Index = cell + (self.offsets[way] & -(legal >> way & 1))
                hopeful |= (self.nearness[beside] < here - self.step_costs[way] * least_weight) << way
        while hopeful:
            way = self.lowest_bit[hopeful]
            hopeful &= hopeful - 1
            beside = cell + self.offsets[way]
            nearness: Cost = here - self.step_costs[way] * (least_weight if backward else self.cost_of(beside))
            if nearness > self.nearness[beside]:
                self.offer(beside, nearness)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def clear(self) -> cython.void:
        number: Index
        for number in range(self.count):
            cell: Index = self.touched[number]
            self.after[self.head_of(FAR - self.nearness[cell])] = 0
            self.nearness[cell] = 0
        self.count = self.open_count = self.settled_below = 0
