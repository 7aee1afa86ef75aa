"""Many small parts of a few maps, as the data that places.js draws: each map once, and what each part adds to it."""

import hashlib
from functools import lru_cache

import numpy as np

from rogue_path.grid import Grid
from rogue_path.views.render.html.document import packed
from rogue_path.views.render.html.panels import MarkTable, changed_codes, overlays
from rogue_path.views.scene.board import TERRAIN, Board, terrain_codes


class Places:
    def __init__(self) -> None:
        self.table = MarkTable()
        for mark in TERRAIN:  # so that a map's cells are codes as they stand
            self.table.code(mark)
        self.maps: list[dict[str, object]] = []
        self._numbers: dict[tuple[object, ...], int] = {}

    def place(self, board: Board) -> dict[str, object]:
        grid, box = board.grid, board.box
        terrain = np.frombuffer(grid.cut(terrain_codes(grid), box), np.uint8)
        return {
            "map": self._number(grid),
            "box": (box.left, box.top, box.width, box.height),
            "codes": changed_codes(terrain, self.table.codes_of(board)),
            **overlays(board),
        }

    def _number(self, grid: Grid) -> int:
        """By what the map holds, since a server's is read anew each time that its turn comes."""
        key = grid.width, grid.top_left, grid.y_up, _digest(terrain_codes(grid)), _digest(grid.costs)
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


@lru_cache(maxsize=4)
def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()
