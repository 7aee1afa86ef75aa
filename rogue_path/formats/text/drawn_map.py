"""Turning the rows of one drawn map into a grid. The code for blanks and for errors is imported only if needed."""

import re
from collections.abc import Callable

from rogue_path.errors import MapError, Words, sentences
from rogue_path.formats.content import empty_file
from rogue_path.formats.meanings import build_reading
from rogue_path.formats.reading import Reading
from rogue_path.formats.text.cells import Spelling
from rogue_path.formats.text.legend import BLANK
from rogue_path.formats.text.lines import HEAD, Line, symbols_in
from rogue_path.grid import Point, check_size
from rogue_path.wording import phrase

_WORD = r"[^\W\d_]{3}"


class DrawnMap:
    top_left: Point = (0, 0)
    y_up = False

    def __init__(
        self,
        rows: list[Line],
        spelling: Spelling,
        is_quoted: bool = False,
        refusal: Callable[[], MapError] | None = None,
    ) -> None:
        """`refusal` makes an error that is raised only when this map is read, so that the file's others still open."""
        self.rows, self.spelling, self.is_quoted, self.refusal = rows, spelling, is_quoted, refusal

    @property
    def is_evident(self) -> bool:
        """Whether this is a map beyond doubt: several rows of several symbols, which all have a meaning."""
        cells = symbols_in(self.rows)
        return len(self.rows) > 1 and self.spelling.knows(cells) and bool(cells.strip(cells.strip()[:1] + BLANK))

    @property
    def is_likely(self) -> bool:
        """Whether this is meant as a map, though some symbols may have no meaning. Banners and comments are not."""
        rows = [row.cells.strip(BLANK)[:HEAD] for row in self.rows]
        if len(rows) < 2 or self.is_evident:
            return self.is_evident or (self._has("wall") and self._has("start") and self._has("goal"))
        if all(row.startswith("# ") for row in rows) or any(BLANK in row and re.search(_WORD, row) for row in rows):
            return False
        cells = "".join(rows).replace(BLANK, "")
        is_mostly_known = 3 * sum(map(cells.count, self.spelling.alphabet)) >= 2 * len(cells)
        begins_with_cells = 2 * sum(self.spelling.knows(row[:1]) for row in rows) > len(rows)
        if is_mostly_known and begins_with_cells:
            return self._has("wall") and self._has("floor", "start", "goal", "player")
        frame = {*rows[0], *rows[-1], *(end for row in rows for end in (row[:1], row[-1:]))}
        return len(frame) == 1 < len(set(cells)) and len(set(map(len, rows))) == 1 and BLANK not in "".join(rows)

    def _has(self, *meanings: str) -> bool:
        return any(symbol in row.cells for symbol in self.spelling.meaning(*meanings) for row in self.rows)

    def read(self) -> Reading:
        if self.refusal:
            raise self.refusal()
        rows, symbols = self.rows, symbols_in(self.rows)
        spelling = self.spelling.completed_for(symbols)
        if spelling is None or spelling.leaves_0_in_doubt(symbols):
            from rogue_path.formats.text.remedies import symbols_error

            raise symbols_error(rows, spelling or self.spelling)
        notes: tuple[Words, ...] = ()
        if BLANK in symbols or not symbols or len({len(row.cells) for row in rows}) > 1:
            rows, notes = self._with_blanks_settled(symbols, spelling)
            symbols = symbols_in(rows)
        width, places = len(rows[0].cells), [(row.number, row.column) for row in rows]
        check_size(width, len(rows))
        codes, costs = spelling.codes_of(symbols), spelling.costs_of(symbols)
        reading = build_reading(codes, costs, width, self._marker_remedy, self.top_left, self.y_up, places, notes)
        if spelling.kind != "digits":
            return reading
        from rogue_path.formats.digits import with_assumptions

        unnamed = (digit for digit in "1023" if digit not in spelling.named and digit in symbols)
        assumed = {digit: spelling.alphabet[digit] for digit in unnamed}
        may_be_saved = spelling.separator == "," and not (self.is_quoted or spelling.legend)
        return with_assumptions(reading, assumed, spelling.given, spelling.is_stated, may_be_saved)

    def _with_blanks_settled(self, symbols: str, spelling: Spelling) -> tuple[list[Line], tuple[Words, ...]]:
        """The rows cut to one length, and a note for each empty column that was left out and may have been cells."""
        from rogue_path.formats.text.blanks import has_unclear_blank, open_sides, rectangle

        if not symbols.strip(BLANK):
            raise empty_file()
        sides, is_blank_named = open_sides(self.rows, spelling), BLANK in spelling.named
        rows = rectangle(self.rows, spelling, self.is_quoted or (is_blank_named and bool(sides)))
        if not is_blank_named and has_unclear_blank([row.cells for row in rows], spelling):
            from rogue_path.formats.text.remedies import blank_error

            raise blank_error(rows, spelling)
        lost = [side for side in sides if side not in open_sides(rows, spelling)]
        return rows, (_columns_left_out(lost),) if lost else ()

    def _marker_remedy(self, role: str) -> Words:
        from rogue_path.formats.text.remedies import ask_about_symbols

        symbols = ask_about_symbols(self.rows, self.spelling, self.spelling.meaning(role))
        return sentences(phrase("remove one, or give the symbol another meaning"), symbols)


def _columns_left_out(sides: list[str]) -> Words:
    names = {"first": phrase("first"), "last": phrase("last"), "first last": phrase("first and last")}
    return phrase(
        "the empty {side} column was left out. If it is part of the map, put wall=space or floor=space in the legend; "
        "if not, remove the spare separators",
        side=names[" ".join(sides)],
    )
