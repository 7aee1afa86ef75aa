"""What a picture is drawn on. Pages are laid out once, in pixels, for any surface."""

from collections.abc import Callable, Sequence
from typing import Protocol

from rogue_path.views.scene.board import Board
from rogue_path.views.scene.marks import Mark

TITLE_SIZE, TEXT_SIZE, SMALL_SIZE = 18, 14, 12
WHITE, INK, FAINT = "#ffffff", "#1b1f27", "#666c78"

Pixel = tuple[int, int]
TextWidth = Callable[[str, int], int]
"""Gives the width of a line of text at a size."""


class Surface(Protocol):
    """Pixels or SVG elements to draw on. `at` is a top left corner, except in `write`."""

    width_of: TextWidth

    def write(self, at: Pixel, text: str, size: int, ink: str, align: float = 0) -> None:
        """`at` is halfway up the line. `align` is 0 to begin there, 0.5 to be centred on it, and 1 to end there."""

    def rectangle(self, at: Pixel, width: int, height: int, fill: str) -> None: ...

    def line(self, points: Sequence[Pixel], ink: str, stroke: int) -> None: ...

    def ring(self, centre: Pixel, radius: int, ink: str, stroke: int) -> None: ...

    def tile(self, at: Pixel, mark: Mark, size: int) -> None: ...

    def arrowhead(self, at: Pixel, step: tuple[int, int], size: int, ink: str) -> None: ...

    def cells(self, at: Pixel, board: Board, size: int) -> None:
        """Draw a tile for each cell, tinted by its terrain cost."""


def outline(surface: Surface, at: Pixel, width: int, height: int, ink: str, stroke: int = 1) -> None:
    """Draw a line just outside a rectangle."""
    x, y = at
    for edge in (y - stroke, y + height):
        surface.rectangle((x - stroke, edge), width + 2 * stroke, stroke, ink)
    for edge in (x - stroke, x + width):
        surface.rectangle((edge, y), stroke, height, ink)
