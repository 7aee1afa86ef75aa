"""A map as a reader hands it over: the grid, and beside it what the reader has to say about it."""

from collections.abc import Sequence
from typing import NamedTuple

from rogue_path.errors import NoMarkerError, RoguePathError, Words, sentences
from rogue_path.grid import WALL, Grid, Point


class Reading(NamedTuple):
    grid: Grid
    notes: tuple[Words, ...] = ()
    """What the reader left out or took for granted, which the user is always told."""
    doubt: Words = ""
    """The note that floor and wall may be the other way round. A start that the user typed settles that."""
    wall_remedy: Words = ""
    """Advice for someone who would stand on a wall, such as another way to read the file."""
    wall_remedy_cells: bytes = b""
    """Empty if that advice concerns every wall, or else 1 for each cell that it concerns."""
    row_places: Sequence[tuple[int, int]] = ()
    """For a text file, the line and the column at which each row begins."""

    @property
    def is_printout_of_a_game(self) -> bool:
        """Whether the map was read from text, and has the game's coordinates, which only a printout's header gives."""
        return self.grid.y_up and bool(self.row_places)

    def to_tell(self, has_typed_start: bool = False) -> list[Words]:
        return [*self.notes, self.doubt] if self.doubt and not has_typed_start else list(self.notes)

    def place_in_file(self, point: Point) -> tuple[int, int] | tuple[None, None]:
        """The line and column at which a text file draws a point."""
        if not self.row_places:
            return None, None
        column, row = self.grid.position(point)
        line, first_column = self.row_places[row]
        return line, first_column + column

    def explain(self, error: BaseException) -> None:
        """Add what the reader knows to an error about this map: the place in the file, and advice about a wall."""
        if isinstance(error, NoMarkerError):
            error.line, error.column = self.place_in_file(self.grid.top_left)
        if not isinstance(error, RoguePathError) or error.point is None or not self.grid.is_on_map(error.point):
            return
        if error.line is None:
            error.line, error.column = self.place_in_file(error.point)
        cell = self.grid.cell(error.point)
        is_concerned = self.wall_remedy_cells[cell] if self.wall_remedy_cells else self.grid.cells[cell] == WALL
        if self.wall_remedy and is_concerned:
            error.words = sentences(error.words, self.wall_remedy)
