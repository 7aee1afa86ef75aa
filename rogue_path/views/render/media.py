"""The table of media: every kind of file that scenes are drawn in. A renderer is imported only when it is used."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from rogue_path.views.report import Picture, Report

if TYPE_CHECKING:
    from rogue_path.views.render.framing import Framing

SIGNATURE = "Drawn by rogue-path"
"""Near the start of a file in any of them, which tells it from the user's own pictures and pages."""


class Medium:
    def __init__(
        self,
        shows: tuple[Picture, ...],
        render: Callable[[Report, Framing], Iterable[bytes]],
        needs_fonts: bool = False,
    ) -> None:
        self.shows = shows
        """A report that has any of these gets the medium."""
        self.render = render
        self.needs_fonts = needs_fonts
        """False where text stays text, and takes the reader's fonts."""


def _png(report: Report, framing: Framing) -> Iterable[bytes]:
    from rogue_path.views.render import raster

    return [raster.png(report.still(framing.language), framing)]


def _gif(report: Report, framing: Framing) -> Iterable[bytes]:
    from rogue_path.views.render import gif

    return gif.gif(report.animation(framing.language), framing)


def _svg(report: Report, framing: Framing) -> Iterable[bytes]:
    from rogue_path.views.render import svg

    return [svg.svg(report.still(framing.language), framing)]


def _html(report: Report, framing: Framing) -> Iterable[bytes]:
    from rogue_path.views.render.html import listing, viewer

    if Picture.LISTING in report.pictures:
        return [listing.page(report.listing(framing.language), framing)]
    if Picture.ANIMATION in report.pictures:
        return [viewer.moving_page(report.slides(framing.language), framing)]
    return [viewer.still_page(report.still(framing.language), framing)]


# By file extension.
MEDIA = {
    "png": Medium((Picture.STILL,), _png, needs_fonts=True),
    "gif": Medium((Picture.ANIMATION,), _gif, needs_fonts=True),
    "svg": Medium((Picture.STILL,), _svg),
    "html": Medium(tuple(Picture), _html),
}


def file_kinds(report: type[Report]) -> tuple[str, ...]:
    """The extensions of the files that can be made of a report, with the one that suits it best first."""
    media = [extension for picture in report.pictures for extension, each in MEDIA.items() if picture in each.shows]
    return (*dict.fromkeys(media), *report.exports)
