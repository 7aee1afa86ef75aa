"""Which report draws each of the library's results."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np

from rogue_path.analysis.changes import SurveyChange
from rogue_path.analysis.compare import Contender
from rogue_path.analysis.contrasts import Explanation, OneWay, Symmetry, Versus
from rogue_path.analysis.fit.result import Fit
from rogue_path.analysis.journey import Journey
from rogue_path.analysis.reach import Reach
from rogue_path.analysis.route import Route
from rogue_path.analysis.sight import FieldOfView, InSight
from rogue_path.analysis.spots import Spots
from rogue_path.analysis.survey import Survey
from rogue_path.area import Area
from rogue_path.auditing.findings import Finding
from rogue_path.auditing.run import Audit
from rogue_path.drawing.scenes import array_scene, fit_scene, steps_scene, view_scene
from rogue_path.errors import MapError, RoguePathError
from rogue_path.games.escape import EscapeResult
from rogue_path.grid import Grid
from rogue_path.monsters.chase import Chase, Turn
from rogue_path.pathfinding.search import SearchResult
from rogue_path.pathfinding.tracing import Trace, trace
from rogue_path.rules import in_force
from rogue_path.views.locale import Language
from rogue_path.views.report import Report
from rogue_path.views.reports import contrasts
from rogue_path.views.reports.audit import Audited, AuditReport
from rogue_path.views.reports.changes import ChangeReport
from rogue_path.views.reports.chase import ChaseReport
from rogue_path.views.reports.common import LoneScene
from rogue_path.views.reports.compare import CompareReport
from rogue_path.views.reports.escape import EscapeReport
from rogue_path.views.reports.journey import JourneyReport
from rogue_path.views.reports.reach import ReachReport
from rogue_path.views.reports.route import RouteReport
from rogue_path.views.reports.sight import SightReport
from rogue_path.views.reports.spots import SpotsReport
from rogue_path.views.reports.survey import SurveyReport
from rogue_path.views.reports.trace import TraceReport
from rogue_path.views.reports.turns import as_drawn

_EVERY_STEP = slice(None)
# The results that know their map: each with its report, and where it keeps the map.
_REPORTS: dict[type, tuple[Callable[[str, Any], Report], str]] = {
    SearchResult: (lambda name, found: TraceReport(name, _traced(found), _EVERY_STEP), "grid"),
    Trace: (partial(TraceReport, steps=_EVERY_STEP), "result.grid"),
    Reach: (ReachReport, "grid"),
    Route: (RouteReport, "grid"),
    Journey: (JourneyReport, "grid"),
    InSight: (SightReport, "grid"),
    Spots: (SpotsReport, "grid"),
    Survey: (SurveyReport, "grid"),
    EscapeResult: (EscapeReport, "grid"),
    Explanation: (contrasts.ExplanationReport, "reach.grid"),
    OneWay: (contrasts.OneWayReport, "reach.grid"),
    Symmetry: (contrasts.SymmetryReport, "reach.grid"),
    Versus: (contrasts.VersusReport, "reach.grid"),
}


def report_of(grid: Grid, result: Any, language: Language) -> Report:
    if type(result) in _REPORTS:
        report, home = _REPORTS[type(result)]
        _require_same_map(grid, attrgetter(home)(result))
        return report("", result)
    match result:
        case Contender() | Turn():
            return report_of(grid, [result], language)
        case [Contender() as first, *others]:
            _require_same_map(grid, first.result.grid)
            return CompareReport("", [first, *others])
        case [Turn() as opening, *later]:
            walked, rules = in_force(grid, None)
            return ChaseReport("", as_drawn(walked, opening), rules, [opening, *later])
        case Chase():
            return report_of(grid, result.turn, language)
        case SurveyChange():  # of two maps, either of which may be given
            _require_same_place(grid, result.grid)
            return ChangeReport("", result)
        case FieldOfView():
            _require_same_map(grid, result.grid)
            return LoneScene(view_scene(language, result))
        case Area():
            _require_same_place(grid, result.grid)
            return report_of(grid, result.mask, language)
        case (starts, np.ndarray(ndim=2) as steps):
            return LoneScene(steps_scene(language, grid, starts, steps))
        case np.ndarray(shape=(rows, 2)) if {rows, 2} != {grid.height, grid.width} and result.dtype.kind in "iu":
            return report_of(grid, result.tolist(), language)
        case [] | [(_, _), *_]:
            return report_of(grid, Area.of_points(grid, result), language)
        case np.ndarray():
            return LoneScene(array_scene(language, grid, result))
        case Fit():
            return LoneScene(fit_scene(language, grid, result))
        case Audit():
            return AuditReport([Audited(result)], language)
        case Finding():
            return report_of(grid, Audit([result], maps=1, _open_map=lambda _: grid), language)
    raise RoguePathError(
        f"this {type(result).__name__} has no place on a map; give a result such as reach(grid), or an array over it"
    )


def _traced(found: SearchResult) -> Trace:
    """The trace of a search, on a map where the cells that were `blocked` are wall."""
    if not found.blocked:
        return Trace(found)
    return trace(found.grid.with_cells(wall=set(found.blocked) - {found.start}), found.start, found.goal, found.rules)


def _require_same_place(grid: Grid, own: Grid) -> None:
    if grid.corners(grid.box) != own.corners(own.box):
        raise MapError("this result is of another map; give draw the grid that it was made from")


def _require_same_map(grid: Grid, own: Grid) -> None:
    _require_same_place(grid, own)
    if (grid.with_edge_walled().cells, grid.costs) != (own.with_edge_walled().cells, own.costs):
        raise MapError("this result is of the map with other walls or costs; give draw the grid that it was made from")
