"""SVG pictures. They hold no script, style sheet or link, so that a wiki takes them."""

from collections import defaultdict
from collections.abc import Sequence
from html import escape
from math import ceil
from unicodedata import east_asian_width

import numpy as np

from rogue_path.files import SIGNATURE
from rogue_path.views.render import shapes
from rogue_path.views.render.framing import Framing
from rogue_path.views.render.page import PICTURE_PIXELS, PageLayout
from rogue_path.views.render.surface import WHITE, Pixel, TextWidth
from rogue_path.views.report import Report
from rogue_path.views.scene import costs
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.marks import Mark

FONTS = "Helvetica, Arial, 'Liberation Sans', sans-serif"
ANCHORS = {0: "", 0.5: ' text-anchor="middle"', 1: ' text-anchor="end"'}
# The distance from the middle of a line down to its baseline, in ems. Not every viewer knows `dominant-baseline`.
BASELINE = 0.35
# Letters are set at this size and scaled down, since viewers enlarge a font that seems too small to read.
LETTER_GRID = 100
NARROW_LETTERS, BROAD_LETTERS = " !'(),-./:;I[]fijlrt|", "%@MWmw"


def render(report: Report, framing: Framing) -> list[bytes]:
    panels = framing.still(report)
    page = PageLayout(panels, framing, PICTURE_PIXELS, width_of)
    surface = SvgSurface()
    surface.rectangle((0, 0), page.width, page.height, WHITE)
    page.draw(surface)
    title = ": ".join(filter(None, (framing.heading, panels.title)))
    body = f"<title>{escape(title)}</title>\n{surface.markup()}"
    picture = element(page.width, page.height, body, f'xml:lang="{framing.language}" role="img"')
    return [f'<?xml version="1.0" encoding="UTF-8"?>\n<!-- {SIGNATURE} -->\n{picture}\n'.encode()]


def element(width: int, height: int, body: str, attributes: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'font-family="{FONTS}" {attributes}>\n{body}\n</svg>'
    )


def width_of(text: str, size: int) -> int:
    """A generous guess at a text's width, since the reader's font is not known."""
    return ceil(size * sum(map(_ems, text)))


def _ems(letter: str) -> float:
    if letter in BROAD_LETTERS or east_asian_width(letter) in "WFA":
        return 1
    return 0.36 if letter in NARROW_LETTERS else 0.74 if letter.isupper() else 0.61


class SvgSurface:
    def __init__(self) -> None:
        self.width_of: TextWidth = width_of
        self._elements: list[str] = []
        self._patterns: dict[Mark, str] = {}

    def markup(self) -> str:
        """All that has been drawn, after the patterns that it uses."""
        patterns = (
            f'<pattern id="{name}" width="1" height="1" patternUnits="userSpaceOnUse">{_tile(mark)}</pattern>'
            for mark, name in self._patterns.items()
        )
        return "\n".join(("<defs>", *patterns, "</defs>", *self._elements))

    def write(self, at: Pixel, text: str, size: int, ink: str, align: float = 0) -> None:
        place = f'x="{at[0]}" y="{at[1] + round(size * BASELINE)}"'
        self._elements.append(f'<text {place} font-size="{size}" fill="{ink}"{ANCHORS[align]}>{escape(text)}</text>')

    def rectangle(self, at: Pixel, width: int, height: int, fill: str) -> None:
        self._elements.append(f'<path d="M{at[0]} {at[1]}h{width}v{height}h-{width}z" fill="{fill}"/>')

    def line(self, points: Sequence[Pixel], ink: str, stroke: int) -> None:
        listed = " ".join(f"{x},{y}" for x, y in points)
        self._elements.append(f'<polyline points="{listed}" {_stroked(ink, stroke)} stroke-linejoin="round"/>')

    def ring(self, centre: Pixel, radius: int, ink: str, stroke: int) -> None:
        self._elements.append(f'<circle cx="{centre[0]}" cy="{centre[1]}" r="{radius}" {_stroked(ink, stroke)}/>')

    def tile(self, at: Pixel, mark: Mark, size: int) -> None:
        self._elements.append(f"<g {_placed(at, size)}>{_tile(mark)}</g>")

    def arrowhead(self, at: Pixel, step: tuple[int, int], size: int, ink: str) -> None:
        corners = " ".join(f"{at[0] + x * size:.1f},{at[1] + y * size:.1f}" for x, y in shapes.arrowhead(step))
        self._elements.append(f'<polygon points="{corners}" fill="{ink}"/>')

    def cells(self, at: Pixel, board: Board, size: int) -> None:
        """Draw a path for each mark through its runs of cells. The commonest mark is a rectangle under the others."""
        width, height = board.box.width, board.box.height
        commonest = max(range(len(board.marks)), key=board.codes.count)
        paths = _runs(board.codes, width, commonest)
        self._elements += [
            f'<g class="cells" {_placed(at, size)} fill="none" shape-rendering="crispEdges">',
            f'<rect width="{width}" height="{height}" fill="{self._paint(board.marks[commonest], size)}"/>',
            *(f'<path stroke="{self._paint(board.marks[code], size)}" d="{path}"/>' for code, path in paths.items()),
        ]
        for cost, path in _runs(board.costs, width, 1).items() if board.costs else ():
            self._elements.append(f'<path stroke="{costs.MUD}" opacity="{costs.tint(cost):.2f}" d="{path}"/>')
        if size >= shapes.SHAPES_FROM:
            self._elements.append(_hairlines(width, height, size))
        self._elements.append("</g>")

    def _paint(self, mark: Mark, size: int) -> str:
        if size < shapes.SHAPES_FROM or not mark.shape:
            return mark.fill
        return f"url(#{self._patterns.setdefault(mark, f'mark{len(self._patterns)}')})"


