"""A page of boards to zoom into and point at, with a slider where they have several frames."""

from collections.abc import Iterable, Sequence
from html import escape

from rogue_path.views.locale import Language
from rogue_path.views.render import svg
from rogue_path.views.render.board_drawing import draw_locator
from rogue_path.views.render.framing import Framing
from rogue_path.views.render.html import listing
from rogue_path.views.render.html.document import data_element, document, filter_box, tags, warnings
from rogue_path.views.render.html.panels import STYLE, MarkTable, PackedPanel
from rogue_path.views.report import Picture, Report
from rogue_path.views.scene.blocks import Panels, Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.crop import locator_for
from rogue_path.views.scene.key import Key, present
from rogue_path.views.scene.marks import Mark

LOCATOR_EDGE = 4
SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
# A list with more entries than this gets a filter.
LONGEST_PLAIN_LIST = 12


def render(report: Report, framing: Framing) -> list[bytes]:
    language = framing.language
    if Picture.LISTING in report.pictures:
        return [listing.page(report.listing(language), framing)]
    slides = report.slides(language)
    moments = _Moments(map(framing.panels, slides or [report.still(language)]))
    count = len(moments.titles)
    data = {
        "moments": moments.data(),
        "panels": [panel.data(language) for panel in moments.panels],
        "showOnePlace": moments.first.show_one_place,
        "marks": moments.table.data(),
        "style": STYLE,
        "frameMilliseconds": framing.pace(report.frame_milliseconds if slides else 0, count),
        "opensAt": count - 1 if len(moments.panels) > 1 else 0,  # a race opens with its outcome
        "words": _words(language),
    }
    told = warnings(framing.told_besides(moments.first.notes))
    return [document(language, framing.heading, told + _body(language, moments) + data_element(data), "viewer")]


class _Moments:
    """The positions of the slider, with their words and their boards. The boards are packed as they come."""

    def __init__(self, frames: Iterable[Panels]) -> None:
        self.table = MarkTable()
        self.panels: list[PackedPanel] = []
        self.titles: list[str] = []
        self._words: list[tuple[dict[str, object], Key]] = []
        self._shown: set[Mark] = set()
        for frame in frames:
            self._add(frame)

    def _add(self, frame: Panels) -> None:
        if not self.panels:
            self.first = frame
            self.panels = [PackedPanel(self.table, scene) for scene in frame.scenes]
        for panel, scene in zip(self.panels, frame.scenes, strict=True):
            panel.add(scene)
        key, numbers_note = frame.scenes[0].key, frame.scenes[0].numbers_note
        self.table.learn(key)
        unseen = [entry for entry in key if entry[0] not in self._shown]
        self._shown.update(mark for mark, _ in present(unseen, [scene.board for scene in frame.scenes]))
        step = len(self.titles) if frame.step is None else frame.step
        words = {"title": frame.title, "step": step, "notes": frame.notes, "numbersNote": numbers_note}
        self._words.append((words, key))
        self.titles.append(frame.title)

    def data(self) -> list[dict[str, object]]:
        """A mark that any moment shows stays in the key of every moment, so that the key does not flicker."""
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
        "map": language.say("Map. The arrow keys read its cells."),
        "zoomForNumbers": language.say("Zoom in to see the numbers."),
        "zoomForLabels": language.say("Zoom in to see every label."),
    }


def _body(language: Language, moments: _Moments) -> str:
    scenes, is_one_place = moments.first.scenes, moments.first.show_one_place
    figures = (
        f"<figure>{_changing('figcaption', panel.captions)}<canvas></canvas>{tags('p', panel.first.notes)}</figure>"
        for panel in moments.panels
    )
    arrangement = "one" if len(scenes) == 1 else "several" if is_one_place else "several apart"
    entries = sum(len(scene.places[1]) for scene in scenes if scene.places)
    beside = [_OPEN_LIST if scenes[0].search else "", _list(language, entries)]
    return f"""<div class="controls">
{_player(language, len(moments.titles))}
{_figure_chooser(language, scenes)}
{_stepper(language) if entries else ""}
<div>
{_button("zoom-out", "−", language.say("Zoom out"))}
{_button("zoom-in", "+", language.say("Zoom in"))}
<button id="fit">{language.say("Show all")}</button>
</div>
</div>
{_changing("h2", moments.titles, 'id="title" ')}
<div class="maps">
<main>
<div id="panels" class="{arrangement}">{"".join(figures)}</div>
<ul id="key" class="key"></ul>
<div id="words">
<div id="notes"></div>
<p id="numbers-note"></p>
<p id="labels-note"></p>
<p id="hint">{" ".join(_hints(language, moments, entries))}</p>
</div>
</main>
<aside>{"".join(beside)}{_locator(scenes[0].board) if is_one_place else ""}</aside>
</div>
"""


