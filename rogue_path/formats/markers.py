"""A rectangle of symbols to a grid with its markers."""

from collections.abc import Iterator

from rogue_path.errors import MapError
from rogue_path.formats.legend import ALPHABETS, MEANINGS, Legend
from rogue_path.grid import FLOOR, GAP, MAX_CELLS, MAX_SIDE, WALL, Grid, Point

# Meanings are numbered so that the three terrains keep their own values.
_CODES = {meaning: code for code, meaning in enumerate(MEANINGS)}
_TERRAIN = bytes([FLOOR, WALL, GAP]).ljust(256, bytes([FLOOR]))
_MARKS = bytes({_CODES["reached"]: 1, _CODES["unreached"]: 2}.get(code, 0) for code in range(256))
_UNKNOWN = 255
MAX_MONSTERS = 100_000


def read_bare(text: str) -> Grid | None:
    """The map, if the text is a rectangle of the usual symbols and nothing else, as most files are.

    This is ten times as fast as looking for titles, separators and the like, and spares importing the code for that.
    """
    rows = text.rstrip("\r\n").split("\r\n" if "\r" in text else "\n", MAX_SIDE)
    width = len(rows[0])
    fits = 0 < width <= MAX_SIDE and len(rows) <= MAX_SIDE and width * len(rows) <= MAX_CELLS
    if not fits or " " in text or "," in text or set(map(len, rows)) != {width}:
        return None
    codes = _encode("".join(rows), _USUAL_SYMBOLS)
    return None if _UNKNOWN in codes else _grid(codes, width, [(line, 1) for line in range(1, len(rows) + 1)])


def check_rectangle(rows: list[str], places: list[tuple[int, int]], width: int) -> None:
    for cells, (line, column) in zip(rows, places, strict=True):
        if len(cells) != width:
            remedy = f"{'add' if len(cells) < width else 'remove'} {abs(width - len(cells))}"
            problem = f"this row has {len(cells)} cells and the map is {width} wide; {remedy}"
            raise MapError(problem, line, column + min(width, len(cells)))


def build_grid(
    rows: list[str], places: list[tuple[int, int]], alphabet: Legend, top_left: Point = (0, 0), y_up: bool = False
) -> Grid:
    return _grid(_encode("".join(rows), _prepare(alphabet)), len(rows[0]), places, top_left, y_up)


def _grid(
    codes: bytes, width: int, places: list[tuple[int, int]], top_left: Point = (0, 0), y_up: bool = False
) -> Grid:
    marks = codes.translate(_MARKS) if _CODES["reached"] in codes or _CODES["unreached"] in codes else b""
    terrain = width, len(places), codes.translate(_TERRAIN), top_left, y_up
    grid = Grid(*terrain, row_places=tuple(places))
    if codes.count(_CODES["monster"]) > MAX_MONSTERS:
        raise MapError(f"the map has over {MAX_MONSTERS} monsters; if that symbol is terrain, say so with --legend")
    markers = _only(grid, codes, "start"), _only(grid, codes, "goal"), _only(grid, codes, "player")
    return Grid(*terrain, *markers, tuple(grid.points(_find(codes, "monster"))), marks, grid.row_places)


def _prepare(alphabet: Legend) -> tuple[bytes, list[tuple[str, str]]]:
    """A table from bytes to codes, and for each symbol beyond ASCII a control character that stands for it."""
    table, stand_ins = bytearray([_UNKNOWN] * 256), []
    for symbol, meaning in alphabet.items():
        if len(symbol) == 1:
            if not symbol.isascii():
                stand_ins.append((symbol, symbol := chr(0x80 + _CODES[meaning])))
            table[ord(symbol)] = _CODES[meaning]
    return bytes(table), stand_ins


def _encode(text: str, prepared: tuple[bytes, list[tuple[str, str]]]) -> bytes:
    # str.translate looks every character up in a dict; a replace for each wide symbol is several times as fast.
    for symbol, stand_in in prepared[1]:
        text = text.replace(symbol, stand_in)
    return text.encode("latin-1", "replace").translate(prepared[0])


_USUAL_SYMBOLS = _prepare(ALPHABETS["text"])


def _find(codes: bytes, meaning: str) -> Iterator[int]:
    cell = -1
    while (cell := codes.find(_CODES[meaning], cell + 1)) >= 0:
        yield cell


def _only(grid: Grid, codes: bytes, role: str) -> Point | None:
    cells = _find(codes, role)
    first, second = next(cells, None), next(cells, None)
    if first is not None and second is not None:
        line, column = grid.place_in_file(first)
        raise MapError(
            f"a second {role} (the first is at line {line}, column {column}); remove one, "
            "or if the symbol is terrain, say so with --legend, as in 'floor=2'",
            *grid.place_in_file(second),
        )
    return None if first is None else grid.point(first)
