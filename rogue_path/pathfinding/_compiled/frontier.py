"""Part of the kernel: which node is next. Nodes are numbered in the order of their registration."""

from array import array
from typing import Any

import cython
from cython import longlong as Cost
from cython import longlong as Index

from rogue_path.pathfinding._compiled.buffers import zeros
from rogue_path.pathfinding._compiled.settings import Settings

Ints: Any = cython.typedef(cython.sint[::1])
Longs: Any = cython.typedef(cython.slonglong[::1])

NODE_BITS = cython.declare(cython.const[cython.sint], 10)
CLOSED = cython.declare(cython.const[cython.sint], 0x7FFFFFFF)
SCAN_BLOCK = cython.declare(cython.const[cython.sint], 32)
# There is a ring of queues, for so many values of f from the `level` up.
QUEUES = cython.declare(cython.const[cython.sint], 512)
# With fewer open nodes than this, the heap is quicker than passing the empty queues between them.
QUEUED_FROM = cython.declare(cython.const[cython.sint], 8)
QUEUED = cython.declare(cython.const[cython.sint], -1)
# What fits in a rank: `plan` chooses scanning only within these.
SCANNED_NODE_BITS = NODE_BITS
MAX_SCANNED_NODES = 1 << NODE_BITS
MAX_SCANNED_F = (CLOSED >> NODE_BITS) - 1


