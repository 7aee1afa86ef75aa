"""The figures on cells, as geometry that every medium of pictures shares. Lengths are fractions of a cell."""

from math import hypot
from typing import NamedTuple

from rogue_path.views.scene.marks import Shape

# A cell of fewer pixels than this is plain colour, with no shape on it.
SHAPES_FROM = 9
# The opacity of the black hairline between cells.
EDGE_OPACITY = 0.09
LETTER_SIZE = 2 / 3
STROKE = 1 / 15

Corners = tuple[tuple[float, float], ...]


class Geometry(NamedTuple):
    """A filled polygon, some lines, or a disc about the centre."""

    polygon: Corners = ()
    lines: tuple[Corners, ...] = ()
    radius: float = 0
    is_hollow: bool = False


DRAWINGS: dict[Shape, Geometry] = {
    "triangle": Geometry(((0.5, 0.28), (0.74, 0.7), (0.26, 0.7))),
    "diamond": Geometry(((0.5, 0.22), (0.78, 0.5), (0.5, 0.78), (0.22, 0.5))),
    "band": Geometry(((0, 0.32), (1, 0.32), (1, 0.68), (0, 0.68))),
    "cross": Geometry(lines=(((0.32, 0.32), (0.68, 0.68)), ((0.68, 0.32), (0.32, 0.68)))),
    "plus": Geometry(lines=(((0.5, 0.27), (0.5, 0.73)), ((0.27, 0.5), (0.73, 0.5)))),
    "bar": Geometry(lines=(((0.28, 0.5), (0.72, 0.5)),)),
    "wave": Geometry(lines=(((0.2, 0.56), (0.38, 0.42), (0.62, 0.58), (0.8, 0.44)),)),
    "hatch": Geometry(lines=(((0.14, 0.56), (0.56, 0.14)), ((0.44, 0.86), (0.86, 0.44)))),
    "underline": Geometry(lines=(((0.32, 0.71), (0.68, 0.71)),)),
    "frame": Geometry(lines=(((0.03, 0.03), (0.95, 0.03), (0.95, 0.95), (0.03, 0.95), (0.03, 0)),)),
    "ring": Geometry(radius=0.19, is_hollow=True),
    "halo": Geometry(radius=0.36, is_hollow=True),
    "dot": Geometry(radius=0.17),
    "speck": Geometry(radius=0.07),
}


def arrowhead(step: tuple[int, int]) -> Corners:
    """A triangle at the edge of the cell that the step leaves by."""
    dx, dy = step
    tip_x, tip_y = 0.5 + 0.475 * dx, 0.5 + 0.475 * dy
    length = 0.18 / hypot(dx, dy)
    wings = ((tip_x - length * (dx + wing * dy * 0.42), tip_y - length * (dy - wing * dx * 0.42)) for wing in (-1, 1))
    return ((tip_x, tip_y), *wings)


def path_data(drawing: Geometry) -> str:
    """A figure in the path notation of SVG, which a page's canvas takes too."""
    if radius := drawing.radius:
        half = f"a{radius} {radius} 0 0 0"
        return f"M{0.5 - radius:.3g} .5{half} {2 * radius} 0{half} {-2 * radius} 0z"
    strokes = drawing.lines or (drawing.polygon,)
    return "".join("M" + " ".join(f"{x:.3g} {y:.3g}" for x, y in line) for line in strokes)


def is_filled(drawing: Geometry) -> bool:
    return not (drawing.lines or drawing.is_hollow)
