"""The page of `connect-four --play`."""

from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.strip import Strip

from rogue_path.games.connect_four import FourResult, connect_four
from rogue_path.games.four_position import COLUMNS, ROWS, SIDES
from rogue_path.screens.app import Page, bind
from rogue_path.screens.background import BackgroundJob
from rogue_path.screens.drawing import Piece, strip
from rogue_path.screens.four_game import FourGame, reply
from rogue_path.screens.terminal import show
from rogue_path.screens.widgets import Canvas, Flow, Words, button
from rogue_path.views.locale import Language
from rogue_path.views.render.layout import RULER_STYLE

STONE_STYLES = {"X": "bold color(231) on color(161)", "O": "bold color(16) on color(221)"}
MARGIN = 2
SLOT_COLUMNS = 4
"""How many columns of the terminal a slot takes, with the bar on its left."""
NUMBERS = range(1, COLUMNS + 1)


class FourPage(Page):
    """The person has the side that is to move after `moves`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *(bind(str(column), f"drop({column})") for column in NUMBERS),
        bind("left,h", "aim(-1)"),
        bind("right,l", "aim(1)"),
        bind("space,enter,down,j", "drop"),
        bind("u", "undo"),
        bind("c", "swap"),
        bind("n", "again"),
    ]
    DEFAULT_CSS = f"""
    FourPage Canvas {{ max-height: {2 * ROWS + 4}; }}
    FourPage .words {{ height: 2; }}
    """

    def __init__(self, language: Language, moves: str, depth: int | None) -> None:
        super().__init__(language)
        self.opening = self.game = FourGame(connect_four(moves, 1).moves)
        self.person = self.game.to_move
        self.column = (COLUMNS + 1) // 2
        self.opponent = BackgroundJob(self, partial(reply, depth=depth))
        self.last_reply: FourResult | None = None
        self.heading = Words(classes="title")
        self.canvas = Canvas()
        self.thoughts = Words(classes="words")
        self.record = Words(classes="line")

    def compose(self) -> ComposeResult:
        language = self.language
        yield from (self.heading, self.canvas, self.thoughts, self.record)
        yield Flow(
            [
                button("space", language.say("drop"), language.say("1-7, or arrows and space")),
                button("u", language.say("undo")),
                button("c", language.say("change sides")),
                button("n", language.say("new game")),
                button("q", language.say("quit")),
            ]
        )

    def action_aim(self, columns: int) -> None:
        self.column = max(1, min(self.column + columns, COLUMNS))
        self.draw()

    def action_drop(self, column: int | None = None) -> None:
        self.column = column or self.column
        if self._is_the_persons_turn and self.game.has_room(self.column):
            self._play_on(self.game.after(self.column))
        self.draw()

    def action_undo(self) -> None:
        """Go back to before the person's last stone."""
        for length in reversed(range(len(self.opening.moves), len(self.game.moves))):
            if SIDES[length % 2] == self.person:
                self.last_reply = None
                self._play_on(FourGame(self.game.moves[:length]))
                return

    def action_swap(self) -> None:
        if not self.game.is_over:
            self.person, self.last_reply = SIDES.replace(self.person, ""), None
            self._play_on(self.game)

    def action_again(self) -> None:
        self.last_reply = None
        self._play_on(self.opening)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if column := self._column_under(event):
            self.action_aim(column - self.column)

    def on_click(self, event: events.Click) -> None:
        if column := self._column_under(event):
            self.action_drop(column)

    def on_answered(self) -> None:
        found = self.opponent.answer
        if found and found.moves == self.game.moves:
            self.last_reply = found
            self._play_on(self.game.after(found.best))

    def on_unmount(self) -> None:
        self.opponent.ask(None)

    def _column_under(self, event: events.MouseEvent) -> int | None:
        column = (event.screen_x - MARGIN) // SLOT_COLUMNS + 1
        return column if column in NUMBERS and self.canvas.region.contains_point(event.screen_offset) else None

    @property
    def _is_the_persons_turn(self) -> bool:
        return self.game.to_move == self.person and not self.game.is_over

    def _play_on(self, game: FourGame) -> None:
        self.game = game
        self.opponent.ask(None if game.is_over or self._is_the_persons_turn else game)
        self.draw()

    def state(self) -> str:
        language, game = self.language, self.game
        if game.winner == self.person:
            return language.say("You win.")
        if game.winner:
            return language.say("The search wins.")
        if game.is_over:
            return language.say("A draw.")
        if self._is_the_persons_turn:
            return language.say("Your move, as {side}.", side=self.person)
        return language.say("The search is thinking.")

    def moves_in_words(self) -> str:
        return self.language.say("Moves: {moves}", moves=self.game.moves) if self.game.moves else ""

    def draw(self) -> None:
        self.heading.show(self.state())
        self.canvas.show(self._board())
        self.thoughts.show(self._reply_in_words(self.last_reply) if self.last_reply else "")
        self.record.show(self.moves_in_words())

    def _reply_in_words(self, found: FourResult) -> str:
        text = self.language.say_counted(
            "The search played {best}: score {score}, {count} node",
            "The search played {best}: score {score}, {count} nodes",
            found.nodes,
            best=found.best,
            score=found.score,
        )
        if found.depth is not None:
            text += self.language.say(" (looking {depth} ahead)", depth=found.depth)
        return text

    def _board(self) -> list[Strip]:
        """The last stone stands in brackets, and four in a row between stars."""
        stones, winning = self.game.stones, self.game.winning_slots
        frames = dict.fromkeys(list(stones)[-1:], "[]") | dict.fromkeys(winning, "**")
        aimed = self.column if self._is_the_persons_turn else None
        lines = [strip(), _row([(" v " if column == aimed else "   ", "bold") for column in NUMBERS], " ")]
        has_room_for_rules = self.canvas.size.height >= 2 * ROWS + 3
        for row in reversed(range(ROWS)):
            slots = [(column, row) for column in NUMBERS]
            lines.append(_row([_stone(stones.get(slot), frames.get(slot, "  ")) for slot in slots], "|"))
            if has_room_for_rules:
                lines.append(_row([("---", RULER_STYLE)] * COLUMNS, "+"))
        return [*lines, _row([(f" {column} ", "") for column in NUMBERS], " ")]


def play(language: Language, moves: str, depth: int | None) -> list[str]:
    """Play a game, and give the lines to leave on the terminal: the moves, and how the game ended."""
    page = FourPage(language, moves, depth)
    show(page)
    return [line for line in (page.moves_in_words(), page.state() if page.game.is_over else "") if line]


def _stone(side: str | None, frame: str) -> Piece:
    return (side.join(frame), STONE_STYLES[side]) if side else ("   ", "")


def _row(slots: list[Piece], bar: str) -> Strip:
    between = (bar, RULER_STYLE)
    return strip((" " * MARGIN, ""), between, *(piece for slot in slots for piece in (slot, between)))
