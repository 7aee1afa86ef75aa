"""Boards as the data that board.js holds. Its keys are spelt as that script spells them."""

import re
from collections.abc import Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from rogue_path.grid import COMPASS, MAX_CELL_COST
from rogue_path.views.render import board_drawing, shapes
from rogue_path.views.render.surface import INK
from rogue_path.views.scene import costs, marks
from rogue_path.views.scene.blocks import Scene, SearchState
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.crop import cropped
from rogue_path.views.scene.key import Key
from rogue_path.views.scene.marks import Mark

Value = TypeVar("Value")

STYLE = {
    "shapesFrom": shapes.SHAPES_FROM,
    "numberedFrom": board_drawing.LEAST_NUMBERED_CELL,
    "letterSize": shapes.LETTER_SIZE,
    "edgeOpacity": shapes.EDGE_OPACITY,
    "pieceSide": board_drawing.PIN_SIDE,
    "labelSide": 2 * board_drawing.LABEL_RADIUS,
    "ringRadius": board_drawing.LEAST_RING_RADIUS,
    "tickSteps": board_drawing.TICK_STEPS,
    "rankSide": board_drawing.RANK_SIDE,
    "smallLetter": board_drawing.SMALL_LETTER,
    "numberUnderLetter": board_drawing.NUMBER_UNDER_LETTER,
    "arrowheads": {
        f"{x},{y}": shapes.path_data(shapes.Geometry(shapes.arrowhead((x, y)))) for x, y in COMPASS.values()
    },
    "tints": [round(costs.tint(cost), 3) for cost in range(MAX_CELL_COST + 1)],
    "mud": costs.MUD,
    "ink": INK,
    "arrow": marks.WALL.fill,
    "route": marks.ROUTE.ink,
    "band": marks.ROUTE_BAND.ink,
    "label": marks.CLICK.fill,
    "ring": marks.RING.ink,
    "wayBack": "#8fbdf2",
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

    def coded(self, key: Key) -> list[tuple[int, str]]:
        return [(self.code(mark), label) for mark, label in key]

    def learn(self, key: Key) -> None:
        """A label's count is of the whole board, and its point and what follows are of one moment."""
        for mark, label in key:
            if mark not in self._meanings and mark.fill != marks.CLICK.fill:  # a click goes by its own number
                self._meanings[mark] = re.sub(r"(: \d| \(-?\d+,-?\d+\)).*", "", label)

    def data(self) -> list[dict[str, object]]:
        return [{**_drawing(mark), "meaning": self._meanings.get(mark)} for mark in self._codes]


def _drawing(mark: Mark) -> dict[str, object]:
    colours: dict[str, object] = {"fill": mark.fill, "ink": mark.ink, "numberInk": board_drawing.ink_on(mark)}
    if mark.shape is None:
        return colours
    if mark.shape == "letter":
        return {**colours, "letter": mark.ascii}
    drawing = shapes.DRAWINGS[mark.shape]
    return {**colours, "path": shapes.path_data(drawing), "stroke": 0 if shapes.is_filled(drawing) else shapes.STROKE}


class Panel:
    """The frames of one board. Each lists only the codes and the nodes that differ from the frame before."""

    def __init__(self, table: MarkTable, first: Scene) -> None:
        self.table = table
        self.first = first
        self.captions: list[str] = []
        self._frames: list[dict[str, object]] = []
        self._first_codes = self._last_codes = table.codes_of(first.board)
        self._roomy_size = 0

    def add(self, scene: Scene) -> None:
        board = cropped(scene.board, self.first.board.box)
        codes = self.table.codes_of(board)
        frame = {"caption": scene.title, "codes": changed_codes(self._last_codes, codes), **overlays(board)}
        if scene.search:
            frame["search"] = _search(board, scene.search)
        elif not board.readings:
            frame["numbers"] = by_gaps(sorted(board.numbers.items()))
        if scene.places:
            heading, places = scene.places
            entries = [{"place": board.place(each.cell), "text": each.text, "name": each.name} for each in places]
            frame["places"] = {"heading": heading, "entries": entries}
        self._frames.append({**frame, "focus": _focus(board)})
        self.captions.append(scene.title)
        self._last_codes = codes
        self._roomy_size = max(self._roomy_size, board_drawing.roomy_size(board))

    def data(self) -> dict[str, object]:
        board, grid = self.first.board, self.first.board.grid
        readings = board.readings and np.where(board.readings[1], board.readings[0], np.array(None)).tolist()
        digits = max((len(str(value)) for value in set(readings or ()) - {None}), default=board.number_width)
        return {
            "width": board.box.width,
            "height": board.box.height,
            "corner": board.corner(),
            "yUp": grid.y_up,
            "codes": self._first_codes.tolist(),
            "costs": list(grid.costs and grid.cut(grid.costs, board.box)),
            "tinted": bool(board.costs),
            "readings": readings,
            "numberName": board.number_name,
            "figureNames": self.first.search and self.first.search.names,
            "numberedFrom": digits and board_drawing.least_size_for(digits),
            "roomySize": self._roomy_size,
            "frames": self._frames,
        }


def _search(board: Board, state: SearchState) -> dict[str, object]:
    """A node gives the columns and rows to its parent, and one in the open list its own column and row."""
    width, box = board.grid.width, board.box
    nodes = (
        (place, (parent % width - cell % width, parent // width - cell // width, *figures))
        for cell, (parent, figures) in sorted(state.changed.items())
        if (place := board.place(cell)) is not None
    )
    waiting = [(cell % width - box.left, cell // width - box.top, *each[1]) for cell, each in state.waiting.items()]
    return {"nodes": by_gaps(nodes), "waiting": waiting, "heading": state.heading, "why": state.why}


def _focus(board: Board) -> int | None:
    """The place that the keys zoom towards."""
    by_role = {board.marks[board.codes[place]].reads_as: place for place in board_drawing.pieces(board)}
    first_ringed = next((place for place, _ in board_drawing.ringed_places(board)), None)
    return next((by_role[role] for role in ("start", "player", "monster") if role in by_role), first_ringed)


def overlays(board: Board) -> dict[str, object]:
    """What is drawn over the cells."""
    return {
        "route": list(board_drawing.route_legs(board)),
        "labels": board_drawing.placed_labels(board),
        "pieces": list(board_drawing.pieces(board)),
        "rings": board_drawing.ringed_places(board),
    }


def changed_codes(before: NDArray[np.integer], after: NDArray[np.integer]) -> list[tuple[int, int]]:
    places = np.flatnonzero(before != after)
    return by_gaps(zip(places.tolist(), after[places].tolist(), strict=True))


def by_gaps(by_place: Iterable[tuple[int, Value]]) -> list[tuple[int, Value]]:
    """Each place is given by how far it is from the one before, which packs far smaller."""
    gaps, last = [], 0
    for place, value in by_place:
        gaps.append((place - last, value))
        last = place
    return gaps
