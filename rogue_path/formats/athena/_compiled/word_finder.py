# cython: language_level=3, boundscheck=False, initializedcheck=False, wraparound=False, cdivision=True
"""Compiled: a search for many words at once."""

from typing import Any

import cython
from cython import longlong as Index

Bytes: Any = cython.typedef(cython.const[cython.uchar][::1])
Table: Any = cython.typedef(cython.uchar[::1])


@cython.final
@cython.cclass
class WordFinder:
    """Looks for many words of four bytes or more at once.

    It tries only every few offsets: as many as every word has runs of four bytes, so that one of those is met.
    """

    stride: Index
    runs: Table
    """This table is indexed by the hash of four bytes, and has a bit for each offset at which a word has them."""
    openings: Table
    """This table has a 1 at the joint hash of each word's first four bytes and the four that end its stride."""
    by_opening: dict[Any, Any]

    def __init__(self, words: list[bytes]) -> None:
        self.stride = min(*map(len, words), 11) - 3
        if self.stride < 1:
            raise ValueError("a word has fewer than four bytes")
        self.runs, self.openings, self.by_opening = bytearray(1 << 16), bytearray(1 << 16), {}
        for word in words:
            view: Bytes = word
            self.by_opening.setdefault(word[: self.stride + 3], []).append(word)
            self.openings[hash_at(view, 0) ^ hash_at(view, self.stride - 1) >> 1] = 1
            for offset in range(self.stride):
                self.runs[hash_at(view, offset)] |= 1 << offset

    def offsets_in(self, text: bytes) -> list[int]:
        view: Bytes = text
        runs: Table = self.runs
        stride: Index = self.stride
        size: Index = len(text)
        at: Index = 0
        start: Index
        found = []
        while at + 4 <= size:
            offsets: cython.int = runs[hash_at(view, at)]
            if offsets:
                for start in range(max(at - stride + 1, 0), min(at, size - stride - 3) + 1):
                    is_possible: cython.bint = offsets >> (at - start) & 1
                    if is_possible and self.openings[hash_at(view, start) ^ hash_at(view, start + stride - 1) >> 1]:
                        for word in self.by_opening.get(text[start : start + stride + 3], ()):
                            if text.startswith(word, start):
                                found.append(start)
            at += stride
        return found


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def hash_at(view: Bytes, at: Index) -> Index:
    low: Index = view[at] | view[at + 1] << 8
    high: Index = view[at + 2] | view[at + 3] << 8
    return (low | high << 16) * 0x3779B1 >> 24 & 0xFFFF
