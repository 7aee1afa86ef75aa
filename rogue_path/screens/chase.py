"""The page of `chase --play`."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType

from rogue_path.monsters.chase import HIT, WAIT, Chase, Turn
from rogue_path.screens.app import Page, bind
from rogue_path.screens.drawing import board_strips, cells_that_fit, cost_strips, key_strips, position_at
from rogue_path.screens.terminal import show
from rogue_path.screens.widgets import Canvas, Flow, Words
from rogue_path.views.locale import Language
from rogue_path.views.reports.turns import TRAIL_TURNS, as_drawn, turn_picture, view_of
from rogue_path.views.scene.board import Board

KEYS_BY_MOVE = {"L": "left,h", "R": "right,l", "U": "up,k", "D": "down,j", HIT: "a", WAIT: "space"}


class ChasePage(Page):
    """A page that adds each turn to `played`. It closes when the chase is over or the player is at the goal."""

    BINDINGS: ClassVar[list[BindingType]] = [bind(keys, f"play('{move}')") for move, keys in KEYS_BY_MOVE.items()]
    DEFAULT_CSS = """
    ChasePage .key { max-height: 5; }
    ChasePage .events { min-height: 2; max-height: 35%; }
    """

    def __init__(self, language: Language, chase: Chase, played: list[Turn], most_turns: int) -> None:
        super().__init__(language)
        self.chase = chase
        self.grid = as_drawn(chase.world.grid, played[0])
        self.played = played
        self.most_turns = most_turns
        self.board: Board | None = None
        self.heading = Words(classes="title")
        self.canvas = Canvas()
        self.key = Flow(classes="key")
        self.events = Words(classes="events")

    @property
    def is_over(self) -> bool:
        turn = self.chase.turn
        return self.chase.over or turn.number >= self.most_turns or turn.player == self.grid.goal

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.canvas, self.key, self.events)
        yield Words(self.language.say("arrows or h j k l: move   a: hit   space: wait   q: quit"), classes="line")

    def action_play(self, move: str) -> None:
        if self.is_over:
            return
        self.played.append(self.chase.step(move))
        if self.is_over:
            self.dismiss()
        else:
            self.draw()

    def on_click(self, event: events.Click) -> None:
        if self.board and event.widget is self.canvas:
            position = position_at(self.board.grid, self.board.box, event.screen_offset - self.canvas.region.offset)
            if self.board.box.holds(*position):
                self.action_play(self._move_for(position))

    def _move_for(self, position: tuple[int, int]) -> str:
        """A click on a monster hits, one on the player waits, and any other steps towards it."""
        grid, turn = self.grid, self.chase.turn
        if any(monster.hp > 0 and grid.position(monster.at) == position for monster in turn.monsters):
            return HIT
        column, row = grid.position(turn.player)
        across, down = position[0] - column, position[1] - row
        if across == down == 0:
            return WAIT
        if abs(across) >= abs(down):
            return "R" if across > 0 else "L"
        return "D" if down > 0 else "U"

    def draw(self) -> None:
        grid = self.grid
        box = view_of(grid, self.played[-1], *cells_that_fit(grid, self.canvas.size))
        scene = turn_picture(self.language, grid, self.played[-TRAIL_TURNS - 1 :], box)
        self.board = scene.board
        self.heading.show(scene.title)
        self.canvas.show(board_strips(scene.board))
        self.key.show(key_strips(scene.key) + cost_strips(self.language, grid))
        self.events.show_lines(scene.notes)


def play(language: Language, chase: Chase, script: str, most_turns: int) -> list[Turn]:
    """Play the script's moves, and then the keyboard's."""
    page = ChasePage(language, chase, list(chase.run(script, min(len(script), most_turns))), most_turns)
    if not page.is_over:
        show(page)
    return page.played
