"""The key under a board, which says what its marks mean."""

from collections.abc import Sequence

from rogue_path.grid import FLOOR
from rogue_path.views.locale import Language
from rogue_path.views.scene import marks
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.costs import cost_marks
from rogue_path.views.scene.marks import Mark

Key = list[tuple[Mark, str]]

MOST_COSTS_IN_KEY = 9


def present(key: Key, boards: Sequence[Board]) -> Key:
    """The entries of a key whose marks are shown on any of the boards."""
    return [(mark, label) for mark, label in key if any(board.shows(mark) for board in boards)]


def map_labels(language: Language) -> dict[Mark, str]:
    return {
        marks.START: language.say("start"),
        marks.GOAL: language.say("goal"),
        marks.PLAYER: language.say("player"),
        marks.MONSTER: language.say("monster"),
        marks.FLOOR: language.say("floor"),
        marks.WATER: language.say("water"),
        marks.WALL: language.say("wall"),
        marks.GAP: language.say("gap"),
    }


def map_key(language: Language, board: Board, floor: str | None = None) -> Key:
    """The markers and terrain that the board shows. `floor` is another label for the floor."""
    labels = map_labels(language) | ({marks.FLOOR: floor} if floor else {})
    return present(list(labels.items()), [board]) + cost_key(language, board)


def cost_key(language: Language, board: Board) -> Key:
    """A key to the board's terrain costs. If they are very many, it has a few from the least to the greatest."""
    plain = [mark for (code, _), mark in cost_marks(board).items() if code == FLOOR]
    if len(plain) > MOST_COSTS_IN_KEY:
        plain = [plain[number * (len(plain) - 1) // (MOST_COSTS_IN_KEY - 1)] for number in range(MOST_COSTS_IN_KEY)]
    return [(mark, language.say("cost {cost}", cost=mark.cost)) for mark in plain]


def node_key(language: Language, changes: bool = True) -> Key:
    """A key to the nodes of a search, with or without the `changes` that one step made."""
    changed = [(marks.EXPANDED, language.say("expanded")), (marks.CHANGED, language.say("new or improved"))]
    lists = [(marks.OPEN, language.say("open")), (marks.CLOSED, language.say("closed"))]
    return changed + lists if changes else lists
