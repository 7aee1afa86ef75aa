"""Part of the kernel: floods from a tile's starts, which prove goals reached or rule them out."""

import cython
from cython import longlong as Index
from cython import ulonglong as Word

from rogue_path.pathfinding._compiled.buffers import zeros

if not cython.compiled:
    from rogue_path.pathfinding._compiled.sweep import Words
    from rogue_path.pathfinding._compiled.tile_walks import OnwardTile

# How a flood moves
STRAIGHT = cython.declare(cython.const[cython.sint], 0)
WITH_HEAD_START = cython.declare(cython.const[cython.sint], 1)  # see `Plan.floods_with_head_start`
ALL_ROUND = cython.declare(cython.const[cython.sint], 2)


@cython.cclass
class FloodedTile(OnwardTile):
    wet: Words  # in two halves that take turns, so that the last step ends in the first
    # The offsets whose answer is wanted. A flood is worked out only where it can still get to them.
    box_left: Index
    box_top: Index
    box_right: Index
    box_bottom: Index
    # The cells that a route which never turns back comes to with a diagonal step, and with two
    after_one_diagonal: Words
    after_two_diagonals: Words

    def make_room_for_floods(self) -> None:
        self.wet = zeros("Q", 2 * self.size)
        self.after_one_diagonal = zeros("Q", self.size)
        self.after_two_diagonals = zeros("Q", self.size)

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def flood(self, starts: Word, steps: Index, kind: cython.int) -> cython.void:
        """Fill `wet` with the floor that so many steps lead to. It is right only within the box."""
        self.wipe(self.wet, 0)
        self.wipe(self.wet, self.size)
        before: Index = (steps & 1) * self.size
        self.wet[before + self.centre] = starts
        if kind == WITH_HEAD_START:
            self.find_diagonals(steps + 2)
        step: Index
        for step in range(1, steps + 1):
            self.spread(step + 2 if kind == WITH_HEAD_START else step, steps - step, before, kind == ALL_ROUND)
            before = self.size - before
            if kind == WITH_HEAD_START:
                self.wet_ring(step + 1, self.after_one_diagonal, before)
                self.wet_ring(step + 2, self.after_two_diagonals, before)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def spread(self, radius: Index, spare: Index, before: Index, all_round: cython.bint) -> cython.void:
        """Flood one step further, for the offsets within a radius of the start and within `spare` steps of the box."""
        top: Index = max(-radius, -self.radius_y, self.box_top - spare)
        down: Index
        for down in range(top, min(radius, self.radius_y, self.box_bottom + spare) + 1):
            from_start: Index = min(radius if all_round else radius - abs(down), self.radius_x)
            from_box: Index = spare if all_round else spare - max(self.box_top - down, down - self.box_bottom, 0)
            row: Index = self.centre + down * self.stride
            first: Index = row + max(-from_start, self.box_left - from_box)
            stop: Index = row + min(from_start, self.box_right + from_box) + 1
            if all_round:
                self.wet_all_round(first, stop, before)
            else:
                self.wet_straight(first, stop, before)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def wet_straight(self, first: Index, stop: Index, before: Index) -> cython.void:
        # A field would be read again after each write, and so stop vectorising.
        stride: Index = self.stride
        after: Index = self.size - before
        at: Index
        for at in range(first, stop):
            here: Index = before + at
            straight: Word = self.wet[here - 1] | self.wet[here + 1] | self.wet[here - stride] | self.wet[here + stride]
            self.wet[after + at] = self.wet[here] | (self.floor[at] & straight)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def wet_all_round(self, first: Index, stop: Index, before: Index) -> cython.void:
        """Flood by all eight steps. If the rules let a step cut any corner, this flood lets it pass any walls."""
        stride: Index = self.stride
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

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_diagonals(self, span: Index) -> cython.void:
        """Fill the two arrays of cells after diagonals. `reached` must hold only the routes that never turn back."""
        quarter: Index
        down: Index
        _across: Index
        for quarter in range(4):
            step_x: Index = 1 if quarter & 1 else -1
            step_y: Index = self.stride if quarter & 2 else -self.stride
            for down in range(1, min(self.far_y, span) + 1):
                at: Index = self.centre + down * step_y
                one: Word = 0
                two: Word = 0
                for _across in range(min(self.far_x, span - down)):
                    has_room: Word = self.floor[at] & self.floor[at + step_x - step_y]
                    one |= has_room & self.reached[at - step_y]
                    two |= has_room & self.after_one_diagonal[at - step_y]
                    at += step_x
                    one = self.floor[at] & (one | self.after_one_diagonal[at - step_y])
                    two = self.floor[at] & (two | self.after_two_diagonals[at - step_y])
                    self.after_one_diagonal[at], self.after_two_diagonals[at] = one, two

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def wet_ring(self, span: Index, cells: Words, half: Index) -> cython.void:
        """Wet some cells that lie so many columns plus rows from the start, off its row and column."""
        stride: Index = self.stride
        centre: Index = self.centre
        down: Index
        for down in range(max(span - self.far_x, 1), min(span - 1, self.far_y) + 1):
            south_east: Index = down * stride + span - down
            south_west: Index = down * stride - span + down
            self.wet[half + centre + south_east] |= cells[centre + south_east]
            self.wet[half + centre - south_east] |= cells[centre - south_east]
            self.wet[half + centre + south_west] |= cells[centre + south_west]
            self.wet[half + centre - south_west] |= cells[centre - south_west]
