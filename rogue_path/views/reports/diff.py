"""The cells that edits to a map have added to an area, and taken from it."""

from rogue_path.area import Area
from rogue_path.views.locale import Language
from rogue_path.views.points import area_points
from rogue_path.views.report import Record
from rogue_path.views.reports.reach import Group
from rogue_path.views.scene import marks


def counted(**areas: Area) -> Record:
    """A record's fields for these areas, followed by their sizes under `counts`."""
    counts = {name: area.count for name, area in areas.items()}
    return {**{name: area_points(area) for name, area in areas.items()}, "counts": counts}


def fields(after: Area, before: Area) -> Record:
    return counted(gained=after.without(before), lost=before.without(after))


def groups(language: Language, after: Area, before: Area) -> list[Group]:
    """A cell that has itself become wall or gap is drawn as that, and still counted."""
    lost = before.without(after)
    lost_floor = lost.without(Area.off_the_floor(after.grid, lost.window))
    label = language.say("lost by the edits")
    if built_over := lost.count - lost_floor.count:
        label = language.say("lost by the edits, with {count} built over", count=built_over)
    return [
        Group(marks.REACHED_BUT, language.say("gained by the edits"), after.without(before)),
        Group(marks.LOST, label, lost_floor, lost.count),
    ]
