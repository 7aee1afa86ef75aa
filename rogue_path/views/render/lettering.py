"""Text in pixels. Pillow's own font serves for ASCII, and any other text takes a font of the system or the user."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import ceil

from PIL import Image, ImageDraw, ImageFont

from rogue_path.errors import RoguePathError, argument
from rogue_path.wording import phrase

# Text is drawn this many times too large and then reduced. At its real size the font's word spaces all but vanish.
OVERSAMPLE = 4
PROBE_SIZE = 24
# No font has this character, so it shows what a font draws for a letter that it lacks.
NO_LETTER = "\uffff"

# Pillow looks for a bare file name in the system's font folders.
SYSTEM_FONTS = (
    # Linux
    "NotoSansCJK-Regular.ttc", "NotoSansCJK-VF.ttc", "NotoSansCJKjp-Regular.otf", "NotoSansJP-Regular.otf",
    "NotoSansJP-Regular.ttf", "ipaexg.ttf", "ipagp.ttf", "TakaoPGothic.ttf", "VL-PGothic-Regular.ttf",
    # Windows
    "YuGothM.ttc", "meiryo.ttc", "msgothic.ttc",
    # macOS
    "/System/Library/Fonts/ヒラギノ角ゴシック W3.ttc", "Hiragino Sans GB.ttc", "Arial Unicode.ttf",
    # For other scripts
    "DejaVuSans.ttf", "segoeui.ttf", "malgun.ttf", "msyh.ttc", "tahoma.ttf",
)  # fmt: skip

_FONT = argument("font")

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


class FontError(RoguePathError):
    """A font that cannot be read, or text that no font can draw."""


@cache
def font(file: str | None, size: int) -> Font:
    return ImageFont.load_default(size) if file is None else ImageFont.truetype(file, size)


@cache
def _opens(file: str) -> bool:
    try:
        font(file, PROBE_SIZE)
    except (OSError, UnicodeError):
        return False
    return True


@cache
def _glyph(file: str | None, letter: str) -> bytes:
    image = Image.new("L", (2 * PROBE_SIZE, 2 * PROBE_SIZE))
    ImageDraw.Draw(image).text((0, 0), letter, 255, font(file, PROBE_SIZE))
    return image.tobytes()


def _has_letters(file: str | None, text: str) -> bool:
    return all(letter.isspace() or _glyph(file, letter) != _glyph(file, NO_LETTER) for letter in set(text))


class Lettering:
    """Finds a font for each text, and measures and draws with it. `file` is the user's font, which is tried first."""

    def __init__(self, file: str | None = None) -> None:
        if file is not None and not _opens(file):
            problem = phrase(
                "{file} cannot be read as a font; give {font} a .ttf, .otf or .ttc file", file=file, font=_FONT
            )
            raise FontError(problem)
        self.file = file

    def _files_with(self, text: str) -> Iterator[str | None]:
        if self.file and _has_letters(self.file, text):
            yield self.file
        if text.isascii():
            yield None
        yield from (file for file in SYSTEM_FONTS if _opens(file) and _has_letters(file, text))

    def can_draw(self, text: str) -> bool:
        return any(True for _ in self._files_with(text))

    def file_for(self, text: str) -> str | None:
        for file in self._files_with(text):
            return file
        raise FontError(
            phrase(
                "no font was found that can draw {text}; give {font} a font file, install one (for Japanese on Debian "
                "or Ubuntu, fonts-noto-cjk), or write .svg or .html, which use the reader's fonts",
                text=repr(text),
                font=_FONT,
            )
        )

    def width_of(self, text: str, size: int) -> int:
        return _width(self.file_for(text), text, size)

    def mask(self, text: str, size: int) -> Image.Image:
        """The text as a mask that is twice `size` high, with the middle of the line at its middle."""
        return _mask(self.file_for(text), text, size)


def _width(file: str | None, text: str, size: int) -> int:
    return ceil(font(file, size * OVERSAMPLE).getlength(text) / OVERSAMPLE)


@lru_cache(maxsize=2048)
def _mask(file: str | None, text: str, size: int) -> Image.Image:
    mask = Image.new("L", ((_width(file, text, size) + 1) * OVERSAMPLE, 2 * size * OVERSAMPLE))
    ImageDraw.Draw(mask).text((0, size * OVERSAMPLE), text, 255, font(file, size * OVERSAMPLE), "lm")
    return mask.reduce(OVERSAMPLE)
