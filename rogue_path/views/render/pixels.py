"""A surface of pixels."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from rogue_path.views.render import shapes
from rogue_path.views.render.lettering import OVERSAMPLE, Lettering
from rogue_path.views.render.surface import WHITE, Pixel, TextWidth
from rogue_path.views.scene import costs
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.marks import Mark


class PixelSurface:
    def __init__(self, width: int, height: int, lettering: Lettering) -> None:
        self.image = Image.new("RGB", (width, height), WHITE)
        self.lettering = lettering
        self.width_of: TextWidth = lettering.width_of

    def write(self, at: Pixel, text: str, size: int, ink: str, align: float = 0) -> None:
        mask = self.lettering.mask(text, size)
        self.image.paste(ink, (at[0] - round((mask.width - 1) * align), at[1] - size), mask)

    def rectangle(self, at: Pixel, width: int, height: int, fill: str) -> None:
        self.image.paste(fill, (*at, at[0] + width, at[1] + height))

    def line(self, points: Sequence[Pixel], ink: str, stroke: int) -> None:
        ImageDraw.Draw(self.image).line(points, ink, stroke, "curve")

    def ring(self, centre: Pixel, radius: int, ink: str, stroke: int) -> None:
        mask = _ring(radius, stroke)
        self.image.paste(ink, (centre[0] - mask.width // 2, centre[1] - mask.width // 2), mask)

    def tile(self, at: Pixel, mark: Mark, size: int) -> None:
        self.image.paste(_tile(mark, size), at)

    def arrowhead(self, at: Pixel, step: tuple[int, int], size: int, ink: str) -> None:
        self.image.paste(ink, at, _arrowhead(step, size))

    def cells(self, at: Pixel, board: Board, size: int) -> None:
        columns, rows = board.box.width, board.box.height
        tiles = np.stack([np.asarray(_tile(mark, size)) for mark in board.marks])
        codes = np.frombuffer(board.codes, np.uint8).reshape(rows, columns)
        image = Image.fromarray(tiles[codes].swapaxes(1, 2).reshape(rows * size, columns * size, 3))
        if board.costs:
            opacities = board.costs.translate(bytes(round(255 * costs.tint(cost)) for cost in range(256)))
            mask = Image.frombytes("L", (columns, rows), opacities)
            image.paste(costs.MUD, mask=mask.resize(image.size, Image.Resampling.NEAREST))
        self.image.paste(image, at)


@cache
def _tile(mark: Mark, size: int) -> Image.Image:
    if size < shapes.SHAPES_FROM:
        return Image.new("RGB", (size, size), mark.fill)
    side = size * OVERSAMPLE
    image = Image.new("RGB", (side, side), mark.fill)
    pen = ImageDraw.Draw(image, "RGBA")
    if mark.shape == "letter":
        letter = Lettering().mask(mark.ascii, round(side * shapes.LETTER_SIZE))
        image.paste(mark.ink, ((side - letter.width) // 2, (side - letter.height) // 2), letter)
    elif mark.shape:
        _draw_shape(pen, shapes.DRAWINGS[mark.shape], mark.ink, side)
    edge = (0, 0, 0, round(255 * shapes.EDGE_OPACITY))
    pen.rectangle((side - OVERSAMPLE, 0, side, side), edge)
    pen.rectangle((0, side - OVERSAMPLE, side - OVERSAMPLE - 1, side), edge)
    return image.reduce(OVERSAMPLE)


def _scaled(corners: shapes.Corners, side: int) -> list[tuple[float, float]]:
    return [(x * side, y * side) for x, y in corners]


def _draw_shape(pen: ImageDraw.ImageDraw, drawing: shapes.Geometry, ink: str, side: int) -> None:
    stroke = max(round(side * shapes.STROKE), OVERSAMPLE)
    if drawing.polygon:
        pen.polygon(_scaled(drawing.polygon, side), ink)
    for line in drawing.lines:
        pen.line(_scaled(line, side), ink, stroke, "curve")
    if drawing.radius:
        outer = side * drawing.radius + (stroke / 2 if drawing.is_hollow else 0)
        near, far = side / 2 - outer, side / 2 + outer
        pen.ellipse((near, near, far, far), None if drawing.is_hollow else ink, ink, stroke)


@cache
def _arrowhead(step: tuple[int, int], size: int) -> Image.Image:
    side = size * OVERSAMPLE
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).polygon(_scaled(shapes.arrowhead(step), side), 255)
    return mask.reduce(OVERSAMPLE)


@cache
def _ring(radius: int, stroke: int) -> Image.Image:
    side = (2 * radius + stroke) * OVERSAMPLE
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).ellipse((0, 0, side - 1, side - 1), outline=255, width=stroke * OVERSAMPLE)
    return mask.reduce(OVERSAMPLE)
