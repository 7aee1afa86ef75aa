"""A page of boards to zoom into and point at, with a slider where they have several frames."""

from collections.abc import Iterable
from html import escape

from rogue_path.views.locale import Language
from rogue_path.views.render import svg
from rogue_path.views.render.board_drawing import draw_locator, locator_scale
from rogue_path.views.render.framing import Framing
from rogue_path.views.render.html import listing
from rogue_path.views.render.html.document import data_element, document, warnings
from rogue_path.views.render.html.panels import STYLE, MarkTable, Panel
from rogue_path.views.report import Picture, Report
from rogue_path.views.scene.blocks import Animation, Panels, Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.crop import locator_for
from rogue_path.views.scene.key import Key, present
from rogue_path.views.scene.marks import Mark

LOCATOR_EDGE = 4
SPEEDS = (0.25, 0.5, 1, 2, 4, 8)


def render(report: Report, framing: Framing) -> list[bytes]:
    language = framing.language
    if Picture.LISTING in report.pictures:
        return [listing.page(report.listing(language), framing)]
    animation = report.slides(language) or Animation([report.still(language)], 0)
    moments = _Moments(map(framing.panels, animation.frames))
    count = len(moments.titles)
    data = {
        "moments": moments.data(),
        "panels": [panel.data() for panel in moments.panels],
        "marks": moments.table.data(),
        "style": STYLE,
        "frameMilliseconds": framing.frame_milliseconds or animation.pace(count),
        "opensAt": count - 1 if len(moments.panels) > 1 else 0,  # a race, with its outcome
        "words": _words(language),
    }
    told = warnings(framing.told_besides(moments.panels[0].first.notes))
    return [document(language, framing.heading, told + _body(language, moments) + data_element(data), "viewer")]


class _Moments:
    """The positions of the slider: their words, and their boards, which are packed as they come."""

    def __init__(self, frames: Iterable[Panels]) -> None:
        self.table = MarkTable()
        self.panels: list[Panel] = []
        self.titles: list[str] = []
        self._words: list[tuple[dict[str, object], Key]] = []
        self._shown: set[Mark] = set()
        for frame in frames:
            self._add(frame)

    def _add(self, frame: Panels) -> None:
        first: Scene = frame.scenes[0]
        self.panels = self.panels or [Panel(self.table, scene) for scene in frame.scenes]
        for panel, scene in zip(self.panels, frame.scenes, strict=True):
            panel.add(scene)
        self.table.learn(first.key)
        self._shown.update(mark for mark, _ in present(first.key, [scene.board for scene in frame.scenes]))
        step = len(self.titles) if frame.step is None else frame.step
        words = {"title": frame.title, "step": step, "notes": first.notes, "numbersNote": first.numbers_note}
        self._words.append((words, first.key))
        self.titles.append(frame.title)

    def data(self) -> list[dict[str, object]]:
        """A mark that any moment shows stays in the key of all, so that the key does not flicker."""
        return [
            {**words, "key": self.table.coded([entry for entry in key if entry[0] in self._shown])}
            for words, key in self._words
        ]


def _words(language: Language) -> dict[str, str]:
    return {
        "play": language.say("Play"),
        "pause": language.say("Pause"),
        "cost": language.say("cost"),
        "parent": language.say("parent"),
        "route": language.say("route"),
        "zoomForNumbers": language.say("Zoom in to see the numbers."),
    }


def _body(language: Language, moments: _Moments) -> str:
    panels, first = moments.panels, moments.panels[0].first
    figures = (f"<figure>{_changing('figcaption', panel.captions)}<canvas></canvas></figure>" for panel in panels)
    places = '<section id="places"></section>' if first.places else ""
    return f"""<noscript><p>{language.say("The map needs JavaScript.")}</p></noscript>
<div class="controls">
{_player(language, len(moments.titles))}
<div>
{_button("zoom-out", "−", language.say("Zoom out"))}
{_button("zoom-in", "+", language.say("Zoom in"))}
<button id="fit">{language.say("Show all")}</button>
</div>
</div>
{_changing("h2", moments.titles, 'id="title" ')}
<div class="maps">
<main>
<div id="panels" class="{"several" if len(panels) > 1 else "one"}">{"".join(figures)}</div>
<ul id="key" class="key"></ul>
<div id="words">
<div id="notes"></div>
<p id="numbers-note"></p>
<p id="hint">{_hint(language, has_slider=len(moments.titles) > 1)}</p>
</div>
</main>
<aside>{_OPEN_LIST if first.search else ""}{places}{_locator(first.board)}</aside>
</div>
<output id="reading" hidden></output>
"""


_OPEN_LIST = """<section id="open-list">
<p id="whose"></p><h3 id="open-count"></h3><p id="why"></p>
<div><table id="open"><thead></thead><tbody></tbody></table></div>
</section>"""


def _changing(tag: str, texts: Iterable[str], attributes: str = "") -> str:
    """An element that shows each of the texts in its turn, and has room for the longest."""
    longest = max(texts, key=lambda text: svg.width_of(text, 100))
    return f'<{tag} {attributes}data-longest="{escape(longest)}"><span></span></{tag}>'


def _hint(language: Language, has_slider: bool) -> str:
    hint = language.say("Point at a cell or tap it to read it. Zoom with + and -, and move with a drag or h j k l.")
    return f"{hint} {language.say('Space plays, and ← and → step.')}" if has_slider else hint


def _button(name: str, sign: str, purpose: str) -> str:
    return f'<button id="{name}" title="{purpose}" aria-label="{purpose}">{sign}</button>'


def _player(language: Language, frames: int) -> str:
    if frames < 2:
        return ""
    speeds = "".join(f'<option value="{speed}"{" selected" * (speed == 1)}>{speed}×</option>' for speed in SPEEDS)
    return f"""<button id="play">{language.say("Play")}</button>
{_button("back", "‹", language.say("Back"))}
{_button("forward", "›", language.say("Forward"))}
<input id="slider" type="range" min="0" max="{frames - 1}" value="0" aria-labelledby="title">
<select id="speed" title="{language.say("Speed")}" aria-label="{language.say("Speed")}">{speeds}</select>"""


def _locator(board: Board) -> str:
    locator = locator_for(board)
    if locator is None:
        return ""
    surface, box, scale = svg.SvgSurface(), locator.board.box, locator_scale(locator)
    draw_locator(surface, locator, (LOCATOR_EDGE, LOCATOR_EDGE))
    width, height = (side * scale + 2 * LOCATOR_EDGE for side in (box.width, box.height))
    return svg.element(width, height, surface.definitions() + surface.take(), 'id="locator" aria-hidden="true"')
