"""The blocks of a report as lines of text, for a pipe or a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from rogue_path.encoding import fold
from rogue_path.formats.text.legend import ALPHABETS
from rogue_path.grid import FLOOR
from rogue_path.views.display import Display
from rogue_path.views.render import piped
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Block, Figure, Scene, SideBySide, TextTable
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.costs import cost_marks, hides_costs
from rogue_path.views.scene.key import Key, present
from rogue_path.wording import xy

if TYPE_CHECKING:
    from typing import Protocol

    class TextLayout(Protocol):
        """What the modules `piped` and `terminal` both do."""

        def draw(self, display: Display, board: Board) -> list[str]: ...
        def key_lines(self, display: Display, key: Key) -> list[str]: ...
        def side_by_side(self, display: Display, boards: Sequence[tuple[str, Board]]) -> list[str]: ...


def block_lines(display: Display, block: Block) -> Iterable[str]:
    match block:
        case str():
            return [block]
        case Board():
            # The rows are joined, since a trace has many boards and one write is quicker than a write a row.
            return ["\n".join(_layout(display).draw(display, block))]
        case Scene():
            return _scene_lines(display, block)
        case Figure():
            return _figure_lines(display, block)
        case SideBySide():
            return _side_by_side_lines(display, block)
        case TextTable():
            from rogue_path.views.render.ruled_table import table_lines

            return table_lines(display, block)
        case list():
            return _key_lines(display, block)


def _layout(display: Display) -> TextLayout:
    if not display.is_terminal:
        return piped
    from rogue_path.views.render import terminal

    return terminal


def _key_lines(display: Display, key: Key) -> list[str]:
    """Water is left out of a key without colour, since only its colour tells it from other floor."""
    return _layout(display).key_lines(display, [each for each in key if display.colour or each[0] != marks.WATER])


def _scene_lines(display: Display, scene: Scene) -> Iterator[str]:
    display = display.fitted(scene.board.box.width)
    yield scene.title
    yield _map_line(display, scene.board)
    yield from _layout(display).draw(display, scene.board)
    yield from _key_lines(display, present(scene.key, [scene.board]) + _key_to_marks_with_costs(display, scene))
    yield from map(display.wrapped, scene.notes)


def _figure_lines(display: Display, figure: Figure) -> Iterator[str]:
    display = display.fitted(figure.board.box.width)
    legend = _unusual_symbols(display, figure.board, only_costs=True)
    yield figure.caption + _header(figure.board, legend)
    yield from _layout(display).draw(display, figure.board)
    if figure.key:
        yield from _key_lines(display, figure.key)


def _side_by_side_lines(display: Display, block: SideBySide) -> list[str]:
    layout = _layout(display)
    if block.key is None:
        return layout.side_by_side(display, block.boards)
    _, first = block.boards[0]
    display = display.fitted_several(first.box.width, len(block.boards))
    key = present(block.key, [board for _, board in block.boards])
    return ["Map:" + _header(first), *layout.side_by_side(display, block.boards), *_key_lines(display, key)]


def _map_line(display: Display, board: Board) -> str:
    if board.grid.costs and hides_costs(board):
        return f"Map: top-left={xy(board.corner())} {_y_direction(board)} costs=hidden"
    legend = _unusual_symbols(display, board)
    if not (legend and display.is_terminal):
        return "Map:" + _header(board, legend)
    # A person would take the legend for the key, so the line says what it is for. Its words must end in "map:".
    purpose = display.language.say("To read back as a map:")
    return f"{purpose} top-left={xy(board.corner())} {_y_direction(board)} legend: {legend}"


def _y_direction(board: Board) -> str:
    return "y=up" if board.grid.y_up else "y=down"


def _header(board: Board, legend: str = "") -> str:
    """The coordinates and legend that are needed to read the rows back as a map, if any are."""
    grid = board.grid
    has_plain_coordinates = board.corner() == (0, 0) and board.box == grid.box and not grid.y_up
    if has_plain_coordinates and not legend:
        return ""
    first, last = grid.corners(board.box)
    header = f" top-left={xy(first)} bottom-right={xy(last)} {_y_direction(board)}"
    return f"{header} legend: {legend}" if legend else header


def _unusual_symbols(display: Display, board: Board, only_costs: bool = False) -> str:
    """A legend of the symbols on the board that a reader of maps would not know."""
    plain = [] if only_costs else [mark for mark in board.marks if board.shows(mark)]
    symbols_by_meaning: dict[str, str] = {}
    for mark in (*plain, *cost_marks(board).values()):
        symbol = mark.symbol(display.ascii)
        is_known = ALPHABETS["text"].get(fold(symbol)) == mark.reads_as or (mark.cost > 1 and mark.reads_as == "floor")
        meanings = [] if is_known else [mark.reads_as]
        meanings += [f"cost{mark.cost}"] if mark.cost > 1 else []
        for meaning in meanings:
            symbols_by_meaning[meaning] = symbols_by_meaning.get(meaning, "") + symbol
    return ",".join(f"{meaning}={symbols}" for meaning, symbols in symbols_by_meaning.items())


def _key_to_marks_with_costs(display: Display, scene: Scene) -> Key:
    """A key to the marks that take another symbol on a cell with a cost."""
    labels = {mark: label.partition(":")[0] for mark, label in scene.key}
    key = []
    for (code, cost), mark in cost_marks(scene.board).items():
        plain = scene.board.marks[code]
        if code != FLOOR and mark.ascii != plain.ascii and plain in labels:
            key.append((mark, display.language.say("{label}, cost {cost}", label=labels[plain], cost=cost)))
    return key
