"""`fit` itself: explore, then say what the observations settle and what they leave open."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import permutations

from rogue_path.analysis.fit import orders
from rogue_path.analysis.fit.advice import Try, best_tries
from rogue_path.analysis.fit.candidates import Candidates
from rogue_path.analysis.fit.explore import Explorer
from rogue_path.analysis.fit.trials import Observation, Trials, marked_observations
from rogue_path.errors import RoguePathError
from rogue_path.grid import FLOOR, Grid, Point
from rogue_path.pathfinding.plan import DIRECTIONS
from rogue_path.rules import LIMITS, Rules, RulesLike, in_force

SEARCHED_KEYS = (
    "max_nodes", "at_limit", "max_distance", "measure", "ties", "revisit", "straight_cost", "diagonal_cost",
)  # fmt: skip
# The clicks to try next come from this many starts, and tell the best rules from so many rivals.
MOST_STARTS = 16
RIVAL_RULES = 30
RIVAL_ORDERS = 10


@dataclass(frozen=True)
class Fit:
    rules: Rules
    """The rules that explain the most, and of those the ones with the fewest changes from `base`."""
    base: Rules
    observations: list[Observation]
    unexplained: list[Observation]
    values: dict[str, list[int | str | None]]
    """The values of each key among the rules that fit about as well. One value means that the data settles it.

    For a limit these are the least and the greatest, which is None if there is no greatest.
    """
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
    rules: RulesLike | None = None,
    *,
    progress: Callable[[int, int], object] | None = None,
) -> Fit:
    """Find rules that explain (start, goal, walks) observations; by default, the map's own ○ and × marks.

    >>> seen = [((0, 0), (3, 0), True), ((0, 0), (4, 0), False), ((1, 0), (5, 0), False)]
    >>> found = rogue_path.fit(rogue_path.parse("......"), seen)
    >>> found.explained, found.unexplained
    (3, [])
    """
    grid, base = in_force(grid, rules)
    seen = marked_observations(grid) if observations is None else [_checked(grid, each) for each in observations]
    if not seen:
        raise RoguePathError("a fit needs observations, each a start, a goal, and whether the click walks")
    rng = random.Random(0)
    trials = Trials(grid, seen, base)
    candidates = Candidates(trials, base)
    explorer = Explorer(candidates, rng)
    explorer.run(progress or (lambda *_: None))
    equals = candidates.ranked(candidates.tolerance)
    best = equals[0]
    fitting = explorer.fitting_orders(best)
    contenders = _contenders(equals, fitting, rng)
    starts = _starts_to_try(trials, rng)
    return Fit(
        rules=best,
        base=base,
        observations=seen,
        unexplained=[seen[number] for number in trials.misses(best)],
        values={key: _values(key, equals) for key in SEARCHED_KEYS},
        orders=None if fitting is None else len(fitting),
        order_pairs=[] if fitting is None else _settled_pairs(fitting, best),
        next_tries=best_tries(grid, starts, contenders),
    )


def _checked(grid: Grid, observation: tuple[Point, Point, bool]) -> Observation:
    if len(observation) != 3 or observation[2] not in (True, False):
        raise RoguePathError(f"an observation is (start, goal, whether the click walks), not {observation!r}")
    start, goal, walks = observation
    return Observation(grid.point(grid.cell(start, "start")), grid.point(grid.cell(goal, "goal")), bool(walks))


def _contenders(equals: list[Rules], fitting: orders.Orders | None, rng: random.Random) -> list[Rules]:
    """The best rules, with a sample of the other rule sets and the other orders that fit as well."""
    best, *others = equals
    rivals = rng.sample(others, min(len(others), RIVAL_RULES))
    if fitting is not None:
        rivals += [orders.with_order(best, rng.choice(fitting).tolist()) for _ in range(RIVAL_ORDERS)]
    return list(dict.fromkeys([best, *rivals]))


def _starts_to_try(trials: Trials, rng: random.Random) -> list[int]:
    """Choose the starts of the clicks to advise. Goals serve too, since a start may have nothing more to tell."""
    starts = [start for start, _ in trials.moves]
    goals = [goal for _, goal in trials.moves]
    shuffled = rng.sample(starts, len(starts)) + rng.sample(goals, len(goals))
    on_floor = [cell for cell in dict.fromkeys(shuffled) if trials.grid.cells[cell] == FLOOR]
    return on_floor[:MOST_STARTS]


def _values(key: str, rule_sets: list[Rules]) -> list[int | str | None]:
    """The values that some rule sets give a key, in rising order. None, which is no limit, comes last."""
    found = {getattr(rules, key) for rules in rule_sets}
    values: list[int | str | None] = sorted(found - {None})
    if None in found:
        values.append(None)
    if key in LIMITS and len(values) > 2:
        return [values[0], values[-1]]
    return values


def _settled_pairs(fitting: orders.Orders, rules: Rules) -> list[tuple[str, str]]:
    """The pairs (earlier, later) that hold in every fitting order, less those that follow from two others."""
    names = rules.order.split()
    places = orders.places(fitting)

    def always_holds(earlier: str, later: str) -> bool:
        return bool((places[DIRECTIONS[earlier]] < places[DIRECTIONS[later]]).all())

    def follows_from_others(earlier: str, later: str) -> bool:
        return any((earlier, between) in pairs and (between, later) in pairs for between in names)

    pairs = [pair for pair in permutations(names, 2) if always_holds(*pair)]
    return [pair for pair in pairs if not follows_from_others(*pair)]
