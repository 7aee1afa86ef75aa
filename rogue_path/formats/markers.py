"""Rows of known symbols, all of one length, to a grid with its markers."""

from collections.abc import Iterator
from dataclasses import replace

from rogue_path.errors import MapError
from rogue_path.formats.legend import MEANINGS, Legend
from rogue_path.grid import FLOOR, GAP, WALL, Grid, Point

# Meanings are numbered so that the three terrains keep their own values.
_CODES = {meaning: code for code, meaning in enumerate(MEANINGS)}
_TERRAIN = bytes([FLOOR, WALL, GAP]).ljust(256, bytes([FLOOR]))
_MARKS = bytes({_CODES["reached"]: 1, _CODES["unreached"]: 2}.get(code, 0) for code in range(256))
MAX_MONSTERS = 100_000


def build_grid(
    rows: list[str], places: list[tuple[int, int]], alphabet: Legend, top_left: Point = (0, 0), y_up: bool = False
) -> Grid:
    codes = _encode("".join(rows), alphabet)
    marked = _CODES["reached"] in codes or _CODES["unreached"] in codes
    marks = codes.translate(_MARKS) if marked else b""
    grid = Grid(
        len(rows[0]), len(rows), codes.translate(_TERRAIN), top_left, y_up, marks=marks, row_places=tuple(places)
    )
    if codes.count(_CODES["monster"]) > MAX_MONSTERS:
        raise MapError(f"the map has over {MAX_MONSTERS} monsters; if that symbol is terrain, say so with --legend")
    start, goal, player = (_only(grid, codes, role) for role in ("start", "goal", "player"))
    return replace(grid, start=start, goal=goal, player=player, monsters=tuple(grid.points(_find(codes, "monster"))))


def _encode(text: str, alphabet: Legend) -> bytes:
    # str.translate looks every character up in a dict; a replace for each wide symbol is several times as fast.
    table = bytearray(range(256))
    for symbol, meaning in alphabet.items():
        if len(symbol) == 1 and symbol.isascii():
            table[ord(symbol)] = _CODES[meaning]
        elif len(symbol) == 1 and not text.isascii():
            text = text.replace(symbol, chr(_CODES[meaning]))
    return text.encode("ascii").translate(table)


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
