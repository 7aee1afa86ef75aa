"""The rules of the escape, as a `protocol.Game`."""

from functools import lru_cache, partial

from rogue_path.grid import COMPASS, FLOOR, Grid

# Distances from the player are looked up this far and taken as one more beyond, which keeps them lower bounds.
PLAYER_DISTANCE_DEPTH = 26
CACHED_STEPS = 1 << 16
CACHED_FLOODS = 1 << 11

PLAYER = -1
EscapeState = tuple[int, int, int, tuple[int, ...]]
"""A state is the turns begun, who moves next (PLAYER or a monster's number), the player's cell and the monsters'.

It is a plain tuple, since a search makes millions and a named one takes several times as long to make.
"""


class EscapeGame:
    """A game of `horizon` turns, the player maximising. An end on turn t scores ±(horizon + 1 - t)."""

    def __init__(self, grid: Grid, goal: int | None, horizon: int) -> None:
        self.grid = grid
        self.goal = goal
        self.horizon = horizon
        self._steps = lru_cache(CACHED_STEPS)(self._find_steps)
        # The player and a monster close in by two cells a turn at most.
        depth = min(2 * horizon + 2, PLAYER_DISTANCE_DEPTH)
        self._distances_from = lru_cache(CACHED_FLOODS)(partial(self._flood, depth=depth))
        self._beyond_flood = depth + 1
        self._to_goal = {} if goal is None else self._flood(goal, horizon)

    def is_over(self, state: EscapeState) -> bool:
        turn, mover, player, monsters = state
        is_out_of_turns = turn == self.horizon and mover == PLAYER
        return player in monsters or player == self.goal or is_out_of_turns

    def bounds(self, state: EscapeState) -> tuple[int, int]:
        turn, mover, player, monsters = state
        end_now = self.horizon + 1 - turn  # what an end on this turn is worth; each later turn is worth one less
        if player in monsters:
            return -end_now, -end_now
        if player == self.goal:
            return end_now, end_now
        # A player who stands still is not caught before a monster can walk there.
        distances = self._distances_from(player)
        turns_to_catch = end_now
        for number, at in enumerate(monsters):
            turns = distances.get(at, self._beyond_flood)
            if mover != PLAYER and number >= mover:  # it has yet to take this turn's step
                turns -= 1
            if turns < turns_to_catch:
                turns_to_catch = turns
        turns_to_goal = self._to_goal.get(player, end_now)
        return turns_to_catch - end_now, max(end_now - turns_to_goal, 0)

    def children(self, state: EscapeState) -> list[EscapeState]:
        turn, mover, player, monsters = state
        if mover == PLAYER:
            return [(turn + 1, 0, step, monsters) for step in self._player_steps(player, monsters)]
        next_mover = mover + 1 if mover + 1 < len(monsters) else PLAYER
        before, after = monsters[:mover], monsters[mover + 1 :]
        return [(turn, next_mover, player, (*before, step, *after)) for step in self._monster_steps(state)]

    def maximises(self, state: EscapeState) -> bool:
        return state[1] == PLAYER

    def estimate(self, state: EscapeState) -> int:
        """The search is cut off only at the horizon, where the player has survived."""
        return 0

    def _player_steps(self, player: int, monsters: tuple[int, ...]) -> list[int]:
        """The player's steps: the nearest to the goal first, and among equals the farthest from any monster."""

        def rank(step: int) -> tuple[int, int]:
            distances = self._distances_from(step)
            to_monster = min([distances.get(at, self._beyond_flood) for at in monsters])
            return self._to_goal.get(step, self.horizon + 1), -to_monster

        return sorted([step for step in self._steps(player) if step not in monsters], key=rank)

    def _monster_steps(self, state: EscapeState) -> list[int]:
        """The steps of the monster that is to move, the nearest to the player first."""
        turn, mover, player, monsters = state
        at = monsters[mover]
        distances = self._distances_from(player)
        steps = [step for step in self._steps(at) if step == at or step not in monsters]
        steps.sort(key=lambda step: distances.get(step, self._beyond_flood))
        # Two cells a turn, its step of this turn, and two more for standing in the way of the player or a monster.
        farthest_that_matters = 2 * (self.horizon - turn) + 3
        if distances.get(at, self._beyond_flood) > farthest_that_matters:
            return steps[:1]
        return steps

    def _find_steps(self, cell: int) -> list[int]:
        """The floor beside a cell, and last the cell itself, for waiting."""
        grid = self.grid
        row, column = divmod(cell, grid.width)
        steps = []
        for way in "WENS":
            across, down = COMPASS[way]
            is_on_map = 0 <= column + across < grid.width and 0 <= row + down < grid.height
            beside = cell + down * grid.width + across
            if is_on_map and grid.cells[beside] == FLOOR:
                steps.append(beside)
        return [*steps, cell]

    def _flood(self, cell: int, depth: int) -> dict[int, int]:
        """The number of steps to each cell within `depth` of this one."""
        distances = {cell: 0}
        ring = {cell}
        for distance in range(1, depth + 1):
            ring = {step for each in ring for step in self._steps(each) if step not in distances}
            distances.update(dict.fromkeys(ring, distance))
        return distances
