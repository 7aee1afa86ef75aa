"""The reachable area beside something else: the reasons, the way back, a turned map, or other rules."""

from rogue_path.analysis.contrasts import Explanation, OneWay, Symmetry, Versus
from rogue_path.analysis.reach import Reach
from rogue_path.area import Area
from rogue_path.grid import Point
from rogue_path.views.locale import Language
from rogue_path.views.report import Record
from rogue_path.views.reports import diff, names, rules
from rogue_path.views.reports.common import ResultReport
from rogue_path.views.reports.reach import Group, area_record, area_scene
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.marks import Mark
from rogue_path.wording import xy


def _counted(**groups: list[Point]) -> Record:
    """A record's fields for these groups, followed by their sizes under `counts`."""
    return {**groups, "counts": {name: len(points) for name, points in groups.items()}}


class ExplanationReport(ResultReport[Explanation]):
    def record(self) -> Record:
        found = self.found
        occupied = {"occupied": found.occupied} if found.occupied else {}
        reasons = _counted(node_limit=found.node_limit, too_far=found.too_far, cut_off=found.cut_off, **occupied)
        return area_record(self.name, found.reach, area=found.reach.grid.corners(found.area), **reasons)

    def scene(self, language: Language) -> Scene:
        """The area and its causes. A cause with no cell in the area is left out, since it may hold outside the area."""
        found, grid = self.found, self.found.reach.grid
        groups = [group for group in reason_groups(language, found) if group.count]
        scene = area_scene(language, found.reach, groups, found.area)
        if found.area != grid.box:
            first, last = map(xy, grid.corners(found.area))
            scene.notes.append(language.say("Causes are given only from {first} to {last}.", first=first, last=last))
        return scene


def reason_groups(language: Language, found: Explanation) -> list[Group]:
    return [
        _group(marks.UNREACHED, language.say("over the node limit"), found.reach, found.node_limit),
        _group(marks.TOO_FAR, language.say("too far"), found.reach, found.too_far),
        _group(marks.CUT_OFF, language.say("cut off"), found.reach, found.cut_off),
        _group(marks.LOST, language.say("an NPC stands there"), found.reach, found.occupied),
    ]


def _group(mark: Mark, label: str, beside: Reach, points: list[Point]) -> Group:
    return Group(mark, label, Area.of_points(beside.grid, points))


class OneWayReport(ResultReport[OneWay]):
    def record(self) -> Record:
        found = self.found
        return area_record(self.name, found.reach, **_counted(to_only=found.to_only, from_only=found.from_only))

    def scene(self, language: Language) -> Scene:
        reach, to_only, from_only = self.found.reach, self.found.to_only, self.found.from_only
        groups = [
            _group(marks.REACHED_BUT, language.say("you can click to it, and not back"), reach, to_only),
            _group(marks.UNREACHED_BUT, language.say("you can click from it, and not to it"), reach, from_only),
        ]
        return area_scene(language, reach, groups)


class SymmetryReport(ResultReport[Symmetry]):
    def record(self) -> Record:
        found = self.found
        return area_record(self.name, found.reach, **_counted(changed=found.changed), changed_by=found.changed_by)

    def scene(self, language: Language) -> Scene:
        found = self.found
        lost = [at for at in found.changed if at in found.reach]
        gained = [at for at in found.changed if at not in found.reach]
        groups = [
            _group(marks.REACHED_BUT, language.say("lost when turned or mirrored"), found.reach, lost),
            _group(marks.UNREACHED_BUT, language.say("gained when turned or mirrored"), found.reach, gained),
        ]
        scene = area_scene(language, found.reach, groups)
        counts = ", ".join(f"{names.turning(language, turn)}: {len(cells)}" for turn, cells in found.changed_by.items())
        scene.notes.append(language.say("Changed by {counts}", counts=counts))
        return scene


class VersusReport(ResultReport[Versus]):
    def record(self) -> Record:
        first, second = self.found.reach, self.found.other
        groups = diff.counted(only_first=first.without(second), only_second=second.without(first))
        return area_record(self.name, first, versus=rules.label(second.rules), **groups)

    def scene(self, language: Language) -> Scene:
        found = self.found
        first = language.say("only under {rules}", rules=rules.label(found.reach.rules))
        second = language.say("only under {rules}", rules=rules.label(found.other.rules))
        groups = [
            Group(marks.REACHED_BUT, first, found.reach.without(found.other)),
            Group(marks.UNREACHED_BUT, second, found.other.without(found.reach)),
        ]
        return area_scene(language, found.reach, groups)


class DiffReport(ResultReport[Reach]):
    """The reach on an edited map, beside that `before` the edits."""

    def __init__(self, name: str, found: Reach, before: Area) -> None:
        super().__init__(name, found)
        self.before = before

    def record(self) -> Record:
        return area_record(self.name, self.found, **diff.fields(self.found, self.before))

    def scene(self, language: Language) -> Scene:
        return area_scene(language, self.found, diff.groups(language, self.found, self.before))
