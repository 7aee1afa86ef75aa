"""The Moving AI benchmarks' `.map`: four header lines, then a character a cell."""

from rogue_path.encoding import fold
from rogue_path.errors import MapError
from rogue_path.formats.binary import rows_of
from rogue_path.formats.content import Content
from rogue_path.formats.reading import Reading
from rogue_path.formats.text.cells import Spelling
from rogue_path.formats.text.drawn_map import DrawnMap
from rogue_path.formats.text.legend import BLANK, check_placeholder, legend_argument, parse_legend
from rogue_path.formats.text.lines import Line, split_lines, symbols_in, with_plain_line_ends
from rogue_path.formats.text.remedies import symbols_error, wrong_length
from rogue_path.grid import FLOOR, GAP, WALL, Grid, check_size
from rogue_path.wording import phrase

_MOST_HEADER_LINES = 32
_SYMBOLS = bytes.maketrans(bytes([FLOOR, WALL, GAP]), b".@W")


def read(content: Content) -> Reading:
    lines = [line for line in split_lines(with_plain_line_ends(fold(content.text))) if line.text.strip()]
    spelling = Spelling("movingai", parse_legend(content.options.legend))
    check_placeholder(spelling.legend, content.text)
    width, height, body = _split_header(lines)
    # Notes may follow the last row, but not something that reads as another.
    has_extra_row = len(body) > height and spelling.knows(body[height].text.strip())
    if len(body) < height or has_extra_row:
        problem = f"the header says {height} rows and there are {len(body)}; correct it, or get the file again"
        raise MapError(problem, lines[-1].number, 1)
    for line in body[height:]:
        if line.text.lower().split() == ["type", "octile"]:
            raise MapError("a second map begins here; give each map a file of its own", line.number, 1)
    rows = [Line(line.number, line.text.strip(), line.text.index(line.text.lstrip()[0]) + 1) for line in body[:height]]
    if spelling.completed_for(symbols_in(rows)) is None:
        raise symbols_error(rows, spelling)
    for row in rows:
        if row.width != width:
            raise MapError(wrong_length(row.width, width), row.number, row.column + min(width, row.width))
        if BLANK in row.cells and BLANK not in spelling.named:
            raise MapError(phrase("this cell is empty; fill it in"), row.number, row.column + row.cells.index(BLANK))
    return _with_water(DrawnMap(rows, spelling, is_quoted=True).read(), [row.cells for row in rows], spelling)


def _with_water(reading: Reading, rows: list[str], spelling: Spelling) -> Reading:
    """Add advice for a start in water. The benchmarks let a route stay in water, so some queries start there."""
    if "W" in spelling.named or not any("W" in row for row in rows):
        return reading
    water = "".join(rows).encode("ascii", "replace").translate(bytes(code == ord("W") for code in range(256)))
    legend = legend_argument(spelling.given | {"W": "floor"})
    remedy = phrase("This is water (W), which is a wall here; to walk on it, give {legend}", legend=legend)
    return reading._replace(wall_remedy=remedy, wall_remedy_cells=water)


def write(grid: Grid) -> bytes:
    header = f"type octile\nheight {grid.height}\nwidth {grid.width}\nmap\n"
    rows = rows_of(grid.cells.translate(_SYMBOLS), grid.width)
    return header.encode() + b"".join(row + b"\n" for row in rows)


def _split_header(lines: list[Line]) -> tuple[int, int, list[Line]]:
    """The width, the height, and the lines below the header."""
    top = [line.text[:64].lower().split() for line in lines[:_MOST_HEADER_LINES]]
    header = top[: top.index(["map"])] if ["map"] in top else []
    size = {words[0]: int(words[1]) for words in header if len(words) == 2 and words[1].isdecimal()}
    if "width" not in size or "height" not in size:
        raise MapError("a Moving AI map begins with the lines 'type octile', 'height N', 'width N' and 'map'", 1, 1)
    check_size(size["width"], size["height"])
    return size["width"], size["height"], lines[len(header) + 1 :]
