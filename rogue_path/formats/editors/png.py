"""A picture with a pixel for each cell."""

import zlib
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor
from PIL.PngImagePlugin import PngImageFile

from rogue_path.errors import MapError, NotAMapError, sentences
from rogue_path.formats.content import Content
from rogue_path.formats.editors import values
from rogue_path.formats.editors.values import Numbers
from rogue_path.formats.reading import Reading
from rogue_path.formats.text.legend import REST, Legend
from rogue_path.grid import check_size
from rogue_path.wording import phrase

# A colour is the number 0xRRGGBBAA.
_BLACK, _WHITE, _TRANSPARENT = 0x000000FF, 0xFFFFFFFF, 0
_OPAQUE = 0xFF
_MOST_COLOURS = 64
"""A picture with more unexplained colours than this has lettering or shading, as this program's own all do."""


def read(content: Content) -> Reading:
    colours = _colours(content.binary)
    legend = values.read_legend(content.options.legend)
    named = values.meanings_in(legend, _colour_named)
    # A legend that turns black or white round says nothing of the other.
    is_inverted = named.get(_BLACK) == "floor" or named.get(_WHITE) == "wall"
    known = named if is_inverted else {_BLACK: "wall", _WHITE: "floor"} | named
    unknown = colours[~values.is_among(colours, known)]
    if unknown.size and REST not in legend:
        raise _unknown_colours(unknown, legend, colours.size)
    return values.reading_of(colours, known, legend.get(REST, "wall"))


def _colours(data: bytes) -> Numbers:
    try:
        # `Image.open` is avoided, since it has a size limit of its own and would try other formats.
        picture = PngImageFile(BytesIO(data))
        _check_picture(picture)
        picture.verify()  # the checksums, which decoding skips
        channels = _channels(PngImageFile(BytesIO(data)))
    except MapError:
        raise
    except (OSError, SyntaxError, ValueError, EOFError, IndexError, zlib.error) as error:
        raise MapError(f"the PNG is damaged ({error}); save it again") from None
    colours = channels.view(">u4")[..., 0].astype(np.uint32)
    colours[channels[..., 3] == 0] = _TRANSPARENT
    return colours


def _check_picture(picture: PngImageFile) -> None:
    if picture.is_animated:
        raise NotAMapError("this PNG is an animation; save one frame of it")
    try:
        check_size(*picture.size)
    except MapError as error:
        raise NotAMapError(error.problem) from None


def _channels(picture: PngImageFile) -> NDArray[np.uint8]:
    """The red, green, blue and alpha of each pixel."""
    if not picture.mode.startswith("I"):
        return np.asarray(picture.convert("RGBA"))
    # Pillow would clip 16-bit grey to 255. A shade that is nearly black or white must not become it.
    shades = np.asarray(picture)
    grey = np.clip(shades >> 8, 1, 254).astype(np.uint8)
    grey[shades == 0], grey[shades == 0xFFFF] = 0, 255
    alpha = np.where(shades == picture.info.get("transparency", -1), np.uint8(0), np.uint8(_OPAQUE))
    return np.dstack([grey, grey, grey, alpha])


def _colour_named(word: str) -> int | None:
    if word.lower() == "transparent":
        return _TRANSPARENT
    try:
        channels = bytes(ImageColor.getrgb(word)).ljust(4, bytes([_OPAQUE]))
    except ValueError:
        return None
    return int.from_bytes(channels) if channels[3] else _TRANSPARENT


def _spell(colour: int) -> str:
    if colour == _TRANSPARENT:
        return "transparent"
    return f"#{colour >> 8:06x}" if colour & _OPAQUE == _OPAQUE else f"#{colour:08x}"


def _unknown_colours(unknown: Numbers, legend: Legend, pixels: int) -> MapError:
    counts = values.census(unknown[:: 1 + unknown.size // 100_000])  # a sample soon shows a photograph
    if len(counts) <= _MOST_COLOURS:
        counts = values.census(unknown)
    if len(counts) > _MOST_COLOURS:
        return NotAMapError(
            f"this picture has over {_MOST_COLOURS} colours, among them {', '.join(map(_spell, list(counts)[:3]))}; "
            "a map has one pixel for each cell, in flat colours: black for wall and white for floor"
        )
    problem = sentences(phrase("some colours have no meaning"), values.ask_about(unknown, legend, _spell))
    # In a folder, what is mostly neither black nor white is a tileset or a sprite.
    return NotAMapError(problem) if unknown.size * 2 > pixels else MapError(problem)
