"""A page with a table to filter and sort, whose rows open to a small picture. Its script makes the rows from data."""

from collections import Counter
from html import escape

from rogue_path.views.locale import Language
from rogue_path.views.render.framing import Framing
from rogue_path.views.render.html.document import data_element, document, tags, warnings
from rogue_path.views.render.html.panels import STYLE
from rogue_path.views.render.html.places import Places
from rogue_path.views.safe import printable
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Listing, ListingRow
from rogue_path.views.scene.crop import LOCATOR_SIDE
from rogue_path.views.scene.key import present


def page(listing: Listing, framing: Framing) -> bytes:
    language, places = framing.language, Places()
    rows, severities, kinds = [], Counter[str](), Counter[str]()
    for entry in listing.entries:
        (severity, _), (kind, _), *_ = entry.cells
        severities[severity] += 1
        kinds[kind] += 1
        rows.append(_row(entry, framing, places))
    notes = list(map(printable, listing.notes))
    told = warnings(framing.told_besides([*notes, listing.title]))
    parts = [told, tags("h2", [listing.title]), f'<div class="notes">{tags("p", notes)}</div>']
    if rows:
        data = {
            "rows": rows,
            "maps": places.maps,
            "marks": places.table.data(),
            "style": STYLE,
            "locatorSide": LOCATOR_SIDE,
            "locatorFrame": marks.GOAL.fill,
            "words": {"more": language.say("Show more")},
        }
        headings = "".join(f"<th><button>{escape(heading)}</button></th>" for heading in listing.headings)
        parts += [
            f"<noscript><p>{language.say('The map needs JavaScript.')}</p></noscript>",
            _filters(language, severities, kinds),
            f"<table><thead><tr>{headings}</tr></thead></table>",
            data_element(data),
        ]
    return document(language, framing.heading, "\n".join(parts), "listing" if rows else None)


def _row(entry: ListingRow, framing: Framing, places: Places) -> dict[str, object]:
    cells = [(printable(text), printable(group)) for text, group in entry.cells]
    row: dict[str, object] = {"cells": cells, "gravity": entry.gravity, "words": printable(entry.words)}
    if entry.scene:
        scene = framing.scene(entry.scene)
        row["key"] = places.table.coded(present(scene.key, [scene.board]))
        row["place"] = places.place(scene.board)
    return row


def _filters(language: Language, severities: Counter[str], kinds: Counter[str]) -> str:
    prompt = language.say("Filter by map, file or any word")
    return f"""<div class="controls">
<input id="filter" type="search" placeholder="{prompt}" aria-label="{prompt}">
{_select("severity", language.say("Every severity"), severities)}
{_select("kind", language.say("Every kind"), kinds)}
<output id="count"></output>
</div>"""


def _select(name: str, every: str, counts: Counter[str]) -> str:
    options = (f'<option value="{escape(text)}">{escape(text)} ({count})</option>' for text, count in counts.items())
    return f'<select id="{name}" aria-label="{every}"><option value="">{every}</option>{"".join(options)}</select>'
