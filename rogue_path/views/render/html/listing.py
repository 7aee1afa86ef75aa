"""A page with a table that can be filtered, and a small picture in each row. Its script makes the rows from data."""

from collections import Counter
from html import escape

from rogue_path.views.locale import Language
from rogue_path.views.render.framing import Framing
from rogue_path.views.render.html.document import data_element, document, tags
from rogue_path.views.render.html.panels import STYLE
from rogue_path.views.render.html.places import Places
from rogue_path.views.safe import printable
from rogue_path.views.scene.blocks import Listing
from rogue_path.views.scene.board import TERRAIN
from rogue_path.views.scene.key import present


def page(listing: Listing, framing: Framing) -> bytes:
    language, places, groups, rows = framing.language, Places(), Counter[str](), []
    terrain: dict[int, str] = {}  # explained once, above the table
    for entry in listing.entries:
        groups[entry.group] += 1
        row: dict[str, object] = {"texts": [printable(text) for text in (entry.group, *entry.texts)]}
        if entry.scene:
            scene = framing.scene(entry.scene)
            key = present(scene.key, [scene.board])
            terrain.update((places.table.code(mark), label) for mark, label in key if mark in TERRAIN)
            row["key"] = [(places.table.code(mark), label) for mark, label in key if mark not in TERRAIN]
            row["place"] = places.place(scene.board)
        rows.append(row)
    parts = [tags("h2", [listing.title]), tags("p", map(printable, listing.notes))]
    if rows:
        data = {"rows": rows, "maps": places.maps, "marks": places.table.data(), "key": list(terrain.items())}
        parts += [
            f"<noscript><p>{language.say('The map needs JavaScript.')}</p></noscript>",
            _filters(language, groups),
            '<ul id="key" class="key"></ul>',
            f"<table><thead><tr>{tags('th', listing.headings)}<th></th></tr></thead><tbody></tbody></table>",
            data_element({**data, "style": STYLE}),
        ]
    return document(language, framing.heading, "\n".join(parts), "listing" if rows else None)


def _filters(language: Language, groups: Counter[str]) -> str:
    every = language.say("Every kind")
    options = (f'<option value="{escape(name)}">{escape(name)} ({count})</option>' for name, count in groups.items())
    prompt = language.say("Filter by map, file or any word")
    return f"""<div class="controls">
<select id="group" aria-label="{every}"><option value="">{every}</option>{"".join(options)}</select>
<input id="search" type="search" placeholder="{prompt}" aria-label="{prompt}">
<output id="count"></output>
</div>"""
