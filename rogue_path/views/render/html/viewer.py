"""A page of boards to zoom into and point at, with a slider where they have several frames."""

from collections.abc import Sequence
from html import escape

from rogue_path.views.locale import Language
from rogue_path.views.render import svg
from rogue_path.views.render.board_drawing import draw_locator, locator_scale
from rogue_path.views.render.framing import Framing
from rogue_path.views.render.html import listing
from rogue_path.views.render.html.document import data_element, document, tags
from rogue_path.views.render.html.panels import STYLE, MarkTable, Panel
from rogue_path.views.report import Picture, Report
from rogue_path.views.scene.blocks import Animation, Panels
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.crop import locator_for

LOCATOR_EDGE = 4


def render(report: Report, framing: Framing) -> list[bytes]:
    if Picture.LISTING in report.pictures:
        return [listing.page(report.listing(framing.language), framing)]
    if Picture.ANIMATION in report.pictures:
        return [_moving_page(report.slides(framing.language), framing)]
    return [_still_page(framing.still(report), framing)]


def _still_page(still: Panels, framing: Framing) -> bytes:
    table = MarkTable()
    panels = [Panel(table, [scene]) for scene in still.scenes]
    panels[0].frames[0]["title"] = still.title
    return _page(panels, [scene.title for scene in still.scenes], framing, frame_milliseconds=0)


def _moving_page(animation: Animation, framing: Framing) -> bytes:
    panel = Panel(MarkTable(), map(framing.scene, animation.frames))
    panel.drop_absent_from_key()
    return _page([panel], [""], framing, framing.frame_milliseconds or animation.pace(len(panel.frames)))


def _page(panels: Sequence[Panel], captions: Sequence[str], framing: Framing, frame_milliseconds: int) -> bytes:
    language, first = framing.language, panels[0]
    data = {
        "panels": [panel.data() for panel in panels],
        "marks": first.table.data(),
        "style": STYLE,
        "frameMilliseconds": frame_milliseconds,
        "words": {"play": language.say("Play"), "pause": language.say("Pause"), "cost": language.say("cost")},
    }
    figures = (f"<figure><figcaption>{escape(caption)}</figcaption><canvas></canvas></figure>" for caption in captions)
    body = f"""<h2 id="title">{escape(first.frames[0]["title"])}</h2>
<noscript><p>{language.say("The map needs JavaScript.")}</p></noscript>
<div class="controls">
{_player(language, len(first.frames))}
{_zoom_buttons(language)}
</div>
<div class="maps">
<div id="panels" class="{"several" if len(panels) > 1 else "one"}">{"".join(figures)}</div>
{_locator(first.first.board)}
</div>
<ul id="key" class="key"></ul>
<div id="notes">{tags("p", first.frames[0]["notes"])}</div>
<p id="hint">{language.say("Point at a cell to read it. Scroll or pinch to zoom, and drag to move.")}</p>
<output id="reading" hidden></output>
{data_element(data)}"""
    return document(language, framing.heading, body, ["common.js", "board.js", "viewer.js"])


def _button(name: str, sign: str, purpose: str) -> str:
    return f'<button id="{name}" title="{purpose}" aria-label="{purpose}">{sign}</button>'


def _player(language: Language, frames: int) -> str:
    if frames < 2:
        return ""
    return f"""<button id="play">{language.say("Play")}</button>
{_button("back", "‹", language.say("Back"))}
{_button("forward", "›", language.say("Forward"))}
<input id="slider" type="range" min="0" max="{frames - 1}" value="0" aria-labelledby="title">"""


def _zoom_buttons(language: Language) -> str:
    return f"""{_button("zoom-out", "−", language.say("Zoom out"))}
{_button("zoom-in", "+", language.say("Zoom in"))}
<button id="fit">{language.say("Show all")}</button>"""


def _locator(board: Board) -> str:
    locator = locator_for(board)
    if locator is None:
        return ""
    surface, box, scale = svg.SvgSurface(), locator.board.box, locator_scale(locator)
    draw_locator(surface, locator, (LOCATOR_EDGE, LOCATOR_EDGE))
    width, height = (side * scale + 2 * LOCATOR_EDGE for side in (box.width, box.height))
    return svg.element(width, height, surface.definitions() + surface.take(), 'id="locator" aria-hidden="true"')
