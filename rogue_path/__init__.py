"""Where can one click take me, and why not there?

    grid = rogue_path.load("map.txt")
    rogue_path.search(grid).verdict
    rogue_path.reach(grid).mask

Each name is imported when it is first used, so that a short command does not wait for numpy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.4.2"

if TYPE_CHECKING:
    from rogue_path.analysis.arrays import ManyResults, distances, next_steps, search_many
    from rogue_path.analysis.changes import SurveyChange, survey_change
    from rogue_path.analysis.compare import Contender, compare
    from rogue_path.analysis.contrasts import Explanation, OneWay, Symmetry, Versus, explain, one_way, symmetry, versus
    from rogue_path.analysis.fit.result import Fit, fit
    from rogue_path.analysis.journey import Journey, Leg
    from rogue_path.analysis.reach import Reach, reach
    from rogue_path.analysis.route import Route, clicks, route
    from rogue_path.analysis.sight import FieldOfView, InSight, can_see, field_of_view, in_sight
    from rogue_path.analysis.spots import Spots, spots
    from rogue_path.analysis.survey import Survey, survey
    from rogue_path.auditing.findings import Finding
    from rogue_path.auditing.run import Audit, audit
    from rogue_path.drawing.picture import Drawing, draw
    from rogue_path.errors import RoguePathError
    from rogue_path.games.connect_four import FourResult, connect_four
    from rogue_path.games.escape import EscapeResult, escape
    from rogue_path.grid import Grid
    from rogue_path.loading.load import load, load_all, parse
    from rogue_path.monsters.chase import Chase, Turn, chase
    from rogue_path.monsters.kinds import Kind, register_kind
    from rogue_path.monsters.states import State, register_state
    from rogue_path.monsters.world import Monster, World
    from rogue_path.pathfinding.obstacles import Ends
    from rogue_path.pathfinding.search import SearchResult, search
    from rogue_path.pathfinding.tracing import Trace, trace
    from rogue_path.rules import Rules, load_rules
    from rogue_path.server.mobs.database import load_mob
    from rogue_path.server.mobs.mob import Mob
else:
    _NAMES_BY_MODULE = {
        "pathfinding.obstacles": "Ends",
        "analysis.journey": "Journey Leg",
        "analysis.arrays": "ManyResults distances next_steps search_many",
        "auditing.findings": "Finding",
        "auditing.run": "Audit audit",
        "analysis.changes": "SurveyChange survey_change",
        "analysis.compare": "Contender compare",
        "analysis.contrasts": "Explanation OneWay Symmetry Versus explain one_way symmetry versus",
        "analysis.fit.result": "Fit fit",
        "analysis.reach": "Reach reach",
        "analysis.route": "Route clicks route",
        "analysis.sight": "FieldOfView InSight can_see field_of_view in_sight",
        "analysis.spots": "Spots spots",
        "analysis.survey": "Survey survey",
        "drawing.picture": "Drawing draw",
        "errors": "RoguePathError",
        "loading.load": "load load_all parse",
        "server.mobs.database": "load_mob",
        "server.mobs.mob": "Mob",
        "games.connect_four": "FourResult connect_four",
        "games.escape": "EscapeResult escape",
        "grid": "Grid",
        "monsters.chase": "Chase Turn chase",
        "monsters.kinds": "Kind register_kind",
        "monsters.states": "State register_state",
        "monsters.world": "Monster World",
        "rules": "Rules load_rules",
        "pathfinding.search": "SearchResult search",
        "pathfinding.tracing": "Trace trace",
    }
    _HOMES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names.split()}

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'rogue_path' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"rogue_path.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})


__all__ = [
    "Audit", "Chase", "Contender", "Drawing", "Ends", "EscapeResult", "Explanation", "FieldOfView", "Finding", "Fit",
    "FourResult", "Grid", "InSight", "Journey", "Kind", "Leg", "ManyResults", "Mob", "Monster", "OneWay", "Reach",
    "RoguePathError", "Route", "Rules", "SearchResult", "Spots", "State", "Survey", "SurveyChange", "Symmetry", "Trace",
    "Turn", "Versus", "World", "audit", "can_see", "chase", "clicks", "compare", "connect_four", "distances", "draw",
    "escape", "explain", "field_of_view", "fit", "in_sight", "load", "load_all", "load_mob", "load_rules", "next_steps",
    "one_way", "parse", "reach", "register_kind", "register_state", "route", "search", "search_many", "spots", "survey",
    "survey_change", "symmetry", "trace", "versus",
]  # fmt: skip
