"""A page with a table to filter and sort, whose rows open to a small map. Its script makes the rows from data."""

from html import escape

from rogue_path.views.render.framing import Framing
from rogue_path.views.render.html.document import data_element, document, filter_box, tags, warnings
from rogue_path.views.render.html.panels import STYLE
from rogue_path.views.render.html.places import PackedPlaces
from rogue_path.views.safe import printable
from rogue_path.views.scene import marks
from rogue_path.views.scene.crop import LOCATOR_SIDE
from rogue_path.views.scene.key import present
from rogue_path.views.scene.listing import Listing, ListingRow


def page(listing: Listing, framing: Framing) -> bytes:
    language, places = framing.language, PackedPlaces(framing.language)
    rows = [_row(row, framing, places) for row in listing.rows]
    notes = list(map(printable, listing.notes))
    told = warnings(framing.told_besides([*notes, listing.title]))
    parts = [told, tags("h2", [listing.title]), f'<div class="notes">{tags("p", notes)}</div>']
    if rows:
        data = {
            "rows": rows,
            "maps": places.maps,
            "markings": places.marking_data(),
            "marks": places.table.data(),
            "style": STYLE,
            "locatorSide": LOCATOR_SIDE,
            "locatorFrame": marks.GOAL.fill,
            "words": {
                "more": language.say("Show more"),
                "sameCause": language.say("More of the same cause"),
                "cost": language.say("cost"),
                "map": language.say("Map. The arrow keys read its cells."),
            },
        }
        headings = "".join(f"<th><button>{escape(heading)}</button></th>" for heading in listing.headings)
        parts += [
            _filters(listing, filter_box(language)),
            f"<table><thead><tr>{headings}</tr></thead></table>",
            data_element(data),
        ]
    return document(language, framing.heading, "\n".join(parts), "listing" if rows else None)


def _row(row: ListingRow, framing: Framing, places: PackedPlaces) -> dict[str, object]:
    data: dict[str, object] = {
        "cells": [(printable(text), printable(group)) for text, group in row.cells],
        "choices": {name: (printable(value), printable(words)) for name, (value, words) in row.choices.items()},
        "gravity": row.gravity,
        "words": printable(row.words),
        "advice": printable(row.advice),
        "explanation": row.explanation,
        "cause": row.cause,
    }
    if row.scene:
        scene = framing.scene(row.scene)
        data |= {"key": places.table.coded(present(scene.key, [scene.board])), "place": places.place(scene.board)}
    return data


def _filters(listing: Listing, search: str) -> str:
    choosers = (
        f'<select id="{name}" aria-label="{every}"><option value="">{every}</option></select>'
        for name, every in listing.choosers.items()
    )
    return f"""<div class="controls">
{search}
{"".join(choosers)}
<output id="count"></output>
</div>"""
