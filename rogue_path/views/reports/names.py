"""Readers' words for the names and flags that records and options use."""

from rogue_path.pathfinding.verdict import Verdict
from rogue_path.rules import Heuristic, Measure
from rogue_path.views.locale import Language


def verdict(language: Language, name: str) -> str:
    return {
        Verdict.REACHABLE: language.say("reachable"),
        Verdict.TOO_FAR: language.say("too far"),
        Verdict.NODE_LIMIT: language.say("node limit"),
        Verdict.NO_ROUTE: language.say("no route"),
        Verdict.GOAL_BLOCKED: language.say("goal blocked"),
    }[Verdict(name)]


def measure(language: Language, name: str) -> str:
    return {
        Measure.WALKED: language.say("the distance walked"),
        Measure.STEPS: language.say("steps"),
        Measure.SPAN: language.say("span"),
    }[Measure(name)]


def heuristic(language: Language, name: str) -> str:
    return {
        Heuristic.MANHATTAN: language.say("manhattan"),
        Heuristic.EUCLIDEAN: language.say("euclidean"),
        Heuristic.OCTILE: language.say("octile"),
        Heuristic.CHEBYSHEV: language.say("chebyshev"),
    }[Heuristic(name)]


def turning(language: Language, name: str) -> str:
    return {
        "turn_90": language.say("a quarter turn clockwise"),
        "turn_180": language.say("a half turn"),
        "turn_270": language.say("a quarter turn anticlockwise"),
        "mirror_east_west": language.say("mirroring east and west"),
        "mirror_north_south": language.say("mirroring north and south"),
        "mirror_nw_se": language.say("mirroring in the NW-SE diagonal"),
        "mirror_ne_sw": language.say("mirroring in the NE-SW diagonal"),
    }[name]


def interruption_notes(language: Language, interrupted: bool) -> list[str]:
    return [language.say("Interrupted: this is the deepest answer so far.")] if interrupted else []


def count_in_range(language: Language, cells: int, attack_range: int) -> str:
    return language.say_counted(
        "{count} cell within range {range}.", "{count} cells within range {range}.", cells, range=attack_range
    )
