# cython: language_level=3, boundscheck=True, wraparound=False, cdivision=True
"""Compiled: cell numbers as the JSON of their points."""

from typing import Any

import cython
from cython import longlong as Index

Bytes: Any = cython.typedef(cython.uchar[::1])
Ints: Any = cython.typedef(cython.sint[::1])

# A point is two numbers of 64 bits, with their signs, brackets and separators.
MOST_BYTES_PER_POINT = 48


@cython.final
@cython.cclass
class PointWriter:
    """Writes the points of a map whose first cell is at (left, top), and whose y changes by `down` a row."""

    left: Index
    top: Index
    width: Index
    down: Index
    text: Bytes
    size: Index

    def __init__(self, left: int, top: int, width: int, down: int) -> None:
        self.left, self.top, self.width, self.down = left, top, width, down

    def points(self, cells: Ints) -> list[str]:
        buffer = self.begin(len(cells))
        place: Index
        for place in range(len(cells)):
            self.write_point(cells[place])
            self.write(ord("\n"))
        return buffer[: self.size].decode().splitlines()

    def paths(self, cells: Ints, bounds: Ints) -> list[str]:
        """A list for the cells between each two bounds, or null where there are none."""
        buffer = self.begin(bounds[len(bounds) - 1] + len(bounds))
        number: Index
        place: Index
        for number in range(len(bounds) - 1):
            for place in range(bounds[number], bounds[number + 1]):
                if place == bounds[number]:
                    self.write(ord("["))
                self.write_point(cells[place])
                if place + 1 == bounds[number + 1]:
                    self.write(ord("]"))
                else:
                    self.write_comma()
            self.write(ord("\n"))
        return [path or "null" for path in buffer[: self.size].decode().splitlines()]

    def begin(self, points: int) -> bytearray:
        buffer = bytearray(MOST_BYTES_PER_POINT * (points + 1))
        self.text, self.size = buffer, 0
        return buffer

    @cython.cfunc
    def write_point(self, cell: Index) -> cython.void:
        self.write(ord("["))
        self.write_number(self.left + cell % self.width)
        self.write_comma()
        self.write_number(self.top + cell // self.width * self.down)
        self.write(ord("]"))

    @cython.cfunc
    def write_number(self, number: Index) -> cython.void:
        if number < 0:
            self.write(ord("-"))
            number = -number
        if number >= 10:
            self.write_number(number // 10)
        self.write(ord("0") + number % 10)

    @cython.cfunc
    @cython.inline
    def write_comma(self) -> cython.void:
        self.write(ord(","))
        self.write(ord(" "))

    @cython.cfunc
    @cython.inline
    def write(self, byte: cython.int) -> cython.void:
        self.text[self.size] = byte
        self.size += 1
