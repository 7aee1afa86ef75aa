"""Sheets as PNG pictures and GIF animations, in Pillow's own font, so that no font is needed from the system."""

from __future__ import annotations

import io
from collections.abc import Iterable, Sequence
from functools import cache
from math import ceil, sqrt

import numpy as np
from PIL import Image, ImageDraw

from rogue_path.views import marks
from rogue_path.views.board import Board, Legend, Sheet
from rogue_path.views.tiles import SHAPES_FROM, font, tile

BOARD_PIXELS = 1200
LARGEST_CELL = 36
MARGIN, LINE = 16, 24
AXIS_LEFT, AXIS_BELOW = 40, 24
LEAST_WIDTH = 560
INK, FAINT, ROUTE_INK = "#1b1f27", "#666c78", "#d1560b"
# A cell smaller than this shows no number or arrow.
NUMBERS_FROM = 20
PINNED = (marks.START, marks.GOAL, marks.PLAYER, marks.MONSTER)


def png(*sheets: Sheet, title: str = "") -> bytes:
    """One sheet; or several of one size side by side, under a `title`, with the first one's legend."""
    image = _page(sheets, title)
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=6 if image.width * image.height < 4_000_000 else 2)
    return buffer.getvalue()


def gif(sheets: Iterable[Sheet], milliseconds: int) -> bytes:
    """Sheets of one size as frames. The last is held longer."""
    frames = [
        _page([sheet], "", 900).quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE) for sheet in sheets
    ]
    size = max(frame.width for frame in frames), max(frame.height for frame in frames)
    frames = [frame if frame.size == size else _padded(frame, size) for frame in frames]
    buffer = io.BytesIO()
    durations = [milliseconds] * (len(frames) - 1) + [3000]
    frames[0].save(buffer, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0, optimize=False)
    return buffer.getvalue()


def _padded(frame: Image.Image, size: tuple[int, int]) -> Image.Image:
    page = frame.crop((0, 0, *size))
    page.paste(frame.getpixel((0, 0)), (0, 0, *size))  # type: ignore[arg-type]
    page.paste(frame)
    return page


