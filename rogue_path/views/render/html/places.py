"""Many small parts of a few maps, as the data that places.js draws: each map once, and what each part adds to it."""

import hashlib

import numpy as np

from rogue_path.grid import Grid
from rogue_path.views.locale import Language
from rogue_path.views.render.html.document import packed
from rogue_path.views.render.html.panels import MarkTable, overlays, trigger_data
from rogue_path.views.scene.board import TERRAIN, Board, terrain_codes


class PackedPlaces:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.table = MarkTable()
        for mark in TERRAIN:  # so that a map's cells are codes as they stand
            self.table.code(mark)
        self.maps: list[dict[str, object]] = []
        self._numbers: dict[tuple[object, ...], int] = {}
        self._markings: dict[bytes, int] = {}
        """Each distinct marking with its number. The findings on one large island all share one."""

    def place(self, board: Board) -> dict[str, object]:
        box = board.box
        return {
            "map": self._number(board.grid),
            "box": (box.left, box.top, box.width, box.height),
            "marking": self._markings.setdefault(self._marking(board), len(self._markings)),
            "triggers": trigger_data(self.language, board.grid, box),
            **overlays(board),
        }

    def _marking(self, board: Board) -> bytes:
        """The board's codes as runs, each a length and a code, where the code 0 stands for any bare terrain."""
        codes = self.table.codes_of(board)
        codes[codes < len(TERRAIN)] = 0
        starts = np.flatnonzero(np.concatenate(([True], codes[1:] != codes[:-1])))
        return np.column_stack((np.diff(starts, append=len(codes)), codes[starts])).astype(np.int32).tobytes()

    def marking_data(self) -> list[list[list[int]]]:
        return [np.frombuffer(marking, np.int32).reshape(-1, 2).tolist() for marking in self._markings]

    def _number(self, grid: Grid) -> int:
        """Maps are told apart by what they hold, since a server's map is read anew each time that its turn comes."""
        key = grid.width, grid.top_left, grid.y_up, grid.derived(_digest)
        if key not in self._numbers:
            self._numbers[key] = len(self.maps)
            self.maps.append(
                {
                    "width": grid.width,
                    "height": grid.height,
                    "corner": grid.top_left,
                    "yUp": grid.y_up,
                    "cells": packed(terrain_codes(grid)),
                    "costs": packed(grid.costs),
                }
            )
        return self._numbers[key]


def _digest(grid: Grid) -> tuple[int, bytes]:
    return grid.height, hashlib.sha256(terrain_codes(grid) + grid.costs).digest()
