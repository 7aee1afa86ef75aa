"""The table of media: every kind of file that scenes are drawn in. A renderer is imported only when it is used."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TYPE_CHECKING

from rogue_path.views.report import Picture, Report

if TYPE_CHECKING:
    from rogue_path.views.render.framing import Framing

    Renderer = Callable[[Report, Framing], Iterable[bytes]]


class Medium:
    def __init__(self, shows: tuple[Picture, ...], render: Renderer, needs_fonts: bool = False) -> None:
        self.shows = shows
        """A report that has any of these gets the medium."""
        self.render = render
        self.needs_fonts = needs_fonts
        """Whether letters are drawn as pixels. Otherwise text stays text, and takes the reader's fonts."""


def _renderer(module: str) -> Renderer:
    return lambda report, framing: import_module(f"{__package__}.{module}").render(report, framing)


# The media, by file extension.
MEDIA = {
    "png": Medium((Picture.STILL,), _renderer("png"), needs_fonts=True),
    "gif": Medium((Picture.ANIMATION,), _renderer("gif"), needs_fonts=True),
    "svg": Medium((Picture.STILL,), _renderer("svg")),
    "html": Medium(tuple(Picture), _renderer("html.viewer")),
}


def file_kinds(report: type[Report]) -> tuple[str, ...]:
    """The extensions of the files that can be made of a report, with the one that suits it best first."""
    media = [extension for picture in report.pictures for extension, each in MEDIA.items() if picture in each.shows]
    return (*dict.fromkeys(media), *report.exports)
