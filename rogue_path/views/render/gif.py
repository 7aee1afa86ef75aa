"""GIF animations, drawn and written a frame at a time."""

import gzip
import pickle
from collections.abc import Iterable, Iterator
from copy import copy
from tempfile import TemporaryFile
from typing import IO

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops

from rogue_path.files import SIGNATURE
from rogue_path.grid import Grid
from rogue_path.views.render.board_drawing import cell_size, shows_numbers
from rogue_path.views.render.framing import Framing
from rogue_path.views.render.lettering import Lettering
from rogue_path.views.render.page import PageLayout
from rogue_path.views.render.pixels import PixelSurface
from rogue_path.views.report import Report
from rogue_path.views.scene.blocks import Panels, Scene
from rogue_path.views.scene.key import present
from rogue_path.views.scene.marks import Mark

FRAME_PIXELS = 900
LAST_FRAME_MILLISECONDS = 3000
UNCHANGED = 255
"""The one index of a frame's palette that is transparent."""
LEAVE_IN_PLACE = 1
TRAILER = b";"


def render(report: Report, framing: Framing) -> Iterator[bytes]:
    return gif(report.animation(framing.language), report.frame_milliseconds, framing)


def gif(frames: Iterable[Scene], milliseconds: int, framing: Framing) -> Iterator[bytes]:
    """Encode the frames. They wait on disk first, since the key, the size and the pace depend on them all."""
    lettering = Lettering(framing.font)
    framing = framing.for_letters(lettering.can_draw)
    with TemporaryFile() as file:
        spooled = _SpooledScenes(file, map(framing.scene, frames))

        def pages() -> Iterator[PageLayout]:
            return (PageLayout(panels, framing, FRAME_PIXELS, lettering.width_of) for panels in spooled)

        width, height = map(max, zip(*((page.width, page.height) for page in pages()), strict=True))
        pace = framing.pace(milliseconds, spooled.count)
        yield _header(width, height)
        before = None
        for number, page in enumerate(pages(), 1):
            surface = PixelSurface(width, height, lettering)
            page.draw(surface)
            yield _frame(surface.image, before, pace if number < spooled.count else max(pace, LAST_FRAME_MILLISECONDS))
            before = surface.image
        yield TRAILER


class _SpooledScenes:
    """Scenes in a file, to go through any number of times. The maps that they share stay in memory."""

    def __init__(self, file: IO[bytes], scenes: Iterator[Scene]) -> None:
        self._file = file
        self._maps: list[tuple[Grid, Grid]] = []
        self._shown: set[Mark] = set()
        with gzip.GzipFile(fileobj=file, mode="wb", compresslevel=1) as packed:
            for scene in scenes:
                board = scene.board = copy(scene.board)
                if not shows_numbers(board, cell_size(board, FRAME_PIXELS)):
                    board.numbers, board.arrows = {}, {}
                self._shown.update(mark for mark, _ in present(scene.key, [board]))
                self._maps.append((board.grid, board.whole_map))
                del board.grid, board.whole_map
                pickle.dump(scene, packed)
        self.count = len(self._maps)

    def __iter__(self) -> Iterator[Panels]:
        """A mark that any frame shows stays in the key of all, so that the key does not flicker."""
        self._file.seek(0)
        with gzip.GzipFile(fileobj=self._file, mode="rb") as packed:
            for maps in self._maps:
                scene: Scene = pickle.load(packed)
                scene.board.grid, scene.board.whole_map = maps
                key = [(mark, label) for mark, label in scene.key if mark in self._shown]
                yield Panels(scene.title, [Scene(scene.board, "", key, (), scene.numbers_note)], notes=scene.notes)


def _header(width: int, height: int) -> bytes:
    blank = Image.new("P", (width, height))
    blank.putpalette(b"\xff\xff\xff")
    pieces, _ = GifImagePlugin.getheader(blank, info={"loop": 0, "comment": SIGNATURE})
    return b"".join(pieces)


def _frame(page: Image.Image, before: Image.Image | None, milliseconds: int) -> bytes:
    """Encode what differs from the page before. Pillow's `save` is not used, as it holds every frame in memory."""
    options = {"duration": milliseconds, "disposal": LEAVE_IN_PLACE, "include_color_table": True}
    if before is None:
        return _encoded(_with_palette(page), (0, 0), options)
    difference = ImageChops.difference(page, before)
    box = difference.getbbox() or (0, 0, 1, 1)
    red, green, blue = (np.asarray(band) for band in difference.crop(box).split())
    part = _with_palette(page.crop(box))
    part.paste(UNCHANGED, mask=Image.fromarray((red | green | blue) == 0))
    return _encoded(part, box[:2], {**options, "transparency": UNCHANGED})


def _with_palette(image: Image.Image) -> Image.Image:
    indexed = image.quantize(UNCHANGED, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    indexed.putpalette(bytes(indexed.getpalette() or ()).ljust(3 * (UNCHANGED + 1), b"\0"))
    return indexed


def _encoded(image: Image.Image, at: tuple[int, int], options: dict[str, int]) -> bytes:
    pieces = GifImagePlugin.getdata(image, at, **options)
    data = b"".join(pieces)
    pieces.clear()  # Pillow keeps the list on a class, which lives until the next collection
    return data
