"""One map as a file draws it, and its way to a grid. What only an error needs is imported when there is one."""

from collections.abc import Callable
from dataclasses import replace

from rogue_path.errors import MapError
from rogue_path.formats.meanings import build_grid
from rogue_path.formats.text.blanks import has_unclear_blank, open_sides, rectangle
from rogue_path.formats.text.cells import Spelling
from rogue_path.formats.text.legend import BLANK
from rogue_path.formats.text.lines import Line, empty_file, symbols_in
from rogue_path.grid import FLOOR, WALL, Grid, Point, check_size

_LEFT_OUT = (
    "the empty {side} column was left out. If it is part of the map, put wall=space or floor=space in the legend; "
    "if not, remove the spare separators"
)


class Drawing:
    top_left: Point = (0, 0)
    y_up = False

    def __init__(
        self,
        rows: list[Line],
        spelling: Spelling,
        is_quoted: bool = False,
        refusal: Callable[[], MapError] | None = None,
    ) -> None:
        """A `refusal` waits until this map is read, so that the file's other maps still open."""
        self.rows, self.spelling, self.is_quoted, self.refusal = rows, spelling, is_quoted, refusal

    @property
    def is_evident(self) -> bool:
        """Whether this is a map beyond doubt: several rows of several symbols, which all have a meaning."""
        cells = symbols_in(self.rows)
        return len(self.rows) > 1 and self.spelling.knows(cells) and bool(cells.strip(cells.strip()[:1] + BLANK))

    def read(self) -> Grid:
        rows, spelling = self.rows, self.spelling
        if self.refusal:
            raise self.refusal()
        symbols = symbols_in(rows)
        if not spelling.knows(symbols) or spelling.leaves_0_in_doubt(symbols):
            from rogue_path.formats.text.remedies import symbols_error

            raise symbols_error(rows, spelling)
        left_out = ""
        if BLANK in symbols or not symbols or len({len(row.cells) for row in rows}) > 1:
            rows, left_out = self._with_blanks_settled(symbols)
            symbols = symbols_in(rows)
        width, places = len(rows[0].cells), [(row.number, row.column) for row in rows]
        check_size(width, len(rows))
        codes, costs = spelling.codes_of(symbols), spelling.costs_of(symbols)
        grid = build_grid(codes, costs, width, self._marker_remedy, self.top_left, self.y_up, places)
        grid = replace(grid, left_out=left_out) if left_out else grid
        return _with_the_other_reading(grid, spelling) if spelling.takes_1_for_wall else grid

    def _with_blanks_settled(self, symbols: str) -> tuple[list[Line], str]:
        """Rows of one length, and a note of any empty column that may have been cells."""
        spelling = self.spelling
        if not symbols.strip(BLANK):
            raise empty_file()
        sides, is_blank_named = open_sides(self.rows, spelling), BLANK in spelling.named
        rows = rectangle(self.rows, spelling, self.is_quoted or (is_blank_named and bool(sides)))
        if not is_blank_named and has_unclear_blank([row.cells for row in rows], spelling):
            from rogue_path.formats.text.remedies import blank_error

            raise blank_error(rows, spelling)
        lost = [side for side in sides if side not in open_sides(rows, spelling)]
        return rows, _LEFT_OUT.format(side=" and ".join(lost)) if lost else ""

    def _marker_remedy(self, role: str) -> str:
        from rogue_path.formats.text.remedies import ask_for_meanings

        symbols = ask_for_meanings(self.rows, self.spelling, self.spelling.meaning(role))
        return f"remove one, or give the symbol another meaning. {symbols}"


def _with_the_other_reading(grid: Grid, spelling: Spelling) -> Grid:
    """Many programs write 1 for floor, and nothing in a grid of digits says which way round it is."""
    from rogue_path.formats.text.remedies import amended

    remedy = f"If 1 is the floor in this map, give {amended(spelling, {'0': 'wall', '1': 'floor'})}"
    cells, width = grid.cells, grid.width
    border = cells[:width] + cells[-width:] + cells[::width] + cells[width - 1 :: width]
    is_walled = border.count(WALL) == len(border) > 0 and FLOOR in cells
    doubt = "" if spelling.is_stated or is_walled else f"1 was taken for wall and 0 for floor. {remedy}"
    return replace(grid, wall_remedy=remedy, doubt=doubt)