@cython.cclass
class Frontier:
    """The open nodes, ordered by f and then by `tie`: 1 for the first registered, -1 the last, 0 as the heap falls.

    Each has a *rank*: its f, with its number in the low bits. A small search *scans* an array of 32-bit ranks. Their
    minimum takes a few vector instructions, and a change is undone by one write. Any other search keeps 64-bit ranks in
    a heap. For `ties = heap` it is binary and compares exactly as Python's heapq does, and so matches the servers.
    Where no two ranks are equal, any heap gives the same order, and one of four branches is quicker.

    Where the first registered wins ties, new nodes of one f arrive in their right order. So they can wait in a *queue*
    for that f, and the heap is left with the nodes that were improved, or whose f is out of the queues' range.
    """

    count = cython.declare(Index, visibility="readonly")
    scanning: cython.bint
    tie: Index
    node_bits: Index
    node_mask: Index
    tie_mask: Index  # turns the numbers over, so that the last is the least
    ignored_bits: Index  # the bits of a rank that a comparison leaves out
    rank: Ints
    heap: Longs
    heap_size: Index
    top_is_free: cython.bint
    fan_bits: Index  # a slot has 1 << fan_bits children
    slot: Ints  # a node's place in the heap plus 1, or QUEUED, or 0 when it is closed
    dropped_bits: Index  # lost from an f too large for a rank, which `whole_f` then keeps
    whole_f: Longs
    queueing: cython.bint
    level: Cost  # no queued node has a lower f
    queued_count: Index
    # These hold nodes, or 0 for none, since the start is never queued. A node that has left stays until it is passed.
    queue_first: Ints
    queue_last: Ints
    next_in_queue: Ints

    def __init__(self, settings: Settings) -> None:
        self.count = self.heap_size = 0
        self.top_is_free = False
        self.scanning, self.tie, self.dropped_bits = settings.scanning, settings.tie, settings.dropped_bits
        self.node_bits = settings.node_bits
        self.node_mask = (1 << self.node_bits) - 1
        self.tie_mask = self.node_mask if self.tie < 0 else 0
        self.fan_bits = 1 if self.tie == 0 else 2
        self.ignored_bits = self.node_mask if self.tie == 0 else 0
        self.queueing, self.level, self.queued_count = settings.queueing, 0, 0
        if self.queueing:
            self.queue_first, self.queue_last = zeros("i", QUEUES), zeros("i", QUEUES)
            self.next_in_queue = zeros("i", settings.capacity)
        if self.scanning:
            self.rank = array("i", [CLOSED]) * (settings.capacity + SCAN_BLOCK)
        else:
            self.heap = zeros("q", settings.capacity)
            self.slot = zeros("i", settings.capacity)
            self.whole_f = zeros("q", settings.capacity if self.dropped_bits else 0)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def node_of(self, rank: Cost) -> Index:
        return (rank & self.node_mask) ^ self.tie_mask

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def heap_rank(self, node: Index, f: Cost) -> Cost:
        if self.dropped_bits:
            self.whole_f[node] = f
        return (f >> self.dropped_bits << self.node_bits) | (node ^ self.tie_mask)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def best(self) -> Index:
        """The next node to expand, or -1 when none is open."""
        if self.queued_count:
            return self.best_of_both()
        if not self.scanning:
            return self.node_of(self.heap[0]) if self.heap_size else -1
        least: cython.int = CLOSED
        block: Index = 0
        node: Index
        while block < self.count:
            for node in range(SCAN_BLOCK):
                least = min(least, self.rank[block + node])
            block += SCAN_BLOCK
        return -1 if least == CLOSED else self.node_of(least)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def best_of_both(self) -> Index:
        """The best node of the queues and the heap, which is not removed. `level` rises to that node's f."""
        heap_f: Cost = self.heap[0] >> self.node_bits if self.heap_size else self.level + QUEUES
        while self.level <= heap_f:
            queue: Index = self.level & (QUEUES - 1)
            node: Index = self.queue_first[queue]
            if node and self.slot[node] != QUEUED:
                self.queue_first[queue] = self.next_in_queue[node]
            elif node and (self.level < heap_f or node < self.node_of(self.heap[0])):
                return node
            elif self.level == heap_f:
                break
            else:
                self.level += 1
        return self.node_of(self.heap[0])

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def empty(self) -> cython.void:
        self.heap_size = self.queued_count = self.level = 0
        queue: Index
        for queue in range(QUEUES if self.queueing else 0):
            self.queue_first[queue] = 0

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_open(self, node: Index) -> cython.bint:
        return self.rank[node] != CLOSED if self.scanning else self.slot[node] != 0

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def open_new(self, node: Index, f: Cost) -> cython.void:
        is_worth_it: cython.bint = self.queueing and self.heap_size + self.queued_count >= QUEUED_FROM
        if not (is_worth_it and self.level <= f < self.level + QUEUES):
            self.open(node, f)
            return
        queue: Index = f & (QUEUES - 1)
        if self.queue_first[queue]:
            self.next_in_queue[self.queue_last[queue]] = node
        else:
            self.queue_first[queue] = node
        self.queue_last[queue], self.next_in_queue[node], self.slot[node] = node, 0, QUEUED
        self.queued_count += 1

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def open(self, node: Index, f: Cost) -> cython.void:
        """Add a node, or give an open one its new f."""
        if self.scanning:
            self.rank[node] = (f << NODE_BITS) | (node ^ self.tie_mask)
            return
        self.queued_count -= self.slot[node] == QUEUED
        slot: Index = self.slot[node] - 1
        if slot < 0 and self.top_is_free:
            self.top_is_free = False
            self.sink(0, self.heap_rank(node, f))
        elif slot < 0:
            self.heap_size += 1
            self.rise(self.heap_size - 1, 0, self.heap_rank(node, f))
        else:
            self.rise(slot, 1 << self.fan_bits if self.top_is_free else 0, self.heap_rank(node, f))
            if not self.tie:  # the server sinks the node too, which changes the order of equals
                self.sink(slot, self.heap[slot])

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def close(self, best: Index) -> cython.void:
        """Close the best node. `fill_top` must follow, once its neighbours have been opened."""
        if self.scanning:
            self.rank[best] = CLOSED
            return
        if self.slot[best] == QUEUED:
            self.queue_first[self.level & (QUEUES - 1)] = self.next_in_queue[best]
            self.slot[best] = 0
            self.queued_count -= 1
            return
        if not self.queued_count:
            self.level = self.heap[0] >> self.node_bits
        self.slot[best] = 0
        self.top_is_free = True
        if not self.tie:  # the order of equals depends on doing it now
            self.fill_top()

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def fill_top(self) -> cython.void:
        """Move the heap's last node into the closed node's place, unless a new node has taken that."""
        if self.top_is_free:
            self.top_is_free = False
            self.heap_size -= 1
            if self.heap_size:
                self.sink(0, self.heap[self.heap_size])

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def precedes(self, rank: Cost, other: Cost) -> cython.bint:
        if self.dropped_bits and (rank ^ other) <= self.node_mask:
            difference: Cost = self.whole_f[self.node_of(rank)] - self.whole_f[self.node_of(other)]
            if difference:
                return difference < 0
        return (rank | self.ignored_bits) < other

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def put(self, slot: Index, rank: Cost) -> cython.void:
        self.heap[slot] = rank
        self.slot[self.node_of(rank)] = slot + 1

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def rise(self, slot: Index, top: Index, rank: Cost) -> cython.void:
        while slot > top and self.precedes(rank, self.heap[(slot - 1) >> self.fan_bits]):
            above: Index = (slot - 1) >> self.fan_bits
            self.put(slot, self.heap[above])
            slot = above
        self.put(slot, rank)

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def sink(self, slot: Index, rank: Cost) -> cython.void:
        """Move a hole down to where the rank belongs. heapq goes to a leaf and back up, which ends the same."""
        first: Index = (slot << self.fan_bits) + 1
        while first < self.heap_size:
            child: Index = self.least_child(first)
            if self.precedes(rank, self.heap[child]):
                break
            self.put(slot, self.heap[child])
            slot, first = child, (child << self.fan_bits) + 1
        self.put(slot, rank)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def least_child(self, first: Index) -> Index:
        """Find the least child without branching where possible, since the processor cannot predict which it is."""
        if self.fan_bits == 2 and first + 3 < self.heap_size and not self.dropped_bits:
            left: Index = first + (self.heap[first + 1] < self.heap[first])
            right: Index = first + 2 + (self.heap[first + 3] < self.heap[first + 2])
            least_left: Cost = min(self.heap[first], self.heap[first + 1])
            least_right: Cost = min(self.heap[first + 2], self.heap[first + 3])
            return left + (right - left) * (least_right < least_left)
        if self.fan_bits == 1 and first + 1 < self.heap_size:
            return first + (not self.precedes(self.heap[first], self.heap[first + 1]))
        least: Index = first
        child: Index
        for child in range(first + 1, min(first + (1 << self.fan_bits), self.heap_size)):
            least += (child - least) * (not self.precedes(self.heap[least], self.heap[child]))
        return least
