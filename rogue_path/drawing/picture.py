"""`draw`, and the picture that it gives, which saves itself and shows itself in a notebook."""

import os
from collections.abc import Sequence
from dataclasses import replace

from rogue_path.drawing.results import report_of
from rogue_path.errors import MapError, OutputError, RoguePathError
from rogue_path.files import write_whole
from rogue_path.grid import Box, Grid, require_grid
from rogue_path.loading.results import HEAD_BYTES, is_result
from rogue_path.views.locale import Language
from rogue_path.views.render.framing import Framing
from rogue_path.views.render.media import MEDIA, file_kinds
from rogue_path.views.report import Report
from rogue_path.views.reports.show import ShowReport
from rogue_path.views.safe import printable


class Drawing:
    """A picture, which is rendered when it is saved or shown."""

    def __init__(self, report: Report, framing: Framing) -> None:
        self._report, self._framing = report, framing
        self._kinds = [kind for kind in file_kinds(type(report)) if kind in MEDIA]

    def __repr__(self) -> str:
        return f"<Drawing: save(path) writes it as {', '.join(self._kinds)}>"

    def _repr_png_(self) -> bytes:
        return self._render("png")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture, whole or not at all, as the kind of file that the name ends in."""
        name = os.fspath(path)
        kind = os.path.splitext(name)[1].removeprefix(".").lower()
        if kind not in self._kinds:
            raise OutputError(f"{name}: give a name that ends in one of .{', .'.join(self._kinds)}")
        if kind == "png" and os.path.isfile(name) and not _is_own_picture(name):
            raise OutputError(
                f"{name} was not drawn by rogue-path, and may be a map; choose another name, or remove it"
            )
        write_whole(name, self._render(kind))

    def _render(self, kind: str) -> bytes:
        return b"".join(MEDIA[kind].render(self._report, self._framing))


def draw(
    grid: Grid,
    result: object = None,
    *,
    title: str | None = None,
    lang: str = "en",
    crop: Sequence[int] | None = None,
    font: str | os.PathLike[str] | None = None,
) -> Drawing:
    """A picture of a map, or of a result on it, as the commands draw it. It shows itself in a notebook.

    `lang` is "en" or "ja", `crop` two corners (x0, y0, x1, y1), and `font` a file to letter a PNG or GIF with.

    >>> grid = rogue_path.load("maps/market.txt")
    >>> rogue_path.draw(grid, rogue_path.explain(grid), title="Behind the stall")
    <Drawing: save(path) writes it as png, svg, html>
    """
    require_grid(grid)
    if lang not in tuple(Language):
        raise RoguePathError(f"lang must be one of {', '.join(Language)}, not {lang!r}")
    heading = "" if title is None else printable(str(title))
    box = None if crop is None else _crop_box(grid, crop)
    framing = Framing(Language(lang), heading, font=None if font is None else os.fspath(font))
    if result is None:
        return Drawing(ShowReport("", grid.crop(box) if box else grid, cut_from=grid), framing)
    return Drawing(report_of(grid, result, framing.language), replace(framing, crop=box))


def _is_own_picture(path: str) -> bool:
    with open(path, "rb") as file:
        return is_result(file.read(HEAD_BYTES))


def _crop_box(grid: Grid, crop: Sequence[int]) -> Box:
    try:
        x0, y0, x1, y1 = crop
    except (TypeError, ValueError):
        raise MapError(f"crop must be two corners, as (x0, y0, x1, y1), not {crop!r}") from None
    return grid.around((grid.cell((x0, y0), "corner"), grid.cell((x1, y1), "corner")))
