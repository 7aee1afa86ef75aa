"""The answer to one click, in the words and the record that several reports share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rogue_path.pathfinding.search import SearchResult, search
from rogue_path.pathfinding.verdict import Verdict
from rogue_path.rules import Algorithm, Measure, Rules
from rogue_path.views.display import cost_unit, in_units
from rogue_path.views.locale import Language
from rogue_path.views.points import Points, points
from rogue_path.views.reports import names, rules
from rogue_path.views.safe import printable
from rogue_path.wording import xy

if TYPE_CHECKING:
    from rogue_path.pathfinding.obstacles import Ends


def figures(language: Language, result: SearchResult) -> str:
    return language.say_counted(
        "{count} node, distance {distance}",
        "{count} nodes, distance {distance}",
        result.nodes,
        distance=result.distance,
    )


def detail(language: Language, result: SearchResult) -> str:
    if not result:
        return reason(language, result)
    text = figures(language, result)
    if result.grid.costs and result.rules.algorithm == Algorithm.BFS:
        text += language.say(", terrain costs ignored")
    elif result.grid.costs and result.cost is not None:
        text += language.say(", cost {cost}", cost=in_units(result.cost, cost_unit(result.rules)))
    if ends := result.ends:
        text += language.say("; {outcome}", outcome=where_it_ends(language, ends))
    return text


def where_it_ends(language: Language, ends: Ends) -> str:
    name, map = printable(ends.name), printable(ends.map)
    if ends.at is None:
        return language.say("the warp {name} takes the player to a random cell of {map}", name=name, map=map)
    if ends.why == "warp":
        return language.say("the warp {name} takes the player to {map} {at}", name=name, map=map, at=xy(ends.at))
    at = xy(ends.at)
    if ends.or_at:
        at = language.say("{one} or {other}, at random", one=at, other=xy(ends.or_at))
    return language.say("{name} stands on the goal, so the player ends on {at}", name=name, at=at)


def ends_notes(language: Language, ends: Ends | None) -> list[str]:
    return [language.say("Ends: {outcome}", outcome=where_it_ends(language, ends))] if ends else []


def reason(language: Language, result: SearchResult) -> str:
    """Why a move is refused, naming every limit in the way."""
    if result.verdict == Verdict.GOAL_BLOCKED:
        ends = result.ends
        return where_it_ends(language, ends) if ends else language.say("the goal is not walkable")
    if result.collision:
        one, other = map(xy, result.collision)
        return language.say("{one} and {other} share a slot in the server's node table", one=one, other=other)
    needs = result.needs
    if needs is None or needs.nodes is None or needs.distance is None:
        if result.rules.algorithm == Algorithm.DIRECT:
            return language.say("the direct way is blocked")
        return language.say("no route exists, whatever the limits")
    limits = []
    most_nodes = result.rules.max_nodes
    if most_nodes and needs.nodes > most_nodes:
        limits.append(
            language.say_counted(
                "{count} node (limit {limit})", "{count} nodes (limit {limit})", needs.nodes, limit=most_nodes
            )
        )
    most_distance = result.distance_limit
    if most_distance is not None and needs.distance > most_distance:
        limits.append(_too_far(language, result, needs.distance, most_distance))
    return language.say("needs {limits}", limits=language.say(" and ").join(limits))


def _too_far(language: Language, result: SearchResult, distance: int, limit: int) -> str:
    text = language.say("distance {distance} (limit {limit})", distance=distance, limit=limit)
    if result.rules.measure != Measure.WALKED:
        text += language.say(", counted as {measure}", measure=names.measure(language, result.rules.measure))
    if limit != result.rules.max_distance:
        text += language.say(", as the straight line is blocked")
    return text


def path_of(result: SearchResult) -> Points | None:
    return None if result.route is None else points(result.grid, result.route, len(result.route))


def record(name: str, result: SearchResult, with_path: bool = True) -> dict[str, object]:
    path = {"path": path_of(result)} if with_path else {}
    collision = {"collision": result.collision} if result.collision else {}
    needs = result.needs
    return {
        "map": name,
        "start": result.start,
        "goal": result.goal,
        "verdict": result.verdict,
        "nodes": result.nodes,
        "distance": result.distance,
        "steps": result.steps,
        "length": result.length,
        "cost": result.cost,
        **path,
        "needs": None if needs is None else needs._asdict(),
        "ends": ends_record(result.ends),
        **collision,
        **rules.field(result.rules),
    }


def ends_record(ends: Ends | None) -> dict[str, object] | None:
    if ends is None:
        return None
    or_at = {"or_at": ends.or_at} if ends.or_at else {}
    return {"map": ends.map, "at": ends.at, "why": ends.why, "name": ends.name, **or_at}


def other_verdict(language: Language, result: SearchResult, ragnarok: Rules) -> str | None:
    """A sentence on what the `ragnarok` rules say of the same click, or None if they give the same verdict."""
    other = search(result.grid, result.start, result.goal, ragnarok)
    if other.verdict == result.verdict:
        return None
    return language.say(
        "Under --rules ragnarok, which is closer to the official game, {move}: {outcome}",
        move=language.move(other.start, other.goal),
        outcome=f"{other.verdict}: {detail(language, other)}",
    )
