"""Boards as the data that board.js holds. The keys are spelt as that script spells them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from rogue_path.grid import COMPASS, MAX_CELL_COST, Box, Grid
from rogue_path.views.locale import Language
from rogue_path.views.render import badges, board_drawing, shapes
from rogue_path.views.render.surface import INK
from rogue_path.views.safe import printable
from rogue_path.views.scene import costs, marks
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import Board, triggers_in
from rogue_path.views.scene.crop import cropped
from rogue_path.views.scene.frames import SearchState
from rogue_path.views.scene.key import Key
from rogue_path.views.scene.marks import Mark
from rogue_path.wording import xy

Value = TypeVar("Value")

# A page shows numbers in smaller cells than a picture does, since a phone has no room for larger ones.
LEAST_NUMBERED_CELL = 15

STYLE = {
    "shapesFrom": shapes.SHAPES_FROM,
    "readableFrom": board_drawing.LEAST_NUMBERED_CELL,
    "letterSize": shapes.LETTER_SIZE,
    "edgeOpacity": shapes.EDGE_OPACITY,
    "legibleFrom": badges.LEGIBLE_FROM,
    "pieceSide": badges.PIECE_SIDE,
    "labelSide": badges.LABEL_SIDE,
    "letterWidth": badges.LETTER_WIDTH,
    "movedGap": badges.MOVED_GAP,
    "mostMoved": badges.MOST_MOVED,
    "moves": badges.MOVES,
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
    "ring": marks.RING.ink,
    "trigger": marks.TRIGGER.ink,
    "wayBack": "#8fbdf2",
}


class MarkTable:
    """One numbering for the marks of every board on a page, with what each mark means."""

    def __init__(self) -> None:
        self._codes: dict[Mark, int] = {}
        self._meanings: dict[Mark, str] = {}

    def code(self, mark: Mark) -> int:
        return self._codes.setdefault(mark, len(self._codes))

    def codes_of(self, board: Board) -> NDArray[np.uint16]:
        return np.array([self.code(mark) for mark in board.marks], np.uint16).take(np.frombuffer(board.codes, np.uint8))

    def coded(self, key: Key) -> list[tuple[int, str]]:
        return [(self.code(mark), label) for mark, label in key]

    def learn(self, key: Key) -> None:
        """Take each mark's meaning from a key, without a count or a point, which are not true of every such cell."""
        for mark, words in key:
            if mark not in self._meanings and not mark.is_label:  # a label is read as its own text
                self._meanings[mark] = re.sub(r"(: \d| \(-?\d+,-?\d+\)).*", "", words)

    def data(self) -> list[dict[str, object]]:
        return [
            {**_drawing(mark), "meaning": self._meanings.get(mark), "isFloor": mark.reads_as not in ("wall", "gap")}
            for mark in self._codes
        ]


def _drawing(mark: Mark) -> dict[str, object]:
    colours: dict[str, object] = {"fill": mark.fill, "ink": mark.ink, "numberInk": board_drawing.ink_on(mark)}
    if mark.shape is None:
        return colours
    if mark.shape == "letter":
        return {**colours, "letter": mark.ascii}
    drawing = shapes.DRAWINGS[mark.shape]
    return {**colours, "path": shapes.path_data(drawing), "stroke": 0 if shapes.is_filled(drawing) else shapes.STROKE}


