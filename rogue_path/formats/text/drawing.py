"""One map as a file draws it, and its way to a grid. What only an error needs is imported when there is one."""

from dataclasses import replace

from rogue_path.formats.meanings import build_grid
from rogue_path.formats.text.blanks import rectangle
from rogue_path.formats.text.cells import Spelling
from rogue_path.formats.text.legend import BLANK
from rogue_path.formats.text.lines import Line, empty_file
from rogue_path.grid import WALL, Grid, Point, check_size


class Drawing:
    top_left: Point = (0, 0)
    y_up = False

    def __init__(self, rows: list[Line], spelling: Spelling, is_quoted: bool = False) -> None:
        self.rows = rows
        self.spelling = spelling
        self.is_quoted = is_quoted
        self.stray: Line | None = None
        """A line that may be no row, for which the map is refused."""
        self.parts: list[list[Line]] = []
        """The map or maps that are left without such lines."""

    @property
    def is_evident(self) -> bool:
        """Whether this is a map beyond doubt: several rows of several symbols, which all have a meaning."""
        cells = "".join([row.cells for row in self.rows])
        return len(self.rows) > 1 and self.spelling.knows(cells) and bool(cells.strip(cells.strip()[:1] + BLANK))

    def read(self) -> Grid:
        rows, spelling = self.rows, self.spelling
        symbols = "".join([row.cells for row in rows])
        if self.stray or not spelling.knows(symbols) or spelling.leaves_0_in_doubt(symbols):
            from rogue_path.formats.text.remedies import stray_error, symbols_error

            raise stray_error(self.stray, self.parts, rows, spelling) if self.stray else symbols_error(rows, spelling)
        if BLANK in symbols or not symbols or len({len(row.cells) for row in rows}) > 1:
            rows = self._with_blanks_settled(symbols)
            symbols = "".join([row.cells for row in rows])
        width, places = len(rows[0].cells), [(row.number, row.column) for row in rows]
        check_size(width, len(rows))
        codes, costs = spelling.codes_of(symbols), spelling.costs_of(symbols)
        grid = build_grid(codes, costs, width, self._marker_remedy, self.top_left, self.y_up, places)
        return _with_the_other_reading(grid, spelling) if spelling.takes_1_for_wall else grid

    def _with_blanks_settled(self, symbols: str) -> list[Line]:
        spelling = self.spelling
        if not symbols.strip(BLANK):
            raise empty_file()
        rows = rectangle(self.rows, spelling, self.is_quoted)
        cells = [row.cells for row in rows]
        if BLANK in spelling.named or spelling.has_blank_floor("".join([row.strip(BLANK) for row in cells])):
            return rows
        border = [cells[0], cells[-1], *(row[0] + row[-1] for row in cells)]
        if BLANK in "".join(border if BLANK in spelling.alphabet else cells):
            from rogue_path.formats.text.remedies import blank_error

            raise blank_error(rows, spelling)
        return rows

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
    is_walled = border.count(WALL) == len(border) > 0 and grid.floor_count > 0
    doubt = "" if spelling.is_stated or is_walled else f"1 was taken for wall and 0 for floor. {remedy}"
    return replace(grid, wall_remedy=remedy, doubt=doubt)
