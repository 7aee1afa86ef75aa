"""How text is to come out: its language, its symbols, and whether a terminal shows it."""

from typing import NamedTuple

from rogue_path.rules import Algorithm, Rules
from rogue_path.views.locale import Language

# The columns that a board's y and the space after it take.
BESIDE_A_BOARD = 5
# Above this straight cost, f and other costs are too long to read, and are shown in straight steps.
SCALED_FROM = 10_000


class Display(NamedTuple):
    language: Language = Language.ENGLISH
    ascii: bool = False
    columns: int | None = None
    """The terminal's width, or None for a pipe or a file."""
    colour: bool = False
    narrow: bool = False
    """Whether a terminal gives a cell one column, though it has room for two."""

    @property
    def is_terminal(self) -> bool:
        return self.columns is not None

    def in_a_file(self) -> "Display":
        return Display(self.language, self.ascii)

    def wrapped(self, note: str) -> str:
        if self.columns is None:
            return note
        from textwrap import fill

        return fill(note, self.columns)

    def fitted(self, cells_across: int) -> "Display":
        """This display in ASCII, which is half as wide, if a map would not fit the terminal otherwise."""
        if self.columns is not None and 2 * cells_across >= self.columns:
            return self._replace(ascii=True)
        return self

    def fitted_several(self, cells_across: int, boards: int) -> "Display":
        """This display made narrow, if the boards would otherwise run down the terminal in more than two rows."""
        if self.columns is not None and (2 * cells_across + BESIDE_A_BOARD) * ((boards + 1) // 2) > self.columns:
            return self._replace(ascii=True, narrow=True)
        return self


def cost_unit(rules: Rules) -> int:
    is_scaled = rules.straight_cost > SCALED_FROM and rules.algorithm != Algorithm.BFS
    return rules.straight_cost if is_scaled else 1


def in_units(cost: int, unit: int) -> str:
    return str(cost) if unit == 1 else f"{cost / unit:.1f}"
