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
_LARGE_FILE = 1 << 16
MAX_MONSTERS = 100_000


class _Symbols:
    """Turns symbols into the codes of their meanings, several times as fast as `str.translate` would."""

    def __init__(self, alphabet: Legend) -> None:
        self.codes = bytearray([_UNKNOWN] * 256)
        self.wide: list[tuple[bytes, bytes]] = []
        """The UTF-8 of each symbol beyond ASCII, and a control byte that stands for it."""
        for symbol, meaning in alphabet.items():
            if len(symbol) == 1:
                byte = ord(symbol) if symbol.isascii() else 0x10 + _CODES[meaning]
                self.codes[byte] = _CODES[meaning]
                self.wide += [] if symbol.isascii() else [(symbol.encode(errors="surrogatepass"), bytes([byte]))]

    def narrow(self, data: bytes) -> bytes:
        for symbol, stand_in in () if data.isascii() else self.wide:
            data = data.replace(symbol, stand_in)
        return data

    def encode(self, data: bytes) -> bytes:
        return self.narrow(data).translate(self.codes)


# Whether a space is a cell takes the whole text to decide.
_DRAWN = {symbol: meaning for symbol, meaning in ALPHABETS["text"].items() if symbol != " "}
_USUAL_SYMBOLS = _Symbols(_DRAWN | {"～": "gap", "＠": "player", "Ｍ": "monster"})


def read_bare(data: bytes) -> Grid | None:
    """The map, if the file is a rectangle of the usual symbols and nothing else, as most files are.

    Such a file has no text to decode and no titles or separators to look for. Importing the code for those would
    add a fifth to a small job.
    """
    if len(data) > _LARGE_FILE and _UNKNOWN in _USUAL_SYMBOLS.encode(_first_and_last_line(data)):
        return None
    if any(stand_in in data for _, stand_in in _USUAL_SYMBOLS.wide):
        return None
    rows = _USUAL_SYMBOLS.narrow(data).rstrip(b"\r\n").split(b"\r\n" if b"\r" in data else b"\n", MAX_SIDE)
    width = len(rows[0])
    if max(width, len(rows)) > MAX_SIDE or not 0 < width * len(rows) <= MAX_CELLS or set(map(len, rows)) != {width}:
        return None
    codes = b"".join(rows).translate(_USUAL_SYMBOLS.codes)
    return None if _UNKNOWN in codes else _grid(codes, width, [(line, 1) for line in range(1, len(rows) + 1)])


def _first_and_last_line(data: bytes) -> bytes:
    """Where a title or a note would be, so that a large file with one is not read twice."""
    return data[:_LARGE_FILE].partition(b"\n")[0].rstrip() + data[-_LARGE_FILE:].rstrip().rpartition(b"\n")[2]


def check_rectangle(rows: list[str], places: list[tuple[int, int]], width: int) -> None:
    for cells, (line, column) in zip(rows, places, strict=True):
        if len(cells) != width:
            remedy = f"{'add' if len(cells) < width else 'remove'} {abs(width - len(cells))}"
            problem = f"this row has {len(cells)} cells and the map is {width} wide; {remedy}"
            raise MapError(problem, line, column + min(width, len(cells)))


def build_grid(
    rows: list[str], places: list[tuple[int, int]], alphabet: Legend, top_left: Point = (0, 0), y_up: bool = False
) -> Grid:
    codes = _Symbols(alphabet).encode("".join(rows).encode(errors="surrogatepass"))
    return _grid(codes, len(rows[0]), places, top_left, y_up)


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
