"""Whether the player gets away from monsters that play perfectly."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from rogue_path.errors import MapError, RoguePathError, require_whole
from rogue_path.games.escape_game import PLAYER, EscapeGame, EscapeState
from rogue_path.games.solver import MAX_DEPTH, DepthListener, Solver, deepest
from rogue_path.grid import Grid, Point, require_grid

TURNS = 12


class EscapeOutcome(StrEnum):
    CAUGHT = "caught"
    SURVIVES = "survives"
    ESCAPES = "escapes"


class Positions(NamedTuple):
    player: Point
    monsters: tuple[Point, ...]


@dataclass(frozen=True)
class EscapeResult:
    grid: Grid = field(repr=False)
    start: Positions
    goal: Point | None
    outcome: str
    """The value of an `EscapeOutcome`: caught, survives or escapes."""
    turns: int
    line: list[Positions]
    """Where everyone stands after each turn of best play."""
    nodes: int
    interrupted: bool = False


def escape(
    grid: Grid,
    turns: int = TURNS,
    *,
    player: Point | None = None,
    monsters: Sequence[Point] | None = None,
    goal: Point | None = None,
    progress: DepthListener | None = None,
) -> EscapeResult:
    """Play `turns` turns perfectly on both sides. The winner wins as early, and the loser loses as late, as can be.

    On Ctrl-C it gives the answer for the most turns searched so far, marked `interrupted`.

    >>> result = rogue_path.escape(rogue_path.parse("M.@..G"))
    >>> result.outcome, result.turns
    ('escapes', 3)
    """
    require_grid(grid)
    grid = grid.with_edge_walled()
    monsters = [] if monsters is None else list(monsters)
    has_own_player = player is not None or grid.player is not None
    if goal is None and has_own_player:  # otherwise the map's goal stands in for the player
        goal = grid.goal
    player_cell = grid.floor_cell(grid.choose_player(player, bool(monsters)), "player")
    monster_cells = tuple(grid.floor_cell(at, "monster") for at in monsters or grid.choose_monsters())
    everyone = [player_cell, *monster_cells]
    if len(set(everyone)) < len(everyone):
        raise MapError("two of the player and the monsters are on one cell; move one")
    turns = require_whole("turns", turns, 1)
    if turns * len(everyone) > MAX_DEPTH:
        raise RoguePathError(f"turns × (monsters + 1) must be at most {MAX_DEPTH}; give fewer turns or monsters")
    goal_cell = None if goal is None else grid.floor_cell(goal, "goal")
    start = (0, PLAYER, player_cell, monster_cells)
    result, interrupted = deepest(_deepen(grid, goal_cell, start, turns, progress))
    return replace(result, interrupted=interrupted)


def _deepen(
    grid: Grid, goal: int | None, start: EscapeState, turns: int, progress: DepthListener | None
) -> Iterator[EscapeResult]:
    """The answers for ever more turns, each about a third more than the last."""
    horizon = nodes = 0
    while horizon < turns:
        horizon = min(horizon + 1 + horizon // 3, turns)
        game = EscapeGame(grid, goal, horizon)
        result = _solve(game, start, Solver(game, partial(progress, horizon) if progress else None, nodes))
        yield result
        if result.outcome != EscapeOutcome.SURVIVES:  # looking further finds no earlier catch or escape
            return
        nodes = result.nodes


def _solve(game: EscapeGame, start: EscapeState, solver: Solver[EscapeState]) -> EscapeResult:
    grid = game.grid
    start_positions = _positions(grid, start)
    depth = game.horizon * (1 + len(start_positions.monsters))
    value = solver.value(start, depth)
    line = []
    state = start
    while not game.is_over(state):
        state = solver.best_child(state, game.children(state), depth, value)
        depth -= 1
        turn_has_ended = game.maximises(state) or game.is_over(state)
        if turn_has_ended:
            line.append(_positions(grid, state))
    return EscapeResult(
        grid=grid,
        start=start_positions,
        goal=None if game.goal is None else grid.point(game.goal),
        outcome=_outcome(value).value,
        turns=len(line),
        line=line,
        nodes=solver.nodes,
    )


def _positions(grid: Grid, state: EscapeState) -> Positions:
    _, _, player, monsters = state
    return Positions(grid.point(player), tuple(grid.points(monsters)))


def _outcome(value: int) -> EscapeOutcome:
    if value == 0:
        return EscapeOutcome.SURVIVES
    return EscapeOutcome.ESCAPES if value > 0 else EscapeOutcome.CAUGHT
