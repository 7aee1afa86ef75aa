"""Part of the kernel: the goals that a tile's starts reach by routes that never turn back.

`SweepPlan` has the proofs.
"""

import cython
from cython import longlong as Index
from cython import ulonglong as Word

from rogue_path.pathfinding._compiled.buffers import zeros
from rogue_path.pathfinding._compiled.settings import TileProofs

if not cython.compiled:
    from rogue_path.pathfinding._compiled.sweep import Words
    from rogue_path.pathfinding._compiled.tiles import Tile

ALL = cython.declare(Word, 0xFFFFFFFFFFFFFFFF)


@cython.cclass
class OnwardTile(Tile):
    # As `TileProofs` describes them
    walk_span: Index
    stair_steps: Index
    stairs_follow_walk: cython.bint
    passes_one_wall: Word
    passes_two_walls: Word
    # What is proved
    reached: Words
    reached_if_clear: Words  # only where the straight line meets no obstacle
    # The quarter in hand: how an offset changes with a step away from the start, and how far its goals lie
    step_x: Index
    step_y: Index
    far_x: Index
    far_y: Index
    walk: Words  # the cells of the greedy walk, in two halves that take turns
    from_above: Words

    def use_proofs(self, proofs: TileProofs) -> None:
        self.walk_span, self.stair_steps = proofs.walk_span, proofs.stair_steps
        self.stairs_follow_walk = proofs.stairs_follow_walk
        self.passes_one_wall = ALL if proofs.walls_passed >= 1 else 0
        self.passes_two_walls = ALL if proofs.walls_passed == 2 else 0
        self.far_x, self.far_y = self.sweep.radius_x, self.sweep.radius_y
        self.reached = zeros("Q", self.size)
        self.reached_if_clear = zeros("Q", self.size)
        self.walk = zeros("Q", 2 * self.size)
        self.from_above = zeros("Q", self.far_x + 1)

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def prove_onward_routes(self, starts: Word) -> cython.void:
        """Add the goals of routes that never turn back to `reached`."""
        if self.stairs_follow_walk:
            self.wipe(self.reached_if_clear, 0)
        quarter: Index
        for quarter in range(4):
            self.step_x = 1 if quarter & 1 else -1
            self.step_y = self.stride if quarter & 2 else -self.stride
            if self.stairs_follow_walk:
                self.climb_from_each_diagonal(starts)
            elif self.walk_span and not self.stair_steps:  # a flood of straight steps has left it little to add
                self.run_from_walk(starts)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def wipe(self, words: Words, first: Index) -> cython.void:
        at: Index
        for at in range(first, first + self.size):
            words[at] = 0

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def walk_on(self, at: Index, half: Index, half_after_diagonal: Index) -> Word:
        """Move the lanes whose greedy walk is at an offset on by a step, and give them."""
        lanes: Word = self.walk[half + at]
        if lanes:
            self.walk[half + at] = 0
            beside: Word = self.floor[at + self.step_x]
            below: Word = self.floor[at + self.step_y]
            has_room: Word = (beside & below) | ((beside | below) & self.passes_one_wall) | self.passes_two_walls
            diagonal: Word = lanes & has_room & self.floor[at + self.step_x + self.step_y]
            self.walk[half_after_diagonal + at + self.step_x + self.step_y] |= diagonal
            self.walk[half + at + self.step_x] |= (lanes ^ diagonal) & beside & ~below
            self.walk[half + at + self.step_y] |= (lanes ^ diagonal) & below & ~beside
        return lanes

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def run_from_walk(self, starts: Word) -> cython.void:
        """Mark the goals whose greedy walk is free. It follows the quarter's walk to the goal's row or column."""
        self.wipe(self.walk, 0)
        self.walk[self.centre] = starts
        down: Index
        across: Index
        for down in range(min(self.far_y, self.walk_span) + 1):
            from_beside: Word = 0
            for across in range(min(self.far_x, self.walk_span - down) + 1):
                at: Index = self.centre + down * self.step_y + across * self.step_x
                walking: Word = self.walk_on(at, 0, 0)
                from_beside = walking | (from_beside & self.floor[at])
                self.from_above[across] = walking | (self.from_above[across] & self.floor[at] if down else 0)
                self.reached[at] |= from_beside | self.from_above[across]

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def climb_from_each_diagonal(self, starts: Word) -> cython.void:
        """Mark the goals that *stairs* lead to, which are straight steps that each go towards the goal.

        Each diagonal step of the walk saves a step, so the stairs from there lead to goals one cell farther.
        """
        self.wipe(self.walk, 0)
        self.walk[self.centre] = starts
        saved: Index
        down: Index
        across: Index
        for saved in range(min(self.far_x, self.far_y, self.sweep.limit) + 1):
            half: Index = (saved & 1) * self.size
            self.wipe(self.walk, self.size - half)
            for down in range(saved, min(self.far_y, self.sweep.limit) + 1):
                lanes: Word = 0
                for across in range(saved, min(self.far_x, self.sweep.limit + saved - down) + 1):
                    at: Index = self.centre + down * self.step_y + across * self.step_x
                    lanes = self.floor[at] & (lanes | self.from_above[across] if down > saved else lanes)
                    lanes |= self.walk_on(at, half, self.size - half)
                    self.from_above[across] = lanes
                    if across + down - saved <= self.sweep.blocked_limit:
                        self.reached[at] |= lanes
                    else:
                        self.reached_if_clear[at] |= lanes
