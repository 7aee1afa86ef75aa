"""Several algorithms or rule sets on one move."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import pairwise

from rogue_path.grid import Grid, Point, require_grid
from rogue_path.pathfinding.search import SearchResult, search, search_with
from rogue_path.pathfinding.searcher import Searcher
from rogue_path.rules import NAMED, Algorithm, Heuristic, Revisit, Rules, RulesLike, load_rules, rules_for

CLASSIC = tuple(map(str, (Algorithm.BFS, Algorithm.GREEDY, Algorithm.DIJKSTRA, Algorithm.ASTAR)))


@dataclass(frozen=True)
class Contender:
    name: str
    result: SearchResult
    excess: float | None
    """How much longer the route is than the shortest one with the same moves, by costs of 1 and √2."""
    comparable_cost: int | None
    """What the route costs under the first row's costs, which `dijkstra` and `astar` make the least."""
    explored: Sequence[int] = field(repr=False)
    """The numbers of the cells that were registered."""


def algorithms(base: Rules, names: Sequence[str] = CLASSIC) -> dict[str, Rules]:
    """Each algorithm with the costs and moves of `base`, and no limits, so that it runs to its end."""
    free = _never_overestimating(base.without_limits())
    return {name: free.changed(algorithm=name) for name in names}


def _never_overestimating(rules: Rules) -> Rules:
    """The rules with the closest heuristic under which A* still finds the cheapest route."""
    straight, diagonal = rules.straight_cost, rules.diagonal_cost
    heuristic, weight = Heuristic.OCTILE, 100
    if rules.four_way or diagonal >= 2 * straight:
        heuristic = Heuristic.MANHATTAN
    elif diagonal < straight:  # a zigzag is cheaper than a straight line
        heuristic, weight = Heuristic.CHEBYSHEV, 100 * diagonal // straight
    return rules.changed(heuristic=heuristic, heuristic_weight=weight, revisit=Revisit.REOPEN)


def shortest_with_moves_of(rules: Rules) -> Rules:
    return replace(NAMED["shortest"], order=rules.order, cut_corners=rules.cut_corners, dead_edge=rules.dead_edge)


def usual_rows(name: str, rules: Rules) -> dict[str, Rules]:
    """The rows of a comparison: these rules, the classic four with their moves and costs, and `shortest`."""
    rows = {name: rules, **algorithms(rules, [each for each in CLASSIC if each != name])}
    rows.setdefault("shortest", shortest_with_moves_of(rules))
    return rows


def compare(
    grid: Grid,
    start: Point | None = None,
    goal: Point | None = None,
    rules: Mapping[str, RulesLike] | Sequence[RulesLike] | RulesLike = (),
) -> list[Contender]:
    """Search under each of the named rules: by default the map's own, the classic four, and `shortest`.

    >>> grid = rogue_path.load("maps/detour.txt")
    >>> [(row.name, row.result.nodes) for row in rogue_path.compare(grid, rules=["astar", "dijkstra"])]
    [('astar', 158), ('dijkstra', 224)]
    """
    require_grid(grid)
    start, goal = grid.choose_start(start), grid.choose_goal(goal)
    shortest = cache(partial(search, replace(grid, costs=b"") if grid.costs else grid, start, goal))
    contenders: list[Contender] = []
    for name, row_rules in (_rows(rules) or _usual_rows_for(grid)).items():
        walked = row_rules.applied_to(grid)
        searcher = Searcher(walked, row_rules)
        result = search_with(searcher, walked, walked.start_cell(start), walked.cell(goal, "goal"), row_rules)
        least_length = shortest(shortest_with_moves_of(row_rules)).length
        excess = None if result.length is None else result.length - (least_length or 0)
        first_rules = contenders[0].result.rules if contenders else row_rules
        contenders.append(Contender(name, result, excess, _cost_under(first_rules, result), searcher.explored()))
    return contenders


def _cost_under(rules: Rules, result: SearchResult) -> int | None:
    if result.route is None:
        return None
    grid, cost = result.grid, 0
    for cell, entered in pairwise(result.route):
        is_diagonal = cell % grid.width != entered % grid.width and cell // grid.width != entered // grid.width
        step_cost = rules.diagonal_cost if is_diagonal else rules.straight_cost
        cost += step_cost * grid.costs[entered] if grid.costs else step_cost
    return cost


def _rows(rules: Mapping[str, RulesLike] | Sequence[RulesLike] | RulesLike) -> dict[str, Rules]:
    if isinstance(rules, Mapping):
        return {name: load_rules(each) for name, each in rules.items()}
    if isinstance(rules, Sequence) and not isinstance(rules, str):
        return {str(each): load_rules(each) for each in rules}
    return {str(rules): load_rules(rules)}


def _usual_rows_for(grid: Grid) -> dict[str, Rules]:
    return usual_rows(grid.own_rules.base if grid.own_rules else "one-click", rules_for(grid, None))
