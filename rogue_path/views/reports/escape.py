"""The best play in the escape game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rogue_path.games.escape import EscapeOutcome, EscapeResult, Positions
from rogue_path.grid import Box
from rogue_path.views.display import Display
from rogue_path.views.locale import Language
from rogue_path.views.report import Picture, Record, Report, attributes
from rogue_path.views.reports.names import interruption_notes
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.frames import frame_stride
from rogue_path.views.scene.key import Key, map_key, present
from rogue_path.views.scene.marks import Mark
from rogue_path.wording import xy

MARGIN = 3


@dataclass
class EscapeReport(Report):
    name: str
    found: EscapeResult

    pictures = (Picture.STILL, Picture.ANIMATION)
    frame_milliseconds = 600

    def records(self) -> Iterator[Record]:
        found = self.found
        line = [each._asdict() for each in found.line]
        effort = attributes(found, "nodes", "interrupted")
        yield {"map": self.name, "outcome": found.outcome, "turns": found.turns, "line": line, **effort}

    def text(self, display: Display) -> Iterator[Scene]:
        language, board = display.language, self._whole_game()
        yield Scene(board, self._title(language), _key(language, board), self._notes(language))

    def still(self, language: Language) -> Scene:
        """Numbers on the player's trail stand in for the list of turns."""
        board = self._whole_game()
        for turn, positions in enumerate(self.found.line, 1):
            place = board.place(board.grid.cell(positions.player))
            if place is not None and board.marks[board.codes[place]] in (marks.PLAYER_TRAIL, marks.SPOT):
                board.numbers.setdefault(place, str(turn))
        board.number_name = language.say("turn")
        board.number_width = max(map(len, board.numbers.values()), default=0)
        key = _key(language, board)
        # A shape would show through the number.
        board.marks = [_without_shape(mark) for mark in board.marks]
        key = [(_without_shape(mark), label) for mark, label in key]
        notes = interruption_notes(language, self.found.interrupted)
        numbers_note = language.say("Numbers are the turn on which the player arrives.")
        return Scene(board, self._title(language), key, notes, numbers_note)

    def animation(self, language: Language) -> Iterator[Scene]:
        played, box = [self.found.start, *self.found.line], self._box()
        nodes = language.say_counted("{count} node", "{count} nodes", self.found.nodes)
        notes = [self._title(language), nodes, *interruption_notes(language, self.found.interrupted)]
        for turn in reversed(range(len(played))[:: -frame_stride(len(played))]):
            board = Board(self.found.grid, box)
            for earlier in played[:turn]:  # a turn at a time, so that a monster's trail shows over one that it follows
                _put_trails(board, [earlier])
            self._put_everyone(board, played[turn])
            if played[turn].player in played[turn].monsters:
                board.put_points(marks.SPOT, [played[turn].player])
            yield Scene(board, language.say("Turn {turn}", turn=turn), _key(language, board), notes)

    def _box(self) -> Box:
        found, grid = self.found, self.found.grid
        visited = [at for each in (found.start, *found.line) for at in (each.player, *each.monsters)]
        return grid.worth_drawing(grid.around(map(grid.cell, visited)), MARGIN)

    def _whole_game(self) -> Board:
        board = Board(self.found.grid, self._box())
        _put_trails(board, self.found.line)
        self._put_everyone(board, self.found.start)
        if self.found.outcome == EscapeOutcome.CAUGHT:
            board.put_points(marks.SPOT, [self.found.line[-1].player])
        return board

    def _put_everyone(self, board: Board, standing: Positions) -> None:
        board.put_points(marks.GOAL, [self.found.goal])
        board.put_points(marks.MONSTER, standing.monsters)
        board.put_points(marks.PLAYER, [standing.player])

    def _title(self, language: Language) -> str:
        turns = self.found.turns
        if self.found.outcome == EscapeOutcome.CAUGHT:
            return language.say("The player is caught on turn {turns}.", turns=turns)
        if self.found.outcome == EscapeOutcome.ESCAPES:
            return language.say("The player escapes on turn {turns}.", turns=turns)
        return language.say_counted("The player survives {count} turn.", "The player survives {count} turns.", turns)

    def _notes(self, language: Language) -> Iterator[str]:
        for turn, positions in enumerate(self.found.line, 1):
            player = xy(positions.player)
            monsters = " ".join(map(xy, positions.monsters))
            yield language.say(
                "Turn {turn}: player {player}, monsters {monsters}", turn=turn, player=player, monsters=monsters
            )
        yield language.say_counted("{count} node", "{count} nodes", self.found.nodes)
        yield from interruption_notes(language, self.found.interrupted)


def _put_trails(board: Board, turns: Sequence[Positions]) -> None:
    board.put_points(marks.MONSTER_TRAIL, (at for each in turns for at in each.monsters))
    board.put_points(marks.PLAYER_TRAIL, (each.player for each in turns))


def _key(language: Language, board: Board) -> Key:
    entries = [
        (marks.PLAYER_TRAIL, language.say("player's trail")),
        (marks.MONSTER_TRAIL, language.say("monsters' trails")),
        (marks.SPOT, language.say("caught here")),
    ]
    return present(entries, [board]) + map_key(language, board)


def _without_shape(mark: Mark) -> Mark:
    """A mark that is to carry a number, without the shape that would show through. The catch gets a frame."""
    if mark == marks.SPOT:
        return mark._replace(shape="frame")
    return mark._replace(shape=None) if mark == marks.PLAYER_TRAIL else mark
