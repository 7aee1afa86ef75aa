"""`fit` itself: explore, then say what the observations settle and what they leave open."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import permutations

from rogue_path.analysis.fit import orders
from rogue_path.analysis.fit.advice import Try, best_tries
from rogue_path.analysis.fit.explore import Explorer
from rogue_path.analysis.fit.trials import Observation, Trials, marked_observations
from rogue_path.errors import RoguePathError
from rogue_path.grid import Grid, Point
from rogue_path.rules import Rules, RulesLike, load_rules
from rogue_path.search import terrain
from rogue_path.search.plan import DIRECTIONS

SEARCHED_KEYS = (
    "max_nodes", "at_limit", "max_distance", "measure", "ties", "revisit", "straight_cost", "diagonal_cost",
)  # fmt: skip
MOST_CANDIDATES = 40
MOST_STARTS = 16


@dataclass(frozen=True)
class Fit:
    rules: Rules
    """Of the rules that explain the most, those with the fewest changes from `base`."""
    base: Rules
    observations: list[Observation]
    unexplained: list[Observation]
    values: dict[str, list[int | str | None]]
    """For each key, its values among the rules that fit as well. One value means that the data settles it."""
    orders: int | None
    """How many neighbour orders fit as well under the other rules of `rules`; None if they were not all tried."""
    order_pairs: list[tuple[str, str]]
    """Pairs (earlier, later) that hold in every one of those orders."""
    next_tries: list[Try]

    @property
    def explained(self) -> int:
        return len(self.observations) - len(self.unexplained)


def fit(
    grid: Grid,
    observations: Iterable[tuple[Point, Point, bool]] | None = None,
    rules: RulesLike = "one-click",
    *,
    progress: Callable[[int, int], object] | None = None,
) -> Fit:
    """Find rules that explain (start, goal, walks) observations; by default, the map's own ○ and × marks."""
    terrain.require_grid(grid)
    base = load_rules(rules)
    seen = marked_observations(grid) if observations is None else [Observation(*each) for each in observations]
    if not seen or any(each.walks not in (True, False) for each in seen):
        raise RoguePathError("a fit needs observations, each a start, a goal, and whether the click walks")
    rng = random.Random(0)
    trials = Trials(grid, seen, base)
    explorer = Explorer(trials, base, rng)
    explorer.run(progress or (lambda done, total: None))
    _try_ends_of_ranges(explorer)
    equals = explorer.ranked()
    best = equals[0]
    fitting = explorer.sifted.get(explorer.order_reset(best))
    if fitting is None and orders.can_sift(best) and explorer.order_reset(best) not in explorer.sifted:
        fitting = orders.sift(trials, best, explorer.least_misses, trials.misses(best))
    rivals = rng.sample(equals[1:], min(len(equals) - 1, MOST_CANDIDATES * 3 // 4))
    if fitting is not None:
        rivals += [orders.with_order(best, rng.choice(fitting).tolist()) for _ in range(MOST_CANDIDATES // 4)]
    starts = list(dict.fromkeys(start for start, _ in trials.moves))[:MOST_STARTS]
    return Fit(
        rules=best,
        base=base,
        observations=seen,
        unexplained=[seen[number] for number in trials.misses(best)],
        values={key: sorted({getattr(each, key) for each in equals}, key=_none_last) for key in SEARCHED_KEYS},
        orders=None if fitting is None else len(fitting),
        order_pairs=[] if fitting is None else _settled_pairs(fitting, best),
        next_tries=best_tries(grid, starts, list(dict.fromkeys([best, *rivals]))),
    )


def _none_last(value: int | str | None) -> tuple[bool, int | str]:
    return value is None, value or 0


def _try_ends_of_ranges(explorer: Explorer) -> None:
    """The best limits come as ranges, of which only the value nearest the base has been scored."""
    for rules in explorer.ranked()[:MOST_CANDIDATES]:
        for limits in explorer.solve(rules):
            if limits.nearest(rules, explorer.base) == rules:
                for nodes in (*limits.nodes, limits.nodes.high or explorer.cap):
                    explorer.score(replace(rules, max_nodes=nodes))
                for distance in limits.distance:
                    explorer.score(replace(rules, max_distance=distance))


def _settled_pairs(fitting: orders.Orders, rules: Rules) -> list[tuple[str, str]]:
    """Less those that follow from two others."""
    names, place = rules.order.split(), orders.places(fitting)
    pairs = [(a, b) for a, b in permutations(names, 2) if (place[DIRECTIONS[a]] < place[DIRECTIONS[b]]).all()]
    return [(a, b) for a, b in pairs if not any((a, via) in pairs and (via, b) in pairs for via in names)]
