"""Part of the kernel: the spots of a tile of monsters. `spotter.SpotChecker` says the same for one attacker."""

from array import array
from collections.abc import Sequence

import cython
from cython import longlong as Index
from cython import ulonglong as Word

from rogue_path.grid import Box
from rogue_path.pathfinding._compiled.buffers import zeros

if not cython.compiled:
    from rogue_path.pathfinding._compiled.frontier import Ints
    from rogue_path.pathfinding._compiled.search import sign
    from rogue_path.pathfinding._compiled.sweep import ONE, Words
    from rogue_path.pathfinding._compiled.tile_sweep import TileSweep


@cython.final
@cython.cclass
class TileSpots(TileSweep):
    """Lists each monster's attackers, and drops those that it can walk up to. The rest stand on its spots."""

    outline: Ints
    monster_range: Index
    facing: cython.bint
    aim_across: Ints
    aim_down: Ints
    # A list of the attackers' offsets, and the lanes that have each
    attacker_count: Index
    attacker_across: Ints
    attacker_down: Ints
    attackers: Words

    def use_attack(
        self, outline: Sequence[int], monster_range: int, facing: bool, steps: Sequence[tuple[int, int]]
    ) -> None:
        """`steps` lead from an attacker to the cells that a monster aims at. With `facing` it takes the first floor."""
        self.outline, self.monster_range, self.facing = array("i", outline), monster_range, facing
        self.aim_across = array("i", [step[0] for step in steps])
        self.aim_down = array("i", [step[1] for step in steps])
        self.attacker_across = zeros("i", self.size)
        self.attacker_down = zeros("i", self.size)
        self.attackers = zeros("Q", self.size)

    def flags(self, x: Index, y: Index, box: Box, strikes_back: cython.bint) -> bytes:
        """Flag the cells of a box that can hit a monster at (x, y). If it `strikes_back`, flag only its spots."""
        with cython.nogil:
            self.move_to(x, y)
            if strikes_back:
                self.find_spots(ONE)
            else:
                self.wipe(self.reached, 0)
                self.find_attackers(ONE)
        flags = bytearray(box.width * box.height)
        width: Index = box.width
        monster: Index = (y - box.top) * width + x - box.left
        number: Index
        for number in range(self.attacker_count):
            flags[monster + self.attacker_down[number] * width + self.attacker_across[number]] = 1
        return bytes(flags)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def count_from(self, starts: Word) -> cython.int:
        self.find_spots(starts)
        number: Index
        for number in range(self.attacker_count):
            self.count_one(self.attackers[number])
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def find_spots(self, monsters: Word) -> cython.int:
        self.prove(monsters)
        self.find_attackers(monsters)
        self.drop_answered(True)
        if self.goal_count:
            self.decide()
            self.drop_answered(False)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def find_attackers(self, monsters: Word) -> cython.int:
        """List the attackers in range and in sight. One whose facing cell is reached is dropped with no line drawn."""
        count: Index = 0
        rows: Index = min(len(self.outline) - 1, self.far_y)
        down: Index
        across: Index
        for down in range(-rows, rows + 1):
            columns: Index = min(self.outline[abs(down)], self.far_x)
            row: Index = self.centre + down * self.stride
            facing_row: Index = row - sign(down) * self.stride
            for across in range(-columns, columns + 1):
                facing: Index = facing_row + across - sign(across)
                lanes: Word = monsters & self.standing[row + across] & ~(self.reached[facing] & self.standing[facing])
                if lanes and max(abs(across), abs(down)) > self.monster_range:
                    self.attackers[count] = self.clear_lines(lanes, row + across, -across, -down, True)
                    self.attacker_across[count], self.attacker_down[count] = across, down
                    count += self.attackers[count] != 0
            self.sweep.work(columns * columns >> 5)
        self.attacker_count = count
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def drop_answered(self, wants_aims: cython.bint) -> cython.void:
        """Drop the attackers that the monster can answer. With `wants_aims`, its aims at the others become goals."""
        kept: Index = 0
        number: Index
        for number in range(self.attacker_count):
            across: Index = self.attacker_across[number]
            down: Index = self.attacker_down[number]
            lanes: Word = self.attackers[number] ^ self.aim_round(across, down, self.attackers[number], False)
            if lanes:
                self.attackers[kept], self.attacker_across[kept], self.attacker_down[kept] = lanes, across, down
                kept += 1
                if wants_aims:
                    self.aim_round(across, down, lanes, True)
        self.attacker_count = kept

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def aim_round(self, across: Index, down: Index, lanes: Word, wants_aims: cython.bint) -> Word:
        """Of some lanes with an attacker at an offset, give those whose monster aims at a cell that it reaches."""
        answered: Word = 0
        turn: Index
        for turn in range(-self.facing, len(self.aim_across)):
            aim_across: Index = across + (self.aim_across[turn] if turn >= 0 else -sign(across))
            aim_down: Index = down + (self.aim_down[turn] if turn >= 0 else -sign(down))
            at: Index = self.centre + aim_down * self.stride + aim_across
            aiming: Word = lanes & self.standing[at]
            answered |= aiming & self.reached[at]
            if wants_aims:
                self.want(aim_across, aim_down, aiming)
            lanes &= ~aiming if self.facing else ~answered
            if not lanes:
                break
        return answered
