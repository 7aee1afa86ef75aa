"""PNG pictures."""

import io

from PIL.PngImagePlugin import PngInfo

from rogue_path.files import SIGNATURE
from rogue_path.views.render.framing import Framing
from rogue_path.views.render.lettering import Lettering
from rogue_path.views.render.page import PICTURE_PIXELS, PageLayout
from rogue_path.views.render.pixels import PixelSurface
from rogue_path.views.report import Report

# From this many pixels on, packing tightly takes longer than all the drawing.
LOOSELY_PACKED_FROM = 4_000_000


def render(report: Report, framing: Framing) -> list[bytes]:
    lettering = Lettering(framing.font)
    framing = framing.for_letters(lettering.can_draw)
    page = PageLayout(framing.still(report), framing, PICTURE_PIXELS, lettering.width_of)
    surface = PixelSurface(page.width, page.height, lettering)
    page.draw(surface)
    is_large = page.width * page.height >= LOOSELY_PACKED_FROM
    buffer, notes = io.BytesIO(), PngInfo()
    notes.add_text("Software", SIGNATURE)
    surface.image.save(buffer, "PNG", compress_level=2 if is_large else 6, pnginfo=notes)
    return [buffer.getvalue()]
