"""The page of `trace --step`."""

from itertools import zip_longest
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size
from textual.strip import Strip

from rogue_path.screens.app import Page, bind
from rogue_path.screens.drawing import board_strips, cells_that_fit, cost_strips, key_strips, label_width, strip
from rogue_path.screens.walkthrough import Walkthrough
from rogue_path.screens.widgets import GUTTER, Canvas, Flow, Words, button
from rogue_path.views.scene.key import node_key

OPEN_LIST_COLUMNS = 27
LEAST_COLUMN = 3
ARROW_PITCH = 3


class StepperPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("space,enter,ctrl+j,l,j,right,down", "move(1)"),
        bind("b,h,k,left,up", "move(-1)"),
        bind("home", "first"),
        bind("end", "last"),
    ]
    DEFAULT_CSS = "StepperPage .subtitle { height: 2; }"

    def __init__(self, walk: Walkthrough) -> None:
        super().__init__(walk.language)
        self.walk = walk
        self.heading = Words(classes="title")
        self.reason = Words(classes="subtitle")
        self.canvas = Canvas()

    def compose(self) -> ComposeResult:
        language = self.language
        yield from (self.heading, self.reason, self.canvas)
        yield Flow(key_strips(node_key(language)) + cost_strips(language, self.walk.replay.grid))
        yield Flow(
            [
                button("space", language.say("on"), language.say("space or right")),
                button("b", language.say("back"), language.say("b or left")),
                button("home", language.say("first"), "Home"),
                button("end", language.say("last"), "End"),
                button("q", language.say("quit")),
            ]
        )

    def action_move(self, frames: int) -> None:
        self.walk.go_to(self.walk.number + frames)
        self.draw()

    def action_first(self) -> None:
        self.action_move(-self.walk.frames)

    def action_last(self) -> None:
        self.action_move(self.walk.frames)

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)

    def draw(self) -> None:
        self.heading.show(self.walk.title)
        self.reason.show(self.walk.subtitle)
        width, height = self.canvas.size
        open_list = [
            strip((self.walk.open_list.heading, "bold")),
            *_in_columns(self.walk.open_rows(max(height - 2, 0))),
        ]
        taken = max(OPEN_LIST_COLUMNS, open_list[-1].cell_length)
        self.canvas.show(_beside(self._grids(width - taken - GUTTER, height), open_list))

    def _grids(self, width: int, height: int) -> list[Strip]:
        """Draw the two grids beside each other if they fit whole, or else one above the other."""
        walk, replay = self.walk, self.walk.replay
        f_pitch = replay.number_width + 1
        fit_beside = (f_pitch + ARROW_PITCH) * replay.box.width + 2 * label_width(replay.grid) + GUTTER <= width
        room = Size(width, (height if fit_beside else height // 2) - 1)  # less a line for the caption
        boards = walk.boards(walk.view(*cells_that_fit(replay.grid, room, f_pitch)))
        pitches = f_pitch, ARROW_PITCH if fit_beside else f_pitch
        numbers, arrows = (
            [strip((caption, "bold")), *board_strips(board, pitch=pitch)]
            for (caption, board), pitch in zip(boards, pitches, strict=True)
        )
        return _beside(numbers, arrows) if fit_beside else numbers + arrows


def _in_columns(rows: list[list[str]]) -> list[Strip]:
    widths = [max(LEAST_COLUMN, *map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = (
        " ".join(" " * (width - cell_len(text)) + text for text, width in zip(row, widths, strict=True)) for row in rows
    )
    return [strip((line, "")) for line in lines]


def _beside(left: list[Strip], right: list[Strip]) -> list[Strip]:
    width = max(line.cell_length for line in left) + GUTTER
    pairs = zip_longest(left, right, fillvalue=strip())
    return [Strip.join([one, strip((" " * (width - one.cell_length), "")), other]) for one, other in pairs]