_OPEN_LIST = """<section id="open-list">
<p id="whose"></p><h3 id="open-count"></h3><p id="why"></p>
<div><table id="open"><thead></thead><tbody></tbody></table></div>
</section>"""


def _list(language: Language, entries: int) -> str:
    search = filter_box(language) if entries > LONGEST_PLAIN_LIST else ""
    return f'<section>{search}<div id="places"></div></section>' if entries else ""


def _changing(tag: str, texts: Iterable[str], attributes: str = "") -> str:
    """An element that shows each of the texts in its turn, and has room for the longest."""
    longest = max(texts, key=lambda text: svg.width_of(text, 100))
    return f'<{tag} {attributes}data-longest="{escape(longest)}"><span></span></{tag}>'


def _hints(language: Language, moments: _Moments, entries: int) -> Iterable[str]:
    yield language.say("Point at a cell or tap it to read it. Zoom with + and -, and move with a drag or h j k l.")
    yield language.say("↑ or ↓ puts a cursor on the map, the arrow keys move it, and Esc takes it away.")
    if len(moments.titles) > 1:
        yield language.say("Space plays. Comma and full stop step, as ← and → do while there is no cursor.")
    if len(moments.panels) > 1:
        yield language.say("A click or a digit chooses a panel.")
    if entries:
        yield language.say("n and p go through the list.")


def _button(name: str, sign: str, purpose: str) -> str:
    return f'<button id="{name}" title="{purpose}" aria-label="{purpose}">{sign}</button>'


def _select(name: str, purpose: str, options: Iterable[tuple[object, str]], selected: object) -> str:
    listed = (f'<option value="{value}"{" selected" * (value == selected)}>{text}</option>' for value, text in options)
    return f'<select id="{name}" title="{purpose}" aria-label="{purpose}">{"".join(listed)}</select>'


def _player(language: Language, frames: int) -> str:
    if frames < 2:
        return ""
    return f"""<button id="play">{language.say("Play")}</button>
{_button("back", "‹", language.say("Back"))}
{_button("forward", "›", language.say("Forward"))}
<input id="slider" type="range" min="0" max="{frames - 1}" value="0" aria-labelledby="title">
{_select("speed", language.say("Speed"), ((speed, f"{speed}×") for speed in SPEEDS), selected=1)}"""


def _figure_chooser(language: Language, scenes: Sequence[Scene]) -> str:
    """The list that chooses which of a node's figures is in its cell. At first it is what each search orders by."""
    names = [list(scene.search.figures) for scene in scenes if scene.search]
    ordered_by = {each[-1] for each in names}
    options = {name: name for each in names for name in reversed(each)}
    if len(options) < 2:
        return ""
    usual = options.pop(*ordered_by) if len(ordered_by) == 1 else language.say("order")
    return _select("number", language.say("The number in each cell"), {"": usual, **options}.items(), selected="")


def _stepper(language: Language) -> str:
    return f"""<div>
<button id="previous">{language.say("Previous")}</button>
<button id="next">{language.say("Next")}</button>
</div>"""


def _locator(board: Board) -> str:
    locator = locator_for(board)
    if locator is None:
        return ""
    surface = svg.SvgSurface()
    draw_locator(surface, locator, (LOCATOR_EDGE, LOCATOR_EDGE))
    width, height = locator.width + 2 * LOCATOR_EDGE, locator.height + 2 * LOCATOR_EDGE
    return svg.element(width, height, surface.markup(), 'id="locator" aria-hidden="true"')