def _page(sheets: Sequence[Sheet], title: str, pixels: int = BOARD_PIXELS) -> Image.Image:
    box, across = sheets[0].board.box, ceil(sqrt(len(sheets)))
    largest = max(LARGEST_CELL, 9 * sheets[0].board.number_width + 4)
    size = min(
        max(min(pixels * (4 if across == 1 else 5) // 4 // across // box.width, pixels // box.height), 1), largest
    )
    panel_width = max(AXIS_LEFT + box.width * size + MARGIN, 0 if across == 1 else 300)
    panel_height = LINE + 8 + box.height * size + AXIS_BELOW + 8
    width = max(
        across * panel_width + 2 * MARGIN, LEAST_WIDTH, ceil(font(18).getlength(title or sheets[0].title)) + 2 * MARGIN
    )
    top = MARGIN + (LINE + 8 if title else 0)
    foot = top + ceil(len(sheets) / across) * panel_height
    keys, notes = (
        _flow_legend(sheets[0].legend, width),
        [line for note in sheets[0].notes for line in _wrap(note, width)],
    )
    key_rows = keys[-1][1] + 1 if keys else 0
    image = Image.new("RGB", (width, foot + (key_rows + len(notes)) * LINE + MARGIN + 4), "white")
    pen = ImageDraw.Draw(image)
    pen.text((MARGIN, MARGIN), _latin(title), INK, font(18))
    for number, sheet in enumerate(sheets):
        x, y = MARGIN + number % across * panel_width, top + number // across * panel_height
        pen.text(
            (x + (AXIS_LEFT if title else 0), y + (6 if title else 0)),
            _latin(sheet.title),
            INK,
            font(14 if title else 18),
        )
        image.paste(_board(sheet.board, size), (x + AXIS_LEFT, y + LINE + 8))
        _axes(pen, sheet.board, size, x + AXIS_LEFT, y + LINE + 8)
    for (x, row), (mark, label) in zip(keys, sheets[0].legend, strict=True):
        image.paste(tile(mark, 18), (x, foot + row * LINE))
        pen.rectangle((x - 1, foot + row * LINE - 1, x + 17, foot + row * LINE + 17), outline=FAINT)
        pen.text((x + 24, foot + row * LINE + 9), _latin(label), INK, font(14), "lm")
    for row, note in enumerate(notes, key_rows):
        pen.text((MARGIN, foot + row * LINE + 4), note, INK, font(14))
    return image


def _latin(text: str) -> str:
    """The built-in font has little beyond ASCII."""
    return text.encode("ascii", "replace").decode()


def _flow_legend(legend: Legend, width: int) -> list[tuple[int, int]]:
    """The x and the row of each entry."""
    places, x, row = [], MARGIN, 0
    for _, label in legend:
        size = 24 + ceil(font(14).getlength(label))
        if x > MARGIN and x + size > width - MARGIN:
            x, row = MARGIN, row + 1
        places.append((x, row))
        x += size + 20
    return places


def _wrap(text: str, width: int) -> list[str]:
    lines = [""]
    for word in _latin(text).split():
        if lines[-1] and font(14).getlength(f"{lines[-1]} {word}") > width - 2 * MARGIN:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return lines


def _board(board: Board, size: int) -> Image.Image:
    columns, rows = board.box.width, board.box.height
    tiles = np.stack([np.asarray(tile(mark, size)) for mark in board.marks])
    codes = np.frombuffer(board.codes, np.uint8).reshape(rows, columns)
    image = Image.fromarray(tiles[codes].swapaxes(1, 2).reshape(rows * size, columns * size, 3))

    def centre(place: int) -> tuple[int, int]:
        return place % columns * size + size // 2, place // columns * size + size // 2

    pen = ImageDraw.Draw(image)
    if len(board.route) > 1:
        pen.line(list(map(centre, board.route)), ROUTE_INK, max(size // 9, 2), "curve")
    if board.numbers and size >= max(NUMBERS_FROM, 7 * board.number_width):
        for place, step in board.arrows.items():
            _stamp(image, _arrow(step, size), centre(place))
        for place, number in board.numbers.items():
            _stamp(image, _number(number, size), centre(place))
    for code, mark in enumerate(board.marks):
        # Drawn again on top: over the route's line, and large enough to find on a big map.
        if mark.fill in {pinned.fill for pinned in PINNED} and len(places := np.flatnonzero(codes == code)) <= 200:
            for place in places.tolist():
                (x, y), side = centre(place), max(size, SHAPES_FROM + 6)
                image.paste(tile(mark, side), (x - side // 2, y - side // 2))
    return image


def _stamp(image: Image.Image, stamp: Image.Image, centre: tuple[int, int]) -> None:
    image.paste(stamp, (centre[0] - stamp.width // 2, centre[1] - stamp.height // 2), stamp)


@cache
def _number(number: str, size: int) -> Image.Image:
    stamp = Image.new("RGBA", (size, size), INK + "00")
    height = min(size * 2 // 5, size * 3 // (2 * len(number)))
    ImageDraw.Draw(stamp).text((size / 2, size / 2), number, INK, font(height), "mm")
    return stamp


@cache
def _arrow(step: tuple[int, int], size: int) -> Image.Image:
    """An arrowhead at the edge of the cell that faces the parent."""
    stamp = Image.new("RGBA", (4 * size, 4 * size), INK + "00")
    (dx, dy), length = step, 0.7 * size / sqrt(step[0] ** 2 + step[1] ** 2)
    x, y = 2 * size + dx * 1.85 * size, 2 * size + dy * 1.85 * size
    wings = [(x - length * (dx + side * dy * 0.6), y - length * (dy - side * dx * 0.6)) for side in (-1, 1)]
    ImageDraw.Draw(stamp).polygon([(x, y), *wings], "#3b4252")
    return stamp.reduce(4)


def _axes(pen: ImageDraw.ImageDraw, board: Board, size: int, left: int, top: int) -> None:
    columns, rows = board.box.width, board.box.height
    right, bottom = left + columns * size, top + rows * size
    pen.rectangle((left - 1, top - 1, right, bottom), outline=FAINT)
    widest = max(font(12).getlength(str(board.corner(column)[0])) for column in (0, columns - 1))
    every = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, 1000) if step * size >= max(widest + 10, 24))
    for column in range(-board.corner()[0] % every, columns, every):
        x = left + column * size + size // 2
        pen.line((x, bottom, x, bottom + 3), FAINT)
        pen.text((x, bottom + 6), str(board.corner(column)[0]), FAINT, font(12), "mt")
    for row in range(rows):
        if (label := board.corner(0, row)[1]) % every == 0:
            y = top + row * size + size // 2
            pen.line((left - 4, y, left - 1, y), FAINT)
            pen.text((left - 7, y), str(label), FAINT, font(12), "rm")
