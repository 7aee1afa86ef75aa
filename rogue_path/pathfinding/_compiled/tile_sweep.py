"""Part of the kernel: every goal from a tile of starts. What no proof decides goes to a `Sweep`, start by start."""

import cython
from cython import longlong as Index
from cython import ulonglong as Word

from rogue_path.pathfinding._compiled.buffers import zeros
from rogue_path.pathfinding._compiled.settings import Layout, TileProofs

if not cython.compiled:
    from rogue_path.pathfinding._compiled.frontier import Ints
    from rogue_path.pathfinding._compiled.search import ConstBytes
    from rogue_path.pathfinding._compiled.sweep import ONE, Sweep, Words
    from rogue_path.pathfinding._compiled.tile_floods import FloodedTile
    from rogue_path.pathfinding._compiled.tiles import TILE_SIDE


@cython.cclass
class TileSweep(FloodedTile):
    """Counts the cells that each start reaches."""

    # As `TileProofs` describes them
    has_head_start: cython.bint
    click_radius: Index
    ruling_steps: Index
    rules_diagonally: cython.bint
    needs_no_search: cython.bint
    # The goals that are still to be decided: a list of offsets, and the lanes that want each
    goal_count: Index
    goal_at: Ints
    goal_across: Ints
    goal_down: Ints
    wanted: Words
    blocked: Words  # those to which the limit behind an obstacle applies

    def __init__(
        self, sweep: Sweep, layout: Layout, proofs: TileProofs, line_cells: ConstBytes, east_end_blocks: bool
    ) -> None:
        """The layout holds the sweep's window, and every route that a flood can end there by."""
        FloodedTile.__init__(self, sweep, layout, line_cells, east_end_blocks)
        self.use_proofs(proofs)
        self.make_room_for_floods()
        self.has_head_start = proofs.has_head_start
        self.click_radius, self.needs_no_search = proofs.click_radius, proofs.needs_no_search
        self.ruling_steps, self.rules_diagonally = proofs.ruling_steps, proofs.rules_diagonally
        self.goal_count = 0
        self.goal_at = zeros("i", self.size)
        self.goal_across = zeros("i", self.size)
        self.goal_down = zeros("i", self.size)
        self.wanted = zeros("Q", self.size)
        self.blocked = zeros("Q", self.size)

    def count(self, counts: Ints, first: Index, stop: Index) -> int:
        """Add to each count that is not -1, in the tiles from `first` up to `stop`, and give how many those were.

        Tiles are numbered down each column, from the north-west.
        """
        in_column: Index = (self.sweep.height + TILE_SIDE - 1) // TILE_SIDE
        counted: Index = 0
        number: Index
        with cython.nogil:
            for number in range(first, stop):
                left: Index = number // in_column * TILE_SIDE
                top: Index = number % in_column * TILE_SIDE
                starts: Word = self.chosen_lanes(counts, left, top)
                if starts:
                    self.move_to(left, top)
                    self.count_from(starts)
                    self.add_sums_to(counts)
                    self.sweep.work(self.size >> 3)
                while starts:
                    starts &= starts - 1
                    counted += 1
        return counted

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def count_from(self, starts: Word) -> cython.int:
        self.prove(starts)
        down: Index
        across: Index
        for down in range(-self.far_y, self.far_y + 1):
            for across in range(-self.far_x, self.far_x + 1):
                self.want(across, down, starts & self.floor[self.centre + down * self.stride + across])
        self.decide()
        at: Index
        for at in range(self.size):
            self.count_one(self.reached[at])
        return 0

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def want(self, across: Index, down: Index, lanes: Word) -> cython.void:
        """Make a cell a goal of some lanes. It must be floor in each of them."""
        at: Index = self.centre + down * self.stride + across
        lanes &= ~self.reached[at]
        if lanes and not self.wanted[at]:
            if self.least_measure(across, down) > self.sweep.limit or max(abs(across), abs(down)) > self.click_radius:
                return
            goal: Index = self.goal_count
            self.goal_at[goal], self.goal_across[goal], self.goal_down[goal] = at, across, down
            self.goal_count += 1
        self.wanted[at] |= lanes

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def least_measure(self, across: Index, down: Index) -> Index:
        """What the most direct route measures."""
        return abs(abs(across) - abs(down)) + self.sweep.diagonal_counts * min(abs(across), abs(down))

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def tidy_goals(self) -> Word:
        """Drop the goals that are reached or unwanted, and fit the box to the rest. Gives the lanes that have any."""
        self.box_left = self.box_top = self.size
        self.box_right = self.box_bottom = -self.size
        lanes: Word = 0
        kept: Index = 0
        goal: Index
        for goal in range(self.goal_count):
            at: Index = self.goal_at[goal]
            self.wanted[at] &= ~self.reached[at]
            if self.wanted[at]:
                across: Index = self.goal_across[goal]
                down: Index = self.goal_down[goal]
                self.box_left, self.box_right = min(self.box_left, across), max(self.box_right, across)
                self.box_top, self.box_bottom = min(self.box_top, down), max(self.box_bottom, down)
                self.goal_at[kept], self.goal_across[kept], self.goal_down[kept] = at, across, down
                lanes |= self.wanted[at]
                kept += 1
        self.goal_count = kept
        return lanes

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def prove(self, starts: Word) -> cython.void:
        """Begin `reached` anew, with the goals that need no search."""
        self.wipe(self.reached, 0)
        if self.has_head_start:
            self.give_head_start(starts, self.stair_steps)
        if self.stair_steps:
            self.flood_straight(self.reached, starts, self.stair_steps)
        self.prove_onward_routes(starts)

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def decide(self) -> cython.int:
        """Decide every goal, add those that are reached to `reached`, and forget them all."""
        self.draw_lines()
        if self.ruling_steps:
            self.rule_out_by_flood()
        lanes: Word = self.tidy_goals()
        lane: Index = 0
        while lanes:
            if lanes & ONE:
                self.search_from(lane)
            lanes >>= 1
            lane += 1
        while self.goal_count:
            self.goal_count -= 1
            self.wanted[self.goal_at[self.goal_count]] = 0
        return 0

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def draw_lines(self) -> cython.int:
        goal: Index
        for goal in range(self.goal_count):
            at: Index = self.goal_at[goal]
            across: Index = self.goal_across[goal]
            down: Index = self.goal_down[goal]
            clear: Word = 0
            if self.sweep.blocked_limit < self.sweep.limit:
                clear = self.clear_lines(self.wanted[at] & ~self.reached[at], self.centre, across, down, False)
                self.reached[at] |= clear & self.reached_if_clear[at]
                self.sweep.work(1 + (self.stride >> 5))
            if self.least_measure(across, down) > self.sweep.blocked_limit:
                self.wanted[at] = clear
            self.blocked[at] = self.wanted[at] ^ clear
        return 0

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rule_out_by_flood(self) -> cython.void:
        lanes: Word = self.tidy_goals()
        if not lanes:
            return
        if self.rules_diagonally:
            self.flood_all_round(lanes, self.ruling_steps)
        else:
            self.wipe(self.wet, 0)
            self.flood_straight(self.wet, lanes, self.ruling_steps)
        goal: Index
        for goal in range(self.goal_count):
            at: Index = self.goal_at[goal]
            self.wanted[at] &= self.wet[at] | ~self.blocked[at]

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def search_from(self, lane: Index) -> cython.int:
        start: Index = self.start_of(lane)
        x: Index = self.left + (lane & 7)
        y: Index = self.top + (lane >> 3)
        region: Index = self.sweep.labels[start] if self.sweep.knows_regions else 0  # none off the floor
        bit: Word = ONE << lane
        self.sweep.turn_to_empty(start)
        goal: Index
        for goal in range(self.goal_count):
            at: Index = self.goal_at[goal]
            if not self.wanted[at] & bit:
                continue
            across: Index = self.goal_across[goal]
            down: Index = self.goal_down[goal]
            if region and region != self.sweep.labels[start + down * self.sweep.width + across]:
                continue
            if region and self.needs_no_search:
                self.reached[at] |= bit
            else:
                self.sweep.add_goal(x + across, y + down, self.blocked[at] & bit != 0)
        self.sweep.answer_window(start)
        for goal in range(self.goal_count):
            at = self.goal_at[goal]
            if self.wanted[at] & bit and self.sweep.is_reached(x + self.goal_across[goal], y + self.goal_down[goal]):
                self.reached[at] |= bit
        return 0