def _placed(at: Pixel, size: int) -> str:
    return f'transform="translate({at[0]} {at[1]}) scale({size})"'


def _stroked(ink: str, stroke: float) -> str:
    return f'fill="none" stroke="{ink}" stroke-width="{stroke:.3g}"'


def _hairlines(width: int, height: int, size: int) -> str:
    half = 0.5 / size
    lines = f"M{-half:.3f} 0" + f"m1 0v{height}m0 -{height}" * width + f"M0 {-half:.3f}"
    lines += f"m0 1h{width}m-{width} 0" * height
    return f'<path class="lines" {_stroked("#000", 1 / size)} opacity="{shapes.EDGE_OPACITY}" d="{lines}"/>'


def _tile(mark: Mark) -> str:
    """The elements that draw a mark in a square of side 1."""
    ground = f'<rect width="1" height="1" fill="{mark.fill}"/>'
    if mark.shape is None:
        return ground
    if mark.shape == "letter":
        size = round(LETTER_GRID * shapes.LETTER_SIZE)
        place = f'x="{LETTER_GRID // 2}" y="{round(LETTER_GRID / 2 + size * BASELINE)}" font-size="{size}"'
        scaled = f'transform="scale({1 / LETTER_GRID})"'
        return f'{ground}<text {scaled} {place} fill="{mark.ink}"{ANCHORS[0.5]}>{escape(mark.ascii)}</text>'
    drawing = shapes.DRAWINGS[mark.shape]
    paint = f'fill="{mark.ink}"' if shapes.is_filled(drawing) else _stroked(mark.ink, shapes.STROKE)
    return f'{ground}<path d="{shapes.path_data(drawing)}" {paint}/>'


def _runs(by_place: bytes | bytearray, width: int, left_out: int) -> dict[int, str]:
    """For each value, a path along the middle of its cells. Moves are relative, which is far shorter."""
    values = np.frombuffer(by_place, np.uint8)
    begins_a_run = np.concatenate(([True], values[1:] != values[:-1]))
    begins_a_run[::width] = True
    starts = np.flatnonzero(begins_a_run)
    lengths = np.diff(starts, append=len(values))
    moves: dict[int, list[str]] = defaultdict(lambda: ["M0 .5"])
    pens: dict[int, Pixel] = {}
    for start, length in zip(starts.tolist(), lengths.tolist(), strict=True):
        if (value := by_place[start]) != left_out:
            row, column = divmod(start, width)
            x, y = pens.get(value, (0, 0))
            moves[value].append(f"m{column - x} {row - y}h{length}")
            pens[value] = column + length, row
    return {value: "".join(path) for value, path in sorted(moves.items())}
