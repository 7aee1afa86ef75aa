"""One row of a query table."""

from dataclasses import dataclass, field

from rogue_path.grid import Point

LENGTH_TOLERANCE = 0.01


@dataclass(slots=True)
class Query:
    """A click, and where the table says so, whether it walks or how long its shortest route is."""

    start: Point
    goal: Point
    walks: bool | None = None
    length: float | None = None
    line: int | None = None
    map_size: tuple[int, int] | None = None
    cells: tuple[int, int] = field(default=(-1, -1), compare=False)
    """The cells of the start and the goal, once the query has been checked against a map."""

    @property
    def expected(self) -> bool | float | None:
        return self.walks if self.length is None else self.length

    def is_met_by(self, walked_length: float | None) -> bool | None:
        """Whether a move of this length, or a refused one, is the expected answer. None if none is expected."""
        if self.length is None:
            return None if self.walks is None else self.walks == (walked_length is not None)
        return walked_length is not None and abs(walked_length - self.length) <= LENGTH_TOLERANCE
