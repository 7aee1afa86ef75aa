"""Which clicks to try next in the game."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rogue_path.grid import Grid, Point, span
from rogue_path.pathfinding.sweeper import Sweeper
from rogue_path.rules import Rules

MOST_TRIES = 5
GOAL_RADIUS = 32

Click = tuple[int, int]
"""The cells of a start and a goal."""
Vote = int
"""A bit for each candidate, set if the click walks under it."""


class Try(NamedTuple):
    """A click on which the remaining candidates disagree: `walk` of them say that it walks, and `refuse` do not."""

    start: Point
    goal: Point
    walk: int
    refuse: int


def best_tries(grid: Grid, starts: Sequence[int], candidates: Sequence[Rules]) -> list[Try]:
    """A few clicks from these starts, each leaving as few pairs of candidates together as it can."""
    clicks = _shortest_clicks(grid, _votes(grid, starts, candidates))
    groups = [0] * len(candidates)  # candidates have the same number while they agree on every click chosen
    tries = []
    for _ in range(MOST_TRIES):
        splits = {vote: _split(groups, vote) for vote in clicks}
        pairs_left = {vote: _pairs_together(split) for vote, split in splits.items()}
        best_vote = min(pairs_left, key=pairs_left.__getitem__)
        if pairs_left[best_vote] == _pairs_together(groups):
            break
        groups = splits[best_vote]
        start, goal = grid.points(clicks[best_vote])
        walk = best_vote.bit_count()
        tries.append(Try(start, goal, walk, len(candidates) - walk))
    return tries


def _votes(grid: Grid, starts: Sequence[int], candidates: Sequence[Rules]) -> dict[Click, Vote]:
    """The vote on each click that walks under some candidate."""
    votes: defaultdict[Click, Vote] = defaultdict(int)
    for number, rules in enumerate(candidates):
        sweeper = Sweeper(grid, rules, GOAL_RADIUS)
        for start in starts:
            sweeper.sweep([start])
            for goal in sweeper.reached_cells():
                votes[start, goal] |= 1 << number
    return votes


def _shortest_clicks(grid: Grid, votes: dict[Click, Vote]) -> dict[Vote, Click]:
    """The shortest click for each vote. Clicks with one vote are equally useful, and a short one is easier to aim."""

    def length(click: Click) -> int:
        start, goal = click
        return span(grid.point(start), grid.point(goal))

    longest_first = sorted(votes, key=length, reverse=True)
    return {votes[click]: click for click in longest_first}


def _split(groups: list[int], vote: Vote) -> list[int]:
    """The groups after one more click, whose answer becomes one more bit of each candidate's number."""
    return [2 * group + ((vote >> number) & 1) for number, group in enumerate(groups)]


def _pairs_together(groups: list[int]) -> int:
    return sum(size * size for size in Counter(groups).values())
