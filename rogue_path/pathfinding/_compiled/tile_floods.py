"""Part of the kernel: floods from a tile's starts, which prove goals reached or rule them out.

An offset's *span* is its columns plus its rows.
"""

import cython
from cython import longlong as Index
from cython import ulonglong as Word

from rogue_path.pathfinding._compiled.buffers import zeros

if not cython.compiled:
    from rogue_path.pathfinding._compiled.sweep import Words
    from rogue_path.pathfinding._compiled.tile_walks import OnwardTile


@cython.cclass
class FloodedTile(OnwardTile):
    wet: Words  # in two halves, which a flood by all eight steps writes in turn, so that it ends in the first
    after_one_diagonal: Words  # the cells that a route which never turns back comes to with a diagonal step
    # The offsets whose answer is wanted. A flood by all eight steps is worked out only where it can still get to them.
    box_left: Index
    box_top: Index
    box_right: Index
    box_bottom: Index

    def make_room_for_floods(self) -> None:
        self.wet = zeros("Q", 2 * self.size)
        self.after_one_diagonal = zeros("Q", self.size)

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def flood_straight(self, wet: Words, starts: Word, steps: Index) -> cython.void:
        """Add the floor that so many straight steps lead to.

        A step away from the start adds 1 to the span, and a step back wastes two. One outward pass follows any number
        of the first kind and one of the second, so each pass needs to cover a span that is less by two.
        """
        wet[self.centre] |= starts
        while steps > 0 and self.pass_outward(wet, steps):
            steps -= 2

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def pass_outward(self, wet: Words, span: Index) -> cython.bint:
        """Wet each offset within a span from its neighbours, the nearest first. False if that wets nothing new."""
        new: Word = self.wet_row(wet, self.centre, min(span, self.radius_x))
        down: Index
        for down in range(1, min(span, self.radius_y) + 1):
            new |= self.wet_row(wet, self.centre - down * self.stride, min(span - down, self.radius_x))
            new |= self.wet_row(wet, self.centre + down * self.stride, min(span - down, self.radius_x))
        return new != 0

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def wet_row(self, wet: Words, middle: Index, columns: Index) -> Word:
        stride: Index = self.stride  # a field would be read again after each write
        around: Word = wet[middle - 1] | wet[middle + 1] | wet[middle - stride] | wet[middle + stride]
        west: Word = wet[middle] | (self.floor[middle] & around)
        east: Word = west
        new: Word = west ^ wet[middle]
        wet[middle] = west
        across: Index
        for across in range(1, columns + 1):
            at: Index = middle - across
            west = wet[at] | (self.floor[at] & (west | wet[at - 1] | wet[at - stride] | wet[at + stride]))
            new |= west ^ wet[at]
            wet[at] = west
            at = middle + across
            east = wet[at] | (self.floor[at] & (east | wet[at + 1] | wet[at - stride] | wet[at + stride]))
            new |= east ^ wet[at]
            wet[at] = east
        return new

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def give_head_start(self, starts: Word, span: Index) -> cython.void:
        """Put in `reached` the cells that a route which never turns back comes to with two diagonal steps.

        The first pass of a flood may then step back from them. See `SweepPlan.floods_with_head_start`.
        """
        self.wipe(self.wet, 0)
        self.wet[self.centre] = starts
        self.pass_outward(self.wet, span - 4)
        quarter: Index
        down: Index
        _across: Index
        for quarter in range(4):
            step_x: Index = 1 if quarter & 1 else -1
            step_y: Index = self.stride if quarter & 2 else -self.stride
            for down in range(1, min(self.radius_y, span) + 1):
                at: Index = self.centre + down * step_y
                one: Word = 0
                two: Word = 0
                for _across in range(min(self.radius_x, span - down)):
                    has_room: Word = self.floor[at] & self.floor[at + step_x - step_y]
                    one |= has_room & self.wet[at - step_y]
                    two |= has_room & self.after_one_diagonal[at - step_y]
                    at += step_x
                    one = self.floor[at] & (one | self.after_one_diagonal[at - step_y])
                    two = self.floor[at] & (two | self.reached[at - step_y])
                    self.after_one_diagonal[at], self.reached[at] = one, two

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def flood_all_round(self, starts: Word, steps: Index) -> cython.void:
        """Fill `wet` with the floor that so many steps in any direction lead to. It is right only within the box."""
        self.wipe(self.wet, 0)
        self.wipe(self.wet, self.size)
        before: Index = (steps & 1) * self.size
        self.wet[before + self.centre] = starts
        step: Index
        down: Index
        for step in range(1, steps + 1):
            spare: Index = steps - step
            left: Index = max(-step, -self.radius_x, self.box_left - spare)
            right: Index = min(step, self.radius_x, self.box_right + spare)
            top: Index = max(-step, -self.radius_y, self.box_top - spare)
            for down in range(top, min(step, self.radius_y, self.box_bottom + spare) + 1):
                row: Index = self.centre + down * self.stride
                self.wet_all_round(row + left, row + right + 1, before)
            before = self.size - before

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def wet_all_round(self, first: Index, stop: Index, before: Index) -> cython.void:
        """Flood by all eight steps. If the rules let a step cut any corner, this flood lets it pass any walls."""
        stride: Index = self.stride  # a field would be read again after each write, and so stop vectorising
        after: Index = self.size - before
        cuts: Word = self.passes_one_wall
        at: Index
        for at in range(first, stop):
            here: Index = before + at
            west: Word = self.floor[at - 1] | cuts
            east: Word = self.floor[at + 1] | cuts
            north: Word = (west & self.wet[here - stride - 1]) | (east & self.wet[here - stride + 1])
            south: Word = (west & self.wet[here + stride - 1]) | (east & self.wet[here + stride + 1])
            diagonal: Word = (north & (self.floor[at - stride] | cuts)) | (south & (self.floor[at + stride] | cuts))
            straight: Word = self.wet[here - 1] | self.wet[here + 1] | self.wet[here - stride] | self.wet[here + stride]
            self.wet[after + at] = self.wet[here] | (self.floor[at] & (straight | diagonal))