class PackedPanel:
    """The frames of one board. Each frame lists only the codes and the nodes that differ from the frame before."""

    def __init__(self, table: MarkTable, first: Scene) -> None:
        self.table = table
        self.first = first
        self.captions: list[str] = []
        self._frames: list[dict[str, object]] = []
        self._first_codes = self._last_codes = table.codes_of(first.board)
        self._last_step: int | None = None
        self._roomy_size = 0

    def add(self, scene: Scene) -> None:
        """A search that has ended repeats its last step while the others go on, and needs no frame for that."""
        if scene.step is not None and scene.step == self._last_step:
            return
        board = cropped(scene.board, self.first.board.box)
        codes = self.table.codes_of(board)
        frame = {"caption": scene.title, "codes": _changed_codes(self._last_codes, codes), **overlays(board)}
        if scene.search:
            frame["search"] = _search(board, scene.search)
        elif not board.readings:
            frame["numbers"] = _by_gaps(sorted(board.numbers.items()))
        self._frames.append({**frame, "names": _names(board, scene), "focus": _focus(board)})
        self.captions.append(scene.title)
        self._last_codes, self._last_step = codes, scene.step
        self._roomy_size = max(self._roomy_size, board_drawing.roomy_size(board, has_nodes=bool(scene.search)))

    def data(self, language: Language) -> dict[str, object]:
        board, grid = self.first.board, self.first.board.grid
        readings = board.readings and np.where(board.readings[1], board.readings[0], np.array(None)).tolist()
        digits = max((len(str(value)) for value in set(readings or ()) - {None}), default=board.number_width)
        heading, listed = self.first.places or ("", ())
        return {
            "width": board.box.width,
            "height": board.box.height,
            "corner": board.corner(),
            "yUp": grid.y_up,
            "codes": self._first_codes.tolist(),
            "costs": list(grid.costs and grid.cut(grid.costs, board.box)),
            "tinted": bool(board.costs),
            "triggers": trigger_data(language, grid, board.box),
            "readings": readings,
            "numberName": board.number_name,
            "figures": self.first.search and self.first.search.figures,
            "numberedFrom": digits and max(LEAST_NUMBERED_CELL, board_drawing.DIGIT_WIDTH * digits),
            "roomySize": self._roomy_size,
            "listHeading": printable(heading),
            "listed": [(None if each.cell is None else board.place(each.cell), each.text) for each in listed],
            "frames": self._frames,
        }


def trigger_data(language: Language, grid: Grid, box: Box) -> list[dict[str, object]]:
    data: list[dict[str, object]] = []
    for trigger, area in triggers_in(grid, box):
        target = f"{trigger.to_map} {xy(trigger.to)}" if trigger.to else trigger.to_map
        words = language.say("trigger of {warp}, to {place}", warp=trigger.name, place=target)
        data.append({"box": (area.left, area.top, area.width, area.height), "words": printable(words)})
    return data


def _names(board: Board, scene: Scene) -> list[tuple[int, list[str]]]:
    """For each place that is listed or occupied, the words for all that is there."""
    listed = [(each.cell, each.name) for each in scene.places[1]] if scene.places else []
    names = defaultdict(list)
    for cell, name in (*scene.occupants, *listed):
        if cell is not None and (place := board.place(cell)) is not None:
            names[place].append(printable(name))
    return list(names.items())


def _search(board: Board, state: SearchState) -> dict[str, object]:
    """A changed node has the columns and rows to its parent. A waiting node has its own column and row."""
    width, box = board.grid.width, board.box
    nodes = (
        (place, (parent % width - cell % width, parent // width - cell // width, *figures))
        for cell, (parent, figures) in sorted(state.changed.items())
        if (place := board.place(cell)) is not None
    )
    waiting = [(cell % width - box.left, cell // width - box.top, *each[1]) for cell, each in state.waiting.items()]
    return {"nodes": _by_gaps(nodes), "waiting": waiting, "heading": state.heading, "why": state.why}


def _focus(board: Board) -> int | None:
    """The place that the keys zoom towards, and where their cursor begins."""
    by_role = {board.marks[board.codes[place]].reads_as: place for place in badges.pieces(board)}
    first_ringed = next((place for place, _ in board_drawing.ringed_places(board)), None)
    return next((by_role[role] for role in ("start", "player", "monster") if role in by_role), first_ringed)


def overlays(board: Board) -> dict[str, object]:
    """What is drawn over the cells of one frame."""
    return {
        "route": list(board_drawing.route_legs(board)),
        "labels": [(place, text, badges.label_fill(board, place)) for place, text in badges.placed_labels(board)],
        "pieces": list(badges.pieces(board)),
        "rings": board_drawing.ringed_places(board),
    }


def _changed_codes(before: NDArray[np.integer], after: NDArray[np.integer]) -> list[tuple[int, int]]:
    places = np.flatnonzero(before != after)
    return list(zip(np.diff(places, prepend=0).tolist(), after[places].tolist(), strict=True))


def _by_gaps(by_place: Iterable[tuple[int, Value]]) -> list[tuple[int, Value]]:
    """The same list with each place given as its distance from the one before, which packs far smaller."""
    gaps, last = [], 0
    for place, value in by_place:
        gaps.append((place - last, value))
        last = place
    return gaps
