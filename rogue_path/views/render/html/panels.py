"""Boards as the data that board.js draws. Its keys are spelt as that script spells them."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from rogue_path.grid import COMPASS, MAX_CELL_COST
from rogue_path.views.render import board_drawing, shapes
from rogue_path.views.render.surface import INK
from rogue_path.views.scene import costs, marks
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.crop import cropped
from rogue_path.views.scene.key import present
from rogue_path.views.scene.marks import Mark

Value = TypeVar("Value")

STEPS = list(COMPASS.values())
STYLE = {
    "shapesFrom": shapes.SHAPES_FROM,
    "numberedFrom": board_drawing.LEAST_NUMBERED_CELL,
    "letterSize": shapes.LETTER_SIZE,
    "edgeOpacity": shapes.EDGE_OPACITY,
    "pieceSide": board_drawing.PIN_SIDE,
    "labelSide": 2 * board_drawing.LABEL_RADIUS,
    "ringRadius": board_drawing.LEAST_RING_RADIUS,
    "tickSteps": board_drawing.TICK_STEPS,
    "arrowheads": [shapes.path_data(shapes.Drawing(shapes.arrowhead(step))) for step in STEPS],
    "tints": [round(costs.tint(cost), 3) for cost in range(MAX_CELL_COST + 1)],
    "mud": costs.MUD,
    "ink": INK,
    "arrow": marks.WALL.fill,
    "route": marks.ROUTE.ink,
    "band": marks.ROUTE_BAND.ink,
    "label": marks.CLICK.fill,
    "ring": marks.RING.ink,
}


class MarkTable:
    """One numbering for the marks of every board on a page, with what each means."""

    def __init__(self) -> None:
        self._codes: dict[Mark, int] = {}
        self._meanings: dict[Mark, str] = {}

    def code(self, mark: Mark) -> int:
        return self._codes.setdefault(mark, len(self._codes))

    def codes_of(self, board: Board) -> NDArray[np.uint16]:
        return np.array([self.code(mark) for mark in board.marks], np.uint16)[np.frombuffer(board.codes, np.uint8)]

    def learn(self, mark: Mark, label: str) -> None:
        """A label's count is of the whole board, and its point and what follows are of one moment."""
        self._meanings.setdefault(mark, re.sub(r": \d+$| \(-?\d+,-?\d+\).*", "", label))

    def data(self) -> list[dict[str, object]]:
        # One entry of a key stands for all the numbered marks of its colour.
        by_fill = {mark.fill: meaning for mark, meaning in self._meanings.items() if mark.shape == "letter"}
        return [
            {**_drawing(mark), "meaning": self._meanings.get(mark) or by_fill.get(mark.fill)} for mark in self._codes
        ]


def _drawing(mark: Mark) -> dict[str, object]:
    colours: dict[str, object] = {"fill": mark.fill, "ink": mark.ink, "numberInk": board_drawing.ink_on(mark)}
    if mark.shape is None:
        return colours
    if mark.shape == "letter":
        return {**colours, "letter": mark.ascii}
    drawing = shapes.DRAWINGS[mark.shape]
    return {**colours, "path": shapes.path_data(drawing), "stroke": 0 if shapes.is_filled(drawing) else shapes.STROKE}


class Panel:
    """The frames of one board. It keeps only the first and the latest scene, however many it is given."""

    def __init__(self, table: MarkTable, scenes: Iterable[Scene]) -> None:
        self.table = table
        self.frames: list[dict[str, Any]] = []
        """`codes`, `numbers` and `arrows` list only the places that differ from the frame before, or None for gone."""
        self._shown: set[int] = set()
        remaining = iter(scenes)
        self.first = next(remaining)
        self._last = Board(self.first.board.grid, self.first.board.box)
        self._last_codes = table.codes_of(self.first.board)
        self._add(self.first)
        for scene in remaining:
            self._add(scene)

    def _add(self, scene: Scene) -> None:
        board, table = cropped(scene.board, self._last.box), self.table
        codes = table.codes_of(board)
        changed = np.flatnonzero(codes != self._last_codes)
        for mark, label in scene.key:
            table.learn(mark, label)
        self._shown.update(table.code(mark) for mark, _ in present(scene.key, [board]))
        arrows = _changes(self._last.arrows, board.arrows)
        self.frames.append(
            {
                "title": scene.title,
                "notes": [note for note in (*scene.notes, scene.numbers_note) if note],
                "key": [(table.code(mark), label) for mark, label in scene.key],
                "codes": by_gaps(zip(changed.tolist(), codes[changed].tolist(), strict=True)),
                "numbers": [] if board.readings else _changes(self._last.numbers, board.numbers),
                "arrows": [(gap, None if step is None else STEPS.index(step)) for gap, step in arrows],
                **overlays(board),
            }
        )
        self._last, self._last_codes = board, codes

    def drop_absent_from_key(self) -> None:
        for frame in self.frames:
            frame["key"] = [(code, label) for code, label in frame["key"] if code in self._shown]

    def data(self) -> dict[str, object]:
        board, grid = self.first.board, self.first.board.grid
        readings = np.where(board.readings[1], board.readings[0], np.array(None)).tolist() if board.readings else []
        digits = max((len(str(value)) for value in set(readings) - {None}), default=board.number_width)
        return {
            "width": board.box.width,
            "height": board.box.height,
            "corner": board.corner(),
            "yUp": grid.y_up,
            "codes": self.table.codes_of(board).tolist(),
            "costs": list(grid.costs and grid.cut(grid.costs, board.box)),
            "tinted": bool(board.costs),
            "readings": readings,
            "numberName": board.number_name,
            "numberedFrom": digits and board_drawing.least_size_for(digits),
            "roomySize": board_drawing.roomy_size(board),
            "frames": self.frames,
        }


def overlays(board: Board) -> dict[str, object]:
    """What is drawn over the cells."""
    return {
        "route": list(board_drawing.route_legs(board)),
        "labels": board_drawing.placed_labels(board),
        "pieces": list(board_drawing.pieces(board)),
        "rings": board_drawing.ringed_places(board),
    }


def _changes(before: Mapping[int, Value], after: Mapping[int, Value]) -> list[tuple[int, Value | None]]:
    changed = {place for place, value in after.items() if before.get(place) != value} | (before.keys() - after.keys())
    return by_gaps((place, after.get(place)) for place in sorted(changed))


def by_gaps(by_place: Iterable[tuple[int, Value]]) -> list[tuple[int, Value]]:
    """Each place is given by how far it is from the one before, which packs far smaller."""
    gaps, last = [], 0
    for place, value in by_place:
        gaps.append((place - last, value))
        last = place
    return gaps
